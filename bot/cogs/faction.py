"""/faction: a faction's name, colour, members and absences."""

from functools import partial

from discord import User

from bot.campaigns.commands.people import Dismiss, HandOver
from bot.campaigns.commands.preferences import LONGEST_LINK, LinkList, Recolour, Rename, SetAlerts, SetAway
from bot.ui.interactions import human
from bot.ui.options import choice, flag, person, pick, text
from bot.ui.slash import SlashGroup
from engine.wording import inert

ANOTHER = pick("For the coordinator: whose, if not yours")


def hand_over(to: User, stay: bool = False) -> HandOver:
    return HandOver(human(to), inert(to.display_name), stay)


def remove(user: User) -> Dismiss:
    return Dismiss(user.id)


faction = SlashGroup("faction", "Look after your faction")
setup = faction.setup

faction.add("rename", "Give your faction a new name", Rename, name=text("The new name"), faction=ANOTHER)
faction.add("colour", "Pick your faction's colour", Recolour, colour=pick("Which"), faction=ANOTHER)
faction.add(
    "list",
    "Keep a link to your army list, for all to see",
    LinkList,
    link=text("A web address, or none", LONGEST_LINK).required(),
    faction=ANOTHER,
)
faction.add(
    "away",
    "Let your harmless defaults apply at once, so that nobody waits for you",
    partial(SetAway, away=True),
    away=flag("False when you are back"),
    faction=ANOTHER,
    round=choice("For one round only, after which you are back", ["this", "next"]),
)
faction.add(
    "alerts",
    "Choose how you are told that it is your move",
    SetAlerts,
    how=choice("By DM, by a ping in the channel, or not at all", ["dm", "ping", "none"]),
)
faction.add(
    "handover",
    "As its leader, hand your faction to somebody else",
    hand_over,
    to=person("Its new leader"),
    stay=flag("Stay on as a member"),
)
faction.add("remove", "As its leader, remove a member", remove, user=person("Who"))
