"""The Battle: one side reports, the other confirms or disputes, and the coordinator can settle it."""

from collections import Counter
from collections.abc import Iterator

from engine.fields import Field, Number, Pick
from engine.game import COORDINATOR, FactionId
from engine.hearing import Hearing, Peril
from engine.names import find_all, key
from engine.prompts import Prompt
from engine.refusal import Refusal, require_within
from engine.rulesets.numbers import stats
from engine.rulesets.numbers.attack import by_check, combatants, is_vital
from engine.rulesets.numbers.checks import read_throw, throw_field
from engine.rulesets.numbers.commands import Agree, Dispute, Result
from engine.rulesets.numbers.state import BATTLE, Attack, Campaign, Outcome
from engine.table import Table
from engine.wording import count, listed


def prompts(campaign: Campaign, actor: FactionId) -> Iterator[Prompt]:
    attack = campaign.attack
    if attack is None or attack.reaction != "Confront":
        return
    if actor == COORDINATOR or (actor in (attack.attacker, attack.defender) and not _is_final(attack)):
        yield from _hearing(campaign, attack).prompts(
            actor, lambda _: _fields(campaign, attack), Result, Agree, Dispute
        )


def report(campaign: Campaign, actor: FactionId, command: Result, table: Table) -> str:
    attack = _battle_of(campaign, actor, "Reporting a result")
    earlier, outcome = attack.outcome, _read(campaign, attack, actor, command)
    if outcome.destroyed > attack.points:
        table.warn(f"That is {outcome.destroyed} destroyed, in a battle of only {count(attack.points, 'point')}.")
    if earlier and actor == attack.defender:
        # The check is the defender's own, so adding its dice contradicts nobody.
        earlier.dice = earlier.dice or outcome.dice
    return _hearing(campaign, attack).report(outcome, table)


def agree(campaign: Campaign, faction: FactionId, command: Agree, table: Table) -> str:
    attack = _battle_of(campaign, faction, "Confirming a result")
    return _hearing(campaign, attack).agree(faction, command.result, table)


def dispute(campaign: Campaign, faction: FactionId, command: Dispute, table: Table) -> str:
    attack = _battle_of(campaign, faction, "Disputing a result")
    return _hearing(campaign, attack).dispute(faction, command.result, table)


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


def _hearing(campaign: Campaign, attack: Attack) -> Hearing[Outcome]:
    return Hearing(
        campaign,
        attack,
        parties=(attack.attacker, attack.defender),
        describe=lambda outcome: [describe(campaign, attack, outcome)],
        alike=lambda first, second: _facts(first) == _facts(second) and second.dice in (None, first.dice),
        perils=lambda outcome: filter(None, [_peril(campaign, attack, outcome)]),
    )


def _peril(campaign: Campaign, attack: Attack, outcome: Outcome) -> Peril | None:
    fatal = is_vital(campaign, attack) and not _holds(campaign, attack, outcome)
    return Peril(attack.defender, f"That could put {campaign.name(attack.defender)} out of the war.") if fatal else None


def _is_final(attack: Attack) -> bool:
    return attack.outcome is not None and attack.outcome.confirmed


def _facts(outcome: Outcome) -> tuple[object, ...]:
    return outcome.destroyed, outcome.survivors, outcome.fallen, outcome.removed


def _battle_of(campaign: Campaign, actor: FactionId, activity: str) -> Attack:
    campaign.require_step(BATTLE, activity)
    attack = campaign.attack
    if attack is None or attack.reaction != "Confront":
        raise Refusal("That battle will not be fought.")
    _hearing(campaign, attack).require_party(actor, activity)
    if actor != COORDINATOR and attack.outcome and attack.outcome.confirmed:
        raise Refusal(f"The result is final: {describe(campaign, attack, attack.outcome)}")
    return attack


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
    return Outcome(command.destroyed, command.survivors, fallen, removed, read_throw(command.dice), reporter=actor)


def _fields(campaign: Campaign, attack: Attack) -> Iterator[Field]:
    garrison, present = campaign.locations[attack.target].points, _roll_call(campaign, attack)
    earlier = attack.outcome
    destroyed, survivors = (earlier.destroyed, earlier.survivors) if earlier else (None, None)
    defending, attacking = (
        f"Of {campaign.whose(attack.defender)} {garrison}",
        f"Of {campaign.whose(attack.attacker)} {attack.points}",
    )
    yield Number("destroyed", "Defending points destroyed", 0, garrison, hint=defending, prefill=destroyed)
    yield Number("survivors", "Attacking points left", 0, attack.points, hint=attacking, prefill=survivors)
    if notes := {label: campaign.name(owner) for label, (owner, _) in present.items()}:
        for fate, question in (("fallen", "Characters destroyed"), ("removed", "Characters removed from play")):
            reported = [
                label for label, character in present.items() if earlier and character in getattr(earlier, fate)
            ]
            yield Pick(fate, question, notes, many=True, required=False, prefill=reported)
    if campaign.stats(attack.target).type != "wild":
        yield throw_field("Defender's check, if both fall short")
