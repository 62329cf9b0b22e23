"""Activation: the queues are played in turn, one location at a time, until somebody has to be asked."""

from collections import deque

from engine.audiences import EVERYONE
from engine.game import ANNOUNCEMENT, FactionId
from engine.reports import Report
from engine.rulesets.numbers import attack, orders
from engine.rulesets.numbers.state import ACTIVATION, NO_ORDER, Campaign, Order
from engine.table import Table


def turn_order(campaign: Campaign) -> list[FactionId]:
    """Return the nations from the one who goes first, which rotates each round."""
    nations = deque(campaign.standing())
    nations.rotate(1 - campaign.round)
    return list(nations)


def play_on(campaign: Campaign, table: Table) -> None:
    """Play turns up to an attack, a question or the end of the round, and open the step for it."""
    waiting: dict[FactionId | None, dict[str, None]] = {faction: {} for faction in (None, *campaign.factions)}
    for place, location in campaign.locations.items():
        if not location.acted:
            waiting[location.owner][place] = None
    contested = len(campaign.standing()) > 1
    while contested and any(waiting[faction] for faction in campaign.turns):
        # Even a turn without an order shows what a queue held.
        table.revealed = True
        faction = campaign.turns[0]
        order = _next_order(campaign, table, faction, waiting[faction]) if waiting[faction] else None
        if waiting[faction] and order is None:
            campaign.asked = faction
            table.open(ACTIVATION)
            return
        campaign.turns.append(campaign.turns.pop(0))
        if order is None:
            continue
        del waiting[faction][order.location]
        if account := orders.carry_out(campaign, table, faction, order):
            campaign.unposted.append(f"{campaign.banner(faction)}: {account}")
        if campaign.attack:
            _post(campaign, table)
            attack.ask_for_reaction(campaign, campaign.attack, table)
            return
        if order.to in waiting[None]:
            waiting[faction][order.to] = waiting[None].pop(order.to)
    _post(campaign, table)
    table.open(ANNOUNCEMENT)


def _next_order(campaign: Campaign, table: Table, faction: FactionId, waiting: dict[str, None]) -> Order | None:
    """Take a nation's next order from its queue, or return None if it has to be asked."""
    nation = campaign.nations[faction]
    if not nation.queue:
        return None if nation.by_turns else Order(next(iter(waiting)), NO_ORDER)
    order = nation.queue.pop(0)
    if fault := orders.fault(campaign, faction, order, []):
        text = f"{order.location}: {orders.describe(order)}. {fault} Give another order, or tap Done to play on."
        table.whisper(faction, "A queued order cannot be played", text)
        return None
    return order


def _post(campaign: Campaign, table: Table) -> None:
    if campaign.unposted:
        table.tell(Report(EVERYONE, f"📜 Round {campaign.round}: orders played", campaign.unposted))
        campaign.unposted = []
