import pytest

from bot.features.coach.buttons import (
    ANALYSIS_MOVE,
    ANALYSIS_STEP,
    OPEN_ANALYSIS,
    RETRY,
    RETRY_MOVE,
    REVIEW_STEP,
)
from bot.model.past_game import PastGame
from bot.ui import actions
from tests.bot.world import LOST_AT_41, refused
from uttt import Game, Move

pytestmark = pytest.mark.usefixtures("quick_coach")


async def test_nothing_analyses_a_position_of_ones_own_running_rated_game(world):
    elsewhere = world.guild.create_text_channel("elsewhere")
    rated = await world.start()
    await world.play(rated, "51 15 52 25")
    assert refused(await world.slash(world.alice, "hint"), "Hints are for casual games")
    mirrored = "53 35 52 25"
    for record in ("51 15", "51 15 52 25 53 37", mirrored, "Rules: crazy 51 15 52 25"):
        assert refused(await world.slash(world.alice, "review", record=record), "still playing")
    copy = await world.slash(world.alice, "play", elsewhere, level="solo")
    await world.play(copy, mirrored, world.alice, world.alice)
    assert refused(await world.slash(world.alice, "hint", elsewhere), "still playing")
    await world.play(copy, "58 81", world.alice, world.alice)  # looking ahead is no better
    assert refused(await world.slash(world.alice, "hint", elsewhere), "still playing")
    assert "Accuracy" in (await world.slash(world.carol, "review", record=mirrored)).text
    assert "Accuracy" in (await world.slash(world.alice, "review", record="51 19 95 55")).text
    await world.resign(world.bob, rated)
    assert "Try " in (await world.slash(world.alice, "hint", elsewhere)).text


async def test_a_rated_opponents_moves_cannot_be_relayed_to_the_ai(world):
    await world.play(await world.start(), "51 15 52 25 58")
    elsewhere = world.guild.create_text_channel("elsewhere")
    await world.slash(world.bob, "play", elsewhere, level="max")
    world.query("UPDATE matches SET moves = '51 15 52 25' WHERE id = 2")
    assert refused(await world.slash(world.bob, "move", elsewhere, move="58"), "still playing")
    assert "You played 59" in (await world.slash(world.bob, "move", elsewhere, move="59")).text


async def test_reviewing_ones_running_ai_game_counts_as_help(world):
    game = await world.slash(world.alice, "play")
    for _ in range(3):
        await world.click(world.alice, game, game.enabled[0])
    await world.slash(world.alice, "review", record=world.moves())
    assert world.query("SELECT assisted FROM matches") == [(True,)]


async def test_the_ai_does_not_answer_the_fourth_move_of_a_rated_game(world):
    await world.play(await world.start(), "51 15 52 25")
    elsewhere = world.guild.create_text_channel("elsewhere")
    await world.slash(world.alice, "play", elsewhere)
    world.query("UPDATE matches SET moves = '51 15 52', x_id = NULL, o_id = ? WHERE id = 2", world.alice.id)
    assert refused(await world.slash(world.alice, "move", elsewhere, move="25"), "still playing")


async def test_every_button_that_reaches_the_engine_is_refused_even_if_its_answer_is_remembered(world):
    game = Game.from_moves(LOST_AT_41)
    past, panel = PastGame(game), await world.slash(world.alice, "analyze", record="11")
    buttons = [
        actions.OPEN_REVIEW(past),
        REVIEW_STEP(past, 1, ""),
        RETRY(past, 41, 0),
        RETRY_MOVE(past, 41, Move(1, 5)),
        OPEN_ANALYSIS(game, 4),
        ANALYSIS_STEP(game, 5, ""),
        ANALYSIS_MOVE(game, 3, Move(1, 6)),
    ]
    for custom_id in buttons:
        assert (await world.late_click(world.alice, panel, custom_id)).files
    await world.play(await world.start(), "37 72 21 16")
    for custom_id in buttons:
        assert refused(await world.late_click(world.alice, panel, custom_id), "still playing")


async def test_analysing_ones_running_ai_game_counts_as_help(world):
    await world.slash(world.alice, "play")
    world.query("UPDATE matches SET moves = '51 15 52 25'")
    board = await world.slash(world.alice, "analyze", record="51 15 52")
    assert world.query("SELECT assisted FROM matches") == [(False,)]
    await world.tap(world.alice, board, "25")
    assert world.query("SELECT assisted FROM matches") == [(True,)]


async def test_the_analysis_board_may_pass_through_the_first_three_moves_of_a_rated_game(world):
    alice = world.alice
    await world.play(await world.start(), "51 15 52 25")
    assert refused(await world.slash(alice, "analyze", record="51 15"), "still playing")
    board = await world.slash(alice, "analyze")
    await world.play(board, "51 15 52", alice, alice)
    assert refused(await world.tap(alice, board, "25"), "still playing")
    await world.tap(alice, board, "29")
    assert "Move #4 of 4" in board.text
