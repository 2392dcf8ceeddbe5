"""`uttt backup` and `uttt migrate`."""

import asyncio
import shutil
from pathlib import Path

import pytest

from bot.cli import main
from bot.storage import copying
from tests.bot.databases import query

STORED = Path(__file__).with_name("format-0001.sqlite")


def contents(database):
    """Its own tables are asked for, since it may be of an older format."""
    tables = query(
        database, "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    )
    return {name: sorted(query(database, f"SELECT * FROM {name}"), key=repr) for (name,) in tables}


async def uttt(*words):
    return await asyncio.to_thread(main, list(map(str, words)))


async def test_a_backup_taken_while_the_bot_writes_is_restored_and_plays_on(world, tmp_path, monkeypatch):
    await world.win(world.alice, world.bob)
    game = await world.start()
    await world.tap(world.alice, game, "55")
    async with world.bot.db.write(None) as tx:
        await tx.servers.erase(world.guild.id)  # under way, so not in the backup
        assert await uttt("backup", tmp_path / "safe.db") == 0
    assert world.query("SELECT * FROM matches") == []

    world.database = str(tmp_path / "restored.db")
    assert await uttt("migrate", "--from", tmp_path / "safe.db", "--to", world.database) == 0
    monkeypatch.setenv("UTTT_DATABASE", world.database)
    await world.restart()
    await world.tap(world.bob, game, "51")
    assert world.moves(2) == "55 51"
    assert "alice · **1010**" in (await world.slash(world.bob, "leaderboard")).text


def test_moving_to_postgresql_and_back_changes_nothing(environment, postgres, monkeypatch, capsys):
    shutil.copy(STORED, "uttt.db")
    query("uttt.db", "UPDATE sqlite_sequence SET seq = 50 WHERE name = 'matches'")
    assert main(["migrate", "--to", postgres]) == 0
    assert "verified it: 4 games" in capsys.readouterr().out
    assert main(["migrate", "--to", postgres]) == 2
    assert "in use already" in capsys.readouterr().err
    monkeypatch.setenv("UTTT_DATABASE", postgres)
    assert (main(["doctor"]), "writable, 4 games" in capsys.readouterr().out) == (1, True)
    assert main(["backup", "back.db"]) == 0
    assert contents("back.db") == contents("uttt.db")
    assert query(postgres, "SELECT nextval('matches_id_seq')") == [(51,)]


def test_a_copy_that_differs_is_not_kept(environment, monkeypatch, capsys):
    shutil.copy(STORED, "uttt.db")
    batches = copying._batches

    async def one_row_short(connection, table):
        async for rows in batches(connection, table):
            yield rows[1:] if "moved" in str(connection.engine.url) else rows

    monkeypatch.setattr(copying, "_batches", one_row_short)
    assert main(["migrate", "--to", "moved.db"]) == 2
    assert ("differs" in capsys.readouterr().err, contents("moved.db")) == (True, {})


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["backup", "uttt.db"], "exists already"),
        (["backup", "nowhere/safe.db"], "No such file"),
        (["migrate", "--to", "uttt.db"], "same database"),
        (["migrate", "--from", "missing.db", "--to", "new.db"], "there is no database at"),
        (["migrate", "--to", "mysql://me:secret@localhost/x"], "a postgresql:// URL"),
    ],
)
def test_bad_input_is_one_line_and_loses_nothing(environment, capsys, words, cause):
    shutil.copy(STORED, "uttt.db")
    assert main(words) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert (cause in line, "secret" in line) == (True, False)
    assert Path("uttt.db").read_bytes() == STORED.read_bytes()
