"""Before a commander has a side: wishing for one, and drafting armies."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from engine.army_lists import read_app_text
from engine.effects import Effects
from engine.fields import Field, Pick, Text, read_choice
from engine.game import SETUP, FactionId
from engine.prompts import Answers, Prompt
from engine.refusal import OutOfRange, Refusal
from engine.rulesets.frontline import rosters
from engine.rulesets.frontline.commands import AddArmy, ChooseSide, DropArmy, Muster
from engine.rulesets.frontline.ground import MOST_ARMIES, name_army
from engine.rulesets.frontline.lookup import army_field, find_army
from engine.rulesets.frontline.sides import show_colours, side_names, teams
from engine.rulesets.frontline.state import Draft, FrontlineGame
from engine.wording import count


def admit(game: FrontlineGame, faction: FactionId, effects: Effects) -> None:
    """Give a new commander a ready army, of each class in turn so that neighbours on the list match."""
    classes = list(rosters.SPEED)
    kind = classes[(1 + (len(game.factions) - 1) // 2) % len(classes)]
    game.drafts[faction] = [Draft(name_army(game, faction), ready=kind)]
    show_colours(game)


def prompts(game: FrontlineGame, faction: FactionId) -> Iterator[Prompt]:
    drafts = game.drafts[faction]
    pooled = all(draft.pooled for draft in drafts)

    def roster(label: str, by: str, fields: Callable[[Draft, Answers], Iterable[Field]], *, rare: bool) -> Prompt:
        def form(answers: Answers) -> Iterator[Field]:
            yield from army_field(drafts)
            if len(drafts) == 1 or "army" in answers:
                yield from fields(find_army(answers.get("army"), drafts), answers)

        return Prompt(label, Muster, form, {"by": by}, aside=by == "units", rare=rare, revises=True, about=("army",))

    yield Prompt("Choose a side", ChooseSide, lambda _: [_side_field(game, faction)], revises=True)
    yield roster("Take a ready army", "class", _ready_fields, rare=pooled)
    yield roster("Type my roster", "units", _unit_fields, rare=pooled)
    yield roster("Give points per slot", "points", partial(_point_fields, game), rare=not pooled)
    if game.step == SETUP and len(drafts) < MOST_ARMIES:
        yield Prompt("Add an army", AddArmy, lambda _: [rosters.class_field(), name_field()], rare=True)
    if len(drafts) > 1:
        yield Prompt("Drop an army", DropArmy, lambda _: army_field(drafts), rare=True)


def choose_side(game: FrontlineGame, faction: FactionId, command: ChooseSide, effects: Effects) -> str:
    if faction not in game.drafts:
        raise Refusal("You are on a side already, and know its secrets. Only the coordinator can move you.")
    side = read_choice(command.side, side_names(game), "side")
    moved = _displaced(game, faction, side) if game.step == SETUP else {}
    game.wishes[faction] = side
    for other, name in moved.items():
        effects.whisper(other, f"You are now on {name}", "That keeps the sides even. To stay put, choose a side.")
    show_colours(game)
    effects.note(f"{game.name(faction)} chooses {side}.")
    if game.step == SETUP:
        return " ".join([f"You will fight for {side}.", *_moves(game, moved), "Sides are fixed at the start."])
    return f"You ask to fight for {side}. The coordinator decides."


def muster(game: FrontlineGame, faction: FactionId, command: Muster, effects: Effects) -> str:
    drafts = _drafts(game, faction)
    old = draft = find_army(command.army, drafts)
    if command.units or command.rows or rosters.read_pools(command) or not (command.kind or command.name):
        draft = rosters.read_army(command, old.name, game.settings.army_points)
    elif command.kind:
        draft = Draft(old.name, ready=rosters.find_class(command.kind))
    if command.name:
        draft.name = name_army(game, faction, command.name, renaming=old.name)
    drafts[drafts.index(old)] = draft
    if command.rows or read_app_text(command.units):
        effects.advice = "To change a unit's slot, movement or heavy weapons, tap Type my roster."
    return f"{draft.name}: {describe(game, draft)}. Only your side will see its roster."


def add_army(game: FrontlineGame, faction: FactionId, command: AddArmy, effects: Effects) -> str:
    game.require_step(SETUP, "Adding an army")
    drafts = game.drafts[faction]
    if len(drafts) >= MOST_ARMIES:
        raise OutOfRange(f"A commander can have {MOST_ARMIES} armies at most.")
    drafts.append(Draft(name_army(game, faction, command.name), ready=rosters.find_class(command.kind)))
    effects.note(_strength(game, faction))
    return f"{drafts[-1].name} joins you: {describe(game, drafts[-1])}."


def drop_army(game: FrontlineGame, faction: FactionId, command: DropArmy, effects: Effects) -> str:
    drafts = _drafts(game, faction)
    if len(drafts) == 1:
        raise Refusal("That is your only army, and a commander starts with at least one.")
    drafts.remove(draft := find_army(command.army, drafts))
    effects.note(_strength(game, faction))
    return f"{draft.name} is disbanded."


def describe(game: FrontlineGame, draft: Draft) -> str:
    if draft.ready:
        return f"the ready {draft.ready} army, of {game.settings.army_points} points"
    return f"{rosters.army_class(draft)}, {rosters.total_points(draft.units)} points"


def name_field(prefill: str = "") -> Text:
    return Text("name", "The army's name", required=False, prefill=prefill, examples=("The Old Guard", "Iron Fist"))


def _drafts(game: FrontlineGame, faction: FactionId) -> list[Draft]:
    if faction not in game.drafts:
        raise Refusal("Your armies have taken the field. Reinforce them, or ask the coordinator to correct a roster.")
    return game.drafts[faction]


def _strength(game: FrontlineGame, faction: FactionId) -> str:
    return f"{game.name(faction)} has {count(len(game.drafts[faction]), 'army', 'armies')}."


def _ready_fields(draft: Draft, answers: Answers) -> list[Field]:
    return [rosters.class_field(prefill=draft.ready, required=bool(draft.ready)), name_field(draft.name)]


def _unit_fields(draft: Draft, answers: Answers) -> list[Field]:
    units = rosters.units_field("Its units", required=False, standing=[] if draft.pooled else draft.units)
    return [units, name_field(draft.name)]


def _point_fields(game: FrontlineGame, draft: Draft, answers: Answers) -> list[Field]:
    # A typed command that gives units, or a class alone, asks for another kind of roster.
    switched = answers.keys() & {"units", "rows", "kind"} and answers.keys().isdisjoint(rosters.SLOTS.values())
    standing = rosters.by_slot(draft.units if draft.pooled and not switched else [])
    most = Counter(dict.fromkeys(rosters.SLOTS, game.settings.army_points)) | standing
    return [rosters.class_field(prefill=draft.pooled or draft.ready), *rosters.slot_fields(most, "points", standing)]


def _side_field(game: FrontlineGame, faction: FactionId) -> Field:
    """Offer each side, with whom it would hold once it had been chosen."""
    notes = {profile.name: f"With {game.names(game.commanders(side))}" for side, profile in game.sides.items()}
    for side in () if notes else side_names(game):
        mates = game.names(other for other in teams(game, {faction: side})[side] if other != faction)
        notes[side] = " ".join([f"With {mates}.", *_moves(game, _displaced(game, faction, side))])
    return Pick("side", "Which side?", notes, prefill=game.wishes.get(faction))


def _displaced(game: FrontlineGame, faction: FactionId, side: str) -> dict[FactionId, str]:
    """Return the new sides of the commanders who, having chosen none, would be moved by one's choice."""
    before, after = teams(game), teams(game, {faction: side})
    return {other: name for name, team in after.items() for other in team if other not in (faction, *before[name])}


def _moves(game: FrontlineGame, moved: dict[FactionId, str]) -> list[str]:
    return [f"{game.name(other)} moves to {side}." for other, side in moved.items()]
