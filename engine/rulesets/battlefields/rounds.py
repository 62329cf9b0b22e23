"""The order of play: Offensive, Deployment, Battle, Development, Announcement. New factions develop first."""

from collections.abc import Iterator

from engine.game import ANNOUNCEMENT, COORDINATOR, SETUP, FactionId
from engine.prompts import Prompt
from engine.reports import Line, Strong
from engine.rulesets.battlefields import aftermath, battle, deployment, development, headquarters, offensive, rotation
from engine.rulesets.battlefields.commands import ShowArmy, ShowCard, ShowSheet
from engine.rulesets.battlefields.prices import inches
from engine.rulesets.battlefields.state import BATTLE, DEPLOYMENT, DEVELOPMENT, FIRST_DEVELOPMENT, OFFENSIVE, Campaign
from engine.table import Table

PROMPTS = {
    FIRST_DEVELOPMENT: development.prompts,
    OFFENSIVE: offensive.prompts,
    DEPLOYMENT: deployment.prompts,
    BATTLE: battle.prompts,
    DEVELOPMENT: development.prompts,
}
CLOSINGS = {
    FIRST_DEVELOPMENT: development.close,
    OFFENSIVE: offensive.close,
    DEPLOYMENT: deployment.close,
    BATTLE: aftermath.close,
    DEVELOPMENT: development.close,
}
SHEET = Prompt("Set-up sheet", ShowSheet, aside=True, lasting=True)
ARMY = Prompt("My Army", ShowArmy, aside=True, lasting=True, rare=True)


def admit(campaign: Campaign, faction: FactionId, table: Table) -> None:
    headquarters.found(campaign, faction)
    if campaign.step != SETUP:
        headquarters.endow(campaign, faction, table)


def start(campaign: Campaign, table: Table) -> list[Line]:
    for faction in campaign.factions:
        headquarters.endow(campaign, faction, table)
    settings = campaign.settings
    settings.rounds = rotation.planned_rounds(campaign)
    campaign.alert_shift = sum(_alert_rises(campaign, earlier) for earlier in range(campaign.round))
    return [
        f"Each faction has a Headquarters at Fortification {settings.scope}, a Budget of {inches(settings.budget)}, "
        f"{settings.starting_glory} Glory and {settings.starting_sacrifice} Sacrifice.",
        *rotation.describe_turns(campaign),
    ]


def open_round(campaign: Campaign, table: Table) -> list[Line]:
    campaign.alert_shift += _alert_rises(campaign, campaign.round)
    campaign.offensive, campaign.chosen = rotation.next_offensive(campaign), False
    campaign.next_offensive, campaign.developing = None, list(campaign.newcomers)
    table.open(FIRST_DEVELOPMENT if campaign.newcomers else OFFENSIVE)
    lines: list[Line] = [
        (f"Alert {campaign.alert}. ", Strong(campaign.name(campaign.offensive)), " has the Offensive.")
    ]
    if campaign.newcomers:
        lines.append(f"First, a starting Army for {campaign.names(campaign.newcomers)}.")
    return lines


def prompts(campaign: Campaign, actor: FactionId) -> Iterator[Prompt]:
    if campaign.step not in (SETUP, ANNOUNCEMENT):
        yield from PROMPTS[campaign.step](campaign, actor)
    if actor == COORDINATOR:
        return
    if campaign.step == SETUP:
        yield headquarters.naming_prompt(campaign, actor)
        return
    if campaign.battle:
        yield SHEET
    yield Prompt("My cards", ShowCard, aside=True, lasting=True, rare=actor in campaign.developing)
    yield ARMY


def known_debts(campaign: Campaign, actor: FactionId) -> list[Prompt] | None:
    if campaign.step == OFFENSIVE:
        return None if actor == campaign.offensive and not campaign.chosen else []
    if campaign.step == DEPLOYMENT and (battle := campaign.battle):
        return None if actor in battle.sides and actor not in battle.forces else []
    if campaign.step in (FIRST_DEVELOPMENT, DEVELOPMENT):
        return [development.done_prompt(campaign)] if actor in campaign.developing else []
    return None if campaign.step == BATTLE else []


def close(campaign: Campaign, table: Table) -> None:
    CLOSINGS[campaign.step](campaign, table)


def _alert_rises(campaign: Campaign, number: int) -> bool:
    """Tell whether the Alert level rises as a round opens."""
    every = campaign.settings.alert_every
    return every is not None and number > 1 and (number - 1) % every == 0
