import re

import discord
import pytest

from rendering import render_board
from tests.bot.released.pressing import select_channels
from tests.bot.world import refused, until
from uttt import Game, parse_move
from uttt_ai import coach
from uttt_ai.coach import judging

pytestmark = pytest.mark.usefixtures("quick_coach")

X_WINS_WITH_33 = "51 15 52 25 53 37 79 97 78 85 77 43 31 13 32 23"


def best(board):
    return [parse_move(move) for move in re.findall(r"\*\*[ABC]: (\d\d)\*\*", board.text)]


async def test_the_board_is_private_and_draws_the_best_three_moves_with_chances_and_lines(world):
    board = await world.slash(world.alice, "analyze", record="55 51")
    assert (board.private, len(set(best(board)))) == (True, 3)
    assert board.files == [render_board(Game.from_moves("55 51").position, ranked=best(board))]
    assert len(re.findall(r"· about \d+% · then \d\d", board.text)) == 3
    second = best(board)[1]
    await world.click(world.alice, board, "B")
    assert f"X played board {second.board}, cell {second.cell}" in board.alt_text


async def test_both_sides_are_played_and_stepped_through_across_a_restart(world):
    alice = world.alice
    board = await world.slash(alice, "analyze")
    await world.play(board, "55 51 15", alice, alice)
    await world.restart()
    await world.click(alice, board, "⏮")
    await world.tap(alice, board, "55")
    assert "Move #1 of 3" in board.text, "the same move keeps the rest of the line"
    await world.click(alice, board, "▶")
    await world.click(alice, board, "◀")
    await world.tap(alice, board, "59")
    assert ("Move #2 of 2" in board.text, "▶" in board.enabled) == (True, False)
    assert world.messages() == []


async def test_a_won_game_shows_its_result_and_can_be_taken_back(world):
    board = await world.slash(world.alice, "analyze", record=X_WINS_WITH_33)
    assert "**A: 33** · a proven win" in board.text
    await world.click(world.alice, board, "A")
    assert ("X wins" in board.text, board.enabled) == (True, ["⏮", "◀", "Share"])


async def test_a_shared_position_is_explored_by_others_in_private(world):
    board = await world.slash(world.alice, "analyze", record="Rules: orlin 55 51 15")
    await world.click(world.alice, board, "◀")
    shared = await world.click(world.alice, board, "Share")
    assert (shared.private, shared.pings, "alice shares a position" in shared.text) == (False, [], True)
    assert shared.files == [render_board(Game.from_moves("55 51", "orlin").position)]
    own = await world.click(world.bob, shared, "Explore")
    await world.tap(world.bob, own, "19")
    assert (own.private, "won boards stay in play" in own.text, shared.labels) == (True, True, ["Explore"])


async def test_a_position_is_not_shared_where_the_server_keeps_the_bot_out(world):
    board = await world.slash(world.alice, "analyze")
    role = world.guild.create_role("Mods", permissions=discord.Permissions(manage_guild=True))
    manager = world.member("mod", roles=[role])
    games = world.guild.create_text_channel("only-here")
    await select_channels(world, manager, await world.slash(manager, "settings"), "uttt:channels", games)
    assert refused(await world.click(world.alice, board, "Share"), "This server plays in")
    assert world.messages() == []


async def test_a_step_of_a_review_opens_the_board_beside_it(world):
    review = await world.slash(world.alice, "review", record="55 51 15")
    await world.click(world.alice, review, "Step through")
    board = await world.click(world.alice, review, "Analyze")
    assert (board.id != review.id, "Move #1 of 3" in board.text, len(best(board))) == (True, True, 3)


@pytest.mark.parametrize(
    ("command", "search", "meanwhile", "result"),
    [
        ("review", (judging, "judge"), "Reviewing", "Accuracy"),
        ("analyze", (coach, "best_moves"), None, "**C: "),
    ],
)
async def test_the_ai_moves_while_the_coach_is_stuck_in_a_search(
    world, hold, command, search, meanwhile, result
):
    game = await world.slash(world.bob, "play")
    await world.click(world.bob, game, "5")
    started, release = hold(*search)
    asked = world.send_command(world.alice, command, record="11 12")
    await until(started.is_set)
    world.send_click(world.bob, game, game.id_of("5"))
    await until(lambda: "Move #3" in game.text)
    if meanwhile:
        assert meanwhile in world.answer(asked).text
    release.set()
    await world.env.settle()
    assert result in world.answer(asked).text
