"""The server: it delays, limits, fails and logs each call, and leaves the answer to its route."""

import asyncio
import json
import logging
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Self, TypeVar

from aiohttp import BodyPartReader, web
from discord import http
from discord.gateway import DiscordWebSocket
from yarl import URL

from benchmarks.standin.call import Call
from benchmarks.standin.checks import RefusalError
from benchmarks.standin.gateway import TOKEN, Gateway
from benchmarks.standin.limits import Limits, RateLimiter
from benchmarks.standin.people import People
from benchmarks.standin.routes import ROUTES, Routes
from benchmarks.standin.state import File, State

log = logging.getLogger(__name__)

T = TypeVar("T")
_HOST, _API = "127.0.0.1", "/api/v10"
_LOOK_AGAIN = 0.02  # seconds; a condition may come true without any call


@contextmanager
def redirected(port: int) -> Iterator[None]:
    """Point discord.py at a stand-in. A client left open afterwards would go on to real Discord."""
    before = http.Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY
    http.Route.BASE = f"http://{_HOST}:{port}{_API}"  # webhooks and interactions use the same class
    DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://{_HOST}:{port}/")
    try:
        yield
    finally:
        http.Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY = before


@dataclass
class Fault:
    name: str
    status: int
    code: int
    times: float  # how many more calls it refuses
    when: Callable[[Call], object]
    applied: bool  # the call is carried out, and only its answer is the refusal

    def end(self) -> None:
        self.times = 0


async def _unknown_route(request: web.Request) -> web.Response:
    """A plain 404 would pass for Discord's word that something is gone."""
    log.error("The stand-in has no route for %s %s", request.method, request.path)
    return web.Response(status=501)


class StandIn:
    """Discord on `port`, for as long as `async with` lasts."""

    def __init__(self, limits: Limits | None = None) -> None:
        self.limits, self.state = limits or Limits(), State()
        self.gateway = Gateway(self.state, self.limits)
        self.people = People(self.state, self.limits, self.gateway)
        self.calls: list[Call] = []
        self.port = 0
        self._routes = Routes(self.state, self.gateway, limits=self.limits)
        self._limiter = RateLimiter()
        self._faults: list[Fault] = []
        self._called = asyncio.Event()
        app = web.Application(client_max_size=1 << 30)  # the upload limit has its own error
        app.router.add_get("/", self.gateway.serve)
        for name, route in ROUTES.items():
            app.router.add_route(route.method, _API + route.path, partial(self._serve, name))
        app.router.add_route("*", "/{path:.*}", _unknown_route)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        await web.TCPSite(self._runner, _HOST, 0).start()
        self.port = self._runner.addresses[0][1]
        self._routes.gateway_url = f"ws://{_HOST}:{self.port}/"
        return self

    async def __aexit__(self, *error: object) -> None:
        self.gateway.drop()
        await self._runner.cleanup()

    def fail(
        self,
        name: str,
        status: int,
        code: int,
        *,
        times: float = math.inf,
        when: Callable[[Call], object] = lambda call: True,
        applied: bool = False,
    ) -> Fault:
        """Refuse calls to the route of this name, without carrying them out unless `applied` says so."""
        if name not in ROUTES:
            raise ValueError(f"there is no route {name!r}; use {', '.join(ROUTES)}")
        self._faults.append(fault := Fault(name, status, code, times, when, applied))
        return fault

    async def until(self, condition: Callable[[], T | None], timeout: float = 30) -> T:
        """Return the first true value of `condition`, or raise `TimeoutError` after `timeout` seconds."""
        async with asyncio.timeout(timeout):
            while not (found := condition()):
                self._called.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(_LOOK_AGAIN):
                        await self._called.wait()
        return found

    async def _serve(self, name: str, request: web.Request) -> web.Response:
        call = await self._read(name, request)
        await asyncio.sleep(self.limits.latency / 2)
        call.time = time.monotonic()
        headers = {"Via": "1.1 google"}  # without it, discord.py takes a 429 for a ban
        try:
            headers |= self._admit(call, request.headers.get("Authorization"))
            self._inject(call)
            if any(file.size > self.limits.upload_bytes for file in call.uploads.values()):
                raise RefusalError(413, 40005, "Request entity too large")
            call.response = getattr(self._routes, name)(call)
            call.status = 204 if call.response is None else ROUTES[name].status
        except RefusalError as refusal:
            call.status, call.response = refusal.status, refusal.body
            headers |= refusal.headers
        self.calls.append(call)
        self._called.set()
        await asyncio.sleep(self.limits.latency / 2)
        if call.response is None:
            return web.Response(status=call.status, headers=headers)
        # discord.py does not take the body for JSON if its type names a charset.
        body = json.dumps(call.response).encode()
        return web.Response(status=call.status, headers=headers, body=body, content_type="application/json")

    async def _read(self, name: str, request: web.Request) -> Call:
        params = {**request.query, **request.match_info}
        call = Call(name, params)
        if token := params.get("interaction_token") or params.get("webhook_token"):
            call.interaction = self.state.interactions.get(token)
            call.channel = call.interaction.channel if call.interaction else None
        else:
            call.channel = self.state.channels.get(int(params.get("channel_id", 0)))
        if request.content_type == "multipart/form-data":
            async for part in await request.multipart():
                assert isinstance(part, BodyPartReader) and part.name
                if part.name == "payload_json":
                    call.body = await part.json()
                else:
                    index = int(part.name.removeprefix("files[").removesuffix("]"))
                    call.uploads[index] = File(
                        self.state.new_id(), part.filename or "", len(await part.read())
                    )
        elif request.can_read_body:
            call.body = await request.json()
        return call

    def _admit(self, call: Call, authorization: str | None) -> dict[str, str]:
        """Check the bot's token and the rate limits, and return the headers that tell of the route's."""
        token = call.params.get("interaction_token") or call.params.get("webhook_token")
        if not token:
            if authorization != f"Bot {TOKEN}":
                raise RefusalError(401, 0, "401: Unauthorized")
            self._limiter.spend("global", "", self.limits.overall)
        if not (rate := ROUTES[call.name].rate):
            return {}
        if rate == "dms":
            try:
                self._limiter.spend(rate, "", self.limits.dms)
            except RefusalError:
                raise RefusalError(403, 40003, "You are opening direct messages too fast") from None
            return {}
        # Each route of a channel has its own bucket, while a token's share one, and so do the whole bot's.
        bucket, owner = (call.name, call.params["channel_id"]) if rate == "channel" else (rate, token or "")
        return self._limiter.spend(bucket, owner, getattr(self.limits, rate))

    def _inject(self, call: Call) -> None:
        for fault in self._faults:
            if fault.name == call.name and fault.times > 0 and fault.when(call):
                fault.times -= 1
                call.injected = True
                if fault.applied:
                    getattr(self._routes, call.name)(call)
                refusal = RefusalError(fault.status, fault.code, "An injected fault")
                if fault.status == 429:
                    refusal.body |= {"retry_after": self.limits.channel[1], "global": False}
                raise refusal
