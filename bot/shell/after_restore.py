"""`warroom after-restore`: make a database fit to play on, once a backup has been put back."""

import asyncio
import time
from pathlib import Path

from bot.campaigns.commands.recovery import Rewind
from bot.campaigns.privacy import Privacy
from bot.campaigns.state.campaign import Damaged
from bot.campaigns.state.drafts import Request
from bot.campaigns.writer import SYSTEM, Writer
from bot.shell.faults import existing_database, faults_explained
from bot.store.opening import open_database
from bot.store.queries import Store
from engine.game import OVER
from engine.wording import count


@faults_explained()
def run() -> int:
    print(*asyncio.run(settle(existing_database())), sep="\n")
    return 0


async def settle(url: str, erasures: Path | None = None) -> list[str]:
    """Erase again, change the seeds and tell the channels. Return an account of it for the host."""
    database = await open_database(url)
    try:
        writer, told, damaged = Writer(Store(database), lambda: int(time.time())), 0, []
        erased = await Privacy(writer).erase_again(erasures or database.erasures)
        for number in await writer.store.campaigns():
            try:
                campaign = await writer.load(number)
            except Damaged:
                damaged.append(f"Campaign {number} is damaged. Its coordinator can use /gm undo or /gm delete.")
                continue
            if campaign.game.step != OVER:
                await writer.write(campaign, SYSTEM, Request(Rewind()))
                told += 1
    finally:
        await database.close()
    return [
        f"Erased {count(erased, 'account')} again, and changed the dice seed of {count(told, 'campaign')}.",
        *damaged,
        "Start the bot, and it will tell their channels.",
    ]
