"""The umpire's turn: reading orders, replying to them, and ruling by a list."""

import zlib
from collections.abc import Iterator
from functools import partial

from engine.audiences import COORDINATORS, only
from engine.effects import Effects
from engine.fields import Field, Photo, Text, TextList
from engine.game import COORDINATOR, FactionId
from engine.inbox import Item
from engine.names import LONGEST_REASON, clean_prose, clean_reason
from engine.prompts import Answers, Prompt
from engine.refusal import NotAllowed, Refusal
from engine.reports import Line, Report, Strong
from engine.rulesets.club import rulings
from engine.rulesets.club.commands import ReplyToOrders, Rule
from engine.rulesets.club.state import ClubGame, Marker, Orders
from engine.wording import clipped, count, listed, paragraphs

LONGEST_REPLY = 4000
RULING = "The umpire's ruling"


def prompts(game: ClubGame) -> Iterator[Prompt]:
    if game.has_umpire:
        yield Prompt("Move and adjust", Rule, partial(_list_form, game), lasting=True)
        yield from (_reply_prompt(game, faction) for faction in _senders(game))


def inbox(game: ClubGame) -> list[Item]:
    if not game.has_umpire:
        return []
    return [
        Item(faction, own.text, own.file, _facts(game, faction), _is_answered(game, faction), prompt)
        for faction in _senders(game)
        for own, prompt in [(game.orders.get(faction, Orders("")), _reply_prompt(game, faction))]
    ]


def reply(game: ClubGame, actor: FactionId, command: ReplyToOrders, effects: Effects) -> str:
    _require_umpire(game, actor)
    faction, text = command.faction, clean_prose(command.text, "A reply", LONGEST_REPLY)
    if faction not in _senders(game) or command.orders != _digest(game, faction):
        raise Refusal("Those orders have changed, or have left the inbox. Open /club inbox again.")
    if not (text or command.changes.strip() or command.photo):
        raise Refusal("Write a reply, or list some changes.")
    news = rulings.apply(game, effects, command.changes, RULING, faction)
    photo = effects.keep("photo.jpg", command.photo) if command.photo else None
    if text or photo:
        effects.tell(Report(only(faction), "⚖️ The umpire replies", paragraphs(text), colour="blue", photo=photo))
    rulings.publish(game, effects, news)
    game.replied[faction] = _digest(game, faction)
    sent = f"Sent to {game.name(faction)}" + (f": “{clipped(' '.join(text.split()), 300)}”" if text else ".")
    return "\n".join([sent, *rulings.account(game, news)])


def rule(game: ClubGame, actor: FactionId, command: Rule, effects: Effects) -> str:
    _require_umpire(game, actor)
    reason = clean_reason(command.reason) if command.reason.strip() else ""
    if not (news := rulings.apply(game, effects, command.changes, reason or RULING)):
        raise Refusal(f"The list is empty. {rulings.how_to(game)}")
    effects.warn("\n".join(rulings.account(game, news)), "rule", news)
    rulings.publish(game, effects, news, reason)
    told = count(len({item.faction for item in news}), "faction is", "factions are")
    return f"The changes are made, and {told} being told."


def note_orders_closed(game: ClubGame, effects: Effects) -> None:
    """Tell the umpire, even if there is nothing to answer, since a ping in the channel may stand in for this."""
    if game.has_umpire:
        waiting = [item.faction for item in inbox(game) if item.is_waiting]
        lines = [f"To answer, in /club inbox: {game.names(waiting)}.", "The round waits until you announce it."]
        effects.tell(Report(COORDINATORS, "📥 The orders are in", lines, colour="blue"))


def _require_umpire(game: ClubGame, actor: FactionId) -> None:
    if actor != COORDINATOR or not game.has_umpire:
        raise NotAllowed("Only an umpire does that. A coordinator has /gm tell, /gm adjust and /gm correct.")


def _senders(game: ClubGame) -> list[FactionId]:
    movers = {marker.owner for marker in game.markers if marker.to or marker.route}
    return [f for f in game.factions if f in game.orders or f in movers or _is_answered(game, f)]


def _digest(game: ClubGame, faction: FactionId) -> int:
    """Stand for this round's prose, so that a reply stops counting when that changes."""
    own = game.orders.get(faction, Orders(""))
    return zlib.crc32(f"{game.round} {own.file} {own.text}".encode())


def _is_answered(game: ClubGame, faction: FactionId) -> bool:
    return game.replied.get(faction) == _digest(game, faction)


def _facts(game: ClubGame, faction: FactionId) -> list[Line]:
    lines: list[Line] = [(Strong(marker.name), f" · {_whereabouts(marker)}") for marker in game.markers_of(faction)]
    lines += [clipped(f"Holds {listed(held)}.", 300) for held in [game.holdings_of(faction)] if held]
    figures = (figure for figure in game.rulebook.kept.values() if not figure.counts)
    return [*lines, " · ".join(figure(game.has(faction, figure)) for figure in figures)]


def _whereabouts(marker: Marker) -> str:
    if marker.to:
        return f"at {marker.place}, ordered to {'hold' if marker.to == marker.place else marker.to}"
    came = f", from {marker.route[0]}" if marker.route and marker.route[0] != marker.place else ""
    return f"at {marker.place}{came}" if marker.place else "off the map"


def _reply_prompt(game: ClubGame, faction: FactionId) -> Prompt:
    is_answered = _is_answered(game, faction)
    label = f"Reply {'again ' * is_answered}to {game.name(faction)}"
    subject: dict[str, str | int] = {"faction": faction, "orders": _digest(game, faction)}
    return Prompt(label, ReplyToOrders, partial(_reply_form, game, faction), subject, aside=is_answered, lasting=True)


def _reply_form(game: ClubGame, faction: FactionId, answers: Answers) -> Iterator[Field]:
    gist, changes = " ".join(game.orders.get(faction, Orders("")).text.split()), rulings.examples(game, faction)
    yield Text("text", "Your reply", LONGEST_REPLY, required=False, hint=gist, examples=("It goes as planned.",))
    hint = f"Such as {', '.join(changes)}"
    yield TextList("changes", "Changes, if any", required=False, hint=hint, examples=changes)
    yield Photo("photo", "A picture", required=False)


def _list_form(game: ClubGame, answers: Answers) -> Iterator[Field]:
    faction = next(iter(game.factions))
    changes = [f"{game.name(faction)}: {change}" for change in rulings.examples(game, faction)]
    hint = f"Such as {game.name(faction)}: {', '.join(rulings.examples(game, faction))}"
    yield TextList("changes", "The changes, a line for each faction", hint=hint, examples=changes)
    hint = "Whoever may see a change sees this too."
    yield Text("reason", "Reason", LONGEST_REASON, required=False, hint=hint, examples=("A storm",))
