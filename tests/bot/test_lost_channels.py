"""A game whose channel is deleted or hidden can go on elsewhere, and is never lost on time."""

import pytest

from tests.bot.world import DAY, HOUR, refused


@pytest.fixture(params=["deleted", "deleted while down", "hidden"])
async def stranded(world, request):
    """A rated game, with Alice to move."""
    doomed = world.guild.create_text_channel("doomed")
    await world.play(await world.start(channel=doomed, clock="1d"), "55 51 15 52")
    if request.param == "hidden":
        world.env.inject_error("*", f"/channels/{doomed.id}/*", status=403, code=50001, times=None)
        await world.wait(HOUR)
    elif request.param == "deleted":
        world.env.backend.delete_channel(doomed.id)
        await world.env.settle()
    else:
        await world.stop()
        world.env.backend.delete_channel(doomed.id)
        await world.restart()
    return world


@pytest.mark.sweep
async def test_board_brings_it_here_and_its_clock_counts_again(stranded):
    game = await stranded.slash(stranded.bob, "board")
    await stranded.tap(stranded.alice, game, "25")
    await stranded.wait(DAY)
    assert "bob ran out of time" in game.text


@pytest.mark.sweep
async def test_the_mover_is_told_by_dm_and_nobody_loses_on_time(stranded):
    await stranded.wait(2 * HOUR)
    (notice,) = stranded.messages(stranded.alice.user.dm_channel)
    assert "Its channel is gone" in notice.text
    assert "Its channel is gone" in (await stranded.slash(stranded.bob, "games")).text
    await stranded.wait(DAY)
    assert stranded.query("SELECT reason FROM matches") == [("called_off",)]
    assert stranded.query("SELECT * FROM results") == []


@pytest.mark.sweep
async def test_it_can_be_resigned_from_elsewhere(stranded):
    await stranded.wait(HOUR)
    await stranded.click(stranded.bob, await stranded.slash(stranded.bob, "resign"), "Resign")
    assert "bob resigned" in stranded.messages()[-1].text


@pytest.mark.sweep
async def test_it_is_not_brought_to_a_channel_where_the_server_allows_no_games(stranded):
    allowed = stranded.guild.create_text_channel("allowed")
    stranded.query("DELETE FROM servers")
    stranded.query(
        f"INSERT INTO servers (server_id, channels, threads, rules, clock) "
        f"VALUES (?, '[{allowed.id}]', false, 'standard', 'none')",
        stranded.guild.id,
    )
    assert refused(await stranded.slash(stranded.bob, "board"), f"plays in <#{allowed.id}>")


async def test_a_game_is_not_taken_from_a_channel_where_the_bot_merely_may_not_post(world):
    with world.shaped(app_permissions="0"):
        game = await world.start(channel=world.guild.create_text_channel("quiet"))
    assert refused(await world.slash(world.bob, "board"), "no game in this channel")
    assert game.running


@pytest.mark.sweep
@pytest.mark.parametrize("code", [160005, 50083])
@pytest.mark.parametrize("notices", ["channel", "off"])
async def test_a_game_in_a_locked_thread_is_not_lost_on_time(world, code, notices):
    locked = world.guild.create_text_channel("locked")
    await world.choose(world.alice, await world.slash(world.alice, "preferences"), "notices", notices)
    await world.play(await world.start(channel=locked, clock="1d"), "55 51 15 52")
    world.env.inject_error("*", f"/channels/{locked.id}/*", status=400, code=code, times=None)
    await world.wait(HOUR)
    assert len(world.messages(world.alice.user.dm_channel)) == (notices == "channel")
    await world.wait(DAY)
    assert world.query("SELECT reason FROM matches") == [("called_off",)]


async def test_board_fetches_a_game_from_a_locked_thread(world):
    locked = world.guild.create_text_channel("locked")
    await world.start(channel=locked, clock="1d")
    world.env.inject_error("*", f"/channels/{locked.id}/*", status=403, code=160005, times=None)
    await world.wait(HOUR)
    await world.tap(world.alice, await world.slash(world.alice, "board"), "55")
    assert world.moves() == "55"
