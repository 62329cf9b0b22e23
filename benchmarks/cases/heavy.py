"""The real process's memory under the largest files of each kind, and once its worker has gone again."""

import asyncio

from benchmarks.loads import IDLE_MIB, MOST_MIB, backgrounds, founded, peak, veterans, weight
from benchmarks.tables import Row
from bot.campaigns.commands.lifecycle import FullExport
from bot.campaigns.exports.encoded import LARGEST_FILE, LARGEST_HISTORY
from bot.workers import IDLE_SECONDS
from tests.heavy.samples import A2, PHONE, lengthened, padded, picture
from tests.support.process_harness import open_wire
from tests.support.service_harness import GM


async def loads(wire, service):
    """Yield a name, some commands, and whether they should be taken."""
    clubs = [await founded(wire) for _ in range(12)]
    yield "A progressive JPEG of 48 megapixels", backgrounds(clubs[:1], picture(PHONE, "JPEG", progressive=True)), True
    yield "Twelve A2 maps at 300 dpi", backgrounds(clubs, picture(A2, "PNG", "RGBA")), True
    export = (await service.do(GM, FullExport())).files["campaign-full.json"]
    home, revisions = wire.players(), (await service.campaign()).number
    yield "An export padded by 250 MB", [home.command(home.ann, "gm restore", file=padded(export, 250 * 10**6))], False
    wordiest = padded(export, (LARGEST_HISTORY - 4 * 2**20) // revisions, revisions)
    for size, file in (("30 MB of records", wordiest), ("240 MB of snapshots", lengthened(export, 1150))):
        homes = [wire.players() for _ in range(3)]
        restores = [home.command(home.ann, "gm restore", file=file.ljust(LARGEST_FILE)) for home in homes]
        yield f"Three restores with {size}", restores, True
        for view in ("chronicle", "export"):
            yield f"Their {view}s", [home.command(home.ann, f"campaign {view}") for home in homes], True
        confirms = [home.tap(home.ann, await home.ask(home.ann, "gm export"), "Confirm") for home in homes]
        yield "Their full exports", confirms, True


async def run(bench):
    (folder := bench.folder / "heavy").mkdir()
    async with open_wire(folder) as wire:
        _, service = await veterans(wire, bench.size(50, 1))
        await (bot := wire.process()).start()
        async for name, exchanges, is_taken in loads(wire, service):
            yield Row(name, await peak(wire, bot, exchanges, is_taken), "MiB", MOST_MIB, "" if is_taken else "Refused")
            if bench.tiny:
                return
        await asyncio.sleep(IDLE_SECONDS + 5)
        yield Row("Idle again, once the worker has gone", weight(bot), "MiB", IDLE_MIB)
