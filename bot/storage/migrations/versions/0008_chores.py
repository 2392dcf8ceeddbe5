"""All timed work outside games becomes a chore: reminders, daily posts and unfinished erasures too."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

DAY = 86_400_000


def upgrade() -> None:
    def key(name: str, kind: Any = sa.BigInteger) -> sa.Column[Any]:
        return sa.Column(name, kind, primary_key=True, autoincrement=False)

    def required(name: str, kind: Any) -> sa.Column[Any]:
        return sa.Column(name, kind, nullable=False)

    op.execute("CREATE TABLE old_chores AS SELECT * FROM chores")
    op.drop_table("chores")
    op.create_table(
        "chores",
        *(key("server_id"), key("user_id"), key("kind", sa.String), key("subject", sa.String)),
        *(required("due_at", sa.BigInteger), required("retries", sa.Integer), required("token", sa.String)),
        sa.Index("chores_due", "due_at"),
        sa.Index("chores_user", "user_id"),
    )
    op.create_table(
        "daily_posts",
        *(key("server_id"), required("channel_id", sa.BigInteger)),
        *(required("time_of_day", sa.Integer), required("refused", sa.Boolean)),
    )
    op.add_column("reminders", sa.Column("time_of_day", sa.Integer, nullable=False, server_default="0"))
    for rows in (
        "server_id, 0, task, season, due_at, 0, token FROM old_chores",
        "0, user_id, 'remind', '', due_at, 0, '' FROM reminders",
        "server_id, 0, 'post_puzzle', '', puzzle_at, 0, '' FROM servers WHERE puzzle_at IS NOT NULL",
        "0, user_id, 'erase', '', 1, 0, '' FROM erasures",
    ):
        op.execute(f"INSERT INTO chores SELECT {rows}")
    op.execute(f"UPDATE reminders SET time_of_day = due_at % {DAY}")
    op.execute(f"""
        INSERT INTO daily_posts
        SELECT server_id, puzzle_channel_id, coalesce(puzzle_at, 0) % {DAY}, puzzle_at IS NULL
        FROM servers WHERE puzzle_channel_id IS NOT NULL
    """)
    op.drop_table("old_chores")
    op.drop_table("erasures")
    op.drop_index("reminders_due", "reminders")
    op.drop_index("servers_puzzle", "servers")
    for table, column in ("reminders", "due_at"), ("servers", "puzzle_at"), ("servers", "puzzle_channel_id"):
        op.execute(f"ALTER TABLE {table} DROP COLUMN {column}")
