"""From an interaction to the campaigns, and back. This is all that a cog needs."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import wraps
from typing import Any, Protocol, TypeVar, cast

import aiohttp
import discord
from discord import app_commands

from bot.campaigns.incidents import log, log_incident
from bot.campaigns.limits import RateLimit
from bot.campaigns.replies import Button, Caller, Reply, refused, said
from bot.campaigns.service import Campaigns
from bot.ui import components
from bot.ui.embeds import fit
from bot.ui.messages import Message, messages
from engine.game import Command, FactionId
from engine.names import NOTE_MARK
from engine.refusal import Refusal

PATIENCE = 1.5
"""The seconds after which an interaction is acknowledged, of the three that Discord allows."""
CROWD = 200
"""With more than this in hand, a newcomer is acknowledged at once, since acknowledging takes time too."""
TURN = 0.05
"""The seconds for which one interaction may keep others queueing. After that it carries on beside them."""
TOO_LATE, ALREADY_ANSWERED = 10062, 40060
PICTURES = (".png", ".jpg", ".webp")
DROPPED = (aiohttp.ClientError, OSError)

Callback = TypeVar("Callback", bound=Callable[..., Coroutine[Any, Any, None]])
Completer = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]


class Host(Protocol):
    """The bot, as interactions see it."""

    campaigns: Campaigns
    in_hand: dict[int, tuple[Caller, asyncio.Task[Any]]]
    counters: asyncio.Semaphore
    rate_limit: RateLimit
    stopping: bool


def campaigns_of(interaction: discord.Interaction) -> Campaigns:
    return cast(Host, interaction.client).campaigns


def caller_of(interaction: discord.Interaction) -> Caller:
    user, admin = interaction.user, interaction.permissions.manage_guild or interaction.permissions.administrator
    parent = interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None
    return Caller(
        user.id, user.display_name, interaction.guild_id, interaction.channel_id, admin, interaction.id, parent
    )


def human(user: discord.User) -> int:
    """Return the id of somebody who can play."""
    if user.bot:
        raise Refusal(f"{user.display_name} is a bot. Name a person.")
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
    return _patience(interaction) > 0 or await _is_still_open(interaction)


def _patience(interaction: discord.Interaction) -> float:
    """Return how much longer an interaction can go unacknowledged. Its time runs from when it was sent."""
    return min(PATIENCE, PATIENCE - (discord.utils.utcnow() - interaction.created_at).total_seconds())


async def _is_still_open(interaction: discord.Interaction) -> bool:
    """Ask Discord, since the host's clock may be wrong. The sender of one that has expired was told that it failed."""
    try:
        await take_time(interaction)
    except (discord.HTTPException, *DROPPED) as error:
        log.warning("An interaction came too late to be answered (%s), and was not carried out.", _name_of(error))
        return False
    return True


async def submit(interaction: discord.Interaction, command: Command, actor: FactionId | None = None) -> None:
    """Send a command on its way, and answer with what comes back."""
    given = tuple(option for option, _ in interaction.namespace)
    await answer(interaction, campaigns_of(interaction).send(caller_of(interaction), command, actor, given))


async def answer(interaction: discord.Interaction, work: Coroutine[Any, Any, Reply]) -> None:
    """Respond with what some work returns, and acknowledge first if it is slow."""
    host = cast(Host, interaction.client)

    async def in_turn() -> Reply:
        async with host.counters:
            working = asyncio.create_task(work)
            await asyncio.wait([working], timeout=TURN)
        return await working

    reply = asyncio.create_task(in_turn())
    await asyncio.wait([reply], timeout=_patience(interaction) if len(host.in_hand) <= CROWD else 0)
    if not reply.done() or reply.result().files:
        # An upload can be slow too. The work goes on in any case, and responding will meet the same fault if it lasts.
        with suppress(discord.HTTPException, *DROPPED):
            await take_time(interaction)
    await respond(interaction, await reply)


async def respond(interaction: discord.Interaction, reply: Reply) -> None:
    """Answer an interaction. After an acknowledgement, which is private, a form or a post needs a step more."""
    if reply.form and interaction.response.is_done():
        ready = said("Sorry for the wait. Your form is ready.", title=reply.form.title)
        reply = Reply([ready], [Button("Open the form", reply.form.link, "main")])
    if reply.public and interaction.response.is_done():
        await _open_with(interaction, Reply([said("Posted for all to see.")]))
        rest = messages(reply)
    else:
        try:
            rest = await _open_with(interaction, reply)
        except DROPPED:
            rest = await _open_with(interaction, reply)
    for message in rest:
        await interaction.followup.send(ephemeral=not reply.public, **message.for_send())


async def _open_with(interaction: discord.Interaction, reply: Reply) -> list[Message]:
    """Send a first message, and return the rest. A tap on a private one replaces it, so that panels do not pile up."""
    if reply.form:
        await interaction.response.send_modal(components.modal(reply.form))
        await _clear_menu(interaction)
        return []
    reply.reports = [*reply.reports, *interaction.extras.pop("postscript", ())]
    first, *rest = messages(reply)
    in_place = interaction.message is not None and _is_replaceable(interaction.message) and not reply.public
    if interaction.response.is_done():
        await interaction.edit_original_response(**first.for_edit())
    elif in_place:
        await interaction.response.edit_message(**first.for_edit())
    else:
        await interaction.response.send_message(ephemeral=not reply.public, **first.for_send())
    return rest


async def _clear_menu(interaction: discord.Interaction) -> None:
    """Draw afresh the menu that opened a form. One left showing its choice sends nothing if that is made again."""
    if interaction.message and "values" in (interaction.data or {}):
        controls = discord.ui.View.from_message(interaction.message, timeout=None)
        controls.stop()
        with suppress(discord.HTTPException, *DROPPED):
            await interaction.followup.edit_message(interaction.message.id, view=controls)


def _is_replaceable(message: discord.Message) -> bool:
    """Tell whether a message is private, and has no file but pictures. Its reader may not have saved a workbook yet."""
    return message.flags.ephemeral and all(file.filename.endswith(PICTURES) for file in message.attachments)


async def take_time(interaction: discord.Interaction) -> None:
    """Acknowledge an interaction that may need over three seconds. Always privately: a public one cannot be hidden."""
    if not interaction.response.is_done():
        await interaction.response.defer(ephemeral=True, thinking=True)


async def apologise(interaction: discord.Interaction, error: BaseException) -> None:
    """The one error handler."""
    is_spent = isinstance(error, discord.HTTPException) and error.code in (TOO_LATE, ALREADY_ANSWERED)
    if is_spent or isinstance(error, discord.DiscordServerError | aiohttp.ClientError):
        log.warning("Discord did not take an answer (%s). Its command may have been saved.", _name_of(error))
        return
    if isinstance(error, Refusal):
        reply = refused(str(error))
    else:
        reply = refused(f"Warroom met a fault (incident {log_incident(error)}). /todo shows how things stand.")
    try:
        await respond(interaction, reply)
    except (discord.HTTPException, *DROPPED) as failure:
        log.warning("Could not answer an interaction (%s).", _name_of(failure))


def _name_of(error: BaseException) -> str:
    """Name a fault without its message, which may hold an interaction's token or quote what was sent."""
    return f"error {error.code or error.status}" if isinstance(error, discord.HTTPException) else type(error).__name__


def may_refuse(callback: Callback) -> Callback:
    """Let a command's callback raise a Refusal of its own, before it reaches the campaigns."""

    @wraps(callback)
    async def guarded(cog: object, interaction: discord.Interaction, **options: object) -> None:
        try:
            await callback(cog, interaction, **options)
        except Refusal as refusal:
            await apologise(interaction, refusal)

    return cast(Callback, guarded)


def completes(command: type[Command], name: str) -> Completer:
    """Return the autocomplete for one field of a command."""

    async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        answers = {
            option: value for option, value in interaction.namespace if isinstance(value, str) and option != name
        }
        try:
            found = await campaigns_of(interaction).suggest(caller_of(interaction), command, name, typed, answers)
        except Exception as error:
            # Left to discord.py, it would be logged with its message, which may quote what was typed.
            log_incident(error)
            return []
        return [
            app_commands.Choice(name=fit(f"{value}{NOTE_MARK}{note}" if note else value, 100), value=value)
            for value, note in found.items()
            if len(value) <= 100
        ]

    return complete
