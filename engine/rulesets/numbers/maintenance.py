"""Maintenance: Open War takes its step, pools gain their ECO, and due checks are made."""

from collections import Counter
from collections.abc import Iterator

from engine.game import FactionId
from engine.reports import Line, row
from engine.rulesets.numbers import stats
from engine.rulesets.numbers.checks import check
from engine.rulesets.numbers.state import POOL, Campaign
from engine.table import Table
from engine.wording import listed, signed


def maintain(campaign: Campaign, table: Table) -> list[Line]:
    """Carry out the Maintenance, and say what came of it."""
    if campaign.at_war and campaign.settings.open_war:
        campaign.war_step = min(campaign.war_step + 1, len(stats.OPEN_WAR))
    return [*describe_war(campaign), *_pay_income(campaign, table), *_make_checks(campaign, table)]


def describe_war(campaign: Campaign) -> Iterator[str]:
    if step := stats.war_step(campaign):
        weary = ", and all CMD is −1" if step >= stats.WEARY_STEP else ""
        yield f"⚔️ Open War, step {step}: income {signed(stats.war_change(campaign))}%{weary}."


def _pay_income(campaign: Campaign, table: Table) -> Iterator[Line]:
    eco = Counter[FactionId | None]()
    for place, location in campaign.locations.items():
        eco[location.owner] += stats.eco(campaign, place)
    for faction in campaign.standing():
        income = eco[faction] * (100 + stats.war_change(campaign)) // 100
        table.pay(faction, POOL, income, "Income")
        yield row(campaign.banner(faction), f"income {income}", f"pool {campaign.has(faction, POOL)}")


def _make_checks(campaign: Campaign, table: Table) -> Iterator[Line]:
    calm = []
    for place, location in campaign.locations.items():
        crowded, shaken = location.points > stats.allowance(campaign, place).calm, location.shaken
        location.shaken = False
        if (crowded or shaken) and not location.riot and (cmd := stats.cmd(campaign, place)) is not None:
            passed, dice = check(table, "Maintenance", place, cmd)
            location.riot = not passed
            if passed:
                calm.append(place)
            else:
                yield f"🔥 {place}, {'overcrowded' if crowded else 'shaken by a conquest'}, riots ({dice})."
    if calm:
        yield f"CMD checks passed: {listed(calm)}."
