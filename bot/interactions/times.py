"""Reading a start that someone has typed, in their language or in English."""

import re
from collections.abc import Iterator
from datetime import tzinfo
from typing import NamedTuple

from bot.errors import PlayerError
from bot.i18n import N_, Speaker
from bot.interactions.clock_times import DAWN, WallTime, wall_time
from bot.interactions.typed import folded
from bot.interactions.zones import zone_called
from bot.model.clock import DAY, HOUR, MINUTE, SECOND
from bot.model.text import plain

LONGEST = 60  # characters
# Translators: Keep the example as it is.
NO_ZONE = N_(
    "A time of day needs its zone, as in `20:00 CET`, until a manager sets this server's in `/settings`."
)
# Translators: Every word or abbreviation that people may type for this unit, with spaces between them.
_UNITS = {
    N_("m min mins minute minutes"): MINUTE,
    N_("h hr hrs hour hours"): HOUR,
    N_("d day days"): DAY,
    N_("w week weeks"): 7 * DAY,
}
# Translators: Every word for one minute, hour, day or week, as in "in an hour".
_ONE = N_("a an one")
# Translators: Every word that may be passed over in a wait, as in "in 1 hour and 30 minutes".
_FILLERS = N_("in and")
_PART = re.compile(r"(\d{1,6}(?:[.,]\d\d?)?)(?!\d) ?(?:([^\W\d]+)\.?)? ?")
_WAIT = re.compile(rf"(?:{_PART.pattern}){{1,3}}")
_TIMESTAMP = re.compile(r"<t:(\d{1,12})(?::\w)?>")
_RANGE = re.compile(
    r"(?P<start>.*?(?P<hour>\d\d?)(?P<rest>[:.h]\d\d|\D*?)) ?[-~] ?(?P<end>\d\d?)(?P<tail>[^-]*)"
)
# Spellings that no list of words covers, each with what it means.
_RESPELLINGS = {
    r"[−–]": "-",
    r"〜": "~",
    r"[()]|~$": "",
    r"(?<=\d)'[dt][ae]\b": "",  # Turkish, as in "20:00'de"
    r"(?<=[時間])半": "30分",
    r"\b((?:[6-9]|\d\d)h\d\d) ?min\b": r"\1",
}
Reading = tuple[WallTime, tzinfo | None]


class Start(NamedTuple):
    """What typed text can mean."""

    times: list[int]
    lacks_zone: bool = False  # it could also be a time of day, but in no known zone

    @property
    def sure(self) -> int | None:
        return self.times[0] if len(self.times) == 1 and not self.lacks_zone else None


def read_start(_: Speaker, text: str, now: int, zone: tzinfo | None) -> Start:
    """Read a wait, a time with perhaps its day and zone, or a Discord timestamp. `zone` is the server's."""
    # Folding would turn the ordinal of Portuguese "6ª", which is Friday, into a word to pass over.
    typed = folded(text.replace("ª", "?")) if len(text) <= LONGEST else "?"
    if stamp := _TIMESTAMP.fullmatch(typed):
        return Start([int(stamp[1]) * SECOND])
    for spelling, meaning in _RESPELLINGS.items():
        typed = re.sub(spelling, meaning, typed)
    wait, readings = _wait(_, typed), list(_readings(_, typed, zone))
    if wait is not None and readings:
        hour, has_minutes = readings[0][0].clock.hour, bool(re.search(r"[^\W\d] ?\d", typed))
        if hour < DAWN and not has_minutes:  # "2h" is a wait
            readings = []
        elif hour > 12 and has_minutes:  # "20h30" is a time
            wait = None
    times = sorted({time for wall, where in readings if where and (time := wall.next_in(where, now))})
    times = [each for each in times if each > now] or times[:1]
    lacks_zone = any(where is None for _wall, where in readings)
    if times := list(dict.fromkeys(times if wait is None else [*times, now + wait])):
        return Start(times, lacks_zone)
    if lacks_zone:
        raise PlayerError(NO_ZONE)
    # Translators: Keep the examples as they are.
    raise PlayerError(
        "I cannot tell when “{text}” is. Give a wait, such as `20m` or `1h 30m`, or a time, "
        "such as `20:00`, `8pm CET` or `2030-05-17 19:30`.",
        text=plain(text[:40]),
    )


def _spellings(_: Speaker, english: str) -> list[str]:
    return [folded(each) for text in (_(english), english) for each in text.split()]


def _wait(_: Speaker, typed: str) -> int | None:
    units = {word: length for names, length in _UNITS.items() for word in _spellings(_, names)}
    fillers = _spellings(_, _FILLERS)
    words = [word for word in typed.split() if word not in fillers]
    # Russian and Polish have no word where English has the "an" of "in an hour".
    if " " in typed and words and words[-1] in units and " ".join(words[:-1]) in ("", *_spellings(_, _ONE)):
        return units[words[-1]]
    typed = " ".join(words)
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


def _readings(_: Speaker, typed: str, usual: tzinfo | None) -> Iterator[Reading]:
    """Each way of cutting the text into a time and a zone is tried."""
    for wall in (walls := list(_wall_times(_, typed))):
        yield wall, usual
        if wall.may_be_pm:
            yield wall.in_the_evening(), usual
    for cut in range(1, len(typed)):
        rest, name = typed[:cut].strip(), typed[cut:].strip()
        # A dash before an offset is more often a range or a time, and a word may be a day too.
        if name.startswith("-") and not (re.fullmatch(r"-\d\d:?\d\d", name) or not walls):
            continue
        if (name.startswith("-") or not walls) and (zone := zone_called(name)):
            for wall in (found := list(_wall_times(_, rest))):
                yield wall, zone
                if wall.may_be_pm:
                    yield wall.in_the_evening(), zone
            if found:
                return


def _wall_times(_: Speaker, typed: str) -> Iterator[WallTime]:
    if wall := wall_time(_, typed):
        yield wall
    elif span := _RANGE.fullmatch(typed):
        hour, end = int(span["hour"]), int(span["end"])
        # Russian writes 19-30 for half past seven.
        if (
            not span["rest"]
            and (end % 5 == 0 or end > 24)
            and (wall := wall_time(_, f"{span['start']}:{span['end']}{span['tail']}"))
        ):
            yield wall
        ends_later = hour < end <= 24 or (end <= 2 and (span["rest"] or end))
        if ends_later and wall_time(_, f"{end % 24}{span['tail']}") and (wall := wall_time(_, span["start"])):
            yield wall
