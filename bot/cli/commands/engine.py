"""`uttt engine`: play one game over CodinGame's protocol."""

import argparse
import gc
from collections.abc import Iterator

from bot.cli.arguments import UsageError, add_rules
from bot.cli.engine_arguments import add_search
from bot.cli.input_lines import input_lines
from uttt import Move, Position, Rules
from uttt.errors import quoted
from uttt_ai import Engine

HELP = "Play one game over CodinGame's protocol, on standard input and output."

_MOVES = {
    f"{row} {column}": Move(row // 3 * 3 + column // 3 + 1, row % 3 * 3 + column % 3 + 1)
    for row in range(9)
    for column in range(9)
}
_SQUARES = {move: square for square, move in _MOVES.items()}
_COUNTS = {str(count): count for count in range(len(_MOVES) + 1)}
_NO_MOVE = "-1 -1"


def configure(parser: argparse.ArgumentParser) -> None:
    add_search(parser, movetime_ms=90)
    add_rules(parser)


def run(args: argparse.Namespace) -> None:
    position = Position(Rules.parse(args.rules))
    engine = Engine(threads=args.threads)
    engine.prepare(position.rules)
    gc.freeze()  # a full collection of numba's objects takes longer than a move may
    lines = (" ".join(line.split()) for line in input_lines() if line)
    for last_move in lines:
        if last_move != _NO_MOVE or position.ply:
            position = position.play(_read_move(last_move))
        offered = _read_offer(lines)
        if position.outcome:
            return
        if offered != set(position.legal_moves):
            raise UsageError(f"the moves listed are not those that {position.rules} allows; check --rules")
        move = engine.choose(position, args.level, movetime_ms=args.movetime)
        position = position.play(move)
        print(_SQUARES[move], flush=True)


def _read_move(line: str) -> Move:
    if line not in _MOVES:
        raise UsageError(f"{quoted(line)} is not a move: write a row and a column, each from 0 to 8")
    return _MOVES[line]


def _read_offer(lines: Iterator[str]) -> set[Move]:
    count = _next(lines)
    if count not in _COUNTS:
        raise UsageError(f"{quoted(count)} is not a number of legal moves")
    return {_read_move(_next(lines)) for _ in range(_COUNTS[count])}


def _next(lines: Iterator[str]) -> str:
    if (line := next(lines, None)) is None:
        raise UsageError("the input ended in the middle of a turn")
    return line
