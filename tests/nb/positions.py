"""NB campaigns brought to the step that a test is about."""

from engine.fields import Number
from engine.rulesets.nb import RULES
from engine.rulesets.nb.commands import Attack, Battlefield, Bid, Count, FieldArmy, Invade, Pass, Result
from tests.support.engine_harness import EngineHarness

NAMES = ("Ann", "Bob", "Cat", "Dee")


def set_up(names=NAMES, **settings):
    return EngineHarness(RULES, names, **{"first_offensive": "Ann", **settings})


def declaring(names=NAMES, **settings):
    return set_up(names, **settings).start()


def declare(game, **answers):
    """Close the Declaration. A name invades, a number bids, and the rest pass."""
    for name, answer in answers.items():
        game.play(name, Invade(answer) if isinstance(answer, str) else Bid(answer))
    game.resolve()
    return game


def attacking(game=None):
    """Ann attacks Bob."""
    game = declare(game or declaring())
    game.play("Ann", Attack("Bob"))
    return game


def muster(game, fortification="0", **armies):
    """Close the Muster. Armies are given by their cost, or in full."""
    game.play(game.game.name(game.game.battle.host), Battlefield(None, fortification))
    for name, army in armies.items():
        game.play(name, FieldArmy(army) if isinstance(army, int) else army)
    if game.game.step == "Muster":
        game.resolve()
    return game


def fight(game, winner, *allies, **tallies):
    """Close the Battle. Tallies are given by their survivors, or in full, and otherwise have up to 5 survivors."""
    fighters = [game.game.name(faction) for faction in game.game.battle.armies]
    game.play(fighters[0], Result(winner, allies))
    for name in fighters:
        tally = tallies.get(name, min(5, game.game.battle.armies[game.ids[name]].headcount))
        game.play(name, Count(tally) if isinstance(tally, int) else tally)
    return game


def finish_round(game):
    for name in game.awaited():
        game.play(name, Pass())
    return game.announce()


def units(game, name):
    return game.game.units(game.ids[name])


def offensive(game):
    return game.game.name(game.game.offensive)


def offered(game, name, label):
    """Return the prompt that has a label."""
    [prompt] = [prompt for prompt in _prompts(game, name) if prompt.label == label]
    return prompt


def form(game, name, label, **answers):
    """Return the fields of a prompt by name."""
    return {field.name: field for field in offered(game, name, label).fields(answers)}


def ranges(game, name, label):
    """Return the lowest, the highest and the prefilled value of each number in a prompt's form."""
    fields = form(game, name, label).values()
    return {field.name: (field.low, field.high, field.prefill) for field in fields if isinstance(field, Number)}


def leading(game, name):
    """Return the labels of what the step is about."""
    return [prompt.label for prompt in _prompts(game, name) if prompt.owed or not prompt.aside]


def alerted(game, name, command):
    """Play a command, and return who is called or invited by it."""
    effects = game.effects(name, command)
    return {game.game.name(faction) for faction in [*effects.called, *effects.invited]}


def _prompts(game, name):
    corrections = RULES.corrections(game.game) if name == "GM" else ()
    return [*RULES.prompts(game.game, game.ids[name]), *corrections]
