"""What a commander is told of their list: its gist, and each line's verdict."""

from engine.audiences import only
from engine.game import FactionId
from engine.reports import Line, Report, Strong
from engine.rulesets.brushwar.prices import OURS
from engine.rulesets.brushwar.restrictions import Bill, Verdict
from engine.rulesets.brushwar.state import POINTS, BrushWarGame
from engine.wording import count

MOST_NAMED = 12
"""A gist names what this many lines buy, and only counts the units of more."""


def in_brief(due: Bill) -> str:
    """Return what a list buys."""
    if len(due.verdicts) > MOST_NAMED:
        return count(sum(verdict.bought for verdict in due.verdicts), "unit")
    return ", ".join(f"{v.bought}x {v.wish.name}" for v in due.verdicts if v.bought) or "nothing"


def gist(game: BrushWarGame, faction: FactionId) -> str:
    """Return a list as it was last worked out."""
    orders = game.warlords[faction].orders
    left = game.has(faction, POINTS) - orders.spent
    cost = f", for {orders.quoted}{' at our sample prices' * game.prices.sample}" if orders.quoted else ""
    unread = sum(1 for wish in orders.wishes if wish.problem)
    caveat = f" {count(unread, 'line')} of it cannot be read." if unread else ""
    return f"Your list{' so far' * (not orders.sent)} buys {orders.brief}{cost}, and leaves {POINTS(left)}.{caveat}"


def beyond_the_gist(faction: FactionId, due: Bill) -> list[Report]:
    """Return the verdicts that a gist leaves out: all those of a long list, or else those that ignore something."""
    if len(due.verdicts) > MOST_NAMED:
        return [Report(only(faction), "🧾 Line by line", list(map(_line, due.verdicts)), colour=_colour(due))]
    ignored = [_line(verdict) for verdict in due.verdicts if verdict.reason]
    return [Report(only(faction), "🧾 Not bought", ignored, colour="orange")] if ignored else []


def statement(game: BrushWarGame, faction: FactionId, due: Bill, title: str) -> Report:
    """Return each line's verdict, the gifts, and what is left."""
    lines = list(map(_line, due.verdicts))
    gifts = game.warlords[faction].orders.gifts
    lines += [f"🎁 A gift to {game.name(recipient)} · {points}" for recipient, points in gifts.items()]
    lines.append((Strong(f"Left: {POINTS(due.left)}"),))
    return Report(only(faction), title, lines, colour=_colour(due), footer=OURS * game.prices.sample)


def _colour(due: Bill) -> str:
    return "orange" if any(verdict.reason for verdict in due.verdicts) else "green"


def _line(verdict: Verdict) -> Line:
    wish, bought, price, reason = verdict.wish, verdict.bought, verdict.price, verdict.reason
    if not reason:
        return f"✅ {bought}x {wish.name} · {bought * price}"
    if wish.problem:
        return f"❓ Ignored. {reason}"
    if bought:
        return f"⚠️ {bought} of {wish.quantity}x {wish.name} · {bought * price} · The rest are ignored. {reason}"
    return f"⛔ {wish.quantity}x {wish.name} · Ignored. {reason}"
