from dataclasses import replace

import pytest

from bot.cli import main
from uttt_ai.coach import puzzles
from uttt_ai.coach.puzzle import read_puzzles


def test_the_summary_counts_every_shipped_puzzle(capsys):
    assert main(["puzzles"]) == 0
    assert sum(int(row.split()[2]) for row in capsys.readouterr().out.splitlines()[1:]) == len(puzzles())


def test_mining_goes_on_where_the_file_ends(tmp_path, capsys):
    file = tmp_path / "mine.jsonl"
    command = ["puzzles", str(file), "--mine", "--rules", "orlin", "--count"]
    assert main([*command, "2"]) == 0
    first = read_puzzles(file)
    file.write_text(file.read_text().rstrip())  # as some editors save it
    assert main([*command, "4", "--verify"]) == 0
    assert read_puzzles(file)[:2] == first
    assert capsys.readouterr().out.endswith("Confirmed 4 of 4.\n")


def test_verifying_names_each_flawed_puzzle_and_fails(tmp_path, capsys):
    sound, slow, renamed, twice = puzzles()[:4]
    lines = [sound, replace(slow, wins_in=2), replace(renamed, id="abc"), twice, twice]
    (file := tmp_path / "flawed.jsonl").write_text("".join(puzzle.to_line() for puzzle in lines))
    assert main(["puzzles", str(file), "--verify"]) == 1
    assert capsys.readouterr().out.splitlines()[-5:] == [
        f"{slow.id}: there is a win in 1",
        "abc: the id is not that of its position",
        *[f"{twice.id}: another puzzle has the same position"] * 2,
        "Confirmed 1 of 5.",
    ]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--mine", "needs a FILE"),
        ("--count 5", "goes with --mine"),
        ("--rules goal=1 --verify", "no puzzles under goal=1"),
        ("missing.jsonl", "cannot read"),
        ("missing/new.jsonl --mine", "cannot write"),
        ("notes.txt --mine", "line 1 is not a puzzle"),
    ],
)
def test_bad_input_is_one_line_and_changes_no_file(tmp_path, monkeypatch, capsys, arguments, complaint):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text('{"id": 1}')
    assert main(["puzzles", *arguments.split()]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert complaint in line
    assert (tmp_path / "notes.txt").read_text() == '{"id": 1}'
