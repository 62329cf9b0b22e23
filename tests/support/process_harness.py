"""The stand-in, bot processes and a look into their database, with clubs to play there."""

import sqlite3
import time
from contextlib import asynccontextmanager, closing, contextmanager
from itertools import count

import msgspec

from bot.campaigns.commands.clock import MoveDeadline
from bot.campaigns.replies import Caller
from bot.campaigns.screens.mail import Progress
from bot.campaigns.state.drafts import Request
from bot.campaigns.state.records import decode_record
from bot.campaigns.writer import Writer
from tests.support.service_harness import open_service
from tests.support.standin.process import Process
from tests.support.standin.server import open_stand_in
from tests.support.standin.world import buttons_of, text_of, until

NAMES = ("Ann", "Bob", "Cat", "Dee")


class ProcessHarness:
    def __init__(self, discord, store, folder, url):
        self.discord, self.store, self.folder, self.url = discord, store, folder, url
        self.processes = []
        self._serials = count(1)

    def process(self, shard=None, **options):
        self.processes.append(Process(self.discord, self.folder, self.url, shard, **options))
        return self.processes[-1]

    def players(self, shard=0, **kind):
        """Return four new people in a new server, which is on that shard of two."""
        serial = next(self._serials)
        channel = self.discord.add_channel((2 * serial + shard) << 22, **kind)
        return Players(self, channel, range(serial * 10**6, serial * 10**6 + 4))

    async def war(self, shard=0, thread=False, acquainted=True, **settings):
        """Return a club in its first Declaration, with all delivered. Ann coordinates, and has the offence."""
        players = self.players(shard, thread=thread)
        await players.do(players.ann, "gm create", ruleset="nb", name="Brik War")
        for name, user in players.users.items():
            await players.do(user, "campaign join", faction=name)
        for setting, value in {"first_offensive": "Ann", **settings}.items():
            await players.do(players.ann, "gm set", setting=setting, value=value)
        if acquainted:
            await players.acquaint()
        await players.do(players.ann, "gm start")
        await players.delivered()
        return players

    @contextmanager
    def stalled(self):
        """Keep the bot's writes waiting."""
        with closing(sqlite3.connect(self.folder / "warroom.db", isolation_level=None, timeout=60)) as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield

    async def wake_clock(self):
        """Make the bot look at its deadlines again, as founding a campaign does."""
        players = self.players()
        await players.do(players.ann, "gm create", ruleset="nb", name="Alarm")


class Players:
    def __init__(self, wire, channel, users):
        self.discord, self.store, self.channel = wire.discord, wire.store, channel
        self.users = dict(zip(NAMES, users, strict=True))
        self.ann, self.bob, self.cat, self.dee = users
        self.posting = f"POST /channels/{channel.id}/messages"

    def command(self, user, name, /, **values):
        return self.discord.command(user, self.channel, name, **values)

    async def ask(self, user, name, /, **values):
        return await self.discord.ask(self.command(user, name, **values))

    async def do(self, user, name, /, **values):
        """Type a command that should work, and confirm it if asked."""
        exchange = await self.ask(user, name, **values)
        if "Confirm" in exchange.buttons:
            exchange = await self.discord.ask(self.tap(user, exchange, "Confirm"))
        assert exchange.saved, exchange.text
        return exchange

    def tap(self, user, exchange, label):
        custom_id = next((link for name, link in exchange.buttons.items() if name.startswith(label)), None)
        assert custom_id, f"no {label!r} among {list(exchange.buttons)}, under: {exchange.text}"
        return self.discord.tap(user, exchange.channel, custom_id, exchange.message)

    async def give(self, name, bennies):
        await self.do(self.ann, "gm adjust", faction=name, figure="bennies", amount=bennies, reason="A gift")

    async def campaign(self):
        return await Writer(self.store, time.time).load((await self.store.newest_in(self.channel.id)).campaign)

    async def number(self):
        return (await self.campaign()).number

    async def entries(self):
        revisions = await self.store.revisions((await self.campaign()).id)
        return [entry for revision in revisions for entry in revision.entries]

    async def records(self):
        return [decode_record(revision.record) for revision in await self.store.revisions((await self.campaign()).id)]

    async def reaches(self, step):
        async def has_reached():
            return (await self.campaign()).game.step == step

        await until(has_reached)

    async def delivered(self):
        async def is_delivered():
            campaign = await self.campaign()
            return (await self.store.delivery(campaign.id))[0] == campaign.number

        await until(is_delivered)

    async def progress(self):
        return msgspec.json.decode((await self.store.delivery((await self.campaign()).id))[1], type=Progress)

    async def acquaint(self):
        """Tell the bot everybody's DM channel, so that a test need not wait for them to be opened in turn."""
        await self.delivered()
        campaign, progress = await self.campaign(), await self.progress()
        progress.dms = {user: self.discord.dm(user).id for user in self.users.values()}
        await self.store.save_delivery(campaign.id, campaign.number, msgspec.json.encode(progress))

    async def set_deadline(self, moment):
        """Set a deadline nearer than any command can, by writing as if a minute before it."""
        writer = Writer(self.store, lambda: moment - 60)
        for when in ("off", "+1 min"):
            await writer.write(await self.campaign(), Caller(self.ann), Request(MoveDeadline(when)))

    def titles(self):
        return [embed["title"] for post in self.channel.posts() for embed in post["embeds"] if "title" in embed]

    def status(self):
        [status] = self.channel.statuses()
        assert "Rules" in buttons_of(status)
        return text_of(status)

    def inbox(self, user):
        return self.discord.dm(user).texts()


@asynccontextmanager
async def open_wire(folder, url=None):
    """Afterwards, no log may hold the token, an incident or a try at leaving loopback."""
    url = url or f"sqlite:///{folder}/warroom.db"
    async with open_stand_in() as discord, open_service(url) as service:
        wire = ProcessHarness(discord, service.store, folder, url)
        try:
            yield wire
        finally:
            for process in wire.processes:
                await process.kill()
        for process in wire.processes:
            process.check_log()
        assert discord.rest.unknown == []
