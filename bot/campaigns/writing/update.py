"""One change to a campaign, from the command to the revisions that it makes."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from hashlib import sha256
from random import Random

from msgspec.json import encode
from msgspec.structs import replace

from bot.campaigns.replies import Caller, said
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.desk import UserId
from bot.campaigns.state.notices import readers_of
from bot.campaigns.writing.effects import RevisionEffects
from bot.campaigns.writing.operations import Append, Operation
from bot.campaigns.writing.revisions import finish
from bot.campaigns.writing.umpires import keep_umpires_unseated
from bot.store.queries import Revision, Store
from engine.audiences import EVERYONE, only
from engine.game import Command, FactionId, Game
from engine.reports import Line, Report


class NeedsConfirm(Exception):
    """The command wants a second look. `command` replaces it, if the look has pinned something down."""

    def __init__(self, reports: list[Report], question: str, command: Command | None) -> None:
        self.reports = reports
        self.question = question
        self.command = command


class Update:
    """Holds the campaign while a command works on it. Nothing is stored until the whole of it has succeeded.

    The command and the rules change the game, and say what happened in `effects`. `end_revision` turns that into a
    revision. The writer then stores the revisions as `operation` says.
    """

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
        self.effects = RevisionEffects(campaign)
        """What has happened since the last revision ended."""
        self.revisions: list[Revision] = []
        """The revisions that have ended, and are still to be stored."""
        self.files: dict[str, bytes] = {}
        """The files that go with them."""
        self.operation: Operation = Append()
        """How they are to be stored."""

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

    def confirm(
        self,
        title: str,
        *lines: Line,
        facts: tuple[object, ...],
        command: Command | None = None,
        beside: Sequence[Report] = (),
    ) -> None:
        """Stop and ask, unless the caller has confirmed these very facts.

        `facts` are the kind of question, and all that its words rest on besides the command and the open step. They
        must hold nothing that the caller may not know, or being asked again would give it away.
        """
        if (question := sha256(encode(facts)).hexdigest()) not in self.confirmed:
            again = ["Things have changed since you were last asked."] * bool(self.confirmed)
            raise NeedsConfirm([*beside, said(*again, *lines, title=title, colour="orange")], question, command)

    def proclaim(self, title: str, *lines: Line) -> Report:
        """Post a notice in the channel."""
        report = Report(EVERYONE, title, lines, colour="orange")
        self.effects.tell(report)
        return report

    def write_to(self, user: UserId, report: Report) -> None:
        self.effects.personal.append((user, report))

    def tell_factions(self, factions: Iterable[FactionId], report: Report) -> None:
        """Send factions their own copy of a notice, which reaches them wherever the campaign's channel is."""
        for faction in factions:
            self.effects.tell(replace(report, audience=only(faction), footer=""))

    def freeze(self, user: UserId | None = None) -> None:
        """Fix the answers of somebody who has a way to see sealed ones, and of their team-mates."""
        user, desk = user or self.caller.user, self.desk
        if self.game.closes_on_secrets and (user in desk.seats or not self.campaign.is_umpire(user)):
            own = [faction for faction in desk.factions_of(user) if faction in self.game.factions]
            allies = [ally for faction in own for ally in self.game.allies(faction)]
            team = [user, *(member for faction in allies for member in desk.members(faction))]
            desk.frozen = list(dict.fromkeys([*desk.frozen, *team]))

    def end_revision(self) -> None:
        """Make a revision of what has happened, and begin the next."""
        campaign, effects = self.campaign, self.effects
        keep_umpires_unseated(self.desk, self.game)
        record = finish(campaign, effects, self.now)
        interaction = None if self.revisions else self.caller.interaction
        self.revisions.append(
            Revision(
                campaign.number, interaction, effects.entries, encode(record), campaign.encode(), readers_of(record)
            )
        )
        self.files |= effects.files
        self.effects = RevisionEffects(campaign)

    def end_move(self) -> None:
        """End a revision that an undo can take back."""
        self.effects.is_move = True
        self.end_revision()
