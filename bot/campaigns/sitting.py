"""One change to a campaign, from the command to the revisions that it makes."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from random import Random

import msgspec
from msgspec.structs import replace

from bot.campaigns.campaign import Campaign
from bot.campaigns.desk import UserId, new_seed
from bot.campaigns.records import Record, Seed
from bot.campaigns.replies import Caller, said
from bot.store.queries import Revision, Store
from engine import computer, referee
from engine.audiences import EVERYONE, only
from engine.dice import Dice, in_groups, seal
from engine.game import ANNOUNCEMENT, COORDINATOR, OVER, Command, FactionId, Game
from engine.reports import Line, Report, as_text, plain
from engine.table import Table
from engine.waiting import can_close, debts_of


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
        self.farewell: Report | None = None
        """Set to delete the campaign, leaving this in its channel."""
        self.replaces: int | None = None
        """The finished campaign whose channel this one takes."""
        self._undoing = False
        self._begin()

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def faction(self) -> FactionId:
        """The caller's faction, for a command that only members can give."""
        return self.desk.seats[self.caller.user]

    @cached_property
    def chance(self) -> Random:
        """What a computer faction's choices are drawn from."""
        return Random(f"{self.desk.seed} {self.campaign.number}")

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

    def tell_factions(self, factions: Iterable[FactionId], report: Report) -> None:
        """Send factions their own copy of a notice, which reaches them wherever the campaign's channel is."""
        for faction in factions:
            self.table.tell(replace(report, audience=only(faction), footer=""))

    def freeze(self, user: UserId | None = None) -> None:
        """Fix the answers of somebody who has a way to see sealed ones, and of their team-mates."""
        user, desk = user or self.caller.user, self.desk
        if self.game.closes_on_secrets:
            allies = self.game.allies(desk.seats[user]) if user in desk.seats else []
            team = [user, *(member for faction in allies for member in desk.members(faction))]
            desk.frozen = list(dict.fromkeys([*desk.frozen, *team]))

    def use_defaults(self, factions: Sequence[FactionId]) -> list[Line]:
        """Give the harmless answers that some factions owe, and note whose were used."""
        used = referee.use_defaults(self.rules, self.table, factions)
        if used:
            self.table.note(f"Defaults were used for {'; '.join(map(plain, used))}.")
        return used

    def turn_seed(self, report: Report) -> None:
        """Reveal the live seed and seal another, in a report's small print."""
        desk = self.desk
        revealed = f"Dice seed {desk.seed_number} was {desk.seed}."
        self.record.seeds.append(Seed(desk.seed_number, seal(desk.seed), desk.seed))
        desk.seed, desk.seed_number = new_seed(), desk.seed_number + 1
        self.seal_seed(report)
        if self.rules.rolls_dice:
            report.footer = revealed if self.game.step == OVER else f"{revealed} {report.footer}"

    def seal_seed(self, report: Report) -> None:
        """Post the live seed's hash, in a report's small print."""
        self.record.seeds.append(Seed(self.desk.seed_number, seal(self.desk.seed)))
        if self.rules.rolls_dice:
            report.footer = f"Dice seed {self.desk.seed_number} is sealed as {in_groups(seal(self.desk.seed))}."

    def restart_clock(self) -> None:
        """Give the open step its full time, and keep it from closing before an agreed battle has been reported."""
        desk, game = self.desk, self.game
        # A paused clock is wound on by the length of the pause when it resumes.
        now = self.now if desk.paused_at is None else desk.paused_at
        if desk.pace is None or not self.campaign.running:
            desk.set_deadline(None, now)
            return
        ready = {fixture.id for fixture in self.rules.fixtures(game) if fixture.ready}
        start = max([now, *(date.at for fixture, date in desk.dates.items() if date.agreed and fixture in ready)])
        desk.set_deadline(desk.pace.deadline(start, game.step == ANNOUNCEMENT), now)

    def closes_now(self) -> bool:
        return self.desk.paused_at is None and not self.desk.held and can_close(self.rules, self.game)

    def close_step(self) -> None:
        """Close the open step, in which nothing is owed."""
        self.table.note(f"{self.game.when} closed.")
        self.record.closed = True
        self.rules.close(self.game, self.table)
        referee.close(self.rules, self.table)

    def carry_on(self, closing: bool) -> None:
        """Answer for the absent and close what is complete, as a revision of its own. An undo closes nothing."""
        while self.campaign.running and self.desk.paused_at is None:
            if closing and self._undoing:
                self.desk.held = True
                break
            if closing:
                self.close_step()
            if not (self.use_defaults(self._absent()) or self._let_a_computer_answer()):
                break
            closing = self.closes_now()
        if self.table.notes:
            self.record.automatic = not self.table.opened
            self.cut(moved=True)

    def cut(self, *, moved: bool) -> None:
        """End a revision. One that `moved` the game is a point to which an undo can return."""
        campaign, desk, table, record = self.campaign, self.desk, self.table, self.record
        earlier_step, campaign.game = campaign.game.when, table.game
        campaign.number += 1
        if table.opened:
            self._open(same_step=bool(record.undone) and earlier_step == table.game.when)
        elif desk.pace and table.called:
            self._give_time()
        if desk.held and can_close(self.rules, self.game) and (desk.deadline or record.undone):
            desk.set_deadline(None, self.now)
            record.called.append(COORDINATOR)
        if moved:
            record.parent, desk.tip = desk.tip, campaign.number
        record.summary = record.summary or " ".join(table.notes)
        record.reports, record.entries, record.rolls = table.reports, table.entries, table.rolls
        record.called = list(dict.fromkeys([*record.called, *table.called]))
        record.invited, record.opening = table.invited, desk.opening
        reports = [*table.reports, *(report for _, report in record.personal)]
        desk.written_to = sorted({*desk.written_to, *(report.audience for report in reports)} - {EVERYONE})
        self.files |= table.files
        interaction = None if self.revisions else self.caller.interaction
        self.revisions.append(Revision(campaign.number, interaction, msgspec.json.encode(record), campaign.encode()))
        self._begin()

    def _absent(self) -> list[FactionId]:
        """Return the factions whose defaults apply at once: those away, and those with no member who may answer."""
        desk = self.desk
        frozen = self._still_frozen()
        able = {
            faction for user, faction in desk.seats.items() if not (user in frozen and self._owes_a_secret(faction))
        }
        able.update(desk.computers)
        return [faction for faction in self.game.factions if faction in desk.away or faction not in able]

    def _still_frozen(self) -> list[UserId]:
        """Return who is frozen. That outlasts a step only for as long as the same answers stay secret."""
        thawed = self.table.opened and (self.game.sealed or not self.game.closes_on_secrets)
        return [] if thawed else list(self.desk.frozen)

    def _owes_a_secret(self, faction: FactionId) -> bool:
        return any(self.game.seals(prompt.command) for prompt in debts_of(self.rules, self.game, faction))

    def _let_a_computer_answer(self) -> bool:
        """Make one move for the computer. In a battle with the learner, it lets them go first."""
        rules, game, computers = self.rules, self.game, self.desk.computers
        for faction in (faction for faction in computers if faction in game.factions):
            others = [f for x in rules.fixtures(game) if x.ready and faction in x.factions for f in x.factions]
            learner_owes = any(debts_of(rules, game, other) for other in others if other not in computers)
            if not learner_owes and computer.answer(rules, self.table, faction, self.chance):
                if (answered := f"{game.name(faction)} answered.") not in self.table.notes:
                    self.table.note(answered)
                return True
        return False

    def _begin(self) -> None:
        game = self.campaign.game
        self.table = Table(game, Dice(self.desk.seed, self.desk.seed_number, self.desk.rolled))
        self.record = Record(self.now, game.round)
        self._was_sealed = game.sealed

    def _give_time(self) -> None:
        """Give the full time to those who have only now come to owe an answer."""
        desk, earlier = self.desk, self.desk.deadline
        if newly := [faction for faction in self.table.called if faction not in desk.given_time]:
            desk.given_time += newly
            self.restart_clock()
            if earlier and desk.deadline and earlier > desk.deadline:
                desk.set_deadline(earlier, self.now)

    def _open(self, same_step: bool) -> None:
        desk, game, record = self.desk, self.game, self.record
        desk.opening += 1
        desk.proxies, desk.given_time = {}, []
        if record.undone:
            desk.undone_at, self._undoing = desk.opening, True
        else:
            record.opened, record.unsealed = game.when, self._was_sealed or game.step == OVER
            record.frozen, desk.frozen, desk.held = desk.frozen, self._still_frozen(), False
            if game.step == OVER or 0 < record.round < game.round:
                self.turn_seed(next(report for report in self.table.reports if report.audience == EVERYONE))
        if record.round != game.round:
            fixtures = {fixture.id for fixture in self.rules.fixtures(game)}
            desk.dates = {fixture: date for fixture, date in desk.dates.items() if fixture in fixtures}
            desk.rolled = {name: roll for name, roll in desk.rolled.items() if roll.round >= game.round}
            desk.written_to = []
        if not (same_step and desk.deadline):
            self.restart_clock()
        # Delivery leaves out those who owe nothing, which spares the command the finding out.
        record.called += [*game.factions, COORDINATOR]
