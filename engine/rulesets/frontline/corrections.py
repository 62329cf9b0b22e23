"""What the coordinator can mend besides figures. Nothing here shows a secret, or is refused because of one."""

from collections.abc import Iterable, Iterator

from engine.audiences import EVERYONE, only_side
from engine.effects import Effects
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
from engine.rulesets.frontline.state import NOBODY, PLANNING, Army, Draft, FrontlineGame, SideId, Works
from engine.rulesets.frontline.weather import CHART
from engine.wording import count, possessive, signed

ZONES = {"None": 0, "Cleared": supply.CLEARED, "Expanded": supply.EXPANDED}
WEATHERS = {weather.name: number for number, weather in enumerate(CHART)}
MOST_WORKS = 200
LONGEST_CUT_OFF = supply.WEEKS_TO_DESTRUCTION - 1


def prompts(game: FrontlineGame) -> Iterator[Prompt]:
    if game.step == SETUP:
        return

    def place() -> Field:
        return pick_one("place", "Which territory?", sorted(game.theatre.graph.places))

    def army() -> Field:
        return Pick("army", "Which army?", {army.name: f"At {army.place}" for army in game.armies.values()})

    side, commander = _pick("side", sides_by_name(game)), _pick("faction", game.by_name(), "commander")
    amount = Number("amount", "Points to add, or with a minus to take", -MOST_POINTS, MOST_POINTS, examples=("-400",))
    yield correction("Change an owner", commands.SetOwner, lambda _: [place(), _pick("side", _owners(game))])
    yield correction("Set works", commands.SetWorks, lambda answers: [place(), *_works_fields(game, answers)])
    yield correction("Set an LZ", commands.SetZone, lambda _: [place(), _pick("zone", ZONES, "LZ")])
    if game.settings.weather:
        yield correction("Change the weather", commands.SetWeather, lambda _: [_pick("weather", WEATHERS)])
    yield correction("Adjust a reserve", commands.AdjustReserve, lambda _: [side, _pick("slot", rosters.SLOTS), amount])
    yield correction("Change a commander's side", commands.AssignSide, lambda _: [commander, side])
    yield correction(
        "Add an army", commands.GrantArmy, lambda _: [place(), commander, rosters.class_field("Which ready army?")]
    )
    if game.armies:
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


def late_joiners(game: FrontlineGame) -> Iterator[Prompt]:
    """Ask the coordinator for each late joiner's side. Nobody can choose their own way into a side's secrets."""
    for faction in game.drafts:
        yield _welcome(game, faction)


def assign_side(game: FrontlineGame, actor: FactionId, command: commands.AssignSide, effects: Effects) -> str:
    faction = command.faction if isinstance(command.faction, int) else game.find(command.faction)
    side = find(command.side, sides_by_name(game), "side")
    if faction not in game.factions or game.side_of(faction) == side:
        raise Refusal(f"{game.name(faction)} is on that side already, or has retired.")
    account = f"{game.name(faction)} now fights for {game.side_name(side)}"
    has_pick = any(side in battle.picks for battle in game.battles.values())
    if game.side_of(faction) or has_pick or any(army.order for army in game.armies_on(side)):
        effects.unseal(Report(EVERYONE, "🔓 A commander joins a side", [f"{account}, and can see its secrets."]))
    # Orders are the secret of the side that they were given for, which may be the coordinator's enemy.
    dropped = game.step == PLANNING and bool(game.side_of(faction))
    orders.drop(game, faction)
    enlist(game, faction, side, effects)
    effects.call(faction)
    return f"{account}.{' Any orders that they had given this week are dropped, unseen.' * dropped}"


def set_owner(game: FrontlineGame, actor: FactionId, command: commands.SetOwner, effects: Effects) -> str:
    place, side = _place(game, command.place), find(command.side, _owners(game), "side")
    hand_over(game, place, side)
    return f"{place} belongs to {game.side_name(side)}."


def set_works(game: FrontlineGame, actor: FactionId, command: commands.SetWorks, effects: Effects) -> str:
    place, lengths = _place(game, command.place), command.obstacles.replace(",", " ").replace('"', " ").split()
    require_within(len(lengths), 0, MOST_WORKS, "The number of obstacles")
    require_within(command.bunkers, 0, MOST_WORKS, "The number of bunkers")
    obstacles = [read_number(inches, 1, 72, "An obstacle's inches") for inches in lengths]
    game.works[place] = works = Works(obstacles, command.bunkers)
    if works == Works():
        del game.works[place]
    return f"Works at {place}: {describe_works(works)}."


def set_zone(game: FrontlineGame, actor: FactionId, command: commands.SetZone, effects: Effects) -> str:
    place, points = _place(game, command.place), find(command.zone, ZONES, "kind of LZ")
    if not points:
        game.landing_zones.pop(place, None)
        return f"{place} has no LZ."
    if not game.owner(place):
        raise Refusal(f"{place} is neutral, and an LZ needs an owner.")
    game.landing_zones[place] = points
    return f"{place} has an LZ for {points} points a week."


def set_weather(game: FrontlineGame, actor: FactionId, command: commands.SetWeather, effects: Effects) -> str:
    if not game.settings.weather:
        raise Refusal("This campaign is played without weather. /gm set weather on brings it back next week.")
    game.weather = find(command.weather, WEATHERS, "weather")
    return f"This week's weather is {CHART[game.weather]}."


def adjust_reserve(game: FrontlineGame, actor: FactionId, command: commands.AdjustReserve, effects: Effects) -> str:
    side, slot = find(command.side, sides_by_name(game), "side"), rosters.find_slot(command.slot)
    require_within(command.amount, -MOST_POINTS, MOST_POINTS, "The amount")
    reserve = reserves.RESERVES[slot]
    # A refusal would give the reserve away, so it stops at zero instead.
    effects.pay(side, reserve, max(command.amount, -game.has(side, reserve)), "The coordinator's correction")
    now = f"It now has {game.has(side, reserve)} {slot}."
    effects.tell(Report(only_side(side), "Your reserve was corrected", [now]))
    return f"{possessive(game.side_name(side))} reserve: {slot} {signed(command.amount)}."


def place_army(game: FrontlineGame, actor: FactionId, command: commands.PlaceArmy, effects: Effects) -> str:
    army = _army(game, command.army)
    army.place, army.route, army.came_from = _place(game, command.place), [], ""
    return f"{army.name} is at {army.place}."


def set_cut_off(game: FrontlineGame, actor: FactionId, command: commands.SetCutOff, effects: Effects) -> str:
    army = _army(game, command.army)
    require_within(command.weeks, 0, LONGEST_CUT_OFF, "The weeks cut off")
    army.cut_off = command.weeks
    return f"{army.name} has been cut off for {count(command.weeks, 'week')}."


def grant_army(game: FrontlineGame, actor: FactionId, command: commands.GrantArmy, effects: Effects) -> str:
    faction, place = game.find(command.faction), _place(game, command.place)
    if not game.side_of(faction):
        raise Refusal(f"Give {game.name(faction)} a side first.")
    require_within(len(game.armies_of(faction)) + 1, 1, MOST_ARMIES, "The number of a commander's armies")
    army = field_army(game, faction, Draft(name_army(game, faction), ready=rosters.find_class(command.kind)), place)
    effects.call(faction)
    return f"{game.name(faction)} has {army.name}, at {place}."


def remove_army(game: FrontlineGame, actor: FactionId, command: commands.RemoveArmy, effects: Effects) -> str:
    army = game.armies.pop(_army(game, command.army).number)
    return f"{army.name} is off the map."


def alter_roster(game: FrontlineGame, actor: FactionId, command: commands.AlterRoster, effects: Effects) -> str:
    """Change a roster unseen. Only its side learns which of the names were in it."""
    army, added = _army(game, command.army), rosters.read_units(command.add)
    gone = set(map(key, rosters.entries(command.remove)))
    if not (added or gone or command.repair):
        raise Refusal("Name units to add or to remove, or repair the army.")
    kept = [unit for unit in army.units if key(unit.name) not in gone]
    army.units = rosters.merged(kept, added, army.pooled)[: rosters.MOST_UNITS]
    army.lost = [unit for unit in army.lost if key(unit.name) not in {key(new.name) for new in added}]
    if command.repair:
        refit(army)
    roster = rosters.describe_units(army.units)
    effects.tell(Report(only_side(army.side), "A roster was corrected", [f"{army.name} now has {roster}."]))
    return f"The roster of {army.name} is changed, and its side has been shown how."


def _welcome(game: FrontlineGame, faction: FactionId) -> Prompt:
    name, sides = game.name(faction), sides_by_name(game)
    smallest = min(sides, key=lambda side: len(game.commanders(sides[side])))
    teams = {side: f"With {game.names(game.commanders(number))}" for side, number in sides.items()}
    hint = f"{name} would like {game.wishes[faction]}." if faction in game.wishes else ""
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


def _works_fields(game: FrontlineGame, answers: Answers) -> Iterator[Field]:
    """Once the territory is known, start from what is dug there."""
    if "place" in answers:
        works = game.works.get(answers["place"], Works())
        label, inches = "Obstacles, in inches", " ".join(map(str, works.obstacles))
        yield Text("obstacles", label, 1000, required=False, hint="Such as 8 4", prefill=inches, examples=("8 4",))
        yield Number("bunkers", "Bunkers", 0, MOST_WORKS, required=False, prefill=works.bunkers or None)


def _pick(name: str, options: Iterable[str], what: str = "") -> Pick:
    return pick_one(name, f"Which {what or name}?", options)


def _owners(game: FrontlineGame) -> dict[str, SideId]:
    return sides_by_name(game) | {"Nobody": NOBODY}


def _place(game: FrontlineGame, text: str) -> str:
    return game.theatre.graph.find(text, "territory")


def _army(game: FrontlineGame, text: str) -> Army:
    return find(text, {army.name: army for army in game.armies.values()}, "army")
