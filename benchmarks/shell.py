"""each shell command, from launch to exit, against an interpreter that does nothing."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from random import Random, randrange

from benchmarks.brushwar import price_list
from benchmarks.everything import sizes
from benchmarks.timing import medians, show
from bot.campaigns.commands.lifecycle import FullExport
from tests.support.service_harness import GM, open_service
from tests.support.standin.process import WARROOM

MOVES, PRICES = 200, 200
BARE = "python, doing nothing"


async def commands(folder, scale):
    """Return a case for each command, on files that are so many times the usual size."""
    random, url = Random(randrange(10**9)), f"sqlite:///{scale}.db"
    async with open_service(f"sqlite:///{folder}/{scale}.db") as service:
        await sizes.set_up(service, "nb", 1, 99, random)
        await sizes.start(service, random)
        await service.play_on(random, MOVES * scale)
        export = (await service.do(GM, FullExport())).files["campaign-full.json"]
    for suffix, content in {"json": export, "csv": price_list(PRICES * scale, random, with_samples=True)[1]}.items():
        (folder / f"{scale}.{suffix}").write_bytes(content)
    words = {
        "verify": f"{scale}.json",
        "check": f"prices {scale}.csv",
        "backup": "copy.db",
        "simulate": f"nb --games {scale}",
    }
    return {(name, scale): partial(launch, folder, url, WARROOM, name, *rest.split()) for name, rest in words.items()}


def launch(folder, url, *words):
    Path(folder, "copy.db").unlink(missing_ok=True)
    subprocess.run(words, cwd=folder, env={"DATABASE_URL": url}, check=True, stdout=subprocess.DEVNULL)


async def run(folder):
    usual, large = await commands(Path(folder), 1), await commands(Path(folder), 10)
    took = await medians({BARE: partial(launch, folder, "", sys.executable, "-c", "")} | usual | large, 5, 1)
    met = [show(BARE, took[BARE], took[BARE], "python")]
    for name, _ in usual:
        met.append(show(f"warroom {name}", took[name, 1], took[BARE], "python"))
        met.append(show("  at ten times the size", took[name, 10], took[name, 1], "the usual", target=12))
    return met
