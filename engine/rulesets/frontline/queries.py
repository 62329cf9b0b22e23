"""What a commander can look up: the side's orders, an army, the reserve, the weather and a briefing."""

from collections.abc import Iterator
from functools import partial

from engine.audiences import EVERYONE, Viewer, only, only_side
from engine.fields import Pick
from engine.game import SETUP, FactionId
from engine.prompts import Answers, Prompt
from engine.refusal import Refusal
from engine.reports import Line, Report, Section, row
from engine.rulesets.frontline import atlas, briefing, muster, reserves, scenario, supply, views, weather
from engine.rulesets.frontline.commands import ShowArmy, ShowBriefing, ShowOrders, ShowReserve, ShowWeather
from engine.rulesets.frontline.lookup import army_field, battles_of, find_army, find_battle
from engine.rulesets.frontline.rosters import describe_unit
from engine.rulesets.frontline.state import ACTION, PLANNING, Campaign, SideId, Unit
from engine.wording import possessive

LEGIBLE_PLACES = 75
"""A larger map cannot be read on a phone without zooming."""
CLOSE = {"by": "place"}
OUR_MAP = Prompt("Our map", ShowOrders, aside=True, lasting=True)
RESERVE = Prompt("Reserve", ShowReserve, aside=True, lasting=True, rare=True)


def prompts(campaign: Campaign, faction: FactionId) -> list[Prompt]:
    if faction in campaign.drafts:
        return [Prompt("My roster", ShowArmy, lambda _: army_field(campaign.drafts[faction]), aside=True)]
    offers = [OUR_MAP]
    if len(campaign.theatre.graph.neighbours) > LEGIBLE_PLACES:
        offers.append(Prompt("Close-up", ShowOrders, lambda _: [_around_field(campaign, faction)], CLOSE, aside=True))
    form, rare = partial(_army_fields, campaign, faction), campaign.step != ACTION
    rosters = Prompt("Rosters", ShowArmy, form, aside=True, lasting=True, rare=rare)
    offers += [rosters, RESERVE]
    if campaign.battles:
        form = partial(_battle_fields, campaign, faction)
        offers.append(Prompt("Briefing", ShowBriefing, form, aside=True, rare=True))
    return offers


def show_orders(campaign: Campaign, viewer: Viewer, query: ShowOrders) -> list[Report]:
    side = _side(viewer)
    lines = [views.army_row(campaign, army, viewer) for army in campaign.armies_on(side)]
    if campaign.step == PLANNING:
        lines = list(views.orders_of(campaign, campaign.commanders(side)))
    picture, sheet = atlas.picture(campaign, viewer, query.around), campaign.sides[side]
    return [Report(only_side(side), f"🔒 {possessive(sheet.name)} map", lines, colour=sheet.colour, picture=picture)]


def show_army(campaign: Campaign, viewer: Viewer, query: ShowArmy) -> list[Report]:
    """Show a roster to its side, and to others where the army is."""
    if viewer.faction in campaign.drafts:
        draft = find_army(query.army, campaign.drafts[viewer.faction])
        units = scenario.roster(draft.ready, campaign.settings.army_points) if draft.ready else draft.units
        lines = [f"{muster.describe(campaign, draft).capitalize()}.", *_rows(units)]
        return [Report(only(viewer.faction), f"🔒 {draft.name}", lines)]
    own = campaign.armies_of(viewer.faction) if viewer.faction and query.army is None else []
    if not own and (query.army is None or not campaign.armies):
        raise Refusal("You have no army on the map. Name one to see where it is.")
    reports = []
    for army in own or [find_army(query.army, list(campaign.armies.values()))]:
        facts = [views.army_row(campaign, army, viewer)]
        if hardship := supply.hardship(campaign, army):
            facts.append(supply.describe(hardship))
        report = Report(EVERYONE, army.name, facts, colour=campaign.sides[army.side].colour)
        if viewer.may_know(only_side(army.side)):
            report.audience, report.title = only_side(army.side), f"🔒 {army.name}"
            report.sections = [Section("Units", _rows(army.units)), Section("Lost", _rows(army.lost))]
        reports.append(report)
    return reports


def show_reserve(campaign: Campaign, viewer: Viewer, query: ShowReserve) -> list[Report]:
    return [reserves.statement(campaign, _side(viewer))]


def show_weather(campaign: Campaign, viewer: Viewer, query: ShowWeather) -> list[Report]:
    if campaign.step == SETUP:
        raise Refusal("The weather is rolled as each week opens, and the campaign has not started.")
    sky = weather.CHART[campaign.weather]
    sections = [
        Section("On the march", weather.on_the_march(sky)),
        Section("In battle", weather.in_battle(sky) or ["No effect."]),
    ]
    return [Report(EVERYONE, f"{campaign.this_round}: {sky}", sections=sections)]


def show_briefing(campaign: Campaign, viewer: Viewer, query: ShowBriefing) -> list[Report]:
    if not campaign.battles:
        raise Refusal("No battle is waiting to be fought.")
    own = battles_of(campaign, viewer.faction) if viewer.faction and query.battle is None else []
    battles = own or [find_battle(query.battle, campaign.battles.values())]
    return [briefing.briefing(campaign, battle) for battle in battles]


def _side(viewer: Viewer) -> SideId:
    if viewer.side is None:
        raise Refusal("That belongs to a side, and you are not on one yet. /campaign map shows what is public.")
    return viewer.side


def _rows(units: list[Unit]) -> list[Line]:
    return [row(unit.name, describe_unit(unit)) for unit in units]


def _around_field(campaign: Campaign, faction: FactionId) -> Pick:
    """Offer where the armies are, a commander's own first, and the bases."""
    armies = sorted(campaign.armies.values(), key=lambda army: army.commander != faction)
    places: dict[str, str] = {}
    for army in armies:
        places.setdefault(army.place, army.name)
    for base in campaign.theatre.bases:
        places.setdefault(base, "A base")
    return Pick("around", "Around where?", places)


def _army_fields(campaign: Campaign, faction: FactionId, _: Answers) -> Iterator[Pick]:
    armies, own = campaign.armies_on(campaign.side_of(faction)), campaign.armies_of(faction)
    if len(armies) > 1 or (armies and not own):
        options = {army.name: f"{campaign.name(army.commander)}, at {army.place}" for army in armies}
        yield Pick("army", "Which army?", options)


def _battle_fields(campaign: Campaign, faction: FactionId, _: Answers) -> Iterator[Pick]:
    if len(campaign.battles) > 1 and len(own := battles_of(campaign, faction)) != 1:
        yield Pick("battle", "Which battle?", {battle.place: "" for battle in own or campaign.battles.values()})
