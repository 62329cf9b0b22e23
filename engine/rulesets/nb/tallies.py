"""What each participant brings home from a battle."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from engine.fields import Field, Number, Pick, TextList
from engine.game import FactionId
from engine.lists import split
from engine.names import clean, find, find_all
from engine.refusal import Refusal, Unreadable, require_within
from engine.rulesets.nb.commands import Count
from engine.rulesets.nb.payments import UNDERDOG, paid
from engine.rulesets.nb.state import BENNIES, TREASURY, Fate, NbGame, Tally, Unit
from engine.wording import count, listed, quoted

MOST_UNITS_TO_THE_INCH = 2
MOST_BENNIES_GAINED = 999
LONGEST_PRIZES = 400
CLAIMED = ("Loot claimed", "Carried off, or within an inch of your minifig. The rest goes to the winner.")
CARRIED_OFF = ("Loot carried off the battlefield", "A cataclysm destroys all that was left on it, claimed or not.")
EITHER = (CLAIMED[0], "Carried off, or within an inch of your minifig. After a cataclysm, only what you carried off.")
PRIZE = re.compile(r"(.+?)[ :]+(?:size )?([0-9]{1,4})\"?(?: from (.+))?", re.IGNORECASE)


def fielded(game: NbGame, faction: FactionId) -> list[Unit]:
    """Return the Reserve units in a faction's army."""
    return [unit for unit in game.reserves[faction] if unit.name in game.fight.armies[faction].reserve]


def possible_fates(game: NbGame, faction: FactionId) -> dict[str, Fate]:
    """Return all that could have become of a faction's Reserve units, in the words that name it."""
    fates = {}
    for unit in fielded(game, faction):
        fates[f"{unit.name} {'destroyed' if unit.kind == 'MOC' else 'dead'}"] = Fate(unit.name, dead=True)
        if unit.kind == "MOC":
            for captor in game.fight.armies:
                if captor != faction:
                    fates[f"{unit.name} captured by {game.name(captor)}"] = Fate(unit.name, captor=captor)
            for inches in range(1, unit.size - unit.damage):
                fates[f"{unit.name} damaged {inches}"] = Fate(unit.name, damage=inches)
    return fates


def tally_fields(game: NbGame, faction: FactionId, *, with_result: bool = False) -> Iterator[Field]:
    """Ask for a tally. One that is given `with_result` cannot go by the report that stands."""
    earlier, held = game.fight.tallies.get(faction), game.has(faction, BENNIES)
    yield Number(
        "survivors",
        "Your surviving units",
        0,
        _most_survivors(game, faction),
        prefill=earlier and earlier.survivors,
        hint="Count Reserve units, and any that left the battlefield.",
        examples=("0", "1", "3", "8"),
    )
    left = held + (earlier.bennies_gained if earlier else 0)
    examples = (str(held), str(held // 2), str(held + 2))
    label, hint = "Bennies left in hand", "Tokens for a bonus die. You keep those that you did not spend."
    yield Number("bennies", label, 0, held + MOST_BENNIES_GAINED, prefill=left, hint=hint, examples=examples)
    if (battle := game.fight).loot:
        label, hint = EITHER if with_result else CARRIED_OFF if battle.is_cataclysm else CLAIMED
        yield Number("loot", label, 0, battle.loot, prefill=battle.loot_kept(earlier) if earlier else 0, hint=hint)
    if fates := possible_fates(game, faction):
        chosen = [name for name, fate in fates.items() if earlier and fate in earlier.fates]
        yield Pick(
            "casualties", "Reserve casualties", dict.fromkeys(fates, ""), many=True, required=False, prefill=chosen
        )
    if not any(army.cost for other, army in game.fight.armies.items() if other != faction):
        return
    yield TextList(
        "prizes",
        "Enemy models (MOCs) that you captured, if any",
        LONGEST_PRIZES,
        required=False,
        prefill=earlier and ", ".join(_describe_prize(game, prize) for prize in earlier.prizes),
        hint="Name and effective size: Buggy 1. A MOC from a Reserve is tallied by its owner instead.",
        examples=("Buggy 1",),
    )


def is_wanted(game: NbGame, faction: FactionId) -> bool:
    """Tell whether a faction has yet to tally, or has given its Loot for a cataclysm but not a win, or the reverse."""
    battle = game.fight
    if (tally := battle.tallies.get(faction)) is None:
        return True
    if battle.is_cataclysm:
        return tally.loot > 0 and tally.carried_off is None
    return battle.loot > 0 and tally.carried_off is not None


def silent_tally(game: NbGame, faction: FactionId) -> tuple[Tally, str] | None:
    """Return the tally of a faction that gives none, and the same in words. Silence cannot save a Reserve unit."""
    battle = game.fight
    if (earlier := battle.tallies.get(faction)) and battle.is_cataclysm:
        return replace(earlier, carried_off=0), "no Loot carried off"
    if earlier:
        return replace(earlier, carried_off=None), f"{earlier.loot} Loot claimed"
    if fielded(game, faction):
        return None
    spent = min(-paid(battle, faction, UNDERDOG), game.has(faction, BENNIES))
    return Tally(None, -spent), "no survivors counted and no Loot claimed" + ", its Underdog Bennies spent" * bool(
        spent
    )


def read_tally(game: NbGame, faction: FactionId, command: Count) -> tuple[Tally, str]:
    """Return a participant's tally, and the same in words."""
    if command.survivors is None:
        raise Refusal("Give your survivors: how many units you have left, or 0 if none.")
    battle, held = game.fight, game.has(faction, BENNIES)
    bennies = held if command.bennies is None else command.bennies
    army = f"With an army of {TREASURY(battle.armies[faction].total)}, the number of survivors"
    require_within(command.survivors, 0, _most_survivors(game, faction), army)
    require_within(bennies, 0, held + MOST_BENNIES_GAINED, "Bennies left in hand")
    require_within(command.loot, 0, battle.loot, f"With {battle.loot} Loot placed, your claim")
    claims = {other: tally.loot for other, tally in battle.tallies.items() if other != faction and tally.loot}
    if command.loot > (left := battle.loot - sum(claims.values())):
        others = listed(f"{game.name(other)} has claimed {loot}" for other, loot in claims.items())
        raise Refusal(
            f"Of {battle.loot} Loot, {others}, which leaves {left}. They can lower that with Change my tally. "
            "If you cannot agree, make a WISG roll."
        )
    possible = possible_fates(game, faction)
    fates = _read_fates(game, faction, find_all(command.casualties, possible, "casualty"), command.survivors)
    prizes = _read_prizes(game, faction, command.prizes)
    named = {name: fate for name, fate in possible.items() if fate in fates}
    carried_off = command.loot if battle.is_cataclysm else None
    loot = f"{command.loot} Loot" + " carried off" * battle.is_cataclysm
    account = [count(command.survivors, "survivor"), f"{BENNIES(bennies)} left", loot, *named]
    account += [f"a captured {prize.name}" for prize in prizes]
    return Tally(command.survivors, bennies - held, command.loot, list(named.values()), prizes, carried_off), listed(
        account
    )


def _most_survivors(game: NbGame, faction: FactionId) -> int:
    army = game.fight.armies[faction]
    return army.cost * MOST_UNITS_TO_THE_INCH + len(army.reserve)


def _read_fates(game: NbGame, faction: FactionId, fates: list[Fate], survivors: int) -> list[Fate]:
    standing = []
    for unit in fielded(game, faction):
        own = [fate for fate in fates if fate.unit == unit.name]
        damaged, lost = sum(bool(fate.damage) for fate in own), sum(not fate.damage for fate in own)
        if damaged > 1 or lost > 1 or (damaged and any(fate.dead for fate in own)):
            raise Refusal(f"{unit.name} has more than one fate. A MOC can be both damaged and captured, but no more.")
        if not lost:
            standing.append(unit.name)
    if not survivors:
        return [fate for fate in fates if fate.unit not in standing] + [Fate(name, dead=True) for name in standing]
    if survivors < len(standing):
        raise Refusal(
            f"You tally {count(survivors, 'survivor')}, yet {listed(standing)} are not casualties. Which fell?"
        )
    return fates


def _read_prizes(game: NbGame, faction: FactionId, text: str) -> list[Unit]:
    """Read captures of ordinary units, such as `Buggy 2 from Bob`, which become Captured MOCs."""
    enemies = game.by_name(other for other in game.fight.armies if other != faction)
    prizes = []
    for item in split(text, longest=LONGEST_PRIZES):
        if not (match := PRIZE.fullmatch(item)):
            raise Unreadable(
                f"Give a captured MOC's name and then its size, as in Buggy 2. I cannot read {quoted(item)}."
            )
        owners = [find(match[3], enemies, "enemy in this battle")] if match[3] else list(enemies.values())
        name, size = clean(match[1], "A MOC's name"), int(match[2])
        if any(unit.name.casefold() == name.casefold() for owner in owners for unit in fielded(game, owner)):
            raise Refusal(f"{name} is from a Reserve, so its owner tallies it as captured by you.")
        largest = max(map(game.size_limit, owners), default=1)
        require_within(size, 1, largest, f"Given its owner's Size Limit, the size of {name}")
        prizes.append(Unit(name, "MOC", 0, size, builder=owners[0] if len(owners) == 1 else None))
    ordinary = sum(game.fight.armies[enemy].cost for enemy in enemies.values())
    if sum(prize.size for prize in prizes) > ordinary:
        raise Refusal(f'Your enemies fielded {ordinary} U" of ordinary units, and you cannot have captured more.')
    return prizes


def _describe_prize(game: NbGame, prize: Unit) -> str:
    return f"{prize.name} {prize.size}" + (f" from {game.name(prize.builder)}" if prize.builder else "")
