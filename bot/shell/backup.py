"""`warroom backup`: copy the database, even while the bot runs."""

from pathlib import Path

from bot.settings import Settings
from bot.shell.faults import faults_explained
from bot.store.copies import back_up, file_of
from bot.store.database import read_url
from engine.refusal import Refusal


@faults_explained()
def run(file: Path) -> int:
    database = file_of(read_url(Settings.load().database_url))
    if database is None:
        raise Refusal("DATABASE_URL does not name a SQLite file. To back PostgreSQL up, use pg_dump.")
    if file.exists():
        raise Refusal(f"{file} already exists. Name a new file.")
    back_up(database, file)
    print(f"Copied {database} to {file}. It holds every secret, so only you can read it.")
    return 0
