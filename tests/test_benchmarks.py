"""The benchmarks still run. They do so at a tiny size here, and no time is judged."""

from random import Random

import pytest

from benchmarks import cases, sizes, tables
from benchmarks.checkpoints import Checkpoints
from benchmarks.tables import Row, Timed
from benchmarks.timing import Bench
from bot.campaigns.commands.progress import Adjust, Resolve
from engine.rulesets import rule_sets
from tests.support.service_harness import GM

QUICK = ("bid", "commands", "maps")


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=() if name in QUICK else pytest.mark.slow) for name in cases.names()]
)
async def test_a_case_gives_its_figures(name, tmp_path):
    rows = [row async for row in cases.load(name).run(Bench(tmp_path, tiny=True))]
    assert rows
    assert all(row.figure is None or row.figure > 0 for row in rows)


@pytest.mark.parametrize("key", rule_sets())
async def test_each_rule_set_starts_at_its_usual_size(key, service):
    await sizes.set_up(service, key, 1, 6, Random(1))
    await sizes.start(service, 1, Random(1))
    assert (await service.campaign()).running


async def test_a_checkpoint_takes_back_what_commands_stored(tmp_path):
    async with Bench(tmp_path).service() as service:
        await service.start("nb")
        dump = service.store.database._driver.iterdump
        before = [line async for line in dump()]
        async with Checkpoints(service).taken_back():
            await service.do(GM, Adjust((await service.campaign()).game.name(1), "bennies", 3, "A gift"))
            await service.do(GM, Resolve())
            assert [line async for line in dump()] != before
        assert [line async for line in dump()] == before


def test_the_tables_mark_a_miss_and_name_each_slow_thing_once():
    rows = [Row("Met", 6, "× floor", 6), Row("Over", 6.1, "× floor", 6)]
    assert ["missed" in line for line in tables.targets(rows).splitlines()[2:]] == [False, True]
    timings = {Timed("a", "view", "map"): 5, Timed("b", "view", "map"): 9, Timed("a", "form", "Bid"): 2}
    assert tables.slowest(timings, 0.001, 10).splitlines()[2:] == [
        "| `b` view `map` | 9.00 | 9.0 |",
        "| `a` form `Bid` | 2.00 | 2.0 |",
    ]
