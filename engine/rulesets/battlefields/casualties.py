"""What a battle can do to units, in the words that a report uses for it."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from msgspec.structs import replace

from engine.fields import Quantity
from engine.game import FactionId
from engine.lists import Reader
from engine.refusal import Refusal
from engine.rulesets.battlefields.prices import inches, require_halves
from engine.rulesets.battlefields.state import GLORY, SACRIFICE, Battle, BattlefieldsGame, Casualty, Tally, Unit
from engine.wording import numeral

MOST_BRICKS = 9999
FATE = r"lost|damaged(?: \S+)?"


def fielded(game: BattlefieldsGame, battle: Battle, side: FactionId) -> dict[str, Unit]:
    army = game.realms[side].army
    return {label: replace(army[label], number=number) for label, number in battle.forces[side].units.items()}


def possible_losses(units: dict[str, Unit]) -> dict[str, str]:
    """Return every number of each unit as lost, and each unit as damaged, with a note on each."""
    options: dict[str, str] = {}
    for label, unit in units.items():
        options |= {as_loss(Casualty(label, number)): "" for number in range(1, unit.number + 1)}
        if _can_be_damaged(unit):
            options[_damaged(label)] = "The next page asks how badly"
    return options


def possible_damage(units: dict[str, Unit], losses: Collection[str]) -> dict[str, str]:
    """Return all the damage that the units reported as damaged could have taken, with a note on each."""
    return {
        describe_casualty(Casualty(label, number, halves / 2)): f"Now worth {inches(unit.worth - halves / 2)}"
        for label, unit in units.items()
        if _damaged(label) in losses
        for number in range(1, unit.number + 1)
        for halves in range(1, int(2 * unit.worth))
    }


def read_casualties(units: dict[str, Unit], texts: Iterable[str]) -> list[Casualty]:
    """Read a list such as `3 Spearman, Tank damaged 2`. A bare `Tank damaged` needs another item to say how badly."""
    fates, unmeasured = Counter[tuple[str, float]](), []
    for label, number, fate, _ in Reader(units, "on that side", remark=FATE).read(*texts):
        word, _, amount = fate.partition(" ")
        unit, damaged = units[label], word.lower() == "damaged"
        if damaged and not _can_be_damaged(unit):
            raise Refusal(f"{unit.label} cannot come home damaged. It is either lost or well.")
        if damaged and not amount:
            unmeasured.append(unit.label)
        elif number is None and unit.number > 1:
            raise Refusal(f"{unit.number} {unit.label} fought. Say how many, as in: 1 {label} {fate or 'lost'}.")
        elif number != 0:
            fates[unit.label, _read_damage(unit, amount) if amount else 0] += number or 1
    casualties = [Casualty(label, number, damage) for (label, damage), number in fates.items()]
    for label in unmeasured:
        if not any(casualty.unit == label and casualty.damage for casualty in casualties):
            raise Refusal(f"Say how badly, as in: {describe_casualty(Casualty(label, 1, 0.5))}.")
    totals: Counter[str] = Counter()
    for casualty in casualties:
        totals[casualty.unit] += casualty.number
    for label, total in totals.items():
        if total > units[label].number:
            raise Refusal(f"{units[label].number} {label} fought, and the report has {total} casualties among them.")
    return sorted(casualties, key=describe_casualty)


def usual_tallies(
    game: BattlefieldsGame, battle: Battle, struck: Mapping[FactionId, list[Casualty]]
) -> dict[FactionId, Tally]:
    """A side earns a Glory for each whole Unit Inch destroyed, and a Sacrifice for each one lost, damage included."""
    lost = {}
    for side, hits in struck.items():
        army = game.realms[side].army
        lost[side] = min(MOST_BRICKS, int(sum((hit.damage or army[hit.unit].worth) * hit.number for hit in hits)))
    return {side: Tally(hits, lost[battle.enemy(side)], lost[side]) for side, hits in struck.items()}


def as_loss(casualty: Casualty) -> str:
    """Return which of the possible losses stands for a casualty."""
    return _damaged(casualty.unit) if casualty.damage else describe_casualty(casualty)


def describe_casualty(casualty: Casualty) -> str:
    fate = f"damaged {numeral(casualty.damage)}" if casualty.damage else "lost"
    return f"{casualty.number} × {casualty.unit} {fate}"


def describe_tally(tally: Tally) -> str:
    """Return `2 × Guard lost · +1 Glory · +2 Sacrifice`."""
    bricks = [f"+{figure(n)}" for figure, n in ((GLORY, tally.glory), (SACRIFICE, tally.sacrifice)) if n]
    return " · ".join([", ".join(map(describe_casualty, tally.casualties)) or "no casualties", *bricks])


def _damaged(label: str) -> str:
    return f"{label} damaged"


def _can_be_damaged(unit: Unit) -> bool:
    return unit.worth >= 1 and not unit.unique


def _read_damage(unit: Unit, text: str) -> float:
    damage = Quantity("damage", "Damage").read(text)
    require_halves(damage, 0.5, unit.worth - 0.5, f"The damage to {unit.label}")
    return damage
