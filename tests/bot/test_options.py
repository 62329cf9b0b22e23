"""Discord is given each option's bounds, and they keep out nothing that the rules would take."""

from itertools import islice
from random import Random

import pytest
from discord import app_commands
from msgspec.structs import replace

from bot.ui.options import LONGEST_CHOICE, LONGEST_TEXT, pick, text
from bot.ui.slash import slash
from engine import referee, saves
from engine.dice import Dice
from engine.effects import Effects
from engine.fields import Number, Pick, Text
from engine.game import COORDINATOR, Query
from engine.refusal import Refusal
from engine.rulesets import rule_sets
from engine.rulesets.nb.commands import Attack
from engine.selfplay import SelfPlay, random_command
from engine.waiting import prompts_of

TEXT, WHOLE, FRACTION = 3, 4, 10


def options_of(tree):
    """Yield what each slash command makes, with each option's field and all that Discord is told of it."""
    for command in tree.walk_commands():
        if isinstance(command, app_commands.Command):
            for parameter, option in zip(command.parameters, command.to_dict(tree)["options"], strict=True):
                yield command.extras["makes"], parameter.name, option


def beyond(option):
    """Return the nearest values that Discord would keep out."""
    if option["type"] == TEXT:
        return ["x" * (option["max_length"] + 1)] if option.get("max_length", LONGEST_TEXT) < LONGEST_CHOICE else []
    step = 0.5 if option["type"] == FRACTION else 1
    return [option["min_value"] - step, option["max_value"] + step] if "min_value" in option else []


def takes(rules, game, actor, command):
    try:
        referee.play(rules, Effects(saves.copy(rules, game), Dice("bounds", 1, {})), actor, command)
    except Refusal:
        return False
    return True


def assert_fits(field, option):
    if isinstance(field, Number):
        assert option["min_value"] <= field.low, option
        assert field.high <= option["max_value"], option
    elif isinstance(field, Text | Pick) and "max_length" in option:
        longest = field.longest if isinstance(field, Text) else max(map(len, field.options), default=0)
        assert longest <= option["max_length"], option


async def test_every_number_and_text_is_bounded(cogs):
    for _, _, option in options_of(cogs.env.bot.tree):
        if option["type"] in (WHOLE, FRACTION):
            assert -(2**53) < option["min_value"] < option["max_value"] < 2**53, option
        elif option["type"] == TEXT and "choices" not in option:
            # After a paste, Discord's client sends an autocomplete's whole label.
            least = LONGEST_CHOICE if option.get("autocomplete") else 1
            assert least <= option["max_length"] <= LONGEST_TEXT, option


@pytest.mark.parametrize("key", rule_sets())
async def test_no_bound_is_tighter_than_a_form_or_the_rules(cogs, key):
    rules, random, options, tried = rule_sets()[key], Random(0), {}, set()
    for command, name, option in options_of(cogs.env.bot.tree):
        options.setdefault(command, {})[name] = option
    if not any(command.__module__.startswith(f"engine.rulesets.{key}.") for command in options):
        pytest.skip("This rule set has no slash options of its own.")
    for seed in range(3):
        play = SelfPlay(rules, seed, 3)
        for _ in islice(play.moves(), 60):
            for actor in (*play.game.factions, COORDINATOR):
                for prompt in prompts_of(rules, play.game, actor):
                    bounds = options.get(prompt.command)
                    if not bounds or (seed, prompt.command) in tried or issubclass(prompt.command, Query):
                        continue
                    for field in prompt.fields({}):
                        if field.name in bounds:
                            assert_fits(field, bounds[field.name])
                    try:
                        command = random_command(prompt, random)
                    except Refusal:
                        continue
                    if takes(rules, play.game, actor, command):
                        tried.add((seed, prompt.command))
                        for name in bounds.keys() & set(command.__struct_fields__):
                            for value in beyond(bounds[name]):
                                assert not takes(rules, play.game, actor, replace(command, **{name: value})), name
    assert tried


def test_a_mistake_in_a_declaration_fails_at_once():
    with pytest.raises(TypeError, match="traget"):
        slash("attack", "Attack", Attack, traget=text("Whom"))
    with pytest.raises(TypeError, match="target"):
        slash("attack", "Attack", lambda target: Attack(target), target=pick("Whom"))
