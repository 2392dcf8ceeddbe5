"""`uttt arena`: a paired match."""

import argparse
import gc
import json
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import fmean, median

from bot.cli.arguments import (
    LEVEL_NAMES,
    argument,
    either,
    flag,
    milliseconds,
    number_between,
    search_arguments,
    subcommand,
    thread_count,
)
from bot.cli.terminal import progress_bar, reporting_errors_of
from bot.errors import UsageError
from uttt import Rules
from uttt.errors import quoted
from uttt_ai import LEVELS, find_level
from uttt_ai.arena.match import Record, play_match
from uttt_ai.arena.openings import MAX_OPENING_PLIES, OPENING_PLIES, unbalanced_openings
from uttt_ai.arena.openspiel import MctsPlayer
from uttt_ai.arena.players import CarefulBeginner, EnginePlayer, Player, RandomPlayer, UnavailableError
from uttt_ai.arena.program import ProgramPlayer
from uttt_ai.arena.rates import Rates
from uttt_ai.arena.score import CONFIDENCE, LLR_BOUND, Score
from uttt_ai.network import Network, WeightsError

MAX_GAMES = 100_000
MAX_ELO = 1000.0
GRACE_MS = 2000  # beyond twice its move time, before a program counts as hung
OTHERS = "hand (the hand-written evaluation), mcts (OpenSpiel's), careful (a scripted beginner) or random"
_time = partial(argument, type=milliseconds, metavar="MS")
_count = partial(argument, default=1, metavar="N")


@subcommand(
    "Play a match in pairs of games, each pair from one opening with the colours swapped.",
    *search_arguments(30),
    argument("--weights", "a network to play with, in place of the shipped one", type=Path, metavar="FILE"),
    either(
        argument("--against", f"a level (default: max), {OTHERS}", default="max", metavar="NAME"),
        argument("--opponent", "a program that speaks as `uttt analyze` does", metavar="COMMAND"),
    ),
    _time("--opponent-movetime", "default: as --movetime; COMMAND is not told"),
    _count("--opponent-threads", "default: 1", type=thread_count),
    _time("--timeout", "when a silent COMMAND loses (default: twice its time, plus 2 s)"),
    _count("--games", "rounded up to even (default: 100)", type=number_between(1, MAX_GAMES), default=100),
    either(
        _count(
            "--opening",
            "random moves that start each pair (default: %(default)s)",
            type=number_between(0, MAX_OPENING_PLIES),
            default=OPENING_PLIES,
        ),
        flag(
            "--unbalanced", "start from shipped openings that favour one side, so that fewer games are drawn"
        ),
    ),
    argument("--seed", "for the openings and the levels' choices (default: 0)", type=int, default=0),
    _count("--jobs", "games at once; at most one a core (default: 1)", type=thread_count),
    argument(
        "--sprt",
        "stop once the results favour one of these differences",
        type=number_between(-MAX_ELO, MAX_ELO),
        nargs=2,
        metavar=("ELO0", "ELO1"),
    ),
    argument("--records", "append each game to this file, as a line of JSON", type=Path, metavar="FILE"),
)
def arena(args: argparse.Namespace) -> None:
    if args.sprt and args.sprt[0] >= args.sprt[1]:
        raise UsageError("--sprt needs ELO0 below ELO1")
    if args.unbalanced and Rules.parse(args.rules) != Rules():
        raise UsageError("--unbalanced has openings only for the standard rules")
    names = args.level.name, args.opponent or args.against
    try:
        score, records = _play(args, names)
    except (UnavailableError, WeightsError) as error:
        raise UsageError(str(error)) from None
    terms = f"{len(records)} games, {Rules.parse(args.rules)} rules, {CONFIDENCE:.0%} intervals"
    print(f"{names[0]} against {names[1]}: {terms}")
    print(score)
    for place, name in enumerate(names):
        times = [1000 * seconds for record in records for seconds in record.seconds[place]] or [0]
        spread = f"median {median(times):.1f}, longest {max(times):.1f}"
        print(f"time of {name}: {fmean(times):.1f} ms a move ({spread})")
    for place, name in enumerate(names):
        rates = Rates()
        for record in records:
            rates.add(record.game, (record.first_side, record.first_side.other)[place], record.opening_plies)
        print(f"play of {name}: {rates}")
    forfeits = Counter((names[record.points == 1], record.forfeit) for record in records if record.forfeit)
    for (name, reason), count in forfeits.most_common():
        print(f"{name} forfeited {count}: {reason}")
    if args.sprt:
        ratio = score.log_likelihood_ratio(*args.sprt)
        verdict = "undecided" if abs(ratio) < LLR_BOUND else f"{args.sprt[ratio > 0]:+g} Elo accepted"
        print(f"sequential test: {verdict} (log-likelihood ratio {ratio:.2f}, bounds ±{LLR_BOUND:.2f})")


def _play(args: argparse.Namespace, names: tuple[str, str]) -> tuple[Score, list[Record]]:

    rules, pairs = Rules.parse(args.rules), (args.games + 1) // 2
    match = play_match(
        _ours(args),
        _theirs(args),
        rules,
        pairs=pairs,
        seed=args.seed,
        opening_plies=args.opening,
        openings=unbalanced_openings(args.seed) if args.unbalanced else (),
        jobs=args.jobs,
    )
    score, records = Score(), list[Record]()
    _save(args.records, [], names)  # an unwritable file is refused before any game
    with closing(match), progress_bar() as show:
        for pair in match:
            if not records:
                gc.freeze()  # a full collection of numba's objects would be charged to a player
            records += pair
            _save(args.records, records[-2:], names)
            score.add(*(record.points for record in pair))
            show(f"score {score.mean:.1%}", len(records), 2 * pairs)
            if args.sprt and abs(score.log_likelihood_ratio(*args.sprt)) >= LLR_BOUND:
                break
    return score, records


def _ours(args: argparse.Namespace) -> Callable[[], Player]:
    player = partial(EnginePlayer, args.level, args.movetime, args.threads)
    if not args.weights:
        return player
    network = Network.load(args.weights)
    return partial(player, networks=lambda _: network)


def _theirs(args: argparse.Namespace) -> Callable[[], Player]:
    movetime = args.opponent_movetime or args.movetime
    if args.opponent is not None:
        return partial(ProgramPlayer, args.opponent, args.timeout or 2 * movetime + GRACE_MS)
    name = args.against.strip().lower()
    if name == "mcts" and args.jobs > 1:
        raise UsageError("mcts holds Python's lock while it thinks, so it needs --jobs 1")
    others: dict[str, Callable[[], Player]] = {
        "hand": partial(
            EnginePlayer, LEVELS["max"], movetime, args.opponent_threads, networks=lambda _: None
        ),
        "mcts": partial(MctsPlayer, movetime),
        "careful": CarefulBeginner,
        "random": RandomPlayer,
    }
    if name in others:
        return others[name]
    try:
        return partial(EnginePlayer, find_level(name), movetime, args.opponent_threads)
    except ValueError:
        raise UsageError(
            f"--against {quoted(args.against)} is unknown; use {LEVEL_NAMES}, {', '.join(others)}"
        ) from None


def _save(file: Path | None, records: list[Record], names: tuple[str, str]) -> None:
    if file:
        with reporting_errors_of("write", file), file.open("a", encoding="utf-8") as lines:
            lines.writelines(f"{json.dumps(record.describe(*names))}\n" for record in records)
