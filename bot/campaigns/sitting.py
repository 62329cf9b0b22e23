"""One change to a campaign, from the command to the revisions that it makes."""

from collections.abc import Sequence

import msgspec

from bot.campaigns.campaign import Campaign
from bot.campaigns.desk import UserId, new_seed
from bot.campaigns.records import Record, Seed
from bot.campaigns.replies import Caller, said
from bot.store.queries import Revision, Store
from engine import referee
from engine.audiences import EVERYONE
from engine.dice import Dice, seal
from engine.game import ANNOUNCEMENT, COORDINATOR, OVER, Command, FactionId, Game
from engine.reports import Line, Report, as_text, plain
from engine.table import Table
from engine.waiting import can_close, debts


class NeedsConfirm(Exception):
    """The command wants a second look. `command` replaces it, if the look has pinned something down."""

    def __init__(self, reports: list[Report], question: str, command: Command | None) -> None:
        self.reports = reports
        self.question = question
        self.command = command


class Sitting:
    """Holds the campaign while a command works on it. Nothing is stored until the whole of it has succeeded."""

    def __init__(
        self, campaign: Campaign, caller: Caller, store: Store, now: int, confirmed: Sequence[str] = ()
    ) -> None:
        self.campaign = campaign
        self.desk = campaign.desk
        self.rules = campaign.rules
        self.caller = caller
        self.store = store
        self.now = now
        self.confirmed = confirmed
        self.revisions: list[Revision] = []
        self.files: dict[str, bytes] = {}
        self.deleted = False
        self.replaces: int | None = None
        """The finished campaign whose channel this one takes."""
        self._begin()

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def faction(self) -> FactionId:
        """The caller's faction, for a command that only members can give."""
        return self.desk.seats[self.caller.user]

    def confirm(self, title: str, *lines: Line, command: Command | None = None, beside: Sequence[Report] = ()) -> None:
        """Stop and ask, unless the caller has confirmed this very question."""
        report = said(*lines, title=title, colour="orange")
        if as_text(report) not in self.confirmed:
            raise NeedsConfirm([*beside, report], as_text(report), command)

    def proclaim(self, title: str, *lines: Line) -> Report:
        """Post a notice from the desk in the channel."""
        report = Report(EVERYONE, title, lines, colour="orange")
        self.table.tell(report)
        return report

    def write_to(self, user: UserId, report: Report) -> None:
        self.record.personal.append((user, report))

    def freeze(self) -> None:
        """Fix the answers of a caller who has a way to see sealed ones, and of their team-mates."""
        if not self.game.sealed:
            return
        own = self.desk.seats.get(self.caller.user)
        users = [self.caller.user] if own is None else self.desk.members(own)
        self.desk.frozen = list(dict.fromkeys([*self.desk.frozen, *users]))
        if own is not None:
            self.use_defaults([own])

    def use_defaults(self, factions: Sequence[FactionId]) -> list[Line]:
        """Give the harmless answers that some factions owe, and note whose were used."""
        used = referee.use_defaults(self.rules, self.table, factions)
        if used:
            self.table.note(f"Defaults were used for {'; '.join(map(plain, used))}.")
        return used

    def turn_seed(self, report: Report) -> None:
        """Reveal the live seed and seal another, in a report's small print."""
        desk = self.desk
        revealed = f"Dice seed {desk.seed_number} was {desk.seed}"
        self.record.seeds.append(Seed(desk.seed_number, seal(desk.seed), desk.seed))
        desk.seed, desk.seed_number = new_seed(), desk.seed_number + 1
        self.seal_seed(report)
        report.footer = revealed if self.game.step == OVER else f"{revealed}\n{report.footer}"

    def seal_seed(self, report: Report) -> None:
        """Post the live seed's hash, in a report's small print."""
        self.record.seeds.append(Seed(self.desk.seed_number, seal(self.desk.seed)))
        report.footer = f"Dice seed {self.desk.seed_number} is sealed as {seal(self.desk.seed)}"

    def restart_clock(self) -> None:
        """Give the open step its full time."""
        desk = self.desk
        pace = desk.pace if self.campaign.running and not desk.held else None
        # A paused clock is wound on by the length of the pause when it resumes.
        now = self.now if desk.paused_at is None else desk.paused_at
        desk.set_deadline(pace.deadline(now, self.game.step == ANNOUNCEMENT) if pace else None, now)

    def closes_now(self) -> bool:
        return self.desk.paused_at is None and not self.desk.held and can_close(self.rules, self.game)

    def close_step(self) -> None:
        """Close the open step, in which nothing is owed."""
        self.table.note(f"{self.game.when} closed.")
        referee.close(self.rules, self.table)

    def carry_on(self, closing: bool) -> None:
        """Answer for the absent and close what is complete, as a revision of its own."""
        absent = self.campaign.absent()
        while self.campaign.running and self.desk.paused_at is None:
            if closing:
                self.close_step()
            elif not (absent and self.use_defaults(absent)):
                break
            closing = self.closes_now()
        if self.table.notes:
            self.cut(moved=True)

    def cut(self, *, moved: bool) -> None:
        """End a revision. One that `moved` the game is a point to which an undo can return."""
        campaign, desk, table, record = self.campaign, self.desk, self.table, self.record
        campaign.game = table.game
        campaign.number += 1
        if table.opened:
            self._open()
        elif table.called and desk.pace and not desk.held:
            # Somebody who has only now come to owe an answer gets the full time for it.
            earlier = desk.deadline
            self.restart_clock()
            if earlier and desk.deadline and earlier > desk.deadline:
                desk.set_deadline(earlier, self.now)
        if moved:
            record.parent, desk.tip = desk.tip, campaign.number
        record.summary = record.summary or " ".join(table.notes)
        record.reports, record.entries, record.rolls = table.reports, table.entries, table.rolls
        record.called = list(dict.fromkeys([*record.called, *table.called]))
        record.invited, record.opening = table.invited, desk.opening
        private = [
            report for report in (*table.reports, *dict(record.personal).values()) if report.audience != EVERYONE
        ]
        desk.written_to = sorted({*desk.written_to, *(report.audience for report in private)})
        self.files |= table.files
        interaction = None if self.revisions else self.caller.interaction
        self.revisions.append(Revision(campaign.number, interaction, msgspec.json.encode(record), campaign.encode()))
        self._begin()

    def _begin(self) -> None:
        game = self.campaign.game
        self.table = Table(game, Dice(self.desk.seed, self.desk.seed_number, self.desk.rolled))
        self.record = Record(self.now, game.round)
        self._was_sealed = game.sealed

    def _open(self) -> None:
        desk, game, record = self.desk, self.game, self.record
        desk.opening += 1
        desk.proxies = {}
        if record.round != game.round:
            desk.written_to = []
        if record.undone:
            desk.undone_at = desk.opening
        else:
            desk.held, desk.frozen = False, []
            record.opened, record.unsealed = game.when, self._was_sealed or game.step == OVER
            if game.step == OVER or 0 < record.round < game.round:
                self.turn_seed(next(report for report in self.table.reports if report.audience == EVERYONE))
        desk.rolled = {name: roll for name, roll in desk.rolled.items() if roll.round >= game.round}
        fixtures = {fixture.id for fixture in self.rules.fixtures(game)}
        desk.dates = {fixture: date for fixture, date in desk.dates.items() if fixture in fixtures}
        self.restart_clock()
        self.allow_for_battle_dates()
        record.called += [*debts(self.rules, game), *([COORDINATOR] if game.step == ANNOUNCEMENT else [])]

    def allow_for_battle_dates(self) -> None:
        """Keep the deadline from falling before an agreed battle has been fought and reported."""
        desk = self.desk
        ready = {fixture.id for fixture in self.rules.fixtures(self.game) if fixture.ready}
        agreed = [date.at for fixture, date in desk.dates.items() if fixture in ready and len(date.accepted) > 1]
        if agreed and desk.pace and desk.deadline:
            desk.set_deadline(max(desk.deadline, desk.pace.deadline(max(agreed), False)), self.now)
