"""/numbers: The Numbers' Game."""

from functools import partial

from bot.ui.options import LARGEST_NUMBER, Option, choice, completes, flag, number, pick, picks, text
from bot.ui.slash import SlashGroup
from engine.fields import LONGEST_THROW
from engine.rulesets.numbers import commands as rules
from engine.rulesets.numbers.enlisting import CARD
from engine.rulesets.numbers.secrets import LONGEST_CALAMITY, LONGEST_SECRET
from engine.rulesets.numbers.warcasters import HIGHEST_POWER

DICE = "Two dice such as 4 2, if table_dice is on. Empty: the bot rolls"
PLACES = picks("Locations, with commas between")
FALLEN = completes(rules.Result, "fallen")


def stat(name: str, label: str = "") -> Option:
    usual_label, low, high = CARD[name]
    return number(f"A Warcaster's {label or usual_label}", low, high)


def ransom(answer: str) -> rules.Ransom:
    return rules.Ransom(answer == "Pay")


numbers = SlashGroup("numbers", "Play The Numbers' Game")
setup = numbers.setup

numbers.add(
    "allocate",
    "Add points from your pool to a location",
    rules.Allocate,
    location=pick("Where"),
    points=number("How many. A minus sign takes back what you have just added", -LARGEST_NUMBER),
)
numbers.add("spread", "Spread your pool evenly over your locations, and finish the step", rules.Spread)
numbers.add(
    "character",
    "Add a character or a Warcaster, or change one",
    rules.Enlist,
    name=text("The character's name"),
    warcaster=flag("Whether it is a Warcaster. Giving any stat says so too"),
    replaces=pick("The character to change or rename"),
    spd=stat("spd"),
    mat=stat("mat"),
    defence=stat("defence").named("def"),
    arm=stat("arm"),
    hp=stat("hp", "damage boxes"),
    cmd=stat("cmd"),
    warjack_points=stat("warjack_points"),
)
numbers.add("dismiss", "Dismiss a character who is off the map", rules.Dismiss, character=pick("Whom"))
numbers.add(
    "deploy",
    "Deploy characters to a location with INC",
    rules.Deploy,
    characters=picks("Whom, with commas between"),
    location=pick("Where"),
)
numbers.add(
    "order",
    "Give one location its order: now if it is your turn, and otherwise queued in secret",
    rules.GiveOrder,
    location=pick("Which location"),
    order=pick("Which order. Empty: the one that is queued"),
    to=pick("Move Points: where to"),
    points=number("Move Points: how many", 0),
    characters=picks("Move Points: who goes with them, with commas between"),
    feature=text("Build: a special feature. Empty: DEF +1"),
    dice=text(DICE, LONGEST_THROW),
)
numbers.add(
    "queue",
    "Secretly queue orders for many locations at once",
    rules.Queue,
    extort=PLACES,
    chill_out=PLACES,
    mobilise=PLACES,
    build=PLACES,
    investigate=PLACES,
    suppress_riot=PLACES,
    fight_calamity=PLACES,
    clear=flag("Empty your queue first"),
)
numbers.add(
    "done",
    "Finish adding points, or giving orders",
    rules.Done,
    by_turns=flag("When my queue runs out, ask me on each turn"),
)
numbers.add(
    "react",
    "React to an attack",
    rules.React,
    reaction=choice("Give battle, or leave", ["Confront", "Withdraw"]),
    to=pick("Where your points fall back to"),
    dice=text(f"For a riot. {DICE}", LONGEST_THROW),
)
numbers.add(
    "result",
    "Report a battle",
    partial(rules.Result, destroyed=None, survivors=None),
    destroyed=number("Defending points destroyed", 0),
    survivors=number("Attacking points left", 0),
    fallen=picks("Characters destroyed, with commas between"),
    removed=picks("Characters removed from play"),
    stationary=picks("Destroyed Warcasters who were stationary", FALLEN),
    grievous=picks("Warcasters destroyed by a weapon with Grievous Wounds", FALLEN),
    overpowered=picks("Warcasters destroyed by a P&S 4 or more over their ARM", FALLEN),
    dice=text(f"The defender's check. {DICE}", LONGEST_THROW),
    settle=flag("As the coordinator, make this final, or change the last result"),
)
numbers.add("agree", "Confirm the reported result", rules.Agree)
numbers.add("dispute", "Dispute the reported result", rules.Dispute)
numbers.add(
    "casualty",
    "Roll for your destroyed Warcaster",
    rules.Casualty,
    stationary=flag("He was stationary"),
    grievous=flag("The weapon had Grievous Wounds"),
    power=number("The weapon's P&S", 0, HIGHEST_POWER),
    dice=text(DICE, LONGEST_THROW),
)
numbers.add(
    "ransom",
    "Pay or refuse your Warcaster's ransom",
    ransom,
    answer=choice("Pay three times his Warjack points, or lose him until the round after next", ["Pay", "Refuse"]),
)
numbers.add(
    "maintenance",
    "Enter dice thrown at the table for a location's check in the coming Maintenance",
    rules.ThrowCheck,
    location=pick("Which location"),
    dice=text("Both dice, such as 4 2", LONGEST_THROW),
)
numbers.add(
    "location",
    "See a location's stats, and the secrets that you have found there",
    rules.Inspect,
    location=pick("Which location"),
)
numbers.add(
    "calamity",
    "As the coordinator, send a calamity",
    partial(rules.Calamity, what="A calamity"),
    as_coordinator=True,
    location=pick("Where"),
    what=text("Such as A plague", LONGEST_CALAMITY),
)
numbers.add(
    "secret",
    "As the coordinator, hide a secret for Investigate to find",
    rules.PlaceSecret,
    as_coordinator=True,
    location=pick("Where"),
    secret=text("What will be found", LONGEST_SECRET),
)
