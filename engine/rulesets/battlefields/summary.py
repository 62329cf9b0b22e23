"""The rules in brief, for /campaign rules. What the rulebook says is kept apart from what we added."""

from engine.reports import Section
from engine.rulesets.battlefields.state import BATTLE, DEPLOYMENT, DEVELOPMENT, FIRST_DEVELOPMENT, OFFENSIVE

STEPS = {
    FIRST_DEVELOPMENT: "Recruit some minifigs. A new Battlefield's Facility lets you design other units.",
    OFFENSIVE: "Most Battlefields wins. With no Glory to send attackers, a lone Hero still travels free.",
    DEPLOYMENT: "You pay once, for the largest unit that travels, so a crowd of minifigs costs one brick.",
    BATTLE: "Build what the set-up sheet lists. After the game, one of you reports what changed.",
    DEVELOPMENT: "Glory buys Battlefields and Production, Sacrifice buys Fortification, and the Budget buys units.",
}

SUMMARY = (
    Section(
        "Chapter 11 · Headquarters",
        [
            "It starts Fortified, and its Campaign Leader recruits minifigs. If it falls, a Leader who escapes "
            "refounds it as a point of Production on another card.",
            'It shows a treasure for each brick on its card. Each one lost costs 1 U", and each one captured gives 1.',
        ],
    ),
    Section(
        "Chapter 11 · Battlefields and Production",
        [
            "A new Battlefield costs as much Glory as you have Battlefields. With none, or with more than your Alert "
            "level, you gain them only by conquest.",
            "A point of Production costs as much Glory as the card has already. Each is a Facility for a material, "
            "a unit resource or a training, with as many Workers and loot items as the card has Production.",
            "A material gains a Weight for each different type of Facility. Without one you build at Weight ½.",
            "A Facility that is destroyed, or loses all its Workers, is lost. One stripped of its loot gives nothing "
            "in that Development. Each loot item allows one build then, at the full price.",
        ],
    ),
    Section(
        "Chapter 11 · Fortification",
        [
            "Units up to its level in Size garrison it free. Its walls weigh up to its level, as your materials "
            "allow, and each level left over is a Hazard Die.",
        ],
    ),
    Section(
        "From the tables of chapters 12 and 13",
        [
            "Attackers cost Glory equal to the largest one's Size, up to the Alert level. We read the same for "
            "defenders rushed with Sacrifice.",
            "A unit costs its value from the Budget, and is worth the Alert level at most. Upgrades and repairs cost "
            "the value gained. Disbanding, downgrading and giving away are free.",
            'A new Hero costs 2 U", and a returning one 1.',
        ],
    ),
    Section(
        "Our house rules",
        [
            "Starting Armies are bought in a First Development. Then each round has an Offensive, Deployment, a "
            "Battle and Development. The Offensive rotates, and may be passed. The usual 10 rounds are stretched "
            "to give every faction equal turns. Alert rises for all.",
            "A won Assault takes the card. An Escapade takes none: it raids a card, or a Quest Battlefield that a "
            'rival defends, with 3 U" of loot unless that rival agrees to more. A Hero alone travels free.',
            "A forfeit gives the other side the win. A raider then carries off all the loot items and treasures, and "
            "rescues a captive Leader.",
            "A minifig is Size 1, and a thing of Junk Size 2 at most. Anything larger needs a unit resource or a "
            "material. A Great Leader cannot be given away.",
            "A side earns a Glory for each Unit Inch destroyed and a Sacrifice for each one lost, unless both sides "
            "agree otherwise. Bricks carry over. A Fortification level costs as much Sacrifice as the card has, "
            "and at least 1.",
            "The campaign ends after its rounds, or when one faction has Battlefields. Most Battlefields wins, then "
            "most Production and Fortification, then the largest Budget.",
        ],
    ),
)
