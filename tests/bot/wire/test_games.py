"""The real bot over HTTP and a gateway socket."""

from benchmarks.seats import buttons_for, pad
from tests.bot.databases import query
from tests.bot.world import vector


async def test_two_people_play_a_game_to_its_end(wire):
    moves = vector("standard", "X")
    board = await wire.game()
    assert board.pinged == [wire.bob]
    await wire.play(board, moves)
    await wire.shows(board, "wins")
    assert buttons_for(board, "rematch")
    assert len(board.files) == 1
    assert query(wire.settings.database, "SELECT moves, winner FROM matches") == [(moves, "X")]


async def test_a_tap_made_while_the_gateway_was_away_is_played_after_the_resume(wire):
    board, gateway = await wire.game(), wire.standin.gateway
    key = await wire.key(wire.alice, board, "51")
    gateway.silence()
    wire.click(wire.alice, board, key)
    gateway.drop()
    await wire.until(lambda: "15" in pad(board))
    assert (len(gateway.identified), len(gateway.resumed)) == (1, 1)


async def test_a_game_against_the_ai_goes_on_after_a_restart(wire):
    board = await wire.slash(wire.alice, "play", level="beginner")
    await wire.restart()
    await wire.move(wire.alice, board, "51")
    await wire.until(lambda: pad(board))
    ((moves,),) = query(wire.settings.database, "SELECT moves FROM matches")
    assert moves.startswith("51 1")


async def test_an_onlookers_tap_is_refused_privately_and_one_out_of_turn_gets_no_message(wire):
    board = await wire.game()
    early = await wire.press(wire.bob, board, "5")
    await wire.press(wire.carol, board, "5")
    assert (await wire.sees(wire.carol, "not your game")).only_for == wire.carol
    await wire.stop()  # which waits for the first tap's handler
    assert (early.original, early.follow_ups) == (board, [])


async def test_a_private_panel_uploads_a_picture_only_when_it_changes(wire):
    lesson = await wire.slash(wire.alice, "learn")
    (picture,) = lesson.files
    again = wire.click(wire.alice, lesson, "uttt:lesson:0")
    await wire.until(lambda: again.response_type)
    assert (lesson.files, wire.standin.calls[-1].uploads) == ([picture], {})
    wire.click(wire.alice, lesson, "uttt:lesson:1")
    await wire.until(lambda: lesson.files != [picture])


async def test_a_form_is_opened_and_submitted(wire):
    poster = await wire.slash(wire.alice, "tournament")
    manage = (await wire.press(wire.alice, poster, "Manage")).original
    opener = await wire.press(wire.alice, manage, "Change the title or start")
    wire.standin.people.submit(opener, "Cup", "2h")
    await wire.shows(poster, "### Cup")
    await wire.shows(manage, "Saved")
