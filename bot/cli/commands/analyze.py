"""`uttt analyze`: a line of moves in, a line of JSON out."""

import argparse
import gc
import json

from bot.cli.arguments import UsageError, add_rules
from bot.cli.engine_arguments import add_search
from bot.cli.input_lines import input_lines
from uttt import Game, MoveError, Position, Rules
from uttt_ai import Engine

HELP = "Analyse each line of moves on standard input, and print one JSON object for each."
CHANCE_DIGITS = 4


def configure(parser: argparse.ArgumentParser) -> None:
    add_search(parser, movetime_ms=1000)
    add_rules(parser)


def run(args: argparse.Namespace) -> None:
    rules = Rules.parse(args.rules)
    engine = Engine(threads=args.threads)
    engine.prepare(rules)
    gc.freeze()  # a full collection of numba's objects takes longer than a move may
    for number, line in enumerate(input_lines(), start=1):
        try:
            position = Game.from_moves(line, rules).position
        except MoveError as error:
            raise UsageError(f"line {number}: {error}") from None
        print(
            json.dumps(_finished(position) if position.outcome else _analysed(engine, position, args)),
            flush=True,
        )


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
