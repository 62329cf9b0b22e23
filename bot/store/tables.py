"""The tables. A change here needs a migration."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    UniqueConstraint,
)

metadata = MetaData()

# SQLite numbers rows by itself only in a column of type INTEGER, which has 64 bits there.
CampaignId = BigInteger().with_variant(Integer, "sqlite")


def _campaign_key() -> Column[int]:
    return Column("campaign_id", CampaignId, ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True)


# How campaigns are found, how far their notices have been delivered, and by whom. A replaced one has no channel.
campaigns = Table(
    "campaigns",
    metadata,
    Column("id", CampaignId, primary_key=True),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("channel_id", BigInteger, unique=True),
    Column("wake_at", BigInteger, index=True),
    Column("delivered", Integer, nullable=False),
    Column("delivery", LargeBinary),
    Column("leased_to", String),
    Column("leased_until", BigInteger),
    # For a host's queries, as the newest revision has them. Damage can leave them null.
    Column("name", String),
    Column("ruleset", String),
    Column("round", Integer),
    Column("step", String),
    sqlite_autoincrement=True,
)

# The key stops a racing writer, and the interaction's id a repeat.
revisions = Table(
    "revisions",
    metadata,
    _campaign_key(),
    Column("number", Integer, primary_key=True),
    Column("interaction_id", BigInteger),
    Column("record", LargeBinary, nullable=False),
    Column("snapshot", LargeBinary, nullable=False),
    UniqueConstraint("campaign_id", "interaction_id"),
)

# The ledger: see engine.ledger.Entry. Hosts read it through the view `ledger`, which the migrations create.
entries = Table(
    "entries",
    metadata,
    _campaign_key(),
    Column("revision", Integer, primary_key=True),
    Column("place", Integer, primary_key=True),
    Column("round", Integer, nullable=False),
    Column("holder", Integer, nullable=False),
    Column("figure", String, nullable=False),
    Column("amount", BigInteger, nullable=False),
    Column("balance", BigInteger, nullable=False),
    Column("reason", String, nullable=False),
    Column("audience", String, nullable=False),
    Column("of_side", Boolean, nullable=False),
    Column("halves", Boolean, nullable=False),
    Column("checksum", LargeBinary, nullable=False),
)

# Today's name of each faction and side, for that view.
holders = Table(
    "holders",
    metadata,
    _campaign_key(),
    Column("of_side", Boolean, primary_key=True),
    Column("holder", Integer, primary_key=True),
    Column("name", String, nullable=False),
    Column("retired", Boolean, nullable=False),
)

# Which revisions hold a private notice for whom, so that a person's can be found without reading anybody else's.
notices = Table(
    "notices",
    metadata,
    _campaign_key(),
    Column("revision", Integer, primary_key=True),
    Column("reader", String, primary_key=True),
)

# Everybody whom a campaign has known, for erasure. A command that comes by DM looks only where they are a `member`.
people = Table(
    "people",
    metadata,
    _campaign_key(),
    Column("user_id", BigInteger, primary_key=True, index=True),
    Column("member", Boolean, nullable=False),
)

# The channels of a campaign's sides. A command typed in one reaches the campaign, unless another lives there.
side_channels = Table(
    "side_channels",
    metadata,
    _campaign_key(),
    Column("channel_id", BigInteger, primary_key=True, index=True),
)

files = Table(
    "files",
    metadata,
    _campaign_key(),
    Column("name", String, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

# The messages that a revision put in the channel, so that an undo can mark them.
posts = Table(
    "posts",
    metadata,
    _campaign_key(),
    Column("message_id", BigInteger, primary_key=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("revision", Integer, nullable=False),
)

# Half-filled forms and commands that await a Confirm, under the id of the interaction that made them.
drafts = Table(
    "drafts",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("user_id", BigInteger, nullable=False),
    Column("made_at", BigInteger, nullable=False, index=True),
    Column("content", LargeBinary, nullable=False),
)

# When each shard was last known to be up.
pulse = Table(
    "pulse",
    metadata,
    Column("shard", Integer, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
)

# Servers that have removed the bot, and whose campaigns are waiting to be purged.
absences = Table(
    "absences",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("since", BigInteger, nullable=False),
)
