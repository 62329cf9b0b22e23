"""Let a campaign be found by the channels of its sides."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    campaign_id = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    op.create_table(
        "side_channels",
        sa.Column("campaign_id", campaign_id, sa.ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("channel_id", sa.BigInteger, primary_key=True, index=True),
    )
