"""A rule set's command, given by a person: who it is from, and whether they may."""

from bot.campaigns.campaign import Campaign
from bot.campaigns.desk import UserId
from bot.campaigns.replies import Receipt
from bot.campaigns.sitting import Sitting
from engine import referee
from engine.game import COORDINATOR, Command, FactionId
from engine.refusal import Refusal
from engine.waiting import prompts_of

NOT_A_MEMBER = "You are not in a faction of this campaign. To play, use /campaign join."
NOT_A_COORDINATOR = "Only this campaign's coordinator can do that."


def require_authority(campaign: Campaign, user: UserId, actor: FactionId) -> None:
    """Refuse a person who cannot act for that faction, or as the coordinator."""
    desk = campaign.desk
    if actor == COORDINATOR:
        if user not in desk.coordinators:
            raise Refusal(NOT_A_COORDINATOR)
    elif desk.seats.get(user) != actor and not (
        actor in desk.proxies.get(user, ()) and actor in campaign.game.factions
    ):
        raise Refusal("That choice belongs to another faction." if user in desk.seats else NOT_A_MEMBER)


def offers(campaign: Campaign, actor: FactionId, command: Command) -> bool:
    """Tell whether a command of this kind is among an actor's choices."""
    return any(prompt.command is type(command) for prompt in prompts_of(campaign.rules, campaign.game, actor))


def actor_for(campaign: Campaign, user: UserId, command: Command) -> FactionId:
    """Return whom a typed command is from. A coordinator who plays is a player wherever both would do."""
    faction = campaign.desk.seats.get(user)
    if user in campaign.desk.coordinators and (
        faction is None or (offers(campaign, COORDINATOR, command) and not offers(campaign, faction, command))
    ):
        return COORDINATOR
    if faction is None:
        raise Refusal(NOT_A_MEMBER)
    return faction


def play(sitting: Sitting, actor: FactionId, command: Command) -> Receipt:
    """Play a command, and close whatever it completes."""
    desk, game, user = sitting.desk, sitting.game, sitting.caller.user
    require_authority(sitting.campaign, user, actor)
    own = actor == desk.seats.get(user)
    frozen = user in desk.frozen and (own or any(member in desk.frozen for member in desk.members(actor)))
    if actor != COORDINATOR and frozen and game.seals(type(command)):
        raise Refusal("Your answer is frozen until it is played, because sealed answers have been opened to your side.")
    sealed = game.sealed
    receipt = referee.play(sitting.rules, sitting.table, actor, command)
    table = sitting.table
    if table.warning:
        sitting.confirm("Are you sure?", table.warning)
    if table.unsealed:
        sitting.freeze()
    closing = sitting.closes_now()
    if closing and sealed and actor != COORDINATOR:
        warning = f"Once you confirm, the {game.step} step closes."
        sitting.confirm("Yours is the last answer", receipt, warning, beside=table.shown)
    record = sitting.record
    record.note_receipt(actor, receipt)
    record.summary = " ".join(sitting.table.notes) or f"{game.name(actor)} answered."
    if actor != COORDINATOR and not own:
        record.summary += " (Entered by the coordinator.)"
        sitting.table.whisper(actor, "The coordinator answered for you", receipt)
    sitting.cut(moved=True)
    sitting.carry_on(closing)
    return Receipt(f"{receipt} {table.advice}".strip(), table.shown)
