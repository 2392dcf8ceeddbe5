"""The tables as they are today. `columns` maps them to `bot.model`; a change here needs a migration."""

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

from bot.model.champions import RoleFault
from bot.model.chores import Task
from bot.model.moderation import Act
from bot.model.people import Notices
from bot.model.puzzles import Mode, State

metadata = MetaData()
_WORD = String(16)  # read by `columns`, where an unknown word fails one row and not the whole query


def _keys(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind, primary_key=True, autoincrement=False) for name in names]


def _required(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names]


def _optional(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind) for name in names]


def _words(choices: type[StrEnum]) -> Enum:
    return Enum(choices, native_enum=False, length=16, values_callable=lambda each: list(map(str, each)))


def _item_columns() -> list[Column[Any]]:
    return [
        Column("id", Integer, primary_key=True),
        *_required(BigInteger, "created_at", "channel_id"),
        *_optional(BigInteger, "guild_id", "server_id", "message_id"),
        *_optional(BigInteger, "deadline", "post_at", "retry_at", "due_at"),
        *_required(Integer, "look", "shown", "retries"),
        *_required(Boolean, "reachable"),
        Column("edit_only", Boolean, nullable=False, server_default=false()),
        *_required(String, "language"),
    ]


matches = Table(
    "matches",
    metadata,
    *_item_columns(),
    *_required(_WORD, "kind", "status"),
    *_required(String, "rules", "moves", "clock", "x_theme", "o_theme"),
    *_required(BigInteger, "home_id", "x_bank", "o_bank"),
    *_required(Integer, "revision", "offer_number", "x_series", "o_series", "start_ply"),
    *_required(Boolean, "wants_thread", "stranded", "by_lot", "quiet"),
    *_required(Boolean, "assisted", "rated", "reminded", "ping_due"),
    *(
        Column(name, Boolean, nullable=False, server_default=false())
        for name in ("explains_sending", "rushed", "roll_call", "decider", "pauses_absent")
    ),
    *_optional(BigInteger, "x_id", "o_id", "challenger_id", "ping_channel_id", "ping_message_id"),
    *_optional(BigInteger, "ended_at", "turn_at", "think_at", "notice_at", "remind_at"),
    *_optional(Integer, "x_change", "o_change", "ping_revision", "x_offered", "o_offered"),
    *_optional(Integer, "rematch_id", "tournament_id", "x_place", "o_place"),
    *_optional(String, "level", "thinker"),
    *_optional(Double, "strength", "x_rating", "o_rating"),
    *_optional(_WORD, "winner", "offer_side", "reason", "offer", "unrated"),
    *_optional(BigInteger, "x_seen_at", "o_seen_at", "news_at"),
    *_optional(Integer, "x_undo_asked", "o_undo_asked"),
    *_optional(_WORD, "news", "refused_offer", "refused_side", "refused_by"),
    *_optional(String, "suggested_level"),
    Index("matches_due", "due_at"),
    Index("matches_retry", "retry_at"),
    Index("matches_x", "x_id", "status", "id", "o_id"),
    Index("matches_o", "o_id", "status", "id"),
    *(Index(f"matches_{side}_ended", f"{side}_id", "status", "ended_at") for side in "xo"),
    Index("matches_status", "status", "clock"),
    Index("matches_server", "server_id", "status"),
    Index("matches_tournament", "tournament_id"),
    Index("matches_channel", "channel_id", "tournament_id"),
    sqlite_autoincrement=True,  # old buttons carry ids, so none may be used twice
)

tournaments = Table(
    "tournaments",
    metadata,
    *_item_columns(),
    *_required(BigInteger, "organiser_id"),
    *_required(_WORD, "format", "stage"),
    *_required(String, "rules", "clock"),
    *_required(Boolean, "threads"),
    *_required(Integer, "round"),
    *_required(JSON, "entrants", "pairings"),
    Column("rated", Boolean, nullable=False, server_default=false()),
    *(Column(name, JSON, nullable=False, server_default="[]") for name in ("thread_ids", "removed", "acts")),
    *_optional(BigInteger, "starts_at", "pair_at", "ended_at"),
    *_optional(Integer, "set_rounds", "minutes"),
    *_optional(String, "title"),
    *_optional(_WORD, "closure", "warning"),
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
    *_keys(BigInteger, "user_id"),
    *_keys(Integer, "tournament_id"),
    *_optional(BigInteger, "server_id"),
    Index("involvements_server", "server_id"),
    Index("involvements_tournament", "tournament_id"),
)

# Those whose erasure has begun. It takes many transactions, so a crash could otherwise leave it half done.
erasures = Table("erasures", metadata, *_keys(BigInteger, "user_id"))

players = Table(
    "players",
    metadata,
    *_keys(BigInteger, "user_id"),
    *_required(_words(Notices), "notices"),
    *_required(String, "theme"),
    *_required(Double, "strength"),
    *_required(Integer, "adaptive_games"),
    *_required(Boolean, "welcomed"),
    *_optional(String, "language"),
)

names = Table(
    "names",
    metadata,
    *_keys(BigInteger, "server_id", "user_id"),
    *_required(String, "display_name", "username"),
    Index("names_user", "user_id"),
)

servers = Table(
    "servers",
    metadata,
    *_keys(BigInteger, "server_id"),
    *_required(JSON, "channels"),
    *_required(Boolean, "threads"),
    *_required(String, "rules", "clock"),
    *_optional(String, "language"),
    *_optional(BigInteger, "erase_at", "call_off_at"),
    Column("greeted", Boolean, nullable=False, server_default=false()),
    *_optional(BigInteger, "puzzle_channel_id", "puzzle_at"),
    Index("servers_erase", "erase_at"),
    Index("servers_puzzle", "puzzle_at"),
)

blocks = Table(
    "blocks", metadata, *_keys(BigInteger, "user_id", "blocked_id"), Index("blocks_blocked", "blocked_id")
)

reminders = Table(
    "reminders",
    metadata,
    *_keys(BigInteger, "user_id"),
    *_required(String, "language"),
    *_required(BigInteger, "due_at"),
    *_required(Integer, "ignored"),
    *_optional(BigInteger, "channel_id"),
    Index("reminders_due", "due_at"),
)

ratings = Table(
    "ratings",
    metadata,
    *_keys(BigInteger, "server_id"),
    *_keys(String, "season"),
    *_keys(BigInteger, "user_id"),
    *_required(Double, "points"),
    *_required(Integer, "wins", "draws", "losses", "games"),
    Index("ratings_rank", "server_id", "season", "points", "user_id"),
    Index("ratings_user", "user_id"),
)

# A player's rating after each game is one text, so that a recount writes a row a player and not two a game.
histories = Table(
    "histories",
    metadata,
    *_keys(BigInteger, "server_id", "user_id"),
    *_required(String, "points"),
    Index("histories_user", "user_id"),
)

rated_games = Table(
    "rated_games",
    metadata,
    Column("id", Integer, primary_key=True),  # the order in which games ended
    *_required(Integer, "match_id", "half_points"),
    *_required(BigInteger, "server_id", "ended_at", "x_id", "o_id"),
    *_required(String, "month"),
    *_required(Boolean, "voided"),
    Index("rated_games_once", "match_id", unique=True),
    Index("rated_games_server", "server_id", "id"),
    Index("rated_games_month", "server_id", "month", "id"),
    # These hold all that a player's figures are added up from.
    Index("rated_games_x", "x_id", "server_id", "id", "o_id", "half_points", "voided"),
    Index("rated_games_o", "o_id", "server_id", "id", "x_id", "half_points", "voided"),
)

bars = Table("bars", metadata, *_keys(BigInteger, "server_id", "user_id"))

absences = Table(
    "absences", metadata, *_keys(BigInteger, "server_id", "user_id"), Index("absences_user", "user_id")
)

rulings = Table(
    "rulings",
    metadata,
    Column("id", Integer, primary_key=True),
    *_required(BigInteger, "server_id", "moderator_id", "made_at"),
    *_required(_words(Act), "act"),
    *_optional(Integer, "match_id"),
    *_optional(BigInteger, "user_id"),
    Index("rulings_server", "server_id"),
)

titles = Table(
    "titles",
    metadata,
    Column("id", Integer, primary_key=True),
    *_required(BigInteger, "server_id", "user_id"),
    *_optional(String, "month"),
    *_optional(Integer, "tournament_id"),
    Column("kept", Boolean, nullable=False, server_default=false()),
    Index("titles_server", "server_id", "month"),
    Index("titles_user", "user_id", "server_id"),
    Index("titles_tournament", "tournament_id"),
)

# A month's players who had left the server or been erased when it ended, and so cannot be its champion.
passed_over = Table(
    "passed_over",
    metadata,
    *_keys(BigInteger, "server_id"),
    *_keys(String, "month"),
    *_keys(BigInteger, "user_id"),
    Index("passed_over_user", "user_id"),
)

honours = Table(
    "honours",
    metadata,
    *_keys(BigInteger, "server_id"),
    *_optional(BigInteger, "channel_id", "role_id"),
    *_required(Boolean, "channel_refused"),
    *_optional(_words(RoleFault), "role_fault"),
)

role_holders = Table("role_holders", metadata, *_keys(BigInteger, "server_id", "user_id", "role_id"))

chores = Table(
    "chores",
    metadata,
    *_keys(BigInteger, "server_id"),
    *_keys(_words(Task), "task"),
    *_keys(String, "season"),
    *_required(BigInteger, "due_at"),
    *_required(String, "token"),
    Index("chores_due", "due_at"),
)

results = Table(
    "results",
    metadata,
    Column("id", Integer, primary_key=True),  # the order in which games ended
    *_required(Integer, "match_id", "half_points"),
    *_required(BigInteger, "user_id", "server_id"),
    *_required(Boolean, "in_hall"),
    *_optional(BigInteger, "opponent_id"),
    *_optional(String, "level"),
    Index("results_once", "match_id", "user_id", unique=True),
    Index("results_user", "user_id", "level", "half_points", "server_id", "opponent_id"),
    Index("results_order", "user_id", "id", "level", "half_points"),
    Index("results_opponent", "opponent_id"),
    Index("results_hall", "server_id", "in_hall"),
)

reviews = Table(
    "reviews",
    metadata,
    *_keys(String, "code"),
    *_required(JSON, "verdicts"),
    *_required(BigInteger, "made_at"),
    Index("reviews_age", "made_at"),
)

solvers = Table(
    "solvers",
    metadata,
    *_keys(BigInteger, "user_id"),
    *_required(Integer, "rating", "tried", "run", "best_run", "streak", "best_streak", "last_day"),
    *_required(JSON, "seen"),
)

attempts = Table(
    "attempts",
    metadata,
    *_keys(BigInteger, "user_id"),
    *_keys(_words(Mode), "mode"),
    *_required(Integer, "revision", "day", "slips"),
    *_required(String, "puzzle_id", "moves"),
    *_required(_words(State), "state"),
)

# Who has opened a puzzle in which server, and on what day last: only they are in its table.
puzzlers = Table(
    "puzzlers",
    metadata,
    *_keys(BigInteger, "server_id", "user_id"),
    *_required(Integer, "day"),
    Index("puzzlers_user", "user_id"),
)

shards = Table(
    "shards",
    metadata,
    *_keys(Integer, "shard_count", "shard_id"),
    *_required(BigInteger, "alive_at"),
    *_required(String, "holder"),
    *_optional(BigInteger, "adopted_at"),
)

notes = Table("notes", metadata, *_keys(String, "name"), *_required(String, "value"))
