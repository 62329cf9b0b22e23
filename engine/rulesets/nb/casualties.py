"""Reserve units after a battle: the dead, the damaged and the captured."""

from engine.game import FactionId
from engine.rulesets.nb.reserve import enlist
from engine.rulesets.nb.state import Fate, NbGame, Unit
from engine.rulesets.nb.tallies import fielded


def collect_units(game: NbGame) -> None:
    """Apply every tally to the Reserves, and note who can be upgraded."""
    battle = game.fight
    captures: list[tuple[FactionId, Unit]] = []
    for faction, tally in battle.tallies.items():
        units = {unit.name: unit for unit in fielded(game, faction)}
        for fate in tally.fates:
            if fate.unit in units:
                _suffer(game, faction, units[fate.unit], fate)
                if fate.captor in game.factions:
                    captures.append((fate.captor, units[fate.unit]))
        captures += [(faction, prize) for prize in tally.prizes]
        alive = [unit for unit in fielded(game, faction) if not unit.dead]
        army, survivors = battle.armies[faction], tally.survivors or 0
        # A fallen Reserve unit does not make room for one more ordinary survivor.
        ordinary = max(army.cost, survivors - len(army.reserve))
        battle.recruits[faction] = max(0, min(survivors - len(alive), ordinary))
        battle.veterans[faction] = [unit.name for unit in alive if unit.kind == "Specialist"]
    for captor, unit in captures:
        _capture(game, captor, unit)


def _suffer(game: NbGame, faction: FactionId, unit: Unit, fate: Fate) -> None:
    whose = f"{game.whose(faction)} {unit.name}"
    if fate.damage:
        unit.damage = min(unit.damage + fate.damage, unit.size - 1)
        game.record("Casualties", f'{whose} took {fate.damage}" of damage.')
    elif unit.kind == "Hero":
        unit.dead = True
        game.record("Casualties", f"{game.name(faction)} lost a Hero: {unit.name}.")
    else:
        game.reserves[faction].remove(unit)
        if fate.dead:
            game.record("Casualties", f"{whose} was {'destroyed' if unit.kind == 'MOC' else 'killed'}.")


def _capture(game: NbGame, captor: FactionId, unit: Unit) -> None:
    unit.captured = unit.builder != captor
    game.record("Casualties", f"{game.name(captor)} {'captured' if unit.captured else 'recaptured'} {unit.name}.")
    # An ordinary unit that is won back is an ordinary unit again.
    if unit.captured or unit.cost:
        enlist(game, captor, unit)
