"""Run many seasons: `python -m tests.bot.season --seasons 200`."""

import argparse
import os
import sys
import time
from collections import Counter, defaultdict
from multiprocessing import get_context

import tests.offline.sitecustomize  # noqa: F401


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bot.season", description="Run seeded seasons.")
    parser.add_argument("--seasons", type=int, default=1, metavar="N", help="how many; default: 1")
    parser.add_argument("--first", type=int, default=0, metavar="SEED", help="the first seed; default: 0")
    parser.add_argument("--jobs", type=int, default=1, metavar="J", help="seasons at once; default: 1")
    parser.add_argument("--steps", action="store_true", help="print every step")
    parser.add_argument(
        "--counts", action="store_true", help="print how often each check and button was used"
    )
    args = parser.parse_args()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from tests.bot.season.season import play

    failures, pressed, checked, defined = defaultdict(list), Counter(), Counter(), set()
    start = time.monotonic()
    with get_context("spawn").Pool(args.jobs, maxtasksperchild=10) as pool:
        for story in pool.imap(play, range(args.first, args.first + args.seasons)):
            if args.steps:
                print(*story.steps, sep="\n")
            print(
                f"Seed {story.seed}, {len(story.steps)} steps:", "; ".join(story.failures) or "ok", flush=True
            )
            for kind, failure in story.failures.items():
                if not failures[kind]:
                    print(f"\n{failure}\n", flush=True)
                failures[kind].append(story.seed)
            pressed, checked, defined = (
                pressed + story.pressed,
                checked + story.checked,
                defined | story.defined,
            )
    if args.counts:
        print(
            *(f"{count:8} {name}" for name, count in checked.most_common() + pressed.most_common()), sep="\n"
        )
    print(f"\n{args.seasons} seasons in {time.monotonic() - start:.0f} s.")
    never = sorted(defined - pressed.keys())
    print(
        f"Never pressed, {len(never)} of {len(defined)} kinds of button and menu:", ", ".join(never) or "none"
    )
    for kind, seeds in failures.items():
        print(f"FAILED in {len(seeds)}: {kind} (seeds {', '.join(map(str, seeds[:10]))})")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
