"""The lessons as a person meets them: the list, resuming, and leaving for a game."""

import json

import pytest
from simcord.components import walk_components
from sqlalchemy.exc import OperationalError

from bot.features.lessons import screens
from bot.features.lessons.model.course import LESSONS
from bot.features.lessons.model.learner import Learner
from bot.i18n import LANGUAGES, speaker
from bot.model.people import TEXT_THEME
from bot.storage import locks
from tests.bot.test_phone_width import ROW, too_wide, width
from uttt import parse_move


def answer_to(lesson):
    return lesson.answers.split()[0]


def listed(panel):
    parts = walk_components(panel.stored.components)
    return [option["label"] for part in parts for option in part.get("options", [])]


def ticked(panel):
    return [number for number, label in enumerate(listed(panel), 1) if "✅" in label]


async def open_lesson(world, number):
    panel = await world.slash(world.alice, "learn")
    await world.choose(world.alice, panel, "llist", str(number - 1))
    return panel


async def resumes_at(world, number, who=None):
    return f"Lesson {number} of" in (await world.slash(who or world.alice, "learn")).text


def offers(result):
    return [each for each in result.followups if "New to this game?" in str(each.components)]


async def test_a_first_time_player_is_offered_the_lessons_once_and_privately(world):
    result = await world.alice.slash(world.channel, "challenge")
    (offer,) = offers(result)
    assert offer.ephemeral
    assert len(offers(await world.bob.click(result.response, label="Join"))) == 1
    await world.restart()
    assert offers(await world.alice.user.slash("play")) == []
    assert "Lesson 1 of 12" in world.answer(await world.alice.click(offer, label="Show me")).text


async def test_the_lessons_are_played_with_the_real_buttons_across_a_restart(world):
    panel = await world.slash(world.alice, "learn")
    for step, lesson in enumerate(LESSONS):
        assert (panel.private, lesson.title in panel.text) == (True, True)
        assert "Play the AI" in panel.enabled
        await world.tap(world.alice, panel, answer_to(lesson))
        assert lesson.praise in panel.text
        assert "Play the AI" in panel.enabled
        assert ticked(panel) == list(range(1, step + 2))
        if step == 2:
            await world.restart()
        if lesson is not LESSONS[-1]:
            await world.click(world.alice, panel, "Next")
    assert panel.labels == ["Play the AI", "Puzzle"]
    assert offers(await world.alice.slash(world.channel, "play")) == []
    assert await resumes_at(world, 1)


async def test_a_wrong_tap_is_explained_and_costs_nothing(world):
    panel = await world.slash(world.alice, "learn")
    await world.click(world.alice, panel, "9")
    assert "Cell 9 makes no line" in panel.text
    await world.click(world.alice, panel, "3")
    await world.click(world.alice, panel, "Next")
    await world.click(world.alice, panel, "1")
    assert "Cell 1 would send O to the top-left board" in panel.text
    await world.click(world.alice, panel, "5")
    assert "which is won. O could then play anywhere" in panel.text


async def test_a_slower_win_is_called_a_win_and_leaves_the_task_open(world):
    for number, cell in ((8, "8"), (9, "5")):
        panel = await open_lesson(world, number)
        await world.click(world.alice, panel, cell)
        assert f"Cell {cell} wins too" in panel.text
        assert (cell in panel.enabled, ticked(panel)) == (True, [])


async def test_any_right_answer_is_praised_and_shown(world):
    for move in LESSONS[11].answers.split():
        panel = await open_lesson(world, 12)
        await world.tap(world.alice, panel, move)
        assert LESSONS[11].praise in panel.text
        assert f"board 8, cell {move[1]}" in panel.alt_text


async def test_the_list_opens_any_lesson_and_ticks_only_those_that_were_solved(world):
    panel = await open_lesson(world, 4)
    assert len(listed(panel)) == len(LESSONS)
    await world.tap(world.alice, panel, "33")
    await world.choose(world.alice, panel, "llist", "0")
    await world.tap(world.alice, panel, "59")
    assert ("Lesson 1 of" in panel.text, ticked(panel)) == (True, [4])


async def test_the_last_lesson_leads_to_one_that_was_skipped(world):
    panel = await open_lesson(world, 12)
    await world.tap(world.alice, panel, "81")
    assert "That is all" not in panel.text
    await world.click(world.alice, panel, "Next")
    assert "Lesson 1 of" in panel.text


async def test_the_command_and_the_learn_buttons_resume_after_a_restart(world):
    await world.tap(world.alice, await open_lesson(world, 2), "79")
    await world.restart()
    assert await resumes_at(world, 3)
    for name in ("help", "rules"):
        panel = await world.click(world.alice, await world.slash(world.alice, name), "Learn")
        assert ("Lesson 3 of" in panel.text, ticked(panel)) == (True, [2])
    assert await resumes_at(world, 1, world.bob)


async def test_a_lesson_can_be_left_for_a_game_and_resumed(world):
    panel = await world.click(world.alice, await world.slash(world.alice, "rules"), "Learn")
    await world.choose(world.alice, panel, "llist", "6")
    result = await world.alice.click(panel.message, label="Play the AI")
    assert offers(result) == []
    (game,) = world.boards()
    assert game.running
    assert await resumes_at(world, 7)


async def test_a_wrong_move_keeps_the_picked_board(world):
    panel = await open_lesson(world, 11)
    assert "Back" not in panel.enabled
    await world.tap(world.alice, panel, "88")
    assert "no line that you can still complete" in panel.text
    assert panel.id_of("1").endswith(":81")
    await world.click(world.alice, panel, "Back")
    await world.tap(world.alice, panel, "11")
    assert ticked(panel) == [11]


async def test_an_old_button_for_a_cell_that_is_now_taken_shows_the_task(world):
    panel = await world.slash(world.alice, "learn")
    await world.late_click(world.alice, panel, "uttt:lmove:6:32")
    assert (LESSONS[6].task in panel.text, "💡" in panel.text) == (True, False)


async def test_the_lessons_go_on_while_nothing_can_be_saved(world, monkeypatch, logged_errors):
    async def broken(*_):
        raise OperationalError("BEGIN", {}, OSError("disk is full"))

    panel = await world.slash(world.alice, "learn")
    with monkeypatch.context() as patch:
        patch.setattr(locks, "begin_writing", broken)
        await world.tap(world.alice, panel, "53")
        await world.click(world.alice, panel, "Next")
    logged_errors.clear()
    assert "Lesson 2 of" in panel.text


async def test_forgetme_exports_and_erases_the_progress(world):
    await world.tap(world.alice, await open_lesson(world, 2), "79")
    await world.tap(world.bob, await world.slash(world.bob, "learn"), "53")
    result = await world.alice.slash(world.channel, "forgetme")
    (row,) = json.loads(world.env.backend.cdn.get(result.response.attachments[0].url))["learners"]
    assert (row["step"], row["done"]) == (2, [1])
    await world.click(world.alice, world.answer(result), "Erase my data")
    assert world.query("SELECT user_id FROM learners") == [(world.bob.id,)]
    assert await resumes_at(world, 1)


def from_the_pad_down(panel):
    """Return each row's labels. Text there would have no children, and so fail."""
    start = next(number for number, item in enumerate(panel.items) if hasattr(item, "children"))
    return [[getattr(each, "label", None) for each in row.children] for row in panel.items[start:]]


def test_nothing_from_the_pad_down_changes_with_a_picked_board_or_a_wrong_move():
    _ = speaker("en")
    for step, lesson in enumerate(LESSONS):
        learner = Learner(1, step)
        at_first = from_the_pad_down(screens.task(_, learner, TEXT_THEME))
        for move in lesson.position.legal_moves:
            for wrong in (None, None if lesson.is_solved_by(move) else move):
                assert from_the_pad_down(screens.task(_, learner, TEXT_THEME, move.board, wrong)) == at_first


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_buttons_and_the_list_fit_a_phone(code):
    _, learner = speaker(code), Learner(1, 2, list(range(len(LESSONS))))
    panels = [screens.task(_, learner, TEXT_THEME)]
    for step in (0, len(LESSONS) - 1):
        panels.append(screens.solved(_, learner, TEXT_THEME, step, parse_move(answer_to(LESSONS[step]))))
    assert too_wide(from_the_pad_down(panel)[-2] for panel in panels) == []
    (menu,) = panels[0].items[-1].children
    assert width(menu.placeholder) < ROW
    # A phone shows the open list across its whole screen.
    assert [option.label for option in menu.options if width(option.label) > 390] == []
