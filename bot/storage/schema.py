"""The core's tables. `columns` maps them to `bot.model`, and a change here needs a migration."""

from enum import StrEnum
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    Enum,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    false,
)

from bot.model.people import Notices

metadata = MetaData()  # features add their tables to it
# `/forgetme` deletes a person's rows from every table with a `user_id`, unless that has this as its `info`.
OUTLIVES_ERASURE = {"outlives_erasure": True}
_WORD = String(16)  # read by `columns`, where an unknown word fails one row and not the whole query


def tables_with(column: str) -> list[Table]:
    """Erasure and exports go by the names of columns, so that they cover a new table without a change."""
    return [table for table in metadata.sorted_tables if column in table.c]


def keys(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind, primary_key=True, autoincrement=False) for name in names]


def required(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names]


def optional(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind) for name in names]


def enum_type(choices: type[StrEnum]) -> Enum:
    return Enum(choices, native_enum=False, length=16, values_callable=lambda each: list(map(str, each)))


def _item_columns() -> list[Column[Any]]:
    return [
        Column("id", Integer, primary_key=True),
        *required(BigInteger, "created_at", "channel_id"),
        *optional(BigInteger, "guild_id", "server_id", "message_id"),
        *optional(BigInteger, "deadline", "post_at", "retry_at", "due_at"),
        *required(Integer, "look", "shown", "retries"),
        *required(Boolean, "reachable"),
        Column("edit_only", Boolean, nullable=False, server_default=false()),
        *required(String, "language"),
    ]


matches = Table(
    "matches",
    metadata,
    *_item_columns(),
    *required(_WORD, "kind", "status"),
    *required(String, "rules", "moves", "clock", "x_theme", "o_theme"),
    *required(BigInteger, "home_id", "x_bank", "o_bank"),
    *required(Integer, "revision", "offer_number", "x_series", "o_series", "start_ply"),
    *required(Boolean, "wants_thread", "stranded", "by_lot", "quiet"),
    *required(Boolean, "assisted", "rated", "reminded", "ping_due"),
    *(
        Column(name, Boolean, nullable=False, server_default=false())
        for name in ("explains_sending", "rushed", "roll_call", "decider", "pauses_absent", "moving")
    ),
    *optional(BigInteger, "x_id", "o_id", "challenger_id"),
    *optional(BigInteger, "ended_at", "turn_at", "think_at", "notice_at", "remind_at"),
    *optional(Integer, "x_change", "o_change", "x_offered", "o_offered"),
    *optional(Integer, "rematch_id", "tournament_id", "x_place", "o_place"),
    *optional(String, "level", "thinker"),
    *optional(Double, "strength", "x_rating", "o_rating"),
    *optional(_WORD, "winner", "offer_side", "reason", "offer", "unrated"),
    *optional(BigInteger, "x_seen_at", "o_seen_at", "news_at"),
    *optional(Integer, "x_undo_asked", "o_undo_asked"),
    *optional(_WORD, "news", "refused_offer", "refused_side", "refused_by"),
    *optional(
        String,
        "suggested_level",
        "x_name",
        "o_name",
    ),
    *optional(String, "left_behind", "pings"),  # lists in JSON, which most rows are spared
    *(
        Column(name, Boolean, nullable=False, server_default=false())
        for name in ("at_stake", "coach", "offers_coach")
    ),
    Column("warnings", Integer, nullable=False, server_default="0"),
    *optional(String, "warned", "held", "poll"),
    Index("matches_due", "due_at"),
    Index("matches_retry", "retry_at"),
    Index("matches_x", "x_id", "status", "id", "o_id"),
    Index("matches_o", "o_id", "status", "id"),
    *(Index(f"matches_{side}_ended", f"{side}_id", "status", "ended_at") for side in "xo"),
    Index("matches_status", "status", "clock"),
    Index("matches_status_channel", "status", "channel_id"),
    Index("matches_server", "server_id", "status"),
    Index("matches_tournament", "tournament_id"),
    Index("matches_channel", "channel_id", "tournament_id"),
    sqlite_autoincrement=True,  # old buttons carry ids, so none may be used twice
)

# Who has started or voted in a channel's running game.
voters = Table(
    "voters",
    metadata,
    *keys(Integer, "match_id"),
    *keys(BigInteger, "user_id"),
    *required(BigInteger, "server_id"),
    *required(Boolean, "started", "voted"),
    *optional(String, "move"),  # this and its number only until the move is played
    *optional(Integer, "number"),
    Index("voters_user", "user_id"),
    Index("voters_server", "server_id"),
)

tournaments = Table(
    "tournaments",
    metadata,
    *_item_columns(),
    *required(BigInteger, "organiser_id"),
    *required(_WORD, "format", "stage"),
    *required(String, "rules", "clock"),
    *required(Boolean, "threads"),
    *required(Integer, "round"),
    *required(JSON, "entrants", "pairings"),
    Column("rated", Boolean, nullable=False, server_default=false()),
    *(Column(name, JSON, nullable=False, server_default="[]") for name in ("thread_ids", "removed", "acts")),
    *optional(BigInteger, "starts_at", "pair_at", "ended_at"),
    *optional(Integer, "set_rounds", "minutes"),
    *optional(String, "title", "weekly"),
    *optional(_WORD, "closure", "warning"),
    Index("tournaments_due", "due_at"),
    Index("tournaments_retry", "retry_at"),
    Index("tournaments_server", "server_id", "stage"),
    Index("tournaments_channel", "channel_id", "id"),
    sqlite_autoincrement=True,
)

# Everyone whom a tournament's row names, so that a person's tournaments are found without reading all.
involvements = Table(
    "involvements",
    metadata,
    *keys(BigInteger, "user_id"),
    *keys(Integer, "tournament_id"),
    *optional(BigInteger, "server_id"),
    Index("involvements_server", "server_id"),
    Index("involvements_tournament", "tournament_id"),
    info=OUTLIVES_ERASURE,
)


players = Table(
    "players",
    metadata,
    *keys(BigInteger, "user_id"),
    *required(enum_type(Notices), "notices"),
    *required(String, "theme"),
    *required(Double, "strength"),
    *required(Integer, "adaptive_games"),
    *required(Boolean, "welcomed"),
    *optional(String, "language", "level", "side", "rules"),
    Column("rung", Double, nullable=False, server_default="0"),
    Column("losses", Integer, nullable=False, server_default="0"),
    Column("coach", Boolean, nullable=False, server_default=false()),
)

# Someone's rating against the AI, after each game that counts.
ai_ratings = Table(
    "ai_ratings",
    metadata,
    Column("id", Integer, primary_key=True),
    *required(BigInteger, "user_id"),
    *required(Double, "points"),
    *required(Integer, "games"),
    Index("ai_ratings_user", "user_id", "id"),
)

names = Table(
    "names",
    metadata,
    *keys(BigInteger, "server_id", "user_id"),
    *required(String, "display_name", "username"),
    Index("names_user", "user_id"),
)

dm_channels = Table(
    "dm_channels", metadata, *keys(BigInteger, "user_id"), *required(BigInteger, "channel_id")
)

servers = Table(
    "servers",
    metadata,
    *keys(BigInteger, "server_id"),
    *required(JSON, "channels"),
    *required(Boolean, "threads"),
    *required(String, "rules", "clock"),
    *optional(String, "language", "time_zone"),
    *optional(BigInteger, "erase_at", "call_off_at"),
    Column("greeted", Boolean, nullable=False, server_default=false()),
    Index("servers_erase", "erase_at"),
)

blocks = Table(
    "blocks", metadata, *keys(BigInteger, "user_id", "blocked_id"), Index("blocks_blocked", "blocked_id")
)


results = Table(
    "results",
    metadata,
    Column("id", Integer, primary_key=True),  # the order in which games ended
    *required(Integer, "match_id", "half_points"),
    *required(BigInteger, "user_id", "server_id"),
    *required(Boolean, "in_hall"),
    *optional(BigInteger, "opponent_id"),
    *optional(String, "level"),
    Index("results_once", "match_id", "user_id", unique=True),
    Index("results_user", "user_id", "level", "half_points", "server_id", "opponent_id"),
    Index("results_order", "user_id", "id", "level", "half_points"),
    Index("results_opponent", "opponent_id"),
    Index("results_hall", "server_id", "in_hall"),
)


chores = Table(
    "chores",
    metadata,
    *keys(BigInteger, "server_id", "user_id"),
    *keys(String, "kind", "subject"),
    *required(BigInteger, "due_at"),
    *required(Integer, "retries"),
    *required(String, "token"),
    Index("chores_due", "due_at"),
    Index("chores_user", "user_id"),
)


shards = Table(
    "shards",
    metadata,
    *keys(Integer, "shard_count", "shard_id"),
    *required(BigInteger, "alive_at"),
    *required(String, "holder"),
    *optional(BigInteger, "adopted_at"),
)

notes = Table("notes", metadata, *keys(String, "name"), *required(String, "value"))
