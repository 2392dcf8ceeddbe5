"""A streak outlasts a missed day and the bot's downtime, and a solve is posted only once."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    for name in ("forgiven_day", "excused_day", "shared_day"):
        op.add_column("solvers", sa.Column(name, sa.Integer, nullable=False, server_default="0"))
