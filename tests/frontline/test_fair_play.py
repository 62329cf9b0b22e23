"""Through the real cogs: receipts that hold, answers that can be changed, and no gain by one's own word."""

import pytest

from tests.support.club import Form

pytestmark = pytest.mark.usefixtures("fours")


async def correct(club, label, **values):
    return await (await (await club.ann.do("gm correct")).tap(label, **values, reason="On paper")).confirmed()


async def planning(club, **roster):
    """Ann, who coordinates, and Cat are Red. Bob is Blue, and stands next to their base."""
    await club.set_up("frontline", players=[club.ann, club.bob, club.cat])
    if roster:
        await club.bob.do("frontline muster", **roster)
    await club.ann.do("gm start")
    await correct(club, "Move an army", place="Glass Plain", army="Bob Army")


async def battle(club, **roster):
    """Ann attacks Bob at Glass Plain."""
    await planning(club, **roster)
    await club.ann.do("frontline move", to="Glass Plain")
    await club.ann.do("gm resolve")


async def test_a_side_is_offered_with_those_who_would_be_on_it(club):
    await club.set_up("frontline")
    menu = await (await club.ann.choices()).tap("Choose a side")
    notes = {option["value"]: option["description"] for option in menu.controls[0]["options"]}
    assert notes == {"Red": "With Cat.", "Blue": "With Dee. Bob moves to Red."}
    assert "Bob moves to Red" in await menu.choose("Blue")
    assert "Blue · Ann and Dee" in club.status()
    assert any("You are now on Red" in message for message in club.bob.inbox())


async def test_start_asks_if_a_commander_has_taken_more_armies_than_the_others(club):
    await club.set_up("frontline", players=[club.ann, club.bob])
    await club.bob.do("frontline armies add", kind="airborne")
    assert "Red 1 and Blue 2" in await club.ann.ask("gm start")


async def test_a_roster_is_changed_from_the_one_that_stands(club):
    await club.set_up("frontline", players=[club.ann, club.bob])
    bob = club.bob
    assert (await bob.ask("frontline muster")).labels == ["Take a ready army", "Type my roster"]
    await bob.do("frontline muster", kind="infantry", hq=100, troops=500)
    assert "infantry, 800 points" in await bob.do("frontline muster", troops=700)
    assert "the ready airborne army" in await bob.do("frontline muster", kind="airborne")
    await bob.do("frontline muster", kind="infantry", troops=500)
    await bob.do("frontline muster", units="Boyz, 600, Troops; Lootas, 200, Heavy, foot, 2")
    form = await (await bob.choices()).tap("Type my roster")
    assert form.prefilled()["units"] == "Boyz, 600, Troops\nLootas, 200, Heavy Support, foot, 2"
    assert "(S5+)" in str(form.result.modal)


async def test_a_new_goal_forgets_the_old_way_and_more_reinforcements_keep_the_rest(club):
    await planning(club, kind="mechanized", troops=500)
    bob = club.bob
    await bob.do("frontline move", to="Thorn Gap", via="Salt Marsh")
    assert "→ Salt Marsh → Thorn Gap" in await bob.do("frontline move", to="Thorn Gap")
    assert "move Glass Plain → Oracle." in await bob.do("frontline move", to="Oracle")
    await correct(club, "Move an army", place="Wolf Keep", army="Bob Army")
    assert isinstance(await bob.ask("frontline reinforce"), Form)
    await bob.do("frontline reinforce", hq=100)
    assert "HQ (100) and Troops (200)" in await bob.do("frontline reinforce", troops=200)


async def test_a_typed_die_needs_the_coordinators_leave_and_is_labelled_to_the_enemy(club):
    await planning(club)
    await correct(club, "Change the weather", weather="Heavy Fog")
    assert "table_dice" in await club.bob.refusal("frontline move", to="Ice Road", dice="6")
    await club.ann.do("gm set", setting="table_dice", value="on")
    await club.bob.do("frontline move", to="Ice Road", dice="6")
    await club.ann.do("gm resolve")
    assert "Bob Army beats the weather with a 6 (its commander's own dice)" in club.posts()[-1]
    assert "Blue takes Salt Marsh" in club.posts()[-1]


async def test_typed_dice_keep_their_label_through_an_undo(club):
    await planning(club)
    await correct(club, "Change the weather", weather="Heavy Fog")
    await club.ann.do("gm set", setting="table_dice", value="on")
    for player, order, dice, options in (
        (club.bob, "frontline move", "6", {"to": "Ice Road"}),
        (club.cat, "frontline dig-in", "6 6 3", {}),
    ):
        await player.do(order, dice=dice, **options)
        await club.ann.do("gm undo", reason="A slip")
        await player.do(order, **options)
    await club.ann.do("gm resolve")
    assert "beats the weather with a 6 (its commander's own dice)" in club.posts()[-1]
    assert "3 bunkers (its commander's own dice)" in club.posts()[-1]


async def test_a_removed_players_order_is_dropped(club):
    await planning(club)
    await club.bob.do("frontline move", to="Cinder Road")
    await club.ann.do("gm people remove", user=club.bob)
    await club.ann.do("gm resolve")
    assert "at Glass Plain" in await club.ann.do("frontline army", army="Bob Army")


async def test_a_rival_moved_to_the_coordinators_side_shows_her_no_order(club):
    await planning(club)
    await club.bob.do("frontline move", to="Oracle")
    await correct(club, "Change a commander's side", faction="Bob", side="Red")
    assert "Oracle" not in await club.ann.do("frontline orders")


async def test_a_forfeit_is_answered_with_the_result(club):
    await battle(club)
    await club.bob.do("battle forfeit")
    await club.ann.tap("Report result", winner="Red")
    assert "too late to forfeit" in await club.bob.refusal("battle forfeit")


async def test_a_side_that_is_frozen_in_planning_still_answers_a_forfeit_with_the_result(club):
    await battle(club)
    await correct(club, "Add an army", place="Wolf Keep", faction="Bob", kind="infantry")
    await club.bob.do("frontline defer")
    await club.ann.do("gm announce")
    await club.ann.do("gm look", faction="Bob", reason="A query")
    await club.bob.do("battle forfeit")
    assert "Accept Bob's forfeit" in (await club.ann.choices()).labels
    assert "The forfeit lapses" in await club.ann.do("frontline result", winner="Red")
    assert "frozen" in await club.cat.refusal("frontline dig-in")


async def test_not_this_week_asks_first_and_works_once(club):
    await battle(club)
    question = await (await club.bob.choices()).tap("Not this week")
    assert "can take no order next week" in question
    await question.confirmed()
    await club.ann.do("gm announce")
    await club.cat.tap("Hold")
    assert "the coordinator decides" in await club.bob.do("frontline defer")
    assert "rule on the battle of Glass Plain" in club.status()


async def test_an_order_typed_for_a_pinned_army_says_that_it_is_pinned(club):
    await battle(club)
    await correct(club, "Add an army", place="Wolf Keep", faction="Bob", kind="infantry")
    await club.bob.do("frontline defer")
    await club.ann.do("gm announce")
    assert "is pinned at Glass Plain" in await club.bob.refusal("frontline move", to="Oracle", army="Bob Army")


async def test_a_bonus_that_the_coordinator_has_seen_freezes_her_own(club):
    await battle(club)
    await club.ann.do("frontline bonus", bonus="recon")
    await club.bob.do("frontline bonus", bonus="extra")
    await club.ann.do("gm undo", reason="A slip")
    assert "frozen" in await club.ann.refusal("frontline bonus", bonus="airstrike")


async def test_losses_open_their_form_keep_what_was_entered_and_outlast_a_change_of_the_result(club):
    await battle(club, kind="infantry", hq=100, troops=900)
    ann, bob = club.ann, club.bob
    await ann.do("frontline result", winner="Red")
    await bob.tap("Agree")
    assert isinstance(await bob.ask("frontline losses"), Form)
    await bob.do("frontline losses", troops=350)
    assert (await (await bob.choices()).tap("Change losses")).prefilled() == {"troops": "350"}
    assert "Troops (350)" in await bob.do("frontline losses", hq=50)
    await bob.do("frontline retreat", to="Salt Marsh")
    await ann.do("frontline losses", destroyed="none")
    assert await club.figures("victories") == {"Ann": 1, "Bob": 0, "Cat": 0}

    await ann.do("frontline result", winner="Blue", settle=True)
    assert await club.figures("victories") == {"Ann": 0, "Bob": 1, "Cat": 0}
    assert "at Glass Plain · infantry, 600 points" in await bob.do("frontline army")


async def test_works_are_corrected_from_what_is_dug(club):
    await planning(club)
    for works in ({"obstacles": "8 4", "bunkers": 2}, {"bunkers": 3}):
        await (await correct(club, "Set works", place="Oracle")).tap("Next", **works)
    assert '8" and 4" of tank traps, wire or trenches; 3 bunkers' in club.posts()[-1]
