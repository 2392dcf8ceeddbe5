"""`uttt puzzles`: count, mine or confirm puzzles."""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from bot.cli.arguments import argument, flag, number_between, subcommand
from bot.cli.terminal import progress_bar, reporting_errors_of
from bot.errors import UsageError
from uttt import PRESETS, Rules
from uttt_ai import Engine
from uttt_ai.coach.mining import ExhaustedError, mine
from uttt_ai.coach.proof import flaw
from uttt_ai.coach.puzzle import SHIPPED, Puzzle, read_puzzles
from uttt_ai.coach.symmetry import position_id

STANDARD_COUNT, OTHER_COUNT, MAX_COUNT = 1200, 150, 1_000_000
FLAWED = 1


@subcommand(
    "Count the puzzles in a file, mine more from self-play, or confirm them.",
    argument("file", "default: the shipped puzzles", metavar="FILE", nargs="?", type=Path),
    flag("--mine", "add to FILE, going on where it left off"),
    flag("--verify", "confirm each puzzle with the plain solver"),
    argument("--rules", "only this rule set (default: all in FILE; for --mine, each preset)"),
    argument(
        "--count",
        f"mine until each rule set has this many (default: {STANDARD_COUNT} under standard, "
        f"{OTHER_COUNT} under others)",
        type=number_between(1, MAX_COUNT),
    ),
)
def puzzles(args: argparse.Namespace) -> int:

    rules = None if args.rules is None else Rules.parse(args.rules)
    if args.mine and args.file is None:
        raise UsageError("--mine needs a FILE to write to")
    if args.count and not args.mine:
        raise UsageError("--count goes with --mine")
    if args.mine:
        _mine(args.file, [rules] if rules else list(PRESETS.values()), args.count)
    found = [puzzle for puzzle in _read(args.file or SHIPPED) if rules is None or puzzle.rules == str(rules)]
    if not found:
        raise UsageError(f"there are no puzzles{f' under {rules}' if rules else ''}; add some with --mine")
    _summarise(found)
    return _verify(found) if args.verify else 0


def _read(file: Path) -> list[Puzzle]:

    try:
        with reporting_errors_of("read", file):
            return read_puzzles(file)
    except ValueError as error:
        raise UsageError(f"cannot read {str(file)!r}: {error}") from error


def _mine(file: Path, rule_sets: Sequence[Rules], count: int | None) -> None:

    try:
        known = _read(file) if file.exists() else []
        # Unbuffered, so that each line is written whole and an interruption loses nothing.
        with reporting_errors_of("write", file), file.open("ab", buffering=0) as out, progress_bar() as show:
            if known and not file.read_bytes().endswith(b"\n"):
                out.write(b"\n")
            engine = Engine()
            for rules in rule_sets:
                wanted = count or (STANDARD_COUNT if rules == Rules() else OTHER_COUNT)
                done = sum(puzzle.rules == str(rules) for puzzle in known)
                for puzzle in mine(engine, rules, wanted, known):
                    out.write(puzzle.to_line().encode())
                    done += 1
                    show(f"mining {rules}", done, wanted)
    except ExhaustedError as error:
        raise UsageError(f"{error}; those found so far are saved") from error


def _summarise(found: Sequence[Puzzle]) -> None:
    print(f"{'Rules':<12}  Win in  Puzzles  Difficulty")
    for rules, wins_in in sorted({(puzzle.rules, puzzle.wins_in) for puzzle in found}):
        ratings = [p.difficulty for p in found if (p.rules, p.wins_in) == (rules, wins_in)]
        print(f"{rules:<12}  {wins_in:>6}  {len(ratings):>7}  {min(ratings)} to {max(ratings)}")


def _verify(found: Sequence[Puzzle]) -> int:

    uses, confirmed = Counter(puzzle.id for puzzle in found), 0
    with progress_bar() as show:
        for done, puzzle in enumerate(found, start=1):
            if problem := flaw(puzzle):
                print(f"{puzzle.id}: {problem}")
            elif puzzle.id != position_id(puzzle.game.position):
                print(f"{puzzle.id}: the id is not that of its position")
            elif uses[puzzle.id] > 1:
                print(f"{puzzle.id}: another puzzle has the same position")
            else:
                confirmed += 1
            show("confirming", done, len(found))
    print(f"Confirmed {confirmed} of {len(found)}.")
    return 0 if confirmed == len(found) else FLAWED
