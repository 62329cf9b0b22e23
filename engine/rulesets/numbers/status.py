"""How things stand, in a phone's screen: what everyone sees, then a nation's own affairs."""

from collections.abc import Iterator
from itertools import groupby

from engine.audiences import Viewer
from engine.game import ANNOUNCEMENT, SETUP, FactionId
from engine.reports import Line, Strong, row
from engine.rulesets.numbers import attack, battle, characters, enlisting, orders, queues, stats, warcasters
from engine.rulesets.numbers.maintenance import describe_war
from engine.rulesets.numbers.state import ALLOCATION, CONTROL, ORDERS, QUEUE_STEPS, REACTION, Attack, NumbersGame
from engine.rulesets.numbers.stats import MOST_LISTED, some
from engine.wording import count, listed

LATEST_ORDERS = 5


def status(game: NumbersGame, viewer: Viewer) -> list[Line]:
    lines = list(_set_up(game) if game.step == SETUP else _situation(game))
    return lines if viewer.faction is None else [*lines, *_own_affairs(game, viewer.faction)]


def _set_up(game: NumbersGame) -> Iterator[Line]:
    settings = game.settings
    yield f"A war of {count(settings.rounds, 'round')}, from a pool of {count(settings.starting_pool, 'point')}."
    if "map" in game.shelf:
        yield f"The club's map has {count(len(game.atlas.stats), 'location')}."
    else:
        yield "A fair map is drawn at the start, unless the coordinator imports one."


def _situation(game: NumbersGame) -> Iterator[Line]:
    if game.step == ALLOCATION:
        yield "Points are troops. Put them on your locations, or keep some in your pool for later."
    elif game.step == CONTROL:
        yield "Points are troops. Add some from your pool to your locations, or tap Done to save them all."
    elif game.step == ORDERS:
        yield from describe_war(game)
        yield "Each location can take one secret order. Give any moves first, and then the other orders."
        yield f"They are played in turn: {game.names(game.turns)}."
    elif game.step == ANNOUNCEMENT:
        yield "No more orders are played this round."
    elif game.attack:
        yield from _fight(game, game.attack)
    elif game.fall:
        yield from warcasters.describe(game, game.fall)
    else:
        yield from game.unposted[-LATEST_ORDERS:]


def _fight(game: NumbersGame, fight: Attack) -> Iterator[Line]:
    garrison = game.locations[fight.target].points
    yield row(attack.title(game, fight), f"{count(fight.points, 'point')} against {garrison}")
    if game.step == REACTION:
        yield attack.describe_reactions(game, fight)
    elif outcome := fight.outcome:
        yield battle.describe(game, fight, outcome)
        yield from battle.foresee(game, fight, outcome)


def _own_affairs(game: NumbersGame, faction: FactionId) -> Iterator[Line]:
    nation, step = game.nations[faction], game.step
    yield from (f"❌ Not played. {account}" for account in nation.failed[-LATEST_ORDERS:])
    if step == SETUP:
        yield f"👤 {some(list(nation.characters))}"
        if enlisting.has_stand_in(game, faction):
            yield "Your Warcaster is a stand-in until you name him."
    elif not game.stands(faction):
        yield "You hold no land, and take no part unless the coordinator gives you some."
    elif step == CONTROL or (step == ALLOCATION and nation.newcomer):
        yield from _garrisons(game, faction)
        yield from _absent_characters(game, faction)
    elif step in QUEUE_STEPS:
        yield from _queue(game, faction)


def _garrisons(game: NumbersGame, faction: FactionId) -> Iterator[Line]:
    own = game.holdings(faction)
    for place in own[:MOST_LISTED]:
        location, allowance = game.locations[place], stats.allowance(game, place)
        facts = [stats.limits(game, place)]
        if game.step == CONTROL:
            short = f"needs {allowance.minimum} to hold" * (location.points < allowance.minimum)
            facts = [f"INC {stats.inc(game, place) or 'none'}", short, *stats.troubles(location)]
        yield row("👑 " * game.is_capital(place) + place, count(location.points, "point"), *facts)
    if len(own) > MOST_LISTED:
        yield f"…and {len(own) - MOST_LISTED} more, in /campaign map."
    if game.step == ALLOCATION:
        yield "A location with more points than it keeps safely may riot."
        yield "ECO is what your land pays into the pool each round, and the most ECO wins."
    else:
        yield "INC is the most that a location can take from your pool in a round."


def _absent_characters(game: NumbersGame, faction: FactionId) -> Iterator[Line]:
    if free := characters.deployable(game, faction):
        yield f"👤 Not deployed: {some(free)}."
    everyone = game.nations[faction].characters
    if lost := [name for name, character in everyone.items() if characters.sits_out(game, character)]:
        yield f"👤 Sitting this round out: {some(lost)}."


def _queue(game: NumbersGame, faction: FactionId) -> Iterator[Line]:
    nation = game.nations[faction]
    reviewed = queues.review(game, faction)
    for (what, fault), run in groupby(reviewed, key=lambda pair: (orders.describe(pair[0]), pair[1])):
        yield ("🔒 ", Strong(listed(order.location for order, _ in run)), f": {what}{fault and f' ⚠️ {fault}'}")
    if (game.step == ORDERS or game.asked == faction) and (idle := queues.idle(game, faction)):
        yield f"No order yet: {some(idle)}."
    if game.asked == faction:
        yield "An order given now is played at once. Done plays on with only what is queued."
    elif nation.by_turns and game.yet_to_act(faction):
        yield queues.BY_TURNS
