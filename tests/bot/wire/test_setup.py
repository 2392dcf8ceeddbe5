"""`uttt setup` and `uttt doctor --online`, against the stand-in."""

import asyncio
import io
import os
import select
import socket
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.standin import TOKEN, redirected
from bot.cli import INTERRUPTED, TRY_AGAIN, launch, main, setup
from bot.cli.application import DESCRIPTION
from bot.envfile import read_env_file
from bot.ui.links import PERMISSIONS
from bot.workers.connections import pause_before_connecting

ENV = Path(".env")
MANAGE_ROLES = 1 << 28


@pytest.fixture
def uttt(environment, standin, monkeypatch, capsys):
    """Run a command with these lines as its input. Returns its status, and all that it printed."""

    async def run(command, *lines):
        typed = "".join(f"{line}\n" for line in lines).encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
        status = await asyncio.to_thread(main, command.split())
        printed = capsys.readouterr()
        assert TOKEN not in printed.out + printed.err
        assert len(printed.err.strip().splitlines()) <= 1
        return status, printed.out + printed.err

    return run


def writes(standin):
    return [call.body for call in standin.calls if call.body is not None]


def asked_by(standin, install):
    return standin.state.application["integration_types_config"][install]["oauth2_install_params"]


async def test_a_new_application_is_set_up_once_and_its_links_are_printed(uttt, standin):
    status, printed = await uttt("setup", f" Bot {TOKEN} ", "n")
    assert (status, read_env_file(ENV)) == (0, {"DISCORD_TOKEN": TOKEN})
    assert os.name == "nt" or stat.S_IMODE(ENV.stat().st_mode) == 0o600
    assert asked_by(standin, "0") == {
        "scopes": ["applications.commands", "bot"],
        "permissions": "343597419520",
    }
    application = standin.state.application
    assert (application["description"], len(application["icon"])) == (DESCRIPTION, 32)
    assert ("View Channel, Send Messages" in printed, "May I" in printed) == (True, False)
    assert "client_id=1&scope=bot+applications.commands&permissions=343597419520" in printed
    assert "client_id=1&scope=applications.commands&integration_type=1" in printed
    standin.calls.clear()
    status, printed = await uttt("setup", "", "n")
    assert (status, "set up already" in printed, writes(standin), list(Path().iterdir())) == (
        0,
        True,
        [],
        [ENV],
    )


@pytest.mark.parametrize("answer", ["y", "", None])
async def test_what_the_host_has_set_is_replaced_only_after_a_yes(uttt, standin, answer):
    own = {"oauth2_install_params": {"scopes": ["bot"], "permissions": str(MANAGE_ROLES)}}
    before = {"integration_types_config": {"0": own}, "description": "Ours", "icon": "a" * 32}
    before |= {"interactions_endpoint_url": "https://example.org/bot"}
    standin.state.application = dict(before)
    _, printed = await uttt("setup", TOKEN, *([] if answer is None else [answer] * 4))
    assert (printed.count("May I"), "As it stands, no command" in printed) == (4, answer != "y")
    after = standin.state.application
    assert [after[name] != value for name, value in before.items()] == [answer == "y"] * 4
    if answer == "y":
        assert int(asked_by(standin, "0")["permissions"]) == PERMISSIONS.value | MANAGE_ROLES
        assert (asked_by(standin, "1")["scopes"], after["interactions_endpoint_url"]) == (
            ["applications.commands"],
            None,
        )


@pytest.mark.parametrize(
    ("before", "after", "encoding"),
    [
        ("# Caf\xe9\nUTTT_THREADS=2", "# Caf\xe9\nUTTT_THREADS=2\nDISCORD_TOKEN={}\n", "cp1252"),
        (
            "DISCORD_TOKEN=old # mine\r\nUTTT_THREADS=2\r\n",
            "DISCORD_TOKEN={} # mine\r\nUTTT_THREADS=2\r\n",
            "utf-8-sig",
        ),
        (
            '# DISCORD_TOKEN=a\nexport discord_token = "b"\n',
            "# DISCORD_TOKEN=a\nexport DISCORD_TOKEN={}\n",
            "utf-16",
        ),
    ],
)
async def test_the_rest_of_the_file_stays_as_it_is(uttt, before, after, encoding):
    ENV.write_bytes(before.encode(encoding))
    await uttt("setup", TOKEN)
    assert ENV.read_bytes() == after.format(TOKEN).encode(encoding)


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("wrong.secret.value", "Discord refused what you pasted"),
        ("1234567890123456789", "is the Application ID"),
        ("aB3-_" * 6 + "zz", "is the Client Secret"),
        ("0f" * 32, "is the Public Key"),
        ("two words", "has a space"),
    ],
)
async def test_a_wrong_token_is_named_and_changes_nothing(uttt, standin, monkeypatch, pasted, cause):
    ENV.write_text(before := f"DISCORD_TOKEN={TOKEN}\n")
    status, printed = await uttt("setup", pasted)
    assert (status, cause in printed, pasted in printed) == (2, True, False)
    assert (ENV.read_text(), writes(standin)) == (before, [])
    if "is the" in cause:
        monkeypatch.setenv("DISCORD_TOKEN", pasted)
        assert f"FAIL token: DISCORD_TOKEN {cause}" in (await uttt("doctor"))[1]


async def test_without_a_token_a_start_points_to_setup_and_setup_needs_one(uttt):
    assert "Run `uttt setup`" in (await uttt("run"))[1]
    status, printed = await uttt("setup")
    assert (status, "no token was given" in printed, ENV.exists()) == (2, True, False)


async def test_without_a_network_nothing_is_written(uttt):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with redirected(closed.getsockname()[1]):
            status, printed = await uttt("setup", TOKEN)
    assert (status, "cannot reach Discord" in printed, ENV.exists()) == (TRY_AGAIN, True, False)


@pytest.mark.parametrize(
    ("mishap", "status", "cause"),
    [(OSError(30, "Read-only file system"), 2, "Read-only"), (KeyboardInterrupt(), INTERRUPTED, "stopped")],
)
async def test_a_write_that_is_cut_short_leaves_the_file_whole(uttt, monkeypatch, mishap, status, cause):
    def fail(_file):
        raise mishap

    ENV.write_text("UTTT_THREADS=2\n")
    monkeypatch.setattr(os, "fsync", fail)
    result, printed = await uttt("setup", TOKEN)
    assert (result, cause in printed) == (status, True)
    assert (ENV.read_text(), list(Path().iterdir())) == ("UTTT_THREADS=2\n", [ENV])


async def test_a_refused_change_is_named_and_stops_no_other(uttt, standin):
    standin.fail("edit_application", 400, 50035, when=lambda call: "integration_types_config" in call.body)
    standin.fail(
        "edit_application", 400, 50035, when=lambda call: isinstance(call.body.get("description"), dict)
    )
    status, printed = await uttt("setup", TOKEN)
    assert (status, printed.count("I could not"), "Add it to a server" in printed) == (1, 1, True)
    assert standin.state.application["description"] == DESCRIPTION
    standin.calls.pop()  # the manual's form of a description, which the OpenAPI description lacks


async def test_a_terminal_is_asked_without_echo_and_enter_starts_the_bot(environment, standin, monkeypatch):
    started = []
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True, raising=False)
    monkeypatch.setattr(setup, "getpass", lambda question: TOKEN)
    monkeypatch.setattr("builtins.input", lambda question: "")
    monkeypatch.setattr(launch, "launch", lambda: started.append(read_env_file(ENV)))
    assert (await asyncio.to_thread(main, ["setup"]), started) == (0, [{"DISCORD_TOKEN": TOKEN}])


def failures(printed):
    return dict(line[5:].split(": ", 1) for line in printed.splitlines() if line.startswith("FAIL"))


async def test_the_doctor_finds_each_fault_online_and_changes_nothing(wire, uttt, standin, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    assert "Add App" in failures((await uttt("doctor --online"))[1])["install types"]
    await uttt("setup")
    standin.calls.clear()
    status, printed = await uttt("doctor --online")
    assert (status, "ok   commands: all" in printed) == (0, True)
    del standin.state.application["integration_types_config"]["1"], standin.state.emojis[0]
    standin.state.application["interactions_endpoint_url"] = "https://example.org/bot"
    status, printed = await uttt("doctor --online")
    cures = {"install types": "User Install is off", "interactions endpoint": "`uttt setup`"}
    cures |= {"commands": "out of date", "emojis": "1 of 4 are missing"}
    assert (status, {name: cures[name] in cure for name, cure in failures(printed).items()}) == (
        1,
        dict.fromkeys(cures, True),
    )
    standin.state.commands.clear()
    assert "are missing" in failures((await uttt("doctor --online"))[1])["commands"]
    monkeypatch.setenv("DISCORD_TOKEN", "wrong.secret.value")
    assert (list(failures((await uttt("doctor --online"))[1])), writes(standin)) == (["token"], [])


@pytest.mark.parametrize("shards", [1, 8])
def test_a_bot_that_crashes_after_each_start_never_uses_up_the_days_connections(shards):
    remaining, seconds, pauses = 1000, 0, []
    while seconds < 86_400:
        limit = {"total": 1000, "remaining": remaining, "reset_after": 1000 * (86_400 - seconds)}
        pauses.append(pause_before_connecting(limit, shards))
        seconds, remaining = seconds + pauses[-1] + 10, remaining - shards
    assert (max(pauses[:50]), remaining >= 40, max(pauses) < 1800) == (0, True, True)


async def test_a_start_waits_when_connections_run_low(uttt, standin, monkeypatch, caplog):
    async def sleep(seconds, *result):
        if seconds > 8000:
            raise asyncio.CancelledError
        await real(seconds, *result)

    real = asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", sleep)
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    standin.gateway.identified += [0] * 940
    await uttt("run")
    assert ("Waiting 8640 s" in caplog.text, len(standin.gateway.identified)) == (True, 940)


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_what_is_typed_during_a_request_is_neither_shown_nor_kept():
    ours, theirs = os.openpty()
    waits = "from bot.cli.terminal import *\n"
    waits += "with ignoring_keys(): print(flush=True); sys.stdin.read(1)\nprint('end')"
    with subprocess.Popen([sys.executable, "-c", waits], stdin=theirs, stdout=theirs):
        os.read(ours, 100)
        os.write(ours, b"secret\nsecret\n")
        assert os.read(ours, 100).startswith(b"end")
    assert select.select([theirs], [], [], 0)[0] == []
    os.close(ours)
    os.close(theirs)


@pytest.mark.skipif(os.name == "nt" or os.geteuid() != 0, reason="only root can give a file away")
async def test_root_leaves_the_file_to_the_service_that_owns_it(uttt):
    ENV.touch()
    os.chown(ENV, 12345, 12345)
    await uttt("setup", TOKEN)
    assert (ENV.stat().st_uid, read_env_file(ENV)) == (12345, {"DISCORD_TOKEN": TOKEN})
