"""The rules in brief, for /campaign rules. The author's come first, and ours are kept apart."""

from engine.reports import Section
from engine.rulesets.numbers.state import ACTIVATION, AFTERMATH, ALLOCATION, BATTLE, CONTROL, ORDERS, REACTION

STEPS = {
    ALLOCATION: "Spread evenly is a sound start. After this step, you can add only so many points a round.",
    CONTROL: "Points left in the pool defend nothing, but only they can pay a ransom.",
    ORDERS: "Extort and Chill Out raise income, and Move Points takes land. The land with the most income (ECO) wins.",
    ACTIVATION: "Play has stopped for your order. Done lets it run on with whatever you have queued.",
    REACTION: "Withdraw saves your points if a location of yours is next door. Confront fights for this one.",
    BATTLE: "Who wins the game plays no part. Count the defending points destroyed, and the attacking points left.",
    AFTERMATH: "A lost Warcaster sits out the next round, and can then be deployed again.",
}

SUMMARY = (
    Section(
        "The author's rules: a round",
        [
            "Maintenance: your pool gains your locations' ECO, and due CMD checks are made.",
            "Control: add points from the pool, up to each location's INC, and deploy characters where there is INC.",
            "Activation: take turns to give one location an order, settling any fight, until all have acted.",
            "Open War changes income in nine steps: +50, +100, +150, +150, +125, +75, 0, −50 and −75%.",
        ],
    ),
    Section(
        "The author's rules: orders",
        [
            "Move Points along one connection. Into an enemy location, it is an attack of that size.",
            "Extort: check CMD, for ECO +100% and CMD −1, or a riot. Mobilise: CMD +1 and INC +10.",
            "Chill Out: ECO +50%, ALL −5/−10/−20, and it cannot Confront. In a riot it takes a check, which ends it.",
            "Suppress Riot and Fight Calamity need more than the minimum of points.",
            "Build a special feature (three at most), or DEF +1. Investigate the location's secrets.",
            "A failed check is a riot: half ECO, and only Move Points, Chill Out, Suppress Riot or Fight Calamity.",
        ],
    ),
    Section(
        "The author's rules: battles",
        [
            "The defender places two walls or trenches per DEF, and holds if the minimum of points is left.",
            "Otherwise the attacker takes over with the minimum. If neither has it, both leave and CMD decides.",
            "A nation that loses its capital checks its own CMD, and is out if it fails.",
            "A lost character cannot be deployed in the next round.",
            "A destroyed Warcaster rolls 2d6: less 1 each for stationary, Grievous Wounds, already wounded, and P&S 4 "
            "over his ARM. Up to 4 is Death, 5 to 8 a wound, 9 to 11 a hostage for 3 × Warjack points, 12 an escape.",
        ],
    ),
    Section(
        "How we read them",
        [
            "A check is 2d6, at or under CMD. A Warcaster on the spot lends his CMD if it is higher.",
            "ALL 15/25/50 means 15 to hold or seize, a check in Maintenance over 25, and no arrivals past 50.",
            "A location acts once a round, whoever owns it. A wild one never riots, and fails checks after battle.",
            "A Warcaster who survives a lost location goes to his capital, or off the map.",
        ],
    ),
    Section(
        "Our house rules",
        [
            "Orders are queued in secret, and the bot plays them in turn. The first turn rotates.",
            "A defender can Confront, or Withdraw to an adjacent location. Points with nowhere to go are lost.",
            "Open War starts after the first attack and moves a step each round. From step 7 all CMD is −1.",
            "After a conquest, that location and its former owner's neighbouring ones check in Maintenance.",
            "A Warcaster's penalties are part of the result. A grave or unlikely result needs its loser's word.",
            "Players enter ARM up to 20, CMD up to 10 and Warjack points from 3. A fielded character stays as it is.",
            "The bot rolls every die, unless the coordinator allows table dice.",
            "A calamity stops a location's ECO. A nation with no locations is out.",
            "The last nation standing wins or, after the last round, the highest base ECO.",
        ],
    ),
)
