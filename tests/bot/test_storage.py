import asyncio

from bot.campaigns.commands.lifecycle import Create
from bot.campaigns.commands.progress import Adjust, Resolve
from engine.rulesets.nb.commands import Pass
from engine.rulesets.nb.state import TREASURY
from tests.support.service_harness import GM, is_refusal, open_service, text_of


async def test_racing_writers_on_two_connections_lose_nothing(either_url):
    async with open_service(either_url) as one, open_service(either_url) as other:
        other.next_interaction += 10**6
        await one.start("nb")
        gifts = (service.do(GM, Adjust("Amber", "treasury", 1, "Race")) for service in (one, other) * 50)
        await asyncio.gather(*gifts)
        assert (await one.campaign()).game.has(1, TREASURY) == 180


async def test_a_repeated_interaction_counts_once(service):
    await service.start("nb")
    caller, gift = service.caller(GM), Adjust("Amber", "treasury", 1, "Once")
    replies = await asyncio.gather(*(service.campaigns.send(caller, gift) for _ in range(3)))
    assert sorted(map(is_refusal, replies)) == [False, True, True]
    assert (await service.campaign()).game.has(1, TREASURY) == 81


async def test_a_double_tap_on_confirm_resolves_one_step(service):
    await service.start("nb")
    confirm = (await service.ask(GM, Resolve())).buttons[0].link
    await asyncio.gather(*(service.campaigns.follow(service.caller(GM), confirm) for _ in range(3)))
    game = (await service.campaign()).game
    assert (game.step, game.handed_over) == ("Offence", False)


async def test_of_simultaneous_last_answers_one_is_still_asked_to_confirm(service):
    await service.start("nb")
    replies = await asyncio.gather(*(service.ask(user, Pass()) for user in range(1, 5)))
    assert sum("Yours is the last answer" in text_of(reply) for reply in replies) == 1


async def test_two_campaigns_created_at_once_in_a_channel_make_one(service):
    replies = await asyncio.gather(*(service.ask(user, Create("nb", "Mine")) for user in (1, 2)))
    assert sorted(map(is_refusal, replies)) == [False, True]


async def test_a_lease_has_one_holder_until_it_is_dropped_or_runs_out(service):
    await service.do(GM, Create("nb", "Test"))
    store, campaign = service.store, (await service.campaign()).id
    assert await store.take_lease(campaign, "one", 0, 30)
    assert await store.take_lease(campaign, "one", 10, 40)
    await store.drop_lease(campaign, "other")
    assert not await store.take_lease(campaign, "other", 39, 70)
    assert await store.take_lease(campaign, "other", 40, 70)
    await store.drop_lease(campaign, "other")
    assert await store.take_lease(campaign, "one", 41, 70)
    assert not await store.take_lease(campaign + 1, "one", 41, 70)


async def test_each_shard_has_a_pulse_of_its_own(service):
    assert await service.store.pulses() == {}
    await service.store.save_pulses([0, 1], 2**33)
    await service.store.save_pulses([1], 2**33 + 5)
    assert await service.store.pulses() == {0: 2**33, 1: 2**33 + 5}
