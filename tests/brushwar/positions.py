"""A small Brush War, and short ways to bring it to a position."""

from engine import referee
from engine.game import ANNOUNCEMENT
from engine.reports import as_text
from engine.rulesets.brushwar import RULES
from engine.rulesets.brushwar.commands import (
    AdjustUnits,
    Buy,
    FileReport,
    ReportHq,
    ReportObjectives,
    SetAllegiance,
    SetOwner,
    SetSkill,
    Vouch,
    WaiveLosses,
)
from engine.rulesets.brushwar.restrictions import bill
from engine.rulesets.brushwar.sheets import OBJECTIVES, PRICES
from engine.rulesets.brushwar.state import BATTLE, PURCHASES
from engine.rulesets.brushwar.vouching import candidates
from engine.sheets import Row
from tests.support.engine_harness import EngineHarness

NAMES = ("Red", "Blue", "Green")
HOMES = [("Redhome", 50, "R"), ("Bluehome", 50, "B"), ("Greenhome", 50, "G")]
NEUTRAL = {"Well": 1, "Farm": 30, "Mill": 70, "Fort": 80, "Port": 140, "Mine": 200, "City": 700}


def rows_of(kind, rows):
    names = [column.name for column in kind.columns]
    return [Row(n, dict.fromkeys(names) | dict(zip(names, cells, strict=False))) for n, cells in enumerate(rows, 2)]


class War(EngineHarness):
    """Red, Blue and Green, each with a home worth 50, in the Purchases before a battle."""

    def __init__(self, battle=2, prices=None, **settings):
        super().__init__(RULES, NAMES, **settings)
        self.load(OBJECTIVES, [*HOMES, *NEUTRAL.items()])
        if prices:
            self.load(PRICES, prices)
        self.dice.script = [1, 1]
        self.do(lambda effects: referee.start(RULES, effects, battle))

    def load(self, kind, rows):
        self.do(lambda effects: kind.load(effects.game, rows_of(kind, rows), effects))
        self.do(lambda effects: RULES.mend(effects.game, effects))

    def warlord(self, name):
        return self.game.warlords[self.ids[name]]

    def land(self, name):
        return set(self.game.land(self.ids[name]))

    def points(self, name):
        return self.figure("points")[name]

    def holds(self, name, *objectives):
        self.play("GM", SetOwner(objectives, name, reason="Test"))

    def owns(self, name, units):
        self.play("GM", AdjustUnits(name, units, reason="Test"))

    def knows(self, name, **skills):
        for skill, level in skills.items():
            self.play("GM", SetSkill(name, skill, level, reason="Test"))

    def serves(self, name, overlord):
        self.play("GM", SetAllegiance(name, overlord, reason="Test"))

    def verdicts(self, name, text):
        self.play(name, Buy(text))
        return bill(self.game, self.ids[name]).verdicts

    def buys(self, name, text):
        """Send a list, and return how many each line buys."""
        return [verdict.bought for verdict in self.verdicts(name, text)]

    def to(self, step):
        """Use defaults, an empty report and a waiver of losses, until a step is reached."""
        for _ in range(12):
            if self.game.step == step:
                return self
            if self.game.step == ANNOUNCEMENT:
                self.announce()
            elif self.game.step == BATTLE:
                self.play("GM", WaiveLosses() if self.game.battle.filed else FileReport())
            else:
                self.resolve()
        raise AssertionError(f"never reached {step}")

    def fight(self, takes=(), loots=(), overruns=(), losses=(), **filing):
        """Report a battle, and waive any losses that are not given."""
        self.to(BATTLE)
        for name, objectives in dict(takes).items():
            self.play("GM", ReportObjectives(name, taken=(objectives,)))
        for name, objectives in dict(loots).items():
            self.play("GM", ReportObjectives(name, looted=(objectives,)))
        for victim, by in dict(overruns).items():
            self.play("GM", ReportHq(victim, by))
        for name, command in dict(losses).items():
            self.play(name, command)
        self.play("GM", FileReport(**filing))
        if self.game.step == BATTLE:
            self.play("GM", WaiveLosses())
        return self

    def vouched(self):
        """Confirm every figure that would earn a title."""
        if factions := candidates(self.game):
            self.play("GM", Vouch(tuple(self.game.by_name(factions))))
        return self

    def next_round(self):
        return self.to(ANNOUNCEMENT).to(PURCHASES)

    def shown(self, name, command):
        return self.effects(name, command).shown

    def fields(self, name, command, **answers):
        """Return the fields in which a command is offered."""
        prompts = [prompt for prompt in RULES.prompts(self.game, self.ids[name]) if prompt.command is command]
        return {field.name: field for prompt in prompts for field in prompt.fields(answers)}

    def ask(self, name, query):
        return "\n".join(map(as_text, referee.ask(RULES, self.game, self.game.viewer(self.ids[name] or None), query)))
