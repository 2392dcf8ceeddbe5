"""Asking Discord about the application over HTTP alone, without starting the bot."""

import asyncio
import re
from typing import Any

import aiohttp
import discord
from discord.http import HTTPClient, Route

from bot.delivery.proxy import proxy_for_discord
from bot.errors import StartupError, TryAgainError
from bot.settings import WHERE_TO_GET_A_TOKEN

LONGEST_REQUEST = 20  # seconds
APPLICATION = "/applications/@me"


class RefusedError(StartupError):
    """Discord has read a request, and will not do it."""


class Portal:
    """`name` is what errors call the token."""

    def __init__(self, token: str, name: str = "DISCORD_TOKEN") -> None:
        self._token, self._name = token, name

    def ask(self, path: str, method: str = "GET", body: object = None) -> Any:
        """Each request has its own event loop, so that Ctrl-C works at the questions in between."""
        return asyncio.run(self.request(path, method, body))

    async def request(self, path: str, method: str = "GET", body: object = None) -> Any:
        """Return Discord's answer, or raise a `StartupError` that names the cause."""
        http = HTTPClient(asyncio.get_running_loop(), proxy=proxy_for_discord())
        options = {} if body is None else {"json": body}
        try:
            async with asyncio.timeout(LONGEST_REQUEST):
                await http.static_login(self._token)
                return await http.request(Route(method, path), **options)  # type: ignore[arg-type]
        except discord.LoginFailure:
            raise wrong_token(self._name) from None
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            if isinstance(error, discord.HTTPException) and error.code and error.status in (400, 403, 404):
                raise RefusedError(f"Discord says: {' '.join(error.text.split())} ({error.code})") from None
            raise unreachable(error, self._token) from None
        finally:
            await http.close()


def wrong_token(name: str = "DISCORD_TOKEN") -> StartupError:
    return StartupError(f"Discord refused {name}. {WHERE_TO_GET_A_TOKEN}")


def unreachable(error: Exception, token: str) -> StartupError:
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return StartupError(
            f"Discord's certificate is not trusted here ({error.certificate_error}). On macOS, run "
            "`Install Certificates.command` in Python's folder. Elsewhere, check the system's date, and "
            "install ca-certificates or set SSL_CERT_FILE."
        )
    # A proxy's URL may hold a password.
    cause = re.sub(r"//[^/\s]+@", "//", str(error)).replace(token, "[token]") or type(error).__name__
    return TryAgainError(f"cannot reach Discord ({cause}). Check the connection, or set HTTPS_PROXY.")
