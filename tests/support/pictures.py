"""Takes the manual's pictures again: uv run --dev python -m tests.support.pictures [NAME ...]

Screens are the demo's, in Chromium at a phone's width. Boards come from campaigns that play themselves.
"""

import asyncio
import io
import sys
from pathlib import Path

from PIL import Image

from bot.pictures import draw
from bot.shell.demo import demo
from bot.shell.openings import PLAYERS
from engine.audiences import PUBLIC
from engine.game import ANNOUNCEMENT
from engine.rulesets import rule_sets
from engine.selfplay import SelfPlay
from tests.support.browser import Screen, phone
from tests.support.cog_harness import Seen

FOLDER = Path(__file__).parents[2] / "docs" / "images"
HEIGHT, GAP, WIDEST = 1000, 16, 1300


class Stage:
    """The demo, with commands given behind the page's back, which is quicker than tapping them."""

    def __init__(self, preview, page):
        self.preview, self.screen = preview, Screen(page)
        self.players = dict(zip(PLAYERS, preview.viewers, strict=True))

    async def do(self, player, command, /, **options):
        """Give a command, and dismiss everybody's private messages."""
        actor = self.players[player]
        seen = await Seen.of(actor, await actor.slash(self.preview.channel, command, **options)).confirmed()
        assert not seen.refused, seen.text
        backend, channel = self.preview.env.backend, self.preview.channel.id
        for message in [message for message in backend.messages[channel].values() if message.is_ephemeral]:
            backend.delete_message(channel, message.id)
        return seen

    async def become(self, player):
        await self.preview.refresh()
        await self.screen.become(player)

    async def shot(self, top=None):
        """Return the screen, at its end or with some words at its top."""
        page = self.screen.page
        await page.mouse.move(0, 0)
        await page.wait_for_function(
            "() => [...document.querySelectorAll('img.embed-image')].every(i => i.naturalWidth)"
        )
        # The demo gives every picture one height, which Discord does not.
        await page.locator("img.embed-image").evaluate_all("all => all.forEach(i => i.style.height = 'auto')")
        await page.evaluate("document.activeElement.blur()")
        await page.locator("#channel-timeline").evaluate("log => log.scrollTop = log.scrollHeight")
        if top:
            message = page.locator("#channel-message-list > *").filter(has_text=top).last
            await message.evaluate("message => message.scrollIntoView()")
        await page.locator("#action-status").evaluate("status => status.textContent = ''")
        return Image.open(io.BytesIO(await page.locator("#preview-app").screenshot()))


async def league():
    async with demo(None) as preview, phone(preview.url, HEIGHT) as page:
        stage = Stage(preview, page)
        screen = stage.screen
        await screen.settled()
        await stage.do("Ann", "gm create", ruleset="league", name="Winter League")
        await stage.become("Ann")
        await screen.tap("My choices")
        await screen.tap("Rulebook")
        await screen.tap("Win: 2 Points")
        await screen.fill(How="3")
        await screen.tap("Add a tick")
        await screen.fill(What="Painted army")
        await screen.sees("Ticking “Painted army”")
        rulebook = await stage.shot()

        for player, faction in PLAYERS.items():
            await stage.do(player, "campaign join", faction=faction)
        await stage.do("Ann", "gm pace", schedule="Thu 22:00 Europe/London")
        await stage.do("Ann", "gm set", setting="pairing", value="by hand")
        await stage.do("Ann", "gm start")
        await stage.do("Ann", "club pair", pairs="Iron v Pirate, Dino v Space")
        await stage.become("Bob")
        await screen.tap("My choices")
        await screen.tap("Report a win")
        dialog = page.get_by_role("dialog")
        await dialog.get_by_role("textbox", name="The score").fill("12-7")
        await dialog.get_by_text("Painted army").first.click()
        await dialog.get_by_role("textbox", name="The story").fill("The harbour wall held until the last turn.")
        await dialog.get_by_text("The score").evaluate("label => label.scrollIntoView({block: 'center'})")
        report = await stage.shot()
        await screen.fill()

        await stage.do("Ann", "club agree")
        await stage.do(
            "Cat", "club result", opponent="Space Wizards", outcome="draw", score="9-9", ticks="Painted army"
        )
        await stage.do("Dee", "club agree")
        await stage.do("Ann", "gm set", setting="pairing", value="swiss")
        await stage.do("Ann", "gm announce", story="The Pirates take an early lead.")
        await stage.become("Cat")
        await screen.sees("The Pirates take an early lead.")
        return side_by_side(rulebook, report, await stage.shot("The Pirates take an early lead."))


async def inbox():
    async with demo("umpired") as preview, phone(preview.url, HEIGHT) as page:
        stage = Stage(preview, page)
        await stage.screen.command("club inbox")
        await stage.screen.sees("Reply to Dino Riders")
        return await stage.shot("We dig in")


async def fog():
    async with demo("umpired") as preview:
        stage = Stage(preview, None)
        place = (await stage.players["Dee"].autocomplete(preview.channel, "club move", "to", "", marker="Army"))[-1]
        await stage.do("Dee", "club move", marker="Army", to=place["value"])
        return Image.open(io.BytesIO(await (await stage.do("Dee", "campaign map")).file()))


def board(key, seed, factions, rounds):
    """Return the public picture of a self-played campaign, after some rounds."""
    play = SelfPlay(rule_sets()[key], seed, factions)
    game = next(play.game for _ in play.moves() if (play.game.round, play.game.step) == (rounds, ANNOUNCEMENT))
    return Image.open(io.BytesIO(draw(play.rules.picture(game, PUBLIC, None), None).content))


def side_by_side(*screens):
    width, height = screens[0].size
    row = Image.new("RGB", ((width + GAP) * len(screens) - GAP, height), "#111214")
    for place, screen in enumerate(screens):
        row.paste(screen, (place * (width + GAP), 0))
    return row


PICTURES = {
    "league": lambda: asyncio.run(league()),
    "inbox": lambda: asyncio.run(inbox()),
    "fog": lambda: asyncio.run(fog()),
    "map": lambda: board("frontline", seed=11, factions=6, rounds=3),
    "battlefields": lambda: board("battlefields", seed=3, factions=3, rounds=3),
}


def save(picture, name):
    """Keep a picture small: no wider than a page, and in 256 colours."""
    picture = picture.convert("RGB")
    picture.thumbnail((WIDEST, 1100))
    picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=50).save(FOLDER / f"{name}.png", optimize=True)


if __name__ == "__main__":
    for name in sys.argv[1:] or PICTURES:
        save(PICTURES[name](), name)
