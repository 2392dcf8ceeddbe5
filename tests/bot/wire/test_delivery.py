"""How boards reach the screen, over a real wire, whatever Discord turns out to refuse."""

import asyncio
import logging

import pytest

from benchmarks.seats import pad
from benchmarks.standin.checks import COMPONENTS_V2
from bot.delivery import failures, transport
from bot.interactions import reply
from bot.service import items, messages
from bot.workers import gateway
from tests.bot.databases import query
from tests.bot.world import vector

UPDATE, DEFERRED = 7, 5
THREADS_ON = """
    INSERT INTO servers (server_id, channels, threads, rules, clock)
    VALUES (?, '[]', true, 'standard', 'none')
"""


def board_of(wire):
    return next((each for each in reversed(wire.channel.messages) if pad(each)), None)


async def test_a_tap_between_people_is_one_call(wire):
    board = await wire.game()
    await wire.sees(wire.bob, "New to this game?")
    before = len(wire.standin.calls)
    await wire.play(board, "51 15 52 25")
    calls = wire.standin.calls[before:]
    assert [(call.name, call.body["type"]) for call in calls] == [
        ("respond", UPDATE)
    ] * 5  # one picks a board


async def test_the_answer_to_a_tap_holds_the_ais_reply(wire, monkeypatch):
    monkeypatch.setattr(reply, "DEFER_AFTER", 30)  # so that a slow machine is in time as well
    wire.standin.limits.first_response = 60
    board = await wire.slash(wire.alice, "play")
    await wire.sees(wire.alice, "New to this game?")
    key = await wire.key(wire.alice, board, "51")
    before = len(wire.standin.calls)
    wire.click(wire.alice, board, key)
    await wire.shows(board, "Move \u2060#3")
    assert [(call.name, call.body["type"]) for call in wire.standin.calls[before:]] == [("respond", UPDATE)]


REFUSALS = ["respond", "edit_original", "edit", "follow_up"]


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("count", "shown_by"), [(1, "edit_original"), (2, "edit"), (3, "follow_up"), (4, "send")]
)
async def test_a_refused_way_gives_way_to_the_next_and_is_logged_once(wire, caplog, count, shown_by):
    await wire.move(wire.alice, await wire.game(), "51")
    await wire.sees(wire.bob, "New to this game?")
    for name in REFUSALS[:count]:
        wire.standin.fail(name, 400, 50035, when=lambda call: call.uploads)
    before = len(wire.standin.calls)
    for ply, move in enumerate(["15", "52", "25", "53", "31"]):
        key = await wire.until(lambda move=move: board_of(wire) and pad(board_of(wire)).get(move))
        wire.click((wire.bob, wire.alice)[ply % 2], board_of(wire), key)
    await wire.until(lambda: board_of(wire) and "11" in pad(board_of(wire)))
    boards = [call for call in wire.standin.calls[before:] if call.uploads]
    assert [call.name for call in boards if call.status < 400] == [shown_by] * 5
    updates = [call for call in boards if call.name == "respond" and call.body["type"] == UPDATE]
    # The best way is tried first each time, and once more with Unicode marks.
    assert ["uttt_empty" in str(call.body) for call in updates] == [True, False] * 5
    refused = [record.args[0] for record in caplog.records if record.levelno >= logging.WARNING]
    assert refused == [way.value for way in list(transport.Way)[:count]]
    await wire.until(lambda: sum(bool(pad(each)) for each in wire.channel.messages) == 1)


async def test_a_challenge_is_plain_text_and_becomes_the_board(wire):
    challenge = await wire.slash(wire.alice, "challenge", opponent=wire.bob)
    assert (challenge.flags & COMPONENTS_V2, challenge.pinged) == (0, [wire.bob])
    assert "challenges" in challenge.content
    await wire.press(wire.bob, challenge, "Accept")
    await wire.until(lambda: pad(challenge))
    assert not challenge.content


@pytest.mark.settings(notice_minutes=0.001)
async def test_a_turn_notice_is_plain_text(wire):
    await wire.game()
    notice = await wire.sees(wire.alice, "you move first")
    assert (notice.flags & COMPONENTS_V2, notice.pinged, notice.text) == (0, [wire.alice], notice.content)


@pytest.mark.settings(notice_minutes=0.001)
@pytest.mark.parametrize(("moves", "uploads"), [("55 51", 0), ("", 1)], ids=["forced", "free"])
async def test_a_corrected_notice_keeps_its_picture_unless_a_pick_can_have_changed_it(wire, moves, uploads):
    board = await wire.game()
    await wire.play(board, moves)
    await wire.press(wire.bob, board, "Draw")
    notice = await wire.until(
        lambda: next(
            (each for each in wire.channel.messages if "Agree" in str(each.buttons) and each.content), None
        )
    )
    await wire.press(wire.bob, board, "No draw")
    await wire.until(lambda: "draw" not in notice.text)
    (edit,) = [each for each in wire.standin.calls if each.body and str(notice.id) in each.params.values()]
    assert (len(edit.uploads), len(notice.files)) == (uploads, 1)


async def test_every_game_gets_a_thread_though_that_rate_limit_resets_only_after_minutes(wire):
    await wire.write(THREADS_ON, wire.guild)
    for who in (wire.alice, wire.bob, wire.carol):
        await wire.slash(who, "play")
    await wire.until(
        lambda: sum(call.name == "open_thread" and call.status == 201 for call in wire.standin.calls) == 3
    )


async def test_a_large_upload_is_not_part_of_the_first_response(wire):
    replay = wire.standin.people.slash(wire.alice, wire.channel, "replay", record=vector("standard", "X"))
    await wire.until(lambda: any(each.files for each in replay.follow_ups))
    (upload,) = (call for call in wire.standin.calls if call.uploads)
    assert (replay.response_type, upload.name) == (DEFERRED, "follow_up")


async def test_a_private_picture_comes_as_a_follow_up_if_it_cannot_be_edited_in(wire):
    wire.standin.fail("edit_original", 400, 50035, when=lambda call: call.uploads)
    wire.standin.people.slash(wire.alice, wire.channel, "review", record="55 51 15 52")
    review = await wire.sees(wire.alice, "Accuracy")
    assert (review.only_for, bool(review.files)) == (wire.alice, True)


async def test_nobody_loses_on_time_while_the_gateway_is_silent(wire, monkeypatch):
    def stored():
        return query(wire.settings.database, "SELECT status, deadline - turn_at, deadline FROM matches")[0]

    monkeypatch.setattr(gateway, "PROBE_TIMEOUT", 0.2)
    board = await wire.game(clock="3+2")
    await wire.until(lambda: stored()[1])
    wire.standin.gateway.silence()
    deadline = wire.bot.now() + 500
    await wire.write("UPDATE matches SET deadline = ?, due_at = ?", deadline, deadline)
    wire.bot.alarm.ring_by(deadline)
    await wire.until(lambda: not wire.bot.downtime.running.ids)
    assert stored()[::2] == ("running", deadline)
    monkeypatch.setattr(gateway, "PROBE_TIMEOUT", 30)
    wire.standin.gateway.drop()
    await wire.shows(board, "ran out of time")  # once the connection is back, and answers a heartbeat
    ((ended_at,),) = query(wire.settings.database, "SELECT ended_at FROM matches")
    assert ended_at >= deadline + 700  # the half second before the deadline, and the wait for the probe


async def test_a_backlog_waits_behind_a_tap_and_a_live_game(wire):
    live = await wire.game(clock="15+10")
    await wire.until(
        lambda: query(wire.settings.database, "SELECT id FROM matches WHERE turn_at > created_at")
    )
    for _ in range(12):
        await wire.slash(
            wire.carol, "play", channel=wire.standin.people.add_channel(wire.guild), level="solo"
        )
    await wire.stop()
    await wire.write("UPDATE matches SET look = look + 1, retry_at = 1000 - id")
    before = len(wire.standin.calls)
    await wire.start()

    def edited():
        return [call.channel for call in wire.standin.calls[before:] if call.name == "edit"]

    await wire.until(lambda: len(edited()) == 13)
    assert live.channel in edited()[:5]  # those start together, though it was the last to become due


async def test_giving_up_on_a_call_under_the_global_limit_does_not_block_later_ones(wire, monkeypatch):
    board = await wire.game(clock="1d")
    await wire.sees(wire.bob, "New to this game?")
    await wire.until(lambda: query(wire.settings.database, "SELECT id FROM matches WHERE look = shown"))
    monkeypatch.setattr(failures, "LONGEST_CALL", 0.3)
    wire.standin.limits.overall = (0, 1)
    with pytest.raises(TimeoutError):
        async with failures.bounded(wire.bot):
            await wire.bot.http.delete_message(wire.channel.id, board.id)
    wire.standin.limits.overall = (50, 0.05)
    monkeypatch.undo()
    async with failures.bounded(wire.bot):
        await wire.bot.http.delete_message(wire.channel.id, board.id)
    assert board not in wire.channel.messages


async def test_a_tap_that_is_answered_too_late_is_shown_through_the_token_before_it(wire):
    board = await wire.game()
    await wire.sees(wire.bob, "New to this game?")
    for name in ("edit", "send"):
        wire.standin.fail(name, 403, 50001, when=lambda call: True)
    await wire.move(wire.alice, board, "51")
    wire.standin.limits.first_response = 0
    before = len(wire.standin.calls)
    wire.click(wire.bob, board, pad(board)["15"])
    await wire.until(lambda: "52" in pad(board))
    calls = [(call.name, call.status) for call in wire.standin.calls[before:]]
    assert calls == [("respond", 404), ("edit_original", 200)]


async def test_the_last_thread_that_the_rate_limit_allows_is_used(wire, monkeypatch):
    """discord.py keeps the answer to that call to itself until the limit has passed."""
    monkeypatch.setattr(failures, "LONGEST_CALL", 1)
    wire.standin.limits.threads = (2, 300)
    await wire.write(THREADS_ON, wire.guild)
    for who in (wire.alice, wire.bob):
        await wire.slash(who, "play")
    in_threads = "SELECT id FROM matches WHERE channel_id != home_id"
    await wire.until(lambda: len(query(wire.settings.database, in_threads)) == 2)


@pytest.mark.parametrize("command", ["challenge", "board"])
async def test_an_answer_that_is_applied_and_then_fails_is_not_posted_again(wire, monkeypatch, command):
    monkeypatch.setattr(items, "TIME_TO_ANSWER", 3000)
    if command == "board":
        await wire.game()
        await wire.sees(wire.bob, "New to this game?")
    wire.standin.fail("respond", 502, 0, times=1, applied=True)
    shown = await wire.slash(
        wire.alice, command, **({"opponent": wire.bob} if command == "challenge" else {})
    )
    sql = "SELECT message_id, retry_at FROM matches"
    await wire.until(lambda: query(wire.settings.database, sql) == [(shown.id, None)])
    live = [each for each in wire.channel.messages if each.only_for is None and each.buttons]
    assert (live, [each for each in wire.channel.messages if "did not take" in each.text]) == ([shown], [])


async def test_a_board_whose_post_was_never_recorded_is_not_posted_twice_after_a_restart(wire, monkeypatch):
    wire.standin.fail("open_private_thread", 403, 50013)
    poster = await wire.slash(wire.alice, "tournament")
    for who in (wire.alice, wire.bob):
        await wire.press(who, poster, "Join")

    async def killed(*_arguments, **_options):
        await asyncio.Event().wait()

    with monkeypatch.context() as patch:
        patch.setattr(messages, "posted", killed)
        await wire.press(wire.alice, poster, "Start")
        board = await wire.until(lambda: board_of(wire))
        await wire.stop()
    await wire.start()
    await wire.sees(wire.alice, "your tournament game has begun")
    assert [each for each in wire.channel.messages if pad(each)] == [board]
