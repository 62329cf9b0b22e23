"""What a commander can look up: the side's orders, an army, the reserve, the weather and a briefing."""

from collections.abc import Iterator, Sequence
from functools import partial

from engine.audiences import EVERYONE, Viewer, only, only_side
from engine.fields import Pick
from engine.game import SETUP, FactionId
from engine.ledger import Entry
from engine.prompts import Answers, Prompt
from engine.refusal import Refusal, WrongStep
from engine.reports import Line, Report, Section, row
from engine.rulesets.frontline import atlas, briefing, muster, reserves, scenario, supply, views, weather
from engine.rulesets.frontline.commands import ShowArmy, ShowBriefing, ShowOrders, ShowReserve, ShowWeather
from engine.rulesets.frontline.lookup import army_field, battles_of, find_army, find_battle
from engine.rulesets.frontline.rosters import describe_unit
from engine.rulesets.frontline.state import ACTION, PLANNING, FrontlineGame, SideId, Unit
from engine.wording import possessive

LEGIBLE_PLACES = 75
"""A larger map cannot be read on a phone without zooming."""
CLOSE = {"by": "place"}
OUR_ORDERS = Prompt("Our orders", ShowOrders, aside=True, lasting=True)
RESERVE = Prompt("Reserve", ShowReserve, aside=True, lasting=True, rare=True)


def prompts(game: FrontlineGame, faction: FactionId) -> list[Prompt]:
    if faction in game.drafts:
        return [Prompt("My roster", ShowArmy, lambda _: army_field(game.drafts[faction]), aside=True)]
    offers = [OUR_ORDERS]
    if len(game.theatre.graph.neighbours) > LEGIBLE_PLACES:
        offers.append(Prompt("Close-up", ShowOrders, lambda _: [_around_field(game, faction)], CLOSE, aside=True))
    form, rare = partial(_army_fields, game, faction), game.step != ACTION
    rosters = Prompt("Rosters", ShowArmy, form, aside=True, lasting=True, rare=rare)
    offers += [rosters, RESERVE]
    if game.battles:
        form = partial(_battle_fields, game, faction)
        offers.append(Prompt("Briefing", ShowBriefing, form, aside=True, rare=True))
    return offers


def show_orders(game: FrontlineGame, viewer: Viewer, query: ShowOrders) -> list[Report]:
    side = _side(viewer)
    lines = [views.army_row(game, army, viewer) for army in game.armies_on(side)]
    if game.step == PLANNING:
        lines = list(views.orders_of(game, game.commanders(side)))
    picture, profile = atlas.picture(game, viewer, query.around), game.sides[side]
    return [
        Report(only_side(side), f"🔒 {possessive(profile.name)} map", lines, colour=profile.colour, picture=picture)
    ]


def show_army(game: FrontlineGame, viewer: Viewer, query: ShowArmy) -> list[Report]:
    """Show a roster to its side, and to others where the army is."""
    if viewer.faction in game.drafts:
        draft = find_army(query.army, game.drafts[viewer.faction])
        units = scenario.roster(draft.ready, game.settings.army_points) if draft.ready else draft.units
        lines = [f"{muster.describe(game, draft).capitalize()}.", *_rows(units)]
        return [Report(only(viewer.faction), f"🔒 {draft.name}", lines)]
    own = game.armies_of(viewer.faction) if viewer.faction and query.army is None else []
    if not own and (query.army is None or not game.armies):
        raise Refusal("You have no army on the map. Name one to see where it is.")
    reports = []
    for army in own or [find_army(query.army, list(game.armies.values()))]:
        facts = [views.army_row(game, army, viewer)]
        if hardship := supply.hardship(game, army):
            facts.append(supply.describe(hardship))
        report = Report(EVERYONE, army.name, facts, colour=game.sides[army.side].colour)
        if viewer.may_know(only_side(army.side)):
            report.audience, report.title = only_side(army.side), f"🔒 {army.name}"
            report.sections = [Section("Units", _rows(army.units)), Section("Lost", _rows(army.lost))]
        reports.append(report)
    return reports


def show_reserve(game: FrontlineGame, viewer: Viewer, entries: Sequence[Entry]) -> list[Report]:
    return [reserves.statement(game, _side(viewer), entries)]


def show_weather(game: FrontlineGame, viewer: Viewer, query: ShowWeather) -> list[Report]:
    if game.step == SETUP:
        raise WrongStep("The weather is rolled as each week opens, and the campaign has not started.")
    sky = weather.CHART[game.weather]
    sections = [
        Section("On the march", weather.on_the_march(sky)),
        Section("In battle", weather.in_battle(sky) or ["No effect."]),
    ]
    title = f"{game.this_round}: {sky}" if game.settings.weather else "This campaign is played without weather"
    return [Report(EVERYONE, title, sections=sections)]


def show_briefing(game: FrontlineGame, viewer: Viewer, query: ShowBriefing) -> list[Report]:
    if not game.battles:
        raise Refusal("No battle is waiting to be fought.")
    own = battles_of(game, viewer.faction) if viewer.faction and query.battle is None else []
    battles = own or [find_battle(query.battle, game.battles.values())]
    return [briefing.briefing(game, battle, viewer.side) for battle in battles]


def _side(viewer: Viewer) -> SideId:
    if viewer.side is None:
        raise Refusal("That belongs to a side, and you are not on one yet. /campaign map shows what is public.")
    return viewer.side


def _rows(units: list[Unit]) -> list[Line]:
    return [row(unit.name, describe_unit(unit)) for unit in units]


def _around_field(game: FrontlineGame, faction: FactionId) -> Pick:
    """Offer where the armies are, a commander's own first, and the bases."""
    armies = sorted(game.armies.values(), key=lambda army: army.commander != faction)
    places: dict[str, str] = {}
    for army in armies:
        places.setdefault(army.place, army.name)
    for base in game.theatre.bases:
        places.setdefault(base, "A base")
    return Pick("around", "Around where?", places)


def _army_fields(game: FrontlineGame, faction: FactionId, _: Answers) -> Iterator[Pick]:
    armies, own = game.armies_on(game.side_of(faction)), game.armies_of(faction)
    if len(armies) > 1 or (armies and not own):
        options = {army.name: f"{game.name(army.commander)}, at {army.place}" for army in armies}
        yield Pick("army", "Which army?", options)


def _battle_fields(game: FrontlineGame, faction: FactionId, _: Answers) -> Iterator[Pick]:
    if len(game.battles) > 1 and len(own := battles_of(game, faction)) != 1:
        yield Pick("battle", "Which battle?", {battle.place: "" for battle in own or game.battles.values()})
