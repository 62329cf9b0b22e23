"""The demo in a real browser, at a phone's width."""

import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on the PATH")
expect.set_options(timeout=20_000)


@asynccontextmanager
async def phone(url=None, height=900):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page = await browser.new_page(viewport={"width": 420, "height": height})
        if url:
            await page.goto(url)
        yield page
        await browser.close()


class Screen:
    """SimCord's Preview, used as a player would."""

    def __init__(self, page):
        self.page = page

    async def settled(self):
        await expect(self.page.locator("#preview-app")).not_to_have_attribute("aria-busy", "true")

    async def become(self, name):
        await self.page.get_by_label("Viewing as").select_option(label=name)
        await self.settled()

    async def sees(self, text):
        await expect(self.page.get_by_role("log")).to_contain_text(text)
        await self.settled()

    async def tap(self, label):
        await self.page.get_by_role("log").get_by_role("button", name=label, exact=True).last.click()
        await self.settled()

    async def choose(self, option=None):
        """Choose from the newest message's drop-down menu: an option by name, or the first."""
        await self.page.get_by_role("log").get_by_role("combobox").last.click()
        await self.page.get_by_role("listbox").get_by_role("option", name=option).first.click()
        await self.settled()

    async def fill(self, **values):
        """Fill in the open form, by the start of each field's label, and submit it."""
        dialog = self.page.get_by_role("dialog")
        for label, value in values.items():
            await dialog.get_by_role("textbox", name=label).fill(value)
        await dialog.get_by_role("button", name="Submit").click()
        await expect(dialog).to_be_hidden()
        await self.settled()

    async def start_typing(self, command):
        await self.page.get_by_role("textbox", name="Message").press_sequentially(f"/{command}")
        await self.page.get_by_role("option", name=f"/{command}").first.click()

    async def command(self, command, *values):
        """Type a command and the values of its required options."""
        await self.start_typing(command)
        for value in values:
            await self.page.keyboard.type(value)
            await self.page.keyboard.press("Tab")
        await self.send()

    async def send(self):
        await self.page.get_by_role("button", name="Send", exact=True).click()
        await expect(self.page.get_by_role("button", name="Exit command mode")).to_be_hidden()
        await self.settled()

    async def shoot(self, path):
        """Save what the player sees, without the Preview's own toolbar."""
        await self.page.mouse.move(0, 0)
        await self.page.locator("#channel-timeline").evaluate("log => log.scrollTop = log.scrollHeight")
        await self.page.locator("#preview-app").screenshot(path=path)
