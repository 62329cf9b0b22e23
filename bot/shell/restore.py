"""`warroom restore`: put a backup in the place of the SQLite database."""

import asyncio
import sqlite3
import tempfile
import time
from pathlib import Path

from sqlalchemy import URL

from bot.settings import Settings
from bot.shell.after_restore import settle
from bot.shell.faults import faults_explained
from bot.store.copies import copy_of_warroom, erasures_of, file_of, open_existing, set_aside
from bot.store.database import read_url
from engine.refusal import Refusal


@faults_explained()
def run(file: Path) -> int:
    database = file_of(read_url(Settings.load().database_url))
    if database is None:
        raise Refusal("DATABASE_URL does not name a SQLite file. Use pg_restore, and then warroom after-restore.")
    if not file.is_file():
        raise Refusal(f"There is no file at {file}.")
    _require_stopped(database)
    real = database.resolve()
    real.parent.mkdir(parents=True, exist_ok=True)
    # All the work is done on a copy, so that a fault leaves the database as it was.
    with tempfile.TemporaryDirectory(dir=real.parent) as folder:
        copy = Path(folder, "copy.db")
        copy_of_warroom(file, copy)
        account = asyncio.run(settle(str(URL.create("sqlite", database=str(copy))), erasures_of(database)))
        _require_stopped(database)
        # A -wal left behind would be played into the restored file.
        if parts := [part for end in ("", "-wal", "-shm", "-journal") if (part := Path(f"{real}{end}")).exists()]:
            kept = set_aside(database, "replaced", int(time.time()))
            for part in parts:
                part.replace(kept / part.name)
            account.insert(0, f"What it replaces is in {kept}.")
        copy.replace(real)
    print(f"Restored {database} from {file}.", *account, sep="\n")
    return 0


def _require_stopped(database: Path) -> None:
    """Refuse a file that anything has open. SQLite's own lock tells, and cannot outlive its process."""
    try:
        with open_existing(database) as connection:
            connection.executescript("PRAGMA busy_timeout=0; PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        # Any other fault is of a file that is gone or unreadable, which is what a restore is for.
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise Refusal(f"{database} is in use. Stop the bot first. Nothing was changed.") from None
