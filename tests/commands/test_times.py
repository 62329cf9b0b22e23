from contextlib import suppress
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.times.moments import read_moment
from bot.times.pace import Rolling, Slot, Weekly, deadline_of
from bot.times.schedules import read_pace
from engine.refusal import Refusal


def utc(text):
    return int(datetime.fromisoformat(f"{text}+00:00").timestamp())


NOW = utc("2026-03-25 12:00")  # A Wednesday. Britain's clocks go forward on the Sunday.
FRIDAY_EVENING = Weekly("Europe/London", Slot(4, 20 * 60))
WORDS = (
    "fri",
    "jan",
    "29",
    "feb",
    "2026",
    "9999",
    "8pm",
    "20:00",
    "to",
    "-",
    "/",
    "h",
    "utc",
    "a",
    "next",
    "night",
    "at",
    "7",
    "1e9",
    "\x00",
)


@pytest.mark.parametrize(
    ("text", "pace"),
    [
        ("OFF", None),
        ("48h", Rolling(48 * 3600)),
        ("2 days", Rolling(48 * 3600)),
        ("1d 12h", Rolling(36 * 3600)),
        ("1.5 days", Rolling(36 * 3600)),
        ("every day", Rolling(24 * 3600)),
        ("a week", Rolling(168 * 3600)),
        ("Fri 20:00 Europe/London", FRIDAY_EVENING),
        ("every Friday at 8pm, London time", FRIDAY_EVENING),
        ("fridays 8 p.m. (europe/london)", FRIDAY_EVENING),
        ("20.00 fri UK", FRIDAY_EVENING),
        ("Mon 08:00 to Fri 20:00 New York", Weekly("America/New_York", Slot(4, 1200), Slot(0, 480))),
        ("Friday evenings at 8, England", FRIDAY_EVENING),
        ("Thu night 1am London", Weekly("Europe/London", Slot(4, 60))),
        ("Fri 8pm US/Eastern", Weekly("America/New_York", Slot(4, 1200))),
        ("Mon 8:00 to Fri 2000 UTC", Weekly("UTC", Slot(4, 1200), Slot(0, 480))),
        ("Mon 8am - Sat noon UTC", Weekly("UTC", Slot(5, 720), Slot(0, 480))),
    ],
)
def test_a_pace_is_read_as_people_type_it(text, pace):
    assert read_pace(text, None, ["Battle"], NOW)[0] == pace


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Fri 20:00", "Name the time zone"),
        ("Fri 20:00 EST", "is not a place"),
        ("Fri 20:00 Europe/Londn", "Did you mean Europe/London"),
        ("Fri 8:30 London", "am or pm"),
        ("Fri 20:00 Leeds", "no time zone called “Leeds”"),
        ("Fri 25:00 UTC", "not a time of day"),
        ("48", "cannot read"),
        ("1 min", "from 5 minutes to 60 days"),
        pytest.param("x" * 2000, "300 characters at most", id="long"),
    ],
)
def test_an_unclear_pace_is_refused_with_its_cause(text, why):
    with pytest.raises(Refusal, match=why):
        read_pace(text, None, ["Battle"], NOW)


@pytest.mark.parametrize(
    ("now", "deadline"),
    [
        ("2026-03-25 12:00", "2026-03-27 20:00"),
        ("2026-03-27 20:00", "2026-04-03 19:00"),
        ("2026-03-27 19:00", "2026-04-03 19:00"),
        ("2026-10-23 19:00", "2026-10-30 20:00"),
    ],
)
def test_a_weekly_deadline_keeps_its_hour_across_clock_changes_and_gives_fair_notice(now, deadline):
    assert deadline_of(FRIDAY_EVENING, "Battle", utc(now)) == utc(deadline)


def test_a_time_that_a_clock_change_skips_or_repeats_comes_once():
    small_hours = Weekly("Europe/London", Slot(6, 90))
    assert deadline_of(small_hours, "Battle", NOW) == utc("2026-03-29 01:30")
    assert deadline_of(small_hours, "Battle", utc("2026-10-21 12:00")) == utc("2026-10-25 00:30")
    assert deadline_of(small_hours, "Battle", utc("2026-10-25 00:30")) == utc("2026-11-01 01:30")


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("in 2 days", "2026-03-27 12:00"),
        ("tomorrow 8pm", "2026-03-26 20:00"),
        ("tonight at 19:30", "2026-03-25 19:30"),
        ("9am", "2026-03-26 09:00"),
        ("tonight 8:30", "2026-03-25 20:30"),
        ("tonight 10:30 London", "2026-03-25 22:30"),
        ("tonight at 11", "2026-03-25 23:00"),
        ("10:30 tonight", "2026-03-25 22:30"),
        ("tonight 12:30", "2026-03-26 00:30"),
        ("tonight 1am", "2026-03-26 01:00"),
        ("tonight 22:30", "2026-03-25 22:30"),
        ("Sat 0:30", "2026-03-28 00:30"),
        ("Sat 7pm my time", "2026-03-28 19:00"),
        ("Sat 2pm Eastern Standard Time", "2026-03-28 18:00"),
        ("Sat UTC 19:00", "2026-03-28 19:00"),
        ("this evening 7", "2026-03-25 19:00"),
        ("tomorrow night 10:15", "2026-03-26 22:15"),
        ("tomorrow morning 9:30", "2026-03-26 09:30"),
        ("Sat afternoon 2:30", "2026-03-28 14:30"),
        ("Sat afternoon 12:30", "2026-03-28 12:30"),
        ("Fri night 1:30", "2026-03-28 01:30"),
        ("Fri at 7 in the evening", "2026-03-27 19:00"),
        ("Fri half past 7 in the evening", "2026-03-27 19:30"),
        ("Fri evening 8 o'clock", "2026-03-27 20:00"),
        ("Fri around 7pm-ish", "2026-03-27 19:00"),
        ("Fri 7p", "2026-03-27 19:00"),
        ("Fri 730pm", "2026-03-27 19:30"),
        ("Fri 1930", "2026-03-27 19:30"),
        ("Fri 20h", "2026-03-27 20:00"),
        ("Fri @ 19:30:00", "2026-03-27 19:30"),
        ("27 March 2026 1930", "2026-03-27 19:30"),
        ("27 March evening at 8", "2026-03-27 20:00"),
        ("Sat 10:30", "2026-03-28 10:30"),
        ("Sat 2pm US/Eastern", "2026-03-28 18:00"),
        ("Sat 2pm Eastern time", "2026-03-28 18:00"),
        ("2pm PT Sat", "2026-03-28 21:00"),
        ("Sat 2pm Canada/Atlantic", "2026-03-28 17:00"),
        ("Sat 2pm in Germany", "2026-03-28 13:00"),
        ("New York, Sat 2pm", "2026-03-28 18:00"),
        ("Sat 12 noon", "2026-03-28 12:00"),
        ("Sat 7-9pm", "2026-03-28 19:00"),
        ("Sat 11-2pm", "2026-03-28 11:00"),
        ("Sat 2pm to 5pm", "2026-03-28 14:00"),
        ("Sat 14:00-17:00", "2026-03-28 14:00"),
        ("Fri 3rd 8pm", "2026-04-03 19:00"),
        ("in 2 days at 8pm", "2026-03-27 20:00"),
        ("Sat 2pm", "2026-03-28 14:00"),
        ("Sunday 2pm", "2026-03-29 13:00"),
        ("next Wed 18:00", "2026-04-01 17:00"),
        ("15 April 19:30", "2026-04-15 18:30"),
        ("Wed April 15th, 7:30pm", "2026-04-15 18:30"),
        ("2026-04-05T19:30", "2026-04-05 18:30"),
        ("15/4 19:30 Europe/Paris", "2026-04-15 17:30"),
        ("15.04.2026 19:30 Berlin", "2026-04-15 17:30"),
        ("<t:1775000000:F>", "2026-03-31 23:33:20"),
    ],
)
def test_a_moment_is_read_as_people_type_it(text, moment):
    assert read_moment(text, NOW, "Europe/London")[0] == utc(moment)


def test_after_midnight_tonight_is_the_night_in_progress():
    now = utc("2026-03-26 00:20")
    assert read_moment("tonight 1am", now, "UTC")[0] == utc("2026-03-26 01:00")
    assert read_moment("tonight 8", now, "UTC")[0] == utc("2026-03-26 20:00")


def test_a_january_date_typed_in_december_is_next_years():
    assert read_moment("9 Jan 14:00", utc("2026-12-20 12:00"), "UTC")[0] == utc("2027-01-09 14:00")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("4/5 19:30", "day/month or month/day"),
        ("Sat 2:30", "am or pm"),
        ("Sat at 7", "am or pm"),
        ("tonight 9am", "not in the night"),
        ("Sat morning 14:00", "not in the morning"),
        ("Sat half 7", "in figures"),
        ("27 March evening", "one time of day"),
        ("Sat 2pm CET", "Did you mean Europe/Berlin"),
        ("Sat 2pm UTC+2", "is not a place"),
        ("Sat 2pm UTC -5", "“UTC -5” is not a place"),
        ("Sat 19:00 +01:00", "is not a place"),
        ("Sat 2pm New Jersey", "no time zone called “New Jersey”"),
        ("Sat 2pm Georgia", "no time zone called “Georgia”"),
        ("Sat 2pm next week", "cannot read “next week”"),
        ("Sat 2pm Manchester", "no time zone called “Manchester”. Name its largest city"),
        ("15 April 2pm Manchester", "no time zone called “Manchester”"),
        ("Sat 2pm US/Estern", "Did you mean America/New_York"),
        ("Sat 2pm Australia", "no time zone called “Australia”"),
        ("April 8pm", "cannot read"),
        ("2pm 15 April Sat", "is a Wednesday"),
        ("Saturday", "one time of day"),
        ("someday 8pm", "cannot read"),
        ("Fri 15 April 19:30", "is a Wednesday"),
    ],
)
def test_an_unclear_moment_is_never_guessed(text, why):
    with pytest.raises(Refusal, match=why):
        read_moment(text, NOW, "Europe/London")


@given(st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join) | st.text(max_size=30))
def test_any_text_gives_a_time_or_a_refusal(text):
    with suppress(Refusal):
        assert isinstance(read_moment(text, NOW, "UTC")[0], int)
    with suppress(Refusal):
        assert (pace := read_pace(text, "UTC", ["Battle"], NOW)[0]) is None or deadline_of(pace, "Battle", NOW) > NOW
