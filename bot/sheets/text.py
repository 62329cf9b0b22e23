"""CSV and TSV files."""

import csv
import io
import math
import re
from collections.abc import Iterator
from functools import partial

from charset_normalizer import from_bytes

from bot.sheets.grids import Grid, Spoilt
from engine.refusal import Refusal
from engine.wording import quoted

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
ENCODINGS = {"ascii": "UTF-8", "utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Western Windows"}
"""In order of precedence. A few names are too little to go by looks: µUAV would be ÂµUAV, and Peña, Peńa."""
NOT_A_SHEET = "That file is not a spreadsheet that I can read. Save it as XLSX, ODS or CSV (UTF-8)."
NOT_WESTERN = re.compile(
    r"""(?<![a-zA-ZÀ-ÿ]) ([À-ÿ]{3,}(?![a-zA-ZÀ-ÿ]) | [À-ÖÙ-Þ]{1,2}-?\d)  # Òàíê and ÁÌ-21, for Танк and БМ-21
    | [a-z][³¹¿¾][a-z] | ¯[a-z]  # Ma³y and ¯ubr, for Mały and Żubr""",
    re.VERBOSE,
)
"""What other code pages look like when read as Western. Which one it was cannot be told from a few names."""
BAD_QUOTES = Spoilt('Its quotation marks do not pair up. Inside quotes, write " twice.')
OVERLONG = Spoilt("It has a cell that is far too long, or a quote left open.")


def grids(content: bytes) -> list[Grid]:
    """Return the text as each separator splits it. The one that yields a header is the right one."""
    fitting = from_bytes(content, cp_isolation=list(ENCODINGS), threshold=math.inf, preemptive_behaviour=False)
    text = min(fitting, key=lambda match: list(ENCODINGS).index(match.encoding), default=None)
    if text is None or "\0" in str(text):
        raise Refusal(NOT_A_SHEET)
    if text.encoding == "cp1252" and (garbled := NOT_WESTERN.search(str(text))):
        raise Refusal(
            "That file is in an old encoding for another alphabet, such as Cyrillic or Greek, so its names would be "
            f"garbled, as in {quoted(garbled[0])}. Save it as CSV UTF-8, XLSX or ODS."
        )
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
            yield OVERLONG if "limit" in str(error) else BAD_QUOTES
        except StopIteration:
            return
