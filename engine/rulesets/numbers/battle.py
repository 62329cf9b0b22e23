"""The Battle: one side reports, the other confirms or disputes, and the coordinator can settle it."""

from collections import Counter
from collections.abc import Iterator

from engine.fields import Field, Number, Pick
from engine.game import COORDINATOR, FactionId
from engine.names import find_all, key
from engine.prompts import Default, Prompt
from engine.refusal import Refusal, require_within
from engine.rulesets.numbers import stats
from engine.rulesets.numbers.attack import by_check, combatants, is_vital
from engine.rulesets.numbers.checks import dice_field, read_dice
from engine.rulesets.numbers.commands import Agree, Dispute, Result
from engine.rulesets.numbers.state import BATTLE, Attack, Campaign, Outcome
from engine.table import Table
from engine.wording import count, listed

FINAL = ("confirmed", "settled")


def prompts(campaign: Campaign, actor: FactionId) -> Iterator[Prompt]:
    attack = campaign.attack
    if attack is None or attack.reaction != "Confront":
        return
    outcome = attack.outcome

    def form(_: object) -> Iterator[Field]:
        return _fields(campaign, attack)

    if actor == COORDINATOR:
        owed = "settle the dispute" if outcome and outcome.standing == "disputed" else ""
        yield Prompt("Settle the result", Result, form, owed=owed, aside=not owed)
    if actor not in (attack.attacker, attack.defender) or (outcome and outcome.standing in FINAL):
        return
    if outcome is None:
        yield Prompt("Report the result", Result, form, owed="report the result")
        return
    seen = {"result": outcome.number}
    if actor != outcome.reporter and outcome.standing == "disputed":
        yield Prompt("Agree", Agree, subject=seen)
    elif actor != outcome.reporter:
        # Nobody is put out of the war on a rival's word alone.
        fatal = actor == attack.defender and is_vital(campaign, attack) and not _holds(campaign, attack, outcome)
        default = None if fatal else Default(Agree(), "the report stands")
        yield Prompt("Agree", Agree, None, seen, "confirm the result", default)
        yield Prompt("Dispute", Dispute, subject=seen, aside=True)
    yield Prompt("Change the result", Result, form, aside=True)


def report(campaign: Campaign, actor: FactionId, command: Result, table: Table) -> str:
    attack = _battle_of(campaign, actor, "Reporting a result")
    earlier, outcome = attack.outcome, _read(campaign, attack, actor, command)
    account = describe(campaign, attack, outcome)
    if outcome.destroyed > attack.points:
        table.warn(f"That is {outcome.destroyed} destroyed, in a battle of only {count(attack.points, 'point')}.")
    if actor == COORDINATOR:
        attack.outcome, outcome.standing = outcome, "settled"
        table.note(f"The coordinator settles the result: {account}")
        return f"Settled: {account}"
    if earlier and earlier.reporter != actor:
        if actor == attack.defender:
            earlier.dice = earlier.dice or outcome.dice
        if _facts(earlier) == _facts(outcome) and outcome.dice in (None, earlier.dice):
            return agree(campaign, actor, Agree(), table)
        outcome.standing = "disputed"
        table.call(COORDINATOR)
    elif earlier:
        # Otherwise reporting again would wipe out a dispute, and the report would stand at the deadline.
        outcome.standing = earlier.standing
    attack.outcome = outcome
    other = attack.defender if actor == attack.attacker else attack.attacker
    table.call(other)
    table.note(f"{campaign.name(actor)} reports: {account}")
    if outcome.standing == "disputed":
        table.whisper(other, "The result is disputed", f"{campaign.name(actor)} reports instead: {account}")
        return f"You report: {account} It is disputed, so {campaign.name(other)} or the coordinator has to accept it."
    return f"You report: {account} {campaign.name(other)} has to confirm it."


def agree(campaign: Campaign, faction: FactionId, command: Agree, table: Table) -> str:
    attack, outcome = _reported(campaign, faction, command.result, "Confirming a result")
    outcome.standing = "confirmed"
    table.note(f"{campaign.name(faction)} confirms the result.")
    return f"You confirm: {describe(campaign, attack, outcome)}"


def dispute(campaign: Campaign, faction: FactionId, command: Dispute, table: Table) -> str:
    _, outcome = _reported(campaign, faction, command.result, "Disputing a result")
    outcome.standing = "disputed"
    table.call(COORDINATOR)
    text = f"{campaign.name(faction)} disputes your report. Report again, or let the coordinator settle it."
    table.whisper(outcome.reporter, "The result is disputed", text)
    table.note(f"{campaign.name(faction)} disputes the result.")
    return "You dispute the result. Report your own figures, or let the coordinator settle it."


def describe(campaign: Campaign, attack: Attack, outcome: Outcome) -> str:
    account = (
        f"{campaign.name(attack.attacker)} destroyed {count(outcome.destroyed, 'point')}, "
        f"and has {outcome.survivors} of {attack.points} left."
    )
    for fate, characters in (("Destroyed", outcome.fallen), ("Removed from play", outcome.removed)):
        if characters:
            account += f" {fate}: {listed(f'{name} of {campaign.name(owner)}' for owner, name in characters)}."
    if outcome.dice:
        account += f" The defender's check, if one is due: {sum(outcome.dice)}."
    return account


def foresee(campaign: Campaign, attack: Attack, outcome: Outcome) -> str:
    """Return what a report will do to the location, if it stands."""
    if _holds(campaign, attack, outcome):
        return f"{campaign.name(attack.defender)} holds {attack.target}"
    if outcome.survivors >= stats.allowance(campaign, attack.target).minimum:
        return f"{campaign.name(attack.attacker)} takes {attack.target}"
    return f"both sides leave, and {by_check(campaign, attack)}"


def _holds(campaign: Campaign, attack: Attack, outcome: Outcome) -> bool:
    remainder = campaign.locations[attack.target].points - outcome.destroyed
    return remainder >= stats.allowance(campaign, attack.target).minimum


def _facts(outcome: Outcome) -> tuple[object, ...]:
    return outcome.destroyed, outcome.survivors, outcome.fallen, outcome.removed


def _battle_of(campaign: Campaign, actor: FactionId, activity: str) -> Attack:
    campaign.require_step(BATTLE, activity)
    attack = campaign.attack
    if attack is None or attack.reaction != "Confront":
        raise Refusal("That battle will not be fought.")
    if actor not in (COORDINATOR, attack.attacker, attack.defender):
        raise Refusal(f"{activity} is for those who fought: {campaign.names((attack.attacker, attack.defender))}.")
    if actor != COORDINATOR and attack.outcome and attack.outcome.standing in FINAL:
        raise Refusal(f"The result is final: {describe(campaign, attack, attack.outcome)}")
    return attack


def _reported(campaign: Campaign, faction: FactionId, seen: int | None, activity: str) -> tuple[Attack, Outcome]:
    attack = _battle_of(campaign, faction, activity)
    if attack.outcome is None:
        raise Refusal("Nobody has reported a result yet. You can report it yourself.")
    if seen not in (None, attack.outcome.number):
        raise Refusal(f"The report has changed since. It is now: {describe(campaign, attack, attack.outcome)}")
    if faction == attack.outcome.reporter:
        raise Refusal("That is your own report, which the other side has to confirm. To change it, report again.")
    return attack, attack.outcome


def _roll_call(campaign: Campaign, attack: Attack) -> dict[str, tuple[FactionId, str]]:
    """Return the characters in the battle, under names that tell namesakes apart."""
    present = combatants(campaign, attack)
    bearers = Counter(key(name) for _, name in present)
    return {
        name if bearers[key(name)] == 1 else f"{name} of {campaign.name(owner)}": (owner, name)
        for owner, name in present
    }


def _read(campaign: Campaign, attack: Attack, actor: FactionId, command: Result) -> Outcome:
    garrison, present = campaign.locations[attack.target].points, _roll_call(campaign, attack)
    require_within(command.destroyed, 0, garrison, f"The points destroyed at {attack.target}")
    require_within(command.survivors, 0, attack.points, "The attacker's surviving points")
    removed = sorted(find_all(command.removed, present, "character in this battle"))
    fallen = sorted({*find_all(command.fallen, present, "character in this battle")} - {*removed})
    attack.reports += 1
    return Outcome(
        attack.reports, actor, command.destroyed, command.survivors, fallen, removed, read_dice(command.dice)
    )


def _fields(campaign: Campaign, attack: Attack) -> Iterator[Field]:
    garrison, present = campaign.locations[attack.target].points, _roll_call(campaign, attack)
    attacker, defender = campaign.name(attack.attacker), campaign.name(attack.defender)
    yield Number("destroyed", "Defending points destroyed", 0, garrison, hint=f"Of {defender}'s {garrison}")
    yield Number("survivors", "Attacking points left", 0, attack.points, hint=f"Of {attacker}'s {attack.points}")
    if notes := {label: campaign.name(owner) for label, (owner, _) in present.items()}:
        yield Pick("fallen", "Characters destroyed", notes, many=True, required=False)
        yield Pick("removed", "Characters removed from play", notes, many=True, required=False)
    if campaign.stats(attack.target).type != "wild":
        yield dice_field("Defender's check, if both fall short")
