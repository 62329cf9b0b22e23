"""/todo, /roll and /help."""

import secrets
from functools import partial

from discord.ext.commands import Bot

from bot.campaigns.replies import Reply, Show, said
from bot.ui.options import text
from bot.ui.slash import slash
from engine.notation import LONGEST_EXPRESSION, LONGEST_LABEL, roll_expression, split_label

DICE = text("Such as 2d6+1, 4d6kh3, d66 or d6*2. Words after it say what it is for", LONGEST_EXPRESSION + LONGEST_LABEL)


def roll(dice: str = "d6") -> Reply:
    dice, label = split_label(dice)
    total, working = roll_expression(dice, lambda sides: secrets.randbelow(sides) + 1)
    title = f"🎲 {total} · {label}" if label else f"🎲 {total}"
    return Reply([said(f"{dice} → {working}", title=title)], public=True)


async def setup(bot: Bot) -> None:
    bot.tree.add_command(slash("todo", "What you can do now", partial(Show, "choices")))
    bot.tree.add_command(slash("roll", "Roll dice for all to see", roll, dice=DICE))
    bot.tree.add_command(slash("help", "How Warroom works", partial(Show, "help")))
