"""A rule set's command, given by a person: who it is from, and whether they may."""

from collections.abc import Sequence

from msgspec.structs import astuple

from bot.campaigns.replies import Receipt
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.desk import UserId
from bot.campaigns.writing import standing_in
from bot.campaigns.writing.closing import carry_on, closes_now
from bot.campaigns.writing.update import Update
from engine import foresight
from engine.game import COORDINATOR, OVER, Command, FactionId
from engine.names import meant
from engine.refusal import NotAllowed, Refusal, WrongStep
from engine.standings import known_figures
from engine.waiting import prompts_of

NOT_A_MEMBER = "You are not in a faction of this campaign. To play, use /campaign join."
FROZEN = "Your answer is frozen until it is played, because sealed answers have been opened to your side."
NOT_A_COORDINATOR = "Only this campaign's coordinator can do that."


def require_authority(campaign: Campaign, user: UserId, actor: FactionId) -> None:
    """Refuse a person who cannot act for that faction, or as the coordinator."""
    desk = campaign.desk
    if actor == COORDINATOR:
        if user not in desk.coordinators:
            raise NotAllowed(NOT_A_COORDINATOR)
    elif desk.seats.get(user) != actor and actor not in campaign.proxies_of(user):
        raise NotAllowed("That choice belongs to another faction." if user in desk.seats else NOT_A_MEMBER)


def is_standing_in(campaign: Campaign, user: UserId, actor: FactionId) -> bool:
    """Tell whether a person would be acting for a faction that they can at most report for."""
    return actor not in (COORDINATOR, campaign.desk.seats.get(user)) and actor not in campaign.proxies_of(user)


def offers(campaign: Campaign, actor: FactionId, command: Command) -> bool:
    """Tell whether a command of this kind is among an actor's choices."""
    return any(prompt.command is type(command) for prompt in prompts_of(campaign.rules, campaign.game, actor))


def actors_for(campaign: Campaign, user: UserId, command: Command) -> list[FactionId]:
    """Return whom a typed command could be from. A coordinator who plays is a player wherever both would do."""
    desk, faction = campaign.desk, campaign.desk.seats.get(user)
    if user in desk.coordinators:
        if campaign.viewer(user).umpire and offers(campaign, COORDINATOR, command):
            return [COORDINATOR]
        factions = [f for f in dict.fromkeys([*campaign.proxies_of(user), faction or 0]) if f in campaign.game.factions]
        if able := [actor for actor in factions if offers(campaign, actor, command)]:
            # What was meant for another faction must never fall to the coordinator's own unasked.
            return factions if able == [faction] else able
        if type(command) in campaign.rules.verdicts or offers(campaign, COORDINATOR, command):
            return [COORDINATOR]
        return factions or [COORDINATOR]
    if faction is None:
        raise NotAllowed(NOT_A_MEMBER)
    return [faction]


def play(
    update: Update, actor: FactionId, command: Command, question: Sequence[str] = (), facts: tuple[object, ...] = ()
) -> Receipt:
    """Play a command, and close whatever it completes.

    All that wants a second look is asked at once, with any `question` that the caller has, which rests on `facts`.
    """
    game, effects, user = update.game, update.effects, update.caller.user
    if is_standing_in(update.campaign, user, actor):
        return standing_in.play(update, actor, command)
    require_authority(update.campaign, user, actor)
    if actor != COORDINATOR and game.seals(type(command)) and update.campaign.is_frozen(actor):
        raise Refusal(FROZEN)
    receipt = foresight.play(update.rules, effects, actor, command)
    closing = closes_now(update)
    warnings = [effects.warning] * bool(effects.warning)
    if closing and effects.began_sealed and actor != COORDINATOR:
        last = f"Once you confirm, the {game.step} step closes."
        facts = ("last answer", _behind_receipt(update, actor, command), effects.warned)
        update.confirm("Yours is the last answer", receipt, *warnings, last, facts=facts, beside=effects.shown)
    elif question:
        update.confirm("Are you sure?", receipt, *warnings, *question, facts=(*facts, effects.warned))
    elif warnings:
        update.confirm("Are you sure?", *warnings, facts=("warning", effects.warned))
    if effects.unsealed:
        update.freeze()
    effects.note_receipt(actor, receipt)
    # A move with nothing public to it has no summary, or the history would count a sealed answer's changes.
    effects.summary = " ".join(effects.notes)
    if actor not in (COORDINATOR, update.desk.seats.get(user)):
        effects.summary = f"{effects.summary or f'{game.name(actor)} answered.'} (Entered by the coordinator.)"
        if actor not in update.campaign.run_by_umpire:
            effects.whisper(actor, "The coordinator answered for you", receipt)
        receipt = f"For {game.name(actor)}: {receipt}"
    update.end_move()
    carry_on(update, closing)
    return Receipt(f"{receipt} {effects.advice}".strip(), effects.shown)


def _behind_receipt(update: Update, actor: FactionId, command: Command) -> object:
    """Return what an answer's receipt rests on: the actor's figures, the settings, the sheets and whom it names."""
    game, factions = update.game, update.game.by_name()
    fitting = (meant(value, factions) for value in astuple(command) if isinstance(value, str))
    named = [factions[names[0]] for names in fitting if len(names) == 1]
    figures = known_figures(update.rules, game, actor, game.viewer(actor))
    return [game.has(actor, figure) for figure in figures], game.settings, game.shelf, named


def stale(campaign: Campaign) -> WrongStep:
    now = "The campaign is over" if campaign.game.step == OVER else f"It is now {campaign.game.when}"
    return WrongStep(f"That was meant for a step that has since closed, so nothing was changed. {now}.")
