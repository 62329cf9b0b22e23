"""An umpire holds no seat by any route, sees everything unannounced, and runs the factions that have no player."""

import discord
import pytest

from tests.club.umpiring import umpired
from tests.support.scenes import DAY

NO_SEAT = "holds no seat"


async def test_the_status_names_the_umpire_who_is_offered_no_seat(cogs):
    await cogs.set_up("umpired", players=cogs.players[1:])
    assert "Umpired by Ann, who sees everything." in cogs.status()
    assert "Join" not in (await cogs.ann.do("todo")).labels
    assert NO_SEAT in await cogs.ann.refusal("campaign join", faction="Mine")
    assert NO_SEAT in await cogs.ann.refusal("campaign join", faction="Bob")
    assert NO_SEAT in await cogs.ann.refusal("gm people seat", user=cogs.ann, faction="Mine")
    await cogs.ann.do("gm start")
    assert "Umpired by Ann" in cogs.status()
    assert NO_SEAT in await cogs.bob.refusal("faction handover", to=cogs.ann)
    assert "when the campaign started" in await cogs.ann.refusal("gm set", setting="umpire", value="off")


async def test_a_coordinator_who_plays_cannot_become_an_umpire_by_setting_or_import(cogs):
    workbook = await (await cogs.ann.do("template", kind="nations")).file()
    await cogs.set_up("league")
    assert "Ann plays Ann" in await cogs.ann.refusal("gm set", setting="umpire", value="on")
    assert NO_SEAT in await cogs.ann.refusal("gm import", kind="rulebook", file=("rules.xlsx", workbook))
    await cogs.ann.do("gm start")
    await cogs.ann.do("campaign leave")
    assert "when the campaign started" in await cogs.ann.refusal("gm set", setting="umpire", value="on")
    assert "Nothing was imported" in await cogs.ann.refusal("gm import", kind="rulebook", file=("r.xlsx", workbook))


async def test_a_player_cannot_be_appointed_or_restore_and_an_umpire_who_steps_down_cannot_play(cogs):
    await umpired(cogs, "nations")
    assert "Bob plays Bob" in await cogs.ann.refusal("gm people coordinator", user=cogs.bob)
    backup = await (await cogs.ann.do("gm export")).file()
    elsewhere = cogs.guild.create_text_channel("elsewhere")
    assert NO_SEAT in await cogs.bob.ask("gm restore", channel=elsewhere, file=("full.json", backup))
    await cogs.eve.do("campaign join", faction="Bob")
    await cogs.ann.do("gm people coordinator", user=cogs.eve, change="replace")
    assert not [label for label in (await cogs.bob.do("todo")).labels if label.startswith("Let Eve")]
    assert "former umpire" in await cogs.ann.refusal("campaign join", faction="Bob")
    assert "former umpire" in await cogs.eve.refusal("gm people seat", user=cogs.ann, faction="Bob")


async def test_an_admin_who_plays_cannot_appoint_themselves(cogs):
    role = cogs.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    admin = cogs.add("Fay", roles=[role])
    await umpired(cogs, "nations", [cogs.bob, admin])
    assert "Fay plays Fay" in await admin.refusal("gm people coordinator", user=admin, change="replace")


async def test_an_undo_to_before_the_start_gives_the_umpire_no_seat_since_the_deal_would_be_the_same(cogs):
    await umpired(cogs, "nations")
    await cogs.ann.do("gm undo", reason="Again")
    await cogs.ann.do("gm set", setting="umpire", value="off")
    assert "former umpire" in await cogs.ann.refusal("campaign join", faction="Mine")


async def test_before_the_start_an_umpire_may_turn_it_off_and_play(cogs):
    await cogs.set_up("umpired", players=[cogs.bob], umpire="off")
    await cogs.ann.do("campaign join", faction="Ann")
    assert "Umpired" not in cogs.status()


@pytest.mark.parametrize("umpire", ["on", "off"])
async def test_only_an_umpire_sees_secrets_and_nobody_is_told_of_it(cogs, umpire):
    await umpired(cogs, "galaxy", umpire=umpire)
    await cogs.bob.do("club orders", text="Bribe the pilot")
    posts, is_umpire = cogs.posts(), umpire == "on"
    assert ("Bribe the pilot" in await cogs.ann.history()) == is_umpire
    assert ("+10" in await cogs.ann.do("campaign ledger", faction="Bob", figure="credits")) == is_umpire
    assert ("Home Fleet" in await cogs.ann.do("campaign map")) == is_umpire
    export = await (await cogs.ann.do("campaign export")).json()
    assert [row.get("credits") for row in export["standings"]] == [10 if is_umpire else None] * 3
    assert (await cogs.ann.ask("club inbox")).refused != is_umpire
    look = await cogs.ann.ask("gm look", faction="Bob", reason="Curious")
    assert ("Bribe the pilot" in look, "Confirm" in look.labels) == (is_umpire, not is_umpire)
    assert cogs.posts() == posts
    assert "10 Credits" not in await cogs.ann.do("campaign standings", post=True, text=True)
    assert "Home Fleet" not in await cogs.ann.do("campaign map", post=True)
    assert (await cogs.cat.ask("club inbox")).refused


async def test_the_step_waits_for_a_faction_that_the_umpire_runs(cogs):
    await cogs.set_up("umpired", players=[cogs.bob])
    await cogs.ann.do("gm people found", faction="Pirates")
    assert "Pirates · the umpire" in cogs.status()
    assert "has been asked" in await cogs.cat.do("campaign join", faction="Pirates")
    assert "You answer for Pirates." in await cogs.ann.do("gm start")
    await cogs.ann.do("gm pace", schedule="48h")
    await cogs.env.advance_time(DAY)
    assert "Pirates' choices" in cogs.ann.inbox()[-1].labels
    await cogs.bob.do("club orders", text="Wait")
    assert "Pirates to give orders" in cogs.status()
    await cogs.ann.do("club orders", text="Raid the coast")
    assert "Round 1 · Orders" not in cogs.status()
    assert "Raid the coast" not in "".join([*cogs.posts(), await cogs.bob.history()])
    await cogs.ann.do("faction away", faction="Pirates", away=True)
    await cogs.ann.do("gm announce")
    assert "Pirates to give orders" not in cogs.status()


async def test_without_an_umpire_no_faction_is_founded_without_a_player(cogs):
    await cogs.set_up("league")
    assert "Only an umpire" in await cogs.ann.refusal("gm people found", faction="Pirates")


async def test_a_player_who_undoes_the_start_cannot_be_the_umpire_for_a_look_and_then_play_again(cogs):
    await cogs.set_up("umpired", players=[cogs.bob], umpire="off")
    await cogs.ann.do("campaign join", faction="Ann")
    await cogs.ann.do("gm start")
    await cogs.ann.do("gm undo", reason="Again")
    await cogs.ann.do("campaign leave")
    await cogs.ann.do("gm set", setting="umpire", value="on")
    await cogs.ann.do("gm set", setting="umpire", value="off")
    assert "former umpire" in await cogs.ann.refusal("campaign join", faction="Ann")


async def test_an_umpire_who_erases_their_account_still_gets_no_seat(cogs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    await cogs.set_up("umpired", players=[cogs.bob, cogs.cat])
    await cogs.ann.do("gm start")
    await cogs.ann.do("gm people coordinator", user=cogs.eve)
    for member in (cogs.ann, cogs.cat):
        await member.do("privacy erase", confirm="ERASE")
    assert "former umpire" in await cogs.ann.refusal("campaign join", faction="Bob")
    assert "former umpire" in await cogs.eve.refusal("gm people seat", user=cogs.ann, faction="Bob")
    assert "has been asked" in await cogs.cat.do("campaign join", faction="Bob")
    assert str(cogs.ann.id) not in (await (await cogs.eve.do("gm export")).file()).decode()
