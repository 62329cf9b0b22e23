import re

from discord import app_commands

from bot.ui.permissions import invite_link
from engine.rulesets import rule_sets
from tests.support.reference import PAGE, reference

PUBLIC_OPTIONS = {
    "gm create": ["ruleset", "name"],
    "gm set": ["setting", "value"],
    "gm adjust": ["faction", "figure", "amount", "reason"],
    "gm import": ["kind", "file"],
    "gm undo": ["reason"],
    "gm pace": ["schedule"],
    "campaign join": ["faction"],
    "nb invade": ["target"],
    "nb bid": ["bennies"],
    "nb attack": ["target"],
    "nb handover": ["to"],
    "nb army": [],
    "nb result": ["winner"],
    "nb tally": [],
}


def nodes(node, depth=0):
    yield node, depth
    for child in node.get("options", ()):
        yield from nodes(child, depth + 1)


async def test_the_whole_tree_is_within_discords_limits(cogs):
    tree = cogs.env.bot.tree
    commands = [command.to_dict(tree) for command in tree.get_commands()]
    keys = [rules.key for rules in rule_sets().values()]
    assert {"gm", "campaign", "todo", "roll", "help", *keys} <= {command["name"] for command in commands}
    assert len(commands) <= 100
    for command in commands:
        characters = 0
        assert command["contexts"] == [0, 1]
        for node, depth in nodes(command):
            options, choices = node.get("options", []), node.get("choices", [])
            assert re.fullmatch(r"[a-z0-9_-]{1,32}", node["name"])
            assert 1 < len(node["description"]) <= 100, node["name"]
            assert len(options) <= 25
            assert len(choices) <= 25
            assert node["type"] != 2 or depth == 1
            required = [option.get("required", False) for option in options]
            assert required == sorted(required, reverse=True)
            characters += len(node["name"] + node["description"]) + sum(
                len(f"{c['name']}{c['value']}") for c in choices
            )
        assert characters <= 8000


async def test_the_public_commands_require_just_their_published_options(cogs):
    leaves = {c.qualified_name: c for c in cogs.env.bot.tree.walk_commands() if isinstance(c, app_commands.Command)}
    for name, options in PUBLIC_OPTIONS.items():
        assert [option.display_name for option in leaves[name].parameters if option.required] == options


async def test_the_bot_asks_for_the_guilds_intent_and_five_permissions(cogs):
    assert cogs.env.bot.intents.value == 1
    # View Channel, Send Messages, Embed Links, Attach Files, Send Messages in Threads.
    assert f"permissions={2**10 + 2**11 + 2**14 + 2**15 + 2**38}" in invite_link(1)


async def test_the_reference_in_the_docs_is_current(cogs):
    assert PAGE.read_text(encoding="utf-8") == reference(cogs.env.bot.tree), "run: python -m tests.support.reference"
