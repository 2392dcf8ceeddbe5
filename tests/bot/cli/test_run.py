"""`uttt run` and `uttt doctor`. Discord's API is replaced by a server on loopback."""

import asyncio
import logging
import re
import socket
import sqlite3
import ssl
import sys
import threading
from pathlib import Path
from subprocess import PIPE

import discord
import pytest
from aiohttp import web

from bot.cli import TRY_AGAIN, launch, main, serving
from bot.cli.launch import _Masking
from tests.bot.databases import query

TOKEN = "very.secret.token"


@pytest.fixture
def outages(monkeypatch):
    """The statuses with which the first requests are answered."""
    monkeypatch.setattr(serving, "FIRST_WAIT", 0.001)
    return []


@pytest.fixture(autouse=True)
async def api(environment, monkeypatch, outages):
    async def refuse(_request):
        if outages:
            return web.Response(status=outages.pop())
        return web.json_response({"message": "401: Unauthorized", "code": 0}, status=401)

    runner = web.ServerRunner(web.Server(refuse))
    await runner.setup()
    await web.SockSite(runner, listening := socket.create_server(("127.0.0.1", 0))).start()
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{listening.getsockname()[1]}")
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    yield runner
    await runner.cleanup()
    logging.getLogger("bot").setLevel(logging.NOTSET)


async def failure(capsys, status=2):
    assert await asyncio.to_thread(main, ["run"]) == status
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
        ("DISCORD_TOKEN", f"<{TOKEN}>", "Discord refused DISCORD_TOKEN"),
        ("UTTT_THINK_MS", "1.000", "UTTT_THINK_MS: 1.000 is ambiguous: write 1 or 1000"),
        ("UTTT_DATABASE", "notes.txt", "is damaged (file is not a database). `uttt restore FILE`"),
        ("UTTT_DATABASE", "${DATABASE_URL}", "UTTT_DATABASE: it refers to DATABASE_URL, which is not set"),
        ("UTTT_DATABASE", f"host=db password={TOKEN}", "UTTT_DATABASE must be a file path"),
        ("UTTT_DATABASE", f"uttt:{TOKEN}@db/uttt", "UTTT_DATABASE must be a file path"),
        ("UTTT_DATABASE", f"postgres:/uttt:a/{TOKEN}@db/uttt", "UTTT_DATABASE must be a file path"),
        ("UTTT_DATABASE", "$DATABASE_URL", "UTTT_DATABASE must be a file path"),
        ("UTTT_DATABASE", "uttt.db # my games", "UTTT_DATABASE: put the comment on a line of its own"),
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
    assert "cannot reach Discord" in await failure(capsys, TRY_AGAIN)


async def test_a_network_that_is_not_up_yet_is_waited_for(outages, capsys, caplog):
    outages += [503] * 3
    assert "Discord refused DISCORD_TOKEN" in await failure(capsys)
    assert caplog.text.count("Waiting") == 3
    assert f"The database {Path('uttt.db').absolute()} is new" in caplog.text


async def test_a_start_that_fails_after_the_login_is_not_repeated(monkeypatch, capsys, caplog):
    async def start(bot, _token):
        bot._connection.user = discord.Object(1)
        raise discord.GatewayNotFound

    monkeypatch.setattr(serving.Bot, "start", start)
    assert "cannot reach Discord" in await failure(capsys, TRY_AGAIN)
    assert "Waiting" not in caplog.text


async def test_an_untrusted_certificate_is_named_with_its_cure(monkeypatch, capsys, certificate):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate[0])
    async with await asyncio.start_server(lambda *_: None, "127.0.0.1", ssl=context) as server:
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setattr(discord.http.Route, "BASE", f"https://127.0.0.1:{port_of(server)}")
        assert "Install Certificates.command" in await failure(capsys)


async def test_the_hosts_proxy_is_used_and_its_password_is_not_shown(monkeypatch, capsys, caplog):
    async def refuse(reader, writer):
        asked.add(await reader.readline())
        writer.write(b"HTTP/1.1 403 Forbidden\r\n\r\n")
        writer.close()

    asked = set()
    async with await asyncio.start_server(refuse, "127.0.0.1") as proxy:
        monkeypatch.setenv("https_proxy", f"http://me:hunter2@127.0.0.1:{port_of(proxy)}")
        monkeypatch.setenv("no_proxy", "")
        monkeypatch.setattr(discord.http.Route, "BASE", base := f"https://127.0.0.1:{port_of(proxy)}")
        assert "hunter2" not in await failure(capsys, TRY_AGAIN) + caplog.text
    assert asked == {f"CONNECT {base.removeprefix('https://')} HTTP/1.1\r\n".encode()}


def port_of(server):
    return server.sockets[0].getsockname()[1]


async def test_an_old_sqlite_is_named(monkeypatch, capsys):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert "needs 3.35 or later" in await failure(capsys)


async def test_a_second_bot_is_refused_until_the_first_is_killed(capsys):
    holds = "import asyncio; from bot.storage.database import Database as D; d = D('uttt.db'); "
    holds += "asyncio.run(d.open(alone=True)); print(flush=True); input()"
    first = await asyncio.create_subprocess_exec(sys.executable, "-c", holds, stdin=PIPE, stdout=PIPE)
    try:
        await first.stdout.readline()
        assert "another bot is running on" in await failure(capsys, TRY_AGAIN)
        assert [await asyncio.to_thread(main, [each]) for each in ("doctor", "backup")] == [0, 0]
        assert "a bot is running on it" in capsys.readouterr().out
        assert await asyncio.to_thread(main, ["restore"]) == TRY_AGAIN
        capsys.readouterr()
    finally:
        first.kill()
        await first.wait()
    assert "Discord refused DISCORD_TOKEN" in await failure(capsys)


async def test_the_doctor_finds_a_health_port_that_another_program_has(monkeypatch, capsys):
    with socket.create_server(("127.0.0.1", 0)) as other:
        monkeypatch.setenv("UTTT_HEALTH_PORT", str(other.getsockname()[1]))
        assert await asyncio.to_thread(main, ["doctor"]) == 1
    assert "FAIL health port" in capsys.readouterr().out


def test_the_version_is_that_of_the_changelog(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    changelog = (Path(__file__).parents[3] / "CHANGELOG.md").read_text(encoding="utf-8")
    assert capsys.readouterr().out.split() == ["uttt", re.search(r"^## (\S+)", changelog, re.MULTILINE)[1]]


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
    monkeypatch.setattr(serving.Bot, "start", start)
    monkeypatch.setattr(launch, "STOP_WITHIN", 1)
    monkeypatch.setattr(launch.os, "_exit", lambda _: left.set())
    await asyncio.to_thread(main, ["run"])
    assert compiled == [True]
