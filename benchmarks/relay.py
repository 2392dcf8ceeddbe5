"""A network between the bot and PostgreSQL, on loopback: it adds a delay and counts round trips."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from sqlalchemy import make_url

from bot.errors import UsageError
from bot.storage import engines

_CHUNK = 1 << 16


class Relay:
    """Connect to `url` in place of the database. A round trip is a request that follows an answer."""

    def __init__(self, database: str) -> None:
        if engines.file_of(engines.url_of(database)):
            raise UsageError("only a PostgreSQL database has round trips")
        self.url, self.round_trips = "", 0
        self.delay = 0.0  # seconds for each round trip
        self._target = make_url(database)
        self._links: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        def accept(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            self._links.add(link := asyncio.create_task(self._link(reader, writer)))
            link.add_done_callback(self._links.discard)

        async with await asyncio.start_server(accept, "127.0.0.1", 0) as server:
            here = self._target.set(host="127.0.0.1", port=server.sockets[0].getsockname()[1])
            self.url = here.difference_update_query(["host", "port"]).render_as_string(hide_password=False)
            try:
                yield
            finally:
                for link in self._links:
                    link.cancel()
                await asyncio.gather(*self._links, return_exceptions=True)

    async def _dial(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        host = str(self._target.query.get("host") or self._target.host or "localhost")
        port = int(str(self._target.query.get("port") or self._target.port or 5432))
        if host.startswith("/"):
            return await asyncio.open_unix_connection(f"{host}/.s.PGSQL.{port}")
        return await asyncio.open_connection(host, port)

    async def _link(self, from_bot: asyncio.StreamReader, to_bot: asyncio.StreamWriter) -> None:
        try:
            from_server, to_server = await self._dial()
        except OSError:
            to_bot.close()  # so that the bot says that it cannot reach the database
            return
        loop, answered = asyncio.get_running_loop(), True
        under_way: deque[bytes] = deque()  # timers that are due together may fire in any order

        def request(data: bytes) -> None:
            nonlocal answered
            self.round_trips += answered
            answered = False
            to_server.write(data)

        def deliver() -> None:
            nonlocal answered
            answered = True
            if not (data := under_way.popleft()):
                to_bot.close()
            elif not to_bot.is_closing():
                to_bot.write(data)

        def answer(data: bytes) -> None:
            under_way.append(data)
            loop.call_later(self.delay, deliver)  # the whole delay, since only the sum can be seen

        answers = asyncio.create_task(_pump(from_server, answer))
        answers.add_done_callback(lambda _: answer(b""))
        try:
            await _pump(from_bot, request)
        finally:
            answers.cancel()
            to_bot.close()
            to_server.close()


async def _pump(source: asyncio.StreamReader, forward: Callable[[bytes], None]) -> None:
    with suppress(OSError):
        while data := await source.read(_CHUNK):
            forward(data)
