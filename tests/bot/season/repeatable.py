"""Taking the host's speed out of a season, so that a seed always tells the same story on SQLite."""

import asyncio
import random
import sqlite3
from concurrent.futures import Future
from dataclasses import replace

import aiosqlite

from tests.bot.shortcuts import settle_quickly
from tests.bot.world import ignore_real_time
from uttt_ai import Engine

NO_DEADLINE_MS = 60_000
FEWER_NODES = 40  # the coach's searches are this many times shorter, and keep their proportions
FULL_STRENGTH_NODES = 10_000


class OneThreadLoop(asyncio.SelectorEventLoop):
    """Work for other threads is done at once, since threads would finish in any order."""

    def run_in_executor(self, executor, func, *args):
        future = Future()
        try:
            future.set_result(func(*args))
        except Exception as error:
            future.set_exception(error)
        return asyncio.wrap_future(future, loop=self)


def make_repeatable(patch, seed):
    random.seed(seed)
    _bound_searches_by_nodes(patch, random.Random(seed))
    _query_on_the_loop(patch)
    ignore_real_time(patch)
    settle_quickly(patch, idle=0.001)


def _bound_searches_by_nodes(patch, luck):
    analyse, choose = Engine.analyse, Engine.choose

    def analyse_by_nodes(engine, position, *, movetime_ms, nodes=None, **options):
        nodes = nodes // FEWER_NODES if nodes else FULL_STRENGTH_NODES
        return analyse(engine, position, movetime_ms=NO_DEADLINE_MS, nodes=nodes, **options)

    def choose_by_nodes(engine, position, level, **options):
        level = replace(level, nodes=min(level.nodes or FULL_STRENGTH_NODES, FULL_STRENGTH_NODES))
        return choose(engine, position, level, movetime_ms=NO_DEADLINE_MS, rng=luck)

    patch.setattr(Engine, "analyse", analyse_by_nodes)
    patch.setattr(Engine, "choose", choose_by_nodes)


def _query_on_the_loop(patch):
    async def execute(connection, function, *args, **kwargs):
        await asyncio.sleep(0)  # other tasks still get their turn at each query
        if args[:1] == ("PRAGMA synchronous = FULL",):
            args = ("PRAGMA synchronous = OFF",)  # only a power cut could tell, and it takes much time
        return function(*args, **kwargs)

    connect = sqlite3.connect  # which still happens in aiosqlite's thread
    patch.setattr(sqlite3, "connect", lambda *args, **kw: connect(*args, **kw | {"check_same_thread": False}))
    patch.setattr(aiosqlite.Connection, "_execute", execute)
