"""Two things at once have one outcome, and nothing reaches what is not its sender's."""

import asyncio
import json
import time

import pytest

from tests.support.standin.world import buttons_of

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def openings(war):
    return [record.opened for record in await war.records() if record.opened]


async def to_battle(war):
    await war.do(war.ann, "gm resolve")
    await war.do(war.ann, "nb attack", target="Bob")
    await war.do(war.bob, "nb battlefield", fortification="0")
    for user in (war.ann, war.bob):
        await war.do(user, "nb army", cost=10)
    await war.do(war.ann, "gm resolve")


def forged(custom_id, **changes):
    kind, campaign, *rest = json.loads(custom_id)
    if "actor" in changes:
        rest[1] = changes["actor"]
    return json.dumps([kind, changes.get("campaign", campaign), *rest])


async def test_a_double_tap_on_confirm_closes_one_step(running):
    war = await running.war()
    question = await war.ask(war.ann, "gm resolve")
    taps = [war.tap(war.ann, question, "Confirm") for _ in range(5)]
    await running.discord.ask(*taps)
    assert sorted(tap.saved for tap in taps) == [False] * 4 + [True]
    assert await openings(war) == [(1, "Declaration"), (1, "Offence")]


async def test_a_repeated_interaction_counts_once_whether_it_comes_at_once_or_later(running):
    war = await running.war()
    before = await war.number()
    gift = war.command(war.ann, "gm adjust", faction="Bob", figure="bennies", amount=2, reason="A gift")
    assert (await running.discord.ask(gift, gift)).saved
    await war.delivered()
    second_answer = running.discord.rest.fault(f"POST /interactions/{gift.id}", 400, 40060)
    while not second_answer.hits:
        await running.discord.send(gift)
        await war.ask(war.bob, "todo")
    assert await war.number() == before + 1


@pytest.mark.parametrize(("bobs_winner", "disputes"), [("Ann", 0), ("Bob", 1)])
async def test_two_reports_of_one_battle_are_one_result_or_one_dispute(running, bobs_winner, disputes):
    war = await running.war()
    await to_battle(war)
    reports = [war.command(war.ann, "nb result", winner="Ann"), war.command(war.bob, "nb result", winner=bobs_winner)]
    await running.discord.ask(*reports)
    await war.delivered()
    assert all(report.saved for report in reports)
    assert sum("You confirm: Ann wins" in report.text for report in reports) == 1 - disputes
    assert [war.status().count(words) for words in ("reports:", "Disputed by")] == [1, disputes]


@pytest.mark.parametrize("lead", [0.5, 0.002, -0.002])
async def test_a_bid_that_races_the_deadline_is_spent_if_and_only_if_it_was_acknowledged(running, lead):
    war = await running.war()
    for name in ("Bob", "Cat"):
        await war.give(name, 3)
    await war.do(war.ann, "gm pace", schedule="5m")
    deadline = int(time.time()) + 2
    await war.set_deadline(deadline)
    await running.wake_clock()
    await asyncio.sleep(deadline - lead - time.time())
    bid = await war.ask(war.bob, "nb bid", bennies=2)
    await war.reaches("Offence")
    spent = [entry.amount for entry in await war.entries() if "bid" in entry.reason]
    assert (spent, bid.refused) == (([-2], False) if bid.saved else ([], True))
    assert await openings(war) == [(1, "Declaration"), (1, "Offence")]


async def test_forged_and_replayed_ids_get_nowhere(running):
    war, other, discord = await running.war(), await running.war(), running.discord
    await war.give("Bob", 3)
    await war.give("Cat", 3)
    panel = await war.ask(war.bob, "todo")
    form = next(link for label, link in panel.buttons.items() if label.startswith("Bid"))
    button = next(link for link in panel.buttons.values() if '"Pass"' in link)
    assert (await discord.ask(discord.form(war.bob, war.channel, form, bennies="1"))).saved
    confirm = (await war.ask(war.ann, "gm resolve")).buttons["Confirm"]
    theirs = (await other.campaign()).id
    await war.delivered()
    before = await war.number(), await other.number()
    attempts = [
        discord.tap(war.cat, war.channel, button),
        discord.form(war.cat, war.channel, form, bennies="1"),
        discord.tap(war.bob, war.channel, forged(button, actor=3)),
        discord.tap(war.bob, war.channel, forged(button, actor=0)),
        discord.tap(war.bob, war.channel, forged(button, campaign=theirs)),
        discord.tap(war.bob, discord.dm(war.bob), forged(button, campaign=theirs)),
        discord.tap(other.bob, other.channel, button),
        discord.tap(other.bob, other.channel, buttons_of(war.channel.statuses()[0])["Standings"]),
        discord.tap(war.bob, war.channel, confirm),
        discord.tap(war.ann, other.channel, forged(confirm, campaign=theirs)),
        *(discord.tap(war.bob, war.channel, forged(button, campaign=number)) for number in (-1, 2**40, 2**70)),
        *(discord.tap(war.bob, war.channel, junk) for junk in ("", "[]", '["tap"]', "[" * 100)),
    ]
    await discord.ask(*attempts)
    assert [attempt.payload["data"] for attempt in attempts if not attempt.refused] == []
    assert (await war.number(), await other.number()) == before

    assert (await discord.ask(discord.tap(war.ann, war.channel, confirm))).saved
    after = await war.number()
    replays = [discord.tap(war.ann, war.channel, confirm), discord.form(war.bob, war.channel, form, bennies="1")]
    await discord.ask(*replays)
    assert ([replay.refused for replay in replays], await war.number()) == ([True, True], after)


async def test_commands_aimed_at_another_faction_campaign_or_server_get_nowhere(running):
    war, other, discord = await running.war(), await running.war(), running.discord
    discord.admins.add(other.ann)
    before, gift = await war.number(), {"faction": "Bob", "figure": "bennies", "amount": 9, "reason": "Mine"}
    attempts = [
        war.command(war.bob, "gm adjust", **gift),
        war.command(war.bob, "nb attack", target="Cat"),
        war.command(war.bob, "battle forfeit", faction="Cat"),
        war.command(other.bob, "nb pass"),
        war.command(other.ann, "gm adjust", **gift),
        discord.command(war.ann, discord.add_channel(other.channel.guild), "gm move"),
        discord.command(war.ann, discord.add_channel(war.channel.guild), "gm resolve"),
        discord.command(7, discord.dm(7), "campaign export"),
    ]
    await discord.ask(*attempts)
    assert [attempt.text for attempt in attempts if not attempt.refused] == []
    assert await war.number() == before
