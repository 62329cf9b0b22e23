"""A faction's own use of what it has."""

from collections.abc import Iterator
from functools import partial

from engine.audiences import EVERYONE
from engine.effects import Effects
from engine.fields import Field, Number, Pick, Text
from engine.game import FactionId
from engine.ledger import Figure
from engine.names import LONGEST_REASON, clean_reason, find
from engine.prompts import Answers, Prompt, pick_faction
from engine.refusal import CannotAfford, NotAllowed, OutOfRange, Refusal
from engine.reports import Report
from engine.rulesets.club import figures, holdings, ticks
from engine.rulesets.club.commands import Give, GiveHolding, Spend
from engine.rulesets.club.state import ClubGame


def prompts(game: ClubGame, actor: FactionId) -> Iterator[Prompt]:
    usable = _usable(game).values()
    if usable:
        # League points can be spent, but that is seldom what anybody is looking for.
        only_ranks = all(figure in game.rulebook.ranking for figure in usable)
        yield Prompt("Spend", Spend, partial(_spend_form, game, actor), aside=True, lasting=True, rare=only_ranks)
        yield Prompt("Give", Give, partial(_give_form, game, actor), aside=True, lasting=True, rare=True)
    if actor in game.owners.values():
        form = partial(_holding_form, game, actor)
        yield Prompt("Give a holding", GiveHolding, form, aside=True, lasting=True, rare=True)


def spend(game: ClubGame, actor: FactionId, command: Spend, effects: Effects) -> str:
    figure, reason = _afforded(game, actor, command.figure, command.amount), clean_reason(command.reason)
    effects.charge(actor, figure, command.amount, f"Spent: {reason}")
    effects.note(f"{game.name(actor)} spent {figure(command.amount)}: {reason}", figure.audience(actor))
    return f"You spend {figure(command.amount)}, and have {figure(game.has(actor, figure))} left."


def give(game: ClubGame, actor: FactionId, command: Give, effects: Effects) -> str:
    receiver = game.find(command.to)
    if receiver == actor:
        raise NotAllowed("That is your own faction. Name another.")
    if bool(command.holding) == bool(command.figure or command.amount):
        raise Refusal("Give either a figure with an amount, or a holding.")
    why = f": {clean_reason(command.reason)}" if command.reason.strip() else ""
    if command.holding:
        gift, is_secret = _give_holding(game, effects, actor, receiver, command.holding), game.is_fogged
    else:
        amount = command.amount or 0
        figure = _afforded(game, actor, command.figure, amount)
        gift, is_secret = figure(amount), figure.private
        # A refusal would give a secret figure away, so what does not fit is lost.
        if not is_secret and amount > (room := figures.room(game, receiver, figure)):
            raise OutOfRange(f"{game.name(receiver)} has room for only {figure(room)} more.")
        if is_secret and figure.most:
            text = f"Whatever takes {game.name(receiver)} past the most that a faction can have is lost."
            effects.warn(text, "past the most", receiver, figure.name)
        effects.charge(actor, figure, amount, f"Given to {game.name(receiver)}{why}")
        figures.pay(game, effects, receiver, figure.name, amount, f"Given by {game.name(actor)}{why}")
    news = f"{game.name(actor)} gives {game.name(receiver)} {gift}{why or '.'}"
    if is_secret:
        effects.whisper(receiver, "🎁 A gift", news)
    else:
        effects.note(news)
        effects.tell(Report(EVERYONE, "🎁 A gift", [news]))
    return news


def _give_holding(game: ClubGame, effects: Effects, giver: FactionId, receiver: FactionId, text: str) -> str:
    name = holdings.find(game, text)
    if game.owners.get(name) != giver:
        raise NotAllowed(f"{name} is not yours to give.")
    if name in holdings.at_stake(game):
        raise Refusal(f"{name} is at stake in a game, which has to be settled first.")
    has_reported = any(battle.outcome and battle.stakes == "claim" for battle in game.pending_of(giver))
    if has_reported or any(giver in win.losers for win in (*game.wins, *game.spoils)):
        raise Refusal("A winner may yet try for your holdings, so they stay yours until the Spoils are over.")
    holdings.move(game, effects, name, receiver, "Given")
    return name


def _usable(game: ClubGame) -> dict[str, Figure]:
    return {figure.title: figure for figure in game.rulebook.kept.values() if not figure.counts}


def _afforded(game: ClubGame, faction: FactionId, text: str, amount: int) -> Figure:
    figure = find(text, _usable(game), "figure")
    if amount < 1:
        raise OutOfRange("The amount must be 1 or more.")
    if amount > game.has(faction, figure):
        raise CannotAfford(f"That is {figure(amount)}, and you have {figure(game.has(faction, figure))}.")
    if amount > (free := game.has(faction, figure) - ticks.unsettled(game, faction, figure)):
        why = "The rest came from ticks that can be challenged until the round is announced."
        raise CannotAfford(f"You can use {figure(max(0, free))} now. {why}")
    return figure


def _amount_fields(game: ClubGame, actor: FactionId) -> Iterator[Field]:
    balances = {name: game.has(actor, figure) for name, figure in _usable(game).items()}
    yield Pick("figure", "Which figure?", {name: f"You have {balance}" for name, balance in balances.items()})
    yield Number("amount", "How much?", 1, max(1, *balances.values()))


def _spend_form(game: ClubGame, actor: FactionId, answers: Answers) -> Iterator[Field]:
    yield from _amount_fields(game, actor)
    yield Text("reason", "On what?", LONGEST_REASON, examples=("A new recruit",))


def _give_form(game: ClubGame, actor: FactionId, answers: Answers) -> Iterator[Field]:
    yield pick_faction(game, "to", "To whom?", game.rivals(actor))
    yield from _amount_fields(game, actor)
    yield Text("reason", "What for?", LONGEST_REASON, required=False)


def _holding_form(game: ClubGame, actor: FactionId, answers: Answers) -> Iterator[Field]:
    yield pick_faction(game, "to", "To whom?", game.rivals(actor))
    yield Pick("holding", "Which holding?", {name: holdings.note(game, name) for name in game.holdings_of(actor)})
