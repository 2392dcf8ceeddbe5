import sqlite3
from contextlib import closing
from itertools import count

import discord
import pytest
from simcord.backend.errors import BackendError
from simcord.http import router

from bot.model.retries import RETRIES_OF_A_REFUSAL
from tests.bot.world import DAY, HOUR, MINUTE, QUICK_WIN, refused


async def test_old_buttons_work_after_a_restart_and_nobody_forfeits(world):
    game = await world.start()
    await world.tap(world.alice, game, "55")
    await world.restart(downtime=30 * DAY)
    await world.tap(world.bob, game, "51")
    assert world.moves() == "55 51"


async def test_a_deleted_message_loses_nothing_and_comes_back_with_board(world):
    game = await world.start()
    await world.tap(world.alice, game, "55")
    world.env.backend.delete_message(game.channel_id, game.id)
    await world.wait(HOUR)
    assert world.boards() == []
    again = await world.slash(world.bob, "board")
    await world.tap(world.bob, again, "51")
    assert world.moves() == "55 51"


async def test_a_typed_move_brings_a_deleted_board_back(world):
    game = await world.start()
    world.env.backend.delete_message(game.channel_id, game.id)
    again = await world.slash(world.alice, "move", move="55")
    assert (again.private, "bob to move" in again.text) == (False, True)


@pytest.mark.parametrize("code", [50001, 50013])
async def test_a_refused_write_is_given_up_after_a_minute_and_clicks_still_work(world, code):
    game = await world.start(clock="1d")
    world.env.inject_error("*", "/channels/*", status=403, code=code, times=None)
    await world.wait(20 * HOUR)
    tries = [request for request in world.env.http_requests if request.path.startswith("/channels/")]
    assert RETRIES_OF_A_REFUSAL < len(tries) <= RETRIES_OF_A_REFUSAL + 2
    await world.tap(world.alice, game, "55")
    assert "bob to move" in game.text


@pytest.mark.parametrize(("status", "code"), [(500, 0), (429, 0)])
async def test_a_failed_edit_stays_due_across_a_restart(world, status, code):
    game = await world.start()
    await world.click(world.alice, game, "5")
    world.env.inject_error("*", "*", status=status, code=code, times=None)
    await world.alice.click(game.message, label="5")
    world.env.backend.faults.clear()
    world.env.inject_error("PATCH", "*", status=status, code=code)
    await world.restart()
    assert "**alice to move**\n-# Centre board" in game.text
    await world.wait(MINUTE)
    assert "bob to move" in game.text


@pytest.mark.parametrize(
    ("method", "path", "code"), [("PATCH", "/webhooks/*", 50027), ("POST", "/interactions/*", 10062)]
)
async def test_with_a_dead_token_the_move_is_shown_through_the_channel(world, method, path, code):
    game = await world.start()
    await world.click(world.alice, game, "5")
    if method == "PATCH":
        world.env.inject_error("POST", "/interactions/*", status=502)
    world.env.inject_error(method, path, status=404, code=code)
    await world.alice.click(game.message, label="5")
    assert "bob to move" in game.text


async def test_a_refusal_after_a_failed_acknowledgement_is_not_mistaken_for_the_board(world):
    game = await world.start()
    await world.click(world.alice, game, "5")
    world.env.inject_error("POST", "/interactions/*", status=502)
    refusal = await world.click(world.carol, game, "5")
    await world.slash(world.alice, "move", move="55")
    assert refused(refusal, "not your game")
    assert "bob to move" in game.text


@pytest.mark.parametrize(("status", "code"), [(400, 50083), (429, 30046)])
async def test_a_message_that_cannot_be_edited_any_more_is_replaced(world, status, code):
    old = await world.start()
    await world.click(world.alice, old, "5")
    cell = old.id_of("5")
    world.env.inject_error("PATCH", "*", status=status, code=code, times=3)
    world.env.inject_error("POST", "/interactions/*", status=status, code=code)
    await world.click(world.alice, old, "5")
    new = world.boards()[-1]
    assert (new.id != old.id, "bob to move" in new.text) == (True, True)
    await world.wait(MINUTE)  # after which it is no double tap
    assert refused(await world.late_click(world.alice, old, cell), str(new.id))
    assert not old.exists


async def test_a_game_whose_first_answer_failed_is_posted_anyway(world):
    world.env.inject_error("POST", "/interactions/*", status=500, times=2)
    await world.alice.slash(world.channel, "play")
    await world.wait(MINUTE)
    (game,) = world.boards()
    await world.tap(world.alice, game, "55")
    assert len(world.moves().split()) == 2


@pytest.mark.sqlite
async def test_with_the_database_locked_everything_is_still_answered_in_time(world):
    game = await world.start()
    await world.click(world.alice, game, "5")
    with closing(sqlite3.connect(world.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        click = world.send_click(world.alice, game, game.id_of("5"))
        command = world.send_command(world.carol, "challenge")
        await world.until_answered(click, command)
        assert (command.deferred, command.ephemeral, world.moves()) == (True, True, "")
    await world.env.settle()
    assert world.moves() == "55"
    assert (world.answer(command).private, command.response) == (False, None)
    assert "Who joins?" in world.messages()[-1].text


@pytest.mark.sqlite
async def test_a_failed_save_changes_nothing_and_says_so(world, logged_errors):
    game = await world.start(rules="goal=1")
    await world.play(game, "51 15 59 95")
    world.query(
        "CREATE TRIGGER full BEFORE INSERT ON results WHEN NEW.half_points = 0 "
        "BEGIN SELECT RAISE(ABORT, 'full'); END"
    )
    assert refused(await world.click(world.alice, game, "5"), "Your games are safe")
    assert (world.moves(), world.query("SELECT * FROM results")) == ("51 15 59 95", [])
    logged_errors.pop()
    world.query("DROP TRIGGER full")
    await world.click(world.alice, game, "5")
    assert "(X) wins" in game.text


@pytest.mark.sqlite
@pytest.mark.parametrize("pragma", ["query_only = ON", "max_page_count = 1"], ids=["read-only", "full"])
async def test_a_database_that_takes_no_writes_loses_nothing_and_recovers(world, logged_errors, pragma):
    async def set_pragma(text):
        async with world.bot.db._writer.connect() as connection:
            await connection.exec_driver_sql(f"PRAGMA {text}")

    game = await world.start(clock="1h")
    await world.tap(world.alice, game, "55")
    world.query("CREATE TABLE ballast (x)")
    world.query(
        "CREATE TRIGGER grow AFTER UPDATE ON matches BEGIN INSERT INTO ballast VALUES (zeroblob(99999)); END"
    )
    await set_pragma(pragma)
    assert refused(await world.click(world.bob, game, "1"), "Your games are safe")
    await world.wait(2 * MINUTE)
    assert any(cause in str(logged_errors[0].exc_info[1]) for cause in ("readonly", "disk is full"))
    logged_errors.clear()
    await set_pragma("query_only = OFF")
    await set_pragma("max_page_count = 1000000")
    await world.click(world.bob, game, "1")
    await world.wait(HOUR + MINUTE)
    assert (world.moves(), "ran out of time" in game.text) == ("55 51", True)


def use_threads(world):
    world.query(
        "INSERT INTO servers (server_id, channels, threads, rules, clock) "
        "VALUES (?, '[]', true, 'standard', 'none') "
        "ON CONFLICT (server_id) DO UPDATE SET threads = true",
        world.guild.id,
    )


async def test_a_game_whose_own_thread_is_locked_goes_back_to_its_channel(world):
    use_threads(world)
    await world.start(clock="1d")
    (thread,) = world.channel.threads
    await world.play(world.boards(thread)[0], "55 51 15 52")
    await world.wait(HOUR)
    world.env.inject_error("*", f"/channels/{thread.id}/*", status=403, code=160005, times=None)
    await world.wait(23 * HOUR)
    await world.tap(world.alice, world.boards()[-1], "25")
    assert world.moves() == "55 51 15 52 25"


async def test_a_game_whose_thread_is_deleted_goes_back_to_its_channel(world):
    use_threads(world)
    await world.start()
    world.env.backend.delete_channel(world.channel.threads[0].id)
    await world.env.settle()
    await world.tap(world.alice, world.boards()[-1], "55")
    assert world.moves() == "55"


async def test_when_a_player_leaves_the_server_the_game_ends_by_its_clock(world):
    game = await world.under_way(clock="1h")
    world.guild.remove_member(world.alice)
    await world.wait(HOUR)
    assert "bob (O) wins" in game.text


def fail_call(monkeypatch, number, fault):
    """Make the call of this number to Discord fail. Returns the list of calls."""
    dispatch, calls = router.dispatch, []

    def faulty(backend, method, path, **options):
        calls.append(f"{method} {path}")
        if len(calls) != number:
            return dispatch(backend, method, path, **options)
        if fault == "timeout":
            dispatch(backend, method, path, **options)  # it arrives, and its answer is lost
            raise TimeoutError
        if fault == "expired" and path.startswith("/channels"):
            return dispatch(backend, method, path, **options)
        raise BackendError(*{"429": (429, 0), "502": (502, 0), "expired": (401, 50027)}[fault], fault)

    monkeypatch.setattr(router, "dispatch", faulty)
    return calls


async def patient_game(world, channel):
    """A short game by people who wait a minute when nothing happens, and then tap the latest board."""

    async def tap(who, label, expected):
        for _ in range(3):
            boards = [
                shown
                for shown in world.messages(channel)
                if label in shown.enabled and expected in shown.text
            ]
            if boards:
                for _ in range(2):  # every click is delivered twice
                    world.send_click(who, boards[-1], boards[-1].id_of(label))
                return await world.env.settle()
            await world.wait(MINUTE)
        raise AssertionError(f"stuck before {label!r}: {world.messages(channel)}")

    alice, bob = world.member("alice"), world.member("bob")
    await alice.slash(channel, "challenge", opponent=bob, side="x", rules="goal=1", clock="30+20")
    await tap(bob, "Accept", "challenges")
    await alice.slash(channel, "move", move="51")
    await world.wait(11 * MINUTE)
    await bob.slash(channel, "board")
    for who, (board, cell) in [(bob, "15"), (alice, "59"), (bob, "95"), (alice, "55")]:
        await tap(who, cell, f"**{who.name} to move**\n-# Cell {board} was played")
    await world.wait(MINUTE)


@pytest.mark.settings(heartbeat_seconds=3600)
@pytest.mark.sweep
@pytest.mark.parametrize(
    ("fault", "step"), [("502", 5), ("429", 1), ("502", 1), ("timeout", 1), ("expired", 1)]
)
async def test_a_game_survives_a_fault_at_each_call_to_discord(world, monkeypatch, fault, step):
    for game, number in enumerate(count(1, step), start=1):
        channel = world.guild.create_text_channel(f"room{number}")
        with monkeypatch.context() as patch:
            calls = fail_call(patch, number, fault)
            await patient_game(world, channel)
        assert world.moves(game) == QUICK_WIN, calls[number - 1]
        assert len(world.query("SELECT * FROM results WHERE match_id = ?", game)) == 2
        assert any("(X) wins" in shown.text for shown in world.messages(channel)), calls[number - 1]
        if number > len(calls):
            break
    assert number > 15


async def test_an_edit_that_discord_keeps_waiting_is_given_up_for_a_new_message(world, monkeypatch):
    async def stalled(*_, **__):
        raise TimeoutError

    await world.under_way(clock="1h")
    monkeypatch.setattr(discord.PartialMessage, "edit", stalled)
    await world.wait(HOUR + MINUTE)
    assert any(shown.files and "ran out of time" in shown.text for shown in world.messages())


async def test_an_answer_that_arrived_is_found_later_if_the_first_look_fails_too(world, monkeypatch):
    fail_call(monkeypatch, 1, "timeout")
    world.env.inject_error("GET", "/webhooks/*", status=502, times=2)
    await world.alice.slash(world.channel, "challenge", opponent=world.bob)
    await world.wait(MINUTE)
    (challenge,) = world.boards()
    assert world.query("SELECT message_id FROM matches") == [(challenge.id,)]


@pytest.mark.parametrize(("status", "code"), [(503, 0), (404, 10062)])
async def test_suggestions_that_discord_does_not_take_are_no_error_and_name_nobody(
    world, caplog, status, code
):
    world.env.inject_error("POST", "/interactions/*", status=status, code=code)
    data = {"id": str(world.bot.sender.command_ids["play"]), "name": "play", "type": 1}
    data["options"] = [{"name": "rules", "type": 3, "value": "", "focused": True}]
    with caplog.at_level("INFO"):
        world._send(world.alice, world.channel.id, 4, data)
        await world.env.settle()
    assert ("did not take some suggestions" in caplog.text, "alice" in caplog.text) == (True, False)
