"""discord.py still has the private names that the bot uses, and the bot uses them in one file only."""

import ast
from pathlib import Path

import bot
from bot import discord_internals as internals
from bot.discord_internals import Heartbeat

# Those of other libraries, each with its reason beside it.
ELSEWHERE = {"cli/demo.py": {"_server", "_static"}, "storage/sqlite.py": {"_thread"}}


async def test_a_shard_has_a_heartbeat_that_can_be_sent_and_is_answered(wire):
    heart = Heartbeat.of(wire.bot.get_shard(0))
    await wire.until(lambda: heart.seconds_silent > 0.2)
    await heart.send_unless_within(0)
    await wire.until(lambda: heart.seconds_silent < 0.2)


async def test_an_interaction_names_its_install_and_its_answer_is_read_anew(wire):
    arriving = wire.bot.wait_for("interaction")
    await wire.slash(wire.alice, "help")
    interaction = await arriving
    assert internals.installs_of(interaction) == {0}
    for _ in range(2):
        await internals.fetch_original(interaction)
    assert [call.name for call in wire.standin.calls].count("get_original") == 2


async def test_a_wait_for_the_global_limit_can_be_ended(wire):
    wire.bot.http._global_over.clear()
    internals.end_global_wait(wire.bot)
    assert (await wire.bot.application_info()).id == wire.bot.application_id


async def test_an_interaction_tells_its_channels_last_message(wire):
    seen = []
    internals.watch_last_messages(wire.bot, lambda *ids: seen.append(ids))
    line = wire.standin.people.say(wire.channel)
    await wire.slash(wire.alice, "help")
    assert seen == [(wire.channel.id, line.id)]


async def test_a_channels_limit_on_posts_is_known_after_the_first(wire):
    wire.standin.limits.channel = 5, 60
    assert internals.posts_left(wire.bot, wire.channel.id) is None
    for left in (4, 3):
        await wire.bot.get_partial_messageable(wire.channel.id).send("hello")
        assert internals.posts_left(wire.bot, wire.channel.id) == left


def test_no_other_file_reaches_into_a_library():
    root, found = Path(bot.__file__).parent, {}
    for path in set(root.rglob("*.py")) - {Path(internals.__file__)}:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            is_private = isinstance(node, ast.Attribute) and node.attr[0] == "_" and node.attr[1] != "_"
            is_private = is_private and node.attr not in (
                "_exit",
                "_fields",
                "_replace",
            )  # these are public in Python
            if is_private and ast.unparse(node.value) not in ("self", "cls", "super()", "other"):
                found.setdefault(path.relative_to(root).as_posix(), set()).add(node.attr)
    assert found == ELSEWHERE
