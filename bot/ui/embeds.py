"""The one place where text is escaped, and split at Discord's limits."""

import re
from collections.abc import Sequence

import discord

from bot.ui.mentions import linked
from engine.colours import COLOURS
from engine.reports import Line, Moment, Report, Span, Strong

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
    return len(text) if text.isascii() else len(text.encode("utf-16", "surrogatepass")) // 2 - 1


def fit(text: str, limit: int) -> str:
    """Shorten a label to a limit."""
    if 2 * len(text) <= limit or size(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * limit - 2].decode("utf-16-le", "ignore") + "…"


def markdown(line: Line, links: bool = True) -> str:
    """Render a line for a description or a field, which alone of an embed's parts show mentions."""
    return _words(line, links) if isinstance(line, str) else "".join([_span(span, links) for span in line])


def embed_size(embed: discord.Embed) -> int:
    texts = [embed.title, embed.description, embed.footer.text]
    return size("".join(filter(None, texts + [text for field in embed.fields for text in (field.name, field.value)])))


def embeds(report: Report) -> list[discord.Embed]:
    """Render a report as embeds, each of which fits in a message."""
    colour = COLOURS[report.colour].rgb if report.colour in COLOURS else PLAIN_COLOUR
    title, descriptions = fit(escape(report.title), TITLE), _blocks(report.text, DESCRIPTION) or [""]
    pages = [discord.Embed(description=text or None, colour=colour) for text in descriptions]
    pages[0].title = title or None
    used, fields = size(descriptions[-1] + title * (len(pages) == 1)), 0
    for section in report.sections:
        for index, text in enumerate(_blocks(section.lines, FIELD)):
            name = BLANK if index else fit(escape(section.heading), TITLE)
            added = size(name + text)
            if fields == FIELDS or used + added > MESSAGE - FOOTER:
                pages.append(discord.Embed(colour=colour))
                used = fields = 0
            pages[-1].add_field(name=name, value=text, inline=False)
            used, fields = used + added, fields + 1
    if report.footer:
        pages[-1].set_footer(text=fit(report.footer, FOOTER))
    return pages


def excerpt(lines: Sequence[Line], limit: int) -> str:
    """Return as many lines as fit in a limit, and mark a cut."""
    first, *rest = _blocks(lines, limit - 2) or [""]
    return first + "\n…" * bool(rest)


def pack(pages: Sequence[discord.Embed]) -> list[list[discord.Embed]]:
    """Group embeds into as few messages as they fit in."""
    # No character counts for more than two.
    if len(pages) <= EMBEDS and 2 * sum(map(len, pages)) <= MESSAGE:
        return [list(pages)]
    groups: list[list[discord.Embed]] = [[]]
    used = 0
    for embed in pages:
        added = embed_size(embed)
        if len(groups[-1]) == EMBEDS or used + added > MESSAGE:
            groups.append([])
            used = 0
        groups[-1].append(embed)
        used += added
    return groups


def _words(text: str, links: bool) -> str:
    return linked(escape(text)) if links else escape(text)


def _span(span: Span, links: bool) -> str:
    if isinstance(span, str):
        return _words(span, links)
    if isinstance(span, Strong):
        # Asterisks next to a space are shown as they are.
        return span.text.replace(core, f"**{_words(core, links)}**") if (core := span.text.strip()) else span.text
    if isinstance(span, Moment):
        return f"<t:{span.at}:f> (<t:{span.at}:R>)"
    return escape(span.name) or f"<@{span.user}>"


def _blocks(lines: Sequence[Line], limit: int) -> list[str]:
    """Join lines into blocks within a limit. A line too long for one is cut."""
    texts = list(map(markdown, lines))
    if size(whole := "\n".join(filter(None, texts))) <= limit:
        return [whole] if whole else []
    blocks: list[list[str]] = []
    used = limit
    for line, text in zip(lines, texts, strict=True):
        # A cut could fall inside a command's mention.
        for piece in [text] if 0 < size(text) <= limit else _pieces(markdown(line, links=False), limit):
            if used + size(piece) > limit:
                blocks.append([])
                used = 0
            blocks[-1].append(piece)
            used += size(piece) + 1
    return ["\n".join(block) for block in blocks]


def _pieces(line: str, limit: int) -> list[str]:
    """Cut a line after a space if there is one, and never inside an escape."""
    run = rf"(?:\\.|[^\\]){{1,{limit // 2 - 1}}}"
    return re.findall(rf"{run}(?: |\Z)|{run}", line)
