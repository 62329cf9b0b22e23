"""Commands, menus and forms, as Discord and its apps really treat them."""

import io
import time

import pytest
from PIL import Image

from tests.support.standin.world import EPHEMERAL, until

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def endow(war):
    """A bid needs two factions with Bennies."""
    for name in ("Bob", "Cat"):
        await war.give(name, 3)
    await war.delivered()


async def tap(players, user, *labels):
    """Tap some buttons in turn, from /todo."""
    shown = await players.ask(user, "todo")
    for label in labels:
        shown = await players.discord.ask(players.tap(user, shown, label))
    return shown


async def form(players, user, *labels):
    """Open a form. On a busy machine it may come behind a button."""
    shown = await tap(players, user, *labels)
    while not shown.modal:
        shown = await players.discord.ask(players.tap(user, shown, "Open the form"))
    return shown


async def test_of_three_tries_replayed_by_a_resume_only_the_one_that_has_not_expired_counts(running):
    war, discord, [bot] = await running.war(), running.discord, running.processes
    tries = [war.command(war.ann, "gm adjust", faction="Bob", figure="bennies", amount=10, reason="Why") for _ in "123"]
    before = await war.number()
    discord.gateway.cut()
    await discord.send(*(discord.backdate(each, age, expired=True) for each, age in zip(tries, (60, 30), strict=False)))
    assert (await discord.ask(tries[2])).saved
    await until(lambda: bot.log.count("which was not carried out (status 404, code 10062)") == 2)
    assert await war.number() == before + 1


async def test_a_host_whose_clock_is_fast_still_opens_forms_and_drops_what_has_expired(running):
    war, discord, [bot] = await running.war(), running.discord, running.processes
    await endow(war)
    shown = await discord.ask(discord.backdate(war.command(war.bob, "todo"), 600))
    for label in ("Bid", *["Open the form"] * 5):
        shown = shown if shown.modal else await discord.ask(discord.backdate(war.tap(war.bob, shown, label), 600))
    assert shown.modal
    before, dropped = await war.number(), bot.log.count("not carried out")
    await discord.send(discord.backdate(war.command(war.bob, "nb pass"), 660, expired=True))
    await until(lambda: bot.log.count("not carried out") > dropped)
    assert await war.number() == before


async def test_a_deadline_waits_for_an_answer_that_was_sent_in_time(running):
    war, discord = await running.war(), running.discord
    await endow(war)
    bid = discord.backdate(war.command(war.bob, "nb bid", bennies=2), 10)
    held = discord.rest.fault(f"POST /interactions/{bid.id}", "hang")
    await discord.send(bid)
    await until(lambda: held.hits)
    later = await running.war()
    for each in (war, later):
        await each.set_deadline(int(time.time()) - 1)
    await running.wake_clock()
    await until(lambda: any("deadline" in title.lower() for title in later.titles()))
    held.mend()
    assert (await bid.finished()).saved

    async def is_spent():
        return any(entry.amount == -2 for entry in await war.entries())

    await until(is_spent)


async def test_a_form_keeps_its_id_only_while_it_shows_the_same(running):
    war, discord = await running.war(), running.discord
    await endow(war)
    first, again = await form(war, war.bob, "Bid"), await form(war, war.bob, "Bid")
    assert first.modal == again.modal
    ids = {first.modal["custom_id"]}
    for bennies in (2, 3):
        assert (await discord.ask(discord.fill(war.bob, again, bennies=bennies))).saved
        again = await form(war, war.bob, "Bid")
        ids.add(again.modal["custom_id"])
    assert len(ids) == 3


@pytest.mark.parametrize("slow", [False, True])
@pytest.mark.parametrize("named", [False, True])
async def test_a_form_sent_after_its_message_was_deleted_is_saved_and_answered_privately(running, named, slow):
    war, discord = await running.war(), running.discord
    await endow(war)
    bid = discord.fill(war.bob, await form(war, war.bob, "Bid"), bennies=2)
    discord.deleted.add(bid.payload["message"]["id"])
    if not named:
        del bid.payload["message"]
    before = await war.number()
    with running.stalled():
        await discord.send(bid)
        await until(lambda: bid.deferred or not slow)
    await bid.finished()
    assert (bid.saved, bid.flags, await war.number()) == (True, EPHEMERAL, before + 1)


async def test_a_menu_is_drawn_afresh_after_every_choice(running):
    players, discord = await running.war(), running.discord
    await players.do(players.ann, "gm resolve")
    await players.do(players.ann, "nb attack", target="Bob")
    await players.do(players.bob, "nb battlefield", fortification="1")
    for user in players.users.values():
        await players.do(user, "nb army", cost=1, **({"reserve": "Hero of Ann"} if user == players.ann else {}))
    menu = await tap(players, players.ann, "Report and tally")
    # The choice opens a form, which its player may cancel without a word to the bot.
    chosen = await discord.ask(discord.choose(players.ann, menu, "Bob"))
    await until(lambda: chosen.message)
    assert chosen.message["id"] == menu.message["id"]
    assert chosen.deferred or (chosen.modal and chosen.menu["options"] == menu.menu["options"])
    await players.do(players.ann, "gm undo", reason="Too soon")
    # This one is refused, and late enough to be acknowledged first.
    stale = await discord.ask(discord.backdate(discord.choose(players.ann, menu, "Bob"), 10))
    assert (stale.deferred, stale.refused, stale.message["id"], stale.menu) == (True, True, menu.message["id"], None)


async def test_a_file_is_uploaded_only_after_an_acknowledgement_even_if_that_seemed_lost(running):
    war = await running.war()
    export = war.command(war.bob, "campaign export")
    running.discord.rest.fault(f"POST /interactions/{export.id}", "lost", times=1)
    await running.discord.ask(export)
    assert (export.deferred, export.flags, len(export.message["attachments"])) == (True, EPHEMERAL, 1)


async def test_a_photo_sent_in_a_form_is_posted(running):
    war, discord, photo = await running.war(), running.discord, io.BytesIO()
    Image.new("RGB", (64, 64)).save(photo, "PNG")
    await war.do(war.ann, "gm resolve")
    await war.do(war.ann, "nb attack", target="Bob")
    await war.do(war.ann, "battle void", reason="Rain")
    sent = await discord.ask(
        discord.fill(war.ann, await form(war, war.ann, "Announce with a story"), photo=photo.getvalue())
    )
    assert (sent.saved, sent.deferred, sent.flags) == (True, True, EPHEMERAL)
    await war.delivered()
    assert sum("photo" in file["filename"] for post in war.channel.posts() for file in post["attachments"]) == 1


async def test_no_campaign_is_put_in_a_thread_where_the_bot_cannot_post(running):
    players = running.players(thread=True, private=True, joined=False)
    assert "Mention me here" in (await players.ask(players.ann, "gm create", ruleset="nb", name="Hush")).text
    players.channel.joined = players.channel.locked = True
    assert "Unlock it" in (await players.ask(players.ann, "gm create", ruleset="nb", name="Hush")).text
    assert await running.store.newest_in(players.channel.id) is None
    players.channel.locked = False
    await players.do(players.ann, "gm create", ruleset="nb", name="Hush")
    await players.delivered()
    assert "Hush" in players.status()


async def test_a_thread_reaches_the_campaign_above_it_until_it_has_one_of_its_own(running):
    war, discord = await running.war(), running.discord
    thread, stranger = discord.add_channel(war.channel.guild, thread=True, parent=war.channel.id), 7
    assert (await discord.ask(discord.command(war.bob, thread, "nb pass"))).saved
    seen = await discord.ask(discord.command(stranger, thread, "todo"))
    assert not (await discord.ask(war.tap(stranger, seen, "More"))).refused
    await war.delivered()
    assert ("Ann, Cat and Dee to declare" in war.status(), thread.messages) == (True, {})
    assert (await discord.ask(discord.command(war.bob, thread, "gm create", ruleset="nb", name="Sideshow"))).saved
    assert "Sideshow" in (await discord.ask(discord.command(war.cat, thread, "campaign status"))).text
