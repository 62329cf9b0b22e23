"""The battle report: one side makes it, the other agrees or disputes, and the coordinator can settle it."""

from collections.abc import Iterator

from engine.audiences import EVERYONE
from engine.fields import Field, Number, Pick
from engine.game import COORDINATOR, FactionId
from engine.names import find
from engine.prompts import Answers, Default, Prompt
from engine.refusal import Refusal, require_within
from engine.reports import Report
from engine.rulesets.battlefields import changes
from engine.rulesets.battlefields.aftermath import card_is_lost, verdict
from engine.rulesets.battlefields.commands import Agree, Dispute, Result
from engine.rulesets.battlefields.state import BATTLE, Battle, Campaign, Casualty, Change, Outcome, Tally
from engine.table import Table

NOBODY = "Nobody"
MOST_BRICKS = 9999
ROLES = ("attacker", "defender")


def prompts(campaign: Campaign, actor: FactionId) -> Iterator[Prompt]:
    battle = campaign.battle
    if not battle or actor not in (*battle.sides, COORDINATOR) or (battle.outcome and battle.outcome.agreed):
        return
    outcome = battle.outcome

    def form(answers: Answers) -> Iterator[Field]:
        return _fields(campaign, battle, answers)

    if actor == COORDINATOR:
        owed = "settle the dispute" if battle.disputed else ""
        yield Prompt("Settle the result", Result, form, owed=owed, aside=not owed)
    elif outcome is None:
        yield Prompt("Report the result", Result, form, owed="report the result")
    else:
        if actor != outcome.reporter:
            seen = {"report": outcome.number}
            default = (
                Default(Agree(outcome.number), "the report stands")
                if _stands_in_silence(campaign, battle, outcome)
                else None
            )
            yield Prompt("Agree", Agree, None, seen, "" if battle.disputed else "confirm the report", default)
            if not battle.disputed:
                yield Prompt("Dispute", Dispute, None, seen, aside=True)
        yield Prompt("Amend the report", Result, form, aside=True)


def report(campaign: Campaign, actor: FactionId, command: Result, table: Table) -> str:
    battle = _battle_of(campaign, actor)
    earlier, outcome = battle.outcome, _read(campaign, battle, actor, command)
    if earlier and actor == battle.enemy(earlier.reporter) and _tell_the_same(earlier, outcome):
        return agree(campaign, actor, Agree(earlier.number), table)
    battle.outcome, battle.reports = outcome, outcome.number
    lines = describe(campaign, battle, outcome)
    if actor == COORDINATOR:
        outcome.agreed, battle.disputed = True, False
        table.tell(Report(EVERYONE, "⚖️ The coordinator settles the result", lines))
        return f"Settled. {' '.join(lines)}"
    # A report that contradicts the other side's is a dispute, so that a timer never chooses between them.
    if earlier and earlier.reporter != actor:
        _raise_dispute(battle, table)
    table.call(battle.enemy(actor))
    table.note(f"{campaign.name(actor)} reports: {' '.join(lines)}")
    return f"Your report is in. {lines[0]} {campaign.name(battle.enemy(actor))} has to confirm it."


def agree(campaign: Campaign, faction: FactionId, command: Agree, table: Table) -> str:
    battle, outcome = _reported(campaign, faction, command)
    if command.report is None and outcome.number > 1:
        table.warn(f"This confirms the report as it now stands. {' '.join(describe(campaign, battle, outcome))}")
    outcome.agreed, battle.disputed = True, False
    table.note(f"{campaign.name(faction)} confirms the report.")
    return f"You confirm the report. {verdict(campaign, battle, outcome)} Development is next."


def dispute(campaign: Campaign, faction: FactionId, command: Dispute, table: Table) -> str:
    battle, outcome = _reported(campaign, faction, command)
    _raise_dispute(battle, table)
    text = f"{campaign.name(faction)} disputes your report. Amend it, or let the coordinator settle it."
    table.whisper(outcome.reporter, "The report is disputed", text)
    table.note(f"{campaign.name(faction)} disputes the report.")
    return "You dispute the report. Agree on an amended one, or let the coordinator settle it."


def describe(campaign: Campaign, battle: Battle, outcome: Outcome) -> list[str]:
    """Return a report that has yet to take effect, line by line."""
    possible = changes.possible_damage(campaign, battle) | changes.possible_plunder(campaign, battle)
    lines = [verdict(campaign, battle, outcome)]
    for side, tally in outcome.tallies.items():
        casualties = ", ".join(map(changes.describe_casualty, tally.casualties)) or "no casualties"
        lines.append(f"{campaign.name(side)}: {casualties}. Earns {tally.glory} Glory, {tally.sacrifice} Sacrifice.")
    return [*lines, f"{'; '.join(_named(possible, outcome)) or 'All else is intact'}."]


def _battle_of(campaign: Campaign, actor: FactionId) -> Battle:
    campaign.require_step(BATTLE, "The battle report")
    battle = campaign.battle
    if not battle or (battle.outcome and battle.outcome.agreed):
        raise Refusal("This round's battle is settled.")
    if actor not in (*battle.sides, COORDINATOR):
        raise Refusal(f"The report is for those who fought: {campaign.names(battle.sides)}.")
    return battle


def _reported(campaign: Campaign, faction: FactionId, command: Agree) -> tuple[Battle, Outcome]:
    battle = _battle_of(campaign, faction)
    if battle.outcome is None:
        raise Refusal("There is no report yet. You can make it yourself.")
    if faction == battle.outcome.reporter:
        raise Refusal("That is your own report. To change it, report again.")
    if command.report not in (None, battle.outcome.number):
        raise Refusal("The report has been amended since. Read it again under My choices.")
    return battle, battle.outcome


def _raise_dispute(battle: Battle, table: Table) -> None:
    if not battle.disputed:
        battle.disputed = True
        table.call(COORDINATOR)


def _stands_in_silence(campaign: Campaign, battle: Battle, outcome: Outcome) -> bool:
    """Tell whether a report can stand by default. Nobody loses a last card, or a Leader's life, on a rival's word."""
    eliminates = card_is_lost(battle, outcome) and len(campaign.realms[battle.defender].cards) == 1
    return outcome.reporter == battle.defender or not (eliminates or Change(changes.KILLED) in outcome.changes)


def _tell_the_same(one: Outcome, other: Outcome) -> bool:
    return (one.winner, one.tallies, set(one.changes)) == (other.winner, other.tallies, set(other.changes))


def _read(campaign: Campaign, battle: Battle, actor: FactionId, command: Result) -> Outcome:
    winner = find(command.winner, {**campaign.by_name(battle.sides), NOBODY: None}, "side in this battle")
    tallies = _usual_tallies(campaign, battle, command.attackers, command.defenders)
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
    return Outcome(battle.reports + 1, actor, winner, tallies, changed)


def _usual_tallies(campaign: Campaign, battle: Battle, *lists: tuple[str, ...]) -> dict[FactionId, Tally]:
    """Read each side's casualties. It earns a Glory for each Unit Inch destroyed, and a Sacrifice for each one lost."""
    casualties: dict[FactionId, list[Casualty]] = {}
    lost = {}
    for side, texts in zip(battle.sides, lists, strict=True):
        units = changes.fielded(campaign, battle, side)
        casualties[side] = sorted(changes.read_casualties(units, texts), key=changes.describe_casualty)
        lost[side] = min(MOST_BRICKS, changes.inches_lost(units, casualties[side]))
    return {side: Tally(casualties[side], lost[battle.enemy(side)], lost[side]) for side in battle.sides}


def _named(possible: dict[str, Change], outcome: Outcome | None) -> list[str]:
    return [name for name, change in possible.items() if outcome and change in outcome.changes]


def _fields(campaign: Campaign, battle: Battle, answers: Answers) -> Iterator[Field]:
    """Ask who won and what changed, starting from the standing report or from all intact, and then for the bricks."""
    earlier = battle.outcome
    winner = earlier and (NOBODY if earlier.winner is None else campaign.name(earlier.winner))
    sides = dict(zip(campaign.by_name(battle.sides), ("The attacker", "The defender"), strict=True))
    first: list[Field] = [Pick("winner", "Who won?", {**sides, NOBODY: "A draw"}, prefill=winner)]
    for role, side in zip(ROLES, battle.sides, strict=True):
        chosen = list(map(changes.describe_casualty, earlier.tallies[side].casualties)) if earlier else []
        if offered := [*changes.possible_casualties(changes.fielded(campaign, battle, side)), *chosen]:
            label, options = f"{campaign.name(side)}'s casualties", dict.fromkeys(offered, "")
            first.append(Pick(f"{role}s", label, options, many=True, required=False, prefill=chosen, hint="If any."))
    for name, label, possible in (
        ("damage", "Damage to the Battlefield", changes.possible_damage(campaign, battle)),
        ("plunder", "Plunder", changes.possible_plunder(campaign, battle)),
    ):
        if possible:
            options = {text: changes.NOTES.get(change.what, "") for text, change in possible.items()}
            hint = "Empty: the winner takes the loot." if battle.quest_loot else "Empty: all intact and in place."
            chosen = _named(possible, earlier)
            first.append(Pick(name, label, options, many=True, required=False, prefill=chosen, hint=hint))
    yield from first
    if all(field.name in answers for field in first):
        yield from _bricks_fields(campaign, battle, answers)


def _bricks_fields(campaign: Campaign, battle: Battle, answers: Answers) -> Iterator[Field]:
    given = {name: answers[name] for name in ("attackers", "defenders", "damage", "plunder") if answers.get(name)}
    try:
        tallies = _read(campaign, battle, COORDINATOR, Result(answers["winner"], **given)).tallies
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
