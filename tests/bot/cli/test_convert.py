from pathlib import Path

import pytest

from bot.cli import main

SAMPLES = Path(__file__).parents[2] / "uttt" / "records"


@pytest.mark.parametrize("sample", sorted(SAMPLES.iterdir()), ids=lambda path: path.stem)
def test_every_sample_is_printed_as_our_record(sample, capsys):
    assert main(["convert", str(sample)]) == 0
    assert capsys.readouterr().out.strip() == (SAMPLES / "clean.txt").read_text().strip()


def test_the_result_is_kept_and_how_it_was_read_is_said_apart(tmp_path, capsys):
    (file := tmp_path / "game.txt").write_text("Table 12\n1. E5 D6 1-0")
    assert main(["convert", str(file), "--rules", "orlin"]) == 0
    assert capsys.readouterr() == (
        "Rules: orlin\nMoves: 55 51\nResult: X\n",
        "uttt: read in the notation grid, where E5 is our 55\nuttt: left out of the game: 12\n",
    )


def test_a_doubt_is_one_line_and_exits_2(tmp_path, capsys):
    (file := tmp_path / "game.txt").write_text("0 4")
    assert main(["convert", str(file)]) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n"), "row-column / index" in printed.err) == ("", 1, True)
