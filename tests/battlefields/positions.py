"""Positions that the tests start from, each reached by play and by the coordinator's corrections."""

from contextlib import contextmanager
from dataclasses import replace

from engine import referee
from engine.prompts import Prompt
from engine.reports import as_text
from engine.rulesets.battlefields import RULES
from engine.rulesets.battlefields import commands as c
from engine.rulesets.battlefields.resources import weight_of
from engine.rulesets.battlefields.state import BATTLE, DEPLOYMENT, DEVELOPMENT, OFFENSIVE
from tests.support.engine_harness import EngineHarness


class War(EngineHarness):
    """Ann, Bob and Cat hold Castle, Keep and Tower, at a steady Alert 4 with 20 of each brick."""

    def __init__(self, **settings):
        usual = {"alert": 4, "alert_every": "off", "starting_glory": 20, "starting_sacrifice": 20}
        super().__init__(RULES, ["Ann", "Bob", "Cat"], **usual | settings)
        for name, seat in (("Ann", "Castle"), ("Bob", "Keep"), ("Cat", "Tower")):
            self.play(name, c.NameHeadquarters(seat, f"Lord {name}"))
        self.start()

    def realm(self, name):
        return self.game.realms[self.ids[name]]

    def card(self, name):
        return self.game.realms[self.game.owners()[name]].cards[name]

    def army(self, name):
        return {label: unit.number for label, unit in self.realm(name).units.items()}

    def loot(self, name):
        return {loot.resource: loot.items for loot in self.realm(name).loot.values()}

    def weight(self, name, material):
        return weight_of(self.game, self.ids[name], material)

    def see(self, name, query):
        return "\n".join(map(as_text, referee.ask(RULES, self.game, self.game.viewer(self.ids[name]), query)))

    def prompt(self, name, command):
        [prompt] = [
            p for p in RULES.prompts(self.game, self.ids[name]) if p.command is command and "bricks" not in p.subject
        ]
        return prompt

    def form(self, name, command, /, **answers):
        """Return the fields that a form asks next."""
        return {field.name: field for field in self.prompt(name, command).unanswered(answers)}

    def submit(self, name, command):
        """Send a form just as it opens."""
        answers = {}
        while form := self.form(name, command, **answers):
            for field in form.values():
                assert field.prefill not in (None, "", []) or not field.required
                assert not getattr(field, "many", False) or set(field.prefill) <= set(field.options)
            answers |= {field.name: field.prefill for field in form.values()}
        return self.play(name, self.prompt(name, command).build(answers))

    def offers(self, name):
        return {prompt.command for prompt in RULES.prompts(self.game, self.ids[name])}

    @contextmanager
    def paused(self):
        """Leave a step open though nothing is owed, as a paused campaign does."""
        rules = self.rules
        self.rules = replace(
            rules,
            prompts=lambda game, actor: [*rules.prompts(game, actor), Prompt("", c.Done, owed="-")],
        )
        yield
        self.rules = rules

    def correct(self, command, *values):
        return self.play("GM", command(*values, reason="Test"))

    def grant(self, name, card, *facilities):
        self.correct(c.GrantCard, name, card)
        for facility in facilities:
            self.correct(c.GrantFacility, card, facility)
        return self

    def wrong(self, command, *values):
        """Return why a correction is refused."""
        return self.refusal("GM", command(*values, reason="Test"))

    def cost(self, name, figure, command):
        before = self.figure(figure)[name]
        self.play(name, command)
        return before - self.figure(figure)[name]

    def to_offensive(self, name):
        """Let defaults carry the campaign to the next Offensive, and give it to a faction."""
        while self.game.step != OFFENSIVE:
            self.announce() if self.game.step == "Announcement" else self.resolve()
        self.correct(c.SetOffensive, name)
        return self

    def to_development(self):
        self.to_offensive("Ann").resolve()
        assert self.game.step == DEVELOPMENT
        return self

    def attack(self, name, command, *units):
        """Go to battle with some units, or a new Scout, against the garrison."""
        self.to_offensive(name)
        if not units and isinstance(command, c.Assault):
            self.correct(c.GrantUnits, name, "Scout")
            units = ("Scout",)
        self.play(name, command)
        self.play(name, c.Deploy(units))
        if self.game.step == DEPLOYMENT:
            self.resolve()
        assert self.game.step == BATTLE
        return self

    def report(self, winner, **changed):
        attacker, defender = map(self.game.name, self.game.battle.sides)
        changed = {name: (value,) if isinstance(value, str) else value for name, value in changed.items()}
        self.play(attacker, c.Result(winner, **changed))
        self.play(defender, c.Agree())
        return self

    def assault(self, name, card, winner, **changed):
        return self.attack(name, c.Assault(card)).report(winner, **changed)

    def raid(self, name, card, **changed):
        return self.attack(name, c.Escapade(card, "Robin")).report(name, **changed)


def introduce(name, facility, resource="", kind=""):
    return c.Introduce(name, facility=facility, resource=resource, kind=kind)


def produce(card, facility, resource="", kind=""):
    return c.Produce(card, facility=facility, resource=resource, kind=kind)


def design(name, needs="", number=1, value=None, size=None):
    return c.Design(name, number, value, size, (needs,))
