"""CSV and TSV files."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial

import chardet

from bot.sheets.grids import Grid, Spoilt
from engine.refusal import Refusal

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
WESTERN = "Windows-1252"
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", WESTERN)
"""A few names cannot tell one old code page from another, so only the commonest is read, and its sender is asked."""
SAVE_AGAIN = "Save it as XLSX, ODS or CSV UTF-8."
BAD_QUOTES = Spoilt('Its quotation marks do not pair up. Inside quotes, write " twice.')
OVERLONG = Spoilt("It has a cell that is far too long, or a quote left open.")


def grids(content: bytes) -> list[Grid]:
    """Return the text as each separator splits it. The one that yields a header is the right one."""
    text, encoding = decoded(content)
    return [
        Grid(f"text with {name}", partial(_rows, text, mark), separator=mark, old_encoding=encoding == WESTERN)
        for mark, name in SEPARATORS.items()
    ]


def decoded(content: bytes) -> tuple[str, str]:
    """Return a file's text, and its encoding."""
    encoding = chardet.detect(content, max_bytes=len(content), include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        raise Refusal(f"That file is not a spreadsheet that I can read. {SAVE_AGAIN}")
    try:
        return content.decode(encoding), encoding
    except UnicodeDecodeError as error:
        line = len(error.object[: error.end].splitlines())
        raise Refusal(f"Line {line} of that file is not {encoding} text like the rest. {SAVE_AGAIN}") from error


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
