"""The manual's slash commands. Each is checked against the command tree, and played if any campaign can take it."""

import asyncio
import re
from typing import get_type_hints

import pytest
from discord import AppCommandOptionType as Type
from discord import app_commands

from bot.sheets import kinds
from engine.rulesets import rule_sets
from tests.support.manual import PAGES
from tests.support.reference import command_tree

SLASH = r"/[a-z]+( |$)"
NOT_THE_BOTS = ("/demo", "/root", "/data")
"""The demo's commands are played in tests/shell/test_demo.py, and the others are folders."""
READERS = {Type.integer: int, Type.number: float, Type.boolean: {"True": True, "False": False}.__getitem__}
NAMES = {"ruleset": rule_sets, "kind": kinds}
GM_PLAYED = ("create", "practice", "set", "pace", "start", "deadline")
PLAYED = ("help", "roll", "template", "campaign", *(f"gm {name}" for name in GM_PLAYED))


def examples_of(page):
    """A rule set's page can leave out its key, as in `deploy units:none`."""
    short = page.examples(r"[a-z]+ [a-z_]+:") if page.path.stem in rule_sets() else []
    whole = [text for text in page.examples(SLASH) if not text.startswith(NOT_THE_BOTS)]
    return whole + [f"/{page.path.stem} {text}" for text in short]


@pytest.fixture(scope="module")
def tree():
    return asyncio.run(command_tree())


def parse(tree, text):
    """Return a command and its options. Unnamed ones are taken in order, and the last has the remaining words."""
    command, words = tree, text[1:].split()
    while words and not isinstance(command, app_commands.Command):
        command = command.get_command(words.pop(0))
        assert command, f"{text}: there is no such command"
    if not words:
        return command, {}
    options = {option.display_name: option for option in command.parameters}
    unnamed, *named = re.split(r"(?:^| )([a-z_]+):", " ".join(words))
    typed = dict(zip(named[::2], map(str.strip, named[1::2]), strict=True))
    if set(unnamed.split()) <= set(options):  # The options are named, and not filled in.
        typed |= dict.fromkeys(unnamed.split(), "")
    else:
        takers = [name for name, option in options.items() if option.required] or list(options)[:1]
        assert takers, f"{text}: it takes no options"
        typed |= zip(takers, unnamed.split(maxsplit=len(takers) - 1), strict=False)
    assert set(typed) <= set(options), f"{text}: there is no such option"
    return command, {name: read(command, options[name], value) for name, value in typed.items() if value}


def read(command, option, text):
    """Return an option's value, if Discord would let it through."""
    value = READERS.get(option.type, str)(text)
    size = len(value) if isinstance(value, str) else value
    assert option.min_value is None or size >= option.min_value, text
    assert option.max_value is None or size <= option.max_value, text
    assert not option.choices or value in [choice.value for choice in option.choices], text
    if option.name in NAMES and command.qualified_name.startswith(("gm", "template")):
        assert value in NAMES[option.name](), text
    return value


@pytest.mark.parametrize("page", PAGES.values(), ids=repr)
def test_every_command_and_option_exists_and_takes_its_value(page, tree):
    for text in examples_of(page):
        parse(tree, text)


@pytest.mark.parametrize(
    "text", ["/gm begin", "/gm start turn:5", "/gm start round:0", "/template kind:menu", "/gm pause now"]
)
def test_a_wrong_one_would_be_noticed(text, tree):
    with pytest.raises(AssertionError):
        parse(tree, text)


def rule_set_for(page, options):
    """Return the page's own rule set, or one that has the setting that the example changes."""
    if page.path.stem in rule_sets():
        return page.path.stem
    if "setting" in options:
        return next(key for key, rules in rule_sets().items() if options["setting"] in settings_of(rules))
    return "club"


def settings_of(rules):
    return get_type_hints(rules.state)["settings"].__struct_fields__


@pytest.mark.parametrize("page", [page for page in PAGES.values() if examples_of(page)], ids=repr)
async def test_an_example_that_needs_no_particular_game_is_played(page, tree, cogs, undrawn):
    for text in examples_of(page):
        command, options = parse(tree, text)
        name = command.qualified_name
        if not options or not name.startswith(PLAYED):
            continue
        if any(option.required and option.display_name not in options for option in command.parameters):
            continue
        cogs.channel = cogs.guild.create_text_channel("example")
        if name.startswith(("gm", "campaign")) and name not in ("gm create", "gm practice"):
            await cogs.set_up(rule_set_for(page, options), players=cogs.players[1:])
        if name.startswith(("campaign", "gm deadline")):
            await cogs.ann.do("gm start")
        await cogs.ann.do(name, **options)


async def test_the_purchases_of_battlefields_are_played_in_their_order(tree, cogs, undrawn):
    [block] = [block for block in PAGES["battlefields"].blocks("") if block.startswith("/battlefields")]
    await cogs.set_up("battlefields")
    await cogs.ann.do("gm start")
    for text in block.splitlines():
        command, options = parse(tree, text)
        await cogs.bob.do(command.qualified_name, **options)
