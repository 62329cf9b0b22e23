"""Skill Points, wounds and rank."""

import re
from collections import Counter
from collections.abc import Iterator

from engine.effects import Effects
from engine.fields import Field, Pick, read_choice
from engine.game import ANNOUNCEMENT, FactionId
from engine.names import LONGEST_REASON
from engine.prompts import Default, Prompt
from engine.refusal import OutOfRange, Refusal
from engine.rulesets.brushwar import income, titles, victory
from engine.rulesets.brushwar.commands import Forget, Learn, named
from engine.rulesets.brushwar.prices import BREM
from engine.rulesets.brushwar.skills import EFFECTS, ENGINEER, LEVELS_PER_RANK, TOP_LEVEL
from engine.rulesets.brushwar.state import RANK, SKILL_POINTS, SKILLS, BrushWarGame, Warlord
from engine.wording import count, listed

WOUND = 3
AS_THEY_ARE = Default(Learn(), "Skill Points are saved, and a wound takes the newest levels")
STEPS = {"once": 1, "twice": 2, "thrice": 3}


def open_skills(game: BrushWarGame, effects: Effects) -> None:
    """Award the titles, and then this battle's Skill Points and wounds."""
    titles.award(game, effects)
    battle = game.battle
    for faction in game.living():
        gains = dict(_gains(game, faction))
        for reason, points in gains.items():
            effects.pay(faction, SKILL_POINTS, points, reason)
        if faction in battle.overrun:
            absorbed = min(WOUND, game.has(faction, SKILL_POINTS))
            effects.charge(faction, SKILL_POINTS, absorbed, "Wounded")
            battle.wounds[faction] = WOUND - absorbed
        # Whether there is anything to choose is a secret, so everybody with a gain or a wound is asked.
        if any(gains.values()) or faction in battle.overrun:
            battle.training.append(faction)
    effects.open(SKILLS, sealed=True)


def to_lose(game: BrushWarGame, faction: FactionId) -> int:
    """Return how many levels a wound takes."""
    return min(game.battle.wounds.get(faction, 0), len(game.warlords[faction].learnt))


def prompts(game: BrushWarGame, faction: FactionId) -> Iterator[Prompt]:
    battle, warlord, points = game.battle, game.warlords[faction], game.has(faction, SKILL_POINTS)
    owed = "choose skills" if faction in battle.training and faction not in battle.picks else ""
    levels, chosen, answered = to_lose(game, faction), battle.picks.get(faction), faction in battle.picks
    otherwise, is_spending = "Done", False
    # A wound leaves no choice if it takes every level, or if there is only one skill.
    if 0 < levels < len(warlord.learnt) and len(set(warlord.learnt)) > 1:
        label, otherwise = "Choose again" if chosen else f"Give up {count(levels, 'level')}", "Lose the newest"
        yield Prompt(label, Forget, lambda _: _fields(warlord, levels, -1, chosen), aside=answered, revises=answered)
    elif points and not levels and len(warlord.learnt) < TOP_LEVEL * len(EFFECTS):
        label, otherwise = (
            ("Choose again", "Save them instead") if chosen else (f"Spend {SKILL_POINTS(points)}", "Save for later")
        )
        form, is_spending = lambda _: _fields(warlord, points, 1, chosen), True
        yield Prompt(label, Learn, form, {}, owed, AS_THEY_ARE, aside=answered, revises=answered)
    if owed or chosen:
        yield Prompt(otherwise, Learn, None, {"answer": "none"}, owed * (not is_spending), AS_THEY_ARE, aside=True)


def find_skill(text: str) -> str:
    return read_choice(text.strip(), EFFECTS, "skill")


def pick(game: BrushWarGame, faction: FactionId, command: Learn, effects: Effects) -> str:
    game.acting(faction, SKILLS, "Choosing skills")
    picks: list[str] = []
    for name, levels in STEPS.items():
        text = ",".join(named(getattr(command, name)))
        if len(text) > 3 * LONGEST_REASON:
            raise OutOfRange(f"A list of skills can have {3 * LONGEST_REASON} characters at most.")
        picks += [find_skill(word) for word in re.split("[,;]", text) if word.strip() for _ in range(levels)]
    losing = to_lose(game, faction)
    if picks and isinstance(command, Forget) != bool(losing):
        wounded = f"Your wound has taken your Skill Points, and you must give up {count(losing, 'level')} too."
        raise Refusal(wounded if losing else "You have no levels to give up.")
    if problem := _problem(game, faction, picks):
        raise Refusal(problem)
    if not losing and _forgoes_a_rank(game, faction, len(picks)) and victory.ending(game):
        effects.warn(
            "This battle was the last, and the Skill Points that you save would have raised your rank.", "rank"
        )
    # Their order says which level is the newest, and a form does not keep it.
    earlier = game.battle.picks.get(faction, [])
    game.battle.picks[faction] = earlier if Counter(earlier) == Counter(picks) else picks
    return describe(game, faction)


def describe(game: BrushWarGame, faction: FactionId) -> str:
    """Return what a faction's sealed choice does, or would do by default."""
    level, picks = game.warlords[faction].level, game.battle.picks.get(faction, [])
    if to_lose(game, faction):
        lost = Counter(_lost(game, faction))
        return f"You lower {listed(f'{skill} to {level(skill) - levels}' for skill, levels in lost.items())}."
    raised = [f"{skill} to {level(skill) + levels}" for skill, levels in Counter(picks).items()]
    saved = game.has(faction, SKILL_POINTS) - len(picks)
    parts = [f"raise {listed(raised)}"] * bool(raised) + [f"save {SKILL_POINTS(saved)}"] * bool(saved)
    return f"You {', and '.join(parts) or 'keep your skills as they are'}."


def set_level(game: BrushWarGame, faction: FactionId, skill: str, level: int, effects: Effects) -> None:
    """Raise or lower a skill, and with it the rank. Levels are lost from the top."""
    warlord = game.warlords[faction]
    warlord.learnt += [skill] * (level - warlord.level(skill))
    while warlord.level(skill) > level:
        del warlord.learnt[-1 - warlord.learnt[::-1].index(skill)]
    if warlord.level(ENGINEER) == TOP_LEVEL and not warlord.had_brem:
        warlord.had_brem = True
        warlord.stock(BREM.name, 1)
    effects.pay(faction, RANK, len(warlord.learnt) // LEVELS_PER_RANK - game.has(faction, RANK), "Skill levels")


def void_illegal(game: BrushWarGame, effects: Effects) -> None:
    """Fall back on the default for a choice that no longer works. It stays answered, since the cause is a secret."""
    picks = game.battle.picks
    for faction in game.living():
        if picks.get(faction) and (problem := _problem(game, faction, picks[faction])):
            picks[faction] = []
            effects.whisper(faction, "Your choice of skills is void", f"{problem} You can choose again.")


def close(game: BrushWarGame, effects: Effects) -> None:
    """Apply the wounds and the picks, and pay the income."""
    learning = {}
    for faction in game.living():
        if not to_lose(game, faction):
            learning[faction] = game.battle.picks.get(faction, [])
        for skill in _lost(game, faction):
            set_level(game, faction, skill, game.warlords[faction].level(skill) - 1, effects)
    if not game.settings.skills_before_income:
        income.pay(game, effects)
    for faction, picks in learning.items():
        for skill in picks:
            level = game.warlords[faction].level(skill) + 1
            effects.charge(faction, SKILL_POINTS, 1, f"{skill} {level}")
            set_level(game, faction, skill, level, effects)
    if game.settings.skills_before_income:
        income.pay(game, effects)
    effects.open(ANNOUNCEMENT)


def _gains(game: BrushWarGame, faction: FactionId) -> Iterator[tuple[str, int]]:
    battle, bloc = game.battle, game.bloc(faction)
    took = any(capture.bloc == bloc and not capture.looted for capture in battle.captures.values())
    lost = any(capture.former == bloc for capture in battle.captures.values())
    # One who was conquered in this battle fought it as a warlord, and has no share in its captor's bonus.
    conquered = bool(battle.fates.get(faction))
    yield f"Battle {battle.number}", int(bloc == faction or conquered)
    yield "An objective taken, and none lost", int(battle.number > 1 and took and not lost and not conquered)
    yield from ((title, feat.skill_points) for title, feat in titles.won(game, faction).items())


def _forgoes_a_rank(game: BrushWarGame, faction: FactionId, spent: int) -> bool:
    levels = len(game.warlords[faction].learnt)
    most = min(levels + game.has(faction, SKILL_POINTS), TOP_LEVEL * len(EFFECTS))
    return (levels + spent) // LEVELS_PER_RANK < most // LEVELS_PER_RANK


def _lost(game: BrushWarGame, faction: FactionId) -> list[str]:
    levels = to_lose(game, faction)
    return (game.battle.picks.get(faction) or game.warlords[faction].learnt[::-1])[:levels]


def _problem(game: BrushWarGame, faction: FactionId, picks: list[str]) -> str:
    level, losing = game.warlords[faction].level, to_lose(game, faction)
    points = game.has(faction, SKILL_POINTS)
    for skill, levels in Counter(picks).items():
        if not 0 <= level(skill) + (-levels if losing else levels) <= TOP_LEVEL:
            return f"Your {skill} is {level(skill)}, so it cannot {'fall' if losing else 'rise'} by {levels}."
    if losing and len(picks) not in (0, losing):
        return f"Your wound takes {count(losing, 'level')}, and that gives up {len(picks)}."
    if not losing and len(picks) > points:
        return f"That takes {SKILL_POINTS(len(picks))}, and you have {points}."
    return ""


def _fields(warlord: Warlord, most: int, direction: int, picks: list[str] | None) -> Iterator[Field]:
    star = " (not for a vassal)" if warlord.overlord else ""
    for name, levels in STEPS.items():
        after = {skill: warlord.level(skill) + direction * levels for skill in EFFECTS}
        options = {
            skill: f"Level {level}: {EFFECTS[skill][level - 1].replace('*', star)}"
            if direction > 0
            else f"To {level}. You lose: {EFFECTS[skill][level].replace('*', star)}"
            for skill, level in after.items()
            if 0 <= level <= TOP_LEVEL
        }
        if options and levels <= most:
            label = f"{'Raise' if direction > 0 else 'Lower'} by {count(levels, 'level')}"
            hint = f"{most} levels in all." if most > 1 else "Choose one skill."
            hint += " Many unlock units in the shop." * (direction > 0)
            many, required = 2 * levels <= most, most == 1 and picks != []
            chosen = [skill for skill, times in Counter(picks).items() if times == levels]
            prefill = chosen if many or not chosen else chosen[0]
            yield Pick(name, label, options, many=many, required=required, hint=hint, prefill=prefill)
