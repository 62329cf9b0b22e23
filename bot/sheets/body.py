"""The rows under a header. Whatever is filled in is either read, or named in a note or a problem."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from bot.sheets import headers, links
from bot.sheets.cells import choice_of, is_empty
from bot.sheets.findings import rows_text
from bot.sheets.grids import Cell, Spoilt, text_of
from bot.sheets.headers import Header
from bot.sheets.limits import LAST_COLUMN
from bot.sheets.links import Record
from engine.names import key
from engine.refusal import Refusal
from engine.sheets import Problem, SheetKind
from engine.wording import clipped, count, listed

OVERFLOW = "It has more cells than the header. Put quotes around a cell that holds the separator."
TOTALS = ("total", "totals", "subtotal", "grandtotal")
LINKS_FOR_EACH_PLACE = 8


class Body:
    def __init__(self, header: Header, kind: SheetKind, problems: list[Problem]) -> None:
        self._header, self._kind, self._problems = header, kind, problems
        self._lists = headers.lists(kind)
        self._places = {
            name: self._spread(places) if name in self._lists else places
            for name, places in header.places.items()
            if len(places) == 1 or name in self._lists
        }
        self._named = {place for places in self._places.values() for place in places}
        self._left_out: dict[str, list[int]] = {}
        self._remarks: list[str] = []

    def records(self) -> list[tuple[int, Record]]:
        """Return the cells of the kind's columns, each with its row's number."""
        link, most = links.link_column(self._kind), self._kind.most_rows
        link = link if {link, "name"} <= self._places.keys() else None
        records = dict(self._rows(most * LINKS_FOR_EACH_PLACE if link else most))
        added: list[tuple[int, Record]] = []
        if link and links.is_link_list(records, link, self._header.headings[self._places["name"][0]]):
            records = links.gather(records, link)
            self._remarks.append("Each row is taken as one link.")
            if added := links.only_linked(records, link):
                names = listed(text_of(record["name"]) for _, record in added)
                self._remarks.append(clipped(f"Places with no row of their own: {names}.", 1000))
        self._require_within(len(records) + len(added), most)
        return [*records.items(), *added]

    def notes(self) -> list[str]:
        left_out = (clipped(f"Left out {why}: {rows_text(rows)}.", 300) for why, rows in self._left_out.items())
        return [*self._remarks, *left_out]

    def _rows(self, most: int) -> Iterator[tuple[int, Record]]:
        header, taken = self._header, 0
        section: Record = {}
        is_relied_on = False
        for number, row in headers.filled_rows(header.grid):
            if len(row) > LAST_COLUMN:
                raise Refusal(f"Row {number} has {len(row)} columns, and the limit is {LAST_COLUMN}.")
            if number <= header.number or self._is_passed_over(number, row):
                continue
            self._require_within(taken := taken + 1, most)
            if isinstance(row, Spoilt):
                self._problems.append(Problem(number, "", row.why))
            elif any(place >= len(header.headings) for place in self._strays(row)):
                self._problems.append(Problem(number, "", OVERFLOW))
            # Where rows lean on their section for a cell, a lone text may well be a row that lacks one more.
            elif (opened := self._section(row)) or (opened is not None and not is_relied_on):
                section, is_relied_on = opened, False
                self._leave_out(number, "as a section's title")
            else:
                if self._strays(row):
                    self._leave_out(number, "for want of a heading, some cells of")
                record = self._record(row)
                if not all(map(is_empty, record.values())):
                    given = {name: cell for name, cell in section.items() if is_empty(record.get(name, ""))}
                    is_relied_on |= bool(given)
                    yield number, record | given

    def _is_passed_over(self, number: int, row: Sequence[Cell] | Spoilt) -> bool:
        """Tell whether a row is a total, or the header again."""
        if isinstance(row, Spoilt):
            return False
        if key(next(filter(None, map(text_of, row)))[:20]) in TOTALS:
            self._leave_out(number, "as totals")
            return True
        firsts = (places[0] for places in self._places.values())
        return all(place < len(row) and text_of(row[place]) == self._header.headings[place] for place in firsts)

    def _section(self, row: Sequence[Cell]) -> Record | None:
        """Return what a row gives those under it, if it is a section's title: a lone text, where a row needs three."""
        [title, *others] = [text_of(cell) for cell in row if not is_empty(cell)] or [""]
        required = [column for column in self._kind.columns if column.required and column.kind != "list"]
        if others or not any(map(str.isalpha, title)) or len(required) < 3:
            return None
        columns = (column for column in required if column.choices)
        return {column.name: choice for column in columns if (choice := choice_of(title, column))}

    def _record(self, row: Sequence[Cell]) -> Record:
        record: Record = {}
        for name, places in self._places.items():
            cells = [row[place] for place in takewhile(len(row).__gt__, places) if not is_empty(row[place])]
            spoilt = [cell for cell in cells if isinstance(cell, Spoilt)]
            record[name] = (spoilt or cells)[0] if spoilt or len(cells) == 1 else ";".join(map(text_of, cells))
        return record

    def _strays(self, row: Sequence[Cell]) -> list[int]:
        """Return the places of the filled cells that are under no heading."""
        filled = (place for place, cell in enumerate(row) if place not in self._named and not is_empty(cell))
        return [place for place in filled if self._is_bare(place)]

    def _spread(self, places: list[int]) -> list[int]:
        """Return a list's places, and those without a heading that follow: its names are often typed a cell each."""
        return [*sorted(places), *takewhile(self._is_bare, range(max(places) + 1, LAST_COLUMN))]

    def _is_bare(self, place: int) -> bool:
        return place >= len(self._header.headings) or not self._header.headings[place]

    def _leave_out(self, number: int, why: str) -> None:
        self._left_out.setdefault(why, []).append(number)

    def _require_within(self, rows: int, most: int) -> None:
        if rows > most:
            kind = self._kind
            raise Refusal(f"That sheet has over {count(kind.most_rows, 'row')}, which is the limit for {kind.name}.")
