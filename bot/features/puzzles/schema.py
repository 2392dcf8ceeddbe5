"""The puzzles' tables. A change here needs a migration."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Index, Integer, String, Table

from bot.features.puzzles.model import Mode, State
from bot.storage.schema import enum_type, keys, metadata, optional, required

solvers = Table(
    "solvers",
    metadata,
    *keys(BigInteger, "user_id"),
    *required(Integer, "rating", "tried", "run", "best_run", "streak", "best_streak", "last_day"),
    *required(JSON, "seen"),
)

attempts = Table(
    "attempts",
    metadata,
    *keys(BigInteger, "user_id"),
    *keys(enum_type(Mode), "mode"),
    *required(Integer, "revision", "day", "slips"),
    *required(String, "puzzle_id", "moves"),
    *required(enum_type(State), "state"),
)

# Who has opened a puzzle in which server, and on what day last: only they are in its table.
puzzlers = Table(
    "puzzlers",
    metadata,
    *keys(BigInteger, "server_id", "user_id"),
    *required(Integer, "day"),
    Index("puzzlers_user", "user_id"),
)

reminders = Table(
    "reminders",
    metadata,
    *keys(BigInteger, "user_id"),
    *required(String, "language"),
    Column("time_of_day", Integer, nullable=False, server_default="0"),
    *required(Integer, "ignored"),
    *optional(BigInteger, "channel_id"),
)

daily_posts = Table(
    "daily_posts",
    metadata,
    *keys(BigInteger, "server_id"),
    *required(BigInteger, "channel_id"),
    *required(Integer, "time_of_day"),
    *required(Boolean, "refused"),
)
