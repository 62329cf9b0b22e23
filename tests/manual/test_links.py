"""Every link, anchor and picture of the manual leads somewhere, and everything in docs/ is led to."""

import pytest

from tests.support.manual import PAGES, ROOT, Page


@pytest.mark.parametrize("page", PAGES.values(), ids=repr)
def test_every_link_and_anchor_resolves(page):
    for file, anchor in page.links:
        assert file.exists()
        assert not anchor or anchor in Page(file).anchors, file.name


def test_the_readme_lists_every_page():
    assert set(ROOT.glob("docs/*.md")) <= {file for file, _ in PAGES["README"].links}


def test_every_picture_is_shown():
    assert set(ROOT.glob("docs/images/*")) <= {file for page in PAGES.values() for file, _ in page.links}
