"""Heavy work, through the real process and its real worker."""

from contextlib import suppress

import psutil

from tests.heavy.samples import wide_ods
from tests.support.standin.world import until


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


async def test_a_stopped_bot_takes_its_worker_with_it_and_leaves_no_warning(wire):
    bot, players = wire.process(), wire.players()
    await bot.start()
    assert (await players.ask(players.ann, "template", kind="prices")).message["attachments"]
    children = psutil.Process(bot.pid).children()
    bot.terminate()
    assert await bot.exit_status() == 0
    await until(lambda: all(map(is_gone, children)))
    assert ("Warning" in bot.log, "Traceback" in bot.log) == (False, False)


async def test_play_goes_on_past_a_bomb_and_a_flood_and_the_worker_does_not_outlive_a_kill(wire):
    bot = wire.process()
    await bot.start()
    war, players = await wire.war(), wire.players()
    await players.do(players.ann, "gm create", ruleset="brushwar", name="Target")
    assert psutil.Process(bot.pid).children() == []
    refusal = await players.ask(players.ann, "gm import", kind="prices", file=wide_ods())
    assert (refusal.refused, "memory" in refusal.text) == (True, True)

    flood = [war.command(war.cat, "campaign chronicle") for _ in range(55)]
    await wire.discord.ask(*flood, todo := war.command(war.bob, "todo"))
    assert not todo.refused
    assert {"still working on your last" in exchange.text for exchange in flood} == {True, False}

    children = psutil.Process(bot.pid).children()
    assert children
    await bot.kill()
    await until(lambda: all(map(is_gone, children)))
