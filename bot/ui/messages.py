"""A reply as the messages that carry it."""

import io
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import discord

from bot.campaigns.replies import Reply
from bot.ui import components
from bot.ui.embeds import DESCRIPTION, MESSAGE, embed_size, embeds, excerpt, fit, pack
from bot.ui.rejections import log_rejection
from engine.reports import LONGEST_ALT, Line

FILES_REFUSED = (20009, 40005, 50045, 50046, 400001)
"""Explicit, too large (twice), invalid, and uploads limited in that server."""
NO_FILES = "📎 Discord would not take the picture or file that goes with this."
NO_PICTURE = "The picture that belongs here could not be drawn."
LEAST_WORDS = 100
Sent = TypeVar("Sent")


@dataclass
class Message:
    embeds: list[discord.Embed]
    files: list[discord.File] = field(default_factory=list)
    view: discord.ui.View | None = None
    content: str | None = None
    words: list[tuple[discord.Embed, Sequence[Line]]] = field(default_factory=list)
    """What some of its embeds say if their pictures are refused."""

    def for_send(self) -> dict[str, Any]:
        return {name: part for name, part in vars(self).items() if part and name != "words"}

    def for_edit(self) -> dict[str, Any]:
        return {"content": self.content, "embeds": self.embeds, "attachments": self.files, "view": self.view}

    async def send_with(self, send: Callable[["Message"], Awaitable[Sent]]) -> Sent:
        """Send it. If Discord refuses only its files, send the words."""
        try:
            return await send(self)
        except discord.HTTPException as error:
            if not self.files or (error.code not in FILES_REFUSED and error.status != 413):
                raise
            log_rejection("a message's files", error)
        for embed, lines in self.words:
            embed.description = None
            if (room := min(DESCRIPTION, MESSAGE - sum(map(embed_size, self.embeds)))) >= LEAST_WORDS:
                embed.description = excerpt(lines, room)
        wordy = [embed.set_image(url=None) for embed in self.embeds if len(embed)]
        return await send(Message(wordy, [], self.view, NO_FILES))


def messages(reply: Reply) -> list[Message]:
    """Split a reply. A report's photo or file goes with its first embed; other files and the buttons go last."""
    pages: list[discord.Embed] = []
    beside: dict[str | None, discord.Embed] = {}
    for report in reply.reports:
        rendered = embeds(report)
        if report.photo in reply.files:
            rendered[0].set_image(url=f"attachment://{report.photo}")
        elif report.picture and not len(rendered[0]):
            # Discord refuses a whole message for one empty embed.
            rendered[0].description = NO_PICTURE
        beside.setdefault(report.photo, rendered[0])
        beside.setdefault(report.file, rendered[0])
        pages += rendered
    parts = [Message(group) for group in pack(pages)]
    pictures = {report.photo: report.picture for report in reply.reports if report.picture}
    for name, content in reply.files.items():
        showing = (part for part in parts if any(embed is beside.get(name) for embed in part.embeds))
        part, picture = next(showing, parts[-1]), pictures.get(name)
        alt = fit(picture.alt, LONGEST_ALT) if picture else None
        part.files.append(discord.File(io.BytesIO(content), name, description=alt))
        if picture and picture.words:
            part.words.append((beside[name], picture.words))
    parts[-1].view = components.view(reply)
    return [*parts, *(part for further in reply.then for part in messages(further))]


def single_message(reply: Reply) -> Message:
    """Return as much of a reply as one message holds, with its buttons."""
    parts = messages(reply)
    parts[0].view = parts[-1].view
    return parts[0]
