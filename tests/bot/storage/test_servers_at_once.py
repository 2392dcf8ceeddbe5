"""On PostgreSQL, one process writes for several servers at once."""

import asyncio
import random
from contextlib import AsyncExitStack
from dataclasses import replace

import pytest

from benchmarks.crowd import GAMES_PER_SERVER, seed_games
from bot.errors import PlayerError
from bot.features.people.service import preferences
from bot.features.puzzles.service import puzzles
from bot.model.people import Notices, Person, Player
from bot.model.shards import ShardSet
from bot.service import deadlines, downtime, messages
from bot.service.context import Context, Origin, Request
from bot.service.games import challenges, choices, moves, starts
from bot.settings import ADAPTIVE, Settings
from bot.storage.database import WRITERS, Database
from tests.bot.databases import query
from tests.bot.world import LOST_AT_41
from uttt import Side

NOW, ALICE, ONE, OTHER = 1_800_000_000_000, 77, 1 << 22, 2 << 22
SHARDS = ShardSet(1, (0,))
WAITING = """
    SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'
"""


@pytest.fixture
async def context(environment, logged_errors, postgres):
    db = Database(postgres)
    await db.open()
    yield Context(db, Settings(), "test", NOW)
    await db.close()


def request_in(context, server_id, user_id=ALICE, **facts):
    origin = Origin(channel_id=server_id + 1, guild_id=server_id, server_id=server_id)
    return Request(**vars(context), actor=Person(user_id, "name", "name"), origin=origin, **facts)


async def move_in(context, match, server_id=None, **facts):
    request = request_in(context, server_id or match.lock, match.mover_id, **facts)
    await moves.move(request, match.id, match.revision, match.position.legal_moves[0])


async def behind(context, database, lock, *calls):
    """Let the calls get as far as they can while `lock` is held, and return what each gives or raises."""
    async with context.db.write(lock):
        tasks = [asyncio.create_task(call) for call in calls]
        while query(database, WAITING)[0][0] + sum(task.done() for task in tasks) < len(tasks):
            await asyncio.wait(tasks, timeout=0.02)
    return await asyncio.gather(*tasks, return_exceptions=True)


async def test_a_held_server_with_a_long_line_holds_up_nobody_else(context, postgres):
    *held, free = await seed_games(context, range(GAMES_PER_SERVER + 1), random.Random(1), longest=9)
    assert len(held) > WRITERS
    async with context.db.write(ONE) as tx:
        await tx.matches.save(held[0])
        waiting = asyncio.gather(*(move_in(context, match) for match in held))
        await move_in(context, free)
        await messages.all_shown(context, {each.id: each.message.version for each in (held[0], free)})
        await choices.change(request_in(context, OTHER), side="o")
        await preferences.change(request_in(context, OTHER), notices=next(iter(Notices)))
        assert query(postgres, "SELECT id FROM matches WHERE revision = 2") == [(free.id,)]
    await waiting
    assert query(postgres, "SELECT DISTINCT revision FROM matches") == [(2,)]


@pytest.mark.parametrize("obstacle", ["a connection", "a refund", "the server that it comes from"])
async def test_a_click_in_time_beats_its_deadline_though_it_waits_for(context, postgres, obstacle):
    await downtime.resume(context, SHARDS, {})
    (match,) = await seed_games(context, range(1), random.Random(1), longest=9, clock="1h")
    in_time, refunded, clicks = context.at(match.deadline - 1), asyncio.Event(), []

    async def click_just_ahead(losing):
        held, options = {
            "a connection": (range(OTHER, OTHER + WRITERS), {}),
            "a refund": ([], {"refund_downtime": refunded.wait}),
            "the server that it comes from": ([OTHER], {"server_id": OTHER}),
        }[obstacle]
        for lock in held:
            await holding.enter_async_context(context.db.write(lock))
        clicks.append(asyncio.create_task(move_in(in_time, match, **options)))
        await asyncio.sleep(0)
        clicks.append(asyncio.create_task(holding.aclose()))
        refunded.set()
        return losing

    async with AsyncExitStack() as holding:
        await deadlines.fire_due(context.at(match.deadline + 1), SHARDS, SHARDS, click_just_ahead)
        await asyncio.gather(*clicks)
    assert query(postgres, "SELECT revision, status FROM matches") == [(2, "running")]


async def test_the_limit_on_someones_games_holds_across_servers(context, postgres, monkeypatch):
    monkeypatch.setattr(challenges, "MAX_RUNNING", 1)
    asked = (starts.play(request_in(context, each), "easy", challenges.Terms()) for each in (ONE, OTHER))
    answers = await behind(context, postgres, ALICE, *asked)
    assert sum(isinstance(each, PlayerError) for each in answers) == 1
    assert query(postgres, "SELECT count(*) FROM matches") == [(1,)]


async def test_two_games_that_end_at_once_both_count_for_their_player(context, postgres):
    requests = [request_in(context, each) for each in (ONE, OTHER)]
    games = [await starts.play(each, ADAPTIVE, challenges.Terms(side=Side.X)) for each in requests]
    query(postgres, "UPDATE matches SET moves = ?", " ".join(LOST_AT_41.split()[:20]))
    ending = (moves.resign(request, game.id) for request, game in zip(requests, games, strict=True))
    await behind(context, postgres, ALICE, *ending)
    assert query(postgres, "SELECT adaptive_games FROM players") == [(2,)]


async def test_a_puzzle_waits_for_its_solver_and_for_the_server_whose_table_it_joins(context, postgres):
    other_process = replace(context, db=Database(postgres))
    for lock in (ALICE, ONE):
        async with other_process.db.write(lock):
            opening = asyncio.create_task(puzzles.open_puzzle(request_in(context, ONE), None))
            while query(postgres, WAITING) == [(0,)]:
                assert not (await asyncio.wait([opening], timeout=0.02))[0]
        await opening
    await other_process.db.close()


async def test_a_player_is_not_saved_without_their_lock(context):
    with pytest.raises(RuntimeError, match="without their lock"):
        async with context.db.write(ONE) as tx:
            await tx.people.save(Player(user_id=ALICE))
