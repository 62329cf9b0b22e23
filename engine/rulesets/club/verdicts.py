"""The coordinator's entering, changing and voiding of games, each shown first for a Confirm."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from engine.audiences import EVERYONE
from engine.effects import Effects
from engine.fields import Field, Pick, Text
from engine.game import COORDINATOR, FactionId
from engine.names import find, find_all, key, numbered
from engine.prompts import Answers, Prompt, reason_field
from engine.refusal import (
    NotAllowed,
    Refusal,
    Unreadable,
    WrongStep,
    require_within,
)
from engine.rulesets.club import archive, figures, games, payout, reporting, stakes
from engine.rulesets.club.commands import Change, Enter, Settle
from engine.rulesets.club.payout import Statements
from engine.rulesets.club.state import GAMES, Battle, ClubGame, Outcome
from engine.typed import NOTHING, is_blank
from engine.wording import clipped, quoted

DRAW, VOID, BOTH, BYE, NONE = "A draw", "Void", "Both forfeited", "A bye", "None"
MOST_PLAYERS = 8
Outcomes = dict[FactionId, Outcome]


def duties(game: ClubGame) -> Iterator[Prompt]:
    """Ask the coordinator to settle each dispute, and each meeting of more than two."""
    for battle in game.pending:
        if len(battle.seats) > 2 or (battle.outcome and battle.outcome.disputers):
            owed, form = f"settle {game.title(battle)}" * (not battle.carried), partial(_settle_form, game, battle)
            yield Prompt(f"Settle {game.title(battle)}", Settle, form, {"battle": battle.id}, owed, lasting=True)


def corrections(game: ClubGame) -> Iterator[Prompt]:
    if any(_rounds_with_games(game)):
        form = partial(_change_form, game)
        yield Prompt("Change a game", Change, form, aside=True, lasting=True, about=("round", "game"))


def prompts(game: ClubGame) -> Iterator[Prompt]:
    yield from corrections(game)
    yield Prompt("Enter a game", Enter, partial(_enter_form, game), aside=True, lasting=True)


def settle(game: ClubGame, actor: FactionId, command: Settle, effects: Effects) -> str:
    battle = next((battle for battle in game.pending if battle.id == command.battle), None)
    if actor != COORDINATOR or battle is None:
        raise Refusal("That game is not waiting for you to settle it.")
    _fill(game, battle, _read_result(game, battle, command.result), command.score, command.ticks)
    return _finish(game, effects, battle, command.stake)


def enter(game: ClubGame, actor: FactionId, command: Enter, effects: Effects) -> str:
    """Enter a game. One of two who have an unfinished game in that round is that game."""
    if actor != COORDINATOR:
        raise NotAllowed("Only the coordinator enters games. Report your own with /club result.")
    number = _read_round(game, command.round)
    winners, losers, drew = (game.find_all(texts) for texts in (command.winners, command.losers, command.drew))
    groups: dict[Outcome, list[FactionId]] = {"win": winners, "draw": drew, "loss": losers}
    outcomes = {faction: outcome for outcome, factions in groups.items() for faction in factions}
    if len(outcomes) < len(winners) + len(losers) + len(drew):
        raise Refusal("Each faction can have only one outcome in a game.")
    if (drew or not losers) if winners else len(drew) < 2:
        raise Refusal("Name those who won and those who lost, or at least two who drew.")
    require_within(len(outcomes), 2, MOST_PLAYERS, "The number of players")
    same_round = [battle for battle in game.pending if battle.round == number]
    battle = next((battle for battle in same_round if battle.seats.keys() == outcomes.keys()), None)
    if battle is None:
        others = [other for other in (*same_round, *archive.round_of(game, number).battles) if not other.void]
        if any(other.seats.keys() == outcomes.keys() for other in others):
            effects.warn(f"They already have a game in round {number}, and this would be another.", "another", number)
        # It stands in for a pairing unless the round had none, or one of its players has had theirs.
        paired = {faction for other in others if not other.extra for faction in other.seats}
        is_extra = archive.round_of(game, number).is_free or not paired.isdisjoint(outcomes)
        battle = game.new_battle(list(outcomes), extra=is_extra)
        battle.round, battle.stakes = number, game.stakes if number == game.round else "none"
        if number == game.round and not is_extra:
            game.unpaired = [faction for faction in game.unpaired if faction not in outcomes]
    _fill(game, battle, outcomes, command.score, command.ticks, order=list(outcomes))
    return _finish(game, effects, battle, command.stake)


def change(game: ClubGame, actor: FactionId, command: Change, effects: Effects) -> str:
    earlier = find(command.game, _games(game, _read_round(game, command.round)), "game in that round")
    if earlier in game.pending:
        if is_blank(command.result):
            raise Refusal(f"{game.title(earlier)} has no result yet, so say what it was.")
        _fill(game, earlier, _read_result(game, earlier, command.result), command.score, command.ticks)
        return _finish(game, effects, earlier, "")
    battle, places = payout.editable(earlier), figures.places(game)
    unchanged = None if earlier.void else {faction: seat.outcome or "bye" for faction, seat in earlier.seats.items()}
    outcomes = unchanged if is_blank(command.result) else _read_result(game, battle, command.result)
    _fill(game, battle, outcomes, command.score, command.ticks)
    if _facts(battle) == _facts(earlier):
        raise Refusal("That is how the game stands, so nothing was changed.")
    for faction, seat in battle.seats.items() if earlier.void and battle.extra else ():
        seat.earns = games.has_room(game, battle.round, faction)
    statements = payout.pay(game, effects, battle, earlier)
    if any(win.battle == battle.id for win in game.wins) or (battle.round, game.step) == (game.round, GAMES):
        stakes.count_win(game, battle)
    stakes.review_prize(game, effects, battle)
    was, now = games.headline(game, earlier), games.headline(game, battle)
    news = [f"Round {battle.round}: {was}.", *[f"Now: {now}."] * (was != now)]
    for faction, seat in battle.seats.items():
        if seat.ticks != earlier.seats[faction].ticks and not battle.void:
            news.append(games.ticked(game, faction, seat.ticks or ["nothing"]))
    stay = ["Holdings stay as they are. /gm correct moves one."] * (battle.stakes != "none")
    stay = ["Holdings and markers stay as they are. /gm correct moves them."] if battle.place else stay
    _preview(game, effects, news, statements, places, [*_doubts(game, battle), *stay], (_gist(earlier), _gist(battle)))
    return "\n".join([*news, *_moves(game, statements), *_climbs(game, places)])


def _finish(game: ClubGame, effects: Effects, battle: Battle, stake: str) -> str:
    if battle.void:
        games.void(game, effects, battle)
        effects.warn(news := f"{games.headline(game, battle)}.", "void", battle.id)
        effects.note(news)
        for faction in battle.seats:
            effects.whisper(faction, "A game is voided", news)
        return news
    account, places = battle.outcome, figures.places(game)
    stake = stakes.read(game, battle, stake) or (account.stake if account and not battle.drawn else "")
    statements, moved = games.finish(game, effects, battle, stake, *(account.story, account.photo) if account else ())
    kind = ", as an extra game" * (battle.extra and not archive.round_of(game, battle.round).is_free)
    news = f"Round {battle.round}{kind}: {games.headline(game, battle)}."
    unpaid = [f"{game.name(f)} is past the round's extra games." for f, seat in battle.seats.items() if not seat.earns]
    moved *= battle.stakes != "drawn"
    more = [*_doubts(game, battle), *unpaid, *moved]
    _preview(game, effects, [news], statements, places, more, (_gist(battle), moved))
    effects.note("(Entered by the coordinator.)")
    return news


def _preview(
    game: ClubGame,
    effects: Effects,
    news: list[str],
    statements: Statements,
    places: dict[FactionId, int],
    more: list[str],
    facts: object,
) -> None:
    """Show what will move, but neither a secret figure nor a die that is yet to be rolled.

    `facts` stand for the `news` and `more`, whose words change when a faction is renamed.
    """
    # Secret income moves no place, and whether it has dice would tell what its owner holds.
    earnings = (earning for statement in statements.values() for earning in statement.earnings)
    has_dice = any(earning.fresh and (earning.audience == EVERYONE or bool(earning.text)) for earning in earnings)
    moves = list(_moves(game, statements, foreseen=True)) or ["No public figure moves."]
    secrets = ["Secret figures follow, and only their owners are told."] * any(f.private for f in figures.figures(game))
    text = "\n".join([*news, *moves, *(() if has_dice else _climbs(game, places)), *more, *secrets])
    paid = {faction: statement.words(game, foreseen=True) for faction, statement in statements.items()}
    climbs = {f: (places[f], place) for f, place in figures.places(game).items() if place != places[f] and not has_dice}
    effects.warn(text, "verdict", facts, paid, climbs)


def _gist(battle: Battle) -> object:
    """Return what a preview says of a game. A new one's id is left out, since any other game may take it first."""
    seats = {faction: (seat.outcome, seat.score, seat.ticks, seat.earns) for faction, seat in battle.seats.items()}
    return battle.round, battle.extra, battle.void, seats


def _moves(game: ClubGame, statements: Statements, *, foreseen: bool = False) -> Iterator[str]:
    for faction, statement in statements.items():
        if words := statement.words(game, foreseen=foreseen):
            yield f"{game.name(faction)}: {' · '.join(words)}"


def _climbs(game: ClubGame, before: dict[FactionId, int]) -> Iterator[str]:
    moved = {faction: place for faction, place in figures.places(game).items() if place != before[faction]}
    farthest = sorted(moved, key=lambda faction: -abs(moved[faction] - before[faction]))[:MOST_PLAYERS]
    yield from (f"{game.name(faction)}: place {before[faction]} → {moved[faction]}" for faction in farthest)
    if others := len(moved) - len(farthest):
        yield f"The places of {others} more change."


def _facts(battle: Battle) -> object:
    return battle.void or [(seat.outcome, seat.score, set(seat.ticks)) for seat in battle.seats.values()]


def _fill(
    game: ClubGame,
    battle: Battle,
    outcomes: Outcomes | None,
    score: str,
    ticks: Iterable[str],
    order: list[FactionId] | None = None,
) -> None:
    """Write a verdict into a game. No outcomes make it void, and a score or ticks left out stay as they were."""
    battle.void, before = outcomes is None, {faction: seat.outcome for faction, seat in battle.seats.items()}
    account, ticks = battle.outcome, [text for text in ticks if text.strip()]
    scores = {} if key(score) in NOTHING else games.read_scores(score, order or list(battle.seats))
    boxes = {**_boxes(game, battle), NONE: (COORDINATOR, "")}
    ticked = find_all(ticks, boxes, "tick, written as faction: tick,")
    for faction, seat in battle.seats.items():
        if account:
            has_winner = outcomes and account.winner == next((f for f in outcomes if outcomes[f] == "win"), None)
            seat.score, seat.ticks = account.scores.get(faction) if has_winner else None, account.ticks.get(faction, [])
        seat.outcome = outcomes[faction] if outcomes else seat.outcome
        if score.strip():
            seat.score = scores.get(faction)
        if ticks:
            kept = [tick for owner, tick in ticked if owner == faction]
            seat.ticks, seat.struck = kept, seat.struck or not set(seat.ticks) <= set(kept)
        if seat.outcome in ("bye", "forfeit"):
            seat.score, seat.ticks = None, []
        seat.unseen, seat.challenged = [], False
    if not score.strip() and outcomes != before and (ahead := _losers_ahead(battle)):
        raise Refusal(f"The score has {game.names(ahead)} ahead. Give the score as well, or none.")


def _losers_ahead(battle: Battle) -> list[FactionId]:
    winning = [] if battle.void else [battle.seats[faction].score or 0 for faction in battle.those("win")]
    return [f for f in battle.those("loss") if winning and (battle.seats[f].score or 0) > max(winning)]


def _doubts(game: ClubGame, battle: Battle) -> list[str]:
    """A form shows the old score, which is easily left the wrong way round. But some games are won from behind."""
    ahead = _losers_ahead(battle)
    return [f"⚠️ The score has {game.names(ahead)} ahead. If that is wrong, cancel and turn it round."] * bool(ahead)


def _results(game: ClubGame, battle: Battle) -> dict[str, Outcomes | None]:
    """Return every result that a game can be given, but for several winners at once."""
    seats = battle.seats

    def apart(faction: FactionId, own: Outcome, others: Outcome) -> Outcomes:
        return {other: own if other == faction else others for other in seats}

    if len(seats) == 1:
        return {BYE: dict.fromkeys(seats, "bye"), VOID: None}
    results: dict[str, Outcomes | None] = {f"{game.name(f)} won": apart(f, "win", "loss") for f in seats}
    results[DRAW] = dict.fromkeys(seats, "draw")
    if len(seats) == 2:
        results |= {f"{game.name(f)} forfeited": apart(f, "forfeit", "bye") for f in seats}
        results[BOTH] = dict.fromkeys(seats, "forfeit")
    return results | {VOID: None}


def _read_result(game: ClubGame, battle: Battle, texts: str | tuple[str, ...]) -> Outcomes | None:
    results = _results(game, battle)
    spellings = {game.name(f): results.get(f"{game.name(f)} won") for f in battle.seats if len(battle.seats) > 1}
    chosen = find_all([texts] if isinstance(texts, str) else texts, spellings | results, "result")
    if len(chosen) == 1:
        return chosen[0]
    winners = {faction for outcomes in chosen for faction, outcome in (outcomes or {}).items() if outcome == "win"}
    if len(winners) != len(chosen) or not 0 < len(winners) < len(battle.seats):
        raise Refusal("Give one result, or several winners who are not all the players.")
    return {faction: "win" if faction in winners else "loss" for faction in battle.seats}


def _boxes(game: ClubGame, battle: Battle) -> dict[str, tuple[FactionId, str]]:
    names = games.ticks_of(game, battle.round)
    return {f"{game.name(faction)}: {tick}": (faction, tick) for faction in battle.seats for tick in names}


def _read_round(game: ClubGame, text: str) -> int:
    if not game.round:
        raise WrongStep("There are no games until the campaign has started.")
    match = re.fullmatch("(?:round|r)?([0-9]{0,4})", key(text))
    if not match:
        raise Unreadable(f"{quoted(text)} is not a round. Give its number.")
    number = int(match[1] or game.round)
    require_within(number, 1, game.round, "The round")
    return number


def _games(game: ClubGame, number: int) -> dict[str, Battle]:
    """Return a round's games under names that stay the same as they finish."""
    battles = [*archive.round_of(game, number).battles, *(b for b in game.pending if b.round == number)]
    named: dict[str, Battle] = {}
    for battle in sorted(battles, key=lambda battle: battle.id):
        name = clipped(game.title(battle).removesuffix(f" (round {number})"), 90)
        named[numbered(name, named) if name in named else name] = battle
    return named


def _rounds_with_games(game: ClubGame) -> Iterator[int]:
    """Yield the latest first."""
    unfinished = {battle.round for battle in game.pending}
    return (n for n in range(game.round, 0, -1) if n in unfinished or archive.round_of(game, n).battles)


def _pick_round(game: ClubGame, numbers: Iterable[int]) -> Pick:
    return Pick("round", "Which round?", {f"Round {n}": game.rulebook.round(n).title for n in numbers})


def _change_form(game: ClubGame, answers: Answers) -> Iterator[Field]:
    yield _pick_round(game, _rounds_with_games(game))
    # What was typed may name no round or no game. The command itself then says so.
    with suppress(Refusal):
        if "round" in answers:
            named = _games(game, _read_round(game, answers["round"]))
            notes = {
                name: games.headline(game, b) if b not in game.pending else "No result" for name, b in named.items()
            }
            yield Pick("game", "Which game?", notes)
            if "game" in answers:
                yield from _verdict_fields(game, find(answers["game"], named, "game"))
                yield reason_field()


def _settle_form(game: ClubGame, battle: Battle, answers: Answers) -> Iterator[Field]:
    yield from _verdict_fields(game, battle)
    if battle.stakes == "named":
        yield from stakes.form(game, battle, battle.seats, battle.outcome.stake if battle.outcome else "")


def _verdict_fields(game: ClubGame, battle: Battle) -> Iterator[Field]:
    """Ask for a game's result, showing the one that it has, or that has been reported."""
    seats = reporting.seats(battle, battle.outcome) if battle.outcome else battle.seats
    results, now = _results(game, battle), None if battle.void else {f: seat.outcome for f, seat in seats.items()}
    shown = [name for name, outcomes in results.items() if outcomes == now]
    shown = shown or [f"{game.name(faction)} won" for faction in battle.those("win")]
    many = len(seats) > 2
    yield Pick(
        "result", "The result", dict.fromkeys(results, ""), many, prefill=shown if many else next(iter(shown), None)
    )
    if len(seats) == 1:
        return
    score = "-".join(str(seat.score) for seat in seats.values() if seat.score is not None)
    hint = f"In this order: {', '.join(map(game.name, seats))}. Or none"
    yield Text("score", "The score", games.LONGEST_SCORE, required=False, hint=hint, prefill=score)
    if boxes := _boxes(game, battle):
        ticked = [name for name, (faction, tick) in boxes.items() if tick in seats[faction].ticks]
        yield Pick("ticks", "Ticks", dict.fromkeys([*boxes, NONE], ""), True, prefill=ticked or [NONE])


def _enter_form(game: ClubGame, answers: Answers) -> Iterator[Field]:
    yield replace(_pick_round(game, range(game.round, 0, -1)), prefill=game.this_round)
    names = dict.fromkeys(game.by_name(), "")
    for name, label in (("winners", "Who won?"), ("losers", "Who lost?"), ("drew", "Or, who drew?")):
        yield Pick(name, label, names, many=True, required=False)
    yield Text("score", "The score", games.LONGEST_SCORE, required=False, hint="The winner's first: 12-7")
