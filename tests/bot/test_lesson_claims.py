"""What each lesson says is true, for every legal move: by the rules, or else by the engine's search."""

from functools import cache

import pytest

from bot.features.lessons.model.course import LESSONS
from uttt import BoardState, Move, Side
from uttt_ai import Engine
from uttt_ai.gambit import gambit_move, wins_by_force

LINES = ((1, 2, 3), (4, 5, 6), (7, 8, 9), (1, 4, 7), (2, 5, 8), (3, 6, 9), (1, 5, 9), (3, 5, 7))
SENDING, FREE_MOVE, GIVING_UP, FIRST_MOVE, BOARDS_THAT_MATTER, TOO_COSTLY = LESSONS[6:]
QUICK, DEEP = 50_000, 3_000_000  # nodes for each move
at_both_depths = pytest.mark.parametrize("nodes", [QUICK, pytest.param(DEEP, marks=pytest.mark.exhaustive)])


@pytest.fixture(scope="module")
def search():
    """It returns the analysis of a position in which O is to move."""
    engine = Engine(table_mb=64)
    return cache(lambda after, nodes: engine.analyse(after, movetime_ms=600_000, nodes=nodes))


def chance(analysis):
    """X's expected score, where O is to move."""
    return 1 - analysis.win_chance


def afters(position):
    return [position.play(move) for move in position.legal_moves]


def rights(lesson):
    return [after for after in afters(lesson.position) if lesson.is_solved_by(after.last_move)]


def wrongs(lesson):
    """Return the position after each other move, with what the lesson says about it."""
    others = (after for after in afters(lesson.position) if not lesson.is_solved_by(after.last_move))
    return [(after, lesson.explain(after.last_move).template) for after in others]


def x_has_won(position):
    return bool(position.outcome) and position.outcome.winner is Side.X


def x_can_win_on(position):
    """The boards on which X wins the game with one move."""
    return {end.last_move.board for end in afters(position) if x_has_won(end)}


def wins_a_board(side, before, after):
    return after.boards.count(side) > before.boards.count(side)


def x_wins_by_a_free_move_on(board, position):
    return all(after.forced_board is None and x_can_win_on(after) == {board} for after in afters(position))


def x_wins_next_move(after):
    return all(map(x_can_win_on, afters(after)))


def lines_open_to_x(position, board):
    """What stands on each line through `board` that X can still complete."""
    lines = ("".join(position.board_state(each) for each in line) for line in LINES if board in line)
    return [line for line in lines if set(line) <= set("X.")]


def test_in_each_lesson_with_a_plain_task_the_answer_alone_does_it():
    tasks = [
        lambda after: after.board_state(5) is BoardState.X,
        lambda after: after.forced_board == 9,
        lambda after: after.boards.count("X") == 2,
        x_has_won,
        lambda after: after.board_state(5) is BoardState.TIED,
        lambda after: after.forced_board == 5 and after.board_state(5) is BoardState.O,
        lambda after: not any(wins_a_board("O", after, reply) for reply in afters(after)),
        lambda after: all(reply.forced_board is None for reply in afters(after)),
        x_wins_next_move,
    ]
    for lesson, done in zip(LESSONS[:9], tasks, strict=True):
        assert [str(after.last_move) for after in afters(lesson.position) if done(after)] == [lesson.answers]
    assert LESSONS[2].position.forced_board is None


def test_every_move_that_a_lesson_names_is_legal_and_named_once():
    for lesson in LESSONS:
        named = " ".join([lesson.answers, *lesson.remarks]).split()
        assert lesson.position.turn is Side.X
        assert sorted(named) == [str(move) for move in lesson.position.legal_moves if str(move) in named]


def test_what_is_said_of_each_wrong_move_is_so(search):
    def sends(after):
        return after.forced_board == after.last_move.cell

    def wins_nothing(after):
        return after.board_state(after.last_move.board) is BoardState.UNDECIDED

    def o_wins_that_board(after):
        reply = after.play(search(after, QUICK).best)
        return sends(after) and reply.board_state(after.last_move.cell) is BoardState.O

    def loses_to_the_top_left(after):
        ends = (end for end in afters(after) if end.outcome and end.outcome.winner is Side.O)
        return [end.last_move.board for end in ends] == [1]

    claims = {
        "makes no line": wins_nothing,
        "wins nothing": wins_nothing,
        "wins no board": wins_nothing,
        "does not win this board": wins_nothing,
        "would send O to": sends,
        "would let O out": lambda after: sends(after) and after.forced_board != 5,
        "which is won": lambda after: (
            after.board_state(after.last_move.cell) in "XO" and after.forced_board is None
        ),
        "O wins that board at once": o_wins_that_board,
        "wins too, but takes longer": lambda after: (
            search(after, DEEP).proven == -1 and not x_wins_next_move(after)
        ),
        "O can force a draw": lambda after: search(after, DEEP).proven == 0,
        "no line that you can still complete": lambda after: (
            not lines_open_to_x(after, after.last_move.board) and loses_to_the_top_left(after)
        ),
    }
    # What these two say rests on estimates, which their own tests hold at two depths.
    for lesson in (each for each in LESSONS if each not in (FIRST_MOVE, TOO_COSTLY)):
        for after, text in wrongs(lesson):
            (holds,) = (holds for words, holds in claims.items() if words in text)
            assert holds(after), (lesson.title, after.last_move, text)


def test_the_hints_point_at_marks_that_are_there():
    for step, board, cells in ((0, 5, (1, 2)), (2, 7, (8, 9)), (3, 3, (1, 2))):
        assert [LESSONS[step].position.mark(board, cell) for cell in cells] == [Side.X, Side.X]


def test_the_gambit_wins_by_force():
    position = LESSONS[5].position
    assert (wins_by_force(position), str(gambit_move(position))) == (True, LESSONS[5].answers)


def test_the_lessons_of_tactics_praise_only_what_is_so():
    (sending,), (free_move,), (giving_up,) = map(rights, (SENDING, FREE_MOVE, GIVING_UP))
    assert sending.o_cells[sending.forced_board - 1] == 0
    assert x_wins_by_a_free_move_on(6, free_move)
    assert all(free_move.board_state(move.cell) in "XO" for move in free_move.legal_moves)
    assert x_wins_by_a_free_move_on(7, giving_up)
    assert all(wins_a_board("O", giving_up, reply) for reply in afters(giving_up))


@at_both_depths
def test_sending_safely_holds_the_game_and_no_other_move_is_better(search, nodes):
    (safe,) = (chance(search(after, nodes)) for after in rights(SENDING))
    assert safe >= 0.5
    assert max(chance(search(after, nodes)) for after, _text in wrongs(SENDING)) <= safe


def mirrored(move):
    """Return the least of the eight moves that turning or flipping the empty grid makes of this one."""
    flip, turn = (3, 2, 1, 6, 5, 4, 9, 8, 7), (3, 6, 9, 2, 5, 8, 1, 4, 7)
    images = [move]
    for change in (turn, turn, turn, flip, turn, turn, turn):
        images.append(Move(*(change[number - 1] for number in images[-1])))
    return min(images, key=str)


@at_both_depths
def test_the_very_centre_is_the_strongest_first_move(search, nodes):
    def analysis(after):
        return search(FIRST_MOVE.position.play(mirrored(after.last_move)), nodes)

    (centre,) = rights(FIRST_MOVE)
    assert (centre.forced_board, centre.mark(5, 5)) == (5, Side.X)
    good, others = [], []
    for after, text in wrongs(FIRST_MOVE):
        assert 0.45 < chance(analysis(after)) < chance(analysis(centre)) - 0.04, after.last_move
        (good if "good start" in text else others).append(chance(analysis(after)))
        assert ("lets O take the very centre" in text) == (analysis(after).best == Move(5, 5))
    assert min(good) > max(others)


@at_both_depths
def test_only_the_board_that_matters_wins(search, nodes):
    position, (right,) = BOARDS_THAT_MATTER.position, rights(BOARDS_THAT_MATTER)
    assert position.forced_board is None
    assert [after.last_move.board for after in afters(position) if wins_a_board("X", position, after)] == [
        1,
        8,
    ]
    assert [right.board_state(board) for board in (1, 5, 9)] == ["X", "O", "O"]
    assert [line.count("X") for line in lines_open_to_x(right, 1)] == [2, 2]
    assert chance(search(right, nodes)) > 0.95
    assert nodes < DEEP or search(right, nodes).proven == -1
    assert max(chance(search(after, nodes)) for after, _text in wrongs(BOARDS_THAT_MATTER)) < 0.6


@at_both_depths
def test_the_board_on_offer_costs_the_centre_and_each_quiet_move_keeps_the_game_even(search, nodes):
    ((greedy, _text),) = wrongs(TOO_COSTLY)
    analysis = search(greedy, nodes)
    assert (greedy.last_move.cell, greedy.play(analysis.best).boards) == (5, "....O..X.")
    assert chance(analysis) < 0.25
    for quiet in rights(TOO_COSTLY):
        assert quiet.boards == TOO_COSTLY.position.boards
        assert chance(search(quiet, nodes)) == pytest.approx(0.5, abs=0.07)
