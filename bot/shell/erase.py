"""`warroom erase`: erase an account whose owner can no longer reach the bot."""

import asyncio
import time

from bot.campaigns.privacy import Privacy
from bot.campaigns.writer import Writer
from bot.settings import Settings
from bot.shell.faults import faults_explained
from bot.store.database import Database, read_url
from bot.store.queries import Store
from bot.store.sqlite import file_of
from engine.refusal import Refusal
from engine.wording import count

FIRST_ID = 2**50
"""Discord gave out no smaller id to an account, and a short number would be found in drafts by chance."""


@faults_explained()
def run(user: int) -> int:
    if not FIRST_ID <= user < 2**63:
        raise Refusal("That is not a Discord user id. With Developer Mode on, an account's menu has Copy User ID.")
    url = Settings.load().database_url
    if (file := file_of(read_url(url))) and not file.exists():
        raise Refusal(f"There is no database at {file}. Run this in the bot's folder, or set DATABASE_URL.")
    print(f"Erased from {count(asyncio.run(_erase(url, user)), 'campaign')}.")
    return 0


async def _erase(url: str, user: int) -> int:
    database = await Database.open(url)
    try:
        return await Privacy(Writer(Store(database), lambda: int(time.time()))).erase(user)
    finally:
        await database.close()
