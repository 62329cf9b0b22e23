"""Create the tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

CampaignId = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def _campaign_key() -> sa.Column[int]:
    return sa.Column("campaign_id", CampaignId, sa.ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "campaigns",
        sa.Column("id", CampaignId, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("channel_id", sa.BigInteger, unique=True),
        sa.Column("wake_at", sa.BigInteger, index=True),
        sa.Column("delivered", sa.Integer, nullable=False),
        sa.Column("delivery", sa.LargeBinary),
        sa.Column("leased_to", sa.String),
        sa.Column("leased_until", sa.BigInteger),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "revisions",
        _campaign_key(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("interaction_id", sa.BigInteger),
        sa.Column("topics", sa.BigInteger, nullable=False),
        sa.Column("entries", sa.LargeBinary),
        sa.Column("record", sa.LargeBinary, nullable=False),
        sa.Column("snapshot", sa.LargeBinary, nullable=False),
        sa.UniqueConstraint("campaign_id", "interaction_id"),
    )
    where = sa.text("topics <> 0")
    op.create_index(
        "ix_revisions_topics",
        "revisions",
        ["campaign_id", "number", "topics"],
        sqlite_where=where,
        postgresql_where=where,
    )
    op.create_table(
        "people",
        _campaign_key(),
        sa.Column("user_id", sa.BigInteger, primary_key=True, index=True),
        sa.Column("member", sa.Boolean, nullable=False),
    )
    op.create_table(
        "files",
        _campaign_key(),
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "posts",
        _campaign_key(),
        sa.Column("message_id", sa.BigInteger, primary_key=True),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
    )
    op.create_table(
        "drafts",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("made_at", sa.BigInteger, nullable=False, index=True),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "pulse",
        sa.Column("shard", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "absences",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("since", sa.BigInteger, nullable=False),
    )
