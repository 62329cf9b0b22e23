"""The eight orders: which a location can take, and what each does."""

from engine.effects import Effects
from engine.game import FactionId
from engine.rulesets.numbers import attack, secrets, stats
from engine.rulesets.numbers.atlas import MOST_FEATURES
from engine.rulesets.numbers.checks import check, odds
from engine.rulesets.numbers.land import hand_over, march
from engine.rulesets.numbers.state import (
    BUILD,
    CHILL_OUT,
    EXTORT,
    FIGHT_CALAMITY,
    INVESTIGATE,
    MOBILISE,
    MOVE,
    NO_ORDER,
    SUPPRESS_RIOT,
    THE_WAR,
    NumbersGame,
    Order,
)
from engine.wording import count, listed

EFFECTS = {
    MOVE: "Send troops next door: to reinforce, to seize unowned land, or to attack",
    EXTORT: "Roll: a pass doubles its next income and makes checks harder (CMD −1), and a failure is a riot",
    CHILL_OUT: "Half as much income again, but it cannot fight back and holds fewer points (ALL −5/−10/−20)",
    MOBILISE: "It can take 10 more points from the pool next round (INC), and its checks are easier (CMD +1)",
    SUPPRESS_RIOT: "Ends the riot",
    FIGHT_CALAMITY: "Ends the calamity",
    BUILD: "Two more walls or trenches in its battles (DEF +1), or a special feature",
    INVESTIGATE: "Look for a secret, if the coordinator has hidden one there",
    NO_ORDER: "It does nothing this round",
}
DURING_A_RIOT = (MOVE, CHILL_OUT, SUPPRESS_RIOT, FIGHT_CALAMITY, NO_ORDER)


def why_not(game: NumbersGame, place: str, kind: str, arriving: int = 0) -> str:
    """Return why a location cannot take a kind of order once some more points have arrived, if it cannot."""
    location, printed = game.locations[place], game.stats(place)
    points = location.points + arriving
    if location.riot and kind not in DURING_A_RIOT:
        return f"{place} is rioting, and can only {listed(DURING_A_RIOT[:-1], 'or')}."
    if kind == MOVE and not points:
        return f"{place} has no points to move."
    if kind == EXTORT and printed.type == "wild":
        return f"{place} is wild, and has nobody to Extort."
    if kind == SUPPRESS_RIOT and not location.riot:
        return f"There is no riot at {place}."
    if kind == FIGHT_CALAMITY and not location.calamity:
        return f"There is no calamity at {place}."
    if kind in (SUPPRESS_RIOT, FIGHT_CALAMITY) and points <= printed.all.minimum:
        return f"{kind} takes more than {count(printed.all.minimum, 'point')} at {place}, which has {points}."
    return ""


def fault(game: NumbersGame, faction: FactionId, order: Order, arrivals: list[Order]) -> str:
    """Return what makes an order illegal once some moves have arrived at its location, if anything does."""
    place, location = order.location, game.locations[order.location]
    arriving = sum(move.points for move in arrivals)
    if location.owner != faction:
        return f"{place} is no longer yours."
    if location.acted:
        return f"{place} has already acted this round."
    if reason := why_not(game, place, order.kind, arriving):
        return reason
    if order.feature and len(location.features) >= MOST_FEATURES:
        return f"{place} has its {MOST_FEATURES} special features. It can still build DEF."
    if order.kind != MOVE:
        return ""
    if order.points < 1:
        return f"A move takes at least 1 point, not {order.points}."
    if order.points > location.points + arriving:
        return f"{place} has {count(location.points + arriving, 'point')} to move, so it cannot move {order.points}."
    present = {*game.characters_at(place), *(name for move in arrivals for name in move.characters)}
    if absent := [name for name in order.characters if name not in present]:
        return f"Only characters at {place} can go with its points, which leaves out {listed(absent)}."
    minimum = stats.allowance(game, order.to).minimum
    if game.locations[order.to].owner is None and order.points < minimum:
        return f"Seizing {order.to} takes {count(minimum, 'point')}, not {order.points}."
    return ""


def calls_for_check(game: NumbersGame, place: str, kind: str) -> bool:
    return kind == EXTORT or (kind == CHILL_OUT and game.locations[place].riot)


def chance(game: NumbersGame, place: str, kind: str) -> str:
    """Return the odds of an order's check, if it calls for one."""
    if not calls_for_check(game, place, kind):
        return ""
    cmd = stats.cmd(game, place, activated=True)
    return f"{odds(cmd)} to {'pass' if kind == EXTORT else 'end the riot'} (CMD {cmd})"


def describe(order: Order) -> str:
    if order.kind == MOVE:
        return f"move {_column(order)} to {order.to}"
    return f"Build {order.feature or 'DEF +1'}" if order.kind == BUILD else order.kind


def carry_out(game: NumbersGame, effects: Effects, faction: FactionId, order: Order) -> str:
    """Activate a location with a legal order, and return what everyone sees of it."""
    place, kind, location = order.location, order.kind, game.locations[order.location]
    location.acted, location.effect = True, ""
    if kind == MOVE:
        return _move(game, effects, faction, order)
    if calls_for_check(game, place, kind):
        passed, dice = check(effects, kind, place, stats.cmd(game, place), order.dice)
        location.riot, location.effect = not passed, kind if passed else ""
        if kind == EXTORT:
            return f"{place} is extorted ({dice})." if passed else f"🔥 {place} riots at being extorted ({dice})."
        return f"{place} chills out, and its riot ends ({dice})." if passed else f"🔥 {place} riots on ({dice})."
    if kind in (CHILL_OUT, MOBILISE):
        location.effect = kind
        return f"{place} {'chills out' if kind == CHILL_OUT else 'mobilises'}."
    if kind == SUPPRESS_RIOT:
        location.riot = False
        return f"{place} suppresses its riot."
    if kind == FIGHT_CALAMITY:
        location.calamity = ""
        return f"{place} overcomes its calamity."
    if kind == BUILD and order.feature:
        location.features += (order.feature,)
        return f"{place} builds {order.feature}."
    if kind == BUILD:
        location.built += 1
        return f"{place} builds up to DEF {stats.defence(game, place)}."
    if kind == INVESTIGATE:
        secrets.investigate(game, effects, faction, place)
        return f"{place} is investigated."
    return ""


def _move(game: NumbersGame, effects: Effects, faction: FactionId, order: Order) -> str:
    owner = game.locations[order.to].owner
    if owner is not None and owner != faction:
        attack.launch(game, faction, owner, order)
        return f"⚔️ {order.location} attacks {order.to} with {_column(order)}."
    if owner is None:
        hand_over(game, effects, order.to, faction, f"Seized {order.to}")
        game.record(THE_WAR, f"{game.name(faction)} seized {order.to}.")
    remark = march(game, effects, order.location, order.to, order.points)
    for name in order.characters:
        game.nations[faction].characters[name].at = order.to
    if owner is None:
        return f"🚩 {order.location} seizes {order.to} with {_column(order)}.{remark}"
    return f"{order.location} sends {_column(order)} to {order.to}.{remark}"


def _column(order: Order) -> str:
    return listed([count(order.points, "point"), *order.characters])
