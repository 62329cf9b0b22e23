"""Campaigns through the real cogs: one by tapping alone, and one by typing."""

from io import BytesIO

from PIL import Image


async def begin(club, **settings):
    await club.set_up("battlefields", players=club.players[:3], **settings)
    await club.ann.tap("Name my Headquarters", name="Castle", leader="Queen Ann")
    await club.bob.tap("Name my Headquarters", name="Keep", leader="Lord Bob")
    await (await club.ann.status().tap("Start")).confirmed()


async def all_done(club):
    for player in club.players[:3]:
        await player.tap("Done")


async def announce(club):
    await all_done(club)
    await club.ann.tap("Announce")


async def report(player, **changed):
    bricks = await (await player.tap("Report the result", **changed)).tap("Next")
    assert not (await bricks.fill()).refused
    return bricks.prefilled()


async def test_a_campaign_by_tapping_with_a_raid_a_conquered_headquarters_and_a_refounded_one(club):
    ann, bob, cat = club.players[:3]
    await begin(club, rounds=4, alert=2, starting_glory=4)
    await ann.tap("Recruit", number=8)
    await bob.tap("Design a unit", name="Guard", number=5, value="1½")
    await bob.tap("New Battlefield · 1 Glory", name="Mill", suggestion="Sawmill")
    await bob.tap("Add Production", card="Mill", facility="Kennel", resource="Wolves", kind="unit")
    await bob.tap("Fortify", card="Mill")
    await cat.tap("Recruit", number=30)
    await cat.tap("Take back")
    locked = await (await cat.choices()).tap("Design a unit", name="Rider", needs=["Minifigs", "Horses"])
    assert "Horses: a Stable would allow it" in locked
    await all_done(club)
    assert await club.figures("budget") == {"Ann": 22, "Bob": 22.5, "Cat": 30}

    await ann.tap("Escapade: raid", target="Mill", hero="Robin")
    assert "May garrison: 5 × Guard" in await bob.tap("Set-up sheet")
    await ann.tap("Send attackers")
    await bob.tap("Choose defenders", some="3 Guard")
    sheet = club.posts()[-1]
    for line in ("Sawmill · Wood · 2 Workers · 2 loot items", "Weight 1 Wood", '3 × Guard · 1½ U" · Size 1'):
        assert line in sheet
    twice = await (await ann.choices()).tap("Report", winner="Ann", defenders=["2 × Guard lost", "3 × Guard lost"])
    assert "3 Guard fought, and the report has 5 casualties" in twice
    bricks = await report(ann, winner="Ann", defenders="2 × Guard lost", plunder="2 loot from Sawmill")
    assert {name: value for name, value in bricks.items() if value != "0"} == {
        "attacker_glory": "3",
        "defender_sacrifice": "3",
    }
    assert "2 loot from Sawmill" in await bob.choices()
    await bob.tap("Agree")
    assert "Sawmill at Mill" in await bob.tap("My resources")
    assert "used loot: Wood × 1" in await ann.tap("Design a unit", name="Ram", value=2, size=2, needs="Wood 1")
    await announce(club)
    assert "Ann carries off loot: Wood × 2" in "\n".join(club.posts())
    picture = [message for message in club.messages() if message.attachments][-1].attachments[0]
    assert Image.open(BytesIO(await picture.read())).width == 960

    for player in (bob, cat):
        await player.tap("Pass")
        await announce(club)

    await ann.tap("Assault", target="Keep")
    await bob.tap("Garrison only")
    await ann.tap("Send attackers", units=["Minifig", "Ram"])
    assert "3 treasures" in club.posts()[-1]
    await report(bob, winner="Ann", defenders="3 × Guard lost", attackers=["1 × Ram damaged 1"])
    await ann.tap("Agree")
    assert "Lord Bob escapes" in club.status()
    assert "Lord Bob recruits minifigs again" in await bob.tap("Refound my HQ")
    await bob.tap("Recruit", unit="Guard")
    assert "Mill · HQ · Production 3" in await bob.tap("My cards")
    await announce(club)
    assert "Ann wins the campaign" in club.posts()[-1]
    assert await club.figures("battlefields") == {"Ann": 2, "Bob": 1, "Cat": 1}
    assert await club.figures("budget") == {"Ann": 22 - 2 - 2 + 3, "Bob": 22.5 - 3 - 1.5, "Cat": 30}


async def test_every_typed_command(club):
    ann, bob, cat = club.players[:3]
    await begin(club, alert=3, starting_glory=9, starting_sacrifice=9)
    await cat.do("battlefields headquarters", name="Tower", rank="Great Leader")
    await ann.do("battlefields introduce", name="Pit", facility="Vat", resource="Goo", kind="material")
    assert await bob.complete("battlefields produce", "facility", "va") == ["Vat"]
    await ann.do("battlefields produce", card="Pit", facility="Stable")
    await ann.do("battlefields fortify", card="Pit")
    assert "1 Hazard Die" in await ann.do("battlefields walls", card="Castle", material="Stone", weight=1)
    assert await ann.complete("battlefields recruit", "needs", "Horses, goo") == ["Horses, Goo 1", "Horses, Goo 2"]
    await ann.do("battlefields recruit", name="Chariot", number=2, value=2.5, size=2, needs="Goo 1, Horses")
    await ann.do("battlefields recruit", name="Spearman", number=5)
    await ann.do("battlefields upgrade", unit="Spearman", name="Captain", value=2)
    await ann.do("battlefields disband", unit="Captain")
    await ann.do("battlefields takeback")
    await ann.do("battlefields give", unit="Spearman", to="Bob", number=2)
    assert "Goo · Weight 1" in await bob.do("battlefields resources", faction="Ann")
    card = await club.eve.do("battlefields card", name="pit")
    assert "Production 2 · the next costs 2 Glory" in card
    assert (await card.file()).startswith(b"\x89PNG")
    assert await bob.complete("battlefields card", "name", "pi") == ["Pit"]
    for player in (ann, bob, cat):
        await player.do("battlefields done")
    assert "2 × Spearman" in await bob.do("battlefields army")

    await ann.do("battlefields assault", target="Keep")
    await ann.do("battlefields deploy", units="1 Chariot, Captain")
    await bob.do("battlefields deploy", units="Spearman")
    assert "Garrison · units up to Size 2" in await cat.do("battlefields sheet")
    await ann.do("battlefields result", winner="Ann")
    await bob.do("battlefields dispute")
    changed = {"attackers": "Chariot damaged 2", "damage": "Lord Bob captured"}
    await ann.do("battlefields result", winner="Bob", settle=True, **changed)
    assert 'for 2 U"' in await ann.do("battlefields repair", unit="Chariot")
    assert "Give one of" in await ann.refusal("battlefields leader")
    await ann.do("battlefields leader", release="Bob")
    await ann.do("gm announce")

    await bob.do("battlefields quest", name="Lost Tomb", defender="Cat", hero="Marian", loot=1.5)
    await bob.do("battlefields deploy")
    await cat.do("battlefields deploy")
    await cat.do("battlefields result", winner="Bob")
    await bob.do("battlefields agree")
    await ann.do("gm announce")
    await cat.do("battlefields escapade", target="Pit", hero="Zorro")
    await cat.do("battlefields pass")
    assert await club.figures("budget") == {"Ann": 30 - 5 - 5 - 1 - 2, "Bob": 29.5, "Cat": 30}


async def test_halves_reach_the_ledger_the_standings_and_the_export(club):
    await begin(club)
    adjust = {"faction": "Bob", "reason": "Pizza"}
    assert '−2½: now 27½ U"' in await club.ann.do("gm adjust", figure="budget", amount=-2.5, **adjust)
    assert "27½ is the most" in await club.ann.refusal("gm adjust", figure="budget", amount=-28, **adjust)
    assert "whole numbers" in await club.ann.refusal("gm adjust", figure="glory", amount=0.5, **adjust)
    assert "−2½ · Correction: Pizza → 27½" in await club.bob.do("campaign ledger")
    assert '27½ U" (−2½)' in await club.bob.do("campaign standings")
    export = await (await club.bob.do("campaign export")).json()
    assert (export["ledger"][-1]["amount"], export["ledger"][-1]["balance"]) == (-2.5, 27.5)
    assert export["standings"][-1] == {"faction": "Bob", "battlefields": 1, "budget": 27.5, "glory": 2, "sacrifice": 2}


async def test_the_rules_keep_the_chapter_apart_from_our_house_rules(club):
    await begin(club)
    chapter, _, house = (await club.bob.do("campaign rules")).text.partition("Our house rules")
    assert "Mike Rayhawk" in chapter
    assert "The Offensive rotates" in house
    assert "rotates" not in chapter


async def test_an_army_of_one_kind_is_sent_without_picking_it(club):
    await begin(club)
    await club.ann.tap("Recruit", number=4)
    await all_done(club)
    await club.ann.tap("Assault", target="Keep")
    assert "You deploy 4 × Minifig, for 1 Glory" in await club.ann.tap("Send attackers")
    assert "No units from the Army" in club.posts()[-1]
