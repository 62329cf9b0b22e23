"""A game played straight on the engine, with scripted dice."""

from collections import Counter
from functools import partial

from engine import corrections, foresight, forfeits, referee, roster, saves
from engine.audiences import PUBLIC
from engine.dice import Dice
from engine.effects import Effects
from engine.game import COORDINATOR, OVER
from engine.ledger import book
from engine.reports import as_text, plain
from engine.waiting import debts, prompts_of
from tests.support.refusals import refusal_of


class ScriptedDice(Dice):
    """Gives the results in `script`, and fails on a roll that the test did not expect."""

    def __init__(self):
        super().__init__("", 1, {})
        self.script = []

    def draw(self, name, sides):
        assert self.script, f"unexpected roll {name}"
        return self.script.pop(0)


class EngineHarness:
    """As in the bot, a refusal discards the change, and a step closes when nothing is owed."""

    def __init__(self, rules, names, **settings):
        self.rules = rules
        self.game = rules.state()
        self.dice = ScriptedDice()
        self.reports, self.entries, self.rolls = [], [], []
        self.ids = {"GM": COORDINATOR}
        self.do(lambda effects: rules.prepare(effects.game, effects))
        for name in names:
            self.admit(name)
        for name, value in settings.items():
            self.set(name, value)

    def do(self, move):
        """Make one change, given as a function of the table."""
        game = saves.copy(self.rules, self.game)
        effects = Effects(game, self.dice)
        result = move(effects)
        if game.step != OVER:
            referee.close(self.rules, effects)
        self.game = game
        self.reports += effects.reports
        self.entries += effects.entries
        self.rolls += effects.rolls
        assert book(Counter(), self.entries) == game.balances()
        return result

    def admit(self, name):
        faction = len(self.ids)
        self.do(lambda effects: roster.admit(self.rules, effects, faction, name))
        self.ids[name] = faction

    def retire(self, name):
        self.do(lambda effects: roster.retire(self.rules, effects, self.ids[name]))

    def set(self, name, value):
        self.do(lambda effects: corrections.change_setting(self.rules, effects, name, str(value)))

    def start(self):
        self.do(lambda effects: referee.start(self.rules, effects))
        return self

    def play(self, name, command):
        return self.do(lambda effects: referee.play(self.rules, effects, self.ids[name], command))

    def effects(self, name, command):
        """Play a command, and return all that it gave rise to."""

        def move(effects):
            referee.play(self.rules, effects, self.ids[name], command)
            return effects

        return self.do(move)

    def warning(self, name, command):
        """Return what a command's sender would be asked to confirm. The game stays as it is."""
        dice = ScriptedDice()
        dice.script, dice.rolled = list(self.dice.script), dict(self.dice.rolled)
        effects = Effects(saves.copy(self.rules, self.game), dice)
        foresight.play(self.rules, effects, self.ids[name], command)
        return effects.warning

    def refusal(self, name, command):
        return refusal_of(self.play, name, command)

    def resolve(self):
        return self.do(lambda effects: referee.use_defaults(self.rules, effects, debts(self.rules, effects.game)))

    def announce(self):
        """Return the results, with the standings that are posted beside them."""
        earlier = len(self.reports)
        results = self.do(lambda effects: referee.announce(self.rules, effects))
        return "\n".join(map(as_text, [results, *(r for r in self.reports[earlier:] if r.title == "Standings")]))

    def adjust(self, name, figure, amount):
        found = corrections.find_figure(self.rules, self.game, figure)
        self.do(lambda effects: corrections.adjust(self.rules, effects, [self.ids[name]], found, amount, "Test"))

    def give(self, name, **figures):
        """Set some of a faction's figures."""
        for figure, value in figures.items():
            if amount := value - self.figure(figure)[name]:
                self.adjust(name, figure, amount)

    def forfeit(self, name):
        """Forfeit at once, as by the coordinator's order."""
        faction = self.ids[name]
        [fixture] = [fixture for fixture in self.rules.fixtures(self.game, PUBLIC) if faction in fixture.factions]
        return self.do(lambda effects: forfeits.impose(self.rules, effects, fixture, faction))

    def offer_forfeit(self, name):
        """Forfeit as a player does, which may wait for the other side."""
        faction = self.ids[name]
        [fixture] = [fixture for fixture in self.rules.fixtures(self.game, PUBLIC) if faction in fixture.factions]
        return self.do(lambda effects: forfeits.offer(self.rules, effects, fixture, faction))

    def forfeit_losses(self, name):
        """Return what a faction is told that a forfeit would cost it."""
        faction = self.ids[name]
        [fixture] = [fixture for fixture in self.rules.fixtures(self.game, PUBLIC) if faction in fixture.factions]
        impose = partial(forfeits.impose, self.rules, fixture=fixture, faction=faction)
        return " ".join(loss.text for loss in foresight.foresee(self.rules, self.game, faction, impose))

    def void(self):
        [fixture] = self.rules.fixtures(self.game, PUBLIC)
        self.do(lambda effects: self.rules.void(effects.game, fixture, effects))

    def figure(self, figure):
        found = corrections.find_figure(self.rules, self.game, figure)
        return {name: found.number(self.game.has(faction, found)) for name, faction in self.game.by_name().items()}

    def awaited(self):
        return {self.game.name(actor) for actor in debts(self.rules, self.game)}

    def labels(self, name):
        return [prompt.label for prompt in prompts_of(self.rules, self.game, self.ids[name])]

    def status(self, name=None):
        return "\n".join(map(plain, self.rules.status(self.game, self.game.viewer(self.ids[name] if name else None))))

    def told(self, name=None):
        """Return all that has been reported to a faction, or to everyone."""
        viewer = self.game.viewer(self.ids[name] if name else None)
        return "\n".join(as_text(report) for report in self.reports if viewer.may_know(report.audience))

    def winners(self):
        return [self.game.name(faction) for faction in self.game.ending.winners]
