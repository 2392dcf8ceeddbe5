"""Alembic migrations, run inside the caller's transaction."""

from pathlib import Path

from sqlalchemy import Connection, inspect

from bot.errors import StartupError

SCRIPTS = Path(__file__).parent


def formats() -> list[str]:
    """Every format that this release knows, newest first. A migration's file is named after its format."""
    return sorted((file.name.partition("_")[0] for file in SCRIPTS.glob("versions/[0-9]*.py")), reverse=True)


def format_of(connection: Connection) -> str | None:
    """None for an empty database. Raises `StartupError` for a format that is too new."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    current: str | None = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if current is not None and current not in formats():
        raise StartupError(
            f"the database comes from a newer release (format {current}), and is left untouched. "
            "Upgrade the bot."
        )
    return current


def upgrade(connection: Connection, to: str) -> None:
    # Imported only here, since Alembic takes 10 MB and most starts have nothing to upgrade.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(config, to)


def touch(connection: Connection) -> None:
    """Prove that the database takes a write, since a read-only one opens without complaint."""
    connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
