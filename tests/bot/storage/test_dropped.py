"""Connections to PostgreSQL that break."""

import asyncio

import pytest

from benchmarks import relay
from bot.model.ladder import Rating
from bot.storage import locks
from bot.storage.database import READERS, WRITERS, Database
from bot.storage.engines import DatabaseError
from tests.bot.databases import query

OURS = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"


class Network:
    """It breaks a connection only once that is used, as a router does that has forgotten it."""

    def __init__(self):
        self.known, self.forgotten, self.breaks_after = set(), set(), None

    async def pump(self, source, forward):
        self.known.add(source)
        while (data := await source.read(1 << 16)) and source not in self.forgotten:
            forward(data)
            if self.breaks_after and data.endswith(self.breaks_after):
                self.breaks_after = None
                return


@pytest.fixture
def network(monkeypatch):
    monkeypatch.setattr(relay, "_pump", (made := Network()).pump)
    return made


@pytest.fixture
async def db(postgres, network):
    async with (between := relay.Relay(postgres)).listening():
        opened = Database(between.url)
        await opened.open()
        yield opened
        await opened.close()


async def add_one(db, lock=2):
    async with db.write(lock) as tx:
        await tx.ladder.add(1, Rating())


async def count(db):
    async with db.read() as tx:
        return len(await tx.ladder.ratings(1, 100))


@pytest.mark.parametrize("by", ["the server", "the network"])
async def test_connections_dropped_while_idle_cost_no_write_and_no_read(db, postgres, network, by):
    for _ in range(2):
        await asyncio.gather(*(add_one(db, lock) for lock in range(2, 2 + WRITERS)))
        counts = await asyncio.gather(*(count(db) for _ in range(READERS)))
        if by == "the server":
            query(postgres, f"SELECT pg_terminate_backend(pid) {OURS}")
        else:
            network.forgotten |= network.known
    assert counts == [2 * WRITERS] * READERS


async def test_a_commit_whose_answer_is_lost_is_reported_and_not_repeated(db, network):
    await add_one(db)
    network.breaks_after = b"COMMIT\0"
    with pytest.raises(DatabaseError):
        await add_one(db)
    await add_one(db)
    assert await count(db) == 3


async def test_a_write_whose_connection_breaks_halfway_leaves_nothing(db, network):
    async def add_two():
        async with db.write(2) as tx:
            await tx.ladder.add(1, Rating())
            network.forgotten |= network.known
            with pytest.raises(Exception, match="closed"):
                await tx.ladder.add(1, Rating())

    with pytest.raises(DatabaseError):
        await add_two()
    assert await count(db) == 0


async def test_a_write_that_gives_up_on_another_processs_lock_spoils_no_later_one(db, postgres, monkeypatch):
    monkeypatch.setattr(locks, "LOCK_TIMEOUT", 0.05)
    await add_one(db)
    other = Database(postgres)
    async with other.write(locks.EVERYWHERE):
        with pytest.raises(DatabaseError, match="lock timeout"):
            await add_one(db)
    await other.close()
    monkeypatch.undo()
    await add_one(db)
    assert await count(db) == 2
