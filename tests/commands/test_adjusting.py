"""/gm adjust for many factions at once."""

import pytest


@pytest.fixture
async def war(cogs):
    await cogs.set_up()
    await cogs.ann.do("gm start")
    return cogs


def gift(faction, amount, figure="treasury"):
    return {"faction": faction, "figure": figure, "amount": amount, "reason": "A gift"}


async def test_several_factions_are_adjusted_in_one_post_and_undone_in_one_go(war):
    posts = len(war.posts())
    await war.ann.do("gm adjust", **gift(f"bob, Cat, <@{war.dee.id}> <@{war.bob.id}>", 5))
    assert await war.figures("treasury") == {"Ann": 80, "Bob": 85, "Cat": 85, "Dee": 85}
    [post] = war.posts()[posts:]
    assert "Treasury +5 for Bob (now 85), Cat (now 85) and Dee (now 85)." in post
    await war.ann.do("gm undo", reason="A slip")
    assert set((await war.figures("treasury")).values()) == {80}


async def test_it_is_all_or_nothing(war):
    await war.ann.do("gm adjust", **gift("Cat", -70))
    assert "Cat has 10" in await war.ann.refusal("gm adjust", **gift("everyone", -11))
    assert "Zed" in await war.ann.refusal("gm adjust", **gift("Bob, Zed", 1))
    await war.ann.tap("Adjust a figure", **gift(["everyone", "Bob"], -10))
    assert await war.figures("treasury") == {"Ann": 70, "Bob": 70, "Cat": 0, "Dee": 70}


async def test_a_list_is_completed_name_by_name(war):
    assert await war.ann.complete("gm adjust", "faction") == ["everyone", "Ann", "Bob", "Cat", "Dee"]
    assert await war.ann.complete("gm adjust", "faction", "Bob, c") == ["Bob, Cat"]


async def test_a_side_is_its_factions_and_its_own_figure_changes_once(cogs):
    await cogs.set_up("frontline")
    await cogs.ann.do("gm start")
    side = (await cogs.ann.complete("gm adjust", "faction"))[1]
    seen = await cogs.ann.do("gm adjust", **gift(side, 7, "Troops reserve"))
    assert seen.text.count("Troops reserve +7") == 1
    await cogs.ann.do("gm adjust", **gift("everyone", -1_000_000, "Troops reserve"))
    assert "now" not in cogs.posts()[-1]
    ledgers = [(await (await player.do("campaign export")).json())["ledger"] for player in cogs.players]
    gifts = [[entry["faction"] for entry in ledger if entry["amount"] == 7] for ledger in ledgers]
    assert sorted(gifts) == [[], [], [side], [side]]
    assert all("now 0 points" in player.inbox()[-1] for player in cogs.players)


async def test_the_longest_list_of_factions_is_picked_from_pages(cogs):
    await cogs.set_up("club", players=[cogs.add(f"Warband number {number:02} of the Waste") for number in range(64)])
    await cogs.ann.do("gm start")
    menu = await (await cogs.ann.choices()).tap("Adjust a figure")
    form = await (await menu.choose("everyone")).tap("Use what I chose")
    await form.fill(amount=2, reason="A gift")
    assert list((await cogs.figures("points")).values()) == [2] * 64
    assert cogs.posts()[-1].count("(now 2)") == 64
