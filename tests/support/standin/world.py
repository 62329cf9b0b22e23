"""What the stand-in knows: channels, messages and interactions, and their shapes on the wire."""

import asyncio
import re
import time
from dataclasses import dataclass, field

EPOCH = 1_420_070_400_000
APPLICATION = 4242
EPHEMERAL = 1 << 6
BOT_PERMISSIONS = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 38
LONG_AGO = "2020-01-01T00:00:00+00:00"
LONGEST_WAIT = 90


async def until(condition):
    """Wait for a function, which may be async, to return something true."""
    async with asyncio.timeout(LONGEST_WAIT):
        while True:
            result = condition()
            if result := await result if asyncio.iscoroutine(result) else result:
                return result
            await asyncio.sleep(0.02)


def user_object(user):
    return {"id": str(user), "username": f"user{user}", "discriminator": "0", "avatar": None}


def member_object(user, permissions=0):
    joined = {"joined_at": LONG_AGO, "roles": [], "flags": 0, "deaf": False, "mute": False}
    return {"user": user_object(user), "permissions": str(permissions), **joined}


def text_of(message):
    """Return what a message reads as, without its markup."""
    parts = [message.get("content")]
    for embed in message.get("embeds", ()):
        parts += [embed.get("title"), embed.get("description")]
        parts += [text for section in embed.get("fields", ()) for text in (section["name"], section["value"])]
    text = re.sub(r"(?<!\\)<(/[a-z ]+):\d+>", r"\1", "\n".join(filter(None, parts)))
    return re.sub(r"\\(.)|\*\*|\u200b", lambda match: match[1] or "", text)


def controls_of(message):
    return [control for row in message.get("components", ()) for control in row["components"]]


def buttons_of(message):
    """Return a message's buttons: the id for each label."""
    return {control["label"]: control["custom_id"] for control in controls_of(message) if "label" in control}


@dataclass
class Channel:
    """A server's channel or thread or, with a recipient, a DM."""

    id: int
    guild: int | None = None
    recipient: int | None = None
    thread: bool = False
    archived: bool = False
    locked: bool = False
    parent: int = 1
    private: bool = False
    joined: bool = True
    """Whether the bot is in this private thread."""
    messages: dict[int, dict] = field(default_factory=dict)

    def as_object(self):
        if self.recipient:
            return {"id": str(self.id), "type": 1, "recipients": [user_object(self.recipient)]}
        common = {"id": str(self.id), "guild_id": str(self.guild), "name": "campaign"}
        if not self.thread:
            return {**common, "type": 0, "position": 0, "permission_overwrites": []}
        metadata = {"archived": self.archived, "auto_archive_duration": 60, "archive_timestamp": LONG_AGO}
        common |= {"message_count": 0, "member_count": 0, "parent_id": str(self.parent), "owner_id": "1"}
        return {**common, "type": 12 if self.private else 11, "thread_metadata": {**metadata, "locked": self.locked}}

    def texts(self):
        return [text_of(message) for message in self.messages.values()]

    def posts(self):
        return [message for message in self.messages.values() if not message["components"]]

    def statuses(self):
        return [message for message in self.messages.values() if message["components"]]


@dataclass
class Exchange:
    """An interaction, and all that the bot has said to it."""

    payload: dict
    channel: Channel
    sent_at: float = field(default_factory=time.perf_counter)
    acknowledged_after: float | None = None
    expired: bool = False
    deferred: bool = False
    in_place: bool = False
    """Whether its original response is the message that was tapped."""
    flags: int = 0
    modal: dict | None = None
    message: dict | None = None
    followups: list[dict] = field(default_factory=list)
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def id(self):
        return int(self.payload["id"])

    @property
    def text(self):
        return text_of(self.message or {})

    @property
    def buttons(self):
        return buttons_of(self.message or {})

    @property
    def menu(self):
        return next((control for control in controls_of(self.message or {}) if "options" in control), None)

    @property
    def saved(self):
        return self.text.startswith("✅")

    @property
    def refused(self):
        return self.text.startswith("⛔")

    async def finished(self):
        async with asyncio.timeout(LONGEST_WAIT):
            await self.answered.wait()
        return self


class World:
    def __init__(self):
        self.token = "MTIz.stand-in.s3cr3t"
        self.commands = {}
        self.channels = {}
        self.exchanges = {}
        self.uploads = {}
        self.leavers = set()
        self.deleted = set()
        """The ids of private messages that are gone."""
        self.no_uploads = set()
        """The servers in which Discord has limited uploads."""
        self.application = {"bot_public": True, "bot_require_code_grant": False, "interactions_endpoint_url": None}
        self._dms = {}
        self._last_id = 0

    def snowflake(self):
        self._last_id = max(self._last_id + 1, (time.time_ns() // 10**6 - EPOCH) << 22)
        return self._last_id

    def add_channel(self, guild=None, **kind):
        channel = Channel(self.snowflake(), guild, **kind)
        self.channels[channel.id] = channel
        return channel

    def guilds(self):
        guilds = {}
        for channel in self.channels.values():
            if channel.guild:
                blank = {"id": str(channel.guild), "name": "Club", "unavailable": False, "channels": [], "threads": []}
                listed = guilds.setdefault(channel.guild, blank)["threads" if channel.thread else "channels"]
                listed += [] if channel.archived or not channel.joined else [channel.as_object()]
        return list(guilds.values())

    def dm(self, user):
        if user not in self._dms:
            self._dms[user] = self.add_channel(recipient=user)
        return self._dms[user]

    def new_message(self, channel, body):
        blank = {"type": 0, "tts": False, "pinned": False, "mention_everyone": False, "edited_timestamp": None}
        blank |= {"mentions": [], "mention_roles": [], "attachments": [], "embeds": [], "components": []}
        place = {"id": str(self.snowflake()), "channel_id": str(channel.id), "timestamp": LONG_AGO}
        return edited({**blank, **place, "author": user_object(APPLICATION), "flags": body.get("flags", 0)}, body)


def edited(message, body):
    message |= {part: body[part] or [] for part in ("embeds", "components", "attachments") if part in body}
    message["content"] = body.get("content", message.get("content")) or ""
    return message
