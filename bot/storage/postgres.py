"""The arguments for connecting to PostgreSQL, from a URL as a hosting service hands it out."""

import ssl
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL

from bot.errors import StartupError

_ADDRESS = ("host", "port", "user", "password", "database")  # SQLAlchemy lets these override the URL's own
_OTHER_NAMES = {"ssl": "sslmode", "dbname": "database"}
_REMEMBERED_STATEMENTS = 200  # for each connection
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
# Options that begin so tune other drivers. asyncpg would pass them on to the server, which knows none.
_NOT_FOR_THE_SERVER = (
    "channel_binding",
    "command_timeout",
    "connect_timeout",
    "fallback_application_name",
    "gssencmode",
    "keepalives",
    "pgbouncer",
    "prepared_statement_cache_size",
    "sslcompression",
    "sslsni",
    "statement_cache_size",
    "supa",
    "tcp_user_timeout",
    "timeout",
)


def split(url: URL, timeout: float) -> tuple[URL, dict[str, Any]]:
    """Return the server's address, and asyncpg's arguments. It reads most of libpq's options by itself."""
    query = {_OTHER_NAMES.get(name, name): value for name, value in url.query.items()}
    address = url.set(query={name: value for name, value in query.items() if name in _ADDRESS})
    given = {name: str(value) for name, value in query.items() if name not in _ADDRESS}
    options = {name: value for name, value in given.items() if not name.startswith(_NOT_FOR_THE_SERVER)}
    if not (seconds := given.get("connect_timeout", "0")).isdecimal():
        raise StartupError("connect_timeout in the database's URL must be a whole number of seconds")
    for name in options.keys() & _FILES:
        if options[name] != "system" and not Path(options[name]).is_file():
            raise StartupError(f"{name} in the database's URL names {options[name]}, which is not a file")
    arguments: dict[str, Any] = {
        "timeout": int(seconds) or timeout,
        # Behind PgBouncer, each transaction may meet another server connection, so nothing stays prepared
        # there: asyncpg sends a statement that has no name anew with each use.
        "statement_cache_size": 0,
        "prepared_statement_name_func": lambda: "",
        # We remember only each statement's types, since asking for them takes a round trip.
        "prepared_statement_cache_size": _REMEMBERED_STATEMENTS,
    }
    # asyncpg has no channel binding. Checking the server's certificate keeps an impostor out as well.
    if given.get("channel_binding") == "require":
        options = {"sslrootcert": "system"} | options | {"sslmode": "verify-full"}
    if options.get("sslrootcert") == "system":
        arguments["ssl"] = context = ssl.create_default_context()
        if "sslcert" in options:
            context.load_cert_chain(options["sslcert"], options.get("sslkey"), options.get("sslpassword"))
    return address, arguments | {"dsn": f"postgresql://?{urlencode(options)}"}
