"""`uttt run` and `uttt doctor`. Discord's API is replaced by a server on loopback."""

import asyncio
import logging
import socket
import threading
from pathlib import Path

import discord
import pytest
from aiohttp import web

from bot.cli import launch, main
from bot.cli.launch import _Masking
from tests.bot.databases import query

TOKEN = "very.secret.token"


@pytest.fixture(autouse=True)
async def api(environment, monkeypatch):
    async def refuse(_request):
        return web.json_response({"message": "401: Unauthorized", "code": 0}, status=401)

    runner = web.ServerRunner(web.Server(refuse))
    await runner.setup()
    await web.SockSite(runner, listening := socket.create_server(("127.0.0.1", 0))).start()
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{listening.getsockname()[1]}")
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    yield runner
    await runner.cleanup()
    logging.getLogger("bot").setLevel(logging.NOTSET)


async def failure(capsys):
    assert await asyncio.to_thread(main, ["run"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert TOKEN not in line
    return line


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("DISCORD_TOKEN", "", "DISCORD_TOKEN is not set"),
        ("DISCORD_TOKEN", TOKEN, "Discord refused DISCORD_TOKEN"),
        ("DISCORD_TOKEN", f"{TOKEN} copied", "has a space"),
        ("UTTT_THREADS", "0", "UTTT_THREADS: Input should be greater than or equal to 1"),
        ("UTTT_DATABASE", "notes.txt/uttt.db", "cannot write to the database"),
        ("UTTT_DATABASE", "notes.txt", "file is not a database"),
        ("UTTT_DATABASE", ".", "cannot write to the database"),
        ("UTTT_DATABASE", ":memory:", "would lose every game"),
    ],
)
async def test_a_start_that_fails_says_why_in_one_line(monkeypatch, capsys, name, value, cause):
    Path("notes.txt").write_text("These are notes, and must stay as they are.")
    monkeypatch.setenv(name, value)
    assert cause in await failure(capsys)
    assert Path("notes.txt").read_text().startswith("These are notes")


async def test_without_a_connection_it_says_so(api, capsys):
    await api.cleanup()
    assert "cannot reach Discord" in await failure(capsys)


def test_the_log_masks_the_token():
    assert _Masking(TOKEN).format(logging.makeLogRecord({"msg": f"got {TOKEN}"})).endswith("got [token]")


async def test_the_doctor_passes_a_sound_installation_and_creates_nothing(capsys):
    assert await asyncio.to_thread(main, ["doctor"]) == 0
    printed = capsys.readouterr().out
    assert ([line[:2] for line in printed.splitlines()], TOKEN in printed, list(Path().iterdir())) == (
        ["ok"] * 5,
        False,
        [],
    )


async def test_the_doctor_names_each_fault(monkeypatch, capsys):
    Path("uttt.db").write_text("not a database at all, but long enough to be read")
    monkeypatch.delenv("DISCORD_TOKEN")
    assert await asyncio.to_thread(main, ["doctor"]) == 1
    assert [line.partition(":")[0] for line in capsys.readouterr().out.splitlines() if "FAIL" in line] == [
        "FAIL token",
        "FAIL database",
    ]


async def test_the_doctor_finds_an_empty_database_where_no_table_can_be_made(postgres, monkeypatch, capsys):
    monkeypatch.setenv("UTTT_DATABASE", postgres)
    assert await asyncio.to_thread(main, ["doctor"]) == 0
    assert query(postgres, "SELECT * FROM pg_tables WHERE schemaname = 'public'") == []
    query(postgres, "DROP SCHEMA public")
    assert await asyncio.to_thread(main, ["doctor"]) == 1
    assert "FAIL database" in capsys.readouterr().out


async def test_a_stop_does_not_wait_for_the_compiler(monkeypatch):
    async def start(_bot, _token):
        asyncio.current_task().cancel()
        await asyncio.to_thread(lambda: compiled.append(left.wait(60)))

    left, compiled = threading.Event(), []
    monkeypatch.setattr(launch.Bot, "start", start)
    monkeypatch.setattr(launch, "STOP_WITHIN", 1)
    monkeypatch.setattr(launch.os, "_exit", lambda _: left.set())
    await asyncio.to_thread(main, ["run"])
    assert compiled == [True]
