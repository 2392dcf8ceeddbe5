"""A puzzle, and the files that hold puzzles: one JSON object a line."""

import json
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from pathlib import Path

from uttt import Game

SHIPPED = Path(__file__).with_name("puzzles.jsonl")


@dataclass(frozen=True)
class Puzzle:
    """The side to move after `moves` forces a win in `wins_in` of its own moves, and in no fewer.

    `keys` are all the first moves that do so. `seed` is the number of the self-play game it is from.
    """

    id: str
    rules: str
    wins_in: int
    difficulty: int
    keys: str
    seed: int
    moves: str

    @cached_property
    def game(self) -> Game:
        return Game.from_moves(self.moves, self.rules)

    def to_line(self) -> str:
        return json.dumps(asdict(self), separators=(",", ":")) + "\n"


@cache
def puzzles() -> tuple[Puzzle, ...]:
    """The shipped puzzles, easiest first."""
    return tuple(sorted(read_puzzles(SHIPPED), key=lambda puzzle: (puzzle.difficulty, puzzle.id)))


def read_puzzles(file: Path) -> list[Puzzle]:
    """Read a file of puzzles, or raise OSError, or ValueError naming the line that is not one."""
    found = []
    with file.open("rb") as lines:
        for number, line in enumerate(lines, start=1):
            if line.strip():
                found.append(_parse(line, number))
    return found


def _parse(line: bytes, number: int) -> Puzzle:
    try:
        fields = json.loads(line)
    except ValueError:
        fields = None
    if not isinstance(fields, dict) or {k: type(v) for k, v in fields.items()} != Puzzle.__annotations__:
        raise ValueError(f"line {number} is not a puzzle")
    return Puzzle(**fields)
