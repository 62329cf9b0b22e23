"""Ticks. One that was in no agreed report is paid on its owner's word, in public, and the opponent can challenge it."""

from collections.abc import Iterable, Iterator
from functools import partial

from engine.audiences import EVERYONE
from engine.effects import Effects
from engine.fields import Field, Pick, pick_one, read_choice
from engine.game import COORDINATOR, FactionId
from engine.ledger import Figure
from engine.names import find, find_all, numbered
from engine.prompts import Answers, Default, Prompt
from engine.refusal import NotAllowed, Refusal, WrongStep
from engine.reports import Report
from engine.rulesets.club import archive, games, payout
from engine.rulesets.club.commands import AddTicks, Agree, Challenge, RuleOnTicks
from engine.rulesets.club.state import Battle, ClubGame
from engine.wording import listed

VERDICTS = {"Allow": "The ticks stay", "Strike": "What they paid is taken back"}


def read(game: ClubGame, battle: Battle, texts: Iterable[str]) -> list[str]:
    return find_all(texts, games.ticks_of(game, battle.round), "tick")


def form(game: ClubGame, battle: Battle | None, answers: Answers, ticked: list[str] | None = None) -> Iterator[Field]:
    if names := games.ticks_of(game, battle.round if battle else game.round):
        yield Pick("ticks", "Tick what applies to you", dict.fromkeys(names, ""), True, required=False, prefill=ticked)


def prompts(game: ClubGame, actor: FactionId) -> Iterator[Prompt]:
    if game.rulebook.ticks and _open_to_ticks(game, actor):
        yield Prompt("Add a tick", AddTicks, partial(_adding, game, actor), aside=True, lasting=True)
    for battle in archive.recent(game):
        for faction in _challengeable(battle, actor)[:1]:
            label = f"Challenge {game.whose(faction)} ticks"
            yield Prompt(label, Challenge, subject={"battle": battle.id}, aside=True, lasting=True, rare=True)


def duties(game: ClubGame) -> Iterator[Prompt]:
    """Ask the coordinator about each challenge."""
    for battle in archive.recent(game):
        for faction, seat in battle.seats.items():
            if seat.challenged:
                whose, subject = game.whose(faction), {"battle": battle.id, "faction": faction}
                fields = [Pick("verdict", f"{game.title(battle)}: {listed(seat.unseen)}", VERDICTS)]
                default = Default(RuleOnTicks(battle.id, faction, "Strike"), f"{whose} challenged ticks are struck")
                owed, ask = f"rule on {whose} ticks", partial(_fixed, fields)
                yield Prompt(f"Rule on {whose} ticks", RuleOnTicks, ask, subject, owed, default, lasting=True)


def unsettled(game: ClubGame, faction: FactionId, figure: Figure) -> int:
    """Return how much of a figure a faction has from ticks that can still be struck."""
    total = 0
    for battle in archive.recent(game):
        if (seat := battle.seats.get(faction)) and seat.unseen:
            awards = enumerate(archive.round_of(game, battle.round).rulebook.awards)
            numbers = {str(n) for n, award in awards if award.when == "tick" and award.name in seat.unseen}
            paid = (p.paid for p in seat.payments if p.figure == figure.name and p.source.split()[0] in numbers)
            total += max(0, sum(paid))
    return total


def add(game: ClubGame, actor: FactionId, command: AddTicks | Agree, effects: Effects) -> str:
    choices = _open_to_ticks(game, actor)
    if not choices:
        raise WrongStep("You have no agreed game in this round that can take another tick.")
    earlier = find(command.opponent, choices, "opponent of this round") if command.opponent else [*choices.values()][-1]
    battle = payout.editable(earlier)
    seat = battle.seats[actor]
    new = [tick for tick in read(game, battle, command.ticks) if tick not in seat.ticks]
    if not new:
        raise Refusal(f"Name a tick that you do not have yet in {game.title(battle)}.")
    seat.ticks, seat.unseen = seat.ticks + new, seat.unseen + new
    words = payout.pay(game, effects, battle, earlier)[actor].words(game)
    news = f"{game.title(battle)}: {games.ticked(game, actor, new)}"
    effects.note(news)
    effects.tell(Report(EVERYONE, "☑️ A tick is added", [news, " · ".join(words)]))
    return f"{news} {' · '.join(words)}".strip()


def challenge(game: ClubGame, actor: FactionId, command: Challenge, effects: Effects) -> str:
    for battle in archive.recent(game):
        for faction in _challengeable(battle, actor) if battle.id == command.battle else ():
            battle.seats[faction].challenged = True
            news = f"{game.name(actor)} challenges {game.whose(faction)} ticks in {game.title(battle)}."
            effects.note(news)
            effects.whisper(faction, "Your ticks are challenged", f"{news} The coordinator will rule on them.")
            effects.call(COORDINATOR)
            return f"{news} The coordinator will rule on them."
    raise Refusal("That game has no tick that you have not agreed to.")


def rule(game: ClubGame, actor: FactionId, command: RuleOnTicks, effects: Effects) -> str:
    earlier = next((battle for battle in archive.recent(game) if battle.id == command.battle), None)
    if actor != COORDINATOR or earlier is None or not earlier.seats[command.faction].challenged:
        raise NotAllowed("No challenge is waiting for your ruling.")
    battle, allowed = payout.editable(earlier), read_choice(command.verdict, VERDICTS, "verdict") == "Allow"
    seat = battle.seats[command.faction]
    ruling = f"{game.whose(command.faction)} {listed(seat.unseen)} in {game.title(battle)}"
    if not allowed:
        seat.ticks, seat.struck = [tick for tick in seat.ticks if tick not in seat.unseen], True
    seat.unseen, seat.challenged = [], False
    statement = payout.pay(game, effects, battle, earlier).get(command.faction)
    news = f"The coordinator {'allows' if allowed else 'strikes'} {ruling}."
    effects.note(news)
    effects.tell(Report(EVERYONE, "⚖️ A ruling", [news, " · ".join(statement.words(game) if statement else ())]))
    return news


def _fixed(fields: list[Pick], answers: Answers) -> list[Pick]:
    return fields


def _challengeable(battle: Battle, actor: FactionId) -> list[FactionId]:
    seats = battle.seats if actor in battle.seats else {}
    return [faction for faction, seat in seats.items() if faction != actor and seat.unseen and not seat.challenged]


def _open_to_ticks(game: ClubGame, actor: FactionId) -> dict[str, Battle]:
    """Return this round's games to which a faction can add a tick, under their opponents' names."""
    choices: dict[str, Battle] = {}
    for battle in game.played_by(actor):
        seat = battle.seats[actor]
        if seat.earns and not seat.struck and len(seat.ticks) < len(game.rulebook.ticks):
            choices[numbered(game.name(battle.opponent(actor)), choices)] = battle
    return choices


def _adding(game: ClubGame, actor: FactionId, answers: Answers) -> Iterator[Field]:
    yield pick_one("opponent", "Your game against", _open_to_ticks(game, actor))
    yield Pick("ticks", "Tick what applies to you", dict.fromkeys(game.rulebook.ticks, ""), many=True)
