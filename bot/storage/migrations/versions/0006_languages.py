"""A player's language is kept, so that a game can be in the one that its players share."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("players", sa.Column("language", sa.String()))
