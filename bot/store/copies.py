"""Copies of a SQLite file, and the folder in which they are kept for a while."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import URL

from bot.store.database import Malformed, StorageError

DAY = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"


def file_of(url: URL) -> Path | None:
    """Return a SQLite database's file, if it has one."""
    is_file = url.drivername == "sqlite" and url.database not in (None, "", ":memory:")
    return Path(str(url.database)) if is_file else None


def lenient_text(content: bytes) -> str:
    """Read text that may be a damaged blob. The sqlite3 module's own error would quote it in the log."""
    return content.decode(errors="replace")


def open_existing(path: Path) -> closing[sqlite3.Connection]:
    """Open a file as it is: neither created nor migrated."""
    connection = sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, isolation_level=None)
    connection.text_factory = lenient_text
    return closing(connection)


def is_malformed(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_CORRUPT


def back_up(database: Path, copy: Path) -> None:
    """Copy a database as of one moment, without holding up its writer. The copy appears sound or not at all."""
    try:
        with tempfile.TemporaryDirectory(prefix=copy.name, dir=copy.parent) as folder:
            unfinished = Path(folder, copy.name).resolve()
            unfinished.touch(mode=0o600)
            with open_existing(database) as source:
                source.execute("VACUUM INTO ?", [str(unfinished)])
            with open_existing(unfinished) as result:
                if result.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                    raise Malformed(f"Cannot copy {database}: it is damaged.")
            unfinished.replace(copy)
    except (OSError, sqlite3.Error) as error:
        if is_malformed(error):
            raise Malformed(f"Cannot copy {database}: it is damaged.") from error
        raise StorageError(f"Cannot copy {database} to {copy}: {getattr(error, 'strerror', error)}.") from error


def copy_of_warroom(file: Path, copy: Path) -> None:
    """Copy a file that somebody has named, if it is a sound Warroom database."""
    back_up(file, copy)
    with open_existing(copy) as source:
        if not source.execute("PRAGMA table_info(revisions)").fetchall():
            raise StorageError(f"{file} is not a Warroom database. Nothing was changed.")


def backups_of(database: Path) -> Path:
    """Return the folder of a database's backups, which only its owner can enter."""
    folder = database.with_name(f"{database.stem}-backups")
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def erasures_of(database: Path) -> Path:
    return database.with_name(f"{database.stem}-erased.txt")


def set_aside(database: Path, why: str, now: int) -> Path:
    """Return a new folder for a file that is giving way. It is cleared away with the backups of its day."""
    return Path(tempfile.mkdtemp(prefix=f"{datetime.fromtimestamp(now, UTC):%F}-{why}-", dir=backups_of(database)))


def back_up_daily(database: Path, now: int, days: int) -> None:
    """Make the day's backup, unless it is there, and only then clear away all but the newest few.

    They are counted and not dated, or a bot started after weeks on an emptied file would clear away every good one.
    """
    folder, today = backups_of(database), datetime.fromtimestamp(now, UTC).date()
    if not (copy := folder / f"{today}.db").exists():
        back_up(database, copy)
    oldest = sorted(path.stem for path in folder.glob(f"{DAY}.db") if path.name <= copy.name)[-days:][0]
    ours = (path for end in (".db", "-replaced-*", "-damaged-*") for path in folder.glob(DAY + end))
    for old in [path for path in ours if path.name < oldest]:
        if old.is_dir():
            shutil.rmtree(old)
        else:
            old.unlink(missing_ok=True)
