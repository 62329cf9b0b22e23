"""Club night and a correction, played in the demo at a phone's width."""

import pytest

from bot.shell.demo import demo
from tests.support.browser import Screen, needs_chromium, phone

pytestmark = [needs_chromium, pytest.mark.slow]


async def test_a_game_is_reported_agreed_and_changed(tmp_path):
    async with demo("club") as preview, phone(preview.url) as page:
        screen, dialog = Screen(page), page.get_by_role("dialog")

        async def select(option):
            await dialog.get_by_text(option, exact=True).click()

        await screen.become("Bob")
        await screen.tap("My choices")
        await screen.tap("Report a win")
        await select("Space Wizards")
        await screen.shoot(tmp_path / "form.png")
        await screen.fill(**{"The score": "12-7", "The story": "The wizards' tower fell in the last turn."})
        await screen.become("Dee")
        await screen.tap("My choices")
        await screen.shoot(tmp_path / "agree.png")
        await screen.tap("Agree")
        await screen.become("Ann")
        await screen.sees("tower fell")
        await screen.shoot(tmp_path / "report.png")
        for label in ("My choices", "Coordinator…", "Change a game"):
            await screen.tap(label)
        await select("Space Wizards won")
        await screen.fill(**{"The score": "7-12", "Reason": "Entered the wrong way round"})
        await screen.sees("Space Wizards: +2 Points")
        await screen.shoot(tmp_path / "preview.png")
        await screen.tap("Confirm")
        await screen.sees("Reason: Entered the wrong way round")


async def test_under_fog_the_viewer_has_their_opening_dm_and_commands_read_as_they_are_typed():
    async with demo("umpired") as preview, phone(preview.url) as page:
        screen = Screen(page)
        await screen.become("Dee")
        await screen.sees("Your move: give orders")
        await screen.command("help")
        await screen.sees("/todo")
        assert "</" not in await page.get_by_role("log").inner_text()
