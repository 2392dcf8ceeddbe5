"""Discord's limits on time, size and rate."""

import math
import time
from dataclasses import dataclass

from benchmarks.standin.checks import RefusalError

Rate = tuple[int, float]  # so many calls in so many seconds


@dataclass
class Limits:
    """Times are in seconds, and any value may be changed while the stand-in runs.

    Discord does not publish the rates of its routes, so those are only plausible.
    """

    latency: float = 0  # a round trip
    heartbeat: float = 41.25
    first_response: float = 3
    token_life: float = 15 * 60
    follow_ups: int = 5  # under a user install
    upload_bytes: int = 10 << 20
    overall: Rate = (50, 1)
    channel: Rate = (5, 5)
    webhook: Rate = (5, 2)
    # These are for the whole bot, over all servers.
    threads: Rate = (50, 300)
    thread_members: Rate = (5, 5)
    syncs: Rate = (2, 60)
    dms: Rate = (30, 600)  # opened; beyond that comes a 403, and no header warns of it


class RateLimiter:
    """Counts each bucket's calls in a window that opens with the first of them."""

    def __init__(self) -> None:
        self._windows: dict[tuple[str, str], tuple[float, int]] = {}

    def spend(self, bucket: str, owner: str, rate: Rate) -> dict[str, str]:
        """Count one call and return its headers, or raise a 429."""
        now, (calls, seconds) = time.monotonic(), rate
        ends, used = self._windows.get((bucket, owner), (now, 0))
        if ends <= now:
            ends, used = now + seconds, 0
        self._windows[bucket, owner] = ends, used + 1
        wait, is_global = math.ceil(1000 * (ends - now)) / 1000, bucket == "global"
        headers = {
            "X-RateLimit-Bucket": bucket,
            "X-RateLimit-Limit": str(calls),
            "X-RateLimit-Remaining": str(max(0, calls - used - 1)),
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": str(wait),
        }
        if used < calls:
            return headers
        refusal = RefusalError(429, 0, "You are being rate limited.")
        refusal.body |= {"retry_after": wait, "global": is_global}
        refusal.headers = {"X-RateLimit-Global": "true"} if is_global else headers
        refusal.headers["X-RateLimit-Scope"] = "global" if is_global else "user"
        refusal.headers["Retry-After"] = str(math.ceil(wait))
        raise refusal
