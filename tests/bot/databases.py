"""Looking into a database from outside the bot, and making empty ones on PostgreSQL."""

import asyncio
import os
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import count
from uuid import uuid4

from sqlalchemy import make_url

POSTGRES = os.environ.get("TEST_POSTGRES")


def query(database, sql, *parameters):
    if "://" not in str(database):
        with closing(sqlite3.connect(database)) as connection, connection:
            return connection.execute(sql, parameters).fetchall()
    numbers = count(1)
    with ThreadPoolExecutor(1) as thread:  # the test's own event loop may be running
        return thread.submit(
            asyncio.run, _fetch(database, re.sub(r"\?", lambda _: f"${next(numbers)}", sql), parameters)
        ).result()


async def _fetch(url, sql, parameters):
    import asyncpg

    connection = await asyncpg.connect(url)
    try:
        return [tuple(row) for row in await connection.fetch(sql, *parameters)]
    finally:
        await connection.close()


@contextmanager
def empty_postgres(like=None):
    """`like` is the URL of a database whose tables it is to have."""
    name = f"uttt_test_{uuid4().hex}"
    query(POSTGRES, f"CREATE DATABASE {name}" + (f" TEMPLATE {make_url(like).database}" if like else ""))
    try:
        yield make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)
    finally:
        query(POSTGRES, f"DROP DATABASE {name} WITH (FORCE)")
