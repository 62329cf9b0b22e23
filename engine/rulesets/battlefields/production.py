"""Spending Glory: introducing Battlefields (11.2) and adding Production (11.3)."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from engine.effects import Effects
from engine.fields import Field, Text
from engine.game import FactionId
from engine.prompts import Answers, Prompt
from engine.refusal import OutOfRange, Refusal
from engine.rulesets.battlefields.cards import (
    HIGHEST_LEVEL,
    MOST_CARDS,
    add_card,
    describe_facility,
    free_card_name,
    own_card,
    pick_card,
    require_room,
)
from engine.rulesets.battlefields.catalogue import facility_fields, read_facility
from engine.rulesets.battlefields.commands import Introduce, NewFacility, Produce
from engine.rulesets.battlefields.prices import price_tag, production_price, spend
from engine.rulesets.battlefields.purchases import Deed, purchase
from engine.rulesets.battlefields.resources import weight_of, with_article
from engine.rulesets.battlefields.state import GLORY, BattlefieldsGame, Card, Facility
from engine.wording import numeral


def prompts(game: BattlefieldsGame, faction: FactionId) -> Iterator[Prompt]:
    held, glory = len(game.realms[faction].cards), game.has(faction, GLORY)
    if 1 <= held <= min(game.alert, glory, MOST_CARDS - 1):
        yield Prompt(f"New Battlefield · {GLORY(held)}", Introduce, partial(_introduction_fields, game, faction))
    if cards := affordable(game, faction):
        yield Prompt(
            f"Add Production · {price_tag(GLORY, map(production_price, cards))}",
            Produce,
            lambda answers: [pick_card(priced(cards)), *facility_fields(game, faction, answers)],
        )


def affordable(game: BattlefieldsGame, faction: FactionId) -> list[Card]:
    """Return the cards on which a faction can afford another point of Production."""
    most = min(game.has(faction, GLORY), HIGHEST_LEVEL - 1)
    return [card for card in game.realms[faction].cards.values() if production_price(card) <= most]


def priced(cards: list[Card]) -> list[tuple[Card, str]]:
    return [(card, f"{GLORY(production_price(card))} · to Production {card.production + 1}") for card in cards]


@purchase
def introduce(game: BattlefieldsGame, faction: FactionId, command: Introduce, effects: Effects) -> Deed:
    """Introduce a Battlefield, for as much Glory as the faction has Battlefields."""
    held = len(game.realms[faction].cards)
    if not held:
        raise Refusal("With no Battlefields left, you can gain one only by conquest.")
    if held > game.alert:
        raise Refusal(
            f"You hold {held} Battlefields, which is more than the Alert level of {game.alert}. "
            "Until that rises, you can gain more only by conquest."
        )
    require_room(game, faction)
    facility = _new_facility(game, command)
    card = Card(free_card_name(game, command.name), (facility,))
    spend(effects, faction, GLORY, held, f"Introducing {card.name}")
    add_card(game, faction, card, f"Introduced {card.name}", effects)
    return Deed(f"introduced {card.name} with {with_article(facility.name)}", _yield(game, faction, facility))


@purchase
def produce(game: BattlefieldsGame, faction: FactionId, command: Produce, effects: Effects) -> Deed:
    realm, facility = game.realms[faction], _new_facility(game, command)
    card = mobilize(game, faction, own_card(game, faction, command.card), facility, effects)
    if card.headquarters:
        realm.court = replace(realm.court, commanders=realm.court.commanders + 1)
    outcome = f"It has Production {card.production}. {_yield(game, faction, facility)}"
    return Deed(f"built {with_article(facility.name)} at {card.name}", outcome)


def mobilize(game: BattlefieldsGame, faction: FactionId, card: Card, facility: Facility, effects: Effects) -> Card:
    """Pay for a point of Production, and add it."""
    improved = with_facility(card, facility)
    spend(effects, faction, GLORY, production_price(card), f"Production {improved.production} at {card.name}")
    return game.realms[faction].put(improved)


def with_facility(card: Card, facility: Facility) -> Card:
    if card.production >= HIGHEST_LEVEL:
        raise OutOfRange(f"A Battlefield holds Production {HIGHEST_LEVEL} at most.")
    return replace(card, facilities=(*card.facilities, facility))


def _new_facility(game: BattlefieldsGame, command: NewFacility) -> Facility:
    return read_facility(game, command.suggestion or command.facility, command.resource, command.kind)


def _yield(game: BattlefieldsGame, faction: FactionId, facility: Facility) -> str:
    if facility.kind == "material":
        return f"Your {facility.resource} has Weight {numeral(weight_of(game, faction, facility.resource))}."
    return f"You can use {describe_facility(facility)} at once."


def _introduction_fields(game: BattlefieldsGame, faction: FactionId, answers: Answers) -> Iterator[Field]:
    yield Text("name", "The Battlefield's name", examples=(f"Outpost {len(game.owners())}", "The Old Mill"))
    yield from facility_fields(game, faction, answers)
