"""Spending Sacrifice: Fortification, with its walls and Hazard Dice (11.4)."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.effects import Effects
from engine.fields import Field, Pick, Quantity, Text
from engine.game import FactionId
from engine.names import same
from engine.prompts import Prompt, aimed, sole
from engine.refusal import OutOfRange, Refusal
from engine.rulesets.battlefields.cards import HIGHEST_LEVEL, describe_defenses, own_card, pick_card
from engine.rulesets.battlefields.catalogue import clean_label, known_resources
from engine.rulesets.battlefields.commands import BuildWalls, Fortify
from engine.rulesets.battlefields.prices import fortification_price, price_tag, require_halves, spend
from engine.rulesets.battlefields.purchases import Deed, purchase
from engine.rulesets.battlefields.resources import JUNK_WEIGHT, LOOT_WEIGHT, add_loot, materials, supply
from engine.rulesets.battlefields.state import JUNK, NO_WALLS, SACRIFICE, BattlefieldsGame, Card, Recipe, Walls
from engine.wording import numeral

MOST_BUTTONS = 3
"""With no more cards than this to fortify, each has its own button."""


def prompts(game: BattlefieldsGame, faction: FactionId) -> Iterator[Prompt]:
    cards, most = game.realms[faction].cards.values(), min(game.has(faction, SACRIFICE), HIGHEST_LEVEL - 1)
    open_to_it = [card for card in cards if fortification_price(card) <= most]
    if len(open_to_it) > MOST_BUTTONS:
        yield _fortify_prompt(open_to_it)
    else:
        yield from (replace(_fortify_prompt([card]), subject={"button": n}) for n, card in enumerate(open_to_it))
    if fortified := [card for card in cards if card.fortification]:
        yield Prompt(
            "Rebuild walls", BuildWalls, lambda _: _wall_fields(game, faction, fortified), aside=True, rare=True
        )


@purchase
def fortify(game: BattlefieldsGame, faction: FactionId, command: Fortify, effects: Effects) -> Deed:
    card = own_card(game, faction, command.card)
    level = card.fortification + 1
    if level > HIGHEST_LEVEL:
        raise OutOfRange(f"A Battlefield holds Fortification {HIGHEST_LEVEL} at most.")
    spend(effects, faction, SACRIFICE, fortification_price(card), f"Fortification {level} at {card.name}")
    outcome = _raise_walls(game, faction, replace(card, fortification=level), command)
    return Deed(f"fortified {card.name} to level {level}", f"Its garrison takes Size {level}. {outcome}")


@purchase
def build_walls(game: BattlefieldsGame, faction: FactionId, command: BuildWalls, effects: Effects) -> Deed:
    card = own_card(game, faction, command.card)
    if not card.fortification:
        raise Refusal(f"{card.name} is not Fortified. Fortify it for {SACRIFICE(1)}, and it has walls.")
    return Deed(f"rebuilt the walls of {card.name}", _raise_walls(game, faction, card, command))


def patch_breaches(game: BattlefieldsGame, faction: FactionId) -> Iterator[str]:
    """Patch each breach with the strongest material at hand, and say so. One as strong as the wall ends it."""
    realm = game.realms[faction]
    for card in realm.cards.values():
        if card.patch is None:
            continue
        own = _at_hand(game, faction, with_loot=False)
        patch = _strongest(_at_hand(game, faction, with_loot=True), card.walls.weight)
        if patch.weight > card.patch.weight:
            if patch.material not in own:
                add_loot(realm, patch.material, "material", -1)
            whole = patch.weight == card.walls.weight
            realm.put(replace(card, patch=None if whole else patch))
            yield f"mended the walls of {card.name}" if whole else f"patched {card.name} with {patch}"


def _raise_walls(game: BattlefieldsGame, faction: FactionId, card: Card, command: BuildWalls) -> str:
    """Give a card the walls asked for or, if none are, the strongest that it has or can get without loot."""
    realm, weight = game.realms[faction], command.weight
    if weight is not None:
        require_halves(weight, 0, card.fortification, f"At Fortification {card.fortification}, the walls' Weight")
        if weight > 1 and weight % 1:
            raise OutOfRange("A Weight class is ½ or a whole number.")
    most = card.fortification if weight is None else weight
    inherited = game.settings.scope if card.headquarters and faction in game.newcomers else 0
    if command.material.strip():
        at_hand, resources = _at_hand(game, faction, with_loot=True), known_resources(game)
        material = same(command.material, [*at_hand, *resources]) or clean_label(command.material, "A material's name")
        if resources.get(material, "material") != "material":
            raise Refusal(f"{material} is a {resources[material]} resource, and walls need a material.")
        best = max(at_hand.get(material, 1), inherited if material != JUNK else 0)
        walls = Walls(material, min(most, best) if weight is None else weight)
    else:
        standing = {card.walls.material: max(card.walls.weight, inherited * (card.walls.material != JUNK))}
        walls = _strongest(_at_hand(game, faction, with_loot=False), most)
        walls = max(_strongest(standing, most), walls, key=lambda option: option.weight)
        if weight is not None and walls.weight < weight:
            raise Refusal(f"Your materials reach Weight {numeral(walls.weight)}. Name one to see what it would take.")
    # Walls that stand already, or are only lowered, take no material; nor do those of a starting Headquarters.
    kept = walls.material == card.walls.material and walls.weight <= card.walls.weight
    used = ""
    if not kept and (walls.weight > inherited or walls.material == JUNK):
        used = supply(game, faction, Recipe(material=walls.material, weight=walls.weight), 1, "those walls")
    patch = card.patch if kept and card.patch and card.patch.weight < walls.weight else None
    card = realm.put(replace(card, walls=walls if walls.weight else NO_WALLS, patch=patch))
    return f"It has {describe_defenses(card)}. {used}"


def _at_hand(game: BattlefieldsGame, faction: FactionId, with_loot: bool) -> dict[str, float]:
    """Return the Weight of each material that a faction can build with, its own first."""
    at_hand = materials(game, faction)
    for loot in game.realms[faction].loot.values() if with_loot else ():
        if loot.kind == "material":
            at_hand.setdefault(loot.resource, LOOT_WEIGHT)
    return at_hand | {JUNK: JUNK_WEIGHT}


def _strongest(weights: dict[str, float], most: float) -> Walls:
    return max((Walls(name, min(weight, most)) for name, weight in weights.items()), key=lambda walls: walls.weight)


def _fortify_prompt(cards: list[Card]) -> Prompt:
    names = [card.name for card in cards]
    label = f"{aimed('Fortify', names)} · {price_tag(SACRIFICE, map(fortification_price, cards))}"
    return Prompt(label, Fortify, lambda _: [pick_card((card, _offer(card)) for card in cards)], target=sole(names))


def _offer(card: Card) -> str:
    return f"{SACRIFICE(fortification_price(card))} · to Fortification {card.fortification + 1}"


def _wall_fields(game: BattlefieldsGame, faction: FactionId, cards: list[Card]) -> Iterator[Field]:
    yield pick_card((card, describe_defenses(card)) for card in cards)
    at_hand = _at_hand(game, faction, with_loot=True)
    if faction in game.newcomers:
        hint = "Your starting Headquarters can have any. Empty: the strongest at hand."
        suggestions = [*at_hand, "Stone"]
        yield Text("material", "Walls of", suggestions=suggestions, required=False, hint=hint, examples=suggestions)
    elif len(at_hand) > 1:
        notes = {material: f"Up to Weight {numeral(weight)}" for material, weight in at_hand.items()}
        yield Pick("material", "Walls of", notes, required=False, hint="Empty: the strongest at hand.")
    hint = "Each level left over is a Hazard Die. Empty: as heavy as can be."
    yield Quantity("weight", "The walls' Weight", required=False, hint=hint, examples=("0", "½", "1"))
