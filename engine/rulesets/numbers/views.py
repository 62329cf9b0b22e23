"""What players see of a campaign, built up from what each may know."""

from collections.abc import Iterator

from engine.audiences import EVERYONE, Viewer, only
from engine.game import SETUP, FactionId
from engine.maps import scene
from engine.refusal import Refusal
from engine.reports import Line, Picture, Report, Section, Strong, row
from engine.rulesets.numbers import attack, battle, characters, orders, queues, secrets, stats, warcasters
from engine.rulesets.numbers.checks import odds
from engine.rulesets.numbers.commands import Inspect
from engine.rulesets.numbers.founding import FIRST_WARCASTER
from engine.rulesets.numbers.maintenance import describe_war
from engine.rulesets.numbers.state import (
    ALLOCATION,
    BATTLE,
    CONTROL,
    ORDERS,
    THE_WAR,
    Attack,
    Campaign,
    Card,
    Character,
    Location,
)
from engine.wording import count, listed

MOST_LISTED = 20
LATEST_ORDERS = 8
KINDS: dict[str, scene.Kind] = {"military": "fort", "civilian": "town", "wild": "wild"}
LEGEND = {"fort": "Military", "town": "Civilian", "neutral": "Unowned", "figure": "Points", "move": "Attack"}


def status(campaign: Campaign, viewer: Viewer) -> list[Line]:
    lines = list(_set_up(campaign) if campaign.step == SETUP else _situation(campaign))
    return lines if viewer.faction is None else [*lines, *_own_affairs(campaign, viewer.faction)]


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
        campaign.when,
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
    return scene.picture(campaign, drawn, around)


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
        row(owner, "capital" * _is_capital(campaign, place), printed.type, stats.brief(campaign, place)),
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


def results(campaign: Campaign) -> list[Section]:
    troubles = [
        *(f"🔥 {place} is rioting." for place, location in campaign.locations.items() if location.riot),
        *(f"🌋 {place}: {location.calamity}" for place, location in campaign.locations.items() if location.calamity),
    ]
    return [Section(THE_WAR, campaign.events.get(THE_WAR, ["No location changed hands."])), Section("Unrest", troubles)]


def remark(campaign: Campaign, faction: FactionId) -> str:
    return "" if campaign.step == SETUP or campaign.stands(faction) else "out of the war"


def _set_up(campaign: Campaign) -> Iterator[Line]:
    settings = campaign.settings
    yield f"A war of {count(settings.rounds, 'round')}, from a pool of {count(settings.starting_pool, 'point')}."
    if "map" in campaign.shelf:
        yield f"The club's map has {count(len(campaign.atlas.stats), 'location')}."
    else:
        yield "A fair map is drawn at the start, unless the coordinator imports one."


def _situation(campaign: Campaign) -> Iterator[Line]:
    yield from describe_war(campaign)
    if campaign.step == ALLOCATION:
        yield "Points are your troops. Spread your starting pool over your locations; what is left stays in the pool."
    elif campaign.step == CONTROL:
        yield "Add points from the pool, up to each location's INC, and deploy characters. Then tap Done."
    elif campaign.step == ORDERS:
        yield "In secret, queue an order for each location, then tap Done."
        yield f"They are played one at a time, in turn: {campaign.names(campaign.turns)}."
    elif campaign.attack:
        yield from _fight(campaign, campaign.attack)
    elif campaign.falls and not campaign.falls[0].settled:
        yield from warcasters.describe(campaign, campaign.falls[0])
    elif campaign.asked:
        yield from campaign.unposted[-LATEST_ORDERS:]
        yield ("It is ", Strong(campaign.name(campaign.asked)), "'s turn. Done gives no more orders than are queued.")
    else:
        yield from campaign.events.get(THE_WAR, [])[-LATEST_ORDERS:]


def _fight(campaign: Campaign, fight: Attack) -> Iterator[Line]:
    yield (Strong(attack.title(campaign, fight)),)
    yield from attack.briefing(campaign, fight)
    if campaign.step != BATTLE:
        yield attack.describe_reactions(campaign, fight)
    elif outcome := fight.outcome:
        account = battle.describe(campaign, fight, outcome) + " It is disputed." * bool(outcome.disputers)
        yield (Strong(f"{campaign.name(outcome.reporter)} reports: "), account)
        yield f"If that stands, {battle.foresee(campaign, fight, outcome)}."


def _own_affairs(campaign: Campaign, faction: FactionId) -> Iterator[Line]:
    nation, step = campaign.nations[faction], campaign.step
    if step in (ALLOCATION, CONTROL):
        own = campaign.holdings(faction)
        yield from (_holding(campaign, place) for place in own[:MOST_LISTED])
        if len(own) > MOST_LISTED:
            yield f"…and {len(own) - MOST_LISTED} more, in /campaign map."
    if step == ALLOCATION:
        yield "ALL 15/35/75 means 15 points to hold it, a risk of riot over 35, and 75 at most."
        yield "ECO is its income. INC is the most that you can add in a round, after this step."
    if step in (SETUP, ALLOCATION, CONTROL):
        yield from _characters(campaign, faction)
        if step != CONTROL and nation.characters.get(FIRST_WARCASTER, Character()).card == Card():
            yield "Those stats are stand-ins. Tap Edit a character to enter your own Warcaster."
    elif step in queues.STEPS:
        for number, (order, fault) in enumerate(queues.review(campaign, faction), 1):
            yield (f"🔒 {number} · ", Strong(order.location), f": {orders.describe(order)}{fault and f' ⚠️ {fault}'}")
        queued = {order.location for order in nation.queue}
        if idle := [place for place in campaign.yet_to_act(faction) if place not in queued]:
            some = idle if len(idle) <= MOST_LISTED else [*idle[:MOST_LISTED], f"{len(idle) - MOST_LISTED} more"]
            yield f"No order yet: {listed(some)}." + " You will be asked on your turns." * nation.by_turns


def _characters(campaign: Campaign, faction: FactionId) -> Iterator[Line]:
    for name, character in campaign.nations[faction].characters.items():
        yield row(f"👤 {name}", characters.describe(campaign, character))


def _holding(campaign: Campaign, place: str) -> Line:
    name, inc = f"{'👑 ' * _is_capital(campaign, place)}{place}", stats.inc(campaign, place)
    return row(name, stats.brief(campaign, place), f"ECO {stats.eco(campaign, place)}", f"INC {inc or 'none'}")


def _is_capital(campaign: Campaign, place: str) -> bool:
    owner = campaign.locations[place].owner
    return owner is not None and campaign.nations[owner].capital == place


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
    return scene.Site(location.owner, "capital" if _is_capital(campaign, place) else kind, shown, str(location.points))
