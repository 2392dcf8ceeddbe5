"""Reading the name of a time zone."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from bot.i18n import ENGLISH, Speaker
from bot.interactions.typed import folded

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
    "Australia/Brisbane": "aest",
    "Australia/Sydney": "aedt",
    "America/Sao_Paulo": "brt",
    "America/New_York": "et est edt",
    "America/Chicago": "ct cst cdt",
    "America/Denver": "mt mst mdt",
    "America/Los_Angeles": "pt pst pdt",
}
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?(\d\d?)(?::?(\d\d))?")
_SEASONS = [datetime(2026, month, 1, tzinfo=UTC).replace(tzinfo=None) for month in (1, 7)]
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
    if found := _OFFSET.fullmatch(typed):
        offset = int(f"{found[1]}1") * timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
        is_real = _FURTHEST_WEST <= offset <= _FURTHEST_EAST and found[3] in (None, "00", "30", "45")
        return timezone(offset) if is_real else None
    name = _names().get(typed.replace("_", " "))
    return ZoneInfo(name) if name else None


def zone_of_place(_: Speaker, typed: str) -> tzinfo | None:
    """Also read the name that the asker's language gives a zone's city, or a country with one time."""
    if zone := zone_called(typed):
        return zone
    for locale in (Locale.parse(_.locale), Locale.parse(ENGLISH)):
        for name, known in locale.time_zones.items():
            if typed and folded(known.get("city", "")) == typed and name in available_timezones():
                return ZoneInfo(name)
        for code in (code for code, name in locale.territories.items() if folded(name) == typed):
            zones = [ZoneInfo(each) for each in get_global("territory_zones").get(code, ())]
            if len({tuple(map(zone.utcoffset, _SEASONS)) for zone in zones}) == 1:
                return zones[0]
    return None
