"""A board follows the chat, and leaves nothing behind."""

import pytest
from simcord.backend.errors import BackendError
from simcord.http import router

from tests.bot.world import HOUR, MINUTE, refused, vector

MOVES = vector("standard", "X").split()


def board(world):
    (only,) = world.boards()
    return only


def depth(world, shown):
    """How many public messages there are from this one to the bottom."""
    stored = world.env.backend.messages[world.channel.id].values()
    return sum(each.id >= shown.id and not each.is_ephemeral for each in stored)


async def play_and_chat(world, count, lines=3, first=0):
    for ply in range(first, first + count):
        await world.chat(lines)
        await world.tap((world.alice, world.bob)[ply % 2], board(world), MOVES[ply])
        yield board(world)


async def bury(world):
    """Return a game in which X's next move, the third, finds the board buried."""
    game = await world.start()
    assert [each.id async for each in play_and_chat(world, 2)] == [game.id] * 2
    await world.chat()
    return game


@pytest.fixture
def refuse(monkeypatch):
    """Refuse the requests whose method and path begin so, until the returned list is cleared."""
    dispatch, rules = router.dispatch, []

    def refusing(backend, method, path, **options):
        for start, status, code in rules:
            if f"{method} {path}".startswith(start):
                raise BackendError(status, code, "injected")
        return dispatch(backend, method, path, **options)

    monkeypatch.setattr(router, "dispatch", refusing)
    return lambda *rule: rules.append(rule) or rules


async def test_the_board_stays_among_the_last_seven_messages_with_no_stub_and_no_ping(world):
    await world.start(clock="10+5")
    depths = [depth(world, each) async for each in play_and_chat(world, 9)]
    assert depths == [4, 7, 1] * 3
    assert [(each.pings, each.stored.interaction_metadata) for each in world.messages()] == [([], None)]
    assert world.moves() == " ".join(MOVES[:9])


async def test_one_line_of_chat_is_no_reason_to_move(world):
    game = await world.start()
    await world.chat(1)
    await world.play(game, " ".join(MOVES[:8]))
    assert board(world).id == game.id


async def test_it_moves_at_the_first_move_after_a_long_pause_but_not_while_a_board_is_picked(world):
    game = await world.start()
    await world.wait(HOUR)
    await world.chat()
    await world.click(world.alice, game, "5")
    assert game.exists
    await world.click(world.alice, game, "1")
    assert (game.exists, depth(world, board(world)), world.notices()) == (False, 1, [])


async def test_two_games_do_not_leapfrog_each_other_or_their_notices(world):
    one, two = await world.start(), await world.start(world.carol, world.bob)
    for ply, move in enumerate(MOVES[:6]):
        await world.tap((world.alice, world.bob)[ply % 2], one, move)
        await world.tap((world.carol, world.bob)[ply % 2], two, move)
        await world.slash(world.bob, "games")
        await world.wait(HOUR)
    assert [each.id for each in world.boards()] == [one.id, two.id]


async def test_a_typed_move_brings_it_down_and_its_receipt_links_to_the_new_board(world):
    game = await bury(world)
    receipt = await world.slash(world.alice, "move", move=MOVES[2])
    assert (game.exists, str(board(world).id) in receipt.text) == (False, True)


async def test_the_ais_answer_comes_with_the_new_board(world):
    game = await world.slash(world.alice, "play")
    await world.wait(HOUR)
    await world.chat()
    await world.tap(world.alice, game, "55")
    assert (game.exists, "Your move" in board(world).text, "Move #3" in board(world).text) == (
        False,
        True,
        True,
    )


async def test_under_a_user_install_it_follows_through_tokens_and_is_never_taken_for_flooding(world):
    world.shape = {"authorizing_integration_owners": {"1": str(world.alice.id)}}
    await world.start()
    assert max([depth(world, each) async for each in play_and_chat(world, 12)]) == 7
    assert [each for each in world.env.http_requests if each.path.startswith("/channels/")] == []


async def test_board_is_never_refused_as_flooding_and_leaves_no_stub(world):
    await world.start()
    for _ in range(7):
        await world.slash(world.alice, "stats")
    for _ in range(8):
        shown = await world.slash(world.alice, "board")
        assert [each.id for each in world.messages() if "bob" in each.text] == [shown.id]


async def test_board_does_not_count_as_flooding(world):
    await world.start()
    for _ in range(8):
        await world.slash(world.alice, "board")
    assert not (await world.slash(world.alice, "stats")).private


async def test_a_double_tap_on_a_board_that_moves_adds_nothing(world):
    game = await bury(world)
    key = game.id_of(MOVES[2][1])
    taps = [world.send_click(world.alice, game, key) for _ in range(2)]
    await world.env.settle()
    assert [(each.acknowledged, each.followups) for each in taps] == [(True, [])] * 2
    assert (world.moves(), depth(world, board(world))) == (" ".join(MOVES[:3]), 1)


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (400, 200000), (503, 0)])
async def test_a_board_that_cannot_be_posted_is_edited_where_it_is(world, refuse, status, code):
    game = await bury(world)
    refuse("POST /channels", status, code)
    await world.tap(world.alice, game, MOVES[2])
    assert "bob to move" in game.text
    await world.wait(5 * MINUTE)
    assert (board(world).id, world.query("SELECT moving, retry_at FROM matches")) == (
        game.id,
        [(False, None)],
    )


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (503, 0)])
async def test_an_old_board_that_could_not_be_deleted_goes_after_a_restart(world, refuse, status, code):
    game = await bury(world)
    rules = refuse("DELETE", status, code)
    await world.tap(world.alice, game, MOVES[2])
    assert len(world.boards()) == 2
    rules.clear()
    await world.restart(downtime=HOUR)
    await world.wait(MINUTE)
    assert (game.exists, world.query("SELECT left_behind FROM matches")) == (False, [(None,)])


async def test_only_the_newest_board_takes_moves_and_one_out_of_reach_goes_when_it_is_tapped(world):
    world.shape = {"authorizing_integration_owners": {"1": str(world.alice.id)}}
    old = await world.start()
    await world.wait(HOUR)
    new = await world.slash(world.alice, "board")
    await world.wait(MINUTE)
    assert refused(await world.click(world.alice, old, "5"), f"/{new.id}")
    assert (old.exists, "Pick any board" in new.text) == (False, True)
