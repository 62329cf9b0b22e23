"""Rebuilding a SQLite file that has a damaged page.

Campaigns share pages, and SQLite can neither delete a row on a damaged one nor add a row beside it. So all that can be
read is copied into a new file. A row that is lost keeps what the indexes know of it, and its blobs are left empty.
"""

import logging
import sqlite3
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from bot.store.copies import is_malformed, open_existing, set_aside
from bot.store.database import StorageError

log = logging.getLogger("warroom")

# A file may be mended before it is migrated, while it still has `topics`. A lost ledger entry is left out.
BLANKS = {"topics": 0, "member": True, "delivered": -1, "record": b"", "snapshot": b"", "content": b""}
# Otherwise a campaign whose own row was lost would post its whole history again.
ALL_DELIVERED = (
    "UPDATE campaigns SET delivered = (SELECT coalesce(max(number), 0) FROM revisions WHERE campaign_id = campaigns.id)"
    " WHERE delivered < 0"
)


Row = dict[str, Any]


def mend(path: Path) -> None:
    """Rebuild a file in place, all or nothing, and keep the damaged one. Other connections to it can stay open."""
    try:
        with (
            tempfile.TemporaryDirectory(dir=path.parent) as folder,
            closing(sqlite3.connect(Path(folder, "mended.db"), isolation_level=None)) as mended,
            open_existing(path) as damaged,
        ):
            damaged.execute("BEGIN IMMEDIATE")
            with _pages_of(path, Path(folder, "scratch.db")) as scratch:
                _copy(damaged, scratch, mended)
            Path(folder, "scratch.db").unlink()
            kept = set_aside(path, "damaged", int(time.time()))
            with _pages_of(path, kept / path.name):
                damaged.execute("ROLLBACK")
            mended.backup(damaged)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"{path} is damaged, and cannot be rebuilt ({error}). Use warroom restore") from error
    log.error("%s had a damaged page, and has been rebuilt. The damaged file is in %s.", path, kept)


@contextmanager
def _pages_of(path: Path, target: Path) -> Iterator[sqlite3.Connection]:
    """Copy a file's pages as they are. To open the file itself would cancel this process's locks on it."""
    target.touch(mode=0o600)
    with open_existing(path) as source, open_existing(target) as copy:
        source.backup(copy)
        yield copy


def _copy(damaged: sqlite3.Connection, scratch: sqlite3.Connection, mended: sqlite3.Connection) -> None:
    [(page_size,)] = damaged.execute("PRAGMA page_size")
    mended.executescript(f"PRAGMA page_size={page_size}; BEGIN")
    schema = damaged.execute("SELECT type, name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%'").fetchall()
    for _, _, sql in sorted(schema, reverse=True):
        mended.execute(sql)
    for table in (name for kind, name, _ in schema if kind == "table"):
        for row in _rows(damaged, scratch, table):
            marks = ", ".join("?" * len(row))
            mended.execute(f"INSERT OR IGNORE INTO {table} ({', '.join(row)}) VALUES ({marks})", [*row.values()])
    # Old buttons carry the ids of deleted campaigns too, so none may be given out again.
    for (last,) in _readable(damaged, "SELECT seq FROM sqlite_sequence"):
        mended.execute("UPDATE sqlite_sequence SET seq = max(seq, ?)", [last])
    mended.execute(ALL_DELIVERED)
    if not mended.execute("SELECT * FROM alembic_version").fetchall():
        raise sqlite3.DatabaseError("its schema's number is lost")
    mended.execute("COMMIT")


def _rows(damaged: sqlite3.Connection, scratch: sqlite3.Connection, table: str) -> Iterator[Row]:
    columns = [column[1] for column in damaged.execute(f"PRAGMA table_info({table})")]
    blank = {column: BLANKS[column] for column in columns if column in BLANKS}

    def read(source: sqlite3.Connection, rowid: int) -> Row | None:
        for cells in _readable(source, f"SELECT * FROM {table} WHERE rowid = {rowid}"):
            filled = {column: cell for column, cell in zip(columns, cells, strict=True) if cell is not None}
            return {"rowid": rowid} | blank | filled
        return None

    lost: dict[int, Row] = {}
    for rowid, known in sorted(_indexed(damaged, table).items()):
        if (row := read(damaged, rowid)) is None:
            lost[rowid] = known
        else:
            yield row
    for rowid in _rowids_of_each_page(scratch, table) if lost else ():
        # The page may be another table's, so the row must be the one that the indexes describe.
        row = read(scratch, rowid) if lost.get(rowid) else None
        if row and all(row.get(column) == cell for column, cell in lost[rowid].items()):
            del lost[rowid]
            yield row
    for rowid, known in lost.items():
        if campaign := rowid if table == "campaigns" else known.get("campaign_id"):
            log.error("Campaign %s is damaged: a row of %s is lost.", campaign, table)
        yield {"rowid": rowid} | blank | known


def _rowids_of_each_page(scratch: sqlite3.Connection, table: str) -> Iterator[int]:
    """Make each page in turn the table's root, and yield the rows that can then be read.

    One page can be the only way to thousands of sound ones, of every campaign.
    """
    scratch.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF")
    [(pages,)] = scratch.execute("PRAGMA page_count")
    for page in range(2, pages + 1):
        scratch.executescript(
            f"PRAGMA writable_schema=ON; UPDATE sqlite_master SET rootpage = {page} WHERE name = '{table}';"
            " PRAGMA writable_schema=RESET; PRAGMA writable_schema=ON"
        )
        for (rowid,) in list(_readable(scratch, f"SELECT rowid FROM {table} NOT INDEXED")):
            yield rowid


def _indexed(damaged: sqlite3.Connection, table: str) -> dict[int, Row]:
    """Return what the table's indexes hold of each row. Each is read from both ends, as far as the damage."""
    known: dict[int, Row] = defaultdict(dict)
    sources: dict[str, list[str]] = {"NOT INDEXED": []}
    for _, index, _, _, is_partial in damaged.execute(f"PRAGMA index_list({table})").fetchall():
        if not is_partial:
            sources[f"INDEXED BY {index}"] = [column[2] for column in damaged.execute(f"PRAGMA index_info({index})")]
    for source, columns in sources.items():
        for way in ("ASC", "DESC"):
            order = ", ".join(f"{column} {way}" for column in (*columns, "rowid"))
            scan = f"SELECT {', '.join(('rowid', *columns))} FROM {table} {source} ORDER BY {order}"
            for rowid, *cells in _readable(damaged, scan):
                known[rowid].update(zip(columns, cells, strict=True))
    return known


def _readable(damaged: sqlite3.Connection, query: str) -> Iterator[Any]:
    """Yield rows until the damage is met. Any other fault must stop the mending, or sound rows would be lost."""
    try:
        yield from damaged.execute(query)
    except sqlite3.Error as error:
        if not is_malformed(error):
            raise
