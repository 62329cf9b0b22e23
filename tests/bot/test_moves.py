"""The status message's buttons for what is owed, and what keeping that message costs."""

import pytest

from benchmarks import rounds
from benchmarks.phones import Phones
from bot.campaigns.replies import Caller, decode_link
from tests.numbers.positions import MAP
from tests.support.scenes import to_announcement, to_battle, to_muster
from tests.support.service_harness import text_of


async def test_a_choice_between_acts_is_on_the_status_and_each_finds_the_tappers_own(war):
    assert war.bob.status().labels[:4] == ["Invade", "Bid", "Pass", "My choices"]
    assert "You bid 2" in await war.bob.status().tap("Bid", bennies=2)
    await war.cat.status().tap("Pass")
    assert "Ann and Dee to declare" in war.status()


async def test_a_task_opens_its_form_for_whoever_owes_it_and_changes_nothing_for_others(war):
    await to_muster(war)
    before = await war.revisions()
    assert "fortification" in (await war.bob.status().tap("Build the battlefield")).fields
    assert "You owe no answer now" in await war.ann.status().tap("Build the battlefield")
    assert "“Build the battlefield” is not open to you now" in await war.eve.status().tap("Build the battlefield")
    assert await war.revisions() == before


async def test_a_stray_tap_on_the_status_does_not_replace_an_answer(war):
    await war.bob.status().tap("Bid", bennies=2)
    before = await war.revisions()
    panel = await war.bob.status().tap("Pass")
    assert "Pass" in panel.labels
    assert "that tap changed nothing" in panel
    assert await war.revisions() == before


async def test_whoever_has_moved_is_not_told_that_their_orders_are_closed(cogs):
    await cogs.set_up("umpired", players=cogs.players[1:])
    await cogs.ann.do("gm start")
    menu = await cogs.bob.status().tap("Move")
    assert menu.text.startswith("Move Army\nWhere to?")
    assert "Stay here · Yours · Your Army" in menu
    await menu.choose(menu.controls[0]["options"][-1]["value"])
    panel = await cogs.bob.status().tap("Hold")
    assert "You owe no answer now" in panel
    assert "Write orders" in panel.labels
    assert "Army stays put." in await cogs.cat.status().tap("Hold")
    assert "“Dig in.”\nThey go to the umpire alone." in await cogs.bob.status().tap("Write orders", text="Dig in.")
    assert "no roll was changed" in await cogs.cat.do("help", term="fair dice")


async def test_a_club_game_is_reported_from_the_status_and_the_winner_is_told_what_a_try_is(cogs):
    await cogs.set_up("territories", players=[cogs.bob, cogs.cat])
    await cogs.ann.do("gm start")
    form = await cogs.bob.status().tap("Report a loss")
    assert form.result.modal["title"] == "Report a loss"
    assert "Cat beat Bob 7–3" in await form.fill(score="3-7")
    assert "Report a win" not in cogs.cat.status().labels
    panel = await cogs.cat.tap("Agree")
    assert "a holding (a place on the map) that is the loser's or nobody's" in panel
    assert "Map" in panel.labels
    assert "Map" not in (await cogs.bob.choices()).labels


async def test_a_game_of_the_players_own_arranging_is_reported_from_the_status(cogs):
    await cogs.set_up("club")
    await cogs.ann.do("gm start")
    assert "Bob beat Cat" in await cogs.bob.status().tap("Report a win", opponent="Cat")


@pytest.mark.parametrize("key", ["league", "club"])
async def test_a_club_report_is_shown_from_the_status_and_agreed_only_as_it_was_shown(cogs, key):
    await cogs.set_up(key, players=[cogs.bob, cogs.cat])
    await cogs.ann.do("gm start")
    assert "Answer a report" not in cogs.cat.status().labels
    await cogs.bob.do("club result", opponent="Cat", outcome="win", score="7-3")
    before = await cogs.revisions()
    for other in (cogs.ann, cogs.bob, cogs.eve):
        assert "Agree" not in (await other.status().tap("Answer a report")).labels
    shown = await cogs.cat.status().tap("Answer a report")
    assert "Bob reports: Bob beat Cat 7–3." in shown
    assert shown.labels[:2] == ["Agree", "Dispute"]
    assert await cogs.revisions() == before

    await cogs.bob.do("club result", opponent="Cat", outcome="win", score="20-0")
    assert (await shown.tap("Agree")).refused
    shown = await cogs.cat.status().tap("Answer a report")
    assert "20–0" in shown
    assert "You confirm: Bob beat Cat 20–0." in await shown.tap("Agree")
    assert "Answer a report" not in cogs.cat.status().labels


async def test_a_report_that_crosses_a_rivals_does_not_agree_to_its_score_unseen(cogs):
    await cogs.set_up("club")
    await cogs.ann.do("gm start")
    form = await cogs.cat.status().tap("Report a loss")
    await cogs.bob.status().tap("Report a win", opponent="Cat", score="9-0")
    question = await form.fill(opponent="Bob")
    assert "Bob has already reported: Bob beat Cat 9–0." in question
    await cogs.bob.do("club result", opponent="Cat", outcome="win", score="99-0")
    question = await question.tap("Confirm")
    assert "Bob has already reported: Bob beat Cat 99–0." in question
    assert "You confirm: Bob beat Cat 99–0." in await question.tap("Confirm")


async def test_an_umpire_gives_orders_from_the_status_for_a_faction_with_no_player(cogs):
    await cogs.set_up("umpired", players=cogs.players[1:])
    await cogs.ann.do("gm people found", faction="Orcs")
    await cogs.ann.do("gm start")
    assert "Map" in (await (await cogs.ann.choices()).tap("Orcs' choices")).labels
    receipt = await cogs.ann.status().tap("Hold")
    assert "Army stays put." in receipt
    assert "Bob, Cat and Dee to give orders" in cogs.status()
    assert "📥 Inbox" in (await receipt.tap("My choices")).labels


async def test_an_umpired_round_that_is_played_out_shows_a_reminder_and_no_deadline(cogs, undrawn):
    await cogs.set_up("umpired", players=cogs.players[1:])
    await cogs.ann.do("gm pace", schedule="48h")
    await cogs.ann.do("gm start")
    assert "Deadline" in cogs.status()
    await cogs.ann.do("gm resolve")
    assert "The umpire is reminded" in cogs.status()
    assert "Deadline" not in cogs.status()


async def test_whoever_taps_a_rivals_task_is_led_to_their_own(war):
    await to_battle(war)
    await war.ann.do("nb result", winner="Ann")
    panel = await war.bob.status().tap("Tally")
    assert "That button is for somebody else" in panel
    assert "Agree and tally" in panel.labels


async def test_a_frozen_player_cannot_change_an_answer_from_the_status(war):
    for player in (war.ann, war.bob):
        await player.status().tap("Pass")
    await war.ann.do("gm look", faction="Bob", reason="An emergency")
    before = await war.revisions()
    for label in ("Invade", "Pass"):
        assert "Frozen" in await war.ann.status().tap(label)
    assert await war.revisions() == before


async def test_a_button_of_a_step_that_has_closed_does_nothing(war):
    link = decode_link(war.bob.status().controls[2]["custom_id"])
    await war.ann.do("gm resolve")
    await war.ann.do("gm undo", reason="Too soon")
    before = await war.revisions()
    reply = await war.env.bot.campaigns.follow(Caller(war.bob.id, guild=war.guild.id, channel=war.channel.id), link)
    assert reply.reports[0].lines == ("Things have changed since “Pass” was offered, so that tap did nothing.",)
    assert await war.revisions() == before


async def test_the_status_is_posted_again_in_silence_once_four_posts_bury_it(cogs):
    await cogs.set_up()
    await cogs.ann.do("gm start")
    first, places = cogs.status_message().id, []
    for _ in range(4):
        await cogs.ann.do("gm adjust", faction="Bob", figure="bennies", amount=1, reason="A gift")
        places.append((cogs.status_message().id == first, cogs.messages()[-1].id == cogs.status_message().id))
    assert places == [(True, False)] * 3 + [(False, True)]
    assert cogs.status_message().flags.suppress_notifications


async def test_a_buried_status_waits_for_the_results_once_nothing_else_is_left(war):
    await to_announcement(war)
    first = war.status_message().id
    for _ in range(4):
        await war.ann.do("gm adjust", faction="Ann", figure="bennies", amount=1, reason="A gift")
    assert war.status_message().id == first
    await war.ann.do("gm announce")
    assert war.messages()[-1].id == war.status_message().id


async def test_a_ping_is_not_silent(war):
    war.bob.close_dms()
    await to_muster(war)
    assert war.pinged() == {"Bob"}
    assert not war.status_message().flags.suppress_notifications


async def test_whoever_opens_a_step_has_their_move_on_the_receipt_and_no_dm_repeats_it(cogs):
    await cogs.set_up()
    assert "Invade" in (await cogs.ann.do("gm start")).labels
    assert cogs.ann.inbox() == []
    assert "Invade" in cogs.bob.inbox()[-1].labels


async def test_a_sheet_is_imported_by_a_button_at_set_up(cogs):
    await cogs.set_up("numbers", players=cogs.players[:3])
    assert (await cogs.bob.status().tap("Import a sheet")).refused
    receipt = await cogs.ann.status().tap("Import a sheet", file=("map.csv", MAP))
    assert "The locations sheet is in" in await receipt.confirmed()


async def test_a_coordinator_who_does_not_play_is_not_led_with_join(cogs):
    await cogs.set_up(players=[cogs.bob, cogs.cat])
    assert "Import a sheet" not in cogs.ann.status().labels, "NB has no sheets"
    panel = await cogs.ann.do("gm start")
    assert not any(label.startswith("Join") for label in panel.labels)
    assert "Join as a player" in (await panel.tap("Coordinator…")).labels


async def reported(cogs, key):
    """Play a rule set's scripted round as far as Ann's report, which Bob has to answer."""
    visits = await getattr(rounds, key)(cogs)
    last = next(index for index, (_, act, *_) in enumerate(visits) if act.command == "Result")
    await Phones(cogs).play(visits[: last + 1])


@pytest.mark.parametrize("key", ["battlefields", "numbers"])
@pytest.mark.parametrize(("label", "receipt"), [("Agree", "You confirm"), ("Dispute", "You dispute")])
async def test_a_first_report_is_answered_by_one_tap_on_the_status_but_not_by_its_maker(cogs, key, label, receipt):
    await reported(cogs, key)
    before = await cogs.revisions()
    await cogs.ann.status().tap(label)
    assert await cogs.revisions() == before
    assert receipt in await cogs.bob.status().tap(label)


async def test_an_agree_button_that_is_older_than_the_report_agrees_to_nothing(cogs):
    await reported(cogs, "numbers")
    [agree] = [control["custom_id"] for control in cogs.bob.status().controls if control["label"] == "Agree"]
    await cogs.ann.do("numbers result", destroyed=20, survivors=25)
    assert "Agree" not in cogs.bob.status().labels
    before = await cogs.revisions()
    panel = await cogs.env.bot.campaigns.follow(Caller(cogs.bob.id), decode_link(agree))
    assert await cogs.revisions() == before
    assert "Things have changed since “Agree” was offered" in text_of(panel)
    assert "25 of 25 left" in text_of(panel)
