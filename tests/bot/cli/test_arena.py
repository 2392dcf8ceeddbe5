import json
import shlex
import sys
from pathlib import Path

import pytest

from bot.cli import main
from uttt import Game
from uttt_ai.arena.openings import unbalanced_openings

ROOT = Path(__file__).parents[3]


def test_a_match_against_a_program_prints_its_score_and_saves_its_games(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    opponent = shlex.join([sys.executable, "-m", "bot", "analyze", "--level", "beginner", "--rules", "crazy"])
    records = tmp_path / "games.jsonl"
    options = ["--level", "expert", "--games", "4", "--rules", "crazy", "--records", str(records)]
    assert main(["arena", "--opponent", opponent, *options]) == 0
    printed = capsys.readouterr().out
    assert "+4 =0 -0, score 100.0%" in printed
    assert printed.count("ms a move") == 2
    saved = [json.loads(line) for line in records.read_text().splitlines()]
    assert [record["result"] for record in saved] == ["X", "O", "X", "O"]
    for record in saved:
        assert (
            record["players"][Game.from_moves(record["moves"], record["rules"]).position.outcome.winner]
            == "expert"
        )


@pytest.mark.parametrize(
    ("level", "against", "verdict"), [("hard", "random", "+100"), ("beginner", "hard", "+0")]
)
def test_the_sequential_test_stops_early(capsys, level, against, verdict):
    assert (
        main(["arena", "--level", level, "--against", against, "--games", "10000", "--sprt", "0", "100"]) == 0
    )
    printed = capsys.readouterr().out
    assert f"sequential test: {verdict} Elo accepted" in printed
    assert "10000 games" not in printed


def test_unbalanced_games_start_from_the_shipped_openings(tmp_path):
    records = tmp_path / "games.jsonl"
    options = ["--level", "easy", "--against", "easy", "--games", "4", "--records", str(records)]
    assert main(["arena", "--unbalanced", "--seed", "3", *options]) == 0
    saved = [json.loads(line) for line in records.read_text().splitlines()]
    starts = [" ".join(record["moves"].split()[: record["opening"]]) for record in saved]
    first, second = map(str, unbalanced_openings(3)[:2])
    assert starts == [first, first, second, second]


def test_forfeits_are_reported(capsys):
    opponent = shlex.join([sys.executable, "-c", "pass"])
    assert main(["arena", "--opponent", opponent, "--games", "2"]) == 0
    assert f"{opponent} forfeited 2: exited" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--against", "nobody"], "use beginner"),
        (["--against", "easy", "--opponent", "x"], "not allowed"),
        (["--opponent", "./no-such-program"], "cannot start"),
        (["--opponent", ""], "empty"),
        (["--opponent", "'"], "unreadable"),
        (["--against", "mcts", "--rules", "orlin"], "mcts"),
        (["--against", "mcts", "--jobs", "2"], "--jobs 1"),
        (["--sprt", "5", "0"], "ELO0 below ELO1"),
        (["--sprt", "nan", "0"], "not a number"),
        (["--unbalanced", "--rules", "orlin"], "only for the standard rules"),
        (["--unbalanced", "--opening", "2"], "not allowed"),
        (["--games", "0"], "--games"),
        (["--weights", "no-such-file"], "cannot read"),
        (["--records", "no-such-folder/games"], "cannot write"),
    ],
)
def test_bad_input_gets_one_line(capsys, arguments, cause):
    assert main(["arena", *arguments]) == 2
    printed, complaint = capsys.readouterr()
    assert (printed, complaint.count("\n")) == ("", 1)
    assert cause in complaint
