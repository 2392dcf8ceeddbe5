"""CSV files in which a spreadsheet leaves names and ids as they are."""

import csv
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from decimal import Decimal
from io import StringIO

from babel import Locale
from babel.numbers import get_decimal_symbol

from bot.model.clock import SECOND
from bot.model.people import Person

Rows = Iterator[Iterable[object]]
Names = dict[int, Person]

_MONTHS = "jan|feb|mar|maa|mrt|apr|may|mei|jun|jul|aug|sep|oct|okt|nov|dec"
# A spreadsheet reads these as a formula, a number, a truth value or a date.
_NOT_TEXT = re.compile(rf"[\W\d]|(true|false|waar|onwaar)\s*$|({_MONTHS})[a-z]*\W*\d", re.IGNORECASE)
# Where semicolons separate the cells, a formula can also start after one.
_INNER_FORMULA = re.compile(r'(?<=[;\t\r\n])(?=[\s"]*[=+\-@])')


def as_text(text: str) -> str:
    """Mark with an apostrophe, as spreadsheets do, whatever one would not take for text."""
    return ("'" if _NOT_TEXT.match(text) else "") + _INNER_FORMULA.sub("'", text)


def as_time(time: int) -> str:
    return f"{datetime.fromtimestamp(time // SECOND, UTC):%Y-%m-%d %H:%M:%S}"


def as_csv(rows: Rows, locale: str) -> bytes:
    """Where the reader's Discord `locale` has decimal commas, spreadsheets split at semicolons."""
    text = StringIO()
    if get_decimal_symbol(Locale.parse(locale, sep="-")) == ",":
        csv.writer(text, delimiter=";").writerows(map(_with_decimal_comma, row) for row in rows)
    else:
        csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _with_decimal_comma(cell: object) -> object:
    if isinstance(cell, str):  # in case it is split at commas after all
        return re.sub(r'(?<=,)(?=[\s"]*[=+\-@])', "'", cell)
    return str(cell).replace(".", ",") if isinstance(cell, Decimal) else cell


def person(user_id: int, names: Names) -> tuple[str, str]:
    """The id is text too, since a spreadsheet keeps only 15 digits of a number."""
    if user_id <= 0:
        return "A former player", ""
    return as_text(names[user_id].display_name) if user_id in names else "", as_text(str(user_id))
