"""Every released `uttt` subcommand and flag still works in people's scripts."""

import io
import json
import re
import shlex
import shutil
import sys
from importlib.metadata import entry_points
from pathlib import Path

import pytest
from PIL import Image

from bot.cli import main
from tests.bot.databases import query

pytestmark = pytest.mark.usefixtures("environment")

STORED = Path(__file__).parents[1] / "storage" / "format-0001.sqlite"
X_WINS_WITH_33 = "51 15 52 25 53 37 79 97 78 85 77 43 31 13 32 23"
SEARCH = "--movetime 5 --level easy --threads 2 --rules won=open,goal=3"
LEVELS = "beginner", "easy", "medium", "hard", "expert", "master", "grandmaster", "max", "orlin"
RELEASED = [
    "run",
    "demo --dm --port 8080 --no-browser",
    "doctor",
    "backup monday.backup",
    "migrate --from monday.backup --to restored.db",
    "show '55 51' --png board.png --json --rules orlin",
    "perft 2 '55 51' --rules crazy",
    f"analyze {SEARCH}",
    f"engine {SEARCH}",
    f"arena {SEARCH} --weights line.npz --against hand --opponent-movetime 9 --opponent-threads 2",
    "arena --opponent 'other --fast' --timeout 900 --games 4 --opening 2 --seed 1 --jobs 1",
    "arena --sprt 0 15 --records games.jsonl",
    "train runs --network line --start line.npz --rate 0.003 --generations 8 --positions 1000 --nodes 2000",
    "train runs --network most --window 4000 --steps 50 --gate-games 20 --gate-nodes 50 --seed 1 --jobs 2",
    "train runs --network open",
    "train runs --network count",
    "review game.txt --rules orlin",
    "review --calibrate 250 --seed 1",
    "replay game.txt --gif out.gif --rules orlin",
    "puzzles new.jsonl --mine --count 3 --rules orlin",
    "puzzles --verify",
]


@pytest.fixture
def uttt(capsys, monkeypatch):
    """Runs a command line, checks its exit status, and gives what it printed."""

    def run(line, typed="", status=0):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        try:
            found = main(shlex.split(line))
        except SystemExit as stop:
            found = stop.code
        printed = capsys.readouterr()
        assert found == status, printed
        if status == 2:
            (complaint,) = printed.err.splitlines()
            return complaint
        return printed.out

    return run


def test_the_installed_command_is_this_one():
    (script,) = entry_points(group="console_scripts", name="uttt")
    assert script.load() is main


@pytest.mark.parametrize("line", RELEASED)
def test_a_released_command_line_is_understood(line, uttt):
    # The parser lists all that it does not know and runs nothing, so the stranger must be the whole list.
    assert re.search(r"arguments: --stranger($| \()", uttt(f"{line} --stranger", status=2))
    described = uttt(f"{line.split()[0]} --help")
    flags = {word for word in shlex.split(line) if word.startswith("--")}
    assert flags <= set(re.findall(r"--[a-z-]+", described))


def test_every_level_keeps_its_name(uttt):
    for level in LEVELS:
        assert "best" in json.loads(uttt(f"analyze --level {level} --movetime 1", "55\n"))


def test_the_help_lists_every_command_and_a_hosts_first(uttt):
    listed = re.findall(r"^  ([a-z]+) ", uttt("--help"), re.MULTILINE)
    assert listed[:4] == ["setup", "run", "demo", "doctor"]
    assert sorted(listed) == sorted({line.split()[0] for line in RELEASED} | {"restore", "convert", "setup"})


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run", "DISCORD_TOKEN"),
        ("show '55 19'", "19"),
        ("show 55 --rules nonsense", "nonsense"),
        ("review missing.txt", "missing.txt"),
    ],
)
def test_bad_input_exits_2_with_one_line(line, cause, uttt):
    assert cause in uttt(line, status=2)


def test_show_and_perft(uttt):
    facts = {"turn": "O", "legal": [51, 52, 53, 54, 56, 57, 58, 59], "boards": ".........", "result": None}
    assert json.loads(uttt("show 55 --json")).items() >= facts.items()
    ended = json.loads(uttt(f"show '{X_WINS_WITH_33} 33' --json"))
    assert (ended["boards"], ended["result"], ended["legal"]) == ("..X.X.X..", "X", [])
    assert "[X]" in uttt("show 55")
    uttt("show '' --png board.png")
    assert Image.open("board.png").format == "PNG"
    assert uttt("perft 2").split()[-1] == "720"


def test_analyze_and_engine_speak_their_protocols(uttt):
    found = json.loads(uttt("analyze", f"{X_WINS_WITH_33}\n"))
    assert found.items() >= {"best": 33, "win_chance": 1, "proven": 1, "line": [33]}.items()
    assert found.keys() >= {"depth", "nodes"}
    centre = [f"{row} {column}" for row in (3, 4, 5) for column in (3, 4, 5) if (row, column) != (4, 4)]
    assert uttt("engine --movetime 1", "\n".join(["4 4", "8", *centre, ""])).strip() in centre


@pytest.mark.parametrize("opponent", ["beginner", "hand", "random", "careful"])
def test_arena_plays_and_records(opponent, uttt):
    assert "%" in uttt(f"arena --against {opponent} --level easy --movetime 1 --games 2 --records out.jsonl")
    assert ["moves" in json.loads(line) for line in Path("out.jsonl").read_text().splitlines()] == [True] * 2


def test_review_replay_and_puzzles(uttt):
    Path("game.txt").write_text("Rules: orlin\nMoves: 55 51\nResult: unfinished\n")
    assert "accuracy" in uttt("review game.txt").lower()
    uttt("replay - --gif out.gif", "55 51")
    assert Image.open("out.gif").format == "GIF"
    Path("mined.jsonl").write_text(
        '{"id":"4e3170d084","rules":"standard","wins_in":3,"difficulty":1358,"keys":"52","seed":345,"moves":'
        '"89 94 46 63 39 99 93 32 29 91 13 34 45 54 48 81 14 44 42 22 21 18 83 38 86 62 26 61 17 71 12 25 51 '
        '11 19 95 55"}\n'
    )
    assert "1 of 1" in uttt("puzzles mined.jsonl --verify")


def test_an_old_database_is_examined_backed_up_and_restored(uttt):
    shutil.copy(STORED, "uttt.db")
    # With no token the doctor finds a fault, and still examines the rest.
    assert "4 games" in uttt("doctor", status=1)
    uttt("backup monday.backup")
    uttt("migrate --from monday.backup --to restored.db")
    shutil.copy(STORED, "old.backup")
    uttt("migrate --from old.backup --to older.db")
    for copy in ("restored.db", "older.db"):
        assert query(copy, "SELECT moves FROM matches WHERE id = 1") == [("55 51 15 52",)]
