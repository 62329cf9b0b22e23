"""Adding points from the pool: freely in a nation's first Allocation, and up to INC in each Control."""

from collections.abc import Iterator
from functools import partial

from engine.contract import Acts
from engine.effects import Effects
from engine.fields import MOST_FIELDS, Field, Number, Pick
from engine.game import FactionId
from engine.prompts import Answers, Default, Prompt
from engine.refusal import CannotAfford, Refusal
from engine.rulesets.numbers import characters, stats
from engine.rulesets.numbers.commands import Allocate, AllocateAll, Deploy, Done, Spread
from engine.rulesets.numbers.land import change_points, own_location
from engine.rulesets.numbers.state import ALLOCATION, CONTROL, POOL, TROOPS, NumbersGame
from engine.wording import count, listed

ADD, SPREAD = "Add points and finish", "Spread evenly and finish"
AT = "at "
"""What stands before a location's name, in the name of its field."""


def acts(game: NumbersGame) -> Acts:
    adding: Acts = {ADD: AllocateAll, SPREAD: Spread}
    if game.step == ALLOCATION:
        return adding
    can_deploy = any(characters.deployable(game, faction) for faction in game.standing())
    return {**({"Deploy": Deploy} if can_deploy else {}), **adding, "Done": Done}


def prompts(game: NumbersGame, faction: FactionId) -> Iterator[Prompt]:
    nation, first = game.nations[faction], game.step == ALLOCATION
    if first and not nation.newcomer:
        return
    places = game.holdings(faction)
    can_add = game.has(faction, POOL) and any(_headroom(game, place) for place in places)
    if can_add and not nation.done:
        yield Prompt(ADD, AllocateAll, partial(_all_fields, game, faction))
        yield Prompt(SPREAD, Spread)
    if can_add or any(game.locations[place].added for place in places):
        yield Prompt("Add or take back", Allocate, lambda _: _fields(game, faction), aside=True, rare=not nation.done)
    if nation.done:
        return
    if first:
        owed, default = "place the starting pool", Default(Spread(), "it is spread evenly")
    else:
        owed = "add points and deploy" if characters.deployable(game, faction) else "add points"
        default = Default(Done(), "the pool is kept")
    yield Prompt("Done", Done, owed=owed, default=default, aside=True)


def allocate(game: NumbersGame, faction: FactionId, command: Allocate, effects: Effects) -> str:
    require_open(game, faction)
    place, points = own_location(game, faction, command.location), command.points
    location, pool = game.locations[place], game.has(faction, POOL)
    if not points:
        raise Refusal("Give the points to add or, with a minus sign, those to take back.")
    if points < -location.added:
        raise Refusal(f"You can take back only what you added to {place} in this step, which is {location.added}.")
    if points < 0 and location.dice:
        raise Refusal(f"You have thrown for the Maintenance check at {place}, so its points stay.")
    if points > pool:
        raise CannotAfford(f"That takes {count(points, 'point')}, and your pool has {pool}.")
    if points > _headroom(game, place):
        limit = f"its cap is {stats.allowance(game, place).cap}"
        if _headroom(game, place) < stats.room(game, place):
            limit = f"its INC is {stats.inc(game, place)} a round" if stats.inc(game, place) else "it has no INC"
        raise Refusal(f"{place} can take {_headroom(game, place) or 'no'} more points, since {limit}.")
    _add(game, effects, faction, place, points)
    effects.note(f"{game.name(faction)} has {count(location.points, 'point')} at {place}.")
    calm, cmd = stats.allowance(game, place).calm, stats.cmd(game, place)
    warning = (
        f" Over {calm}, it must check CMD in Maintenance, or riot."
        if location.points > calm and cmd is not None
        else ""
    )
    deed = f"add {points} to" if points > 0 else f"take {-points} back from"
    return f"You {deed} {place}.{warning}"


def allocate_all(game: NumbersGame, faction: FactionId, command: AllocateAll, effects: Effects) -> str:
    shares = [Allocate(name.removeprefix(AT), points) for name, points in command.answers.items() if points]
    total, pool = sum(share.points for share in shares), game.has(faction, POOL)
    if total > pool:
        raise CannotAfford(f"That takes {count(total, 'point')} in all, and your pool has {pool}.")
    # What is taken back may be needed for the rest.
    receipts = [allocate(game, faction, share, effects) for share in sorted(shares, key=lambda each: each.points > 0)]
    return " ".join([*receipts, finish(game, faction, effects)])


def spread(game: NumbersGame, faction: FactionId, command: Spread, effects: Effects) -> str:
    """Deal the pool out: up to each minimum, from the capital and the richest down, then evenly while calm."""
    require_open(game, faction)
    nation, pool = game.nations[faction], game.has(faction, POOL)
    shares, wanted = {}, {}
    for place in sorted(game.holdings(faction), key=lambda at: (at != nation.capital, -game.stats(at).eco)):
        (minimum, calm, _), points = stats.allowance(game, place), game.locations[place].points
        most = max(0, min(_headroom(game, place), calm - points))
        shares[place] = min(most, max(0, minimum - points), pool)
        wanted[place] = most - shares[place]
        pool -= shares[place]
    for index, place in enumerate(sorted(wanted, key=wanted.__getitem__)):
        extra = min(wanted[place], pool // (len(wanted) - index))
        shares[place] += extra
        pool -= extra
    for place, points in shares.items():
        _add(game, effects, faction, place, points)
    _stand_down(game, faction, effects)
    added = listed([f"{points} to {place}" for place, points in shares.items() if points] or ["nothing"])
    effects.note(f"{game.name(faction)} adds {added}.")
    return f"You add {added}."


def finish(game: NumbersGame, faction: FactionId, effects: Effects) -> str:
    require_open(game, faction)
    if game.step == ALLOCATION and game.has(faction, POOL) and not game.has(faction, TROOPS):
        effects.warn(
            "You have placed no points, so nothing defends your land. After this step, INC limits what you add.",
            "undefended",
        )
    _stand_down(game, faction, effects)
    effects.note(f"{game.name(faction)} is done.")
    return "You are done."


def require_open(game: NumbersGame, faction: FactionId) -> None:
    if game.step != ALLOCATION:
        game.require_step(CONTROL, "Adding points")
    elif not game.nations[faction].newcomer:
        raise Refusal("This Allocation is for new nations. You add points in the Control step, which comes next.")


def _stand_down(game: NumbersGame, faction: FactionId, effects: Effects) -> None:
    game.nations[faction].done = True
    if game.step == CONTROL:
        characters.note_undeployed(game, faction, effects)


def _headroom(game: NumbersGame, place: str) -> int:
    room = stats.room(game, place)
    if game.step == ALLOCATION:
        return room
    return max(0, min(room, stats.inc(game, place) - game.locations[place].added))


def _add(game: NumbersGame, effects: Effects, faction: FactionId, place: str, points: int) -> None:
    effects.charge(faction, POOL, points, f"Added to {place}")
    change_points(game, effects, place, points, f"Added to {place}")
    game.locations[place].added += points


def _all_fields(game: NumbersGame, faction: FactionId, answers: Answers) -> Iterator[Field]:
    pool, places = game.has(faction, POOL), [place for place in game.holdings(faction) if _headroom(game, place)]
    if len(places) > MOST_FIELDS:
        notes = {place: stats.brief(game, place) for place in places}
        yield Pick("where", "Where will you add points?", notes, many=True, leads=True)
        places = [place for place in places if place in answers.get("where", ())]
    for place in places:
        (minimum, calm, _), most = stats.allowance(game, place), min(pool, _headroom(game, place))
        risk = "" if stats.is_wild(game, place) else f" Over {calm} it may riot."
        hint = (
            f"Has {game.locations[place].points}, and needs {minimum} to hold.{risk} Add up to {most} of your {pool}."
        )
        yield Number(AT + place, place, 0, most, required=False, hint=hint)


def _fields(game: NumbersGame, faction: FactionId) -> Iterator[Field]:
    pool, notes, most = game.has(faction, POOL), {}, 1
    for place in game.holdings(faction):
        if (headroom := min(pool, _headroom(game, place))) or game.locations[place].added:
            notes[place], most = f"can take {headroom} · {stats.brief(game, place)}", max(most, headroom)
    yield Pick("location", "Where?", notes)
    hint = f"Your pool has {pool}. A minus sign takes back what you have just added."
    yield Number("points", "How many points?", 1, most, hint=hint)
