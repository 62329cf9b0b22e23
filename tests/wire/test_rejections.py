"""Each of Discord's refusals is met in its own way, and leaves a line in the log."""

import io

import pytest
from PIL import Image

from tests.support.standin.world import APPLICATION, EPHEMERAL, until

pytestmark = pytest.mark.asyncio(loop_scope="module")

TOO_LONG = {"_errors": [{"code": "BASE_TYPE_MAX_LENGTH", "message": "Too long:\nIn Secret: plans"}]}
BAD_BODY = {"embeds": {"0": {"description": TOO_LONG}}}
LOGGED = "(status 400, code 50035, embeds.0.description BASE_TYPE_MAX_LENGTH)."
NO_FILES = "Discord would not take the picture or file"


def dm_route(war, user):
    return f"POST /channels/{war.discord.dm(user).id}/"


def reminders(war, user):
    return sum("A reminder" in letter for letter in war.inbox(user))


async def remind(war):
    await war.do(war.ann, "gm remind")
    await war.delivered()


async def test_a_refused_post_or_dm_is_logged_by_status_code_and_field_without_its_content(running):
    war, [bot] = await running.war(), running.processes
    for route in (war.posting, dm_route(war, war.bob)):
        running.discord.rest.fault(route, 400, 50035, times=1, errors=BAD_BODY)
    await war.do(war.ann, "gm adjust", faction="Bob", figure="bennies", amount=1, reason="Secret plans")
    await remind(war)
    campaign = (await war.campaign()).id
    assert f"Discord did not take a post of campaign {campaign} {LOGGED}" in bot.log
    assert f"Discord did not take a DM of campaign {campaign} {LOGGED}" in bot.log
    assert "Secret" not in bot.log


async def test_a_refused_answer_is_logged_and_its_sender_told_that_it_may_be_saved(running):
    war, [bot] = await running.war(), running.processes
    answer = war.command(war.bob, "campaign export")
    route = f"PATCH /webhooks/{APPLICATION}/{answer.payload['token']}"
    running.discord.rest.fault(route, 400, 50035, times=1, errors=BAD_BODY)
    assert "(error 50035), though your command may have been saved" in (await running.discord.ask(answer)).text
    assert f"which may have been saved {LOGGED}" in bot.log


@pytest.mark.parametrize(("status", "code"), [(400, 40004), (403, 40004), (403, 40333), (403, 40003), (403, 0)])
async def test_a_temporary_refusal_loses_no_post_and_shuts_no_dm(running, status, code):
    war, [bot] = await running.war(), running.processes
    faults = [running.discord.rest.fault(route, status, code) for route in (war.posting, dm_route(war, war.bob))]
    await war.give("Bob", 7)
    await war.do(war.ann, "gm remind")
    met = f"campaign {(await war.campaign()).id} met status {status}, code {code}"
    await until(lambda: all(fault.hits for fault in faults) and met in bot.log)
    for fault in faults:
        fault.mend()
    await war.do(war.cat, "nb pass")
    await war.delivered()
    assert (sum("A gift" in text for text in war.channel.texts()), reminders(war, war.bob)) == (1, 1)
    assert not any("cannot post" in letter for letter in war.inbox(war.ann))


@pytest.mark.parametrize(("code", "arrive"), [(50007, 0), (50278, 0), (50009, 1)])
async def test_only_two_codes_mean_that_dms_are_closed(running, code, arrive):
    war = await running.war()
    running.discord.rest.fault(dm_route(war, war.bob), 403, code, times=1)
    await remind(war)
    await remind(war)
    assert reminders(war, war.bob) == arrive


async def test_a_dm_channel_that_the_bot_cannot_reach_is_opened_anew(running):
    war = await running.war()
    running.discord.rest.fault(dm_route(war, war.bob), 403, 50001, times=1)
    await remind(war)
    assert reminders(war, war.bob) == 1
    assert [user for user, _ in running.discord.rest.dms_opened if user in war.users.values()] == [war.bob]


async def test_when_only_uploads_are_refused_the_words_of_a_post_still_go(running):
    war, photo = await running.war(), io.BytesIO()
    running.discord.no_uploads.add(war.channel.guild)
    Image.new("RGB", (64, 64)).save(photo, "PNG")
    await war.do(war.ann, "gm resolve")
    await war.do(war.ann, "nb attack", target="Bob")
    await war.do(war.ann, "battle void", reason="Rain")
    await war.do(war.ann, "gm announce", story="It poured", photo=photo.getvalue())
    await war.delivered()
    [post] = [post for post in war.channel.posts() if NO_FILES in post["content"]]
    assert "It poured" in str(post["embeds"])
    assert "attachment://" not in str(post["embeds"])
    assert (await war.progress()).trouble == ""


async def test_when_only_uploads_are_refused_the_words_of_an_answer_still_go(running):
    war = await running.war()
    running.discord.no_uploads.add(war.channel.guild)
    answer = await war.ask(war.bob, "campaign export")
    assert (NO_FILES in answer.text, answer.refused, answer.flags) == (True, False, EPHEMERAL)
    assert answer.message["embeds"]


async def test_a_coordinator_with_closed_dms_hears_of_a_lost_post_once_at_their_next_command(running):
    war, rest = await running.war(), running.discord.rest
    rest.fault(dm_route(war, war.ann), 403, 50007)
    broken = rest.fault(war.posting, 403, 50013)
    await war.give("Bob", 1)
    await war.delivered()
    broken.mend()
    assert "missed a post" not in (await war.ask(war.bob, "todo")).text
    assert "Brik War missed a post\nWarroom lacks a permission" in (await war.do(war.ann, "nb pass")).text
    await war.delivered()
    assert "missed a post" not in (await war.ask(war.ann, "todo")).text


async def test_a_coordinator_who_had_the_dm_is_warned_only_of_later_losses(running):
    war = await running.war()
    running.discord.rest.fault(war.posting, 403, 50013)
    warned = []
    for _ in range(2):
        await war.give("Bob", 1)
        await war.delivered()
        warned.append("missed a post" in (await war.ask(war.ann, "todo")).text)
    assert warned == [False, True]
