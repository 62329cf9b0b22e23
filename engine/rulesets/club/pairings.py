"""A round's pairings: drawn, by the standings or by hand, and what becomes of those that are not played."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations

from engine.audiences import EVERYONE
from engine.effects import Effects
from engine.fields import Field, Pick, read_choice
from engine.game import COORDINATOR, FactionId
from engine.names import find, same
from engine.prompts import Answers, Default, Prompt
from engine.refusal import NotAllowed, Refusal, Unreadable, WrongStep
from engine.reports import Line, Report, Strong
from engine.rulesets.club import archive, figures, games, payout, stakes
from engine.rulesets.club.commands import FinishPairing, Pair, Unplayed
from engine.rulesets.club.matching import match
from engine.rulesets.club.state import GAMES, Battle, ClubGame
from engine.wording import listed, quoted

BYE, ALL = "Bye", "All of them"
AT_RANDOM, LEFT_OUT = "Pair them at random", "Leave them out"
CARRY, VOID, BOTH = "Carry over", "Void", "Forfeit"
FATES = {CARRY: "It can be played later, and counts in its own round", VOID: "Nobody earns anything"}


def open_round(game: ClubGame, effects: Effects) -> list[Line]:
    present = [faction for faction in game.factions if faction not in effects.away]
    if game.pairing == "free":
        return ["Arrange your own games, and report each one."]
    if game.pairing == "map":
        return []
    away = [faction for faction in game.factions if faction not in present]
    absence = [f"Away, and not paired: {game.names(away)}."] * bool(away)
    if game.pairing == "by hand":
        game.unpaired = present if len(present) > 1 else []
        return ["The coordinator sets the pairings.", *absence]
    _pair_by_rule(game, effects, present)
    return [*lines(game), *absence]


def lines(game: ClubGame) -> Iterator[Line]:
    """Yield this round's pairings that have yet to be played, and its byes."""
    for battle in game.pending:
        if not battle.extra and battle.round == game.round:
            yield (Strong(game.title(battle)), f" · for {listed(battle.drawn)}" * bool(battle.drawn))
    if byes := [
        faction for battle in game.played if len(battle.seats) == 1 and not battle.void for faction in battle.seats
    ]:
        yield f"A bye for {game.names(byes)}."


def prompts(game: ClubGame) -> Iterator[Prompt]:
    """Yield the coordinator's prompts in the Games step."""
    if game.unpaired:
        has_begun = any(not b.extra and b.round == game.round for b in (*game.pending, *game.played))
        default = Default(FinishPairing(LEFT_OUT), "those not paired sit the round out") if has_begun else None
        yield Prompt("Pair two factions", Pair, partial(_pair_form, game), owed="set the pairings", default=default)
        rest = [Pick("rest", f"Not yet paired: {len(game.unpaired)}", {AT_RANDOM: "With no rematch", LEFT_OUT: ""})]
        yield Prompt("Finish the pairings", FinishPairing, lambda answers: rest)
    else:
        yield Prompt("Change a pairing", Pair, partial(_pair_form, game), aside=True)
    if any(not battle.carried for battle in game.pending):
        yield Prompt("Unplayed games", Unplayed, partial(_unplayed_form, game), aside=True)


def pair(game: ClubGame, actor: FactionId, command: Pair, effects: Effects) -> str:
    """Set pairings. Two who lose their opponents by it play each other, and one alone has a bye."""
    _require_coordinator(game, actor)
    wanted = _read_pairs(game, command)
    named = [faction for pair in wanted for faction in pair]
    if twice := [faction for faction, times in Counter(named).items() if times > 1]:
        raise Refusal(f"{game.names(twice)} can have only one pairing a round.")
    current = [b for b in (*game.pending, *game.played) if not (b.extra or b.void or b.place) and b.round == game.round]
    broken = [battle for battle in current if not battle.seats.keys().isdisjoint(named)]
    wanted = [pair for pair in wanted if not any(battle.seats.keys() == set(pair) for battle in broken)]
    broken = [battle for battle in broken if any(faction in battle.seats for pair in wanted for faction in pair)]
    if not wanted:
        raise Refusal("That is how they are paired already.")
    for battle in broken:
        _break_up(game, effects, battle)
    orphans = [
        faction for battle in broken for faction in battle.seats if faction not in named and faction in game.factions
    ]
    is_setting = bool(game.unpaired)
    rest = [faction for faction in (*game.unpaired, *orphans) if faction not in named]
    game.unpaired = rest if is_setting and len(rest) > 1 else []
    if not game.unpaired:
        wanted += [rest[place : place + 2] for place in range(0, len(rest), 2)]
    titles = listed([game.title(_add(game, effects, pair)) for pair in wanted])
    if broken:
        text = f"In place of {listed(map(game.title, broken))}: {titles}."
        effects.warn(text, "pair", [list(battle.seats) for battle in broken], wanted)
    effects.note(f"The coordinator paired: {titles}.")
    if game.unpaired:
        return f"Paired: {titles}. Still to pair: {game.names(game.unpaired)}."
    _post(game, effects)
    return f"Paired: {titles}. The pairings are posted."


def finish(game: ClubGame, actor: FactionId, command: FinishPairing, effects: Effects) -> str:
    _require_coordinator(game, actor)
    rest, game.unpaired = game.unpaired, []
    if not rest:
        raise WrongStep("The pairings are already set.")
    if read_choice(command.rest, (AT_RANDOM, LEFT_OUT), "choice") == AT_RANDOM:
        _pair_by_rule(game, effects, rest)
    effects.note("The coordinator posted the pairings.")
    _post(game, effects)
    return "The pairings are posted."


def unplayed(game: ClubGame, actor: FactionId, command: Unplayed, effects: Effects) -> str:
    _require_coordinator(game, actor)
    battles = _unplayed(game, command.game)
    fates = _fates(game, battles)
    fate = read_choice(command.fate, fates, "fate")
    if fate == CARRY and game.settings.rounds is not None and game.round >= game.settings.rounds:
        raise WrongStep("This is the last round, so nothing can be carried over. Void or forfeit, or give more time.")
    titles = listed(map(game.title, battles))
    for battle in battles:
        if fate == CARRY:
            battle.carried = True
        elif fate == VOID:
            games.void(game, effects, battle)
        else:
            absent = [f for f in battle.seats if fate in (BOTH, f"{game.name(f)} forfeits")]
            games.forfeit(game, effects, battle, *absent)
    done = {CARRY: "Carried over", VOID: "Void", BOTH: "Forfeited by both sides"}.get(fate, fate)
    news = f"{done}: {titles}."
    effects.warn(f"{news} {fates[fate]}.", "unplayed", [battle.id for battle in battles], list(fates).index(fate))
    effects.note(news)
    if fate in FATES:
        effects.tell(Report(EVERYONE, "🗓️ Unplayed games", [news, f"{FATES[fate]}."], colour="orange"))
    return news


def _pair_by_rule(game: ClubGame, effects: Effects, factions: Sequence[FactionId]) -> None:
    met: Counter[frozenset[FactionId]] = Counter()
    for battle in archive.all_battles(game):
        met.update(map(frozenset, combinations(battle.seats, min(2, len(battle.seats)))))
    if game.pairing == "swiss":
        order = figures.by_standing(effects, "pairings", {faction: figures.rank(game, faction) for faction in factions})
    else:
        order = figures.shuffled(effects, "pairings", factions)
    for pair in match(order, met, game.teams):
        _add(game, effects, pair)


def _add(game: ClubGame, effects: Effects, factions: list[FactionId]) -> Battle:
    battle = game.new_battle(factions)
    if len(factions) == 1:
        games.forfeit(game, effects, battle)
    else:
        stakes.draw(game, effects, battle)
        game.pending.append(battle)
    return battle


def _break_up(game: ClubGame, effects: Effects, battle: Battle) -> None:
    if len(battle.seats) == 1:
        voided = payout.editable(battle)
        voided.void = True
        payout.pay(game, effects, voided, battle)
    elif battle.outcome or battle not in game.pending:
        raise Refusal(f"{game.title(battle)} already has a result or a report. Void that game first.")
    else:
        games.drop(game, battle)


def _post(game: ClubGame, effects: Effects) -> None:
    effects.tell(Report(EVERYONE, f"🆚 {game.this_round}: the pairings", list(lines(game)) or ["Nobody is paired."]))
    effects.call(*(faction for battle in game.pending if not battle.extra for faction in battle.seats))


def _require_coordinator(game: ClubGame, actor: FactionId) -> None:
    if actor != COORDINATOR:
        raise NotAllowed("Only the coordinator can do that.")
    game.require_step(GAMES, "Pairing")


def _read_pairs(game: ClubGame, command: Pair) -> list[list[FactionId]]:
    texts = [[command.first, command.second]] if command.first or command.second else []
    for line in filter(str.strip, re.split("\n" if "\n" in command.pairs else "[,;]", command.pairs)):
        texts.append(re.split(r"\s+(?:vs?\.?|versus)\s+", line.strip(), flags=re.IGNORECASE))
    advice = "Name two, as in Ann v Bob, or Ann v bye."
    for names in texts:
        if len(names) != 2 or not all(names):
            raise Unreadable(f"{quoted(' '.join(names))} is not a pairing. {advice}")
    if not texts:
        raise Unreadable(advice)
    pairs = [[game.find(name) for name in names if not same(name, [BYE])] for names in texts]
    if any(len(set(pair)) < max(1, len(pair)) for pair in pairs):
        raise Refusal("A pairing needs two different factions, or one and a bye.")
    return pairs


def _pair_form(game: ClubGame, answers: Answers) -> Iterator[Field]:
    names = dict.fromkeys(game.by_name(game.unpaired), "Not yet paired")
    for battle in game.pending:
        if not (battle.extra or battle.carried or battle.place):
            names |= {game.name(faction): f"Plays {game.name(battle.opponent(faction))}" for faction in battle.seats}
    names |= {name: "" for name in game.by_name() if name not in names}
    yield Pick("first", "Pair", names)
    yield Pick("second", "With", {**names, BYE: "No opponent"})


def _unplayed(game: ClubGame, text: str) -> list[Battle]:
    battles = [battle for battle in game.pending if not battle.carried]
    choices = {ALL: [battle for battle in battles if not battle.outcome], **{game.title(b): [b] for b in battles}}
    if not (chosen := find(ALL if same(text, ["all"]) else text, choices, "unplayed game")):
        raise Refusal("Every game has been reported.")
    return chosen


def _fates(game: ClubGame, battles: list[Battle]) -> dict[str, str]:
    players = battles[0].seats if len(battles) == 1 else ()
    one_side = {f"{game.name(faction)} forfeits": "The other earns what a bye does" for faction in players}
    return {**FATES, **one_side, BOTH: "Both sides lose, and earn nothing"}


def _unplayed_form(game: ClubGame, answers: Answers) -> Iterator[Field]:
    notes = {game.title(b): "Reported" if b.outcome else "" for b in game.pending if not b.carried}
    unreported = sum(not note for note in notes.values())
    yield Pick("game", "Which game?", {ALL: f"The {unreported} with no report", **notes} if unreported > 1 else notes)
    is_one = answers.get("game") in notes
    if "game" in answers:
        yield Pick("fate", "What becomes of it?", _fates(game, _unplayed(game, answers["game"]) if is_one else []))
