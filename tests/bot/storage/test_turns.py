"""Which of one process's writes wait for which."""

import asyncio

from bot.storage.locks import EVERYWHERE
from bot.storage.turns import Turns


class Writes:
    """Each is named by its lock's letter and a number, and lasts until it is ended. `*` is everywhere."""

    def __init__(self, connections):
        self.turns, self.tasks, self.under_way = Turns(connections), {}, []

    async def _write(self, name):
        async with self.turns.take(EVERYWHERE if name[0] == "*" else ord(name[0])):
            self.under_way.append(name)
            try:
                await asyncio.Future()
            finally:
                self.under_way.remove(name)

    async def after(self, *, arrive="", end=""):
        for name in end.split():
            self.tasks[name].cancel()
        for name in arrive.split():
            self.tasks[name] = asyncio.create_task(self._write(name))
        for _ in range(5):
            await asyncio.sleep(0)
        return " ".join(self.under_way)


async def test_a_servers_writes_keep_their_order_and_take_one_connection():
    writes = Writes(2)
    assert await writes.after(arrive="a1 a2 a3 b1") == "a1 b1"
    assert await writes.after(end="a1", arrive="a4") == "b1 a2"
    assert await writes.after(end="a2 b1") == "a3"


async def test_a_free_connection_goes_to_the_earliest_write_that_can_use_it():
    writes = Writes(2)
    assert await writes.after(arrive="a1 b1 a2 c1 d1 c2") == "a1 b1"
    assert await writes.after(end="b1", arrive="e1") == "a1 c1"
    assert await writes.after(end="a1") == "c1 a2"
    assert await writes.after(end="c1") == "a2 d1"


async def test_a_write_everywhere_is_alone_and_is_not_overtaken():
    writes = Writes(4)
    assert await writes.after(arrive="a1 b1 *1 c1 d1") == "a1 b1"
    assert await writes.after(end="a1") == "b1"
    assert await writes.after(end="b1") == "*1"
    assert await writes.after(end="*1") == "c1 d1"


async def test_a_write_that_gives_up_waiting_lets_nobody_in_early_and_holds_nobody_up():
    writes = Writes(2)
    assert await writes.after(arrive="a1 a2 *1 a3 b1 c1") == "a1"
    assert await writes.after(end="a2 *1") == "a1 b1"
    assert await writes.after(end="a1") == "b1 a3"
