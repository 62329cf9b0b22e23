"""Heroes, who arise when an Escapade needs them."""

from msgspec.structs import replace

from engine.effects import Effects
from engine.fields import Text
from engine.game import FactionId
from engine.names import same
from engine.refusal import Refusal
from engine.rulesets.battlefields import army
from engine.rulesets.battlefields.catalogue import clean_label
from engine.rulesets.battlefields.prices import NEW_HERO, RETURNING_HERO, budget, inches, spend
from engine.rulesets.battlefields.state import BUDGET, HERO, MINIFIGS, Battle, BattlefieldsGame, Realm, Recipe, Unit


def heroes(realm: Realm) -> dict[str, Unit]:
    """Return a faction's Heroes, the fallen last."""
    known = [unit for unit in realm.army.values() if unit.recipe.training == HERO]
    return {unit.name: unit for unit in sorted(known, key=lambda unit: -unit.number)}


def cheapest_hero(realm: Realm) -> int:
    return min(map(_price, heroes(realm).values()), default=NEW_HERO)


def can_have_hero(game: BattlefieldsGame, faction: FactionId) -> bool:
    return cheapest_hero(game.realms[faction]) <= budget(game, faction)


def call_up(game: BattlefieldsGame, battle: Battle, faction: FactionId, text: str | None, effects: Effects) -> str:
    """Return the named Hero, or else the first, after paying for one who is new or has fallen."""
    realm = game.realms[faction]
    known = heroes(realm)
    if text is None and not known:
        raise Refusal(f"An Escapade needs a Hero. Name a new one, for {inches(NEW_HERO)}.")
    name = next(iter(known)) if text is None else same(text, known) or clean_label(text, "A Hero's name")
    if name not in known and same(name, (unit.name for unit in realm.army.values())):
        raise Refusal(f"{name} is the name of one of your units. A Hero needs another.")
    if price := _price(known[name]) if name in known else NEW_HERO:
        hero = Unit(name, 1, NEW_HERO, 1, Recipe((MINIFIGS,), HERO))
        army.require_room(realm, hero)
        spend(effects, faction, BUDGET, price, f"The {'returning' if name in known else 'new'} Hero {name}")
        army.enlist(realm, hero)
        battle.called_up[faction] = (name, price)
    return name


def stand_down(game: BattlefieldsGame, battle: Battle, faction: FactionId, effects: Effects) -> None:
    """Refund the Hero whom a side paid for, and who is not needed after all."""
    name, price = battle.called_up.pop(faction, ("", 0))
    realm = game.realms[faction]
    if price:
        effects.pay(faction, BUDGET, BUDGET.amount(price), f"Refund: {name}")
    if (hero := realm.army.pop(name, None)) and price == RETURNING_HERO:
        realm.army[name] = replace(hero, number=0)


def hero_field(realm: Realm, label: str) -> Text:
    known = heroes(realm)
    prices = [f"{name}: {inches(_price(hero)) if _price(hero) else 'free'}." for name, hero in known.items()]
    return Text(
        "hero",
        label,
        suggestions=list(known),
        prefill=next(iter(known), None),
        hint=" ".join([f"A new name costs {inches(NEW_HERO)}.", *prices]),
        examples=("Sir Brik", "Lady Stud"),
    )


def _price(hero: Unit) -> int:
    return 0 if hero.number else RETURNING_HERO
