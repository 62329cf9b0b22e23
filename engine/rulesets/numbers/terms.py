"""The words of The Numbers' Game, for /help term."""

from engine.rulesets.numbers.orders import EFFECTS
from engine.rulesets.numbers.state import NO_ORDER

WORDS = {
    "ALL": "A location's allowance of points, in three figures. ALL 15/35/75 means that it takes 15 to hold or seize "
    "it, that over 35 it must pass a check each round, and that it takes no more than 75.",
    "Calamity": "A disaster that the coordinator sends. The location pays nothing until you Fight Calamity there.",
    "Cap": "The most points that a location takes. Any that arrive beyond it are lost.",
    "Capital": "Your chief location, marked 👑. If it falls, your nation must pass a check or is out of the war.",
    "Character": "A particular model, such as a Warcaster. It travels with points, and fights only where it is.",
    "Check": "A roll of two dice, which passes at or under CMD. A location that fails one riots.",
    "CMD": "Command: how well a location keeps order. Its checks pass on two dice at or under this.",
    "Confront": "To meet an attack with a game on the table.",
    "DEF": "A location's defences: two walls or trenches for each. On a Warcaster, it is the stat on his card.",
    "Deploy": "To put a character on the map, at a location of yours that has INC.",
    "ECO": "Economy: the points that a location pays into your pool each round. The most base ECO wins.",
    "Base ECO": "ECO before any change by orders, riots, calamities or Open War.",
    "Grievous Wounds": "A Warmachine weapon rule. A Warcaster who falls to it takes 1 from the roll for his fate.",
    "INC": "Increase: the most points that you can add to a location from your pool in one round.",
    "Maintenance": "The start of a round, when income is paid and the bot rolls any checks that are due.",
    "Open War": "After the first attack, everyone's income is higher for six rounds, and then falls away.",
    "P&S": "A Warmachine weapon's power plus its wielder's strength.",
    "Points": "Your troops, counted as in a Warmachine army list. You choose the models when there is a battle.",
    "Pool": "Your points that are not on the map. They defend nothing, but only they can pay a ransom.",
    "Queue": "Your secret orders for this round. The nations take turns, and the bot plays one order on each.",
    "Ransom": "What it costs to get back a Warcaster who is taken hostage: three times his Warjack points.",
    "Riot": "What follows a failed check, marked 🔥. The location pays half, and takes few orders until it ends.",
    "Seize": "To take an unowned location without a fight, by moving in the points that it takes to hold it.",
    "SPC": "A location's special features, three at most. They are named in a battle's briefing.",
    "Warcaster": "The character who leads a Warmachine army. He lends his CMD to his location, if it is higher.",
    "Wild": "A location without people. It never riots, and cannot Extort.",
    "Withdraw": "To leave an attacked location without a game. The points go to one of yours next door, or are lost.",
}
TERMS = WORDS | {order: f"An order. {effect}." for order, effect in EFFECTS.items() if order != NO_ORDER}
