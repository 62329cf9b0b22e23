"""Finding a workbook's parts in a file, by the names of its tabs."""

from collections.abc import Sequence

from bot.sheets.grids import Grid
from engine.names import key
from engine.refusal import Refusal
from engine.sheets import Workbook
from engine.wording import listed, quoted

GUIDE = "How to fill it in"


def find(grids: Sequence[Grid], kind: Workbook) -> dict[str, Sequence[Grid]]:
    """Return where to look for each tab that is present. A tab that comes alone can be called anything."""
    names = [tab.name for tab in kind.tabs]
    if len(names) == 1:
        return {names[0]: _named(grids, names[0]) or grids}
    if not any(grid.tab for grid in grids):
        raise Refusal(f"A CSV file holds one tab, so give that tab's name as the kind: {listed(names, 'or')}.")
    found = {name: named for name in names if (named := _named(grids, name))}
    if not found:
        raise Refusal(f"No tab is called {listed(names, 'or')}. Name each tab after what it holds.")
    for name, named in found.items():
        if len(named) > 1:
            raise Refusal(f"The tabs {listed(quoted(grid.tab) for grid in named)} could each be {name}. Rename one.")
    return found


def ignored(grids: Sequence[Grid], found: dict[str, Sequence[Grid]]) -> list[str]:
    """Return a note that names the tabs that were not read, so that a misspelt one shows."""
    used = {GUIDE, *(grid.tab for named in found.values() for grid in named)}
    others = [quoted(grid.tab) for grid in grids if grid.tab not in used]
    return [f"Tabs that were ignored: {listed(others[:12])}."] if others else []


def _named(grids: Sequence[Grid], name: str) -> Sequence[Grid]:
    return [grid for grid in grids if key(grid.tab) in (key(name), key(name).removesuffix("s"))]
