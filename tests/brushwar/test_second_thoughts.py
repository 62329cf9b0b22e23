"""Slips, changes of mind and changed results, through the real cogs."""

import pytest

from tests.brushwar.test_in_discord import OBJECTIVES, home_of, rows_in
from tests.support.cog_harness import Form


@pytest.fixture
async def war(cogs):
    """Ann, Bob and Cat before the first battle, beside a neutral Dam and Refinery."""
    await cogs.set_up("brushwar", "Bush Fire", cogs.players[:3])
    await cogs.ann.do("gm import", kind="objectives", file=("map.csv", OBJECTIVES))
    await cogs.ann.do("gm start")
    return cogs


@pytest.fixture
async def battle(war):
    """Bob has taken three tanks into it."""
    await war.bob.do("brushwar buy", units="3 T-55")
    await war.ann.do("gm resolve")
    return war


async def finish(cogs, **bobs_losses):
    """Report that Bob took the Dam, and give everybody's losses."""
    await cogs.ann.do("brushwar report objectives", faction="Bob", taken="Dam")
    await cogs.ann.do("brushwar report file", full_hour=False)
    await cogs.bob.do("brushwar losses", units="2 T-55", **bobs_losses)
    for player in (cogs.ann, cogs.cat):
        await player.do("brushwar losses", units="none")


async def test_an_unreadable_list_changes_nothing_until_it_is_mended_or_accepted(war):
    before = await war.revisions(), war.status()
    question = await war.bob.ask("brushwar buy", units="2x T-56, M113")
    assert ("Did you mean T-55" in question, "✅" in question) == (True, False)
    assert (await war.revisions(), war.status()) == before
    form = await (await question.tap("Cancel")).tap("Edit my answer")
    assert form.prefilled() == {"units": "2x T-56, M113"}
    assert "It is sealed" in await form.fill(units="2x T-55, M113")
    question = await war.bob.ask("brushwar buy", units="3x T-56")
    assert "your earlier list stands" in question
    assert "2x T-55" in await war.bob.do("brushwar forces")
    assert "1 line of it cannot be read" in await question.tap("Confirm")
    await war.ann.do("gm import", kind="prices", file=("prices.csv", b"name,price,category\nT-56,95,tank"))
    assert "3x T-56 · 285" in war.bob.inbox()[-1]


async def test_a_bare_command_files_nothing(battle):
    ann, bob = battle.players[:2]
    before = await battle.revisions()
    assert isinstance(await bob.ask("brushwar losses"), Form)
    assert isinstance(await ann.ask("brushwar report file"), Form)
    assert isinstance(await ann.ask("brushwar report objectives", faction="Bob"), Form)
    assert await battle.revisions() == before
    await finish(battle, kills=12)
    before = await battle.revisions()
    assert "Claim The Destroyer" in (await bob.ask("brushwar title")).labels
    assert isinstance(await ann.ask("brushwar report figures"), Form)
    assert await battle.revisions() == before
    await bob.do("brushwar title", claim="Destroyer")
    assert "Bob are confirmed" in await ann.do("brushwar report figures", factions="Bob")
    await bob.do("brushwar skill", learn="Looting, Looting")
    assert "You raise LOOTING to 2" in await bob.ask("brushwar skill")
    assert "raise SUPPLY to 1, and save 1" in await bob.do("brushwar skill", learn="Supply")


async def test_a_changed_figure_leaves_the_others_as_they_were(battle):
    await battle.bob.do("brushwar losses", units="2 T-55", personnel=6)
    assert "2x T-55 and 6 personnel, with 12 kills" in await battle.bob.do("brushwar losses", kills=12)
    assert "You lost 6 personnel, with 12 kills" in await battle.bob.do("brushwar losses", units="none")
    await battle.ann.do("brushwar report file", absent="Cat")
    assert "Absent: Cat. It ended early." in await battle.ann.do("brushwar report file", full_hour=False)


async def test_a_gift_and_a_quantity_reopen_as_they_stand(war):
    await war.bob.do("brushwar add", unit="T-55", quantity=3)
    assert (await war.bob.ask("brushwar add", unit="t55")).prefilled() == {"quantity": "3"}
    await war.bob.do("brushwar gift", to="Cat", points=40)
    form = await (await (await war.bob.choices()).tap("Send a gift")).choose("Cat")
    assert form.prefilled() == {"points": "40"}


async def test_the_briefing_and_its_workbook_outlast_the_next_receipt(battle):
    briefing = await battle.ann.do("brushwar briefing")
    done = await briefing.tap("Report result", captured_2=["Dam"])
    assert "Bob takes Dam" in done
    assert done.message.id != briefing.message.id
    assert "Briefing for battle 1" in [
        embed.title.removeprefix("📋 ") for embed in briefing.message.embeds if embed.title
    ]
    assert ["Bob", "Tanks", "T-55", 3] in await rows_in(briefing)


async def test_a_forfeiter_who_fought_owes_losses_that_no_deadline_settles(battle):
    await battle.bob.do("battle forfeit")
    await battle.ann.tap("Report result", fought_2=True, absent_1=True, absent_3=True)
    assert "Bob forfeited, yet fought" in battle.status()
    assert "Bob to tick off losses" in await battle.ann.refusal("gm resolve")
    await battle.bob.do("brushwar losses", units="2 T-55")
    assert "Tanks · 1x T-55" in await battle.bob.do("brushwar forces")


async def test_a_removed_players_list_is_not_bought(war):
    await war.bob.do("brushwar buy", units="3 T-55")
    await war.ann.do("gm people remove", user=war.bob)
    await war.ann.do("gm resolve")
    assert not [row for row in await rows_in(await war.ann.do("brushwar briefing")) if "T-55" in row]


async def test_the_last_result_is_changed_in_one_action_that_keeps_the_losses(battle):
    ann, bob = battle.players[:2]
    await finish(battle, kills=3)
    await ann.do("gm resolve")
    await ann.do("gm announce")
    question = await ann.ask("brushwar report objectives", faction="Cat", taken="Dam")
    assert "its tallies are kept" in question
    await question.tap("Confirm")
    assert await battle.figures("objective_value") == {"Ann": 50, "Bob": 50, "Cat": 200}
    assert "Round 1 · Skills" in battle.status()
    assert "Tanks · 1x T-55" in await bob.do("brushwar forces")

    form = await (await (await ann.do("gm correct")).tap("Change the last result")).tap("Change the result")
    assert form.prefilled() == {"captured_3": ["Dam"]}
    await (await form.fill(captured_3=[await home_of(battle, "Bob")])).tap("Confirm")
    assert await battle.figures("objective_value") == {"Ann": 50, "Bob": 0, "Cat": 100}
    await ann.do("brushwar report objectives", faction="Cat", taken="none")
    await ann.do("brushwar report hq", warlord="Bob")
    await ann.do("brushwar report hq", warlord="Bob", destroyed=False)
    await ann.do("gm resolve")
    await ann.do("gm announce")
    assert "No objective changed hands" in battle.posts()[-1]
    assert "Bob lost 2 vehicles, with 3 kills" in battle.posts()[-1]


async def test_a_misspelt_faction_completes_nothing(battle):
    await battle.ann.do("brushwar report objectives", faction="Bob", taken="Dam")
    assert await battle.ann.complete("brushwar report objectives", "taken", "ref", faction="Bob") == ["Refinery"]
    assert await battle.ann.complete("brushwar report objectives", "taken", "ref", faction="Zed") == []


async def test_kills_alone_do_not_close_the_battle_with_the_units_unsaid(battle):
    await battle.ann.do("brushwar report file", full_hour=True)
    for player in (battle.ann, battle.cat):
        assert "Confirm" not in (await player.ask("brushwar losses", kills=1)).labels
    assert "none of your units destroyed" in await battle.bob.ask("brushwar losses", kills=12)
    assert "Bob to tick off losses" in battle.status()
    assert "You lost nothing, with 12 kills" in await battle.bob.ask("brushwar losses", units="none", kills=12)


@pytest.mark.parametrize(("command", "options"), [("waive", {}), ("file", {"absent": "Bob"})])
async def test_the_coordinator_goes_on_without_a_departed_commanders_losses(battle, command, options):
    await battle.ann.do("gm people remove", user=battle.bob)
    await battle.ann.do("brushwar report file", full_hour=False)
    for player in (battle.ann, battle.cat):
        await player.do("brushwar losses", units="none")
    assert "/brushwar report waive" in battle.status()
    await battle.ann.do(f"brushwar report {command}", **options)
    assert "Round 1 · Skills" in battle.status()
