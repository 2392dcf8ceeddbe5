"""The optional `/health` and `/metrics` endpoints."""

import asyncio
import errno
from collections.abc import Callable
from dataclasses import dataclass

from aiohttp import web
from prometheus_client import generate_latest

from bot.errors import StartupError
from bot.metrics import Metrics
from bot.service.context import Context
from bot.settings import Settings
from bot.storage import engines

DATABASE_TIMEOUT = 3  # seconds


class PortTakenError(StartupError):
    """Another process listens on the health port."""


async def listen(settings: Settings, *routes: web.RouteDef) -> web.AppRunner:
    """Serve these routes on the health port until the runner is cleaned up, or raise `StartupError`."""
    host, port = settings.health_host, settings.health_port
    application = web.Application()
    application.add_routes(routes)
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port).start()
    except OSError as error:
        await runner.cleanup()
        kind = PortTakenError if error.errno == errno.EADDRINUSE else StartupError
        raise kind(f"cannot listen on {host}:{port} ({error.strerror}). Change UTTT_HEALTH_PORT.") from None
    return runner


@dataclass
class HealthServer:
    context: Callable[[], Context]
    metrics: Metrics
    is_serving: Callable[[], bool]
    workers_are_healthy: Callable[[], bool]
    _runner: web.AppRunner | None = None

    async def start(self) -> None:
        if (settings := self.context().settings).health_port:
            routes = web.get("/health", self._health), web.get("/metrics", self._metrics)
            self._runner = await listen(settings, *routes)

    async def close(self) -> None:
        runner, self._runner = self._runner, None
        if runner:
            await runner.cleanup()

    async def _health(self, _request: web.Request) -> web.Response:
        checks = {"discord": self.is_serving(), "database": True, "workers": self.workers_are_healthy()}
        try:
            async with asyncio.timeout(DATABASE_TIMEOUT), self.context().db.read() as tx:
                await tx.shards.leases()
        except engines.ERRORS:
            checks["database"] = False
        return web.json_response(checks, status=200 if all(checks.values()) else 503)

    async def _metrics(self, _request: web.Request) -> web.Response:
        return web.Response(
            body=generate_latest(self.metrics.registry), content_type="text/plain", charset="utf-8"
        )
