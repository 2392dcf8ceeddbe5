"""The backups that the bot takes by itself, and putting one back."""

import asyncio
import os
import re
import shutil
import signal
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from bot import create_bot
from bot.cli import INTERRUPTED, main
from bot.errors import StartupError
from bot.storage import backups, copying
from bot.storage.database import Database
from tests.bot.databases import query
from tests.bot.world import DAY, HOUR, refused

pytestmark = pytest.mark.sqlite
daily = pytest.mark.settings(backups=7)


def taken():
    return sorted(Path().glob("*.backup"))


@daily
async def test_one_is_taken_each_day_whatever_the_restarts_and_seven_are_kept(world):
    await world.under_way()
    counts = []
    for _ in range(9):
        await world.wait(HOUR)
        counts.append(len(taken()))
        await world.wait(DAY - HOUR)
    assert counts == [1, 2, 3, 4, 5, 6, 7, 7, 7]
    await world.wait(HOUR)
    before = taken()
    await world.restart()
    await world.wait(HOUR)
    assert (taken(), query(before[0], "SELECT moves FROM matches")) == (before, [("55 51",)])
    assert list(Path().glob("*partial*")) == []


@pytest.mark.settings(backups=0)
async def test_the_host_can_turn_them_off(world):
    await world.wait(2 * DAY)
    assert taken() == []


@daily
async def test_none_is_taken_on_a_disk_that_it_could_fill(world, monkeypatch, logged_errors):
    with monkeypatch.context() as patch:
        usage = shutil.disk_usage(".")
        patch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=Path("uttt.db").stat().st_size))
        await world.wait(HOUR / 2)
    assert (taken(), "less than twice" in logged_errors.pop().getMessage()) == ([], True)
    await world.wait(HOUR)
    assert len(taken()) == 1


@daily
async def test_a_damaged_database_is_named_and_restored_and_its_game_goes_on(world, capsys):
    game = await world.under_way()
    await world.wait(HOUR)
    await world.stop()
    Path("uttt.db").write_bytes(damaged := Path("uttt.db").read_bytes()[:20_000])
    bot = create_bot()
    with pytest.raises(StartupError, match=f"is damaged .* `uttt restore` .* {taken()[0].name}"):
        await bot.db.open()
    await bot.close()
    assert await asyncio.to_thread(main, ["restore"]) == 0
    (kept,) = Path().glob("uttt.db.replaced.*[0-9]")
    assert (kept.read_bytes(), kept.name in capsys.readouterr().out) == (damaged, True)
    await world.restart()
    await world.tap(world.alice, game, "15")
    assert world.moves() == "55 51 15"


def damage_a_table(name):
    """Spoil the first pages of a table and its indexes, which leaves a database that still opens."""
    ((size,),) = query("uttt.db", "PRAGMA page_size")
    pages = query("uttt.db", "SELECT rootpage FROM sqlite_master WHERE tbl_name = ?", name)
    with Path("uttt.db").open("rb+") as file:
        for (page,) in pages:
            file.seek((page - 1) * size)
            file.write(b"\xff" * size)


async def test_a_running_bot_that_meets_damage_names_it_with_the_cure(world, logged_errors):
    await world.stop()
    damage_a_table("players")
    await world.restart()
    assert refused(await world.slash(world.alice, "play"), "Something went wrong")
    assert re.search(r"is damaged \(.*\). `uttt restore FILE`", str(logged_errors[0].exc_info[1]))
    logged_errors.clear()


@pytest.fixture
def stored(environment, migrated):
    return shutil.copy(migrated, Path("uttt.db"))


@pytest.mark.parametrize("name", ["missing.backup", "notes.txt"])
def test_a_restore_from_something_else_changes_nothing(stored, name):
    Path("notes.txt").write_text("These are notes, and long enough to be read as a database.")
    before = stored.read_bytes()
    assert main(["restore", name]) == 2
    assert (stored.read_bytes(), [*Path().glob("*replaced*"), *Path().glob("*partial*")]) == (before, [])


@pytest.mark.parametrize(("command", "status"), [(["backup", "new.backup"], 2), (["doctor"], 1)])
def test_a_command_that_meets_damage_names_the_backup_to_restore(stored, capsys, command, status):
    assert main(["backup"]) == 0
    damage_a_table("players")
    assert main(command) == status
    (backup,) = taken()
    assert re.search(f"is damaged .* `uttt restore` .* {backup.name}", "".join(capsys.readouterr()))


def test_backup_without_a_name_rotates_the_daily_ones_and_no_others(stored, monkeypatch):
    monkeypatch.setenv("UTTT_BACKUPS", "2")
    days = [datetime.now(UTC) - timedelta(days=count) for count in (3, 2, 1)]
    old = [
        backups.name_for(stored, *each) for each in zip(("format-0001", "daily", "daily"), days, strict=True)
    ]
    for each in old:
        each.touch()
    assert main(["backup"]) == 0
    assert ([each.exists() for each in old], len(taken())) == ([True, False, True], 3)


@pytest.mark.skipif(os.name == "nt", reason="needs SIGTERM")
def test_sigterm_during_a_backup_leaves_nothing(stored, monkeypatch):
    async def interrupted(*arguments):
        assert list(Path().glob("*.partial"))
        signal.raise_signal(signal.SIGTERM)
        await asyncio.sleep(60)

    monkeypatch.setattr(copying, "_verify", interrupted)
    assert main(["backup", "nightly.backup"]) == INTERRUPTED
    assert list(Path().glob("nightly*")) == []


@pytest.mark.parametrize("lose", [Path.unlink, lambda file: file.write_bytes(b"")])
def test_a_lost_database_is_not_begun_again_beside_its_backups(stored, lose, capsys):
    assert main(["backup"]) == 0
    lose(stored)
    assert (main(["doctor"]), "though it has daily backups" in capsys.readouterr().out) == (1, True)
    with pytest.raises(StartupError, match="though it has daily backups"):
        asyncio.run(Database(str(stored)).open())
    assert main(["restore"]) == 0


def test_a_restore_replaces_what_a_link_leads_to(stored):
    Path("volume").mkdir()
    stored.replace(real := Path("volume/real.db"))
    stored.symlink_to(real)
    assert main(["backup"]) == 0
    real.write_bytes(b"damaged")
    assert (main(["restore"]), stored.is_symlink(), query(real, "SELECT * FROM matches")) == (0, True, [])


def test_a_backup_dated_in_the_future_or_never_does_not_displace_a_new_one(stored, monkeypatch):
    monkeypatch.setenv("UTTT_BACKUPS", "1")
    for stamp in ("29990101-000000", "20269999-000000"):
        Path(f"uttt.db.daily.{stamp}.backup").touch()
    assert (main(["backup"]), main(["restore"])) == (0, 0)


@pytest.mark.parametrize("backups_kept", [0, 7])
async def test_the_copies_of_an_upgrade_and_a_restore_expire_and_the_hosts_own_stay(
    world, monkeypatch, backups_kept
):
    monkeypatch.setenv("UTTT_BACKUPS", str(backups_kept))
    ours = ["format-0006.20260101-000000.backup", "replaced.20260101-000000", "replaced.20260101-000000-wal"]
    theirs = ["monday.backup", "replaced.20260101-000000.keep", "format-0006.mine.backup"]
    for name in ours + theirs:
        Path(f"uttt.db.{name}").touch()
    await world.restart()
    await world.wait(7 * DAY - HOUR)
    assert all(Path(f"uttt.db.{name}").exists() for name in ours)
    await world.wait(2 * HOUR)
    assert [name for name in ours + theirs if Path(f"uttt.db.{name}").exists()] == theirs


@daily
async def test_daily_backups_expire_by_their_age_after_downtime(world):
    await world.wait(2 * DAY)
    await world.restart(downtime=30 * DAY)
    await world.wait(HOUR)
    assert len(taken()) == 1


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
@pytest.mark.parametrize(("before", "after"), [(None, 0o600), (0o644, 0o600), (0o640, 0o640)])
async def test_only_its_owner_reads_the_database_and_its_log(environment, before, after):
    if before:
        Path("uttt.db").touch()
        Path("uttt.db").chmod(before)
    await (db := Database("uttt.db")).open(alone=True)
    async with db.write(None) as tx:
        await tx.notes.set("a", "b")
    assert {Path(f"uttt.db{ending}").stat().st_mode & 0o777 for ending in ("", "-wal", "-shm")} == {after}
    await db.close()
