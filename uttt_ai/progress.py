"""How long jobs say where they are."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]  # the step's name, how much of it is done, and its size


def quietly(step: str, done: int, total: int) -> None:
    """The `Progress` that shows nothing."""
