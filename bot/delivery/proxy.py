"""The proxy through which the bot reaches Discord."""

from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from discord.http import Route


def proxy_for_discord() -> str | None:
    """Go by HTTPS_PROXY and NO_PROXY, which discord.py does not read by itself."""
    api = urlsplit(Route.BASE)
    return getproxies().get("https") if api.scheme == "https" and not proxy_bypass(api.netloc) else None
