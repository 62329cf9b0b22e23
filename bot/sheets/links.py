"""Maps that come as one link to a row."""

from bot.sheets.cells import is_empty, split_list
from bot.sheets.grids import Cell, text_of
from engine.names import key
from engine.sheets import SheetKind

Record = dict[str, Cell]


def link_column(kind: SheetKind) -> str | None:
    return next((column.name for column in kind.columns if column.links), None)


def is_link_list(records: dict[int, Record], links: str, heading: str) -> bool:
    """Tell whether each row has one link at most, and either the names repeat or their `heading` says so."""
    if any(len(split_list(text_of(record.get(links, "")))) > 1 for record in records.values()):
        return False
    names = [key(text_of(record.get("name", ""))) for record in records.values()]
    return key(heading) in ("from", "source") or len(set(names)) < len(names)


def gather(records: dict[int, Record], links: str) -> dict[int, Record]:
    """Return a record for each place, under its first row. A row that contradicts that one is left by itself."""
    first: dict[str, Record] = {}
    gathered: dict[int, Record] = {}
    for number, record in records.items():
        place = first.setdefault(key(text_of(record["name"])), record)
        facts = {name: cell for name, cell in record.items() if name not in ("name", links) and not is_empty(cell)}
        agrees = all(is_empty(place[name]) or _same(place[name], cell) for name, cell in facts.items())
        if place is record or not agrees:
            gathered[number] = record
        else:
            place |= facts | {links: ";".join(text_of(r[links]) for r in (place, record) if not is_empty(r[links]))}
    return gathered


def only_linked(records: dict[int, Record], links: str) -> list[tuple[int, Record]]:
    """Return a record for each place that has no row of its own, with the number of a row that leads to it."""
    known = {key(text_of(record["name"])) for record in records.values()}
    found: dict[str, tuple[int, Record]] = {}
    for number, record in records.items():
        for name in () if is_empty(record[links]) else split_list(text_of(record[links])):
            if key(name) not in known:
                found.setdefault(key(name), (number, {column: name if column == "name" else "" for column in record}))
    return list(found.values())


def _same(one: Cell, other: Cell) -> bool:
    return text_of(one).casefold() == text_of(other).casefold()
