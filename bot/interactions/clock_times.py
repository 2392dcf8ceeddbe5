"""Reading a time on the wall, with perhaps its day, from folded text.

The names of days, months and parts of the day are Babel's. dateparser is not used, because it misreads
common forms without a word: it takes "Freitag 20 Uhr" for the 20th.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta, tzinfo
from functools import cache
from typing import Any, NamedTuple

from babel import Locale

from bot.i18n import ENGLISH, N_, Speaker, speaker
from bot.interactions.typed import folded
from bot.model.clock import SECOND

DAWN = 6  # the hour at which the night ends
# Translators: Every word that may be passed over in a time, as in "on Friday at 8 o'clock" or "20h30".
_CLOCK_WORDS = N_("at on this o'clock h hr hrs")
# Translators: Words in a time that people type. Commas separate the forms of each.
_TODAY, _TONIGHT, _TOMORROW = N_("today"), N_("tonight"), N_("tomorrow")
# Translators: Words in a time that people type, as in "next Friday evening". Commas separate them.
_NEXT, _LATE = N_("next"), N_("afternoon, evening")
# Translators: Further forms of each weekday's name, as after "on". Semicolons separate the days.
_WEEKDAYS = N_("Mon; Tues; Weds; Thur, Thurs; Fri; Sat; Sun")
_PERIODS = {"night": ("night",), "pm": ("pm", "afternoon", "evening"), "am": ("am", "morning")}
_PERIODS |= {"noon": ("noon",), "midnight": ("midnight",)}
_CLOCK = re.compile(r"(\d\d?)(?:[:. ]?(\d\d)(?::00)?)?|(\d\d?)\.")
_LETTER = r"[a-z\u0430-\u044f]"  # Japanese has no spaces, so only these alphabets show where a word ends
_DATES = (
    r"(?P<year>\d{4})-(?P<month>\d\d?)-(?P<day>\d\d?)t?",
    r"(?<![\d.:])(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})?",
    r"(?P<month>\d\d?)月(?P<day>\d\d?)日",
    r"(?<![\d:])(?P<day>\d\d?)(?:\.|st|nd|rd|th| de)? (?P<month>MONTHS)\b\.?",
    r"\b(?P<month>MONTHS)\.? (?P<day>\d\d?)(?:st|nd|rd|th)?\b(?!:)",
)


class _Word(NamedTuple):
    """What a word says about a time. A word that says nothing is passed over."""

    days_on: int | None = None
    weekday: int | None = None
    period: str | None = None  # a key of `_PERIODS`
    is_next: bool | None = None


class WallTime(NamedTuple):
    clock: time
    said: _Word
    day: tuple[int, int, int] | None = None  # a year, which may be 0, a month and a day
    may_be_pm: bool = False  # as "at 8" may

    def in_the_evening(self) -> "WallTime":
        return self._replace(clock=self.clock.replace(hour=self.clock.hour + 12))

    def next_in(self, zone: tzinfo, now: int) -> int | None:
        """Return when it next comes, or was. None if the calendar has no such day."""
        today, (days_on, weekday, period, is_next) = (
            datetime.fromtimestamp(now / SECOND, zone).date(),
            self.said,
        )
        days = [
            today + timedelta(days=ahead)
            for ahead in (range(bool(is_next), 8) if days_on is None else [days_on])
        ]
        if self.day:
            days, (year, month, day) = [], self.day
            for each in [year] if year else [today.year, today.year + 1]:
                with suppress(ValueError):
                    days.append(date(each, month, day))
        # The small hours belong to the night of the day before.
        is_named = (self.day, days_on, weekday) != (None, None, None)
        late = timedelta(days=is_named and period in ("night", "midnight") and self.clock.hour < DAWN)
        starts = (
            datetime.combine(each + late, self.clock, zone)
            for each in days
            if weekday in (None, each.weekday())
        )
        times = [round(each.timestamp()) * SECOND for each in starts]
        return next((each for each in times if each > now), next(iter(times), None))


def wall_time(_: Speaker, typed: str) -> WallTime | None:
    known, pattern = _vocabulary(_.language)
    for rest, day in _without_date(_, typed):
        words = [known[each] for each in pattern.findall(rest)]
        parts = [{word[part] for word in words} - {None} for part in range(len(_Word._fields))]
        if max(map(len, parts)) > 1:
            return None
        values: list[Any] = [next(iter(each), None) for each in parts]
        said, figures = _Word(*values), " ".join(pattern.sub(" ", rest).replace(",", " ").split())
        if clock := _CLOCK.fullmatch(figures or ("12" if said.period in ("noon", "midnight") else "")):
            hour = int(written := clock[1] or clock[3])
            may_be_pm = not (said.period or written.startswith("0") or (day and day[0])) and hour < 12
            if said.period and hour <= 12:
                is_late = said.period in ("pm", "noon") or (said.period == "night" and DAWN <= hour < 12)
                hour = hour % 12 + 12 * is_late
            with suppress(ValueError):
                return WallTime(time(hour, int(clock[2] or 0)), said, day, may_be_pm)
    return None


def _without_date(_: Speaker, typed: str) -> Iterator[tuple[str, tuple[int, int, int] | None]]:
    months = _months(_.language)
    for form in _DATES:
        if found := re.search(form.replace("MONTHS", "|".join(months)), typed):
            year, month = found.groupdict().get("year") or 0, months.get(found["month"]) or found["month"]
            yield typed.replace(found[0], " ", 1), (int(year), int(month), int(found["day"]))
    yield typed, None


@cache
def _months(language: str) -> dict[str, int]:
    locales = (Locale.parse(speaker(each).locale) for each in (ENGLISH, language))
    lists = (locale.months["format"][width] for locale in locales for width in ("wide", "abbreviated"))
    return {
        word: month
        for names in lists
        for month, name in names.items()
        if (word := folded(name).rstrip(".")).isalpha()
    }


@cache
def _vocabulary(language: str) -> tuple[dict[str, _Word], re.Pattern[str]]:
    """Return the words of a time, and what finds them. A language's meaning beats the English one."""
    known = {"a.m": _Word(period="am"), "p.m": _Word(period="pm"), "night": _Word(period="night")}
    for each in (ENGLISH, language):
        known |= {folded(name).rstrip("."): word for name, word in _words(speaker(each))}
    longest_first = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    return known, re.compile(rf"(?<!{_LETTER})({longest_first})(?!{_LETTER})\.?")


def _words(_: Speaker) -> Iterator[tuple[str, _Word]]:
    """Of two that are spelt alike, the later counts: German's "am Freitag" has no morning in it."""
    locale, late = Locale.parse(_.locale), _(_LATE).split(",")
    for period, keys in _PERIODS.items():
        for key, name in locale.day_periods["format"]["abbreviated"].items():
            if key.startswith(keys):
                yield from ((form, _Word(period=period)) for form in (name, re.sub(r"\W", "", name)))
    yield from ((form, _Word(period="pm")) for form in late)
    days = [
        (form, _Word(ahead)) for ahead, name in enumerate((_TODAY, _TOMORROW)) for form in _(name).split(",")
    ]
    for weekday, more in enumerate(_(_WEEKDAYS).split(";")):
        usual = (locale.days["format"][width][weekday] for width in ("wide", "abbreviated"))
        days += [(form, _Word(weekday=weekday)) for form in (*usual, *more.split(",")) if len(form) > 1]
    # Dutch and German join a day to its evening.
    yield from ((form + part.strip(), word._replace(period="pm")) for form, word in days for part in late)
    yield from days
    yield from ((form, _Word(0, period="night")) for form in _(_TONIGHT).split(","))
    yield from ((form, _Word(is_next=True)) for form in _(_NEXT).split(","))
    yield from ((form, _Word()) for form in _(_CLOCK_WORDS).split())
