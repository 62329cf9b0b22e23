"""The stand-in put together, and the interactions that its users send."""

from contextlib import asynccontextmanager

from aiohttp import web

from bot.campaigns.replies import TICKED
from tests.support.standin.gateway import Gateway
from tests.support.standin.rest import Rest
from tests.support.standin.world import APPLICATION, BOT_PERMISSIONS, Exchange, World, member_object, user_object

COMMAND, COMPONENT, AUTOCOMPLETE, FORM = 2, 3, 4, 5
BUTTON, MENU, TEXT_INPUT, LABEL, FILE_UPLOAD, RADIO_GROUP, CHECKBOX_GROUP = 2, 3, 4, 18, 19, 21, 22
ADMINISTRATOR = 1 << 3


class StandIn(World):
    def __init__(self):
        super().__init__()
        self.gateway, self.rest = Gateway(self), Rest(self)
        self.address = ""
        self.admins = set()

    def command(self, user, channel, name, /, **values):
        """Return a slash command, built from what the bot registered. Bytes are a file to upload."""
        top, *below = name.split()
        spec = self.commands[top]
        data = level = {"id": spec["id"], "name": top, "type": 1, "resolved": {"attachments": {}}}
        for word in below:
            spec = next(option for option in spec["options"] if option["name"] == word)
            level["options"] = [{"name": word, "type": spec["type"]}]
            level = level["options"][0]
        types = {option["name"]: option["type"] for option in spec.get("options", ())}
        values |= {key: self._upload(data, value) for key, value in values.items() if isinstance(value, bytes)}
        level["options"] = [{"name": key, "type": types[key], "value": value} for key, value in values.items()]
        return self._exchange(user, channel, COMMAND, data)

    def autocomplete(self, user, channel, name, /, **typed):
        """Return a command whose one option is still being typed."""
        exchange = self.command(user, channel, name, **typed)
        exchange.payload["type"], option = AUTOCOMPLETE, exchange.payload["data"]
        while "options" in option:
            [option] = option["options"]
        option["focused"] = True
        return exchange

    def tap(self, user, channel, custom_id, message=None):
        exchange = self._exchange(user, channel, COMPONENT, {"custom_id": custom_id, "component_type": BUTTON})
        exchange.payload["message"] = message or self.new_message(channel, {})
        return exchange

    def form(self, user, channel, custom_id, /, **texts):
        inputs = [{"type": TEXT_INPUT, "custom_id": name, "value": text} for name, text in texts.items()]
        components = [{"type": LABEL, "component": control} for control in inputs]
        return self._exchange(user, channel, FORM, {"custom_id": custom_id, "components": components})

    def choose(self, user, shown, *options):
        """Return a choice from the menu in an earlier answer."""
        exchange = self.tap(user, shown.channel, shown.menu["custom_id"], shown.message)
        exchange.payload["data"] |= {"component_type": MENU, "values": options}
        return exchange

    def fill(self, user, shown, /, **answers):
        """Return the form that an earlier answer opened, filled in. Bytes are a file to upload."""
        data = {"custom_id": shown.modal["custom_id"], "components": [], "resolved": {"attachments": {}}}
        for control in (label["component"] for label in shown.modal["components"] if "component" in label):
            given = answers.get(control["custom_id"])
            if control["type"] == FILE_UPLOAD:
                sent = {"values": [self._upload(data, given)] if given else []}
            elif control["type"] == RADIO_GROUP:
                sent = {"value": given}
            elif control["custom_id"].startswith(TICKED):
                sent = {"values": [flag["value"] for flag in control["options"] if answers.get(flag["value"])]}
            elif control["type"] in (MENU, CHECKBOX_GROUP):
                sent = {"values": [given] if isinstance(given, str) else given or []}
            elif control["type"] == TEXT_INPUT:
                sent = {"value": "" if given is None else str(given)}
            else:
                sent = {"value": bool(given)}
            named = {"type": control["type"], "custom_id": control["custom_id"]}
            data["components"].append({"type": LABEL, "component": named | sent})
        exchange = self._exchange(user, shown.channel, FORM, data)
        if "message" in shown.payload:
            exchange.payload["message"] = shown.payload["message"]
        return exchange

    def backdate(self, exchange, seconds, expired=False):
        """Make an interaction's id say that it was sent earlier."""
        exchange.payload["id"], exchange.expired = str(exchange.id - (int(seconds * 1000) << 22)), expired
        return exchange

    async def send(self, *exchanges):
        """Dispatch interactions, one on the heels of another."""
        for exchange in exchanges:
            await self.gateway.dispatch(exchange.channel.guild, "INTERACTION_CREATE", exchange.payload)

    async def ask(self, *exchanges):
        """Dispatch interactions, wait for all their answers, and return the first."""
        await self.send(*exchanges)
        for exchange in exchanges:
            await exchange.finished()
        return exchanges[0]

    def _exchange(self, user, channel, kind, data):
        number = self.snowflake()
        payload = {"id": str(number), "token": f"token{number}", "application_id": str(APPLICATION), "version": 1}
        payload |= {"type": kind, "data": data, "channel": channel.as_object(), "channel_id": str(channel.id)}
        payload |= {"app_permissions": str(BOT_PERMISSIONS), "attachment_size_limit": 10 * 2**20, "entitlements": []}
        if channel.guild:
            member = member_object(user, ADMINISTRATOR if user in self.admins else 0)
            payload |= {"guild_id": str(channel.guild), "member": member, "context": 0}
        else:
            payload |= {"user": user_object(user), "context": 1}
        self.exchanges[payload["token"]] = exchange = Exchange(payload, channel)
        return exchange

    def _upload(self, data, content):
        name = str(self.snowflake())
        self.uploads[name], url = content, f"http://{self.address}/cdn/{name}"
        file = {"id": name, "filename": "upload", "size": len(content), "url": url, "proxy_url": url}
        data["resolved"]["attachments"][name] = file
        return name

    async def download(self, request):
        return web.Response(body=self.uploads[request.match_info["name"]])


@asynccontextmanager
async def open_stand_in():
    discord = StandIn()
    application = web.Application(middlewares=[discord.rest.mishaps], client_max_size=10 * 2**20)
    application.add_routes(discord.rest.routes())
    application.add_routes(web.get(path, discord.gateway.serve) for path in ("/gateway", "/resume"))
    application.add_routes([web.get("/cdn/{name}", discord.download)])
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=4096).start()
    discord.address = "{}:{}".format(*runner.addresses[0])
    try:
        yield discord
    finally:
        await runner.cleanup()
