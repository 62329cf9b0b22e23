"""What the coordinator can mend besides figures: the offence, the Reserves and the ban on Escapades."""

from collections.abc import Iterator

from engine.alterations import Changes, alteration
from engine.effects import Effects
from engine.fields import Field, Flag, Number, Text, pick_one, read_choice, read_number
from engine.game import ANNOUNCEMENT, SETUP, FactionId
from engine.prompts import Prompt, correction, reason_field
from engine.refusal import Refusal
from engine.rulesets.nb.commands import AlterUnit, GrantUnit, SetEscapadeBan, SetOffensive
from engine.rulesets.nb.reserve import (
    DEAREST_UNIT,
    LARGEST_MOC,
    cost_field,
    describe_unit,
    enlist,
    find_unit,
    pick_unit,
    recruit,
    refit,
)
from engine.rulesets.nb.state import DECLARATION, NbGame, Unit, UnitKind
from engine.rulesets.nb.targets import pick_by_strength

KINDS: dict[str, UnitKind] = {"Hero": "Hero", "Specialist": "Specialist", "MOC": "MOC", "Captured MOC": "MOC"}
CHANGES = Changes(
    Field("name", "Give it a new name"),
    Number("cost", 'Set its cost in U"', 1, DEAREST_UNIT),
    Field("size", "Set a MOC's size"),
    Field("damage", "Set a MOC's inches of damage"),
    Field("owner", "Move it to another faction"),
    Field("dead", "A Hero is dead"),
    Field("alive", "A Hero is alive"),
    Field("remove", "Take it out of the Reserve"),
)


def prompts(game: NbGame) -> Iterator[Prompt]:
    if game.step == SETUP:
        return
    whose = pick_by_strength(game, "faction", "Which faction?", game.factions)
    yield correction("Move the offence", SetOffensive, lambda _: [whose])
    yield correction(
        "Add a unit",
        GrantUnit,
        lambda _: [
            whose,
            pick_one("kind", "What is it?", KINDS),
            Text("name", "Its name", examples=("Medic", "Tank")),
            Number("size", "A MOC's size", 1, LARGEST_MOC, required=False, examples=("2",)),
            cost_field("2 for a Hero, 1 for a Specialist, a MOC's size"),
        ],
    )
    if any(game.reserves.values()):
        owners = pick_by_strength(game, "faction", "Whose unit?", (f for f, units in game.reserves.items() if units))
        new = CHANGES.fields("The new name, number or owner", ("1", "2", *game.by_name()))
        yield alteration(
            game, "Change a unit", AlterUnit, owners, lambda f: [pick_unit("Which unit?", game.reserves[f]), *new]
        )
    if game.step in (DECLARATION, ANNOUNCEMENT):
        ban = Flag("banned", "No Escapade in the coming Declaration")
        yield Prompt("Ban or allow Escapades", SetEscapadeBan, lambda _: [ban, reason_field()])


def set_offensive(game: NbGame, actor: FactionId, command: SetOffensive, effects: Effects) -> str:
    faction = game.find(command.faction)
    game.give_offence(faction)
    game.handed_over, game.target = False, None
    effects.call(faction)
    return f"{game.name(faction)} has the offence."


def grant_unit(game: NbGame, actor: FactionId, command: GrantUnit, effects: Effects) -> str:
    faction, kind = game.find(command.faction), read_choice(command.kind, KINDS, "kind of unit")
    unit = recruit(game, faction, KINDS[kind], command.name, command.cost, command.size)
    if kind == "Captured MOC":
        unit.captured, unit.builder = True, None
    return f"{game.name(faction)} has {unit.name}: {describe_unit(unit)}."


def alter_unit(game: NbGame, actor: FactionId, command: AlterUnit, effects: Effects) -> str:
    faction = game.find(command.faction)
    unit = find_unit(game, faction, command.unit)
    before = f"{game.whose(faction)} {unit.name}"
    change, value = CHANGES.read(command.change, command.value)
    if change in ("owner", "remove"):
        game.reserves[faction].remove(unit)
        if change == "remove":
            return f"{before} is gone."
        faction = game.find(value)
        enlist(game, faction, unit)
    elif change == "name":
        refit(game, faction, unit, value, None)
    elif change == "cost":
        refit(game, faction, unit, None, value)
    else:
        _set_condition(unit, change, value)
    return f"{before} is now {game.whose(faction)} {unit.name}: {describe_unit(unit)}."


def set_escapade_ban(game: NbGame, actor: FactionId, command: SetEscapadeBan, effects: Effects) -> str:
    coming = game.round + (game.step != DECLARATION)
    game.no_escapade_in = coming if command.banned else None
    return f"Escapade bids are {'refused' if command.banned else 'allowed'} in round {coming}."


def _set_condition(unit: Unit, change: str, value: str) -> None:
    kind = "Hero" if change in ("dead", "alive") else "MOC"
    if unit.kind != kind:
        raise Refusal(f"That change is for a {kind}, and {unit.name} is a {unit.kind}.")
    if kind == "Hero":
        unit.dead = change == "dead"
    elif change == "size":
        unit.size = read_number(value, unit.damage + 1, LARGEST_MOC, "Its size")
    else:
        unit.damage = read_number(value, 0, unit.size - 1, "Its damage")
