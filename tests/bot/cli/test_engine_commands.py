"""`uttt perft`, `analyze` and `engine`."""

import io
import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

from bot.cli import main
from tests.vectors import GAMES, SOLVED
from uttt import PRESETS, Move, Position

ROOT = Path(__file__).parents[3]


@pytest.fixture
def uttt(monkeypatch, capsys):
    def run(*arguments, given=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given)))
        return main(arguments), *capsys.readouterr()

    return run


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("arguments", "total"),
    [
        (["4"], 55080),
        (["0"], 1),
        (["1", "51 15 59 95 55"], 70),
        (["1", "51 15 59 95 55", "--rules", "orlin"], 6),
    ],
)
def test_perft_ends_with_the_number(uttt, arguments, total):
    status, printed, _ = uttt("perft", *arguments)
    assert (status, printed.splitlines()[-1]) == (0, str(total))


def test_analyze_answers_each_line(uttt):
    solved = SOLVED[0]
    won = next(
        game
        for game in GAMES
        if game["result"] != "draw"
        and game["rules"].endswith("neither,goal=line")
        and "closed" in game["rules"]
    )
    given = f"\ufeff\r\n{solved['moves']}\r\n{won['moves']}".encode()
    status, printed, _ = uttt("analyze", "--movetime", "100", given=given)
    start, ending, finished = map(json.loads, printed.splitlines())
    assert status == 0
    assert list(start) == list(finished) == ["best", "win_chance", "proven", "line", "depth", "nodes"]
    assert (start["proven"], start["line"][0]) == (None, start["best"])
    assert ending["proven"] == solved["values"][str(ending["best"])] == max(solved["values"].values())
    assert (finished["best"], finished["proven"]) == (None, -1)


def test_analyze_at_a_level_gives_that_levels_moves(uttt):
    _, printed, _ = uttt("analyze", "--level", "beginner", given=b"\n" * 20)
    assert len({json.loads(line)["best"] for line in printed.splitlines()}) > 5
    _, printed, _ = uttt("analyze", "--level", "orlin", given=b"55 51\n")
    assert json.loads(printed)["best"] == 15


def square(move):
    (board_row, board_column), (row, column) = divmod(move.board - 1, 3), divmod(move.cell - 1, 3)
    return f"{3 * board_row + row} {3 * board_column + column}"


@pytest.mark.parametrize("engine_first", [True, False])
def test_engine_beats_random_play_over_codingames_protocol(engine_first):
    command = [sys.executable, "-m", "bot", "engine", "--level", "expert", "--rules", "codingame"]
    position, rng = Position(PRESETS["codingame"]), random.Random(0)
    if not engine_first:
        position = position.play(Move(1, 6))
    side = position.turn
    with subprocess.Popen(
        command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as engine:
        while not position.outcome:
            if position.turn is not side:
                position = position.play(rng.choice(position.legal_moves))
                continue
            legal = {square(move): move for move in position.legal_moves}
            last = square(position.last_move) if position.last_move else "-1 -1"
            print(last, len(legal), *legal, sep="\n", file=engine.stdin, flush=True)
            position = position.play(legal[engine.stdout.readline().strip()])
    assert engine.returncode == 0
    assert position.outcome.winner is side


@pytest.mark.parametrize(
    ("arguments", "given", "cause"),
    [
        (["perft", "-1"], b"", "whole number"),
        (["perft", "2", "55 19"], b"", "forces play on board 5"),
        (["analyze", "--level", "godlike"], b"", "use beginner"),
        (["analyze", "--movetime", "0"], b"", "--movetime"),
        (["analyze", "--rules", "chess"], b"", "chess"),
        (["analyze"], b"55 55\n", "line 1: move 2 (55) is illegal"),
        (["analyze"], b"\xff\xfe5\x005\x00\n", "unreadable"),
        (["analyze"], b"5" * 20_000, "longer than"),
        (["engine"], b"9 9\n", "not a move"),
        (["engine"], b"4 4\nmany\n", "not a number of legal moves"),
        (["engine"], b"4 4\n8\n3 3\n", "middle of a turn"),
        (["engine"], b"4 4\n1\n0 0\n", "check --rules"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_bad_input_gets_one_line(uttt, arguments, given, cause):
    status, printed, complaint = uttt(*arguments, given=given)
    assert (status, printed, complaint.count("\n")) == (2, "", 1)
    assert cause in complaint
