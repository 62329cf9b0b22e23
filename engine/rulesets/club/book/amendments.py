"""Changing figures, awards and a round's text by taps. The result is checked as an imported rulebook is."""

import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from engine.effects import Effects
from engine.fields import Field, Number, Pick, Text, read_choice
from engine.game import SETUP, Command
from engine.names import LONGEST_NAME, clean, clean_prose, find
from engine.prompts import Answers, Prompt
from engine.refusal import Refusal, require_within
from engine.rulesets.club.book import sentences, tabs
from engine.rulesets.club.book.changes import change, coming
from engine.rulesets.club.book.checks import check
from engine.rulesets.club.rulebook import Award, FigureRule, RoundRule, Rulebook
from engine.rulesets.club.state import ClubGame
from engine.sheets import SheetKind

T = TypeVar("T")
AWARDS_UP_FRONT = 8
ROUNDS_AHEAD = 25
NEW_FIGURE = "Add a figure"
WHENS = {**sentences.OCCASIONS, "played": "Any game, as well as its outcome", "tick": "A box that players tick"}
GAMES = {"all": "", "paired": "Only the round's pairings", "extra": "Only games that players arrange"}
AMOUNTS = "A whole number, or dice such as d6*10. It can be negative."


class SetAward(Command, frozen=True):
    """Change the award that has this mark or, with none, add one."""

    mark: int = 0
    when: str = ""
    name: str = ""
    amount: str = ""
    figure: str = ""
    table: str = ""
    games: str = "all"
    most_per_round: int | None = None


class SetFigure(Command, frozen=True):
    """Change a figure, or add NEW_FIGURE."""

    figure: str
    name: str = ""
    start: str = "0"
    each_round: str = "0"
    most: int | None = None
    rank: int | None = None
    seen_by: str = "everyone"


class SetRound(Command, frozen=True):
    round: str
    title: str = ""
    text: str = ""
    pairing: str = ""


class RemoveRule(Command, frozen=True):
    rule: str


def prompts(game: ClubGame) -> Iterator[Prompt]:
    book = coming(game)
    awards = [
        Prompt(sentences.award_label(book, award), SetAward, partial(_award_form, game, award), {"mark": _mark(award)})
        for award in dict.fromkeys(book.awards)
    ]
    yield from awards[:AWARDS_UP_FRONT]
    if _own_figures(book) or book.tables:
        yield Prompt("Add a tick", SetAward, partial(_award_form, game, None), {"when": "tick"})
        yield Prompt("Add an award", SetAward, partial(_new_award_form, game))
    yield Prompt("Figures…", SetFigure, partial(_figure_form, game), aside=True)
    if _rounds_ahead(game):
        yield Prompt("A round's text", SetRound, partial(_round_form, game), aside=True)
    if rules := _removable(book):
        choice = Pick("rule", "Which award or figure?", dict.fromkeys(rules, ""))
        yield Prompt("Remove…", RemoveRule, lambda answers: [choice], aside=True)
    yield from awards[AWARDS_UP_FRONT:]


def set_award(game: ClubGame, command: SetAward, effects: Effects) -> str:
    book = coming(game)
    old = next((award for award in book.awards if _mark(award) == command.mark), None)
    figure = command.figure or (only[0].name if command.amount and len(only := _own_figures(book)) == 1 else "")
    cells = {
        "when": old.when if old else read_choice(command.when, tabs.WHENS, "occasion"),
        "figure": figure if command.amount else "",
        "amount": command.amount.strip(),
        "table": command.table,
        "name": clean(command.name, "A tick's name") if command.name else old.name if old else "",
        "games": read_choice(command.games, tabs.GAMES, "kind of game"),
        "most_per_round": command.most_per_round,
    }
    awards = _replaced(book.awards, old, msgspec.convert(cells, Award))
    return _take(game, replace(book, awards=awards), effects)


def set_figure(game: ClubGame, command: SetFigure, effects: Effects) -> str:
    book = coming(game)
    old = find(command.figure, {NEW_FIGURE: None, **{rule.name: rule for rule in _own_figures(book)}}, "figure")
    name = old.name if old and not _can_rename(game, old) else clean(command.name, "A figure's name")
    seen_by: Any = read_choice(command.seen_by, ("everyone", "owner"), "choice")
    rule = FigureRule(name, command.start.strip(), command.each_round.strip(), command.most, seen_by, command.rank)

    def renamed(rows: Sequence[Any]) -> tuple[Any, ...]:
        return tuple(replace(row, figure=name) if old and row.figure == old.name else row for row in rows)

    paying = {part: renamed(getattr(book, part)) for part in ("awards", "holdings", "tables")}
    return _take(game, replace(book, figures=_replaced(book.figures, old, rule), **paying), effects)


def set_round(game: ClubGame, command: SetRound, effects: Effects) -> str:
    book, number = coming(game), find(command.round, _rounds_ahead(game), "round still to come")
    rule = replace(
        book.round(number),
        title=command.title and clean(command.title, "A title", tabs.LONGEST_TITLE),
        text=clean_prose(command.text, "A round's text", tabs.LONGEST_TEXT),
        pairing=command.pairing and read_choice(command.pairing, tabs.PAIRINGS, "pairing"),
    )
    rounds = [other for other in book.rounds if other.round != number] + [rule] * (rule != RoundRule(number))
    _take(game, replace(book, rounds=tuple(rounds)), effects)
    return f"Round {number}'s text is {'saved, and will be posted as it opens' if rule in rounds else 'cleared'}."


def remove_rule(game: ClubGame, command: RemoveRule, effects: Effects) -> str:
    """Remove an award, or a figure with every payment of it."""
    book = coming(game)
    rule = find(command.rule, _removable(book), "award or figure")
    if isinstance(rule, Award):
        return _take(game, replace(book, awards=_replaced(book.awards, rule)), effects)

    def unpaid(rows: Sequence[Any], amount: str) -> tuple[Any, ...]:
        return tuple(replace(row, figure="", **{amount: ""}) if row.figure == rule.name else row for row in rows)

    awards = tuple(award for award in unpaid(book.awards, "amount") if award.figure or award.table)
    holdings, tables = unpaid(book.holdings, "income"), unpaid(book.tables, "amount")
    if game.step == SETUP and (awards, holdings, tables) != (book.awards, book.holdings, book.tables):
        effects.warn(f"Every award, holding and table stops paying {rule.name}.", "stops paying", rule.name)
    figures = _replaced(book.figures, rule)
    return _take(game, replace(book, figures=figures, awards=awards, holdings=holdings, tables=tables), effects)


def amend(game: ClubGame, command: Command, effects: Effects) -> str:
    plays: Mapping[type[Command], Callable[[ClubGame, Any, Effects], str]] = {
        SetAward: set_award,
        SetFigure: set_figure,
        SetRound: set_round,
        RemoveRule: remove_rule,
    }
    return plays[type(command)](game, command, effects)


def _take(game: ClubGame, book: Rulebook, effects: Effects) -> str:
    rows = tabs.tabs_of(book)
    for part in (tabs.FIGURES, tabs.AWARDS, tabs.ROUNDS):
        _require_within_limits(part, [row.cells for row in rows[part.name]])
    if problem := next(check(rows), None):
        raise Refusal(problem.text.partition(": it is also in row")[0].removesuffix(".") + ".")
    lines = change(game, tabs.rulebook_of(rows), effects)
    return " ".join([f"From round {game.round + 1}:"] * (game.step != SETUP) + lines) if lines else "Nothing changes."


def _require_within_limits(part: SheetKind, rows: Sequence[Mapping[str, Any]]) -> None:
    if len(rows) > part.most_rows:
        raise Refusal(f"A rulebook can have {part.most_rows} {part.name} at most.")
    for column in (column for column in part.columns if column.kind == "whole"):
        for value in (row[column.name] for row in rows if row[column.name] is not None):
            require_within(value, int(column.low), int(column.high), column.name.capitalize())


def _mark(award: Award) -> int:
    """Return a number for an award as it stands, so that an old button never changes another."""
    return zlib.crc32(msgspec.json.encode(award)) or 1


def _replaced(rules: tuple[T, ...], old: T | None, *new: T) -> tuple[T, ...]:
    place = len(rules) if old is None else rules.index(old)
    return (*rules[:place], *new, *rules[place + 1 :])


def _own_figures(book: Rulebook) -> list[FigureRule]:
    return [rule for rule in book.figures if not rule.figure.counts]


def _can_rename(game: ClubGame, rule: FigureRule) -> bool:
    """The ledger knows a figure by its name, which therefore stays once it is in play."""
    return game.step == SETUP or rule.name.lower() not in game.rulebook.kept


def _rounds_ahead(game: ClubGame) -> dict[str, int]:
    last = game.settings.rounds or game.round + ROUNDS_AHEAD
    return {f"Round {number}": number for number in range(game.round + 1, min(last, game.round + 100) + 1)}


def _removable(book: Rulebook) -> dict[str, Award | FigureRule]:
    awards = {sentences.award_label(book, award)[:100]: award for award in book.awards}
    return awards | {f"The figure {rule.name}": rule for rule in _own_figures(book)}


def _new_award_form(game: ClubGame, answers: Answers) -> Iterator[Field]:
    yield Pick("when", "What earns it?", {when: WHENS[when] for when in tabs.WHENS})
    if "when" in answers:
        yield from _award_form(game, None, answers, answers["when"])


def _award_form(game: ClubGame, old: Award | None, answers: Answers, when: str = "tick") -> Iterator[Field]:
    book = coming(game)
    figures, when = dict.fromkeys((rule.name for rule in _own_figures(book)), ""), old.when if old else when
    award = old or Award("tick", next(iter(figures), ""), "1")
    if when == "tick":
        hint = "Such as Painted army. Players tick it when they report a game."
        yield Text("name", "What is the box called?", hint=hint, prefill=award.name, examples=("Painted army", "Story"))
    if figures:
        label = f"How many {next(iter(figures))}?" if len(figures) == 1 else "How much?"
        examples = ("3", "-1", "d6")
        yield Text("amount", label, hint=AMOUNTS, required=not book.tables, prefill=award.amount, examples=examples)
    if len(figures) > 1:
        yield Pick("figure", "Of which figure?", figures, required=not book.tables, prefill=award.figure or None)
    if book.tables:
        tables = dict.fromkeys(book.table, "")
        yield Pick("table", "A table to roll on", tables, required=False, prefill=award.table or None)
    if when != "round":
        hint = "For each faction. Empty: no limit."
        most = award.most_per_round
        yield Number("most_per_round", "Most times a round", 1, 999, hint=hint, required=False, prefill=most)
    has_both_kinds = game.settings.extra_games and game.settings.pairing != "free"
    if (has_both_kinds and when not in ("round", "bye")) or award.games != "all":
        yield Pick("games", "In which games?", GAMES, prefill=award.games)


def _figure_form(game: ClubGame, answers: Answers) -> Iterator[Field]:
    rules = {rule.name: rule for rule in _own_figures(coming(game))}
    yield Pick("figure", "Which figure?", dict.fromkeys([*rules, NEW_FIGURE], ""))
    if "figure" not in answers:
        return
    rule = rules.get(answers["figure"], FigureRule(""))
    if _can_rename(game, rule):
        yield Text("name", "Its name", LONGEST_NAME, prefill=rule.name, examples=("Glory", "Supplies"))
    yield Text("start", "Each faction starts with", hint=AMOUNTS, prefill=rule.start, examples=("0", "2d6"))
    yield Text("each_round", "Added each round, from round 2", prefill=rule.each_round, examples=("0", "-1", "d3"))
    yield Number(
        "most", "The most it can be", 1, tabs.LARGEST, hint="Empty: no limit.", required=False, prefill=rule.most
    )
    hint = "1 orders the standings, and 2 breaks its ties. Empty: it does not rank."
    yield Number("rank", "Its rank", 1, 99, hint=hint, required=False, prefill=rule.rank)
    seen_by = {"everyone": "", "owner": "A secret, from the coordinator too"}
    yield Pick("seen_by", "Who sees it?", seen_by, hint=f"Now: {rule.seen_by}." * bool(rule.name), prefill=rule.seen_by)


def _round_form(game: ClubGame, answers: Answers) -> Iterator[Field]:
    book, rounds = coming(game), _rounds_ahead(game)
    yield Pick("round", "Which round?", {name: book.round(number).title for name, number in rounds.items()})
    if answers.get("round") in rounds:
        rule = book.round(rounds[answers["round"]])
        yield Text("title", "Title", tabs.LONGEST_TITLE, required=False, prefill=rule.title, examples=("Ambush",))
        hint = "Posted as the round opens."
        yield Text("text", "Mission or points limit", tabs.LONGEST_TEXT, hint=hint, required=False, prefill=rule.text)
        pairings = dict.fromkeys(tabs.PAIRINGS, "")
        yield Pick(
            "pairing",
            "Its own pairing",
            pairings,
            hint="Empty: as usual.",
            required=False,
            prefill=rule.pairing or None,
        )
