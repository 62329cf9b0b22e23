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
    if campaign.forfeits and campaign.step != ACTION:
        offers = chain(action.answers_to_forfeits(campaign, actor), offers)
    return chain(offers, queries.prompts(campaign, actor))


def known_debts(campaign: Campaign, actor: FactionId) -> list[Prompt] | None:
    """A commander owes nothing in Planning once every army has its order, and nothing in Action without a battle."""
    if actor == COORDINATOR:
        return None
    if campaign.step == ACTION:
        return None if armies_in_battle(campaign, actor) else []
    orders = [army.order for army in campaign.armies_of(actor)]
    return [] if orders and all(orders) else None


def close(campaign: Campaign, table: Table) -> None:
    (planning.close if campaign.step == PLANNING else aftermath.close)(campaign, table)
