"""Consent, warnings and changed answers, through the real cogs."""

from tests.support.scenes import to_muster


async def to_battle(cogs):
    """Ann attacks Bob over 5 Loot. He has his Hero."""
    await to_muster(cogs)
    await cogs.bob.do("nb battlefield", fortification="5")
    await cogs.ann.do("nb army", cost=10)
    await cogs.bob.do("nb army", cost=8, reserve="Hero")
    await cogs.ann.do("gm resolve")


async def test_fortification_999_and_a_forfeit_mint_nothing(war):
    await to_muster(war)
    assert (await war.bob.do("nb battlefield", fortification="999")).text.count("counts as Fortification 10") == 1
    assert "Allow Bob's claim" in war.ann.inbox()[-1].labels
    await war.bob.do("nb army", cost=1)
    await war.ann.do("battle forfeit")
    await war.ann.do("gm resolve")
    assert (await war.figures("treasury"))["Bob"] == 80


async def test_a_refused_claim_is_allowed_by_the_coordinator(war):
    await war.cat.do("nb invade", target="Bob")
    await war.ann.do("gm resolve")
    await war.bob.do("nb battlefield", fortification="30")
    await war.cat.do("nb refuse")
    assert "The coordinator to allow or refuse Bob's claim" in war.status()
    await war.ann.tap("Allow Bob's claim")
    assert "30 Loot so far" in war.status()


async def test_a_second_tally_changes_only_what_it_names(war):
    await to_battle(war)
    assert "Give your survivors" in await war.bob.refusal("nb tally", loot=2)
    await war.bob.do("nb tally", survivors=4, bennies=1, loot=2, casualties="Hero dead")
    assert "3 survivors, 1 Benny left, 2 Loot and Hero of Bob dead" in await war.bob.do("nb tally", survivors=3)
    assert "3 survivors, 1 Benny left and 2 Loot." in await war.bob.do("nb tally", casualties="none")
    assert (await war.bob.ask("nb tally")).prefilled() == {"survivors": "3", "bennies": "1", "loot": "2"}


async def test_a_second_army_changes_only_what_it_names(war):
    await to_muster(war)
    await war.bob.do("nb battlefield", fortification="0")
    assert "cost" in (await war.bob.ask("nb army")).fields
    assert "Give the cost" in await war.bob.refusal("nb army", reserve="Hero")
    await war.bob.do("nb army", cost=18, reserve="Hero")
    assert '20 U" with Hero of Bob and 1 extra Loot' in await war.bob.do("nb army", loot=1)
    assert '7 U" with Hero of Bob and 1 extra Loot' in await war.bob.do("nb army", cost=5)


async def test_a_second_invasion_keeps_its_budget(war):
    await war.bob.do("nb invade", target="Ann", budget=7)
    assert 'invade Cat, with a budget of 7 U"' in await war.bob.do("nb invade", target="Cat")


async def test_a_replaced_offer_keeps_its_other_half_and_is_shown_before_it_is_accepted(war):
    await war.cat.do("nb trade offer", partner="Bob", give="10 U")
    assert '10 U" for 70 U"' in await war.cat.do("nb trade offer", partner="Bob", want="70 U")
    await war.cat.do("nb trade offer", partner="Bob", give="1 U")
    assert '1 U" for 70 U"' in await war.bob.ask("nb trade accept")
    assert (await war.figures("treasury"))["Bob"] == 80
    assert (await war.cat.ask("nb trade offer", partner="Bob")).prefilled() == {"give": '1 U"', "want": '70 U"'}
    assert '1 U" for nothing' in await war.cat.do("nb trade offer", partner="Bob", want="none")
    assert '2 U" for nothing' in await war.cat.tap("Trade", partner="Dee", give="2 U")


async def test_starting_units_are_agreed_or_put_to_the_coordinator(cogs):
    await cogs.set_up(players=[cogs.ann, cogs.bob], first_offensive="Ann")
    await cogs.bob.do("nb reserve add", kind="MOC", name="Doom", cost=1, size=99)
    assert 'Doom (MOC, size 99", 99 U")' in await cogs.ann.ask("gm start")
    await cogs.ann.do("nb reserve agree")
    assert "has begun" in await cogs.ann.ask("gm start")
    assert 'Doom · MOC, size 99", 1 U"' in await cogs.ann.do("nb reserve show")


async def test_a_campaign_is_ended_in_its_set_up(cogs):
    await cogs.set_up()
    await cogs.ann.do("gm end")
    assert "ends without a winner" in cogs.posts()[-1]


async def test_a_removed_players_invasion_does_not_run(war):
    await war.bob.do("nb invade", target="Cat")
    await war.ann.do("gm people remove", user=war.bob)
    await war.ann.do("gm resolve")
    assert "Round 1 · Offence" in war.status()


async def test_a_lone_bid_is_asked_about_and_another_is_not(war):
    assert "even if nobody else bids" in await war.bob.ask("nb bid", bennies=2)
    await war.ann.do("gm adjust", faction="Cat", figure="bennies", amount=-3, reason="Spent")
    assert "you lose 3 Bennies for nothing" in await war.bob.ask("nb bid", bennies=3)


async def test_a_defender_reads_what_its_forfeit_costs(war):
    await war.cat.do("nb invade", target="Bob")
    await war.ann.do("gm resolve")
    assert "You are eliminated" in await war.bob.ask("battle forfeit")


async def test_a_changed_last_result_keeps_loot_and_casualties_and_a_cataclysm_asks_about_the_loot(war):
    await to_battle(war)
    await war.ann.do("nb result", winner="Ann")
    await war.ann.do("nb tally", survivors=5, loot=1)
    await war.bob.do("nb tally", survivors=2, loot=2, casualties="Hero dead")
    await war.ann.do("gm announce")
    await war.ann.do("nb result", winner="Bob", settle=True)
    assert "You have 4 Loot" in await war.bob.choices()
    assert "Hero of Bob · Hero, dead" in await war.bob.do("nb reserve show")
    await war.ann.do("nb result", winner="cataclysm", settle=True)
    assert "Ann and Bob to say what Loot was carried off" in war.status()
    assert "1 Loot carried off and Hero of Bob dead" in await war.bob.do("nb tally", loot=1)
    await war.ann.do("gm resolve")
    await war.ann.do("gm announce")
    assert await war.figures("treasury") == {"Ann": 69, "Bob": 71, "Cat": 80, "Dee": 80}


async def test_a_changed_report_keeps_its_allies_only_with_their_winner(war):
    await to_muster(war)
    await war.bob.do("nb battlefield", fortification="0")
    for player in war.players:
        await player.do("nb army", cost=5)
    await war.cat.do("nb result", winner="Cat", allies="Dee")
    assert "stands as it was" in await war.cat.do("nb result", winner="cat")
    settle = await (await war.ann.choices()).tap("Coordinator…")
    assert (await settle.tap("Settle the result")).prefilled() == {"winner": ["Cat"], "allies": ["Dee"]}
    assert "You report: Bob wins." in await war.cat.do("nb result", winner="Bob")


async def test_a_coordinator_who_allows_her_own_claim_does_so_in_public(war):
    await war.bob.do("nb invade", target="Ann")
    await war.ann.do("gm resolve")
    await war.ann.do("nb battlefield", fortification="999")
    await war.bob.do("nb refuse")
    await war.ann.do("nb allow")
    assert "The coordinator allows Ann's claim to Fortification 999" in war.posts()[-1]


async def test_loot_is_asked_for_again_when_a_cataclysm_is_changed_to_a_win(war):
    await to_battle(war)
    await war.ann.do("nb result", winner="cataclysm")
    await war.ann.do("nb tally", survivors=5, loot=1)
    await war.bob.do("nb tally", survivors=2)
    await war.ann.do("nb result", winner="Ann", settle=True)
    assert "Ann and Bob to say what Loot was claimed" in war.status()
    await war.bob.do("nb tally", loot=2)
    await war.ann.do("gm resolve")
    assert "Loot: Ann 3 and Bob 2." in war.status()
