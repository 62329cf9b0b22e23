"""Rolling on the club's tables."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.audiences import COORDINATORS, EVERYONE, Audience, only
from engine.effects import Effects
from engine.fields import Field, Number, Pick, pick_one, read_choice
from engine.game import COORDINATOR, SETUP, FactionId
from engine.names import key
from engine.notation import roll_expression
from engine.prompts import Answers, Prompt
from engine.refusal import (
    NotAllowed,
    OutOfRange,
    WrongStep,
    require_within,
)
from engine.reports import Line, Report, Strong
from engine.rulesets.club import figures
from engine.rulesets.club.commands import RollFor, RollTable
from engine.rulesets.club.rulebook import TableRow
from engine.rulesets.club.state import ClubGame

MOST_TIMES = 20
MOST_ROLLS = 200
"""The most that one faction rolls on one table in a round, and that the coordinator rolls in one command."""
ALL = "Everyone"


class Rolled(NamedTuple):
    """A table's result, in words, with what it adds to a figure."""

    text: str
    figure: str
    amount: int


def span(roll: str) -> range:
    """Return the results that `7`, `2-4` or `11+` covers, or none if it is unreadable. As on a d100, 00 is 100."""
    if not (match := re.fullmatch(r"(-?\d{1,7})(?:(\+)|-(-?\d{1,7}))?", re.sub(r"\b00$", "100", roll))):
        return range(0)
    return range(int(match[1]), figures.LARGEST if match[2] else int(match[3] or match[1]) + 1)


def roll(rows: list[TableRow], die: figures.Die) -> Rolled:
    total, _ = roll_expression(rows[0].dice, die)
    row = next(row for row in rows if total in span(row.roll))
    return Rolled(f"{row.table} {total}: {row.text}", row.figure.lower(), figures.worth(row.amount, die))


def audience(game: ClubGame, faction: FactionId, rows: list[TableRow]) -> Audience:
    """Return who sees a roll. On a table that can change a secret figure, only its owner does."""
    is_secret = any(figures.audience(game, faction, row.figure) != EVERYONE for row in rows)
    return only(faction) if is_secret else EVERYONE


def roll_for(game: ClubGame, effects: Effects, faction: FactionId, table: str, die: figures.Die) -> str:
    """Roll on a table, pay what it gives, and say how it went."""
    rolled = roll(game.rulebook.table[table], die)
    paid = figures.pay(game, effects, faction, rolled.figure, rolled.amount, table)
    return f"{rolled.text} ({figures.change(game, rolled.figure, paid)})" if paid else rolled.text


def prompts(game: ClubGame, actor: FactionId) -> Iterator[Prompt]:
    tables, times = game.rulebook.table, Number("times", "How many times?", 1, MOST_TIMES, required=False)
    if harmless := [name for name, rows in tables.items() if not any(row.figure for row in rows)]:
        fields = [pick_one("table", "Which table?", harmless), times]
        yield Prompt("Roll on a table", RollTable, lambda answers: fields, aside=True, lasting=True, rare=True)

    def form(answers: Answers) -> Iterator[Field]:
        yield pick_one("table", "Which table?", tables)
        yield Pick("faction", "For whom?", dict.fromkeys([ALL, *game.by_name()], ""), many=True)
        yield times

    if tables and actor == COORDINATOR:
        yield Prompt("Roll for a faction", RollFor, form, aside=not game.has_umpire, lasting=True)


def roll_in_public(game: ClubGame, actor: FactionId, command: RollTable, effects: Effects) -> str:
    table = _table(game, command)
    if any(row.figure for row in game.rulebook.table[table]):
        raise NotAllowed(f"{table} changes a figure, so only an award rolls it, or the coordinator for a faction.")
    lines = [roll_for(game, effects, actor, table, _dice(game, effects, actor, table)) for _ in range(command.times)]
    effects.tell(Report(EVERYONE, f"🎲 {game.name(actor)} rolls", lines))
    effects.note(f"{game.name(actor)} rolled on {table}.")
    return " · ".join(lines)


def roll_for_factions(game: ClubGame, actor: FactionId, command: RollFor, effects: Effects) -> str:
    if actor != COORDINATOR:
        raise NotAllowed("Only the coordinator rolls for a faction. Leave `for` out to roll in your own name.")
    table, everyone = _table(game, command), key(ALL) in map(key, command.faction)
    factions = list(game.factions) if everyone else game.find_all(command.faction)
    require_within(len(factions) * command.times, 1, MOST_ROLLS, "The number of rolls")
    if game.has_umpire:
        return _roll_in_private(game, effects, table, factions, command.times)
    lines: list[Line] = []
    for faction in factions:
        for _ in range(command.times):
            text = roll_for(game, effects, faction, table, _dice(game, effects, faction, table))
            if audience(game, faction, game.rulebook.table[table]) != EVERYONE:
                effects.whisper(faction, "🎲 The coordinator rolls for you", text)
                text = "told in private"
            lines.append((Strong(game.name(faction)), f" · {text}"))
    effects.tell(Report(EVERYONE, f"🎲 The coordinator rolls on {table}", lines))
    account = f"The coordinator rolled on {table} for {'everyone' if everyone else game.names(factions)}."
    effects.note(account)
    return account


def _roll_in_private(game: ClubGame, effects: Effects, table: str, factions: list[FactionId], times: int) -> str:
    """Make an umpire's rolls, each of which only its faction sees."""
    lines: list[Line] = []
    for faction in factions:
        dice = (_dice(game, effects, faction, table, is_private=True) for _ in range(times))
        texts = [roll_for(game, effects, faction, table, die) for die in dice]
        effects.tell(Report(only(faction), "🎲 The umpire rolls for you", texts))
        lines += [(Strong(game.name(faction)), f" · {text}") for text in texts]
    effects.show(Report(COORDINATORS, f"🎲 {table}", lines))
    return "Each faction is told its own roll, and no other."


def _table(game: ClubGame, command: RollTable | RollFor) -> str:
    if game.step == SETUP:
        raise WrongStep("Tables are rolled once the campaign has started.")
    require_within(command.times, 1, MOST_TIMES, "The number of rolls")
    return read_choice(command.table, game.rulebook.table, "table")


def _dice(game: ClubGame, effects: Effects, faction: FactionId, table: str, *, is_private: bool = False) -> figures.Die:
    # Private rolls are counted apart, or the name of a public die would say how many there had been.
    name = f"{'umpire ' * is_private}{faction} {table}"
    number = game.rolls[name] = game.rolls.get(name, 0) + 1
    if number > MOST_ROLLS:
        raise OutOfRange(f"A table can be rolled {MOST_ROLLS} times a round for each faction.")
    seen_by = only(faction) if is_private else audience(game, faction, game.rulebook.table[table])
    return figures.dice(effects, "table", f"{name} {number}", seen_by)
