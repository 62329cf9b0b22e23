"""The manual's slash commands. Each is checked against the command tree, and played if it is filled in."""

import asyncio
import re

import pytest
from discord import AppCommandOptionType as Type
from discord import app_commands

from bot.sheets import kinds
from engine.rulesets import rule_sets
from tests.manual.moments import script
from tests.numbers.positions import MAP
from tests.support.cog_harness import Form
from tests.support.manual import PAGES
from tests.support.reference import command_tree

SLASH = r"/[a-z]+( |$)"
NOT_THE_BOTS = ("/demo", "/root", "/data")
"""The demo's commands are played in tests/shell/test_demo.py, and the others are folders."""
READERS = {Type.integer: int, Type.number: float, Type.boolean: {"True": True, "False": False}.__getitem__}
NAMES = {"ruleset": rule_sets, "kind": kinds}
LEFT_OUT = {"reason": "An example", "table": "Fortunes", "score": "9-3"}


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


async def play(cogs, tree, line):
    """Type a line, as the member that it names or else as Ann, and see it through to its receipt."""
    name, _, text = line.partition("/")
    member = getattr(cogs, name.strip().lower() or "ann")
    command, options = parse(tree, f"/{text}")
    for option in command.parameters:
        if option.required and option.display_name not in options:
            options[option.display_name] = await left_out(member, option.display_name, options)
    seen = await member.ask(command.qualified_name, **options)
    if isinstance(seen, Form):
        seen = await seen.fill(**{name: value for name, value in LEFT_OUT.items() if name in seen.fields})
    seen = await seen.confirmed()
    assert not seen.refused, f"{line}: {seen.text}"


async def left_out(member, option, options):
    """Return what the reader is left to fill in. A sheet is its kind's template, or a map that has a Mill."""
    if option != "file":
        return LEFT_OUT[option]
    if options["kind"] == "locations":
        return "map.csv", MAP
    return "sheet.xlsx", await (await member.do("template", kind=options["kind"])).file()


@pytest.mark.parametrize("page", [page for page in PAGES.values() if examples_of(page)], ids=repr)
async def test_each_example_is_taken_at_the_moment_that_it_is_meant_for(page, tree, cogs, undrawn):
    """One with no option filled in only names a command."""
    for text in (text for text in examples_of(page) if parse(tree, text)[1]):
        cogs.channel = cogs.guild.create_text_channel("example")
        for line in script(page, text):
            await play(cogs, tree, line)


async def test_one_that_is_refused_would_be_noticed(tree, cogs, undrawn):
    *moment, example = script(PAGES["nb"], "/nb bid bennies:99")
    for line in moment:
        await play(cogs, tree, line)
    with pytest.raises(AssertionError, match="bennies:99"):
        await play(cogs, tree, example)
