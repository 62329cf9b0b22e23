"""One change to a campaign, from the command to the revisions that it makes."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from random import Random

from msgspec.json import encode
from msgspec.structs import replace

from bot.campaigns.replies import Caller, said
from bot.campaigns.screens.attachments import to_store
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.desk import UserId
from bot.campaigns.state.records import Record
from bot.campaigns.state.seeds import turn_seed
from bot.campaigns.state.timekeeping import give_time, restart_clock
from bot.campaigns.state.topics import note_topics
from bot.campaigns.writing.absentees import absent, let_a_computer_answer
from bot.store.queries import Revision, Store
from engine import referee
from engine.audiences import EVERYONE, PUBLIC, only
from engine.dice import Dice
from engine.effects import Effects
from engine.game import COORDINATOR, OVER, Command, FactionId, Game
from engine.reports import Line, Report, as_text, plain
from engine.waiting import can_close


class NeedsConfirm(Exception):
    """The command wants a second look. `command` replaces it, if the look has pinned something down."""

    def __init__(self, reports: list[Report], question: str, command: Command | None) -> None:
        self.reports = reports
        self.question = question
        self.command = command


class Update:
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
        self.rewritten: list[Revision] | None = None
        """Set to store new contents for earlier revisions, if any, and to list the campaign afresh."""
        self.files: dict[str, bytes] = {}
        self.farewell: Report | None = None
        """Set to delete the campaign, leaving this in its channel."""
        self.replaces: int | None = None
        """The finished campaign whose channel this one takes."""
        self.undoing = False
        """Set by an undo, after which a complete step waits for the coordinator."""
        self.moved = False
        """Set to count a desk's command as a move, even if the game comes out the same."""
        self._begin()

    @property
    def game(self) -> Game:
        return self.effects.game

    @property
    def faction(self) -> FactionId:
        """The caller's faction, for a command that only members can give."""
        return self.desk.seats[self.caller.user]

    @cached_property
    def chance(self) -> Random:
        """What a computer faction's choices are drawn from."""
        return Random(f"{self.desk.seed} {self.campaign.number}")

    def replace_game(self, game: Game) -> None:
        """Work on an edited copy of the game, before anything else is done."""
        self.campaign.game = self.effects.game = game

    def confirm(self, title: str, *lines: Line, command: Command | None = None, beside: Sequence[Report] = ()) -> None:
        """Stop and ask, unless the caller has confirmed this very question."""
        report = said(*lines, title=title, colour="orange")
        if as_text(report) not in self.confirmed:
            raise NeedsConfirm([*beside, report], as_text(report), command)

    def proclaim(self, title: str, *lines: Line) -> Report:
        """Post a notice from the desk in the channel."""
        report = Report(EVERYONE, title, lines, colour="orange")
        self.effects.tell(report)
        return report

    def write_to(self, user: UserId, report: Report) -> None:
        self.record.personal.append((user, report))

    def tell_factions(self, factions: Iterable[FactionId], report: Report) -> None:
        """Send factions their own copy of a notice, which reaches them wherever the campaign's channel is."""
        for faction in factions:
            self.effects.tell(replace(report, audience=only(faction), footer=""))

    def freeze(self, user: UserId | None = None) -> None:
        """Fix the answers of somebody who has a way to see sealed ones, and of their team-mates."""
        user, desk = user or self.caller.user, self.desk
        if self.game.closes_on_secrets:
            own = [faction for faction in desk.factions_of(user) if faction in self.game.factions]
            allies = [ally for faction in own for ally in self.game.allies(faction)]
            team = [user, *(member for faction in allies for member in desk.members(faction))]
            desk.frozen = list(dict.fromkeys([*desk.frozen, *team]))

    def use_defaults(self, factions: Sequence[FactionId]) -> list[Line]:
        """Give the harmless answers that some factions owe, and note whose were used."""
        used = referee.use_defaults(self.rules, self.effects, factions)
        if used:
            self.effects.note(f"Defaults were used for {'; '.join(map(plain, used))}.")
        return used

    def closes_now(self) -> bool:
        return self.desk.paused_at is None and not self.desk.held and can_close(self.rules, self.game)

    def close_step(self) -> None:
        """Close the open step, in which nothing is owed."""
        self.effects.note(f"{self.game.when} closed.")
        self.record.closed = True
        self.rules.close(self.game, self.effects)
        referee.close(self.rules, self.effects)

    def carry_on(self, closing: bool) -> None:
        """Answer for the absent and close what is complete, as a revision of its own. An undo closes nothing."""
        while self.campaign.running and self.desk.paused_at is None:
            if closing and self.undoing:
                self.desk.held = True
                break
            if closing:
                self.close_step()
            used = self.use_defaults(absent(self.campaign, self._still_frozen()))
            if not used and not (
                self.desk.computers and let_a_computer_answer(self.campaign, self.effects, self.record, self.chance)
            ):
                break
            closing = self.closes_now()
        if self.effects.notes:
            self.record.automatic = not self.effects.opened
            self.end_revision(moved=True)

    def end_revision(self, *, moved: bool) -> None:
        """End a revision. One that `moved` the game is a point to which an undo can return."""
        campaign, desk, effects, record = self.campaign, self.desk, self.effects, self.record
        earlier_step, campaign.game = campaign.game.when, effects.game
        campaign.number += 1
        if effects.opened:
            self._open(same_step=bool(record.undone) and earlier_step == effects.game.when)
        elif desk.pace and effects.called:
            give_time(campaign, effects.called, self.now)
        if desk.held and can_close(self.rules, self.game) and (desk.deadline or record.undone):
            desk.set_deadline(None, self.now)
            record.called.append(COORDINATOR)
        if moved:
            record.parent, desk.tip = desk.tip, campaign.number
        record.unsealed = record.unsealed or effects.revealed
        record.summary = record.summary or " ".join(effects.notes)
        record.reports, record.rolls = list(map(to_store, effects.reports)), effects.rolls
        record.called = list(dict.fromkeys([*record.called, *effects.called]))
        record.private_notes = effects.private_notes
        record.invited, record.opening = effects.invited, desk.opening
        reports = [*effects.reports, *(report for _, report in record.personal)]
        desk.written_to = sorted({*desk.written_to, *(report.audience for report in reports)} - {EVERYONE})
        self.files |= effects.files
        interaction = None if self.revisions else self.caller.interaction
        entries = encode(effects.entries) if effects.entries else None
        topics = note_topics(desk, record, effects.entries)
        self.revisions.append(
            Revision(campaign.number, interaction, entries, encode(record), campaign.encode(), topics)
        )
        self._begin()

    def _still_frozen(self) -> list[UserId]:
        """Return who is frozen. That outlasts a step only for as long as the same answers stay secret."""
        thawed = self.effects.opened and (self.game.sealed or not self.game.closes_on_secrets)
        return [] if thawed else list(self.desk.frozen)

    def _begin(self) -> None:
        game = self.campaign.game
        self.effects = Effects(game, Dice(self.desk.seed, self.desk.seed_number, self.desk.rolled))
        self.record = Record(self.now, game.round)
        self._was_sealed = game.sealed

    def _open(self, same_step: bool) -> None:
        desk, game, record = self.desk, self.game, self.record
        desk.opening += 1
        desk.proxies, desk.given_time = {}, []
        if record.undone:
            desk.undone_at, self.undoing = desk.opening, True
        else:
            record.opened, record.unsealed = game.when, self._was_sealed or game.step == OVER
            record.frozen, desk.frozen, desk.held = desk.frozen, self._still_frozen(), False
            if game.step == OVER or 0 < record.round < game.round:
                post = next(report for report in self.effects.reports if report.audience == EVERYONE)
                turn_seed(self.campaign, record, post)
        if record.round != game.round:
            desk.note_turn(self.campaign.number, game.round)
            fixtures = {fixture.id for fixture in self.rules.fixtures(game, PUBLIC)}
            desk.dates = {fixture: date for fixture, date in desk.dates.items() if fixture in fixtures}
            desk.rolled = {name: roll for name, roll in desk.rolled.items() if roll.round >= game.round}
            desk.written_to = []
            desk.left = {user: faction for user, faction in desk.left.items() if not desk.members(faction)}
        if not (same_step and desk.deadline):
            restart_clock(self.campaign, self.now)
        # Delivery leaves out those who owe nothing, which spares the command the finding out.
        record.called += [*game.factions, COORDINATOR]
