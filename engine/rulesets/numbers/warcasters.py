"""The Aftermath: a destroyed Warcaster rolls on his table, and a hostage is ransomed or given up."""

from collections.abc import Iterator

from engine.audiences import EVERYONE
from engine.effects import Effects
from engine.fields import Field, Flag, Number
from engine.game import FactionId
from engine.prompts import Default, Prompt
from engine.refusal import CannotAfford, Refusal, require_within
from engine.reports import Report
from engine.rulesets.numbers.characters import has_wound, lose
from engine.rulesets.numbers.checks import offer_throw, read_throw, roll
from engine.rulesets.numbers.commands import Casualty, Ransom
from engine.rulesets.numbers.state import AFTERMATH, CIRCUMSTANCES, POOL, THE_WAR, Card, Character, Fall, NumbersGame
from engine.wording import count, listed, possessive

DEATH = "Death"
WOUNDED = "Heavily Wounded"
HOSTAGE = "Taken Hostage"
LUCKY = "Lucky Bastard"
FATES = ((4, DEATH), (8, WOUNDED), (11, HOSTAGE), (12, LUCKY))
"""Each fate, with the highest modified roll that brings it."""
OVERPOWERING = 4
HIGHEST_POWER = 99
RANSOM_PER_WARJACK_POINT = 3


def prompts(game: NumbersGame, faction: FactionId) -> Iterator[Prompt]:
    fall = game.fall
    if fall is None or fall.owner != faction:
        return
    if not fall.hostage:
        default = Default(Casualty(), "the roll is made with the result's penalties")
        owed = f"roll for {fall.name}"
        yield Prompt(f"Roll for {fall.name}", Casualty, lambda _: _fields(game, fall), {}, owed, default)
        return
    if price(game, fall) <= game.has(faction, POOL):
        yield Prompt(f"Pay {price(game, fall)}", Ransom, subject={"pay": True})
    default = Default(Ransom(False), "the ransom is refused")
    yield Prompt("Refuse", Ransom, None, {"pay": False}, f"pay or refuse the ransom for {fall.name}", default)


def casualty(game: NumbersGame, faction: FactionId, command: Casualty, effects: Effects) -> str:
    fall = _fall_of(game, faction, hostage=False)
    warcaster, overpowering = _warcaster(game, fall), _card(game, fall).arm + OVERPOWERING
    if command.power is not None:
        require_within(command.power, 0, HIGHEST_POWER, "P&S")
    overpowered = command.overpowered or (command.power or 0) >= overpowering
    circumstances = {
        "stationary": command.stationary or "stationary" in fall.circumstances,
        "Grievous Wounds": command.grievous or "grievous" in fall.circumstances,
        "already wounded": has_wound(game, warcaster),
        f"P&S {overpowering} or more": overpowered or "overpowered" in fall.circumstances,
    }
    penalties = [name for name, applies in circumstances.items() if applies]
    thrown = read_throw(game, command.dice)
    total = roll(effects, "Warcaster", f"{fall.route}, {faction} {fall.name}", thrown)
    fate = next(fate for highest, fate in FATES if total - len(penalties) <= highest)
    less = f", less {len(penalties)} ({listed(penalties)})" if penalties else ""
    dice = f"{'Thrown at the table' if thrown else 'Rolled'}: {total}{less}."
    cost, pool = price(game, fall), game.has(faction, POOL)
    fall.hostage = fate == HOSTAGE and cost <= pool
    fall.settled = not fall.hostage
    effect = "He escapes unscathed."
    if fate == DEATH:
        lose(game, warcaster)
        effect = _absence(game)
    elif fate == WOUNDED:
        warcaster.wounded_in = (*(r for r in warcaster.wounded_in if r == game.round), game.round + 1)
        effect = f"In round {game.round + 1} he fights at −1 SPD, MAT and DEF, and −5 HP."
    elif fall.hostage:
        effect = f"{game.name(fall.enemy)} holds him to ransom."
    elif fate == HOSTAGE:
        lose(game, warcaster)
        effect = f"A pool of {pool} cannot pay his ransom of {cost}. {_absence(game)}"
    heading = f"{fall.name} of {game.name(faction)}: {fate}"
    game.record(THE_WAR, f"{heading}{', and lost for want of a ransom' * (fate == HOSTAGE and not fall.hostage)}.")
    effects.note(f"{heading}.")
    effects.tell(Report(EVERYONE, f"🎲 {heading}", [dice, effect], colour=game.factions[faction].colour))
    return f"You roll for {fall.name}: {fate}!"


def ransom(game: NumbersGame, faction: FactionId, command: Ransom, effects: Effects) -> str:
    fall = _fall_of(game, faction, hostage=True)
    cost, pool = price(game, fall), game.has(faction, POOL)
    if not command.pay:
        lose(game, _warcaster(game, fall))
        news = f"{game.name(faction)} refuses the ransom for {fall.name}. {_absence(game)}"
    elif cost > pool:
        raise CannotAfford(f"The ransom is {count(cost, 'point')}, all or nothing, and your pool has {pool}.")
    else:
        effects.charge(faction, POOL, cost, f"Ransom for {fall.name}")
        effects.pay(fall.enemy, POOL, cost, f"Ransom for {fall.name}")
        news = f"{game.name(faction)} pays {game.name(fall.enemy)} {cost}, and keeps {fall.name}."
    fall.settled = True
    game.record(THE_WAR, news)
    effects.note(f"{game.name(faction)} answers the ransom demand.")
    effects.tell(Report(EVERYONE, "💰 The ransom", [news], colour=game.factions[faction].colour))
    return f"You {'pay' if command.pay else 'refuse'} the ransom."


def price(game: NumbersGame, fall: Fall) -> int:
    return RANSOM_PER_WARJACK_POINT * _card(game, fall).warjack_points


def describe(game: NumbersGame, fall: Fall) -> Iterator[str]:
    """Spell out what is at stake for a fallen Warcaster."""
    owner, enemy = game.name(fall.owner), game.name(fall.enemy)
    if not fall.hostage:
        yield f"{fall.name} of {owner} was destroyed, and rolls 2d6, less 1 for each misfortune."
        if fall.circumstances:
            yield f"By the result: {listed(CIRCUMSTANCES[each] for each in fall.circumstances)}."
        yield "Up to 4 is Death, 5 to 8 a wound, 9 to 11 a hostage, and 12 an escape."
        return
    cost, pool, theirs = price(game, fall), game.has(fall.owner, POOL), game.has(fall.enemy, POOL)
    yield f"{enemy} asks {count(cost, 'point')} for {fall.name} of {owner}."
    if cost <= pool:
        pools = f"Its pool falls to {pool - cost}, and {possessive(enemy)} rises to {theirs + cost}."
        yield f"Pay: {owner} keeps him. {pools}"
    else:
        yield f"Pay: not possible, since {possessive(owner)} pool has only {pool}."
    yield f"Refuse: the pools stay at {pool} and {theirs}. {_absence(game)}"


def _absence(game: NumbersGame) -> str:
    return f"He is gone, barred in round {game.round + 1} and free to deploy in round {game.round + 2}."


def _warcaster(game: NumbersGame, fall: Fall) -> Character:
    return game.nations[fall.owner].characters[fall.name]


def _card(game: NumbersGame, fall: Fall) -> Card:
    card = _warcaster(game, fall).card
    assert card is not None
    return card


def _fall_of(game: NumbersGame, faction: FactionId, *, hostage: bool) -> Fall:
    game.require_step(AFTERMATH, "A ransom" if hostage else "A Warcaster's roll")
    if (fall := game.fall) and (fall.owner, fall.hostage) == (faction, hostage):
        return fall
    raise Refusal(f"No Warcaster of yours is waiting for {'a ransom' if hostage else 'his roll'} just now.")


def _fields(game: NumbersGame, fall: Fall) -> Iterator[Field]:
    """Ask only about what the result left out, since its penalties cannot be taken off."""
    if "stationary" not in fall.circumstances:
        yield Flag("stationary", "He was stationary")
    if "grievous" not in fall.circumstances:
        yield Flag("grievous", "The weapon had Grievous Wounds")
    if "overpowered" not in fall.circumstances:
        hint = f"It counts if it was {_card(game, fall).arm + OVERPOWERING} or more."
        yield Number("power", "The weapon's P&S", 0, HIGHEST_POWER, required=False, hint=hint)
    yield from offer_throw(game, "Dice thrown at the table")
