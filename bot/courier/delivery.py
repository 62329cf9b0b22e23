"""One campaign's mail on its way out. Progress is saved after each message, and a nonce covers the gap."""

import asyncio
import hashlib
from contextlib import suppress

import discord
from msgspec.structs import replace

from bot.campaigns import mail as mailroom
from bot.campaigns.attachments import attach
from bot.campaigns.drafts import Request
from bot.campaigns.incidents import log_incident
from bot.campaigns.mail import Letter, Mail
from bot.campaigns.orders.people import Departed
from bot.campaigns.replies import Reply, said
from bot.campaigns.times import DAY
from bot.campaigns.writer import SYSTEM, Writer
from bot.courier.faults import CANNOT_DM, UNKNOWN_MEMBER, is_permanent, trouble_of, unless_futile
from bot.courier.lease import Lease
from bot.store.database import Conflict, StorageError
from bot.ui.messages import messages
from engine.refusal import Refusal

SUPERSEDED = "↩️ **Taken back by an undo.** This no longer stands."


class Delivery:
    """Raises what is worth trying again, and deals with the rest. `mail` may be replaced by newer at any time."""

    def __init__(self, client: discord.Client, writer: Writer, lease: Lease, mail: Mail) -> None:
        self.lease = lease
        self.mail = mail
        self._client = client
        self._writer = writer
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

    async def save(self, complete: bool = False) -> None:
        async with self._saving:
            await self.lease.renew()
            if complete:
                self.mail.delivered, self._progress.sent = self.mail.newest, {}
            await mailroom.save(self._store, self.mail)

    async def give_up(self, error: discord.HTTPException, stamp: int) -> None:
        """Skip a post that can never arrive, and tell the coordinators once what to mend. Re-raise a passing fault."""
        if not is_permanent(error):
            raise error
        mail, trouble = self.mail, trouble_of(error)
        if trouble != self._progress.trouble:
            comfort = "Play goes on, and /campaign history has what was missed."
            letter = Letter(-mail.newest, stamp, Reply([said(trouble, comfort, title=f"⚠️ {mail.name} cannot post")]))
            if any([await self._write(user, letter) for user in mail.coordinators]):
                self._progress.trouble = trouble

    async def _post(self, channel: int, letter: Letter) -> None:
        try:
            for mark in letter.marks:
                await unless_futile(message_at(self._client, *mark).edit(content=SUPERSEDED))
            for message in await self._send(self._client.get_partial_messageable(channel), channel, letter):
                self._progress.last_post = message.id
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
            await self._send(await self._client.create_dm(discord.Object(user)), user, letter)
        except discord.HTTPException as error:
            if not is_permanent(error):
                raise
            if error.status == 403 or error.code in CANNOT_DM:
                closed_until[user] = now + DAY
                await self._check_presence(user)
            return False
        closed_until.pop(user, None)
        return True

    async def _check_presence(self, user: int) -> None:
        """Without a privileged intent, a failed DM is the only sign that somebody has left the server."""
        try:
            await self._client.http.get_member(self.mail.guild, user)
        except discord.HTTPException as error:
            if error.code == UNKNOWN_MEMBER:
                with suppress(Refusal):
                    campaign = await self._writer.load(self.mail.campaign)
                    await self._writer.write(campaign, SYSTEM, Request(Departed(user)))

    async def _send(self, target: discord.abc.Messageable, destination: int, letter: Letter) -> list[discord.Message]:
        campaign, reply = self.mail.campaign, replace(letter.reply, files={})
        try:
            await attach(self._store, campaign, reply)
        except StorageError:
            raise
        except Exception as error:
            # The words go without their picture, or they would hold up all that follows.
            log_incident(error)
        return [
            await target.send(
                nonce=nonce(campaign, letter.revision, letter.stamp, destination, index), **message.for_send()
            )
            for index, message in enumerate(messages(reply))
        ]


def message_at(client: discord.Client, channel: int, message: int) -> discord.PartialMessage:
    return client.get_partial_messageable(channel).get_partial_message(message)


def nonce(*identity: object) -> str:
    """Return a mark by which Discord drops a repeat of the same message to the same place."""
    return hashlib.sha256(repr(identity).encode()).hexdigest()[:25]
