"""A player's own spreadsheet, as rows."""

import discord

from bot import sheets
from bot.campaigns.replies import said
from bot.sheets.limits import LARGEST_FILE
from bot.ui.interactions import download
from engine.sheets import Row, SheetKind


async def read_upload(interaction: discord.Interaction, attachment: discord.Attachment, kind: SheetKind) -> list[Row]:
    """Return an upload's checked rows, or raise one Refusal that lists its problems. The reply says how it was read."""
    content = await download(interaction, attachment.url, attachment.size, LARGEST_FILE)
    reading = await sheets.read(content, kind)
    interaction.extras["postscript"] = [said(*reading.notes, reading.doubt, title="Your sheet")]
    return reading.rows
