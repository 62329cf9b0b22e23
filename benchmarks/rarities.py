"""Situations that random play seldom comes to. Each is made by changing a game at some step, if it can be."""

from msgspec.structs import replace

from engine.game import ANNOUNCEMENT
from engine.rulesets.battlefields import state as battlefields
from engine.rulesets.brushwar import state as brushwar
from engine.rulesets.frontline import state as frontline
from engine.rulesets.frontline.ground import engage
from engine.rulesets.nb import state as nb
from engine.rulesets.numbers import state as numbers


def _captive_leaders(game):
    for realm in game.realms.values():
        realm.court = replace(realm.court, captor=game.offensive, commanders=1)


def _no_headquarters(game):
    for realm in game.realms.values():
        realm.cards = {name: card for name, card in realm.cards.items() if not card.headquarters}


def _last_objective_lost(game):
    lost = [objective for objective, owner in game.owners.items() if owner == 1]
    captures = {objective: brushwar.Capture(2, bloc=2, former=1) for objective in lost}
    game.battle = brushwar.Battle(game.battle.number, captures=captures, filed=True)
    game.owners |= dict.fromkeys(lost, 2)
    game.step = brushwar.FATES


def _late_ticks(game):
    for battle in game.played:
        for index, seat in enumerate(battle.seats.values()):
            seat.ticks, seat.unseen, seat.challenged = ["Painted"], ["Painted"], index == 0


def _no_army(game):
    game.armies = {number: army for number, army in game.armies.items() if army not in game.armies_of(1)}
    engage(game)


def _cut_off_armies(game):
    for army in game.armies.values():
        army.cut_off = 2


def _wrecks_and_dead_heroes(game):
    for units in game.reserves.values():
        units += [nb.Unit("Wreck", "MOC", 6, size=6, damage=3), nb.Unit("Martyr", "Hero", 2, dead=True)]


def _fallen_warcaster(game, hostage=False):
    game.nations[1].characters["Fallen"] = numbers.Character(numbers.Card(warjack_points=1))
    game.step, game.falls = numbers.AFTERMATH, [numbers.Fall(1, "Fallen", 2, "here to there", hostage)]


RARITIES = {
    ("battlefields", battlefields.DEVELOPMENT): [_captive_leaders, _no_headquarters],
    ("brushwar", ANNOUNCEMENT): [_last_objective_lost],
    ("club", ANNOUNCEMENT): [_late_ticks],
    ("frontline", frontline.PLANNING): [_no_army],
    ("frontline", frontline.ACTION): [_cut_off_armies],
    ("nb", nb.SPOILS): [_wrecks_and_dead_heroes],
    ("numbers", numbers.ACTIVATION): [_fallen_warcaster, lambda game: _fallen_warcaster(game, hostage=True)],
}
