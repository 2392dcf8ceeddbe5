"""Messages that are behind get a queue of their own, and games wait for a bot that was removed."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for name in ("explains_sending", "rushed"):
        op.add_column("matches", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false()))
    # Every game explained its moves until now, and a running one should not change shape.
    op.execute("UPDATE matches SET explains_sending = true WHERE status = 'running'")
    op.add_column("servers", sa.Column("call_off_at", sa.BigInteger()))
    for table in ("matches", "tournaments"):
        op.create_index(f"{table}_retry", table, ["retry_at"])
