"""Whatever is thrown at a parser, it gives a result or a refusal."""

import asyncio
from base64 import b64decode, b64encode
from contextlib import suppress
from functools import cache
from random import Random

import msgspec
import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st

from bot.campaigns.commands.clock import SetPace
from bot.campaigns.commands.lifecycle import FullExport, Restore
from bot.campaigns.exports import export
from bot.campaigns.replies import decode_link
from bot.store.opening import open_database
from bot.store.queries import Store
from engine.names import find, find_all, suggest
from engine.refusal import Refusal
from engine.rulesets.nb.commands import Count, Result, Wisg
from engine.rulesets.nb.fortification import HIGHEST_LEVEL, fortification_level
from engine.rulesets.nb.trades import read_goods
from tests.nb.positions import attacking, muster
from tests.support.service_harness import GM, ServiceHarness, is_refusal, open_service, text_of

NAMES = {name: name for name in ("King's Own", "Kingfishers", "Blood, Sweat", "Iron Legion", "🦖")}
EDGES = st.sampled_from([-1, 0, 1, 2, 99, 2**31, 2**63 - 1, 2**63, 10**30, "", "\0", "Over", "../x", [], {}, None])
JSON = EDGES | st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=4,
)


def texts(*words):
    """Any text at all, text made of a parser's own words, and a little of that repeated to Discord's limit."""
    pieces = st.sampled_from([*words, *" ,;\n.-/0129٣²½", "9" * 30]) | st.characters()
    near = st.lists(pieces, max_size=12).map("".join)
    return st.text() | near | near.map(lambda text: (text * 6000)[:6000])


@given(texts(*NAMES, "king", " · "))
def test_a_list_of_names(text):
    assert set(suggest(text, NAMES, 25)) <= set(NAMES)
    with suppress(Refusal):
        assert find(text, NAMES, "faction") in NAMES
    with suppress(Refusal):
        found = find_all([text], NAMES, "faction")
        assert sorted(found) == sorted(NAMES.keys() & found)


@given(texts("x", "×", "and", "3x1", "1/0", "1/2", "¼", "e"))
def test_a_fortification(text):
    with suppress(Refusal):
        assert 0 <= fortification_level(text) <= HIGHEST_LEVEL


@given(texts('5 U"', "Bennies", "2 loot", "territory", " and ", "nothing"))
def test_goods(text):
    with suppress(Refusal):
        assert all(amount > 0 for amount in read_goods(text).values())


@given(texts("Buggy", "Buggy 2", " from ", "Bob", "size", '"', ":", "Ann", "3 4"))
def test_prizes_casualties_and_dice_from_the_table(text):
    game = muster(attacking(), Ann=10, Bob=10)
    game.dice.script = [6, 1]
    with suppress(Refusal):
        assert game.play("Ann", Wisg("A ruling", dice=text))
    game.play("Ann", Result("Ann"))
    for tally in (Count(5, prizes=text), Count(5, casualties=(text,))):
        with suppress(Refusal):
            assert game.play("Ann", tally)


@given(st.text() | st.tuples(st.sampled_from(["look", "tap", "resume"]), st.lists(JSON, max_size=6)))
def test_a_components_id(content):
    link = decode_link(content if isinstance(content, str) else msgspec.json.encode([content[0], *content[1]]).decode())
    assert link is None or 0 <= link.campaign < 2**63


@cache
def full_export():
    async def take():
        async with open_service() as service:
            await service.start("nb")
            await service.do(GM, SetPace("48h"))
            await service.play_on(Random(4), 25)
            return (await service.do(GM, FullExport())).files["campaign-full.json"]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("bot.campaigns.state.desk.secrets.token_hex", lambda _: "5eed")
        return asyncio.run(take())


def tamper(draw, data):
    """Replace one value, at any depth."""
    while True:
        key = draw(st.sampled_from(list(data) if isinstance(data, dict) else range(len(data))))
        if not (isinstance(data[key], dict | list) and data[key] and draw(st.integers(0, 7))):
            data[key] = draw(JSON)
            return
        data = data[key]


@st.composite
def damaged_exports(draw):
    content = full_export()
    start = draw(st.integers(0, len(content)))
    return content[:start] + draw(st.binary(max_size=8)) + content[start + draw(st.integers(0, 8)) :]


def forged(change):
    """Return an export of which some part has been changed, with a checksum to match."""
    document, _ = export.read(full_export())
    packed = document["archive"]["revisions"]
    revisions = [
        [msgspec.json.decode(part) for part in (entries or b"[]", record, *snapshot.split(b"\n"))]
        for entries, record, snapshot in msgspec.msgpack.decode(zstandard.decompress(b64decode(packed)))
    ]
    _, record, heading, game = revisions[-1]
    archive = document["archive"]
    change(document | heading | {"document": document, "game": game, "revisions": revisions, "record": record})
    if archive["revisions"] is packed:
        parts = [list(map(msgspec.json.encode, row)) if isinstance(row, list) else [b""] for row in revisions]
        rows = [(*row[:2], b"\n".join(row[2:])) for row in parts]
        archive["revisions"] = b64encode(zstandard.compress(msgspec.msgpack.encode(rows))).decode()
    return export.write(document)


@st.composite
def forged_exports(draw, names):
    return forged(lambda parts: tamper(draw, parts[draw(st.sampled_from(names))] or parts["document"]))


@given(st.binary() | damaged_exports() | forged_exports(["document", "rolls", "seeds"]))
def test_verify(content):
    with suppress(Refusal):
        verdict, _ = export.verify(content)
        assert verdict.faults or export.read(content)[1]


@pytest.fixture(scope="module")
def restore():
    """Restores into one database, in a new channel each time."""
    full_export()

    async def attempt(content):
        service = ServiceHarness(store, channel=next(channels))
        reply = await service.ask(GM, Restore(content))
        if is_refusal(reply):
            assert "Not saved" not in text_of(reply)
            assert await store.newest_in(service.channel) is None
        else:
            await service.mail()
            await service.views(GM, ("status", "standings", "board", "rules", "choices"))
            await store.delete((await service.campaign()).id)
        return reply

    channels = iter(range(1, 10**6))
    with asyncio.Runner() as runner:
        store = Store(runner.run(open_database("sqlite://")))
        yield lambda content: runner.run(attempt(content))
        runner.run(store.database.close())


@given(content=st.binary() | damaged_exports())
def test_restore_takes_nothing_but_an_intact_export(restore, content):
    assert is_refusal(restore(content)) or export.read(content) == export.read(full_export())


@given(content=forged_exports(["archive", "revisions", "record", "desk", "desk", "game", "game"]))
def test_a_forged_export_is_refused_whole_or_makes_a_campaign_that_works(restore, content):
    restore(content)


@pytest.mark.parametrize(
    ("field", "value"),
    [("remind_at", 2**63), ("opening", 10**30), ("names", {"-1": ""}), ("pace", {"type": "rolling", "seconds": 2**63})],
)
def test_a_number_too_large_to_store_is_refused(restore, field, value):
    content = forged(lambda parts: parts["desk"].update({field: value}))
    assert "Nothing was restored" in text_of(restore(content))


def test_an_export_past_the_limits_is_neither_taken_nor_restored(restore, monkeypatch, in_process):
    assert not is_refusal(restore(forged(lambda parts: None)))
    monkeypatch.setattr("bot.campaigns.exports.archive.MOST_REVISIONS", 10)
    assert "Nothing was restored" in text_of(restore(full_export()))
    with pytest.raises(AssertionError, match="too large for an export"):
        full_export.__wrapped__()
