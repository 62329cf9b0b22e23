"""All that can be wrong with a rulebook whose cells are each readable."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from engine.maps.sheets import check_map
from engine.names import find, key, same, suggest
from engine.notation import outcomes, roll_expression
from engine.refusal import Refusal
from engine.rulesets.club.book.tabs import LARGEST, plain_amount
from engine.rulesets.club.rulebook import HOLDINGS, MOST_MARKERS
from engine.rulesets.club.settings import SETTINGS, Settings
from engine.rulesets.club.tables import span
from engine.settings import Setting
from engine.sheets import Problem, Row, Tabs
from engine.wording import listed, quoted

MOST_TICKS = 25
MOST_TABLES = 100
RESERVED = ("place", "faction", "team", "total", "totals", "subtotal", "grand total")
"""An export has the first three beside the figures, and a sheet's reader passes over the rest."""
Problems = Iterator[Problem]


def check(tabs: Tabs) -> Problems:
    """Check the tabs that are given. What a cell names is looked for only if its tab is among them."""
    figures = [row.cells["name"] for row in tabs["figures"]] if "figures" in tabs else None
    tables = list(dict.fromkeys(row.cells["table"] for row in tabs["tables"])) if "tables" in tabs else None
    checks: dict[str, Callable[[Sequence[Row]], Problems]] = {
        "figures": _figures,
        "awards": lambda rows: _awards(rows, figures, tables),
        "rounds": lambda rows: _twice(rows, "round", lambda row: row.cells["round"]),
        "holdings": lambda rows: _holdings(rows, figures),
        "tables": lambda rows: _tables(rows, figures),
        "markers": lambda rows: _markers(rows, tabs.get("holdings")),
        "settings": _settings,
    }
    for tab, rows in tabs.items():
        yield from (replace(problem, tab=tab) for problem in checks[tab](rows))


def setting_of(row: Row) -> tuple[Setting, str]:
    """Return the setting that a row names, and its value as it would be typed. An empty cell empties it."""
    setting = find(row.cells["setting"], {setting.field.name: setting for setting in SETTINGS}, "setting")
    if row.cells["value"] is None and getattr(Settings(), setting.field.name) not in (None, ""):
        raise Refusal(f"{setting.field.name} needs a value.")
    return setting, row.cells["value"] or setting.show(getattr(Settings(), setting.field.name))


def _figures(rows: Sequence[Row]) -> Problems:
    yield from _twice(rows, "name", lambda row: key(row.cells["name"]))
    yield from _twice(rows, "rank", lambda row: row.cells["rank"])
    for row in rows:
        name, start, most = row.cells["name"], plain_amount(row.cells["start"] or "0"), row.cells["most"]
        yield from _reserved(row, "name")
        yield from _amounts(row, "start", "each round")
        if re.fullmatch(r"-\d+", start) or (most and start.isdecimal() and int(start) > most):
            yield Problem(row.number, "start", f"{name} stays from 0 to its most, so it cannot start at {start}.")
        if key(name) == HOLDINGS and (name.lower() != HOLDINGS or most or start != "0" or _is_paid(row, "each round")):
            yield Problem(row.number, "name", f"{HOLDINGS} is counted from the holdings. Give it only a rank.")


def _awards(rows: Sequence[Row], figures: Sequence[str] | None, tables: Sequence[str] | None) -> Problems:
    ticks = [row for row in rows if row.cells["when"] == "tick" and row.cells["name"]]
    alike = ("name", "figure", "table", "games")
    yield from _twice(ticks, "name", lambda row: tuple(key(row.cells[c] or "all") for c in alike))
    yield from _too_many(ticks, "name", MOST_TICKS, "ticks")
    for row in rows:
        when, table = row.cells["when"], row.cells["table"]
        yield from _payment(row, "amount", figures)
        yield from _known(row, "table", tables)
        if not (table or row.cells["figure"] or _is_paid(row, "amount")):
            yield Problem(row.number, "amount", "This award gives nothing. Give a figure and an amount, or a table.")
        if when == "tick" and not row.cells["name"]:
            yield Problem(row.number, "name", "A tick needs a name, which players see beside its box.")
        if when == "round" and row.cells["games"] in ("paired", "extra"):
            yield Problem(row.number, "games", "A round's award comes with no game, so leave this empty.")
        if when == "bye" and row.cells["games"] == "extra":
            yield Problem(row.number, "games", "A bye is never an extra game, so leave this empty.")


def _holdings(rows: Sequence[Row], figures: Sequence[str] | None) -> Problems:
    if any(row.cells["neighbours"] for row in rows):
        yield from check_map(rows)
    else:
        yield from _twice(rows, "name", lambda row: key(row.cells["name"]))
    for row in rows:
        yield from _payment(row, "income", figures)


def _markers(rows: Sequence[Row], holdings: Sequence[Row] | None) -> Problems:
    if rows and holdings is not None and not any(row.cells["neighbours"] for row in holdings):
        yield Problem(rows[0].number, "name", "Markers need a map. Give the holdings their neighbours.")
    shared = {key(row.cells["name"]) for row in rows if not row.cells["owner"]}
    places = None if holdings is None else [row.cells["name"] for row in holdings]
    owned: Counter[str] = Counter()

    def identity(row: Row) -> Hashable:
        return (name := key(row.cells["name"])), name not in shared and key(row.cells["owner"])

    yield from _twice(rows, "name", identity)
    for row in rows:
        owner, place = key(row.cells["owner"] or ""), row.cells["place"]
        if place and not owner:
            yield Problem(row.number, "place", "Every faction gets this one, so leave the place out, or name an owner.")
        elif place and places is not None and not same(place, places):
            hint = "".join(f" Did you mean {near}?" for near in suggest(place, places, 1))
            yield Problem(row.number, "place", f"There is no holding called {quoted(place)}.{hint}")
        owned[owner] += 1
        if owned[owner] + len(shared) * bool(owner) == MOST_MARKERS + 1:
            yield Problem(row.number, "name", f"A faction can have {MOST_MARKERS} markers at most.")


def _tables(rows: Sequence[Row], figures: Sequence[str] | None) -> Problems:
    yield from _too_many(rows, "table", MOST_TABLES, "tables")
    tables: dict[str, list[Row]] = {}
    for row in rows:
        tables.setdefault(key(row.cells["table"]), []).append(row)
        yield from _payment(row, "amount", figures)
    for table in list(tables.values())[:MOST_TABLES]:
        yield from list(_unreadable(table)) or _coverage(table)


def _unreadable(table: Sequence[Row]) -> Problems:
    first = table[0]
    try:
        outcomes(first.cells["dice"])
    except Refusal as refusal:
        yield Problem(first.number, "dice", str(refusal))
    for row in table:
        if plain_amount(row.cells["dice"]) != plain_amount(first.cells["dice"]):
            text = f"{first.cells['table']} is rolled with {first.cells['dice']} in row {first.number}. Use one kind."
            yield Problem(row.number, "dice", text)
        if not _span(row):
            yield Problem(row.number, "roll", f"I cannot read {quoted(row.cells['roll'])}. Write 7, 2-4 or 11+.")


def _coverage(table: Sequence[Row]) -> Problems:
    """Find the results that are in no row or in two, and rows that no result leads to."""
    name, dice = table[0].cells["table"], table[0].cells["dice"]
    results = outcomes(dice)
    rows: dict[int, int] = {}
    for row in table:
        covered = _span(row)
        own = [result for result in results if result in covered]
        if not own:
            yield Problem(row.number, "roll", f"{dice} never rolls {row.cells['roll']}.")
        elif taken := next(([result] for result in own if result in rows), None):
            text = f"{name} has an overlap: a roll of {taken[0]} is also in row {rows[taken[0]]}."
            yield Problem(row.number, "roll", text)
        rows = dict.fromkeys(own, row.number) | rows
    if gaps := [result for result in results if result not in rows]:
        near = rows[min(rows, key=lambda result: (abs(result - gaps[0]), result))] if rows else table[0].number
        some = [*map(str, gaps)] if len(gaps) <= 6 else [*map(str, gaps[:5]), f"{len(gaps) - 5} others"]
        yield Problem(near, "roll", f"{name} has a gap: no row covers a roll of {listed(some, 'or')}.")


def _span(row: Row) -> range:
    """Return the results that a row covers, which are none if it is unreadable."""
    return range(0) if re.search(r"\d +\d", row.cells["roll"]) else span(plain_amount(row.cells["roll"]))


def _settings(rows: Sequence[Row]) -> Problems:
    names: dict[int, str] = {}
    for row in rows:
        with suppress(Refusal):
            names[row.number] = find(row.cells["setting"], {s.field.name: s.field.name for s in SETTINGS}, "setting")
        try:
            setting, text = setting_of(row)
            setting.read(text)
        except Refusal as refusal:
            yield Problem(row.number, "value" if row.number in names else "setting", str(refusal))
    yield from _twice(rows, "setting", lambda row: names.get(row.number))


def _payment(row: Row, column: str, figures: Sequence[str] | None) -> Problems:
    figure, amount = row.cells["figure"], row.cells[column]
    yield from _amounts(row, column)
    if figure and key(figure) == HOLDINGS:
        yield Problem(row.number, "figure", f"{HOLDINGS} is counted from the holdings, so it cannot be paid.")
    else:
        yield from _known(row, "figure", figures)
    if figure and amount is None:
        yield Problem(row.number, column, f"Say how much {figure} this gives, or leave the figure out.")
    if not figure and _is_paid(row, column):
        yield Problem(row.number, "figure", f"Say which figure gets the {amount}.")


def _is_paid(row: Row, column: str) -> bool:
    return row.cells[column] not in (None, "0")


def _amounts(row: Row, *columns: str) -> Problems:
    for column in columns:
        try:
            if _largest(row.cells[column] or "0") > LARGEST:
                yield Problem(row.number, column, f"An amount can come to {LARGEST} at most.")
        except Refusal as refusal:
            yield Problem(row.number, column, str(refusal))


def _largest(amount: str) -> int:
    """Return a bound on an amount's size, or refuse one that is unreadable."""
    unsigned = re.sub("^[-+−–] ?", "", amount)
    if re.fullmatch("[0-9]{1,30}", unsigned):
        return int(unsigned)
    if "d" not in unsigned.lower():
        raise Refusal(f"I cannot read {quoted(amount)} as an amount. Give a whole number, or dice such as d6*10.")
    roll_expression(unsigned, lambda sides: sides)
    return roll_expression(plain_amount(unsigned).replace("-", "+"), lambda sides: sides)[0]


def _known(row: Row, column: str, names: Sequence[str] | None) -> Problems:
    if (name := row.cells[column]) and names is not None and not same(name, names):
        near = suggest(name, names, 1)
        hint = f"Did you mean {near[0]}?" if near else f"Add it to the {column}s."
        yield Problem(row.number, column, f"There is no {column} called {quoted(name)}. {hint}")


def _reserved(row: Row, column: str) -> Problems:
    if same(row.cells[column], RESERVED):
        yield Problem(row.number, column, f"{quoted(row.cells[column])} has its own meaning. Choose another name.")


def _twice(rows: Iterable[Row], column: str, identity: Callable[[Row], Hashable]) -> Problems:
    first: dict[Hashable, int] = {}
    for row in rows:
        if (which := identity(row)) is not None and first.setdefault(which, row.number) != row.number:
            text = f"The {column} {quoted(str(row.cells[column]))} is used twice: it is also in row {first[which]}."
            yield Problem(row.number, column, text)


def _too_many(rows: Sequence[Row], column: str, most: int, things: str) -> Problems:
    firsts = sorted({key(row.cells[column]): row.number for row in reversed(rows)}.values())
    if len(firsts) > most:
        yield Problem(firsts[most], column, f"A rulebook can have {most} {things}, and this has {len(firsts)}.")
