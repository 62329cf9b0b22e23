"""The standings, as a table for a phone. The more rows it has, the less each says, and the text has the rest."""

from typing import Any

import msgspec

from bot.pictures import Drawing
from bot.pictures.index_cards import CHALK, Table
from bot.pictures.lettering import length
from bot.pictures.png import palette_png
from engine.colours import COLOURS
from engine.standings import AS_TEXT, Row, Standings
from engine.wording import signed

STRIPE, LEADER, FAINT, GOLD, UP, DOWN = "#383a40", "#4a4325", "#b5bac1", "#fdcb58", "#5fd68b", "#ff8a80"

# A phone shows this width in about 300 points, and shrinks a picture that is much taller than it is wide.
WIDTH, ALL_ROWS, MARGIN, HEADER, GAP = 960, 1120, 12, 76, 20
TALLEST_ROW, TWO_LINES, SHORTEST_ROW = 104, 84, 34
MOST_COLUMNS, LONGEST_PANE, LEAST_FOR_NAMES = 4, 26, 250
HEADING_SIZE, WIDEST_HEADING = 28, 210


def draw(data: Any, background: bytes | None) -> Drawing:
    table = msgspec.convert(msgspec.to_builtins(data), Standings)
    rows: list[Row | None] = [*table.teams, *[None] * bool(table.teams), *table.rows]
    panes = 1 if len(rows) <= LONGEST_PANE else 2
    each = -(-len(rows) // panes)
    canvas, has_sides = _Canvas(table, panes, each), not all(row.place for row in table.rows)
    for pane in range(panes):
        left = pane * WIDTH // panes + MARGIN
        canvas.header(left)
        for number, row in enumerate(rows[pane * each : (pane + 1) * each]):
            if row:
                canvas.row(
                    row, left, HEADER + number * canvas.pitch, striped=bool(row.place) if has_sides else number % 2 == 0
                )
    more = [f"The picture leaves some figures out. {AS_TEXT}"] * canvas.is_abridged
    return Drawing(palette_png(canvas.image), [*canvas.footnotes.lines, *more])


class _Canvas(Table):
    """The picture, and the measures that all its rows share."""

    def __init__(self, table: Standings, panes: int, each: int) -> None:
        self.pitch = max(SHORTEST_ROW, min(TALLEST_ROW, ALL_ROWS // each))
        super().__init__(WIDTH, HEADER + each * self.pitch + MARGIN)
        self.rows = [*table.teams, *table.rows]
        self.is_tall = self.pitch >= TWO_LINES
        self.size = min(42 if self.is_tall else 34, round(self.pitch * 0.76), 42 if panes == 1 else 28)
        self.small = round(self.size * 0.72)
        self.width = WIDTH // panes - 2 * MARGIN
        self.has_leaders = any(row.place > 1 for row in self.rows)
        self.place_width = round(length(str(max(row.place for row in self.rows)), self.size, True)) + 14
        climbs = [length(_climb(row), self.small, True) + 8 for row in self.rows if row.climbed]
        self.indent = self.place_width + round(max(climbs, default=0)) + 10
        self.columns: list[tuple[int, list[str], int, int]] = []
        """Each one's index, the lines of its heading, its width, and how much of that is for changes."""
        self.names_end = self.width
        filled = [i for i in range(len(table.columns)) if any((c := r.cells[i]) and c.number for r in self.rows)]
        for index in filled[: MOST_COLUMNS if panes == 1 else 1]:
            self._add_column(index, self.footnotes.label(table.columns[index]))
        self.is_abridged = len(self.columns) < len(filled)

    def _add_column(self, index: int, title: str) -> None:
        """Add a column if that leaves the names enough room. The first is always added."""
        cells = [cell for row in self.rows if (cell := row.cells[index])]
        number = max(length(cell.number, self.size, True) for cell in cells)
        change = max((length(signed(c.change), self.small) + 8 for c in cells if c.change), default=0)
        heading = title.rsplit(" ", 1)
        widest = min(WIDEST_HEADING, max(length(line, HEADING_SIZE, not self.columns) for line in heading))
        width = round(max(widest, max(number, change) if self.is_tall else number + change)) + GAP
        if not self.columns or self.names_end - width - self.indent >= LEAST_FOR_NAMES:
            self.columns.append((index, heading, width, 0 if self.is_tall else round(change)))
            self.names_end -= width

    def header(self, left: int) -> None:
        x = left + self.names_end
        for order, (_, heading, width, _) in enumerate(self.columns):
            for above, line in enumerate(reversed(heading)):
                middle = HEADER - 22 - above * (HEADING_SIZE + 3)
                self._centre(line, x, middle, width, HEADING_SIZE, FAINT if order else GOLD, bold=not order)
            x += width

    def row(self, row: Row, left: int, top: int, striped: bool) -> None:
        leads, middle = row.place == 1 and self.has_leaders, top + self.pitch // 2
        if leads or striped:
            self.box(left, top + 1, left + self.width, top + self.pitch - 1, LEADER if leads else STRIPE, 10)
        if row.place:
            self._centre(str(row.place), left + 4, middle, self.place_width, self.size, GOLD if leads else CHALK, True)
        if row.climbed:
            colour = UP if row.climbed > 0 else DOWN
            self.write(_climb(row), left + self.place_width + 4, middle, self.indent, self.small, colour, bold=True)
        self._name(row, left + self.indent, middle, self.names_end - self.indent)
        self._figures(row, left + self.names_end, middle)

    def _name(self, row: Row, left: int, middle: int, room: int) -> None:
        if row.colour:
            reach = round(self.pitch * 0.34)
            self.box(left - 1, middle - reach - 1, left + 13, middle + reach + 1, FAINT, 5)
            self.box(left, middle - reach, left + 12, middle + reach, f"#{COLOURS[row.colour].rgb:06x}", 4)
        elif row.place:
            self.write("⚑", left - 6, middle, self.size, self.small, GOLD)
        name, left, room = self.footnotes.label(row.name), left + 26, room - 30
        if row.remark and self.is_tall:
            self.write(self.footnotes.label(row.remark), left, middle + self.pitch // 4, room, self.small, FAINT)
            middle -= self.pitch // 6
        elif row.remark and length(name, self.size, True) + GAP + (wide := length(row.remark, self.small)) < room:
            self.write(self.footnotes.label(row.remark), left + room - round(wide), middle, room, self.small, FAINT)
        self.write(name, left, middle, room, self.size, CHALK, bold=bool(row.place))

    def _figures(self, row: Row, left: int, middle: int) -> None:
        lift = self.pitch // 6 if self.is_tall and any(cell and cell.change for cell in row.cells) else 0
        for order, (index, _, width, for_change) in enumerate(self.columns):
            if cell := row.cells[index]:
                change, colour = signed(cell.change), UP if cell.change > 0 else DOWN
                self._centre(cell.number, left, middle - lift, width - for_change, self.size, CHALK, bold=not order)
                if lift and cell.change:
                    self._centre(change, left, middle + self.pitch // 4, width, self.small, colour)
                elif cell.change:
                    after = (width - for_change + length(cell.number, self.size, not order)) / 2 + 6
                    self.write(change, left + round(after), middle, width, self.small, colour)
            left += width

    def _centre(self, text: str, left: int, middle: int, room: int, size: int, colour: str, bold: bool = False) -> None:
        spare = max(room - length(text, size, bold), 8)
        self.write(text, left + round(spare / 2), middle, room - 8, size, colour, bold)


def _climb(row: Row) -> str:
    return f"{'▲' if row.climbed > 0 else '▼'}{abs(row.climbed)}"
