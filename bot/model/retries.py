"""The one rule for what is tried again, and when."""

from bot.model.clock import MINUTE, SECOND

FIRST_RETRY = 5 * SECOND
LONGEST_WAIT = 10 * MINUTE
LONGEST_WAIT_IN_PLAY = MINUTE  # while the players of a live or tournament game wait for their board
# A refusal is taken for lasting only after this many retries, or 75 seconds. Until then, a manager may
# merely be in the middle of changing a channel's permissions.
RETRIES_OF_A_REFUSAL = 4


def wait_before_retry(retries: int, longest: int = LONGEST_WAIT) -> int:
    """Return how long to wait after a failure, when the work has been tried again `retries` times so far.

    >>> [wait_before_retry(retries) // SECOND for retries in range(9)]
    [5, 10, 20, 40, 80, 160, 320, 600, 600]
    """
    return min(FIRST_RETRY << min(retries, 16), longest)
