"""The id of a person's DM is kept, since Discord limits how fast a bot opens those."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "dm_channels",
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
    )
    op.execute(
        "INSERT INTO dm_channels SELECT user_id, channel_id FROM reminders WHERE channel_id IS NOT NULL"
    )
    op.execute("ALTER TABLE reminders DROP COLUMN channel_id")
