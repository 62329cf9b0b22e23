"""A computer faction, which answers its prompts as self-play does, but leans toward a battle."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

from engine import referee, saves
from engine.contract import Rules
from engine.dice import Dice
from engine.effects import Effects
from engine.fields import DICE
from engine.game import FactionId
from engine.prompts import Answers, Leaning, Prompt
from engine.refusal import Refusal
from engine.selfplay import random_command
from engine.waiting import prompts_of

MOST_TRIES = 100


def answer(rules: Rules, effects: Effects, faction: FactionId, foes: Sequence[FactionId], random: Random) -> str | None:
    """Make one move for a faction that owes something, and return its receipt. It seeks battle with `foes`."""
    prompts = [prompt for prompt in prompts_of(rules, effects.game, faction) if prompt.command not in rules.queries]
    if not any(prompt.owed for prompt in prompts):
        return None
    prompts = [prompt for prompt in prompts if prompt.owed or not prompt.aside]
    for prompt, answers in _tries(prompts, rules.leanings(effects.game, faction, foes), random):
        # A refusal leaves a game half changed, so each answer is first tried on a copy.
        trial = Effects(
            saves.copy(rules, effects.game), Dice(effects.dice.seed, effects.dice.number, dict(effects.dice.rolled))
        )
        try:
            command = random_command(prompt, random, {DICE: None, **answers})
            referee.play(rules, trial, faction, command)
        except Refusal:
            continue
        return referee.play(rules, effects, faction, command)
    return None


def _tries(prompts: Sequence[Prompt], leanings: Iterable[Leaning], random: Random) -> Iterator[tuple[Prompt, Answers]]:
    """Yield the prompts that a faction leans toward, with the answers that it favours, and then any at random."""
    for leaning in leanings:
        yield from ((prompt, leaning.answers) for prompt in prompts if leaning.fits(prompt))
    for _ in range(MOST_TRIES):
        yield random.choice(prompts), {}
