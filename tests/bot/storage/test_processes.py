"""Real processes on one database. Those with two of them need PostgreSQL."""

import asyncio
import os
import random
import signal
import sys
import time

import pytest

from benchmarks import kills
from benchmarks.crowd import GAMES_PER_SERVER, seed_games
from bot.service.context import Context
from bot.settings import Settings
from bot.storage.database import Database
from tests.bot.databases import query
from tests.bot.world import until

ON_SHARD_1, ON_SHARD_0 = 0, GAMES_PER_SERVER  # numbers of games, by their server


def now():
    return round(time.time() * 1000)


async def seed(database, numbers, **options):
    db = Database(database)
    await db.open()
    matches = await seed_games(Context(db, Settings(), "gone", now()), numbers, random.Random(1), **options)
    await db.close()
    return matches


class Worker:
    def __init__(self, process):
        self.process, self.lines = process, []
        self.listening = asyncio.create_task(self._listen())

    async def _listen(self):
        async for line in self.process.stdout:
            self.lines.append(line.decode().strip())

    def click(self, match, move):
        button = f"uttt:move:{match.id}:{match.revision}:{move}"
        line = f"{match.mover_id} {match.lock} {match.home_id} {match.message.id} {button}\n"
        self.process.stdin.write(line.encode())

    def count(self, word):
        return sum(line.startswith(word) for line in self.lines)


@pytest.fixture
async def start(environment):
    workers = []

    async def start(database, search_pause=0, **settings):
        settings = {"database": database, "heartbeat_seconds": 1, "table_mb": 1} | settings
        variables = {f"UTTT_{name.upper()}": str(value) for name, value in settings.items()}
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.bot.storage.worker", str(search_pause)),
            env=os.environ | variables,
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
        )
        workers.append(worker := Worker(process))
        await until(lambda: "ready" in worker.lines)
        return worker

    yield start
    for worker in workers:
        if worker.process.returncode is None:
            worker.process.kill()
        await worker.process.wait()
        await worker.listening


async def test_on_sigterm_the_bot_finishes_what_it_has_accepted(start, database):
    matches = await seed(database, range(10))
    worker = await start(database)
    for match in matches:
        worker.click(match, match.position.legal_moves[0])
    await until(lambda: worker.count("answer") == 10)
    worker.process.send_signal(signal.SIGTERM)
    assert await worker.process.wait() == 0
    await worker.listening
    assert worker.count("edit") == 10
    assert query(database, "SELECT DISTINCT revision, shown = look FROM matches") == [(2, True)]


async def test_two_processes_on_one_shard_make_one_move_and_fire_each_deadline_once(start, postgres):
    matches = await seed(postgres, range(30))
    pair = await asyncio.gather(*(start(postgres, shards=1, shard_ids=0) for _ in range(2)))
    for match in matches:
        for worker in pair:
            worker.click(match, match.position.legal_moves[0])
    await until(lambda: sum(worker.count("answer") for worker in pair) == 60)
    await until(lambda: query(postgres, "SELECT DISTINCT revision FROM matches") == [(2,)])
    await until(lambda: query(postgres, "SELECT * FROM matches WHERE shown < look") == [])
    query(postgres, "UPDATE matches SET deadline = ?, due_at = ?", *[now() + 500] * 2)
    await until(lambda: query(postgres, "SELECT DISTINCT status FROM matches") == [("finished",)])
    assert query(postgres, "SELECT DISTINCT revision, reason FROM matches") == [(3, "timeout")]
    assert query(postgres, "SELECT DISTINCT wins + losses FROM ratings") == [(1,)]
    assert query(postgres, "SELECT count(*) FROM results") == [(60,)]
    assert [worker.count("refusal") for worker in pair] == [0, 0]  # a double tap adds no message


async def test_a_dead_processs_ai_turn_and_later_its_deadlines_are_taken_over(start, postgres):
    (thinking,) = await seed(postgres, [ON_SHARD_1], level="hard")
    (waiting,) = await seed(postgres, [ON_SHARD_1 + 1])
    (elsewhere,) = await seed(postgres, [ON_SHARD_0], level="hard")
    doomed, heir = await asyncio.gather(
        start(postgres, search_pause=600, shards=2, shard_ids=1), start(postgres, shards=2, shard_ids=0)
    )

    def stored(match):
        return query(postgres, "SELECT revision, status FROM matches WHERE id = ?", match.id)[0]

    await until(lambda: doomed.count("search") == 1 and stored(elsewhere)[0] == 2)
    assert (heir.count("search"), stored(thinking)[0]) == (1, 1)
    doomed.process.kill()
    await doomed.process.wait()

    # The clocks are real here, so time passes by moving what is stored.
    query(postgres, "UPDATE matches SET think_at = ?, due_at = ? WHERE id = ?", now(), now(), thinking.id)
    query(postgres, "UPDATE matches SET deadline = ?, due_at = ? WHERE id = ?", now(), now(), waiting.id)
    await until(lambda: f"edit {thinking.message.id}" in heir.lines and stored(thinking)[0] == 2)
    assert (heir.count("search"), stored(waiting)) == (2, (1, "running"))  # nobody can click there

    two_hours_ago = now() - 7_200_000
    overdue = "UPDATE matches SET turn_at = ?, deadline = ?, due_at = ? WHERE id = ?"
    query(postgres, overdue, two_hours_ago, *[two_hours_ago + 500] * 2, waiting.id)
    query(postgres, "UPDATE shards SET alive_at = ? WHERE shard_id = 1", two_hours_ago)
    await until(lambda: f"edit {waiting.message.id}" in heir.lines)
    assert stored(waiting) == (2, "finished")
    assert query(postgres, "SELECT shard_id FROM shards WHERE adopted_at > 0") == [(1,)]
    assert query(postgres, "SELECT * FROM results") == []  # nobody could have moved


@pytest.mark.sweep
@pytest.mark.parametrize("count", [1, 4])
def test_a_few_kills_at_random_moments_lose_nothing(environment, count):
    found = kills.kills(count, lambda *_: None)
    assert (found.faults, found.moves_seen > 0) == ([], True)


@pytest.mark.sqlite
async def test_the_check_after_a_kill_finds_each_kind_of_fault(database):
    first, second = await seed(database, range(2))
    query(database, "UPDATE matches SET status = 'finished', look = look + 1 WHERE id = ?", second.id)
    assert kills.check(database, {first.id: first.moves + " 55"}, recovered=True) == [
        "a move is lost in game 1",
        "a result is missing or counted twice: 2",
        "a game is stuck after a restart: 2",
    ]
