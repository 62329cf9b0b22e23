"""The rulebook's ways in and out: its tabs, their checks, changes by taps or import, and ready ones."""

from functools import partial

from engine.contract import Ready
from engine.rulesets.club.book import amendments, changes, checks, ready, sentences, tabs, umpired
from engine.rulesets.club.state import PLAIN
from engine.sheets import Workbook

WORKBOOK = Workbook(
    name="rulebook",
    about="A club's own rules, with a tab for each part.",
    tabs=[*tabs.PARTS, tabs.SETTINGS],
    check=checks.check,
    load=changes.load,
    export=changes.export,
    outline=sentences.outline,
    amendments=amendments.prompts,
    amend=amendments.amend,
    examples={
        key: (f"{book.title}. {book.about}", tabs.tabs_of(book.rulebook, book.settings))
        for key, book in (ready.READY | umpired.READY | ready.EXAMPLES | umpired.EXAMPLES).items()
    },
)
READY = {
    key: Ready(book.title, book.about, partial(changes.prepare, book.rulebook, book.settings))
    for key, book in (ready.READY | umpired.READY).items()
}
prepare = partial(changes.prepare, PLAIN, {})
