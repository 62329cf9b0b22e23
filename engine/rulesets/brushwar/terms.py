"""Brush War's words, for /help term."""

from engine.rulesets.brushwar.skills import EFFECTS
from engine.rulesets.brushwar.state import BrushWarGame
from engine.rulesets.brushwar.titles import FEATS

WORDS = {
    "Basic Income": "The Points that you get after every battle, whatever you hold.",
    "Bloc": "A free warlord and its vassals. They win or fall together.",
    "BREM-1": "A recovery vehicle, which ENGINEER 3 gives you once.",
    "Briefing": "Every force and HQ, shown to the coordinator so that they can build the scenario.",
    "Confederate": "To become your captor's vassal, after losing your last objective. The other choice is to die.",
    "GLs": "Grenade launchers, which SUPPLY gives to your infantry.",
    "HQ": "Your warlord's own vehicle. If it is destroyed, you are wounded.",
    "IFV": "Infantry fighting vehicle: it carries infantry, and has a cannon.",
    "Looted": "Captured, but left empty at the end of the battle. It pays its looter once, and turns neutral.",
    "Objective": "A place on the map. It pays its value to its holder after every battle.",
    "Overlord": "A warlord who has vassals. What they capture is the overlord's.",
    "PC": "Personnel carrier, or APC: a lightly armoured vehicle that carries infantry.",
    "Points": "Your money, for buying units. Only you see how much you have.",
    "PSG": "A platoon sergeant's team, which includes a medic. MEDICAL 1 adds it to your non-militia infantry.",
    "Rank": "A warlord's experience: one rank for every three skill levels. It is not a place in the standings.",
    "Skill Point": "It raises a skill by one level. A battle gives one, and sometimes more.",
    "Taken": "Captured, with a unit of yours in it at the end of the battle. It is then yours.",
    "Technical": "A pickup truck with a weapon on it.",
    "Title": "A reward for a feat in battle. Each has one holder, and a warlord can have two.",
    "UAV": "A drone, for scouting.",
    "Vassal": "A beaten warlord who fights on for an overlord. It holds no land, and can still win a minor victory.",
    "VBIED": "A vehicle packed with explosives.",
    "Warlord": "The leader of a faction. One who is nobody's vassal is free.",
    "Wound": "What a destroyed HQ costs: three Skill Points, or skill levels for those that you lack.",
}


def terms(game: BrushWarGame) -> dict[str, str]:
    settings = game.settings
    figures = {
        "Corruption": f"After every battle you lose {settings.corruption}% of the Points that you saved.",
        "Objective value": f"What your objectives are worth together. {settings.victory_points} wins.",
    }
    skills = {
        skill: "A skill. " + " ".join(f"Level {n}: {gain}." for n, gain in enumerate(gains, 1))
        for skill, gains in EFFECTS.items()
    }
    titles = {title: f"A title. To earn it, {feat.deed}. It brings {feat.grant}." for title, feat in FEATS.items()}
    explained = {skill: text.replace("*", " (not for a vassal)") for skill, text in skills.items()}
    return dict(sorted((WORDS | figures).items())) | explained | titles
