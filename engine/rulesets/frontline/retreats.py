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
from engine.rulesets.frontline.state import ACTION, NOBODY, Army, ArmyId, Campaign, SideId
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


def prompts(campaign: Campaign, faction: FactionId) -> Iterator[Prompt]:
    for army in campaign.armies_of(faction):
        if leaves(campaign, army) and (prompt := _prompt(campaign, army)):
            yield prompt


def choose_retreat(campaign: Campaign, faction: FactionId, command: Retreat, table: Table) -> str:
    campaign.require_step(ACTION, "Choosing a retreat")
    beaten = [army for army in campaign.armies_of(faction) if leaves(campaign, army)]
    if not beaten:
        raise Refusal("None of your armies has to fall back.")
    army = find_army(command.army, beaten)
    if not (places := _prospects(campaign, army)):
        raise Refusal(f"{army.name} is surrounded. It has no friendly or neutral territory to fall back to.")
    place = read_choice(command.to, places, "open territory next to it")
    campaign.battles[army.place].retreats[army.number] = place
    return f"{army.name} will fall back to {place}, or elsewhere if enemies bar the way."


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
    """Return the territories next to an army: whence it came, then the friendly ones, then the rest."""
    around = campaign.theatre.graph.neighbours[army.place]
    return sorted(around, key=lambda place: (place != army.came_from, campaign.owner(place) != army.side))


def _prospects(campaign: Campaign, army: Army) -> list[str]:
    """Return where an army may be able to fall back: what is open now, then what a battle could open."""
    ways = _ways_back(campaign, army)
    present = sides_at(other for other in campaign.armies.values() if other.place in ways)
    contested = [place for place in ways if place in campaign.battles and army.side in campaign.battles[place].sides]
    return [place for place in ways if is_open(campaign, army.side, place, present)] + contested


def _prompt(campaign: Campaign, army: Army) -> Prompt | None:
    """Return the choice of a retreat, if there is more than one way."""

    def form(_: Answers) -> Iterator[Pick]:
        notes = {place: "Friendly" if campaign.owner(place) else "Neutral, so you take it" for place in places}
        notes |= {place: "Only if your side wins there" for place in places if place in campaign.battles}
        yield Pick("to", "Fall back to where?", notes)

    places, subject = _prospects(campaign, army), {"army": army.number}
    if len(places) < 2:
        return None
    if army.number in campaign.battles[army.place].retreats:
        return Prompt(f"Change retreat: {army.name}", Retreat, form, subject, aside=True)
    default = Default(Retreat(places[0], army.number), f"{army.name} falls back to {places[0]}")
    return Prompt(f"Retreat: {army.name}", Retreat, form, subject, "choose a retreat", default)
