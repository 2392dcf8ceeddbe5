"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "attempts",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("mode", sa.String(16), autoincrement=False, nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("slips", sa.Integer(), nullable=False),
        sa.Column("puzzle_id", sa.String(), nullable=False),
        sa.Column("moves", sa.String(), nullable=False),
        sa.Column("state", sa.String(16), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "mode"),
    )
    op.create_table(
        "matches",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("guild_id", sa.BigInteger()),
        sa.Column("server_id", sa.BigInteger()),
        sa.Column("message_id", sa.BigInteger()),
        sa.Column("deadline", sa.BigInteger()),
        sa.Column("post_at", sa.BigInteger()),
        sa.Column("retry_at", sa.BigInteger()),
        sa.Column("due_at", sa.BigInteger()),
        sa.Column("look", sa.Integer(), nullable=False),
        sa.Column("shown", sa.Integer(), nullable=False),
        sa.Column("retries", sa.Integer(), nullable=False),
        sa.Column("reachable", sa.Boolean(), nullable=False),
        sa.Column("language", sa.String(), nullable=False),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("rules", sa.String(), nullable=False),
        sa.Column("moves", sa.String(), nullable=False),
        sa.Column("clock", sa.String(), nullable=False),
        sa.Column("x_theme", sa.String(), nullable=False),
        sa.Column("o_theme", sa.String(), nullable=False),
        sa.Column("home_id", sa.BigInteger(), nullable=False),
        sa.Column("x_bank", sa.BigInteger(), nullable=False),
        sa.Column("o_bank", sa.BigInteger(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("offer_number", sa.Integer(), nullable=False),
        sa.Column("x_series", sa.Integer(), nullable=False),
        sa.Column("o_series", sa.Integer(), nullable=False),
        sa.Column("start_ply", sa.Integer(), nullable=False),
        sa.Column("wants_thread", sa.Boolean(), nullable=False),
        sa.Column("stranded", sa.Boolean(), nullable=False),
        sa.Column("by_lot", sa.Boolean(), nullable=False),
        sa.Column("quiet", sa.Boolean(), nullable=False),
        sa.Column("assisted", sa.Boolean(), nullable=False),
        sa.Column("rated", sa.Boolean(), nullable=False),
        sa.Column("reminded", sa.Boolean(), nullable=False),
        sa.Column("ping_due", sa.Boolean(), nullable=False),
        sa.Column("x_id", sa.BigInteger()),
        sa.Column("o_id", sa.BigInteger()),
        sa.Column("challenger_id", sa.BigInteger()),
        sa.Column("ping_channel_id", sa.BigInteger()),
        sa.Column("ping_message_id", sa.BigInteger()),
        sa.Column("ended_at", sa.BigInteger()),
        sa.Column("turn_at", sa.BigInteger()),
        sa.Column("think_at", sa.BigInteger()),
        sa.Column("notice_at", sa.BigInteger()),
        sa.Column("remind_at", sa.BigInteger()),
        sa.Column("x_change", sa.Integer()),
        sa.Column("o_change", sa.Integer()),
        sa.Column("ping_revision", sa.Integer()),
        sa.Column("x_offered", sa.Integer()),
        sa.Column("o_offered", sa.Integer()),
        sa.Column("rematch_id", sa.Integer()),
        sa.Column("tournament_id", sa.Integer()),
        sa.Column("level", sa.String()),
        sa.Column("thinker", sa.String()),
        sa.Column("strength", sa.Double()),
        sa.Column("winner", sa.String(16)),
        sa.Column("offer_side", sa.String(16)),
        sa.Column("reason", sa.String(16)),
        sa.Column("offer", sa.String(16)),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("matches_due", "matches", ["due_at"])
    op.create_index("matches_o", "matches", ["o_id", "status"])
    op.create_index("matches_server", "matches", ["server_id"])
    op.create_index("matches_status", "matches", ["status", "clock"])
    op.create_index("matches_x", "matches", ["x_id", "status"])
    op.create_table(
        "names",
        sa.Column("server_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("display_name", sa.String(), nullable=False),
        sa.Column("username", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("server_id", "user_id"),
    )
    op.create_index("names_user", "names", ["user_id"])
    op.create_table(
        "notes",
        sa.Column("name", sa.String(), autoincrement=False, nullable=False),
        sa.Column("value", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "players",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("notices", sa.String(16), nullable=False),
        sa.Column("theme", sa.String(), nullable=False),
        sa.Column("strength", sa.Double(), nullable=False),
        sa.Column("adaptive_games", sa.Integer(), nullable=False),
        sa.Column("welcomed", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("user_id"),
    )
    op.create_table(
        "puzzlers",
        sa.Column("server_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("server_id", "user_id"),
    )
    op.create_index("puzzlers_user", "puzzlers", ["user_id"])
    op.create_table(
        "ratings",
        sa.Column("server_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("season", sa.String(), autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("mu", sa.Double(), nullable=False),
        sa.Column("sigma", sa.Double(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("draws", sa.Integer(), nullable=False),
        sa.Column("losses", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("server_id", "season", "user_id"),
    )
    op.create_index("ratings_rank", "ratings", ["server_id", "season", "points"])
    op.create_index("ratings_user", "ratings", ["user_id"])
    op.create_table(
        "results",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("match_id", sa.Integer(), nullable=False),
        sa.Column("half_points", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("in_hall", sa.Boolean(), nullable=False),
        sa.Column("opponent_id", sa.BigInteger()),
        sa.Column("level", sa.String()),
        sa.Column("points", sa.Integer()),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("results_hall", "results", ["server_id", "in_hall"])
    op.create_index("results_once", "results", ["match_id", "user_id"], unique=True)
    op.create_index("results_opponent", "results", ["opponent_id"])
    op.create_index("results_user", "results", ["user_id", "server_id"])
    op.create_table(
        "reviews",
        sa.Column("code", sa.String(), autoincrement=False, nullable=False),
        sa.Column("verdicts", sa.JSON(), nullable=False),
        sa.Column("made_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("code"),
    )
    op.create_index("reviews_age", "reviews", ["made_at"])
    op.create_table(
        "rivalries",
        sa.Column("server_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("season", sa.String(), autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("opponent_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("gained", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("server_id", "season", "user_id", "opponent_id"),
    )
    op.create_index("rivalries_opponent", "rivalries", ["opponent_id"])
    op.create_index("rivalries_user", "rivalries", ["user_id"])
    op.create_table(
        "seats",
        sa.Column("channel_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("match_id", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("channel_id", "user_id"),
    )
    op.create_index("seats_match", "seats", ["match_id"])
    op.create_table(
        "servers",
        sa.Column("server_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("channels", sa.JSON(), nullable=False),
        sa.Column("threads", sa.Boolean(), nullable=False),
        sa.Column("rules", sa.String(), nullable=False),
        sa.Column("clock", sa.String(), nullable=False),
        sa.Column("language", sa.String()),
        sa.Column("erase_at", sa.BigInteger()),
        sa.PrimaryKeyConstraint("server_id"),
    )
    op.create_index("servers_erase", "servers", ["erase_at"])
    op.create_table(
        "shards",
        sa.Column("shard_count", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("shard_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("alive_at", sa.BigInteger(), nullable=False),
        sa.Column("holder", sa.String(), nullable=False),
        sa.Column("adopted_at", sa.BigInteger()),
        sa.PrimaryKeyConstraint("shard_count", "shard_id"),
    )
    op.create_table(
        "solvers",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("rating", sa.Integer(), nullable=False),
        sa.Column("tried", sa.Integer(), nullable=False),
        sa.Column("run", sa.Integer(), nullable=False),
        sa.Column("best_run", sa.Integer(), nullable=False),
        sa.Column("streak", sa.Integer(), nullable=False),
        sa.Column("best_streak", sa.Integer(), nullable=False),
        sa.Column("last_day", sa.Integer(), nullable=False),
        sa.Column("seen", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("user_id"),
    )
    op.create_table(
        "tournaments",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("guild_id", sa.BigInteger()),
        sa.Column("server_id", sa.BigInteger()),
        sa.Column("message_id", sa.BigInteger()),
        sa.Column("deadline", sa.BigInteger()),
        sa.Column("post_at", sa.BigInteger()),
        sa.Column("retry_at", sa.BigInteger()),
        sa.Column("due_at", sa.BigInteger()),
        sa.Column("look", sa.Integer(), nullable=False),
        sa.Column("shown", sa.Integer(), nullable=False),
        sa.Column("retries", sa.Integer(), nullable=False),
        sa.Column("reachable", sa.Boolean(), nullable=False),
        sa.Column("language", sa.String(), nullable=False),
        sa.Column("organiser_id", sa.BigInteger(), nullable=False),
        sa.Column("format", sa.String(16), nullable=False),
        sa.Column("stage", sa.String(16), nullable=False),
        sa.Column("rules", sa.String(), nullable=False),
        sa.Column("clock", sa.String(), nullable=False),
        sa.Column("threads", sa.Boolean(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("entrants", sa.JSON(), nullable=False),
        sa.Column("pairings", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("tournaments_due", "tournaments", ["due_at"])
    op.create_index("tournaments_server", "tournaments", ["server_id"])
