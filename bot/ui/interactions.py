"""From an interaction to the campaigns, and back. This is all that a cog needs."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, Protocol, TypeVar, cast

import discord
from discord import app_commands

from bot import photos
from bot.campaigns.incidents import log, log_incident
from bot.campaigns.replies import Caller, Reply, refused
from bot.campaigns.service import Campaigns
from bot.ui import components
from bot.ui.embeds import fit
from bot.ui.messages import messages
from engine.game import Command, FactionId
from engine.names import NOTE_MARK
from engine.refusal import Refusal

Callback = TypeVar("Callback", bound=Callable[..., Coroutine[Any, Any, None]])
Completer = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]


class Host(Protocol):
    """The bot, as interactions see it."""

    campaigns: Campaigns


def campaigns_of(interaction: discord.Interaction) -> Campaigns:
    return cast(Host, interaction.client).campaigns


def caller_of(interaction: discord.Interaction) -> Caller:
    user, admin = interaction.user, interaction.permissions.manage_guild or interaction.permissions.administrator
    return Caller(user.id, user.display_name, interaction.guild_id, interaction.channel_id, admin, interaction.id)


def human(user: discord.User) -> int:
    """Return the id of somebody who can play."""
    if user.bot:
        raise Refusal(f"{user.display_name} is a bot. Name a person.")
    return user.id


async def submit(interaction: discord.Interaction, command: Command, actor: FactionId | None = None) -> None:
    """Send a command on its way, and answer with what comes back."""
    await respond(interaction, await campaigns_of(interaction).send(caller_of(interaction), command, actor))


async def respond(interaction: discord.Interaction, reply: Reply) -> None:
    """Answer an interaction. A tap on a private message replaces it, so that panels do not pile up."""
    if reply.form:
        await interaction.response.send_modal(components.modal(reply.form))
        return
    first, *rest = messages(reply)
    in_place = interaction.message is not None and interaction.message.flags.ephemeral and not reply.public
    if interaction.response.is_done():
        await interaction.edit_original_response(**first.for_edit())
    elif in_place:
        await interaction.response.edit_message(**first.for_edit())
    else:
        await interaction.response.send_message(ephemeral=not reply.public, **first.for_send())
    for message in rest:
        await interaction.followup.send(ephemeral=not reply.public, **message.for_send())


async def take_time(interaction: discord.Interaction) -> None:
    """Acknowledge an interaction that may need over three seconds. Always privately: a public one cannot be hidden."""
    if not interaction.response.is_done():
        await interaction.response.defer(ephemeral=True, thinking=True)


async def download(interaction: discord.Interaction, url: str, size: int, largest: int) -> bytes:
    """Return an uploaded file. Its link soon expires, so it is read at once."""
    if size > largest:
        raise Refusal(f"That file has {size / 2**20:.1f} MB, and the limit is {largest / 2**20:.0f}.")
    await take_time(interaction)
    try:
        return await interaction.client.http.get_from_cdn(url)
    except (discord.HTTPException, OSError) as error:
        raise Refusal("Discord would not give me that file. Please send it again.") from error


async def download_photo(interaction: discord.Interaction, url: str, size: int) -> bytes:
    return await asyncio.to_thread(photos.shrink, await download(interaction, url, size, photos.LARGEST_UPLOAD))


async def apologise(interaction: discord.Interaction, error: BaseException) -> None:
    """The one error handler."""
    if isinstance(error, discord.NotFound) and error.code == 10062:
        log.warning("An answer came too late for Discord. Its command may have been saved.")
        return
    if isinstance(error, Refusal):
        reply = refused(str(error))
    else:
        reply = refused(f"Warroom met a fault (incident {log_incident(error)}). /todo shows how things stand.")
    try:
        await respond(interaction, reply)
    except discord.HTTPException as failure:
        log.warning("Could not answer an interaction: error %s", failure.code)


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
