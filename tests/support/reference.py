"""Writes docs/commands.md from the command tree: uv run --dev python -m tests.support.reference"""

import asyncio
from pathlib import Path

import simcord
from discord import app_commands

from bot.app import create_bot
from bot.settings import Settings

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"
HEAD = """# Commands

Options in brackets can be left out. This page is written from the command tree by
`uv run --dev python -m tests.support.reference`.
"""


def cell(text):
    return text.replace("|", r"\|").replace("*", r"\*")


def describe(option):
    name = f"`{option.display_name}`"
    return f"{name if option.required else f'[{name}]'} {cell(option.description)}"


def table(commands):
    rows = ["| Command | What it does | Options |", "|---|---|---|"]
    for command in commands:
        options = map(describe, command.parameters)
        rows.append(f"| `/{command.qualified_name}` | {cell(command.description)} | {'<br>'.join(options)} |")
    return "\n".join(rows)


def reference(tree):
    tops = sorted(tree.get_commands(), key=lambda top: top.name)
    parts = [HEAD, table(top for top in tops if isinstance(top, app_commands.Command)), ""]
    for group in (top for top in tops if isinstance(top, app_commands.Group)):
        leaves = [command for command in group.walk_commands() if isinstance(command, app_commands.Command)]
        parts += [f"## /{group.name}\n\n{group.description}.\n", table(leaves), ""]
    return "\n".join(parts)


async def command_tree():
    """Return the bot's tree, with every cog loaded."""
    bot = create_bot(Settings(database_url="sqlite://", shard_count=1))
    async with simcord.run(bot):
        await bot.release()
    return bot.tree


if __name__ == "__main__":
    PAGE.write_text(reference(asyncio.run(command_tree())), encoding="utf-8")
