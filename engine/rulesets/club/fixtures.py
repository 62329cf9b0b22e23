"""The games that have no result yet, as the desk sees them, and what follows a correction or a departure."""

from engine.audiences import Viewer
from engine.contract import Fixture
from engine.effects import Effects
from engine.game import SETUP, FactionId
from engine.refusal import Refusal
from engine.rulesets.club import games, holdings, markers, orders, spoils, stakes, teams
from engine.rulesets.club.state import Battle, ClubGame


def fixtures(game: ClubGame, viewer: Viewer) -> list[Fixture]:
    return [
        Fixture(str(battle.id), game.title(battle), list(battle.seats), True, bool(battle.outcome), reportable=True)
        for battle in game.pending
    ]


def forfeit(game: ClubGame, fixture: Fixture, faction: FactionId, effects: Effects) -> None:
    games.forfeit(game, effects, _battle(game, fixture), faction)


def void(game: ClubGame, fixture: Fixture, effects: Effects) -> None:
    games.void(game, effects, _battle(game, fixture))


def withdraw(game: ClubGame, faction: FactionId, effects: Effects) -> None:
    game.tries.pop(faction, None)
    orders.withdraw(game, faction)


def retire(game: ClubGame, faction: FactionId, effects: Effects) -> None:
    """Its unplayed pairings are forfeited, its markers go, and its holdings become nobody's."""
    game.markers = [marker for marker in game.markers if marker.owner != faction]
    game.ordering = [other for other in game.ordering if other != faction]
    game.orders.pop(faction, None)
    for battle in game.pending_of(faction):
        if battle.outcome:
            raise Refusal(f"{game.title(battle)} has a report. Settle or void that game first.")
        games.forfeit(game, effects, battle, faction)
    for name in game.holdings_of(faction):
        holdings.move(game, effects, name, None, "Retired")
    game.records.pop(faction, None)
    game.teams.pop(faction, None)
    game.unpaired = [other for other in game.unpaired if other != faction]


def mend(game: ClubGame, effects: Effects) -> None:
    if game.step != SETUP:
        teams.fill(game)
    stakes.mend(game)
    spoils.mend(game, effects)
    markers.void_lapsed_orders(game, effects)


def _battle(game: ClubGame, fixture: Fixture) -> Battle:
    return next(battle for battle in game.pending if str(battle.id) == fixture.id)
