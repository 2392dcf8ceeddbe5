"""Reading a start that someone has typed, in their language or in English.

The names of days and of parts of the day are Babel's, and the zones are the standard library's. dateparser
is not used, because it misreads common forms without a word: it takes "Freitag 20 Uhr" for the 20th.
"""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta, tzinfo
from functools import cache
from typing import NamedTuple

from babel import Locale

from bot.errors import PlayerError
from bot.i18n import ENGLISH, N_, Speaker, speaker
from bot.interactions.typed import folded
from bot.interactions.zones import zone_called
from bot.model.clock import DAY, HOUR, MINUTE, SECOND
from bot.model.text import plain

LONGEST = 60  # characters
EARLIEST_HOUR = 6  # "2h" is a wait, since nobody holds an event at two in the night
# Translators: Every word or abbreviation that people may type for this unit, with spaces between them.
_UNITS = {
    N_("m min mins minute minutes"): MINUTE,
    N_("h hr hrs hour hours"): HOUR,
    N_("d day days"): DAY,
}
# Translators: Every word that may be passed over in a wait, as in "in 1 hour and 30 minutes".
_FILLERS = N_("in and")
# Translators: Every word that may be passed over in a time, as in "on Friday at 8 o'clock" or "20h30".
_CLOCK_WORDS = N_("at on this next o'clock h")
# Translators: The words for today, for this evening and for tomorrow. Commas separate their forms.
_TODAY, _TONIGHT, _TOMORROW = N_("today"), N_("tonight"), N_("tomorrow")
# Translators: Further forms of each weekday's name, as after "on". Semicolons separate the days.
_WEEKDAYS = N_("Mon; Tues; Weds; Thur, Thurs; Fri; Sat; Sun")
_PART = re.compile(r"(\d{1,6}(?:[.,]\d\d?)?)(?!\d) ?(?:([^\W\d]+)\.?)? ?")
_WAIT = re.compile(rf"(?:{_PART.pattern}){{1,3}}")
_TIMESTAMP = re.compile(r"<t:(\d{1,12})(?::\w)?>")
_DATE = re.compile(r"(\d{4})-(\d\d?)-(\d\d?)t?")
_CLOCK = re.compile(r"(\d\d?)(?:[:. ]?(\d\d)(?::00)?)?")
_RANGE = re.compile(r"(.*?(\d\d?)[:.h]\d\d) ?[-–] ?(\d\d?)[:.h]\d\d")


class Start(NamedTuple):
    """What typed text can mean."""

    times: list[int]
    lacks_zone: bool = False  # it could also be a time of day, but in no known zone

    @property
    def sure(self) -> int | None:
        return self.times[0] if len(self.times) == 1 and not self.lacks_zone else None


class _Word(NamedTuple):
    """What a word says about a time. A word that says nothing is passed over."""

    days_on: int | None = None
    weekday: int | None = None
    period: str | None = None  # "am", "pm" or "night"


class _Local(NamedTuple):
    """A time on the wall, in whatever zone."""

    clock: time
    day: date | None
    days_on: int | None
    weekday: int | None

    def next_in(self, zone: tzinfo, now: int) -> int:
        today = datetime.fromtimestamp(now / SECOND, zone).date()
        days = [
            today + timedelta(days=ahead)
            for ahead in ([self.days_on] if self.days_on is not None else range(8))
        ]
        days = [self.day] if self.day else [each for each in days if self.weekday in (None, each.weekday())]
        times = [round(datetime.combine(each, self.clock, zone).timestamp()) * SECOND for each in days]
        return next((each for each in times if each > now), times[0])


def read_start(_: Speaker, text: str, now: int, zone: tzinfo | None) -> Start:
    """Read a wait, a time with perhaps its day and zone, or a Discord timestamp. `zone` is the server's."""
    typed = folded(text[: LONGEST + 1]).replace("−", "-")
    if stamp := _TIMESTAMP.fullmatch(typed):
        return Start([int(stamp[1]) * SECOND])
    wait, readings = _wait(_, typed), _times_of_day(_, typed, zone)
    if wait is not None and readings:
        hour, has_minutes = readings[0][0].clock.hour, bool(re.search(r"[^\W\d] ?\d", typed))
        if hour < EARLIEST_HOUR and not has_minutes:
            readings = []
        elif hour > 12 and has_minutes:  # as in "20h30"
            wait = None
    times = [] if wait is None else [now + wait]
    with suppress(
        IndexError, OverflowError, OSError, ValueError
    ):  # a day that its weekday or the calendar denies
        times += [local.next_in(where, now) for local, where in readings if where]
    lacks_zone = any(where is None for _local, where in readings)
    if times and len(text) <= LONGEST:
        return Start(list(dict.fromkeys(times)), lacks_zone)
    if lacks_zone:
        raise PlayerError(NO_ZONE)
    # Translators: Keep the examples as they are.
    raise PlayerError(
        "I cannot tell when “{text}” is. Give a wait, such as `20m` or `1h 30m`, or a time, "
        "such as `20:00`, `8pm CET` or `2030-05-17 19:30`.",
        text=plain(text[:40]),
    )


# Translators: Keep the example as it is.
NO_ZONE = N_(
    "A time of day needs its zone, as in `20:00 CET`, until a manager sets this server's in `/settings`."
)


def _spellings(_: Speaker, english: str, separator: str | None = None) -> list[str]:
    return [folded(each) for text in (_(english), english) for each in text.split(separator)]


def _wait(_: Speaker, typed: str) -> int | None:
    units = {word: length for names, length in _UNITS.items() for word in _spellings(_, names)}
    typed = " ".join(word for word in typed.split() if word not in _spellings(_, _FILLERS))
    parts = _PART.findall(typed) if _WAIT.fullmatch(typed) else []
    # A number by itself is minutes, and so is one after the hours.
    if (
        parts
        and not parts[-1][1]
        and parts[-1][0].isdigit()
        and (len(parts) == 1 or units.get(parts[-2][1]) == HOUR)
    ):
        units[""] = MINUTE
    if not parts or any(unit not in units for _number, unit in parts):
        return None
    return round(sum(float(number.replace(",", ".")) * units[unit] for number, unit in parts))


def _times_of_day(_: Speaker, typed: str, usual: tzinfo | None) -> list[tuple[_Local, tzinfo | None]]:
    """Each way of cutting the text into a time and a zone is tried."""
    typed = typed.replace("(", "").replace(")", "")
    if local := _local(_, typed):
        return [(local, usual)]
    for cut in range(1, len(typed)):
        if (zone := zone_called(typed[cut:].strip())) and (local := _local(_, typed[:cut])):
            return [(local, zone), *_start_of_range(_, typed, usual)]
        if (zone or cut == len(typed) - 1) and (
            found := _start_of_range(_, typed[: cut if zone else None].strip(), zone or usual)
        ):
            return found
    return []


def _start_of_range(_: Speaker, typed: str, zone: tzinfo | None) -> list[tuple[_Local, tzinfo | None]]:
    """Read "19:00-21:00". One that seems to end before it begins has an offset instead."""
    found = _RANGE.fullmatch(typed)
    local = _local(_, found[1]) if found and int(found[3]) >= int(found[2]) else None
    return [(local, zone)] if local else []


def _local(_: Speaker, typed: str) -> _Local | None:
    known, pattern = _vocabulary(_.language)
    day = _DATE.search(typed)
    typed = _DATE.sub(" ", typed, count=1)
    words = [known[each] for each in pattern.findall(typed)]
    clock = _CLOCK.fullmatch(" ".join(pattern.sub(" ", typed).replace(",", " ").split()).strip(". "))
    days_on, weekday, period = ({word[part] for word in words} - {None} for part in range(3))
    if not clock or max(map(len, (days_on, weekday, period))) > 1:
        return None
    hour = int(clock[1])
    if period and hour <= 12:
        is_late = "pm" in period or ("night" in period and EARLIEST_HOUR <= hour < 12)
        hour = hour % 12 + 12 * is_late
    with suppress(ValueError):
        return _Local(
            time(hour, int(clock[2] or 0)),
            date(*map(int, day.groups())) if day else None,
            *(int(*each) if each else None for each in (days_on, weekday)),  # type: ignore[arg-type]
        )
    return None


@cache
def _vocabulary(language: str) -> tuple[dict[str, _Word], re.Pattern[str]]:
    """Return the words of a time, and what finds them. A language's meaning beats the English one."""
    known: dict[str, _Word] = {}
    for _ in (speaker(ENGLISH), speaker(language)):
        locale = Locale.parse(_.locale)
        names: dict[str, _Word] = {}
        periods = locale.day_periods["format"]["abbreviated"]
        for period, keys in (
            ("night", "night"),
            ("pm", ("pm", "afternoon", "evening")),
            ("am", ("am", "morning")),
        ):
            for name in (name for key, name in periods.items() if key.startswith(keys)):
                names |= dict.fromkeys((name, re.sub(r"\W", "", name)), _Word(period=period))
        names |= {"a.m.": _Word(period="am"), "p.m.": _Word(period="pm")}
        for weekday, more in enumerate(_(_WEEKDAYS).split(";")):
            forms = (
                *(locale.days["format"][width][weekday] for width in ("wide", "abbreviated")),
                *more.split(","),
            )
            names |= {form: _Word(weekday=weekday) for form in forms if len(form) > 1}
        for english, word in ((_TODAY, _Word(0)), (_TONIGHT, _Word(0, period="pm")), (_TOMORROW, _Word(1))):
            names |= dict.fromkeys(_(english).split(","), word)
        # German's "am Freitag" has no morning in it.
        names |= dict.fromkeys(_(_CLOCK_WORDS).split(), _Word())
        known |= {folded(name).rstrip("."): word for name, word in names.items()}
    longest_first = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    # Japanese has no spaces between its words, so only these alphabets mark where one ends.
    return known, re.compile(rf"(?<![a-z\u0430-\u044f])({longest_first})(?![a-z\u0430-\u044f])\.?")
