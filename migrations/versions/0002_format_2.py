"""Give the ledger and the notices rows of their own, describe each campaign in its row, and add checksums.

One revision is held at a time, since a table can be larger than the host's memory. What is plainly damaged already is
emptied, which fails any check.
"""

import re
from contextlib import suppress
from typing import Any
from zlib import crc32

import sqlalchemy as sa
import zstandard
from alembic import op
from msgspec import json

from migrations.format1 import UNREADABLE, Converter, Data, upgrade_record

revision = "0002"
down_revision = "0001"

CampaignId = sa.BigInteger().with_variant(sa.Integer, "sqlite")
LEDGER = """
CREATE VIEW ledger AS
SELECT campaign_id, round, coalesce(name, 'A former faction') AS faction, figure,
       CASE WHEN halves THEN amount * 0.5 ELSE amount END AS amount, reason,
       of_side, coalesce(retired, TRUE) AS retired, audience, revision, place
FROM entries LEFT JOIN holders USING (campaign_id, of_side, holder)
"""


def upgrade() -> None:
    _create_tables()
    for (campaign,) in _run("SELECT id FROM campaigns"):
        converter = Converter()
        for (number,) in _run("SELECT number FROM revisions WHERE campaign_id = :id ORDER BY number", id=campaign):
            _convert_revision(campaign, number, converter)
        with suppress(*UNREADABLE):
            _describe(campaign, converter.desk, converter.game)
        _mark_files_and_notes(campaign)
    for (draft,) in _run("SELECT id FROM drafts"):
        _convert_draft(draft)
    op.drop_column("revisions", "topics")
    op.drop_column("revisions", "entries")
    op.execute(LEDGER)


def _create_tables() -> None:
    def create(table: str, keys: dict[str, Any], **others: Any) -> None:
        campaign = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
        op.create_table(
            table,
            sa.Column("campaign_id", CampaignId, campaign, primary_key=True),
            *(sa.Column(name, kind, primary_key=True) for name, kind in keys.items()),
            *(sa.Column(name, kind, nullable=False) for name, kind in others.items()),
        )

    op.drop_index("ix_revisions_topics", "revisions")
    for name in ("name", "ruleset", "round", "step"):
        op.add_column("campaigns", sa.Column(name, sa.Integer() if name == "round" else sa.String()))
    create("holders", {"of_side": sa.Boolean, "holder": sa.Integer}, name=sa.String, retired=sa.Boolean)
    create("notices", {"revision": sa.Integer, "reader": sa.String})
    create(
        "entries",
        {"revision": sa.Integer, "place": sa.Integer},
        round=sa.Integer,
        holder=sa.Integer,
        figure=sa.String,
        amount=sa.BigInteger,
        balance=sa.BigInteger,
        reason=sa.String,
        audience=sa.String,
        of_side=sa.Boolean,
        halves=sa.Boolean,
        checksum=sa.LargeBinary,
    )


def _convert_revision(campaign: int, number: int, converter: Converter) -> None:
    where, key = "WHERE campaign_id = :campaign AND number = :number", {"campaign": campaign, "number": number}
    [(booked, written, packed)] = _run(f"SELECT entries, record, snapshot FROM revisions {where}", **key)
    record = snapshot = b""
    entries: list[Data] = []
    readers: set[str] = set()
    with suppress(*UNREADABLE, MemoryError, zstandard.ZstdError):
        content, entries = converter.snapshot(zstandard.decompress(packed))
        snapshot = _marked(zstandard.compress(content, 1), campaign, number)
    with suppress(*UNREADABLE):
        entries = converter.entries(booked) + entries
    with suppress(*UNREADABLE):
        happened = json.decode(written)
        readers = {report["audience"] for report in happened.get("reports", [])} - {"everyone"}
        readers |= {"personal"} if happened.get("personal") else set()
        record = _marked(upgrade_record(written), campaign, number)
    # PostgreSQL leaves a dropped column's values in their rows, where an erasure would miss them.
    change = f"UPDATE revisions SET entries = NULL, record = :record, snapshot = :snapshot {where}"
    _run(change, record=record, snapshot=snapshot, **key)
    _insert("notices", campaign, [{"revision": number, "reader": reader} for reader in readers])
    for place, entry in enumerate(entries):
        checksum = _marked(json.encode(list(entry.values())), campaign, number)[-4:]
        entry |= {"revision": number, "place": place, "checksum": checksum}
    _insert("entries", campaign, entries)


def _describe(campaign: int, desk: Data, game: Data) -> None:
    change = "UPDATE campaigns SET name = :name, ruleset = :ruleset, round = :round, step = :step WHERE id = :id"
    round, step = game.get("round", 0), game.get("step", "Set-up")
    _run(change, name=desk["name"], ruleset=desk["ruleset"], round=round, step=step, id=campaign)
    holders = {(False, number): (name, True) for number, name in game.get("retired", {}).items()}
    for of_side, present in ((False, game.get("factions", {})), (True, game.get("sides", {}))):
        holders |= {(of_side, number): (profile["name"], False) for number, profile in present.items()}
    rows = [
        {"of_side": of_side, "holder": int(number), "name": name, "retired": retired}
        for (of_side, number), (name, retired) in holders.items()
    ]
    _insert("holders", campaign, rows)


def _mark_files_and_notes(campaign: int) -> None:
    where = "WHERE campaign_id = :id AND name = :name"
    for (name,) in _run("SELECT name FROM files WHERE campaign_id = :id", id=campaign):
        [(content,)] = _run(f"SELECT content FROM files {where}", id=campaign, name=name)
        _run(f"UPDATE files SET content = :marked {where}", marked=_marked(content, campaign), id=campaign, name=name)
    for (notes,) in _run("SELECT delivery FROM campaigns WHERE id = :id AND delivery IS NOT NULL", id=campaign):
        marked = b""
        with suppress(*UNREADABLE):
            json.decode(notes)
            marked = _marked(notes, campaign)
        _run("UPDATE campaigns SET delivery = :marked WHERE id = :id", marked=marked, id=campaign)


def _convert_draft(draft: int) -> None:
    """Name a draft's command without its module."""
    [(content,)] = _run("SELECT content FROM drafts WHERE id = :id", id=draft)
    if isinstance(content, bytes) and content.startswith(b'{"type":"Pending"'):
        content = re.sub(rb'"kind":"(?:engine\.rulesets\.(\w+\.))?[\w.]*\.(\w+)"', rb'"kind":"\1\2"', content, count=1)
    _run("UPDATE drafts SET content = :marked WHERE id = :id", marked=_marked(content, draft), id=draft)


def _marked(content: object, owner: int, number: int = 0) -> bytes:
    """Return content with its checksum."""
    if not (isinstance(content, bytes) and content):
        return b""
    return content + crc32(content, crc32(b"%d %d" % (owner, number))).to_bytes(4)


def _insert(table: str, campaign: int, rows: list[Data]) -> None:
    if rows:
        target = sa.table(table, *map(sa.column, ("campaign_id", *rows[0])))
        op.get_bind().execute(target.insert(), [row | {"campaign_id": campaign} for row in rows])


def _run(sql: str, **values: object) -> list[Any]:
    result = op.get_bind().execute(sa.text(sql), values)
    return list(result) if result.returns_rows else []
