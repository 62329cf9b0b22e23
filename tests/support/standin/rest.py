"""The routes that Warroom uses, with nonces, the global rate limit and faults to order."""

import asyncio
import json
import time
from collections import deque
from dataclasses import dataclass, field

from aiohttp import web

from tests.support.standin.world import APPLICATION, edited, member_object, user_object

API = "/api/v10"
REQUESTS_A_SECOND = 50
NONCES_LAST = 120
CHANNEL_MESSAGE, DEFERRED_MESSAGE, DEFERRED_UPDATE, UPDATE_MESSAGE, MODAL = 4, 5, 6, 7, 9
BUCKET = {"X-RateLimit-Limit": "50", "X-RateLimit-Remaining": "49", "X-RateLimit-Reset-After": "1"}


class Rejected(Exception):
    """Holds an HTTP status and Discord's error code."""


@dataclass
class Fault:
    """What befalls requests whose method and path start with `route`, so many times or until it is mended.

    `kind` is an HTTP status, "reset", "lost" (carried out, but reset before the answer) or "hang".
    """

    route: str
    kind: int | str
    code: int = 0
    times: int | None = None
    errors: dict | None = None
    hits: list[float] = field(default_factory=list)
    mended: asyncio.Event = field(default_factory=asyncio.Event)

    def befalls(self, route):
        return route.startswith(self.route) and len(self.hits) != self.times and not self.mended.is_set()

    def mend(self):
        self.mended.set()


def answer(body, status=200):
    # Bytes, since discord.py takes a body for JSON only if its type names no charset.
    headers = {"Via": "1.1 stand-in", "Content-Type": "application/json", **BUCKET}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def too_fast(everywhere):
    return answer({"message": "You are being rate limited.", "retry_after": 0.5, "global": everywhere}, 429)


class Rest:
    def __init__(self, world):
        self.world = world
        self.faults = []
        self.lag = 0
        """The seconds between doing a thing and saying so."""
        self.requests = self.over_limit = self.repeats_dropped = 0
        self.unknown = []
        self._recent = deque([0.0], maxlen=REQUESTS_A_SECOND)
        self._nonces = {}
        self.posted_at = {}
        self.dms_opened = []
        """For whom each was opened, and when."""

    def fault(self, route, kind, code=0, times=None, errors=None):
        self.faults.append(Fault(route, kind, code, times, errors))
        return self.faults[-1]

    def routes(self):
        message, hook = "/channels/{channel}/messages/{message}", "/webhooks/{application}/{token}"
        table = [
            ("GET", "/users/@me", self._me),
            ("GET", "/oauth2/applications/@me", self._application),
            ("GET", "/gateway/bot", self._gateway),
            ("PUT", "/applications/{application}/commands", self._register),
            ("GET", "/applications/{application}/commands", lambda *_: list(self.world.commands.values())),
            ("POST", "/users/@me/channels", self._open_dm),
            ("GET", "/guilds/{guild}/members/{user}", self._member),
            ("GET", "/channels/{channel}", lambda request, _: self._channel(request).as_object()),
            ("POST", "/channels/{channel}/messages", self._post),
            ("PATCH", message, self._edit),
            ("DELETE", message, self._delete),
            ("POST", "/interactions/{id}/{token}/callback", self._callback),
            ("PATCH", f"{hook}/messages/@original", self._edit_original),
            ("POST", hook, self._follow_up),
        ]
        return [web.route(method, API + path, self._handler(route)) for method, path, route in table]

    @web.middleware
    async def mishaps(self, request, handler):
        route = f"{request.method} {request.path.removeprefix(API)}"
        if request.match_info.http_exception:
            self.unknown.append(route)
        fault = next((fault for fault in self.faults if fault.befalls(route)), None)
        if fault is None:
            return await handler(request)
        fault.hits.append(time.perf_counter())
        if fault.kind == "hang":
            await fault.mended.wait()
            return await handler(request)
        if fault.kind == "lost":
            await handler(request)
        if fault.kind in ("lost", "reset"):
            request.transport.abort()
            return web.Response()
        if fault.kind == 429:
            return too_fast(everywhere=False)
        # As a careless proxy might, it quotes the request.
        message = f"Refused {request.headers.get('Authorization')}"
        return answer({"code": fault.code, "message": message, "errors": fault.errors}, fault.kind)

    def _handler(self, route):
        async def handle(request):
            if "token" not in request.match_info:
                if request.headers.get("Authorization") != f"Bot {self.world.token}":
                    return answer({"code": 0, "message": "401: Unauthorized"}, 401)
                if self._is_over_limit():
                    return too_fast(everywhere=True)
            try:
                body = route(request, await self._body(request))
                response = web.Response(status=204, headers=BUCKET) if body is None else answer(body)
            except Rejected as rejection:
                response = answer({"code": rejection.args[1], "message": "Rejected"}, rejection.args[0])
            except ConnectionError:
                return web.Response(status=400)
            if self.lag:
                await asyncio.sleep(self.lag)
            return response

        return handle

    def _is_over_limit(self):
        now = time.perf_counter()
        if len(self._recent) == REQUESTS_A_SECOND and now - self._recent[0] < 1:
            self.over_limit += 1
            return True
        self.requests += 1
        self._recent.append(now)
        return False

    async def _body(self, request):
        if request.content_type != "multipart/form-data":
            return await request.json() if request.body_exists else None
        body, files = {}, []
        async for part in await request.multipart():
            content = await part.read()
            if part.name == "payload_json":
                body = json.loads(content)
            else:
                url = f"http://{request.host}/cdn/0"
                files.append({"id": "0", "filename": part.filename, "size": len(content), "url": url, "proxy_url": url})
        body.get("data", body)["attachments"] = files
        return body

    def _me(self, request, body):
        return user_object(APPLICATION)

    def _application(self, request, body):
        about = {"id": str(APPLICATION), "name": "Warroom", "description": "", "icon": None, "verify_key": ""}
        return {**about, **self.world.application, "owner": user_object(1)}

    def _gateway(self, request, body):
        limit = {"total": 1000, "remaining": 999, "reset_after": 0, "max_concurrency": 1}
        return {"url": f"ws://{request.host}/gateway", "shards": 1, "session_start_limit": limit}

    def _register(self, request, body):
        if "0" not in self.world.application.get("integration_types_config", "0"):
            raise Rejected(400, 50035)
        ids = {"application_id": str(APPLICATION), "version": "1"}
        self.world.commands = {each["name"]: {**each, **ids, "id": str(self.world.snowflake())} for each in body}
        return list(self.world.commands.values())

    def _open_dm(self, request, body):
        self.dms_opened.append((user := int(body["recipient_id"]), time.perf_counter()))
        return self.world.dm(user).as_object()

    def _member(self, request, body):
        if (user := int(request.match_info["user"])) in self.world.leavers:
            raise Rejected(404, 10007)
        return member_object(user)

    def _channel(self, request):
        if not (channel := self.world.channels.get(int(request.match_info["channel"]))):
            raise Rejected(404, 10003)
        if not channel.joined:
            raise Rejected(403, 50001)
        return channel

    def _check_files(self, channel, body):
        if body.get("attachments") and channel.guild in self.world.no_uploads:
            raise Rejected(403, 400001)

    def _message(self, request):
        channel = self._channel(request)
        if channel.archived:
            raise Rejected(400, 50083)
        if message := channel.messages.get(int(request.match_info["message"])):
            return message
        raise Rejected(404, 10008)

    def _post(self, request, body):
        channel, nonce = self._channel(request), body.get("enforce_nonce") and body["nonce"]
        if channel.locked:
            raise Rejected(403, 160005)
        if channel.recipient in self.world.leavers:
            raise Rejected(403, 50278)
        self._check_files(channel, body)
        if nonce in self._nonces and time.perf_counter() - self._nonces[nonce][0] < NONCES_LAST:
            self.repeats_dropped += 1
            return self._nonces[nonce][1]
        message, channel.archived = self.world.new_message(channel, body), False
        channel.messages[int(message["id"])], self.posted_at[message["id"]] = message, time.perf_counter()
        if nonce:
            self._nonces[nonce] = time.perf_counter(), message
        return message

    def _edit(self, request, body):
        return edited(self._message(request), body)

    def _delete(self, request, body):
        del self._channel(request).messages[int(self._message(request)["id"])]

    def _callback(self, request, body):
        exchange, kind, data = self.world.exchanges[request.match_info["token"]], body["type"], body.get("data", {})
        if exchange.expired:
            raise Rejected(404, 10062)
        if exchange.acknowledged_after is not None:
            raise Rejected(400, 40060)
        exchange.in_place = kind in (DEFERRED_UPDATE, UPDATE_MESSAGE, MODAL) and "message" in exchange.payload
        exchange.flags, resource = data.get("flags", 0), {"type": kind}
        if kind == MODAL:
            exchange.modal = data
        elif kind in (CHANNEL_MESSAGE, UPDATE_MESSAGE):
            resource["message"] = self._settle(exchange, data)
        exchange.acknowledged_after = time.perf_counter() - exchange.sent_at
        exchange.deferred = kind in (DEFERRED_MESSAGE, DEFERRED_UPDATE)
        if not exchange.deferred:
            exchange.answered.set()
        return {"interaction": {"id": str(exchange.id), "type": exchange.payload["type"]}, "resource": resource}

    def _settle(self, exchange, body):
        self._check_files(exchange.channel, body)
        if exchange.in_place:
            tapped = exchange.payload["message"]
            if tapped["id"] in self.world.deleted:
                raise Rejected(404, 10008)
            exchange.message, exchange.flags = edited(dict(tapped), body), tapped["flags"]
        else:
            exchange.message = self.world.new_message(exchange.channel, {**body, "flags": exchange.flags})
        exchange.answered.set()
        return exchange.message

    def _acknowledged(self, request):
        exchange = self.world.exchanges[request.match_info["token"]]
        if exchange.acknowledged_after is None:
            raise Rejected(404, 10015)
        return exchange

    def _edit_original(self, request, body):
        return self._settle(self._acknowledged(request), body)

    def _follow_up(self, request, body):
        exchange = self._acknowledged(request)
        if exchange.message is None:
            # The first follow-up takes the place of "thinking", and its flags. After a silent deferral it has its own.
            if exchange.in_place:
                exchange.in_place, exchange.flags = False, body.get("flags", 0)
            return self._settle(exchange, body)
        self._check_files(exchange.channel, body)
        exchange.followups.append(self.world.new_message(exchange.channel, body))
        return exchange.followups[-1]
