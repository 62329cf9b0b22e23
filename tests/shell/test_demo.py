"""The demo, played in a real browser. Screenshots are left in each test's temporary folder."""

import pytest
from PIL import Image
from playwright.async_api import expect

from bot.shell.demo import CHOICE, demo
from engine.rulesets import rule_sets
from tests.support.browser import Screen, needs_chromium, phone

pytestmark = needs_chromium
TITLES = [rules.title for rules in rule_sets().values()]


async def test_an_invasion_is_declared_fought_and_announced(tmp_path):
    async with demo() as preview, phone(preview.url) as page:
        screen = Screen(page)
        await screen.become("Bob")
        await screen.tap("My choices")
        await screen.tap("Bid")
        await screen.fill(Bennies="3")
        await screen.sees("You bid 3 Bennies")
        await screen.shoot(tmp_path / "bid.png")
        for name, typed, rival in (("Cat", "spa", "Space Wizards"), ("Ann", "pir", "Pirate Fleet")):
            await screen.become(name)
            await screen.start_typing("nb invade")
            await page.keyboard.type(typed)
            await page.get_by_role("option", name=rival).click()
            await screen.send()
            await screen.sees(f"You invade {rival}")
            assert "You bid" not in await page.get_by_role("log").inner_text()
        await screen.become("Dee")
        await screen.command("nb pass")
        await screen.tap("Confirm")
        await screen.sees("INVASION! Iron Legion marches on Pirate Fleet")
        await screen.sees("Iron Legion held the offence most recently")
        await screen.shoot(tmp_path / "invasion.png")

        await screen.become("Bob")
        await screen.command("nb battlefield")
        await screen.fill()
        for name, command, values, form in (
            ("Bob", "nb army", [], {"of ordinary": "12"}),
            ("Ann", "nb army", [], {"of ordinary": "16"}),
            ("Cat", "nb pass", [], {}),
            ("Dee", "nb pass", [], {}),
            ("Bob", "nb result", ["Pirate Fleet"], {}),
            ("Bob", "nb tally", [], {"Surviving": "4"}),
            ("Ann", "nb tally", [], {"Surviving": "1"}),
        ):
            await screen.become(name)
            await screen.command(command, *values)
            if form:
                await screen.fill(**form)
        Image.linear_gradient("L").resize((800, 400)).save(tmp_path / "table.png")
        await screen.tap("Announce with a story")
        await page.get_by_role("dialog").locator("input[type=file]").set_input_files(tmp_path / "table.png")
        await screen.fill(story="The Legion broke on the harbour wall.")
        await screen.become("Cat")
        await screen.sees("The Legion broke on the harbour wall.")
        await screen.sees("Pirate Fleet's home base holds")
        await screen.sees("Up next: round 3")
        await page.get_by_role("log").locator("article article img").last.wait_for()
        await page.set_viewport_size({"width": 420, "height": 1400})
        await screen.shoot(tmp_path / "announcement.png")


async def test_a_bid_is_made_in_a_dm_by_tap_and_by_command(tmp_path):
    async with demo(dm="Bob") as preview, phone(preview.url) as page:
        screen = Screen(page)
        await screen.sees("Round 2 · Declaration")
        await screen.tap("Bid")
        await screen.fill(Bennies="3")
        await screen.sees("You bid 3 Bennies")
        await screen.command("nb bid", "2")
        await screen.sees("You bid 2 Bennies")
        await screen.shoot(tmp_path / "dm.png")


@pytest.mark.parametrize("key", rule_sets())
async def test_each_rule_set_has_a_demo_whose_time_can_be_moved_on(key, tmp_path):
    async with demo(key) as preview, phone(preview.url, height=1600) as page:
        screen = Screen(page)
        await screen.tap("My choices")
        await screen.sees("Only you can see this")
        await screen.shoot(tmp_path / "start.png")
        if key in ("league", "territories"):
            # An unplayed pairing has no default, and a report does.
            await screen.tap("Report a win")
            await screen.fill()
        await screen.command("demo skip", "49")
        await screen.sees("time is up")


async def test_the_demo_opens_on_a_choice_and_shows_each_viewer_their_own_reminder(tmp_path):
    async with demo(CHOICE) as preview, phone(preview.url) as page:
        screen, log = Screen(page), page.get_by_role("log")
        await screen.sees("What would you like to try?")
        labels = [text for text in await log.get_by_role("button").all_inner_texts() if text in TITLES]
        assert labels[:3] == ["League", "Territories", "An umpired war"]
        assert sorted(labels) == sorted(TITLES)
        await screen.shoot(tmp_path / "choice.png")
        await screen.tap("An umpired war")
        await screen.sees("The Club Campaign")
        await screen.become("Dee")
        await screen.command("demo skip", "25")
        await screen.sees("A reminder")
        await screen.sees("DM from Warroom")
        await screen.shoot(tmp_path / "reminder.png")
        await screen.tap("Hold")
        await screen.sees("✅")
        await screen.become("Bob")  # He has sent his orders.
        assert "A reminder" not in await log.inner_text()

        await screen.command("demo choose")
        await screen.tap("League")
        await screen.sees("Round 1 · Games")
        assert "Orders" not in await log.inner_text()


async def test_an_empty_demo_begins_with_gm_create():
    async with demo(None) as preview, phone(preview.url) as page:
        screen = Screen(page)
        await screen.command("gm create", "nb", "Spring War")
        await screen.become("Bob")
        await screen.tap("Join")
        await screen.fill(Faction="Pirate Fleet")
        await screen.sees("Pirate Fleet")


async def test_a_menu_opens_beneath_a_map():
    async with demo("numbers") as preview, phone(preview.url) as page:
        screen = Screen(page)
        await screen.command("gm correct")
        await screen.tap("Change a location")
        await screen.choose()
        await expect(page.get_by_role("dialog")).to_contain_text("Change a location")


async def test_an_organiser_makes_a_league_their_own_and_starts_it(tmp_path):
    async with demo(None) as preview, phone(preview.url) as page:
        screen = Screen(page)
        await screen.command("gm create", "league", "Winter League")
        await screen.tap("Rulebook")
        await screen.tap("Win: 2 Points")
        await screen.fill(How="3")
        await screen.tap("Add a tick")
        await screen.fill(What="Painted army")
        await screen.sees("Ticking “Painted army” earns 1 Point.")
        await screen.shoot(tmp_path / "rulebook.png")
        for name in ("Bob", "Cat"):
            await screen.become(name)
            await screen.tap("Join")
            await screen.fill(Faction=name)
        await screen.become("Ann")
        await screen.tap("Start")
        await screen.sees("The campaign begins")
