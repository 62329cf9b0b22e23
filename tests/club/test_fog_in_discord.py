"""A node campaign, through the real cogs. Ann coordinates, and plays."""

import re

import pytest

from bot.campaigns.exports.export import verify
from engine.dice import draw, hash_of, proof
from tests.bot.test_story import photo
from tests.club.test_in_discord import fight
from tests.support.cog_harness import text_of
from tests.support.refusals import out_of_range

pytestmark = pytest.mark.usefixtures("undrawn")
STARTS = {"Ann": "Gull Point", "Bob": "Highgate", "Cat": "Silverdeep", "Dee": "Smugglers' Cove"}


async def found(cogs, starts=STARTS, **settings):
    workbook = await (await cogs.ann.do("template", kind="nodes")).file()
    await cogs.set_up("club")
    await cogs.ann.do("gm import", kind="rulebook", file=("rulebook.xlsx", workbook))
    if starts:
        rows = ["name,owner,place", *(f"Warband,{owner},{place}" for owner, place in starts.items())]
        await cogs.ann.do("gm import", kind="markers", file=("markers.csv", "\n".join(rows).encode()))
    for setting, value in settings.items():
        await cogs.ann.do("gm set", setting=setting, value=value)
    await cogs.ann.do("gm start")


async def map_of(member):
    """Return the places that a member sees, and the markers and arrows that are drawn for them."""
    picture, *_ = await (await member.do("campaign map")).json()
    scene = picture["data"]
    armies = {army["place"] for army in scene.get("armies", ())}
    return scene.get("sight"), armies, [move["path"] for move in scene.get("moves", ())]


async def test_a_node_campaign(cogs):
    await found(cogs, rounds="2")
    assert await map_of(cogs.eve) == ([], set(), [])
    assert await cogs.ann.complete("club move", "to", marker="Warband") == ["Gull Point", "Saltings", "Rook Wood"]

    assert "Sealed" in await cogs.ann.do("club move", marker="Warband", to="saltings")
    near = ["Gull Point", "Rook Wood", "Saltings"]
    assert await map_of(cogs.ann) == (near, {"Gull Point"}, [["Gull Point", "Saltings"]])
    await cogs.bob.tap("Move Warband", to="Saltings")
    await cogs.cat.do("club move", marker="Warband", to="Thornwood")
    await cogs.dee.tap("Hold")

    assert "Ann v Bob" in cogs.status()
    assert any("Ann v Bob is at Saltings" in letter and letter.message.attachments for letter in cogs.bob.inbox())
    await fight(cogs.bob, cogs.ann)
    assert any("Ann's Warband goes back to Gull Point" in letter for letter in cogs.ann.inbox())
    assert (await map_of(cogs.ann))[:2] == (near, {"Gull Point", "Saltings"})
    assert (await map_of(cogs.cat))[1] == {"Thornwood"}
    await cogs.ann.do("gm announce")

    # Bob is attacked where he stands, and so has no way back.
    await cogs.ann.do("club move", marker="Warband", to="Saltings")
    await cogs.ann.do("gm resolve")
    await fight(cogs.ann, cogs.bob)
    assert any(re.search("no way back, and retreats to", letter.text) for letter in cogs.bob.inbox())
    assert await cogs.figures("points") == {"Ann": 3, "Bob": 3, "Cat": 0, "Dee": 0}
    public = "\n".join([*cogs.posts(), await cogs.eve.history()])
    story = (await (await cogs.eve.do("campaign chronicle")).file()).decode()
    assert "Bob beat Ann" in public
    assert not re.search("Saltings|Thornwood|Gull Point", public + re.sub('src=".*?"', "", story))

    await cogs.ann.do("gm announce")
    story = (await (await cogs.eve.do("campaign chronicle")).file()).decode()
    maps = re.findall(r'alt="(Round \d): a map[^"]*?Ann has forces at (.*?)\.[^"]*?Cat has forces at (.*?)\.', story)
    assert maps == [
        ("Round 1", "Gull Point", "Silverdeep"),
        ("Round 1", "Gull Point", "Thornwood"),
        ("Round 2", "Saltings", "Thornwood"),
    ]
    assert await cogs.figures("holdings") == {"Ann": 1, "Bob": 0, "Cat": 0, "Dee": 0}


async def test_orders_are_shown_with_their_files_when_the_step_closes(cogs):
    await found(cogs)
    await cogs.ann.do("club orders", text="@everyone Burn **it**.", file=("plan.exe", b"%PDF-1.7 the plan"))
    await cogs.bob.do("club orders", text="Dig in.", file=("notes", "Déjà vu".encode()))
    await cogs.cat.tap("Write orders", text="See the sketch.", file=[photo()])
    await cogs.bob.do("club orders", text="Dig in deeper.")
    assert "Burn" not in "".join(cogs.posts()) + await cogs.bob.history()
    await cogs.ann.do("gm resolve")
    [post] = [message for message in cogs.messages() if "@everyone Burn **it**." in text_of(message)]
    assert "Dig in deeper." in text_of(post)
    files = {file.filename.rpartition("-")[2]: await file.read() for file in post.attachments}
    assert (files["orders.pdf"], files["orders.txt"].decode()) == (b"%PDF-1.7 the plan", "Déjà vu")
    assert files["orders.jpg"].startswith(b"\xff\xd8")


async def test_bad_orders_are_refused_with_the_cause_and_what_was_typed_is_kept(cogs):
    await found(cogs)
    essay = " ".join(f"word{number}" for number in range(600))
    refusal = await cogs.bob.refusal("club orders", text=essay)
    assert out_of_range(4000, len(essay)) in refusal
    assert set(essay.split()) <= set(refusal.split())
    for cause, content in (("wrong kind", b"MZ\0\0"), ("empty", b""), ("1 MB", b"%PDF-" + bytes(2**20))):
        refusal = await cogs.bob.refusal("club orders", text="Hold the ford.", file=("plan.pdf", content))
        assert cause in refusal
        assert "Hold the ford." in refusal
    refusal = await cogs.ann.refusal("club move", marker="Warband", to="Highgate")
    assert out_of_range("Highgate", 2, "Gull Point", "Warband", 1, "Saltings") in refusal


def secret_seeds(export):
    return [seed for seed in export["seeds"] if seed["number"] < 0]


async def test_secret_dice_have_a_seed_of_their_own_which_only_the_end_reveals(cogs):
    await found(cogs, starts=None)
    [posted] = re.findall(r"Secret dice #1: ([\da-f ]+)", "\n".join(cogs.posts()))
    await cogs.ann.do("gm resolve")
    await cogs.ann.do("gm announce")

    full = await (await cogs.ann.do("gm export")).file()
    verdict, seeds = verify(full)
    assert (verdict.checked, verdict.unrevealed, verdict.faults) == (4, [], [])
    export = await (await cogs.bob.do("campaign export")).json()
    assert [seed["seed"] for seed in secret_seeds(export)] == [None, None], "the export's seed is used no more"
    assert not export["rolls"]
    [secret] = [seed.seed for seed in seeds if seed.number < 0]
    assert proof(hash_of(secret)) == posted
    assert secret not in "".join(cogs.posts())

    await cogs.ann.do("gm end")
    ended = await cogs.bob.do("campaign export")
    export = await ended.json()
    assert secret_seeds(export)[0]["seed"] == secret
    assert all(roll["value"] == draw(secret, roll["name"], roll["sides"]) for roll in export["rolls"])
    assert verify(await ended.file())[0].checked == 4

    await cogs.ann.do("gm undo", reason="Too soon")
    export = await (await cogs.bob.do("campaign export")).json()
    assert [seed["seed"] is None for seed in secret_seeds(export)] == [False, False, True]
    assert re.search(r"Secret dice #\d", cogs.posts()[-1])


async def test_a_restored_campaign_rolls_from_a_new_secret_seed_and_still_hides_the_old_one(cogs):
    await found(cogs, starts=None)
    before = await map_of(cogs.bob)
    full = await (await cogs.ann.do("gm export")).file()
    await cogs.ann.do("gm delete")
    await cogs.ann.do("gm restore", file=("campaign-full.json", full))
    assert await map_of(cogs.bob) == before
    export = await (await cogs.bob.do("campaign export")).json()
    assert [seed["seed"] for seed in secret_seeds(export)] == [None, None]
    await cogs.ann.do("gm end")
    verdict, _ = verify(await (await cogs.bob.do("campaign export")).file())
    assert (verdict.checked, verdict.unrevealed, verdict.faults) == (4, [], [])
