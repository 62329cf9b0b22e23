"""A campaign's one status message, kept true and near the foot of its channel."""

import secrets

import discord

from bot.campaigns.screens.mail import Mail
from bot.courier.delivery import BURIED, Delivery, message_at, nonce
from bot.courier.faults import TOO_MANY_EDITS, ignore_permanent_failure, is_permanent
from bot.ui.messages import single_message
from bot.ui.rejections import UNKNOWN_MESSAGE, log_rejection

MOST_PINGS = 50


class StatusMessage:
    """Follows one delivery, and like it raises what is worth trying again."""

    def __init__(self, client: discord.Client, delivery: Delivery) -> None:
        self._client = client
        self._delivery = delivery
        self._progress = delivery.mail.progress
        self._refused_at = 0
        self._what = f"campaign {delivery.mail.campaign}'s status"

    def is_behind(self) -> bool:
        progress, mail = self._progress, self._delivery.mail
        is_stale = self._must_be_new(mail) or progress.status_digest != mail.status_digest or bool(progress.litter)
        return is_stale and self._refused_at != mail.newest

    async def catch_up(self) -> None:
        """Edit the message, or post it anew if it is buried, left in an earlier round, gone or must ping."""
        progress, mail = self._progress, self._delivery.mail
        if self._must_be_new(mail) or (progress.status_digest != mail.status_digest and not await self._edit(mail)):
            try:
                await self._post(mail)
            except discord.HTTPException as error:
                await self._delivery.give_up(error, progress.attempt)
                progress.posting, self._refused_at = "", mail.newest
        while progress.litter:
            await ignore_permanent_failure(
                message_at(self._client, *progress.litter[0]).delete(), f"the deletion of {self._what}"
            )
            del progress.litter[0]

    def _must_be_new(self, mail: Mail) -> bool:
        progress = self._progress
        channel, message = progress.status or (0, 0)
        beneath = sum(post > message for post in progress.last_posts)
        if progress.status_round == mail.round:
            # It is about to move with the results, and till then no player needs it.
            is_buried = beneath >= BURIED and not mail.awaits_announcement
        else:
            is_buried = beneath > 0
        return channel != mail.channel or is_buried or bool(progress.pings or progress.posting)

    async def _edit(self, mail: Mail) -> bool:
        assert self._progress.status
        try:
            status = message_at(self._client, *self._progress.status)
            await status.edit(**single_message(mail.status).for_edit())
        except discord.HTTPException as error:
            if not is_permanent(error) and error.code != TOO_MANY_EDITS:
                raise
            if error.code != UNKNOWN_MESSAGE:
                log_rejection(f"an edit of {self._what}", error)
            return False
        self._progress.status_digest = mail.status_digest
        return True

    async def _post(self, mail: Mail) -> None:
        """Post the status. If an earlier try did arrive, Discord returns that one, which may since have aged."""
        progress = self._progress
        in_doubt, pings = bool(progress.posting), progress.pings[:MOST_PINGS]
        if not in_doubt:
            progress.posting, progress.attempt = mail.status_digest, secrets.randbits(32)
            await self._delivery.save()
        message = await self._client.get_partial_messageable(mail.channel).send(
            f"{' '.join(f'<@{user}>' for user in pings)} you are wanted. Tap My choices." if pings else None,
            silent=not pings,
            nonce=nonce(mail.campaign, mail.channel, "status", progress.attempt),
            allowed_mentions=discord.AllowedMentions(
                users=[discord.Object(user) for user in pings], everyone=False, roles=False
            ),
            **single_message(mail.status).for_send(),
        )
        pinged = message.raw_mentions if in_doubt else pings
        progress.pings = [user for user in progress.pings if user not in pinged]
        progress.litter += [progress.status] if progress.status else []
        progress.status, progress.status_digest, progress.posting = (mail.channel, message.id), progress.posting, ""
        progress.status_round = mail.round
        await self._delivery.save()
