"""What follows a correction or a departure: declarations, armies and trades that no longer hold are dropped."""

from engine.audiences import PUBLIC
from engine.effects import Effects
from engine.game import SETUP, FactionId
from engine.refusal import Refusal, WrongStep
from engine.rulesets.nb import armies, declaration, muster, offence, trades
from engine.rulesets.nb.fixtures import fixtures
from engine.rulesets.nb.state import BATTLE, BENNIES, LOOT, MUSTER, OFFENCE, SPOILS, NbGame
from engine.rulesets.nb.targets import battle_title


def withdraw(game: NbGame, faction: FactionId, effects: Effects) -> None:
    """Drop the declaration and the open trades of a faction that nobody plays."""
    game.declarations.pop(faction, None)
    trades.drop_offers(game, faction, effects)


def retire(game: NbGame, faction: FactionId, effects: Effects) -> None:
    if game.step in (MUSTER, BATTLE):
        battle = game.fight
        if faction in (battle.host, battle.attacker) or any(
            faction in fixture.factions for fixture in fixtures(game, PUBLIC)
        ):
            raise Refusal(f"{game.name(faction)} is part of {battle_title(game, battle)}. Finish or void it first.")
    del game.reserves[faction]
    game.agreed.pop(faction, None)
    game.declarations.pop(faction, None)
    if game.step != SETUP:
        if faction == game.offensive:
            game.handed_over, game.target = False, None
        game.holders = [holder for holder in game.holders if holder != faction] or game.rivals(faction)[:1]


def mend(game: NbGame, effects: Effects) -> None:
    if game.step != SPOILS and any(game.has(faction, LOOT) for faction in game.factions):
        raise WrongStep("Loot exists only during the Spoils. Adjust the treasury instead.")
    if game.step == OFFENCE:
        offence.void_illegal(game, effects)
    if game.step == MUSTER:
        armies.void_illegal(game, effects)
        muster.review_last_word(game, effects)
    if game.step == BATTLE:
        for faction, tally in game.fight.tallies.items():
            tally.bennies_gained = max(tally.bennies_gained, -game.has(faction, BENNIES))
    trades.void_illegal(game, effects)
    declaration.void_illegal(game, effects)
