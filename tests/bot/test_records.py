from pathlib import Path

import pytest

from bot.features.coach.commands import records
from tests.bot.world import refused, until
from uttt.record import MAX_RECORD_BYTES, Problem

pytestmark = pytest.mark.usefixtures("quick_coach")

SAMPLES = Path(__file__).parents[1] / "uttt" / "records"


@pytest.mark.parametrize(
    ("given_as", "reason"),
    [
        ({}, "not finished a game yet"),
        ({"record": "55 51 25"}, "Move 3 (25) is illegal: the move before it sent play to another board"),
        ({"record": "55 51 1x 15"}, "cannot read move 3, “1x”"),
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
        assert "Move 54 of 54" in (await world.slash(world.alice, "analyze", **given_as)).text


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
