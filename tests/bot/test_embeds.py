import re
from types import SimpleNamespace

import discord
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.campaigns.commands.joining import Join
from bot.campaigns.commands.lifecycle import Create
from bot.campaigns.commands.progress import Start
from bot.campaigns.replies import Reply, Show
from bot.ui.embeds import LIST_ITEM, MARKUP, SUSPECT, escape
from bot.ui.messages import messages
from engine.audiences import EVERYONE
from engine.reports import Picture, Report, Section
from engine.rulesets.nb.commands import AddUnit
from tests.support.service_harness import GM, VIEWS


def units(text):
    return len((text or "").encode("utf-16-le")) // 2


def unescaped(text):
    return re.sub(r"\\(.)", r"\1", text).replace("\u200b", "")


def rendered(reply):
    """Return a reply's text, having held each of its messages to Discord's limits."""
    text = ""
    for message in messages(reply):
        assert 1 <= len(message.embeds) <= 10
        total = 0
        for embed in message.embeds:
            assert units(embed.title) <= 256
            assert units(embed.description) <= 4096
            assert len(embed.fields) <= 25
            assert all(0 < units(field.name) <= 256 and 0 < units(field.value) <= 1024 for field in embed.fields)
            total += sum(map(units, (embed.title, embed.description, embed.footer.text)))
            total += sum(units(field.name + field.value) for field in embed.fields)
            text += (embed.description or "") + "".join(field.value for field in embed.fields)
        assert total <= 6000
    return unescaped(text).replace("\n", "")


@given(st.text("ab*_~|`<>[]()@#-\\:/ 1."))
def test_escaping_changes_no_visible_character_and_leaves_no_markup(text):
    assert unescaped(escape(text)) == text
    assert not re.search(r"[*_~|`<\[]|^ *[#>-]|://|@\w", re.sub(r"\\.", "E", escape(text)))


@given(st.from_regex(MARKUP) | st.from_regex(LIST_ITEM))
def test_the_quick_screen_lets_no_markup_past(text):
    assert SUSPECT.search(text)


lines = st.lists(
    st.builds(lambda text, times: text * times, st.sampled_from(["a", "*", "🦖", "\\x"]), st.integers(1, 3000)),
    max_size=5,
)


@settings(max_examples=40)
@given(lines, st.lists(lines, max_size=30))
def test_any_report_is_split_within_the_limits_and_loses_nothing(opening, bodies):
    report = Report(EVERYONE, "*" * 300, opening, [Section("🦖" * 200, body) for body in bodies], footer="f" * 600)
    assert rendered(Reply([report, report])) == 2 * "".join([*opening, *(line for body in bodies for line in body)])


async def test_the_largest_nb_campaign_can_be_shown(service):
    await service.do(GM, Create("nb", "*" * 59 + "x"))
    for user in range(1, 25):
        await service.do(user, Join(f"{user:*>32}"))
    for number in range(499):
        await service.do(1, AddUnit("MOC", f"{number:_>32}", size=99))
    await service.do(GM, Start())
    for view in VIEWS:
        rendered(await service.ask(1, Show(view)))
    assert f"{498:_>32}" in rendered(await service.ask(1, Show("board")))
    mail = await service.mail()
    assert all(rendered(post.reply) for post in mail.posts)
    assert len(messages(mail.status)) == 1


MAP_ALONE = Report(EVERYONE, "", picture=Picture("map", {}, "A map"))


def test_a_picture_that_was_not_drawn_leaves_no_empty_embed():
    [message] = messages(Reply([Report(EVERYONE, "The results"), MAP_ALONE]))
    assert "could not be drawn" in message.embeds[1].description


async def test_a_picture_whose_upload_is_refused_leaves_no_empty_embed():
    async def refusing_files(message):
        if message.files:
            raise discord.HTTPException(SimpleNamespace(status=413, reason="Too large"), "")
        return message

    reports = [Report(EVERYONE, "The results"), replace(MAP_ALONE, photo="map.png")]
    [message] = messages(Reply(reports, files={"map.png": b"map"}))
    assert [embed.title for embed in (await message.send_with(refusing_files)).embeds] == ["The results"]
