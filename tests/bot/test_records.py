import re
from pathlib import Path

import pytest

from bot.features.coach.commands import records
from bot.i18n import LANGUAGES
from tests.bot.world import refused, until
from uttt.record import MAX_RECORD_BYTES, Problem

pytestmark = pytest.mark.usefixtures("quick_coach")

SAMPLES = Path(__file__).parents[1] / "uttt" / "records"


@pytest.mark.parametrize(
    ("given_as", "reason"),
    [
        ({}, "not finished a game yet"),
        ({"record": "55 51 25"}, "Move #3 (25) is illegal: the move before it sent play to another board"),
        ({"record": "55 51 1x 15"}, "cannot read move #3, “1x”"),
        ({"record": "E5 D6 I1"}, "Move #3 (I1) is illegal"),
        ({"record": "E5 D6 I1"}, "notation `grid`, where I1 is our 99."),
        ({"record": "[8 2] [2 8] [8 1] [1 4]"}, "pairs-from-zero"),
        ({"record": '[Position "9/9/9/9/4x4/9/9/9/9"] 51 15'}, r"set-up position, “\[Position"),
        ({"record": "Rules: chess Moves: 55"}, "rules, “chess”"),
        ({"file": ("big.txt", b" " * (MAX_RECORD_BYTES + 1))}, "the limit is 16 kB"),
        ({"file": ("game.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff\xfe\0")}, "UTF-8"),
        ({"record": "55", "file": ("game.txt", b"55")}, "not both"),
    ],
)
async def test_a_bad_record_is_refused_with_its_cause(world, given_as, reason):
    assert refused(await world.slash(world.alice, "review", **given_as), reason)


def test_every_problem_has_words():
    assert set(records._PROBLEMS) == set(Problem)


@pytest.mark.parametrize("command", ["review", "replay", "analyze"])
async def test_every_command_says_how_it_read_a_record_and_keeps_its_words_as_text(world, command):
    answer = await world.slash(world.alice, command, record="Variant: mis_ere_ Table 12 1. E5 D6")
    assert "Read in the notation `grid`, where E5 is our 55." in answer.text
    assert r"Left out of the game: Variant\: mis\_ere\_, 12" in answer.text
    plain = await world.slash(world.alice, command, record="55 51")
    assert (plain.files, "notation" in plain.text, "Left out" in plain.text) == (answer.files, False, False)


async def test_a_sheet_is_read_attached_or_pasted(world):
    data = (SAMPLES / "spreadsheet.txt").read_bytes()
    for given_as in ({"file": ("game.csv", data)}, {"record": " ".join(data.decode().split())}):
        assert "Move #54 of 54" in (await world.slash(world.alice, "analyze", **given_as)).text


async def test_a_record_is_read_off_the_event_loop_and_counts_even_if_it_is_refused(world, hold):
    started, release = hold(records, "parse_record")
    slow = world.send_command(world.alice, "review", record="nothing")
    await until(started.is_set)
    other = world.send_command(world.bob, "rules")
    await until(lambda: other.acknowledged)
    release.set()
    await world.env.settle()
    assert refused(world.answer(slow), "no moves")
    for _ in range(11):
        assert refused(await world.slash(world.alice, "review", record="nothing"), "no moves")
    assert refused(await world.slash(world.alice, "review", record="nothing"), "a lot at once")


@pytest.mark.parametrize("language", LANGUAGES)
async def test_the_whole_export_message_can_be_pasted(world, language):
    game = await world.win(world.alice, world.bob, rules="orlin")
    with world.shaped(locale={"en": "en-US", "es": "es-ES"}.get(language, language)):
        export = await world.click(world.alice, game, "Export")
    assert ("Paste or attach" in export.text) == (language == "en")
    attached = await world.slash(world.alice, "analyze", file=("game.txt", export.files[0]))
    # Selecting it on the screen gives no markup, but takes along what stands around it.
    on_screen = re.sub(r"`|-# |<|:\d+>", "", export.text)
    selected = f"UTTT APP — 10:41 {on_screen} game.txt 1 KB {export.labels[0]} Only you can see this"
    for copied in (export.text, selected):
        pasted = await world.slash(world.alice, "analyze", record=copied.replace("\n", " "))
        assert ("Move #4 of 4" in pasted.text, "Left out" in pasted.text) == (True, False), pasted
        assert pasted.id_of("Share") == attached.id_of("Share")


async def test_a_move_may_be_typed_on_a_japanese_keyboard(world):
    await world.start()
    for number, typed in enumerate(["５、３", "３ー５", "「５・１」", "１−５。"]):  # noqa: RUF001
        await world.slash((world.alice, world.bob)[number % 2], "move", move=typed)
    assert world.moves() == "53 35 51 15"


@pytest.mark.parametrize(
    ("locale", "typed", "rules"),
    [
        ("de", "verruckt", "crazy"),
        ("de", "3 Bretter", "goal=3"),
        ("ja", "クレイジー", "crazy"),
        ("ja", "３つ", "goal=3"),
        ("ru", "«Стандарт»", "standard"),
        ("en-US", "Folie", "crazy"),
    ],
)
async def test_rules_may_be_typed_as_the_bot_names_them(world, locale, typed, rules):
    with world.shaped(locale=locale):
        await world.slash(world.alice, "challenge", opponent=world.bob, rules=typed)
    assert world.query("SELECT rules FROM matches") == [(rules,)]
