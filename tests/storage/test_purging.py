from simcord.backend.serializers import guild_create_payload
from sqlalchemy import select

from bot.campaigns.commands.lifecycle import Create
from bot.campaigns.privacy import Privacy
from bot.store.tables import metadata
from bot.times.moments import DAY
from tests.support.cog_harness import CogHarness
from tests.support.service_harness import GM


async def campaigns_in(cogs):
    return await cogs.env.bot.campaigns.store.count_campaigns(cogs.guild.id)


async def remove_bot(cogs):
    cogs.env.backend.remove_guild(cogs.guild.id)
    await cogs.env.settle()


async def test_a_server_is_purged_thirty_days_after_it_removes_the_bot_and_no_other_is(war):
    other = CogHarness(war.env, "Other")
    await other.set_up()
    await war.ann.ask("gm delete")
    await remove_bot(war)
    await war.env.advance_time(20 * DAY)
    await war.restart()
    await war.env.advance_time(9 * DAY + 3600)
    assert await campaigns_in(war) == 1
    await war.env.advance_time(DAY)
    assert (await campaigns_in(war), await campaigns_in(other)) == (0, 1)

    await other.ann.do("gm delete")
    await war.env.advance_time(15 * DAY)
    for table in metadata.sorted_tables:
        assert table.name == "pulse" or await war.env.bot.campaigns.store.database.run(select(table)) == []


async def test_a_removal_while_the_bot_is_down_counts_from_its_return(war):
    await war.env.bot.release()
    await remove_bot(war)
    await war.restart(downtime=100 * DAY)
    await war.env.advance_time(29 * DAY)
    assert await campaigns_in(war) == 1
    await war.env.advance_time(2 * DAY)
    assert await campaigns_in(war) == 0


async def test_a_server_that_invites_the_bot_back_keeps_its_campaigns(war):
    backend = war.env.backend
    guild = backend.get_guild(war.guild.id)
    await remove_bot(war)
    await war.env.advance_time(29 * DAY)
    guild.channel_ids.clear()
    backend.guilds[guild.id] = guild
    backend.emit("GUILD_CREATE", guild_create_payload(backend, guild))
    await war.env.settle()
    await remove_bot(war)
    await war.env.advance_time(29 * DAY)
    assert await campaigns_in(war) == 1


async def test_no_outage_purges_anything(war):
    await war.restart(downtime=100 * DAY)
    war.env.backend.emit("GUILD_DELETE", {"id": str(war.guild.id), "unavailable": True})
    war.env.inject_error("GET", f"/guilds/{war.guild.id}", status=404, code=10004, times=None)
    await war.env.advance_time(100 * DAY)
    assert war.env.bot.get_guild(war.guild.id).unavailable
    assert await campaigns_in(war) == 1


async def test_nothing_is_purged_until_discord_itself_says_that_the_bot_is_out(war):
    war.env.backend.emit("GUILD_DELETE", {"id": str(war.guild.id)})
    war.env.inject_error("GET", f"/guilds/{war.guild.id}", status=503, times=3)
    await war.env.advance_time(70 * DAY)
    assert war.env.bot.get_guild(war.guild.id) is None
    assert sum(request.path == f"/guilds/{war.guild.id}" for request in war.env.http_requests) >= 4
    assert await campaigns_in(war) == 1


async def test_a_process_leaves_the_servers_of_other_shards_alone(service):
    await service.do(GM, Create("nb", "Test"))
    privacy = Privacy(service.campaigns.writer)
    for is_ours, overdue in ((False, []), (True, []), (False, []), (True, [1])):
        assert await privacy.take_attendance([], lambda guild, answer=is_ours: answer) == overdue
        service.time += 31 * DAY
