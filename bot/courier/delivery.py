"""One campaign's mail on its way out. Progress is saved after each message, and a nonce covers the gap."""

import asyncio
import hashlib
from contextlib import suppress
from functools import partial

import discord
from msgspec.structs import replace

from bot.campaigns.commands.people import Departed
from bot.campaigns.exports.attachments import attach
from bot.campaigns.replies import Reply
from bot.campaigns.screens import mail as mailroom
from bot.campaigns.screens.mail import Letter, Mail
from bot.campaigns.state.drafts import Request
from bot.campaigns.writer import SYSTEM, Writer
from bot.courier.dms import Opener
from bot.courier.faults import (
    CANNOT_DM,
    OUT_OF_REACH,
    QUARANTINED,
    UNKNOWN_MEMBER,
    ignore_permanent_failure,
    is_permanent,
    trouble_of,
)
from bot.courier.lease import Lease
from bot.incidents import log_incident
from bot.store.database import Conflict, StorageError
from bot.times.moments import DAY
from bot.ui.messages import Message, messages
from bot.ui.rejections import log_rejection
from engine.refusal import Refusal

SUPERSEDED = "↩️ **Taken back by an undo.** This no longer stands."
BURIED = 4
"""The posts beneath the status message at which it is posted anew. One battle seldom makes more than three."""


class Delivery:
    """Raises what is worth trying again, and deals with the rest. `mail` may be replaced by newer at any time."""

    def __init__(self, client: discord.Client, writer: Writer, opener: Opener, lease: Lease, mail: Mail) -> None:
        self.lease = lease
        self.mail = mail
        self._client = client
        self._writer = writer
        self._opener = opener
        self._store = writer.store
        self._progress = mail.progress
        self._saving = asyncio.Lock()

    def behind(self) -> set[int]:
        """Return the channel and the users for whom something is waiting."""
        return {place for place in (self.mail.channel, *self.mail.letters) if self.mail.next_for(place)}

    async def catch_up(self, destination: int) -> None:
        while letter := self.mail.next_for(destination):
            if destination == self.mail.channel:
                await self._post(destination, letter)
            else:
                await self._alert(destination, letter)
            self._progress.sent[destination] = letter.revision
            await self.save()

    async def save(self, complete: bool = False, warnings: dict[int, str] | None = None) -> None:
        async with self._saving:
            await self.lease.renew()
            if complete:
                self.mail.delivered, self._progress.sent = self.mail.newest, {}
            await mailroom.save(self._store, self.mail, warnings or {})

    async def give_up(self, error: discord.HTTPException, stamp: int) -> None:
        """Skip a post that can never arrive, and tell the coordinators what to mend. Re-raise a passing fault.

        A new trouble is sent by DM. Whoever gets no DM about this post is warned at their next command.
        """
        if not is_permanent(error):
            raise error
        mail, trouble = self.mail, trouble_of(error)
        log_rejection(f"a post of campaign {mail.campaign}", error)
        await self.warn(trouble, stamp, is_new=trouble != self._progress.trouble)
        self._progress.trouble = trouble
        await self.save()

    async def warn(self, trouble: str, stamp: int, is_new: bool = True) -> None:
        mail = self.mail
        letter = Letter(-mail.newest, stamp, Reply([mailroom.warning(mail.name, trouble, "cannot post")]))
        unreached = [user for user in mail.coordinators if not (is_new and await self._write(user, letter))]
        await self.save(warnings=dict.fromkeys(unreached, trouble))

    async def _post(self, channel: int, letter: Letter) -> None:
        try:
            for mark in letter.marks:
                await ignore_permanent_failure(
                    message_at(self._client, *mark).edit(content=SUPERSEDED),
                    f"an undo's mark in campaign {self.mail.campaign}",
                )
            for message in await self._send(channel, letter):
                self._progress.last_posts = [*self._progress.last_posts, message.id][-BURIED:]
                with suppress(Conflict):
                    await self._store.add_post(self.mail.campaign, letter.revision, channel, message.id)
            self._progress.trouble = ""
        except discord.HTTPException as error:
            await self.give_up(error, letter.stamp)

    async def _alert(self, user: int, letter: Letter) -> None:
        alerts = self.mail.alerts.get(user, "dm")
        arrived = (alerts == "dm" or letter.has_news) and await self._write(user, letter)
        if not arrived and letter.may_ping and alerts != "none" and user not in self._progress.pings:
            self._progress.pings.append(user)

    async def _write(self, user: int, letter: Letter) -> bool:
        """Send a DM, and tell whether it arrived. Discord bans for many 403s, so closed DMs get a day's rest."""
        closed_until, now = self._progress.closed_until, self._writer.now()
        if closed_until.get(user, 0) > now:
            return False
        try:
            arrived = await self._send_to(user, letter)
        except discord.HTTPException as error:
            if not is_permanent(error):
                raise
            log_rejection(f"a DM of campaign {self.mail.campaign}", error)
            if error.code == QUARANTINED:
                self._opener.note_quarantine()
            elif error.code in CANNOT_DM:
                closed_until[user] = now + DAY
                await self._check_presence(user)
            return False
        closed_until.pop(user, None)
        return arrived

    async def _send_to(self, user: int, letter: Letter) -> bool:
        if known := self._progress.dms.get(user):
            try:
                return bool(await self._send(known, letter))
            except discord.HTTPException as error:
                # The id is another bot's, if the host has moved to a new application.
                if error.code not in OUT_OF_REACH:
                    raise
        if not (channel := await self._opener.open(user)):
            return False
        self._progress.dms[user] = channel
        return bool(await self._send(channel, letter))

    async def _check_presence(self, user: int) -> None:
        """Without a privileged intent, a failed DM is the only sign that somebody has left the server."""
        try:
            await self._client.http.get_member(self.mail.guild, user)
        except discord.HTTPException as error:
            if error.code == UNKNOWN_MEMBER:
                with suppress(Refusal):
                    campaign = await self._writer.load(self.mail.campaign)
                    await self._writer.write(campaign, SYSTEM, Request(Departed(user)))

    async def _send(self, channel: int, letter: Letter) -> list[discord.Message]:
        campaign, reply = self.mail.campaign, replace(letter.reply, files={})
        try:
            await attach(self._store, campaign, reply)
        except StorageError:
            raise
        except Exception as error:
            # The words go without their picture, or they would hold up all that follows.
            log_incident(error)

        async def send(index: int, message: Message) -> discord.Message:
            mark = nonce(campaign, letter.revision, letter.stamp, channel, index)
            return await self._client.get_partial_messageable(channel).send(nonce=mark, **message.for_send())

        return [await message.send_with(partial(send, index)) for index, message in enumerate(messages(reply))]


def message_at(client: discord.Client, channel: int, message: int) -> discord.PartialMessage:
    return client.get_partial_messageable(channel).get_partial_message(message)


def nonce(*identity: object) -> str:
    """Return a mark by which Discord drops a repeat of the same message to the same place."""
    return hashlib.sha256(repr(identity).encode()).hexdigest()[:25]
