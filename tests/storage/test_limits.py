from random import Random

import pytest

from bot.campaigns.commands.lifecycle import Create, Delete
from bot.campaigns.commands.progress import Announce
from bot.campaigns.writing import limits
from bot.campaigns.writing.limits import BURST, RateLimit
from engine.game import ANNOUNCEMENT
from engine.refusal import Refusal
from tests.support.service_harness import GM, ServiceHarness, text_of


def test_a_burst_is_allowed_and_then_one_request_a_second():
    limit = RateLimit()
    for _ in range(BURST):
        limit.spend(1, 100)
    for now in (100, 100, 100.9):
        with pytest.raises(Refusal, match="faster than Warroom allows"):
            limit.spend(1, now)
    limit.spend(2, 100.9)
    limit.spend(1, 101)
    with pytest.raises(Refusal):
        limit.spend(1, 101)


def test_a_long_rest_earns_one_burst_and_no_more():
    limit = RateLimit()
    limit.spend(1, 0)
    for _ in range(BURST):
        limit.spend(1, 10**6)
    with pytest.raises(Refusal):
        limit.spend(1, 10**6)


def test_those_who_have_rested_are_forgotten():
    limit = RateLimit()
    for user in range(10_000):
        limit.spend(user, user)
    assert len(limit._rested_at) == 1


async def test_a_full_server_is_refused_another_campaign_until_one_is_deleted(service, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CAMPAIGNS", 2)
    second, third = ServiceHarness(service.store, channel=2), ServiceHarness(service.store, channel=3)
    for place in (service, second):
        await place.do(GM, Create("nb", "Test"))
    assert "2 campaigns at most" in text_of(await third.ask(GM, Create("nb", "Test")))
    await limits.require_room_for_campaign(service.store, guild=2)
    await second.do(GM, Delete())
    await third.do(GM, Create("nb", "Test"))


async def test_a_server_out_of_room_for_photos_plays_on_without_them(service, monkeypatch):
    monkeypatch.setattr(limits, "MOST_FILE_BYTES", 150_000)
    await service.start("nb")
    campaign = await service.campaign()
    await service.store.append(campaign.id, [], campaign.listing, campaign.listing, {"earlier.jpg": bytes(100_000)})
    random = Random(1)
    while (await service.campaign()).game.step != ANNOUNCEMENT:
        await service.play_on(random, 1)
    assert "photos and sheets at most" in text_of(await service.send(GM, Announce("", bytes(50_001))))
    await service.do(GM, Announce("", bytes(50_000)))
