"""The battle report: one side makes it, the other agrees or disputes, and the coordinator can settle it."""

from collections.abc import Iterator
from functools import partial

import msgspec

from engine.fields import Field, Number, Pick
from engine.game import COORDINATOR, FactionId
from engine.hearing import Hearing, Peril
from engine.names import find
from engine.prompts import Answers, Prompt
from engine.refusal import Refusal, require_within
from engine.rulesets.battlefields import casualties, changes
from engine.rulesets.battlefields.aftermath import card_is_lost, verdict
from engine.rulesets.battlefields.catalogue import MOST_SUGGESTIONS
from engine.rulesets.battlefields.commands import Agree, Dispute, Result
from engine.rulesets.battlefields.state import BATTLE, Battle, Campaign, Change, Outcome, Tally
from engine.table import Table

NOBODY = "Nobody"
MOST_BRICKS = 9999
ROLES = ("attacker", "defender")


def prompts(campaign: Campaign, actor: FactionId) -> Iterator[Prompt]:
    battle = campaign.battle
    if battle and actor in (*battle.sides, COORDINATOR) and not battle.decided:
        yield from _hearing(campaign, battle).prompts(actor, partial(_fields, campaign, battle), Result, Agree, Dispute)


def report(campaign: Campaign, actor: FactionId, command: Result, table: Table) -> str:
    battle = _undecided(campaign)
    return _hearing(campaign, battle).report(_read(campaign, battle, actor, command), table)


def agree(campaign: Campaign, faction: FactionId, command: Agree, table: Table) -> str:
    return _hearing(campaign, _undecided(campaign)).agree(faction, command.result, table)


def dispute(campaign: Campaign, faction: FactionId, command: Dispute, table: Table) -> str:
    return _hearing(campaign, _undecided(campaign)).dispute(faction, command.result, table)


def describe(campaign: Campaign, battle: Battle, outcome: Outcome) -> Iterator[str]:
    """Yield a report that has yet to take effect, line by line."""
    yield verdict(campaign, battle, outcome)
    for side, tally in outcome.tallies.items():
        yield f"{campaign.name(side)}: {casualties.describe_tally(tally)}."
    possible = changes.possible_damage(campaign, battle) | changes.possible_plunder(campaign, battle)
    yield f"{'; '.join(_named(possible, outcome)) or 'All else is intact'}."


def _undecided(campaign: Campaign) -> Battle:
    campaign.require_step(BATTLE, "The battle report")
    battle = campaign.battle
    if not battle or battle.decided:
        raise Refusal("This round's battle is settled.")
    return battle


def _hearing(campaign: Campaign, battle: Battle) -> Hearing[Outcome]:
    return Hearing(
        campaign,
        battle,
        parties=battle.sides,
        describe=partial(describe, campaign, battle),
        alike=_tell_the_same,
        peril=partial(_peril, campaign, battle),
    )


def _peril(campaign: Campaign, battle: Battle, outcome: Outcome) -> Peril | None:
    """Nobody loses a last card, or a Leader's life, on a rival's word."""
    whose = campaign.whose(battle.defender)
    if card_is_lost(battle, outcome) and len(campaign.realms[battle.defender].cards) == 1:
        return Peril(battle.defender, f"That takes {whose} last card.")
    return Peril(battle.defender, f"That kills {whose} Leader.") if Change(changes.KILLED) in outcome.changes else None


def _tell_the_same(one: Outcome, other: Outcome) -> bool:
    return (one.winner, one.tallies, set(one.changes)) == (other.winner, other.tallies, set(other.changes))


def _read(campaign: Campaign, battle: Battle, actor: FactionId, command: Result) -> Outcome:
    winner = find(command.winner, {**campaign.by_name(battle.sides), NOBODY: None}, "side in this battle")
    tallies = _usual_tallies(
        campaign, battle, command.attackers + command.attackers_damaged, command.defenders + command.defenders_damaged
    )
    stated = (
        (command.attacker_glory, command.attacker_sacrifice),
        (command.defender_glory, command.defender_sacrifice),
    )
    for tally, (glory, sacrifice) in zip(tallies.values(), stated, strict=True):
        tally.glory = tally.glory if glory is None else glory
        tally.sacrifice = tally.sacrifice if sacrifice is None else sacrifice
        require_within(tally.glory, 0, MOST_BRICKS, "The Glory earned")
        require_within(tally.sacrifice, 0, MOST_BRICKS, "The Sacrifice earned")
    changed = changes.read_changes(campaign, battle, command.damage, command.plunder)
    return Outcome(winner, tallies, changed, reporter=actor)


def _usual_tallies(campaign: Campaign, battle: Battle, *lists: tuple[str, ...]) -> dict[FactionId, Tally]:
    """Read each side's casualties. It earns a Glory for each Unit Inch destroyed, and a Sacrifice for each one lost."""
    struck, lost = {}, {}
    for side, texts in zip(battle.sides, lists, strict=True):
        units = casualties.fielded(campaign, battle, side)
        struck[side] = casualties.read_casualties(units, texts)
        lost[side] = min(MOST_BRICKS, casualties.inches_lost(units, struck[side]))
    return {side: Tally(struck[side], lost[battle.enemy(side)], lost[side]) for side in battle.sides}


def _named(possible: dict[str, Change], outcome: Outcome | None) -> list[str]:
    return [name for name, change in possible.items() if outcome and change in outcome.changes]


def _fields(campaign: Campaign, battle: Battle, answers: Answers) -> Iterator[Field]:
    """Ask what happened, then how bad any damage was, then for the bricks. Each starts from the standing report."""
    for page in (_outcome_fields(campaign, battle), _damage_fields(campaign, battle, answers)):
        fields = list(page)
        yield from fields
        if any(field.name not in answers for field in fields):
            return
    yield from _bricks_fields(campaign, battle, answers)


def _outcome_fields(campaign: Campaign, battle: Battle) -> list[Pick]:
    earlier = battle.outcome
    winner = earlier and (NOBODY if earlier.winner is None else campaign.name(earlier.winner))
    sides = dict(zip(campaign.by_name(battle.sides), ("The attacker", "The defender"), strict=True))
    fields = [Pick("winner", "Who won?", {**sides, NOBODY: "A draw"}, prefill=winner)]
    for role, side in zip(ROLES, battle.sides, strict=True):
        if options := casualties.possible_losses(casualties.fielded(campaign, battle, side)):
            chosen = list(map(casualties.as_loss, earlier.tallies[side].casualties)) if earlier else []
            label = f"{campaign.whose(side)} casualties"
            fields.append(Pick(f"{role}s", label, options, many=True, required=False, prefill=chosen, hint="If any."))
    for name, label, possible in (
        ("damage", "Damage to the Battlefield", changes.possible_damage(campaign, battle)),
        ("plunder", "Plunder", changes.possible_plunder(campaign, battle)),
    ):
        if possible:
            options = {text: changes.NOTES.get(change.what, "") for text, change in possible.items()}
            hint = "Empty: the winner takes the loot." if battle.quest_loot else "Empty: all intact and in place."
            chosen = _named(possible, earlier)
            fields.append(Pick(name, label, options, many=True, required=False, prefill=chosen, hint=hint))
    # A long list is a menu of its own, which would otherwise cut the form in two.
    return sorted(fields, key=lambda field: len(field.options) > MOST_SUGGESTIONS)


def _damage_fields(campaign: Campaign, battle: Battle, answers: Answers) -> Iterator[Pick]:
    earlier = battle.outcome
    for role, side in zip(ROLES, battle.sides, strict=True):
        units = casualties.fielded(campaign, battle, side)
        if options := casualties.possible_damage(units, answers.get(f"{role}s") or ()):
            before = map(casualties.describe_casualty, earlier.tallies[side].casualties if earlier else ())
            chosen = list(options) if len(options) == 1 else [text for text in before if text in options]
            label = f"{campaign.whose(side)} damage, in inches"
            yield Pick(f"{role}s_damaged", label, options, many=True, prefill=chosen)


def _bricks_fields(campaign: Campaign, battle: Battle, answers: Answers) -> Iterator[Field]:
    given = {name: value for name, value in answers.items() if value}
    try:
        tallies = _read(campaign, battle, COORDINATOR, msgspec.convert(given, Result)).tallies
    except Refusal:
        # With nothing more to ask, the report is sent as it is, and is refused in the usual way.
        return
    earlier = battle.outcome
    if earlier and all(earlier.tallies[side].casualties == tallies[side].casualties for side in battle.sides):
        tallies = earlier.tallies
    for role, (side, tally) in zip(ROLES, tallies.items(), strict=True):
        yield _bricks_field(campaign, side, f"{role}_glory", "Glory", tally.glory, "destroyed")
        yield _bricks_field(campaign, side, f"{role}_sacrifice", "Sacrifice", tally.sacrifice, "lost")


def _bricks_field(campaign: Campaign, side: FactionId, name: str, bricks: str, usual: int, deed: str) -> Number:
    label, hint = f"{bricks} for {campaign.name(side)}", f"Usually one for each Unit Inch {deed}."
    return Number(name, label, 0, MOST_BRICKS, prefill=usual, hint=hint, examples=(str(usual), str(usual + 2)))
