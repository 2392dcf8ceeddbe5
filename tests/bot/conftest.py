import asyncio
import logging
import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import simcord
import trustme

from bot import create_bot, features
from bot.storage import engines
from bot.storage.database import Database
from tests.bot.databases import POSTGRES, empty_postgres
from tests.bot.shortcuts import shortcuts
from tests.bot.world import World, ignore_real_time
from uttt_ai import warm_up
from uttt_ai.coach import candidates, verdict

features.setups()  # tests of the service need the features' tables and hooks, though they build no bot


@pytest.fixture
def environment(monkeypatch, tmp_path):
    """No settings of the developer's own, and a folder with no `.env`."""
    for name in list(os.environ):
        if name.startswith(("UTTT_", "DISCORD_")) and name != "UTTT_CACHE_DIR":
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def database(tmp_path, request):
    """An empty database: a SQLite file, or one on the server that TEST_POSTGRES names."""
    if POSTGRES and not request.node.get_closest_marker("sqlite"):
        is_for_a_bot = "world" in request.fixturenames and "postgres" not in request.fixturenames
        return request.getfixturevalue("postgres_with_tables" if is_for_a_bot else "postgres")
    return str(tmp_path / "uttt.db")


@pytest.fixture
def postgres():
    if not POSTGRES:
        pytest.skip("set TEST_POSTGRES to the URL of a PostgreSQL server")
    with empty_postgres() as url:
        yield url


@pytest.fixture
def certificate(tmp_path):
    """The files of a certificate for 127.0.0.1 with its key, and of the authority that signed it."""
    authority = trustme.CA()
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "server.pem")
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    return tmp_path / "server.pem", tmp_path / "authority.pem"


@pytest.fixture
def logged_errors():
    """The bot answers its own errors, so a test fails on any that it logs, unless it clears this list."""
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = records.append
    logging.getLogger().addHandler(handler)
    yield records
    logging.getLogger().removeHandler(handler)
    assert [logging.Formatter().format(record) for record in records] == []


def make_tables(database):
    """It is done once, since it would otherwise take a third of each test's time."""

    async def make():
        db = Database(str(database))
        await db.open()
        await db.close()

    with ThreadPoolExecutor(1) as thread:  # a test's own event loop may be running
        thread.submit(asyncio.run, make()).result()
    return database


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    return make_tables(tmp_path_factory.mktemp("migrated") / "uttt.db")


@pytest.fixture(scope="session")
def migrated_postgres():
    with empty_postgres() as url:
        yield make_tables(url)


@pytest.fixture
def postgres_with_tables(migrated_postgres):
    with empty_postgres(like=migrated_postgres) as url:
        yield url


@pytest.fixture(scope="session", autouse=True)
def quickly():
    with shortcuts():
        yield


@pytest.fixture
def unsynced(monkeypatch):
    """SQLite does not wait for the disk. Only a power cut could tell, and it takes much of a test's time."""
    monkeypatch.setattr(engines, "_PRAGMAS", (*engines._PRAGMAS, "synchronous = OFF"))


@pytest.fixture
async def world(environment, logged_errors, monkeypatch, unsynced, database, migrated, request):
    """Mark a test `settings(name=value)` to change `UTTT_NAME`."""
    chosen = {"think_ms": 20, "table_mb": 1, "heartbeat_seconds": 60, "backups": 0, "database": database}
    for marker in request.node.iter_markers("settings"):
        chosen |= marker.kwargs
    for name, value in chosen.items():
        monkeypatch.setenv(f"UTTT_{name.upper()}", str(value))
    if "://" not in database and not Path(database).exists():
        shutil.copy(migrated, database)
    warm_up()
    ignore_real_time(monkeypatch)
    env = simcord.Env(create_bot(), settle_timeout=60)
    await env.start()
    world = World(env, database)
    yield world
    await world.stop()
    await env.shutdown()
    env.raise_errors()


@pytest.fixture
def hold(monkeypatch):
    """Keeps a real function waiting in its thread. Gives an event for its start, and one to let it go."""
    started, release = threading.Event(), threading.Event()

    def hold(owner, name):
        real = getattr(owner, name)

        def held(*args, **kwargs):
            started.set()
            release.wait()
            return real(*args, **kwargs)

        monkeypatch.setattr(owner, name, held)
        return started, release

    yield hold
    release.set()


@pytest.fixture
def quick_coach(monkeypatch):
    """Short searches that only their nodes bound, so that any host finds the same."""
    monkeypatch.setattr(verdict, "JUDGE_NODES", 10_000)
    monkeypatch.setattr(verdict, "JUDGE_MS", 60_000)
    monkeypatch.setattr(candidates, "ROUND_NODES", 5000)
    monkeypatch.setattr(candidates, "ROUND_MS", 60_000)
