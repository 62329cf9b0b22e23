"""The Orders step: sealed prose and sealed moves, and what each faction is told when it closes."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from engine.audiences import EVERYONE, PUBLIC, only
from engine.contract import Acts
from engine.effects import Effects
from engine.fields import LONGEST_INPUT, Field, Photo, Pick, Text
from engine.game import COORDINATOR, FactionId
from engine.names import clean_prose
from engine.prompts import Answers, Default, Prompt
from engine.refusal import NotAllowed, OutOfRange, Refusal
from engine.reports import Line, Report, Section, Strong
from engine.rulesets.club import drawing, holdings, markers, meetings
from engine.rulesets.club.commands import ClearOrders, FinishOrders, Move, SendOrders
from engine.rulesets.club.state import ORDERS, ClubGame, Marker, Orders
from engine.wording import clipped, count, listed, paragraphs

LONGEST_ORDERS = LONGEST_INPUT
FILE_KINDS = ("jpg", "pdf", "txt")
OWED = "give orders"


def open_step(game: ClubGame, effects: Effects) -> list[Line]:
    effects.open(ORDERS, sealed=True)
    game.ordering = list(game.factions)
    return ["Give your secret orders."]


def forget(game: ClubGame) -> None:
    """Drop the last round's orders and routes."""
    game.orders = {}
    meetings.forget_routes(game)


def acts(game: ClubGame) -> Acts:
    """Go by the rulebook, since the markers that are on the map may be a secret."""
    if game.rulebook.markers:
        return {"Move": Move, "Write orders": SendOrders, "Hold": FinishOrders}
    return {"Write orders": SendOrders, "No orders": FinishOrders}


def prompts(game: ClubGame, actor: FactionId) -> Iterator[Prompt]:
    """Every faction owes the same, whatever markers it has, and its first prompt shows that."""
    own, movable = game.orders.get(actor), _movable(game, actor)
    owed = OWED * (actor in game.ordering)
    default = Default(FinishOrders(), "no more orders are given, and whatever has none stays put") if owed else None
    moving, writing = partial(_move_form, game, actor), partial(_prose_form, game, own)
    if movable:
        label = f"Move {movable[0].name}" if len(movable) == 1 else "Move a marker"
        revises = any(marker.to for marker in movable)
        yield Prompt(label, Move, moving, owed=owed, default=default, revises=revises, about=("marker",))
        owed, default = "", None
    label, aside = "Change my orders" if own else "Write orders", bool(movable) and not game.settings.umpire
    yield Prompt(label, SendOrders, writing, owed=owed, default=default, aside=aside, revises=bool(own))
    has_given = bool(own) or any(marker.to for marker in movable)
    if actor in game.ordering:
        yield Prompt("That is all" if has_given else "Hold" if movable else "No orders", FinishOrders, aside=True)
    if has_given:
        yield Prompt("Start again", ClearOrders, aside=True, rare=True)


def send(game: ClubGame, actor: FactionId, command: SendOrders, effects: Effects) -> str:
    _require_open(game, actor)
    text, earlier = clean_prose(command.text, "Your orders", LONGEST_ORDERS), game.orders.get(actor)
    if not text:
        raise Refusal("Write your orders, or tap No orders.")
    if command.kind not in FILE_KINDS:
        raise Refusal("A file with orders must be a picture, a PDF or plain text.")
    file = effects.keep(f"orders.{command.kind}", command.file) if command.file else earlier.file if earlier else ""
    game.orders[actor] = Orders(text, file)
    fate = "They go to the umpire alone" if game.settings.umpire else "Everyone reads them when the step closes"
    rest = _note_progress(game, actor, is_all=game.settings.umpire)
    return f"Sealed{', with a file' * bool(file)}: “{clipped(' '.join(text.split()), 200)}”\n{fate}.{rest}"


def move(game: ClubGame, actor: FactionId, command: Move, effects: Effects) -> str:
    _require_open(game, actor)
    marker, goal = markers.named(game, actor, command.marker), holdings.find(game, command.to)
    if not marker.place:
        raise Refusal(f"{marker.name} is off the map until the coordinator places it.")
    if meetings.is_held_up(game, marker):
        raise Refusal(f"{marker.name} stays at {marker.place} until its game there has been played.")
    assert game.rulebook.graph
    way = game.rulebook.graph.path(marker.place, goal)
    if way is None or len(way) - 1 > marker.move:
        far = f"is {len(way) - 1} moves from" if way else "cannot be reached from"
        within = clipped(listed(list(markers.reach(game, marker))[1:] or ["nowhere"], "or"), 600)
        raise OutOfRange(f"{goal} {far} {marker.place}, and {marker.name} moves {marker.move}. It can go to {within}.")
    marker.to = goal
    by = f", by way of {listed(way[1:-1])}" * (len(way) > 2)
    order = f"holds at {goal}" if goal == marker.place else f"moves from {marker.place} to {goal}{by}"
    return f"Sealed: {marker.name} {order}.{_note_progress(game, actor)}"


def finish(game: ClubGame, actor: FactionId, command: FinishOrders, effects: Effects) -> str:
    _require_open(game, actor)
    if actor not in game.ordering:
        raise Refusal("Your orders are already in. You can change them until the step closes.")
    game.ordering.remove(actor)
    idle = [marker.name for marker in _movable(game, actor) if not marker.to]
    staying = f" {listed(idle)} {'stays' if len(idle) == 1 else 'stay'} put." if idle else ""
    return f"Sealed: no more orders.{staying}"


def clear(game: ClubGame, actor: FactionId, command: ClearOrders, effects: Effects) -> str:
    _require_open(game, actor)
    withdraw(game, actor)
    return "Your orders are cleared."


def withdraw(game: ClubGame, faction: FactionId) -> None:
    if game.step == ORDERS:
        game.orders.pop(faction, None)
        game.ordering += [faction] * (faction not in game.ordering)
        for marker in game.markers_of(faction):
            marker.to = ""


def close(game: ClubGame, effects: Effects, has_games: bool) -> None:
    """Show the prose, move the markers, and tell each faction what it may know."""
    for faction in (faction for faction in game.factions if faction in game.orders):
        text, file = game.orders[faction].text, game.orders[faction].file
        if game.settings.umpire:
            effects.note(f"{game.whose(faction)} orders: {text}", only(faction))
        else:
            title, colour = f"📜 {game.whose(faction)} orders", game.factions[faction].colour
            effects.tell(Report(EVERYONE, title, paragraphs(text), colour=colour, file=file or None))
    if not game.markers:
        return
    news, title = meetings.move(game, effects), f"🧭 {game.this_round}: the moves"
    battles = meetings.make_games(game, effects) if has_games else []
    met = Section("Games", [(Strong(game.title(battle)),) for battle in battles])
    if not game.is_fogged:
        lines = [text for text, _ in news] or ["No marker moves."]
        effects.tell(Report(EVERYONE, title, lines, [met], picture=drawing.picture(game, PUBLIC, None)))
        return
    effects.tell(Report(EVERYONE, title, ["The moves are made. Each faction is told what it sees."], [met]))
    for faction in game.factions:
        lines = [text for text, factions in news if faction in factions]
        lines += [f"{game.title(battle)} is at {battle.place}." for battle in battles if faction in battle.seats]
        drawing.send_map(game, effects, faction, title, lines)


def own_lines(game: ClubGame, faction: FactionId) -> Iterator[Line]:
    """Yield a faction's markers and sealed orders, for its own eyes."""
    for marker in game.markers_of(faction):
        order = "" if not marker.to else " · 🔒 holds" if marker.to == marker.place else f" · 🔒 to {marker.to}"
        yield (Strong(marker.name), f" · at {marker.place}{order}" if marker.place else " · off the map")
    for battle in game.pending_of(faction) if game.is_fogged else ():
        yield from [f"🔒 {game.title(battle)} is at {battle.place}."] * bool(battle.place)
    if game.step == ORDERS and (own := game.orders.get(faction)):
        yield f"🔒 Your orders{', with a file' * bool(own.file)}: {clipped(' '.join(own.text.split()), 300)}"


def _require_open(game: ClubGame, actor: FactionId) -> None:
    if actor == COORDINATOR:
        raise NotAllowed("Orders are given by factions.")
    if ORDERS.lower() not in game.settings.steps and game.step != ORDERS:
        raise Refusal("This campaign's rounds have no Orders step. The coordinator can add one, with /gm set steps.")
    game.require_step(ORDERS, "Giving orders")


def _movable(game: ClubGame, faction: FactionId) -> list[Marker]:
    return [marker for marker in game.markers_of(faction) if marker.place and not meetings.is_held_up(game, marker)]


def _note_progress(game: ClubGame, actor: FactionId, is_all: bool = False) -> str:
    """Count a faction's orders as given once each marker has one, or else say what is left."""
    idle = [marker.name for marker in _movable(game, actor) if not marker.to]
    if actor in game.ordering and idle and not is_all:
        return f" Still to order: {listed(idle)}. Tap That is all to have the rest hold."
    game.ordering = [faction for faction in game.ordering if faction != actor]
    return ""


def _prose_form(game: ClubGame, own: Orders | None, answers: Answers) -> Iterator[Field]:
    hint = "Only the umpire reads them." if game.settings.umpire else "Everyone reads them when the step closes."
    examples = ("Scout the border, and dig in.",)
    yield Text("text", "Your orders", LONGEST_ORDERS, hint=hint, prefill=own and own.text, examples=examples)
    yield Photo("file", "A picture", required=False, hint="/club orders also takes a PDF or a text file.")


def _move_form(game: ClubGame, actor: FactionId, answers: Answers) -> Iterator[Field]:
    movable = _movable(game, actor)
    notes = {marker.name: f"At {marker.place}" + f", ordered to {marker.to}" * bool(marker.to) for marker in movable}
    yield Pick("marker", "Which marker?", notes)
    # What was typed may name no marker. The command itself then says so.
    with suppress(Refusal):
        if len(movable) == 1 or "marker" in answers:
            marker = movable[0] if len(movable) == 1 else markers.named(game, actor, answers["marker"])
            reach = markers.reach(game, marker)
            facts = drawing.facts(game, game.viewer(actor), reach)
            far = {name: count(steps, "move") if steps else "Stay here" for name, steps in reach.items()}
            yield Pick(
                "to",
                "Where to?",
                {name: f"{far[name]} · {fact}" for name, fact in facts.items()},
                prefill=marker.to or None,
            )
