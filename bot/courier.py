"""Delivers notices after their commit: at least once, in order for each destination, and never in the way of play."""

import asyncio
import hashlib
from collections.abc import Sequence
from contextlib import suppress

import aiohttp
import discord
import msgspec

from bot.campaigns import mail as mailroom
from bot.campaigns.drafts import Request
from bot.campaigns.mail import Letter, Mail, Progress
from bot.campaigns.orders.people import Departed
from bot.campaigns.replies import Reply, said
from bot.campaigns.times import DAY
from bot.campaigns.writer import SYSTEM, Writer
from bot.jobs import Jobs, TryAgain
from bot.store.database import Conflict
from bot.ui.messages import messages, single_message
from engine.refusal import Refusal
from engine.reports import Report

UNKNOWN_MEMBER, OPENING_DMS_TOO_FAST = 10007, 40003
PERMISSIONS = "It needs View Channel, Send Messages (in Threads too), Embed Links and Attach Files there."
TROUBLES = {
    10003: "Its channel is gone. Use /gm move in the channel that should replace it.",
    50001: f"Warroom cannot see its channel. {PERMISSIONS}",
    50013: f"Warroom lacks a permission in its channel. {PERMISSIONS}",
    50083: "Its thread is archived and locked. Unlock it, or use /gm move in another channel.",
    160005: "Its thread is locked. Unlock it, or use /gm move in another channel.",
    200000: "AutoMod blocked a post. Check the server's rules against the campaign's names and stories.",
}
SUPERSEDED = "↩️ **Taken back by an undo.** This no longer stands."
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


def is_permanent(error: Exception) -> bool:
    """Tell whether trying again would be futile."""
    return (
        isinstance(error, discord.HTTPException)
        and error.status in (400, 403, 404, 413)
        and error.code != OPENING_DMS_TOO_FAST
    )


class Courier:
    """Each campaign is a job of its own, so that one stuck channel delays no other."""

    def __init__(self, client: discord.Client, writer: Writer) -> None:
        self._client = client
        self._writer = writer
        self._store = writer.store
        self._farewells: dict[int, tuple[tuple[int, int], Report]] = {}
        self.jobs = Jobs(self._deliver)

    async def catch_up(self) -> None:
        """Take up whatever was undelivered when the bot last stopped."""
        for campaign in await self._store.undelivered():
            self.jobs.wake(campaign)

    def take_leave(self, campaign: int, progress: bytes | None, farewell: Report) -> None:
        """Have a deleted campaign's status message say so. Nothing is left in SQL, so this is tried only once."""
        if status := msgspec.json.decode(progress or b"{}", type=Progress).status:
            self._farewells[campaign] = status, farewell

    async def _deliver(self, campaign: int) -> None:
        mail = await mailroom.collect(self._store, campaign)
        if mail is None:
            if campaign in self._farewells:
                status, farewell = self._farewells.pop(campaign)
                with suppress(*FAILURES):
                    await self._message(*status).edit(content=None, **single_message(Reply([farewell])).for_edit())
            return
        rounds = [self._post_all(mail), *(self._write_all(mail, user) for user in mail.letters)]
        failures = await asyncio.gather(*rounds, return_exceptions=True)
        if failures[0] is None:
            failures += await asyncio.gather(self._keep_status(mail), return_exceptions=True)
        failure = next((failure for failure in failures if failure is not None), None)
        if failure is None:
            mail.delivered, mail.progress.sent = mail.newest, {}
        await mailroom.save(self._store, mail)
        if isinstance(failure, FAILURES):
            raise TryAgain(f"campaign {campaign} met {type(failure).__name__} {getattr(failure, 'status', '')}")
        if failure:
            raise failure

    async def _post_all(self, mail: Mail) -> None:
        channel = self._client.get_partial_messageable(mail.channel)
        for letter in mail.posts:
            try:
                for channel_id, message_id in letter.marks:
                    await self._mark(channel_id, message_id)
                for message in await self._send(channel, letter.reply, mail.campaign, letter.revision, mail.channel):
                    with suppress(Conflict):
                        await self._store.add_post(mail.campaign, letter.revision, mail.channel, message.id)
                mail.progress.buried, mail.progress.trouble = True, ""
            except discord.HTTPException as error:
                await self._give_up(mail, error)
            mail.progress.sent[mail.channel] = letter.revision
            await mailroom.save(self._store, mail)

    async def _write_all(self, mail: Mail, user: int) -> None:
        progress, alerts = mail.progress, mail.alerts.get(user, "dm")
        for letter in mail.letters[user]:
            by_dm = alerts == "dm" or letter.has_news
            arrived = by_dm and await self._write(mail, user, letter)
            if not arrived and letter.may_ping and alerts != "none":
                progress.pings = list(dict.fromkeys([*progress.pings, user]))
            progress.sent[user] = letter.revision
            await mailroom.save(self._store, mail)

    async def _write(self, mail: Mail, user: int, letter: Letter) -> bool:
        """Send a DM, and tell whether it arrived. Discord bans for many 403s, so closed DMs get a day's rest."""
        closed_until, now = mail.progress.closed_until, self._writer.now()
        if closed_until.get(user, 0) > now:
            return False
        try:
            await self._send(
                await self._client.create_dm(discord.Object(user)), letter.reply, mail.campaign, letter.revision, user
            )
        except discord.HTTPException as error:
            if not is_permanent(error):
                raise
            closed_until[user] = now + DAY
            await self._check_presence(mail, user)
            return False
        closed_until.pop(user, None)
        return True

    async def _check_presence(self, mail: Mail, user: int) -> None:
        """Without a privileged intent, a failed DM is the only sign that somebody has left the server."""
        try:
            await self._client.http.get_member(mail.guild, user)
        except discord.HTTPException as error:
            if error.code == UNKNOWN_MEMBER:
                with suppress(Refusal):
                    await self._writer.write(await self._writer.load(mail.campaign), SYSTEM, Request(Departed(user)))

    async def _keep_status(self, mail: Mail) -> None:
        """Edit the status message, or post it anew at the foot of the channel if it is buried, gone or must ping."""
        progress, old = mail.progress, mail.progress.status
        digest = hashlib.sha256(msgspec.json.encode(mail.status)).hexdigest()[:16]
        if old and old[0] == mail.channel and not progress.buried and not progress.pings:
            if digest == progress.status_digest:
                return
            try:
                await self._message(*old).edit(content=None, **single_message(mail.status).for_edit())
                progress.status_digest = digest
                return
            except discord.HTTPException as error:
                if not is_permanent(error) and error.code != 30046:  # Too many edits of an old message.
                    raise
        try:
            progress.status = (mail.channel, (await self._post_status(mail, old)).id)
        except discord.HTTPException as error:
            await self._give_up(mail, error)
            return
        progress.status_digest, progress.buried, progress.pings = digest, False, []
        await mailroom.save(self._store, mail)
        if old and old != progress.status:
            with suppress(*FAILURES):
                await self._message(*old).delete()

    async def _post_status(self, mail: Mail, old: tuple[int, int] | None) -> discord.Message:
        pings = mail.progress.pings[:50]
        content = f"{' '.join(f'<@{user}>' for user in pings)} you are wanted. Tap My choices." if pings else None
        return await self._client.get_partial_messageable(mail.channel).send(
            content,
            nonce=_nonce(mail.campaign, mail.newest, "status", old),
            allowed_mentions=discord.AllowedMentions(
                users=[discord.Object(user) for user in pings], everyone=False, roles=False
            ),
            **single_message(mail.status).for_send(),
        )

    async def _give_up(self, mail: Mail, error: discord.HTTPException) -> None:
        """Skip a post that can never arrive, and tell the coordinators once what to mend. Re-raise a passing fault."""
        if not is_permanent(error):
            raise error
        trouble = TROUBLES.get(error.code, f"Discord refused a post (error {error.code}).")
        if trouble != mail.progress.trouble:
            report = said(
                trouble, "Play goes on, and /campaign history has what was missed.", title=f"⚠️ {mail.name} cannot post"
            )
            for user in mail.coordinators:
                await self._write(mail, user, Letter(-mail.newest, Reply([report])))
            mail.progress.trouble = trouble

    async def _mark(self, channel: int, message: int) -> None:
        try:
            await self._message(channel, message).edit(content=SUPERSEDED)
        except discord.HTTPException as error:
            if not is_permanent(error):
                raise

    async def _send(
        self, destination: discord.abc.Messageable, reply: Reply, *identity: int
    ) -> Sequence[discord.Message]:
        return [
            await destination.send(nonce=_nonce(*identity, index), **message.for_send())
            for index, message in enumerate(messages(reply))
        ]

    def _message(self, channel: int, message: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel).get_partial_message(message)


def _nonce(*identity: object) -> str:
    """Return a mark by which Discord drops a repeat of the same message to the same place."""
    return hashlib.sha256(repr(identity).encode()).hexdigest()[:25]
