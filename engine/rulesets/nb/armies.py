"""An army: what it may hold and cost, and fielding it."""

from collections.abc import Iterator

from engine.effects import Effects
from engine.fields import Field, Number, Pick
from engine.game import FactionId
from engine.names import find_all
from engine.refusal import NotAllowed, OutOfRange, Refusal
from engine.rulesets.nb.commands import FieldArmy
from engine.rulesets.nb.holds import SMALLEST_ARMY, can_afford_army, joining_fee, require_spare
from engine.rulesets.nb.reserve import describe_unit
from engine.rulesets.nb.state import BENNIES, MUSTER, TREASURY, Army, NbGame
from engine.wording import listed


def field_army(game: NbGame, faction: FactionId, command: FieldArmy, effects: Effects) -> str:
    game.require_step(MUSTER, "Fielding an army")
    battle = game.fight
    if battle.kind == "Escapade" and faction not in battle.principals:
        raise NotAllowed(f"Only the bidders fight an Escapade: {game.names(battle.principals)}.")
    if faction in battle.forfeited:
        raise Refusal("You have forfeited this battle.")
    if battle.budget is None:
        raise Refusal(f"{game.name(battle.host)} has yet to set the budget. You will hear when it is set.")
    if min(command.cost or 0, command.largest, command.loot) < 0:
        raise OutOfRange("An army's cost, size and Loot cannot be negative.")
    if command.cost is None and not command.fills_up:
        raise Refusal('Give the cost: the U" of your ordinary units, or 0 if you field none.')
    units = find_all(command.reserve, game.units(faction), "unit in your Reserve")
    reserve_cost = sum(unit.price for unit in units)
    cost = max(0, _allowance(game, faction) - reserve_cost) if command.cost is None else command.cost
    total = cost + reserve_cost
    army = Army(cost, total, command.largest, [unit.name for unit in units], command.loot)
    if fault := _fault(game, faction, army):
        raise Refusal(fault)
    fee = joining_fee(game, faction)
    require_spare(game, faction, TREASURY, total + fee, "That army, with the fee to join," if fee else "That army")
    require_spare(game, faction, BENNIES, army.extra_loot, "That much extra Loot")
    battle.armies[faction] = army
    if faction not in battle.principals:
        battle.last_word = None
    battle.staying_out = [other for other in battle.staying_out if other != faction]
    effects.note(f"{game.name(faction)} fields {describe_army(army)}.")
    joining = f" and the {TREASURY(fee)} to join" if fee else ""
    return f"You field {describe_army(army)}. You pay for it{joining} as the Muster closes."


def void_illegal(game: NbGame, effects: Effects) -> None:
    """Send home each army that no longer fits the budget, its Reserve or its treasury."""
    battle = game.fight
    for faction, army in list(battle.armies.items()):
        units = game.units(faction)
        army.total = army.cost + sum(units[name].price for name in army.reserve if name in units)
        fault = _fault(game, faction, army)
        if army.total + joining_fee(game, faction) > game.has(faction, TREASURY):
            fault = "Your treasury no longer covers it."
        if army.extra_loot > game.has(faction, BENNIES):
            fault = "Your Bennies no longer cover its extra Loot."
        if fault:
            send_home(game, faction, fault, effects)


def send_home(game: NbGame, faction: FactionId, why: str, effects: Effects) -> None:
    """Void an army, and ask its owner for another."""
    del game.fight.armies[faction]
    effects.note_loss(faction, f"That voids your own army. {why}", "void army")
    effects.whisper(faction, "Your army is void", why + " Field it again." * can_afford_army(game, faction))
    effects.call(faction)


def describe_army(army: Army, most_named: int = 50) -> str:
    units = army.reserve if len(army.reserve) <= most_named else [f"{len(army.reserve)} from the Reserve"]
    extras = [*units, *([f"{army.extra_loot} extra Loot"] if army.extra_loot else [])]
    return TREASURY(army.total) + (f" with {listed(extras)}" if extras else "")


def army_fields(game: NbGame, faction: FactionId) -> Iterator[Field]:
    army, limit = game.fight.armies.get(faction), game.size_limit(faction)
    most, living = _allowance(game, faction), [unit for unit in game.reserves[faction] if not unit.dead]
    units = {unit.name: describe_unit(unit) for unit in living if unit.price <= most}
    # A number that used up the allowance would leave no room for a unit ticked beside it.
    usual = army.cost if army else None if units else most
    room = f"Empty: enough to bring the army to {TREASURY(most)}" if units else f"{TREASURY(most)} at most"
    hint = f'A minifig costs 1. {room}. No unit over Size {limit} ({limit}" long).'
    yield Number("cost", 'U" of ordinary units', 0, most, required=not units, prefill=usual, hint=hint)
    if units:
        label, hint = "From your Reserve", "The units that you keep between battles. Those that fight are paid for too."
        yield Pick("reserve", label, units, many=True, required=False, prefill=army and army.reserve, hint=hint)
    if limit > 1:
        largest = army.largest if army else 1
        yield Number("largest", "Size of your largest ordinary unit", 1, limit, required=False, prefill=largest)
    if bennies := game.has(faction, BENNIES):
        extra = army.extra_loot if army else 0
        hint = "Treasure to place on the battlefield, for anyone to claim."
        yield Number("loot", "Extra Loot, at 1 Benny each", 0, bennies, required=False, prefill=extra, hint=hint)


def _allowance(game: NbGame, faction: FactionId) -> int:
    """Return the most that a faction's army can cost."""
    return min(game.fight.budget or 0, game.has(faction, TREASURY) - joining_fee(game, faction))


def _fault(game: NbGame, faction: FactionId, army: Army) -> str:
    budget, limit, units = game.fight.budget or 0, game.size_limit(faction), game.units(faction)
    for name in army.reserve:
        if name not in units:
            return f"{name} is no longer in your Reserve."
        if units[name].dead:
            return f"{name} is dead, and can be revived for 1 Loot in the Spoils."
    if army.total < SMALLEST_ARMY:
        return f"An army costs at least {TREASURY(SMALLEST_ARMY)}."
    if army.total > budget:
        reserve = f" ({army.total - army.cost} of it for the Reserve)" if army.reserve else ""
        return f"That army costs {TREASURY(army.total)}{reserve}, and the budget is {budget}."
    if army.largest > limit:
        return (
            f"Your Size Limit is {limit}, and that unit is Size {army.largest}. Only MOCs from your Reserve are exempt."
        )
    return ""
