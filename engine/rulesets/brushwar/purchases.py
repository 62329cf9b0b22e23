"""The Purchases: a sealed list, with gifts and the HQ's place, replaceable until the close."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from engine.audiences import EVERYONE, only
from engine.effects import Effects
from engine.fields import Field, Text, TextList
from engine.game import FactionId
from engine.lists import MOST_ITEMS, MOST_OF_ONE
from engine.names import LONGEST_LIST, LONGEST_REASON, clean, key
from engine.prompts import Prompt
from engine.refusal import OutOfRange, Refusal, require_within
from engine.reports import Report
from engine.rulesets.brushwar import briefing, land, shop
from engine.rulesets.brushwar.commands import Basket, Buy, PlaceHq, RemoveObstacles, SendList
from engine.rulesets.brushwar.lists import read_own, tick_off
from engine.rulesets.brushwar.restrictions import bill
from engine.rulesets.brushwar.skills import ENGINEER, TOP_LEVEL
from engine.rulesets.brushwar.state import BATTLE, POINTS, PURCHASES, BrushWarGame, Gift, Orders, Purchase, Units, Wish
from engine.rulesets.brushwar.statements import beyond_the_gist, gist, in_brief, statement
from engine.typed import NOTHING
from engine.wording import clipped, count

EXAMPLES = ("2x T-55, 3 Technical", "BMP-1 x6\nLeopard 2\n2 wire", "M1064 mortar, VBIED 250, Quadcopter", "9 btr")


def prompts(game: BrushWarGame, faction: FactionId) -> Iterator[Prompt]:
    warlord = game.warlords[faction]
    orders = warlord.orders
    label, begun = "Edit my list" if orders.wishes else "Paste a list", bool(orders.wishes or orders.sent)
    yield Prompt(label, Buy, lambda _: [_list_field(game, faction)], revises=begun)
    form = partial(shop.basket_fields, game, faction)
    yield Prompt("Add one kind", Basket, form, aside=True, rare=True, revises=True, about=["unit"])
    if len(land.hq_sites(game, faction)) > 1:
        yield Prompt("Place my HQ", PlaceHq, lambda _: [land.hq_field(game, faction)], aside=True, revises=True)
    if warlord.level(ENGINEER) == TOP_LEVEL:
        yield Prompt(
            "Remove obstacles", RemoveObstacles, lambda _: _removal_fields(game, faction), rare=True, revises=True
        )


def buy(game: BrushWarGame, faction: FactionId, command: Buy, effects: Effects) -> str:
    orders = game.acting(faction, PURCHASES, "Buying").orders
    # A club's calculator lists every unit, and only those wanted have a quantity. A bare list of names has none at all.
    bare = all(quantity is None for _, quantity in command.rows)
    rows = [(name, quantity or 1) for name, quantity in command.rows if quantity or bare]
    if bare and len(rows) > 1:
        text = f"No row of that sheet has a quantity, so it asks for one each of {count(len(rows), 'item')}."
        effects.warn(text, "no quantities")
    reader = shop.reader(game)
    wishes = reader.rows(rows) if command.rows else reader.text(command.units)
    _query_unread(orders, wishes, effects)
    orders.wishes, orders.sent = wishes, True
    left_out = len(command.rows) - len(rows)
    return quote(game, faction, effects) + f" Left out: {count(left_out, 'row')} with no quantity." * (left_out > 0)


def fill_basket(game: BrushWarGame, faction: FactionId, command: Basket, effects: Effects) -> str:
    game.acting(faction, PURCHASES, "Buying")
    require_within(command.quantity, 0, MOST_OF_ONE, "A quantity")
    wish = shop.read_unit(game, command.unit)
    if wish.problem:
        raise Refusal(wish.problem)
    set_quantities(game, faction, [replace(wish, quantity=command.quantity)])
    return quote(game, faction, effects)


def set_quantities(game: BrushWarGame, faction: FactionId, wishes: list[Wish]) -> None:
    """Set how many of some units are on the list. Unlike a pasted line, one that would be ignored is refused."""
    orders = game.warlords[faction].orders
    for wish in wishes:
        require_within(wish.quantity, 0, MOST_OF_ONE, f"The number of {wish.name}")
        place = next((index for index, other in enumerate(orders.wishes) if other.name == wish.name), MOST_ITEMS)
        orders.wishes = [other for other in orders.wishes if other.name != wish.name]
        if wish.quantity:
            if len(orders.wishes) == MOST_ITEMS:
                raise OutOfRange(f"A list can have {MOST_ITEMS} lines at most, and yours is full.")
            orders.wishes.insert(place, wish)
    for verdict in bill(game, faction).verdicts:
        if verdict.reason and verdict.wish in wishes:
            most = f"only {verdict.bought}x" if verdict.bought else "no"
            raise Refusal(f"You can buy {most} {verdict.wish.name}. {verdict.reason}")


def send_list(game: BrushWarGame, faction: FactionId, command: SendList, effects: Effects) -> str:
    game.acting(faction, PURCHASES, "Sending a list").orders.sent = True
    return quote(game, faction, effects)


def remove_obstacles(game: BrushWarGame, faction: FactionId, command: RemoveObstacles, effects: Effects) -> str:
    warlord = game.acting(faction, PURCHASES, "Removing obstacles")
    if warlord.level(ENGINEER) < TOP_LEVEL:
        raise Refusal(f"Removing obstacles needs {ENGINEER} {TOP_LEVEL}.")
    orders = warlord.orders
    orders.removals = read_own(_obstacles(game, faction), command.units, "among your obstacles")
    cleared = not command.note.strip() or key(command.note) in NOTHING
    orders.clearing = "" if cleared else clean(command.note, "A note", LONGEST_REASON)
    return f"To be removed before the battle: {briefing.removals(warlord) or 'nothing'}."


def recheck(game: BrushWarGame, effects: Effects) -> None:
    """Void the gifts that have become impossible, and tell whoever's list no longer comes to what they were told."""
    free, reader = game.free(), shop.reader(game)
    for faction in game.living():
        orders, purse = game.warlords[faction].orders, game.has(faction, POINTS)
        for recipient, points in list(orders.gifts.items()):
            if faction in free and recipient in free and points <= purse:
                purse -= points
            else:
                del orders.gifts[recipient]
                text = f"Your gift of {POINTS(points)} to {game.name(recipient)} can no longer be made."
                effects.whisper(faction, "A gift is void", text)
        orders.wishes = list(map(reader.again, orders.wishes))
        due = bill(game, faction)
        if (outcome := (due.cost, in_brief(due))) != (orders.quoted, orders.brief):
            orders.quoted, orders.brief = outcome
            effects.tell(statement(game, faction, due, "🧾 Your list now comes out differently"))


def close(game: BrushWarGame, effects: Effects) -> None:
    """Check every list again and pay for it, send the gifts on their way, and lock the HQs.

    A commander is written to only with news: a list that comes out otherwise than they were told, or scouted HQs.
    """
    recheck(game, effects)
    for faction in game.living():
        warlord, due = game.warlords[faction], bill(game, faction)
        orders = warlord.orders
        for verdict in due.verdicts:
            if bought := verdict.bought:
                name = verdict.wish.name
                warlord.stock(name, bought)
                effects.charge(faction, POINTS, bought * verdict.price, f"{bought}x {name}")
                game.battle.purchases.append(Purchase(faction, name, bought, verdict.price))
        for recipient, points in orders.gifts.items():
            effects.charge(faction, POINTS, points, f"Gift to {game.name(recipient)}")
            game.battle.gifts.append(Gift(faction, recipient, points))
        warlord.hq, warlord.orders = land.hq_of(game, faction), Orders()
        if warlord.level(ENGINEER) == TOP_LEVEL:
            warlord.orders = Orders(removals=orders.removals, clearing=orders.clearing)
        for name, quantity in warlord.orders.removals.items():
            warlord.stock(name, -quantity)
    effects.open(BATTLE)
    news = "Every list is in. The coordinator takes the briefing, builds the scenario, and reports how it went."
    effects.tell(Report(EVERYONE, f"⚔️ To battle {game.battle.number}", [news], colour="red"))
    for faction in game.living():
        if (found := briefing.intelligence(game, faction)).lines:
            effects.tell(Report(only(faction), found.heading, found.lines))


def _query_unread(orders: Orders, wishes: list[Wish], effects: Effects) -> None:
    """Ask before a line that cannot be read is sealed. Until then nothing changes, so nobody else can tell."""
    accepted = {wish.name for wish in orders.wishes if wish.problem}
    if unread := [wish for wish in wishes if wish.problem and wish.name not in accepted]:
        problems = [wish.problem for wish in unread]
        meanwhile = "your earlier list stands" if orders.wishes else "you have bought nothing"
        effects.warn(
            f"{count(len(problems), 'line')} cannot be read, and would buy nothing. "
            f"{clipped(' '.join(problems), 1500)} "
            f"Confirm to send the list as it is, or Cancel to mend it. Until then, {meanwhile}.",
            "unread",
            [wish.name for wish in unread],
        )


def quote(game: BrushWarGame, faction: FactionId, effects: Effects) -> str:
    """Work the list out, and return its receipt."""
    orders, due = game.warlords[faction].orders, bill(game, faction)
    orders.quoted, orders.brief = due.cost, in_brief(due)
    for report in beyond_the_gist(faction, due):
        effects.show(report)
    effects.advice = "Shop on, or tap Send my list." * (not orders.sent)
    return gist(game, faction) + " It is sealed: secret, and yours to change until all are in." * orders.sent


def _as_typed(wish: Wish) -> str:
    return wish.name if wish.problem else f"{wish.quantity}x {wish.name}"


def _list_field(game: BrushWarGame, faction: FactionId) -> TextList:
    orders = game.warlords[faction].orders
    text, required = "\n".join(map(_as_typed, orders.wishes)), not (orders.wishes or orders.sent)
    hint = "Such as 2x T-55, one to a line or between commas. The top is bought first."
    if len(text) > LONGEST_LIST:
        text, hint, required = "", "Your list is too long for this form. What you enter here replaces all of it.", True
    names = list(game.prices.on_sale.values())
    return TextList(
        "units", "Your list", suggestions=names, required=required, hint=hint, prefill=text, examples=EXAMPLES
    )


def _obstacles(game: BrushWarGame, faction: FactionId) -> Units:
    inventory, prices = game.warlords[faction].inventory, game.prices
    return {name: quantity for name, quantity in inventory.items() if prices.item(name).kind.obstacle}


def _removal_fields(game: BrushWarGame, faction: FactionId) -> Iterator[Field]:
    orders = game.warlords[faction].orders
    if obstacles := _obstacles(game, faction):
        yield tick_off("Which of your own?", obstacles, orders.removals)
    hint = "For the scenario's builder: where they are, and any that a rival left on your land."
    yield Text(
        "note",
        "A note",
        LONGEST_REASON,
        required=False,
        hint=hint,
        prefill=orders.clearing,
        examples=("The wire by the bridge",),
    )
