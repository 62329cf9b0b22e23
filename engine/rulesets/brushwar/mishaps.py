"""When play goes astray: battles called off, factions retired, and answers made illegal by a correction."""

from engine.contract import Fixture
from engine.game import ANNOUNCEMENT, SETUP, FactionId
from engine.rulesets.brushwar import battle, diplomacy, fates, land, purchases, training, victory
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
)
from engine.table import Table


def fixtures(campaign: Campaign) -> list[Fixture]:
    fight = campaign.battle
    factions = [faction for faction in campaign.living() if faction not in fight.absent]
    if campaign.step not in (PURCHASES, BATTLE) or fight.filed or not factions:
        return []
    ready, reported = campaign.step == BATTLE, bool(fight.captures or fight.overrun)
    return [Fixture(str(campaign.round), f"Battle {fight.number}", factions, ready, reported)]


def forfeit(campaign: Campaign, fixture: Fixture, faction: FactionId, table: Table) -> None:
    """Count a faction as absent, unless the coordinator goes on to report that it fought.

    The others fight on, and it keeps whatever land they leave it. Only the coordinator's order can strike out a deed.
    """
    fight = campaign.battle
    fight.forfeited = list(dict.fromkeys([*fight.forfeited, faction]))
    fight.absent.append(faction)
    fight.captures = {objective: capture for objective, capture in fight.captures.items() if capture.by != faction}
    fight.overrun = {victim: None if by == faction else by for victim, by in fight.overrun.items()}
    if campaign.warlords[faction].overlord:
        table.note_loss(faction, battle.ABSENT_VASSAL)


def withdraw(campaign: Campaign, faction: FactionId, table: Table) -> None:
    """Drop what a departed commander has chosen and has yet to be played. Losses are facts, and stay."""
    fight, warlord = campaign.battle, campaign.warlords[faction]
    if campaign.step == PURCHASES:
        warlord.orders = Orders()
    if campaign.step == FATES:
        fight.fates.pop(faction, None)
    if campaign.step == TITLES:
        fight.claims.pop(faction, None)
    if campaign.step == SKILLS:
        fight.picks.pop(faction, None)
    warlord.transfers = {}
    campaign.agreements = [deal for deal in campaign.agreements if deal.accepted or deal.maker != faction]


def void(campaign: Campaign, fixture: Fixture, table: Table) -> None:
    """Take back the round's purchases and gifts, and end it with no income."""
    living = campaign.living()
    for purchase in campaign.battle.purchases:
        if purchase.faction in living:
            returned = -campaign.warlords[purchase.faction].stock(purchase.name, -purchase.quantity)
            table.pay(purchase.faction, POINTS, returned * purchase.price, f"Refund: {returned}x {purchase.name}")
    for gift in campaign.battle.gifts:
        if gift.giver in living:
            table.pay(gift.giver, POINTS, gift.points, f"Refund: gift to {campaign.name(gift.recipient)}")
    for warlord in campaign.warlords.values():
        warlord.orders = Orders()
    campaign.battle = Battle(campaign.battle.number)
    campaign.record("The battle", "The battle was voided. Its purchases and gifts went back, and nobody has income.")
    table.open(ANNOUNCEMENT)


def retire(campaign: Campaign, faction: FactionId, table: Table) -> None:
    """Make a faction's land neutral. Its vassals go free, since it was not beaten."""
    for vassal in campaign.vassals(faction):
        campaign.warlords[vassal].overlord = None
    land.hand_over(campaign, campaign.land(faction), None)
    campaign.regions.pop(faction, None)
    del campaign.warlords[faction]


def mend(campaign: Campaign, table: Table) -> None:
    if campaign.step == SETUP:
        return
    diplomacy.lapse(campaign)
    if campaign.step in (PURCHASES, BATTLE):
        battle.tidy(campaign)
    if campaign.step == PURCHASES:
        purchases.recheck(campaign, table)
    if campaign.step == FATES:
        fates.void_illegal(campaign, table)
    if campaign.step == SKILLS:
        training.void_illegal(campaign, table)
    if campaign.battle.decisive and not victory.ending(campaign):
        # The victory is off, so the round goes on to what was passed over.
        campaign.battle.decisive = False
        table.open(TITLES, sealed=True)
