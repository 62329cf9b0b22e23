"""The commands that a message names can be clicked, and those that a user has written cannot."""

import re
from dataclasses import replace

import pytest

from bot.ui import mentions
from bot.ui.embeds import embeds
from engine.audiences import EVERYONE
from engine.names import clean
from engine.reports import Report, Section, Strong
from engine.wording import inert


@pytest.fixture
def known():
    mentions.learn(["gm start", "gm people retire", "todo", "roll"], {"gm": 1, "todo": 2})
    yield
    mentions.learn([], {})


def clickable(messages):
    texts = [text for m in messages for e in m.embeds for text in (e.description, *(f.value for f in e.fields))]
    return re.findall(r"(?<!\\)</([a-z ]+):(\d+)>", "\n".join(filter(None, texts)))


def test_commands_are_mentions_only_where_discord_shows_them(known):
    lines = ["Use /gm start or /gm people retire (/todo shows more).", "/gm alone, /roll, /todos, a/todo, /gm started"]
    [embed] = embeds(
        Report(EVERYONE, "/todo", lines, [Section("/todo", [("/todo ", Strong("/todo"))])], footer="/todo")
    )
    assert embed.description.splitlines() == [
        "Use </gm start:1> or </gm people retire:1> (</todo:2> shows more).",
        lines[1],
    ]
    assert (embed.title, embed.fields[0].name, embed.footer.text) == ("/todo",) * 3
    assert embed.fields[0].value == "</todo:2> **</todo:2>**"


@pytest.mark.parametrize(
    "typed", ["/todo", "a (/todo)", "/\u200btodo", "a \u200b/todo", "</todo:2>", "a\n/todo", "http://a(/todo) /todo"]
)
def test_what_a_user_writes_is_no_mention_even_once_it_is_tidied(known, typed):
    [embed] = embeds(Report(EVERYONE, "", [clean(inert(typed), "A name")]))
    assert not re.search(r"(?<!\\)</", embed.description)
    assert inert(inert(typed)) == inert(typed)


def test_other_slashes_are_left_as_they_are():
    for text in ("https://example.org/gm", "15/35/75", "win / loss", "Fri 20:00 Europe/London", "(a)/b"):
        assert inert(text) == text


def test_a_line_that_must_be_cut_has_no_broken_mention(known):
    assert "<" not in "".join(embed.description for embed in embeds(Report(EVERYONE, "", ["/gm start " * 900])))


async def test_a_refusal_links_its_command_and_a_reason_or_a_name_does_not(cogs):
    ids = {command.name: str(command.id) for command in await cogs.env.bot.tree.fetch_commands()}
    assert clickable([(await cogs.ann.ask("todo")).message]) == [("gm create", ids["gm"])]
    await cogs.set_up(players=[cogs.ann])
    await cogs.bob.status().tap("Join", faction="Use /gm end")
    await cogs.ann.do("gm start")
    await cogs.ann.do("gm adjust", faction="Use /gm end", figure="bennies", amount=1, reason="See /gm delete now")
    assert "gm delete" in cogs.posts()[-1]
    assert not {"gm end", "gm delete"} & dict(clickable(cogs.messages())).keys()


async def test_a_process_that_registers_no_commands_links_them_too(cogs):
    mentions.learn([], {})
    cogs.env.bot.settings = replace(cogs.env.bot.settings, shard_count=2, shard_ids=[1])
    before = len(cogs.env.http_requests)
    await cogs.env.bot._learn_commands()
    assert [request.method for request in cogs.env.http_requests[before:]] == ["GET"]
    assert clickable([(await cogs.ann.ask("todo")).message])
