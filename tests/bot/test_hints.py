from bot.features.coach.screens.hints import _REASONS
from bot.workers import analysis_thread
from rendering import render_board
from tests.bot.world import QUICK_WIN, refused
from uttt import Game, Move
from uttt_ai.coach import Reason

LOST = (
    "47 78 85 54 46 62 25 59 97 79 94 48 87 75 51 14 45 52 28 82 24 42 23 32 22 69 95 56 65 58 88 89 93 38 "
    "86 61 17 77 81 19 39 37 83 35"
)


async def test_a_hint_marks_a_move_and_gives_a_true_reason(world):
    game = await world.start(rules="goal=1")
    await world.play(game, QUICK_WIN[:-3])
    assert refused(await world.slash(world.bob, "hint"), "not your turn")
    hint = await world.slash(world.alice, "hint")
    assert refused(hint, "**Try 55:** centre board, centre cell.\nIt wins the game.")
    assert hint.files == [render_board(Game.from_moves(QUICK_WIN[:-3], "goal=1").position, better=Move(5, 5))]


async def test_only_a_hint_that_was_given_counts_as_help(world, monkeypatch):
    await world.slash(world.alice, "play")
    with monkeypatch.context() as patch:
        patch.setattr(analysis_thread, "MAX_WAITING", 0)
        assert refused(await world.slash(world.alice, "hint"), "too much to work out")
    assert world.query("SELECT assisted FROM matches") == [(False,)]
    await world.slash(world.alice, "hint")
    assert world.query("SELECT assisted FROM matches") == [(True,)]


def test_every_reason_has_words():
    assert set(_REASONS) == set(Reason)


async def test_a_hint_says_that_the_game_is_lost_and_its_button_plays_the_move(world):
    await world.start(rated=False)
    world.query("UPDATE matches SET moves = ?", LOST)
    hint = await world.slash(world.alice, "hint")
    assert "The game is lost: every move lets bob win" in hint.text
    (label,) = hint.labels
    await world.click(world.alice, hint, label)
    assert world.moves() == f"{LOST} {label.removeprefix('Play ')}"
    assert hint.id not in [each.id for each in world.env.backend.messages[world.channel.id].values()]


async def test_a_hint_for_an_earlier_position_plays_nothing(world):
    game = await world.start(rated=False)
    await world.play(game, "55 51")
    hint = await world.slash(world.alice, "hint")
    # Both sides return to the top-left board, where the hinted cell is still empty.
    cell = next(cell for cell in "234" if hint.labels != [f"Play 1{cell}"])
    await world.play(game, f"1{cell} {cell}1")
    assert refused(await world.click(world.alice, hint, hint.labels[0]), "has moved on")
    assert world.moves() == f"55 51 1{cell} {cell}1"


async def test_a_hint_without_a_proof_does_not_call_the_game_open(world):
    await world.start(rated=False, rules="orlin")  # X has a forced win, far beyond any search
    hint = await world.slash(world.alice, "hint")
    assert ("After a quick search" in hint.text, "decided" in hint.text) == (True, False)
