"""What the bot's host does: start and stop it, back it up, restore it, and look into its database."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stderr, redirect_stdout, suppress
from io import StringIO

import simcord

from bot import create_bot
from bot.cli import main
from tests.bot.databases import POSTGRES, empty_postgres, query
from tests.bot.season import buttons

SETTINGS = {"think_ms": 20, "table_mb": 1, "heartbeat_seconds": 300, "backups": 0}
# The tables that may keep an erased person's id, by the kind of button that gave them cause.
KEPT_BY = {
    buttons.BAR: {"bars", "rulings"},
    buttons.BLOCK: {"blocks"},
    buttons.SET_BLOCKED: {"blocks"},
    buttons.REMOVE: {"tournaments", "involvements"},
}
LONGEST_STEP = 15  # real seconds, after which the bot is taken to hang


class Host:
    def __init__(self, folder, patch, cleanup):
        self.patch, self.cleanup, self.backup = patch, cleanup, str(folder / "season.backup")
        for name in list(os.environ):
            if name.startswith(("UTTT_", "DISCORD_")) and name != "UTTT_CACHE_DIR":
                patch.delenv(name)
        patch.chdir(folder)  # which has no `.env`
        for name, value in SETTINGS.items():
            patch.setenv(f"UTTT_{name.upper()}", str(value))
        self._use(cleanup.enter_context(empty_postgres()) if POSTGRES else str(folder / "uttt.db"))
        self.env = None

    def query(self, sql, *parameters):
        return query(self.database, sql, *parameters)

    def _use(self, database):
        self.database = database
        self.patch.setenv("UTTT_DATABASE", database)

    async def start(self):
        if self.env:
            await self.env.restart_bot(create_bot())
        else:
            self.env = simcord.Env(create_bot(), settle_timeout=LONGEST_STEP)
            await self.env.start()

    async def stop(self):
        with self.env._bot_scope():  # simcord gives the bot its simulated monotonic clock only in there
            self.env.bot.now()
        with self.env.time_context():
            await self.env.bot.close()

    async def shut_down(self):
        # A bot that hangs may not close, and its timeouts are on the simulated clock.
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_STEP):
                await self.stop()
        await self.env.shutdown()

    def kinds_of_button(self):
        return set(self.env.bot.router._handlers)

    def back_up(self):
        _uttt("backup", self.backup)

    def restore(self):
        if POSTGRES:
            self._use(self.cleanup.enter_context(empty_postgres()))
            _uttt("migrate", "--from", self.backup, "--to", self.database)
        else:
            _uttt("restore", self.backup)

    def tables_with(self, text):
        """Return the names of the tables in which some value holds this text."""
        if POSTGRES:
            listed = query(self.database, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        else:
            listed = query(self.database, "SELECT name FROM sqlite_master WHERE type = 'table'")
        return {name for (name,) in listed if text in repr(query(self.database, f'SELECT * FROM "{name}"'))}


def _uttt(*arguments):
    # The command runs an event loop of its own, so it needs another thread.
    with redirect_stdout(said := StringIO()), redirect_stderr(said), ThreadPoolExecutor(1) as thread:
        status = thread.submit(main, arguments).result()
    assert status == 0, said.getvalue()
