"""For hosts that start one Python file. This is `uttt run`."""

import sys

from bot.cli import main

sys.exit(main(["run"]))
