"""`uttt train`: from nothing to a network's weights."""

import argparse
from dataclasses import fields
from importlib.util import find_spec
from pathlib import Path

from bot.cli.arguments import MAX_THREADS, argument, number_between, subcommand
from bot.cli.terminal import progress_bar
from bot.errors import UsageError
from uttt_ai.training.recipe import NETWORKS, Recipe

MAX_COUNT = 10**9
MAX_GENERATIONS = 999
MAX_WIDTH = 256
MAX_BATCH = 1 << 20

_USUAL = Recipe()
_DEFAULT = "(default: %(default)s)"
_COUNTS = {
    "generations": (1, MAX_GENERATIONS, "how many the run has in all"),
    "positions": (100, MAX_COUNT, "labelled in each generation"),
    "nodes": (1, MAX_COUNT, "searched for each label"),
    "window": (100, MAX_COUNT, "how many of the newest positions are fitted"),
    "steps": (1, MAX_COUNT, "batches fitted in each generation"),
    "batch": (1, MAX_BATCH, "positions in each"),
    "width": (1, MAX_WIDTH, "of the pattern encoder; narrower weights are widened to it"),
    "gate_games": (2, MAX_COUNT, "against the best weights so far"),
    "gate_nodes": (1, MAX_COUNT, "for each move of the gate match"),
    "seed": (0, MAX_COUNT, "for games, batches and first weights"),
    "jobs": (1, MAX_THREADS, "cores for self-play and the gate"),
}


@subcommand(
    "Train a network on self-play. Run it again to resume.",
    argument("folder", "where the run keeps its games and weights", type=Path, metavar="FOLDER"),
    argument("--network", f"which rules it plays {_DEFAULT}", choices=NETWORKS, default=_USUAL.network),
    argument("--start", "weights to start from (default: none)", type=Path, metavar="FILE"),
    argument(
        "--rate", f"the highest learning rate {_DEFAULT}", type=number_between(1e-6, 1.0), default=_USUAL.rate
    ),
    *(
        argument(
            f"--{name.replace('_', '-')}",
            f"{meaning} {_DEFAULT}",
            type=number_between(least, most),
            default=getattr(_USUAL, name),
            metavar="N",
        )
        for name, (least, most, meaning) in _COUNTS.items()
    ),
)
def train(args: argparse.Namespace) -> None:
    if not find_spec("torch"):
        raise UsageError('training needs PyTorch: run pip install ".[train]" in the checkout')
    from uttt_ai.network import WeightsError
    from uttt_ai.training import pipeline

    recipe = Recipe(**{field.name: getattr(args, field.name) for field in fields(Recipe)})
    try:
        with progress_bar() as show:
            for report in pipeline.train(args.folder, recipe, args.start, show):
                verdict = "passed" if report["passed"] else "failed"
                gate = f"gate {verdict}: {report['gate']}"
                print(f"generation {report['generation']}: loss {report['loss']:.5f}, {gate}", flush=True)
    except (pipeline.FolderError, WeightsError) as error:
        raise UsageError(str(error)) from None
    except OSError as error:
        raise UsageError(f"cannot use {error.filename or args.folder}: {error.strerror}") from None
    best = args.folder / f"{recipe.network}.npz"
    print(f"best weights: {best}" if best.exists() else "no weights have passed the gate yet")
