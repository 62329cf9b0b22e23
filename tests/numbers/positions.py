"""Campaigns on a small map, brought to the step that a test is about."""

import asyncio
from functools import cache

from bot import sheets
from engine import referee, saves
from engine.effects import Effects
from engine.reports import as_text
from engine.rulesets.numbers import RULES
from engine.rulesets.numbers.commands import (
    Agree,
    Allocate,
    AlterCharacter,
    AlterLocation,
    Done,
    Enlist,
    GiveOrder,
    Inspect,
    React,
    Result,
)
from engine.rulesets.numbers.sheets import LOCATIONS_SHEET
from engine.selfplay import NAMES
from engine.waiting import prompts_of
from tests.support.engine_harness import EngineHarness

MAP = b"""name,neighbours,type,eco,inc,def,cmd,all,owner,capital,secrets
Keep,"Mill, Citadel",military,8,20,2,,15/35/75,Ann,yes,
Mill,"Ford, Fen",civilian,7,10,,8,10/25/50,Ann,,A cellar; A tunnel below it
Ford,"Bastion, Port, Fen",civilian,6,10,1,7,10/25/50,Bob,,
Bastion,Port,military,8,20,2,,15/35/75,Bob,yes,
Port,,civilian,4,,,6,5/10/20,Bob,,
Fen,Citadel,wild,3,,,,5/15/35,,,
Citadel,Farm,military,8,20,2,,15/35/75,Cat,yes,
Farm,,civilian,2,5,,7,5/10/20,Cat,,
"""
GARRISONS = {
    "Ann": {"Keep": 30, "Mill": 20},
    "Bob": {"Ford": 20, "Bastion": 25, "Port": 5},
    "Cat": {"Citadel": 20, "Farm": 5},
}


@cache
def read(sheet):
    return asyncio.run(sheets.read(sheet, LOCATIONS_SHEET)).rows


def set_up(names=GARRISONS, sheet=MAP, **settings):
    game = EngineHarness(RULES, names, **settings)
    game.do(lambda effects: LOCATIONS_SHEET.load(effects.game, read(sheet), effects))
    return game


def controlling(**settings):
    """Round 1's Control, with GARRISONS in place. The Warcasters are Vex, Marrow and Tam."""
    game = set_up(**settings)
    card = {"spd": 6, "mat": 7, "defence": 15, "arm": 15, "hp": 17, "cmd": 8, "warjack_points": 6}
    for nation, name in zip(GARRISONS, ("Vex", "Marrow", "Tam"), strict=True):
        game.play(nation, Enlist(name, replaces="Supreme Commander", **card))
    game.start()
    for nation, garrisons in GARRISONS.items():
        for place, points in garrisons.items():
            game.play(nation, Allocate(place, points))
        game.play(nation, Done())
    return game


def ordering(**settings):
    game = controlling(**settings)
    game.resolve()
    return game


def at(game, place):
    return game.game.locations[place]


def owner(game, place):
    return None if at(game, place).owner is None else game.game.name(at(game, place).owner)


def character(game, name):
    [found] = [nation.characters[name] for nation in game.game.nations.values() if name in nation.characters]
    return found


def alter(game, place, **changes):
    for change, value in changes.items():
        game.play("GM", AlterLocation(place, change, str(value), reason="Test"))


def put(game, nation, name, place):
    game.play("GM", AlterCharacter(nation, name, "place", place, reason="Test"))


def script(game, *totals):
    """Have the next rolls of 2d6 come to these totals."""
    game.dice.script += [die for total in totals for die in (total // 2, total - total // 2)]


def order(game, place, kind, *rolls, **details):
    """Give the round's only order, and play on as far as it goes."""
    game.play(owner(game, place), GiveOrder(place, kind, **details))
    script(game, *rolls)
    game.resolve()
    assert not game.dice.script
    return game


def attack(game, points=15, origin="Mill", target="Ford", characters=(), rolls=()):
    return order(game, origin, "Move Points", *rolls, to=target, points=points, characters=characters)


def fight(game, destroyed, survivors, *rolls, to=None, **fates):
    """Confront the open attack, and agree on its result."""
    attacker, defender = map(game.game.name, (game.game.attack.attacker, game.game.attack.defender))
    game.play(defender, React("Confront", to))
    game.play(attacker, Result(destroyed, survivors, **fates))
    script(game, *rolls)
    game.play(defender, Agree())
    assert not game.dice.script
    return game


def next_control(game, *rolls):
    """Play out the round by default, and return the announcement, which holds the next Maintenance."""
    while game.game.step != "Announcement":
        game.resolve()
    script(game, *rolls)
    announcement = game.announce()
    assert not game.dice.script
    return announcement


def next_orders(game, *rolls):
    next_control(game, *rolls)
    game.resolve()
    return game


def paused(game, name, command):
    """Play a command on a copy, and leave its step open as a pause does."""
    effects = Effects(saves.copy(RULES, game.game), game.dice)
    referee.play(RULES, effects, game.ids[name], command)
    return effects


def view(game, query, name=None):
    viewer = game.game.viewer(game.ids[name] if name else None)
    return "\n".join(map(as_text, referee.ask(RULES, game.game, viewer, query)))


def look(game, place, name=None):
    return view(game, Inspect(place), name)


def offer(game, name, label):
    [prompt] = [prompt for prompt in prompts_of(RULES, game.game, game.ids[name]) if prompt.label == label]
    return prompt


def form(game, name, label, **answers):
    return {field.name: field for field in offer(game, name, label).fields(answers)}


def tap(game, nation, label, **answers):
    return game.play(nation, offer(game, nation, label).build(answers))


def income(game, name):
    return [e.amount for e in game.entries if (e.holder, e.reason) == (game.ids[name], "Income")][-1]


def points(game):
    return [at(game, place).points for place in ("Mill", "Ford", "Bastion")]


def in_battle(game=None, **details):
    game = attack(game or ordering(), **details)
    game.play(game.game.name(game.game.attack.defender), React("Confront"))
    return game


def generated(nations, **settings):
    game = EngineHarness(RULES, NAMES[:nations], **settings)
    game.dice.script = [77]
    return game.start()


def fell(game):
    """Vex is destroyed in an attack that changes nothing else."""
    put(game, "Ann", "Vex", "Mill")
    return fight(attack(game, characters=("Vex",)), 0, 15, fallen=("Vex",))


def move(origin, to, points, *characters):
    return GiveOrder(origin, "Move Points", to, points, characters)
