"""A start goes on with whatever Discord allows of the commands."""

import pytest

from bot import create_bot
from bot.delivery import failures
from bot.errors import TryAgainError


async def restart_unsynced(wire):
    await wire.stop()
    commands = wire.standin.state.commands
    commands.remove(next(each for each in commands if each["name"] == "rules"))
    await wire.start()


async def test_without_user_install_the_commands_are_synced_for_servers(wire, caplog):
    count = len(wire.standin.state.commands)
    fault = wire.standin.fail(
        "sync_commands", 400, 50035, when=lambda call: 1 in call.body[0]["integration_types"]
    )
    await restart_unsynced(wire)
    assert [each["integration_types"] for each in wire.standin.state.commands] == [[0]] * count
    assert "tick User Install" in caplog.text
    fault.times = 0
    await wire.stop()
    await wire.start()
    assert wire.standin.state.commands[0]["integration_types"] == [0, 1]


async def test_an_activitys_entry_command_is_kept(wire):
    first = wire.standin.state.commands[0]
    wire.standin.state.commands.append(first | {"id": "7", "name": "launch", "type": 4, "options": []})
    await restart_unsynced(wire)
    assert {first["name"], "launch"} <= {each["name"] for each in wire.standin.state.commands}


async def test_a_long_rate_limit_leaves_the_old_commands_working(wire, monkeypatch, logged_errors):
    wire.standin.fail("sync_commands", 429, 30034)
    with monkeypatch.context() as patch:
        patch.setattr(failures, "LONGEST_CALL", 0.5)
        await restart_unsynced(wire)
    assert "stay as they were" in logged_errors.pop().getMessage()
    await wire.move(wire.alice, await wire.game(), "55")


async def test_a_first_start_whose_commands_are_refused_twice_says_what_to_tick(wire, logged_errors):
    wire.standin.fail("sync_commands", 400, 50035)
    wire.standin.state.commands.clear()
    await wire.restart()
    said = logged_errors.pop().getMessage()
    assert ("has no commands" in said, "Tick both Guild Install and User Install" in said) == (True, True)


@pytest.mark.sqlite
async def test_a_second_bot_on_the_same_file_is_refused_however_it_is_started(wire, monkeypatch, tmp_path):
    (tmp_path / "link.db").symlink_to(wire.settings.database)
    monkeypatch.setenv("UTTT_DATABASE", "link.db")
    async with create_bot() as second:
        with pytest.raises(TryAgainError, match="another bot is running"):
            await second.start(wire.bot.http.token)
