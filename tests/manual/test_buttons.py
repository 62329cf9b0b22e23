"""Each button that the manual says to tap has its label somewhere in the source, so a renamed one is noticed."""

import re

import pytest

from tests.support.manual import PAGES, ROOT

SOURCE = "\n".join(file.read_text("utf-8") for half in ("bot", "engine") for file in (ROOT / half).rglob("*.py"))
COMPOSED = {"Report a win": "Report a {outcome}", "Move Warband": "Move {movable[0].name}"}


def unknown_buttons(text):
    labels = re.findall(r"\b[Tt]aps? \*\*(.+?)\*\*", " ".join(text.split()))
    labels = [COMPOSED.get(part, part) for label in labels for part in label.split(" → ")]
    return [label for label in labels if not re.search(rf'"\W*{re.escape(label)}[": ]', SOURCE)]


@pytest.mark.parametrize("page", [page for name, page in PAGES.items() if name != "CHANGELOG"], ids=repr)
def test_every_button_to_tap_exists(page):
    assert unknown_buttons(page.path.read_text("utf-8")) == []


def test_one_that_does_not_would_be_noticed():
    assert unknown_buttons("Tap **Inbox**, and then tap\n**Postbag**.") == ["Postbag"]
