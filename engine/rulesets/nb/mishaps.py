"""When play goes astray: battles called off, factions retired, and answers made illegal by a correction."""

from engine.contract import Fixture
from engine.game import ANNOUNCEMENT, SETUP, FactionId
from engine.refusal import Refusal
from engine.rulesets.nb import armies, declaration, muster, offence, trades
from engine.rulesets.nb.payments import UNDERDOG, refund
from engine.rulesets.nb.state import BATTLE, BENNIES, LOOT, MUSTER, OFFENCE, SPOILS, TERRITORIES, Campaign
from engine.rulesets.nb.targets import battle_title
from engine.table import Table


def fixtures(campaign: Campaign) -> list[Fixture]:
    if campaign.step not in (MUSTER, BATTLE):
        return []
    battle = campaign.fight
    factions = [
        faction for faction in dict.fromkeys([*battle.principals, *battle.armies]) if faction not in battle.forfeited
    ]
    title, ready = battle_title(campaign, battle), campaign.step == BATTLE
    # A tally shows as well as a result does that the battle was fought.
    reported = battle.outcome is not None or bool(battle.tallies)
    fixture = Fixture(str(campaign.round), title, factions, ready, reported, reportable=ready)
    return [fixture] if factions else []


def forfeit(campaign: Campaign, fixture: Fixture, faction: FactionId, table: Table) -> None:
    """Take a faction out of the battle. What it has paid stays spent, and an army left alone wins."""
    battle = campaign.fight
    battle.forfeited.append(faction)
    battle.armies.pop(faction, None)
    battle.tallies.pop(faction, None)
    if battle.outcome and faction in (battle.outcome.reporter, *battle.outcome.winners):
        battle.outcome = None
    elif battle.outcome and faction in battle.outcome.disputers:
        battle.outcome.disputers.remove(faction)
    if faction == battle.host and battle.fortification is None:
        battle.budget, battle.fortification = battle.budget or campaign.settings.max_budget, 0
        table.call(*campaign.rivals(faction))
    if faction == battle.host:
        refund(battle, table, "Forfeited", lambda payment: payment.purpose == UNDERDOG)
        trades.void_illegal(campaign, table)
        if battle.kind == "Invasion" and (battle.armies or battle.attacker not in battle.forfeited):
            land = TERRITORIES(campaign.territories(faction))
            table.note_loss(faction, f"You are eliminated as soon as anybody wins, and the winner takes your {land}.")
    muster.review_last_word(campaign, table)
    campaign.record("The battle", f"{campaign.name(faction)} forfeited.")


def void(campaign: Campaign, fixture: Fixture, table: Table) -> None:
    """Refund the battle and end the round without it. The offence stays where it is."""
    refund(campaign.fight, table, "Battle voided")
    campaign.battle = None
    campaign.record("The battle", "The battle was voided, and all that was paid for it went back.")
    table.open(ANNOUNCEMENT)
    trades.void_illegal(campaign, table)


def withdraw(campaign: Campaign, faction: FactionId, table: Table) -> None:
    """Drop the declaration and the open trades of a faction that nobody plays."""
    campaign.declarations.pop(faction, None)
    trades.drop_offers(campaign, faction, table)


def retire(campaign: Campaign, faction: FactionId, table: Table) -> None:
    if campaign.step in (MUSTER, BATTLE):
        battle = campaign.fight
        if faction in (battle.host, battle.attacker) or any(
            faction in fixture.factions for fixture in fixtures(campaign)
        ):
            raise Refusal(
                f"{campaign.name(faction)} is part of {battle_title(campaign, battle)}. Finish or void it first."
            )
    del campaign.reserves[faction]
    campaign.agreed.pop(faction, None)
    campaign.declarations.pop(faction, None)
    if campaign.step != SETUP:
        if faction == campaign.offensive:
            campaign.handed_over, campaign.target = False, None
        campaign.holders = [holder for holder in campaign.holders if holder != faction] or campaign.rivals(faction)[:1]


def mend(campaign: Campaign, table: Table) -> None:
    if campaign.step != SPOILS and any(campaign.has(faction, LOOT) for faction in campaign.factions):
        raise Refusal("Loot exists only during the Spoils. Adjust the treasury instead.")
    if campaign.step == OFFENCE:
        offence.void_illegal(campaign, table)
    if campaign.step == MUSTER:
        armies.void_illegal(campaign, table)
        muster.review_last_word(campaign, table)
    if campaign.step == BATTLE:
        for faction, tally in campaign.fight.tallies.items():
            tally.bennies_gained = max(tally.bennies_gained, -campaign.has(faction, BENNIES))
    trades.void_illegal(campaign, table)
    declaration.void_illegal(campaign, table)
