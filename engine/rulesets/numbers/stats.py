"""A location's stats as they stand, after orders, riots, calamities and Open War."""

from collections.abc import Iterable

from engine.fields import Pick
from engine.rulesets.numbers.atlas import Allowance
from engine.rulesets.numbers.state import CHILL_OUT, EXTORT, MOBILISE, Location, NumbersGame
from engine.wording import count, listed

OPEN_WAR = (+50, +100, +150, +150, +125, +75, 0, -50, -75)
"""The change to income at each step, in per cent."""
WEARY_STEP = 7
ECO_CHANGE = {EXTORT: +100, CHILL_OUT: +50}
CMD_CHANGE = {EXTORT: -1, MOBILISE: +1}
CHILL_OUT_ALL = Allowance(-5, -10, -20)
MOBILISE_INC = +10
WALLS_PER_DEF = 2
MOST_LISTED = 8


def war_step(game: NumbersGame) -> int:
    return game.war_step if game.settings.open_war else 0


def war_change(game: NumbersGame) -> int:
    """Return what Open War does to income, in per cent."""
    return OPEN_WAR[step - 1] if (step := war_step(game)) else 0


def eco(game: NumbersGame, place: str) -> int:
    location = game.locations[place]
    if location.calamity:
        return 0
    ordered = game.stats(place).eco * (100 + ECO_CHANGE.get(location.effect, 0)) // 100
    return ordered // 2 if location.riot else ordered


def inc(game: NumbersGame, place: str) -> int:
    return (game.stats(place).inc or 0) + MOBILISE_INC * (game.locations[place].effect == MOBILISE)


def defence(game: NumbersGame, place: str) -> int:
    return game.stats(place).defence + game.locations[place].built


def is_wild(game: NumbersGame, place: str) -> bool:
    return game.stats(place).type == "wild"


def allowance(game: NumbersGame, place: str, *, after: str = "") -> Allowance:
    """Return a location's ALL, as it is or `after` a kind of order."""
    printed = game.stats(place).all
    if (after or game.locations[place].effect) != CHILL_OUT:
        return printed
    return Allowance(*(max(1, figure + change) for figure, change in zip(printed, CHILL_OUT_ALL, strict=True)))


def room(game: NumbersGame, place: str) -> int:
    """Return how many points can arrive before the hard cap."""
    return max(0, allowance(game, place).cap - game.locations[place].points)


def nation_cmd(game: NumbersGame) -> int:
    return game.settings.nation_cmd - _weariness(game)


def cmd(game: NumbersGame, place: str, *, activated: bool = False, vacated: bool = False) -> int | None:
    """Return a location's CMD: once `activated` its last order has lapsed, and once `vacated` nobody lends it any."""
    stats = game.stats(place)
    if stats.type == "wild":
        return None
    own = stats.cmd if stats.type == "civilian" and stats.cmd else game.settings.nation_cmd
    present = () if vacated else game.characters_at(place).values()
    lent = [character.card.cmd for character in present if character.card]
    change = 0 if activated else CMD_CHANGE.get(game.locations[place].effect, 0)
    return max([own, *lent]) + change - _weariness(game)


def brief(game: NumbersGame, place: str) -> str:
    """Return a location's points and troubles in a few words."""
    location = game.locations[place]
    facts = (count(location.points, "point"), limits(game, place), *troubles(location), location.effect)
    return " · ".join(filter(None, facts))


def limits(game: NumbersGame, place: str) -> str:
    """Return a location's ALL in words."""
    minimum, calm, cap = allowance(game, place)
    return f"{minimum} to hold, {calm} safely, {cap} at most"


def troubles(location: Location) -> list[str]:
    return ["🔥 riot"] * location.riot + ["🌋 calamity"] * bool(location.calamity)


def some(names: list[str]) -> str:
    """Return as many names as fit a phone's line or two."""
    return listed(names if len(names) <= MOST_LISTED else [*names[:MOST_LISTED], f"{len(names) - MOST_LISTED} more"])


def pick_location(game: NumbersGame, label: str, places: Iterable[str]) -> Pick:
    return Pick("location", label, {place: brief(game, place) for place in places})


def _weariness(game: NumbersGame) -> int:
    return int(war_step(game) >= WEARY_STEP)
