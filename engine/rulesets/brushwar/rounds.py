"""The order of play: Purchases, Battle, Fates, Titles, Skills, Announcement."""

from collections.abc import Iterator

from engine.audiences import EVERYONE
from engine.game import COORDINATOR, SETUP, FactionId
from engine.prompts import Prompt
from engine.refusal import Refusal
from engine.reports import Line, Report
from engine.rulesets.brushwar import battle, diplomacy, fates, land, losses, purchases, shop, titles, training, vouching
from engine.rulesets.brushwar.commands import Card, Forces, Shop, Withdraw
from engine.rulesets.brushwar.prices import OURS
from engine.rulesets.brushwar.state import (
    BATTLE,
    FATES,
    POINTS,
    PURCHASES,
    SKILLS,
    TITLES,
    Battle,
    Campaign,
    Orders,
    Warlord,
)
from engine.table import Table
from engine.wording import count

MY_FORCES = Prompt("My forces", Forces, aside=True, lasting=True)
WARLORDS = Prompt("Warlords", Card, aside=True, lasting=True, rare=True)
WITHDRAW = Prompt("Withdraw", Withdraw, aside=True, lasting=True, rare=True)
PROMPTS = {
    PURCHASES: purchases.prompts,
    BATTLE: losses.prompts,
    FATES: fates.prompts,
    TITLES: titles.prompts,
    SKILLS: training.prompts,
}
COORDINATOR_PROMPTS = {BATTLE: battle.coordinator_prompts, FATES: fates.coordinator_prompts, TITLES: vouching.prompts}
CLOSINGS = {
    PURCHASES: purchases.close,
    BATTLE: battle.close,
    FATES: fates.close,
    TITLES: training.open_skills,
    SKILLS: training.close,
}


def admit(campaign: Campaign, faction: FactionId, table: Table) -> None:
    campaign.warlords[faction] = Warlord()
    if campaign.step != SETUP:
        table.tell(Report(EVERYONE, "🚩 A new warlord", [_endow(campaign, faction, table)]))


def start(campaign: Campaign, table: Table) -> list[Line]:
    theatre, prices, settings = campaign.theatre, campaign.prices, campaign.settings
    if 0 < len(theatre.starts) < len(campaign.factions):
        raise Refusal(
            f"The objectives have {count(len(theatre.starts), 'starting region')}, for {len(campaign.factions)} "
            "factions. Import a sheet with a region for each."
        )
    for warning in head_start(campaign):
        table.warn(warning)
    # Our own map and prices are shelved too, so that a later release cannot change a running campaign's.
    for name, value in (("objectives", theatre), ("prices", prices)):
        if name not in campaign.shelf:
            table.shelve(name, value)
    campaign.fought = campaign.round - 1
    lines: list[Line] = [_endow(campaign, faction, table) for faction in campaign.factions]
    lines.append(f"Each has {POINTS(settings.starting_points)}. Objectives worth {settings.victory_points} win.")
    return [*lines, *shortfall(campaign), *[OURS] * prices.sample]


def shortfall(campaign: Campaign) -> list[str]:
    """Warn of a map that is worth less than the mark."""
    worth, mark = sum(campaign.theatre.values.values()), campaign.settings.victory_points
    warning = f"⚠️ The whole map is worth {worth}, so nobody can reach {mark}. /gm set victory_points lowers the mark."
    return [warning] * (worth < mark)


def head_start(campaign: Campaign) -> list[str]:
    """Warn of a starting region that wins outright, or is worth over twice another."""
    theatre = campaign.theatre
    worths = {region: theatre.worth(objectives) for region, objectives in theatre.starts.items()}
    richest = max(worths, key=worths.__getitem__, default="")
    if not worths or (
        worths[richest] <= 2 * min(worths.values()) and worths[richest] < campaign.settings.victory_points
    ):
        return []
    return [
        f"⚠️ Whoever rolls the region {richest} starts with objectives worth {worths[richest]}, where the rules have "
        "about 50. For objectives that nobody starts with, leave the region empty."
    ]


def open_round(campaign: Campaign, table: Table) -> list[Line]:
    campaign.battle = Battle(campaign.fought + 1)
    for warlord in campaign.warlords.values():
        warlord.orders = Orders()
    table.open(PURCHASES, sealed=True)
    last = ", the last" * (campaign.battle.number == campaign.settings.last_battle)
    return [f"Every commander buys for battle {campaign.battle.number}{last}."]


def prompts(campaign: Campaign, actor: FactionId) -> Iterator[Prompt]:
    step = campaign.step
    if actor == COORDINATOR:
        if step in COORDINATOR_PROMPTS:
            yield from COORDINATOR_PROMPTS[step](campaign)
        return
    warlord = campaign.warlords[actor]
    if step != SETUP and not warlord.fallen:
        if step in PROMPTS:
            yield from PROMPTS[step](campaign, actor)
        yield from diplomacy.prompts(campaign, actor)
        yield MY_FORCES
    if step != SETUP:
        yield WARLORDS
    if step in (SETUP, PURCHASES, SKILLS):
        rare = step == PURCHASES
        yield Prompt("Price list", Shop, lambda _: shop.browsing_fields(campaign), aside=True, lasting=True, rare=rare)
    if warlord.overlord:
        yield WITHDRAW


def known_debts(campaign: Campaign, actor: FactionId) -> list[Prompt] | None:
    return [] if campaign.step == PURCHASES and (actor == COORDINATOR or campaign.warlords[actor].orders.sent) else None


def close(campaign: Campaign, table: Table) -> None:
    CLOSINGS[campaign.step](campaign, table)


def _endow(campaign: Campaign, faction: FactionId, table: Table) -> str:
    table.pay(faction, POINTS, campaign.settings.starting_points, "Starting force")
    return land.deal_region(campaign, faction, table)
