"""A time for each step, and times that come round less often than weekly."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.times.pace import Pace, deadline_of
from bot.times.schedules import read_pace
from engine.refusal import Refusal
from tests.support.scenes import DAY, HOUR, deadline, hours_left, to_announcement, to_battle

LONDON = ZoneInfo("Europe/London")
NOW = int(datetime(2026, 3, 2, 12, tzinfo=UTC).timestamp())  # A Monday. The clocks go forward on the 29th.
STEPS = ("Orders", "Games", "Spoils", "Announcement")


def shown(at):
    return f"{datetime.fromtimestamp(int(at), LONDON):%a %d %b %H:%M}"


def deadlines(text, steps, zone="Europe/London"):
    pace, at = read_pace(text, zone, STEPS, NOW)[0], NOW
    pace = msgspec.json.decode(msgspec.json.encode(pace), type=Pace)
    return ", ".join(shown(at := deadline_of(pace, step, at)) for step in steps)


@pytest.mark.parametrize(
    ("text", "times"),
    [
        ("every other Thu", "Thu 05 Mar 23:59, Thu 19 Mar 23:59, Thu 02 Apr 23:59"),
        ("Every other Thursday at 8pm", "Thu 05 Mar 20:00, Thu 19 Mar 20:00, Thu 02 Apr 20:00"),
        ("every other Thu 20:00 from 12 March", "Thu 12 Mar 20:00, Thu 26 Mar 20:00, Thu 09 Apr 20:00"),
        ("alternate Thursdays, starting 26 Feb 8pm", "Thu 12 Mar 20:00, Thu 26 Mar 20:00, Thu 09 Apr 20:00"),
        ("every other Thu 20:00 from 2026-03-12", "Thu 12 Mar 20:00, Thu 26 Mar 20:00, Thu 09 Apr 20:00"),
        ("every other Thu night 1am", "Fri 06 Mar 01:00, Fri 20 Mar 01:00, Fri 03 Apr 01:00"),
        ("fortnightly", "Mon 16 Mar 23:59, Mon 30 Mar 23:59, Mon 13 Apr 23:59"),
        ("every 3 weeks on Sat 2pm", "Sat 07 Mar 14:00, Sat 28 Mar 14:00, Sat 18 Apr 14:00"),
        ("monthly", "Thu 02 Apr 23:59, Sat 02 May 23:59, Tue 02 Jun 23:59"),
        ("monthly on the 31st, 20:00", "Tue 31 Mar 20:00, Thu 30 Apr 20:00, Sun 31 May 20:00"),
        ("first Thu of the month", "Thu 05 Mar 23:59, Thu 02 Apr 23:59, Thu 07 May 23:59"),
        ("first Thursday 7pm", "Thu 05 Mar 19:00, Thu 02 Apr 19:00, Thu 07 May 19:00"),
        ("1 month", "Thu 02 Apr 23:59, Sat 02 May 23:59, Tue 02 Jun 23:59"),
        ("end of the month", "Tue 31 Mar 23:59, Thu 30 Apr 23:59, Sun 31 May 23:59"),
        ("2nd Monday of every month 19:30", "Mon 09 Mar 19:30, Mon 13 Apr 19:30, Mon 11 May 19:30"),
        ("last Fri of each month 8pm New York", "Sat 28 Mar 00:00, Sat 25 Apr 01:00, Sat 30 May 01:00"),
        ("Fri, 20:00, Europe/London", "Fri 06 Mar 20:00, Fri 13 Mar 20:00, Fri 20 Mar 20:00"),
        ("1d, 12h", "Wed 04 Mar 00:00, Thu 05 Mar 12:00, Sat 07 Mar 00:00"),
    ],
)
def test_a_time_comes_round_as_it_was_typed(text, times):
    assert deadlines(text, ["Games"] * 3) == times


@pytest.mark.parametrize(
    ("text", "times"),
    [
        (
            "Orders Tue 20:00, Games Fri 23:00 Europe/London",
            "Tue 03 Mar 20:00, Fri 06 Mar 23:00, Sat 07 Mar 23:00, Sun 08 Mar 23:00",
        ),
        (
            "games: Fri 11pm London; announce Mon 08:00 London; others 12h",
            "Tue 03 Mar 00:00, Fri 06 Mar 23:00, Sat 07 Mar 11:00, Mon 09 Mar 08:00",
        ),
        ("48h\nGames Fri", "Wed 04 Mar 12:00, Fri 06 Mar 23:59, Sun 08 Mar 23:59, Mon 09 Mar 23:59"),
        (
            "Orders every other Sun 20:00 and Games every other Thu 23:00",
            "Sun 08 Mar 20:00, Thu 12 Mar 23:00, Fri 13 Mar 23:00, Sat 14 Mar 23:00",
        ),
        ("3 days", "Thu 05 Mar 12:00, Sun 08 Mar 12:00, Wed 11 Mar 12:00, Thu 12 Mar 12:00"),
        ("Fri 20:00", "Fri 06 Mar 20:00, Fri 13 Mar 20:00, Fri 20 Mar 20:00, Sat 21 Mar 20:00"),
        ("2h, Announcement 3 days", "Mon 02 Mar 14:00, Mon 02 Mar 16:00, Mon 02 Mar 18:00, Thu 05 Mar 18:00"),
    ],
)
def test_each_step_has_its_own_time_and_the_rest_a_day(text, times):
    assert deadlines(text, STEPS) == times


@pytest.mark.parametrize(
    "text",
    [
        "Orders are due Tuesday 8pm, games on Friday 11pm",
        "Orders - Tue 20:00, Games - Fri 23:00",
        "Orders = Tue 20:00 / Games = Fri 23:00",
        "- Orders: Tue 20:00\n- Games: Fri 23:00",
        "Orders Tue 20:00 then Games Fri 23:00",
        "Orders deadline Tue 20:00 & Games end Fri 23:00",
        "Orders until Tue 20:00, games until Fri 23:00",
        "Tue 20:00 orders, Fri 23:00 games",
        "Tue 20:00 for orders and Fri 23:00 for games, London time",
    ],
)
def test_steps_and_times_can_be_joined_as_people_write_them(text):
    assert deadlines(text, STEPS[:3]) == "Tue 03 Mar 20:00, Fri 06 Mar 23:00, Sat 07 Mar 23:00"


def test_whole_days_need_no_zone_and_do_not_set_one():
    assert deadlines("every other Thu", ["Games"], zone=None) == "Thu 05 Mar 23:59"
    assert read_pace("monthly", None, STEPS, NOW)[1] is None


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Orders Tue 20:00, Gmes Fri 23:00 London", "no step called “gmes”. The steps are Orders, Games"),
        ("Muster 48h", "no step called “muster”"),
        ("Orders 48h, Orders 24h", "gives Orders two times"),
        ("Orders Tue 20:00 London, Games Fri 20:00 Paris", "one time zone"),
        ("Orders Tue 20:00, Games Fri 23:00", "Name the time zone"),
        ("every other Thu 20:00", "Name the time zone"),
        ("every other Thu 20:00 Leeds", "no time zone called “Leeds”"),
        ("every other Thu 8:30 UTC", "am or pm"),
        ("every other Thu from 13 March", "Friday 13 March does not fit"),
        ("every other Thu from 2 July", "within 60 days"),
        ("5th Thu of the month", "Not every month"),
        ("every 9 weeks on Thu", "weeks"),
        ("every other month", "cannot read"),
        ("2 months", "cannot read"),
        ("every 2nd Thu", "“every 2 weeks on Thursday” or “second Thursday of the month”"),
        ("Thu 1st", "cannot read"),
        ("1st and 3rd Thursday 19:00 UTC", "twice a month"),
        ("Tue 20:00, Fri 23:00 UTC", "one day of the week.*Orders Tue 20:00"),
        ("48h, Games", "Give Games a time"),
        ("Games", "Give Games a time"),
        ("Games Mon 08:00 to Fri 20:00 UTC", "Give Games one time"),
        (",", "cannot read"),
    ],
)
def test_an_unreadable_calendar_is_refused_with_its_cause(text, why):
    with pytest.raises(Refusal, match=why):
        read_pace(text, None, STEPS, NOW)


WORDS = "orders games others announce every other first last 31st 0 3 thu mon month monthly weeks from to 8pm 48h , feb"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=8).map(" ".join))
def test_any_text_gives_a_calendar_that_can_be_stored_or_a_refusal(text):
    with suppress(Refusal):
        assert deadlines(text, STEPS)


async def test_a_refused_calendar_is_private_and_keeps_what_was_typed(war):
    typed = "Declaration Tue 20:00, Batle Fri 23:00 Europe/London"
    assert "no step called “batle”" in await war.ann.refusal("gm pace", schedule=typed)
    form = await (await war.ann.ask("gm pace", schedule=typed)).tap("Edit my answer")
    assert form.prefilled() == {"schedule": typed}
    receipt = await form.fill(schedule=typed.replace("Batle", "Battle"))
    assert "any other step: 1 day. A finished round is announced within 1 day" in receipt


async def test_a_finished_round_waits_a_day_at_most(war):
    await war.ann.do("gm pace", schedule="1 week")
    await to_announcement(war)
    assert hours_left(war) == 24


async def test_finishing_a_step_early_does_not_bring_the_next_ones_day_forward(war):
    await war.ann.do("gm pace", schedule="Declaration Tue 20:00, Offence Fri 20:00 UTC")  # It is Thursday 1 January.
    await war.ann.do("gm resolve")
    assert shown(deadline(war)) == "Fri 09 Jan 20:00"


async def test_a_late_report_holds_a_calendar_up_by_a_day_and_not_a_fortnight(war):
    await to_battle(war)
    await war.ann.do("gm pace", schedule="Battle every other Fri 23:00 UTC")
    await war.env.advance_time(46 * HOUR)
    await war.ann.do("nb result", winner="Ann")
    assert hours_left(war) == 24


@pytest.mark.usefixtures("undrawn")
async def test_twelve_weeks_of_a_fortnightly_calendar_across_a_clock_change(cogs):
    """Nobody declares and Bob never confirms, so those steps run to their deadlines."""
    await cogs.env.advance_time((datetime(2026, 2, 16, 9, tzinfo=UTC) - cogs.env.now()).total_seconds())
    await cogs.set_up("nb", players=[cogs.ann, cogs.bob], first_offensive="Ann", end_rounds=6)
    calendar = "Declaration every other Tue 20:00, Battle every other Thu 23:00 from 26 Feb, others 2 days, London"
    receipt = await cogs.ann.do("gm pace", schedule=calendar)
    assert [shown(at) for at in re.findall(r"<t:(\d+):f>", receipt.text)][:7] == [
        *("Tue 17 Feb 20:00", "Thu 19 Feb 20:00", "Sat 21 Feb 20:00", "Thu 26 Feb 23:00"),
        *("Sat 28 Feb 23:00", "Sun 01 Mar 23:00", "Tue 03 Mar 20:00"),
    ]
    await cogs.ann.do("gm start")
    closings = {"Declaration": [], "Battle": []}

    async def wait_out(step):
        assert step in cogs.status()
        closings.get(step, []).append(shown(deadline(cogs)))
        await cogs.env.advance_time(deadline(cogs) - cogs.env.now().timestamp() + 1)

    for round in range(1, 7):
        await wait_out("Declaration")
        await cogs.ann.do("nb attack", target="Bob")
        await cogs.bob.do("nb battlefield", fortification="0")
        await cogs.ann.do("nb army", cost=1)
        await cogs.bob.do("nb army", cost=1)
        if round == 3:
            await cogs.restart(downtime=DAY)
        await cogs.ann.do("nb result", winner="Ann")
        await wait_out("Battle")
        while f"Round {round} " in cogs.status():
            await wait_out(f"Round {round}")

    tuesdays = ("17 Feb", "03 Mar", "17 Mar", "31 Mar", "14 Apr", "28 Apr")
    thursdays = ("26 Feb", "12 Mar", "26 Mar", "09 Apr", "23 Apr", "07 May")
    assert closings["Declaration"] == [f"Tue {day} 20:00" for day in tuesdays]
    assert closings["Battle"] == [f"Thu {day} 23:00" for day in thursdays]
    assert "🏆 Ann wins the campaign!" in "\n".join(cogs.posts())


@pytest.mark.usefixtures("undrawn")
async def test_with_a_silent_commander_a_frontline_week_takes_one_week(cogs):
    await cogs.set_up("frontline", players=[cogs.ann, cogs.bob], weather="off")
    await cogs.env.advance_time(4 * DAY + 8 * HOUR)  # To Monday 08:00.
    [suggested, *_] = await cogs.ann.complete("gm pace", "schedule", "Planning")
    await cogs.ann.do("gm pace", schedule=suggested)
    await cogs.ann.do("gm start")
    while "Week 1" in cogs.status():
        await cogs.env.advance_time(deadline(cogs) - cogs.env.now().timestamp() + 1)
    assert shown(cogs.env.now().timestamp()) == "Mon 12 Jan 08:00"
    assert shown(deadline(cogs)) == "Tue 13 Jan 20:00"
