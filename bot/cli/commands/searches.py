"""`uttt analyze`, `uttt engine` and `uttt perft`: the engine, for other programs to talk to and check."""

import argparse
import gc
import json
from collections.abc import Iterator

from bot.cli.arguments import RULES, argument, number_between, search_arguments, subcommand
from bot.cli.terminal import input_lines, progress_bar
from bot.errors import UsageError
from uttt import Game, Move, MoveError, Position, Rules
from uttt.errors import quoted
from uttt_ai import Engine

CHANCE_DIGITS = 4
MAX_DEPTH = 81
# CodinGame's protocol.
_MOVES = {
    f"{row} {column}": Move(row // 3 * 3 + column // 3 + 1, row % 3 * 3 + column % 3 + 1)
    for row in range(9)
    for column in range(9)
}
_SQUARES = {move: square for square, move in _MOVES.items()}
_COUNTS = {str(count): count for count in range(len(_MOVES) + 1)}
_NO_MOVE = "-1 -1"


@subcommand(
    "Analyse each line of moves on standard input, and print one JSON object for each.",
    *search_arguments(1000),
)
def analyze(args: argparse.Namespace) -> None:
    rules = Rules.parse(args.rules)
    engine = _prepared(rules, args.threads)
    for number, line in enumerate(input_lines(), start=1):
        try:
            position = Game.from_moves(line, rules).position
        except MoveError as error:
            raise UsageError(f"line {number}: {error}") from None
        print(
            json.dumps(_finished(position) if position.outcome else _analysed(engine, position, args)),
            flush=True,
        )


def _prepared(rules: Rules, threads: int) -> Engine:
    (engine := Engine(threads=threads)).prepare(rules)
    gc.freeze()  # a full collection of numba's objects takes longer than a move may
    return engine


def _finished(position: Position) -> dict[str, object]:
    assert position.outcome is not None
    result = {position.turn: 1, None: 0, position.turn.other: -1}[position.outcome.winner]
    return {
        "best": None,
        "win_chance": (result + 1) / 2,
        "proven": result,
        "line": [],
        "depth": 0,
        "nodes": 0,
    }


def _analysed(engine: Engine, position: Position, args: argparse.Namespace) -> dict[str, object]:
    found = engine.analyse(position, movetime_ms=args.movetime, level=args.level)
    return {
        "best": int(found.best),
        "win_chance": round(found.win_chance, CHANCE_DIGITS),
        "proven": found.proven,
        "line": [int(move) for move in found.line],
        "depth": found.depth,
        "nodes": found.nodes,
    }


@subcommand("Play one game over CodinGame's protocol, on standard input and output.", *search_arguments(90))
def engine(args: argparse.Namespace) -> None:
    position = Position(Rules.parse(args.rules))
    player = _prepared(position.rules, args.threads)
    lines = (" ".join(line.split()) for line in input_lines() if line)
    for last_move in lines:
        if last_move != _NO_MOVE or position.ply:
            position = position.play(_read_move(last_move))
        offered = _read_offer(lines)
        if position.outcome:
            return
        if offered != set(position.legal_moves):
            raise UsageError(f"the moves listed are not those that {position.rules} allows; check --rules")
        move = player.choose(position, args.level, movetime_ms=args.movetime)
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


@subcommand(
    "Count the legal sequences of DEPTH moves, under each first move and then in all.",
    argument("depth", type=number_between(0, MAX_DEPTH), metavar="DEPTH"),
    argument("moves", 'the game so far, such as "55 51"', nargs="?", default="", metavar="MOVES"),
    RULES,
)
def perft(args: argparse.Namespace) -> None:
    position = Game.from_moves(args.moves, args.rules).position
    from uttt_ai.perft import count_by_move

    with progress_bar() as show:
        counts = count_by_move(position, args.depth, show) if args.depth else {}
    for move, count in counts.items():
        print(f"{move}: {count}")
    print(sum(counts.values()) if args.depth else 1)
