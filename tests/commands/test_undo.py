from random import Random

import pytest

from bot.campaigns.commands.progress import Resolve
from bot.campaigns.commands.undo import Undo, openings
from engine.rulesets import rule_sets
from tests.support.scenes import DAY, hours_left, to_announcement, to_battle
from tests.support.service_harness import GM, text_of


async def test_undo_shows_what_it_takes_back_then_says_so_and_tells_the_owner(war):
    await war.bob.do("nb bid", bennies=2)
    preview = await war.ann.ask("gm undo", reason="Wrong account")
    assert preview.text.splitlines()[:3] == ["Go back to Round 1 · Declaration?", "This takes back:", "• Bob answered."]
    await preview.tap("Confirm")
    assert "Reason: Wrong account" in war.posts()[-1]
    assert "Ann, Bob, Cat and Dee to declare" in war.status()
    assert "• You bid 2 Bennies" in war.bob.inbox()[-1]


async def test_a_preview_that_has_been_overtaken_is_refused(war):
    preview = await war.ann.ask("gm undo", reason="Oops")
    await war.bob.do("nb pass")
    assert "acted since that preview" in await preview.tap("Confirm")


async def test_undoing_a_close_brings_back_the_answers_and_waits_for_the_coordinator(war):
    await war.ann.do("gm pace", schedule="24h")
    await war.bob.do("nb bid", bennies=2)
    await war.cat.do("nb bid", bennies=3)
    await war.ann.do("nb pass")
    await war.dee.do("nb pass")
    await war.ann.do("gm undo", reason="Cat mistyped")
    assert "Sealed answers have been seen" in war.posts()[-1]
    assert war.posts()[-2].startswith("↩️ Taken back by an undo")
    assert await war.figures("bennies") == {"Ann": 0, "Bob": 3, "Cat": 3, "Dee": 0}
    assert "bid 2 Bennies" in await war.bob.do("todo")
    await war.cat.do("nb bid", bennies=1)
    await war.env.advance_time(5 * DAY)
    assert "The coordinator to resolve the step" in war.status()
    await war.ann.do("gm resolve")
    assert "Bob hosts" in war.posts()[-1]


async def test_going_back_to_a_step_marks_the_announcement_and_keeps_the_ledger_whole(war):
    await to_announcement(war)
    await war.ann.do("gm announce")
    stale = await war.cat.choices()
    assert (await war.ann.complete("gm undo", "to"))[:2] == ["Round 2 · Declaration", "Round 2"]
    await war.ann.do("gm undo", reason="Bob won", to="round 1 battle")
    [announcement] = [post for post in war.posts() if "Round 1: the results\n" in post and "Standings" in post]
    assert "Taken back" in announcement
    assert not any("Taken back by" in post for post in war.posts() if "To the table" in post)
    assert "R1 · −1 · Undo: Bob won → 1" in await war.ann.do("campaign ledger", figure="territories")
    assert "has since closed" in await stale.tap("Trade")
    assert "taken back" in await war.cat.history()
    await war.bob.do("nb result", winner="Bob")


async def test_dice_keep_their_results_through_an_undo_and_a_new_seed(war):
    await to_battle(war)
    await war.ann.do("nb wisg")
    rolled = war.posts()[-1]
    await war.ann.do("battle void", reason="Test")
    await war.ann.do("gm announce")
    await war.ann.do("gm undo", reason="Again", to="Round 1 · Battle")
    assert "rolled before" in await war.ann.refusal("nb wisg", dice="6 1")
    await war.ann.do("nb wisg")
    assert war.posts()[-1] == rolled
    rolls = (await (await war.eve.do("campaign export")).json())["rolls"]
    assert len({roll["name"] for roll in rolls}) == len(rolls)


async def test_the_desk_is_never_undone(war):
    await war.bob.do("nb pass")
    await war.ann.do("gm pace", schedule="48h")
    await war.ann.do("gm people coordinator", user=war.eve)
    await war.eve.do("gm undo", reason="Test")
    assert "Deadline" in war.status()
    assert "Bob, Cat and Dee to declare" in war.status()


async def test_a_new_campaign_has_nothing_to_undo_and_an_ended_one_can_be_revived(cogs):
    await cogs.ann.do("gm create", ruleset="nb", name="Test")
    assert "nothing to undo" in await cogs.ann.refusal("gm undo", reason="Test")
    for player in (cogs.ann, cogs.bob):
        await player.do("campaign join", faction=player.actor.name)
    await cogs.ann.do("gm start")
    await cogs.ann.do("gm end")
    await cogs.ann.do("gm undo", reason="Too hasty")
    assert "Proof of fair dice #2" in cogs.posts()[-1]
    assert "frozen" in await cogs.ann.refusal("nb invade", target="Bob")
    await cogs.bob.do("nb pass")


async def check_books(service):
    """Every figure that a member can see equals the sum of the ledger lines that they can see."""
    for user in (await service.campaign()).desk.seats:
        export = await service.export(user)
        for row in export["standings"]:
            lines = [line for line in export["ledger"] if line["faction"] == row["faction"]]
            for figure in row.keys() - {"faction"}:
                assert row[figure] == sum(line["amount"] for line in lines if line["figure"] == figure)


@pytest.mark.usefixtures("undrawn")
@pytest.mark.parametrize("key", rule_sets())
@pytest.mark.parametrize("seed", range(3))
async def test_undo_to_any_point_gives_the_game_that_stood_there(service, key, seed):
    random, games, compared = Random(seed), {}, 0
    await service.start(key)
    for _ in range(8):
        for _ in range(15):
            campaign = await service.campaign()
            games[campaign.desk.tip] = campaign.game
            await service.play_on(random, 1)
        points = await openings(service.store, await service.campaign())
        to = random.choice([None, None, *list(points)[:6]])
        if "Nothing has happened since" in text_of(await service.send(GM, Undo("Test", to))):
            continue
        campaign = await service.campaign()
        assert to is None or campaign.desk.tip == points[to]
        # An answer and the close that it causes are two revisions, and this test saw no game between them.
        if not campaign.desk.held:
            assert campaign.game == games[campaign.desk.tip]
            compared += 1
        await check_books(service)
        if campaign.desk.held:
            await service.do(GM, Resolve())
    assert compared >= 3


async def test_a_step_that_an_undo_holds_open_is_resolved_from_the_coordinators_panel(war):
    assert "Resolve" not in (await war.ann.do("todo")).labels
    await war.ann.do("gm resolve")
    panel = await war.ann.do("gm undo", reason="Too soon")
    assert "Resolve" not in (await war.bob.do("todo")).labels
    await (await panel.tap("Resolve")).tap("Confirm")
    assert "Declaration" not in war.status()


async def test_an_absent_factions_default_does_not_close_again_what_was_undone(war):
    for player in (war.ann, war.bob, war.cat):
        await player.do("nb pass")
    await war.dee.do("faction away")
    await war.ann.do("gm undo", reason="Too soon")
    assert "The coordinator to resolve the step" in war.status()
    await war.ann.do("gm undo", reason="Cat mistyped")
    assert "Cat to declare" in war.status()
    assert sum("No Invasion" in post for post in war.posts() if post.count("Everyone passed")) == 1


async def test_an_undone_retirement_gives_the_seats_back(war):
    await war.ann.do("gm people retire", faction="Dee")
    assert "no longer in the campaign" in war.dee.inbox()[-1]
    await war.ann.do("gm undo", reason="Wrong faction")
    await war.dee.do("nb pass")


async def test_an_undone_announcement_keeps_a_late_joiner_in_the_queue(war):
    await war.ann.do("gm people seat", user=war.eve, faction="Latecomers")
    await to_announcement(war)
    await war.ann.do("gm announce")
    await war.ann.do("gm undo", reason="A better story")
    await war.ann.do("gm announce")
    await war.eve.do("nb pass")


async def test_an_undo_within_a_step_keeps_its_deadline(war):
    await war.ann.do("gm pace", schedule="24h")
    await war.ann.do("gm deadline", when="in 10 days")
    await war.bob.do("nb pass")
    await war.ann.do("gm undo", reason="Test")
    assert hours_left(war) == 240


async def test_the_clock_runs_for_a_new_report_after_an_undone_close(war):
    await war.ann.do("gm pace", schedule="24h")
    await to_announcement(war)
    await war.ann.do("gm undo", reason="Wrong winner")
    assert hours_left(war) is None
    await war.ann.do("nb result", winner="Bob")
    assert hours_left(war) == 24


async def test_a_campaign_is_not_revived_in_a_channel_that_another_has_taken(war):
    await war.ann.do("gm end")
    await war.eve.do("gm create", ruleset="nb", name="The Sequel")
    assert "Another campaign has its channel" in await war.ann.dm("gm undo", reason="Test")
