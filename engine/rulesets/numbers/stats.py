"""A location's stats as they stand, after orders, riots, calamities and Open War."""

from collections.abc import Iterable

from engine.fields import Pick
from engine.rulesets.numbers.atlas import Allowance
from engine.rulesets.numbers.state import CHILL_OUT, EXTORT, MOBILISE, Campaign, Location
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


def war_step(campaign: Campaign) -> int:
    return campaign.war_step if campaign.settings.open_war else 0


def war_change(campaign: Campaign) -> int:
    """Return what Open War does to income, in per cent."""
    return OPEN_WAR[step - 1] if (step := war_step(campaign)) else 0


def eco(campaign: Campaign, place: str) -> int:
    location = campaign.locations[place]
    if location.calamity:
        return 0
    ordered = campaign.stats(place).eco * (100 + ECO_CHANGE.get(location.effect, 0)) // 100
    return ordered // 2 if location.riot else ordered


def inc(campaign: Campaign, place: str) -> int:
    return (campaign.stats(place).inc or 0) + MOBILISE_INC * (campaign.locations[place].effect == MOBILISE)


def defence(campaign: Campaign, place: str) -> int:
    return campaign.stats(place).defence + campaign.locations[place].built


def is_wild(campaign: Campaign, place: str) -> bool:
    return campaign.stats(place).type == "wild"


def allowance(campaign: Campaign, place: str, *, after: str = "") -> Allowance:
    """Return a location's ALL, as it is or `after` a kind of order."""
    printed = campaign.stats(place).all
    if (after or campaign.locations[place].effect) != CHILL_OUT:
        return printed
    return Allowance(*(max(1, figure + change) for figure, change in zip(printed, CHILL_OUT_ALL, strict=True)))


def room(campaign: Campaign, place: str) -> int:
    """Return how many points can arrive before the hard cap."""
    return max(0, allowance(campaign, place).cap - campaign.locations[place].points)


def nation_cmd(campaign: Campaign) -> int:
    return campaign.settings.nation_cmd - _weariness(campaign)


def cmd(campaign: Campaign, place: str, *, activated: bool = False, vacated: bool = False) -> int | None:
    """Return a location's CMD: once `activated` its last order has lapsed, and once `vacated` nobody lends it any."""
    stats = campaign.stats(place)
    if stats.type == "wild":
        return None
    own = stats.cmd if stats.type == "civilian" and stats.cmd else campaign.settings.nation_cmd
    present = () if vacated else campaign.characters_at(place).values()
    lent = [character.card.cmd for character in present if character.card]
    change = 0 if activated else CMD_CHANGE.get(campaign.locations[place].effect, 0)
    return max([own, *lent]) + change - _weariness(campaign)


def brief(campaign: Campaign, place: str) -> str:
    """Return a location's points and troubles in a few words."""
    location = campaign.locations[place]
    facts = (count(location.points, "point"), f"ALL {allowance(campaign, place)}", *troubles(location), location.effect)
    return " · ".join(filter(None, facts))


def troubles(location: Location) -> list[str]:
    return ["🔥 riot"] * location.riot + ["🌋 calamity"] * bool(location.calamity)


def some(names: list[str]) -> str:
    """Return as many names as fit a phone's line or two."""
    return listed(names if len(names) <= MOST_LISTED else [*names[:MOST_LISTED], f"{len(names) - MOST_LISTED} more"])


def pick_location(campaign: Campaign, label: str, places: Iterable[str]) -> Pick:
    return Pick("location", label, {place: brief(campaign, place) for place in places})


def _weariness(campaign: Campaign) -> int:
    return int(war_step(campaign) >= WEARY_STEP)
