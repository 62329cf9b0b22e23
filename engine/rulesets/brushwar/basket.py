"""Shopping by taps: tick the kinds of unit, and then say how many of each."""

from collections.abc import Iterator
from functools import partial

from engine.effects import Effects
from engine.fields import Field, Number, Pick
from engine.game import FactionId
from engine.names import key
from engine.prompts import Answers, Default, Prompt
from engine.rulesets.brushwar import income, purchases, shop
from engine.rulesets.brushwar.commands import FillList, SendList
from engine.rulesets.brushwar.restrictions import most_of
from engine.rulesets.brushwar.state import POINTS, PURCHASES, BrushWarGame, Wish

AS_IT_STANDS = "the list counts as it stands, and the rest is saved"


def prompts(game: BrushWarGame, faction: FactionId) -> Iterator[Prompt]:
    """Offer the shop, if anything in it is allowed, and then the other ways to buy."""
    orders = game.warlords[faction].orders
    owed, default = "buy units" * (not orders.sent), Default(SendList(), AS_IT_STANDS)
    if shop.offers(game, faction)[1]:
        form = partial(_fields, game, faction)
        yield Prompt("Shop", FillList, form, owed=owed * (not orders.wishes), default=default, revises=orders.sent)
        owed *= bool(orders.wishes)
    if not orders.sent:
        label = "Send my list" if orders.wishes else "Buy nothing"
        yield Prompt(label, SendList, owed=owed, default=default, aside=True)
    yield from purchases.prompts(game, faction)


def _fields(game: BrushWarGame, faction: FactionId, answers: Answers) -> Iterator[Field]:
    """Ask for kinds and then numbers, starting from the list that stands. A long price list asks for a category."""
    orders = game.warlords[faction].orders
    categories, offers = shop.offers(game, faction)
    if len(offers) > shop.MOST_ON_SHOW:
        yield shop.category_field(categories, required=True)
        if not answers.get("category"):
            return
        _, offers = shop.offers(game, faction, answers["category"])
    purse = POINTS(game.purse(faction))
    ticked = [name for name in offers if orders.wanted(name)]
    required = not (ticked or orders.sent)
    hint = f"You have {purse}. {income.advice(game, faction)} Tick every kind that you want. {shop.LOCKED}"
    yield Pick(
        "units", "What will you buy?", offers, many=True, leads=True, required=required, prefill=ticked, hint=hint
    )
    for name in (name for name in answers.get("units") or () if name in offers):
        most = most_of(game, faction, name)
        hint = f"{game.prices.item(name).price} each, of your {purse}. You can buy {most} at most."
        prefill = orders.wanted(name) or min(1, most)
        yield Number(_number_of(name), f"How many {name}?", 0, most, hint=hint, prefill=prefill, examples=("1", "2"))


def fill_list(game: BrushWarGame, faction: FactionId, command: FillList, effects: Effects) -> str:
    """Make the list what the form shows, and send it. A form for one category is only a part, and sends nothing."""
    orders = game.acting(faction, PURCHASES, "Buying").orders
    _, offers = shop.offers(game, faction, command.category or None)
    unticked = {wish.name: 0 for wish in orders.wishes if wish.name in offers}
    numbers = unticked | {name: command.answers.get(_number_of(name), 0) for name in command.units}
    changed = [Wish(name, n) for name, n in numbers.items() if n != orders.wanted(name)]
    purchases.set_quantities(game, faction, changed)
    orders.sent = orders.sent or not command.category
    return purchases.quote(game, faction, effects)


def _number_of(name: str) -> str:
    return f"number_{key(name)}"
