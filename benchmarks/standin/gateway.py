"""The gateway: sessions that outlive their sockets, so that a client can resume and miss nothing."""

import asyncio
import json
import time
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from benchmarks.standin import payloads
from benchmarks.standin.checks import Payload
from benchmarks.standin.limits import Limits
from benchmarks.standin.state import State

TOKEN = "stand-in"
_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _INVALID_SESSION, _HELLO, _ACK = 0, 1, 2, 6, 9, 10, 11


class _Connection:
    """A socket whose packets arrive in order, half a round trip after they are sent."""

    def __init__(self, request: web.Request, limits: Limits) -> None:
        self.request, self.socket, self._limits = request, web.WebSocketResponse(), limits
        self.silent = False
        self._queue: asyncio.Queue[tuple[float, Payload]] = asyncio.Queue()

    def send(self, packet: Payload) -> None:
        if not self.silent:
            self._queue.put_nowait((time.monotonic() + self._limits.latency / 2, packet))

    async def deliver(self) -> None:
        with suppress(ConnectionError):
            while True:
                due, packet = await self._queue.get()
                await asyncio.sleep(due - time.monotonic())
                # discord.py asks for compression, but takes text as it is.
                await self.socket.send_json(packet)


@dataclass
class _Session:
    shard: int
    shards: int
    connection: _Connection
    events: list[Payload] = field(default_factory=list)

    def covers(self, guild_id: int | None) -> bool:
        return ((guild_id or 0) >> 22) % self.shards == self.shard

    def dispatch(self, event: str, data: Payload) -> None:
        self.events.append({"op": _DISPATCH, "t": event, "s": len(self.events) + 1, "d": data})
        self.connection.send(self.events[-1])


class Gateway:
    def __init__(self, state: State, limits: Limits) -> None:
        self._state, self._limits = state, limits
        self._connections: set[_Connection] = set()
        self._sessions: dict[str, _Session] = {}
        self.identified: list[float] = []  # when each session began, on the monotonic clock
        self.resumed: list[float] = []

    def dispatch(self, event: str, data: Payload, guild_id: int | None) -> None:
        """Send an event to the guild's shard. If that has no session, the event is lost."""
        for session in self._sessions.values():
            if session.covers(guild_id):
                session.dispatch(event, data)

    def silence(self) -> None:
        """Keep the open sockets open, but send nothing more on them. A new socket works."""
        for connection in self._connections:
            connection.silent = True

    def drop(self) -> None:
        """Cut the open sockets without a closing handshake."""
        for connection in self._connections:
            if transport := connection.request.transport:
                transport.abort()

    def forget_sessions(self) -> None:
        """Refuse the next resume, so that the client has to identify again."""
        self._sessions.clear()

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        connection = _Connection(request, self._limits)
        await connection.socket.prepare(request)
        self._connections.add(connection)
        sender = asyncio.create_task(connection.deliver())
        connection.send({"op": _HELLO, "d": {"heartbeat_interval": 1000 * self._limits.heartbeat}})
        try:
            while (frame := await connection.socket.receive()).type is WSMsgType.TEXT:
                await asyncio.sleep(self._limits.latency / 2)
                await self._receive(connection, json.loads(frame.data))
            if frame.type is WSMsgType.CLOSE and frame.data in (1000, 1001):  # these end the session
                self._sessions = {
                    key: each for key, each in self._sessions.items() if each.connection is not connection
                }
        finally:
            sender.cancel()
            self._connections.remove(connection)
        return connection.socket

    async def _receive(self, connection: _Connection, packet: Payload) -> None:
        data = packet["d"]
        if packet["op"] == _HEARTBEAT:
            connection.send({"op": _ACK})
        elif packet["op"] in (_IDENTIFY, _RESUME) and data["token"] != TOKEN:
            await connection.socket.close(code=4004)
        elif packet["op"] == _IDENTIFY:
            shard, shards = data.get("shard", (0, 1))
            self._begin(_Session(shard, shards, connection))
        elif packet["op"] == _RESUME:
            self._resume(connection, self._sessions.get(data["session_id"]), data["seq"])

    def _begin(self, session: _Session) -> None:
        state, session_id = self._state, str(self._state.new_id())
        self._sessions[session_id] = session
        guilds = list(filter(session.covers, state.guilds))
        ready = {
            "v": 10,
            "user": payloads.user(state, state.bot_id),
            "application": {"id": str(state.bot_id), "flags": 0},
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guilds],
            "session_id": session_id,
            "resume_gateway_url": f"ws://{session.connection.request.host}/",
            "shard": [session.shard, session.shards],
        }
        session.dispatch("READY", ready)
        for guild_id in guilds:
            session.dispatch("GUILD_CREATE", payloads.guild(state, guild_id))
        self.identified.append(time.monotonic())

    def _resume(self, connection: _Connection, session: _Session | None, seen: int) -> None:
        if session is None:
            connection.send({"op": _INVALID_SESSION, "d": False})
            return
        session.connection = connection
        for packet in session.events[seen:]:
            connection.send(packet)
        session.dispatch("RESUMED", {})
        self.resumed.append(time.monotonic())
