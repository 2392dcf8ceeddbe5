"""Reading a time that someone has typed. Discord does not tell their time zone."""

import re
from contextlib import suppress
from datetime import datetime, time, timedelta

from bot.errors import PlayerError
from bot.model.clock import DAY, HOUR, MINUTE, SECOND
from bot.ui import words

_UNITS = {"": MINUTE, "m": MINUTE, "h": HOUR, "u": HOUR, "d": DAY}
_PART = re.compile(
    r"(\d{1,6})(?!\d) ?"
    r"(m(?:in(?:utes?|uten|uut|s)?)?|h(?:ours?|rs?)?|u(?:ur)?|d(?:ays?|ag(?:en)?)?|) ?"
)
_WAIT = re.compile(rf"(?:in |over )?(?:{_PART.pattern}){{1,3}}")
_TIMESTAMP = re.compile(r"<t:(\d{1,12})(?::\w)?>")
_ZONE = re.compile(r" ?(?:utc|gmt|z)? ?(?:([+-])(\d\d?)(?::?(\d\d))?)?$")


def read_time(text: str | None, now: int) -> int | None:
    """Read a wait such as "1h 30m", a Discord timestamp, or a time with its zone and perhaps a date."""
    if text is None:
        return None
    typed = " ".join(text.lower().split())
    if _WAIT.fullmatch(typed):
        return now + sum(int(number) * _UNITS[unit[:1]] for number, unit in _PART.findall(typed))
    if stamp := _TIMESTAMP.fullmatch(typed):
        return int(stamp[1]) * SECOND
    with suppress(ValueError, OverflowError):
        return round(_zoned(typed, now).timestamp()) * SECOND
    # Translators: Keep the examples as they are.
    raise PlayerError(
        "I cannot tell when “{text}” is. Give a wait, such as `20m` or `1h 30m`, or a time with its zone, "
        "such as `19:30+01:00` or `2030-05-17 19:30 UTC`.",
        text=words.plain(text[:40]),
    )


def _zoned(typed: str, now: int) -> datetime:
    """A time without a date is the next one to come."""
    zone = _ZONE.search(typed)
    if not (zone and zone[0] and ":" in (local := typed[: zone.start()])):
        raise ValueError("it has no time, or no zone")
    offset = f"{zone[1] or '+'}{zone[2] or '':0>2}:{zone[3] or '00'}"
    if "-" in local:
        return datetime.fromisoformat(local + offset)
    clock = time.fromisoformat(local.zfill(5) + offset)
    present = datetime.fromtimestamp(now / SECOND, clock.tzinfo)
    today = datetime.combine(present, clock)
    return today if today > present else today + timedelta(days=1)
