"""No way round a freeze or a fought battle, and no receipt that says what will not happen."""

from tests.support.refusals import not_allowed
from tests.support.scenes import DAY, to_announcement, to_battle, to_muster


async def test_an_undo_past_a_reveal_reaches_every_faction_and_freezes_its_author(war):
    await war.bob.do("nb bid", bennies=2)
    await war.cat.do("nb bid", bennies=1)
    await war.ann.do("nb pass")
    hideout = war.guild.create_text_channel("hideout")
    await war.ann.do("gm move", channel=hideout)
    await war.ann.do("gm resolve", channel=hideout)
    question = await war.ann.ask("gm undo", channel=hideout, reason="Oops")
    assert "every faction will be told" in question
    assert "Your own answer is frozen" in question
    await question.tap("Confirm")
    await war.ann.do("gm move")
    for player in (war.bob, war.cat, war.dee):
        assert any("Sealed answers have been seen" in letter for letter in player.inbox())
    assert "frozen" in await war.ann.refusal("nb invade", target="Bob")
    await war.bob.do("nb bid", bennies=3)


async def test_an_undo_that_crosses_no_reveal_freezes_nobody(war):
    await war.bob.do("nb bid", bennies=2)
    await war.ann.do("gm undo", reason="Oops")
    await war.ann.do("nb invade", target="Bob")
    assert not any("Undo" in letter for letter in war.cat.inbox())


async def look(war):
    await war.ann.do("gm look", faction="Bob", reason="Test")


async def leave(war):
    await war.ann.do("campaign leave")


async def test_leaving_a_faction_and_answering_for_it_is_no_way_round_the_freeze(war):
    for first, second in ((look, leave), (leave, look)):
        await first(war)
        await second(war)
        await war.ann.do("gm answer", faction="Ann", reason="Test")
        assert "frozen" in await war.ann.refusal("nb invade", target="Bob")
        await war.ann.do("gm people seat", user=war.ann, faction="Ann")
        assert "frozen" in await war.ann.refusal("nb invade", target="Bob")
        await to_muster(war)
        await war.ann.do("battle void", reason="Test")
        await war.ann.do("gm announce")


async def test_handing_a_frozen_faction_to_a_friend_does_not_thaw_it(war):
    await look(war)
    await war.ann.do("faction handover", to=war.eve)
    assert "frozen" in await war.eve.refusal("nb invade", target="Bob")


async def test_leaving_does_not_take_back_a_frozen_answer(war):
    await war.ann.do("nb invade", target="Bob")
    await look(war)
    assert "Its frozen answer stands" in await war.ann.ask("campaign leave")
    await leave(war)
    await war.ann.do("gm resolve")
    assert "Ann marches on Bob" in war.posts()[-1]


async def test_a_faction_that_is_handed_over_is_no_longer_away(war):
    await war.bob.do("faction away")
    await war.bob.do("faction handover", to=war.eve)
    await to_muster(war)
    assert "Bob to build the battlefield" in war.status()


async def test_nor_is_one_that_is_given_a_new_player(war):
    await war.bob.do("faction away")
    await war.ann.do("gm people seat", user=war.eve, faction="Bob")
    await to_muster(war)
    assert "Bob to build the battlefield" in war.status()


async def test_a_coordinator_who_could_answer_for_two_is_asked_for_whom(war):
    await to_muster(war)
    await war.bob.do("nb battlefield", fortification="0")
    await war.ann.do("gm answer", faction="Cat", reason="By phone")
    question = await war.ann.ask("nb army", cost=12)
    assert question.labels == ["For Cat", "For Ann"]
    assert 'For Cat: You field 12 U"' in await question.tap("For Cat")
    assert "Ann and Bob to field an army" in war.status()


async def test_a_typed_command_goes_to_the_one_faction_that_can_give_it(war):
    await war.ann.do("gm answer", faction="Bob", reason="By phone")
    await to_muster(war)
    await war.ann.do("gm answer", faction="Bob", reason="By phone")
    assert "For Bob:" in await war.ann.do("nb battlefield", fortification="2")


async def test_a_forfeit_waits_for_the_other_side_who_can_report_the_result_instead(war):
    await to_battle(war)
    await war.bob.do("battle forfeit")
    assert "Accept Bob's forfeit" in war.ann.inbox()[-1].labels
    assert "already waiting" in await war.bob.refusal("battle forfeit")
    await war.ann.do("nb result", winner="Ann")
    assert "forfeit" not in war.status()
    assert "too late" in await war.bob.refusal("battle forfeit")
    assert not any(label.startswith("Forfeit") for label in (await (await war.bob.choices()).tap("More…")).labels)


async def test_a_forfeit_stands_when_it_is_accepted(war):
    await to_battle(war)
    await war.bob.do("battle forfeit")
    assert (await war.figures("territories"))["Ann"] == 1
    await war.ann.tap("Accept Bob's forfeit")
    assert (await war.figures("territories"))["Ann"] == 2


async def test_a_late_forfeit_leaves_the_other_side_the_full_time_and_then_stands(war):
    await war.ann.do("gm pace", schedule="48h")
    await to_battle(war)
    await war.env.advance_time(2 * DAY - 60)
    await war.bob.do("battle forfeit")
    await war.env.advance_time(2 * DAY - 60)
    assert (await war.figures("territories"))["Ann"] == 1
    await war.env.advance_time(120)
    assert (await war.figures("territories"))["Ann"] == 2


async def test_a_last_round_that_is_extended_is_not_the_last(cogs):
    await cogs.set_up(first_offensive="Ann", end_rounds=1)
    await cogs.ann.do("gm start")
    await to_announcement(cogs)
    assert "this round is the last" in await cogs.ann.refusal("gm set", setting="max_budget", value="30")
    assert "end_rounds is now 5" in await cogs.ann.do("gm set", setting="end_rounds", value="5")
    await cogs.ann.do("gm set", setting="max_budget", value="30")
    await cogs.ann.do("gm announce")
    assert "Round 2 · Declaration" in cogs.status()
    assert "already past that" in await cogs.ann.refusal("gm set", setting="end_rounds", value="1")
    assert "This is the last round" in await cogs.ann.do("gm set", setting="end_rounds", value="2")


async def test_a_setting_that_is_left_as_it_is_posts_nothing(war):
    await war.ann.do("gm set", setting="max_budget", value="30")
    posts = war.posts()
    assert "stays 30" in await war.ann.do("gm set", setting="max_budget", value="30")
    assert war.posts() == posts


async def test_the_last_result_is_changed_in_one_action_that_keeps_the_tallies(war):
    await to_announcement(war, winner="Ann")
    await war.ann.do("gm announce")
    question = await war.ann.ask("nb result", winner="Bob", settle=True)
    assert "its tallies are kept" in question
    assert (await war.figures("territories"))["Ann"] == 2
    await question.tap("Confirm")
    assert await war.figures("territories") == {"Ann": 1, "Bob": 2, "Cat": 1, "Dee": 1}
    # Bob still had the fewest survivors of two armies, which is 2 Bennies on top of his 3.
    assert (await war.figures("bennies"))["Bob"] == 5
    assert "Round 1 · Announcement" in war.status()


async def test_the_last_result_can_be_changed_by_taps_and_by_a_coordinator_alone(war):
    assert "No battle" in await (await war.ann.do("gm correct")).tap("Change the last result")
    await to_announcement(war, winner="Ann")
    assert not_allowed("coordinator") in await war.bob.refusal("nb result", winner="Bob", settle=True)
    assert "Bob" in await war.ann.complete("nb result", "winner")
    last = await (await war.ann.do("gm correct")).tap("Change the last result")
    await (await last.tap("Settle the result", winner="Bob")).tap("Confirm")
    assert (await war.figures("territories"))["Bob"] == 2


async def test_an_undo_offers_every_step_of_the_last_round(war):
    await to_announcement(war)
    await war.ann.do("gm announce")
    assert {"Round 1 · Muster", "Round 1 · Battle"} <= set(await war.ann.complete("gm undo", "to"))


async def test_an_undo_leaves_names_and_colours_alone(war):
    await war.bob.do("nb pass")
    await war.cat.do("faction rename", name="Corsairs")
    await war.cat.do("faction colour", colour="black")
    await war.ann.do("gm undo", reason="Oops")
    assert "Ann, Bob, Corsairs and Dee to declare" in war.status()
    assert "⚫ Corsairs" in await war.cat.do("campaign standings", text=True)


async def test_a_faction_that_an_undo_brings_back_does_not_share_a_name(war):
    await war.ann.do("gm people retire", faction="Dee")
    await war.cat.do("faction rename", name="Dee")
    await war.ann.do("gm undo", reason="Oops")
    assert "Ann, Bob, Dee and Dee 2 to declare" in war.status()


async def test_an_undo_is_no_way_to_drop_a_frozen_answer(war):
    await war.bob.do("nb bid", bennies=3)
    await war.ann.do("nb invade", target="Bob")
    await look(war)
    assert "frozen answer" in await war.ann.refusal("gm undo", reason="Oops")
    await war.ann.do("gm undo", reason="Oops", to="Round 1 · Declaration")
    assert "Bob, Cat and Dee to declare" in war.status()


async def test_an_undo_does_not_bring_back_a_removed_players_invasion(war):
    await war.bob.do("nb invade", target="Cat")
    await war.ann.do("gm people remove", user=war.bob)
    await war.ann.do("gm undo", reason="Oops")
    await war.ann.do("gm resolve")
    assert "Round 1 · Offence" in war.status()


async def test_a_command_that_the_answered_faction_cannot_give_does_not_fall_to_the_coordinators_own(war):
    await war.ann.do("gm adjust", faction="Cat", figure="treasury", amount=-80, reason="Spent")
    await to_muster(war)
    await war.bob.do("nb battlefield", fortification="0")
    await war.ann.do("gm answer", faction="Cat", reason="By phone")
    assert (await war.ann.ask("nb army", cost=12)).labels == ["For Cat", "For Ann"]


async def test_a_winner_who_is_away_can_still_answer_a_forfeit_with_the_result(war):
    await to_battle(war)
    await war.ann.do("faction away")
    await war.bob.do("battle forfeit")
    assert "You report: Ann wins" in await war.ann.do("nb result", winner="Ann")


async def test_nobody_owes_the_result_of_a_battle_that_is_being_forfeited(war):
    await to_battle(war)
    assert "Your move" not in await war.bob.do("battle forfeit")
    panel = await war.ann.choices()
    assert "Your move: accept Bob's forfeit, unless it was fought." in panel
    assert "Report and tally" in panel.labels


async def test_the_last_result_sent_unchanged_takes_nothing_back(war):
    await to_announcement(war, winner="Ann")
    await war.ann.do("gm announce")
    assert "the result that stands" in await war.ann.refusal("nb result", winner="ann", settle=True)


async def test_a_reported_battle_that_was_voided_can_be_given_its_result_after_all(war):
    await to_battle(war)
    await war.ann.do("nb result", winner="Ann")
    await war.ann.do("battle void", reason="A slip")
    assert "Settled: Ann wins" in await war.ann.do("nb result", winner="Ann", settle=True)


async def test_a_story_survives_a_refusal_and_cancel_before_its_form_is_offered(war):
    story = "The Legion broke on the harbour wall, and ran."
    await to_muster(war)
    await war.bob.do("nb battlefield", fortification="3")
    assert story in await war.ann.refusal("gm announce", story=story)
    for player in (war.ann, war.bob):
        await player.do("nb army", cost=5)
    await war.ann.do("gm resolve")
    await war.ann.do("nb result", winner="Ann")
    await war.ann.do("gm resolve")
    assert story in await (await war.ann.ask("gm announce", story=story)).tap("Cancel")


async def test_no_form_is_offered_back_that_would_do_something_else(war):
    assert "Edit my answer" in (await war.ann.ask("faction rename", name="Cat")).labels
    assert "Edit my answer" not in (await war.ann.ask("faction rename", faction="Bob", name="Cat")).labels
    await to_muster(war)
    question = await war.ann.ask("gm undo", reason="Oops", to="Round 1 · Declaration")
    assert "Edit my answer" not in (await question.tap("Cancel")).labels


async def test_the_coordinator_is_told_to_settle_a_report_that_cannot_stand_and_not_to_forfeit_it(war):
    await to_battle(war)
    assert "/battle can forfeit" in await war.ann.refusal("gm resolve")
    await war.ann.do("nb result", winner="Bob")
    await war.ann.do("nb result", winner="Ann")
    await war.ann.do("gm pace", schedule="48h")
    await war.env.advance_time(2 * DAY + 60)
    [overdue] = [letter for letter in war.ann.inbox() if "is overdue" in letter]
    assert "Settle the result" in overdue
    assert "/battle" not in overdue


async def test_a_report_against_a_faction_that_is_away_waits_for_the_coordinator_or_the_deadline(war):
    await to_battle(war)
    await war.bob.do("faction away")
    await war.ann.do("nb result", winner="Ann")
    await war.ann.do("nb tally", survivors=5)
    assert (await war.figures("territories"))["Ann"] == 1
    await war.ann.do("gm resolve")
    assert (await war.figures("territories"))["Ann"] == 2
