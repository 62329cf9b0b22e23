"""The statements that read and write campaigns."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    Insert,
    Select,
    Table,
    bindparam,
    delete,
    exists,
    func,
    insert,
    select,
    text,
    update,
)

from bot.store.checksums import SIZE
from bot.store.tables import TOPICAL, campaigns, drafts, files, people, posts, pulse, revisions

PARTS = ("number", "interaction_id", "topics", "entries", "record", "snapshot")


def _insert(table: Table, *left_out: str) -> Insert:
    return insert(table).values({column: bindparam(column.name) for column in table.c if column.name not in left_out})


def _newest(campaign: Any) -> Select[Any]:
    stored = select(revisions.c.campaign_id, revisions.c.number, revisions.c.snapshot)
    return stored.where(revisions.c.campaign_id == campaign).order_by(revisions.c.number.desc()).limit(1)


def _before(content: Column[bytes]) -> Select[Any, bytes]:
    earlier = select(revisions.c.number, content).where(_ITS, revisions.c.number < bindparam("before"))
    return earlier.order_by(revisions.c.number.desc()).limit(bindparam("most"))


_ID: Any = bindparam("campaign_id")
_THIS = campaigns.c.id == _ID
_ITS = revisions.c.campaign_id == _ID

NEWEST = _newest(_ID)
SNAPSHOT = NEWEST.where(revisions.c.number == bindparam("number"))
NEWEST_NUMBER = select(func.max(revisions.c.number)).where(_ITS)
IN_CHANNEL = select(campaigns.c.id).where(campaigns.c.channel_id == bindparam("at"))
NEWEST_IN_CHANNEL = _newest(IN_CHANNEL.scalar_subquery())
PLACE = select(campaigns.c.guild_id, campaigns.c.channel_id).where(_THIS)
CAMPAIGNS = select(campaigns.c.id).order_by(campaigns.c.id)
CAMPAIGNS_OF = (
    select(people.c.campaign_id)
    .where(people.c.user_id == bindparam("user"), people.c.member)
    .order_by(people.c.campaign_id)
)
HAS_INTERACTION = select(revisions.c.number).where(_ITS, revisions.c.interaction_id == bindparam("interaction"))
RECORDS_BEFORE = _before(revisions.c.record)
_ON_TOPIC = TOPICAL, revisions.c.topics.bitwise_and(bindparam("topics", type_=BigInteger)) != 0
RECORDS_ON_TOPIC = RECORDS_BEFORE.where(*_ON_TOPIC)
ENTRIES_ON_TOPIC = _before(revisions.c.entries).where(*_ON_TOPIC, revisions.c.entries.is_not(None))
RECORDS_AFTER = (
    select(revisions.c.number, revisions.c.record)
    .where(_ITS, revisions.c.number > bindparam("after"))
    .order_by(revisions.c.number)
)
ENTRIES = (
    select(revisions.c.number, revisions.c.entries)
    .where(_ITS, TOPICAL, revisions.c.entries.is_not(None), revisions.c.number <= bindparam("number"))
    .order_by(revisions.c.number)
)
HAPPENINGS = select(*(revisions.c[name] for name in PARTS[:-1])).where(_ITS).order_by(revisions.c.number)
REVISIONS = HAPPENINGS.add_columns(revisions.c.snapshot)
ADD_CAMPAIGN = _insert(campaigns, "id", "leased_to", "leased_until").returning(campaigns.c.id)
ADD_REVISION = _insert(revisions)
# An answer and the close that it causes, in one trip.
ADD_TWO_REVISIONS = insert(revisions).values(
    [{"campaign_id": _ID} | {name: bindparam(f"{which}_{name}") for name in PARTS} for which in "ab"]
)
REWRITE = (
    update(revisions)
    .where(revisions.c.campaign_id == bindparam("campaign"), revisions.c.number == bindparam("at"))
    .values(entries=bindparam("new_entries"), record=bindparam("new_record"), snapshot=bindparam("new_snapshot"))
)
RELIST = update(campaigns).where(_THIS).values(wake_at=bindparam("wake"))
MOVE = update(campaigns).where(_THIS).values(channel_id=bindparam("channel"))
DELETE = delete(campaigns).where(_THIS)
CLEAR_PEOPLE = delete(people).where(people.c.campaign_id == _ID)
DROP_PERSON = CLEAR_PEOPLE.where(people.c.user_id == bindparam("user"))
ADD_PERSON = _insert(people)
FILES = select(files.c.name, files.c.content).where(files.c.campaign_id == _ID)
FILE = FILES.where(files.c.name == bindparam("name"))
_IN_GUILD = campaigns.c.guild_id == bindparam("guild")
COUNT_CAMPAIGNS = select(func.count()).where(_IN_GUILD)
SIZE_OF_FILES = select(func.sum(func.length(files.c.content) - SIZE)).join(campaigns).where(_IN_GUILD)
DRAFT = select(drafts.c.content).where(drafts.c.id == bindparam("id"), drafts.c.user_id == bindparam("user"))
UNDELIVERED = select(campaigns.c.id).where(
    exists().where(revisions.c.campaign_id == campaigns.c.id, revisions.c.number > campaigns.c.delivered)
)
DELIVERY = select(campaigns.c.delivered, campaigns.c.delivery).where(_THIS)
SAVE_DELIVERY = update(campaigns).where(_THIS).values(delivered=bindparam("through"), delivery=bindparam("progress"))
_HELD = campaigns.c.leased_to == bindparam("holder")
TAKE_LEASE = (
    update(campaigns)
    .where(_THIS, campaigns.c.leased_to.is_(None) | _HELD | (campaigns.c.leased_until <= bindparam("now")))
    .values(leased_to=bindparam("holder"), leased_until=bindparam("until"))
    .returning(campaigns.c.id)
)
DROP_LEASE = update(campaigns).where(_THIS, _HELD).values(leased_to=None, leased_until=None)
POSTS = select(posts.c.revision, posts.c.channel_id, posts.c.message_id).where(posts.c.campaign_id == _ID)
ADD_POST = _insert(posts)
DUE = select(campaigns.c.id).where(campaigns.c.wake_at <= bindparam("now")).order_by(campaigns.c.wake_at)
NEXT_WAKE = select(func.min(campaigns.c.wake_at)).where(campaigns.c.wake_at > bindparam("after"))
PULSES = select(pulse)
# Both databases take these words, but SQLAlchemy has no one way to write them.
SAVE_DRAFT = text(
    "INSERT INTO drafts (id, user_id, made_at, content) VALUES (:id, :user, :now, :content)"
    " ON CONFLICT (id) DO UPDATE SET content = :content"
)
SAVE_FILE = text(
    "INSERT INTO files (campaign_id, name, content) VALUES (:campaign_id, :name, :content)"
    " ON CONFLICT (campaign_id, name) DO UPDATE SET content = :content"
)
SAVE_PULSE = text("INSERT INTO pulse (shard, at) VALUES (:shard, :now) ON CONFLICT (shard) DO UPDATE SET at = :now")
