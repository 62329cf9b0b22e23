import gc
import importlib
import os
from random import Random
from types import SimpleNamespace

import msgspec
import pytest
import simcord
from hypothesis import settings

from bot.app import create_bot
from bot.jobs import FIRST_RETRY
from bot.pictures import Drawing
from bot.workers import worker
from tests.storage.cluster import INITDB, running_cluster
from tests.support.cog_harness import CogHarness
from tests.support.service_harness import open_service
from tests.support.slow import is_slow

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=200)
settings.load_profile("seeded")

# SimCord idles for 50 ms in every action, and has no public way to ask for less.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.0005

# Pictures are the same whatever fonts this machine has.
os.environ["FONT_FOLDERS"] = ""


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="run just the tests of `club` and `office`, on PostgreSQL")
    parser.addoption("--dice", default="usual", help="any word, to give the tests' campaigns other seeds")


def pytest_configure(config):
    if config.getoption("postgres") and INITDB is None:
        raise pytest.UsageError("--postgres needs PostgreSQL's server to be installed.")


def pytest_itemcollected(item):
    if is_slow(item):
        item.add_marker("slow")


def pytest_collection_finish():
    """Spare the garbage collector from going through all that has been imported, again and again."""
    gc.freeze()


def pytest_collection_modifyitems(config, items):
    if config.getoption("postgres"):
        items[:] = [item for item in items if "chosen_url" in item.fixturenames]


def pytest_sessionstart():
    """On a new machine matplotlib's first import builds a font cache, for longer than SimCord lets an action take."""
    importlib.import_module("bot.pictures.chart")


@pytest.fixture
def seed_with(monkeypatch):
    """Takes the function from which campaigns are to draw their seeds."""
    return lambda draw: monkeypatch.setattr("bot.campaigns.state.desk.secrets", SimpleNamespace(token_hex=draw))


@pytest.fixture(autouse=True)
def _seeded(request, seed_with):
    """Each test's campaigns draw the same seeds in every run."""
    seeds = Random(request.config.getoption("dice"))
    seed_with(lambda size: seeds.randbytes(size).hex())


@pytest.fixture(scope="session")
def cluster():
    with running_cluster() as cluster:
        yield cluster


@pytest.fixture
def postgres_url(cluster):
    """A new, empty PostgreSQL database. Without PostgreSQL, the test is skipped."""
    with cluster.database() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def either_url(request, tmp_path):
    """A new, empty database of each kind in turn."""
    on_postgres = request.param == "postgres"
    return request.getfixturevalue("postgres_url") if on_postgres else f"sqlite:///{tmp_path}/warroom.db"


@pytest.fixture
def chosen_url(request):
    return request.getfixturevalue("postgres_url") if request.config.getoption("postgres") else None


@pytest.fixture
async def cogs(tmp_path, monkeypatch, caplog, chosen_url):
    """The real bot on a new database, in a server with five members. Any unexpected incident fails the test."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", chosen_url or f"sqlite:///{tmp_path}/warroom.db")
    monkeypatch.setenv("SHARD_COUNT", "1")
    monkeypatch.setattr("bot.courier.dms.SECONDS_EACH", 0)
    # The worker takes a second to start, and every announcement needs it, so one serves all the tests.
    monkeypatch.setattr("bot.app.worker", SimpleNamespace(stop=lambda: None))
    # A timer shorter than this would really elapse, so it stays below the first retry.
    env = simcord.Env(create_bot(), settle_timeout=FIRST_RETRY - 1)
    await env.start()
    cogs = CogHarness(env)
    cogs.expected_incidents = 0
    yield cogs
    await env.bot.release()
    await env.shutdown()
    env.raise_errors()
    incidents = [record.getMessage() for record in caplog.get_records("call") if record.msg.startswith("Incident")]
    assert len(incidents) == cogs.expected_incidents, "\n".join(incidents)


@pytest.fixture
async def war(cogs):
    """An NB campaign of four in its first Declaration. Ann has the offence, and Bob and Cat 3 Bennies each."""
    await cogs.set_up(first_offensive="Ann")
    await cogs.ann.do("gm start")
    for name in ("Bob", "Cat"):
        await cogs.ann.do("gm adjust", faction=name, figure="bennies", amount=3, reason="A gift")
    return cogs


@pytest.fixture
async def service(seed_with, chosen_url):
    """Campaigns without Discord, on one seed that never changes."""
    seed_with(lambda _: "5eed")
    async with open_service(chosen_url or "sqlite://") as service:
        yield service


@pytest.fixture
def in_process(monkeypatch):
    """The worker's jobs run in the test's own process, uncapped, where they meet whatever the test has patched."""
    monkeypatch.setattr(worker, "do", lambda job, *_: job())


@pytest.fixture
def undrawn(monkeypatch, in_process):
    """A picture's file holds all that it would be drawn from, which compares as well and takes no time to draw."""
    monkeypatch.setattr("bot.pictures.draw", lambda *sources: Drawing(msgspec.json.encode(sources)))
