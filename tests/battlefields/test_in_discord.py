"""Typed commands, and what the shared ones show of a Battlefields campaign, through the real cogs."""


async def begin(cogs, **settings):
    await cogs.set_up("battlefields", players=cogs.players[:3], **settings)
    await cogs.ann.tap("Name my Headquarters", name="Castle", leader="Queen Ann")
    await cogs.bob.tap("Name my Headquarters", name="Keep", leader="Lord Bob")
    await (await cogs.ann.status().tap("Start")).confirmed()


async def test_a_priced_button_on_the_status_spends_only_for_its_own_side(cogs):
    ann, bob, cat = players = cogs.players[:3]
    await begin(cogs, starting_glory=4)
    assert "Production and Fortification are under My choices. Done is final." in cogs.status()
    for player in players:
        await player.do("battlefields recruit", name="Spearman", number=5)
        await player.status().tap("Done")
    assert "A Raid or a Quest sends a Hero for loot" in cogs.status()
    await ann.do("battlefields assault", target="Keep")
    before, send = await cogs.revisions(), "Send all that can go · 1 Glory"
    assert "You owe no answer now" in await cat.status().tap(send)
    for player, label in ((bob, send), (ann, "Garrison only · free")):
        assert f"“{label}” is not open to you now" in await player.status().tap(label)
    assert await cogs.revisions() == before
    assert "You deploy 5 × Spearman, for 1 Glory." in await ann.status().tap(send)
    assert "You deploy 5 × Spearman, free." in await bob.status().tap("Garrison only · free")


async def test_no_name_of_a_hero_makes_an_id_on_the_status_too_long_for_discord(cogs):
    await begin(cogs)
    await cogs.ann.do("gm resolve")
    hero = "A" + '"' * 31
    await cogs.ann.do("battlefields quest", name="Tomb", defender="Cat", hero=hero)
    room_for_larger_numbers = 20
    assert max(len(control["custom_id"]) for control in cogs.ann.status().controls) + room_for_larger_numbers <= 100
    assert "You deploy A" in await cogs.ann.status().tap("Send the Hero alone · free")


async def test_every_typed_command(cogs):
    ann, bob, cat = cogs.players[:3]
    await begin(cogs, alert=3, starting_glory=9, starting_sacrifice=9)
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
    card = await cogs.eve.do("battlefields card", name="pit")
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
    await (await (await bob.ask("battlefields deploy")).fill()).confirmed()
    await cat.do("battlefields deploy")
    await cat.do("battlefields result", winner="Bob")
    await bob.do("battlefields agree")
    await ann.do("gm announce")
    await cat.do("battlefields escapade", target="Pit", hero="Zorro")
    await cat.do("battlefields pass")
    assert await cogs.figures("budget") == {"Ann": 30 - 5 - 5 - 1 - 2, "Bob": 29.5, "Cat": 30}


async def test_halves_reach_the_ledger_the_standings_and_the_export(cogs):
    await begin(cogs)
    adjust = {"faction": "Bob", "reason": "Pizza"}
    assert '−2½: now 27½ U"' in await cogs.ann.do("gm adjust", figure="budget", amount=-2.5, **adjust)
    assert "27½ is the most" in await cogs.ann.refusal("gm adjust", figure="budget", amount=-28, **adjust)
    assert "whole numbers" in await cogs.ann.refusal("gm adjust", figure="glory", amount=0.5, **adjust)
    assert "−2½ · Correction: Pizza → 27½" in await cogs.bob.do("campaign ledger")
    assert '27½ U" (−2½)' in await cogs.bob.do("campaign standings", text=True)
    export = await (await cogs.bob.do("campaign export")).json()
    assert (export["ledger"][-1]["amount"], export["ledger"][-1]["balance"]) == (-2.5, 27.5)
    assert export["standings"][-1] == {"faction": "Bob", "battlefields": 1, "budget": 27.5, "glory": 2, "sacrifice": 2}


async def test_the_rules_keep_the_chapter_apart_from_our_house_rules(cogs):
    await begin(cogs)
    chapter, _, house = (await cogs.bob.do("campaign rules")).text.partition("Our house rules")
    assert "Mike Rayhawk" in chapter
    assert "The Offensive rotates" in house
    assert "rotates" not in chapter


async def test_a_report_at_a_quest_battlefield_completes_only_what_is_there(cogs, caplog):
    ann, _, cat = cogs.players[:3]
    await begin(cogs)
    await ann.do("gm resolve")
    await ann.do("battlefields quest", name="Tomb", defender="Cat", hero="Robin")
    await ann.do("battlefields deploy")
    await cat.do("battlefields deploy")
    typed = {"winner": "Ann", "plunder": "Loot lost to both"}
    assert await ann.complete("battlefields result", "attackers", **typed) == ["1 × Robin lost"]
    assert await ann.complete("battlefields result", "damage", attackers="Robin", **typed) == []
    assert "incident" not in caplog.text.lower()
