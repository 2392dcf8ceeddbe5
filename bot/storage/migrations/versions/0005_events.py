"""Tournaments get a title, a start, a length and threads of their own, and their games know of no-shows."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for name in ("roll_call", "decider"):
        op.add_column("matches", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false()))
    added: list[sa.Column[Any]] = [
        sa.Column("rated", sa.Boolean(), nullable=False, server_default=sa.false()),
        *(
            sa.Column(name, sa.JSON(), nullable=False, server_default="[]")
            for name in ("thread_ids", "removed")
        ),
        *(sa.Column(name, sa.BigInteger()) for name in ("starts_at", "pair_at", "ended_at")),
        *(sa.Column(name, sa.Integer()) for name in ("set_rounds", "minutes")),
        sa.Column("title", sa.String()),
        sa.Column("closure", sa.String(16)),
    ]
    for column in added:
        op.add_column("tournaments", column)
    op.execute("UPDATE tournaments SET rated = true WHERE rules = 'standard'")
