"""The arguments for connecting to PostgreSQL, from a URL as a hosting service hands it out."""

from typing import Any

from sqlalchemy import URL

from bot.errors import StartupError

# These tune other drivers. asyncpg would pass them on to the server, which knows none of them.
_NOT_FOR_THE_SERVER = (
    "connect_timeout",
    "channel_binding",
    "gssencmode",
    "keepalives",
    "pgbouncer",
    "prepared_statement_cache_size",
    "statement_cache_size",
    "supa",
    "tcp_user_timeout",
)


def arguments(url: URL, patience: float) -> dict[str, Any]:
    """asyncpg reads libpq's URLs by itself, apart from the few options that are handled here."""
    given = {"sslmode" if name == "ssl" else name: str(value) for name, value in url.query.items()}
    options = {name: value for name, value in given.items() if not name.startswith(_NOT_FOR_THE_SERVER)}
    if not (timeout := given.get("connect_timeout", "0")).isdecimal():
        raise StartupError("connect_timeout in the database's URL must be a whole number of seconds")
    found: dict[str, Any] = {
        "timeout": int(timeout) or patience,
        # Behind PgBouncer, each transaction may meet another server connection, so nothing stays prepared.
        "statement_cache_size": 0,
        "prepared_statement_cache_size": 0,
        "prepared_statement_name_func": lambda: "",
    }
    # asyncpg has no channel binding. Checking the server's certificate keeps an impostor out as well.
    if given.get("channel_binding") == "require":
        options = {"sslrootcert": "system"} | options | {"sslmode": "verify-full"}
    if options.get("sslrootcert") == "system":
        found["ssl"] = True
        del options["sslrootcert"]
    dsn = url.set(drivername="postgresql", query=options).render_as_string(hide_password=False)
    return found | {"dsn": dsn}
