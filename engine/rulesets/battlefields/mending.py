"""What follows a correction or a departure: a battle is called off, or its report is asked for again."""

from msgspec.structs import replace

from engine.effects import Effects
from engine.game import FactionId
from engine.rulesets.battlefields.briefing import battle_title
from engine.rulesets.battlefields.fixtures import call_off
from engine.rulesets.battlefields.rotation import next_offensive
from engine.rulesets.battlefields.state import (
    FIRST_DEVELOPMENT,
    OFFENSIVE,
    BattlefieldsGame,
    Court,
)


def retire(game: BattlefieldsGame, faction: FactionId, effects: Effects) -> None:
    """Take a faction's cards out of play, and free its captives."""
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
