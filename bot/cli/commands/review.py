"""`uttt review`: judge every move of a game record."""

import argparse
from collections.abc import Iterator

from bot.cli.arguments import argument, number_between, subcommand
from bot.cli.commands.records import FILE_HELP, RECORD_RULES, read_file
from bot.cli.terminal import progress_bar
from bot.errors import UsageError
from uttt import Rules, Side
from uttt.record import Record
from uttt_ai import Engine
from uttt_ai.coach import JudgedMove, Judging, Review
from uttt_ai.coach.calibration import bands, sample_game

MIN_GAMES, MAX_GAMES, MAX_SEED = 5, 1_000_000, 10**9


@subcommand(
    "Review a game record: winning chances, accuracy and the deciding move.",
    argument("file", FILE_HELP, metavar="FILE", nargs="?"),
    RECORD_RULES,
    argument(
        "--calibrate",
        "in place of FILE: compare estimated chances with the results of this many self-play games",
        metavar="GAMES",
        type=number_between(MIN_GAMES, MAX_GAMES),
    ),
    argument(
        "--seed", "the first game of --calibrate (default 0)", type=number_between(0, MAX_SEED), default=0
    ),
)
def review(args: argparse.Namespace) -> None:
    if (args.file is None) == (args.calibrate is None):
        raise UsageError("give either FILE or --calibrate GAMES (see `uttt review --help`)")
    if args.file is None:
        _calibrate(Rules.parse(args.rules or "standard"), range(args.seed, args.seed + args.calibrate))
    else:
        record = read_file(args.file, args.rules)
        print(*_report(record, _review(record)), sep="\n")


def _review(record: Record) -> Review:

    with progress_bar() as show:
        judging = Judging(Engine(), record.game)
        for done in judging.searches():
            show("reviewing", round(100 * done), 100)
    winner = record.result if isinstance(record.result, Side) else None
    return Review.of(record.game, judging.verdicts, winner=winner)


def _report(record: Record, review: Review) -> Iterator[str]:
    game, outcome = record.game, record.game.position.outcome
    result = {None: "unfinished", "draw": "drawn"}.get(record.result, f"{record.result} won")
    if record.result:
        result += f" ({outcome.ending.value if outcome else 'as the record states'})"
    yield f"Rules: {game.rules}. Moves: {len(game.moves)}. Result: {result}."
    yield ""
    yield "Move  Played  X's chances"
    for move in review.moves:
        chance = _chances(review.chances[move.number], review.proven[move.number])
        remark = f"{move.grade.name.lower()}; {move.better} was better" if move.better else ""
        yield f"{move.number:>4}  {move.side} {move.played}    {chance:<15}{remark}".rstrip()
    yield ""
    scores = (f"{side} {'not rated' if a is None else f'{a:.0f}%'}" for side, a in review.accuracy.items())
    yield f"Accuracy: {', '.join(scores)}."
    yield f"Deciding move: {review.deciding.number if review.deciding else 'none'}."
    yield "Turning points:" if review.turning_points else "Turning points: none."
    for number in review.turning_points:
        yield "  " + _turning_point(review.moves[number - 1])
    yield "Percentages are estimates, with a draw as half a win. Proven results assume best play."


def _turning_point(move: JudgedMove) -> str:
    before, after = _chances(move.before, move.before_proven), _chances(move.after, move.after_proven)
    return (
        f"Move {move.number}: {move.side} played {move.played} and went from {before} to {after}. "
        f"{move.better} was better. {move.harm.value.format(reply=move.reply)}"
        + (" It gave a free move." if move.gives_free_move else "")
    )


def _chances(chance: float, proven: bool) -> str:
    """A percentage, which is never 0 or 100, or a proven result."""
    if not proven:
        return f"{min(max(chance, 0.01), 0.99):.0%}"
    return "proven " + {1.0: "win", 0.5: "draw", 0.0: "loss"}[chance]


def _calibrate(rules: Rules, seeds: range) -> None:

    samples = []
    with progress_bar() as show:
        engine = Engine()
        for done, seed in enumerate(seeds, start=1):
            samples += sample_game(engine, rules, seed)
            show("playing", done, len(seeds))
    if not samples:
        print("Every game began at a proven position, so there are no estimates to compare.")
        return
    print("X's chances  Positions  Games  Estimated  Scored")
    for band in bands(samples):
        span = f"{band.low:.0%} to {band.high:.0%}"
        print(f"{span:<11}  {band.size:>9}  {band.games:>5}  {band.chance:>9.1%}  {band.score:>6.1%}")
