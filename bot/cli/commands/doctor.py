"""`uttt doctor`."""

import argparse

HELP = "Check the settings, the database and the engine, without changing anything or going online."


def configure(parser: argparse.ArgumentParser) -> None:
    """Its settings come from the environment."""


def run(args: argparse.Namespace) -> int:
    from bot.cli.doctor import examine

    healthy = True
    for name, ok, finding in examine():
        print(f"{'ok  ' if ok else 'FAIL'} {name}: {finding}", flush=True)
        healthy &= ok
    return 0 if healthy else 1
