"""The campaigns without Discord, for races and properties."""

from contextlib import asynccontextmanager, suppress
from random import Random

import msgspec

from bot.campaigns.commands.joining import Join
from bot.campaigns.commands.lifecycle import Create
from bot.campaigns.commands.progress import Announce, Start
from bot.campaigns.replies import Caller, Show
from bot.campaigns.screens import mail
from bot.campaigns.service import Campaigns
from bot.store.opening import open_database
from bot.store.queries import Store
from engine.game import ANNOUNCEMENT, COORDINATOR, OVER
from engine.refusal import Refusal
from engine.reports import as_text
from engine.selfplay import NAMES, random_choice, random_command
from tests.support.refusals import Said

GM, STRANGER = 100, 200
VIEWS = (
    "choices",
    "more",
    "faction",
    "desk",
    "status",
    "standings",
    "board",
    "rules",
    "history",
    "ledger",
    "notices",
    "export",
)


def is_refusal(reply):
    return bool(reply.refusal)


def text_of(reply):
    return Said("\n".join(map(as_text, reply.reports)), reply.refusal)


class ServiceHarness:
    """One campaign in channel 1. Users 1, 2, ... lead factions 1, 2, ..., and GM coordinates without playing."""

    def __init__(self, store, channel=1):
        self.store, self.channel = store, channel
        self.time = 1_800_000_000
        self.campaigns = Campaigns(store, lambda: self.time)
        self.next_interaction = channel * 10**9

    def caller(self, user):
        self.next_interaction += 1
        return Caller(user, f"User {user}", 1, self.channel, interaction=self.next_interaction)

    async def ask(self, user, command, actor=None):
        return await self.campaigns.send(self.caller(user), command, actor)

    async def send(self, user, command, actor=None):
        """Send a command, and confirm it if asked."""
        return await self.confirm(user, await self.ask(user, command, actor))

    async def confirm(self, user, reply):
        for button in reply.buttons:
            if button.label == "Confirm":
                return await self.campaigns.follow(self.caller(user), button.link)
        return reply

    async def do(self, user, command, actor=None):
        reply = await self.send(user, command, actor)
        assert not is_refusal(reply), text_of(reply)
        return reply

    async def start(self, ruleset, factions=4):
        await self.do(GM, Create(ruleset, "Test"))
        for user in range(1, factions + 1):
            await self.do(user, Join(NAMES[user - 1]))
        await self.do(GM, Start())

    async def campaign(self):
        return await self.campaigns.writer.load((await self.store.newest_in(self.channel)).campaign)

    async def random_move(self, random: Random):
        """Return a user, a command and its actor, or None at the end."""
        campaign = await self.campaign()
        if campaign.game.step == OVER:
            return None
        if campaign.game.step == ANNOUNCEMENT:
            return GM, Announce(), None
        while True:
            actor, prompt = random_choice(campaign.rules, campaign.game, random)
            # A form may refuse its earlier answers as it works out the later fields.
            with suppress(Refusal):
                return GM if actor == COORDINATOR else actor, random_command(prompt, random), actor

    async def play_on(self, random, moves):
        for _ in range(moves):
            if move := await self.random_move(random):
                reply = await self.send(*move)
                assert "incident" not in text_of(reply)

    async def views(self, user, views=VIEWS):
        """Return all that a user can look at, as comparable data."""
        return {view: msgspec.to_builtins(await self.ask(user, Show(view))) for view in views}

    async def export(self, user):
        return msgspec.json.decode((await self.ask(user, Show("export"))).files["campaign.json"])

    async def chronicle(self):
        return (await self.ask(1, Show("chronicle"))).files["chronicle.html"].decode()

    async def mail(self):
        """Return every notice since the campaign was created."""
        return await mail.collect(self.store, (await self.campaign()).id)


@asynccontextmanager
async def open_service(url="sqlite://", channel=1):
    database = await open_database(url)
    try:
        yield ServiceHarness(Store(database), channel)
    finally:
        await database.close()
