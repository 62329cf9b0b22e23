"""Every form reopened shows the answer that stands, and sending it unchanged changes nothing."""

from collections import Counter
from contextlib import suppress

import pytest

from engine import referee, saves, typed
from engine.dice import Dice
from engine.effects import Effects
from engine.fields import Pick
from engine.game import COORDINATOR
from engine.refusal import Refusal
from engine.rulesets import rule_sets
from engine.selfplay import SelfPlay, random_command
from engine.waiting import prompts_of


def after(play, game, actor, command):
    """Return the effects of a command, with its step left open."""
    effects = Effects(saves.copy(play.rules, game), Dice(play.seed, 1, dict(play.rolled)))
    referee.play(play.rules, effects, actor, command)
    return effects


def changes_nothing(play, game, actor, command):
    effects = after(play, game, actor, command)
    return effects.game == game and not effects.entries and not effects.rolls


def sent_unchanged(prompt, earlier):
    """Return the command that a form sends if only the thing that it is about is chosen, as it was before."""
    answers = {name: getattr(earlier, name) for name in prompt.about}
    if answers.get("army") and getattr(earlier, "name", ""):
        answers["army"] = earlier.name  # That answer renamed it.
    if answers.get("location") == "":
        answers["location"] = earlier.route.partition(" → ")[0]
    while fields := prompt.unanswered(answers):
        for field in fields:
            answers[field.name] = shown = field.unchanged()
            assert shown is not None or not field.required, f"{prompt.id} shows no {field.name}"
            if isinstance(field, Pick) and shown:
                assert set(shown if field.many else [shown]) <= set(field.options)
    return prompt.build(answers)


def answers_given(key):
    """Yield games in which somebody has just sent a form, with the prompt that reopens it."""
    for seed in range(25):
        play = SelfPlay(rule_sets()[key], seed)
        for _ in play.moves():
            actor = play.random.choice([*play.game.factions, COORDINATOR])
            forms = [p for p in prompts_of(play.rules, play.game, actor) if p.form and p.command in play.rules.plays]
            if not forms:
                continue
            try:
                command = random_command(play.random.choice(forms), play.random)
                game = after(play, play.game, actor, command).game
            except Refusal:
                continue
            for prompt in typed.prompts_for(command, prompts_of(play.rules, game, actor)):
                if prompt.form:
                    yield play, game, actor, command, prompt


@pytest.mark.parametrize("key", rule_sets())
def test_a_reopened_form_shows_the_answer_that_stands(key):
    checked, blank = Counter(), set()
    for play, game, actor, command, prompt in answers_given(key):
        if prompt.revises:
            again = sent_unchanged(prompt, command)
            assert changes_nothing(play, game, actor, again), f"{command} came back as {again}"
            checked[prompt.command] += 1
        else:
            # An answer that can be given twice to no effect is one that replaces an earlier.
            with suppress(Refusal):
                if changes_nothing(play, game, actor, command):
                    blank.add(prompt.command.__name__)
    blank -= {"ReplyToOrders", "Rule"}  # An umpire's second letter is sent as well as the first.
    assert not blank, "these replace an answer, yet their prompts are not marked as revising it"
    assert checked
