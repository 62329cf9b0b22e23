"""Moving, deleting, exporting, restoring, and checking the dice."""

import hashlib
import json
import re
from random import Random

import pytest
from sqlalchemy import text

from bot.campaigns.commands.lifecycle import FullExport, Restore
from bot.campaigns.exports import export
from bot.cli import main
from engine.rulesets import rule_sets
from tests.support.cog_harness import CogHarness
from tests.support.scenes import to_announcement, to_battle
from tests.support.service_harness import GM, STRANGER, open_service


async def test_a_campaign_moves_with_its_status_message(war):
    old, new = war.channel, war.guild.create_text_channel("new")
    assert "coordinator can" in await war.bob.ask("gm move", channel=new)
    await war.ann.do("gm move", channel=new)
    assert not any(message.components for message in war.messages())
    assert "no campaign in this channel" in await war.bob.ask("nb pass", channel=old)
    war.channel = new
    await war.bob.do("nb pass")
    assert "Ann, Cat and Dee to declare" in war.status()


async def test_a_campaign_is_deleted_whole_after_a_confirmation(war):
    panel = await war.cat.choices()
    question = await war.ann.ask("gm delete")
    await war.bob.do("nb pass")
    await question.tap("Confirm")
    for table in ("campaigns", "revisions", "people", "posts"):
        assert await war.env.bot.campaigns.store.database.run(text(f"SELECT * FROM {table}")) == []
    assert "Ann has deleted Brik War" in "\n".join(war.posts())
    await war.ann.do("gm create", ruleset="nb", name="Again")
    assert "has been deleted" in await panel.tap("Pass")


async def test_each_seeds_proof_is_posted_in_one_line_before_use_and_the_seed_is_exported_after(war, tmp_path, capsys):
    [posted] = re.findall(r"^Proof of fair dice #1: ([0-9a-f]{32})$", war.posts()[0], re.MULTILINE)
    await to_announcement(war)
    assert (await (await war.eve.do("campaign export")).json())["seeds"][0]["seed"] is None
    before = len(war.posts())
    await war.ann.do("gm announce")
    assert len(war.posts()) == before + 1
    export = await war.eve.do("campaign export")
    assert hashlib.sha256((await export.json())["seeds"][0]["seed"].encode()).hexdigest().startswith(posted)
    assert re.search(r"^Proof of fair dice #2: [0-9a-f]{32}$", war.posts()[-1], re.MULTILINE)
    (tmp_path / "campaign.json").write_bytes(await export.file())
    assert main(["verify", str(tmp_path / "campaign.json")]) == 0
    assert f"Seed 1 has the proof {posted}\n" in capsys.readouterr().out


async def test_verify_checks_every_roll_and_fails_on_an_altered_one(war, tmp_path, capsys):
    await to_battle(war)
    await war.ann.do("nb wisg", dice="3 4")
    await war.ann.do("nb wisg")
    path = tmp_path / "export.json"
    path.write_bytes(await (await war.eve.do("campaign export")).file())
    assert main(["verify", str(path)]) == 0
    assert "0 rolls checked, 2 entered from the table" in capsys.readouterr().out
    assert json.loads(path.read_text())["seeds"][0]["seed"] is None

    await war.ann.do("gm end")
    document = await (await war.eve.do("campaign export")).json()
    path.write_text(json.dumps(document))
    assert main(["verify", str(path)]) == 0
    assert f"{len(document['rolls']) - 2} rolls checked" in capsys.readouterr().out

    del document["checksum"]
    document["rolls"][-1]["value"] = document["rolls"][-1]["value"] % 6 + 1
    path.write_bytes(export.write(document))
    assert main(["verify", str(path)]) == 1
    assert f"FAILED: {document['rolls'][-1]['name']} is given as" in capsys.readouterr().out
    path.write_text("name,price")
    assert main(["verify", str(path)]) == 1


async def test_a_full_export_is_announced_and_restores_in_another_server(war):
    await war.bob.do("nb bid", bennies=2)
    file = await (await war.ann.do("gm export")).file()
    assert "secrets included" in war.posts()[-1]
    assert "frozen" in await war.ann.refusal("nb invade", target="Bob")
    live = (await war.env.bot.campaigns.writer.load(1)).desk.seed
    assert live not in [seed["seed"] for seed in json.loads(file)["seeds"]]

    other = CogHarness(war.env, "Other")
    other.bob.actor = other.guild.add_member(war.bob.actor.user)
    await other.eve.do("gm restore", file=("full.json", file))
    assert len(other.posts()) == 1
    assert "has restored it from a full export" in other.posts()[0]
    assert "bid 2 Bennies" in await other.bob.do("todo")
    other.ann.actor = other.guild.add_member(war.ann.actor.user)
    assert "frozen" in await other.ann.refusal("nb invade", target="Bob")
    await other.eve.do("gm resolve")
    assert "Bob · 2 Bennies" in other.posts()[-1]
    assert "Declaration" in war.status()


async def test_a_damaged_or_foreign_file_is_refused_whole(war):
    file = await (await war.ann.do("gm export")).file()
    document = json.loads(file)
    del document["checksum"]
    files = {
        file[: len(file) // 2]: "not a Warroom export",
        file.replace(b"Brik War", b"Brik Wor"): "changed or damaged",
        b'{"campaign": 1}': "not a Warroom export",
        b"\xff\xfe" + b"[" * 100_000: "not a Warroom export",
        b'{"a":' + b"[" * 100_000: "not a Warroom export",
        await (await war.bob.do("campaign export")).file(): "a player's export",
        export.write(document | {"warroom": 99}): "newer Warroom",
        export.write(document | {"archive": {"revisions": "AAAA", "files": {}, "taken_by": 1}}): "Nothing was restored",
    }
    war.channel = war.guild.create_text_channel("empty")
    for content, why in files.items():
        assert why in await war.ann.refusal("gm restore", file=("full.json", content))


async def reports_seen(service):
    """Return what each view says to each user. Buttons are left out: they carry the opening, which a restore renews."""
    views = ("status", "standings", "board", "rules", "ledger", "notices")
    seen = [await service.views(user, views) for user in (1, 2, 3, 4, GM, STRANGER)]
    return [(reply["reports"], reply["files"]) for replies in seen for reply in replies.values()]


@pytest.mark.usefixtures("undrawn")
@pytest.mark.parametrize("key", rule_sets())
@pytest.mark.parametrize("moves", [0, 17, 60, 150])
async def test_export_then_restore_gives_the_same_views_and_plays_on(service, key, moves):
    await service.start(key)
    await service.play_on(Random(moves), moves)
    before, story = await reports_seen(service), (await service.export(1))["history"]
    file = (await service.do(GM, FullExport())).files["campaign-full.json"]
    async with open_service() as restored:
        await restored.do(GM, Restore(file))
        assert await reports_seen(restored) == before
        assert (await restored.export(1))["history"][:-1] == story
        await restored.play_on(Random(1), 20)
