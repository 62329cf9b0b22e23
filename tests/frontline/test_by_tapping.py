"""A whole campaign through the real cogs, with nothing but buttons, selects and forms."""


def maps_posted(cogs):
    return sum(file.filename.startswith("map") for message in cogs.messages() for file in message.attachments)


async def test_a_three_week_campaign_by_tapping_alone(cogs, fours):
    ann, bob, cat, dee = cogs.players
    await cogs.ann.do("gm create", ruleset="frontline", name="Meridian")
    for player in cogs.players:
        await player.status().tap("Join", faction=player.actor.name)
    desk = await (await ann.choices()).tap("Coordinator…")
    await desk.tap("Settings", setting="weeks", value="3")
    await cat.tap("Take a ready army", kind="airborne", name="Hawks")
    await dee.tap("Type my roster", units="Boyz, 600, Troops\nLootas, 200, Heavy, foot, 2")
    assert "Red · Ann and Cat" in cogs.status()
    await ann.status().tap("Start")
    assert maps_posted(cogs) == 1
    assert "Points in reserve: 100 HQ, 500 Troops and 500 Heavy Support" in bob.inbox()[-1]

    assert "Fort Aquila → Cinder Road → Glass Plain" in await ann.tap("Move", to="Glass Plain")
    assert "Glass Plain" in await cat.choices()
    assert "Glass Plain" not in await bob.choices()
    await bob.tap("Move", to="Salt Marsh")
    await cat.tap("Move", to="Necropolis")
    await dee.tap("Reinforce", units="Nobz, 300, Troops")
    assert "Hawks: Fort Aquila → Vigil → Long Moor → Necropolis" in cogs.posts()[-1]
    await ann.status().tap("Announce", story="The guns are still.")
    assert maps_posted(cogs) == 2

    await ann.tap("Move", to="Salt Marsh")
    await bob.tap("Dig in")
    await cat.tap("Clear a landing zone")
    await dee.tap("Hold")
    assert "Salt Marsh: Blue defends against Red" in cogs.posts()[-1]
    assert 'Works, held by Blue: 8" and 8" of tank traps' in ann.inbox()[-1]
    await ann.tap("Choose a bonus", bonus="Airstrike")
    await bob.tap("Choose a bonus", bonus="Preliminary Bombardment")
    await ann.do("gm set", setting="table_dice", value="on")
    assert "1 hit, on unit 2" in await bob.tap("Roll the bombardment", units=3, dice="1 6 2")
    await cogs.restart()
    await ann.tap("Report result", winner="Red")
    await bob.tap("Agree")
    await ann.tap("Losses")
    await bob.tap("Losses", destroyed=["Battle Tank", "Veterans"])
    await ann.status().tap("Announce", story="")
    assert "Red takes Salt Marsh" in cogs.posts()[-1]
    assert "Bob Army: Salt Marsh → Ice Road" in cogs.posts()[-1]

    assert "reinforce with Battle Tank (200)" in await bob.tap("Reinforce", replace=["Battle Tank"])
    await ann.tap("Move", to="Oracle")
    await cat.tap("Expand the landing zone")
    await dee.tap("Hold")
    await ann.status().tap("Announce", story="")
    assert "Ann and Cat share the victory" in cogs.posts()[-1]
    assert "Red wins, with 5 strongpoints and 8 territories" in cogs.posts()[-1]
    assert await cogs.figures("strongpoints") == {"Ann": 5, "Bob": 3, "Cat": 5, "Dee": 3}
    assert await cogs.figures("territories") == {"Ann": 8, "Bob": 4, "Cat": 8, "Dee": 4}
    assert await cogs.figures("victories") == {"Ann": 1, "Bob": 0, "Cat": 0, "Dee": 0}
