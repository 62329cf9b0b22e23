"""The battle that is waiting to be fought, and how it is forfeited or called off."""

from engine.audiences import Viewer
from engine.contract import Fixture
from engine.effects import Effects
from engine.game import COORDINATOR, FactionId
from engine.rulesets.battlefields import changes, consequences, perils
from engine.rulesets.battlefields.briefing import THE_BATTLE, battle_title
from engine.rulesets.battlefields.heroes import stand_down
from engine.rulesets.battlefields.state import (
    BATTLE,
    DEPLOYMENT,
    Battle,
    BattlefieldsGame,
    Change,
    Outcome,
)


def fixtures(game: BattlefieldsGame, viewer: Viewer) -> list[Fixture]:
    battle = game.battle
    if not battle or game.step not in (DEPLOYMENT, BATTLE) or battle.decided:
        return []
    title, ready, reported = battle_title(game, battle), game.step == BATTLE, battle.outcome is not None
    return [Fixture(f"round {game.round}", title, battle.sides, ready, reported, reportable=ready)]


def forfeit(game: BattlefieldsGame, fixture: Fixture, faction: FactionId, effects: Effects) -> None:
    """Give the other side the win and what it came for, with no casualties and no bricks earned."""
    battle = game.battle
    assert battle is not None
    outcome = battle.outcome = Outcome(battle.enemy(faction), reporter=COORDINATOR)
    if battle.hero and faction == battle.defender:
        outcome.changes = changes.unopposed(game, battle)
    if battle.quest_loot:
        outcome.changes.append(Change(changes.USUAL_LOOT))
    effects.note_loss(faction, " ".join(consequences.describe(game, battle, outcome)), "defeat", outcome)
    for peril in perils.implied(game, battle, outcome):
        effects.note_loss(faction, peril.text, *peril.facts)


def void(game: BattlefieldsGame, fixture: Fixture, effects: Effects) -> None:
    call_off(game, f"{fixture.title} was voided.", effects)


def call_off(game: BattlefieldsGame, event: str, effects: Effects) -> None:
    """Drop the battle, and refund its bricks and Heroes."""
    if battle := game.battle:
        for side in battle.sides:
            recall(battle, side, effects)
            stand_down(game, battle, side, effects)
        game.battle = None
        game.record(THE_BATTLE, event)


def recall(battle: Battle, side: FactionId, effects: Effects) -> None:
    """Take a side's force back, with what it paid to deploy."""
    if force := battle.forces.pop(side, None):
        effects.pay(side, battle.bricks(side), force.paid, f"Refund: deploying at {battle.place}")
