import json

import pytest
from PIL import Image

from bot.cli import main
from tests.vectors import GAMES


def test_show_prints_the_grid_and_says_where_play_goes(capsys):
    assert main(["show", "55 51"]) == 0
    printed = capsys.readouterr().out
    assert printed.count("[O]") == 1
    assert printed.count("*") == 9
    assert "X must play on board 1." in printed


def test_json_lists_the_legal_moves_as_numbers(capsys):
    assert main(["show", "55", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "turn": "O",
        "legal": [51, 52, 53, 54, 56, 57, 58, 59],
        "boards": ".........",
        "result": None,
    }


@pytest.mark.parametrize("result", ["X", "O", "draw"])
def test_json_of_a_finished_game_agrees_with_the_vectors(capsys, result):
    game = [game for game in GAMES if game["result"] == result][-1]
    assert main(["show", game["moves"], "--json", "--rules", game["rules"]]) == 0
    facts = json.loads(capsys.readouterr().out)
    assert (facts["boards"], facts["result"], facts["legal"]) == (game["boards"], result, [])


def test_png_and_json_can_be_had_together(tmp_path, capsys):
    file = tmp_path / "start.png"
    assert main(["show", "", "--png", str(file), "--json"]) == 0
    assert len(json.loads(capsys.readouterr().out)["legal"]) == 81
    with Image.open(file) as picture:
        assert (picture.format, picture.size) == ("PNG", (720, 720))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["55", "--png", "missing/board.png"], "cannot write 'missing/board.png'"),
        (["55", "--png", "."], "cannot write '.'"),
        (["55 19", "--png", "board.png"], "move 2 (19) is illegal"),
        (["5"], "unreadable"),
        (["55", "--rules", "chess"], "'chess' is unknown"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_no_file(tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    assert main(["show", *arguments]) == 2
    printed = capsys.readouterr()
    assert printed.out == ""
    assert printed.err.count("\n") == 1
    assert cause in printed.err
    assert list(tmp_path.iterdir()) == []
