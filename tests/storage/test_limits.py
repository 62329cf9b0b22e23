from random import Random

import pytest

from bot.campaigns import limits
from bot.campaigns.limits import BURST, RateLimit
from bot.campaigns.orders.course import Announce
from bot.campaigns.orders.keeping import Create, Delete
from engine.game import ANNOUNCEMENT
from engine.refusal import Refusal
from tests.support.office import GM, Office, text_of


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


async def test_a_full_server_is_refused_another_campaign_until_one_is_deleted(office, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CAMPAIGNS", 2)
    second, third = Office(office.store, channel=2), Office(office.store, channel=3)
    for place in (office, second):
        await place.do(GM, Create("nb", "Test"))
    assert "2 campaigns at most" in text_of(await third.ask(GM, Create("nb", "Test")))
    await limits.require_room_for_campaign(office.store, guild=2)
    await second.do(GM, Delete())
    await third.do(GM, Create("nb", "Test"))


async def test_a_server_out_of_room_for_photos_plays_on_without_them(office, monkeypatch):
    monkeypatch.setattr(limits, "MOST_FILE_BYTES", 150_000)
    await office.start("nb")
    campaign = await office.campaign()
    await office.store.append(campaign.id, [], campaign.listing, campaign.listing, {"earlier.jpg": bytes(100_000)})
    random = Random(1)
    while (await office.campaign()).game.step != ANNOUNCEMENT:
        await office.play_on(random, 1)
    assert "photos and sheets at most" in text_of(await office.send(GM, Announce("", bytes(50_001))))
    await office.do(GM, Announce("", bytes(50_000)))
