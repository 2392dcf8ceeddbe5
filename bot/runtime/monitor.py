"""The optional `/health` and `/metrics` endpoints."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING

from aiohttp import web
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

from bot.errors import StartupError
from bot.storage import engines

if TYPE_CHECKING:
    from bot.client import Bot

DATABASE_PATIENCE = 3  # seconds
_BUCKETS = (0.01, 0.03, 0.1, 0.3, 1, 3, 10)


class Monitor:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._runner: web.AppRunner | None = None
        registry = self._registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.interactions = Histogram(
            "uttt_interaction_seconds",
            "Time to handle a command or click",
            ["outcome"],
            registry=registry,
            buckets=_BUCKETS,
        )
        self.failed_edits = Counter(
            "uttt_failed_edits", "Writes that Discord did not take", ["kind"], registry=registry
        )
        for name, meaning, read in (
            ("uttt_ai_turns_waiting", "AI turns queued or being searched", lambda: len(bot.thinker.jobs)),
            ("uttt_messages_waiting", "Messages being brought up to date", lambda: len(bot.courier.jobs)),
            ("uttt_servers", "Servers on this process's shards", lambda: len(bot.guilds)),
        ):
            Gauge(name, meaning, registry=registry).set_function(read)

    async def start(self) -> None:
        host, port = self._bot.settings.health_host, self._bot.settings.health_port
        if port is None:
            return
        application = web.Application()
        application.add_routes([web.get("/health", self._health), web.get("/metrics", self._metrics)])
        self._runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.5)
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, host, port).start()
        except OSError as error:
            raise StartupError(
                f"cannot listen on {host}:{port} ({error.strerror}). Change UTTT_HEALTH_PORT."
            ) from None

    async def close(self) -> None:
        runner, self._runner = self._runner, None
        if runner:
            await runner.cleanup()

    async def _health(self, _request: web.Request) -> web.Response:
        bot = self._bot
        checks = {"discord": bot.is_ready() and bot.timer.healthy and not bot.door.closed, "database": True}
        try:
            async with asyncio.timeout(DATABASE_PATIENCE), bot.db.read() as tx:
                await tx.shards.leases()
        except engines.ERRORS:
            checks["database"] = False
        return web.json_response(checks, status=200 if all(checks.values()) else 503)

    async def _metrics(self, _request: web.Request) -> web.Response:
        return web.Response(body=generate_latest(self._registry), content_type="text/plain", charset="utf-8")
