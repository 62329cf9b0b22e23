"""/todo, /roll and /help."""

import secrets
from functools import partial

from discord.ext.commands import Bot

from bot.campaigns.replies import Reply, Show, said
from bot.campaigns.screens.glossary import Explain
from bot.ui.options import completes, pick, text
from bot.ui.slash import slash
from engine.notation import LONGEST_EXPRESSION, LONGEST_LABEL, roll_expression, split_label

DICE = text("Such as 2d6+1, 4d6kh3, d66 or d6*2. Words after it say what it is for", LONGEST_EXPRESSION + LONGEST_LABEL)
TERM = pick("A word or a sign to look up", completes(Explain, "term"))


def roll(dice: str = "d6") -> Reply:
    dice, label = split_label(dice)
    total, working = roll_expression(dice, lambda sides: secrets.randbelow(sides) + 1)
    title = f"🎲 {total} · {label}" if label else f"🎲 {total}"
    return Reply([said(f"{dice} → {working}", title=title)], public=True)


def help_on(term: str = "") -> Explain | Show:
    return Explain(term) if term else Show("help")


async def setup(bot: Bot) -> None:
    bot.tree.add_command(slash("todo", "What you can do now", partial(Show, "choices")))
    bot.tree.add_command(slash("roll", "Roll dice for all to see", roll, dice=DICE))
    bot.tree.add_command(slash("help", "How Warroom works, or what a word means", help_on, term=TERM))
