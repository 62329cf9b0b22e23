"""The order of a week: Planning, Action, and the Results that the coordinator announces."""

from collections.abc import Iterable
from itertools import chain

from engine.game import COORDINATOR, SETUP, FactionId
from engine.prompts import Prompt
from engine.rulesets.frontline import action, aftermath, corrections, muster, planning, queries
from engine.rulesets.frontline.lookup import armies_in_battle
from engine.rulesets.frontline.state import ACTION, PLANNING, Campaign
from engine.table import Table


def prompts(campaign: Campaign, actor: FactionId) -> Iterable[Prompt]:
    if actor == COORDINATOR:
        settling = action.prompts(campaign, actor) if campaign.step == ACTION else ()
        return [] if campaign.step == SETUP else [*settling, *corrections.late_joiners(campaign)]
    offers: Iterable[Prompt] = ()
    if actor in campaign.drafts:
        offers = muster.prompts(campaign, actor)
    elif campaign.step == ACTION:
        offers = action.prompts(campaign, actor)
    elif campaign.step == PLANNING:
        offers = planning.prompts(campaign, actor)
    return chain(offers, queries.prompts(campaign, actor))


def may_owe(campaign: Campaign, actor: FactionId) -> bool:
    """A commander owes nothing in Planning once every army has its order, and nothing in Action without a battle."""
    if actor == COORDINATOR:
        return True
    if campaign.step == ACTION:
        return bool(armies_in_battle(campaign, actor))
    orders = [army.order for army in campaign.armies_of(actor)]
    return not (orders and all(orders))


def close(campaign: Campaign, table: Table) -> None:
    (planning.close if campaign.step == PLANNING else aftermath.close)(campaign, table)
