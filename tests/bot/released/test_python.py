"""Every Python name that a release documented can still be called as it was."""

import inspect
import runpy
from functools import reduce
from importlib import import_module
from io import BytesIO

import pytest
from PIL import Image

import rendering
import uttt
import uttt_ai
from uttt import Game, Move, Position, Rules, Side
from uttt.record import RecordError, read_record, write_record
from uttt_ai import coach

X_WINS_WITH_33 = "51 15 52 25 53 37 79 97 78 85 77 43 31 13 32 23"

# Each lambda is the released signature. A default of `...` has to exist, and may have any value.
SIGNATURES = {
    "bot:create_bot": lambda: ...,
    "bot.cli:main": lambda argv=None: ...,
    "uttt:format_moves": lambda moves: ...,
    "uttt:parse_move": lambda text, number=None: ...,
    "uttt:parse_moves": lambda text: ...,
    "uttt:Game": lambda moves, position: ...,
    "uttt:Game.from_moves": lambda moves="", rules="standard": ...,
    "uttt:Game.play": lambda self, move: ...,
    "uttt:Game.positions": lambda self: ...,
    "uttt:Move": lambda board, cell: ...,
    "uttt:Outcome": lambda winner, ending: ...,
    "uttt:Position": lambda rules=...: ...,
    "uttt:Position.board_state": lambda self, board: ...,
    "uttt:Position.empty_cells": lambda self, board: ...,
    "uttt:Position.held_boards": lambda self, side: ...,
    "uttt:Position.mark": lambda self, board, cell: ...,
    "uttt:Position.play": lambda self, move: ...,
    "uttt:Rules": lambda won="closed", tied="neither", goal="line": ...,
    "uttt:Rules.parse": lambda text: ...,
    "uttt:Rules.closed": lambda self, won, full: ...,
    "uttt:Rules.held": lambda self, won, tied: ...,
    "uttt:Rules.meets_goal": lambda self, held: ...,
    "uttt:Rules.outcome": lambda self, x_held, o_held, *, moves_left: ...,
    "uttt:MoveError": lambda move, problem, number: ...,
    "uttt:IllegalMoveError": lambda move, reason, number, forced: ...,
    "uttt:UnreadableMoveError": lambda text, number=None: ...,
    "uttt.record:read_record": lambda data, rules=None: ...,
    "uttt.record:write_record": lambda game, *, result=None: ...,
    "rendering:render_board": lambda position, *, theme="dark", picked=None, ended=False, better=None: ...,
    "rendering:render_replay": lambda game, *, theme="dark": ...,
    "rendering:render_lesson": lambda: ...,
    "rendering:render_ratings": lambda ratings, *, theme="dark": ...,
    "rendering:render_chances": lambda chances, *, proven, marked=(), current=None, theme="dark": ...,
    "rendering:render_table": lambda title, headers, rows, *, theme="dark": ...,
    "rendering:can_draw": lambda text: ...,
    "rendering:describe": lambda position, *, ended=False, gettext=...: ...,
    "rendering:describe_fully": lambda position, *, ended=False, gettext=...: ...,
    "rendering:text_board": lambda position: ...,
    "uttt_ai:warm_up": lambda: ...,
    "uttt_ai:find_level": lambda name: ...,
    "uttt_ai:level_at": lambda strength: ...,
    "uttt_ai:Engine": lambda table_mb=..., threads=1: ...,
    "uttt_ai:Engine.prepare": lambda self, rules: ...,
    "uttt_ai:Engine.analyse": lambda self, position, *, movetime_ms, nodes=None, depth=None, level=...: ...,
    "uttt_ai:Engine.choose": lambda self, position, level, *, movetime_ms, rng=None: ...,
    "uttt_ai:Engine.stop": lambda self: ...,
    "uttt_ai.coach:judge": lambda engine, position: ...,
    "uttt_ai.coach:hint": lambda engine, position: ...,
    "uttt_ai.coach:puzzles": lambda: ...,
    "uttt_ai.coach:defence": lambda position, moves_left: ...,
    "uttt_ai.coach:solution": lambda position, moves_left: ...,
    "uttt_ai.coach:wins_in_time": lambda position, moves_left: ...,
    "uttt_ai.coach:Review.of": lambda game, verdicts: ...,
}
EXPORTS = {
    "bot": "create_bot",
    "uttt": "ALL_RULES PRESETS BoardState Ending Game IllegalMoveError Illegality Move MoveError Outcome "
    "Position Rules RulesError Side UnreadableMoveError format_moves parse_move parse_moves",
    "rendering": "THEMES can_draw describe describe_fully render_board render_chances render_lesson "
    "render_ratings render_replay render_table text_board",
    "uttt_ai": "LEVELS ORLIN Analysis Engine Level find_level level_at warm_up",
    "uttt_ai.coach": "Grade Hint JudgedMove Puzzle Reason Review Verdict defence hint judge puzzles solution "
    "wins_in_time",
}
MEMBERS = {
    "uttt:Ending": "LINE COUNT MOST BOTH NO_MOVES",
    "uttt:Illegality": "GAME_OVER WRONG_BOARD CLOSED_BOARD TAKEN_CELL",
    "uttt_ai.coach:Grade": "GOOD INACCURACY MISTAKE BLUNDER",
    "uttt_ai.coach:Reason": "WINS_GAME ONLY_MOVE FORCED_WIN ONLY_DEFENCE WINS_BOARD BLOCKS_LINE SAFE_SEND "
    "HOLDS_DRAW LOST_ANYWAY ENGINE_CHOICE",
}


def find(path):
    module, name = path.split(":")
    return reduce(getattr, name.split("."), import_module(module))


@pytest.mark.parametrize("path", SIGNATURES)
def test_a_released_call_still_fits(path):
    released, today = inspect.signature(SIGNATURES[path]).parameters, inspect.signature(find(path))
    in_order = [name for name, each in released.items() if each.kind is not each.KEYWORD_ONLY]
    assert list(today.parameters)[: len(in_order)] == in_order
    # Binding raises if a name or a place is gone, or if something more is required.
    today.bind(*in_order, **{name: None for name in released if name not in in_order})
    today.bind(**dict.fromkeys(released))
    today.bind(**{name: None for name, each in released.items() if each.default is each.empty})
    for name, each in released.items():
        if each.default not in (each.empty, ...):
            assert today.parameters[name].default == each.default, name


@pytest.mark.parametrize("name", EXPORTS)
def test_released_names_are_still_exported(name):
    module = import_module(name)
    assert [each for each in EXPORTS[name].split() if each not in module.__all__] == []
    assert [each for each in EXPORTS[name].split() if not hasattr(module, each)] == []


@pytest.mark.parametrize("path", MEMBERS)
def test_released_members_are_still_there(path):
    assert [each for each in MEMBERS[path].split() if not hasattr(find(path), each)] == []


def test_a_position_tells_the_same():
    game = Game.from_moves(X_WINS_WITH_33)
    assert (str(game), game.rules, game.moves[0], len(game.positions())) == (
        X_WINS_WITH_33,
        Rules(),
        (5, 1),
        17,
    )
    expected = {
        "rules": Rules(),
        "turn": Side.X,
        "ply": 16,
        "last_move": Move(2, 3),
        "forced_board": 3,
        "playable_boards": {3},
        "legal_moves": ((3, 3), (3, 4), (3, 5), (3, 6), (3, 8), (3, 9)),
        "boards": "....X.X..",
        "x_cells": (0, 0, 0b11, 0, 0b111, 0, 0b111000000, 0, 0),
        "o_cells": (0b10100, 0b10100, 0b1000000, 0b100, 0, 0, 0, 0b10000, 0b1000000),
        "x_boards": 0b1010000,
        "o_boards": 0,
        "closed_boards": 0b1010000,
        "full_boards": 0,
        "tied_boards": 0,
        "outcome": None,
        "winning_line": None,
    }
    position = game.position
    assert {name: getattr(position, name) for name in expected} == expected
    assert (position.mark(3, 7), position.mark(3, 3), position.board_state(5)) == ("O", None, "X")
    assert (position.empty_cells(3), position.held_boards(Side.X)) == ((3, 4, 5, 6, 8, 9), 0b1010000)
    end = game.play(Move(3, 3)).position
    assert (end.outcome.winner, end.outcome.ending, end.winning_line) == (Side.X, uttt.Ending.LINE, (3, 5, 7))


def test_rules_and_notation_read_the_same():
    presets = {
        "standard": Rules("closed", "neither", "line"),
        "orlin": Rules(won="open"),
        "crazy": Rules(tied="both"),
        "codingame": Rules(goal="most"),
    }
    assert uttt.PRESETS.items() >= presets.items()
    assert {(rules.won, rules.tied, rules.goal) for rules in uttt.ALL_RULES} >= {
        (won, tied, goal)
        for won in ("closed", "open")
        for tied in ("neither", "both")
        for goal in ("line", "most", "1", "2", "3", "4", "5")
    }
    rules = Rules.parse("won=open,goal=3")
    assert (str(rules), rules.boards_needed) == ("won=open,goal=3", 3)
    move = uttt.parse_move("19")
    assert (move.board, move.cell, str(move), int(move)) == (1, 9, "19", 19)
    assert uttt.format_moves(uttt.parse_moves("55,51")) == "55 51"
    assert (Side.X, Side.X.other) == ("X", "O")
    assert [uttt.BoardState[name] for name in ("UNDECIDED", "X", "O", "TIED")] == [".", "X", "O", "="]


def test_errors_keep_their_kinds_and_fields():
    with pytest.raises(uttt.IllegalMoveError) as illegal:
        Game.from_moves("55 19")
    error = illegal.value
    assert (error.move, error.number, error.reason) == ((1, 9), 2, uttt.Illegality.WRONG_BOARD)
    with pytest.raises(uttt.UnreadableMoveError) as unreadable:
        Game.from_moves("55 5x")
    assert (unreadable.value.text, unreadable.value.number) == ("5x", 2)
    with pytest.raises(uttt.RulesError):
        Rules.parse("nonsense")
    assert all(isinstance(each.value, uttt.MoveError) for each in (illegal, unreadable))
    assert all(issubclass(each, ValueError) for each in (uttt.MoveError, uttt.RulesError, RecordError))


def test_a_released_record_is_read_and_written():
    record, game = (
        "Rules: orlin\nMoves: 55 51 15 52\nResult: unfinished",
        Game.from_moves("55 51 15 52", "orlin"),
    )
    assert set(write_record(game).splitlines()) >= set(record.splitlines())
    for form in (
        record,
        record.encode("utf-16"),
        f"```\n{record.upper()}\n```",
        "Final, Orlin rules\n1. 55 51 2. 15 52",
        "Rules: won=open\nMoves: 55, 51; 15 52\nResult: 1/2-1/2",
    ):
        assert read_record(form) == game, form
    with pytest.raises(RecordError):
        read_record(f"Moves: {X_WINS_WITH_33} 33\nResult: O")


@pytest.mark.parametrize("theme", ["dark", "light", "contrast"])
def test_every_picture_is_drawn(theme):
    board = rendering.render_board(Position(), theme=theme, picked=5, better=Move(5, 5))
    assert Image.open(BytesIO(board)).width == 720
    pictures = (
        board,
        rendering.render_ratings([1000, 1138], theme=theme),
        rendering.render_chances([0.5, 1], proven=[False, True], marked=[1], current=1, theme=theme),
        rendering.render_table("Standings", ["Player", "Score"], [["alice", "1"]], theme=theme),
        rendering.render_replay(Game.from_moves("55"), theme=theme),
    )
    assert [Image.open(BytesIO(each)).format for each in pictures] == ["PNG"] * 4 + ["GIF"]


def test_the_lesson_and_the_words():
    position = Game.from_moves("55").position
    assert Image.open(BytesIO(rendering.render_lesson())).format == "PNG"
    assert (rendering.can_draw("alice"), rendering.can_draw("\U0010ffff")) == (True, False)
    assert "[X]" in rendering.text_board(position)
    for describe in (rendering.describe, rendering.describe_fully):
        assert "¡" in describe(position, gettext=lambda text: f"¡{text}")


def test_the_engine_and_the_coach_answer_as_documented():
    game, engine = Game.from_moves(X_WINS_WITH_33), uttt_ai.Engine()
    engine.prepare(game.rules)
    found = engine.analyse(game.position, movetime_ms=1000)
    assert (found.best, found.win_chance, found.proven, found.line[0]) == ((3, 3), 1, 1, (3, 3))
    assert engine.choose(game.position, uttt_ai.find_level("max"), movetime_ms=1000) == (3, 3)
    hint = coach.hint(engine, game.position)
    assert (hint.move, hint.reason) == ((3, 3), coach.Reason.WINS_GAME)

    short = Game.from_moves("55")
    review = coach.Review.of(short, [coach.judge(engine, position) for position in short.positions()])
    assert (len(review.chances), len(review.proven), review.moves[0].played) == (2, 2, (5, 5))
    assert (review.accuracy[Side.O], set(review.turning_points) <= {1}) == (None, True)

    (puzzle,) = (each for each in coach.puzzles() if each.id == "4e3170d084")
    assert (puzzle.rules, puzzle.wins_in) == ("standard", 3)
    assert coach.solution(puzzle.game.position, 3) == (5, 2)
    after = puzzle.game.position.play(Move(5, 2))
    assert coach.wins_in_time(after, 2)
    assert coach.defence(after, 2) in after.legal_moves


@pytest.mark.filterwarnings("ignore:.*found in sys.modules:RuntimeWarning")
def test_the_calibration_still_runs_as_a_module(monkeypatch):
    def stop(*_arguments, **_options):
        raise InterruptedError

    # It plays 600 games, so it is stopped at its first search.
    monkeypatch.setattr(uttt_ai.Engine, "analyse", stop)
    with pytest.raises(InterruptedError):
        runpy.run_module("uttt_ai.training.calibration", run_name="__main__")
