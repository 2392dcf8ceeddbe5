"""Reading the start of an event. It is Wednesday 1 July 2026, 17:00 UTC, and 19:00 in the server's Berlin."""

from contextlib import suppress
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import PlayerError
from bot.i18n import LANGUAGES, speaker
from bot.interactions.times import read_start

NOW = int(datetime(2026, 7, 1, 17, tzinfo=UTC).timestamp())
BERLIN = ZoneInfo("Europe/Berlin")
FRIDAY_AT_7 = 2 * 1440


def minutes(language, text, zone=BERLIN):
    return [
        (each // 1000 - NOW) // 60 for each in read_start(speaker(language), text, NOW * 1000, zone).times
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_usual_forms_are_read_in_every_language(language):
    wanted = {"20:00": 60, "8pm": 60, "20h30": 90, "friday 19:00": FRIDAY_AT_7, "20m": 20, "2h": 120}
    wanted |= {"1d 1h 1m": 1501, "19 30": 30, "19.30": 30, "18:00": 1380, "19:30+01:00": 90, "8:30 P.M.": 90}
    assert {text: minutes(language, text) for text in wanted} == {
        text: [each] for text, each in wanted.items()
    }


@pytest.mark.parametrize(
    ("language", "wanted"),
    [
        (
            "en",
            {"in 1 hour and 30 minutes": 90, "1.5h": 90, "45": 45, "20 MİN": 20, "２m": 2, "in 20h": 1200},
        ),
        ("en", {"8pm UTC": 180, "20:00 CET": 60, "20:00 Europe/Berlin": 60, "tomorrow 19:00 UTC": 1560}),
        ("en", {"Friday 7pm CET": FRIDAY_AT_7, "2026-07-03 9:30 UTC": 2430, "2026-07-02T19:00Z": 1560}),
        ("en", {"19:30-21:00": 30, "19:30 - 21:00 UTC": 150, "19:00-05:00": 420, "09:00 utc-5": 1260}),
        ("en", {"tonight at 8": 60, "12am": 300, "12pm": 1020, "Wed 18:00": 10020, "3pm (ET)": 120}),
        ("en", {f"<t:{NOW + 60}:R>": 1, "8pm new york": 420, "on Thurs, 7 pm": 1440, "120": 120}),
        ("en", {"tonight at 12": 300, "tonight at 1": 360, "next wednesday 8pm": 10140, "8pm-10": 60}),
        (
            "en",
            {
                "noon": 1020,
                "midnight": 300,
                "friday night 8": 2940,
                "jul 3 7pm": 2880,
                "3rd July 19:00": 2880,
            },
        ),
        (
            "ru",
            {"20-00": 60, "в 19-30": 30, "20-10": 60 + 10, "20:00 по мск": 1440, "завтра вечером в 8": 1500},
        ),
        ("de", {"Freitagabend 7 Uhr": 2880, "ab 20 Uhr": 60, "20-22 Uhr": 60, "03.07.2026 19:00": 2880}),
        ("ja", {"20時半": 90, "1時間半": 90, "今夜12時": 300, "20時〜": 60, "7月3日19時": 2880}),
        ("tr", {"20:00'de": 60, "akşam 8'de": 60, "bu gece 12": 300}),
        ("fr", {"8h du soir": 60, "midi": 1020, "20h-22h": 60, "3 juillet à 19h": 2880}),
        ("pt-BR", {"20h30min": 90, "próxima sexta 19h": 2880, "meio-dia": 1020}),
        ("nl", {"morgenavond 8 uur": 1500, "over een uur": 60, "2 weken": 20160}),
        ("en", {"in an hour": 60, "a day": 1440, "one week": 10080, "1w 2d": 12960}),
        ("de", {"in einer Stunde": 60, "in 2 Wochen": 20160}),
        ("es", {"en una hora": 60, "dentro de 1 semana": 10080}),
        ("fr", {"dans une heure": 60, "dans une semaine": 10080, "à 20h": 60}),
        ("ja", {"1週間後": 10080}),
        ("pl", {"za godzinę": 60, "za tydzień": 10080}),
        ("pt-BR", {"daqui a uma hora": 60, "em 2 semanas": 20160}),
        ("ru", {"через час": 60, "через неделю": 10080}),
        ("tr", {"bir saat sonra": 60, "1 hafta sonra": 10080, "saat 20": 60}),
        ("de", {"in 2 Std. 5 Min.": 125, "am Freitag um 19 Uhr": FRIDAY_AT_7, "morgen 8 Uhr abends": 1500}),
        (
            "es",
            {
                "dentro de 2 dias": 2880,
                "el viernes a las 19": FRIDAY_AT_7,
                "mañana a las 9 de la mañana": 840,
            },
        ),
        ("fr", {"dans 1h30": 90, "vendredi à 19h": FRIDAY_AT_7, "demain 20h30": 1530, "ce soir 21h": 120}),
        ("ja", {"1時間30分後": 90, "金曜日の19時": FRIDAY_AT_7, "明日 午後8時30分": 1530, "1日": 1440}),
        ("nl", {"over 2 uur": 120, "vrijdag om 19 uur": FRIDAY_AT_7, "vanavond 8 uur": 60, "1,5 uur": 90}),
        (
            "pl",
            {
                "za 1 godzinę": 60,
                "w piątek o 19": FRIDAY_AT_7,
                "w środę o 20:00": 60,
                "pt 19:00": FRIDAY_AT_7,
            },
        ),
        ("pt-BR", {"daqui a 20 minutos": 20, "sexta às 19h": FRIDAY_AT_7, "amanhã 8 da noite": 1500}),
        (
            "ru",
            {
                "Через 5 дней": 7200,
                "в пятницу в 19:00": FRIDAY_AT_7,
                "завтра в 8 вечера": 1500,
            },
        ),
        ("tr", {"1 saat 20 DAKİKA sonra": 80, "cuma saat 19.00": FRIDAY_AT_7, "yarın akşam 8": 1500}),
    ],
)
def test_a_start_is_read_as_people_type_it(language, wanted):
    assert {text: minutes(language, text) for text in wanted} == {
        text: [each] for text, each in wanted.items()
    }


@pytest.mark.parametrize(
    ("language", "text", "readings"),
    [
        ("nl", "20 uur", [60, 1200]),
        ("fr", "20h", [60, 1200]),
        ("pt-BR", "20hrs", [60, 1200]),
        ("en", "1930", [30, 1930]),
        ("en", "20", [60, 20]),
        ("ru", "2 дня", [1140, 2880]),
        ("fr", "9h30", [150, 870, 570]),
        ("en", "09:00-11:00", [180, 840]),
        ("en", "22:00-01:00", [180, 360]),
        ("en", "tomorrow at 8", [780, 1500]),
        ("es", "a las 8", [60, 780]),
        ("en", "7-9pm", [720, 1440]),
    ],
)
def test_what_can_be_meant_in_two_ways_gives_both(language, text, readings):
    assert minutes(language, text) == readings


def test_without_a_zone_a_time_of_day_is_never_taken_for_a_wait():
    for text in ("20h30", "19 30", "19:00-21:00", "8pm"):
        with pytest.raises(PlayerError, match="needs its zone"):
            minutes("fr", text, None)
    assert read_start(speaker("nl"), "20 uur", 0, None).sure is None
    assert minutes("en", "20:00 CET", None) == [60]


@pytest.mark.parametrize(
    "text",
    [
        "soon",
        "minutes",
        "half an hour",
        "next week",
        "-5",
        "25:00 UTC",
        "2030-05-18",
        "12:00+99",
        "9" * 50,
        "2026-02-30 9:00",
        "friday",
        "8am pm",
        "20:00 Mars",
        "10.01.",
        "6ª 20h",
    ],
)
def test_anything_else_is_refused(text):
    with pytest.raises(PlayerError, match="cannot tell"):
        minutes("en", text)


PIECES = "0 1 9 12 24 99 0000 9999 : . - + h min pm utc cet fri feb 月 日 tonight next <t: >".split()  # noqa: SIM905


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, " "]), min_size=1, max_size=9).map("".join))
def test_any_text_gives_times_or_a_refusal(text):
    with suppress(PlayerError):
        assert minutes("en", text)


def test_an_hour_that_could_be_the_evening_is_asked_about_with_a_zone_too():
    assert (
        minutes("en", "Friday 7:30 CET")
        == minutes("en", "Friday 7:30")
        == [FRIDAY_AT_7 - 690, FRIDAY_AT_7 + 30]
    )
