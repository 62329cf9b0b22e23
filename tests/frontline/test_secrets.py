"""Pairs of campaigns that differ in a roster, a reserve, a bonus or an untravelled path, pictures included."""

from contextlib import asynccontextmanager

import msgspec
import pytest

from bot.campaigns.commands.joining import Join
from bot.campaigns.commands.lifecycle import Create
from bot.campaigns.commands.progress import Announce, Resolve, Start
from bot.campaigns.replies import Show
from engine.game import COORDINATOR
from engine.rulesets.frontline import commands as do
from engine.selfplay import NAMES
from tests.support.service_harness import GM
from tests.support.twins import observe, outsiders, twin_of

pytestmark = pytest.mark.usefixtures("undrawn")
RED, BLUE, RED_MATE = 1, 2, 3
QUERIES = (do.ShowOrders(), do.ShowArmy("Amber Army"), do.ShowReserve(), do.ShowWeather(), do.ShowBriefing())
SQUAD = "Squad, 100, Troops"


async def set_up(service):
    await service.do(GM, Create("frontline", "Test"))
    for user in (RED, BLUE, RED_MATE):
        await service.do(user, Join(NAMES[user - 1]))


async def start(service):
    await service.do(GM, Start())
    await correct(service, do.SetWeather, "Clear")


async def correct(service, correction, *values):
    return msgspec.to_builtins(await service.do(GM, correction(*values, reason="Test"), COORDINATOR))


async def seen_by_outsiders(service):
    users = await outsiders(service, RED)
    asked = [await service.ask(user, query) for user in users for query in QUERIES]
    posted = await service.ask(RED, Show("board", post=True))
    return await observe(service, RED), msgspec.to_builtins([asked, posted])


@asynccontextmanager
async def pair(service, first, second):
    """Yield two copies of a campaign in which Red has answered differently."""
    async with twin_of(service) as one, twin_of(service) as other:
        await one.do(RED, first)
        await other.do(RED, second)
        yield one, other


async def alike(twins, *moves):
    """Make the same moves in both, and require that Red's enemies can tell no difference."""
    for twin in twins:
        for move in moves:
            await twin.do(*move)
    assert await seen_by_outsiders(twins[0]) == await seen_by_outsiders(twins[1])


async def picture(service, user, request):
    [drawn] = (await service.ask(user, request)).files.values()
    return drawn


@pytest.mark.parametrize("roster", [do.Muster(kind="airborne"), do.Muster(kind="infantry", troops=700)])
async def test_a_roster_and_its_class_are_the_sides_own(service, roster):
    await set_up(service)
    async with pair(service, do.Muster(units=SQUAD), roster) as twins:
        await alike(twins)
        await alike(twins, (GM, Start()))
        assert await twins[0].ask(RED_MATE, QUERIES[1]) != await twins[1].ask(RED_MATE, QUERIES[1])
        replies = [await correct(twin, do.AlterRoster, "Amber Army", "Tank, 50, Heavy", "Squad") for twin in twins]
        assert replies[0] == replies[1]
        await alike(twins, (GM, Resolve()), (GM, Announce()))


async def test_the_reserve_is_the_sides_own_even_when_a_correction_empties_it(service):
    await set_up(service)
    await service.do(RED, do.Muster(units=SQUAD))
    await start(service)
    async with pair(service, do.Hold(), do.Reinforce(units="Horde, 400, Troops")) as twins:
        await alike(twins, (GM, Resolve()), (GM, Announce()))
        assert await twins[0].ask(RED_MATE, do.ShowReserve()) != await twins[1].ask(RED_MATE, do.ShowReserve())
        for twin in twins:
            await twin.do(RED, do.Reinforce(units="Horde, 200, Troops"))
        replies = [await correct(twin, do.AdjustReserve, "Red", "Troops", -700) for twin in twins]
        assert replies[0] == replies[1]
        assert [(await twin.campaign()).game.armies[1].order.kind for twin in twins] == ["reinforce", "hold"]
        await alike(twins)


async def test_pending_arrows_are_on_the_sides_own_picture_alone(service):
    await set_up(service)
    await start(service)
    async with pair(service, do.Move("Long Moor"), do.Move("Yew Gap")) as twins:
        await alike(twins)
        for request in (do.ShowOrders(), Show("board"), Show("board", around="Cinder Road")):
            assert await picture(twins[0], RED_MATE, request) != await picture(twins[1], RED_MATE, request)
            assert await picture(twins[0], BLUE, request) == await picture(twins[1], BLUE, request)


async def test_the_untravelled_part_of_a_path_is_never_shown(service):
    await set_up(service)
    await start(service)
    await correct(service, do.PlaceArmy, "Basalt Army", "Cinder Road")
    async with pair(service, do.Move("Cinder Road"), do.Move("Glass Plain")) as twins:
        await alike(twins, (GM, Resolve()))
        await alike(twins, (GM, Resolve()), (GM, Announce()))


async def test_a_bonus_is_sealed_and_losses_stay_with_the_side(service):
    await set_up(service)
    await start(service)
    await correct(service, do.PlaceArmy, "Basalt Army", "Cinder Road")
    await service.do(RED, do.Move("Cinder Road"))
    await service.do(GM, Resolve())
    async with pair(service, do.Bonus("Airstrike"), do.Bonus("Recon Move")) as twins:
        await alike(twins)
    await service.do(BLUE, do.Result("Red"))
    async with pair(service, do.Losses(), do.Losses(("Veterans",), ("Battle Tank",))) as twins:
        await alike(twins, (BLUE, do.Losses()), (GM, Resolve()), (GM, Announce()))


async def test_wishing_for_a_side_opens_none_of_its_rosters(service):
    await set_up(service)
    await service.do(RED, do.ChooseSide("Red"))
    await service.do(BLUE, do.ChooseSide("Red"))
    async with pair(service, do.Muster(units=SQUAD), do.Muster(kind="airborne")) as twins:
        await alike(twins)
        await alike(twins, (BLUE, do.ChooseSide("Blue")), (GM, Start()))
