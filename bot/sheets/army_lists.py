"""Army lists from BattleScribe, New Recruit and the official app, as rows of name, points and slot."""

import io
import zlib
from collections.abc import Iterable, Sequence
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from bot.sheets import text
from bot.sheets.cells import choice_of
from bot.sheets.grids import Cell, Grid
from engine.army_lists import OTHER, ListedUnit, read_app_text
from engine.names import key
from engine.refusal import Refusal
from engine.sheets import Column, SheetKind
from engine.wording import clipped, listed

LARGEST_ROSTER = 20 * 2**20
DAMAGED = "That roster is damaged. Export it again from BattleScribe or New Recruit."
UNREAD = "Only names, points and slots are read from an army list. Every unit moves on foot until you change that."


def grid(content: bytes, kind: SheetKind) -> Grid | None:
    """Return a file's units, if it is an army list."""
    name, _, slot = kind.columns[:3]
    if (roster := _roster(content)) is not None:
        source, units = "an army builder's roster", list(_units(roster, slot))
    elif not content.startswith(b"PK") and (units := read_app_text(text.decoded(content)[0])):
        source = "the app's army list"
    else:
        return None
    rows: list[Sequence[Cell]] = [["name", "points", "slot"]]
    rows += [[clipped(unit.name, name.longest), unit.points, unit.role] for unit in units if unit.points]
    if len(rows) == 1:
        raise Refusal("That army list has no unit that costs points.")
    notes = [UNREAD]
    if free := [unit.name for unit in units if not unit.points]:
        notes.append(clipped(f"Left out, since they cost no points: {listed(free)}.", 500))
    return Grid(source, lambda: iter(rows), notes=notes)


def _roster(content: bytes) -> ElementTree.Element | None:
    """Return the XML of a .ros file, or of the one in a .rosz."""
    try:
        if content.startswith(b"PK"):
            with ZipFile(io.BytesIO(content)) as archive:
                parts = [part for part in archive.infolist() if part.filename.lower().endswith(".ros")]
                if parts and parts[0].file_size > LARGEST_ROSTER:
                    raise Refusal(f"That roster has over {LARGEST_ROSTER // 2**20} MB unpacked, which is the limit.")
                content = archive.read(parts[0]) if parts else b""
        return ElementTree.fromstring(content) if b"<roster " in content[:1000] else None
    except BadZipFile:
        return None
    except (ElementTree.ParseError, EOFError, LookupError, RuntimeError, ValueError, zlib.error) as error:
        raise Refusal(DAMAGED) from error


def _units(roster: ElementTree.Element, slot: Column) -> Iterable[ListedUnit]:
    for unit in roster.iterfind(".//{*}force/{*}selections/{*}selection"):
        # Each model and weapon carries its own cost, already multiplied by their number.
        costs = (cost for cost in unit.iterfind(".//{*}cost") if key(cost.get("name", "")) in ("pts", "points"))
        try:
            points = round(sum(float(cost.get("value", "0")) for cost in costs))
        except (ValueError, OverflowError) as error:
            raise Refusal(DAMAGED) from error
        categories = sorted(unit.iterfind("{*}categories/{*}category"), key=lambda tag: tag.get("primary") != "true")
        role = next(filter(None, (choice_of(tag.get("name", "").rstrip(":"), slot) for tag in categories)), OTHER)
        # What is neither unit nor model, and free, is a note such as the detachment's name.
        if points or unit.get("type") in ("unit", "model"):
            yield ListedUnit(unit.get("name", ""), points, role)
