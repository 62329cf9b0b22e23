"""A backup put back within the minutes for which Discord remembers a nonce."""

import asyncio

from bot.store.opening import open_database
from tests.support.standin.process import WARROOM


async def test_what_follows_a_restored_backup_is_not_dropped_as_a_repeat(wire):
    bot = wire.process()

    async def warroom(*words):
        return await (
            await asyncio.create_subprocess_exec(WARROOM, *words, cwd=wire.folder, env=bot.environment)
        ).wait()

    await bot.start()
    war = await wire.war()
    await war.delivered()
    assert await warroom("backup", "copy.db") == 0
    await war.give("Bob", 1)
    await war.do(war.ann, "gm remind")
    await war.give("Bob", 1)
    await war.delivered()

    await wire.store.database.close()
    assert await warroom("restore", "copy.db") == 1
    await bot.kill()
    assert await warroom("restore", "copy.db") == 0
    wire.store.__init__(await open_database(wire.url))
    try:
        await bot.start()
        await war.do(war.ann, "gm remind")
        await war.give("Cat", 2)
        await war.delivered()
    finally:
        await wire.store.database.close()
    texts = war.channel.texts()
    assert "Cat's bennies" in [text for text in texts if "Correction" in text][-1]
    assert "to declare" in war.status()
    assert sum("restored from a backup" in text for text in texts) == 1
    assert sum("A reminder" in letter for letter in war.inbox(war.bob)) == 2
    assert wire.discord.rest.repeats_dropped == 0
