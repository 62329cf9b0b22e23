"""A backup put back within the minutes for which Discord remembers a nonce."""

import sqlite3
from contextlib import closing


async def test_what_follows_a_restored_backup_is_not_dropped_as_a_repeat(rig):
    bot = rig.process()
    await bot.start()
    war = await rig.war()
    with closing(sqlite3.connect(rig.folder / "warroom.db")) as live, closing(sqlite3.connect(":memory:")) as backup:
        live.backup(backup)
        await war.do(war.ann, "gm remind")
        await war.give("Bob", 1)
        await war.delivered()
        await bot.kill()
        backup.backup(live)
    await bot.start()
    await war.do(war.ann, "gm remind")
    await war.give("Cat", 2)
    await war.delivered()
    *_, post, status = war.channel.texts()
    assert ("Cat" in post, "to declare" in status) == (True, True)
    assert sum("A reminder" in letter for letter in war.inbox(war.bob)) == 2
    assert rig.discord.rest.repeats_dropped == 0
