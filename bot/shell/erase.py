"""`warroom erase`: erase an account whose owner can no longer reach the bot."""

import asyncio
import time

from bot.campaigns.privacy import Privacy
from bot.campaigns.writer import Writer
from bot.shell.faults import existing_database, faults_explained
from bot.store.opening import open_database
from bot.store.queries import Store
from engine.refusal import Refusal
from engine.wording import count

FIRST_ID = 2**50
"""Discord gave out no smaller id to an account, and a short number would be found in drafts by chance."""


@faults_explained()
def run(user: int) -> int:
    if not FIRST_ID <= user < 2**63:
        raise Refusal("That is not a Discord user id. With Developer Mode on, an account's menu has Copy User ID.")
    print(f"Erased from {count(asyncio.run(_erase(existing_database(), user)), 'campaign')}.")
    return 0


async def _erase(url: str, user: int) -> int:
    database = await open_database(url)
    try:
        return await Privacy(Writer(Store(database), lambda: int(time.time()))).erase(user)
    finally:
        await database.close()
