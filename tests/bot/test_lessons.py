from bot.features.lessons.model import LESSONS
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
    assert "Lesson 1 of 9" in world.answer(await world.alice.click(offer, label="Show me")).text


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
    assert panel.labels == ["Play the AI", "Puzzle"]
    assert offers(await world.alice.slash(world.channel, "play")) == []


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


def afters(position):
    return [position.play(move) for move in position.legal_moves]


def x_can_win_on(position):
    """The boards on which X wins the game with one move."""
    return {end.last_move.board for end in afters(position) if end.outcome and end.outcome.winner is Side.X}


def o_wins_a_board(before, after):
    return after.boards.count("O") > before.boards.count("O")


def x_wins_by_a_free_move_on(board, position):
    return all(after.forced_board is None and x_can_win_on(after) == {board} for after in afters(position))


def test_in_each_lesson_the_answer_alone_does_the_task():
    tasks = [
        lambda after: after.board_state(5) is BoardState.X,
        lambda after: after.forced_board == 9,
        lambda after: after.boards.count("X") == 2,
        lambda after: after.outcome and after.outcome.winner is Side.X,
        lambda after: after.board_state(5) is BoardState.TIED,
        lambda after: after.forced_board == 5 and after.board_state(5) is BoardState.O,
        lambda after: not any(o_wins_a_board(after, reply) for reply in afters(after)),
        lambda after: all(reply.forced_board is None for reply in afters(after)),
        lambda after: all(map(x_can_win_on, afters(after))),
    ]
    for lesson, done in zip(LESSONS, tasks, strict=True):
        position = lesson.position
        assert [move for move in position.legal_moves if done(position.play(move))] == [lesson.answer]
    assert LESSONS[2].position.forced_board is None


def test_the_lessons_of_tactics_claim_only_what_is_so():
    sending, free_move, giving_up = (lesson.position.play(lesson.answer) for lesson in LESSONS[6:])
    assert sending.o_cells[sending.forced_board - 1] == 0
    assert all(after.forced_board for after in afters(LESSONS[6].position))
    assert x_wins_by_a_free_move_on(6, free_move)
    assert all(free_move.board_state(move.cell) in "XO" for move in free_move.legal_moves)
    assert x_wins_by_a_free_move_on(7, giving_up)
    assert all(o_wins_a_board(giving_up, reply) for reply in afters(giving_up))
