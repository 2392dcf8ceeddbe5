"""Following the chat, against rate limits and answers that are lost."""

from benchmarks.seats import pad

MOVES = ["55", "51", "15"]


def boards(wire):
    return [each for each in wire.channel.messages if pad(each)]


async def play_and_chat(wire, board):
    """The third move finds the board buried."""
    for ply, move in enumerate(MOVES):
        wire.standin.people.say(wire.channel)
        key = await wire.key(wire.alice, board, move)
        wire.click((wire.alice, wire.bob)[ply % 2], board, key)
        await wire.until(lambda key=key: key not in pad(boards(wire)[-1]).values())


async def test_the_new_board_is_posted_before_the_old_one_is_deleted_through_the_tap(wire):
    board = await wire.game()
    await play_and_chat(wire, board)
    await wire.until(lambda: board.deleted)
    assert [call.name for call in wire.standin.calls if call.name != "respond"][-2:] == [
        "send",
        "delete_original",
    ]


async def test_when_the_channels_posts_are_used_up_the_board_is_edited_where_it_is(wire):
    wire.standin.limits.channel = 5, 60
    for _ in range(3):
        await wire.bot.get_partial_messageable(wire.channel.id).send("hello")
    board = await wire.game()
    await play_and_chat(wire, board)
    assert (boards(wire), [call.name for call in wire.standin.calls].count("send")) == ([board], 3)


async def test_a_post_whose_answer_is_lost_leaves_one_board_even_across_a_restart(wire):
    board = await wire.game()
    fault = wire.standin.fail("send", 503, 0, applied=True)
    await play_and_chat(wire, board)
    await wire.until(lambda: "52" in pad(board))
    assert len(boards(wire)) == 2
    await wire.stop()
    fault.end()
    await wire.start()
    await wire.until(lambda: board.deleted)
    (new,) = boards(wire)
    await wire.move(wire.bob, new, "52")


async def test_a_game_begun_from_a_private_panel_has_one_board_though_an_answer_is_lost(wire):
    card = await wire.slash(wire.alice, "help")
    await wire.press(wire.alice, card, "Opponent")
    await wire.until(lambda: "Choose your opponent" in card.text)
    for call in ("send", "follow_up"):
        wire.standin.fail(call, 502, 0, applied=True, times=1)
    await wire.press(wire.alice, card, "Play")
    await wire.until(lambda: card.deleted)
    assert len(boards(wire)) == 1
