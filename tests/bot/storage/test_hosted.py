"""PostgreSQL as a hosting service hands it out: with options in its URL, TLS and PgBouncer."""

import os
import shutil
import socket
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from sqlalchemy import make_url

from benchmarks import trips
from benchmarks.load import open_hall
from benchmarks.relay import Relay
from bot.errors import StartupError, TryAgainError
from bot.storage.database import Database
from tests.bot.databases import query

pytestmark = pytest.mark.needs("asyncpg")
PGBOUNCER = shutil.which("pgbouncer", path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))
POOLING = """
[databases]
* = host={host} port={port} user={user}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {listen_port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
client_tls_sslmode = require
client_tls_key_file = {certificate}
client_tls_cert_file = {certificate}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        return listening.getsockname()[1]


@pytest.fixture
def pooled(postgres, certificate):
    """The URL of a PgBouncer that takes only TLS, and changes its server connection for each transaction."""
    if not PGBOUNCER:
        pytest.skip("needs PgBouncer")
    url, port = make_url(postgres), free_port()
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)  # it refuses to run as root, so another user may have to read this
        server = {"host": url.host or url.query["host"], "port": url.port or 5432, "user": url.username}
        config = POOLING.format(**server, listen_port=port, certificate=shutil.copy(certificate[0], folder))
        Path(folder, "pgbouncer.ini").write_text(config)
        command = [PGBOUNCER, "-u", "postgres"] if os.getuid() == 0 else [PGBOUNCER]
        with subprocess.Popen(
            [*command, f"{folder}/pgbouncer.ini"], stderr=(log := Path(folder, "log")).open("w")
        ) as process:
            while "process up" not in log.read_text():
                with pytest.raises(subprocess.TimeoutExpired):
                    process.wait(0.02)
            yield f"postgres://{url.username}@127.0.0.1:{port}/{url.database}"
            process.terminate()


@pytest.fixture
def database(pooled, certificate):
    return f"{pooled}?sslmode=verify-full&sslrootcert={certificate[1]}"


async def test_a_game_is_played_through_pgbouncer(world):
    game = await world.win(world.alice, world.bob)
    await world.restart()
    assert "wins" in game.text
    assert f"**1.** {world.alice.name}" in (await world.slash(world.bob, "leaderboard")).text


@pytest.mark.parametrize("way", ["direct", "pgbouncer"])
async def test_an_untimed_move_takes_at_most_six_round_trips(environment, postgres, database, way):
    relay = Relay(postgres if way == "direct" else database)
    async with relay.listening(), open_hall(0, lambda *_: None, relay.url) as hall:
        await hall.bot.scheduler.stop()
        assert 1 <= await trips.count(hall, relay, await trips.untimed(hall, 40)) <= 6


async def opened(url):
    db = Database(url)
    try:
        await db.open()
        async with db.read() as tx:
            return (await tx.notes._connection.exec_driver_sql("SHOW application_name")).scalar()
    finally:
        await db.close()


@pytest.mark.parametrize(
    "options",
    [
        "sslmode=require&pgbouncer=true&connect_timeout=5&keepalives_idle=30",
        "ssl=require&channel_binding=prefer",
        "sslmode=require&channel_binding=require&sslrootcert={authority}",
    ],
)
async def test_the_options_of_a_hosted_url_work(pooled, certificate, options):
    assert (
        await opened(f"{pooled}?application_name=ours&{options.format(authority=certificate[1])}") == "ours"
    )


@pytest.mark.parametrize("options", ["sslmode=require&channel_binding=require", "sslrootcert=system"])
async def test_a_url_that_guards_against_impostors_refuses_an_unknown_certificate(pooled, options):
    with pytest.raises(StartupError, match="certificate verify failed") as raised:
        await opened(f"{pooled}?{options}")
    assert not isinstance(raised.value, TryAgainError)


async def test_the_server_gets_options_and_names_one_that_it_does_not_know(postgres):
    given = make_url(postgres).update_query_dict
    assert await opened(given({"options": "-c application_name=ours"}).render_as_string(False)) == "ours"
    with pytest.raises(StartupError, match="no_such_option"):
        await opened(given({"no_such_option": "1"}).render_as_string(False))


@pytest.mark.parametrize(("password", "error"), [("hunter2", TryAgainError), ("a@hunter2", StartupError)])
async def test_a_server_that_is_down_is_worth_another_try_and_no_password_is_shown(password, error):
    with pytest.raises(error) as raised:
        await opened(f"postgresql://me:{password}@127.0.0.1:{free_port()}/uttt?password=hunter2")
    assert (type(raised.value), "hunter2" in str(raised.value)) == (error, False)


async def test_the_address_in_a_urls_options_overrides_its_own(postgres):
    url = make_url(postgres)
    overridden = url.set(username="nobody", database="elsewhere").update_query_dict(
        {"user": url.username, "dbname": url.database, "timeout": "10"}
    )
    await opened(overridden.render_as_string(False))
    assert query(postgres, "SELECT count(*) FROM matches") == [(0,)]


@pytest.mark.parametrize(
    ("options", "error", "named"),
    [
        ("host={folder}", TryAgainError, "cannot reach"),
        ("host={folder}:5432&host={folder}:5433", TryAgainError, "cannot reach"),
        ("host={folder}&port=abc", StartupError, "bad host, port"),
        ("host={folder}&sslrootcert=missing.pem", StartupError, "names missing.pem"),
    ],
)
async def test_a_socket_that_is_not_there_yet_is_told_from_a_bad_option(tmp_path, options, error, named):
    with pytest.raises(error, match=named):
        await opened(f"postgresql://me@/uttt?{options.format(folder=tmp_path)}")
