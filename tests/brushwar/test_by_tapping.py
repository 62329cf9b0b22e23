"""A whole Brush War by its buttons and forms."""

import re


async def objectives_of(cogs, holder):
    board = (await (await cogs.eve.do("campaign export")).json())["board"]
    return re.findall(r"(\w+) \(", next(lines[0] for heading, lines in board.items() if holder in heading))


async def report(cogs, faction, taken):
    await cogs.ann.tap("Report result", **{f"captured_{1 + ['Ann', 'Bob', 'Cat'].index(faction)}": taken})
    for player in cogs.players[:3]:
        await player.tap("Tick off losses", units=["1x T-55"])


async def test_from_joining_to_the_last_warlord_standing(cogs):
    ann, bob, cat = players = cogs.players[:3]
    await ann.do("gm create", ruleset="brushwar", name="Bush Fire")
    for player in players:
        form = await player.status().tap("Join")
        await form.fill(**{next(iter(form.fields)): player.actor.name})
    await ann.tap("Start")
    for player in players:
        await player.tap("Paste a list", units="2 t55")
    await report(cogs, "Bob", await objectives_of(cogs, "Cat"))
    assert "You confederate with Bob for good" in await cat.tap("Confederate with Bob")
    await bob.tap("Claim The Pillager")
    form = await (await bob.choices()).tap("Spend 3 Skill Points")
    assert "Level 1: deploy within 750 m" in [option["description"] for option in form.fields["once"]["options"]]
    await form.fill(thrice=["ENGINEER"])
    for player in (ann, cat):
        await player.tap("Save for later")
    await ann.tap("Announce")

    assert "Cat has your 50 Points" in await bob.tap("Pay a vassal", points=50)
    for player in players:
        await player.tap("Buy nothing")
    await report(cogs, "Cat", await objectives_of(cogs, "Ann"))
    await ann.tap("Refuse, and die")
    await bob.tap("Claim The Cruel")
    await bob.tap("Spend 5 Skill Points", thrice=["LOOTING"])
    await cat.tap("Save for later")
    await ann.tap("Announce")
    assert "Bob is the last warlord standing. Minor victory: Cat. Highest rank: Bob, at 2." in "\n".join(cogs.posts())
