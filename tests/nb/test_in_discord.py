"""NB through the real cogs."""

import io

from PIL import Image

from tests.nb.three_rounds import check_the_end, check_the_worked_example, photo
from tests.support.cog_harness import text_of
from tests.support.refusals import not_allowed
from tests.support.scenes import to_battle, to_muster


async def test_a_whole_campaign_by_commands_with_a_restart(cogs):
    ann, bob, cat, dee = cogs.players
    await cogs.set_up(first_offensive="Ann", end_rounds=3)
    await ann.do("gm start")
    for player in cogs.players:
        await player.do("nb pass")
    await ann.do("nb attack", target="bob")
    await bob.do("nb battlefield", budget=15, fortification="3x1, 1x2")
    await cat.do("nb army", cost=12)
    await cogs.restart()
    assert "the budget is 15" in await ann.refusal("nb army", cost=16)
    await ann.do("nb army", cost=15)
    await bob.do("nb army", cost=11)
    await dee.do("nb pass")
    await ann.do("nb result", winner="Ann")
    await ann.do("nb tally", survivors=6, loot=2)
    await bob.do("nb tally", survivors=2, bennies=3, loot=1)
    await cat.do("nb tally", survivors=0)
    await ann.do("nb upgrade specialist", specialty="Medic", number=2)
    await ann.do("nb pass")
    await bob.do("nb pass")
    await check_the_worked_example(cogs)
    await ann.do("gm announce")

    await bob.do("nb bid", bennies=2)
    await cat.do("nb bid", bennies=3)
    await ann.do("gm resolve")
    assert await cogs.figures("bennies") == {"Ann": 0, "Bob": 1, "Cat": 0, "Dee": 0}
    await cat.do("nb battlefield", fortification="0")
    await cat.do("nb army", cost=5)
    await bob.do("nb army", cost=5)
    await bob.do("nb result", winner="cataclysm")
    await cat.do("nb tally", survivors=0)
    await bob.do("nb tally", survivors=0)
    await ann.do("gm announce")

    await bob.do("nb invade", target="Ann", budget=10)
    await ann.do("gm resolve")
    await ann.do("nb battlefield", fortification="0")
    await ann.do("nb army", cost=6, reserve="Medic, Medic 2", largest=2)
    await bob.do("nb army", cost=10)
    await ann.do("gm resolve")
    await bob.do("nb result", winner="Bob")
    await ann.do("nb tally", survivors=1, casualties="Medic 2 dead")
    await bob.do("nb tally", survivors=4)
    await ann.do("gm announce")
    await check_the_end(cogs)


async def test_scene_one_an_invasion_is_sealed_then_proclaimed_with_its_precedence(war):
    assert await war.bob.complete("nb invade", "target") == ["Ann", "Cat", "Dee"]
    assert await war.bob.complete("nb invade", "target", "c") == ["Cat"]
    posts = war.posts()
    receipt = await war.bob.do("nb invade", target="Cat")
    assert receipt.message.ephemeral
    assert "You invade Cat" in receipt
    await war.ann.do("nb invade", target="Dee")
    await war.cat.do("nb pass")
    question = await war.dee.ask("nb pass")
    assert "Yours is the last answer" in question
    assert war.posts() == posts
    await question.tap("Confirm")
    assert "INVASION! Ann marches on Dee" in war.posts()[-1]
    assert "Ann held the offence most recently" in war.posts()[-1]
    assert "Cat" not in war.posts()[-1]


async def test_scene_two_bids_by_dm_stay_secret_until_the_reveal(cogs):
    await cogs.set_up(first_offensive="Ann")
    await cogs.ann.do("gm start")
    for name in ("Bob", "Cat"):
        await cogs.ann.do("gm adjust", faction=name, figure="bennies", amount=3, reason="A gift")
    await cogs.ann.do("gm remind")
    assert all("Your move: declare" in player.inbox()[0] for player in cogs.players)
    assert "You bid 3 Bennies" in await cogs.bob.inbox()[-1].tap("Bid", bennies=3)
    assert "You bid 2 Bennies" in await cogs.cat.dm("nb bid", bennies=2)
    assert "Ann and Dee to declare" in cogs.status()
    for command in ("campaign status", "campaign history", "campaign standings", "campaign ledger"):
        assert "You bid" not in await cogs.ann.do(command)
    assert "Bob answered." not in await cogs.ann.do("campaign history")
    assert await cogs.figures("bennies") == {"Ann": 0, "Bob": 3, "Cat": 3, "Dee": 0}
    await cogs.ann.do("gm resolve")
    assert "ESCAPADE! Bob hosts" in cogs.posts()[-1]
    assert "Cat · 2 Bennies" in cogs.posts()[-1]


async def test_scene_three_the_announcement_has_the_story_photo_changes_and_who_is_next(war):
    await war.ann.do("gm resolve")
    await war.ann.do("nb attack", target="Bob")
    await war.bob.do("nb battlefield", fortification="2")
    await war.ann.do("nb army", cost=10)
    await war.bob.do("nb army", cost=10)
    await war.ann.do("gm resolve")
    assert "to report the result" in await war.ann.refusal("gm announce")
    await war.ann.do("nb result", winner="Bob")
    await war.ann.do("nb tally", survivors=1)
    await war.bob.do("nb tally", survivors=5)
    assert "cannot read that file as a picture" in await war.ann.refusal("gm announce", photo=("a.jpg", b"text"))
    await war.ann.do("gm announce", story="The pirates held the bridge.", photo=photo())
    post = war.messages()[-2]
    for expected in (
        "The pirates held the bridge.",
        "Bob won",
        "Bob has the offence",
    ):
        assert expected in text_of(post)
    assert '2 territories (+1), 74 U" (−6)' in post.attachments[1].description
    picture = await post.attachments[0].read()
    assert post.embeds[0].image.url.endswith(post.attachments[0].filename)
    assert Image.open(io.BytesIO(picture)).size == (1600, 1200)
    assert b"Secret Camera" not in picture


async def test_the_reserve_and_its_upgrades(cogs):
    ann, bob = cogs.ann, cogs.bob
    await cogs.set_up(players=[ann, bob], first_offensive="Ann")
    await ann.do("nb reserve hero", name="Warhead")
    for name in ("Medic", "Cook", "Spare"):
        await ann.do("nb reserve add", kind="Specialist", name=name)
    await ann.do("nb reserve add", kind="MOC", name="Tank", size=3)
    await ann.do("nb reserve remove", unit="spare")
    await ann.do("gm start")
    await ann.do("gm resolve")
    await ann.do("nb handover", to="Bob")
    await bob.do("nb attack", target="Ann")
    await ann.do("nb battlefield", fortification="6")
    assert await ann.complete("nb army", "reserve", "Medic, t") == ["Medic, Tank"]
    await ann.do("nb army", cost=0, reserve="Warhead, Medic, Cook, Tank")
    await bob.do("nb army", cost=5)
    await ann.do("nb result", winner="Ann")
    await bob.do("nb tally", survivors=0)
    await ann.do("nb tally", survivors=3, casualties="Warhead dead, Tank damaged 1", prizes="Cart 1")
    await bob.do("nb allow")
    await ann.do("nb upgrade revive", unit="war")
    await ann.do("nb upgrade sidegrade", unit="Cook", specialty="Sniper")
    await ann.do("nb upgrade hero", unit="Medic", name="Doc")
    await ann.do("nb upgrade repair", unit="Tank")
    await ann.do("nb upgrade enlarge", unit="Tank")
    board = await bob.do("nb reserve show")
    for line in (
        "Warhead · Hero, 2",
        "Doc · Hero, 2",
        "Sniper · Specialist",
        'Tank · MOC, size 4", 4',
        "Cart · Captured",
    ):
        assert line in board


async def test_a_trade_is_offered_by_command_and_accepted_from_a_dm_in_a_later_step(war):
    await war.ann.do("nb trade offer", partner="Bob", give="5 U", want="1 Benny")
    await war.ann.do("nb trade offer", partner="Cat", give="1 U")
    await war.cat.do("nb trade cancel")
    panel = war.bob.inbox()[-1]
    await war.ann.do("gm resolve")
    await panel.tap("Accept Ann's offer")
    await war.dee.do("nb trade offer", partner="Cat", give="2 U")
    await war.cat.do("nb trade accept", partner="Dee")
    assert await war.figures("treasury") == {"Ann": 75, "Bob": 85, "Cat": 82, "Dee": 78}


async def test_a_dispute_goes_to_the_coordinator_who_settles_it_though_she_plays(war):
    await war.bob.do("nb invade", target="Ann", budget=5)
    await war.ann.do("gm resolve")
    await war.ann.do("nb army", cost=5)
    await war.bob.do("nb army", cost=5)
    await war.ann.do("gm resolve")
    await war.ann.do("nb result", winner="Ann")
    await war.bob.do("nb dispute")
    assert "The coordinator to settle the dispute" in war.status()
    assert "Settle the result" in war.ann.inbox()[-1].labels
    await war.bob.do("nb wisg", dice="2 5")
    assert "what Ann says goes" in war.posts()[-1]
    await war.bob.do("nb agree")
    assert not_allowed("coordinator") in await war.bob.refusal("nb result", winner="Bob", settle=True)
    await war.ann.do("nb result", winner="cataclysm", settle=True)
    assert "settles the result" in war.posts()[-1]


async def test_a_typed_tally_does_not_confirm_a_changed_report_unseen(war):
    await to_battle(war)
    await war.ann.do("nb result", winner="Bob")
    await war.ann.do("nb result", winner="cataclysm")
    question = await war.bob.ask("nb tally", survivors=3)
    assert "as it now stands: a cataclysm" in question
    await war.ann.do("nb result", winner="Ann")
    assert "as it now stands: Ann wins" in await question.tap("Confirm")
    assert "Confirmed" not in war.status()


async def test_a_hero_can_be_ticked_in_the_army_form_as_it_opens(war):
    await to_muster(war)
    await war.bob.do("nb battlefield", fortification="0")
    assert 'You field 20 U" with Hero of Bob' in await war.bob.tap("Field an army", reserve="Hero of Bob")


async def test_a_defender_without_an_army_is_awaited_after_the_outsiders_defaults(war):
    await war.ann.do("gm adjust", faction="Bob", figure="treasury", amount=-80, reason="Robbed")
    await war.ann.do("nb invade", target="Bob")
    await war.ann.do("gm resolve")
    await war.bob.do("nb battlefield", fortification="0")
    await war.ann.do("nb army", cost=5)
    await war.ann.do("gm resolve")
    assert "Bob to find help or pass" in war.status()
    await war.bob.tap("Pass")
    assert (await war.figures("territories"))["Bob"] == 0
