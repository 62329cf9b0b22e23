"""Discord fails, and play goes on."""

import pytest

from bot.jobs import FIRST_RETRY
from tests.support.standin.world import until

pytestmark = pytest.mark.asyncio(loop_scope="module")

MOVED_ON = ["⏩ Round 1 · Declaration: the coordinator moves on", "🕊️ No Invasion, no Escapade", "⚔️ Ann attacks Bob"]


async def move_on(war):
    await war.do(war.ann, "gm resolve")
    await war.do(war.ann, "nb attack", target="Bob")


def told(war, text):
    return sum(text in letter for letter in war.inbox(war.ann))


@pytest.mark.parametrize("kind", [429, 500, 503, "reset", "lost"])
async def test_after_a_passing_fault_every_post_arrives_once_and_in_order(running, kind):
    war = await running.war()
    before, fault = war.titles(), running.discord.rest.fault(war.posting, kind, times=1)
    await war.do(war.ann, "gm resolve")
    await until(lambda: fault.hits)
    await war.do(war.ann, "nb attack", target="Bob")
    await war.delivered()
    assert war.titles() == before + MOVED_ON
    assert "Muster" in war.status()


async def test_a_retry_comes_by_itself_after_a_pause(running):
    war = await running.war()
    fault = running.discord.rest.fault(war.posting, 503, times=2)
    await war.give("Bob", 1)
    await until(lambda: len(fault.hits) == 2)
    assert fault.hits[1] - fault.hits[0] >= FIRST_RETRY


@pytest.mark.parametrize("kind", [500, "reset", "lost"])
async def test_an_answer_gets_through_a_passing_fault(running, kind):
    war = await running.war()
    before, answer = await war.number(), war.command(war.bob, "nb pass")
    fault = running.discord.rest.fault(f"POST /interactions/{answer.id}", kind, times=1)
    assert (await running.discord.ask(answer)).saved
    assert (len(fault.hits), await war.number()) == (1, before + 1)


async def test_a_stuck_channel_delays_neither_another_campaign_nor_its_own_dms(running):
    stuck, other = await running.war(), await running.war()
    before, fault = stuck.titles(), running.discord.rest.fault(stuck.posting, "hang")
    await stuck.do(stuck.ann, "gm resolve")
    await until(lambda: fault.hits)
    await stuck.do(stuck.ann, "nb attack", target="Bob")
    await move_on(other)
    await other.delivered()
    await until(lambda: "build the battlefield" in stuck.inbox(stuck.bob)[-1])
    assert (other.titles()[-3:], stuck.titles()) == (MOVED_ON, before)
    fault.mend()
    await stuck.delivered()
    assert stuck.titles() == before + MOVED_ON


async def test_a_stuck_dm_does_not_delay_the_channel(running):
    war = await running.war()
    fault = running.discord.rest.fault(f"POST /channels/{running.discord.dm(war.ann).id}/", "hang")
    await war.do(war.ann, "gm resolve")
    await war.do(war.ann, "gm remind")
    await until(lambda: fault.hits)
    await war.do(war.ann, "nb attack", target="Bob")
    await until(lambda: "Muster" in "".join(war.channel.texts()) and war.titles()[-3:] == MOVED_ON)
    fault.mend()
    await war.delivered()
    assert "Muster" in war.status()


async def test_a_deleted_channel_is_given_up_and_the_campaign_can_move(running):
    war, discord = await running.war(), running.discord
    del discord.channels[war.channel.id]
    assert (await discord.ask(discord.command(war.bob, discord.dm(war.bob), "nb pass"))).saved
    await war.delivered()
    assert told(war, "Its channel is gone. Use /gm move") == 1
    war.channel = discord.add_channel(war.channel.guild)
    await war.do(war.ann, "gm move")
    await war.delivered()
    assert "Ann, Cat and Dee to declare" in war.status()


async def test_an_archived_thread_is_reopened_and_a_locked_one_reported(running):
    war = await running.war(thread=True)
    war.channel.archived = True
    await war.do(war.bob, "nb pass")
    await war.delivered()
    assert (war.channel.archived, "Ann, Cat and Dee to declare" in war.status()) == (False, True)
    war.channel.archived = war.channel.locked = True
    await move_on(war)
    await war.delivered()
    assert told(war, "Its thread is locked") == 1


@pytest.mark.parametrize(("code", "trouble"), [(50001, "cannot see its channel"), (50013, "lacks a permission")])
async def test_a_missing_permission_is_reported_once_and_nothing_is_retried(running, code, trouble):
    war = await running.war()
    fault = running.discord.rest.fault(war.posting, 403, code)
    for _ in range(2):
        await war.give("Bob", 1)
        await war.delivered()
    assert (told(war, trouble), len(fault.hits)) == (1, 2)
    fault.mend()
    await move_on(war)
    await war.delivered()
    assert war.titles()[-3:] == MOVED_ON


async def test_closed_dms_are_tried_once_and_give_way_to_a_ping(running):
    war = await running.war()
    fault = running.discord.rest.fault(f"POST /channels/{running.discord.dm(war.bob).id}/", 403, 50007)
    await war.do(war.ann, "gm remind")
    await move_on(war)
    await war.delivered()
    assert len(fault.hits) == 1
    assert f"<@{war.bob}> you are wanted" in war.status()


async def test_somebody_who_has_left_the_server_loses_their_seat(running):
    war = await running.war()
    running.discord.leavers.add(war.dee)
    await war.do(war.ann, "gm remind")

    async def has_gone():
        return war.dee not in (await war.campaign()).desk.seats

    await until(has_gone)
    await war.delivered()
    assert "Ann, Bob and Cat to declare" in war.status()
