"""What players see of a Frontline campaign, built up from what each may know."""

from collections.abc import Iterator, Sequence

from engine.audiences import Viewer, only_side
from engine.game import ANNOUNCEMENT, SETUP, FactionId
from engine.reports import Line, Section, Strong, row
from engine.rulesets.frontline import (
    action,
    aftermath,
    briefing,
    muster,
    orders,
    outbreak,
    reinforcements,
    reserves,
    scenario,
    sides,
    victory,
    weather,
)
from engine.rulesets.frontline.lookup import battles_of
from engine.rulesets.frontline.rosters import army_class, describe_points, describe_units
from engine.rulesets.frontline.state import ACTION, PLANNING, Army, FrontlineGame
from engine.rulesets.frontline.supply import hardship
from engine.wording import count, listed, possessive

ARMIES_ON_A_PANEL = 4
GOAL = "The side with most strongpoints (cities, factories and bases) at the end wins."
ORDERS = (
    "Each army gets one secret order: move, dig in (build defences), reinforce (add units from the side's reserve), "
    "or hold (stay put). An airborne one can instead clear a landing zone (LZ), to be supplied by air."
)


def status(game: FrontlineGame, viewer: Viewer) -> list[Line]:
    steps = {SETUP: _set_up, PLANNING: _planning, ACTION: _action, ANNOUNCEMENT: _announcement}
    lines = list(steps[game.step](game, viewer)) if game.step in steps else []
    if viewer.faction in game.drafts:
        lines += [row(f"🔒 {draft.name}", muster.describe(game, draft)) for draft in game.drafts[viewer.faction]]
        lines += ["The coordinator will give you a side."] * (game.step != SETUP)
    return lines


def board(game: FrontlineGame, viewer: Viewer) -> list[Section]:
    sections = [
        Section(
            f"{game.flag(side)} · {victory.describe(game, side)}",
            [army_row(game, army, viewer) for army in game.armies_on(side)] or ["No armies."],
        )
        for side in game.sides
    ]
    works = [row(place, briefing.describe_works(works)) for place, works in game.works.items()]
    works += [row(place, f"an LZ for {points} points a week") for place, points in game.landing_zones.items()]
    return [*sections, Section("Works", works)] if works else sections


def results(game: FrontlineGame, viewer: Viewer) -> list[Section]:
    return game.recorded(aftermath.HEADINGS) if game.events else [Section(aftermath.BATTLES, ["None."])]


def remark(game: FrontlineGame, faction: FactionId) -> str:
    side = game.side_of(faction)
    return game.side_name(side) if side else "no side yet"


def army_row(game: FrontlineGame, army: Army, viewer: Viewer) -> Line:
    """Return where an army is and how it fares and, for its own side, how strong it is."""
    facts = [f"{'in battle ' * (army.place in game.battles)}at {army.place}"]
    if army.cut_off:
        facts.append(f"cut off {count(army.cut_off, 'week')}{'' if hardship(game, army) else ', on an LZ'}")
    if viewer.may_know(only_side(army.side)):
        facts.append(f"{army_class(army)}, {army.points} points")
    return row(f"#{army.number} {game.title(army)}", *facts)


def orders_of(game: FrontlineGame, commanders: Sequence[FactionId]) -> Iterator[Line]:
    """Yield some commanders' sealed orders."""
    for army in (army for army in game.armies.values() if army.commander in commanders):
        if army.place in game.battles:
            order = f"pinned at {army.place}"
        else:
            order = orders.describe(army) if army.order else f"at {army.place}, no order yet"
        yield row(f"#{army.number} {army.name}", f"{army_class(army)}, {army.points} points", order)
    for faction in commanders:
        if levy := game.levies.get(faction):
            yield row(levy.name, f"to be raised at {levy.place}", describe_units(levy.units))


def _set_up(game: FrontlineGame, viewer: Viewer) -> Iterator[Line]:
    settings = game.settings
    land = f"the ready map, {scenario.TITLE}" if outbreak.plays_the_scenario(game) else "a generated map"
    land = "the club's own map" if "map" in game.shelf else land
    yield f"{count(settings.weeks, 'week')} on {land}, with armies of {settings.army_points} points."
    for name, team in sides.teams(game).items() if game.factions else ():
        armies = sum(len(game.drafts[faction]) for faction in team)
        yield row(name, game.names(team), count(armies, "army", "armies") if team else "")
    if viewer.faction is None:
        yield "Whoever joins is given a side and a ready army, and can change both."


def _planning(game: FrontlineGame, viewer: Viewer) -> Iterator[Line]:
    sky, left = weather.CHART[game.weather], game.settings.weeks - game.round
    length = f"The war has {count(left, 'more week')} after this." if left > 0 else "This is the last week."
    yield f"{length} {GOAL}" if viewer.faction is None or game.round == 1 else length
    effects = " ".join([*weather.on_the_march(sky), *weather.in_battle(sky)])
    yield row(str(sky), effects) if game.settings.weather else effects
    if game.battles:
        yield f"Still to be fought: {listed(game.battles)}."
    if viewer.faction is None or viewer.side is None:
        yield ORDERS
        return
    if len(game.armies_on(viewer.side)) <= ARMIES_ON_A_PANEL:
        yield ("🔒 ", Strong(f"{possessive(game.side_name(viewer.side))} orders"))
        yield from orders_of(game, game.commanders(viewer.side))
    else:
        yield ("🔒 ", Strong("Your orders"), " · Tap Our orders for the whole side's.")
        yield from orders_of(game, [viewer.faction])
    yield f"Points in reserve: {describe_points(reserves.held(game, viewer.side))}."
    waiting = [army for army in orders.free_armies(game, viewer.faction) if army.order is None]
    for army in waiting[:ARMIES_ON_A_PANEL]:
        if not orders.pace(game, army).best:
            yield f"{army.name} cannot move in this weather."
        if reason := reinforcements.why_not(game, army):
            yield f"{army.name} cannot reinforce: it {reason}."
    if waiting and game.round == 1:
        yield ORDERS


def _action(game: FrontlineGame, viewer: Viewer) -> Iterator[Line]:
    """Yield how the battles stand: to a commander who has any, their own, with the terms of the next to be fought."""
    sky = weather.CHART[game.weather]
    if game.settings.weather:
        yield (Strong(str(sky)), *(f" · {effect}" for effect in weather.in_battle(sky)))
    own = battles_of(game, viewer.faction) if viewer.faction else []
    coming = next((battle for battle in own if not battle.outcome), None)
    for battle in own or game.battles.values():
        heading = battle.place if battle is coming else briefing.headline(game, battle)
        yield row(f"⚔️ {heading}", action.standing(game, battle))
        if battle is coming:
            yield from briefing.terms(game, battle, viewer.side)
        if viewer.side in battle.picks and briefing.choosing(battle):
            yield f"🔒 Your side's sealed bonus: {battle.picks[viewer.side]}."
    fought = [battle for battle in game.battles.values() if battle.verdict is not None and not battle.unfought]
    if any(army.number not in battle.tallies for battle in fought for army in game.fighting(battle)):
        yield "Losses have no default. The coordinator can enter an absent player's with /gm answer."


def _announcement(game: FrontlineGame, viewer: Viewer) -> Iterator[Line]:
    yield from game.events.get(aftermath.BATTLES, ["No battles this week."])
