"""`warroom transfer`: move from SQLite to PostgreSQL."""

import asyncio
from pathlib import Path

from bot.settings import Settings
from bot.shell.faults import faults_explained
from bot.store.transfer import transfer
from engine.wording import count


@faults_explained()
def run(file: Path) -> int:
    campaigns = asyncio.run(transfer(file, Settings.load().database_url))
    print(f"Copied {count(campaigns, 'campaign')} to PostgreSQL. {file} is as it was.")
    print("Keep DATABASE_URL in .env, or a later start would go back to the old file. Then start the bot.")
    return 0
