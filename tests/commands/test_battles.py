from tests.support.scenes import DAY, hours_left, to_battle, to_muster


async def test_a_date_is_proposed_and_accepted_and_shown_and_holds_off_the_deadline(war):
    await to_battle(war)
    await war.ann.do("gm pace", schedule="48h")
    assert "no battle" in await war.cat.refusal("battle date", when="in 2 days")
    await war.ann.tap("Propose a date", when="10 Jan noon London")
    assert "already said yes" in await war.ann.refusal("battle accept")
    await war.bob.inbox()[-1].tap("Accept the date")
    assert "<t:1768046400:f> (<t:1768046400:R>), agreed by Ann and Bob" in war.status()
    assert hours_left(war) == 9 * 24 + 12 + 48
    await war.ann.do("gm remind")
    assert "<t:1768046400:f>" in war.bob.inbox()[-1]


async def test_a_button_does_not_accept_a_later_proposal(war):
    await to_battle(war)
    await war.ann.do("battle date", when="in 2 days")
    panel = await war.bob.choices()
    await war.ann.do("battle date", when="in 3 days")
    assert "no longer open" in await panel.tap("Accept the date")


async def test_a_postponed_battle_loses_its_date_and_gets_its_time_again(war):
    await to_battle(war)
    await war.ann.do("gm pace", schedule="48h")
    assert "No date has been agreed" in await war.bob.refusal("battle postpone")
    await war.ann.do("battle date", when="in 1 hour")
    await war.bob.do("battle accept")
    await war.env.advance_time(DAY)
    await war.bob.do("battle postpone")
    assert ("📅" in war.status(), hours_left(war)) == (False, 48)


async def test_a_forfeit_gives_the_win_away_and_only_the_coordinator_can_order_anothers(war):
    await to_battle(war)
    assert "not your faction" in await war.bob.refusal("battle forfeit", faction="Ann")
    assert "Confirm" in (await war.bob.ask("battle forfeit")).labels
    await war.ann.do("battle forfeit", faction="Bob")
    assert "by order of the coordinator" in war.posts()[-2]
    assert await war.figures("territories") == {"Ann": 2, "Bob": 1, "Cat": 1, "Dee": 1}


async def test_a_voided_battle_is_refunded(war):
    await to_muster(war)
    await war.ann.do("battle void", reason="Snow")
    assert "Reason: Snow" in war.posts()[-1]
    assert set((await war.figures("treasury")).values()) == {80}
    assert "Announcement" in war.status()


async def test_a_date_needs_the_defenders_consent_and_a_players_zone_is_their_own(war):
    await to_muster(war)
    await war.bob.do("nb battlefield", fortification="0")
    await war.cat.do("nb army", cost=1)
    await war.cat.do("battle date", when="Sat 2pm Tokyo")
    await war.ann.do("battle accept")
    assert "proposed by Cat and Ann" in war.status()
    assert "Name the time zone" in await war.ann.refusal("gm pace", schedule="Fri 20:00")
