"""A start goes on with whatever Discord allows of the commands."""

import discord
import pytest

from bot import create_bot
from bot.delivery import failures
from bot.errors import TryAgainError
from bot.ui.panel import Panel


async def restart_unsynced(wire):
    await wire.stop()
    commands = wire.standin.state.commands
    commands.remove(next(each for each in commands if each["name"] == "rules"))
    await wire.start()


def syncs(wire):
    return [call.status for call in wire.standin.calls if call.name == "sync_commands"]


async def test_without_user_install_one_call_syncs_the_commands_for_servers(wire, caplog):
    state = wire.standin.state
    count, user_install = len(state.commands), state.application["integration_types_config"].pop("1")
    await wire.restart()
    assert [each["integration_types"] for each in state.commands] == [[0]] * count
    assert ("allows no User Install" in caplog.text, syncs(wire)) == (True, [200, 200])
    state.application["integration_types_config"]["1"] = user_install
    await wire.restart()
    assert state.commands[0]["integration_types"] == [0, 1]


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
    assert "next try is in 1 min" in logged_errors.pop().getMessage()
    await wire.move(wire.alice, await wire.game(), "55")


@pytest.mark.parametrize("route", ["sync_commands", "fetch_commands", "add_emoji"])
async def test_what_discord_refuses_at_a_start_is_tried_again(wire, logged_errors, route):
    state, count = wire.standin.state, len(wire.standin.state.commands)
    wire.standin.fail(route, 400, 50035, times=1)
    state.commands.clear()
    state.emojis.clear()
    await wire.restart()
    assert (len(logged_errors), len(state.emojis)) == ((0, 0) if route == "add_emoji" else (1, 4))
    logged_errors.clear()
    wire.bot.registration.alarm.ring_by(0)
    await wire.until(
        lambda: len(wire.bot.sender.command_ids) == count and "uttt_x" in str(wire.bot.sender.emojis)
    )


async def test_a_dm_is_opened_once_for_good_unless_it_is_another_applications(wire):
    wire.standin.limits.dms = 2, 600
    for _ in range(2):
        await wire.bot.sender.dm(wire.alice, Panel().text("Hello"))
        await wire.restart()
    wire.standin.fail("send", 403, 50001, times=1)
    await wire.bot.sender.dm(wire.alice, Panel().text("Hello"))
    assert len(wire.standin.state.dm(wire.alice).messages) == 3
    with pytest.raises(discord.Forbidden, match="40003"):
        await wire.bot.sender.dm(wire.bob, Panel().text("Hello"))


async def test_once_the_whole_bots_budget_of_threads_is_spent_a_game_stays_in_its_channel(wire):
    await wire.write(
        "INSERT INTO servers (server_id, channels, threads, rules, clock) "
        "VALUES (?, '[]', true, 'standard', 'none')",
        wire.guild,
    )
    assert sum(wire.bot.sender.take_thread() for _ in range(50)) == 45
    await wire.move(wire.alice, await wire.game(), "55")
    assert "open_thread" not in {call.name for call in wire.standin.calls}


@pytest.mark.sqlite
async def test_a_second_bot_on_the_same_file_is_refused_however_it_is_started(wire, monkeypatch, tmp_path):
    (tmp_path / "link.db").symlink_to(wire.settings.database)
    monkeypatch.setenv("UTTT_DATABASE", "link.db")
    async with create_bot() as second:
        with pytest.raises(TryAgainError, match="another bot is running"):
            await second.start(wire.bot.http.token)
