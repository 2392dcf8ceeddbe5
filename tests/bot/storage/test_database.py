import logging
import shutil
import threading
import time

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bot.errors import StartupError
from bot.model.people import Result
from bot.storage import engines, locks, migrations
from bot.storage.database import Database
from bot.storage.engines import DatabaseError
from bot.storage.schema import metadata
from tests.bot.databases import query

NEXT_FORMAT = """
from alembic import op
revision, down_revision = "9999", {newest!r}
def upgrade():
    op.execute("DELETE FROM notes")
    {more}
"""


@pytest.fixture
async def db(database):
    opened = Database(database)
    await opened.open()
    yield opened
    await opened.close()


async def test_the_migrations_build_the_tables_that_the_code_expects(db):
    engine = engines.connect(db.url, 1)
    async with engine.connect() as connection:
        differences = await connection.run_sync(
            lambda each: compare_metadata(MigrationContext.configure(each), metadata)
        )
    await engine.dispose()
    assert differences == []


@pytest.mark.sqlite
async def test_sqlite_is_in_wal_mode_and_saves_durably(db, database):
    assert query(database, "PRAGMA journal_mode") == [("wal",)]
    async with db.write(None) as tx:
        assert (await tx.notes._connection.exec_driver_sql("PRAGMA synchronous")).scalar() == 2


async def test_a_result_cannot_be_stored_twice_and_the_transaction_leaves_nothing(db, database):
    async def store_twice():
        async with db.write(5) as tx:
            for _ in range(2):
                await tx.results.add(
                    Result(match_id=1, user_id=2, server_id=5, opponent_id=3, level=None, half_points=2)
                )

    with pytest.raises(DatabaseError, match=r"(?i)unique"):
        await store_twice()
    assert query(database, "SELECT * FROM results") == []


async def test_a_database_from_a_newer_release_is_refused_untouched(db, database):
    query(database, "UPDATE alembic_version SET version_num = '9999'")
    await db.close()
    if db.file:
        query(database, "PRAGMA journal_mode = DELETE")
    before = db.file and db.file.read_bytes()
    with pytest.raises(StartupError, match="newer release"):
        await db.open()
    assert (db.file and db.file.read_bytes()) == before
    assert query(database, "SELECT * FROM alembic_version") == [("9999",)]


@pytest.mark.parametrize("more", ["", "op.execute('SELECT * FROM nothing')"], ids=["works", "fails"])
async def test_an_upgrade_takes_a_backup_first_and_is_all_or_nothing(
    db, database, environment, tmp_path, monkeypatch, more
):
    query(database, "INSERT INTO notes VALUES ('kept', 'yes')")
    newest, scripts = migrations.formats()[0], shutil.copytree(migrations.SCRIPTS, tmp_path / "scripts")
    (scripts / "versions" / "9999_next.py").write_text(NEXT_FORMAT.format(newest=newest, more=more))
    monkeypatch.setattr(migrations, "SCRIPTS", scripts)
    if more:
        with pytest.raises(StartupError, match="nothing"):
            await db.open()
    else:
        await db.open()
    (backup,) = tmp_path.glob("*.backup")
    state = "SELECT version_num, (SELECT count(*) FROM notes) FROM alembic_version"
    assert query(backup, state) == [(newest, 1)]
    assert query(database, state) == [(newest, 1) if more else ("9999", 0)]


async def test_a_server_that_goes_silent_fails_one_write_and_not_all_later_ones(postgres, monkeypatch):
    monkeypatch.setattr(engines, "ANSWER_TIMEOUT", 2)
    db = Database(postgres)
    await db.open()
    with pytest.raises(DatabaseError, match="TimeoutError"):
        async with db.write(None) as tx:
            await tx.notes._connection.exec_driver_sql("SELECT pg_sleep(60)")
    async with db.write(None) as tx:
        assert await tx.shards.leases() == []
    await db.close()


async def test_a_copy_may_keep_its_transaction_idle_for_any_time(postgres):
    for bulk, limit in ((False, "1min"), (True, "0")):
        engine = engines.connect(engines.url_of(postgres), 1, bulk=bulk)
        async with engine.connect() as connection:
            await locks.begin_writing(connection, locks.NOWHERE)
            shown = await connection.exec_driver_sql("SHOW idle_in_transaction_session_timeout")
            assert shown.scalar() == limit
        await engine.dispose()


async def test_a_failed_open_leaves_no_thread_to_trip_over_the_closing_loop(tmp_path, caplog, monkeypatch):
    def dawdle(record):
        time.sleep(0.05)

    # The driver logs each step from its own thread, so this filter makes that thread lose the race.
    caplog.set_level(logging.DEBUG, "aiosqlite")
    monkeypatch.setattr(logging.getLogger("aiosqlite"), "filters", [dawdle])
    before = set(threading.enumerate())
    with pytest.raises(StartupError, match="unable to open database file"):
        await Database(str(tmp_path)).open()
    assert set(threading.enumerate()) <= before


@pytest.mark.sqlite
async def test_a_commit_gets_past_a_macs_drive_cache(database):
    await (db := Database(database)).open()
    async with db.write(1) as tx:
        assert (await tx.connection.exec_driver_sql("PRAGMA fullfsync")).scalar() == 1
    await db.close()
