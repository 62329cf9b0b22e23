"""Consent, warnings and changed answers, through the real cogs."""

import re
from pathlib import Path

import pytest

from tests.battlefields.test_in_discord import begin
from tests.support.cog_harness import Form
from tests.support.refusals import out_of_range

MANUAL = Path(__file__).parents[2] / "docs" / "battlefields.md"


async def to_offensive(cogs):
    """Ann and Bob each have 6 Spearman and 2 Archer, and Bob has a Mill."""
    await begin(cogs)
    for player in (cogs.ann, cogs.bob):
        await player.do("battlefields recruit", name="Spearman", number=6)
        await player.do("battlefields recruit", name="Archer", number=2)
    await cogs.bob.do("battlefields introduce", name="Mill", facility="Sawmill")
    await cogs.ann.do("gm resolve")


async def to_battle(cogs, target="Keep"):
    await to_offensive(cogs)
    await cogs.ann.do("battlefields assault", target=target)
    for player in (cogs.ann, cogs.bob):
        await player.do("battlefields deploy", units="Spearman, Archer")


async def test_the_manuals_purchases_work_in_a_default_campaign(cogs):
    await begin(cogs)
    for command, text in re.findall(r"^/(battlefields \w+) (.+)$", MANUAL.read_text("utf-8"), re.MULTILINE):
        options = dict(re.findall(r"([a-z]+):(\S.*?)(?= [a-z]+:|$)", text))
        await cogs.ann.do(command, **{name: int(v) if v.isdigit() else v for name, v in options.items()})
    assert "Sled" in await cogs.ann.do("battlefields army")


async def test_a_default_campaign_has_equal_turns_no_free_tanks_and_no_second_great_leader(cogs):
    await begin(cogs)
    assert "In 12 rounds, each faction has the Offensive 4 times" in "\n".join(cogs.posts())
    assert out_of_range("Minifigs", "Size", 1) in await cogs.ann.refusal("battlefields recruit", name="Tank", size=4)
    await cogs.ann.do("battlefields recruit", name="King", needs="Great Leader")
    assert "cannot be given" in await cogs.ann.refusal("battlefields give", unit="King", to="Bob")
    assert "would do nothing" in await cogs.ann.refusal("gm set", setting="alert", value="3")


async def test_a_bare_command_opens_its_form_and_files_nothing(cogs):
    await to_offensive(cogs)
    await cogs.ann.do("battlefields assault", target="Keep")
    for command in ("deploy", "result"):
        before = await cogs.revisions()
        assert isinstance(await cogs.bob.ask(f"battlefields {command}"), Form)
        assert await cogs.revisions() == before
        for player in (cogs.ann, cogs.bob) if command == "deploy" else ():
            await player.do("battlefields deploy", units="Spearman")


async def test_a_typed_force_is_exact_and_what_it_leaves_out_stays(cogs):
    await to_offensive(cogs)
    await cogs.ann.do("battlefields escapade", target="Keep", hero="Robin")
    for options, force in [
        ({"units": "3 Spearman, 1 Spearman"}, "4 × Spearman, free"),
        ({"hero": "Marian"}, "4 × Spearman and Marian, free"),
        ({"edge": "Spearman"}, "4 × Spearman and Marian, for 1 Sacrifice"),
        ({"units": "Spearman"}, "6 × Spearman and Marian, for 1 Sacrifice"),
        ({"units": "1 Archer"}, "Archer and Marian, free"),
        ({"hero": "none"}, "Archer, free"),
    ]:
        assert f"You deploy {force}." in await cogs.bob.ask("battlefields deploy", **options)
    assert "You deploy nobody" in await cogs.bob.do("battlefields deploy", units="none")
    assert (await cogs.figures("budget"))["Bob"] == 30 - 8


async def test_a_number_typed_beside_other_ticked_units_is_confirmed_first(cogs):
    await to_offensive(cogs)
    await cogs.ann.do("battlefields assault", target="Keep")
    asked = await (await cogs.ann.ask("battlefields deploy")).fill(some="4 Spearman")
    assert "4 × Spearman and 2 × Archer" in asked
    assert "Confirm" in asked.labels


async def test_a_changed_report_keeps_what_it_leaves_out(cogs):
    await to_battle(cogs)
    first = {"attackers": "2 Spearman, 1 Archer damaged ½", "damage": "Walls breached", "defender_glory": 5}
    await cogs.ann.do("battlefields result", winner="Bob", **first)
    await cogs.ann.do("battlefields result", defenders="1 Archer")
    await cogs.ann.do("battlefields result", winner="Nobody", damage="none")
    shown = await cogs.bob.choices()
    assert "It is a draw" in shown
    assert "Ann: 1 × Archer damaged ½, 2 × Spearman lost · +1 Glory · +2 Sacrifice" in shown
    assert "Bob: 1 × Archer lost · +5 Glory · +1 Sacrifice" in shown
    assert "breached" not in shown


async def test_a_loser_neither_forfeits_casualties_away_nor_misses_what_agreeing_costs(cogs):
    await to_battle(cogs)
    assert "offers to forfeit" in await cogs.bob.do("battle forfeit")
    await cogs.ann.do("battlefields result", winner="Ann", defenders="6 Spearman", attacker_glory=9999)
    assert "too late" in await cogs.bob.refusal("battle forfeit")
    asked = await cogs.bob.ask("battlefields agree")
    for cost in ('Ann gains 3 U"', "The Command Center is lost", "where the casualties earn 6"):
        assert cost in asked


async def test_a_forfeited_raid_brings_loot_and_done_asks_before_it_is_lost(cogs):
    await to_offensive(cogs)
    await cogs.ann.do("battlefields escapade", target="Mill", hero="Robin")
    asked = await cogs.bob.ask("battle forfeit")
    assert "1 loot from Sawmill" in asked
    await asked.confirmed()
    asked = await cogs.ann.ask("battlefields done")
    assert "disappears when Development ends: Wood × 1" in asked
    assert "Confirm" in asked.labels


async def test_a_rich_quest_is_not_paid_on_silence(cogs):
    await to_offensive(cogs)
    await cogs.ann.do("battlefields quest", name="Tomb", defender="Bob", hero="Robin", loot=30)
    for player in (cogs.ann, cogs.bob):
        await player.do("battlefields deploy", units="none")
    await cogs.ann.do("battlefields result", winner="Ann")
    await (await cogs.ann.ask("gm resolve")).confirmed()
    assert (await cogs.figures("budget"))["Ann"] == 30 - 8 - 2


async def test_the_coordinator_changes_the_last_result_twice_and_the_casualties_stay(cogs):
    await to_battle(cogs, "Mill")
    await cogs.ann.do("battlefields result", winner="Ann", attackers="2 Spearman", defenders="3 Spearman")
    await cogs.bob.do("battlefields agree")
    await cogs.ann.do("battlefields result", winner="Bob", attackers="1 Spearman", settle=True)
    assert await cogs.figures("battlefields") == {"Ann": 1, "Bob": 2, "Cat": 1}
    await cogs.ann.do("battlefields result", winner="Ann", settle=True)
    assert await cogs.figures("battlefields") == {"Ann": 2, "Bob": 1, "Cat": 1}
    assert await cogs.figures("glory") == {"Ann": 2 - 1 + 3, "Bob": 2 - 1 + 1, "Cat": 2}
    assert "3 × Spearman" in await cogs.bob.do("battlefields army")


async def test_the_coordinator_replaces_a_forfeit_with_the_result(cogs):
    await to_battle(cogs, "Mill")
    await cogs.bob.do("battle forfeit")
    await cogs.ann.tap("Accept Bob's forfeit")
    await cogs.ann.do("battlefields result", winner="Bob", attackers="2 Spearman", settle=True)
    assert (await cogs.figures("battlefields"))["Bob"] == 2
    assert "forfeited" not in cogs.status()


async def test_a_defender_who_names_only_edge_units_is_asked_about_the_garrison(cogs):
    await to_offensive(cogs)
    await cogs.ann.do("battlefields assault", target="Keep")
    asked = await cogs.bob.ask("battlefields deploy", edge="Archer")
    assert "2 × Archer alone, though your garrison would fight for free" in asked
    assert "You deploy 2 × Archer" in await cogs.bob.ask("battlefields deploy", units="Archer", edge="Archer")


async def test_a_great_leader_is_not_offered_as_a_gift(cogs):
    await begin(cogs)
    await cogs.ann.do("battlefields recruit", name="King", needs="Great Leader")
    await cogs.ann.do("battlefields recruit", name="Archer")
    assert await cogs.ann.complete("battlefields give", "unit") == ["Archer"]


@pytest.mark.parametrize(("target", "changed"), [("Keep", {"attacker_glory": 9}), ("Mill", {"attackers": "1 Archer"})])
async def test_the_status_says_how_to_settle_a_report_that_a_departed_player_holds_up(cogs, target, changed):
    await to_battle(cogs, target)
    await cogs.ann.do("battlefields result", winner="Ann", defenders="2 Spearman")
    assert "settle" not in cogs.status()
    await cogs.ann.do("battlefields result", **changed)
    await cogs.ann.do("gm people remove", user=cogs.bob)
    assert "/battlefields result settle:True" in cogs.status()
    seen = await cogs.ann.ask("battlefields result", settle=True)
    while isinstance(seen, Form) or "Settled" not in seen:
        seen = await (seen.fill() if isinstance(seen, Form) else seen.tap(seen.labels[0]))
    assert "Bob: 2 × Spearman lost" in seen
    assert (await cogs.figures("battlefields"))["Ann"] == 2
