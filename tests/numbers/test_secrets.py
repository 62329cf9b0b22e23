"""Pairs of campaigns that differ in a queued order, or in a location's secrets."""

from random import Random

import msgspec
import pytest

from bot.campaigns.commands.importing import Import
from bot.campaigns.commands.joining import Join
from bot.campaigns.commands.lifecycle import Create
from bot.campaigns.commands.progress import Announce, End, Resolve, Start
from bot.campaigns.replies import Show
from engine.rulesets.numbers.commands import (
    AlterLocation,
    Done,
    GiveOrder,
    Inspect,
    PlaceSecret,
    Queue,
    React,
)
from tests.numbers.positions import MAP
from tests.support.service_harness import GM, STRANGER, text_of
from tests.support.twins import observe, probe, twin_of

pytestmark = pytest.mark.usefixtures("undrawn")
ANN, BOB, CAT = 1, 2, 3


async def join(service):
    await service.do(GM, Create("numbers", "Test"))
    for user, name in enumerate(("Ann", "Bob", "Cat"), 1):
        await service.do(user, Join(name))


async def to_orders(service, sheet=MAP):
    for order in (Import("locations", sheet), Start(), Resolve(), Resolve()):
        await service.do(GM, order)


async def seen_by_others(service, owner):
    looks = [
        await service.ask(user, command)
        for user in {GM, STRANGER, ANN, BOB, CAT} - {owner}
        for command in (Inspect("Mill"), Inspect("Farm"), Show("board", around="Farm"))
    ]
    return await observe(service, owner), msgspec.to_builtins(looks)


@pytest.mark.parametrize(
    "answers",
    [
        (GiveOrder("Citadel", "Move Points", "Keep", 20, ("Supreme",)), GiveOrder("Citadel", "Extort")),
        (Queue(build=("Farm, Citadel",)), GiveOrder("Farm", "Investigate")),
        (Done(by_turns=True), Done()),
    ],
)
@pytest.mark.parametrize("sealed", [True, False], ids=["given in the Orders", "given during a battle"])
async def test_a_queue_stays_secret_after_the_orders_close_until_it_is_played(service, answers, sealed):
    await join(service)
    await to_orders(service)
    await service.do(ANN, GiveOrder("Mill", "Move Points", "Ford", 12))
    to_battle = [(GM, Resolve()), (BOB, React("Confront"))]
    async with twin_of(service) as one, twin_of(service) as other:
        for twin, answer in zip((one, other), answers, strict=True):
            for move in [(CAT, answer), *to_battle] if sealed else [*to_battle, (CAT, answer)]:
                await twin.do(*move)
        # A Confirm uses up one of the test's interaction ids, which in Discord tell nothing.
        one.next_interaction = other.next_interaction = max(one.next_interaction, other.next_interaction)
        assert (await one.campaign()).game.nations[CAT] != (await other.campaign()).game.nations[CAT]
        assert await seen_by_others(one, CAT) == await seen_by_others(other, CAT)
        moves = [await probe(one, CAT, Random(1)), (GM, AlterLocation("Citadel", "owner", "Bob", reason="Test"), 0)]
        for move in moves:
            assert msgspec.to_builtins(await one.ask(*move)) == msgspec.to_builtins(await other.ask(*move))
            assert await seen_by_others(one, CAT) == await seen_by_others(other, CAT)


@pytest.mark.parametrize("instead", [b"A crypt; A door", b""], ids=["other secrets", "none at all"])
async def test_a_locations_secrets_reach_only_the_nation_that_investigates(service, instead):
    await join(service)
    async with twin_of(service) as one, twin_of(service) as other:
        await to_orders(one)
        await to_orders(other, MAP.replace(b"A cellar; A tunnel below it", instead))
        for twin, place in ((one, "Mill"), (other, "Farm")):
            await twin.do(GM, PlaceSecret(place, f"A hoard at {place}"), 0)
        for nation in (ANN, BOB):
            assert await seen_by_others(one, nation) == await seen_by_others(other, nation)
        for twin in (one, other):
            await twin.do(ANN, GiveOrder("Mill", "Investigate"))
            await twin.do(GM, Resolve())
        assert await seen_by_others(one, ANN) == await seen_by_others(other, ANN)
        assert await seen_by_others(one, BOB) != await seen_by_others(other, BOB)
        assert "A cellar" in text_of(await one.ask(ANN, Inspect("Mill")))
        await one.do(GM, End())
        assert "A hoard at Mill" in text_of(await one.ask(BOB, Inspect("Mill")))


async def test_trying_to_announce_does_not_tell_whether_an_attack_is_still_queued(service):
    await join(service)
    await to_orders(service)
    await service.do(ANN, Done(by_turns=True))
    async with twin_of(service) as one, twin_of(service) as other:
        await one.do(CAT, GiveOrder("Citadel", "Move Points", "Keep", 20))
        await other.do(CAT, GiveOrder("Citadel", "Build"))
        for twin in (one, other):
            await twin.do(GM, Resolve())
        assert text_of(await one.ask(GM, Announce())) == text_of(await other.ask(GM, Announce()))
