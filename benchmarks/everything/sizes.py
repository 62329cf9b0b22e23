"""Each rule set at a usual size and, with a scale of 10, at ten times that. Factions stop at the rule set's limit."""

from benchmarks import battlefields, brushwar
from bot.campaigns.commands.importing import Import
from bot.campaigns.commands.joining import Join
from bot.campaigns.commands.lifecycle import Create
from bot.campaigns.commands.progress import ChangeSetting, Start
from engine.game import COORDINATOR
from engine.maps.gazetteer import place_names
from engine.rulesets import rule_sets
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
    yield GM, Import("prices", brushwar.price_list(200 * scale, random, with_samples=True)[1])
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


SET_UPS = {"nb": _nb, "brushwar": _brushwar, "frontline": _frontline, "numbers": _numbers}


async def set_up(service, key, scale, rounds, random):
    """Bring a campaign of so many rounds to where self-play can take over."""
    rules = rule_sets()[key]
    length = ChangeSetting(rules.length_setting, str(rounds))
    if key == "battlefields":
        await battlefields.set_up(service, **(battlefields.USUAL if scale == 1 else battlefields.LARGE))
        await service.do(GM, length)
        return
    factions = min(FACTIONS * scale, rules.most_factions(rules.state()))
    await service.do(GM, Create(key, "Benchmark"))
    for user in range(1, factions + 1):
        await service.do(user, Join(f"Faction {user}"))
    for move in ((GM, length), *SET_UPS[key](factions, scale, random)):
        await service.do(*move)


async def start(service, random):
    """Start a campaign. Armies that moved at random would hardly ever meet, so Frontline's begin close together."""
    await service.do(GM, Start())
    if (campaign := await service.campaign()).rules.key == "frontline":
        armies, graph = campaign.game.armies.values(), campaign.game.theatre.graph
        patch = list(graph.distances(graph.places[len(graph.places) // 2]))[: len(armies)]
        for army, place in zip(armies, random.sample(patch, len(patch)), strict=True):
            await service.send(GM, PlaceArmy(army.name, place, reason="Benchmark"), COORDINATOR)


def _settings(**values):
    return [(GM, ChangeSetting(name, str(value))) for name, value in values.items()]
