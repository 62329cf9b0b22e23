"""How things stand, in a phone's screen: what everyone sees, then a nation's own affairs."""

from collections.abc import Iterator
from itertools import groupby

from engine.audiences import Viewer
from engine.game import ANNOUNCEMENT, SETUP, FactionId
from engine.reports import Line, Strong, row
from engine.rulesets.numbers import attack, battle, characters, enlisting, orders, queues, stats, warcasters
from engine.rulesets.numbers.maintenance import describe_war
from engine.rulesets.numbers.state import ALLOCATION, CONTROL, ORDERS, QUEUE_STEPS, REACTION, Attack, Campaign
from engine.rulesets.numbers.stats import MOST_LISTED, some
from engine.wording import count, listed

LATEST_ORDERS = 5


def status(campaign: Campaign, viewer: Viewer) -> list[Line]:
    lines = list(_set_up(campaign) if campaign.step == SETUP else _situation(campaign))
    return lines if viewer.faction is None else [*lines, *_own_affairs(campaign, viewer.faction)]


def _set_up(campaign: Campaign) -> Iterator[Line]:
    settings = campaign.settings
    yield f"A war of {count(settings.rounds, 'round')}, from a pool of {count(settings.starting_pool, 'point')}."
    if "map" in campaign.shelf:
        yield f"The club's map has {count(len(campaign.atlas.stats), 'location')}."
    else:
        yield "A fair map is drawn at the start, unless the coordinator imports one."


def _situation(campaign: Campaign) -> Iterator[Line]:
    if campaign.step == ALLOCATION:
        yield "Points are troops. Any left stay in the pool."
    elif campaign.step == CONTROL:
        yield "Each location can take points from the pool, up to its INC."
    elif campaign.step == ORDERS:
        yield from describe_war(campaign)
        yield f"Each location takes one secret order. They are played in turn: {campaign.names(campaign.turns)}."
    elif campaign.step == ANNOUNCEMENT:
        yield "No more orders are played this round."
    elif campaign.attack:
        yield from _fight(campaign, campaign.attack)
    elif campaign.fall:
        yield from warcasters.describe(campaign, campaign.fall)
    else:
        yield from campaign.unposted[-LATEST_ORDERS:]


def _fight(campaign: Campaign, fight: Attack) -> Iterator[Line]:
    garrison = campaign.locations[fight.target].points
    yield row(attack.title(campaign, fight), f"{count(fight.points, 'point')} against {garrison}")
    if campaign.step == REACTION:
        yield attack.describe_reactions(campaign, fight)
    elif outcome := fight.outcome:
        yield battle.describe(campaign, fight, outcome)
        yield from battle.foresee(campaign, fight, outcome)


def _own_affairs(campaign: Campaign, faction: FactionId) -> Iterator[Line]:
    nation, step = campaign.nations[faction], campaign.step
    if step == SETUP:
        yield f"👤 {some(list(nation.characters))}"
        if enlisting.has_stand_in(campaign, faction):
            yield "Your Warcaster is a stand-in until you name him."
    elif not campaign.stands(faction):
        yield "You hold no land, and take no part unless the coordinator gives you some."
    elif step == CONTROL or (step == ALLOCATION and nation.newcomer):
        yield from _garrisons(campaign, faction)
        yield from _absent_characters(campaign, faction)
    elif step in QUEUE_STEPS:
        yield from _queue(campaign, faction)


def _garrisons(campaign: Campaign, faction: FactionId) -> Iterator[Line]:
    own = campaign.holdings(faction)
    for place in own[:MOST_LISTED]:
        location, allowance = campaign.locations[place], stats.allowance(campaign, place)
        facts = [f"ALL {allowance}"]
        if campaign.step == CONTROL:
            short = f"needs {allowance.minimum}" * (location.points < allowance.minimum)
            facts = [f"INC {stats.inc(campaign, place) or 'none'}", short, *stats.troubles(location)]
        yield row("👑 " * campaign.is_capital(place) + place, count(location.points, "point"), *facts)
    if len(own) > MOST_LISTED:
        yield f"…and {len(own) - MOST_LISTED} more, in /campaign map."
    if campaign.step == ALLOCATION:
        yield "ALL 15/35/75: 15 points hold it, over 35 risk a riot, and 75 is the cap."


def _absent_characters(campaign: Campaign, faction: FactionId) -> Iterator[Line]:
    if free := characters.deployable(campaign, faction):
        yield f"👤 Not deployed: {some(free)}."
    everyone = campaign.nations[faction].characters
    if lost := [name for name, character in everyone.items() if characters.sits_out(campaign, character)]:
        yield f"👤 Sitting this round out: {some(lost)}."


def _queue(campaign: Campaign, faction: FactionId) -> Iterator[Line]:
    nation = campaign.nations[faction]
    reviewed = queues.review(campaign, faction)
    for (what, fault), run in groupby(reviewed, key=lambda pair: (orders.describe(pair[0]), pair[1])):
        yield ("🔒 ", Strong(listed(order.location for order, _ in run)), f": {what}{fault and f' ⚠️ {fault}'}")
    if (campaign.step == ORDERS or campaign.asked == faction) and (idle := queues.idle(campaign, faction)):
        yield f"No order yet: {some(idle)}."
    if campaign.asked == faction:
        yield "An order given now is played at once. Done plays on with only what is queued."
    elif nation.by_turns and campaign.yet_to_act(faction):
        yield queues.BY_TURNS
