"""A battle report as it is given: reading one, and the form that asks for it."""

from collections.abc import Iterator
from typing import Any

from engine.fields import Field, Number, Pick
from engine.game import COORDINATOR, FactionId
from engine.names import find
from engine.prompts import Answers
from engine.refusal import Refusal, require_within
from engine.rulesets.battlefields import casualties, changes
from engine.rulesets.battlefields.casualties import MOST_BRICKS
from engine.rulesets.battlefields.catalogue import MOST_SUGGESTIONS
from engine.rulesets.battlefields.commands import Result
from engine.rulesets.battlefields.state import GLORY, SACRIFICE, Battle, BattlefieldsGame, Casualty, Outcome

NOBODY = "Nobody"
ROLES = ("attacker", "defender")
USUAL_BRICKS = "Casualties earn the Glory and Sacrifice. If you agreed on other amounts, report under More…"


def read(game: BattlefieldsGame, battle: Battle, actor: FactionId, command: Result) -> Outcome:
    if not command.winner.strip():
        raise Refusal(f"Say who won: {game.name(battle.attacker)}, {game.name(battle.defender)} or {NOBODY}.")
    winner = find(command.winner, {**game.by_name(battle.sides), NOBODY: None}, "side in this battle")
    lists = [*command.attackers, *command.attackers_damaged], [*command.defenders, *command.defenders_damaged]
    struck = {
        side: casualties.read_casualties(casualties.fielded(game, battle, side), texts)
        for side, texts in zip(battle.sides, lists, strict=True)
    }
    tallies = casualties.usual_tallies(game, battle, struck)
    stated = (
        (command.attacker_glory, command.attacker_sacrifice),
        (command.defender_glory, command.defender_sacrifice),
    )
    for tally, (glory, sacrifice) in zip(tallies.values(), stated, strict=True):
        tally.glory = tally.glory if glory is None else glory
        tally.sacrifice = tally.sacrifice if sacrifice is None else sacrifice
        require_within(tally.glory, 0, MOST_BRICKS, "The Glory earned")
        require_within(tally.sacrifice, 0, MOST_BRICKS, "The Sacrifice earned")
    changed = changes.read_changes(game, battle, command.damage, command.plunder)
    return Outcome(winner, tallies, changed, reporter=actor)


def fields(game: BattlefieldsGame, battle: Battle, answers: Answers, *, bricks: bool) -> Iterator[Field]:
    """Ask what happened, then how bad any damage was. Each starts from the standing report.

    The `bricks` follow from that, and are asked for only on request, or if the standing report states others.
    """
    earlier = battle.outcome
    bricks = bricks or bool(earlier and earlier.tallies != casualties.usual_tallies(game, battle, earlier.struck))
    for page in (_outcome_fields(game, battle, "" if bricks else USUAL_BRICKS), _damage_fields(game, battle, answers)):
        fields = list(page)
        yield from fields
        if any(field.name not in answers for field in fields):
            return
    if bricks:
        yield from _bricks_fields(game, battle, answers)


def _outcome_fields(game: BattlefieldsGame, battle: Battle, remark: str) -> list[Pick]:
    earlier = battle.outcome
    winner = earlier and (NOBODY if earlier.winner is None else game.name(earlier.winner))
    sides = dict(zip(game.by_name(battle.sides), ("The attacker", "The defender"), strict=True))
    fields = [Pick("winner", "Who won?", {**sides, NOBODY: "A draw"}, prefill=winner, hint=remark)]
    for role, side in zip(ROLES, battle.sides, strict=True):
        if options := casualties.possible_losses(casualties.fielded(game, battle, side)):
            chosen = list(dict.fromkeys(map(casualties.as_loss, _reported(battle, side))))
            label = f"{game.whose(side)} casualties"
            fields.append(Pick(f"{role}s", label, options, many=True, required=False, prefill=chosen, hint="If any."))
    for name, label, possible in (
        ("damage", "Damage to the Battlefield", changes.possible_damage(game, battle)),
        ("plunder", "Plunder that was carried off or lost", changes.possible_plunder(game, battle)),
    ):
        if possible:
            options = {text: changes.NOTES.get(change.what, "") for text, change in possible.items()}
            hint = "Empty: the winner takes the loot." if battle.quest_loot else "Empty: all intact and in place."
            chosen = changes.named(possible, earlier)
            fields.append(Pick(name, label, options, many=True, required=False, prefill=chosen, hint=hint))
    # A long list is a menu of its own, which would otherwise cut the form in two.
    return sorted(fields, key=lambda field: len(field.options) > MOST_SUGGESTIONS)


def _damage_fields(game: BattlefieldsGame, battle: Battle, answers: Answers) -> Iterator[Pick]:
    for role, side in zip(ROLES, battle.sides, strict=True):
        units = casualties.fielded(game, battle, side)
        if options := casualties.possible_damage(units, answers.get(f"{role}s") or ()):
            before = map(casualties.describe_casualty, _reported(battle, side))
            chosen = list(options) if len(options) == 1 else [text for text in before if text in options]
            label = f"{game.whose(side)} damage, in inches"
            yield Pick(f"{role}s_damaged", label, options, many=True, prefill=chosen)


def _bricks_fields(game: BattlefieldsGame, battle: Battle, answers: Answers) -> Iterator[Field]:
    given: dict[str, Any] = {name: value for name, value in answers.items() if value} | {"winner": NOBODY}
    try:
        tallies = casualties.usual_tallies(game, battle, read(game, battle, COORDINATOR, Result(**given)).struck)
    except Refusal:
        # With nothing more to ask, the report is sent as it is, and is refused in the usual way.
        return
    earlier = battle.outcome
    before = casualties.usual_tallies(game, battle, earlier.struck if earlier else {})
    for role, side in zip(ROLES, battle.sides, strict=True):
        for figure, deed in ((GLORY, "destroyed"), (SACRIFICE, "lost")):
            shown = usual = getattr(tallies[side], figure.name)
            # A figure that was stated stays, unless the casualties that earn it have changed.
            if earlier and before and getattr(before[side], figure.name) == usual:
                shown = getattr(earlier.tallies[side], figure.name)
            label = f"{figure.many} for {game.name(side)}"
            hint = f"One for each Unit Inch {deed}, unless you both agree otherwise."
            yield Number(
                f"{role}_{figure.name}", label, 0, MOST_BRICKS, prefill=shown, hint=hint, examples=(str(usual),)
            )


def _reported(battle: Battle, side: FactionId) -> list[Casualty]:
    return battle.outcome.struck.get(side, []) if battle.outcome else []
