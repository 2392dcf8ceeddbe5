"""Subcommands. Each has `HELP`, `configure(parser)` and `run(args)`.

All are imported for every call, so each imports discord.py, numba or Pillow inside `run`.
"""
