"""Keeping track of what a faction does in Development, so that it can be taken back."""

from collections.abc import Callable, Iterator
from functools import wraps
from typing import NamedTuple, TypeVar

from engine.effects import Effects
from engine.fields import Field, Pick
from engine.game import Command, FactionId
from engine.names import find
from engine.refusal import OutOfRange, Refusal
from engine.rulesets.battlefields.commands import TakeBack
from engine.rulesets.battlefields.state import (
    BATTLEFIELDS,
    DEVELOPMENT,
    FIGURES,
    FIRST_DEVELOPMENT,
    BattlefieldsGame,
    Purchase,
    Realm,
)
from engine.wording import clipped, listed

C = TypeVar("C", bound=Command)
T = TypeVar("T")
MOST_PURCHASES = 200


class Deed(NamedTuple):
    """What was done, in the past tense and without a subject, and what follows from it."""

    text: str
    outcome: str = ""


def require_developing(game: BattlefieldsGame, faction: FactionId) -> None:
    if game.step != FIRST_DEVELOPMENT:
        game.require_step(DEVELOPMENT, "That")
    elif faction not in game.newcomers:
        raise Refusal(f"This First Development is for {game.names(game.newcomers)}. Yours follows the battle.")
    if faction not in game.developing:
        raise Refusal("You are done with this Development, so your purchases stand.")


def purchase(
    buy: Callable[[BattlefieldsGame, FactionId, C, Effects], Deed],
) -> Callable[[BattlefieldsGame, FactionId, C, Effects], str]:
    """Make a play that is open to whoever is developing, and that they can take back."""

    @wraps(buy)
    def play(game: BattlefieldsGame, faction: FactionId, command: C, effects: Effects) -> str:
        require_developing(game, faction)
        realm = game.realms[faction]
        if len(realm.purchases) >= MOST_PURCHASES:
            raise OutOfRange(f"A Development holds {MOST_PURCHASES} purchases at most. Take some back, or tap Done.")
        cards, army, loot, court = dict(realm.cards), dict(realm.army), dict(realm.loot), realm.court
        entries, gifts = len(effects.entries), len(realm.gifts)
        deed = buy(game, faction, command, effects)
        bought = Purchase(
            deed.text,
            {entry.figure: entry.amount for entry in effects.entries[entries:]},
            _replaced(cards, realm.cards),
            _replaced(army, realm.army),
            _replaced(loot, realm.loot),
            None if court is realm.court else court,
            len(realm.gifts) > gifts,
        )
        realm.purchases.append(bought)
        account = f"{deed.text}, for {price}" if (price := _price(bought)) else deed.text
        effects.note(f"{game.name(faction)} {account}.")
        return f"You {account}. {deed.outcome}".strip()

    return play


def take_back(game: BattlefieldsGame, faction: FactionId, command: TakeBack, effects: Effects) -> str:
    """Take back a purchase and all that came after it, since those may rest on it."""
    require_developing(game, faction)
    realm = game.realms[faction]
    if not realm.purchases:
        raise Refusal("You have nothing to take back in this Development.")
    first = len(realm.purchases) - 1
    if command.purchase is not None:
        first = find(command.purchase, _by_label(realm), "purchase")
    undone = realm.purchases[first:]
    del realm.purchases[first:]
    for bought in reversed(undone):
        for figure, amount in bought.booked.items():
            effects.charge(faction, FIGURES[figure], amount, f"Taken back: {bought.deed}")
        _restore(realm.cards, bought.cards)
        _restore(realm.army, bought.army)
        _restore(realm.loot, bought.loot)
        realm.court = bought.court or realm.court
        if bought.gave:
            realm.gifts.pop()
    deeds = "; ".join(bought.deed for bought in undone)
    effects.note(f"{game.name(faction)} took back: {deeds}.")
    return f"Taken back, with all that you paid: {deeds}."


def take_back_fields(realm: Realm) -> Iterator[Field]:
    options = {label: _price(realm.purchases[index]) or "Free" for label, index in reversed(_by_label(realm).items())}
    hint = "Whatever you bought after it goes back too."
    yield Pick("purchase", "Which purchase?", options, prefill=next(iter(options)), hint=hint)


def _by_label(realm: Realm) -> dict[str, int]:
    return {clipped(f"{index + 1} · {bought.deed}", 50): index for index, bought in enumerate(realm.purchases)}


def _price(bought: Purchase) -> str:
    paid = [FIGURES[figure](-amount) for figure, amount in bought.booked.items() if figure != BATTLEFIELDS.name]
    return listed(paid) if paid else ""


def _replaced(before: dict[str, T], after: dict[str, T]) -> dict[str, T | None]:
    return {name: before.get(name) for name in before | after if before.get(name) is not after.get(name)}


def _restore(things: dict[str, T], replaced: dict[str, T | None]) -> None:
    for name, thing in replaced.items():
        if thing is None:
            del things[name]
        else:
            things[name] = thing
