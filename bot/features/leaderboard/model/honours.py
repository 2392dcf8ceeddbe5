"""Titles, and how a server honours its champion."""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(kw_only=True)
class Title:
    """First place in either a month or a tournament. Equals share it.

    An erased champion's title stays, under their number in the ledger, so that it goes to nobody else.
    """

    server_id: int
    user_id: int
    month: str | None = None
    tournament_id: int | None = None
    kept: bool = False  # it was given under an earlier rule, and stands whoever leads the table


class RoleFault(StrEnum):
    """Why the champion's role cannot be given."""

    GONE = "gone"
    MANAGED = "managed"
    NO_PERMISSION = "no_permission"
    TOO_HIGH = "too_high"
    TWO_FACTOR = "two_factor"
    REFUSED = "refused"


@dataclass(kw_only=True)
class Honours:
    """What a server's managers have chosen, and what Discord last made of it."""

    server_id: int
    channel_id: int | None = None
    role_id: int | None = None
    channel_refused: bool = False
    role_fault: RoleFault | None = None


@dataclass(frozen=True, kw_only=True)
class RoleHolder:
    """Someone whom the bot gave a role. Without the members intent, Discord does not say who has one."""

    server_id: int
    user_id: int
    role_id: int
