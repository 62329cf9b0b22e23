import discord

from tests.support.refusals import not_allowed
from tests.support.scenes import to_announcement, to_muster


async def test_joining_a_faction_needs_its_leaders_consent_and_brings_a_briefing(war):
    await war.bob.do("nb bid", bennies=2)
    assert "leader has been asked" in await war.eve.do("campaign join", faction="bob")
    assert "bid 2" not in await war.eve.do("todo")
    assert not any(label.startswith("Let Eve") for label in (await war.ann.choices()).labels)
    assert f"<@{war.eve.id}>) asks to join Bob" in war.bob.inbox()[-1]
    await war.bob.tap("Let Eve join")
    briefing = war.eve.inbox()[-1]
    assert all(text in briefing for text in ("You play Bob", "bid 2 Bennies", "Standings", "Hero of Bob"))
    assert "You bid 3" in await war.eve.dm("nb bid", bennies=3)
    assert "bid 3 Bennies" in await war.bob.do("todo")


async def test_a_declined_applicant_is_told(war):
    await war.eve.do("campaign join", faction="Bob")
    await war.bob.tap("Decline Eve")
    assert "was declined" in war.eve.inbox()[-1]
    assert not_allowed("/campaign join") in await war.eve.refusal("nb pass")


async def test_a_removed_member_loses_access_at_once(war):
    await war.ann.do("gm people seat", user=war.eve, faction="Bob")
    panel, letter = await war.eve.choices(), war.eve.inbox()[-1]
    assert not_allowed("faction", "leader") in await war.eve.refusal("faction remove", user=war.bob)
    await war.bob.do("faction remove", user=war.eve)
    await war.bob.do("nb bid", bennies=2)
    assert not_allowed("/campaign join") in await panel.tap("Pass")
    assert "not part of" in await letter.tap("My choices")
    assert "bid 2" not in await war.eve.history()
    assert "not in any campaign" in await war.eve.dm("todo")


async def test_a_faction_is_handed_over(war):
    assert "must leave it first" in await war.bob.refusal("faction handover", to=war.cat)
    await war.bob.do("faction handover", to=war.eve)
    assert "Eve now leads Bob" in war.posts()[-1]
    assert not_allowed("/campaign join") in await war.bob.refusal("nb pass")
    await war.eve.do("nb bid", bennies=3)


async def test_leaving_before_the_start_removes_the_faction(cogs):
    await cogs.set_up()
    await cogs.bob.do("campaign leave")
    assert "Bob" not in cogs.status()


async def test_a_faction_without_members_stays_and_holds_nobody_up(war):
    await war.dee.do("campaign leave")
    assert "Ann, Bob and Cat to declare" in war.status()
    assert "Dee has no members" in war.ann.inbox()[-1]
    assert "coordinator has been asked" in await war.eve.do("campaign join", faction="Dee")
    await war.ann.tap("Let Eve join Dee")
    assert "Eve now plays Dee" in war.posts()[-1]


async def test_a_retired_faction_is_gone_with_its_members(war):
    await war.ann.do("gm people retire", faction="Dee")
    assert list(await war.figures("treasury")) == ["Ann", "Bob", "Cat"]
    assert not_allowed("/campaign join") in await war.dee.refusal("nb pass")


async def test_a_late_joiner_approved_in_mid_round_enters_when_it_is_announced(war):
    await war.eve.do("campaign join", faction="Latecomers")
    await war.ann.tap("Let Eve found Latecomers")
    await to_announcement(war)
    assert "Latecomers" not in await war.figures("treasury")
    await war.ann.do("gm announce")
    assert (await war.figures("treasury"))["Latecomers"] == 80
    await war.eve.do("nb invade", target="Ann")


async def test_an_undone_factions_secrets_do_not_pass_to_the_next_newcomer(war):
    await to_announcement(war)
    await war.ann.do("gm people seat", user=war.eve, faction="First")
    await war.ann.do("gm announce")
    await war.eve.do("nb invade", target="Ann")
    await war.ann.do("gm undo", reason="Test", to="Round 1 · Announcement")
    assert not_allowed("/campaign join") in await war.eve.refusal("nb pass")
    fay = war.add("Fay")
    await war.ann.do("gm people seat", user=fay, faction="Second")
    assert "You invade" not in await fay.history()


async def test_coordinators_are_added_and_replaced_but_never_all_removed(war):
    assert "needs a coordinator" in await war.ann.refusal("gm people coordinator", user=war.ann, change="remove")
    await war.ann.do("gm people coordinator", user=war.bob)
    await war.bob.do("gm people coordinator", user=war.eve, change="replace")
    assert not_allowed("coordinator") in await war.ann.refusal("gm pause")
    await war.eve.dm("gm pause")
    assert "Paused" in war.status()


async def test_a_server_admin_can_appoint_and_end_but_sees_no_secrets(war):
    admin = war.add("Admin", roles=[war.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))])
    await war.bob.do("nb bid", bennies=2)
    assert not_allowed("coordinator") in await admin.refusal("gm look", faction="Bob", reason="Curious")
    assert not_allowed("coordinator") in await war.bob.refusal("gm end")
    await admin.do("gm people coordinator", user=war.eve)
    assert "bid 2" not in await admin.history()
    await admin.do("gm end")
    assert "A server admin ended the campaign" in war.posts()[-1]


async def test_a_faction_is_renamed_and_picks_its_colour(war):
    assert "already a faction called Cat" in await war.bob.refusal("faction rename", name="cat")
    assert "Ann is red" in await war.bob.refusal("faction colour", colour="red")
    await war.cat.do("nb invade", target="Bob")
    await war.bob.do("faction rename", name="Pirates")
    await (await war.bob.tap("My faction")).tap("Colour", colour="black")
    assert "⚫ Pirates" in await war.eve.do("campaign standings", text=True)
    assert "invade Pirates" in await war.cat.do("todo")


async def test_an_away_factions_defaults_apply_at_once_in_every_step_until_it_is_back(war):
    await war.dee.do("faction away")
    assert "Ann, Bob and Cat to declare" in war.status()
    await to_muster(war)
    await war.bob.do("nb battlefield", fortification="0")
    assert "Staying out: Dee" in war.status()
    await (await war.dee.tap("My faction")).tap("I am back")
    await war.dee.do("nb army", cost=3)


async def test_somebody_who_has_left_the_server_is_noticed_by_a_failed_dm(war):
    war.dee.close_dms(code=50278)
    war.guild.remove_member(war.dee.actor)
    await war.ann.do("gm remind")
    assert "Dee is no longer in this server" in war.posts()[-1]
    assert "Ann, Bob and Cat to declare" in war.status()
