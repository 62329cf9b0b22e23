"""After each battle: corruption, income, arriving gifts, and automatic transfers, in that order."""

from collections import Counter

from engine.audiences import only
from engine.game import FactionId
from engine.reports import Line, Report, Strong
from engine.rulesets.brushwar import land, skills, titles
from engine.rulesets.brushwar.diplomacy import pay_vassal
from engine.rulesets.brushwar.state import POINTS, Campaign, Gift
from engine.table import Table
from engine.wording import signed


def corruption(campaign: Campaign, faction: FactionId) -> int:
    """Return the per cent of its savings that a faction loses. One that has been retired has no SUPPLY."""
    supply = campaign.warlords[faction].level(skills.SUPPLY) if faction in campaign.warlords else 0
    return min(campaign.settings.corruption, skills.MOST_CORRUPTION[supply])


def basic_income(campaign: Campaign, faction: FactionId) -> int:
    foraged = skills.FORAGED[campaign.warlords[faction].level(skills.FORAGING)]
    return campaign.settings.basic_income + foraged + sum(titles.FEATS[t].income for t in campaign.titles_of(faction))


def pay(campaign: Campaign, table: Table) -> None:
    """Pay everybody, and send each their own statement."""
    living, first_entry = campaign.living(), len(table.entries)
    held, looted = land.values_held(campaign), _loot(campaign)
    for faction in living:
        rate, looting = corruption(campaign, faction), campaign.warlords[faction].level(skills.LOOTING)
        table.charge(faction, POINTS, campaign.has(faction, POINTS) * rate // 100, f"Corruption, {rate}%")
        table.pay(faction, POINTS, basic_income(campaign, faction), "Basic Income")
        table.pay(faction, POINTS, held[faction], "Objectives held")
        table.pay(faction, POINTS, looted[faction], "Objectives looted")
        bonus = (held[faction] + looted[faction]) * skills.LOOTING_PER_CENT[looting] // 100
        table.pay(faction, POINTS, bonus, f"{skills.LOOTING} {looting}")
        for title, feat in titles.won(campaign, faction).items():
            table.pay(faction, POINTS, feat.bonus, title)
    for gift in campaign.battle.gifts:
        _deliver(campaign, gift, table)
    skipped = _transfer(campaign, table)
    entries = [entry for entry in table.entries[first_entry:] if entry.figure == POINTS.name]
    for faction in living:
        lines: list[Line] = [f"{signed(e.amount)} · {e.reason}" for e in entries if e.faction == faction]
        lines += [*skipped.get(faction, ()), (Strong(f"You have {POINTS(campaign.has(faction, POINTS))}."),)]
        table.tell(Report(only(faction), f"💰 Your income from battle {campaign.battle.number}", lines, colour="green"))


def _loot(campaign: Campaign) -> Counter[FactionId]:
    """Return what each bloc looted. An objective pays once, so not one that a correction has since given a holder."""
    looted: Counter[FactionId] = Counter()
    for objective, capture in campaign.battle.captures.items():
        if capture.looted and capture.bloc in campaign.warlords and objective not in campaign.owners:
            looted[campaign.bloc(capture.bloc)] += campaign.theatre.values[objective]
    return looted


def _deliver(campaign: Campaign, gift: Gift, table: Table) -> None:
    living, rate = campaign.living(), corruption(campaign, gift.giver) * campaign.settings.gift_tax
    points = gift.points - gift.points * rate // 100
    if gift.recipient in living:
        table.pay(gift.recipient, POINTS, points, f"Gift from {campaign.name(gift.giver)}")
    elif gift.giver in living:
        table.pay(gift.giver, POINTS, points, f"Gift to {campaign.name(gift.recipient)}, returned")


def _transfer(campaign: Campaign, table: Table) -> dict[FactionId, list[str]]:
    """Make each automatic transfer in full or not at all, and return what to tell each overlord of those skipped."""
    skipped: dict[FactionId, list[str]] = {}
    for overlord in campaign.free():
        for vassal, points in campaign.warlords[overlord].transfers.items():
            if points <= campaign.has(overlord, POINTS):
                pay_vassal(campaign, overlord, vassal, points, table)
            else:
                skipped.setdefault(overlord, []).append(
                    f"Skipped: {points} to {campaign.name(vassal)}, for lack of funds."
                )
    return skipped
