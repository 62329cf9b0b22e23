"""What comes of a battle: casualties, bricks, lost and disrupted Production, theft and conquest."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.effects import Effects
from engine.game import FactionId
from engine.rulesets.battlefields import army, casualties, changes, consequences
from engine.rulesets.battlefields.briefing import THE_BATTLE, battle_title
from engine.rulesets.battlefields.cards import add_card, facilities_by_label, remove_card
from engine.rulesets.battlefields.consequences import card_is_lost, is_conquest, is_destroyed
from engine.rulesets.battlefields.development import open_development
from engine.rulesets.battlefields.headquarters import demoted
from engine.rulesets.battlefields.resources import add_loot
from engine.rulesets.battlefields.state import (
    BUDGET,
    GLORY,
    NO_WALLS,
    SACRIFICE,
    Battle,
    BattlefieldsGame,
    Change,
    Outcome,
)


def close(game: BattlefieldsGame, effects: Effects) -> None:
    """Carry out the report, unless the battle was called off, and open Development."""
    if (battle := game.battle) and (outcome := battle.outcome):
        forfeiters = [] if outcome.tallies else [side for side in battle.sides if side != outcome.winner]
        events = [f"{game.name(side)} forfeited." for side in forfeiters]
        events.append(f"{battle_title(game, battle)}: {consequences.verdict(game, battle, outcome)}")
        events += _settle_armies(game, battle, outcome, effects)
        events += _settle_leaders(game, battle, outcome)
        events += _settle_money(game, battle, outcome, effects)
        if battle.quest_loot is None:
            events += _settle_card(game, battle, outcome, effects)
        for event in events:
            game.record(THE_BATTLE, event)
    open_development(game, effects)


def _settle_armies(game: BattlefieldsGame, battle: Battle, outcome: Outcome, effects: Effects) -> Iterator[str]:
    for side, tally in outcome.tallies.items():
        realm = game.realms[side]
        struck = [(army.discharge(realm, realm.army[hit.unit], hit.number), hit.damage) for hit in tally.casualties]
        for unit, damage in struck:
            if damage:
                army.enlist(realm, replace(unit, damage=unit.damage + damage))
        effects.pay(side, GLORY, tally.glory, f"The battle of {battle.place}")
        effects.pay(side, SACRIFICE, tally.sacrifice, f"The battle of {battle.place}")
        yield f"{game.banner(side)}: {casualties.describe_tally(tally)}"


def _settle_leaders(game: BattlefieldsGame, battle: Battle, outcome: Outcome) -> Iterator[str]:
    raider, realm = game.realms[battle.attacker], game.realms[battle.defender]
    if Change(changes.RESCUED) in outcome.changes:
        raider.court = replace(raider.court, captor=None)
        yield f"{raider.court.leader} is rescued."
    if Change(changes.COMMANDERS_LOST) in outcome.changes:
        realm.court = replace(realm.court, commanders=0)
        yield f"{game.whose(battle.defender)} other commanders are lost."
    if Change(changes.CAPTURED) in outcome.changes:
        realm.court = replace(realm.court, captor=battle.attacker)
        yield f"{realm.court.leader} is {game.whose(battle.attacker)} captive."
    elif Change(changes.KILLED) in outcome.changes:
        realm.court = replace(realm.court, dead=True)
        yield f"{realm.court.leader} is dead."
    elif game.site(battle).headquarters and card_is_lost(battle, outcome) and realm.court.free:
        yield f"{realm.court.leader} escapes."


def _settle_money(game: BattlefieldsGame, battle: Battle, outcome: Outcome, effects: Effects) -> Iterator[str]:
    yield from consequences.describe_money(game, battle, outcome)
    lost, captured = consequences.treasures_lost(game, battle, outcome)
    effects.charge(battle.defender, BUDGET, BUDGET.amount(lost), f"Treasures lost at {battle.place}")
    effects.pay(battle.attacker, BUDGET, BUDGET.amount(captured), f"Treasures captured at {battle.place}")
    taker, loot = consequences.quest_prize(battle, outcome)
    if taker:
        effects.pay(taker, BUDGET, BUDGET.amount(loot), f"The loot of {battle.place}")


def _settle_card(game: BattlefieldsGame, battle: Battle, outcome: Outcome, effects: Effects) -> Iterator[str]:
    card, standing = game.site(battle), []
    for place, (label, facility) in enumerate(facilities_by_label(card).items()):
        fate = consequences.fate(game, battle, outcome, place)
        stolen = consequences.taken(outcome, changes.LOOT_STOLEN, place)
        add_loot(game.realms[battle.attacker], facility.resource, facility.kind, stolen)
        if fate and (keeper := _keeper(battle, outcome, place)):
            add_loot(game.realms[keeper], facility.resource, facility.kind, card.production - stolen)
        if stolen:
            yield f"{game.name(battle.attacker)} carries off loot: {facility.resource} × {stolen}."
        if fate != changes.LOST:
            standing.append(replace(facility, disrupted=fate == changes.DISRUPTED))
        if fate and not is_destroyed(outcome):
            yield consequences.describe_fate(label, fate)
    card = replace(card, facilities=tuple(standing))
    if Change(changes.BREACHED) in outcome.changes:
        card = replace(card, patch=NO_WALLS)
        yield "The walls are breached."
    game.realms[battle.defender].put(card)
    if card_is_lost(battle, outcome):
        remove_card(game, battle.defender, card, f"Lost {card.name}", effects)
    if is_conquest(battle, outcome):
        add_card(game, battle.attacker, demoted(card), f"Conquered {card.name}", effects)


def _keeper(battle: Battle, outcome: Outcome, place: int) -> FactionId | None:
    """Return who has the loot items of a Facility that the attacker did not carry off."""
    if Change(changes.LOOT_EVACUATED, place) in outcome.changes:
        return battle.defender
    if Change(changes.LOOT_DESTROYED, place) in outcome.changes or is_destroyed(outcome):
        return None
    return battle.attacker if is_conquest(battle, outcome) else battle.defender
