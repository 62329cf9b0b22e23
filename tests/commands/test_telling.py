"""/gm tell, and the reading of "whom" that it shares with /gm adjust."""

import pytest

from tests.nb.three_rounds import photo

SECRET = "You may field no tanks."


async def knows(member, text=SECRET):
    """Return the ways in which a member can read a text."""
    places = {
        "dm": "\n".join(seen.text for seen in member.inbox()),
        "history": await member.history(),
        "export": (await (await member.do("campaign export")).file()).decode(),
        "notices": (await (await (await member.do("todo")).tap("More…")).tap("My notices")).text,
    }
    return {place for place, content in places.items() if text in content}


async def readers(cogs, text=SECRET):
    assert not any(text in post for post in cogs.posts())
    known = {member.actor.name: await knows(member, text) for member in cogs.everyone}
    assert all(len(places) in (0, 4) for places in known.values()), known
    return [name for name, places in known.items() if places]


@pytest.fixture
async def war(cogs):
    await cogs.set_up()
    await cogs.ann.do("gm start")
    return cogs


async def test_a_message_reaches_its_factions_and_nobody_else(war):
    await war.ann.do("gm people coordinator", user=war.eve)
    receipt = await war.ann.do("gm tell", faction="bob, Cat; Bob", text=SECRET, photo=photo())
    assert "on its way to Bob and Cat." in receipt
    assert await readers(war) == ["Bob", "Cat"]
    [letter] = [seen for seen in war.bob.inbox() if SECRET in seen]
    assert letter.message.attachments
    assert "Cat" not in letter


async def test_a_message_to_everyone_is_posted_and_is_in_the_history_once(war):
    await war.ann.do("gm tell", faction="Everyone", text=SECRET)
    assert war.posts()[-1] == f"✉️ From the coordinator\n{SECRET}"
    assert len(await knows(war.bob)) == 4
    assert await knows(war.eve) == {"history", "export"}
    assert (await war.bob.history()).count(SECRET) == 1


async def test_a_message_by_taps_keeps_its_lines_and_stays_text(cogs):
    await cogs.set_up()
    await cogs.ann.tap("Send a message", faction=["Bob", "Dee"], text="**Run**\n\n@everyone [go](https://a.b)")
    assert cogs.dee.inbox()[-1].message.embeds[0].description == (
        "\\*\\*Run\\*\\*\n\n@\u200beveryone \\[go\\](https\\://a.b)"
    )
    assert not cogs.cat.inbox()


async def test_closed_dms_lose_no_message_and_cause_no_ping(war):
    war.bob.close_dms()
    pinged = war.pinged()
    await war.ann.do("gm tell", faction="Bob", text=SECRET, photo=photo())
    notices = await war.bob.tap("📬 My notices")
    assert SECRET in notices
    assert notices.message.attachments
    assert war.pinged() == pinged


async def test_an_undo_passes_a_message_by(war):
    await war.ann.do("gm adjust", faction="Bob", figure="treasury", amount=5, reason="A gift")
    await war.ann.do("gm tell", faction="Bob", text=SECRET)
    await war.ann.do("gm undo", reason="A slip")
    assert (await war.figures("treasury"))["Bob"] == 80
    assert await readers(war) == ["Bob"]


async def test_a_message_survives_a_restore_and_opens_at_the_end(war):
    await war.ann.do("gm tell", faction="Bob", text=SECRET, photo=photo())
    copy = await (await war.ann.do("gm export")).file()
    await war.ann.do("gm delete")
    await war.ann.do("gm restore", file=("campaign.json", copy))
    assert await readers(war) == ["Bob"]
    await war.ann.do("gm end")
    assert SECRET in await war.eve.history()
    asked = await war.ann.ask("gm tell", faction="Bob", text="Well played.")
    assert "anybody can read this" in asked
    await asked.confirmed()
    assert "Well played." in war.bob.inbox()[-1]


async def test_erasure_takes_a_person_out_of_a_message(war):
    await war.ann.do("gm tell", faction="Cat", text=f"Watch <@{war.bob.id}>, who plays Bob now.")
    await war.bob.do("privacy erase", confirm="ERASE")
    assert "Watch Somebody, who plays Faction 2 now." in await war.cat.history()
    assert "whoever next plays Faction 2" in await war.ann.do("gm tell", faction="Faction 2", text=SECRET)


@pytest.mark.parametrize(
    ("faction", "text", "why"),
    [
        ("Eve", SECRET, "no faction called “Eve”"),
        ("Bob, Zed", SECRET, "no faction called “Zed”"),
        (" , ", SECRET, "Name a faction"),
        ("<@7>", SECRET, "not in a faction"),
        ("Bob", "\u200b", "empty"),
    ],
)
async def test_a_bad_message_goes_to_nobody(war, faction, text, why):
    assert why in await war.ann.refusal("gm tell", faction=faction, text=text)


async def test_only_the_coordinator_tells(war):
    assert "coordinator" in await war.bob.refusal("gm tell", faction="Cat", text=SECRET)
    assert not await war.bob.complete("gm tell", "faction")


async def test_a_faction_called_everyone_is_told_from_everyone(war):
    await war.bob.do("faction rename", name="Everyone")
    await war.cat.do("faction rename", name="Everyone (all factions)")
    offered = await war.ann.complete("gm tell", "faction", "Dee, ev")
    assert offered == ["Dee, everyone (all factions) 2", "Dee, Everyone (faction)", "Dee, Everyone (all factions)"]
    assert "Which one?" in await war.ann.refusal("gm tell", faction="everyone", text=SECRET)
    await war.ann.do("gm tell", faction=offered[1], text=SECRET)
    assert await readers(war) == ["Bob", "Dee"]
    await war.ann.do("gm tell", faction=offered[0], text="To all")
    assert "To all" in war.posts()[-1]


async def test_a_team_is_told_from_a_faction_of_its_name(cogs):
    await cogs.set_up("club", teams="Bob, Chaos")
    await cogs.ann.do("gm start")
    assert "Bob (team) or Bob (faction)" in await cogs.ann.refusal("gm tell", faction="Bob", text=SECRET)
    await cogs.ann.do("gm tell", faction="Bob (team)", text=SECRET)
    assert await readers(cogs) == ["Ann", "Cat"]
