"""`python -m bot` is the `uttt` command."""

import sys

from bot.cli import main

sys.exit(main())
