"""A match keeps its players' names, the boards that it has yet to remove, and a notice for each player."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    for column in (
        sa.Column("x_name", sa.String),
        sa.Column("o_name", sa.String),
        sa.Column("moving", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("left_behind", sa.String),
        sa.Column("pings", sa.String),
    ):
        op.add_column("matches", column)
    op.create_index("matches_status_channel", "matches", ["status", "channel_id"])
    names = (
        f"""{side}_name = (
            SELECT display_name FROM names
            WHERE names.server_id = matches.server_id AND names.user_id = matches.{side}_id
        )"""
        for side in "xo"
    )
    op.execute(f"UPDATE matches SET {', '.join(names)} WHERE server_id IS NOT NULL")
    op.execute("""
        UPDATE matches
        SET pings = '[[' || ping_channel_id || ', ' || ping_message_id || ', ' || ping_revision || ']]'
        WHERE ping_message_id IS NOT NULL
    """)
    for name in ("ping_channel_id", "ping_message_id", "ping_revision"):
        op.execute(f"ALTER TABLE matches DROP COLUMN {name}")
