"""DM channels are opened once, and slowly."""

from bot.courier.dms import AT_ONCE, SECONDS_EACH


async def test_new_dms_are_paced_and_a_restart_opens_none_again(wire):
    bot, players, opened = wire.process(), wire.players(), wire.discord.rest.dms_opened
    await bot.start()
    await players.do(players.ann, "gm create", ruleset="nb", name="A crowd")
    crowd = range(players.ann + 1, players.ann + AT_ONCE + 4)
    for user in crowd:
        await players.do(user, "campaign join", faction=f"Faction {user - players.ann}")
    start = players.command(players.ann, "gm start")
    started = await wire.discord.ask(start)
    if not started.saved:
        await wire.discord.ask(players.tap(players.ann, started, "Confirm"))
    await players.delivered()
    assert sorted(user for user, _ in opened) == list(crowd)
    assert opened[-1][1] - start.sent_at >= 3 * SECONDS_EACH
    await bot.kill()
    await bot.start()
    await players.do(players.ann, "gm remind")
    await players.delivered()
    assert all("A reminder" in players.inbox(user)[-1] for user in crowd)
    assert len(opened) == len(crowd)


async def test_a_quarantined_bot_says_so_pings_instead_and_still_writes_to_those_it_knows(wire):
    bot = wire.process()
    await bot.start()
    old = await wire.war()
    quarantine = wire.discord.rest.fault("POST /users/@me/channels", 403, 20026)
    new = await wire.war(acquainted=False)
    tries = len(quarantine.hits)
    for war in (new, old):
        await war.do(war.ann, "gm remind")
        await war.delivered()
    assert bot.log.count("Discord has quarantined this bot") == 1
    assert f"<@{new.bob}>" in new.status()
    assert (len(quarantine.hits), (await new.progress()).closed_until) == (tries, {})
    assert "A reminder" in old.inbox(old.bob)[-1]
