"""DM channels are opened once, and slowly."""

from bot.courier.dms import AT_ONCE, SECONDS_EACH


async def test_new_dms_are_paced_and_a_restart_opens_none_again(rig):
    bot, club, opened = rig.process(), rig.club(), rig.discord.rest.dms_opened
    await bot.start()
    await club.do(club.ann, "gm create", ruleset="nb", name="A crowd")
    players = range(club.ann, club.ann + AT_ONCE + 3)
    for user in players:
        await club.do(user, "campaign join", faction=f"Faction {user - club.ann}")
    start = club.command(club.ann, "gm start")
    started = await rig.discord.ask(start)
    if not started.saved:
        await rig.discord.ask(club.tap(club.ann, started, "Confirm"))
    await club.delivered()
    assert sorted(user for user, _ in opened) == list(players)
    assert opened[-1][1] - start.sent_at >= 3 * SECONDS_EACH
    await bot.kill()
    await bot.start()
    await club.do(club.ann, "gm remind")
    await club.delivered()
    assert all("A reminder" in club.inbox(user)[-1] for user in players)
    assert len(opened) == len(players)


async def test_a_quarantined_bot_says_so_pings_instead_and_still_writes_to_those_it_knows(rig):
    bot = rig.process()
    await bot.start()
    old = await rig.war()
    quarantine = rig.discord.rest.fault("POST /users/@me/channels", 403, 20026)
    new = await rig.war(acquainted=False)
    tries = len(quarantine.hits)
    for war in (new, old):
        await war.do(war.ann, "gm remind")
        await war.delivered()
    assert bot.log.count("Discord has quarantined this bot") == 1
    assert f"<@{new.bob}>" in new.status()
    assert (len(quarantine.hits), (await new.progress()).closed_until) == (tries, {})
    assert "A reminder" in old.inbox(old.bob)[-1]
