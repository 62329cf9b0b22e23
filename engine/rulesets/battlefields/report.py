"""A battle report as it is given: reading one, and the form that asks for it."""

from collections.abc import Iterable, Iterator

from engine.fields import Field, Number, Pick
from engine.game import COORDINATOR, FactionId
from engine.names import find
from engine.prompts import Answers
from engine.refusal import Refusal, require_within
from engine.rulesets.battlefields import casualties, changes
from engine.rulesets.battlefields.catalogue import MOST_SUGGESTIONS
from engine.rulesets.battlefields.commands import Result
from engine.rulesets.battlefields.state import Battle, Campaign, Outcome, Tally

NOBODY = "Nobody"
MOST_BRICKS = 9999
ROLES = ("attacker", "defender")


def read(campaign: Campaign, battle: Battle, actor: FactionId, command: Result) -> Outcome:
    winner = find(command.winner, {**campaign.by_name(battle.sides), NOBODY: None}, "side in this battle")
    lists = [*command.attackers, *command.attackers_damaged], [*command.defenders, *command.defenders_damaged]
    tallies = _usual_tallies(campaign, battle, lists)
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


def _usual_tallies(campaign: Campaign, battle: Battle, lists: Iterable[list[str]]) -> dict[FactionId, Tally]:
    """Read each side's casualties. It earns a Glory for each Unit Inch destroyed, and a Sacrifice for each one lost."""
    struck, lost = {}, {}
    for side, texts in zip(battle.sides, lists, strict=True):
        units = casualties.fielded(campaign, battle, side)
        struck[side] = casualties.read_casualties(units, texts)
        lost[side] = min(MOST_BRICKS, casualties.inches_lost(units, struck[side]))
    return {side: Tally(struck[side], lost[battle.enemy(side)], lost[side]) for side in battle.sides}


def fields(campaign: Campaign, battle: Battle, answers: Answers) -> Iterator[Field]:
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
            chosen = changes.named(possible, earlier)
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
        tallies = read(campaign, battle, COORDINATOR, Result(**given)).tallies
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
