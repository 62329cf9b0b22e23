"""Every round's finished games. Those of past rounds are on the shelf, so that the state does not grow."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.audiences import Viewer
from engine.contract import Played
from engine.effects import Effects
from engine.rulesets.club.rulebook import Holding, Rulebook
from engine.rulesets.club.state import Battle, ClubGame, Round


def round_of(game: ClubGame, number: int) -> Round:
    """Return a round's games and rules, not to be changed. One played on paper goes by the rules now in force."""
    if number != game.round and _name(number) in game.shelf:
        return game.shelved(_name(number), Round)
    return Round(game.rulebook, game.extra_games, game.pairing == "free", game.played if number == game.round else [])


def all_battles(game: ClubGame) -> list[Battle]:
    """Return every game that has not been voided, finished or not."""
    finished = (battle for number in range(1, game.round + 1) for battle in round_of(game, number).battles)
    return [*(battle for battle in finished if not battle.void), *game.pending]


def recent(game: ClubGame) -> list[Battle]:
    """Return the games that were finished in this round, whichever round they count in."""
    late = (b for id, number in game.late.items() for b in round_of(game, number).battles if b.id == id)
    return [*game.played, *late]


def played(game: ClubGame, viewer: Viewer) -> Iterator[Played]:
    """Yield each faction's part in each finished game. All of it is public."""
    for battle in all_battles(game):
        for faction, seat in battle.seats.items():
            if seat.outcome:
                opponents = [other for other in battle.seats if other != faction]
                yield Played(battle.round, battle.id, faction, opponents, seat.outcome, seat.score, seat.ticks)


def keep(game: ClubGame, effects: Effects, battle: Battle) -> None:
    """Put a finished game with those of its round, in place of any earlier account of it."""
    round = round_of(game, battle.round)
    battles = list(({other.id: other for other in round.battles} | {battle.id: battle}).values())
    if battle.round == game.round:
        game.played = battles
    else:
        _shelve(effects, battle.round, replace(round, battles=battles))


def put_away(game: ClubGame, effects: Effects, number: int) -> None:
    """Shelve the round that has just ended."""
    _shelve(effects, number, round_of(game, game.round))
    game.played, game.late = [], {}


def _shelve(effects: Effects, number: int, round: Round) -> None:
    rules = round.rulebook
    per_game = effects.game.settings.income != "each round" or any(
        seat.held for battle in round.battles for seat in battle.seats.values()
    )
    paying = tuple(Holding(h.name, figure=h.figure, income=h.income) for h in rules.holdings if h.income and per_game)
    rolled = {award.table for award in rules.awards}
    tables = tuple(row for row in rules.tables if row.table in rolled)
    paid_by = Rulebook(awards=rules.awards, holdings=paying, tables=tables)
    effects.shelve(_name(number), replace(round, rulebook=paid_by))


def _name(number: int) -> str:
    return f"round {number}"
