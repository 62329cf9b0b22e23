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
    factions = [faction for faction in campaign.living() if faction not in fight.forfeited]
    if campaign.step not in (PURCHASES, BATTLE) or fight.filed or not factions:
        return []
    ready, reported = campaign.step == BATTLE, bool(fight.captures)
    return [Fixture(str(campaign.round), f"Battle {fight.number}", factions, ready, reported)]


def forfeit(campaign: Campaign, fixture: Fixture, faction: FactionId, table: Table) -> None:
    """Count a faction as absent. The others fight on, and it keeps whatever land they leave it."""
    campaign.battle.forfeited.append(faction)
    if faction not in campaign.battle.absent:
        campaign.battle.absent.append(faction)
    battle.tidy(campaign)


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
