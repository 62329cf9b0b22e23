"""The one place where text is escaped, and split at Discord's limits."""

import re
from collections.abc import Iterable, Iterator, Sequence

import discord

from engine.colours import COLOURS
from engine.reports import Line, Moment, Person, Report, Span, Strong

TITLE, DESCRIPTION, FIELD, FIELDS, FOOTER, MESSAGE, EMBEDS = 256, 4096, 1024, 25, 512, 6000, 10
PLAIN_COLOUR = 0x4F545C
BLANK = "\u200b"
MARKUP = re.compile(r"[\\*_~|`<\[\]]|:(?=//)|^[ \t]*[-#>+]", re.MULTILINE)
LIST_ITEM = re.compile(r"^([ \t]*\d+)([.)])(?=\s)", re.MULTILINE)
SUSPECT = re.compile(r"[-\\*_~|`<>\[\]/#+@]|\d[.)]\s")
"""What any text has that needs escaping. Most has none, and this is quicker to find out."""


def escape(text: str) -> str:
    """Return text that Discord shows as it is: no styling, link, heading, list, emoji tag or mention."""
    if not SUSPECT.search(text):
        return text
    text = MARKUP.sub(lambda match: f"{match[0][:-1]}\\{match[0][-1]}", text)
    return LIST_ITEM.sub(r"\1\\\2", text).replace("@", f"@{BLANK}")


def size(text: str) -> int:
    """Return a length that is safe however Discord counts: an emoji may be two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def fit(text: str, limit: int) -> str:
    """Shorten a label to a limit."""
    if size(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * limit - 2].decode("utf-16-le", "ignore") + "…"


def markdown(line: Line) -> str:
    return escape(line) if isinstance(line, str) else "".join(map(_span, line))


def embed_size(embed: discord.Embed) -> int:
    texts = [embed.title, embed.description, embed.footer.text]
    return sum(
        size(text or "") for text in texts + [text for field in embed.fields for text in (field.name, field.value)]
    )


def embeds(report: Report) -> list[discord.Embed]:
    """Render a report as embeds, each of which fits in a message."""
    colour = COLOURS[report.colour].rgb if report.colour in COLOURS else PLAIN_COLOUR
    descriptions = list(_blocks(report.lines, DESCRIPTION))
    pages = [discord.Embed(description=text, colour=colour) for text in descriptions] or [discord.Embed(colour=colour)]
    pages[0].title = fit(escape(report.title), TITLE) or None
    used = embed_size(pages[-1])
    for section in report.sections:
        for index, text in enumerate(_blocks(section.lines, FIELD)):
            name = BLANK if index else fit(escape(section.heading), TITLE)
            if len(pages[-1].fields) == FIELDS or (used := used + size(name + text)) > MESSAGE - FOOTER:
                pages.append(discord.Embed(colour=colour))
                used = size(name + text)
            pages[-1].add_field(name=name, value=text, inline=False)
    if report.footer:
        pages[-1].set_footer(text=fit(report.footer, FOOTER))
    return pages


def pack(pages: Iterable[discord.Embed]) -> list[list[discord.Embed]]:
    """Group embeds into as few messages as they fit in."""
    groups: list[list[discord.Embed]] = [[]]
    for embed in pages:
        if len(groups[-1]) == EMBEDS or sum(map(embed_size, [*groups[-1], embed])) > MESSAGE:
            groups.append([])
        groups[-1].append(embed)
    return groups


def _span(span: Span) -> str:
    match span:
        case Strong(text):
            # Asterisks next to a space are shown as they are.
            return text.replace(core, f"**{escape(core)}**") if (core := text.strip()) else text
        case Moment(at):
            return f"<t:{at}:f> (<t:{at}:R>)"
        case Person(user, name):
            return escape(name) or f"<@{user}>"
    return escape(span)


def _blocks(lines: Sequence[Line], limit: int) -> Iterator[str]:
    """Join lines into blocks within a limit. A line too long for one is cut."""
    block: list[str] = []
    used = 0
    for line in filter(None, map(markdown, lines)):
        for piece in [line] if size(line) <= limit else _pieces(line, limit):
            if block and used + size(piece) > limit:
                yield "\n".join(block)
                block, used = [], 0
            block.append(piece)
            used += size(piece) + 1
    if block:
        yield "\n".join(block)


def _pieces(line: str, limit: int) -> list[str]:
    """Cut a line after a space if there is one, and never inside an escape."""
    run = rf"(?:\\.|[^\\]){{1,{limit // 2 - 1}}}"
    return re.findall(rf"{run}(?: |\Z)|{run}", line)
