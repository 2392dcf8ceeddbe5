"""A channel's votes, weekly events, a server's time zone, and who has solved its daily puzzle."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def _key(name: str, kind: type[sa.Integer] = sa.BigInteger) -> sa.Column[int]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False)


def upgrade() -> None:
    op.add_column("matches", sa.Column("poll", sa.String))
    op.add_column("tournaments", sa.Column("weekly", sa.String))
    op.add_column("servers", sa.Column("time_zone", sa.String))
    op.add_column("daily_posts", sa.Column("message_id", sa.BigInteger))
    for name in ("day", "streak", "solved_day"):
        op.add_column("daily_posts", sa.Column(name, sa.Integer, nullable=False, server_default="0"))
    op.create_table(
        "voters",
        _key("match_id", sa.Integer),
        _key("user_id"),
        sa.Column("server_id", sa.BigInteger, nullable=False),
        sa.Column("started", sa.Boolean, nullable=False),
        sa.Column("voted", sa.Boolean, nullable=False),
        sa.Column("move", sa.String),
        sa.Column("number", sa.Integer),
    )
    op.create_index("voters_user", "voters", ["user_id"])
    op.create_index("voters_server", "voters", ["server_id"])
    op.create_table(
        "post_solvers",
        _key("server_id"),
        _key("user_id"),
        _key("day", sa.Integer),
        sa.Column("tries", sa.Integer),
        sa.Column("solved_at", sa.BigInteger),
    )
    op.create_index("post_solvers_user", "post_solvers", ["user_id"])
    # Events that were set before there were reminders get one too.
    op.execute("""
        INSERT INTO chores (server_id, user_id, kind, subject, due_at, retries, token)
        SELECT guild_id, 0, 'event_starting', CAST(id AS VARCHAR), starts_at - 900000, 0, 'upgrade ' || id
        FROM tournaments
        WHERE stage = 'sign_up' AND guild_id IS NOT NULL AND starts_at >= created_at + 3600000
    """)
