"""The battle report: one side makes it, the other agrees or disputes, and the coordinator can settle it."""

from collections.abc import Iterator
from functools import partial

from engine.game import COORDINATOR, FactionId
from engine.hearing import Hearing
from engine.prompts import Prompt
from engine.refusal import Refusal
from engine.rulesets.battlefields import perils
from engine.rulesets.battlefields.commands import Agree, Dispute, Result
from engine.rulesets.battlefields.consequences import describe
from engine.rulesets.battlefields.report import fields, read
from engine.rulesets.battlefields.state import BATTLE, Battle, Campaign, Outcome
from engine.table import Table


def prompts(campaign: Campaign, actor: FactionId) -> Iterator[Prompt]:
    battle = campaign.battle
    if battle and (actor == COORDINATOR or (actor in battle.sides and not battle.decided)):
        yield from _hearing(campaign, battle).prompts(actor, partial(fields, campaign, battle), Result, Agree, Dispute)


def report(campaign: Campaign, actor: FactionId, command: Result, table: Table) -> str:
    battle = _open_to(campaign, actor)
    hearing, outcome, earlier = _hearing(campaign, battle), read(campaign, battle, actor, command), battle.outcome
    receipt = hearing.report(outcome, table)
    if battle.outcome is outcome:
        # A report is its maker's consent, also to what it implies and to what its form kept of a rival's.
        unseen = [*perils.implied(campaign, battle, outcome), *(hearing.unaccepted(earlier) if earlier else ())]
        for peril in hearing.perils(outcome):
            if peril.victim == actor and peril in unseen:
                table.warn(peril.text)
    return receipt


def agree(campaign: Campaign, faction: FactionId, command: Agree, table: Table) -> str:
    return _hearing(campaign, _open_to(campaign, faction)).agree(faction, command.result, table)


def dispute(campaign: Campaign, faction: FactionId, command: Dispute, table: Table) -> str:
    return _hearing(campaign, _open_to(campaign, faction)).dispute(faction, command.result, table)


def reservations(campaign: Campaign, battle: Battle, outcome: Outcome) -> Iterator[str]:
    """Say what keeps a report from standing in silence, and how the coordinator moves it on."""
    hearing = _hearing(campaign, battle)
    for peril in hearing.unaccepted(outcome):
        yield f"{peril.text} It needs {campaign.whose(peril.victim)} word, or the coordinator's."
    if not hearing.stands_in_silence():
        yield "This report will not stand by default. The coordinator can settle it: /battlefields result settle:True"


def _open_to(campaign: Campaign, actor: FactionId) -> Battle:
    """Return the battle, if an actor can still speak on it. The coordinator can until it has been carried out."""
    campaign.require_step(BATTLE, "The battle report")
    battle = campaign.battle
    if not battle or (battle.decided and actor != COORDINATOR):
        raise Refusal("This round's battle is settled.")
    return battle


def _hearing(campaign: Campaign, battle: Battle) -> Hearing[Outcome]:
    return Hearing(
        campaign,
        battle,
        parties=battle.sides,
        describe=partial(describe, campaign, battle),
        alike=_tell_the_same,
        perils=partial(perils.perils, campaign, battle),
    )


def _tell_the_same(one: Outcome, other: Outcome) -> bool:
    return (one.winner, one.tallies, set(one.changes)) == (other.winner, other.tallies, set(other.changes))
