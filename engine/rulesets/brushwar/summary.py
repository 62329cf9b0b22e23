"""Brush War's rules in brief, for /campaign rules."""

from engine.reports import Section, row
from engine.rulesets.brushwar.skills import EFFECTS
from engine.rulesets.brushwar.state import BATTLE, FATES, PURCHASES, SKILLS, TITLES
from engine.rulesets.brushwar.titles import FEATS

STEPS = {
    PURCHASES: "Units last until they are destroyed, and corruption eats what you save. Tap Shop.",
    BATTLE: "After the game, the coordinator reports which objectives changed hands, and each ticks off their losses.",
    FATES: "A vassal keeps its units and can still win a minor victory. Refusing ends your war.",
    TITLES: "You can have two titles in all, so a small one now may cost you a better one later.",
    SKILLS: "FORAGING and LOOTING raise your income. Most of the others unlock something in the shop.",
}

SUMMARY = (
    Section(
        "1 · Purchases",
        [
            "Everyone buys in secret, from the top of their list down. What is invalid is ignored, and costs nothing.",
            "Without skills: nothing over 100 Points, five vehicles of a type, and no artillery, UAVs, "
            "infantry trucks, medics, VBIEDs, obstacles or works.",
            "Place your HQ in an objective of yours. A gift to a free warlord arrives after the battle.",
        ],
    ),
    Section(
        "2 · Battle",
        [
            "Fight for an hour in Steel Beasts. An objective that you capture is yours if you have a unit in it at the "
            "end. If not it is looted: it pays you once, and turns neutral.",
            "The coordinator reports what changed, and each commander ticks off their losses.",
        ],
    ),
    Section(
        "3 · Fates",
        [
            "Lose your last objective, and you become your captor's vassal or die. A vassal keeps its Basic Income, "
            "captures for its overlord, and falls with it, or by missing a battle.",
            "Objectives worth 750 win a major victory, and a minor one for your vassals.",
        ],
    ),
    Section("4 · Titles, two at most", [row(title, feat.deed, feat.grant) for title, feat in FEATS.items()]),
    Section(
        "5 · Skills",
        [
            "A battle gives 1 Skill Point, and after the first 1 more if you took an objective and lost none. "
            "A vassal gets only that second one. A destroyed HQ costs 3. Three levels make a rank.",
            *(row(skill, *effects) for skill, effects in EFFECTS.items()),
            "A level with a * does nothing for a vassal.",
        ],
    ),
    Section("6 · Income", ["Corruption takes 25% of your savings. Then come 100 Points and your objectives' value."]),
    Section(
        "Our house rules",
        [
            "The sample prices and the generated objectives are ours. The last bloc standing wins, and a tie past the "
            "mark plays on. A loser whose captor was beaten too submits to that one's captor. Rival claims to a title "
            "go to the larger feat, then to the dice. The coordinator confirms the figures behind a title, and can "
            "spare an absent vassal. Losses are owed until they are given, or the coordinator waives them.",
        ],
    ),
)
