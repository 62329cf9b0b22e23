"""The rulebook as rows of a workbook, and back."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args, get_type_hints

import msgspec
from msgspec.structs import asdict, replace

from engine.game import LAST_ROUND
from engine.maps import sheets as maps
from engine.names import LONGEST_LIST, LONGEST_NAME, key
from engine.notation import SPELLINGS
from engine.rulesets.club import settings
from engine.rulesets.club.rulebook import FARTHEST_MOVE, Award, Rulebook
from engine.sheets import Column, Row, SheetKind, Tabs

LARGEST = 1_000_000
"""No amount can come to more."""
LONGEST_TITLE = 60
LONGEST_TEXT = 2000
LONGEST_NOTE = 500
WHENS: Sequence[str] = get_args(get_type_hints(Award)["when"])
GAMES = ("all", "paired", "extra")
PAIRINGS, STAKES = tuple(settings.PAIRINGS), tuple(settings.STAKES)


def _name(name: str, about: str = "", required: bool = False, aliases: Sequence[str] = ()) -> Column:
    return Column(name, required=required, aliases=aliases, longest=LONGEST_NAME, about=about)


def _amount(name: str, about: str) -> Column:
    return Column(name, "amount", required=False, low=-LARGEST, high=LARGEST, about=about)


FIGURES = SheetKind(
    name="figures",
    about="The numbers kept for each faction, such as points or credits.",
    columns=[
        _name("name", "A row called holdings lets their number rank", required=True, aliases=("figure",)),
        _amount("start", "What each faction begins with"),
        _amount("each round", "Paid as a round opens, from round 2"),
        Column("most", "whole", required=False, low=1, high=LARGEST, about="Payments stop here, and at 0"),
        Column("seen by", required=False, choices=("everyone", "owner"), spellings={"all": "everyone"}),
        Column("rank", "whole", required=False, low=1, high=99, about="1 orders the standings, and 2 breaks its ties"),
    ],
    example=[("Points", None, None, None, "everyone", 1), ("Credits", "100", "d6*10", 500, "owner", None)],
    most_rows=20,
)
AWARDS = SheetKind(
    name="awards",
    about="What a win, a tick or a new round pays.",
    columns=[
        Column("when", choices=WHENS, spellings={"won": "win", "lost": "loss", "losses": "loss", "tie": "draw"}),
        _name("figure", "Which figure gets the amount"),
        _amount("amount", "For score, this is for each point scored"),
        _name("table", "A table to roll on"),
        _name("name", "What a tick's box is called"),
        Column("games", required=False, choices=GAMES, about="Which games earn it"),
        Column("most per round", "whole", required=False, low=1, high=999, about="Times, for each faction"),
    ],
    example=[
        ("win", "Points", "3", None, None, None, None),
        ("draw", "Points", "1", None, None, None, None),
        ("tick", "Points", "1", None, "Painted army", "all", 1),
    ],
    most_rows=100,
)
ROUNDS = SheetKind(
    name="rounds",
    about="Each round's mission or points limit, posted as it opens.",
    columns=[
        Column("round", "whole", low=1, high=LAST_ROUND),
        Column("title", required=False, longest=LONGEST_TITLE),
        Column("text", "prose", required=False, longest=LONGEST_TEXT),
        Column("pairing", required=False, choices=PAIRINGS, about="In place of the setting"),
        Column("stakes", required=False, choices=STAKES, about="In place of the setting"),
    ],
    example=[(1, "First blood", "500 points.", "random", None), (2, "Hold the line", "750 points.", None, None)],
    most_rows=200,
)
HOLDINGS = SheetKind(
    name="holdings",
    about="Territories, relics or cards. With neighbours, they make a map.",
    columns=[
        _name("name", required=True, aliases=("holding", "place", "territory")),
        _name("kind"),
        _name("owner", "The faction that starts with it"),
        Column("note", "prose", required=False, longest=LONGEST_NOTE),
        _name("figure", "Which figure gets the income"),
        _amount("income", "Paid to its owner"),
        replace(maps.NEIGHBOURS, links=False, about="A link need be given from one end only"),
        maps.X,
        maps.Y,
    ],
    example=[
        ("Old Mill", "Farm", None, None, "Points", "1", "Ford, Keep", None, None),
        ("Ford", "River", None, "Its owner deploys second.", None, None, "Keep", None, None),
        ("Keep", "Castle", None, None, "Points", "2", None, None, None),
    ],
    most_rows=500,
)
TABLES = SheetKind(
    name="tables",
    about="Tables to roll on, such as injuries or events.",
    columns=[
        _name("table", required=True),
        Column("dice", longest=LONGEST_NAME, about="Such as 2d6, or d66 for tens and units"),
        Column("roll", "range", low=-LARGEST, about="Every result must be in exactly one row"),
        Column("text", "prose", longest=LONGEST_NOTE),
        _name("figure", "Which figure gets the amount"),
        _amount("amount", "Paid to the faction that it is rolled for"),
    ],
    example=[
        ("Events", "2d6", "2-4", "Ambushed on the road.", "Points", "-1"),
        ("Events", "2d6", "5-10", "A quiet week.", None, None),
        ("Events", "2d6", "11+", "The town turns out to cheer.", "Points", "d3"),
    ],
    most_rows=2000,
)
MARKERS = SheetKind(
    name="markers",
    about="Armies or fleets, which move on the map by secret orders.",
    columns=[
        _name("name", required=True, aliases=("marker",)),
        _name("owner", "Leave it empty to give every faction one"),
        _name("place", "Where it starts, if not on a holding of its owner's"),
        Column("move", "whole", required=False, low=1, high=FARTHEST_MOVE, about="How many places a round, if not 1"),
    ],
    example=[("Army", None, None, 1), ("Scouts", None, None, 2)],
    most_rows=300,
)
SETTINGS = SheetKind(
    name="settings",
    about="What /gm set changes. A setting that is left out goes back to its usual value.",
    columns=[Column("setting"), Column("value", "prose", required=False, longest=LONGEST_LIST)],
    example=[("rounds", "6"), ("pairing", "swiss"), ("extra_games", "1")],
    most_rows=50,
)
PARTS = (FIGURES, AWARDS, ROUNDS, HOLDINGS, TABLES, MARKERS)
"""The tabs that are fields of the Rulebook. Their columns are the fields of its rows."""


def tabs_of(book: Rulebook, settings: Mapping[str, str] | None = None) -> Tabs:
    """Return a rulebook's rows, numbered as in its workbook."""
    tabs = {
        part.name: [Row(number, _cells(part, item)) for number, item in enumerate(getattr(book, part.name), 2)]
        for part in PARTS
    }
    if settings is not None:
        cells = ({"setting": name, "value": value or None} for name, value in settings.items())
        tabs[SETTINGS.name] = [Row(number, row) for number, row in enumerate(cells, 2)]
    return tabs


def rulebook_of(tabs: Tabs) -> Rulebook:
    """Return the rulebook of checked tabs. Whatever a cell names is spelt as in its own row."""
    spelt = {
        "figure": _spellings(tabs[FIGURES.name], "name"),
        "table": _spellings(tabs[TABLES.name], "table"),
        "neighbours": _spellings(tabs[HOLDINGS.name], "name"),
        "place": _spellings(tabs[HOLDINGS.name], "name"),
    }
    ticks = _spellings([row for row in tabs[AWARDS.name] if row.cells["when"] == "tick"], "name")
    parts = {
        part.name: [_fields(part, row, spelt | ({"name": ticks} if part is AWARDS else {})) for row in tabs[part.name]]
        for part in PARTS
    }
    return msgspec.convert(parts, Rulebook)


def plain_amount(text: str) -> str:
    """Return an amount as the rulebook keeps it: `-d6*10` for `− D6 x 10`."""
    return "".join(text.lower().translate(SPELLINGS).split()).removeprefix("+")


def _cells(part: SheetKind, item: msgspec.Struct) -> dict[str, Any]:
    values = zip(part.columns, asdict(item).values(), strict=True)
    return {column.name: list(v) if isinstance(v, tuple) else None if v == "" else v for column, v in values}


def _spellings(rows: Sequence[Row], column: str) -> dict[str, str]:
    return {key(name): name for row in reversed(rows) if (name := row.cells[column])}


def _fields(part: SheetKind, row: Row, spelt: Mapping[str, Mapping[str, str]]) -> dict[str, Any]:
    fields = {}
    for column in part.columns:
        value, names = row.cells[column.name], spelt.get(column.name, {})
        if isinstance(value, list):
            value = list(dict.fromkeys(names[key(name)] for name in value))
        elif isinstance(value, str):
            is_dice = column.kind in ("amount", "range") or column.name == "dice"
            value = plain_amount(value) if is_dice else names.get(key(value), value)
        if value is not None:
            fields[column.name.replace(" ", "_")] = value
    return fields
