"""A stop closes the connection to Discord, so no answer may come after it."""

import asyncio

from benchmarks.seats import pad
from bot.service.games import moves


async def test_a_tap_that_arrives_as_the_connection_closes_logs_no_error(wire, monkeypatch):
    async def arrive_late(interaction):
        arrived.set_result(interaction)

    board, bot = await wire.game(), wire.bot
    arrived, handle = asyncio.get_running_loop().create_future(), bot.on_interaction
    monkeypatch.setattr(bot, "on_interaction", arrive_late)
    tap = wire.click(wire.alice, board, pad(board)["5"])
    await arrived
    await wire.stop()
    await handle(arrived.result())
    assert tap.response_type is None


async def test_a_tap_that_is_stuck_is_given_up_before_the_connection_closes(wire, monkeypatch):
    async def stuck(*_arguments, **_options):
        handling.set_result(asyncio.current_task())
        await asyncio.Event().wait()

    board, handling = await wire.game(), asyncio.get_running_loop().create_future()
    key, close = await wire.key(wire.alice, board, "55"), wire.bot.router.close
    monkeypatch.setattr(moves, "move", stuck)
    monkeypatch.setattr(wire.bot.router, "close", lambda timeout: close(min(timeout, 0.5)))
    wire.click(wire.alice, board, key)
    task = await handling
    await wire.stop()
    await asyncio.wait([task], timeout=10)
    assert task.done()
