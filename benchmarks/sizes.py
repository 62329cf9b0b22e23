"""Each rule set at a usual size and, with a scale of 10, at ten times that. Factions stop at the rule set's limit.

A rule set that is not listed here is played as it comes, and grows only in its factions.
"""

from bot.campaigns.commands.importing import Import
from bot.campaigns.commands.joining import Join
from bot.campaigns.commands.lifecycle import Create
from bot.campaigns.commands.progress import ChangeSetting, Start
from engine.game import COORDINATOR
from engine.maps.gazetteer import place_names
from engine.rulesets import rule_sets
from engine.rulesets.battlefields import commands as battlefields
from engine.rulesets.battlefields.catalogue import STARTERS
from engine.rulesets.brushwar.prices import CATEGORIES, SAMPLE
from engine.rulesets.frontline.commands import AddArmy, PlaceArmy
from engine.rulesets.frontline.rosters import SPEED
from engine.rulesets.nb.commands import AddUnit
from tests.support.service_harness import GM

FACTIONS = 4


def _nb(factions, scale, random):
    """12 units in Reserve. The treasuries last, and nobody wins early."""
    yield from _settings(treasury=5000, end_last_standing="off")
    for unit in range(12 * scale):
        yield unit % factions + 1, AddUnit("Specialist", f"Unit {unit}")


def _brushwar(factions, scale, random):
    """200 prices and 20 objectives."""
    objectives = [f"{name},50,{random.random() * 99:.0f},{n}" for n, name in enumerate(place_names(20 * scale))]
    prices = [f"{name},{random.randint(5, 150)},{random.choice(list(CATEGORIES))}" for name in place_names(200 * scale)]
    prices += [f"{item.name},{item.price},{item.category}" for item in SAMPLE.items]
    yield GM, Import("prices", "\n".join(["name,price,category", *prices]).encode())
    yield GM, Import("objectives", "\n".join(["name,value,x,y", *objectives]).encode())
    yield from _settings(victory_points=20 * 50 * scale, starting_points=750 * scale)


def _frontline(factions, scale, random):
    """8 armies on 40 territories."""
    yield from _settings(map_size=40 * scale)
    for army in range(8 * scale - factions):
        yield army % factions + 1, AddArmy(random.choice(list(SPEED)))


def _numbers(factions, scale, random):
    """20 locations."""
    share = 20 * scale // factions
    yield from _settings(map_share=share, starting_locations=share * 4 // 5, starting_pool=20 * share, table_dice="on")


def _battlefields(factions, scale, random):
    yield from _settings(alert=20, budget=500, starting_glory=200, starting_sacrifice=50)


def _battlefields_realms(game, scale, random):
    """16 developed cards and 24 designs."""
    for user in game.factions:
        for place in range(1, 16 * scale // len(game.factions)):
            first, second = (STARTERS[(user + 2 * place + n) % len(STARTERS)].name for n in (0, 1))
            name = f"Site {user}.{place}"
            yield user, battlefields.Introduce(name, facility=first)
            yield user, battlefields.Produce(name, facility=second)
            yield user, battlefields.Fortify(name)
        for design in range(1, 24 * scale // len(game.factions) + 1):
            yield user, battlefields.Design(f"Unit {design}", 5, min(design, 2))


def _frontline_places(game, scale, random):
    """Armies that moved at random would hardly ever meet, so they begin close together."""
    armies, graph = game.armies.values(), game.theatre.graph
    patch = list(graph.distances(graph.places[len(graph.places) // 2]))[: len(armies)]
    for army, place in zip(armies, random.sample(patch, len(patch)), strict=True):
        yield GM, PlaceArmy(army.name, place, reason="Benchmark"), COORDINATOR


def _club(factions, scale, random):
    """The parts that the ready rulebooks do without: a tick, a table, teams, and pairing by hand."""
    [figure, *_] = (figure.name for figure in rule_sets()["club"].figures(rule_sets()["club"].state()))
    yield GM, Import("tables", b"table,dice,roll,text\nWeather,d6,1-3,Fair\nWeather,d6,4-6,Foul")
    yield GM, Import("awards", f"when,figure,amount,name\nwin,{figure},3,\ntick,{figure},1,Painted".encode())
    yield from _settings(teams="North, South", pairing="by hand")


BEFORE_START = {
    "club": _club,
    "battlefields": _battlefields,
    "brushwar": _brushwar,
    "frontline": _frontline,
    "nb": _nb,
    "numbers": _numbers,
}
AFTER_START = {"battlefields": _battlefields_realms, "frontline": _frontline_places}


async def found(service, key, factions):
    """Found a campaign of so many factions, or as many as it takes, and return how many that is."""
    await service.do(GM, Create(key, "Benchmark"))
    campaign = await service.campaign()
    factions = min(factions, campaign.rules.most_factions(campaign.game))
    for user in range(1, factions + 1):
        await service.do(user, Join(f"Faction {user}"))
    return factions


async def set_up(service, key, scale, rounds, random):
    """Bring a campaign of so many rounds to where it can start."""
    rules = rule_sets()[key]
    factions = await found(service, key, FACTIONS * scale)
    await service.do(GM, ChangeSetting(rules.length_setting, str(rounds)))
    for move in BEFORE_START[key](factions, scale, random) if key in BEFORE_START else ():
        await service.do(*move)


async def start(service, scale, random):
    await service.do(GM, Start())
    campaign = await service.campaign()
    moves = AFTER_START.get(campaign.rules.key)
    for move in moves(campaign.game, scale, random) if moves else ():
        await service.send(*move)


def _settings(**values):
    return [(GM, ChangeSetting(name, str(value))) for name, value in values.items()]
