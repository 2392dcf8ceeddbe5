"""Alembic migrations, run inside the caller's transaction."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from bot.errors import StartupError

SCRIPTS = Path(__file__).parent


def _config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    return config


def formats() -> list[str]:
    """Every format that this release knows, newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]


def format_of(connection: Connection) -> str | None:
    """None for an empty database. Raises `StartupError` for a format that is too new."""
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and current not in formats():
        raise StartupError(
            f"the database comes from a newer release (format {current}), and is left untouched. "
            "Upgrade the bot."
        )
    return current


def upgrade(connection: Connection, to: str) -> None:
    command.upgrade(_config(connection), to)


def touch(connection: Connection) -> None:
    """Prove that the database takes a write, since a read-only one opens without complaint."""
    connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
