"""What comes of a battle: casualties, bricks, lost and disrupted Production, theft and conquest."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.game import FactionId
from engine.rulesets.battlefields import army, casualties, changes
from engine.rulesets.battlefields.cards import add_card, facilities_by_label, remove_card, treasures
from engine.rulesets.battlefields.development import open_development
from engine.rulesets.battlefields.headquarters import demoted
from engine.rulesets.battlefields.prices import inches
from engine.rulesets.battlefields.resources import add_loot
from engine.rulesets.battlefields.sheet import THE_BATTLE, battle_title
from engine.rulesets.battlefields.state import (
    BUDGET,
    GLORY,
    MINIFIGS,
    NO_WALLS,
    SACRIFICE,
    Battle,
    Campaign,
    Change,
    Outcome,
)
from engine.table import Table
from engine.wording import count


def is_conquest(battle: Battle, outcome: Outcome) -> bool:
    return battle.hero is None and outcome.winner == battle.attacker and not _is_destroyed(outcome)


def card_is_lost(battle: Battle, outcome: Outcome) -> bool:
    return is_conquest(battle, outcome) or _is_destroyed(outcome)


def verdict(campaign: Campaign, battle: Battle, outcome: Outcome) -> str:
    won = "It is a draw" if outcome.winner is None else f"{campaign.name(outcome.winner)} wins"
    if _is_destroyed(outcome):
        return f"{won}, and {battle.place} is destroyed."
    return f"{won}, and conquers {battle.place}." if is_conquest(battle, outcome) else f"{won}."


def close(campaign: Campaign, table: Table) -> None:
    """Carry out the report, unless the battle was called off, and open Development."""
    if (battle := campaign.battle) and (outcome := battle.outcome):
        events = [f"{battle_title(campaign, battle)}: {verdict(campaign, battle, outcome)}"]
        events += _settle_armies(campaign, battle, outcome, table)
        events += _settle_leaders(campaign, battle, outcome)
        if battle.quest_loot is None:
            events += _settle_treasures(campaign, battle, outcome, table)
            events += _settle_card(campaign, battle, outcome, table)
        else:
            events += _settle_quest(campaign, battle, outcome, table)
        for event in events:
            campaign.record(THE_BATTLE, event)
    open_development(campaign, table)


def _settle_armies(campaign: Campaign, battle: Battle, outcome: Outcome, table: Table) -> Iterator[str]:
    for side, tally in outcome.tallies.items():
        realm = campaign.realms[side]
        struck = [(army.discharge(realm, realm.army[hit.unit], hit.number), hit.damage) for hit in tally.casualties]
        for unit, damage in struck:
            if damage:
                army.enlist(realm, replace(unit, damage=unit.damage + damage))
        table.pay(side, GLORY, tally.glory, f"The battle of {battle.place}")
        table.pay(side, SACRIFICE, tally.sacrifice, f"The battle of {battle.place}")
        yield f"{campaign.banner(side)}: {casualties.describe_tally(tally)}"


def _settle_leaders(campaign: Campaign, battle: Battle, outcome: Outcome) -> Iterator[str]:
    raider, realm = campaign.realms[battle.attacker], campaign.realms[battle.defender]
    if Change(changes.RESCUED) in outcome.changes:
        raider.court = replace(raider.court, captor=None)
        yield f"{raider.court.leader} is rescued."
    if Change(changes.COMMANDERS_LOST) in outcome.changes:
        realm.court = replace(realm.court, commanders=0)
        yield f"{campaign.whose(battle.defender)} other commanders are lost."
    if Change(changes.CAPTURED) in outcome.changes:
        realm.court = replace(realm.court, captor=battle.attacker)
        yield f"{realm.court.leader} is {campaign.whose(battle.attacker)} captive."
    elif Change(changes.KILLED) in outcome.changes:
        realm.court = replace(realm.court, dead=True)
        yield f"{realm.court.leader} is dead."
    elif campaign.site(battle).headquarters and card_is_lost(battle, outcome) and realm.court.free:
        yield f"{realm.court.leader} escapes."


def _settle_treasures(campaign: Campaign, battle: Battle, outcome: Outcome, table: Table) -> Iterator[str]:
    placed = treasures(campaign, battle.defender, campaign.site(battle))
    # A correction may have lowered the Budget since the report was made.
    captured = min(placed, _number(outcome, changes.TREASURE_STOLEN))
    destroyed = min(placed - captured, _number(outcome, changes.TREASURE_DESTROYED))
    if is_conquest(battle, outcome):
        captured = placed - destroyed
    elif _is_destroyed(outcome):
        destroyed = placed - captured
    table.charge(battle.defender, BUDGET, BUDGET.amount(captured + destroyed), f"Treasures lost at {battle.place}")
    table.pay(battle.attacker, BUDGET, BUDGET.amount(captured), f"Treasures captured at {battle.place}")
    if captured + destroyed:
        loss = f"{campaign.name(battle.defender)} loses {count(captured + destroyed, 'treasure')}"
        yield f"{loss}, and {campaign.name(battle.attacker)} gains {inches(captured)}." if captured else f"{loss}."


def _settle_card(campaign: Campaign, battle: Battle, outcome: Outcome, table: Table) -> Iterator[str]:
    card, conquered = campaign.site(battle), is_conquest(battle, outcome)
    court = campaign.realms[battle.defender].court
    standing = []
    for place, (label, facility) in enumerate(facilities_by_label(card).items()):
        fates = {change.what for change in outcome.changes if change.place == place}
        stolen = _number(outcome, changes.LOOT_STOLEN, place)
        stripped = stolen == card.production or bool(fates & {changes.LOOT_DESTROYED, changes.LOOT_EVACUATED})
        lost = changes.LOST in fates or (
            facility.resource == MINIFIGS and (conquered or (court.dead and not court.commanders))
        )
        disrupted = stripped or changes.DISRUPTED in fates
        add_loot(campaign.realms[battle.attacker], facility.resource, facility.kind, stolen)
        if (lost or disrupted) and (keeper := _keeper(battle, outcome, fates)):
            add_loot(campaign.realms[keeper], facility.resource, facility.kind, card.production - stolen)
        if stolen:
            yield f"{campaign.name(battle.attacker)} carries off loot: {facility.resource} × {stolen}."
        if not lost:
            standing.append(replace(facility, disrupted=disrupted))
        if (lost or disrupted) and not _is_destroyed(outcome):
            yield f"The {label} is {'lost' if lost else 'disrupted for this Development'}."
    card = replace(card, facilities=tuple(standing))
    if Change(changes.BREACHED) in outcome.changes:
        card = replace(card, patch=NO_WALLS)
        yield "The walls are breached."
    campaign.realms[battle.defender].put(card)
    if card_is_lost(battle, outcome):
        remove_card(campaign, battle.defender, card, f"Lost {card.name}", table)
    if conquered:
        add_card(campaign, battle.attacker, demoted(card), f"Conquered {card.name}", table)


def _settle_quest(campaign: Campaign, battle: Battle, outcome: Outcome, table: Table) -> Iterator[str]:
    taker = next((change.number for change in outcome.changes if change.what == changes.QUEST_LOOT), outcome.winner)
    if taker and battle.quest_loot:
        table.pay(taker, BUDGET, BUDGET.amount(battle.quest_loot), f"The loot of {battle.place}")
        yield f"{campaign.name(taker)} takes the loot: {inches(battle.quest_loot)}."


def _keeper(battle: Battle, outcome: Outcome, fates: set[str]) -> FactionId | None:
    """Return who has the loot items of a Facility that the attacker did not carry off."""
    if changes.LOOT_EVACUATED in fates:
        return battle.defender
    if changes.LOOT_DESTROYED in fates or _is_destroyed(outcome):
        return None
    return battle.attacker if is_conquest(battle, outcome) else battle.defender


def _is_destroyed(outcome: Outcome) -> bool:
    return Change(changes.DESTROYED) in outcome.changes


def _number(outcome: Outcome, what: str, place: int = 0) -> int:
    return sum(change.number for change in outcome.changes if (change.what, change.place) == (what, place))
