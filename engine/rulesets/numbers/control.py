"""Adding points from the pool: freely in a nation's first Allocation, and up to INC in each Control."""

from collections.abc import Iterator

from engine.fields import Field, Number, Pick
from engine.game import FactionId
from engine.prompts import Default, Prompt
from engine.refusal import Refusal
from engine.rulesets.numbers import characters, stats
from engine.rulesets.numbers.commands import Allocate, Done, Spread
from engine.rulesets.numbers.land import change_points, own_location
from engine.rulesets.numbers.state import ALLOCATION, CONTROL, POOL, TROOPS, Campaign
from engine.table import Table
from engine.wording import count, listed


def prompts(campaign: Campaign, faction: FactionId) -> Iterator[Prompt]:
    nation, first = campaign.nations[faction], campaign.step == ALLOCATION
    if first and not nation.newcomer:
        return
    places = campaign.holdings(faction)
    can_add = campaign.has(faction, POOL) and any(_headroom(campaign, place) for place in places)
    if can_add and not nation.done:
        yield Prompt("Spread evenly and finish", Spread)
    if can_add or any(campaign.locations[place].added for place in places):
        yield Prompt("Add points", Allocate, lambda _: _fields(campaign, faction), aside=nation.done)
    if nation.done:
        return
    if first:
        owed, default = "place the starting pool", Default(Spread(), "it is spread evenly")
    else:
        owed, default = "add points and deploy", Default(Done(), "the pool is kept")
    yield Prompt("Done", Done, owed=owed, default=default, aside=True)


def allocate(campaign: Campaign, faction: FactionId, command: Allocate, table: Table) -> str:
    require_open(campaign, faction)
    place, points = own_location(campaign, faction, command.location), command.points
    location, pool = campaign.locations[place], campaign.has(faction, POOL)
    if not points:
        raise Refusal("Give the points to add or, with a minus sign, those to take back.")
    if points < -location.added:
        raise Refusal(f"You can take back only what you added to {place} in this step, which is {location.added}.")
    if points < 0 and location.dice:
        raise Refusal(f"You have thrown for the Maintenance check at {place}, so its points stay.")
    if points > pool:
        raise Refusal(f"That takes {count(points, 'point')}, and your pool has {pool}.")
    if points > _headroom(campaign, place):
        limit = f"its cap is {stats.allowance(campaign, place).cap}"
        if _headroom(campaign, place) < stats.room(campaign, place):
            limit = f"its INC is {stats.inc(campaign, place)}" if stats.inc(campaign, place) else "it has no INC"
        raise Refusal(f"{place} can take {_headroom(campaign, place) or 'no'} more points, since {limit}.")
    _add(campaign, table, faction, place, points)
    table.note(f"{campaign.name(faction)} has {count(location.points, 'point')} at {place}.")
    calm, cmd = stats.allowance(campaign, place).calm, stats.cmd(campaign, place)
    warning = f" Over {calm}, it must check CMD in Maintenance." if location.points > calm and cmd is not None else ""
    deed = f"add {points} to" if points > 0 else f"take {-points} back from"
    return f"You {deed} {place}.{warning}"


def spread(campaign: Campaign, faction: FactionId, command: Spread, table: Table) -> str:
    """Deal the pool out: up to each minimum, from the capital and the richest down, then evenly while calm."""
    require_open(campaign, faction)
    nation, pool = campaign.nations[faction], campaign.has(faction, POOL)
    shares, wanted = {}, {}
    for place in sorted(campaign.holdings(faction), key=lambda at: (at != nation.capital, -campaign.stats(at).eco)):
        (minimum, calm, _), points = stats.allowance(campaign, place), campaign.locations[place].points
        most = max(0, min(_headroom(campaign, place), calm - points))
        shares[place] = min(most, max(0, minimum - points), pool)
        wanted[place] = most - shares[place]
        pool -= shares[place]
    for index, place in enumerate(sorted(wanted, key=wanted.__getitem__)):
        extra = min(wanted[place], pool // (len(wanted) - index))
        shares[place] += extra
        pool -= extra
    for place, points in shares.items():
        _add(campaign, table, faction, place, points)
    _stand_down(campaign, faction, table)
    added = listed([f"{points} to {place}" for place, points in shares.items() if points] or ["nothing"])
    table.note(f"{campaign.name(faction)} adds {added}.")
    return f"You add {added}."


def finish(campaign: Campaign, faction: FactionId, table: Table) -> str:
    require_open(campaign, faction)
    if campaign.step == ALLOCATION and campaign.has(faction, POOL) and not campaign.has(faction, TROOPS):
        table.warn("You have placed no points, so nothing defends your land. After this step, INC limits what you add.")
    _stand_down(campaign, faction, table)
    table.note(f"{campaign.name(faction)} is done.")
    return "You are done."


def require_open(campaign: Campaign, faction: FactionId) -> None:
    if campaign.step != ALLOCATION:
        campaign.require_step(CONTROL, "Adding points")
    elif not campaign.nations[faction].newcomer:
        raise Refusal("This Allocation is for new nations. You add points in the Control step, which comes next.")


def _stand_down(campaign: Campaign, faction: FactionId, table: Table) -> None:
    campaign.nations[faction].done = True
    if campaign.step == CONTROL:
        characters.note_undeployed(campaign, faction, table)


def _headroom(campaign: Campaign, place: str) -> int:
    room = stats.room(campaign, place)
    if campaign.step == ALLOCATION:
        return room
    return max(0, min(room, stats.inc(campaign, place) - campaign.locations[place].added))


def _add(campaign: Campaign, table: Table, faction: FactionId, place: str, points: int) -> None:
    table.charge(faction, POOL, points, f"Added to {place}")
    change_points(campaign, table, place, points, f"Added to {place}")
    campaign.locations[place].added += points


def _fields(campaign: Campaign, faction: FactionId) -> Iterator[Field]:
    pool, notes, most = campaign.has(faction, POOL), {}, 1
    for place in campaign.holdings(faction):
        if (headroom := min(pool, _headroom(campaign, place))) or campaign.locations[place].added:
            notes[place], most = f"can take {headroom} · {stats.brief(campaign, place)}", max(most, headroom)
    yield Pick("location", "Where?", notes)
    hint = f"Your pool has {pool}. A minus sign takes back what you have just added."
    yield Number("points", "How many points?", 1, most, hint=hint)
