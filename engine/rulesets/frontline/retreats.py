"""Falling back after a battle. The rule is ours."""

from collections.abc import Iterator

from engine.audiences import EVERYONE
from engine.effects import Effects
from engine.fields import Pick, read_choice
from engine.game import FactionId
from engine.prompts import Answers, Default, Prompt
from engine.refusal import Refusal
from engine.rulesets.frontline.commands import Retreat
from engine.rulesets.frontline.ground import hand_over, sides_at
from engine.rulesets.frontline.lookup import find_army
from engine.rulesets.frontline.movement import step_to
from engine.rulesets.frontline.state import ACTION, NOBODY, Army, ArmyId, Battle, FrontlineGame, SideId

HEADING = "Falling back"


def leaves(game: FrontlineGame, army: Army) -> bool:
    """Tell whether an army has to fall back if its battle's outcome stands."""
    if (battle := game.battles.get(army.place)) is None:
        return False
    if army.number in battle.forfeited:
        return True
    if (winner := battle.winner) == NOBODY:
        return bool(army.came_from) or army.side != (battle.defender or game.owner(army.place))
    return winner not in (None, army.side)


def destinations(game: FrontlineGame, army: Army) -> list[str]:
    """Return where an army may end the week, if its battle's outcome stands."""
    return _prospects(game, army) if leaves(game, army) else [army.place]


def destinations_either_way(game: FrontlineGame, army: Army) -> list[str]:
    """Return where an army may end the week, whoever wins its battle."""
    return [army.place, *_prospects(game, army)]


def has_safe_way_back(game: FrontlineGame, army: Army) -> bool:
    """Tell whether an army can fall back whatever comes of the other battles."""
    enemies = {other.place for other in game.armies.values() if other.side != army.side}
    return any(game.owner(place) == army.side and place not in enemies for place in _ways_back(game, army))


def perils(game: FrontlineGame, battle: Battle, side: SideId) -> dict[tuple[object, ...], str]:
    """Return the grave things that a battle costs a side if its outcome and forfeits stand, each under its facts."""
    armies = [army for army in map(game.armies.__getitem__, battle.armies) if army.side == side]
    costs: dict[tuple[object, ...], str] = {}
    for army in (army for army in armies if leaves(game, army)):
        if not (places := _prospects(game, army)):
            costs["trapped", army.number] = f"{army.name} has nowhere to fall back to, and will be destroyed."
        elif all(place in game.battles for place in places):
            text = f"{army.name} can fall back only into another battle, and is destroyed unless that is won."
            costs["at risk", army.number] = text
    if battle.winner not in (None, NOBODY, side) and battle.place in game.bases(side):
        costs["base", battle.place] = f"{game.side_name(side)} will lose its base, {battle.place}."
    return costs


def prompts(game: FrontlineGame, faction: FactionId) -> Iterator[Prompt]:
    for army in game.armies_of(faction):
        if leaves(game, army) and not game.is_wiped_out(army) and (prompt := _prompt(game, army)):
            yield prompt


def choose_retreat(game: FrontlineGame, faction: FactionId, command: Retreat, effects: Effects) -> str:
    game.require_step(ACTION, "Choosing a retreat")
    beaten = [army for army in game.armies_of(faction) if leaves(game, army)]
    if not beaten:
        raise Refusal("None of your armies has to fall back.")
    army = find_army(command.army, beaten)
    if game.is_wiped_out(army):
        raise Refusal(f"{army.name} is wiped out, so nothing is left to fall back.")
    if not (places := _prospects(game, army)):
        raise Refusal(f"{army.name} is surrounded. It has no friendly or neutral territory to fall back to.")
    place = read_choice(command.to, places, "open territory to fall back to")
    game.battles[army.place].retreats[army.number] = place
    return f"{army.name} will fall back to {place}{_proviso(game, army)}, or elsewhere if enemies bar the way."


def fall_back(game: FrontlineGame, leaving: list[Army], chosen: dict[ArmyId, str], effects: Effects) -> list[Army]:
    """Move beaten armies together, and return those with nowhere to go. Enemies who want one territory roll for it."""
    going = {army.number for army in leaving}
    present = sides_at(army for army in game.armies.values() if army.number not in going)
    cornered: list[Army] = []
    while leaving:
        wanted: dict[str, list[Army]] = {}
        for army in leaving:
            places = [place for place in _ways_back(game, army) if is_open(game, army.side, place, present)]
            if places:
                goal = chosen[army.number] if chosen.get(army.number) in places else places[0]
                wanted.setdefault(goal, []).append(army)
            else:
                cornered.append(army)
        leaving = []
        for place, armies in wanted.items():
            sides = sorted({army.side for army in armies})
            first = (
                sides[effects.roll("retreat", place, EVERYONE, sides=len(sides)) - 1] if len(sides) > 1 else sides[0]
            )
            leaving += [army for army in armies if army.side != first]
            for army in (army for army in armies if army.side == first):
                game.record(HEADING, f"{army.name}: {army.place} → {place}")
                step_to(army, place)
                hand_over(game, army.place, army.side)
    return cornered


def is_open(game: FrontlineGame, side: SideId, place: str, present: dict[str, set[SideId]]) -> bool:
    """Tell whether a territory is friendly or neutral, and free of enemies."""
    return game.owner(place) in (side, NOBODY) and present.get(place, {side}) == {side}


def _ways_back(game: FrontlineGame, army: Army) -> list[str]:
    """Return the territories next to an army: whence it came, then by how little it would gain there."""
    around = game.theatre.graph.neighbours[army.place]
    return sorted(around, key=lambda place: (place != army.came_from, _gain(game, army, place)))


def _gain(game: FrontlineGame, army: Army, place: str) -> int:
    """Rank a way back: the army's own tracks or its side's land, then other plain land, then a strongpoint."""
    if place == army.came_from or game.owner(place) == army.side:
        return 0
    return 1 if game.theatre.kind(place) == "plain" else 2


def _prospects(game: FrontlineGame, army: Army) -> list[str]:
    """Return where an army may fall back: the open ways that gain it least, then what a battle could open."""
    ways = _ways_back(game, army)
    present = sides_at(other for other in game.armies.values() if other.place in ways)
    gains = {place: _gain(game, army, place) for place in ways if is_open(game, army.side, place, present)}
    contested = [place for place in ways if place in game.battles and army.side in game.battles[place].sides]
    return [place for place, gain in gains.items() if gain == min(gains.values())] + contested


def _proviso(game: FrontlineGame, army: Army) -> str:
    """Return what a retreat still depends on, while its battle has only been reported."""
    battle = game.battles[army.place]
    return " if the report stands" * (battle.verdict is None and army.number not in battle.forfeited)


def _prompt(game: FrontlineGame, army: Army) -> Prompt | None:
    """Return the choice of a retreat, if there is more than one way."""

    def form(_: Answers) -> Iterator[Pick]:
        notes = {place: "Friendly" if game.owner(place) else "Neutral, so you take it" for place in places}
        notes |= {place: "Only if your side wins there" for place in places if place in game.battles}
        yield Pick("to", "Fall back to where?", notes, prefill=chosen if chosen in places else None)

    places, subject, names = _prospects(game, army), {"army": army.number}, {"army": army.name}
    if len(places) < 2:
        return None
    if chosen := game.battles[army.place].retreats.get(army.number):
        return Prompt(f"Change retreat: {army.name}", Retreat, form, subject, aside=True, revises=True, names=names)
    text = f"{army.name} falls back to {places[0]}{_proviso(game, army)}"
    default = Default(Retreat(places[0], army.number), text)
    return Prompt(f"Retreat: {army.name}", Retreat, form, subject, "choose a retreat", default, names=names)
