"""Whole campaigns played with random answers, all taken from the prompts."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Any

from engine import corrections, forfeits, referee, roster, saves
from engine.audiences import PUBLIC
from engine.contract import Rules
from engine.dice import Dice, Roll
from engine.effects import Effects
from engine.fields import Field, Flag, Number, Pick, TextList
from engine.game import ANNOUNCEMENT, COORDINATOR, OVER, SETUP, Command, FactionId, Game, Query
from engine.hearing import Response
from engine.ledger import Books, book
from engine.lists import written
from engine.prompts import Answers, Prompt
from engine.refusal import Refusal
from engine.waiting import debtors, debts_of, prompts_of, tasks

NAMES = ("Amber", "Basalt", "Cobalt", "Dune", "Ember", "Flint", "Garnet", "Heron")
MOST_MOVES = 50_000
MOST_REFUSALS_IN_A_ROW = 300


class Fault(Exception):
    """A self-played game stuck, or broke an invariant."""


def random_value(field: Field, random: Random) -> Any:
    """Return an answer within a field's range or choices."""
    if not field.required and random.random() < 0.5:
        return None
    if field.examples:
        example = random.choice(field.examples)
        return field.read(example) if example or field.required else None
    match field:
        case Number(low=low, high=high):
            return low + round((high - low) * random.random() ** 2)
        case Pick(options=options, many=True):
            return random.sample(list(options), min(len(options), random.randint(1, 2)))
        case Pick(options=options):
            return random.choice(list(options))
        case TextList(suggestions=names) if names:
            return written((name, 1) for name in random.sample(names, min(len(names), random.randint(1, 2))))
        case Flag():
            return random.random() < 0.5
    return field.prefill


def random_command(prompt: Prompt, random: Random, given: Answers | None = None) -> Command:
    """Fill in the rest of a prompt at random. Fields are drawn one by one, so the rules may still refuse the whole."""
    answers: dict[str, Any] = dict(given or {})
    while fields := prompt.unanswered(answers):
        answers.update({field.name: random_value(field, random) for field in fields})
    return prompt.build(answers)


def check_debts(rules: Rules, game: Game) -> None:
    """Make sure that a rule set's quick list of debts has the tasks and the defaults of its prompts."""

    def gist(prompts: Iterable[Prompt]) -> object:
        owed = [prompt for prompt in prompts if prompt.owed]
        return tasks(owed), [prompt.default for prompt in owed if prompt.default]

    for actor in (*game.factions, COORDINATOR) if rules.debts else ():
        if gist(debts_of(rules, game, actor)) != gist(prompts_of(rules, game, actor)):
            raise Fault(f"In {game.when}, the debts of {game.name(actor)} differ from the prompts that are owed")


def random_choice(rules: Rules, game: Game, random: Random) -> tuple[FactionId, Prompt] | None:
    """Pick who acts next, and how: mostly somebody who is awaited, doing what the step is about."""
    actors = [*game.factions, COORDINATOR]
    random.shuffle(actors)
    luck = random.random()
    idly, may_dispute = luck < 0.15, luck > 0.9
    for actor in actors:
        prompts = list(prompts_of(rules, game, actor))
        if prompts and idly:
            return actor, random.choice(prompts)
        if any(prompt.owed for prompt in prompts):
            fitting = [p for p in prompts if p.owed or not p.aside or (may_dispute and issubclass(p.command, Response))]
            return actor, random.choice(fitting)
    return None


class SelfPlay:
    """One campaign. Every move starts from the saved state, as in the bot, and the books are audited after it."""

    def __init__(self, rules: Rules, seed: int, factions: int | None = None) -> None:
        self.rules = rules
        self.random = Random(seed)
        self.seed = f"self-play {seed}"
        self.game: Game = rules.state()
        self.size = factions or self.random.randint(
            roster.FEWEST_FACTIONS, min(len(NAMES), rules.most_factions(self.game))
        )
        self.rolled: dict[str, Roll] = {}
        self.books: Books = Counter()
        self.played: Counter[str] = Counter()

    def moves(self) -> Iterator[Effects]:
        """Play to the end, yielding what each move gave rise to."""
        yield self._move(self._set_up)
        refusals = 0
        for _ in range(MOST_MOVES):
            try:
                yield self._move(self._act)
                refusals = 0
            except Refusal as refusal:
                refusals += 1
                if refusals > MOST_REFUSALS_IN_A_ROW:
                    raise Fault(f"Stuck in {self.game.when}: {refusal}") from refusal
            if self.game.step == OVER:
                return
        raise Fault(f"No end after {MOST_MOVES} moves, in {self.game.when}")

    def _move(self, move: Callable[[Effects], object]) -> Effects:
        effects = Effects(saves.copy(self.rules, self.game), Dice(self.seed, 1, self.rolled))
        move(effects)
        if effects.game.step != OVER:
            referee.close(self.rules, effects)
        self.game = effects.game
        self._audit(effects)
        return effects

    def _act(self, effects: Effects) -> None:
        rules, step, luck = self.rules, effects.game.step, self.random.random()
        if step == SETUP and luck < 0.1:
            referee.start(rules, effects)
        elif step == ANNOUNCEMENT and luck < 0.8:
            referee.announce(rules, effects)
        elif step != SETUP and luck > 0.97:
            self.random.choice([self._use_defaults, self._use_defaults, self._correct, self._call_off])(effects)
        elif choice := random_choice(rules, effects.game, self.random):
            self._answer(*choice, effects)

    def _set_up(self, effects: Effects) -> None:
        self.rules.prepare(effects.game, effects)
        for faction in range(1, self.size + 1):
            name = NAMES[faction - 1] if faction <= len(NAMES) else f"Faction {faction}"
            roster.admit(self.rules, effects, faction, name)
        for setting in self.rules.settings(effects.game):
            values = setting.field.examples or setting.choices()
            if values and self.random.random() < 0.3:
                corrections.change_setting(self.rules, effects, setting.field.name, self.random.choice(values))
        for name, values in self.rules.trial_settings.items():
            corrections.change_setting(self.rules, effects, name, self.random.choice(values))

    def _answer(self, actor: FactionId, prompt: Prompt, effects: Effects) -> None:
        command = random_command(prompt, self.random)
        if isinstance(command, Query):
            referee.ask(self.rules, effects.game, effects.game.viewer(actor or None, actor == COORDINATOR), command)
        else:
            referee.play(self.rules, effects, actor, command)
        self.played[type(command).__name__] += 1

    def _use_defaults(self, effects: Effects) -> None:
        try:
            referee.use_defaults(self.rules, effects, debtors(self.rules, effects.game))
        except Refusal as refusal:
            raise Fault(f"A default was refused in {effects.game.when}: {refusal}") from refusal

    def _correct(self, effects: Effects) -> None:
        prompts = list(self.rules.corrections(effects.game))
        if prompts and self.random.random() < 0.5:
            self._answer(COORDINATOR, self.random.choice(prompts), effects)
        else:
            faction, figure = (
                self.random.choice(list(effects.game.factions)),
                self.random.choice(self.rules.figures(self.game)),
            )
            corrections.adjust(self.rules, effects, [faction], figure, self.random.randint(-3, 3), "A miscount")

    def _call_off(self, effects: Effects) -> None:
        fixtures = self.rules.fixtures(effects.game, PUBLIC)
        luck = self.random.random()
        if luck < 0.1:
            roster.retire(self.rules, effects, self.random.choice(list(effects.game.factions)))
        elif fixtures and luck < 0.3:
            self.rules.void(effects.game, self.random.choice(fixtures), effects)
        elif fixtures and luck < 0.6:
            fixture = self.random.choice(fixtures)
            forfeit = self.random.choice([forfeits.offer, forfeits.impose])
            forfeit(self.rules, effects, fixture, self.random.choice(fixture.factions))

    def _audit(self, effects: Effects) -> None:
        if effects.rolls and not self.rules.rolls_dice:
            raise Fault("A die was rolled under a seed whose hash is not posted")
        if effects.opened or effects.called:
            check_debts(self.rules, self.game)
        books, balances = book(self.books, effects.entries), self.game.balances()
        for account in {**books, **balances}:
            name, value, booked = self.game.holder_name(account), balances[account], books[account]
            if value < 0 or value != booked:
                raise Fault(f"{name}'s {account.figure} is {value}, and its ledger sums to {booked}")
