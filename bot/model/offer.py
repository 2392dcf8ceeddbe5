"""An offer of a draw or a takeback."""

from enum import StrEnum
from typing import NamedTuple

from uttt import Side


class OfferKind(StrEnum):
    DRAW = "draw"
    TAKEBACK = "takeback"


class Offer(NamedTuple):
    kind: OfferKind
    side: Side


class Refusal(NamedTuple):
    """An offer that came to nothing."""

    kind: OfferKind
    side: Side
    by: Side
