"""Reads the examples, tables and links out of the README, the changelog and docs/."""

import re
from functools import cached_property
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
MARKDOWN = MarkdownIt("commonmark").enable("table")


def plain(inline):
    return "".join(" " if part.type == "softbreak" else part.content for part in inline.children)


def code_in(inline):
    return [part.content for part in inline.children if part.type == "code_inline"]


class Page:
    def __init__(self, path):
        self.path = path

    def __repr__(self):
        return self.path.name

    @cached_property
    def tokens(self):
        return MARKDOWN.parse(self.path.read_text("utf-8"))

    @property
    def inlines(self):
        """Each paragraph, heading and cell."""
        return [token for token in self.tokens if token.type == "inline"]

    def blocks(self, *languages):
        return [token.content for token in self.tokens if token.type == "fence" and token.info in languages]

    def examples(self, start):
        """Return each code span, and each line of a plain or shell block, that starts with a pattern."""
        lines = [line.strip() for block in self.blocks("", "sh") for line in block.splitlines()]
        spans = [span for inline in self.inlines for span in code_in(inline)]
        return [text for text in dict.fromkeys([*spans, *lines]) if re.match(start, text)]

    def passage(self, words):
        """Return the code spans of the one paragraph or cell that has these words."""
        [inline] = [inline for inline in self.inlines if words in plain(inline)]
        return code_in(inline)

    @property
    def tables(self):
        """Each table as rows of cells, the header first."""
        tables = []
        for before, token in zip(self.tokens, self.tokens[1:], strict=False):
            if before.type == "table_open":
                tables.append([])
            elif before.type == "tr_open":
                tables[-1].append([])
            elif before.type in ("th_open", "td_open"):
                tables[-1][-1].append(token)
        return tables

    def table(self, heading):
        """Return the rows of the one table whose first column has this heading."""
        [rows] = [rows for header, *rows in self.tables if plain(header[0]) == heading]
        return rows

    @property
    def anchors(self):
        """The headings, as GitHub turns them into anchors."""
        anchors = []
        for before, token in zip(self.tokens, self.tokens[1:], strict=False):
            if before.type == "heading_open":
                anchor = slug = re.sub(r"[^\w\- ]", "", plain(token).lower()).replace(" ", "-")
                for repeat in range(1, len(anchors) + 1):
                    anchor = f"{slug}-{repeat}" if anchor in anchors else anchor
                anchors.append(anchor)
        return anchors

    @property
    def links(self):
        """Each link and picture within the repository, as a file and an anchor."""
        targets = []
        for token in (*self.tokens, *(part for inline in self.inlines for part in inline.children)):
            if token.type.startswith("html"):
                targets += re.findall(r'(?:src|href)="([^"]+)"', token.content)
            targets += [token.attrs[name] for name in ("href", "src") if name in token.attrs]
        parts = (target.partition("#") for target in targets if "://" not in target)
        return [((self.path.parent / file).resolve() if file else self.path, anchor) for file, _, anchor in parts]


PAGES = {path.stem: Page(path) for path in (ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md")))}
