"""The Spoils: Loot is spent on upgrades, one piece each, and the rest becomes U"."""

from collections.abc import Iterator

from engine.contract import Acts
from engine.effects import Effects
from engine.fields import Number, Text, note
from engine.game import ANNOUNCEMENT, FactionId
from engine.prompts import Default, Prompt
from engine.refusal import Refusal, require_within
from engine.rulesets.nb import trades
from engine.rulesets.nb.commands import Enlarge, Pass, Promote, Repair, Retrain, Revive, Train
from engine.rulesets.nb.holds import require_spare
from engine.rulesets.nb.reserve import (
    LARGEST_MOC,
    USUAL_COST,
    cost_field,
    find_unit,
    pick_unit,
    recruit,
    refit,
    specialty_field,
)
from engine.rulesets.nb.state import LOOT, SPOILS, TREASURY, NbGame, Unit
from engine.wording import count, listed

CONVERT = 'Turn my Loot into U"'


def prompts(game: NbGame, faction: FactionId) -> Iterator[Prompt]:
    loot, units = game.has(faction, LOOT), game.reserves[faction]
    if not loot:
        return
    if recruits := game.fight.recruits.get(faction):
        training = note("An ordinary survivor becomes a Specialist, whom you keep in your Reserve for later battles.")
        number = Number("number", "How many, at 1 Loot each?", 1, min(loot, recruits), prefill=1)
        yield Prompt(
            "Train Specialists",
            Train,
            lambda _: [training, specialty_field("specialty"), number, cost_field(USUAL_COST["Specialist"])],
        )
    if veterans := [unit for unit in units if unit.name in game.fight.veterans.get(faction, ())]:
        name = Text("name", "The Hero's name", required=False, examples=("Captain Brik",))
        yield Prompt(
            "Make a Hero",
            Promote,
            lambda _: [
                pick_unit("Which Specialist?", veterans),
                name,
                cost_field(USUAL_COST["Hero"], USUAL_COST["Hero"]),
            ],
        )
        yield Prompt(
            "Change a specialty",
            Retrain,
            lambda _: [pick_unit("Which Specialist?", veterans), specialty_field("specialty"), cost_field("as before")],
        )
    if fallen := [unit for unit in units if unit.dead]:
        yield Prompt("Revive a Hero", Revive, lambda _: [pick_unit("Which Hero, for 1 Loot?", fallen)])
    inches = Number("inches", "Inches, at 1 Loot each", 1, loot, prefill=1)
    if damaged := [unit for unit in units if unit.damage]:
        yield Prompt("Repair a MOC", Repair, lambda _: [pick_unit("Which MOC?", damaged), inches])
    if mocs := [unit for unit in units if unit.kind == "MOC"]:
        yield Prompt(
            "Enlarge a MOC", Enlarge, lambda _: [pick_unit("Which MOC?", mocs), inches, cost_field("1 more per inch")]
        )
    default = Default(Pass(), 'Loot becomes U"')
    yield Prompt(CONVERT, Pass, owed="spend or convert Loot", default=default, aside=True)


def acts(game: NbGame) -> Acts:
    """Return each upgrade that somebody could buy, and then converting."""
    upgrades = (prompt for faction in game.factions for prompt in prompts(game, faction) if prompt.command is not Pass)
    return {prompt.label: prompt.command for prompt in upgrades} | {CONVERT: Pass}


def train(game: NbGame, faction: FactionId, command: Train, effects: Effects) -> str:
    game.require_step(SPOILS, "Upgrading")
    recruits = game.fight.recruits.get(faction, 0)
    if not recruits:
        raise Refusal("You have no ordinary survivors of this battle left to upgrade.")
    require_within(command.number, 1, recruits, f"With {count(recruits, 'ordinary survivor')}, the number to upgrade")
    game.fight.recruits[faction] -= command.number
    names = [recruit(game, faction, "Specialist", command.specialty, command.cost).name for _ in range(command.number)]
    return _spend(game, faction, command.number, f"trained {listed(names)}", effects)


def retrain(game: NbGame, faction: FactionId, command: Retrain, effects: Effects) -> str:
    unit = _take_step(game, faction, command.unit)
    before = unit.name
    refit(game, faction, unit, command.specialty, command.cost)
    return _spend(game, faction, 1, f"retrained {before} as {unit.name}", effects)


def promote(game: NbGame, faction: FactionId, command: Promote, effects: Effects) -> str:
    unit = _take_step(game, faction, command.unit)
    unit.kind, unit.cost = "Hero", USUAL_COST["Hero"]
    _require_fair(unit, command.cost)
    refit(game, faction, unit, command.name, command.cost)
    return _spend(game, faction, 1, f"made a Hero of {unit.name}", effects)


def revive(game: NbGame, faction: FactionId, command: Revive, effects: Effects) -> str:
    unit = _unit(game, faction, command.unit)
    if not unit.dead:
        raise Refusal(f"{unit.name} is not a dead Hero.")
    unit.dead = False
    return _spend(game, faction, 1, f"revived {unit.name}", effects)


def repair(game: NbGame, faction: FactionId, command: Repair, effects: Effects) -> str:
    unit = _unit(game, faction, command.unit)
    if not unit.damage:
        raise Refusal(f"{unit.name} is not a damaged MOC.")
    require_within(command.inches, 1, unit.damage, f"The inches repaired on {unit.name}")
    unit.damage -= command.inches
    return _spend(game, faction, command.inches, f'repaired {command.inches}" of {unit.name}', effects)


def enlarge(game: NbGame, faction: FactionId, command: Enlarge, effects: Effects) -> str:
    unit = _unit(game, faction, command.unit)
    if unit.kind != "MOC":
        raise Refusal(f"{unit.name} is not a MOC.")
    require_within(unit.size + command.inches, unit.size + 1, LARGEST_MOC, f"The new size of {unit.name}")
    if unit.captured and command.cost is not None:
        raise Refusal("A Captured MOC always costs its effective size. Leave the cost out.")
    unit.size += command.inches
    if unit.cost:
        unit.cost += command.inches
    _require_fair(unit, command.cost)
    refit(game, faction, unit, None, command.cost)
    return _spend(game, faction, command.inches, f'enlarged {unit.name} to {unit.size}"', effects)


def convert(game: NbGame, faction: FactionId, effects: Effects) -> str:
    loot = game.has(faction, LOOT)
    if not loot:
        return "You have no Loot to convert."
    proceeds = loot * game.settings.loot_value
    if not proceeds:
        effects.warn(f'Loot is worth no U" in this campaign, so your {LOOT(loot)} is thrown away.', "worthless", loot)
    for offer in game.offers:
        if LOOT.name in {offer.maker: offer.gives, offer.partner: offer.wants}.get(faction, {}):
            text = f"That leaves you no Loot for a trade that is still open. {trades.describe(game, offer)}"
            effects.warn(text, "open trade", offer.number)
    effects.charge(faction, LOOT, loot, 'Converted to U"')
    effects.pay(faction, TREASURY, proceeds, f"{LOOT(loot)} converted")
    trades.void_illegal(game, effects)
    return _recount(game, faction, f"converted {LOOT(loot)} to {TREASURY(proceeds)}", effects)


def close(game: NbGame, effects: Effects) -> None:
    effects.open(ANNOUNCEMENT)


def _unit(game: NbGame, faction: FactionId, text: str) -> Unit:
    game.require_step(SPOILS, "Upgrading")
    return find_unit(game, faction, text)


def _take_step(game: NbGame, faction: FactionId, text: str) -> Unit:
    unit = _unit(game, faction, text)
    veterans = game.fight.veterans.get(faction, [])
    if unit.name not in veterans:
        raise Refusal(
            f"That is for a Specialist who survived this battle, once a round. You have {listed(veterans)} left."
        )
    veterans.remove(unit.name)
    return unit


def _require_fair(unit: Unit, cost: int | None) -> None:
    """Refuse a cost below the usual one, which the upgraded unit has just been given."""
    if cost is not None and cost < unit.cost:
        raise Refusal(
            f"{unit.name} then costs at least {TREASURY(unit.cost)} to field. "
            "Only the coordinator can set less, with /gm correct."
        )


def _spend(game: NbGame, faction: FactionId, loot: int, deed: str, effects: Effects) -> str:
    require_spare(game, faction, LOOT, loot, "That")
    effects.charge(faction, LOOT, loot, deed[0].upper() + deed[1:])
    return _recount(game, faction, deed, effects)


def _recount(game: NbGame, faction: FactionId, deed: str, effects: Effects) -> str:
    event = f"{game.name(faction)} {deed}."
    game.record("Spoils", event)
    effects.note(event)
    return f"You {deed}."
