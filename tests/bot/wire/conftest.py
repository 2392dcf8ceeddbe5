from functools import partialmethod

import discord
import pytest

from benchmarks.standin import Limits, StandIn, redirected
from bot.settings import Settings
from tests.bot.wire import openapi
from tests.bot.wire.world import WireWorld
from uttt_ai import warm_up


@pytest.fixture
async def standin():
    """A stand-in that discord.py points at. Its rate limits are as tight as Discord's, but pass sooner."""
    limits = Limits(
        channel=(5, 0.05), webhook=(5, 0.05), overall=(50, 0.05), thread_members=(5, 0.05), syncs=(2, 0.05)
    )
    async with StandIn(limits) as standin:
        with redirected(standin.port):
            yield standin
    if openapi.SPEC:
        assert sorted({each for call in standin.calls for each in openapi.differences(call)}) == []


@pytest.fixture
async def wire(environment, logged_errors, standin, database, monkeypatch, request):
    """The real bot, connected to the stand-in.

    Mark a test `settings(name=value)` to change a setting. A test fails if the bot logs an error, or sends
    anything that the stand-in calls malformed.
    """
    chosen = {"think_ms": 20, "table_mb": 1, "database": database}
    for marker in request.node.iter_markers("settings"):
        chosen |= marker.kwargs
    # By default discord.py waits two seconds for further servers before it is ready.
    impatient = partialmethod(discord.AutoShardedClient.__init__, guild_ready_timeout=0.05)
    monkeypatch.setattr(discord.AutoShardedClient, "__init__", impatient)
    warm_up()
    world = WireWorld(standin, Settings(**chosen))
    try:
        await world.start()
        yield world
    finally:
        await world.stop()
    assert [call.response for call in standin.calls if call.code == 50035 and not call.injected] == []
