"""The battle report: one side makes it, the other agrees or disputes, and the coordinator can settle it."""

from collections.abc import Iterator
from functools import partial

from engine.game import COORDINATOR, FactionId
from engine.hearing import Hearing, Peril
from engine.prompts import Prompt
from engine.refusal import Refusal
from engine.rulesets.battlefields import casualties, changes
from engine.rulesets.battlefields.aftermath import card_is_lost, verdict
from engine.rulesets.battlefields.commands import Agree, Dispute, Result
from engine.rulesets.battlefields.report import fields, read
from engine.rulesets.battlefields.state import BATTLE, Battle, Campaign, Change, Outcome
from engine.table import Table


def prompts(campaign: Campaign, actor: FactionId) -> Iterator[Prompt]:
    battle = campaign.battle
    if battle and actor in (*battle.sides, COORDINATOR) and not battle.decided:
        yield from _hearing(campaign, battle).prompts(actor, partial(fields, campaign, battle), Result, Agree, Dispute)


def report(campaign: Campaign, actor: FactionId, command: Result, table: Table) -> str:
    battle = _undecided(campaign)
    return _hearing(campaign, battle).report(read(campaign, battle, actor, command), table)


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
    yield f"{'; '.join(changes.named(possible, outcome)) or 'All else is intact'}."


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
        perils=lambda outcome: filter(None, [_peril(campaign, battle, outcome)]),
    )


def _peril(campaign: Campaign, battle: Battle, outcome: Outcome) -> Peril | None:
    """Nobody loses a last card, or a Leader's life, on a rival's word."""
    whose = campaign.whose(battle.defender)
    if card_is_lost(battle, outcome) and len(campaign.realms[battle.defender].cards) == 1:
        return Peril(battle.defender, f"That takes {whose} last card.")
    return Peril(battle.defender, f"That kills {whose} Leader.") if Change(changes.KILLED) in outcome.changes else None


def _tell_the_same(one: Outcome, other: Outcome) -> bool:
    return (one.winner, one.tallies, set(one.changes)) == (other.winner, other.tallies, set(other.changes))
