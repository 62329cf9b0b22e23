"""The Aftermath: a destroyed Warcaster rolls on his table, and a hostage is ransomed or given up."""

from collections.abc import Iterator

from engine.audiences import EVERYONE
from engine.fields import Field, Flag, Number
from engine.game import FactionId
from engine.prompts import Default, Prompt
from engine.refusal import Refusal, require_within
from engine.reports import Report
from engine.rulesets.numbers.characters import has_wound, lose
from engine.rulesets.numbers.checks import offer_throw, read_throw, roll
from engine.rulesets.numbers.commands import Casualty, Ransom
from engine.rulesets.numbers.state import AFTERMATH, CIRCUMSTANCES, POOL, THE_WAR, Campaign, Card, Character, Fall
from engine.table import Table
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


def prompts(campaign: Campaign, faction: FactionId) -> Iterator[Prompt]:
    fall = campaign.fall
    if fall is None or fall.owner != faction:
        return
    if not fall.hostage:
        default = Default(Casualty(), "the roll is made with the result's penalties")
        owed = f"roll for {fall.name}"
        yield Prompt(f"Roll for {fall.name}", Casualty, lambda _: _fields(campaign, fall), {}, owed, default)
        return
    if price(campaign, fall) <= campaign.has(faction, POOL):
        yield Prompt(f"Pay {price(campaign, fall)}", Ransom, subject={"pay": True})
    default = Default(Ransom(False), "the ransom is refused")
    yield Prompt("Refuse", Ransom, None, {"pay": False}, f"pay or refuse the ransom for {fall.name}", default)


def casualty(campaign: Campaign, faction: FactionId, command: Casualty, table: Table) -> str:
    fall = _fall_of(campaign, faction, hostage=False)
    warcaster, overpowering = _warcaster(campaign, fall), _card(campaign, fall).arm + OVERPOWERING
    if command.power is not None:
        require_within(command.power, 0, HIGHEST_POWER, "P&S")
    overpowered = command.overpowered or (command.power or 0) >= overpowering
    circumstances = {
        "stationary": command.stationary or "stationary" in fall.circumstances,
        "Grievous Wounds": command.grievous or "grievous" in fall.circumstances,
        "already wounded": has_wound(campaign, warcaster),
        f"P&S {overpowering} or more": overpowered or "overpowered" in fall.circumstances,
    }
    penalties = [name for name, applies in circumstances.items() if applies]
    thrown = read_throw(campaign, command.dice)
    total = roll(table, "Warcaster", f"{fall.route}, {faction} {fall.name}", thrown)
    fate = next(fate for highest, fate in FATES if total - len(penalties) <= highest)
    less = f", less {len(penalties)} ({listed(penalties)})" if penalties else ""
    dice = f"{'Thrown at the table' if thrown else 'Rolled'}: {total}{less}."
    cost, pool = price(campaign, fall), campaign.has(faction, POOL)
    fall.hostage = fate == HOSTAGE and cost <= pool
    fall.settled = not fall.hostage
    effect = "He escapes unscathed."
    if fate == DEATH:
        lose(campaign, warcaster)
        effect = _absence(campaign)
    elif fate == WOUNDED:
        warcaster.wounded_in = (*(r for r in warcaster.wounded_in if r == campaign.round), campaign.round + 1)
        effect = f"In round {campaign.round + 1} he fights at −1 SPD, MAT and DEF, and −5 HP."
    elif fall.hostage:
        effect = f"{campaign.name(fall.enemy)} holds him to ransom."
    elif fate == HOSTAGE:
        lose(campaign, warcaster)
        effect = f"A pool of {pool} cannot pay his ransom of {cost}. {_absence(campaign)}"
    heading = f"{fall.name} of {campaign.name(faction)}: {fate}"
    campaign.record(THE_WAR, f"{heading}{', and lost for want of a ransom' * (fate == HOSTAGE and not fall.hostage)}.")
    table.note(f"{heading}.")
    table.tell(Report(EVERYONE, f"🎲 {heading}", [dice, effect], colour=campaign.factions[faction].colour))
    return f"You roll for {fall.name}: {fate}!"


def ransom(campaign: Campaign, faction: FactionId, command: Ransom, table: Table) -> str:
    fall = _fall_of(campaign, faction, hostage=True)
    cost, pool = price(campaign, fall), campaign.has(faction, POOL)
    if not command.pay:
        lose(campaign, _warcaster(campaign, fall))
        news = f"{campaign.name(faction)} refuses the ransom for {fall.name}. {_absence(campaign)}"
    elif cost > pool:
        raise Refusal(f"The ransom is {count(cost, 'point')}, all or nothing, and your pool has {pool}.")
    else:
        table.charge(faction, POOL, cost, f"Ransom for {fall.name}")
        table.pay(fall.enemy, POOL, cost, f"Ransom for {fall.name}")
        news = f"{campaign.name(faction)} pays {campaign.name(fall.enemy)} {cost}, and keeps {fall.name}."
    fall.settled = True
    campaign.record(THE_WAR, news)
    table.note(f"{campaign.name(faction)} answers the ransom demand.")
    table.tell(Report(EVERYONE, "💰 The ransom", [news], colour=campaign.factions[faction].colour))
    return f"You {'pay' if command.pay else 'refuse'} the ransom."


def price(campaign: Campaign, fall: Fall) -> int:
    return RANSOM_PER_WARJACK_POINT * _card(campaign, fall).warjack_points


def describe(campaign: Campaign, fall: Fall) -> Iterator[str]:
    """Spell out what is at stake for a fallen Warcaster."""
    owner, enemy = campaign.name(fall.owner), campaign.name(fall.enemy)
    if not fall.hostage:
        yield f"{fall.name} of {owner} was destroyed, and rolls 2d6, less 1 for each misfortune."
        if fall.circumstances:
            yield f"By the result: {listed(CIRCUMSTANCES[each] for each in fall.circumstances)}."
        yield "Up to 4 is Death, 5 to 8 a wound, 9 to 11 a hostage, and 12 an escape."
        return
    cost, pool, theirs = price(campaign, fall), campaign.has(fall.owner, POOL), campaign.has(fall.enemy, POOL)
    yield f"{enemy} asks {count(cost, 'point')} for {fall.name} of {owner}."
    if cost <= pool:
        pools = f"Its pool falls to {pool - cost}, and {possessive(enemy)} rises to {theirs + cost}."
        yield f"Pay: {owner} keeps him. {pools}"
    else:
        yield f"Pay: not possible, since {possessive(owner)} pool has only {pool}."
    yield f"Refuse: the pools stay at {pool} and {theirs}. {_absence(campaign)}"


def _absence(campaign: Campaign) -> str:
    return f"He is gone, barred in round {campaign.round + 1} and free to deploy in round {campaign.round + 2}."


def _warcaster(campaign: Campaign, fall: Fall) -> Character:
    return campaign.nations[fall.owner].characters[fall.name]


def _card(campaign: Campaign, fall: Fall) -> Card:
    card = _warcaster(campaign, fall).card
    assert card is not None
    return card


def _fall_of(campaign: Campaign, faction: FactionId, *, hostage: bool) -> Fall:
    campaign.require_step(AFTERMATH, "A ransom" if hostage else "A Warcaster's roll")
    if (fall := campaign.fall) and (fall.owner, fall.hostage) == (faction, hostage):
        return fall
    raise Refusal(f"No Warcaster of yours is waiting for {'a ransom' if hostage else 'his roll'} just now.")


def _fields(campaign: Campaign, fall: Fall) -> Iterator[Field]:
    """Ask only about what the result left out, since its penalties cannot be taken off."""
    if "stationary" not in fall.circumstances:
        yield Flag("stationary", "He was stationary")
    if "grievous" not in fall.circumstances:
        yield Flag("grievous", "The weapon had Grievous Wounds")
    if "overpowered" not in fall.circumstances:
        hint = f"It counts if it was {_card(campaign, fall).arm + OVERPOWERING} or more."
        yield Number("power", "The weapon's P&S", 0, HIGHEST_POWER, required=False, hint=hint)
    yield from offer_throw(campaign, "Dice thrown at the table")
