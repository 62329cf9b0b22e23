"""Taking a club's own spreadsheet into a campaign."""

from collections.abc import Iterator

from bot import sheets
from bot.admission import admission
from bot.campaigns.commands.base import CampaignCommand
from bot.campaigns.replies import CALLER, Caller
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.writing.update import Update
from bot.sheets.findings import Reading, refusal, row_text
from engine.contract import Rules
from engine.fields import Field, Pick, Upload
from engine.names import find
from engine.prompts import Answers
from engine.refusal import Refusal
from engine.reports import Line, Report, Section, row
from engine.sheets import Kind, Workbook
from engine.wording import clipped, count

ROWS_SHOWN = 5


class Import(CampaignCommand, frozen=True):
    """What a sheet holds is shown to its sender alone, since it may place secrets."""

    kind: str
    file: bytes
    reading: Reading | None = None
    """Takes the file's place while a Confirm is awaited, so that the file is neither stored nor read again."""

    @classmethod
    def form(cls, campaign: Campaign, caller: Caller, answers: Answers) -> Iterator[Field]:
        yield Pick("kind", "Which sheet?", {kind.name: kind.about for kind in campaign.rules.kinds if kind.load})
        yield Upload("file", "The file", hint="CSV, TSV, XLSX or ODS. /template has examples.")

    async def apply(self, update: Update) -> str:
        kind, effects = _find_kind(update.rules, self.kind), update.effects
        if kind.load is None:
            raise Refusal(f"Each player sends their own {kind.name} sheet, with a /{update.rules.key} command.")
        standing = kind.export(update.game) if isinstance(kind, Workbook) else {}
        if (reading := self.reading) is None:
            async with admission().admit(update.caller):
                reading = await sheets.read(self.file, kind, standing)
        if isinstance(kind, Workbook):
            # The other tabs may have changed while a Confirm was awaited.
            if self.reading and (problems := list(kind.check({**standing, **reading.tabs}))):
                raise refusal(Reading(problems=problems), kind)
            understood = kind.load(update.game, reading.tabs, effects)
        else:
            understood = kind.load(update.game, reading.rows, effects)
        rows: list[Line] = [row(f"Row {r.number}", clipped(row_text(r), 200)) for r in reading.rows[:ROWS_SHOWN]]
        rows += [row(tab, count(len(own), "row") if own else "empty") for tab, own in reading.tabs.items()]
        if len(reading.rows) > ROWS_SHOWN:
            rows.append(f"…and {len(reading.rows) - ROWS_SHOWN} more.")
        report = Report(CALLER, "What I understood", understood, [Section("The file", [*reading.notes, *rows])], "blue")
        if reading.doubt:
            effects.warn(reading.doubt, "doubt")
        if effects.warning:
            facts, read = ("import", effects.warned, update.game.settings), Import(self.kind, b"", reading)
            update.confirm("Are you sure?", effects.warning, facts=facts, command=read, beside=[report])
        effects.show(report)
        if effects.unsealed:
            update.freeze()
        size = count(sum(map(len, (reading.rows, *reading.tabs.values()))), "row")
        account = f"The coordinator imported the {kind.name} sheet, with {size}."
        effects.note(account)
        effects.is_move = True  # Whether the sheet changed anything may be a secret.
        if update.campaign.running:
            if not isinstance(kind, Workbook):
                update.proclaim("📋 A new sheet", account)
            update.rules.mend(update.game, effects)
        return f"The {kind.name} sheet is in. /gm undo takes it back."


def _find_kind(rules: Rules, typed: str) -> Kind:
    if not rules.kinds:
        raise Refusal(f"{rules.title} has no sheets to import.")
    return find(typed, {kind.name: kind for kind in (*rules.kinds, *rules.templates)}, "kind of sheet")
