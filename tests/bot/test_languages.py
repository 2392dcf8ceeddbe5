import re
from string import Formatter

import pytest
from babel.messages import Catalog

from bot.i18n import ENGLISH, LANGUAGES, language_for, speaker
from bot.ui import words
from tests.bot import catalogue
from uttt import ALL_RULES
from uttt_ai import LEVELS

SLASH_COMMAND = 1
TRANSLATED = [code for code in LANGUAGES if code != ENGLISH]


def slots(text):
    """What a translation must keep: its placeholders, its commands, and balanced bold."""
    fields = {field for _, field, _, _ in Formatter().parse(text) if field is not None}
    return fields, set(re.findall(r"`/\w+`", text)), text.count("**") % 2


def faults(wanted, translated):
    found = [f"unused: {message.id}" for message in translated if message.id and message.id not in wanted]
    for message in wanted:
        known = translated.get(message.id) if message.id else None
        if known is None:
            found += [f"missing: {message.id}"] if message.id else []
            continue
        sources = message.id if message.pluralizable else [message.id]
        for text in known.string if message.pluralizable else [known.string]:
            if not text:
                found.append(f"missing: {message.id}")
            elif slots(text) not in map(slots, sources):
                found.append(f"mismatched: {message.id}")
    return found


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_catalogue_has_every_phrase_with_its_placeholders(code):
    assert faults(catalogue.phrases(), catalogue.read(code)) == []


def test_the_check_finds_each_kind_of_fault():
    wanted, translated = Catalog(), Catalog()
    for text in ("Hi {name}", "Bye", "Gone", "See `/rules`"):
        wanted.add(text)
    for text, translation in {
        "Hi {name}": "Hoi {naam}",
        "Bye": "",
        "Old": "Oud",
        "See `/rules`": "Zie",
    }.items():
        translated.add(text, translation)
    assert faults(wanted, translated) == [
        "unused: Old",
        "mismatched: Hi {name}",
        "missing: Bye",
        "missing: Gone",
        "mismatched: See `/rules`",
    ]


def test_a_locale_gets_the_closest_language():
    assert [language_for(locale) for locale in ("nl", "en-GB", "ja")] == ["nl", "en", "en"]


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_rule_set_has_its_own_label_within_discords_limit(code):
    labels = {words.rules(speaker(code), rules) for rules in ALL_RULES}
    assert len(labels) == 28
    assert max(map(len, labels)) <= 100


@pytest.mark.settings(levels=",".join(f"level-{number}=1.5" for number in range(12)))
async def test_commands_are_translated_within_discords_limits(world):
    (synced,) = (request.json for request in world.env.http_requests if request.method == "PUT")
    for code in TRANSLATED:
        assert len({command["name_localizations"].get(code, command["name"]) for command in synced}) == len(
            synced
        )
    for command in (each for each in synced if each["type"] == SLASH_COMMAND):
        for part in (command, *command["options"]):
            names = [part["name"], *part.get("name_localizations", {}).values()]
            assert all(re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower() for name in names), names
            assert sorted(part["description_localizations"]) == TRANSLATED, part["name"]
            assert max(map(len, [part["description"], *part["description_localizations"].values()])) <= 100
            assert len(part.get("choices", [])) <= 25
            for choice in part.get("choices", []):
                assert max(map(len, [choice["name"], *choice.get("name_localizations", {}).values()])) <= 100
    (challenge,) = (command for command in synced if command["name"] == "challenge")
    assert challenge["name_localizations"]["nl"] == "uitdagen"
    assert challenge["options"][3]["choices"][-1]["name_localizations"]["nl"] == "7 dagen per zet"


@pytest.mark.parametrize("code", LANGUAGES)
async def test_the_longest_lists_fit_in_a_message(world, code):
    """simcord refuses what Discord would: over 40 components or 4000 characters."""
    rooms = [world.guild.create_text_channel(f"room{number}") for number in range(16)]
    for room in rooms:
        await world.start(channel=room, clock="1d")
    ((server_id,),) = world.query("SELECT DISTINCT server_id FROM matches")
    for number in range(200):
        name, level = "*" * 32, list(LEVELS)[number % len(LEVELS)]
        world.query("INSERT INTO names VALUES (?, ?, ?, ?)", server_id, number + 1, name, name)
        sql = "INSERT INTO results (match_id, half_points, user_id, server_id, in_hall, level) "
        sql += "VALUES (0, 2, ?, ?, true, ?)"
        world.query(sql, number + 1, server_id, level)
    world.query("UPDATE matches SET channel_id = ?", world.channel.id)
    with world.shaped(locale=code, guild_locale=code):
        assert (await world.slash(world.bob, "games")).text.count("discord.com") == 15
        assert len((await world.slash(world.bob, "resign")).buttons) == 10
        assert (await world.slash(world.bob, "leaderboard", season="hall")).text.count("\\*" * 32) >= 40
