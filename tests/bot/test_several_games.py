"""With several games in one channel, a command says which it means, and asks when in doubt."""

import pytest

from tests.bot.league import MANAGER, staff
from tests.bot.world import refused


@pytest.fixture
async def two(world):
    """Alice is to move on board 1 against Bob, and on board 2 against Carol."""
    await world.under_way()
    await world.play(await world.start(o=world.carol, rated=False), "55 52", second=world.carol)
    return world


async def suggestions(world, typed):
    found = await world.alice.autocomplete(world.channel, "move", "move", typed)
    return {each["name"]: each["value"] for each in found}


def both(world):
    return [world.moves(number).split()[2:] for number in (1, 2)]


async def test_each_suggestion_names_its_opponent_and_is_played_in_that_game(two):
    found = await suggestions(two, "centre")
    assert list(found) == [
        "15 · Against bob · Top-left board, centre cell",
        "25 · Against carol · Top-middle board, centre cell",
    ]
    assert len(await suggestions(two, "carol")) == 9
    assert refused(
        await two.slash(two.alice, "move", move=[*found.values()][1]), "You played 25 against carol"
    )
    assert both(two) == [[], ["25"]]


async def test_a_free_move_leaves_room_for_the_other_games_suggestions(world):
    await world.slash(world.alice, "play")
    await world.under_way()
    assert sum("bob" in each for each in await suggestions(world, "")) == 9


async def test_a_cell_alone_is_not_enough_for_a_free_move(world):
    await world.start()
    assert refused(await world.slash(world.alice, "move", move="8"), "type the board first, such as 58")


async def test_a_cell_alone_asks_which_game(two):
    question = await two.slash(two.alice, "move", move="8")
    assert (question.labels, both(two)) == (["Play 18", "Play 28"], [[], []])
    await two.click(two.alice, question, "Play 28")
    assert both(two) == [[], ["28"]]


async def test_a_move_that_is_legal_in_one_game_only_is_not_played_unasked(two):
    question = await two.slash(two.alice, "move", move="18")
    assert (question.labels, both(two)) == (["Play 18"], [[], []])
    assert "**Against bob**\n-# Rated\n**Against carol**\n18 is on another board" in question.text


async def test_a_refusal_gives_each_games_reason(two):
    answer = await two.slash(two.alice, "move", move="99")
    assert refused(answer, "**Against bob**\n99 is on another board. The last move sent you to the top-left")
    assert refused(
        answer, "**Against carol**\n99 is on another board. The last move sent you to the top-middle"
    )


async def test_with_one_game_waiting_there_is_no_doubt(two):
    await two.slash(two.alice, "move", move="25 #2")
    assert refused(await two.slash(two.alice, "move", move="8"), "You played 18 against bob")
    assert refused(await two.slash(two.alice, "move", move="8"), "**Against carol**\nIt is not your turn")


@pytest.mark.parametrize("command", ["board", "resign"])
@pytest.mark.parametrize("accepted", [True, False])
async def test_a_friends_turn_or_an_open_challenge_is_among_the_choices(world, command, accepted):
    await world.slash(world.alice, "play")
    challenge = await world.slash(world.alice, "challenge", opponent=world.bob, side="o")
    if accepted:
        await world.click(world.bob, challenge, "Accept")
    question = await world.slash(world.alice, command)
    assert (question.labels, "bob" in question.text, "the AI" in question.text) == (
        ["This one"] * 2,
        True,
        True,
    )


async def test_a_rematch_in_a_games_thread_belongs_to_its_channel(world):
    manager = staff(world, MANAGER)
    await world.choose(manager, await world.slash(manager, "settings"), "threads", "1")
    await world.start()
    (last,) = world.boards(*world.channel.threads)
    await world.resign(world.bob, last)
    await world.click(world.bob, await world.click(world.alice, last, "Rematch"), "Accept")
    assert refused(await world.slash(world.alice, "challenge", opponent=world.bob), "already have a game")
    assert (await world.slash(world.alice, "board")).running
