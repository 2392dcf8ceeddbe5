from bot.service.learning.lessons import LESSONS
from uttt import BoardState, Side


def offers(result):
    return [each for each in result.followups if "New to this game?" in str(each.components)]


async def test_a_first_time_player_is_offered_the_lessons_once_and_privately(world):
    result = await world.alice.slash(world.channel, "challenge")
    (offer,) = offers(result)
    assert offer.ephemeral
    assert len(offers(await world.bob.click(result.response, label="Join"))) == 1
    await world.restart()
    assert offers(await world.alice.user.slash("play")) == []
    assert "Lesson 1 of 6" in world.answer(await world.alice.click(offer, label="Show me")).text


async def test_the_lessons_are_played_with_the_real_buttons_across_a_restart(world):
    panel = await world.slash(world.alice, "learn")
    for step, lesson in enumerate(LESSONS):
        assert (panel.private, lesson.title in panel.text) == (True, True)
        await world.tap(world.alice, panel, lesson.answer)
        assert lesson.praise in panel.text
        if step == 2:
            await world.restart()
        if lesson is not LESSONS[-1]:
            await world.click(world.alice, panel, "Next")
    assert "rule was revised" in panel.text
    assert offers(await world.alice.slash(world.channel, "play")) == []


async def test_a_wrong_tap_is_explained_and_costs_nothing(world):
    panel = await world.slash(world.alice, "learn")
    await world.click(world.alice, panel, "9")
    assert "Cell 9 makes no line" in panel.text
    await world.click(world.alice, panel, "3")
    await world.click(world.alice, panel, "Next")
    await world.click(world.alice, panel, "1")
    assert "Cell 1 would send O to the top-left board" in panel.text


def test_in_each_lesson_the_answer_alone_does_the_task():
    tasks = [
        lambda after: after.board_state(5) is BoardState.X,
        lambda after: after.forced_board == 9,
        lambda after: after.boards.count("X") == 2,
        lambda after: after.outcome and after.outcome.winner is Side.X,
        lambda after: after.board_state(5) is BoardState.TIED,
        lambda after: after.forced_board == 5 and after.board_state(5) is BoardState.O,
    ]
    for lesson, done in zip(LESSONS, tasks, strict=True):
        position = lesson.position
        assert [move for move in position.legal_moves if done(position.play(move))] == [lesson.answer]
    assert LESSONS[2].position.forced_board is None
