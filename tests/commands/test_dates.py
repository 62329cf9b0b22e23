"""Whose word a date needs, its calendar file, and its scheduled event."""

import re
from datetime import datetime

import pytest
from icalendar import Calendar

from bot.campaigns.state import dates
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.desk import BattleDate
from engine.audiences import PUBLIC
from engine.rulesets.frontline import RULES
from tests.frontline.positions import melee
from tests.support.scenes import DAY, HOUR, hours_left, to_battle, to_muster

pytestmark = pytest.mark.usefixtures("undrawn")
EVENTS = "/guilds/*/scheduled-events*"


async def agree(war, when):
    await war.ann.do("battle date", when=f"{when} UTC")
    return await war.bob.do("battle accept")


async def in_file(message):
    return Calendar.from_ical(await message.attachments[0].read()).walk("VEVENT")


async def last_file(war):
    return await in_file([message for message in war.messages() if message.attachments][-1])


def events(war):
    stored = war.env.backend.get_guild(war.guild.id).scheduled_events.values()
    return [f"{datetime.fromisoformat(e.scheduled_start_time):%d %b %H:%M}" for e in stored if e.status in (1, 2)]


def warnings(member):
    return [letter.text for letter in member.inbox() if "has no events" in letter]


@pytest.fixture
async def battle(war):
    """Ann is to fight Bob on 10 January, and events are on."""
    await to_battle(war)
    await (await war.ann.tap("Dates and channels")).tap("Turn Discord events on")
    await agree(war, "10 Jan 14:00")
    assert events(war) == ["10 Jan 14:00"]
    return war


async def test_a_third_army_has_to_consent_too(war):
    await to_muster(war)
    await war.bob.do("nb battlefield", fortification="0")
    await war.cat.do("nb army", cost=1)
    assert "still waits for Cat" in await agree(war, "10 Jan 14:00")
    await war.cat.tap("Accept the date")
    assert "agreed by Ann, Bob and Cat" in war.status()


@pytest.mark.parametrize(("cats_side", "waiting"), [("Red", []), ("Green", ["Cat"])])
def test_one_commander_speaks_for_a_side(cats_side, waiting):
    front = melee(cats_side)
    [fixture] = RULES.fixtures(front.game, PUBLIC)
    date = BattleDate(0, [front.ids["Ann"], front.ids["Bob"]])
    assert list(map(front.game.name, dates.awaited(front.game, fixture, date))) == waiting


async def test_an_agreed_date_stands_until_another_is_accepted(battle):
    await battle.ann.do("gm pace", schedule="48h")
    left = hours_left(battle)
    assert "The agreed one stands" in await battle.bob.tap("Propose another date", when="12 Jan 14:00 UTC")
    assert re.search(r"agreed by Ann and Bob\n.*proposed instead by Bob", battle.status())
    assert (events(battle), hours_left(battle)) == (["10 Jan 14:00"], left)
    assert "already said yes" in await battle.bob.refusal("battle accept")
    await battle.ann.tap("Accept the date")
    assert (events(battle), hours_left(battle), "instead" in battle.status()) == (["12 Jan 14:00"], left + 48, False)


@pytest.mark.parametrize("when", ["in 14 days", "off"])
async def test_a_date_or_its_postponement_takes_nobodys_time_that_the_coordinator_has_given(war, when):
    async def deadline():
        return Campaign.decode(await war.env.bot.campaigns.store.newest_in(war.channel.id)).desk.deadline

    await war.ann.do("gm pace", schedule="48h")
    await to_battle(war)
    await war.ann.do("gm deadline", when=when)
    given = await deadline()
    await agree(war, "tomorrow 19:00")
    assert await deadline() == given
    await war.bob.do("battle postpone")
    assert await deadline() == given


async def test_a_date_does_not_pass_to_another_opponent_after_an_undo(battle):
    await battle.ann.do("gm undo", reason="Wrong target", to="Round 1 · Offence")
    await battle.ann.do("nb attack", target="Cat")
    assert ("📅" in battle.status(), events(battle)) == (False, [])


async def test_the_calendar_file_keeps_its_uid_and_counts_up(war):
    await to_battle(war)
    assert "No battle has an agreed date" in await war.bob.refusal("battle calendar")
    receipt = await agree(war, "10 Jan 14:00")
    [first] = await last_file(war)
    assert f"{first.start:%d %b %H:%M %Z} to {first.end:%H:%M}" == "10 Jan 14:00 UTC to 17:00"
    assert "Ann" in first["summary"]
    assert await in_file(receipt.message) == await in_file((await war.bob.tap("Calendar file")).message) == [first]
    await agree(war, "11 Jan 14:00")
    [second] = await last_file(war)
    await war.bob.do("battle postpone")
    [dropped] = await last_file(war)
    await agree(war, "12 Jan 14:00")
    files = [first, second, dropped, *await last_file(war)]
    assert len({event["uid"] for event in files}) == 1
    assert [event["sequence"] for event in files] == sorted({event["sequence"] for event in files})
    assert [event["status"] for event in files] == ["CONFIRMED", "CONFIRMED", "CANCELLED", "CONFIRMED"]
    assert events(war) == []


async def test_one_club_night_dates_every_open_game_and_does_not_cost_a_fortnight(cogs):
    await cogs.set_up("club", pairing="random")
    assert "not started" in await cogs.ann.refusal("battle night", when="in 2 days")
    await cogs.ann.do("gm pace", schedule="Games every other Fri 23:00 UTC")
    await cogs.ann.do("battle events")
    await cogs.ann.do("gm start")
    assert "Only this campaign's coordinator" in await cogs.bob.refusal("battle night", when="Fri 7pm")
    assert "2 battles" in await (await cogs.ann.tap("Dates and channels")).tap("Club night", when="Fri 7pm")
    assert (cogs.status().count("the club night"), hours_left(cogs)) == (2, 47)
    assert (events(cogs), len({event["uid"] for event in await last_file(cogs)})) == (["02 Jan 19:00"] * 2, 2)
    assert "Club night" in cogs.dee.inbox()[-1]
    question = await cogs.ann.ask("battle night", when="Sun 7pm")
    assert "Replace these agreed dates?" in question
    await question.tap("Confirm")
    assert (events(cogs), hours_left(cogs)) == (["04 Jan 19:00"] * 2, 4 * 24 + 19)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("battle postpone", {}),
        ("battle void", {"reason": "Snow"}),
        ("battle forfeit", {"faction": "Bob"}),
        ("nb result", {"winner": "Ann"}),
        ("battle events", {"on": False}),
        ("gm end", {}),
        ("gm delete", {}),
    ],
)
async def test_an_event_goes_with_its_battle(battle, command, options):
    await battle.ann.do(command, **options)
    assert events(battle) == []


async def test_an_event_is_edited_in_place_and_comes_back_with_an_undo(battle):
    [event] = battle.env.backend.get_guild(battle.guild.id).scheduled_events.values()
    await battle.bob.do("faction rename", name="Orks")
    await battle.restart()
    await agree(battle, "11 Jan 14:00")
    assert ("Orks" in event.name, event.scheduled_start_time[:10]) == (True, "2026-01-11")
    await battle.ann.do("battle void", reason="Snow")
    await battle.ann.do("gm undo", reason="It melted")
    assert events(battle) == ["11 Jan 14:00"]


async def test_an_event_that_has_begun_is_replaced_and_one_that_is_over_is_left(battle):
    await battle.env.advance_time(9 * DAY + 15 * HOUR)
    await agree(battle, "12 Jan 14:00")
    assert events(battle) == ["12 Jan 14:00"]
    await battle.env.advance_time(3 * DAY)
    await battle.bob.do("faction rename", name="Orks")
    assert events(battle) == []


async def test_a_restored_campaign_has_its_events_and_its_uids_in_its_new_server(battle):
    [before] = await last_file(battle)
    export = await (await battle.ann.do("gm export")).file()
    await battle.ann.do("gm delete")
    battle.guild = battle.env.create_guild("Elsewhere")
    battle.channel = battle.guild.create_text_channel("war")
    host = battle.add("Hal")
    await host.do("gm restore", file=("campaign.json", export))
    assert events(battle) == ["10 Jan 14:00"]
    assert await in_file((await host.do("battle calendar")).message) == [before]


@pytest.mark.parametrize("fault", ["the answer is lost", "the library repeats it"])
async def test_a_retry_makes_no_second_event(war, monkeypatch, fault):
    await to_battle(war)
    await war.ann.do("battle events")
    http = war.env.bot.http
    create = http.create_guild_scheduled_event

    async def faulty(*args, **fields):
        monkeypatch.setattr(http, "create_guild_scheduled_event", create)
        await create(*args, **fields)
        if fault == "the answer is lost":
            raise ConnectionResetError
        return await create(*args, **fields)

    monkeypatch.setattr(http, "create_guild_scheduled_event", faulty)
    await agree(war, "10 Jan 14:00")
    await war.env.advance_time(HOUR)
    assert events(war) == ["10 Jan 14:00"]


async def test_other_events_of_the_server_are_left_alone(battle):
    start = {"entity_type": 3, "scheduled_start_time": "2026-01-20T18:00:00+00:00"}
    [ours] = battle.env.backend.get_guild(battle.guild.id).scheduled_events.values()
    make = battle.env.backend.create_scheduled_event
    make(battle.guild.id, name="A copy", creator_id=battle.bob.id, description=ours.description, **start)
    make(
        battle.guild.id, name="Another war", description=ours.description.replace("campaign 1", "campaign 12"), **start
    )
    await battle.ann.do("gm delete")
    assert events(battle) == ["20 Jan 18:00"] * 2


@pytest.mark.parametrize("mended_by", ["asking", "waiting"])
async def test_a_missing_permission_is_explained_once_and_loses_nothing(war, mended_by):
    await to_battle(war)
    war.env.inject_error("POST", EVENTS, status=403, code=50013, times=None)
    assert "Create Events" in await war.ann.do("battle events")
    await agree(war, "10 Jan 14:00")
    await agree(war, "11 Jan 14:00")
    [warning] = warnings(war.ann)
    assert "Create Events" in warning
    assert ("agreed by" in war.status(), len(await last_file(war)), events(war)) == (True, 1, [])
    war.env.backend.faults.clear()
    if mended_by == "waiting":
        await war.env.advance_time(HOUR)
    await war.ann.do("battle events" if mended_by == "asking" else "gm remind")
    assert events(war) == ["11 Jan 14:00"]
