"""A side's reserve, and the account that explains it line by line."""

from collections import Counter
from collections.abc import Mapping, Sequence

from engine.audiences import Viewer, only_side
from engine.reports import Line, Report, Section, Sheet, row
from engine.rulesets.frontline import supply
from engine.rulesets.frontline.rosters import SLOTS, by_slot, describe_points
from engine.rulesets.frontline.state import LINES_KEPT, FrontlineGame, Posting, SideId, Unit
from engine.wording import listed, possessive, signed

LINES_SHOWN = 10
PLACES_NAMED = 6
BROUGHT_FORWARD = "Brought forward"


def post(game: FrontlineGame, side: SideId, points: Mapping[str, int], reason: str) -> None:
    """Add points to a reserve, or with a minus take them. This is the only way that one changes."""
    profile = game.sides[side]
    if changes := {slot: amount for slot, amount in points.items() if amount}:
        profile.reserve |= {slot: profile.reserve.get(slot, 0) + amount for slot, amount in changes.items()}
        profile.write_down(Posting(game.round, reason, changes))


def spend(game: FrontlineGame, side: SideId, units: Sequence[Unit], reason: str) -> None:
    post(game, side, {slot: -points for slot, points in by_slot(units).items()}, reason)


def pay_income(game: FrontlineGame) -> None:
    worth = supply.yields(game)
    for side, points in supply.income(game).items():
        post(game, side, points, f"Income from {_some([p for p in worth if game.owner(p) == side])}")


def available(game: FrontlineGame, side: SideId) -> Counter[str]:
    """Return a side's reserve, less what its orders so far will spend."""
    spent = [unit for army in game.armies_on(side) if army.order for unit in army.order.units]
    spent += [unit for f, levy in game.levies.items() if levy and game.side_of(f) == side for unit in levy.units]
    return Counter(game.sides[side].reserve) - by_slot(spent)


def accounts(game: FrontlineGame, viewer: Viewer) -> list[Section]:
    """Return the latest lines of the viewer's side's account, for the ledger."""
    if viewer.side is None:
        return []
    profile = game.sides[viewer.side]
    heading = f"🔒 {possessive(profile.name)} reserve: now {describe_points(Counter(profile.reserve))}"
    return [Section(heading, [_line(posting) for posting in _latest(game, viewer.side, LINES_SHOWN)])]


def statement(game: FrontlineGame, side: SideId) -> Report:
    """Return a side's reserve, how it came about, and what feeds it. What is too long to read goes as a sheet."""
    profile, worth = game.sides[side], supply.yields(game)
    held, free = describe_points(Counter(profile.reserve)), describe_points(available(game, side))
    lines = [row("In reserve", held), *[row("After your side's orders", free)] * (free != held)]
    lines.append(row("Each week, as things stand", describe_points(supply.income(game)[side])))
    alike: dict[str, list[str]] = {}
    for place in sorted(worth, key=lambda place: game.owner(place) != side):
        alike.setdefault("{} {}".format(*worth[place]), []).append(place)
    sections = [
        Section("The account", [_line(posting) for posting in _latest(game, side, LINES_SHOWN)]),
        Section("What places yield", [row(points, _some(places)) for points, places in alike.items()][:LINES_SHOWN]),
    ]
    report = Report(only_side(side), f"🔒 {possessive(profile.name)} reserve", lines, sections, profile.colour)
    longest = max(len(profile.postings(LINES_SHOWN + 1)), len(alike))
    if longest > LINES_SHOWN or any(len(some) > PLACES_NAMED for some in alike.values()):
        report.sheets = _sheets(game, side)
    return report


def _latest(game: FrontlineGame, side: SideId, most: int) -> list[Posting]:
    """Return the end of an account, after a line for all that came before, so that it adds up to the reserve."""
    profile = game.sides[side]
    postings, earlier = profile.postings(most), Counter(profile.reserve)
    for posting in postings:
        earlier.subtract(posting.points)
    week = postings[0].week if postings else game.round
    return [Posting(week, BROUGHT_FORWARD, +earlier), *postings] if +earlier else postings


def _line(posting: Posting) -> Line:
    changes = (f"{signed(posting.points[slot])} {slot}" for slot in SLOTS if slot in posting.points)
    return row(f"Week {posting.week}", posting.reason, ", ".join(changes))


def _sheets(game: FrontlineGame, side: SideId) -> list[Sheet]:
    postings, worth = _latest(game, side, LINES_KEPT), supply.yields(game)
    account = [(posting.week, posting.reason, *map(posting.points.get, SLOTS)) for posting in postings]
    places = [(place, *worth[place], game.side_name(game.owner(place))) for place in worth]
    return [
        Sheet("Account", [("week", "reason", *SLOTS), *account]),
        Sheet("Yields", [("territory", "yield", "slot", "owner"), *places]),
    ]


def _some(places: Sequence[str]) -> str:
    rest = len(places) - PLACES_NAMED + 1
    return listed(places if len(places) <= PLACES_NAMED else [*places[: PLACES_NAMED - 1], f"{rest} more"])
