"""The board, the map, a location and the results, built up from what each viewer may know."""

from engine.audiences import EVERYONE, Viewer, only
from engine.game import SETUP, FactionId
from engine.maps import scene
from engine.refusal import Refusal
from engine.reports import Line, Picture, Report, Section, row
from engine.rulesets.numbers import attack, characters, secrets, stats
from engine.rulesets.numbers.checks import odds
from engine.rulesets.numbers.commands import Briefing, Inspect
from engine.rulesets.numbers.state import THE_WAR, Campaign, Location
from engine.wording import listed

KINDS: dict[str, scene.Kind] = {"military": "fort", "civilian": "town", "wild": "wild"}
LEGEND = {"fort": "Military", "town": "Civilian", "neutral": "Unowned", "figure": "Points", "move": "Attack"}


def board(campaign: Campaign, viewer: Viewer) -> list[Section]:
    sections = [
        Section(
            campaign.banner(faction),
            [*(_holding(campaign, place) for place in campaign.holdings(faction)), *_characters(campaign, faction)],
        )
        for faction in campaign.factions
    ]
    unowned: list[Line] = [
        row(place, campaign.stats(place).type, f"ECO {campaign.stats(place).eco}", f"ALL {campaign.stats(place).all}")
        for place, location in campaign.locations.items()
        if location.owner is None
    ]
    return [*sections, Section("Unowned", unowned)]


def picture(campaign: Campaign, viewer: Viewer, around: str | None) -> Picture | None:
    if "map" not in campaign.shelf:
        return None
    fight = campaign.attack
    moves = [scene.Move((fight.origin, fight.target), fight.attacker)] if fight else []
    if viewer.faction is not None:
        queue = campaign.nations[viewer.faction].queue
        moves += [scene.Move((order.location, order.to), viewer.faction, pending=True) for order in queue if order.to]
    drawn = scene.Scene(
        campaign.graph,
        campaign.this_round if campaign.round else SETUP,
        {number: scene.Owner(faction.name, faction.colour) for number, faction in campaign.factions.items()},
        {place: _site(campaign, place) for place in campaign.graph.places},
        [
            scene.Army(character.at, faction, _monogram(name), "character", name=name)
            for faction, nation in campaign.nations.items()
            for name, character in nation.characters.items()
            if character.at
        ],
        moves,
        LEGEND,
    )
    return scene.picture(campaign, drawn, "map", around)


def places(campaign: Campaign) -> list[str]:
    return list(campaign.graph.places) if "map" in campaign.shelf else []


def inspect(campaign: Campaign, viewer: Viewer, query: Inspect) -> list[Report]:
    if not campaign.locations:
        raise Refusal("Locations can be looked at once the campaign has started.")
    place = campaign.find_location(query.location)
    location, printed, cmd = campaign.locations[place], campaign.stats(place), stats.cmd(campaign, place)
    owner = "Unowned" if location.owner is None else campaign.banner(location.owner)
    minimum, calm, cap = stats.allowance(campaign, place)
    lines: list[Line] = [
        row(owner, "capital" * campaign.is_capital(place), printed.type, stats.brief(campaign, place)),
        row(f"ECO {stats.eco(campaign, place)}", f"base {printed.eco}", location.calamity),
        row(f"INC {stats.inc(campaign, place) or 'none'}", "characters can deploy here" * (printed.inc is not None)),
        row(f"DEF {stats.defence(campaign, place)}"),
        row("No CMD") if cmd is None else row(f"CMD {cmd}", f"{odds(cmd)} to pass"),
        row("ALL", f"{minimum} to hold", f"{calm} without a check", f"{cap} at most"),
        row("SPC", ", ".join(location.features) or "none"),
        f"Connects to {listed(campaign.graph.neighbours[place])}.",
        *(row(name, characters.describe_card(campaign, each)) for name, each in campaign.characters_at(place).items()),
    ]
    reports = [Report(EVERYONE, place, lines)]
    if known := secrets.known(campaign, viewer, place):
        reports.append(Report(only(viewer.faction) if viewer.faction else EVERYONE, "🔎 Its secrets", known))
    return reports


def briefing(campaign: Campaign, viewer: Viewer, query: Briefing) -> list[Report]:
    if campaign.attack is None:
        raise Refusal("No attack is under way.")
    return [attack.briefing(campaign, campaign.attack)]


def results(campaign: Campaign) -> list[Section]:
    troubles = [
        *(f"🔥 {place} is rioting." for place, location in campaign.locations.items() if location.riot),
        *(f"🌋 {place}: {location.calamity}" for place, location in campaign.locations.items() if location.calamity),
    ]
    return [Section(THE_WAR, campaign.events.get(THE_WAR, ["No location changed hands."])), Section("Unrest", troubles)]


def remark(campaign: Campaign, faction: FactionId) -> str:
    return "" if campaign.step == SETUP or campaign.stands(faction) else "out of the war"


def _characters(campaign: Campaign, faction: FactionId) -> list[Line]:
    everyone = campaign.nations[faction].characters
    return [row(f"👤 {name}", characters.describe(campaign, character)) for name, character in everyone.items()]


def _holding(campaign: Campaign, place: str) -> Line:
    name, inc = f"{'👑 ' * campaign.is_capital(place)}{place}", stats.inc(campaign, place)
    return row(name, stats.brief(campaign, place), f"ECO {stats.eco(campaign, place)}", f"INC {inc or 'none'}")


def _monogram(name: str) -> str:
    return ("".join(word[0] for word in name.split()) if " " in name else name)[:3]


def _site(campaign: Campaign, place: str) -> scene.Site:
    location = campaign.locations.get(place) or Location()
    marks: dict[scene.Mark, object] = {
        "battle": campaign.attack and campaign.attack.target == place,
        "riot": location.riot,
        "calamity": location.calamity,
    }
    shown, kind = [mark for mark, applies in marks.items() if applies], KINDS[campaign.stats(place).type]
    if location.owner is None:
        return scene.Site(None, kind, shown)
    return scene.Site(location.owner, "capital" if campaign.is_capital(place) else kind, shown, str(location.points))
