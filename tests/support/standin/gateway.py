"""The gateway: hello, heartbeats, identify and resume. A session keeps its events while its socket is away."""

import json
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web

from tests.support.standin.world import APPLICATION, user_object

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
AUTHENTICATION_FAILED = 4004


@dataclass
class Session:
    id: str
    socket: web.WebSocketResponse
    request: web.Request
    sequence: int = 0
    events: deque = field(default_factory=lambda: deque(maxlen=100))

    async def dispatch(self, name, data):
        self.sequence += 1
        event = json.dumps({"op": DISPATCH, "t": name, "s": self.sequence, "d": data})
        self.events.append((self.sequence, event))
        with suppress(ConnectionError):
            await self.socket.send_str(event)


class Gateway:
    def __init__(self, world):
        self.world = world
        self.sessions = {}
        self.shard_count = 1
        self.greetings = []
        """Each identify and resume, with the path on which it came."""

    def shard_of(self, guild):
        return (guild >> 22) % self.shard_count if guild else 0

    async def dispatch(self, guild, name, data):
        await self.sessions[self.shard_of(guild)].dispatch(name, data)

    def cut(self, shard=0, resumable=True):
        """Break a shard's connection with no close code."""
        session = self.sessions[shard] if resumable else self.sessions.pop(shard)
        session.request.transport.abort()

    async def serve(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 45000}})
            async for frame in socket:
                if frame.type is web.WSMsgType.TEXT:
                    await self._hear(socket, request, **frame.json())
        return socket

    async def _hear(self, socket, request, op, d):
        if op == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif d["token"] != self.world.token:
            await socket.close(code=AUTHENTICATION_FAILED)
        elif op == IDENTIFY:
            await self._identify(socket, request, d["shard"])
        elif op == RESUME:
            await self._resume(socket, request, d["session_id"], d["seq"])

    async def _identify(self, socket, request, shard):
        self.greetings.append(("identify", request.path))
        session, self.shard_count = Session(str(self.world.snowflake()), socket, request), shard[1]
        guilds = [guild for guild in self.world.guilds() if self.shard_of(int(guild["id"])) == shard[0]]
        ready = {"v": 10, "user": user_object(APPLICATION), "shard": shard, "session_id": session.id}
        ready["guilds"] = [{"id": guild["id"], "unavailable": True} for guild in guilds]
        ready |= {"resume_gateway_url": f"ws://{request.host}/resume", "application": {"id": str(APPLICATION)}}
        await session.dispatch("READY", ready)
        for guild in guilds:
            await session.dispatch("GUILD_CREATE", guild)
        self.sessions[shard[0]] = session

    async def _resume(self, socket, request, session_id, sequence):
        self.greetings.append(("resume", request.path))
        session = next((session for session in self.sessions.values() if session.id == session_id), None)
        if session is None:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        session.socket, session.request = socket, request
        for missed in [event for number, event in session.events if number > sequence]:
            await socket.send_str(missed)
        await session.dispatch("RESUMED", {})
