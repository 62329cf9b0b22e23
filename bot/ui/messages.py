"""A reply as the messages that carry it."""

import io
from dataclasses import dataclass, field
from typing import Any

import discord

from bot.campaigns.replies import Reply
from bot.ui import components
from bot.ui.embeds import embeds, fit, pack


@dataclass
class Message:
    embeds: list[discord.Embed]
    files: list[discord.File] = field(default_factory=list)
    view: discord.ui.View | None = None

    def for_send(self) -> dict[str, Any]:
        return {name: part for name, part in vars(self).items() if part}

    def for_edit(self) -> dict[str, Any]:
        return {"embeds": self.embeds, "attachments": self.files, "view": self.view}


def messages(reply: Reply) -> list[Message]:
    """Split a reply. A photo goes with the embed that shows it; other files and the buttons go last."""
    pages: list[discord.Embed] = []
    for report in reply.reports:
        rendered = embeds(report)
        if report.photo in reply.files:
            rendered[0].set_image(url=f"attachment://{report.photo}")
        pages += rendered
    parts = [Message(group) for group in pack(pages)]
    alts = {report.photo: fit(report.picture.alt, 1024) for report in reply.reports if report.picture}
    for name, content in reply.files.items():
        showing = (part for part in parts if any(embed.image.url == f"attachment://{name}" for embed in part.embeds))
        next(showing, parts[-1]).files.append(discord.File(io.BytesIO(content), name, description=alts.get(name)))
    parts[-1].view = components.view(reply)
    return parts


def single_message(reply: Reply) -> Message:
    """Return as much of a reply as one message holds, with its buttons."""
    parts = messages(reply)
    parts[0].view = parts[-1].view
    return parts[0]
