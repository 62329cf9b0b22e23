"""When a battle is not fought as planned: forfeits, voiding, and factions that leave."""

from msgspec.structs import replace

from engine.audiences import Viewer
from engine.contract import Fixture
from engine.effects import Effects
from engine.game import COORDINATOR, FactionId
from engine.rulesets.battlefields import changes, consequences, perils
from engine.rulesets.battlefields.briefing import THE_BATTLE, battle_title
from engine.rulesets.battlefields.heroes import stand_down
from engine.rulesets.battlefields.rotation import next_offensive
from engine.rulesets.battlefields.state import (
    BATTLE,
    DEPLOYMENT,
    FIRST_DEVELOPMENT,
    OFFENSIVE,
    Battle,
    BattlefieldsGame,
    Change,
    Court,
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
    grave = (peril.text for peril in perils.implied(game, battle, outcome))
    effects.note_loss(faction, " ".join([*consequences.describe(game, battle, outcome), *grave]))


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


def retire(game: BattlefieldsGame, faction: FactionId, effects: Effects) -> None:
    """Take a faction's cards off the table, and free its captives."""
    if game.battle and faction in game.battle.sides:
        call_off(game, f"{battle_title(game, game.battle)} was called off.", effects)
    del game.realms[faction]
    for realm in game.realms.values():
        realm.court = _freed(realm.court, faction)
        for bought in realm.purchases:
            bought.court = bought.court and _freed(bought.court, faction)
    game.newcomers = [other for other in game.newcomers if other != faction]
    game.developing = [other for other in game.developing if other != faction]
    if faction == game.offensive and game.step in (FIRST_DEVELOPMENT, OFFENSIVE) and not game.chosen:
        game.offensive = next_offensive(game)
        effects.call(game.offensive)


def mend(game: BattlefieldsGame, effects: Effects) -> None:
    """Call off a battle that has lost its Battlefield or its Hero, and strike from it the units that are gone."""
    if not (battle := game.battle):
        return
    title = battle_title(game, battle)
    no_site = battle.quest_loot is None and battle.place not in game.realms[battle.defender].cards
    for side, force in battle.forces.items():
        units = game.realms[side].units
        force.units = {label: min(n, units[label].number) for label, n in force.units.items() if label in units}
    no_hero = battle.hero is not None and battle.hero not in game.realms[battle.attacker].units
    if no_site or no_hero or (battle.attacker in battle.forces and not battle.forces[battle.attacker].units):
        call_off(game, f"{title} was called off after a correction.", effects)
        for side in battle.sides:
            effects.whisper(side, "The battle is off", f"A correction has ended {title}. What you paid has gone back.")


def reopen_report(game: BattlefieldsGame, faction: FactionId, effects: Effects) -> None:
    """Void a report that may name what a correction to one of its sides has changed."""
    battle = game.battle
    if battle and faction in battle.sides and battle.outcome and battle.outcome.tallies:
        battle.outcome = None
        effects.call(*battle.sides)
        for side in battle.sides:
            effects.whisper(side, "Please report again", "A correction has changed what was on the table.")


def _freed(court: Court, captor: FactionId) -> Court:
    return replace(court, captor=None) if court.captor == captor else court
