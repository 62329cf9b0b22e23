"""CSV and TSV files."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial

from charset_normalizer import from_bytes

from bot.sheets.grids import Grid, Spoilt
from engine.refusal import Refusal

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
ENCODINGS = {
    "ascii": "UTF-8",
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "utf_16_le": "UTF-16",
    "utf_16_be": "UTF-16",
    "cp1252": "Windows Western",
    "cp1250": "Windows Central European",
    "cp1251": "Windows Cyrillic",
}
NOT_A_SHEET = "That file is not a spreadsheet that I can read. Save it as XLSX, ODS or CSV (UTF-8)."
BAD_QUOTES = Spoilt('Its quotation marks do not pair up. Inside quotes, write " twice.')


def grids(content: bytes) -> list[Grid]:
    """Return the text as each separator splits it. The one that yields a header is the right one."""
    text = from_bytes(content, cp_isolation=list(ENCODINGS), preemptive_behaviour=False).best()
    if text is None:
        raise Refusal(NOT_A_SHEET)
    return [
        Grid(f"{ENCODINGS[text.encoding]} text with {name}", partial(_rows, str(text), mark), separator=mark)
        for mark, name in SEPARATORS.items()
    ]


def _rows(text: str, separator: str) -> Iterator[list[str] | Spoilt]:
    # Strict, or a stray quote would swallow the rows after it. That also forbids spaces after a closing quote.
    text = re.sub(rf'" +(?=[{separator}\r\n]|\Z)', '"', text)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        try:
            yield next(reader)
        except csv.Error as error:
            yield (
                Spoilt("It has a cell that is far too long, or a quote left open.")
                if "limit" in str(error)
                else BAD_QUOTES
            )
        except StopIteration:
            return
