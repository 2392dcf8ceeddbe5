"""Every message fits Discord's limits, whatever the names in it."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.i18n import LANGUAGES
from bot.model.formats import Arena, Swiss
from bot.model.people import Person
from bot.model.tournament import Stage
from bot.ui import limits
from bot.ui.tournaments import tournament_panel
from tests.bot.service.test_formats import begin_games, started

FIRST_ID = 10**18


def text_of(panel):
    texts = [each.content for each in panel.arguments({})["view"].walk_children() if hasattr(each, "content")]
    assert sum(map(limits.length, texts)) <= 4000
    return "\n".join(texts)


def event(format_, language, **more):
    tournament = started(128, format_, title="*" * 60, **more)
    tournament.message.language = language
    for entrant in tournament.entrants:
        entrant.user_id += FIRST_ID
    return tournament


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_largest_sign_up_fits_and_loses_only_whole_names(language):
    tournament = event(Swiss(), language)
    tournament.stage, tournament.rules, tournament.organiser_id = Stage.SIGN_UP, "orlin", FIRST_ID
    text = text_of(tournament_panel(tournament, {}))
    assert text.count("<@") == len(re.findall(r"<@\d{19}>", text)) > 100
    assert "<t:" in text


def test_the_end_of_a_large_arena_with_names_that_the_font_lacks_fits_and_names_its_winner():
    tournament = event(Arena(), "en", minutes=5)
    games = begin_games(tournament, 1)
    for pairing in games:
        tournament.record(pairing.match_id, [2, 0] if pairing is games[0] else [1, 1], 1)
    tournament.advance(10**6)
    names = {each: Person(each, "عبد الرحمن بن محمد الهاشمي", "u" * 32) for each in tournament.people}
    winner = tournament.entrants[games[0].x].user_id
    names[winner] = Person(winner, "فاطمة", "u" * 32)
    text = text_of(tournament_panel(tournament, names))
    assert "First place: \u2068فاطمة\u2069**" in text  # noqa: RUF001
    assert text.count("\u2068") == text.count("\u2069") > 40


@given(st.lists(st.text("ab ,·\n😀\u2068", max_size=400), max_size=6), st.integers(1500, 2000))
def test_fitted_texts_are_within_the_limit_and_unchanged_if_they_were(texts, limit):
    texts = [each + "x" * 300 for each in texts]
    fitted = limits.fitted(texts, limit)
    assert limits.length("\n".join(fitted)) <= limit
    assert (fitted == texts) == (limits.length("\n".join(texts)) <= limit)
