"""Frontline positions on small maps, set up by the rules' own commands."""

from engine import referee
from engine.reports import as_text
from engine.rulesets.frontline import RULES, commands, reserves
from engine.rulesets.frontline.sheets import MAP
from engine.sheets import Row
from engine.waiting import debts, prompts_of
from tests.support.engine_harness import EngineHarness

NAMES = ("Ann", "Bob", "Cat", "Dee", "Eve", "Fay")
CLEAR = (1,)
SHOWERS, RAIN, THUNDER, FOG, STORM, APOCALYPSE = ((5, second) for second in range(1, 7))

ROAD = {"R": "A", "A": "B", "B": "C", "C": "D", "D": "E", "E": "Z", "Z": ""}
"""R is Red's base and Z is Blue's, at the two ends."""
CROSSROADS = {**ROAD, "N": "C", "S": "C"}
SQUAD = commands.Muster(units="Squad, 100, Troops")


def map_rows(links, owners=None, **cells):
    """Return a map's rows. Each keyword gives a column's cells by place."""
    cells = {"owner": {"R": "Red", "Z": "Blue", **(owners or {})}, **cells}
    cells["kind"] = {"R": "base", "Z": "base", **cells.get("kind", {})}
    return [
        Row(
            number,
            {column.name: cells.get(column.name, {}).get(place) for column in MAP.columns}
            | {"name": place, "neighbours": neighbours.split()},
        )
        for number, (place, neighbours) in enumerate(links.items(), 2)
    ]


class Front(EngineHarness):
    """Each commander has one army, named after them. Ann, Cat and Eve are Red, and Bob and Dee are Blue."""

    def __init__(self, armies, links=ROAD, owners=None, weather=CLEAR, cells=None, sides=None, **settings):
        """`armies` gives each commander's territory, and a class or a Muster."""
        super().__init__(RULES, list(armies), **settings)
        self.do(lambda effects: MAP.load(effects.game, map_rows(links, owners, **cells or {}), effects))
        for name, (_, army) in armies.items():
            side = (sides or {}).get(name, "Blue" if name in ("Bob", "Dee") else "Red")
            self.play(name, commands.ChooseSide(side))
            self.play(name, commands.Muster(kind=army) if isinstance(army, str) else army)
            self.play(name, commands.Muster(name=name))
        self.dice.script = list(weather)
        self.start()
        for name, (place, _) in armies.items():
            self.correct(commands.PlaceArmy, name, place)

    def correct(self, correction, *values, **named):
        return self.play("GM", correction(*values, **named, reason="Test"))

    def orders(self, *dice, **orders):
        """Give orders, as commands or as destinations, and close Planning on some dice. Other armies hold."""
        self.dice.script = list(dice)
        for name, order in orders.items():
            self.play(name, commands.Move(order) if isinstance(order, str) else order)
        if self.game.step == "Planning":
            self.resolve()
        assert not self.dice.script, "some dice were not rolled"
        return self

    def decide(self, winner, *commanders):
        for name in commanders or ("Ann", "Bob"):
            self.play(name, commands.Result(winner))
        return self

    def finish(self, *dice):
        """Close the Action Phase with its defaults, and with no losses for the armies that owe theirs."""
        self.dice.script = list(dice)
        if self.game.step == "Action":
            self.resolve()
        for actor, owed in debts(RULES, self.game).items():
            for prompt in (prompt for prompt in owed if prompt.command is commands.Losses):
                self.play(self.game.name(actor), prompt.build({}))
        assert self.game.step == "Announcement"
        assert not self.dice.script, "some dice were not rolled"
        return self

    def next_week(self, weather=CLEAR):
        self.finish()
        self.dice.script = list(weather)
        return self.announce()

    def calls(self, name, command):
        """Play a command, and return who is alerted by it."""

        def move(effects):
            referee.play(RULES, effects, self.ids[name], command)
            return {effects.game.name(actor) for actor in effects.called}

        return self.do(move)

    def prompt(self, name, label):
        [found] = [prompt for prompt in prompts_of(RULES, self.game, self.ids[name]) if prompt.label == label]
        return found

    def fields(self, name, label, **answers):
        return {field.name: field for field in self.prompt(name, label).fields(answers)}

    def moves(self, name):
        """Return the labels of what somebody can do, less what they can look at, with a ! after each that is owed."""
        prompts = prompts_of(RULES, self.game, self.ids[name])
        return [prompt.label + "!" * bool(prompt.owed) for prompt in prompts if prompt.command in RULES.plays]

    def army(self, name):
        return next(army for army in self.game.armies.values() if army.name == name)

    def places(self):
        return {army.name: army.place for army in self.game.armies.values()}

    def held(self, side):
        return "".join(sorted(place for place, owner in self.game.owners.items() if self.game.side_name(owner) == side))

    def reserve(self, side):
        return next(reserves.held(self.game, number) for number, s in self.game.sides.items() if s.name == side)

    def entries_of(self, side):
        return [entry for entry in self.entries if entry.of_side and entry.holder == side]

    def fund(self, side="Red", **points):
        for slot, amount in points.items():
            self.correct(commands.AdjustReserve, side, slot, amount)

    def ask(self, name, query):
        viewer = self.game.viewer(self.ids[name] if name else None)
        return "\n".join(
            map(as_text, referee.ask(RULES, self.game, viewer, query, Front.entries_of(self, viewer.side)))
        )

    def briefing(self, battle=None):
        return self.ask(None, commands.ShowBriefing(battle))


def started(cogs, *dice):
    cogs.dice.script = [*dice, 1]
    return cogs.start().game


def quiet(ann="infantry"):
    """Everybody is at their base."""
    return Front({"Ann": ("R", ann), "Bob": ("Z", "infantry"), "Cat": ("R", SQUAD)})


def assault(red="infantry", blue="infantry", links=CROSSROADS, owners=None, **options):
    """Ann has come from B into C, which Bob defends."""
    owners = {"A": "Red", "B": "Red", "C": "Blue", "D": "Blue", **(owners or {})}
    return Front({"Ann": ("B", red), "Bob": ("C", blue)}, links, owners, **options).orders(Ann="C")


def rout(**options):
    """Red has won at C, and Bob can fall back to D or N."""
    return assault(owners={"N": "Blue"}, **options).decide("Red")


def melee(third="Red", owners=None):
    """Bob defends C against Ann from B, and against Cat, of the `third` side, from N."""
    armies = {"Ann": ("B", "infantry"), "Bob": ("C", "infantry"), "Cat": ("N", "infantry")}
    owners = {"B": "Red", "C": "Blue", "D": "Blue", "N": third, "S": third, **(owners or {})}
    front = Front(armies, CROSSROADS, owners, cells={"kind": {"S": "base"}}, sides={"Cat": third})
    return front.orders(Ann="C", Cat="C")
