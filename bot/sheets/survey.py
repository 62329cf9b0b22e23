"""Measures a workbook before it is opened.

Calamine builds a full grid up to the farthest cell, with a copy of each repeated text, so a file of a few hundred bytes
can ask it for gigabytes. What no spreadsheet would write raises a ValueError.
"""

import io
import re
from collections import Counter
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from bot.sheets.limits import LARGEST_UNPACKED, LAST_COLUMN, LAST_ROW, MOST_CELLS, MOST_PARTS
from engine.refusal import Refusal

TRIM = "Copy just the table into a new workbook."
REFERENCE = re.compile(r"([A-Z]{1,7})([0-9]{1,10})")
DEEPEST = 100
ODS_PARTS = ("mimetype", "META-INF/manifest.xml", "content.xml")
ODS_CELLS = ("table-cell", "covered-table-cell")

Attributes = dict[str, str]


def repack(content: bytes) -> io.BytesIO:
    """Return a workbook of just the parts that were measured, or refuse it as too large."""
    repacked = io.BytesIO()
    with ZipFile(io.BytesIO(content)) as source, ZipFile(repacked, "w") as target:
        parts = {part.filename: part for part in source.infolist()}
        if len(parts) > MOST_PARTS:
            raise Refusal(f"That workbook has {len(parts)} parts, and the limit is {MOST_PARTS}. {TRIM}")
        survey = OdsSurvey() if "content.xml" in parts else XlsxSurvey()
        wanted = [part for name, part in parts.items() if survey.wants(name)]
        survey.add(sum(part.file_size for part in wanted))
        for part in wanted:
            # The other methods unpack all at once, whatever size the part claims to have.
            _require(part.compress_type in (ZIP_STORED, ZIP_DEFLATED))
            with source.open(part) as packed:
                unpacked = packed.read(part.file_size)
            if unpacked and part.filename != "mimetype":
                survey.measure(unpacked)
            target.writestr(part.filename, unpacked)
    survey.finish()
    repacked.seek(0)
    return repacked


class Survey:
    """The room that a workbook's cells and texts would take."""

    def __init__(self) -> None:
        self.size = self.cells = 0
        self.path: list[str] = []
        self.text: list[str] = []
        self.new_tab()

    def wants(self, name: str) -> bool:
        """Tell whether a part of the archive may hold cells, or lead to them."""
        raise NotImplementedError

    def start(self, tag: str, attributes: Attributes) -> None:
        raise NotImplementedError

    def end(self, tag: str) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """Count what is known only once every part has been measured."""

    def new_tab(self) -> None:
        self.height = self.width = self.row = self.column = 0

    def measure(self, part: bytes) -> None:
        """Take in one XML part."""

        def start(tag: str, attributes: Attributes) -> None:
            tag = tag.rpartition(":")[2]
            self.start(tag, attributes)
            self.path.append(tag)
            _require(len(self.path) <= DEEPEST)

        parser = expat.ParserCreate()
        parser.buffer_text = parser.specified_attributes = True
        parser.StartElementHandler = start
        parser.EndElementHandler = lambda tag: self.end(self.path.pop())
        parser.CharacterDataHandler = self.text.append
        parser.EntityDeclHandler = lambda *declaration: _require(False)
        parser.Parse(part, True)

    def add(self, size: int) -> None:
        """Count bytes against the limit."""
        self.size += size
        if self.size > LARGEST_UNPACKED:
            raise Refusal(f"That workbook unpacks to over {LARGEST_UNPACKED // 2**20} MB, which is the limit. {TRIM}")

    def reach(self, row: int, column: int) -> None:
        """Stretch the present tab to a cell that holds something."""
        if row <= self.height and column <= self.width:
            return
        if row > LAST_ROW or column > LAST_COLUMN:
            raise Refusal(
                f"That workbook has something in row {row}, column {column}, "
                f"and the limits are {LAST_ROW} rows and {LAST_COLUMN} columns. {TRIM}"
            )
        self.cells -= self.height * self.width
        self.height, self.width = max(self.height, row), max(self.width, column)
        self.cells += self.height * self.width
        if self.cells > MOST_CELLS:
            raise Refusal(f"That workbook's tabs span over {MOST_CELLS} cells, which is the limit. {TRIM}")


class XlsxSurvey(Survey):
    """Each tab is a part, whose cells give their own places and refer to shared texts by number."""

    def __init__(self) -> None:
        super().__init__()
        self.lengths: Counter[int] = Counter()
        self.uses: Counter[int] = Counter()

    def wants(self, name: str) -> bool:
        return name.endswith((".xml", ".rels"))

    def measure(self, part: bytes) -> None:
        self.new_tab()
        self.cell_row = self.index = 0
        self.shared = False
        self.tabs: set[str] = set()
        super().measure(part)

    def start(self, tag: str, attributes: Attributes) -> None:
        match tag:
            case "c" if "sheetData" in self.path:
                place = attributes.get("r")
                self.cell_row, self.column = _place(place) if place else (self.row, self.column + 1)
                self.shared = attributes.get("t") == "s"
            case "v" | "is":
                self.text.clear()
                self.reach(self.cell_row, self.column)
            case "row" if "sheetData" in self.path:
                self.row, self.column = _count(attributes.get("r", self.row + 1)), 0
            case "si":
                _require(tag not in self.path)
                self.text.clear()
            case "sheet":
                self._claim(next((value for name, value in attributes.items() if name.endswith(":id")), ""))
            case "Relationship" if attributes.get("Type", "").endswith("sheet"):
                self._claim("/".join(attributes["Target"].lower().split("/")[-2:]))

    def end(self, tag: str) -> None:
        if tag == "v" and self.shared:
            index = "".join(self.text) or "0"
            _require(index.isascii() and index.isdigit())
            self.uses[int(index)] += 1
        elif tag == "si":
            self.lengths[self.index] += sum(map(len, self.text))
            self.index += 1

    def finish(self) -> None:
        self.add(sum(self.lengths[index] * (uses - 1) for index, uses in self.uses.items()))

    def _claim(self, tab: str) -> None:
        """A part is measured once, so it cannot serve as two tabs."""
        _require(tab not in self.tabs)
        self.tabs.add(tab)


class OdsSurvey(Survey):
    """All tabs are in one part, whose rows and cells say how often they repeat."""

    rows = copies = 1

    def wants(self, name: str) -> bool:
        return name in ODS_PARTS

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "table":
            _require(tag not in self.path)
            self.new_tab()
        elif tag == "table-row":
            _require(tag not in self.path)
            self.rows = _repeats(attributes, "number-rows-repeated")
            self.row, self.column = self.row + self.rows, 0
        elif tag in ODS_CELLS:
            _require(self.path[-1] == "table-row")
            columns = _repeats(attributes, "number-columns-repeated")
            self.column += columns
            self.text.clear()
            self.copies = 1
            if any(name.endswith(("value", "value-type", "formula")) for name in attributes):
                self.reach(self.row, self.column)
                self.copies = self.rows * columns
                self.text += attributes.values()
        elif tag == "s":
            self.add(_repeats(attributes, ":c") * self.copies)

    def end(self, tag: str) -> None:
        if tag in ODS_CELLS and self.copies > 1:
            self.add(sum(map(len, self.text)) * (self.copies - 1))


def _place(reference: str) -> tuple[int, int]:
    if not (match := REFERENCE.fullmatch(reference.upper())):
        raise ValueError("not a cell")
    column = 0
    for letter in match[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return _count(match[2]), column


def _repeats(attributes: Attributes, ending: str) -> int:
    return max((_count(value) for name, value in attributes.items() if name.endswith(ending)), default=1)


def _count(text: str | int) -> int:
    _require((number := int(text)) > 0)
    return number


def _require(usual: bool) -> None:
    if not usual:
        raise ValueError("no spreadsheet writes this")
