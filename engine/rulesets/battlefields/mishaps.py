"""When a battle is not fought as planned: forfeits, voiding, and factions that leave."""

from msgspec.structs import replace

from engine.contract import Fixture
from engine.game import COORDINATOR, FactionId
from engine.rulesets.battlefields import changes, consequences, perils
from engine.rulesets.battlefields.heroes import stand_down
from engine.rulesets.battlefields.rotation import next_offensive
from engine.rulesets.battlefields.sheet import THE_BATTLE, battle_title
from engine.rulesets.battlefields.state import (
    BATTLE,
    DEPLOYMENT,
    FIRST_DEVELOPMENT,
    OFFENSIVE,
    Battle,
    Campaign,
    Change,
    Court,
    Outcome,
)
from engine.table import Table


def fixtures(campaign: Campaign) -> list[Fixture]:
    battle = campaign.battle
    if not battle or campaign.step not in (DEPLOYMENT, BATTLE) or battle.decided:
        return []
    title, ready, reported = battle_title(campaign, battle), campaign.step == BATTLE, battle.outcome is not None
    return [Fixture(f"round {campaign.round}", title, battle.sides, ready, reported, reportable=ready)]


def forfeit(campaign: Campaign, fixture: Fixture, faction: FactionId, table: Table) -> None:
    """Give the other side the win and what it came for, with no casualties and no bricks earned."""
    battle = campaign.battle
    assert battle is not None
    outcome = battle.outcome = Outcome(battle.enemy(faction), reporter=COORDINATOR)
    if battle.hero and faction == battle.defender:
        outcome.changes = changes.unopposed(campaign, battle)
    if battle.quest_loot:
        outcome.changes.append(Change(changes.USUAL_LOOT))
    grave = (peril.text for peril in perils.implied(campaign, battle, outcome))
    table.note_loss(faction, " ".join([*consequences.describe(campaign, battle, outcome), *grave]))


def void(campaign: Campaign, fixture: Fixture, table: Table) -> None:
    call_off(campaign, f"{fixture.title} was voided.", table)


def call_off(campaign: Campaign, event: str, table: Table) -> None:
    """Drop the battle, and refund its bricks and Heroes."""
    if battle := campaign.battle:
        for side in battle.sides:
            recall(battle, side, table)
            stand_down(campaign, battle, side, table)
        campaign.battle = None
        campaign.record(THE_BATTLE, event)


def recall(battle: Battle, side: FactionId, table: Table) -> None:
    """Take a side's force back, with what it paid to deploy."""
    if force := battle.forces.pop(side, None):
        table.pay(side, battle.bricks(side), force.paid, f"Refund: deploying at {battle.place}")


def retire(campaign: Campaign, faction: FactionId, table: Table) -> None:
    """Take a faction's cards off the table, and free its captives."""
    if campaign.battle and faction in campaign.battle.sides:
        call_off(campaign, f"{battle_title(campaign, campaign.battle)} was called off.", table)
    del campaign.realms[faction]
    for realm in campaign.realms.values():
        realm.court = _freed(realm.court, faction)
        for bought in realm.purchases:
            bought.court = bought.court and _freed(bought.court, faction)
    campaign.newcomers = [other for other in campaign.newcomers if other != faction]
    campaign.developing = [other for other in campaign.developing if other != faction]
    if faction == campaign.offensive and campaign.step in (FIRST_DEVELOPMENT, OFFENSIVE) and not campaign.chosen:
        campaign.offensive = next_offensive(campaign)
        table.call(campaign.offensive)


def mend(campaign: Campaign, table: Table) -> None:
    """Call off a battle that has lost its Battlefield or its Hero, and strike from it the units that are gone."""
    if not (battle := campaign.battle):
        return
    title = battle_title(campaign, battle)
    no_site = battle.quest_loot is None and battle.place not in campaign.realms[battle.defender].cards
    for side, force in battle.forces.items():
        units = campaign.realms[side].units
        force.units = {label: min(n, units[label].number) for label, n in force.units.items() if label in units}
    no_hero = battle.hero is not None and battle.hero not in campaign.realms[battle.attacker].units
    if no_site or no_hero or (battle.attacker in battle.forces and not battle.forces[battle.attacker].units):
        call_off(campaign, f"{title} was called off after a correction.", table)
        for side in battle.sides:
            table.whisper(side, "The battle is off", f"A correction has ended {title}. What you paid has gone back.")


def reopen_report(campaign: Campaign, faction: FactionId, table: Table) -> None:
    """Void a report that may name what a correction to one of its sides has changed."""
    battle = campaign.battle
    if battle and faction in battle.sides and battle.outcome and battle.outcome.tallies:
        battle.outcome = None
        table.call(*battle.sides)
        for side in battle.sides:
            table.whisper(side, "Please report again", "A correction has changed what was on the table.")


def _freed(court: Court, captor: FactionId) -> Court:
    return replace(court, captor=None) if court.captor == captor else court
