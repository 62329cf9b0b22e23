"""Finishing a game, and telling of it."""

import re
from collections.abc import Iterable, Iterator, Sequence

from engine.audiences import EVERYONE
from engine.effects import Effects
from engine.game import FactionId
from engine.refusal import Unreadable
from engine.reports import Line, Report, Section, row
from engine.rulesets.club import archive, figures, meetings, payout, stakes
from engine.rulesets.club.payout import Statements
from engine.rulesets.club.state import Battle, ClubGame
from engine.wording import clipped, listed, quoted

HIGHEST_SCORE = 99_999
LONGEST_SCORE = 100


def read_scores(text: str, factions: Sequence[FactionId]) -> dict[FactionId, int]:
    """Return the points in `12-7`, which has a number for each faction in turn."""
    if not text.strip():
        return {}
    pieces = re.split(r"\s*(?:[-–—−:/,]|to|v)\s*|\s+", text.strip().lower()[: LONGEST_SCORE + 1])
    if len(pieces) != len(factions) or not all(re.fullmatch("[0-9]{1,5}", piece) for piece in pieces):
        example = "-".join(["12", *["7"] * (len(factions) - 1)])
        raise Unreadable(
            f"{quoted(text)} is not a score. Give {len(factions)} whole numbers up to {HIGHEST_SCORE}, as in {example}."
        )
    return dict(zip(factions, map(int, pieces), strict=True))


def has_room(game: ClubGame, number: int, faction: FactionId) -> bool:
    """Tell whether one more extra game in a round would earn a faction its awards."""
    round = archive.round_of(game, number)
    seats = (battle.seats.get(faction) for battle in round.battles if battle.extra and not battle.void)
    return sum(seat is not None and seat.earns for seat in seats) < round.extra_games


def finish(
    game: ClubGame, effects: Effects, battle: Battle, stake: str = "", story: str = "", photo: str = ""
) -> tuple[Statements, list[str]]:
    """Pay for a game whose seats have their outcomes, and post it. Return what was paid, and what became of stakes."""
    game.pending = [other for other in game.pending if other is not battle]
    game.forfeits = [forfeit for forfeit in game.forfeits if forfeit.battle != str(battle.id)]
    battle.outcome = None
    for faction, seat in battle.seats.items():
        seat.earns = not battle.extra or has_room(game, battle.round, faction)
        if game.settings.income == "after each game":
            seat.held = [name for name in game.holdings_of(faction) if game.rulebook.holding[name].income]
    if battle.round != game.round:
        game.late[battle.id] = battle.round
    statements = payout.pay(game, effects, battle)
    moved = [*meetings.settle(game, effects, battle), *stakes.settle(game, effects, battle, stake)]
    if len(battle.seats) > 1:
        effects.note(f"{headline(game, battle)}.")
        lines: list[Line] = [*filter(None, story.splitlines())]
        sections = [Section("The result", [*takings(game, battle, statements), *moved]), _table(game, battle.seats)]
        colour = next((game.factions[winner].colour for winner in battle.those("win")), None)
        title = clipped(f"⚔️ {headline(game, battle)}", 250)
        footer = f"Round {battle.round}" + " · an extra game" * (battle.extra and game.pairing != "free")
        effects.tell(Report(EVERYONE, title, lines, sections, colour, photo or None, footer))
    return statements, moved


def forfeit(game: ClubGame, effects: Effects, battle: Battle, *absent: FactionId) -> None:
    """Finish a game that some did not turn up for. With nobody absent, it is a bye."""
    if len({game.side_of(faction) for faction in battle.seats if faction not in absent}) > 1:
        for faction in absent:
            meetings.leave(game, effects, battle, faction)
        return
    for faction, seat in battle.seats.items():
        seat.outcome = "forfeit" if faction in absent else "bye"
    finish(game, effects, battle)


def void(game: ClubGame, effects: Effects, battle: Battle) -> None:
    """Call off a game that has no result. The markers that came to it go back."""
    drop(game, battle)
    meetings.announce(game, effects, meetings.settle(game, effects, battle))


def drop(game: ClubGame, battle: Battle) -> None:
    """Forget a game that has no result."""
    game.pending.remove(battle)
    game.forfeits = [forfeit for forfeit in game.forfeits if forfeit.battle != str(battle.id)]


def headline(game: ClubGame, battle: Battle) -> str:
    """Return a finished game in a few words, such as `Ann beat Bob 12–7`."""
    winners, losers, drew = battle.those("win"), battle.those("loss"), battle.those("draw")
    absent, present = battle.those("forfeit"), battle.those("bye")
    if battle.void:
        return f"{game.title(battle)} is void"
    if absent:
        return f"{game.names(absent)} forfeited" + f" to {game.names(present)}" * bool(present)
    if present:
        return f"{game.names(present)} had a bye"
    points = [battle.seats[faction].score for faction in (*winners, *drew, *losers)]
    score = "" if None in points else f" {'–'.join(map(str, points))}"
    if winners:
        return f"{game.names(winners)} beat {game.names(losers)}{score}"
    return f"{game.names(drew)} drew{f', ahead of {game.names(losers)}' * bool(losers)}{score}"


def takings(game: ClubGame, battle: Battle, statements: Statements) -> Iterator[Line]:
    """Yield what each player has had from a game, as far as that is public."""
    for faction, statement in statements.items():
        seat = battle.seats[faction]
        words = statement.words(game) if seat.earns else ["no awards: past this round's extra games"]
        if words or seat.ticks:
            yield row(game.banner(faction), *words, *(f"☑️ {tick}" for tick in seat.ticks))


def standing(game: ClubGame, faction: FactionId, place: int) -> Line:
    """Return a faction's row of the table, with the figures that rank it."""
    ranked = (figure(game.has(faction, figure)) for figure in game.rulebook.ranking if not figure.private)
    return row(f"{place} · {game.name(faction)}", *ranked)


def ticks_of(game: ClubGame, number: int) -> dict[str, str]:
    """Return the ticks of a round under their own names, for finding them."""
    return {tick: tick for tick in archive.round_of(game, number).rulebook.ticks}


def ticked(game: ClubGame, faction: FactionId, ticks: Iterable[str]) -> str:
    return f"{game.name(faction)} ticks {listed(ticks)}."


def _table(game: ClubGame, players: Iterable[FactionId]) -> Section:
    places = figures.places(game)
    shown = {*players, *list(places)[:1]}
    return Section("The table", [standing(game, f, place) for f, place in places.items() if f in shown])
