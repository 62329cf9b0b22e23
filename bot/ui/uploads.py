"""Files that people send: fetched at once, since their links expire, and only for somebody who may send them."""

import discord

from bot import photos, sheets
from bot.campaigns.replies import said
from bot.sheets.limits import LARGEST_FILE
from bot.ui.interactions import take_time
from bot.ui.rejections import FAILURES
from bot.workers import in_worker
from engine.refusal import Refusal
from engine.sheets import Row, SheetKind


async def download(interaction: discord.Interaction, url: str, size: int, largest: int) -> bytes:
    """Return an uploaded file."""
    if size > largest:
        raise Refusal(f"That file has {size / 2**20:.1f} MB, and the limit is {largest / 2**20:.0f}.")
    await take_time(interaction)
    try:
        return await interaction.client.http.get_from_cdn(url)
    except FAILURES as error:
        raise Refusal("Discord would not give me that file. Please send it again.") from error


async def download_photo(interaction: discord.Interaction, url: str, size: int) -> bytes:
    return await in_worker(photos.shrink, await download(interaction, url, size, photos.LARGEST_UPLOAD))


async def read_upload(interaction: discord.Interaction, attachment: discord.Attachment, kind: SheetKind) -> list[Row]:
    """Return an upload's checked rows, or raise one Refusal that lists its problems. The reply says how it was read."""
    content = await download(interaction, attachment.url, attachment.size, LARGEST_FILE)
    reading = await sheets.read(content, kind)
    interaction.extras["postscript"] = [said(*reading.notes, reading.doubt, title="Your sheet")]
    return reading.rows
