import pytest

from bot.cli import main
from uttt_ai.coach import defence, puzzles, verdict


@pytest.fixture(autouse=True)
def quick_searches(monkeypatch):
    monkeypatch.setattr(verdict, "JUDGE_NODES", 2000)


def review(tmp_path, record):
    (tmp_path / "game.txt").write_text(record)
    return main(["review", str(tmp_path / "game.txt")])


def test_a_missed_win_that_loses_the_game_is_a_turning_point(tmp_path, capsys):
    puzzle, game = next(
        (puzzle, lost)
        for puzzle in puzzles()
        if puzzle.wins_in == 1 and puzzle.rules == "standard" and " " not in puzzle.keys
        for missed in map(puzzle.game.play, puzzle.game.position.legal_moves)
        if not missed.position.outcome
        and (outcome := (lost := missed.play(defence(missed.position, 0))).position.outcome)
        and outcome.winner
    )
    assert review(tmp_path, str(game)) == 0
    printed, side = capsys.readouterr().out, game.position.turn
    assert f"Result: {side.other} won (three boards in a row)." in printed
    assert (
        f"Move {len(game.moves) - 1}: {side} played {game.moves[-2]} "
        f"and went from proven win to proven loss. {puzzle.keys} was better."
    ) in printed


def test_a_side_that_has_not_moved_has_no_accuracy(tmp_path, capsys):
    assert review(tmp_path, "55") == 0
    printed = capsys.readouterr().out
    assert "Result: unfinished." in printed
    assert "O not rated" in printed


def test_an_illegal_move_is_named_with_its_number_and_reason(tmp_path, capsys):
    assert review(tmp_path, "1. 55 51 2. 99") == 2
    assert capsys.readouterr() == ("", "uttt: move 3 (99) is illegal: the last move forces play on board 1\n")


@pytest.mark.parametrize("arguments", [[], ["game.txt", "--calibrate", "5"]])
def test_either_a_file_or_calibration_is_asked_for(capsys, arguments):
    assert main(["review", *arguments]) == 2
    assert "either FILE or --calibrate" in capsys.readouterr().err


def test_calibration_prints_a_row_for_each_band_that_its_games_reach(capsys):
    assert main(["review", "--calibrate", "5"]) == 0
    _, *rows = capsys.readouterr().out.splitlines()
    assert rows
    for row in rows:
        low, _, high, positions, games, estimated, _ = row.replace("%", "").split()
        assert float(low) <= float(estimated) <= float(high)
        assert 1 <= int(games) <= min(5, int(positions))
