"""CSV and TSV files."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial

import webencodings  # type: ignore[import-untyped]

from bot.sheets.grids import Grid, Spoilt
from engine.refusal import Refusal

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
SAVE_AGAIN = "Save it as XLSX, ODS or CSV UTF-8."
BAD_QUOTES = Spoilt('Its quotation marks do not pair up. Inside quotes, write " twice.')
OVERLONG = Spoilt("It has a cell that is far too long, or a quote left open.")


def grids(content: bytes) -> list[Grid]:
    """Return the text as each separator splits it. The one that yields a header is the right one."""
    try:
        # A few names cannot show which old code page a file is in: the same byte is è in one and č in another.
        text, _ = webencodings.decode(content, "utf-8", errors="strict")
    except UnicodeDecodeError as error:
        line = len(error.object[: error.end].splitlines())
        raise Refusal(f"Line {line} of that file is not UTF-8 text, so I could misread it. {SAVE_AGAIN}") from error
    if "\0" in text:
        raise Refusal(f"That file is not a spreadsheet that I can read. {SAVE_AGAIN}")
    return [Grid(f"text with {name}", partial(_rows, text, mark), separator=mark) for mark, name in SEPARATORS.items()]


def _rows(text: str, separator: str) -> Iterator[list[str] | Spoilt]:
    # Strict, or a stray quote would swallow the rows after it. That also forbids spaces after a closing quote.
    text = re.sub(rf'" +(?=[{separator}\r\n]|\Z)', '"', text)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        try:
            yield next(reader)
        except csv.Error as error:
            yield OVERLONG if "limit" in str(error) else BAD_QUOTES
        except StopIteration:
            return
