"""Every catalogue in `bot/locales`, held to its placeholders and to Discord's limits; and who gets which."""

import json
import re
from datetime import UTC

import discord
import pytest

from bot.features.leaderboard.screens.leaderboard import month_name
from bot.i18n import ENGLISH, LANGUAGES, Speaker, language_for, own_name, speaker
from bot.interactions.options import RULES_HELP, read_rules
from bot.interactions.times import read_start
from bot.interactions.typed import finds
from bot.ui import words
from bot.ui.standings import table_headers
from rendering import can_draw, table
from rendering.font import fitted
from tests.bot.catalogue.faults import faults
from tests.bot.catalogue.files import GLOSSARY, Catalogue
from tests.bot.catalogue.phrases import phrases
from tests.bot.events import crowd, run_up
from tests.bot.world import LOST_AT_41, Shown
from uttt import ALL_RULES, PRESETS
from uttt_ai import LEVELS

SLASH_COMMAND = 1
TRANSLATED = [code for code in LANGUAGES if code != ENGLISH]
# Discord has no plain `en` or `es`.
LOCALES = {code: {"en": ["en-GB"], "es": ["es-ES", "es-419"]}.get(code, [code]) for code in LANGUAGES}


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_catalogue_has_a_glossary_and_no_faulty_translation(code):
    catalogue = Catalogue.read(code)
    assert list(faults(catalogue)) == []
    assert set(GLOSSARY) - set(catalogue.glossary) == set()
    assert own_name(code) == catalogue.name != ""


def test_the_english_keeps_to_its_own_limits_and_shows_each_count():
    texts = {key: (key[1],) if isinstance(key[1], str) else key[1] for key in phrases()}
    assert list(faults(Catalogue(ENGLISH, "English", texts=texts))) == []
    assert [each for each in texts.values() if len(each) > 1 and "{count}" not in each[0]] == []


def test_a_locale_gets_the_closest_language():
    assert [language_for(locale) for locale in ("nl", "en-GB", "ko")] == ["nl", "en", "en"]
    assert all(language_for(locale) == code for code in LANGUAGES for locale in LOCALES[code])


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_rule_set_has_its_own_label_within_discords_limit(code):
    labels = {words.rules(speaker(code), rules) for rules in ALL_RULES}
    assert len(labels) == 28
    assert [label for label in labels if len(label) > 100] == []


def test_punctuation_between_phrases_is_the_languages_own():
    french, japanese = (words.rules(speaker(code), PRESETS["orlin"]) for code in ("fr", "ja"))
    assert re.findall(r".[:;] ", french) == ["\xa0: ", "\xa0; "]
    assert re.findall(r"[:;：、]", japanese) == ["：", "、"]


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_examples_in_the_help_of_options_work(code):
    _ = speaker(code)
    searches = re.findall(r"[“„«「]\s?(.+?)\s?[”“»」]", _(RULES_HELP))
    assert len(searches) == 2
    for typed in searches:
        assert any(finds(typed, words.rules(_, rules)) for rules in ALL_RULES), typed
    (start,) = (english for _sense, english in phrases() if "When it starts by itself" in english)
    times = re.findall(r"\d[\d:+]*[a-z]*", _(start))
    assert [read_start(_, typed, 0, UTC).sure // 60_000 for typed in times] == [20, 120, 20 * 60]


@pytest.mark.parametrize(
    ("typed", "label"),
    [("ilk", "İlk"), ("SINIR", "sınır"), ("egalites", "égalités"), ("zloty", "Złoty"), ("るーる", "ルール")],
)
def test_a_search_ignores_case_and_accents(typed, label):
    assert finds(typed, label)
    assert not finds(f"{typed} z9", label)


async def test_rules_and_moves_are_found_without_their_accents(world):
    async def found(locale, command, option, typed):
        with world.shaped(locale=locale):
            choices = await world.alice.autocomplete(world.channel, command, option, typed)
        return [choice["value"] for choice in choices]

    assert "goal=1" in await found("tr", "play", "rules", "ilk")
    assert read_rules(speaker("tr"), "ORLİN") == PRESETS["orlin"]
    await world.start()
    assert "11" in await found("tr", "move", "move", "sol ust")


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_words_in_pictures_can_be_drawn_and_no_header_is_cut_short(code):
    _ = speaker(code)
    texts = [_("Standings"), _("Final standings"), _("a former player")]
    texts += [_("(left) {name}", name=""), _("(paused) {name}", name="")]
    for points in (True, False):
        headers = table_headers(_, points=points)
        widths = table._widths(headers, [["128", "player", "10–10–10", "10½", "100¾"][: len(headers)]])
        size = table._size_to_fit(headers, widths, table.HEADER_SIZE)
        assert [fitted(text, size, width) for text, width in zip(headers, widths, strict=True)] == headers
    assert [text for text in texts if not can_draw(text)] == []


def test_a_month_is_named_as_its_language_does_and_has_a_genitive():
    polish, japanese = (Speaker(code, {}, int) for code in ("pl", "ja"))
    assert polish("w: {month}, {month:gen}", month=month_name(polish, "2026-05")) == "w: maj 2026, maja 2026"
    assert month_name(japanese, "2026-05") == "2026年5月"


def longest(part, field):
    return max(map(len, [str(part.get(field, "")), *(part.get(f"{field}_localizations") or {}).values()]))


@pytest.mark.settings(levels=",".join(f"level-{number}=1.5" for number in range(12)))
async def test_commands_are_translated_within_discords_limits(world):
    (synced,) = (request.json for request in world.env.http_requests if request.method == "PUT")
    for command in (each for each in synced if each["type"] == SLASH_COMMAND):
        parts = [command, *command["options"]]
        choices = [choice for part in parts for choice in part.get("choices", [])]
        for part in parts:
            assert not part.get("name_localizations")
            assert re.fullmatch(r"[a-z]{1,32}", part["name"])
            assert longest(part, "description") <= 100, part
            assert len(part.get("choices", [])) <= 25
        assert [choice for choice in choices if longest(choice, "name") > 100] == []
        # Discord adds up the longest translation of each field.
        fields = "name", "description", "value"
        assert sum(longest(part, field) for part in parts + choices for field in fields) <= 8000
    (challenge,) = (command for command in synced if command["name"] == "challenge")
    for code in TRANSLATED:
        for locale in LOCALES[code]:
            described = challenge["description_localizations"].get(locale, challenge["description"])
            assert described == speaker(code)(challenge["description"])
    assert challenge["options"][3]["choices"][-1]["name_localizations"]["nl"] == "7 dagen per zet"


async def test_a_restart_with_the_same_commands_parses_no_catalogue(world):
    speaker.cache_clear()
    await world.restart()
    assert speaker.cache_info().currsize <= 1  # the English one


async def test_the_largest_screens_fit_in_every_language(world, quick_coach):
    """simcord refuses what Discord would, such as over 40 components, 4000 characters or a long label."""
    bob, people = world.bob, crowd(world, 16, nick="*" * 32)
    hall = world.guild.create_text_channel("hall")
    for number in range(16):
        await world.start(channel=world.guild.create_text_channel(f"room{number}"), clock="1d")
    ((server_id,),) = world.query("SELECT DISTINCT server_id FROM matches")
    for number in range(200):
        name, level = "*" * 32, list(LEVELS)[number % len(LEVELS)]
        world.query("INSERT INTO names VALUES (?, ?, ?, ?)", server_id, number + 1, name, name)
        sql = "INSERT INTO results (match_id, half_points, user_id, server_id, in_hall, level) "
        sql += "VALUES (0, 2, ?, ?, true, ?)"
        world.query(sql, number + 1, server_id, level)
    world.query("UPDATE matches SET channel_id = ?", world.channel.id)
    poster = await run_up(world, people, format="round-robin", title="*" * 60, rules="crazy")
    managers = world.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    for code in LANGUAGES:
        reader, locale = world.member(f"reader-{code.lower()}", roles=[managers]), LOCALES[code][0]
        with world.shaped(locale=locale, guild_locale=locale):
            assert (await world.slash(bob, "games")).text.count("discord.com") == 15, code
            assert len((await world.slash(bob, "resign")).buttons) == 10, code
            assert (await world.slash(reader, "leaderboard", season="hall")).text.count("\\*" * 32) >= 40, (
                code
            )
            assert (await world.late_click(reader, poster, "uttt:trounds:1:1")).text.count("\\*" * 32) > 16, (
                code
            )
            assert (await world.slash(reader, "review", record=LOST_AT_41)).files, code
            assert own_name(code) in json.dumps(
                (await world.slash(reader, "settings")).stored.components, ensure_ascii=False
            )
            await world.choose(reader, await world.slash(reader, "preferences"), "theme", "text")
            game = await world.slash(reader, "play", hall, level="solo", rules="won=open,tied=both,goal=most")
            assert speaker(code)("Boards and cells are numbered 1 to 9 in reading order.") in game.text


async def start_in(world, x_locale, o_locale):
    with world.shaped(locale=x_locale):
        game = await world.slash(world.alice, "challenge", opponent=world.bob, side="x")
    with world.shaped(locale=o_locale):
        await world.late_click(world.bob, game, game.buttons[0]["custom_id"])
    return game


@pytest.mark.parametrize(("o_locale", "label"), [("nl", "Remise"), ("en-GB", "Draw")])
async def test_a_game_is_in_the_language_that_its_players_share(world, o_locale, label):
    assert label in (await start_in(world, "nl", o_locale)).labels


async def test_the_language_that_a_server_has_chosen_comes_before_the_players_own(world):
    managers = world.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    manager = world.member("manager", roles=[managers])
    await world.choose(manager, await world.slash(manager, "settings"), "language", "en")
    assert "Draw" in (await start_in(world, "nl", "nl")).labels


async def test_a_game_against_the_ai_and_a_challenge_to_a_known_player_are_in_their_language(world):
    with world.shaped(locale="nl"):
        assert "Remise" in (await world.slash(world.bob, "play")).labels
        assert "Accept" in (await world.slash(world.alice, "challenge", opponent=world.carol)).labels
        assert "Afwijzen" in (await world.slash(world.alice, "challenge", opponent=world.bob)).labels


async def test_forgetme_exports_and_erases_a_players_language(world):
    with world.shaped(locale="nl"):
        await world.slash(world.alice, "play")
    result = await world.alice.slash(world.channel, "forgetme")
    assert json.loads(Shown(world.env, result.response._message).files[0])["players"][0]["language"] == "nl"
    await world.click(world.alice, world.answer(result), "Erase my data")
    assert world.query("SELECT language FROM players") == []
