"""Starting, stopping, and the gateway."""

import io
import re
import sys
import time

import pytest
from PIL import Image

from tests.support.standin.guard.sitecustomize import host_in
from tests.support.standin.process import WARROOM
from tests.support.standin.world import APPLICATION, EPHEMERAL, until


def test_the_guard_on_the_processes_knows_where_a_call_is_going():
    assert host_in("socket.getaddrinfo", ("localhost", 80, 0, 0, 0)) == "localhost"
    assert host_in("socket.connect", (None, ("127.0.0.1", 80))) == "127.0.0.1"
    assert host_in("open", ("warroom.db", "r", 0)) is None


async def test_start_up_registers_the_commands_and_prints_the_invite_link_and_an_upload_comes_from_the_cdn(wire):
    bot = wire.process()
    await bot.start()
    assert {"gm", "campaign", "nb", "todo", "roll", "help"} <= wire.discord.commands.keys()
    assert f"https://discord.com/oauth2/authorize?client_id={APPLICATION}&scope=bot+applications.commands" in bot.log
    assert "cannot work" not in bot.log

    war = await wire.war()
    await war.do(war.ann, "gm resolve")
    await war.do(war.ann, "nb attack", target="Bob")
    await war.do(war.ann, "battle void", reason="Rain")
    photo = io.BytesIO()
    Image.new("RGB", (64, 64)).save(photo, "PNG")
    announcement = await war.do(war.ann, "gm announce", photo=photo.getvalue())
    await war.delivered()
    assert announcement.flags == EPHEMERAL
    assert sum("photo" in file["filename"] for post in war.channel.posts() for file in post["attachments"]) == 1


async def test_starting_and_playing_import_nothing_that_only_pictures_sheets_or_shell_commands_need(wire):
    bot = wire.process(command=(sys.executable, "-X", "importtime", WARROOM))
    await bot.start()
    war = await wire.war()
    await war.do(war.bob, "nb pass")
    imported = set(re.findall(r"^import time:.*\| +(\w+)", bot.log, re.MULTILINE))
    assert {"discord", "aiosqlite"} <= imported
    assert not imported & {"PIL", "numpy", "matplotlib", "python_calamine", "xlsxwriter", "webencodings"}
    assert not imported & {"tqdm", "simcord", "asyncpg"}


async def test_a_failed_start_is_explained_without_the_token_that_the_error_quotes(wire):
    wire.discord.rest.fault("PUT /applications", 503)
    bot = wire.process()
    await bot.launch()
    assert await bot.exit_status() == 1
    assert "could not start: 503" in bot.log
    assert "Refused Bot [token]" in bot.log


async def test_a_slow_answer_is_acknowledged_privately_and_sigterm_finishes_it_and_its_notices(wire):
    bot = wire.process()
    await bot.start()
    war = await wire.war()
    slow = war.command(war.ann, "gm adjust", faction="Bob", figure="bennies", amount=7, reason="In hand")
    with wire.stalled():
        await wire.discord.send(slow)
        await until(lambda: slow.deferred)
        bot.terminate()

        async def turns_people_away():
            return "Not saved: Warroom is restarting" in (await war.ask(war.cat, "roll")).text

        await until(turns_people_away)
    assert await bot.exit_status() == 0
    assert (slow.saved, slow.flags) == (True, EPHEMERAL)
    assert any("In hand" in text for text in war.channel.texts())
    assert await wire.store.undelivered() == []


async def test_a_dropped_gateway_is_resumed_or_joined_anew_and_what_came_meanwhile_counts_once(wire):
    await wire.process().start()
    war, gateway = await wire.war(), wire.discord.gateway
    before = await war.number()
    gateway.cut()
    await war.do(war.bob, "nb pass")
    assert gateway.greetings == [("identify", "/gateway"), ("resume", "/resume")]

    gateway.cut(resumable=False)
    await until(lambda: gateway.sessions)
    await war.do(war.cat, "nb pass")
    assert gateway.greetings[2:] == [("resume", "/resume"), ("identify", "/gateway")]
    assert await war.number() == before + 2

    await war.do(war.ann, "gm pace", schedule="5m")
    await until(wire.store.pulses)
    away = wire.discord.rest.fault("GET /resume", "hang")
    gateway.cut()
    await until(lambda: away.hits)
    await wire.store.save_pulses([0], int(time.time()) - 600)
    await war.set_deadline(int(time.time()))
    away.mend()
    await until(lambda: "⏱️ The deadline is extended" in war.titles())
    assert "Declaration" in (await war.campaign()).game.when


@pytest.mark.parametrize("for_servers", [True, False])
async def test_start_up_names_in_one_line_the_settings_that_would_stop_the_bot_working(wire, for_servers):
    contexts = {"0": {}, "1": {}} if for_servers else {"1": {}}
    wire.discord.application |= {"integration_types_config": contexts, "bot_require_code_grant": True}
    wire.discord.application["interactions_endpoint_url"] = f"http://{wire.discord.address}/elsewhere"
    bot = wire.process()
    await bot.launch()
    [line] = await until(lambda: re.findall("Warroom cannot work.*\n", bot.log))
    assert ("Interactions Endpoint URL" in line, "Code Grant" in line) == (True, True)
    assert ("Guild Install" in line) != for_servers
