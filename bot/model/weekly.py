"""An event that comes back each week."""

import re
from datetime import datetime, time, timedelta, timezone, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.model.clock import SECOND

MAX_UNPLAYED = 3  # in a row, after which it stops


def zone_named(name: str) -> tzinfo:
    """Return the zone whose `str` this is, such as "Europe/Berlin" or "UTC+02:00"."""
    if found := re.fullmatch(r"UTC([+-])(\d\d):(\d\d)", name):
        return timezone(int(f"{found[1]}1") * timedelta(hours=int(found[2]), minutes=int(found[3])))
    return ZoneInfo(name)


class Weekly(NamedTuple):
    """It keeps what the sign-up asked for, since a start settles the format and the rounds for its field."""

    zone: str
    local_time: str  # as asked for, which a week whose clocks skip that hour must not change
    format: str
    rounds: int | None
    unplayed: int = 0  # the events in a row, before this one or up to it once it is over, that nobody played
    is_followed: bool = False  # what comes after it is settled

    def start_after(self, last_start: int, earliest: int) -> int:
        """Return the first start that is some weeks after the last, and later than `earliest`."""
        zone = zone_named(self.zone)
        day, start = datetime.fromtimestamp(last_start / SECOND, zone).date(), 0
        while start <= earliest:
            day += timedelta(weeks=1)
            start = (
                round(datetime.combine(day, time.fromisoformat(self.local_time), zone).timestamp()) * SECOND
            )
        return start


def local_time(start: int, zone: str) -> str:
    return f"{datetime.fromtimestamp(start / SECOND, zone_named(zone)):%H:%M}"
