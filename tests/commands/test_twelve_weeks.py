"""Three months of a club's troubles, in virtual time."""

import re
from collections import Counter
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from tests.support.scenes import DAY, HOUR, deadline

LONDON = ZoneInfo("Europe/London")


@pytest.mark.usefixtures("undrawn")
async def test_a_twelve_week_campaign_survives_its_club(cogs):
    """Dee never answers, Bob's DMs are closed, and Eve leaves the server. A round takes two weeks."""
    ann, bob, cat, dee, eve = cogs.everyone
    closings = []

    async def wait_for_the_deadline():
        closings.append(datetime.fromtimestamp(deadline(cogs), LONDON))
        await cogs.env.advance_time(deadline(cogs) - cogs.env.now().timestamp() + 1)

    await cogs.env.advance_time((datetime(2026, 2, 2, 8, tzinfo=UTC) - cogs.env.now()).total_seconds())
    await cogs.set_up(players=cogs.everyone, first_offensive="Ann", end_rounds=6)
    bob.close_dms()
    await ann.do("gm pace", schedule="Mon 08:00 to Fri 20:00 Europe/London")
    await ann.do("gm start")

    for round in range(1, 7):
        assert f"Round {round} · Declaration" in cogs.status()
        assert cogs.pinged() == {"Bob"}
        for player in (ann, bob, cat):
            await player.tap("Pass")
        if round == 1:
            await eve.tap("Pass")
            eve.close_dms(code=50278)
            cogs.guild.remove_member(eve.actor)
        if round == 2:
            cogs.env.backend.delete_message(cogs.channel.id, cogs.status_message().id)
            # Its loss is noticed when it next has something new to say.
            await ann.do("gm deadline", when="Fri 19:00")
            await ann.do("gm deadline", when="Fri 20:00")
        if round == 3:
            await cogs.env.advance_time(3 * DAY + 12 * HOUR)
            await cogs.restart(downtime=2 * DAY)
            assert "The deadline is extended" in cogs.posts()[-1]
            await cogs.env.advance_time(DAY + 1)
        else:
            await wait_for_the_deadline()

        await ann.tap("Attack", target="Bob")
        await bob.tap("Build the battlefield")
        await ann.tap("Field an army", cost=5)
        await bob.tap("Field an army", cost=5)
        await cat.do("nb pass")
        await wait_for_the_deadline()

        if round == 4:
            await bob.tap("Report result", winner="Bob")
            await bob.tap("Tally", survivors=1)
            await ann.tap("Agree and tally", survivors=4)
            await ann.do("gm undo", reason="Bob tapped the wrong name", to="Round 4 · Battle")
        await ann.tap("Report result", winner="Ann")
        await ann.tap("Tally", survivors=4)
        await bob.tap("Agree and tally", survivors=1)
        await wait_for_the_deadline()

    assert closings[-1] == datetime(2026, 4, 27, 8, tzinfo=LONDON)
    assert "🏆 Ann wins the campaign!" in cogs.posts()[-1]
    cogs.eve = dee
    assert await cogs.figures("territories") == {"Ann": 7, "Bob": 1, "Cat": 1, "Dee": 1, "Eve": 1}
    # Ann paid fees of 1 to 6, and for six armies of 5, and won 2 U" six times.
    assert await cogs.figures("treasury") == {"Ann": 41, "Bob": 50, "Cat": 80, "Dee": 80, "Eve": 80}
    assert {f"{closing:%a %H:%M}" for closing in closings} == {"Fri 20:00", "Mon 08:00"}
    assert {closing.tzname() for closing in closings} == {"GMT", "BST"}

    posts = "\n".join(cogs.posts())
    assert posts.count("Eve is no longer in this server") == 1
    assert re.findall(r"📯 Round (\d): the results", posts) == list("123456")
    history = (await (await dee.do("campaign export")).json())["history"]
    closed = Counter(step for event in history for step in re.findall(r"(Round \d · \w+) closed", event["lines"][0]))
    assert closed.pop("Round 4 · Battle") == 2  # The first was undone.
    assert list(closed.values()) == [1] * (6 * 4 - 1)
