"""A side's reserve, and the account that explains it line by line."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from engine.audiences import only_side
from engine.effects import Effects
from engine.ledger import Entry, Figure
from engine.reports import Line, Report, Section, Sheet, row
from engine.rulesets.frontline import supply
from engine.rulesets.frontline.rosters import SLOTS, by_slot, describe_points
from engine.rulesets.frontline.state import FrontlineGame, SideId, Unit
from engine.wording import listed, possessive, signed

RESERVES = {slot: Figure(f"{slot} reserve", "point", "points", private=True, of_side=True) for slot in SLOTS}
LINES_SHOWN, LINES_IN_SHEET = 10, 300
PLACES_NAMED = 6
BROUGHT_FORWARD = "Brought forward"


class Change(NamedTuple):
    """A line of the account: the ledger's entries for one event, by slot."""

    week: int
    reason: str
    points: dict[str, int]


def held(game: FrontlineGame, side: SideId) -> Counter[str]:
    """Return a side's reserve, by slot."""
    return +Counter({slot: game.has(side, figure) for slot, figure in RESERVES.items()})


def spend(effects: Effects, side: SideId, units: Sequence[Unit], reason: str) -> None:
    for slot, points in by_slot(units).items():
        effects.charge(side, RESERVES[slot], points, reason)


def pay_income(game: FrontlineGame, effects: Effects) -> None:
    worth = supply.yields(game)
    for side, income in supply.income(game).items():
        reason = f"Income from {_some([place for place in worth if game.owner(place) == side])}"
        for slot, points in income.items():
            effects.pay(side, RESERVES[slot], points, reason)


def available(game: FrontlineGame, side: SideId) -> Counter[str]:
    """Return a side's reserve, less what its orders so far will spend."""
    spent = [unit for army in game.armies_on(side) if army.order for unit in army.order.units]
    spent += [unit for f, levy in game.levies.items() if levy and game.side_of(f) == side for unit in levy.units]
    return held(game, side) - by_slot(spent)


def statement(game: FrontlineGame, side: SideId, entries: Sequence[Entry]) -> Report:
    """Return a side's reserve, how it came about, and what feeds it. What is too long to read goes as a sheet."""
    profile, worth, changes = game.sides[side], supply.yields(game), _changes(entries)
    now, free = describe_points(held(game, side)), describe_points(available(game, side))
    lines = [row("In reserve", now), *[row("After your side's orders", free)] * (free != now)]
    lines.append(row("Each week, as things stand", describe_points(supply.income(game)[side])))
    alike: dict[str, list[str]] = {}
    for place in sorted(worth, key=lambda place: game.owner(place) != side):
        alike.setdefault("{} {}".format(*worth[place]), []).append(place)
    sections = [
        Section("The account", [*map(_line, _brought_forward(game, side, changes[-LINES_SHOWN:]))]),
        Section("What places yield", [row(points, _some(places)) for points, places in alike.items()][:LINES_SHOWN]),
    ]
    report = Report(only_side(side), f"🔒 {possessive(profile.name)} reserve", lines, sections, profile.colour)
    longest = max(len(changes), len(alike))
    if longest > LINES_SHOWN or any(len(some) > PLACES_NAMED for some in alike.values()):
        report.sheets = _sheets(game, side, _brought_forward(game, side, changes[-LINES_IN_SHEET:]))
    return report


def _changes(entries: Sequence[Entry]) -> list[Change]:
    slots = {figure.name: slot for slot, figure in RESERVES.items()}
    changes: list[Change] = []
    for entry in entries:
        if slot := slots.get(entry.figure):
            if not changes or changes[-1][:2] != (entry.round, entry.reason) or slot in changes[-1].points:
                changes.append(Change(entry.round, entry.reason, {}))
            changes[-1].points[slot] = entry.amount
    return changes


def _brought_forward(game: FrontlineGame, side: SideId, latest: list[Change]) -> list[Change]:
    """Return the end of an account, after a line for all that came before, so that it adds up to the reserve."""
    earlier = held(game, side)
    for change in latest:
        earlier.subtract(change.points)
    week = latest[0].week if latest else game.round
    return [Change(week, BROUGHT_FORWARD, +earlier), *latest] if +earlier else latest


def _line(change: Change) -> Line:
    amounts = (f"{signed(change.points[slot])} {slot}" for slot in SLOTS if slot in change.points)
    return row(f"Week {change.week}", change.reason, ", ".join(amounts))


def _sheets(game: FrontlineGame, side: SideId, changes: list[Change]) -> list[Sheet]:
    worth = supply.yields(game)
    account = [(change.week, change.reason, *map(change.points.get, SLOTS)) for change in changes]
    places = [(place, *worth[place], game.side_name(game.owner(place))) for place in worth]
    return [
        Sheet("Account", [("week", "reason", *SLOTS), *account]),
        Sheet("Yields", [("territory", "yield", "slot", "owner"), *places]),
    ]


def _some(places: Sequence[str]) -> str:
    rest = len(places) - PLACES_NAMED + 1
    return listed(places if len(places) <= PLACES_NAMED else [*places[: PLACES_NAMED - 1], f"{rest} more"])
