"""From an interaction to the campaigns, and back."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, Protocol, cast

import aiohttp
import discord

from bot.campaigns.replies import Button, Caller, Reply, refused, said
from bot.campaigns.service import Campaigns
from bot.campaigns.writing.limits import RateLimit
from bot.incidents import log_incident
from bot.ui import components
from bot.ui.messages import Message, messages, single_message
from bot.ui.rejections import DROPPED, FAILURES, UNKNOWN_MESSAGE, log_rejection
from engine.game import Command, FactionId
from engine.refusal import Refusal
from engine.wording import inert

PATIENCE = 1.5
"""The seconds after which an interaction is acknowledged, of the three that Discord allows."""
LEAST_PATIENCE = 0.25
STALE = 2.5
"""The age at which an interaction is acknowledged before anything is done, to learn whether it has expired."""
CROWD = 200
"""With more than this in hand, a newcomer is acknowledged at once, since acknowledging takes time too."""
TURN = 0.05
"""The seconds for which one interaction may keep others queueing. After that it carries on beside them."""
TOO_LATE, ALREADY_ANSWERED = 10062, 40060
PICTURES = (".png", ".jpg", ".webp")
REDRAWN = "redrawn"
"""Marks an interaction whose own message is a public one, into which nothing private may be put."""


class Host(Protocol):
    """The bot, as interactions see it."""

    campaigns: Campaigns
    in_hand: dict[int, tuple[Caller, asyncio.Task[Any]]]
    counters: asyncio.Semaphore
    rate_limit: RateLimit
    stopping: bool
    clock_error: float
    """The seconds by which this machine's clock has been found to be ahead of Discord's."""


def campaigns_of(interaction: discord.Interaction) -> Campaigns:
    return cast(Host, interaction.client).campaigns


def caller_of(interaction: discord.Interaction) -> Caller:
    user, admin = interaction.user, interaction.permissions.manage_guild or interaction.permissions.administrator
    parent = interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None
    return Caller(
        user.id, inert(user.display_name), interaction.guild_id, interaction.channel_id, admin, interaction.id, parent
    )


def human(user: discord.User) -> int:
    """Return the id of somebody who can play."""
    if user.bot:
        raise Refusal(f"{inert(user.display_name)} is a bot. Name a person.")
    return user.id


async def accept(interaction: discord.Interaction) -> bool:
    """Take an interaction in hand, so that a shutdown waits for it, unless it is a repeat or must be refused."""
    host, task = cast(Host, interaction.client), asyncio.current_task()
    if interaction.id in host.in_hand:
        return False
    if interaction.type is discord.InteractionType.autocomplete:
        return not host.stopping
    try:
        if host.stopping:
            raise Refusal("Not saved: Warroom is restarting. Please try again in a minute.")
        host.rate_limit.spend(interaction.user.id, host.campaigns.now())
    except Refusal as refusal:
        await apologise(interaction, refusal)
        return False
    assert task
    host.in_hand[interaction.id] = caller_of(interaction), task
    task.add_done_callback(lambda _: host.in_hand.pop(interaction.id))
    return _age(interaction) < STALE or await _is_still_open(interaction)


def _age(interaction: discord.Interaction) -> float:
    """Return the seconds since an interaction was sent. None is ever negative, which corrects a slow clock."""
    host, seeming = cast(Host, interaction.client), (discord.utils.utcnow() - interaction.created_at).total_seconds()
    host.clock_error = min(host.clock_error, seeming)
    return seeming - host.clock_error


async def _is_still_open(interaction: discord.Interaction) -> bool:
    """Ask Discord. The sender of one that has expired was told that it failed, and will try again."""
    host, age = cast(Host, interaction.client), _age(interaction)
    seeming = age + host.clock_error
    try:
        await defer(interaction)
    except FAILURES as error:
        log_rejection(f"the acknowledgement of an interaction {age:.0f} s old, which was not carried out", error)
        return False
    # So the clock is fast. Uncorrected, it would have everything acknowledged first, and no form could ever open.
    host.clock_error = seeming
    return True


async def submit(interaction: discord.Interaction, command: Command, actor: FactionId | None = None) -> None:
    """Send a command on its way, and answer with what comes back."""
    given = tuple(option for option, _ in interaction.namespace)
    await answer(interaction, campaigns_of(interaction).send(caller_of(interaction), command, actor, given))


async def answer(
    interaction: discord.Interaction,
    work: Coroutine[Any, Any, Reply],
    first: Callable[[], Awaitable[None]] | None = None,
) -> None:
    """Respond with what some work returns, and acknowledge first if it is slow.

    `first` may `redraw` the tapped message, if the reply is a quick one of private words, which can follow that.
    """
    host = cast(Host, interaction.client)

    async def in_turn() -> Reply:
        async with host.counters:
            working = asyncio.create_task(work)
            await asyncio.wait([working], timeout=TURN)
        return await working

    reply = asyncio.create_task(in_turn())
    patience = min(PATIENCE, max(PATIENCE - _age(interaction), LEAST_PATIENCE))
    await asyncio.wait([reply], timeout=patience if len(host.in_hand) <= CROWD else 0)
    if not reply.done():
        # The work goes on in any case, and responding will meet the same fault if it lasts.
        with suppress(*FAILURES):
            await defer(interaction)
    elif first and not _is_acknowledged(interaction):
        result = reply.result()
        if not (result.modal or result.public or result.files):
            await first()
    await respond(interaction, await reply)


async def redraw(interaction: discord.Interaction, reply: Reply) -> bool:
    """Answer a tap on a public message with its new contents, and tell whether they are known to have arrived."""
    interaction.extras[REDRAWN] = True
    try:
        await _respond_once(interaction, partial(interaction.response.edit_message, **single_message(reply).for_edit()))
    except FAILURES as error:
        log_rejection("a message that was drawn afresh", error)
        if isinstance(error, discord.HTTPException) and error.status < 500 and error.code != ALREADY_ANSWERED:
            del interaction.extras[REDRAWN]
        return False
    return True


async def respond(interaction: discord.Interaction, reply: Reply) -> None:
    """Answer an interaction. After `defer`, which is private, a form or a post needs a step more."""
    reply.reports = [*reply.reports, *interaction.extras.pop("postscript", ())]
    if reply.modal and _is_acknowledged(interaction):
        ready = said("Sorry for the wait. Your form is ready.", title=reply.modal.title)
        reply = Reply([ready], [Button("Open the form", reply.modal.link, "main")])
    if reply.public and _is_acknowledged(interaction):
        await _open_with(interaction, Reply([said("Posted for all to see.")]))
        rest = messages(reply)
    else:
        if reply.files:
            # An upload alone can take more than three seconds.
            await _acknowledge(interaction, reply.public)
        try:
            rest = await _open_with(interaction, reply)
        except DROPPED:
            rest = await _open_with(interaction, reply)
    for message in rest:
        await message.send_with(lambda part: interaction.followup.send(ephemeral=not reply.public, **part.for_send()))


async def _open_with(interaction: discord.Interaction, reply: Reply) -> list[Message]:
    """Send a first message, and return the rest."""
    if reply.modal:
        await interaction.response.send_modal(components.modal(reply.modal))
        await _clear_menu(interaction)
        return []
    first, *rest = messages(reply)
    try:
        await first.send_with(lambda part: _put(interaction, part, reply.public))
    except discord.NotFound as error:
        if error.code != UNKNOWN_MESSAGE:
            raise
        # A form can outlive the message that opened it.
        first, *rest = messages(reply)
        send = interaction.followup.send if _is_acknowledged(interaction) else interaction.response.send_message
        await first.send_with(lambda part: send(ephemeral=not reply.public, **part.for_send()))
    return rest


async def _put(interaction: discord.Interaction, message: Message, public: bool) -> None:
    if REDRAWN in interaction.extras:
        await interaction.followup.send(ephemeral=True, **message.for_send())
    elif _is_acknowledged(interaction):
        await interaction.edit_original_response(**message.for_edit())
    elif _replaces(interaction, public):
        await interaction.response.edit_message(**message.for_edit())
    else:
        await interaction.response.send_message(ephemeral=not public, **message.for_send())


async def _clear_menu(interaction: discord.Interaction) -> None:
    """Draw afresh the menu that opened a form. One left showing its choice sends nothing if that is made again."""
    if interaction.message and "values" in (interaction.data or {}):
        controls = discord.ui.View.from_message(interaction.message, timeout=None)
        controls.stop()
        try:
            # By its id, only a message sent with this token can be edited.
            await interaction.edit_original_response(view=controls)
        except FAILURES as error:
            log_rejection("a menu that was drawn afresh", error)


def _replaces(interaction: discord.Interaction, public: bool) -> bool:
    """Tell whether an answer takes the place of the private message that was tapped, so that panels do not pile up.

    One with any file but pictures stays, since its reader may not have saved a workbook yet.
    """
    message = interaction.message
    if public or message is None or not message.flags.ephemeral:
        return False
    return all(file.filename.endswith(PICTURES) for file in message.attachments)


async def defer(interaction: discord.Interaction) -> None:
    """Acknowledge an interaction that may need over three seconds. Always privately: a public one cannot be hidden."""
    await _acknowledge(interaction, public=False)


async def _acknowledge(interaction: discord.Interaction, public: bool) -> None:
    if not _is_acknowledged(interaction):
        thinking = not _replaces(interaction, public)
        await _respond_once(interaction, partial(interaction.response.defer, ephemeral=not public, thinking=thinking))


async def _respond_once(interaction: discord.Interaction, send: Callable[[], Awaitable[object]]) -> None:
    """Send a first response, and again if the connection drops."""
    try:
        await send()
    except DROPPED:
        try:
            await send()
        except discord.HTTPException as error:
            if error.code != ALREADY_ANSWERED:
                raise
            interaction.extras["acknowledged"] = True  # The first did arrive, which discord.py cannot know.


def _is_acknowledged(interaction: discord.Interaction) -> bool:
    return interaction.response.is_done() or "acknowledged" in interaction.extras


async def apologise(interaction: discord.Interaction, error: BaseException) -> None:
    """The one error handler."""
    if isinstance(error, discord.HTTPException | aiohttp.ClientError):
        log_rejection("the answer to a command, which may have been saved", error)
        if isinstance(error, aiohttp.ClientError) or error.status >= 500 or error.code in (TOO_LATE, ALREADY_ANSWERED):
            return
        refusal = Refusal(
            f"Discord would not show my answer (error {error.code or error.status}), though your command may have "
            "been saved. /todo shows how things stand."
        )
    elif isinstance(error, Refusal):
        refusal = error
    else:
        refusal = Refusal(f"Warroom met a fault (incident {log_incident(error)}). /todo shows how things stand.")
    try:
        await respond(interaction, refused(refusal))
    except FAILURES as failure:
        log_rejection("a refusal", failure)
