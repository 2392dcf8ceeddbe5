"""Games, move counts and solved positions from two independent referees (formats: docs/developing.md)."""

import json
from pathlib import Path


def _load(name):
    lines = (Path(__file__).parent / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


GAMES = _load("games")
PERFT = _load("perft")
SOLVED = _load("solved")
