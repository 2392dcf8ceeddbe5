"""A host's `.env`, health check and dashboards keep working."""

import re
import socket
import sys
from pathlib import Path

import aiohttp
import pytest

from bot import create_bot
from tests.bot.released.pressing import match
from tests.bot.world import DAY, MINUTE

pytestmark = pytest.mark.usefixtures("environment")

# Each setting's released default, then other values that it took, with the ends of its range.
ACCEPTED = {
    "DISCORD_TOKEN": ("", "abc.def-ghi"),
    "UTTT_DATABASE": ("uttt.db", "data/games.sqlite"),
    "UTTT_THINK_MS": ("1000", "1", "60000"),
    "UTTT_THREADS": ("1", "64"),
    "UTTT_SEARCHES": ("1", "64"),
    "UTTT_TABLE_MB": ("16", "1", "4096"),
    "UTTT_LEVELS": ("", "sprout=0.5,coach=3.5", ",".join(f"own{number}=7" for number in range(12))),
    "UTTT_CACHE_DIR": ("", "cache"),
    "UTTT_IDLE_DAYS": ("7", "0.5", "365"),
    "UTTT_CHALLENGE_MINUTES": ("60", "0.5", "10080"),
    "UTTT_NOTICE_MINUTES": ("10", "0.5", "10080"),
    "UTTT_HEARTBEAT_SECONDS": ("15", "1", "2.5", "3600"),
    "UTTT_SHARDS": ("1", "0", "4096"),
    "UTTT_SHARD_IDS": ("", "0"),
    "UTTT_TAKEOVER_MINUTES": ("60", "0.5", "10080"),
    "UTTT_LOG_LEVEL": ("info", "debug", "warning", "error", "INFO"),
    "UTTT_HEALTH_PORT": ("", "1", "65535"),
    "UTTT_HEALTH_HOST": ("127.0.0.1", "localhost"),
}
# The token, the database, the cache and the host are free text, which is not tried until the bot starts.
REFUSED = {
    "UTTT_THINK_MS": "fast",
    "UTTT_THREADS": "0",
    "UTTT_SEARCHES": "0",
    "UTTT_TABLE_MB": "0",
    "UTTT_LEVELS": "easy=2",
    "UTTT_IDLE_DAYS": "nan",
    "UTTT_CHALLENGE_MINUTES": "-1",
    "UTTT_NOTICE_MINUTES": "soon",
    "UTTT_HEARTBEAT_SECONDS": "0",
    "UTTT_SHARDS": "-1",
    "UTTT_SHARD_IDS": "0,1",
    "UTTT_TAKEOVER_MINUTES": "never",
    "UTTT_LOG_LEVEL": "loud",
    "UTTT_HEALTH_PORT": "65536",
}


@pytest.mark.parametrize("name", ACCEPTED)
def test_a_released_setting_is_accepted_without_a_warning(name, caplog):
    for value in ACCEPTED[name]:
        caplog.clear()
        # The stranger shows that an unknown name would have been noticed.
        Path(".env").write_text(f"{name}={value}\nUTTT_STRANGER=1\n")
        create_bot()
        assert re.findall(r"(\w+) is not a setting", caplog.text) == ["UTTT_STRANGER"]


@pytest.mark.parametrize(("name", "value"), REFUSED.items())
def test_a_bad_value_is_refused_by_name(name, value, monkeypatch):
    monkeypatch.setenv(name, value)
    with pytest.raises(Exception, match=rf"\b{name}\b"):
        create_bot()


def test_shards_come_from_the_file_unless_the_environment_says_otherwise(monkeypatch):
    Path(".env").write_text("UTTT_SHARDS=4\nUTTT_SHARD_IDS=0,1\n")
    monkeypatch.setenv("UTTT_SHARD_IDS", "2,3")
    bot = create_bot()
    assert (bot.shard_count, list(bot.shard_ids)) == (4, [2, 3])


@pytest.mark.settings(levels="sprout=0.5", challenge_minutes=5, notice_minutes=2, idle_days=0.25)
async def test_settings_keep_their_meaning_and_units(world):
    await world.slash(world.carol, "play", level="sprout")
    assert match(world, 1, "level, strength") == ("sprout", 0.5)
    await world.slash(world.alice, "challenge")
    game = await world.slash(world.alice, "challenge", opponent=world.bob, side="o")
    await world.late_click(world.bob, game, "uttt:accept:3")
    await world.slash(world.bob, "move", move="55")

    def pinged():
        return any(
            world.alice.id in message.ping_user_ids and message.id > game.id and not message.is_ephemeral
            for message in world.env.backend.messages[world.channel.id].values()
        )

    await world.wait(MINUTE)
    assert not pinged()
    await world.wait(3 * MINUTE)
    assert pinged()
    assert match(world, 2, "status") == ("invited",)
    await world.wait(2 * MINUTE)
    assert match(world, 2, "reason") == ("expired",)
    await world.wait(DAY / 4 - 7 * MINUTE)
    assert match(world, 3, "status") == ("running",)
    await world.wait(2 * MINUTE)
    assert match(world, 3, "reason") == ("timeout",)


async def test_health_and_metrics(world, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    monkeypatch.setenv("UTTT_HEALTH_PORT", str(port))
    await world.restart()
    await world.slash(world.alice, "board")
    game = await world.slash(world.alice, "play", level="solo")
    # The edit that shows this move fails, which gives the counter of failures its first label.
    world.env.backend.delete_message(game.channel_id, game.id)
    await world.slash(world.alice, "move", move="55")

    # The simulator would wait for a connection that is kept open.
    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}", headers={"Connection": "close"}) as client:
        health = await client.get("/health")
        assert health.status == 200
        assert (await health.json()).items() >= {"discord": True, "database": True}.items()

        metrics = await (await client.get("/metrics")).text()
        series = {line.rpartition(" ")[0] for line in metrics.splitlines()}
        assert series >= {
            'uttt_interaction_seconds_count{outcome="done"}',
            'uttt_interaction_seconds_sum{outcome="refused"}',
            'uttt_interaction_seconds_bucket{le="+Inf",outcome="done"}',
            'uttt_failed_edits_total{kind="message_gone"}',
            "uttt_ai_turns_waiting",
            "uttt_messages_waiting",
            "uttt_servers",
        }
        if sys.platform == "linux":
            assert series >= {"process_resident_memory_bytes", "process_cpu_seconds_total"}

        with world.env.time_context():
            world.bot.dispatch("shard_disconnect", 0)
            await world.env.settle()
        health = await client.get("/health")
        assert (health.status, (await health.json())["discord"]) == (503, False)
