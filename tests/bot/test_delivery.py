import asyncio

import pytest

from bot.campaigns.service import Campaigns
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.writing import limits
from tests.support.cog_harness import CogHarness
from tests.support.scenes import HOUR, hours_left


def break_channel(cogs, status, code=0, times=None):
    cogs.env.inject_error("POST", f"/channels/{cogs.channel.id}/messages", status=status, code=code, times=times)


async def test_there_is_one_status_message_kept_current_at_the_foot_of_the_channel(war):
    before = war.status_message().id
    assert "Ann, Bob, Cat and Dee to declare" in war.status()
    await war.bob.do("nb pass")
    assert (war.status_message().id, "Ann, Cat and Dee to declare" in war.status()) == (before, True)
    await war.ann.do("gm resolve")
    assert war.messages()[-1].id == war.status_message().id
    assert "Ann to attack or hand over" in war.status()


async def test_a_deleted_status_message_comes_back(war):
    war.env.backend.delete_message(war.channel.id, war.status_message().id)
    await war.bob.do("nb pass")
    assert "to declare" in war.status()


async def test_only_those_who_owe_something_get_a_dm(war):
    before = [len(player.inbox()) for player in war.players]
    for player in war.players:
        await player.do("nb pass")
    assert [len(player.inbox()) - count for player, count in zip(war.players, before, strict=True)] == [1, 0, 0, 0]


async def test_closed_dms_lose_a_player_nothing(cogs):
    await cogs.set_up()
    cogs.bob.close_dms()
    await cogs.ann.do("gm start")
    assert cogs.pinged() == {"Bob"}
    await cogs.cat.do("nb trade offer", partner="Bob", give="5 U")
    assert "Cat offers Bob 5" in await (await cogs.bob.choices()).tap("📬 My notices")
    await cogs.bob.tap("Accept Cat's offer")
    dms = f"/channels/{cogs.bob.actor.user.dm_channel.id}/messages"
    assert sum(request.path == dms for request in cogs.env.http_requests) == 1


async def test_notices_wait_out_a_fault_and_a_restart_and_arrive_once_in_order(war):
    before = len(war.posts())
    break_channel(war, 503, times=3)
    await war.ann.do("gm resolve")
    await war.ann.do("nb attack", target="Bob")
    assert len(war.posts()) == before
    assert "build the battlefield" in war.bob.inbox()[-1]
    await war.restart()
    await war.env.advance_time(60)
    titles = [post.splitlines()[0] for post in war.posts()[before:]]
    assert titles == [
        "⏩ Round 1 · Declaration: the coordinator moves on",
        "🕊️ No Invasion, no Escapade",
        "⚔️ Ann attacks Bob",
    ]
    assert sum("build the battlefield" in letter for letter in war.bob.inbox()) == 1


async def test_dms_that_have_waited_ask_for_a_move_once_and_keep_every_notice(war):
    before = len(war.bob.inbox())
    dms = f"/channels/{war.bob.actor.user.dm_channel.id}/messages"
    war.env.inject_error("POST", dms, status=503, times=4)
    await war.ann.do("gm remind")
    await war.cat.do("nb trade offer", partner="Bob", give="5 U")
    await war.ann.do("gm remind")
    await war.ann.do("gm remind")
    assert len(war.bob.inbox()) == before
    await war.env.advance_time(HOUR)
    offer, reminder = war.bob.inbox()[before:]
    assert "Cat offers Bob 5" in offer
    assert "A reminder" in reminder
    assert "Invade" in reminder.labels


async def test_a_post_that_can_never_arrive_is_skipped_and_the_coordinator_told_once(war):
    break_channel(war, 403, 50013)
    await war.ann.do("gm resolve")
    await war.ann.do("nb attack", target="Bob")
    assert sum("lacks a permission" in letter for letter in war.ann.inbox()) == 1
    assert await war.env.bot.campaigns.store.undelivered() == []


async def test_every_message_has_a_nonce_of_its_own(war):
    await war.ann.do("gm resolve")
    sent = [
        request.json
        for request in war.env.http_requests
        if request.method == "POST" and request.path.endswith("/messages")
    ]
    nonces = [body["nonce"] for body in sent]
    assert len(set(nonces)) == len(nonces) > 10
    assert all(body["enforce_nonce"] and len(body["nonce"]) <= 25 for body in sent)


async def test_a_notice_that_hangs_on_a_secret_never_becomes_a_ping(war):
    war.bob.close_dms()
    await war.bob.do("nb bid", bennies=3)
    await war.ann.do("gm adjust", faction="Bob", figure="bennies", amount=-1, reason="Miscounted")
    assert war.pinged() == set()
    assert "no longer bid 3" in await (await war.bob.choices()).tap("📬 My notices")
    assert "📬 My notices" not in (await war.cat.choices()).labels


async def test_retries_back_off_from_ten_seconds_to_fifteen_minutes(war):
    def tries():
        path = f"/channels/{war.channel.id}/messages"
        return sum(request.method == "POST" and request.path == path for request in war.env.http_requests)

    break_channel(war, 503)
    await war.ann.do("gm adjust", faction="Bob", figure="bennies", amount=1, reason="A gift")
    before = tries()
    await war.env.advance_time(10 + 20 + 40 + 80 + 160 + 320 + 640 + 100)
    assert tries() - before == 7
    await war.env.advance_time(HOUR)
    assert tries() - before == 7 + 4


async def test_an_old_status_message_is_deleted_even_if_that_fails_at_first(war):
    war.env.inject_error("DELETE", f"/channels/{war.channel.id}/messages/{war.status_message().id}", status=503)
    await war.ann.do("gm resolve")
    assert sum(bool(message.components) for message in war.messages()) == 2
    await war.env.advance_time(10)
    assert "Offence" in war.status()


async def test_a_picture_that_cannot_be_drawn_holds_up_no_post(war, monkeypatch):
    monkeypatch.setattr("bot.courier.delivery.attach", None)
    war.expected_incidents = 1
    await war.ann.do("gm adjust", faction="Bob", figure="bennies", amount=1, reason="In words")
    assert "In words" in war.posts()[-1]


@pytest.mark.parametrize(
    ("away", "resumed", "step", "left"),
    [(600, False, "Declaration", 24), (200, False, "Offence", 48), (600, True, "Offence", 48)],
)
async def test_five_minutes_without_a_gateway_at_the_deadline_are_an_outage(war, away, resumed, step, left):
    await war.ann.do("gm pace", schedule="48h")
    await war.env.advance_time(48 * HOUR - away)
    for event in ["shard_disconnect", *["shard_resumed"] * resumed]:
        with war.env._bot_scope():  # SimCord has no public way to drop the gateway.
            war.env.bot.dispatch(event, 0)
        await war.env.settle(idle=0.0005)
    await war.env.advance_time(away)
    assert (step in war.status(), hours_left(war)) == (True, left)


async def test_a_campaign_that_cannot_be_read_holds_up_no_other_deadline(war, monkeypatch, caplog):
    other = CogHarness(war.env, "Other")
    await other.set_up()
    await other.ann.do("gm start")
    await war.ann.do("gm pace", schedule="48h")
    await other.ann.do("gm pace", schedule="48h")
    await war.env.advance_time(48 * HOUR - 10)
    decode, broken = Campaign.decode, (await war.env.bot.campaigns.store.newest_in(war.channel.id)).campaign
    monkeypatch.setattr(Campaign, "decode", lambda stored: decode(None if stored.campaign == broken else stored))
    await war.env.advance_time(25)
    assert "Offence" in other.status()
    monkeypatch.setattr(Campaign, "decode", decode)
    await war.env.advance_time(60)
    assert "Offence" in war.status()
    war.expected_incidents = caplog.text.count("in _tick")
    assert war.expected_incidents


@pytest.fixture
def slow(war, monkeypatch):
    """Make every answer slower than the bot's patience."""

    def slowed(answer):
        async def slowly(*arguments):
            await asyncio.sleep(0.01)
            return await answer(*arguments)

        return slowly

    monkeypatch.setattr("bot.ui.interactions.PATIENCE", 0)
    for name in ("send", "follow"):
        monkeypatch.setattr(Campaigns, name, slowed(getattr(Campaigns, name)))


@pytest.mark.usefixtures("slow")
async def test_a_slow_secret_stays_private_and_a_slow_post_is_still_public(war):
    assert (await war.bob.do("nb bid", bennies=2)).message.ephemeral
    posted = await war.bob.do("campaign standings", post=True)
    assert (posted.message.ephemeral, "Posted for all to see" in posted) == (True, True)
    assert "Standings" in war.messages()[-1].embeds[0].title


async def test_a_form_that_comes_too_late_to_open_is_offered_by_a_button(war, monkeypatch, slow):
    late = await (await war.bob.choices()).tap("Bid")
    monkeypatch.setattr("bot.ui.interactions.PATIENCE", 60)
    assert "✅" in await late.tap("Open the form", bennies=2)


async def test_somebody_over_the_rate_limit_is_refused_and_nobody_else(war, monkeypatch):
    monkeypatch.setattr(limits, "BURST", 1)
    monkeypatch.setattr(limits, "SECONDS_EACH", HOUR)
    await war.env.advance_time(HOUR)
    await war.bob.do("todo")
    assert "faster than Warroom allows" in await war.bob.refusal("nb pass")
    assert "faster than Warroom allows" in await war.bob.choices()
    await war.cat.do("nb pass")
    await war.env.advance_time(HOUR)
    await war.bob.do("nb pass")


async def test_one_refused_dm_does_not_silence_the_next(war):
    war.env.inject_error("POST", f"/channels/{war.bob.actor.user.dm_channel.id}/messages", status=413, code=40005)
    for _ in range(2):
        await war.ann.do("gm remind")
    assert sum("A reminder" in letter for letter in war.bob.inbox()) == 1


async def test_a_dm_names_whoever_it_mentions(war):
    await war.eve.do("campaign join", faction="Bob")
    assert f"Eve (<@{war.eve.id}>) asks to join Bob" in war.bob.inbox()[-1]


async def test_a_public_picture_is_acknowledged_in_public_and_posted_once(cogs, monkeypatch):
    monkeypatch.setattr("bot.ui.interactions.PATIENCE", 60)
    await cogs.set_up("frontline")
    await cogs.ann.do("gm start")
    posted = await cogs.bob.do("campaign map", post=True)
    assert (posted.message.ephemeral, len(posted.message.attachments), posted.result.followups) == (False, 1, [])


async def test_a_long_queue_for_new_dms_waits_in_the_database_and_loses_none(cogs, monkeypatch):
    await cogs.set_up()
    for name, value in {"AT_ONCE": 2, "SECONDS_EACH": 100}.items():
        monkeypatch.setattr(f"bot.courier.dms.{name}", value)
    await cogs.restart()
    await cogs.ann.do("gm start")
    assert sum(bool(player.inbox()) for player in cogs.players) == 2
    await cogs.env.advance_time(HOUR)
    assert all(player.inbox() for player in cogs.players)
