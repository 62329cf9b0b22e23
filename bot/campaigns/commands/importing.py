"""Taking a club's own spreadsheet into a campaign."""

from collections.abc import Iterator

from bot import sheets
from bot.admission import admission
from bot.campaigns.commands.base import CampaignCommand
from bot.campaigns.replies import CALLER, Caller
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.writing.update import Update
from bot.sheets.findings import Reading, row_text
from engine.contract import Rules
from engine.fields import Field, Pick
from engine.names import find
from engine.prompts import Answers
from engine.refusal import Refusal
from engine.reports import Line, Report, Section, row
from engine.sheets import SheetKind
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
        yield Pick("kind", "Which sheet?", {kind.name: kind.about for kind in campaign.rules.sheets if kind.load})

    async def apply(self, update: Update) -> str:
        kind, effects = _find_kind(update.rules, self.kind), update.effects
        if kind.load is None:
            raise Refusal(f"Each player sends their own {kind.name} sheet, with a /{update.rules.key} command.")
        if (reading := self.reading) is None:
            async with admission().admit(update.caller):
                reading = await sheets.read(self.file, kind)
        understood = kind.load(update.game, reading.rows, effects)
        rows: list[Line] = [row(f"Row {r.number}", clipped(row_text(r), 200)) for r in reading.rows[:ROWS_SHOWN]]
        if len(reading.rows) > ROWS_SHOWN:
            rows.append(f"…and {len(reading.rows) - ROWS_SHOWN} more.")
        report = Report(CALLER, "What I understood", understood, [Section("The file", [*reading.notes, *rows])], "blue")
        if reading.doubt:
            effects.warn(reading.doubt)
        if effects.warning:
            update.confirm("Are you sure?", effects.warning, command=Import(self.kind, b"", reading), beside=[report])
        effects.show(report)
        if effects.unsealed:
            update.freeze()
        account = f"The coordinator imported the {kind.name} sheet, with {count(len(reading.rows), 'row')}."
        effects.note(account)
        if update.campaign.running:
            update.proclaim("📋 A new sheet", account)
            update.rules.mend(update.game, effects)
        return f"The {kind.name} sheet is in. /gm undo takes it back."


def _find_kind(rules: Rules, typed: str) -> SheetKind:
    if not rules.sheets:
        raise Refusal(f"{rules.title} has no sheets to import.")
    return find(typed, {kind.name: kind for kind in rules.sheets}, "kind of sheet")
