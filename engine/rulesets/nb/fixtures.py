"""The battle that is waiting to be fought, and how it is forfeited or voided."""

from engine.audiences import Viewer
from engine.contract import Fixture
from engine.effects import Effects
from engine.game import ANNOUNCEMENT, FactionId
from engine.rulesets.nb import muster, trades
from engine.rulesets.nb.payments import UNDERDOG, refund
from engine.rulesets.nb.state import BATTLE, MUSTER, TERRITORIES, NbGame
from engine.rulesets.nb.targets import battle_title


def fixtures(game: NbGame, viewer: Viewer) -> list[Fixture]:
    if game.step not in (MUSTER, BATTLE):
        return []
    battle = game.fight
    factions = [
        faction for faction in dict.fromkeys([*battle.principals, *battle.armies]) if faction not in battle.forfeited
    ]
    title, ready = battle_title(game, battle), game.step == BATTLE
    # A tally shows as well as a result does that the battle was fought.
    reported = battle.outcome is not None or bool(battle.tallies)
    fixture = Fixture(str(game.round), title, factions, ready, reported, reportable=ready)
    return [fixture] if factions else []


def forfeit(game: NbGame, fixture: Fixture, faction: FactionId, effects: Effects) -> None:
    """Take a faction out of the battle. What it has paid stays spent, and an army left alone wins."""
    battle = game.fight
    battle.forfeited.append(faction)
    battle.armies.pop(faction, None)
    battle.tallies.pop(faction, None)
    if battle.outcome and faction in (battle.outcome.reporter, *battle.outcome.winners):
        battle.outcome = None
    elif battle.outcome and faction in battle.outcome.disputers:
        battle.outcome.disputers.remove(faction)
    if faction == battle.host and battle.fortification is None:
        battle.budget, battle.fortification = battle.budget or game.settings.max_budget, 0
        effects.call(*game.rivals(faction))
    if faction == battle.host:
        refund(battle, effects, "Forfeited", lambda payment: payment.purpose == UNDERDOG)
        trades.void_illegal(game, effects)
        if battle.kind == "Invasion" and (battle.armies or battle.attacker not in battle.forfeited):
            land = game.territories(faction)
            text = f"You are eliminated as soon as anybody wins, and the winner takes your {TERRITORIES(land)}."
            effects.note_loss(faction, text, "eliminated", land)
    muster.review_last_word(game, effects)
    game.record("The battle", f"{game.name(faction)} forfeited.")


def void(game: NbGame, fixture: Fixture, effects: Effects) -> None:
    """Refund the battle and end the round without it. The offence stays where it is."""
    refund(game.fight, effects, "Battle voided")
    game.battle = None
    game.record("The battle", "The battle was voided, and all that was paid for it went back.")
    effects.open(ANNOUNCEMENT)
    trades.void_illegal(game, effects)
