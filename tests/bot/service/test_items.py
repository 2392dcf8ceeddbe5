"""How stored matches and tournaments may be changed."""

import ast
from dataclasses import fields, replace
from pathlib import Path

import pytest

import bot
from bot.model.match import Match
from bot.model.message import MessageState
from bot.model.shards import ShardSet
from bot.model.tournament import Tournament
from bot.service import deadlines
from bot.storage import locks
from bot.storage.database import Database
from tests.bot.world import refused

BOT = Path(bot.__file__).parent


async def test_a_button_pressed_elsewhere_writes_under_the_lock_of_the_games_server(world, monkeypatch):
    game = await world.start()
    elsewhere = await world.slash(world.bob.user, "games")
    taken, begin = [], locks.begin_writing

    async def recorded(connection, lock):
        taken.append(lock)
        await begin(connection, lock)

    monkeypatch.setattr(locks, "begin_writing", recorded)
    await world.late_click(world.bob.user, elsewhere, "uttt:resigned:1")
    assert "resigned" in game.text
    assert taken[:2] == [elsewhere.channel_id, world.guild.id]


async def test_a_save_under_another_lock_is_refused(world):
    await world.start()
    with pytest.raises(RuntimeError, match="without the lock"):
        async with world.bot.db.write(world.guild.id + 1) as tx:
            await tx.matches.save(await tx.matches.get(1))


async def test_a_game_is_not_posted_outside_its_server(world):
    game = await world.start()
    elsewhere = await world.slash(world.bob.user, "games")
    assert refused(await world.late_click(world.bob.user, elsewhere, "uttt:show:1"), str(game.id))
    assert game.running


@pytest.mark.parametrize(("silent_for", "taken"), [(0, False), (60_000, True)])
async def test_another_process_takes_an_overdue_edit_only_from_a_silent_one(world, silent_for, taken):
    await world.start(clock="1d")
    await world.wait(10)
    now, shard = world.now(), ShardSet(2, (0, 1)).shard_of(world.guild.id)
    world.query("DELETE FROM shards")
    lease = "INSERT INTO shards (shard_count, shard_id, alive_at, holder) VALUES (2, ?, ?, ?)"
    world.query(lease, shard, now - silent_for, "owner")
    world.query(lease, 1 - shard, now, "other")
    world.query("UPDATE matches SET look = look + 1, retry_at = ?", now - 31_000)
    changed = []
    database = Database(world.database, changed.append)
    settings = world.bot.settings.model_copy(update={"heartbeat_seconds": 15})
    with world.env._bot_scope():
        other = replace(world.bot.context(), db=database, process="other", settings=settings)
    its_own = ShardSet(2, (1 - shard,))
    await deadlines.fire_due(other, its_own, its_own, None)
    await database.close()
    assert bool(changed) == taken


def test_only_the_model_assigns_to_a_match_a_tournament_or_their_message():
    names = {field.name for kind in (Match, Tournament, MessageState) for field in fields(kind)}
    others = {"self", "attempt", "server"}
    assigned = {
        f"{path.relative_to(BOT).as_posix()}: {ast.unparse(node)}"
        for path in BOT.rglob("*.py")
        if path.parent.name != "model"
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if node.attr in names and ast.unparse(node.value) not in others
    }
    # The database gives the id, and that board is the watch's own record.
    assert assigned == {"storage/items.py: item.id"}
