"""Paired games that differ in a secret which outlasts its step."""

from random import Random

import msgspec
import pytest

from bot.campaigns.commands.progress import Adjust, Announce, Resolve
from engine.game import COORDINATOR
from engine.rulesets.brushwar import commands as c
from tests.support.service_harness import GM
from tests.support.twins import observe, outsiders, probe, twin_of

OWNER = 2
ROUND = [Resolve(), c.FileReport(), c.WaiveLosses(), Resolve(), Announce()]
"""What the coordinator does to get from one Purchases to the next."""
pytestmark = pytest.mark.usefixtures("undrawn")


async def seen_by_others(service):
    seen = await observe(service, OWNER)
    queries = (c.Card(), c.Card("Basalt"), c.Shop(), c.Forces())
    asked = [await service.ask(user, query) for user in await outsiders(service, OWNER) for query in queries]
    return seen, msgspec.to_builtins(asked)


async def assert_alike(one, other, orders):
    """Carry out the same orders in both, and probe both before each."""
    random = Random(1)
    for order in orders:
        assert await seen_by_others(one) == await seen_by_others(other)
        move = await probe(one, OWNER, random)
        if isinstance(move[1], (Adjust, c.Buy, c.Basket)):
            assert msgspec.to_builtins(await one.ask(*move)) == msgspec.to_builtins(await other.ask(*move))
        assert msgspec.to_builtins(await one.do(GM, order)) == msgspec.to_builtins(await other.do(GM, order))
    assert await seen_by_others(one) == await seen_by_others(other)
    assert await one.views(OWNER) != await other.views(OWNER)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        pytest.param(c.Buy("5 T-55, 3 T-62"), c.Buy("Militia squad"), id="savings"),
        pytest.param(c.Buy("2 BMP-1"), c.Buy("3 M113"), id="inventory"),
        pytest.param(c.Buy(), c.Buy("Leopard 2, Nonsense"), id="ignored lines"),
    ],
)
async def test_savings_and_inventory_stay_secret_through_two_rounds(service, first, second):
    await service.start("brushwar", factions=3)
    async with twin_of(service) as one, twin_of(service) as other:
        await one.do(OWNER, first)
        await other.do(OWNER, second)
        # A Confirm takes one more of Discord's ids, which name the buttons of later questions.
        one.next_interaction = other.next_interaction = max(one.next_interaction, other.next_interaction)
        corrections = [Adjust("Basalt", "points", -400, "Test"), c.AdjustUnits("Basalt", "BMP-1", True, reason="Test")]
        await assert_alike(one, other, [*ROUND, *ROUND[:1]])
        for twin in (one, other):
            for correction in corrections:
                await twin.do(GM, correction, COORDINATOR if isinstance(correction, c.AdjustUnits) else None)
        await assert_alike(one, other, ROUND[1:])


async def test_a_gift_is_secret_from_all_until_it_arrives_and_then_from_all_but_its_recipient(service):
    await service.start("brushwar", factions=3)
    async with twin_of(service) as one, twin_of(service) as other:
        await one.do(OWNER, c.Give("Amber", 65))
        await other.do(OWNER, c.Basket("T-55"))
        await assert_alike(one, other, ROUND[:3])
        for twin in (one, other):
            await twin.do(GM, Resolve())
        assert await one.views(1) != await other.views(1)
        for user in (3, GM):
            assert await one.views(user) == await other.views(user)


@pytest.mark.parametrize("choice", [c.Learn(("Looting",)), c.Learn(("Recruiting",)), c.Learn()])
async def test_skills_stay_secret_through_the_next_round_and_a_wound(service, choice):
    await service.start("brushwar", factions=3)
    for order in ROUND[:3]:
        await service.do(GM, order)
    async with twin_of(service) as one, twin_of(service) as other:
        await one.do(OWNER, c.Learn(("Foraging",)))
        await other.do(OWNER, choice)
        await assert_alike(one, other, [*ROUND[3:], ROUND[0], c.ReportHq("Basalt"), *ROUND[1:]])


async def test_an_hq_stays_secret_from_those_without_reconnaissance(service):
    await service.start("brushwar", factions=3)
    for order in ROUND:
        await service.do(GM, order)
    sites = (await service.campaign()).game.land(OWNER)
    async with twin_of(service) as one, twin_of(service) as other:
        await one.do(OWNER, c.PlaceHq(sites[0]))
        await other.do(OWNER, c.PlaceHq(sites[1]))
        await assert_alike(one, other, ROUND)
