"""The account that tells a side why its reserve is what it is."""

import json

from engine import referee
from engine.rulesets.frontline import RULES
from engine.rulesets.frontline.commands import Muster, Raise, Reinforce, RemoveArmy, ShowReserve
from tests.frontline.positions import ROAD, Front

ARMIES = {"Ann": ("R", Muster(units="Squad, 100, Troops")), "Bob": ("Z", "infantry")}


def city_and_factory():
    return Front(ARMIES, owners={"A": "Red", "B": "Red"}, cells={"kind": {"A": "city", "B": "factory"}}, weeks=20)


def statement(front):
    [report] = referee.ask(RULES, front.game, front.game.viewer(front.ids["Ann"]), ShowReserve(), front.entries_of(1))
    return report


def test_every_change_has_its_line_and_only_the_side_sees_them():
    front = city_and_factory()
    front.orders(Ann=Reinforce(units="Platoon, 120, Troops; Tank, 150, Heavy")).next_week()
    front.fund(Heavy=-2000)
    front.correct(RemoveArmy, "Ann")
    front.orders(Ann=Raise(name="Levy", units="Mob, 80, Troops"))
    text = front.ask("Ann", ShowReserve())
    assert "In reserve · 800 Troops\n" in text
    assert [line.strip() for line in text.splitlines() if line.strip().startswith("Week")] == [
        "Week 1 · Income from A and B · +500 Troops, +500 Heavy Support",
        "Week 1 · Ann is reinforced · −120 Troops, −150 Heavy Support",
        "Week 2 · Income from A and B · +500 Troops, +500 Heavy Support",
        "Week 2 · The coordinator's correction · −850 Heavy Support",
        "Week 2 · Levy is raised · −80 Troops",
    ]
    assert not statement(front).sheets
    assert "Week" not in front.ask("Bob", ShowReserve())


def test_a_long_account_is_brought_forward_and_comes_whole_as_a_sheet():
    front = city_and_factory()
    for _ in range(11):
        front.orders().next_week()
    assert "Week 3 · Brought forward · +1000 Troops, +1000 Heavy Support" in front.ask("Ann", ShowReserve())
    _, *lines = statement(front).sheets[0].rows
    assert lines == [(week, "Income from A and B", None, None, 500, None, 500) for week in range(1, 13)]


def test_a_map_of_many_cities_is_no_wall_of_names():
    cities = [f"City{number}" for number in range(200)]
    cells = {"kind": dict.fromkeys(cities, "city")}
    front = Front(ARMIES, ROAD | dict.fromkeys(cities, "C"), {"City199": "Red"}, cells=cells)
    assert "500 Troops · City199, City0, City1, City2, City3 and 195 more" in front.ask("Ann", ShowReserve())
    assert len(statement(front).sheets[1].rows) == 1 + 200


async def test_the_account_in_discord(cogs):
    await cogs.set_up("frontline", players=[cogs.ann, cogs.bob], map_size=75)
    await cogs.ann.do("gm start")
    for seen in (await cogs.bob.tap("Reserve"), await cogs.bob.do("frontline reserve")):
        assert "Week 1 · Income from" in seen
        assert seen.message.ephemeral
        assert (await seen.file()).startswith(b"PK")
    assert "Blue · Troops reserve: now" in await (await cogs.bob.do("campaign ledger")).tap("Troops reserve")
    assert "reserve" not in await cogs.ann.do("campaign ledger", faction="Bob")
    assert "reserve" not in await cogs.eve.do("campaign ledger")


async def test_an_adjustment_and_its_undo_are_in_the_sides_books_and_nobody_elses(cogs):
    await cogs.set_up("frontline", players=[cogs.ann, cogs.bob])
    await cogs.ann.do("gm start")
    await cogs.ann.do("gm adjust", faction="Bob", figure="Elites reserve", amount=35, reason="A convoy")
    assert "Blue's Elites reserve +35." in cogs.posts()[-1]
    assert not any("now 35 points" in seen for seen in (*cogs.posts(), *cogs.ann.inbox()))
    assert "now 35 points" in cogs.bob.inbox()[-1]
    await cogs.ann.do("gm undo", reason="It sank")

    account = await cogs.bob.do("frontline reserve")
    assert "Correction: A convoy · +35 Elites" in account
    assert "Undo: It sank · −35 Elites" in account
    assert "Elites reserve: now 0" in await cogs.bob.do("campaign ledger", figure="Elites reserve")
    assert "convoy" not in await cogs.ann.do("frontline reserve")
    for player, amounts in ((cogs.bob, [35, -35]), (cogs.ann, []), (cogs.eve, [])):
        ledger = json.loads(await (await player.do("campaign export")).file())["ledger"]
        found = [line["amount"] for line in ledger if (line["faction"], line["figure"]) == ("Blue", "Elites reserve")]
        assert found == amounts


async def test_an_undo_does_not_tell_the_coordinator_that_an_enemy_reserve_was_empty(cogs):
    await cogs.set_up("frontline", players=[cogs.ann, cogs.bob])
    await cogs.ann.do("gm start")
    for amount in (-9000, -77):
        receipt = await cogs.ann.do("gm adjust", faction="Bob", figure="Elites reserve", amount=amount, reason="Lost")
        assert "stops at 0" in receipt
    question = await cogs.ann.ask("gm undo", reason="Found")
    assert ("77" in question, "9000" in question) == (True, False)


def test_an_adjustment_stops_at_zero_and_voids_the_orders_that_it_leaves_unpaid():
    front = city_and_factory()
    front.play("Ann", Reinforce(units="Platoon, 120, Troops"))
    front.adjust("Ann", "Troops reserve", -9000)
    assert front.reserve("Red") == {"Heavy Support": 500}
    assert front.army("Ann").order.kind == "hold"
