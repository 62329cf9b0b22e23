"""Maintenance: Open War takes its step, pools gain their ECO, and due checks are made."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from engine.game import ANNOUNCEMENT, FactionId
from engine.prompts import Prompt
from engine.refusal import Refusal
from engine.reports import Line, row
from engine.rulesets.numbers import stats
from engine.rulesets.numbers.checks import check, read_throw, throw_field
from engine.rulesets.numbers.commands import ThrowCheck
from engine.rulesets.numbers.land import own_location
from engine.rulesets.numbers.state import ALLOCATION, POOL, Campaign
from engine.settings import require_table_dice
from engine.table import Table
from engine.wording import listed, signed

PURPOSE = "Maintenance"
THROW = replace(throw_field("Dice thrown at the table"), required=True, hint="Both dice, such as 4 2. They stand.")


def prompts(campaign: Campaign, faction: FactionId) -> Iterator[Prompt]:
    """Offer to take dice from the table. Nobody is waited for, so those who let the bot roll are not asked."""
    unthrown = (place for place in campaign.holdings(faction) if not campaign.locations[place].dice)
    is_open = campaign.settings.table_dice and _is_next(campaign)
    if is_open and (due := [place for place in unthrown if _must_check(campaign, place)]):
        yield Prompt(
            "Throw a Maintenance check",
            ThrowCheck,
            lambda _: [stats.pick_location(campaign, "For where?", due), THROW],
            aside=True,
            rare=True,
        )


def throw_check(campaign: Campaign, faction: FactionId, command: ThrowCheck, table: Table) -> str:
    require_table_dice(campaign.settings.table_dice)
    if not _is_next(campaign):
        raise Refusal("Dice for a Maintenance are entered just before it, in the Announcement or Allocation step.")
    place = own_location(campaign, faction, command.location)
    if not _must_check(campaign, place):
        raise Refusal(f"{place} has no check to make in the coming Maintenance.")
    if thrown := campaign.locations[place].dice:
        raise Refusal(f"You have thrown {sum(thrown)} for {place}, and that stands.")
    if table.was_rolled(campaign.round + (campaign.step == ANNOUNCEMENT), PURPOSE, place):
        raise Refusal(f"The check at {place} was rolled before an undo, and keeps its result.")
    if (dice := read_throw(campaign, command.dice)) is None:
        raise Refusal("Give both dice, such as 4 2. To let the bot roll, you need do nothing.")
    campaign.locations[place].dice = dice
    table.note(f"{campaign.name(faction)} throws {sum(dice)} for the Maintenance check at {place}.")
    return f"{place} will check with your {sum(dice)} in the coming Maintenance."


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


def _is_next(campaign: Campaign) -> bool:
    return campaign.step == ALLOCATION or (campaign.step == ANNOUNCEMENT and campaign.round < campaign.settings.rounds)


def _is_crowded(campaign: Campaign, place: str) -> bool:
    return campaign.locations[place].points > stats.allowance(campaign, place).calm


def _must_check(campaign: Campaign, place: str) -> bool:
    location = campaign.locations[place]
    restless = location.shaken or _is_crowded(campaign, place)
    return restless and not location.riot and stats.cmd(campaign, place) is not None


def _make_checks(campaign: Campaign, table: Table) -> Iterator[Line]:
    calm = []
    for place, location in campaign.locations.items():
        if _must_check(campaign, place):
            passed, dice = check(table, PURPOSE, place, stats.cmd(campaign, place), location.dice)
            location.riot = not passed
            if passed:
                calm.append(f"{place} ({dice})" if location.dice else place)
            else:
                cause = "overcrowded" if _is_crowded(campaign, place) else "shaken by a conquest"
                yield f"🔥 {place}, {cause}, riots ({dice})."
        location.shaken, location.dice = False, None
    if calm:
        yield f"CMD checks passed: {listed(calm)}."
