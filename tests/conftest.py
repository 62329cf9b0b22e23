from types import SimpleNamespace

import pytest
import simcord
from hypothesis import settings

from bot.app import create_bot
from bot.jobs import FIRST_RETRY
from tests.support.club import Club
from tests.support.office import open_office

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=200)
settings.load_profile("seeded")

# SimCord idles for 50 ms in every action, and has no public way to ask for less.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.0005


@pytest.fixture
async def club(tmp_path, monkeypatch, caplog):
    """The real bot on a new database, in a server with five members. Any unexpected incident fails the test."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path}/warroom.db")
    monkeypatch.setenv("SHARD_COUNT", "1")
    # A timer shorter than this would really elapse, so it stays below the first retry.
    env = simcord.Env(create_bot(), settle_timeout=FIRST_RETRY - 1)
    await env.start()
    club = Club(env)
    club.expected_incidents = 0
    yield club
    await env.bot.release()
    await env.shutdown()
    env.raise_errors()
    incidents = [record.getMessage() for record in caplog.get_records("call") if record.msg.startswith("Incident")]
    assert len(incidents) == club.expected_incidents, "\n".join(incidents)


@pytest.fixture
async def war(club):
    """An NB campaign of four in its first Declaration. Ann has the offence, and Bob and Cat 3 Bennies each."""
    await club.set_up(first_offensive="Ann")
    await club.ann.do("gm start")
    for name in ("Bob", "Cat"):
        await club.ann.do("gm adjust", faction=name, figure="bennies", amount=3, reason="A gift")
    return club


@pytest.fixture
async def office(monkeypatch):
    """Campaigns without Discord, on dice that are the same in every run."""
    monkeypatch.setattr("bot.campaigns.desk.secrets", SimpleNamespace(token_hex=lambda _: "5eed"))
    async with open_office() as office:
        yield office
