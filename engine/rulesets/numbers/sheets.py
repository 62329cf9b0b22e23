"""The `locations` sheet: a club's own map."""

from collections.abc import Iterator, Sequence

from engine.effects import Effects
from engine.game import SETUP
from engine.maps.sheets import NAME, NEIGHBOURS, X, Y, check_map, read_graph
from engine.names import LONGEST_LIST, LONGEST_NAME, key
from engine.refusal import Refusal, WrongStep
from engine.reports import Line
from engine.rulesets.numbers.atlas import (
    HIGHEST_CMD,
    HIGHEST_DEF,
    MOST_FEATURES,
    MOST_LOCATIONS,
    MOST_POINTS,
    TYPES,
    Atlas,
    Stats,
    read_allowance,
)
from engine.rulesets.numbers.secrets import LONGEST_SECRET, MOST_SECRETS
from engine.rulesets.numbers.state import NumbersGame
from engine.sheets import Column, Problem, Row, SheetKind
from engine.wording import count, listed


def check(rows: Sequence[Row]) -> Iterator[Problem]:
    yield from check_map(rows)
    capitals: dict[str, int] = {}
    for row in rows:
        cells, secrets = row.cells, _secrets(row)
        try:
            read_allowance(cells["all"])
        except Refusal as refusal:
            yield Problem(row.number, "all", str(refusal))
        if len(cells["spc"]) > MOST_FEATURES:
            yield Problem(row.number, "spc", f"A location can have {MOST_FEATURES} special features at most.")
        if len(secrets) > MOST_SECRETS or any(len(secret) > LONGEST_SECRET for secret in secrets):
            text = f"A location can have {MOST_SECRETS} secrets of {LONGEST_SECRET} characters, with ; between them."
            yield Problem(row.number, "secrets", text)
        if cells["capital"] and cells["owner"]:
            first = capitals.setdefault(key(cells["owner"]), row.number)
            if first != row.number:
                yield Problem(row.number, "capital", f"{cells['owner']} already has a capital, in row {first}.")


def load(game: NumbersGame, rows: Sequence[Row], effects: Effects) -> list[Line]:
    if game.step != SETUP:
        raise WrongStep("The map is set once the campaign starts. To change a location, use /gm correct.")
    stats = {row.cells["name"]: _stats(row) for row in rows}
    secrets = {row.cells["name"]: found for row in rows if (found := _secrets(row))}
    effects.shelve("map", Atlas(read_graph(rows), stats))
    effects.shelve("secrets", secrets)
    lines: list[Line] = [f"{count(len(rows), 'location')}, with {count(sum(map(len, secrets.values())), 'secret')}."]
    if owners := {key(printed.owner): printed.owner for printed in stats.values() if printed.owner}:
        lines.append(f"Owners: {listed(owners.values())}. Each must be a faction's name by the start.")
    if lacking := sum(printed.type == "civilian" and printed.cmd is None for printed in stats.values()):
        lines.append(f"No CMD is given for {count(lacking, 'civilian location')}, so the nation's is used there.")
    return [*lines, "A faction that owns nothing in the sheet is given an unowned location as its capital."]


def _secrets(row: Row) -> list[str]:
    return [secret.strip() for secret in (row.cells["secrets"] or "").split(";") if secret.strip()]


def _stats(row: Row) -> Stats:
    cells = row.cells
    return Stats(
        cells["type"],
        cells["eco"],
        read_allowance(cells["all"]),
        cells["inc"],
        cells["def"] or 0,
        cells["cmd"],
        tuple(cells["spc"]),
        cells["owner"] or "",
        bool(cells["capital"]),
    )


LOCATIONS_SHEET = SheetKind(
    name="locations",
    about="The map of a Numbers' Game campaign",
    columns=(
        NAME,
        NEIGHBOURS,
        Column("type", choices=tuple(TYPES)),
        Column("eco", "whole", high=MOST_POINTS),
        Column("inc", "whole", required=False, high=MOST_POINTS),
        Column("def", "whole", required=False, high=HIGHEST_DEF),
        Column("cmd", "whole", required=False, low=2, high=HIGHEST_CMD),
        Column("all"),
        Column("spc", "list", required=False, aliases=("features",), longest=LONGEST_NAME),
        Column("owner", required=False, aliases=("nation", "faction"), longest=LONGEST_NAME),
        Column("capital", "flag", required=False),
        Column("secrets", required=False, longest=LONGEST_LIST),
        X,
        Y,
    ),
    example=(
        ("Highkeep", "Millford", "military", 8, 20, 2, None, "15/35/75", "Foundry", None, "yes", None, 0, 0),
        ("Millford", "Blackfen", "civilian", 6, 10, 1, 8, "10/25/50", None, None, None, None, 1, 1),
        ("Blackfen", "Saltby", "wild", 2, None, 0, None, "5/15/35", None, None, None, "A ruin; A vault below it", 2, 0),
        ("Saltby", "Irongate", "civilian", 6, 10, 1, 8, "10/25/50", None, None, None, None, 3, 1),
        ("Irongate", "Saltby", "military", 8, 20, 2, None, "15/35/75", "Foundry", None, "yes", None, 4, 0),
    ),
    most_rows=MOST_LOCATIONS,
    check=check,
    load=load,
)
