"""The board, the map, a location and the results, built up from what each viewer may know."""

from engine.audiences import EVERYONE, Viewer, only
from engine.game import SETUP, FactionId
from engine.maps import scene
from engine.refusal import Refusal, WrongStep
from engine.reports import Line, Picture, Report, Section, row
from engine.rulesets.numbers import attack, characters, secrets, stats
from engine.rulesets.numbers.checks import odds
from engine.rulesets.numbers.commands import Briefing, Inspect
from engine.rulesets.numbers.state import THE_WAR, Location, NumbersGame
from engine.wording import count, listed

KINDS: dict[str, scene.Kind] = {"military": "fort", "civilian": "town", "wild": "wild"}
LEGEND = {
    "fort": "Military",
    "town": "Civilian",
    "neutral": "Unowned (points to seize)",
    "figure": "Points",
    "move": "Attack",
}
KEY = (
    "ECO is a location's income, and INC the most that it can take from the pool in a round. "
    "ALL is the points that it takes to hold, that it keeps safe from riots, and that it takes at most."
)


def board(game: NumbersGame, viewer: Viewer) -> list[Section]:
    sections = [
        Section(
            game.banner(faction),
            [*(_holding(game, place) for place in game.holdings(faction)), *_characters(game, faction)],
        )
        for faction in game.factions
    ]
    unowned: list[Line] = [
        row(
            place,
            game.stats(place).type,
            f"{game.stats(place).all.minimum} to seize",
            f"ECO {game.stats(place).eco}",
            f"ALL {game.stats(place).all}",
        )
        for place, location in game.locations.items()
        if location.owner is None
    ]
    return [*sections, Section("Unowned", unowned), Section("Key", [KEY] * bool(game.locations))]


def picture(game: NumbersGame, viewer: Viewer, around: str | None) -> Picture | None:
    if "map" not in game.shelf:
        return None
    fight = game.attack
    moves = [scene.Move((fight.origin, fight.target), fight.attacker)] if fight else []
    if viewer.faction is not None:
        queue = game.nations[viewer.faction].queue
        moves += [scene.Move((order.location, order.to), viewer.faction, pending=True) for order in queue if order.to]
    drawn = scene.Scene(
        game.graph,
        game.this_round if game.round else SETUP,
        {number: scene.Owner(faction.name, faction.colour) for number, faction in game.factions.items()},
        {place: _site(game, place) for place in game.graph.places},
        [
            scene.Army(character.at, faction, _monogram(name), "character", name=name)
            for faction, nation in game.nations.items()
            for name, character in nation.characters.items()
            if character.at
        ],
        moves,
        LEGEND,
    )
    return scene.picture(game, drawn, "map", around)


def places(game: NumbersGame) -> list[str]:
    return list(game.graph.places) if "map" in game.shelf else []


def inspect(game: NumbersGame, viewer: Viewer, query: Inspect) -> list[Report]:
    if not game.locations:
        raise WrongStep("Locations can be looked at once the campaign has started.")
    place = game.find_location(query.location)
    location, printed, cmd = game.locations[place], game.stats(place), stats.cmd(game, place)
    owner = "Unowned" if location.owner is None else game.banner(location.owner)
    minimum, calm, cap = stats.allowance(game, place)
    lines: list[Line] = [
        row(
            owner,
            "capital" * game.is_capital(place),
            printed.type,
            count(location.points, "point"),
            *stats.troubles(location),
            location.effect,
        ),
        row(f"ECO {stats.eco(game, place)}", "income each round", f"base {printed.eco}", location.calamity),
        row(
            f"INC {stats.inc(game, place) or 'none'}",
            "most added in a round",
            "characters can deploy here" * (printed.inc is not None),
        ),
        row(f"DEF {stats.defence(game, place)}", f"{stats.WALLS_PER_DEF} walls or trenches for each"),
        row("No CMD") if cmd is None else row(f"CMD {cmd}", f"{odds(cmd)} to pass a check against rioting"),
        row("ALL", f"{minimum} to hold", f"{calm} without a check", f"{cap} at most"),
        row("SPC", ", ".join(location.features) or "no special features"),
        f"Connects to {listed(game.graph.neighbours[place])}.",
        *(row(name, characters.describe_card(game, each)) for name, each in game.characters_at(place).items()),
    ]
    reports = [Report(EVERYONE, place, lines)]
    if known := secrets.known(game, viewer, place):
        reports.append(Report(only(viewer.faction) if viewer.faction else EVERYONE, "🔎 Its secrets", known))
    return reports


def briefing(game: NumbersGame, viewer: Viewer, query: Briefing) -> list[Report]:
    if game.attack is None:
        raise Refusal("No attack is under way.")
    return [attack.briefing(game, game.attack)]


def results(game: NumbersGame, viewer: Viewer) -> list[Section]:
    troubles = [
        *(f"🔥 {place} is rioting." for place, location in game.locations.items() if location.riot),
        *(f"🌋 {place}: {location.calamity}" for place, location in game.locations.items() if location.calamity),
    ]
    return [Section(THE_WAR, game.events.get(THE_WAR, ["No location changed hands."])), Section("Unrest", troubles)]


def remark(game: NumbersGame, faction: FactionId) -> str:
    return "" if game.step == SETUP or game.stands(faction) else "out of the war"


def _characters(game: NumbersGame, faction: FactionId) -> list[Line]:
    everyone = game.nations[faction].characters
    return [row(f"👤 {name}", characters.describe(game, character)) for name, character in everyone.items()]


def _holding(game: NumbersGame, place: str) -> Line:
    name, inc = f"{'👑 ' * game.is_capital(place)}{place}", stats.inc(game, place)
    return row(name, stats.brief(game, place), f"ECO {stats.eco(game, place)}", f"INC {inc or 'none'}")


def _monogram(name: str) -> str:
    return ("".join(word[0] for word in name.split()) if " " in name else name)[:3]


def _site(game: NumbersGame, place: str) -> scene.Site:
    location = game.locations.get(place) or Location()
    marks: dict[scene.Mark, object] = {
        "battle": game.attack and game.attack.target == place,
        "riot": location.riot,
        "calamity": location.calamity,
    }
    shown, kind = [mark for mark, applies in marks.items() if applies], KINDS[game.stats(place).type]
    if location.owner is None:
        return scene.Site(None, kind, shown, f"{game.stats(place).all.minimum}+" if game.locations else "")
    return scene.Site(location.owner, "capital" if game.is_capital(place) else kind, shown, str(location.points))
