"""A deadline that an outage has left too near."""

import pytest

from bot.store.database import StorageError
from bot.times.moments import HOUR, MINUTE
from tests.support.cog_harness import CogHarness
from tests.support.scenes import hours_left


@pytest.mark.parametrize(
    ("minutes_down", "minutes_left", "hours_then"), [(360, 1, 24), (10, 25, 24), (360, 35, 0), (3, 10, 0)]
)
async def test_an_outage_that_leaves_under_half_an_hour_extends_the_deadline_at_once(
    war, minutes_down, minutes_left, hours_then
):
    await war.ann.do("gm pace", schedule="48h")
    await war.env.advance_time(48 * HOUR - (minutes_down + minutes_left) * MINUTE)
    await war.restart(downtime=minutes_down * MINUTE)
    assert ("Declaration" in war.status(), int(hours_left(war))) == (True, hours_then)
    await war.env.advance_time(HOUR)
    assert sum("The deadline is extended" in post for post in war.posts()) == bool(hours_then)
    assert ("Offence" in war.status()) != bool(hours_then)


async def test_a_near_deadline_set_after_a_quiet_week_is_enforced(war):
    await war.env.advance_time(7 * 24 * HOUR)
    await war.ann.do("gm deadline", when="in 10 minutes")
    await war.env.advance_time(10 * MINUTE)
    assert "Offence" in war.status()


async def test_a_gateway_that_returns_just_before_the_deadline_extends_it(war):
    await war.ann.do("gm pace", schedule="48h")
    await war.env.advance_time(47 * HOUR)
    war.env.bot.deadlines.connected.clear()
    await war.env.advance_time(58 * MINUTE)
    with war.env._bot_scope():  # SimCord has no public way to resume the gateway.
        war.env.bot.dispatch("shard_resumed", 0)
    await war.env.settle(idle=0.0005)
    assert ("Declaration" in war.status(), hours_left(war)) == (True, 24)


async def test_a_database_that_returns_just_before_the_deadline_extends_it(war, monkeypatch):
    async def unreachable(*_, **__):
        raise StorageError("PostgreSQL cannot be reached")

    await war.ann.do("gm pace", schedule="48h")
    await war.env.advance_time(48 * HOUR - 30 * MINUTE)
    with monkeypatch.context() as outage:
        outage.setattr(war.env.bot.campaigns.store, "pulses", unreachable)
        await war.env.advance_time(10 * MINUTE)
    await war.env.advance_time(HOUR)
    assert ("Declaration" in war.status(), round(hours_left(war))) == (True, 23)


@pytest.mark.parametrize(
    ("minutes_down", "minutes_left", "extended"), [(355, 5, True), (355, 29, True), (355, 35, False), (3, 10, False)]
)
@pytest.mark.parametrize("part", ["database", "server"])
async def test_the_databases_outage_or_one_servers_extends_a_deadline_too(
    war, monkeypatch, part, minutes_down, minutes_left, extended
):
    async def unreachable(*_, **__):
        raise StorageError("unreachable")

    await war.ann.do("gm pace", schedule="48h")
    await war.env.advance_time(48 * HOUR - (minutes_down + minutes_left) * MINUTE)
    with monkeypatch.context() as outage:
        if part == "database":
            outage.setattr(war.env.bot.campaigns.store, "_run", unreachable)
        else:
            await tell_of(war, "guild_unavailable")
        await war.env.advance_time(minutes_down * MINUTE)
    if part == "server":
        await tell_of(war, "guild_available")
    await war.env.advance_time(HOUR)
    assert sum("The deadline is extended" in post for post in war.posts()) == extended
    assert ("Declaration" in war.status()) == extended


async def test_a_deadline_that_passes_while_its_server_is_unavailable_is_extended_and_no_other(war):
    other = CogHarness(war.env, "Other")
    await other.set_up(first_offensive="Ann")
    await other.ann.do("gm start")
    for cogs in (war, other):
        await cogs.ann.do("gm pace", schedule="48h")
    await tell_of(war, "guild_unavailable")
    await war.env.advance_time(49 * HOUR)
    assert ("Declaration" in war.status(), round(hours_left(war))) == (True, 23)
    assert "Offence" in other.status()


async def tell_of(cogs, event):
    with cogs.env._bot_scope():  # SimCord has no public way to make a server unavailable.
        cogs.env.bot.dispatch(event, cogs.env.bot.get_guild(cogs.guild.id))
    await cogs.env.settle(idle=0.0005)
