"""How a channel votes on its moves."""

from dataclasses import dataclass, replace
from typing import Self

from bot.model.clock import DAY, HOUR, MINUTE, SECOND
from uttt import Move, Side

VOTE_TIMES = {"15s": 15 * SECOND, "30s": 30 * SECOND, "1m": MINUTE, "5m": 5 * MINUTE, "15m": 15 * MINUTE}
VOTE_TIMES |= {"1h": HOUR, "6h": 6 * HOUR, "1d": DAY}
LONGEST_SILENCE = 7 * DAY
REDRAW_EVERY = 2500  # milliseconds, so that two edits reach Discord at least two seconds apart
Tally = tuple[tuple[Move, int], ...]  # the leader first


@dataclass(frozen=True)
class Poll:
    """It holds only sums. Who has voted for what is in rows of their own, until the move is played."""

    side: Side  # the channel's
    vote_time: int  # from a turn's first vote until its move is played
    tally: Tally = ()
    cast: int = 0  # votes in the whole game, which numbers them
    voters: int = 0  # people who have voted in the whole game
    drawn_at: int = 0
    redraw_at: int | None = None  # set while the board shows an older tally

    @property
    def votes(self) -> int:
        return sum(count for _move, count in self.tally)

    def drawn(self, now: int) -> Self:
        return replace(self, drawn_at=now, redraw_at=None)

    def to_be_drawn(self, now: int) -> Self:
        """Return it with a time for the redraw. That is never far off, even if the clock was set back."""
        return replace(self, redraw_at=min(self.drawn_at, now) + REDRAW_EVERY)
