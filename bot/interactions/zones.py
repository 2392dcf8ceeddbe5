"""Reading the name of a time zone."""

import re
from datetime import timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

# People write CET all year round, and mean what the clocks there show.
_ABBREVIATIONS = {
    "UTC": "utc gmt z",
    "Europe/London": "bst",
    "Europe/Lisbon": "wet west",
    "Europe/Berlin": "cet cest mez mesz",
    "Europe/Athens": "eet eest",
    "Europe/Istanbul": "trt tsi",
    "Europe/Moscow": "msk мск",
    "Asia/Tokyo": "jst",
    "America/Sao_Paulo": "brt",
    "America/New_York": "et est edt",
    "America/Chicago": "ct cst cdt",
    "America/Denver": "mt mst mdt",
    "America/Los_Angeles": "pt pst pdt",
}
OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?(\d\d?)(?::?(\d\d))?")
_FURTHEST_WEST, _FURTHEST_EAST = timedelta(hours=-12), timedelta(hours=14)


@cache
def _names() -> dict[str, str]:
    """Each zone by its name and by its city, in lower case and with spaces."""
    areas = sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    known = {part.lower().replace("_", " "): name for name in areas for part in (name, name.split("/")[-1])}
    return known | {short: name for name, shorts in _ABBREVIATIONS.items() for short in shorts.split()}


def zone_called(typed: str) -> tzinfo | None:
    """Read folded text such as "europe/berlin", "new york", "cet" or "utc+2".

    >>> str(zone_called("new york")), str(zone_called("+5:30")), zone_called("-21:00")
    ('America/New_York', 'UTC+05:30', None)
    """
    if found := OFFSET.fullmatch(typed):
        offset = int(f"{found[1]}1") * timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
        is_real = _FURTHEST_WEST <= offset <= _FURTHEST_EAST and found[3] in (None, "00", "30", "45")
        return timezone(offset) if is_real else None
    name = _names().get(typed.replace("_", " "))
    return ZoneInfo(name) if name else None
