"""Several games in a channel, notices of offers and results, blocks, reminders and the daily post."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    # It held each player's one running game in a channel, which `matches` says as well.
    op.drop_table("seats")
    columns: dict[str, list[sa.Column]] = {  # type: ignore[type-arg]
        "matches": [
            *(sa.Column(name, sa.BigInteger()) for name in ("x_seen_at", "o_seen_at", "news_at")),
            *(sa.Column(name, sa.Integer()) for name in ("x_undo_asked", "o_undo_asked")),
            *(sa.Column(name, sa.String(16)) for name in ("news", "refused_offer", "refused_side")),
            sa.Column("refused_by", sa.String(16)),
            sa.Column("suggested_level", sa.String()),
        ],
        "servers": [
            sa.Column("greeted", sa.Boolean(), nullable=False, server_default=sa.false()),
            *(sa.Column(name, sa.BigInteger()) for name in ("puzzle_channel_id", "puzzle_at")),
        ],
    }
    for table, added in columns.items():
        for column in added:
            op.add_column(table, column)
    op.create_index("servers_puzzle", "servers", ["puzzle_at"])
    op.create_table(
        "blocks",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("blocked_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("user_id", "blocked_id"),
    )
    op.create_index("blocks_blocked", "blocks", ["blocked_id"])
    op.create_table(
        "reminders",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("language", sa.String(), nullable=False),
        sa.Column("due_at", sa.BigInteger(), nullable=False),
        sa.Column("ignored", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("user_id"),
    )
    op.create_index("reminders_due", "reminders", ["due_at"])
