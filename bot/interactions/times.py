"""Reading a time that someone has typed. Discord does not tell their time zone."""

import re
from contextlib import suppress
from datetime import datetime, time, timedelta

from bot.errors import PlayerError
from bot.i18n import N_, Speaker
from bot.interactions.typed import folded
from bot.model.clock import DAY, HOUR, MINUTE, SECOND
from bot.model.text import plain

# Translators: Every word or abbreviation that people may type for this unit, with spaces between them.
_UNITS = {
    N_("m min mins minute minutes"): MINUTE,
    N_("h hr hrs hour hours"): HOUR,
    N_("d day days"): DAY,
}
# Translators: Every word that may be passed over in a wait, as in "in 1 hour and 30 minutes".
_FILLERS = N_("in and")
_PART = re.compile(r"(\d{1,6})(?!\d) ?(?:([^\W\d]+)\.?)? ?")
_WAIT = re.compile(rf"(?:{_PART.pattern}){{1,3}}")
_TIMESTAMP = re.compile(r"<t:(\d{1,12})(?::\w)?>")
_ZONE = re.compile(r" ?(?:utc|gmt|z)? ?(?:([+-])(\d\d?)(?::?(\d\d))?)?$")


def read_time(_: Speaker, text: str | None, now: int) -> int | None:
    """Read a wait such as "1h 30m", a Discord timestamp, or a time with its zone and perhaps a date."""
    if text is None:
        return None
    typed = folded(text)
    if (wait := _wait(_, typed)) is not None:
        return now + wait
    if stamp := _TIMESTAMP.fullmatch(typed):
        return int(stamp[1]) * SECOND
    with suppress(ValueError, OverflowError):
        return round(_zoned(typed, now).timestamp()) * SECOND
    # Translators: Keep the examples as they are.
    raise PlayerError(
        "I cannot tell when “{text}” is. Give a wait, such as `20m` or `1h 30m`, or a time with its zone, "
        "such as `19:30+01:00` or `2030-05-17 19:30 UTC`.",
        text=plain(text[:40]),
    )


def _wait(_: Speaker, typed: str) -> int | None:
    """The asker's language is understood, and so is English, in which the help gives its examples."""

    def spellings(english: str) -> list[str]:
        return folded(f"{_(english)} {english}").split()

    units = {"": MINUTE} | {word: length for names, length in _UNITS.items() for word in spellings(names)}
    typed = " ".join(word for word in typed.split() if word not in spellings(_FILLERS))
    parts = _PART.findall(typed) if _WAIT.fullmatch(typed) else []
    if not parts or any(unit not in units for _number, unit in parts):
        return None
    return sum(int(number) * units[unit] for number, unit in parts)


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
