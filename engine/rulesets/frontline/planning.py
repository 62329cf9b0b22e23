"""The Planning Phase: weather and income, then sealed orders, which are all carried out together."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from engine.audiences import EVERYONE, PUBLIC, only_side
from engine.effects import Effects
from engine.game import Command, FactionId
from engine.prompts import Default, Form, Prompt
from engine.reports import Line, Report, Section, Strong, what_next
from engine.rulesets.frontline import atlas, briefing, orders, reinforcements, reserves, supply, weather
from engine.rulesets.frontline.commands import ClearZone, DigIn, Hold, HoldTheRest, Move, Raise, Reinforce
from engine.rulesets.frontline.ground import TAKEN, engage, field_army, free_bases, hand_over, occupy, record_gains
from engine.rulesets.frontline.lookup import army_field
from engine.rulesets.frontline.movement import march
from engine.rulesets.frontline.rosters import SPEED, army_class, describe_units
from engine.rulesets.frontline.state import ACTION, PLANNING, Army, ArmyId, FrontlineGame, SideId, Tally, Works
from engine.rulesets.frontline.victory import recount
from engine.wording import count

OWED = "give orders"
ALL_HOLD = Default(HoldTheRest(), "armies without orders hold")
WORKS = "Along the front"
OWN_DICE = " (its commander's own dice)"
Dispatches = dict[SideId, list[Line]]


def open_week(game: FrontlineGame, effects: Effects) -> list[Line]:
    for army in game.armies.values():
        army.route = []
        if army.place not in game.battles:
            army.came_from = ""
    game.weather = 0
    dice = weather.roll(game, effects) if game.settings.weather else ""
    reserves.pay_income(game, effects)
    effects.open(PLANNING, sealed=True)
    sky = weather.CHART[game.weather]
    penalties = [*weather.on_the_march(sky), *weather.in_battle(sky)] if game.weather else []
    forecast: list[Line] = [(Strong(str(sky)), f" ({dice})")] if dice else []
    return [*forecast, *penalties, "Commanders give each army one order, in secret."]


def debts(game: FrontlineGame, faction: FactionId) -> Iterable[Prompt]:
    if not (armies := orders.free_armies(game, faction)):
        return _levy_prompts(game, faction)
    return [_hold_the_rest(armies)] if any(army.order is None for army in armies) else ()


def prompts(game: FrontlineGame, faction: FactionId) -> Iterator[Prompt]:
    if not (armies := orders.free_armies(game, faction)):
        yield from _levy_prompts(game, faction)
        return
    sky, several, waiting = weather.CHART[game.weather], len(armies) > 1, any(army.order is None for army in armies)
    given = {army.order.kind for army in armies if army.order}

    def offer(label: str, command: type[Command], form: Form, able: list[Army], *kinds: str) -> Prompt:
        """Return an order's prompt. If just one of several armies can obey, it names that one and does not ask."""
        revises = not given.isdisjoint(kinds)
        if several and len(able) == 1:
            subject, names = {"army": able[0].number}, {"army": able[0].name}
            return Prompt(f"{label}: {able[0].name}", command, form, subject, revises=revises, names=names)
        return Prompt(label, command, form, revises=revises, about=("army",) * several)

    if mobile := [army for army in armies if sky.pace(army_class(army)).best]:
        yield offer("Move", Move, partial(orders.move_fields, game, mobile, by_way=False), mobile, "move")
    if roving := [army for army in mobile if orders.has_ways(game, army)]:
        route = offer(orders.BY_WAY, Move, partial(orders.move_fields, game, roving, by_way=True), roving, "move")
        yield replace(route, subject={**route.subject, "by": "way"}, rare=True)
    yield offer("Dig in", DigIn, lambda _: army_field(armies), armies, "dig in")
    if waiting:
        yield _hold_the_rest(armies)
    if several or not waiting:
        yield replace(offer("Hold", Hold, lambda _: army_field(armies), armies, "hold"), rare=waiting)
    if depleted := [army for army in armies if not reinforcements.why_not(game, army)]:
        form = partial(reinforcements.reinforce_fields, game, depleted, suggest="reinforce" not in given)
        yield offer("Reinforce", Reinforce, form, depleted, "reinforce")
    airborne = (army for army in armies if army_class(army) == "airborne")
    if builders := [army for army in airborne if supply.landing_zone(game, army) != supply.EXPANDED]:
        label = "Expand the landing zone" if supply.landing_zone(game, builders[0]) else "Clear a landing zone"
        label = label if len(builders) == 1 else "Clear or expand a landing zone"
        yield offer(label, ClearZone, lambda _: army_field(builders), builders, "clear", "expand")


def close(game: FrontlineGame, effects: Effects) -> None:
    """Carry out every order, then open the Action Phase with its battles."""
    dispatches: Dispatches = {side: [] for side in game.sides}
    owners = dict(game.owners)
    _raise_levies(game, effects)
    paths: dict[ArmyId, list[str]] = {}
    flying: set[ArmyId] = set()
    for army in game.armies.values():
        if army.order and army.order.kind == "move":
            reach = _brave_weather(game, army, dispatches, effects)
            if reach:
                paths[army.number] = army.order.path[:reach]
            # An airborne army that the weather has slowed moves as infantry, on the ground.
            if reach == SPEED["airborne"]:
                flying.add(army.number)
        elif army.order:
            _work(game, army, dispatches, effects)
    march(game, paths, flying, effects)
    for army in game.armies.values():
        if army.number in paths and effects.was_thrown(orders.WEATHER_DIE, army.number):
            _label_own_die(game, army, effects)
        army.order = None
    engage(game, holding=game.armies.keys() - paths.keys())
    occupy(game)
    record_gains(game, owners)
    for battle in game.battles.values():
        # Last week's silence must not pass for an answer, and the ways back may have changed.
        battle.deferring, battle.retreats = [], {}
        battle.tallies = {number: tally for number, tally in battle.tallies.items() if tally != Tally()}
    recount(game, effects, "The march")
    effects.open(ACTION)
    _report(game, dispatches, effects)


def _hold_the_rest(armies: list[Army]) -> Prompt:
    return Prompt("Hold the rest" if len(armies) > 1 else "Hold", HoldTheRest, owed=OWED, default=ALL_HOLD)


def _levy_prompts(game: FrontlineGame, faction: FactionId) -> Iterator[Prompt]:
    side = game.side_of(faction)
    if game.armies_of(faction) or not free_bases(game, side):
        return
    levy = game.levies.get(faction)
    for label, by, pooled in (("Raise an army", "units", False), ("Raise one by points", "points", True)):
        revises = levy is not None and bool(levy.pooled) == pooled
        form = partial(reinforcements.raise_fields, game, faction, pooled=pooled)
        yield Prompt(label, Raise, form, {"by": by}, rare=levy is not None and not revises, revises=revises)
    owed = "" if faction in game.levies else "raise an army or pass"
    yield Prompt("Pass", HoldTheRest, owed=owed, default=Default(HoldTheRest(), "no army is raised"), aside=True)


def _raise_levies(game: FrontlineGame, effects: Effects) -> None:
    for faction in game.factions:
        if levy := game.levies.get(faction):
            army = field_army(game, faction, levy, levy.place)
            reserves.spend(effects, army.side, levy.units, f"{army.name} is raised")
            game.record(WORKS, f"{game.name(faction)} raises {army.name} at {army.place}.")
    game.levies = {}


def _brave_weather(game: FrontlineGame, army: Army, dispatches: Dispatches, effects: Effects) -> int:
    """Return how many territories the weather allows an army. It rolls only if failing could shorten the move."""
    assert army.order is not None
    pace, path = orders.pace(game, army), army.order.path
    if min(len(path), pace.best) <= pace.sure:
        return pace.sure
    die = effects.roll(orders.WEATHER_DIE, army.number, only_side(army.side))
    reach = pace.best if die >= pace.needs else pace.otherwise
    outcome = "keeps its pace" if die >= pace.needs else f"gets no farther than {[army.place, *path][reach]}"
    rolled = f"rolls {die}{OWN_DICE * effects.was_thrown(orders.WEATHER_DIE, army.number)}"
    dispatches[army.side].append(f"{army.name} needs a {pace.needs}+ against the weather, {rolled}, and {outcome}.")
    return reach


def _label_own_die(game: FrontlineGame, army: Army, effects: Effects) -> None:
    """Tell everyone of a typed die that gained an army anything. Any other would show that it meant to go farther."""
    pace = orders.pace(game, army)
    if pace.sure < pace.best and (not pace.sure or len(army.route) - 1 > pace.sure):
        die = effects.roll(orders.WEATHER_DIE, army.number, only_side(army.side))
        game.record(WORKS, f"{army.name} beats the weather with a {die}{OWN_DICE}.")


def _work(game: FrontlineGame, army: Army, dispatches: Dispatches, effects: Effects) -> None:
    """Carry out an order that is not a move."""
    assert army.order is not None
    match army.order.kind:
        case "dig in":
            first, second, bunkers = (
                effects.roll(orders.WORKS_DICE, army.number, EVERYONE, index=index, sides=sides)
                for index, sides in enumerate(orders.WORKS_SIDES)
            )
            works = game.works.setdefault(army.place, Works())
            works.obstacles += [first * 2, second * 2]
            works.bunkers += bunkers
            dug = f'{first * 2}" and {second * 2}" of obstacles, and {count(bunkers, "bunker")}'
            source = OWN_DICE * effects.was_thrown(orders.WORKS_DICE, army.number)
            game.record(WORKS, f"{army.name} digs in at {army.place}: {dug}{source}.")
        case "clear" | "expand":
            hand_over(game, army.place, army.side)
            game.landing_zones[army.place] = supply.CLEARED if army.order.kind == "clear" else supply.EXPANDED
            game.record(WORKS, f"{army.name} {army.order.kind}s an LZ at {army.place}.")
        case "reinforce":
            reinforcements.deliver(effects, army, army.order.units)
            dispatches[army.side].append(f"{army.name} is reinforced with {describe_units(army.order.units)}.")


def _report(game: FrontlineGame, dispatches: Dispatches, effects: Effects) -> None:
    moves = [f"{army.name}: {' → '.join(army.route)}" for army in game.armies.values() if army.route]
    battles = [briefing.headline(game, battle) for battle in game.battles.values()]
    sections = [Section("Battles", battles), Section("Moves", moves), *game.recorded([TAKEN])]
    sections.append(Section(WORKS, game.events.pop(WORKS, [])))
    report = Report(EVERYONE, f"⚔️ {game.this_round}: the armies march", sections=sections, colour="red")
    report.lines = [str(weather.CHART[game.weather])] if game.weather else []
    if battles:
        sections.append(what_next("If you are in a battle, My choices has your briefing."))
        report.picture = atlas.picture(game, PUBLIC, None)
    else:
        # The announcement follows at once, and its map would be this one again.
        sections.append(what_next("No battles. The coordinator announces the results."))
    if any(section.lines for section in sections[:-1]):
        effects.tell(report)
    for side, lines in dispatches.items():
        if lines:
            effects.tell(Report(only_side(side), "📨 Dispatches", lines, colour=game.sides[side].colour))
