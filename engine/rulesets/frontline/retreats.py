"""Falling back after a battle. The rule is ours."""

from collections.abc import Iterator

from engine.audiences import EVERYONE
from engine.fields import Pick, read_choice
from engine.game import FactionId
from engine.prompts import Answers, Default, Prompt
from engine.refusal import Refusal
from engine.rulesets.frontline.commands import Retreat
from engine.rulesets.frontline.ground import hand_over, sides_at
from engine.rulesets.frontline.lookup import find_army
from engine.rulesets.frontline.movement import step_to
from engine.rulesets.frontline.state import ACTION, NOBODY, Army, ArmyId, Battle, Campaign, SideId
from engine.table import Table

HEADING = "Falling back"


def leaves(campaign: Campaign, army: Army) -> bool:
    """Tell whether an army has to fall back if its battle's outcome stands."""
    if (battle := campaign.battles.get(army.place)) is None:
        return False
    if army.number in battle.forfeited:
        return True
    if (winner := battle.outcome) == NOBODY:
        return bool(army.came_from) or army.side != (battle.defender or campaign.owner(army.place))
    return winner not in (None, army.side)


def destinations(campaign: Campaign, army: Army) -> list[str]:
    """Return where an army may end the week, if its battle's outcome stands."""
    return _prospects(campaign, army) if leaves(campaign, army) else [army.place]


def has_safe_way_back(campaign: Campaign, army: Army) -> bool:
    """Tell whether an army can fall back whatever comes of the other battles."""
    enemies = {other.place for other in campaign.armies.values() if other.side != army.side}
    return any(campaign.owner(place) == army.side and place not in enemies for place in _ways_back(campaign, army))


def perils(campaign: Campaign, battle: Battle, side: SideId) -> list[str]:
    """Return the grave things that a battle costs a side, if its outcome and its forfeits stand."""
    armies = [army for army in map(campaign.armies.__getitem__, battle.armies) if army.side == side]
    costs = []
    for army in (army for army in armies if leaves(campaign, army)):
        if not (places := _prospects(campaign, army)):
            costs.append(f"{army.name} has nowhere to fall back to, and will be destroyed.")
        elif all(place in campaign.battles for place in places):
            costs.append(f"{army.name} can fall back only into another battle, and is destroyed unless that is won.")
    if battle.outcome not in (None, NOBODY, side) and battle.place in campaign.bases(side):
        costs.append(f"{campaign.side_name(side)} will lose its base, {battle.place}.")
    return costs


def prompts(campaign: Campaign, faction: FactionId) -> Iterator[Prompt]:
    for army in campaign.armies_of(faction):
        if leaves(campaign, army) and not campaign.is_wiped_out(army) and (prompt := _prompt(campaign, army)):
            yield prompt


def choose_retreat(campaign: Campaign, faction: FactionId, command: Retreat, table: Table) -> str:
    campaign.require_step(ACTION, "Choosing a retreat")
    beaten = [army for army in campaign.armies_of(faction) if leaves(campaign, army)]
    if not beaten:
        raise Refusal("None of your armies has to fall back.")
    army = find_army(command.army, beaten)
    if campaign.is_wiped_out(army):
        raise Refusal(f"{army.name} is wiped out, so nothing is left to fall back.")
    if not (places := _prospects(campaign, army)):
        raise Refusal(f"{army.name} is surrounded. It has no friendly or neutral territory to fall back to.")
    place = read_choice(command.to, places, "open territory to fall back to")
    campaign.battles[army.place].retreats[army.number] = place
    return f"{army.name} will fall back to {place}{_proviso(campaign, army)}, or elsewhere if enemies bar the way."


def fall_back(campaign: Campaign, leaving: list[Army], chosen: dict[ArmyId, str], table: Table) -> list[Army]:
    """Move beaten armies together, and return those with nowhere to go. Enemies who want one territory roll for it."""
    going = {army.number for army in leaving}
    present = sides_at(army for army in campaign.armies.values() if army.number not in going)
    cornered: list[Army] = []
    while leaving:
        wanted: dict[str, list[Army]] = {}
        for army in leaving:
            places = [place for place in _ways_back(campaign, army) if is_open(campaign, army.side, place, present)]
            if places:
                goal = chosen[army.number] if chosen.get(army.number) in places else places[0]
                wanted.setdefault(goal, []).append(army)
            else:
                cornered.append(army)
        leaving = []
        for place, armies in wanted.items():
            sides = sorted({army.side for army in armies})
            first = sides[table.roll("retreat", place, EVERYONE, sides=len(sides)) - 1] if len(sides) > 1 else sides[0]
            leaving += [army for army in armies if army.side != first]
            for army in (army for army in armies if army.side == first):
                campaign.record(HEADING, f"{army.name}: {army.place} → {place}")
                step_to(army, place)
                hand_over(campaign, army.place, army.side)
    return cornered


def is_open(campaign: Campaign, side: SideId, place: str, present: dict[str, set[SideId]]) -> bool:
    """Tell whether a territory is friendly or neutral, and free of enemies."""
    return campaign.owner(place) in (side, NOBODY) and present.get(place, {side}) == {side}


def _ways_back(campaign: Campaign, army: Army) -> list[str]:
    """Return the territories next to an army: whence it came, then by how little it would gain there."""
    around = campaign.theatre.graph.neighbours[army.place]
    return sorted(around, key=lambda place: (place != army.came_from, _gain(campaign, army, place)))


def _gain(campaign: Campaign, army: Army, place: str) -> int:
    """Rank a way back: the army's own tracks or its side's land, then other plain land, then a strongpoint."""
    if place == army.came_from or campaign.owner(place) == army.side:
        return 0
    return 1 if campaign.theatre.kind(place) == "plain" else 2


def _prospects(campaign: Campaign, army: Army) -> list[str]:
    """Return where an army may fall back: the open ways that gain it least, then what a battle could open."""
    ways = _ways_back(campaign, army)
    present = sides_at(other for other in campaign.armies.values() if other.place in ways)
    gains = {place: _gain(campaign, army, place) for place in ways if is_open(campaign, army.side, place, present)}
    contested = [place for place in ways if place in campaign.battles and army.side in campaign.battles[place].sides]
    return [place for place, gain in gains.items() if gain == min(gains.values())] + contested


def _proviso(campaign: Campaign, army: Army) -> str:
    """Return what a retreat still depends on, while its battle has only been reported."""
    battle = campaign.battles[army.place]
    return " if the report stands" * (battle.verdict is None and army.number not in battle.forfeited)


def _prompt(campaign: Campaign, army: Army) -> Prompt | None:
    """Return the choice of a retreat, if there is more than one way."""

    def form(_: Answers) -> Iterator[Pick]:
        notes = {place: "Friendly" if campaign.owner(place) else "Neutral, so you take it" for place in places}
        notes |= {place: "Only if your side wins there" for place in places if place in campaign.battles}
        yield Pick("to", "Fall back to where?", notes, prefill=chosen if chosen in places else None)

    places, subject, names = _prospects(campaign, army), {"army": army.number}, {"army": army.name}
    if len(places) < 2:
        return None
    if chosen := campaign.battles[army.place].retreats.get(army.number):
        return Prompt(f"Change retreat: {army.name}", Retreat, form, subject, aside=True, revises=True, names=names)
    text = f"{army.name} falls back to {places[0]}{_proviso(campaign, army)}"
    default = Default(Retreat(places[0], army.number), text)
    return Prompt(f"Retreat: {army.name}", Retreat, form, subject, "choose a retreat", default, names=names)
