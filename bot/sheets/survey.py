"""Measures a workbook before it is opened.

Calamine builds a full grid up to the farthest cell, with a copy of each repeated text, so a file of a few hundred bytes
can ask it for gigabytes.
"""

import io
import re
from collections import Counter
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from bot.sheets.limits import LARGEST_UNPACKED, LAST_COLUMN, LAST_ROW, MOST_CELLS, MOST_PARTS
from engine.refusal import Refusal

TRIM = "Copy just the table into a new workbook."
TOO_LARGE = f"That workbook unpacks to over {LARGEST_UNPACKED // 2**20} MB, which is the limit. {TRIM}"
REFERENCE = re.compile(r"([A-Z]{1,7})([0-9]{1,10})")
ODS_CELLS = ("table-cell", "covered-table-cell")
ODS_CONTENTS = ("value", "value-type", "formula")


def repack(content: bytes) -> io.BytesIO:
    """Return a workbook of just the parts that were measured, or refuse it as too large."""
    survey, repacked = Survey(), io.BytesIO()
    with ZipFile(io.BytesIO(content)) as source, ZipFile(repacked, "w") as target:
        parts = {part.filename: part for part in source.infolist()}
        if len(parts) > MOST_PARTS:
            raise Refusal(f"That workbook has {len(parts)} parts, and the limit is {MOST_PARTS}. {TRIM}")
        wanted = [part for name, part in parts.items() if name == "mimetype" or name.endswith((".xml", ".rels"))]
        survey.add(sum(part.file_size for part in wanted))
        for part in wanted:
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile
            with source.open(part) as packed:
                unpacked = packed.read(part.file_size)
            if part.filename == "mimetype":
                unpacked = unpacked[:100]
            elif unpacked:
                survey.measure(unpacked)
            target.writestr(part.filename, unpacked)
    survey.add_shared_texts()
    repacked.seek(0)
    return repacked


class Survey:
    """The room that a workbook's cells and texts would take, in XLSX or ODS."""

    def __init__(self) -> None:
        self.size = self.cells = 0
        self.height = self.width = self.row = self.column = 0
        self.rows = self.copies = 1
        self.shared = False
        self.text: list[str] = []
        self.lengths: Counter[int] = Counter()
        self.uses: Counter[int] = Counter()
        self.index = 0

    def measure(self, part: bytes) -> None:
        """Take in one XML part."""
        self.height = self.width = self.row = self.column = self.index = 0
        parser = expat.ParserCreate()
        parser.buffer_text = parser.specified_attributes = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self.text.append
        parser.EntityDeclHandler = _forbid
        parser.Parse(part, True)

    def add(self, size: int) -> None:
        """Count bytes against the limit."""
        self.size += size
        if self.size > LARGEST_UNPACKED:
            raise Refusal(TOO_LARGE)

    def add_shared_texts(self) -> None:
        """Count the copies of each text that XLSX stores once."""
        self.add(sum(self.lengths[index] * (uses - 1) for index, uses in self.uses.items()))

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "c":
                self.column += 1
                self.shared = attributes.get("t") == "s"
                if "r" in attributes:
                    self.row, self.column = _place(attributes["r"])
            case "v" | "is":
                self.text.clear()
                self._reach()
            case "row":
                self.row, self.column = _count(attributes.get("r", self.row + 1)), 0
            case "si":
                self.text.clear()
            case "table":
                self.height = self.width = self.row = 0
            case "table-row":
                self.rows = _count(attributes.get("table:number-rows-repeated", 1))
                self.row, self.column = self.row + self.rows, 0
            case name if name in ODS_CELLS:
                columns = _count(attributes.get("table:number-columns-repeated", 1))
                self.column += columns
                self.text.clear()
                self.copies = 1
                if any(attribute.endswith(ODS_CONTENTS) for attribute in attributes):
                    self._reach()
                    self.copies = self.rows * columns
                    self.text += attributes.values()
            case "s" if "text:c" in attributes:
                self.add(_count(attributes["text:c"]) * self.copies)

    def _end(self, tag: str) -> None:
        match tag.rpartition(":")[2]:
            case "v" if self.shared and self.text:
                self.uses[int("".join(self.text))] += 1
            case "si":
                self.lengths[self.index] += sum(map(len, self.text))
                self.index += 1
                self.text.clear()
            case name if name in ODS_CELLS:
                self.add(sum(map(len, self.text)) * (self.copies - 1))
                self.text.clear()

    def _reach(self) -> None:
        if self.row <= self.height and self.column <= self.width:
            return
        if self.row > LAST_ROW or self.column > LAST_COLUMN:
            raise Refusal(
                f"That workbook has something in row {self.row}, column {self.column}, "
                f"and the limits are {LAST_ROW} rows and {LAST_COLUMN} columns. {TRIM}"
            )
        self.cells -= self.height * self.width
        self.height, self.width = max(self.height, self.row), max(self.width, self.column)
        self.cells += self.height * self.width
        if self.cells > MOST_CELLS:
            raise Refusal(f"That workbook's tabs span over {MOST_CELLS} cells, which is the limit. {TRIM}")


def _place(reference: str) -> tuple[int, int]:
    if not (match := REFERENCE.fullmatch(reference.upper())):
        raise ValueError("not a cell")
    column = 0
    for letter in match[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return _count(match[2]), column


def _count(text: str | int) -> int:
    if (number := int(text)) < 1:
        raise ValueError("not a count")
    return number


def _forbid(*declaration: object) -> None:
    raise ValueError("workbooks declare no entities")
