"""The attack that is waiting to be fought, and how it is forfeited or called off."""

from engine.audiences import Viewer
from engine.contract import Fixture
from engine.effects import Effects
from engine.game import FactionId
from engine.rulesets.numbers.attack import check_riot, note_withdrawal, title
from engine.rulesets.numbers.state import ACTIVATION, BATTLE, THE_WAR, Attack, NumbersGame


def fixtures(game: NumbersGame, viewer: Viewer) -> list[Fixture]:
    attack = game.attack
    if attack is None or attack.reaction == "Withdraw":
        return []
    factions, reported = (attack.attacker, attack.defender), attack.outcome is not None
    ready, reportable = game.step == BATTLE, attack.reaction == "Confront"
    return [Fixture(str(attack.number), title(game, attack), factions, ready, reported, reportable)]


def forfeit(game: NumbersGame, fixture: Fixture, faction: FactionId, effects: Effects) -> None:
    """A defender who forfeits withdraws. An attacker who does goes home, with the order spent."""
    attack = game.attack
    assert attack is not None
    if faction == attack.defender:
        note_withdrawal(game, attack, effects)
    else:
        text = f"Your points go home, and {attack.origin} takes no other order this round."
        effects.note_loss(faction, text, "go home", attack.number)
    if attack.reaction is None:
        check_riot(game, attack, effects)
    if faction == attack.defender:
        attack.reaction, attack.outcome = "Withdraw", None
    else:
        game.record(THE_WAR, f"{title(game, attack)} was given up.")
        game.attack = None


def void(game: NumbersGame, fixture: Fixture, effects: Effects) -> None:
    assert game.attack is not None
    call_off(game, game.attack, effects)


def call_off(game: NumbersGame, attack: Attack, effects: Effects) -> None:
    """Take an attack back, and ask its nation for another order."""
    game.attack, game.locations[attack.origin].acted = None, False
    game.record(THE_WAR, f"{title(game, attack)} was called off.")
    if attack.began_war and not game.war_step:
        game.at_war = False
    if game.stands(attack.attacker):
        game.turns = [attack.attacker, *(faction for faction in game.turns if faction != attack.attacker)]
        game.asked = attack.attacker
    effects.open(ACTIVATION)
