"""The Setup: each faction's Hero, and the starting units on which everyone agrees."""

from collections.abc import Iterator

from engine.effects import Effects
from engine.fields import Field, Number, Text
from engine.game import SETUP, FactionId
from engine.prompts import Prompt
from engine.refusal import Refusal
from engine.reports import Line
from engine.rulesets.nb.commands import AddUnit, AgreeToUnits, NameHero, RemoveUnit
from engine.rulesets.nb.reserve import (
    LARGEST_MOC,
    USUAL_COST,
    cost_field,
    describe_unit,
    find_unit,
    pick_unit,
    recruit,
    refit,
    specialty_field,
)
from engine.rulesets.nb.state import TREASURY, NbGame, Unit
from engine.wording import listed

MOST_NAMED = 8


def prompts(game: NbGame, faction: FactionId) -> Iterator[Prompt]:
    hero, *others = game.reserves[faction]
    yield Prompt(
        "Name my Hero",
        NameHero,
        lambda _: [Text("name", "Your Hero's name", prefill=hero.name), cost_field(hero.cost)],
        revises=True,
    )
    if _put_to(game, faction):
        yield Prompt("Agree to starting units", AgreeToUnits)
    yield Prompt(
        "Add a Specialist",
        AddUnit,
        lambda _: [specialty_field("name"), cost_field(USUAL_COST["Specialist"])],
        {"kind": "Specialist"},
        aside=True,
    )
    yield Prompt("Add a MOC (a model)", AddUnit, lambda _: _moc_fields(), {"kind": "MOC"}, aside=True)
    if others:
        yield Prompt("Remove a unit", RemoveUnit, lambda _: [pick_unit("Which unit?", others)], aside=True)


def name_hero(game: NbGame, faction: FactionId, command: NameHero, effects: Effects) -> str:
    game.require_step(SETUP, "Naming your first Hero")
    hero = game.reserves[faction][0]
    before = hero.cost
    refit(game, faction, hero, command.name, command.cost)
    if hero.cost < min(before, _usual_cost(hero)):
        game.agreed.pop(faction, None)
    effects.note(f"{game.whose(faction)} Hero is {hero.name}.")
    return f"Your Hero is {hero.name}, at {TREASURY(hero.cost)} to field.{_proviso(hero)}"


def add_unit(game: NbGame, faction: FactionId, command: AddUnit, effects: Effects) -> str:
    game.require_step(SETUP, "Adding starting units")
    if command.kind == "Hero":
        raise Refusal("Each faction starts with one Hero, which you can name.")
    unit = recruit(game, faction, command.kind, command.name, command.cost, command.size)
    game.agreed.pop(faction, None)
    effects.note(f"{game.name(faction)} asks to start with {unit.name} ({describe_unit(unit)}).")
    return f"You ask to start with {unit.name}: {describe_unit(unit)}.{_proviso(unit)}"


def remove_unit(game: NbGame, faction: FactionId, command: RemoveUnit, effects: Effects) -> str:
    game.require_step(SETUP, "Removing starting units")
    unit = find_unit(game, faction, command.unit)
    if unit.kind == "Hero":
        raise Refusal("Each faction starts with one Hero. You can rename yours.")
    game.reserves[faction].remove(unit)
    effects.note(f"{game.name(faction)} starts without {unit.name}.")
    return f"{unit.name} has left your Reserve."


def agree(game: NbGame, faction: FactionId, command: AgreeToUnits, effects: Effects) -> str:
    game.require_step(SETUP, "Agreeing to starting units")
    if not (owners := _put_to(game, faction)):
        raise Refusal("No rival's starting units are waiting for your word.")
    wishes = " ".join(_wishes(game, owner) for owner in owners)
    effects.warn(
        f"This agrees to these starting units. {wishes}", "agree", {owner: _extras(game, owner) for owner in owners}
    )
    for owner in owners:
        game.agreed.setdefault(owner, []).append(faction)
    effects.note(f"{game.name(faction)} agrees to the starting units of {game.names(owners)}.")
    return f"You agree to the starting units of {game.names(owners)}."


def settle(game: NbGame, effects: Effects) -> list[Line]:
    """Put the units that not everyone has agreed to before the coordinator, at no less than their usual costs."""
    if owners := unagreed(game):
        for owner in owners:
            for unit in game.reserves[owner]:
                unit.cost = max(unit.cost, _usual_cost(unit))
        if wishes := [_wishes(game, owner) for owner in owners if _extras(game, owner)]:
            effects.warn(
                f"Not everyone has agreed to these starting units. {' '.join(wishes)} "
                "Starting now allows them, at these costs. Otherwise, have each player tap Agree to starting units.",
                "unagreed",
                {owner: _extras(game, owner) for owner in owners},
            )
    game.agreed = {}
    extras = [_wishes(game, faction) for faction in game.factions if _extras(game, faction)]
    return ["Starting units:", *extras] if extras else []


def unagreed(game: NbGame) -> list[FactionId]:
    """Return the factions that ask for more than the usual Hero, and lack a rival's word for it."""
    return [
        owner
        for owner in game.factions
        if _extras(game, owner) and not set(game.rivals(owner)) <= set(game.agreed.get(owner, ()))
    ]


def _put_to(game: NbGame, faction: FactionId) -> list[FactionId]:
    rivals = (rival for rival in game.rivals(faction) if faction not in game.agreed.get(rival, ()))
    return [rival for rival in rivals if _extras(game, rival)]


def _usual_cost(unit: Unit) -> int:
    return USUAL_COST.get(unit.kind, unit.size)


def _is_cheap(unit: Unit) -> bool:
    return unit.cost < _usual_cost(unit)


def _extras(game: NbGame, faction: FactionId) -> list[Unit]:
    hero, *others = units = game.reserves[faction]
    return units if _is_cheap(hero) else others


def _wishes(game: NbGame, faction: FactionId) -> str:
    """List a faction's extra units. Of many, the plainest are only counted, but a cheap one is always named."""
    units = sorted(_extras(game, faction), key=lambda unit: (not _is_cheap(unit), -unit.size))
    named = [f"{unit.name} ({describe_unit(unit)})" for unit in units[: max(MOST_NAMED, sum(map(_is_cheap, units)))]]
    rest = [f"{len(units) - len(named)} more"] * (len(units) > len(named))
    return f"{game.name(faction)}: {listed([*named, *rest])}."


def _proviso(unit: Unit) -> str:
    if _is_cheap(unit):
        return f" Unless every other faction agrees before the start, it costs {TREASURY(_usual_cost(unit))}."
    return " The other factions agree to it, or the coordinator does at the start." * (unit.kind != "Hero")


def _moc_fields() -> list[Field]:
    return [
        Text("name", "The MOC's name", examples=("Tank", "Dragon")),
        Number("size", "Size in inches", 1, LARGEST_MOC, examples=("2", "4")),
        cost_field("its size"),
    ]
