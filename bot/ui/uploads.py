"""Files that people send: fetched only for somebody who may send them, and only when there is room to hold them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot import documents, photos, sheets
from bot.admission import admission
from bot.campaigns.replies import Link, said
from bot.sheets.limits import LARGEST_FILE
from bot.ui.interactions import caller_of, campaigns_of, defer
from bot.ui.rejections import FAILURES
from bot.workers import in_worker
from engine.game import Command
from engine.refusal import Refusal
from engine.sheets import Row, SheetKind

Wanted = type[Command] | Link
"""What a file is for: a kind of command, or a form."""


async def download(
    interaction: discord.Interaction, wanted: Wanted, file: discord.Attachment, largest: int, room: int = 0
) -> bytes:
    """Return an upload that its command will read. `room` is what that takes, if it is more than the file."""
    async with _fetched(interaction, wanted, file.url, file.size, largest, room) as content:
        return content


async def download_sheet(interaction: discord.Interaction, wanted: Wanted, url: str, size: int) -> bytes:
    async with _fetched(interaction, wanted, url, size, LARGEST_FILE) as content:
        return content


async def download_photo(interaction: discord.Interaction, wanted: Wanted, url: str, size: int) -> bytes:
    async with _fetched(interaction, wanted, url, size, photos.LARGEST_UPLOAD) as content:
        return await in_worker(photos.shrink, content, advice=photos.SEND_LESS)


async def download_document(
    interaction: discord.Interaction, wanted: Wanted, file: discord.Attachment
) -> tuple[bytes, str]:
    """Return a PDF, a text or a picture as it is to be kept, and its suffix."""
    async with _fetched(interaction, wanted, file.url, file.size, photos.LARGEST_UPLOAD) as content:
        if kind := documents.kind_of(content):
            return content, kind
        try:
            return await in_worker(photos.shrink, content, advice=photos.SEND_LESS), "jpg"
        except Refusal as refusal:
            raise Refusal(documents.WRONG_KIND) if str(refusal) == photos.UNREADABLE else refusal from None


async def read_upload(
    interaction: discord.Interaction, wanted: Wanted, file: discord.Attachment, kind: SheetKind
) -> list[Row]:
    """Return an upload's checked rows, or raise one Refusal that lists its problems. The reply says how it was read."""
    async with _fetched(interaction, wanted, file.url, file.size, LARGEST_FILE) as content:
        reading = await sheets.read(content, kind)
    interaction.extras["postscript"] = [said(*reading.notes, reading.doubt, title="Your sheet")]
    return reading.rows


@asynccontextmanager
async def _fetched(
    interaction: discord.Interaction, wanted: Wanted, url: str, size: int, largest: int, room: int = 0
) -> AsyncIterator[bytes]:
    caller = caller_of(interaction)
    await defer(interaction)
    await campaigns_of(interaction).require_right(caller, wanted)
    if size > largest:
        raise Refusal(f"That file has {size / 2**20:.1f} MB, and the limit is {largest / 2**20:.0f}.")
    async with admission().admit(caller):
        await admission().reserve(caller, max(size, room))
        try:
            content = await interaction.client.http.get_from_cdn(url)
        except FAILURES as error:
            raise Refusal("Discord would not give me that file. Please send it again.") from error
        yield content
