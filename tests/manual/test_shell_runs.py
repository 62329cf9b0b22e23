"""The manual's shell commands, run by a real shell in a temporary folder, with no way out but loopback.

Those that install something or manage the machine are never run. Nor are the tests, the timings and the pictures.
"""

import asyncio
import os
import re
import shutil
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
import simcord

from bot.app import create_bot
from bot.settings import Settings
from tests.storage.cluster import INITDB
from tests.support.cog_harness import CogHarness
from tests.support.manual import PAGES, ROOT
from tests.support.process_harness import open_wire
from tests.support.standin.process import GUARD

UV_RUN = r"uv run (--(extra|group) \w+ |--dev )*"
"""Left off, since it would install. The tests' own environment has all that it asks for."""
RUNNABLE = r"(warroom|alembic|python -m (tests\.support\.reference|benchmarks\.cases\.taps))( |$)"
ONLY_A_NAME = r"(warroom (simulate|check|template|verify|backup|restore|transfer|erase)|alembic upgrade)$"
STAND_INS = {
    r"(check KIND|check rulebook) FILE": r"\1 rulebook.xlsx",
    r"template KIND FILE": "template KIND new.xlsx",
    r"backup FILE": "backup new.db",
    r"\bFILE\b": "warroom-backups/2027-01-01.db",
    r"\bEXPORT\b": "campaign.json",
    r"\bKIND\b": "rulebook",
    r"\b(KEY|joust)\b": "nb",  # tests/engine/test_tutorial.py plays Joust.
    r"\bPLAYER\b": "Bob",
    r"\bUSER_ID\b": str(2**60),
    r"--port N": "--port 0",
    r"\b[NS]\b": "2",
}
PATH = os.pathsep.join([str(Path(sys.executable).parent), os.defpath])
ENVIRONMENT = {"PATH": PATH, "PYTHONPATH": str(GUARD), "BROWSER": "true"}


def filled_in(text):
    """Return a line with its optional parts, and a value for each placeholder."""
    text = re.sub(rf"^{UV_RUN}|[\[\]]| +#.*", "", text)
    for placeholder, value in STAND_INS.items():
        text = re.sub(placeholder, value, text)
    return text


LINES = sorted({filled_in(text) for page in PAGES.values() for text in page.examples(f"({UV_RUN})?{RUNNABLE}")})
DEMOS = [line for line in LINES if line.startswith("warroom demo")]
TRANSFERS = [line for line in LINES if line.startswith("warroom transfer ")]
OTHERS = [line for line in LINES if line not in ("warroom", *DEMOS, *TRANSFERS) and not re.match(ONLY_A_NAME, line)]


async def play_a_round(folder):
    """Leave a database with a campaign in it, and return that campaign's export."""
    bot = create_bot(Settings(database_url=f"sqlite:///{folder}/warroom.db", shard_count=1))
    async with simcord.run(bot, settle_timeout=25) as env:
        cogs = CogHarness(env)
        await cogs.set_up()
        await cogs.ann.do("gm start")
        export = await (await cogs.ann.do("gm export")).file()
        await bot.release()
    return export


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A host's folder, with the files that the examples name, and as much of a clone as they need."""
    folder = tmp_path_factory.mktemp("host")
    (folder / "campaign.json").write_bytes(asyncio.run(play_a_round(folder)))
    run("warroom template league rulebook.xlsx", folder)
    run("mkdir -p warroom-backups; warroom backup warroom-backups/2027-01-01.db", folder)
    shutil.copytree(ROOT / "migrations", folder / "migrations")
    shutil.copy(ROOT / "alembic.ini", folder)
    (folder / "docs").mkdir()
    for name in ("tests", "benchmarks"):
        (folder / name).symlink_to(ROOT / name)
    return folder


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "host", symlinks=True)


def run(script, folder, **environment):
    options = {"cwd": folder, "env": ENVIRONMENT | environment, "stdin": subprocess.DEVNULL, "timeout": 120}
    done = subprocess.run(["sh", "-ec", script], capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{script}\n{done.stdout}{done.stderr}"
    return done.stdout


@pytest.mark.parametrize("line", OTHERS)
def test_a_command_succeeds(line, folder):
    run(line, folder)


def test_one_that_fails_would_be_noticed(folder):
    with pytest.raises(AssertionError, match="no file"):
        run("warroom restore warroom-backups/1066-10-14.db", folder)


@pytest.mark.parametrize("line", DEMOS)
def test_a_demo_is_served_until_it_is_stopped(line, tmp_path):
    # Tests that are run in the background would pass on their deafness to Ctrl+C.
    options = {"cwd": tmp_path, "env": ENVIRONMENT, "preexec_fn": partial(signal.signal, signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(["sh", "-c", f"exec {line}"], stdout=subprocess.PIPE, text=True, **options) as demo:
        first = demo.stdout.readline()
        demo.send_signal(signal.SIGINT)
        demo.communicate(timeout=60)
    assert first.startswith("The demo is at http://127.0.0.1:")


async def test_the_bot_starts_and_stops_on_a_stand_in_for_discord(tmp_path):
    assert "warroom" in LINES
    async with open_wire(tmp_path) as wire:
        bot = wire.process()
        await bot.start()
        bot.terminate()
        assert await bot.exit_status() == 0


@pytest.mark.parametrize("line", TRANSFERS)
def test_a_campaign_moves_to_postgres_and_is_dumped_and_restored(line, folder, cluster):
    [dump_and_restore] = [block for block in PAGES["hosting"].blocks("sh") if "pg_restore" in block]
    path = os.pathsep.join([str(Path(INITDB).resolve().parent), PATH])
    with cluster.database("warroom") as url:
        account = run(f"{line}\n{dump_and_restore}", folder, DATABASE_URL=url, PATH=path, **cluster.environment)
    assert "changed the dice seed of 1 campaign" in account
