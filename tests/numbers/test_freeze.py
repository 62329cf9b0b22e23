"""Ann coordinates and plays. Once she has seen a rival's queue, her own is fixed for the round."""

import pytest

from tests.numbers.test_in_discord import on_the_map


@pytest.mark.parametrize("look_in", ["Orders", "Battle"])
async def test_an_emergency_look_fixes_the_queue_for_the_round_but_leaves_the_fight_to_be_played(cogs, look_in):
    ann, bob, cat = await on_the_map(cogs)
    for command in ("gm start", "gm resolve", "gm resolve"):
        await ann.do(command)
    await ann.do("numbers order", location="Mill", order="Move Points", to="Ford", points=15)
    await ann.do("numbers done", by_turns=True)
    await cat.do("numbers order", location="Citadel", order="Build")
    if look_in == "Orders":
        assert "Citadel: Build" in await ann.do("gm look", faction="Cat", reason="A fault")
    await ann.do("gm resolve")
    await bob.do("numbers react", reaction="Confront")
    if look_in == "Battle":
        assert "Citadel: Build" in await ann.do("gm look", faction="Cat", reason="A fault")

    assert "frozen" in await ann.refusal("numbers order", location="Keep", order="Mobilise")
    assert "frozen" in await ann.refusal("numbers queue", clear=True)
    assert "frozen" in await ann.refusal("numbers done")
    assert "Other orders" not in (await ann.tap("More")).labels
    await bob.tap("Report result", destroyed=1, survivors=1)
    await ann.tap("Agree")
    assert "to announce the results" in cogs.status()

    await ann.do("gm undo", reason="Mistyped", to="Round 1 · Battle")
    assert "frozen" in await ann.refusal("numbers queue", mobilise="Keep")
    await ann.do("numbers result", destroyed=0, survivors=15, settle=True)
    if "to resolve the step" in cogs.status():
        await ann.do("gm resolve")
    await ann.do("gm announce")
    await ann.do("gm resolve")
    assert "Queued" in await ann.do("numbers order", location="Keep", order="Mobilise")
