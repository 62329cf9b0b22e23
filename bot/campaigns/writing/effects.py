"""What has happened in the revision that is being made."""

from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.desk import UserId, new_seed
from bot.campaigns.state.records import Seed
from engine.audiences import EVERYONE, Audience
from engine.dice import Dice, hash_of
from engine.effects import Effects
from engine.game import COORDINATOR, FactionId
from engine.reports import Report


class RevisionEffects(Effects):
    """The rules' effects, and those that only the bot knows of. Commands and rules fill it in."""

    def __init__(self, campaign: Campaign) -> None:
        desk, game = campaign.desk, campaign.game
        super().__init__(game, Dice(desk.seed, desk.seed_number, desk.rolled))
        self.away = game.factions.keys() - {*desk.seats.values(), *desk.computers, *campaign.run_by_umpire} | set(
            campaign.away
        )
        self._desk = desk
        self.began_in = game.position
        """The step that was open when the revision began."""
        self.began_sealed = game.sealed
        """Whether that step was sealed."""
        self.is_move = False
        """Whether an undo can take this revision back."""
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

    def dice_for(self, audience: Audience) -> Dice:
        """A round's seed is revealed with its results, and anybody could then work out the dice that it gave."""
        if audience == EVERYONE or not self.game.hides_dice:
            return self.dice
        if not self._desk.secret_seeds:
            self.new_secret_seed()
        number, seed = next(reversed(self._desk.secret_seeds.items()))
        return Dice(seed, number, self.dice.rolled)

    def new_secret_seed(self) -> None:
        """Bring a secret seed into use. Each of the other seeds sees at most one, and lends it its number."""
        number = -self._desk.seed_number
        seed = self._desk.secret_seeds[number] = new_seed()
        self.seeds.append(Seed(number, hash_of(seed)))

    def note_receipt(self, actor: FactionId, receipt: str) -> None:
        """Keep what a faction was told of its own answer. The coordinator's are in the summary."""
        if actor != COORDINATOR:
            self.receipts.append((actor, receipt))
