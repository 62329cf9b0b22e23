"""NB with nothing but buttons, selects and forms."""

from tests.nb.three_rounds import check_the_end, check_the_worked_example, photo
from tests.support.scenes import to_muster


async def test_a_whole_campaign_by_taps_with_a_restart(cogs):
    ann, bob, cat, dee = cogs.players
    await ann.do("gm create", ruleset="nb", name="Brik War")
    for player in cogs.players:
        await (await player.status().tap("Join")).fill()
    for setting, value in (("first_offensive", "Ann"), ("end_rounds", 3)):
        desk = await (await ann.choices()).tap("Coordinator")
        await desk.tap("Settings", setting=setting, value=value)
    await ann.status().tap("Start")
    for player in cogs.players:
        await player.tap("Pass")
    await ann.tap("Attack", target="Bob")
    await bob.tap("Build the battlefield", budget=15, fortification="3x1, 1x2")
    open_form, old_panel = await (await cat.choices()).tap("Join the battle"), await dee.choices()
    await cogs.restart()
    assert "You field 12" in await open_form.fill(cost=12)
    assert "You stay out" in await old_panel.tap("Stay out")
    await ann.tap("Field an army", cost=15)
    await bob.tap("Field an army", cost=11)
    await ann.status().tap("Report the result", winners="Ann", survivors=6, loot=2)
    await bob.inbox()[-1].tap("Agree and tally", survivors=2, bennies=3, loot=1)
    await cat.tap("Agree and tally", survivors=0)
    await (await ann.tap("Train Specialists", specialty="Medic", number=2)).tap("Turn my Loot")
    await bob.tap("Turn my Loot")
    await check_the_worked_example(cogs)
    await ann.status().tap("Announce", story="Dawn.", photo=photo())
    assert cogs.messages()[-2].embeds[0].image.url

    await bob.tap("Bid", bennies=2)
    await cat.tap("Bid", bennies=3)
    await (await (await (await ann.choices()).tap("Coordinator")).tap("Resolve")).tap("Confirm")
    await cat.tap("Build the battlefield")
    await cat.tap("Field an army", cost=5)
    await bob.tap("Field an army", cost=5)
    await bob.tap("Report result", winner="Cataclysm")
    await cat.tap("Agree and tally", survivors=0)
    await bob.tap("Tally", survivors=0)
    await ann.tap("Announce")

    await bob.tap("Invade", target="Ann", budget=10)
    for player in (ann, cat, dee):
        await player.tap("Pass")
    await ann.tap("Build the battlefield")
    await ann.tap("Field an army", cost=6, reserve=["Medic", "Medic 2"])
    await bob.tap("Field an army", cost=10)
    await cat.tap("Stay out")
    await dee.tap("Stay out")
    await bob.tap("Report result", winner="Bob")
    await ann.tap("Agree and tally", survivors=1, casualties=["Medic 2 dead"])
    await bob.tap("Tally", survivors=4)
    await ann.tap("Announce")
    await check_the_end(cogs)


async def test_the_muster_forms_open_filled_in_with_the_full_budget(war):
    await to_muster(war)
    await war.bob.tap("Build the battlefield")
    assert 'You field 20 U"' in await war.ann.tap("Field an army")


async def test_a_rival_funds_a_penniless_defender_and_then_stays_out(war):
    ann, bob, cat, dee = war.players
    await ann.do("gm adjust", faction="Bob", figure="treasury", amount=-80, reason="Spent")
    await ann.tap("Invade", target="Bob")
    await ann.do("gm resolve")
    await bob.tap("Build the battlefield")
    await ann.tap("Field an army", cost=5)
    await dee.tap("Stay out")
    await cat.tap("Trade", partner="Bob", give="20 U")
    await cat.tap("Stay out")
    assert "find help or pass" in war.status()
    await bob.tap("Accept Cat")
    await bob.tap("Field an army", cost=5)
    assert "Round 1 · Battle" in war.status()
