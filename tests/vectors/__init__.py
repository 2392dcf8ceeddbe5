"""Games, move counts and solved positions from two independent referees, as one JSON object a line.

- `games.jsonl` has `rules`, `moves`, `legal_counts` (before each move and after the last), `boards`,
  `result` and `shows`.
- In `perft.jsonl`, `nodes[d-1]` is the number of sequences of d moves after `moves`.
- In `solved.jsonl`, `values` has each legal move's exact result for the mover.
"""

import json
from pathlib import Path


def _load(name):
    lines = (Path(__file__).parent / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


GAMES = _load("games")
PERFT = _load("perft")
SOLVED = _load("solved")
