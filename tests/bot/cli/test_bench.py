import re
from pathlib import Path

import pytest

from benchmarks import history, ratings, trips, veteran
from benchmarks.__main__ import main


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("words", "figures"),
    [
        (["load", "--games", "30", "--moves", "40"], r"\d+ moves a second among 30 .*baseline .*p99"),
        (["memory", "--games", "20", "--moves", "20"], r"\d+ MB at most, after 20 moves"),
        (["history", "--games", "2000"], r"start: .* ms with 2,000 games.*leaderboard: .*stats: "),
        (["ratings", "--games", "400"], r"10 players and 400 games.*stats: .*voiding .*slowest \d+ ms"),
        (
            ["veteran", "--games", "100"],
            r"100 games.*/help: .*/stats: .*/history: .*/forgetme: .*slowest \d+ ms",
        ),
    ],
)
def test_a_benchmark_drives_the_bot_and_cleans_up(
    environment, logged_errors, capsys, monkeypatch, words, figures
):
    # Each step is taken at least twice. More would only steady figures that no test reads.
    for name, value in {"REPEATS": 2, "ASKERS": 2, "RUNNING": 10, "CLUBS": history.Clubs(3, 50, 1)}.items():
        monkeypatch.setattr(history, name, value)
    for name, value in {"RUNNING": 20, "IDLE_MOVES": 5, "SMALL": 5}.items():
        monkeypatch.setattr(ratings, name, value)
    for name, value in {"RUNNING": 20, "IDLE_MOVES": 5, "STARTS": 1, "REPEATS": 2}.items():
        monkeypatch.setattr(veteran, name, value)
    assert main([*words]) == 0
    assert re.search(figures, capsys.readouterr().out, re.DOTALL)
    assert list(Path().iterdir()) == []


@pytest.mark.needs("asyncpg")
def test_load_runs_on_postgresql_but_never_on_a_database_in_use(environment, postgres, capsys):
    words = ["load", "--games", "30", "--moves", "40", "--database", postgres, "--delay", "1"]
    assert [main(words), main(words)] == [0, 2]
    printed = capsys.readouterr()
    assert re.search(r"moves a second.*[1-9]\.\d round trips a move", printed.out, re.DOTALL)
    assert "give it an empty one" in printed.err


def test_trips_counts_each_kind_of_move(environment, logged_errors, postgres, capsys, monkeypatch):
    monkeypatch.setattr(trips, "MOVES", 2)
    assert main(["trips", "--database", postgres]) == 0
    counts = [float(each) for each in re.findall(r": ([\d.]+)", capsys.readouterr().out)]
    assert 0 < counts[0] < min(counts[1:4])


@pytest.mark.parametrize("words", [["trips"], ["load", "--delay", "10"], ["trips", "--database", "uttt.db"]])
def test_round_trips_are_counted_only_on_postgresql(environment, capsys, words):
    assert (main(words), "PostgreSQL" in capsys.readouterr().err) == (2, True)


def test_an_unknown_benchmark_is_refused(capsys):
    assert main(["speed"]) == 2
    assert "no benchmark 'speed'" in capsys.readouterr().err
