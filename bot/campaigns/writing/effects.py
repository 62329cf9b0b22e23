"""What has happened in the revision that is being made."""

from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.desk import UserId
from bot.campaigns.state.records import Seed
from engine.dice import Dice
from engine.effects import Effects
from engine.game import COORDINATOR, FactionId
from engine.reports import Report


class RevisionEffects(Effects):
    """The rules' effects, and those that only the bot knows of. Commands and rules fill it in."""

    def __init__(self, campaign: Campaign) -> None:
        desk, game = campaign.desk, campaign.game
        super().__init__(game, Dice(desk.seed, desk.seed_number, desk.rolled))
        self.away = game.factions.keys() - {*desk.seats.values(), *desk.computers, *campaign.run_by_umpire} | set(
            desk.away
        )
        self.began_in = game.position
        """The step that was open when the revision began."""
        self.began_sealed = game.sealed
        """Whether that step was sealed."""
        self.is_move = False
        """Whether an undo can take this revision back."""
        self.sealed_for: list[FactionId] = []
        """If the move is a sealed answer, the factions that share its secret."""
        self.automatic = False
        """Whether it only answers for absent or computer factions."""
        self.closed = False
        """Whether it closed a step."""
        self.undone: list[int] = []
        """The revisions that it took back."""
        self.summary = ""
        """Its line in the public history, if the notes will not do."""
        self.receipts: list[tuple[FactionId, str]] = []
        """What each faction was told of its own answer."""
        self.personal: list[tuple[UserId, Report]] = []
        """Reports for one person each."""
        self.seeds: list[Seed] = []
        """The dice seeds that it brought into use, or revealed."""
        self.alerted: list[FactionId] = []
        """Who is shown their choices, if they owe something. Unlike a call, this gives them no more time."""
        self.reminder = False
        """Whether the alerts are worded as a reminder."""

    def note_receipt(self, actor: FactionId, receipt: str) -> None:
        """Keep what a faction was told of its own answer. The coordinator's are in the summary."""
        if actor != COORDINATOR:
            self.receipts.append((actor, receipt))
