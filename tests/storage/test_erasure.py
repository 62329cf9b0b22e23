import asyncio
import sqlite3
from contextlib import closing
from random import Random

import pytest
import zstandard
from msgspec.structs import replace
from sqlalchemy import select

from bot.campaigns.commands.joining import Join, Seat
from bot.campaigns.commands.lifecycle import Create, FullExport, Restore
from bot.campaigns.commands.practice import Practice
from bot.campaigns.commands.progress import Adjust, Start
from bot.campaigns.commands.undo import Undo
from bot.campaigns.exports.export import verify
from bot.campaigns.privacy import Privacy
from bot.cli import main
from bot.store.checksums import SIZE
from bot.store.database import StorageError
from bot.store.tables import metadata
from engine.refusal import Refusal
from engine.rulesets import rule_sets
from tests.storage.test_released import KEYS, database, released
from tests.support.cog_harness import CogHarness
from tests.support.scenes import to_battle
from tests.support.service_harness import GM, ServiceHarness, open_service

ACCOUNT = 123456789012345678


@pytest.fixture(autouse=True)
def _home(tmp_path, monkeypatch):
    """With PostgreSQL, the list of erased accounts is kept in the working folder."""
    monkeypatch.chdir(tmp_path)


async def traces(store, *marks):
    """Return the tables in which any of some ids or names is found."""
    found = set()
    for table in metadata.sorted_tables:
        for row in await store.database.run(select(table)):
            cells = [
                zstandard.decompress(cell) if c.name == "snapshot" and len(cell) > SIZE else cell
                for c, cell in zip(table.c, row, strict=True)
            ]
            if any(str(mark) in repr(cells) for mark in marks):
                found.add(table.name)
    return found


async def test_an_account_is_erased_from_every_table_of_every_campaign_and_its_faction_stays(cogs):
    store, zed = cogs.env.bot.campaigns.store, cogs.add("Zedekiah")
    other = CogHarness(cogs.env, "Other")
    there = type(zed)(other, other.guild.add_member(zed.actor.user))
    await there.do("gm create", ruleset="nb", name="Elsewhere")
    await other.bob.do("campaign join", faction="Bob")

    await cogs.set_up(first_offensive="Ann")
    await zed.do("campaign join", faction="Zulu")
    await zed.do("faction alerts", how="ping")
    await cogs.ann.do("gm people coordinator", user=zed)
    zed.close_dms()
    await cogs.ann.do("gm start")
    await zed.do("gm deadline", when="in 3 days")
    await zed.do("gm look", faction="Bob", reason=f"Asked for by <@{zed.id}>")
    await zed.do("gm answer", faction="Cat", reason="Away")
    await cogs.ann.do("gm resolve")
    await zed.do("campaign leave")
    await zed.do("campaign join", faction="Bob")
    await cogs.bob.ask("faction handover", to=zed)
    await zed.ask("gm delete")
    assert await traces(store, zed.id, "Zedekiah") == {"campaigns", "revisions", "people", "drafts"}
    figures = await cogs.figures("treasury")

    assert "cannot be undone" in await zed.dm("privacy erase")
    assert "Nothing was erased" in await zed.refusal("privacy erase", confirm="no")
    assert "erased from 2 campaigns" in await zed.dm("privacy erase", confirm="erase")
    assert await traces(store, zed.id, "Zedekiah") == set()
    assert await cogs.figures("treasury") == figures
    assert "Zulu" in figures
    assert "Asked for by Somebody" in await cogs.bob.history()
    assert "A server admin can appoint another" in other.posts()[-1]
    assert "not in any campaign" in await zed.dm("todo")
    assert "No campaign knows you" in await zed.dm("privacy erase", confirm="ERASE")

    await cogs.ann.do("gm undo", reason="Too soon")
    assert await traces(store, zed.id, "Zedekiah") == set()
    await cogs.ann.do("gm people seat", user=zed, faction="Zulu")
    assert "Zulu" in await zed.do("todo")


async def test_a_player_erased_in_mid_battle_leaves_the_others_as_they_were(war):
    await to_battle(war)
    before = (await war.cat.choices()).labels
    assert "30 days" in await war.bob.do("privacy about")
    await war.bob.do("privacy erase", confirm="ERASE")
    assert await traces(war.env.bot.campaigns.store, war.bob.id, "Bob") == set()
    assert "A member of Faction 2 has had their account erased" in war.posts()[-1]
    assert any("Faction 2 has no members" in letter for letter in war.ann.inbox())
    assert (await war.cat.choices()).labels == [label.replace("Bob", "Faction 2") for label in before]


async def test_a_practice_is_deleted_with_its_learner(cogs):
    store, zed = cogs.env.bot.campaigns.store, cogs.add("Zedekiah")
    await zed.do("gm practice", ruleset="nb")
    assert "revisions" in await traces(store, "Zedekiah")
    assert "erased from 1 campaign" in await zed.dm("privacy erase", confirm="ERASE")
    assert await traces(store, zed.id, "Zedekiah") == set()
    await cogs.ann.do("gm create", ruleset="nb", name="The channel is free")


async def test_a_practice_that_somebody_else_has_joined_stays(service):
    await service.do(1, Practice("nb"))
    await service.do(1, Seat(2, "User 2", "User 1"))
    await Privacy(service.campaigns.writer).erase(1)
    assert list((await service.campaign()).desk.seats) == [2]


async def test_somebody_who_left_long_ago_is_still_found(cogs):
    await cogs.set_up()
    await cogs.bob.do("campaign leave")
    assert "not in any campaign" in await cogs.bob.dm("todo")
    assert "erased from 1 campaign" in await cogs.bob.dm("privacy erase", confirm="ERASE")
    assert await traces(cogs.env.bot.campaigns.store, cogs.bob.id) == set()


@pytest.mark.usefixtures("undrawn")
@pytest.mark.parametrize("key", rule_sets())
async def test_erasure_changes_no_game_and_an_undo_brings_nobody_back(key):
    async with open_service() as service:
        await service.start(key)
        await service.play_on(Random(2), 40)
        campaign = await service.campaign()

        async def games():
            stored = [await service.store.revision(campaign.id, number + 1) for number in range(campaign.number)]
            return [type(campaign).decode(revision).game for revision in stored]

        before = await games()
        await Privacy(service.campaigns.writer).erase(2)
        assert await games() == before
        await service.do(GM, Undo("A slip"))
        assert await traces(service.store, "User 2") == set()


async def test_writers_who_race_an_erasure_do_not_bring_the_account_back(either_url):
    async with open_service(either_url) as one, open_service(either_url) as other:
        other.next_interaction += 10**6
        await one.start("nb")
        stale = await other.campaign()
        gifts = [other.do(GM, Adjust("Amber", "treasury", 1, "Race")) for _ in range(20)]
        erasures = [Privacy(service.campaigns.writer).erase(user) for service, user in ((one, 2), (other, 3))]
        await asyncio.gather(*gifts[:10], *erasures, *gifts[10:])
        assert await traces(one.store, "User 2", "User 3") == set()
        assert (await one.campaign()).number == stale.number + 24


async def test_an_erasure_that_is_cut_short_says_so_and_is_finished_by_another(service, monkeypatch):
    for place in (service, ServiceHarness(service.store, channel=2)):
        await place.do(ACCOUNT, Create("nb", "Test"))
    privacy, rewrite = Privacy(service.campaigns.writer), service.store.rewrite

    async def fail_after_one(*arguments):
        if arguments[0] == 1:
            await rewrite(*arguments)
        raise StorageError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(service.store, "rewrite", fail_after_one)
        with pytest.raises(Refusal, match="Not finished"):
            await privacy.erase(ACCOUNT)
    assert await privacy.erase(ACCOUNT) == 1
    assert await traces(service.store, ACCOUNT) == set()


async def test_the_host_erases_an_account_from_the_very_bytes_of_a_running_database(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", "sqlite:///warroom.db")
    assert main(["erase", str(ACCOUNT)]) == main(["erase", "7"]) == 1
    assert "no database" in capsys.readouterr().err

    def on_disk():
        return any(str(ACCOUNT).encode() in path.read_bytes() for path in tmp_path.iterdir())

    async with open_service("sqlite:///warroom.db") as service:
        await service.do(ACCOUNT, Create("nb", "Test"))
        await service.do(ACCOUNT, Join("Amber"))
        assert on_disk()
        assert await asyncio.to_thread(main, ["erase", str(ACCOUNT)]) == 0
        assert "Erased from 1 campaign" in capsys.readouterr().out
        assert not on_disk()
        assert list((await service.campaign()).game.by_name()) == ["Amber"]


async def play_on_and_export(service):
    await service.play_on(Random(4), 30)
    content = (await service.do(GM, FullExport())).files["campaign-full.json"]
    assert verify(content)[0].faults == []
    await ServiceHarness(service.store, channel=99).do(GM, Restore(content))
    return content.decode()


@pytest.mark.usefixtures("undrawn")
@pytest.mark.parametrize("name", ["Zedekiah", "Zedekiah Featherstonehaugh-Smyth"])
@pytest.mark.parametrize("key", rule_sets())
async def test_a_faction_loses_an_erased_name_and_so_does_all_that_was_named_after_it(key, name, service):
    await service.do(GM, Create(key, "Test"))
    await service.campaigns.send(replace(service.caller(1), name=name), Join(name))
    for user, faction in enumerate(("Basalt", "Cobalt", "Dune"), start=2):
        await service.do(user, Join(faction))
    await service.do(GM, Start())
    await service.play_on(Random(2), 70)
    await Privacy(service.campaigns.writer).erase(1)
    assert await traces(service.store, "Zedekiah") == set()
    await service.send(GM, Seat(1, "Another", "Faction 1"))
    assert "Zedekiah" not in await play_on_and_export(service) + await service.chronicle()


@pytest.mark.usefixtures("undrawn")
@pytest.mark.parametrize("key", KEYS)
async def test_the_name_goes_from_a_released_campaign_too(key, tmp_path):
    url = database(key, tmp_path)
    with closing(sqlite3.connect(tmp_path / f"{key}.sqlite")) as old, old:
        old.create_function(
            "named", 1, lambda s: zstandard.compress(zstandard.decompress(s).replace(b"User 3", b"Cobalt"))
        )
        old.execute("UPDATE revisions SET snapshot = named(snapshot)")
    async with open_service(url, released(key, "battle")["channel"]) as service:
        service.next_interaction = 10**13
        await Privacy(service.campaigns.writer).erase(3)
        assert await traces(service.store, "Cobalt") == set()
        await service.do(GM, Seat(3, "Another", "Faction 3"))
        assert "Cobalt" not in await play_on_and_export(service)
        assert not any(b"Cobalt HQ" in path.read_bytes() for path in tmp_path.glob(f"{key}.sqlite*"))


@pytest.mark.usefixtures("undrawn")
@pytest.mark.parametrize("name", ["Hero", "Declaration", "red", "1", "Ann"])
async def test_a_name_that_is_also_a_word_of_the_rules_or_part_of_a_rivals_changes_nothing_else(name, service):
    await service.do(GM, Create("nb", "Test"))
    await service.campaigns.send(replace(service.caller(1), name=name), Join(name))
    await service.do(2, Join("Ann Marie"))
    await service.do(GM, Start())
    expected = (await service.campaign()).game
    [hero] = [unit for unit in expected.reserves[1] if unit.name == f"Hero of {name}"]
    expected.factions[1].name, hero.name = "Faction 1", "Hero of Faction 1"
    await Privacy(service.campaigns.writer).erase(1)
    game = (await service.campaign()).game
    assert (game.step, game.factions, game.reserves) == (expected.step, expected.factions, expected.reserves)
    assert "Ann Marie was founded" in str(await service.export(2))


async def test_a_name_goes_from_a_faction_since_renamed_or_left_and_from_a_request_to_found_one(cogs):
    store, zed, yan = cogs.env.bot.campaigns.store, cogs.add("Zedekiah"), cogs.add("Yannick")
    await cogs.set_up()
    await zed.do("campaign join", faction="Zedekiah's Raiders")
    await cogs.ann.do("gm start")
    await cogs.ann.ask("gm people retire", faction="Zedekiah's Raiders")
    await zed.do("faction rename", name="Zulu")
    await zed.do("campaign leave")
    await yan.do("campaign join", faction="Yannick")
    for person in (zed, yan):
        await person.dm("privacy erase", confirm="ERASE")
    assert await traces(store, "Zedekiah", "Yannick") == set()
    assert "Faction 5 is now called Zulu" in await cogs.bob.history()
