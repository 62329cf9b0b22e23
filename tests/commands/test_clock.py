from tests.support.refusals import out_of_range
from tests.support.scenes import DAY, HOUR, hours_left, to_announcement, to_battle, to_muster


def reminders(player):
    return sum("A reminder" in letter for letter in player.inbox())


async def test_without_a_pace_nothing_times_out(war):
    await war.env.advance_time(100 * DAY)
    assert "Declaration" in war.status()
    assert hours_left(war) is None


async def test_at_the_deadline_the_step_closes_and_says_whose_defaults_were_used(war):
    await war.ann.do("gm pace", schedule="48h")
    assert "At the deadline: no declaration" in await war.dee.do("todo")
    await war.bob.do("nb bid", bennies=2)
    await war.cat.do("nb bid", bennies=3)
    await war.env.advance_time(48 * HOUR - 10)
    assert "Declaration" in war.status()
    await war.env.advance_time(10)
    assert war.posts()[-2].splitlines()[2:] == ["Ann: no declaration", "Dee: no declaration"]
    assert "Cat hosts" in war.posts()[-1]
    assert hours_left(war) == 48


async def test_reminders_go_to_those_who_owe_in_the_way_that_each_chose(war):
    await war.ann.do("gm pace", schedule="48h")
    await war.ann.do("nb pass")
    await war.cat.do("faction alerts", how="ping")
    await war.dee.do("faction alerts", how="none")
    await war.env.advance_time(DAY)
    assert [reminders(player) for player in war.players] == [0, 1, 0, 0]
    assert war.pinged() == {"Cat"}
    await war.ann.do("gm remind")
    assert [reminders(player) for player in war.players] == [0, 2, 0, 0]


async def test_the_deadline_moves_either_way_and_is_shown(war):
    await war.ann.do("gm pace", schedule="48h")
    for when, left in (("+1 day", 72), ("-2h", 70), ("in 3 hours", 3), ("tomorrow 8pm Europe/Paris", 43)):
        await war.ann.do("gm deadline", when=when)
        assert hours_left(war) == left
        assert "This step closes <t:" in war.posts()[-1]
    assert "already passed" in await war.ann.refusal("gm deadline", when="-3 days")
    assert out_of_range(60) in await war.ann.refusal("gm deadline", when="+85 days")
    await war.ann.do("gm deadline", when="off")
    await war.env.advance_time(10 * DAY)
    assert "Declaration" in war.status()


async def test_a_pause_stops_the_clock_and_the_closing_but_not_the_answers(war):
    await war.ann.do("gm pace", schedule="48h")
    await war.env.advance_time(8 * HOUR)
    await war.ann.do("gm pause")
    await war.env.advance_time(30 * DAY)
    await war.ann.do("gm resume")
    assert hours_left(war) == 40
    await war.ann.do("gm pause")
    for player in war.players:
        await player.do("nb pass")
    assert "Declaration" in war.status()
    await war.ann.do("gm resume")
    assert "Offence" in war.status()


async def test_whoever_comes_to_owe_an_answer_by_anothers_default_gets_the_full_time(war):
    await to_muster(war)
    await war.ann.do("gm pace", schedule="24h")
    await war.env.advance_time(DAY)
    assert "Cat and Dee to join" in war.status()
    assert hours_left(war) == 24


async def test_what_has_no_harmless_default_never_times_out_and_the_coordinator_is_told_once(war):
    await to_battle(war)
    await war.ann.do("gm pace", schedule="24h")
    await war.env.advance_time(20 * DAY)
    assert "to report the result" in war.status()
    assert sum("is overdue" in letter for letter in war.ann.inbox()) == 1


async def test_an_undisputed_report_stands_and_a_finished_round_announces_itself(war):
    await to_battle(war)
    await war.ann.do("gm pace", schedule="24h")
    await war.env.advance_time(23 * HOUR)
    await war.ann.do("nb result", winner="Ann")
    assert hours_left(war) == 24
    await war.env.advance_time(DAY)
    assert (await war.figures("territories"))["Ann"] == 2
    await war.env.advance_time(DAY)
    assert "Round 1: the results" in war.posts()[-1]
    assert "Round 2 · Declaration" in war.status()


async def test_a_disputed_report_does_not_stand(war):
    await to_battle(war)
    await war.ann.do("gm pace", schedule="24h")
    await war.ann.do("nb result", winner="Ann")
    await war.bob.do("nb dispute")
    await war.env.advance_time(10 * DAY)
    assert "Disputed by Bob" in war.status()


async def test_a_weekly_calendar_opens_the_next_round_at_its_opening_time(war):
    await war.ann.do("gm pace", schedule="Mon 08:00 to Fri 20:00 Europe/London")
    assert hours_left(war) == 44  # It is Thursday, at midnight.
    await to_announcement(war)
    await war.env.advance_time(4 * DAY + 8 * HOUR)
    assert "Round 2 · Declaration" in war.status()
    assert hours_left(war) == 4 * 24 + 12


async def test_a_deadline_that_passed_during_an_outage_is_extended(war):
    await war.ann.do("gm pace", schedule="48h")
    await war.env.advance_time(48 * HOUR - 600)
    await war.restart(downtime=660)
    assert "The deadline is extended" in war.posts()[-1]
    assert ("Declaration" in war.status(), hours_left(war)) == (True, 24)


async def test_a_quick_restart_across_a_deadline_extends_nothing(war):
    await war.ann.do("gm pace", schedule="48h")
    await war.env.advance_time(48 * HOUR - 60)
    await war.restart(downtime=180)
    assert "Offence" in war.status()


async def test_deadlines_cost_no_query_while_none_is_due(war, monkeypatch):
    await war.ann.do("gm pace", schedule="2 weeks")
    with monkeypatch.context() as without_a_database:
        without_a_database.setattr(war.env.bot.campaigns.store, "_run", None)
        await war.env.advance_time(12 * DAY)
    assert hours_left(war) == 48


async def test_a_player_cannot_keep_the_deadline_from_coming(war):
    await to_battle(war)
    await war.ann.do("gm pace", schedule="48h")
    await war.bob.do("nb result", winner="Bob")
    await war.env.advance_time(DAY)
    await war.bob.do("nb result", winner="cataclysm")
    assert hours_left(war) == 24
    await war.env.advance_time(2 * DAY)
    assert "Ann to confirm" in war.status()
