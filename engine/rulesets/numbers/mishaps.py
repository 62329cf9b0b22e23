"""When play goes astray: attacks called off, nations retired, and answers made illegal by a correction."""

from engine.audiences import EVERYONE
from engine.contract import Fixture
from engine.game import SETUP, FactionId
from engine.reports import Report
from engine.rulesets.numbers import orders
from engine.rulesets.numbers.attack import check_riot, combatants, note_withdrawal, title
from engine.rulesets.numbers.land import dissolve
from engine.rulesets.numbers.state import ACTIVATION, BATTLE, QUEUE_STEPS, THE_WAR, Attack, Campaign
from engine.table import Table


def fixtures(campaign: Campaign) -> list[Fixture]:
    attack = campaign.attack
    if attack is None or attack.reaction == "Withdraw":
        return []
    factions, reported = (attack.attacker, attack.defender), attack.outcome is not None
    ready, reportable = campaign.step == BATTLE, attack.reaction == "Confront"
    return [Fixture(str(attack.number), title(campaign, attack), factions, ready, reported, reportable)]


def forfeit(campaign: Campaign, fixture: Fixture, faction: FactionId, table: Table) -> None:
    """A defender who forfeits withdraws. An attacker who does goes home, with the order spent."""
    attack = campaign.attack
    assert attack is not None
    if faction == attack.defender:
        note_withdrawal(campaign, attack, table)
    else:
        table.note_loss(faction, f"Your points go home, and {attack.origin} takes no other order this round.")
    if attack.reaction is None:
        check_riot(campaign, attack, table)
    if faction == attack.defender:
        attack.reaction, attack.outcome = "Withdraw", None
    else:
        campaign.record(THE_WAR, f"{title(campaign, attack)} was given up.")
        campaign.attack = None


def void(campaign: Campaign, fixture: Fixture, table: Table) -> None:
    assert campaign.attack is not None
    _call_off(campaign, campaign.attack, table)


def retire(campaign: Campaign, faction: FactionId, table: Table) -> None:
    dissolve(campaign, table, faction, "Retired")
    del campaign.nations[faction]


def withdraw(campaign: Campaign, faction: FactionId, table: Table) -> None:
    nation = campaign.nations[faction]
    nation.queue, nation.by_turns = [], False


def mend(campaign: Campaign, table: Table) -> None:
    if campaign.step == SETUP:
        return
    for faction in campaign.factions:
        _void_orders(campaign, faction, table)
    if campaign.attack:
        _mend_attack(campaign, campaign.attack, table)
    for fall in campaign.falls:
        if not (
            campaign.stands(fall.owner)
            and fall.enemy in campaign.factions
            and fall.name in campaign.nations[fall.owner].characters
        ):
            fall.settled = True
    if campaign.step in QUEUE_STEPS:
        standing = campaign.standing()
        campaign.turns = [faction for faction in dict.fromkeys([*campaign.turns, *standing]) if faction in standing]
    if campaign.asked and not campaign.yet_to_act(campaign.asked):
        campaign.asked = None


def _void_orders(campaign: Campaign, faction: FactionId, table: Table) -> None:
    """Drop orders for locations that can no longer act. Other faults may pass before an order's turn comes."""
    nation, places = campaign.nations[faction], set(campaign.yet_to_act(faction))
    for order in nation.queue:
        if order.location not in places:
            text = f"{order.location}: {orders.describe(order)}. {orders.fault(campaign, faction, order, [])}"
            table.whisper(faction, "A queued order is void", text)
    nation.queue = [order for order in nation.queue if order.location in places]


def _mend_attack(campaign: Campaign, attack: Attack, table: Table) -> None:
    origin, target = campaign.locations[attack.origin], campaign.locations[attack.target]
    if (origin.owner, target.owner) != (attack.attacker, attack.defender) or origin.points < attack.points:
        news = f"{title(campaign, attack)} can no longer be made. {attack.origin} may act again."
        table.tell(Report(EVERYONE, "🚫 An attack is called off", [news], colour="orange"))
        _call_off(campaign, attack, table)
    elif (outcome := attack.outcome) and (
        outcome.destroyed > target.points or not {*outcome.fallen, *outcome.removed} <= {*combatants(campaign, attack)}
    ):
        attack.outcome = None
        for faction in (attack.attacker, attack.defender):
            table.whisper(faction, "The reported result is void", "It no longer fits the map. Please report again.")
        table.call(attack.attacker, attack.defender)


def _call_off(campaign: Campaign, attack: Attack, table: Table) -> None:
    """Take an attack back, and ask its nation for another order."""
    campaign.attack, campaign.locations[attack.origin].acted = None, False
    campaign.record(THE_WAR, f"{title(campaign, attack)} was called off.")
    if attack.began_war and not campaign.war_step:
        campaign.at_war = False
    if campaign.stands(attack.attacker):
        campaign.turns = [attack.attacker, *(faction for faction in campaign.turns if faction != attack.attacker)]
        campaign.asked = attack.attacker
    table.open(ACTIVATION)
