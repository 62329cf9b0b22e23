"""The drawn standings in Discord, and the text that stands in for them."""

from tests.support.scenes import to_announcement

FIRST_ROW = "1 · 🔴 Ann · 2 territories (+1)"


async def test_one_message_has_the_winner_first_then_the_story_and_the_table(war):
    await to_announcement(war)
    before = len(war.posts())
    await war.ann.do("gm announce", story="It rained.")
    [message] = [message for message in war.messages() if not message.components][before:]
    results, table = message.embeds
    assert [field.name for field in results.fields[:2]] == ["Who won", "The story"]
    assert (table.title, table.description) == ("Standings", None)
    assert message.attachments[0].description.startswith("Place 1: Ann, 2 territories (+1)")
    page = (await (await war.eve.do("campaign chronicle")).file()).decode()
    assert 'alt="Place 1: Ann' in page
    assert "<b>1 · 🔴 Ann</b> · 2 territories (+1)" in page
    assert FIRST_ROW in await war.eve.history()


async def test_the_text_is_a_tap_or_an_option_away(war):
    await to_announcement(war)
    picture = await war.bob.do("campaign standings")
    assert len(picture.message.attachments) == 1
    assert FIRST_ROW not in picture
    assert FIRST_ROW in await picture.tap("As text")
    assert FIRST_ROW in await war.bob.do("campaign standings", text=True, post=True)


async def test_the_text_is_left_if_the_drawing_fails(war, in_process, monkeypatch):
    await to_announcement(war)
    monkeypatch.setattr("bot.pictures.draw", lambda *_: 1 / 0)
    war.expected_incidents = 2
    assert FIRST_ROW in await war.bob.do("campaign standings")
    await war.ann.do("gm announce")
    assert FIRST_ROW in war.posts()[-1]


async def test_the_text_is_left_if_discord_refuses_the_file(war):
    await to_announcement(war)
    war.env.inject_error("POST", f"/channels/{war.channel.id}/messages", status=400, code=400001, times=1)
    await war.ann.do("gm announce")
    assert FIRST_ROW in war.posts()[-1]
