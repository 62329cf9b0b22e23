"""The order of a week: Planning, Action, and the Results that the coordinator announces."""

from collections.abc import Iterator

from engine.game import COORDINATOR, SETUP, FactionId
from engine.prompts import Prompt
from engine.rulesets.frontline import action, aftermath, corrections, muster, planning, queries
from engine.rulesets.frontline.state import ACTION, PLANNING, Campaign
from engine.table import Table


def prompts(campaign: Campaign, actor: FactionId) -> Iterator[Prompt]:
    if actor in campaign.drafts:
        yield from muster.prompts(campaign, actor)
    elif campaign.step == ACTION:
        yield from action.prompts(campaign, actor)
    elif campaign.step == PLANNING and actor != COORDINATOR:
        yield from planning.prompts(campaign, actor)
    if actor != COORDINATOR:
        yield from queries.prompts(campaign, actor)
    elif campaign.step != SETUP:
        yield from corrections.late_joiners(campaign)


def close(campaign: Campaign, table: Table) -> None:
    (planning.close if campaign.step == PLANNING else aftermath.close)(campaign, table)
