import io
import sys

import pytest
from PIL import Image

from bot.cli import main
from uttt.record import MAX_RECORD_BYTES


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.txt").write_text("Rules: orlin\n1. 55 51\n2. 15", encoding="utf-16")


def feed(monkeypatch, data):
    source = io.BytesIO(data)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(source))
    return source


def test_a_replay_has_the_start_and_a_frame_for_each_move():
    assert main(["replay", "game.txt", "--gif", "out.gif"]) == 0
    with Image.open("out.gif") as gif:
        assert gif.n_frames == 4


def test_a_dash_reads_standard_input(monkeypatch, tmp_path):
    feed(monkeypatch, b"55,51,15")
    assert main(["replay", "-", "--gif", "piped.gif", "--rules", "orlin"]) == 0
    assert main(["replay", "game.txt", "--gif", "out.gif"]) == 0
    assert (tmp_path / "piped.gif").read_bytes() == (tmp_path / "out.gif").read_bytes()


def test_oversize_input_is_refused_without_being_read(monkeypatch, capsys):
    source = feed(monkeypatch, b"55 " * MAX_RECORD_BYTES)
    assert main(["replay", "-", "--gif", "out.gif"]) == 2
    assert source.tell() == MAX_RECORD_BYTES + 1
    assert str(MAX_RECORD_BYTES) in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("missing.txt --gif out.gif", "cannot read 'missing.txt'"),
        (". --gif out.gif", "cannot read '.'"),
        ("game.txt --gif missing/out.gif", "cannot write"),
        ("game.txt --gif ./game.txt", "the record itself"),
        ("game.txt --gif out.gif --rules crazy", "two rule sets"),
        ("game.txt --gif out.gif --rules chess", "unknown"),
        ("game.txt", "--gif"),
    ],
)
def test_bad_input_is_one_line_and_writes_nothing(capsys, tmp_path, arguments, complaint):
    assert main(["replay", *arguments.split()]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert complaint in line
    assert [file.name for file in tmp_path.iterdir()] == ["game.txt"]
