"""/battlefields: BrikWars Battlefields."""

from typing import Any

from bot.campaigns.replies import Show
from bot.ui.options import choice, completes, flag, number, pick, picks, quantity, text
from bot.ui.slash import SlashGroup
from engine.game import Command
from engine.refusal import Refusal
from engine.rulesets.battlefields import commands as rules
from engine.rulesets.battlefields.army import HIGHEST_VALUE, LARGEST_SIZE, MOST_OF_A_UNIT
from engine.rulesets.battlefields.cards import HIGHEST_LEVEL
from engine.rulesets.battlefields.casualties import MOST_BRICKS
from engine.rulesets.battlefields.offensive import MOST_QUEST_LOOT

CARD = pick("At which Battlefield")
UNIT = pick("Which unit")
HERO = pick('Who leads it. A new name costs 2 U"')
WHOSE = pick("Whose, if not yours", completes(Show, "faction"))
NUMBER = number("How many, if not one", 1, MOST_OF_A_UNIT)
VALUE = quantity('U" each. Halves are allowed', 0.5, HIGHEST_VALUE)
SIZE = number("Size in inches", 1, LARGEST_SIZE)
GLORY = number("If not one for each Unit Inch destroyed", 0, MOST_BRICKS)
SACRIFICE = number("If not one for each Unit Inch lost", 0, MOST_BRICKS)
MATERIAL = pick("What the walls are of, if not the strongest at hand", completes(rules.BuildWalls, "material"))
WEIGHT = quantity("Lighter walls leave Hazard Dice", 0, HIGHEST_LEVEL)


def facility(command: type[Command]) -> dict[str, Any]:
    """Return the options that describe a new Facility."""
    return {
        "facility": pick("Its type, such as Sawmill. You can invent one", completes(command, "suggestion")).required(),
        "resource": pick("What an invented Facility produces"),
        "kind": choice("What an invented resource is", ["material", "unit", "training"]),
    }


def deploy(units: str = "", edge: str = "", hero: str | None = None) -> Command:
    # A typed list has its own numbers, so it also replaces those of the force that stands.
    return rules.Deploy((units,), units, (edge,), hero)


def leader(refound: str = "", promote: str = "", release: str = "") -> Command:
    deeds = {rules.Refound: refound, rules.Promote: promote, rules.Release: release}
    asked = [deed(name) for deed, name in deeds.items() if name]
    if len(asked) != 1:
        raise Refusal("Give one of refound, promote and release. To name your Leader, use /battlefields headquarters.")
    return asked[0]


battlefields = SlashGroup("battlefields", "Play BrikWars Battlefields")
setup = battlefields.setup

battlefields.add(
    "assault",
    "With the Offensive, try to conquer a rival's Battlefield",
    rules.Assault,
    target=pick("Which Battlefield"),
)
battlefields.add(
    "escapade",
    "With the Offensive, send a Hero to raid a rival's Battlefield",
    rules.Escapade,
    target=pick("Which Battlefield"),
    hero=HERO,
)
battlefields.add(
    "quest",
    "With the Offensive, send a Hero on an Escapade to a Quest Battlefield",
    rules.Quest,
    name=text("What the place is called"),
    defender=pick("Which rival defends it"),
    hero=HERO,
    loot=quantity('In U", if not 3. More needs the word of the defender', 0, MOST_QUEST_LOOT),
)
battlefields.add("pass", "Leave the Offensive unused, or call your attack off", rules.Pass)
battlefields.add(
    "deploy",
    "Choose your units for this round's battle",
    deploy,
    units=picks("Such as: 4 Spearman, Catapult. A bare name sends all of them", completes(rules.Deploy, "units")),
    edge=picks("Defenders who enter from a map edge, though they could garrison", completes(rules.Deploy, "edge")),
    hero=pick("A Hero to defend against an Escapade", completes(rules.Deploy, "hero")),
)
battlefields.add("sheet", "See what to put on the table", rules.ShowSheet)
battlefields.add(
    "result",
    "Report the battle. What you leave out is intact, or as you last reported it",
    rules.Result,
    winner=pick("Who won"),
    attackers=picks("The attacker's casualties, such as: 3 Spearman, Tank damaged 2"),
    defenders=picks("The defender's casualties"),
    damage=picks("Such as: Sawmill lost, Walls breached"),
    plunder=picks("Such as: 2 loot from Sawmill, 1 treasure stolen"),
    attacker_glory=GLORY,
    attacker_sacrifice=SACRIFICE,
    defender_glory=GLORY,
    defender_sacrifice=SACRIFICE,
    settle=flag("As the coordinator, make this final"),
)
battlefields.add("agree", "Confirm the other side's report", rules.Agree)
battlefields.add("dispute", "Dispute the other side's report", rules.Dispute)
battlefields.add(
    "introduce",
    "Spend Glory on a new Battlefield, with its first Facility",
    rules.Introduce,
    name=text("What it is called"),
    **facility(rules.Introduce),
)
battlefields.add("produce", "Spend Glory on a point of Production", rules.Produce, card=CARD, **facility(rules.Produce))
battlefields.add(
    "fortify", "Spend Sacrifice on a level of Fortification", rules.Fortify, card=CARD, material=MATERIAL, weight=WEIGHT
)
battlefields.add(
    "walls", "Rebuild a Battlefield's walls, free", rules.BuildWalls, card=CARD, material=MATERIAL, weight=WEIGHT
)
battlefields.add(
    "recruit",
    "Buy units from the Budget: plain minifigs, unless you say more",
    rules.Design,
    name=pick("What they are called. A name you have used brings more of the same"),
    number=NUMBER,
    value=VALUE,
    size=SIZE,
    needs=picks("What they are made from, such as: Wood 2, Horses, Army: Spearman"),
)
battlefields.add(
    "upgrade",
    "Upgrade, retrain or downgrade units. You pay for the value gained",
    rules.Upgrade,
    unit=UNIT,
    number=NUMBER,
    name=text("Their new name"),
    value=VALUE,
    size=SIZE,
    needs=picks("New training, material or components"),
)
battlefields.add(
    "repair",
    "Repair damaged units from the Budget",
    rules.Repair,
    unit=UNIT,
    number=NUMBER,
    inches=quantity('U" to restore to each, if not all', 0.5, HIGHEST_VALUE),
)
battlefields.add("disband", "Disband units, without refund", rules.Disband, unit=UNIT, number=NUMBER)
battlefields.add("give", "Give units to another faction", rules.Give, unit=UNIT, to=pick("To whom"), number=NUMBER)
battlefields.add(
    "takeback",
    "Take back a purchase of this Development, and those after it",
    rules.TakeBack,
    purchase=pick("Which, if not the last"),
)
battlefields.add(
    "headquarters",
    "At the start, name your Headquarters and your Campaign Leader",
    rules.NameHeadquarters,
    name=text("The Headquarters' name"),
    leader=text("The Campaign Leader's name"),
    rank=choice("The Campaign Leader's rank", ["Officer", "Leader", "Commander", "Great Leader"]),
)
battlefields.add(
    "leader",
    "Refound your Headquarters, promote a new Campaign Leader, or release a captive one",
    leader,
    refound=pick("The Battlefield to make your Headquarters", completes(rules.Refound, "card")),
    promote=text("The name of the commander who takes over"),
    release=pick("The faction whose Leader you send home", completes(rules.Release, "faction")),
)
battlefields.add(
    "card",
    "See a Battlefield's card, or all of a faction's",
    rules.ShowCard,
    name=pick("Which card or faction, if not yours", completes(Show, "around")),
)
battlefields.add("resources", "See what a faction can build with", rules.ShowResources, faction=WHOSE)
battlefields.add("army", "See a faction's Army", rules.ShowArmy, faction=WHOSE)
battlefields.add("done", "Finish your Development", rules.Done)
