"""Whole campaigns by their buttons, menus and forms."""

from io import BytesIO

from PIL import Image


async def begin(cogs, players, **settings):
    await cogs.ann.do("gm create", ruleset="battlefields", name="Brik War")
    for player in players:
        form = await player.status().tap("Join")
        await form.fill(**{next(iter(form.fields)): player.actor.name})
    for setting, value in settings.items():
        page = await (await cogs.ann.choices()).tap("Settings", setting=setting)
        assert not (await page.fill(value=str(value))).refused
    await cogs.ann.tap("Name my Headquarters", name="Castle", leader="Queen Ann")
    await cogs.bob.tap("Name my Headquarters", name="Keep", leader="Lord Bob")
    await cogs.ann.tap("Start")


async def all_done(cogs):
    for player in cogs.players[:3]:
        await player.tap("Done")


async def announce(cogs):
    await all_done(cogs)
    await cogs.ann.tap("Announce")


async def report(player, **changed):
    bricks = await (await player.tap("Report with other Glory", **changed)).tap("Next")
    assert not (await bricks.fill()).refused
    return bricks.prefilled()


async def test_a_campaign_by_tapping_with_a_raid_a_conquered_headquarters_and_a_refounded_one(cogs):
    ann, bob, cat = cogs.players[:3]
    await begin(cogs, [ann, bob, cat], rounds=4, alert=2, starting_glory=4)
    await ann.tap("Recruit", number=8)
    await bob.tap("Design a unit", name="Guard", number=5, value="1½")
    await bob.tap("New Battlefield · 1 Glory", name="Mill", suggestion="Sawmill")
    await (await bob.tap("Add Production", card="Mill")).tap("Next", facility="Kennel", resource="Wolves", kind="unit")
    await bob.tap("Fortify Mill · 1 Sacrifice")
    await cat.tap("Recruit", number=30)
    await cat.tap("Take back")
    locked = await (await cat.choices()).tap("Design a unit", name="Rider", needs=["Minifigs", "Horses"])
    assert "Horses: a Stable would allow it" in locked
    await all_done(cogs)
    assert await cogs.figures("budget") == {"Ann": 22, "Bob": 22.5, "Cat": 30}

    await ann.tap("Escapade: raid", target="Mill", hero="Robin")
    assert "May garrison: 5 × Guard" in await bob.tap("Set-up sheet")
    assert "You deploy Robin, free" in await ann.tap("Choose attackers")
    await bob.tap("Choose defenders", some="3 Guard")
    sheet = cogs.posts()[-1]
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
    await announce(cogs)
    assert "Ann carries off loot: Wood × 2" in "\n".join(cogs.posts())
    picture = [message for message in cogs.messages() if message.attachments][-1].attachments[-1]
    assert Image.open(BytesIO(await picture.read())).width == 960

    for player in (bob, cat):
        await player.tap("Pass")
        await announce(cogs)

    await ann.tap("Assault", target="Keep")
    await bob.tap("Garrison only")
    assert "You deploy 8 × Minifig, Robin and Ram, for 2 Glory" in await ann.tap("Send all that can go · 2 Glory")
    assert "3 treasures" in cogs.posts()[-1]
    page = await bob.tap("Report", winner="Ann", defenders="3 × Guard lost", attackers="Ram damaged")
    await page.tap("Next", attackers_damaged="1 × Ram damaged 1½")
    assert "1 × Ram damaged 1½ · +4 Glory · +1 Sacrifice" in await ann.choices()
    await ann.tap("Agree")
    assert "Lord Bob escapes" in cogs.status()
    assert "Lord Bob recruits minifigs again" in await bob.tap("Refound my HQ")
    await bob.tap("Recruit", unit="Guard")
    assert "Mill · HQ · Production 3" in await bob.tap("My cards")
    await announce(cogs)
    assert "Ann wins the campaign" in cogs.posts()[-1]
    assert await cogs.figures("battlefields") == {"Ann": 2, "Bob": 1, "Cat": 1}
    assert await cogs.figures("budget") == {"Ann": 22 - 2 - 2 + 3, "Bob": 22.5 - 3 - 1.5, "Cat": 30}


async def test_a_war_of_two_ends_with_the_last_card_and_no_further_development(cogs):
    ann, bob = players = cogs.players[:2]
    await begin(cogs, players)
    await ann.tap("Recruit", number=30)
    for player in players:
        await player.tap("Done")
    await ann.tap("Assault")
    await ann.tap("Choose attackers")
    assert "No units from the Army" in cogs.posts()[-1]
    menu = await ann.tap("Report", winner="Ann")
    await (await (await menu.choose("7 × Minifig lost")).tap("Use what I chose")).confirmed()
    await bob.tap("Agree")
    await ann.tap("Announce")
    assert "Ann wins the campaign" in "\n".join(cogs.posts())
    assert await cogs.figures("sacrifice") == {"Ann": 2 + 7, "Bob": 2}


async def test_a_round_whose_attacker_has_nobody_to_send_opens_on_development(cogs):
    ann, bob = players = cogs.players[:2]
    await begin(cogs, players, budget=1)
    for _ in range(2):
        for player in players:
            await player.tap("Done")
    await ann.tap("Announce")
    assert "Bob had nobody to send" in cogs.status()
    assert "Done" in (await bob.choices()).labels
