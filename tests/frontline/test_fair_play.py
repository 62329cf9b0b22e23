"""Through the real cogs: receipts that hold, answers that can be changed, and no gain by one's own word."""

import pytest

from tests.support.cog_harness import Form
from tests.support.refusals import not_found

pytestmark = pytest.mark.usefixtures("fours")


async def correct(cogs, label, **values):
    return await (await (await cogs.ann.do("gm correct")).tap(label, **values, reason="On paper")).confirmed()


async def planning(cogs, **roster):
    """Ann, who coordinates, and Cat are Red. Bob is Blue, and stands next to their base."""
    await cogs.set_up("frontline", players=[cogs.ann, cogs.bob, cogs.cat])
    if roster:
        await cogs.bob.do("frontline muster", **roster)
    await cogs.ann.do("gm start")
    await correct(cogs, "Move an army", place="Glass Plain", army="Bob Army")


async def battle(cogs, **roster):
    """Ann attacks Bob at Glass Plain."""
    await planning(cogs, **roster)
    await cogs.ann.do("frontline move", to="Glass Plain")
    await cogs.ann.do("gm resolve")


async def test_a_side_is_offered_with_those_who_would_be_on_it(cogs):
    await cogs.set_up("frontline")
    menu = await (await cogs.ann.choices()).tap("Choose a side")
    notes = {option["value"]: option["description"] for option in menu.controls[0]["options"]}
    assert notes == {"Red": "With Cat.", "Blue": "With Dee. Bob moves to Red."}
    assert "Bob moves to Red" in await menu.choose("Blue")
    assert "Blue · Ann and Dee" in cogs.status()
    assert any("You are now on Red" in message for message in cogs.bob.inbox())


async def test_start_asks_if_a_commander_has_taken_more_armies_than_the_others(cogs):
    await cogs.set_up("frontline", players=[cogs.ann, cogs.bob])
    await cogs.bob.do("frontline armies add", kind="airborne")
    assert "Red 1 and Blue 2" in await cogs.ann.ask("gm start")


async def test_a_roster_is_changed_from_the_one_that_stands(cogs):
    await cogs.set_up("frontline", players=[cogs.ann, cogs.bob])
    bob = cogs.bob
    assert (await bob.ask("frontline muster")).labels == ["Take a ready army", "Type my roster"]
    await bob.do("frontline muster", kind="infantry", hq=100, troops=500)
    assert "infantry, 800 points" in await bob.do("frontline muster", troops=700)
    assert "the ready airborne army" in await bob.do("frontline muster", kind="airborne")
    await bob.do("frontline muster", kind="infantry", troops=500)
    await bob.do("frontline muster", units="Boyz, 600, Troops; Lootas, 200, Heavy, foot, 2")
    form = await (await bob.choices()).tap("Type my roster")
    assert form.prefilled()["units"] == "Boyz, 600, Troops\nLootas, 200, Heavy Support, foot, 2"
    assert "(S5+)" in str(form.result.modal)


async def test_a_new_goal_forgets_the_old_way_and_more_reinforcements_keep_the_rest(cogs):
    await planning(cogs, kind="mechanized", troops=500)
    bob = cogs.bob
    await bob.do("frontline move", to="Thorn Gap", via="Salt Marsh")
    assert "→ Salt Marsh → Thorn Gap" in await bob.do("frontline move", to="Thorn Gap")
    assert "move Glass Plain → Oracle." in await bob.do("frontline move", to="Oracle")
    await correct(cogs, "Move an army", place="Wolf Keep", army="Bob Army")
    assert isinstance(await bob.ask("frontline reinforce"), Form)
    await bob.do("frontline reinforce", hq=100)
    assert "HQ (100) and Troops (200)" in await bob.do("frontline reinforce", troops=200)


async def test_a_typed_die_needs_the_coordinators_leave_and_is_labelled_to_the_enemy(cogs):
    await planning(cogs)
    await correct(cogs, "Change the weather", weather="Heavy Fog")
    assert "table_dice" in await cogs.bob.refusal("frontline move", to="Ice Road", dice="6")
    await cogs.ann.do("gm set", setting="table_dice", value="on")
    await cogs.bob.do("frontline move", to="Ice Road", dice="6")
    await cogs.ann.do("gm resolve")
    assert "Bob Army beats the weather with a 6 (its commander's own dice)" in cogs.posts()[-1]
    assert "Blue takes Salt Marsh" in cogs.posts()[-1]


async def test_typed_dice_keep_their_label_through_an_undo(cogs):
    await planning(cogs)
    await correct(cogs, "Change the weather", weather="Heavy Fog")
    await cogs.ann.do("gm set", setting="table_dice", value="on")
    for player, order, dice, options in (
        (cogs.bob, "frontline move", "6", {"to": "Ice Road"}),
        (cogs.cat, "frontline dig-in", "6 6 3", {}),
    ):
        await player.do(order, dice=dice, **options)
        await cogs.ann.do("gm undo", reason="A slip")
        await player.do(order, **options)
    await cogs.ann.do("gm resolve")
    assert "beats the weather with a 6 (its commander's own dice)" in cogs.posts()[-1]
    assert "3 bunkers (its commander's own dice)" in cogs.posts()[-1]


async def test_a_removed_players_order_is_dropped(cogs):
    await planning(cogs)
    await cogs.bob.do("frontline move", to="Cinder Road")
    await cogs.ann.do("gm people remove", user=cogs.bob)
    await cogs.ann.do("gm resolve")
    assert "at Glass Plain" in await cogs.ann.do("frontline army", army="Bob Army")


async def test_a_rival_moved_to_the_coordinators_side_shows_her_no_order(cogs):
    await planning(cogs)
    await cogs.bob.do("frontline move", to="Oracle")
    await correct(cogs, "Change a commander's side", faction="Bob", side="Red")
    assert "Oracle" not in await cogs.ann.do("frontline orders")


async def test_a_forfeit_is_answered_with_the_result(cogs):
    await battle(cogs)
    await cogs.bob.do("battle forfeit")
    await cogs.ann.tap("Report result", winner="Red")
    assert "too late to forfeit" in await cogs.bob.refusal("battle forfeit")


async def test_a_side_that_is_frozen_in_planning_still_answers_a_forfeit_with_the_result(cogs):
    await battle(cogs)
    await correct(cogs, "Add an army", place="Wolf Keep", faction="Bob", kind="infantry")
    await cogs.bob.do("frontline defer")
    await cogs.ann.do("gm announce")
    await cogs.ann.do("gm look", faction="Bob", reason="A query")
    await cogs.bob.do("battle forfeit")
    assert "Accept Bob's forfeit" in (await cogs.ann.choices()).labels
    assert "The forfeit lapses" in await cogs.ann.do("frontline result", winner="Red")
    assert "frozen" in await cogs.cat.refusal("frontline dig-in")


async def test_not_this_week_asks_first_and_works_once(cogs):
    await battle(cogs)
    question = await (await cogs.bob.choices()).tap("Not this week")
    assert "can take no order next week" in question
    await question.confirmed()
    await cogs.ann.do("gm announce")
    await cogs.cat.tap("Hold")
    assert "the coordinator decides" in await cogs.bob.do("frontline defer")
    assert "rule on the battle of Glass Plain" in cogs.status()


async def test_an_order_typed_for_a_pinned_army_says_that_it_is_pinned(cogs):
    await battle(cogs)
    await correct(cogs, "Add an army", place="Wolf Keep", faction="Bob", kind="infantry")
    await cogs.bob.do("frontline defer")
    await cogs.ann.do("gm announce")
    assert "is pinned at Glass Plain" in await cogs.bob.refusal("frontline move", to="Oracle", army="Bob Army")


async def test_a_bonus_that_the_coordinator_has_seen_freezes_her_own(cogs):
    await battle(cogs)
    await cogs.ann.do("frontline bonus", bonus="recon")
    await cogs.bob.do("frontline bonus", bonus="extra")
    await cogs.ann.do("gm undo", reason="A slip")
    assert "frozen" in await cogs.ann.refusal("frontline bonus", bonus="airstrike")


async def test_losses_open_their_form_keep_what_was_entered_and_outlast_a_change_of_the_result(cogs):
    await battle(cogs, kind="infantry", hq=100, troops=900)
    ann, bob = cogs.ann, cogs.bob
    await ann.do("frontline result", winner="Red")
    await bob.tap("Agree")
    assert isinstance(await bob.ask("frontline losses"), Form)
    await bob.do("frontline losses", troops=350)
    assert (await (await bob.choices()).tap("Change losses")).prefilled() == {"troops": "350"}
    assert "Troops (350 points)" in await bob.do("frontline losses", hq=50)
    await bob.do("frontline retreat", to="Salt Marsh")
    await ann.do("frontline losses", destroyed="none")
    assert await cogs.figures("victories") == {"Ann": 1, "Bob": 0, "Cat": 0}

    await ann.do("frontline result", winner="Blue", settle=True)
    assert await cogs.figures("victories") == {"Ann": 0, "Bob": 1, "Cat": 0}
    assert "at Glass Plain · infantry, 600 points" in await bob.do("frontline army")


async def test_a_typed_dispute_holds_the_battle_until_its_maker_agrees(cogs):
    await battle(cogs)
    await cogs.ann.do("frontline result", winner="Red")
    await cogs.bob.do("frontline dispute", battle="Glass Plain")
    assert "Disputed by Blue" in cogs.status()
    await cogs.bob.do("frontline agree")
    assert "Decided: Red wins" in cogs.status()


async def test_the_coordinator_changes_a_closed_battle_by_name_while_another_is_open(cogs):
    await battle(cogs)
    ann, bob = cogs.ann, cogs.bob
    await ann.do("frontline result", winner="Red", settle=True)
    await bob.do("frontline retreat", to="Salt Marsh")
    for player in (ann, bob):
        await player.do("frontline losses", destroyed="none")
    await ann.do("gm announce")
    await ann.do("frontline move", to="Salt Marsh")
    await ann.do("gm resolve")
    assert not_found("Oracle") in await ann.refusal("frontline result", winner="Blue", battle="Oracle", settle=True)

    await ann.do("frontline result", winner="Blue", battle="Glass Plain", settle=True)
    assert await cogs.figures("victories") == {"Ann": 0, "Bob": 1, "Cat": 0}


async def test_works_are_corrected_from_what_is_dug(cogs):
    await planning(cogs)
    for works in ({"obstacles": "8 4", "bunkers": 2}, {"bunkers": 3}):
        await (await correct(cogs, "Set works", place="Oracle")).tap("Next", **works)
    assert '8" and 4" of tank traps, wire or trenches; 3 bunkers' in cogs.posts()[-1]
