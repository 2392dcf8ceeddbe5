"""A real bot process, for tests that need two, or signals. It obeys lines on stdin and reports on stdout."""

import asyncio
import sys
import time

from benchmarks.wire import Wire
from bot.cli.serving import serve
from bot.client import Bot
from bot.settings import load_settings
from uttt_ai import Engine


def report(*words):
    sys.stdout.write(" ".join(map(str, words)) + "\n")
    sys.stdout.flush()


def announce_searches(pause):
    choose = Engine.choose

    def announced(*args, **kwargs):
        report("search")
        time.sleep(pause)
        return choose(*args, **kwargs)

    Engine.choose = announced


async def obey(bot):
    wire = Wire(bot)
    wire.on_edit = lambda message_id, _: report("edit", message_id)
    wire.on_message = lambda message_id: report("refusal", message_id)
    wire.on_answer = lambda _: report("answer")
    await wire.connect()
    report("ready")
    lines = asyncio.StreamReader()
    await asyncio.get_running_loop().connect_read_pipe(lambda: asyncio.StreamReaderProtocol(lines), sys.stdin)
    async for line in lines:
        *ids, custom_id = line.decode().split()
        user_id, *place = map(int, ids)
        wire.click(user_id, tuple(place), custom_id, [])


if __name__ == "__main__":
    announce_searches(float(sys.argv[1]))
    bot = Bot(load_settings())
    bot.start = lambda _token: obey(bot)  # in place of dialling Discord
    asyncio.run(serve(bot, "no token", lambda: None))
