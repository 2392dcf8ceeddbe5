"""A whole channel against the AI."""

import json
import re

import pytest

from tests.bot.events import confirmed
from tests.bot.league import MANAGER, staff
from tests.bot.world import DAY, HOUR, MINUTE, refused


async def together(world, vote="30s", **options):
    """The channel plays O, so that its first move is on a forced board."""
    return await world.slash(world.alice, "play", vote=vote, **{"level": "beginner", "side": "o"} | options)


def keys(board):
    return [label for label in board.enabled if label.isdigit()]


def move_of(board, key):
    return board.id_of(key)[-2:]


def tally(board):
    return [(move, int(count)) for move, count in re.findall(r"(\d\d) ×(\d+)", board.alt_text)]


def stored_votes(world):
    return world.query("SELECT user_id, move FROM voters WHERE move IS NOT NULL")


async def test_each_has_one_vote_that_they_can_change_and_the_earliest_of_equals_is_played(world):
    board = await together(world)
    blank, (early, late, third) = board.files, keys(board)[::-1][:3]
    moves = [move_of(board, each) for each in (early, late)]
    await world.wait(HOUR)  # nothing runs before the first vote
    for who, key in ((world.carol, third), (world.alice, early), (world.bob, late), (world.carol, late)):
        await world.click(who, board, key)
    await world.click(world.alice, board, early)  # the same again keeps its place
    await world.click(world.member("dan"), board, early)
    await world.wait(29)
    assert (tally(board), board.files != blank) == ([(moves[0], 2), (moves[1], 2)], True)
    await world.wait(2)
    assert (world.moves().split()[1], len(world.moves().split()), tally(board)) == (moves[0], 3, [])
    assert (stored_votes(world), len(world.messages()), board.pings) == ([], 1, [])


async def test_a_burst_of_votes_is_drawn_at_once_and_then_once_more(world):
    board = await together(world)
    await world.wait(5)
    for number in range(6):
        await world.click(world.member(f"voter{number}"), board, keys(board)[0])
    assert tally(board)[0][1] == 1
    await world.wait(1.9)
    assert tally(board)[0][1] == 1
    await world.wait(1)
    assert tally(board)[0][1] == 6


async def test_a_free_move_is_chosen_in_private_and_a_late_vote_is_told_so(world):
    plan = await confirmed(
        world, world.alice, await world.slash(world.alice, "help"), "The channel against the AI"
    )
    plan = await world.choose(
        world.alice, await world.choose(world.alice, plan, "vtime", "1h"), "vlevel", "easy"
    )
    await world.click(world.alice, plan, "Start")
    (board,) = world.boards()
    assert ("1 hour a move" in board.text, "AI (Easy)" in board.text, board.private) == (True, True, False)
    ballot = await world.click(world.bob, board, "3")
    assert (ballot.private, "Pick any board" in board.text) == (True, True)
    assert "top-right board, bottom-left" in (await world.click(world.bob, ballot, "7")).text
    await world.wait(HOUR + 1)
    assert world.moves().startswith("37 ")
    assert "did not count" in (await world.click(world.bob, ballot, "1")).text
    assert stored_votes(world) == []
    assert refused(await world.click(world.bob, board, keys(board)[0]), "Your vote:")


async def test_a_vote_outlives_a_restart_with_its_time_and_then_follows_the_chat(world):
    board = await together(world, "15m")
    await world.click(world.bob, board, keys(board)[0])
    await world.wait(5 * MINUTE)
    await world.restart(downtime=HOUR)
    await world.chat()
    await world.click(world.carol, board, keys(board)[1])
    await world.wait(9 * MINUTE)
    assert (len(tally(board)), len(world.moves().split())) == (2, 1)
    await world.wait(MINUTE + 1)
    (moved,) = world.boards()
    assert (board.exists, len(world.moves().split()), "Tap to vote" in moved.text) == (False, 3, True)


async def test_it_ends_with_the_result_and_how_many_took_part_and_counts_for_nobody(world):
    board = await together(world, "15s", rules="goal=1")
    await world.click(world.carol, board, keys(board)[0])
    while keys(board):
        ballot = await world.click(world.bob, board, "My vote")
        while "Your vote:" not in ballot.text:
            await world.click(world.bob, ballot, keys(ballot)[0])
        await world.wait(16)
    assert ("wins" in board.text, "2 people took part" in board.text, len(world.messages())) == (
        True,
        True,
        1,
    )
    assert (await world.click(world.carol, board, "Review")).private
    assert [world.query(f"SELECT * FROM {each}") for each in ("voters", "results", "ai_ratings")] == [[]] * 3


@pytest.mark.parametrize("by_manager", [False, True])
async def test_only_its_starter_or_a_manager_stops_it(world, by_manager):
    board = await together(world)
    world.env.backend.delete_message(board.channel_id, board.id)
    assert refused(await world.slash(world.bob, "play", vote="1m"), "already")
    assert refused(await world.slash(world.bob, "move", move="55"), "by vote")
    (board,) = world.boards()
    assert refused(await world.click(world.bob, board, "Stop"), "Only whoever started")
    board = await world.slash(world.bob, "board")
    await confirmed(world, staff(world, MANAGER) if by_manager else world.alice, board, "Stop", "End game")
    assert ("no result" in board.text, world.query("SELECT * FROM voters")) == (True, [])


async def test_a_week_without_a_vote_ends_it_quietly(world):
    board = await together(world, "1d")
    await world.chat()
    await world.wait(7 * DAY - MINUTE)
    assert (keys(board) != [], len(world.messages())) == (True, 1)
    await world.wait(2 * MINUTE)
    assert ("no result" in board.text, [each.id for each in world.messages()]) == (True, [board.id])


async def test_an_erased_persons_vote_is_exported_and_then_no_longer_counts(world):
    board = await together(world)
    move = move_of(board, keys(board)[0])
    await world.click(world.bob, board, keys(board)[0])
    asked = await world.bob.slash(world.channel, "forgetme")
    data = json.loads(world.env.backend.cdn.get(asked.response._message.attachments[0]["url"]))
    assert [each["move"] for each in data["voters"]] == [move]
    await world.click(world.bob, world.answer(asked), "Erase my data")
    await world.wait(MINUTE)
    assert (tally(board), len(world.moves().split()), stored_votes(world)) == ([], 1, [])


async def test_a_vote_cannot_relay_a_rated_game_to_the_ai(world):
    board = await together(world, "15s")
    await world.click(world.carol, board, keys(board)[0])
    await world.wait(16)
    key = keys(board)[0]
    rated = await world.start(channel=world.guild.create_text_channel("rated"))
    await world.play(rated, f"{world.moves()} {move_of(board, key)}")
    assert refused(await world.click(world.alice, board, key), "rated game")
    await world.click(world.carol, board, key)
    assert [user_id for user_id, _move in stored_votes(world)] == [world.carol.id]


async def test_a_vote_cannot_try_out_a_move_of_a_rated_game(world):
    board = await together(world, "15s")
    for _turn in range(2):
        ballot = await world.click(world.carol, board, "My vote")
        while "Your vote:" not in ballot.text:
            await world.click(world.carol, ballot, keys(ballot)[0])
        await world.wait(16)
    rated = await world.start(channel=world.guild.create_text_channel("rated"))
    await world.play(rated, world.moves())
    assert refused(await world.click(world.bob, board, keys(board)[0]), "rated game")


async def test_it_needs_a_server_and_an_ai(world):
    assert refused(await together(world, level="solo"), "against the AI")
    assert refused(await world.slash(world.env.create_user("dan"), "play", vote="1m"), "only in a server")
