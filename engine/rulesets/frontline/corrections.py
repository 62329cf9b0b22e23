"""What the coordinator can mend besides figures. Nothing here shows a secret, or is refused because of one."""

from collections.abc import Iterable, Iterator

from engine.audiences import EVERYONE, only_side
from engine.fields import Field, Flag, Number, Pick, Text, pick_one, read_number
from engine.game import SETUP, FactionId
from engine.names import LONGEST_LIST, find, key
from engine.prompts import Answers, Default, Prompt, correction
from engine.refusal import Refusal, require_within
from engine.reports import Report
from engine.rulesets.frontline import commands, orders, reserves, rosters, supply
from engine.rulesets.frontline.briefing import describe_works
from engine.rulesets.frontline.ground import MOST_ARMIES, field_army, hand_over, name_army
from engine.rulesets.frontline.lookup import sides_by_name
from engine.rulesets.frontline.losses import refit
from engine.rulesets.frontline.outbreak import enlist
from engine.rulesets.frontline.settings import MOST_POINTS
from engine.rulesets.frontline.state import NOBODY, PLANNING, Army, Campaign, Draft, SideId, Works
from engine.rulesets.frontline.weather import CHART
from engine.table import Table
from engine.wording import count, possessive, signed

ZONES = {"None": 0, "Cleared": supply.CLEARED, "Expanded": supply.EXPANDED}
WEATHERS = {weather.name: number for number, weather in enumerate(CHART)}
MOST_WORKS = 200
LONGEST_CUT_OFF = supply.WEEKS_TO_DESTRUCTION - 1


def prompts(campaign: Campaign) -> Iterator[Prompt]:
    if campaign.step == SETUP:
        return

    def place() -> Field:
        return pick_one("place", "Which territory?", sorted(campaign.theatre.graph.places))

    def army() -> Field:
        return Pick("army", "Which army?", {army.name: f"At {army.place}" for army in campaign.armies.values()})

    side, commander = _pick("side", sides_by_name(campaign)), _pick("faction", campaign.by_name(), "commander")
    amount = Number("amount", "Points to add, or with a minus to take", -MOST_POINTS, MOST_POINTS, examples=("-400",))
    yield correction("Change an owner", commands.SetOwner, lambda _: [place(), _pick("side", _owners(campaign))])
    yield correction("Set works", commands.SetWorks, lambda answers: [place(), *_works_fields(campaign, answers)])
    yield correction("Set an LZ", commands.SetZone, lambda _: [place(), _pick("zone", ZONES, "LZ")])
    yield correction("Change the weather", commands.SetWeather, lambda _: [_pick("weather", WEATHERS)])
    yield correction("Adjust a reserve", commands.AdjustReserve, lambda _: [side, _pick("slot", rosters.SLOTS), amount])
    yield correction("Change a commander's side", commands.AssignSide, lambda _: [commander, side])
    yield correction(
        "Add an army", commands.GrantArmy, lambda _: [place(), commander, rosters.class_field("Which ready army?")]
    )
    if campaign.armies:
        weeks = Number("weeks", "Weeks cut off", 0, LONGEST_CUT_OFF)
        remove = Text("remove", "Units to remove, one a line", LONGEST_LIST, required=False, examples=("Veterans",))
        changes = [
            rosters.units_field("Units to add", "add", required=False),
            remove,
            Flag("repair", "Repair and rearm"),
        ]
        yield correction("Move an army", commands.PlaceArmy, lambda _: [place(), army()])
        yield correction("Set weeks cut off", commands.SetCutOff, lambda _: [army(), weeks])
        yield correction("Change a roster", commands.AlterRoster, lambda _: [army(), *changes])
        yield correction("Remove an army", commands.RemoveArmy, lambda _: [army()])


def late_joiners(campaign: Campaign) -> Iterator[Prompt]:
    """Ask the coordinator for each late joiner's side. Nobody can choose their own way into a side's secrets."""
    for faction in campaign.drafts:
        yield _welcome(campaign, faction)


def assign_side(campaign: Campaign, actor: FactionId, command: commands.AssignSide, table: Table) -> str:
    faction = command.faction if isinstance(command.faction, int) else campaign.find(command.faction)
    side = find(command.side, sides_by_name(campaign), "side")
    if faction not in campaign.factions or campaign.side_of(faction) == side:
        raise Refusal(f"{campaign.name(faction)} is on that side already, or has retired.")
    account = f"{campaign.name(faction)} now fights for {campaign.side_name(side)}"
    has_pick = any(side in battle.picks for battle in campaign.battles.values())
    if campaign.side_of(faction) or has_pick or any(army.order for army in campaign.armies_on(side)):
        table.unseal(Report(EVERYONE, "🔓 A commander joins a side", [f"{account}, and can see its secrets."]))
    # Orders are the secret of the side that they were given for, which may be the coordinator's enemy.
    dropped = campaign.step == PLANNING and bool(campaign.side_of(faction))
    orders.drop(campaign, faction)
    enlist(campaign, faction, side, table)
    table.call(faction)
    return f"{account}.{' Any orders that they had given this week are dropped, unseen.' * dropped}"


def set_owner(campaign: Campaign, actor: FactionId, command: commands.SetOwner, table: Table) -> str:
    place, side = _place(campaign, command.place), find(command.side, _owners(campaign), "side")
    hand_over(campaign, place, side)
    return f"{place} belongs to {campaign.side_name(side)}."


def set_works(campaign: Campaign, actor: FactionId, command: commands.SetWorks, table: Table) -> str:
    place, lengths = _place(campaign, command.place), command.obstacles.replace(",", " ").replace('"', " ").split()
    require_within(len(lengths), 0, MOST_WORKS, "The number of obstacles")
    require_within(command.bunkers, 0, MOST_WORKS, "The number of bunkers")
    obstacles = [read_number(inches, 1, 72, "An obstacle's inches") for inches in lengths]
    campaign.works[place] = works = Works(obstacles, command.bunkers)
    if works == Works():
        del campaign.works[place]
    return f"Works at {place}: {describe_works(works)}."


def set_zone(campaign: Campaign, actor: FactionId, command: commands.SetZone, table: Table) -> str:
    place, points = _place(campaign, command.place), find(command.zone, ZONES, "kind of LZ")
    if not points:
        campaign.landing_zones.pop(place, None)
        return f"{place} has no LZ."
    if not campaign.owner(place):
        raise Refusal(f"{place} is neutral, and an LZ needs an owner.")
    campaign.landing_zones[place] = points
    return f"{place} has an LZ for {points} points a week."


def set_weather(campaign: Campaign, actor: FactionId, command: commands.SetWeather, table: Table) -> str:
    campaign.weather = find(command.weather, WEATHERS, "weather")
    return f"This week's weather is {CHART[campaign.weather]}."


def adjust_reserve(campaign: Campaign, actor: FactionId, command: commands.AdjustReserve, table: Table) -> str:
    side, slot = find(command.side, sides_by_name(campaign), "side"), rosters.find_slot(command.slot)
    require_within(command.amount, -MOST_POINTS, MOST_POINTS, "The amount")
    reserve = campaign.sides[side].reserve
    # A refusal would give the reserve away, so it stops at zero instead.
    reserves.post(campaign, side, {slot: max(command.amount, -reserve.get(slot, 0))}, "The coordinator's correction")
    table.tell(Report(only_side(side), "Your reserve was corrected", [f"It now has {reserve.get(slot, 0)} {slot}."]))
    return f"{possessive(campaign.side_name(side))} reserve: {slot} {signed(command.amount)}."


def place_army(campaign: Campaign, actor: FactionId, command: commands.PlaceArmy, table: Table) -> str:
    army = _army(campaign, command.army)
    army.place, army.route, army.came_from = _place(campaign, command.place), [], ""
    return f"{army.name} is at {army.place}."


def set_cut_off(campaign: Campaign, actor: FactionId, command: commands.SetCutOff, table: Table) -> str:
    army = _army(campaign, command.army)
    require_within(command.weeks, 0, LONGEST_CUT_OFF, "The weeks cut off")
    army.cut_off = command.weeks
    return f"{army.name} has been cut off for {count(command.weeks, 'week')}."


def grant_army(campaign: Campaign, actor: FactionId, command: commands.GrantArmy, table: Table) -> str:
    faction, place = campaign.find(command.faction), _place(campaign, command.place)
    if not campaign.side_of(faction):
        raise Refusal(f"Give {campaign.name(faction)} a side first.")
    require_within(len(campaign.armies_of(faction)) + 1, 1, MOST_ARMIES, "The number of a commander's armies")
    army = field_army(
        campaign, faction, Draft(name_army(campaign, faction), ready=rosters.find_class(command.kind)), place
    )
    table.call(faction)
    return f"{campaign.name(faction)} has {army.name}, at {place}."


def remove_army(campaign: Campaign, actor: FactionId, command: commands.RemoveArmy, table: Table) -> str:
    army = campaign.armies.pop(_army(campaign, command.army).number)
    return f"{army.name} is off the map."


def alter_roster(campaign: Campaign, actor: FactionId, command: commands.AlterRoster, table: Table) -> str:
    """Change a roster unseen. Only its side learns which of the names were in it."""
    army, added = _army(campaign, command.army), rosters.read_units(command.add)
    gone = set(map(key, rosters.entries(command.remove)))
    if not (added or gone or command.repair):
        raise Refusal("Name units to add or to remove, or repair the army.")
    kept = [unit for unit in army.units if key(unit.name) not in gone]
    army.units = rosters.merged(kept, added, army.pooled)[: rosters.MOST_UNITS]
    army.lost = [unit for unit in army.lost if key(unit.name) not in {key(new.name) for new in added}]
    if command.repair:
        refit(army)
    roster = rosters.describe_units(army.units)
    table.tell(Report(only_side(army.side), "A roster was corrected", [f"{army.name} now has {roster}."]))
    return f"The roster of {army.name} is changed, and its side has been shown how."


def _welcome(campaign: Campaign, faction: FactionId) -> Prompt:
    name, sides = campaign.name(faction), sides_by_name(campaign)
    smallest = min(sides, key=lambda side: len(campaign.commanders(sides[side])))
    teams = {side: f"With {campaign.names(campaign.commanders(number))}" for side, number in sides.items()}
    hint = f"{name} would like {campaign.wishes[faction]}." if faction in campaign.wishes else ""
    pick = Pick("side", f"Which side does {name} join?", teams, hint=hint)
    reason = "A late arrival"
    return Prompt(
        f"Give {name} a side",
        commands.AssignSide,
        lambda _: [pick],
        {"faction": faction, "reason": reason},
        f"give {name} a side",
        Default(commands.AssignSide(faction, smallest, reason=reason), f"{name} joins {smallest}"),
    )


def _works_fields(campaign: Campaign, answers: Answers) -> Iterator[Field]:
    """Once the territory is known, start from what is dug there."""
    if "place" in answers:
        works = campaign.works.get(answers["place"], Works())
        label, inches = "Obstacles, in inches", " ".join(map(str, works.obstacles))
        yield Text("obstacles", label, 1000, required=False, hint="Such as 8 4", prefill=inches, examples=("8 4",))
        yield Number("bunkers", "Bunkers", 0, MOST_WORKS, required=False, prefill=works.bunkers or None)


def _pick(name: str, options: Iterable[str], what: str = "") -> Pick:
    return pick_one(name, f"Which {what or name}?", options)


def _owners(campaign: Campaign) -> dict[str, SideId]:
    return sides_by_name(campaign) | {"Nobody": NOBODY}


def _place(campaign: Campaign, text: str) -> str:
    return campaign.theatre.graph.find(text, "territory")


def _army(campaign: Campaign, text: str) -> Army:
    return find(text, {army.name: army for army in campaign.armies.values()}, "army")
