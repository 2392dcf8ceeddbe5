"""How stored matches and tournaments may be changed."""

import ast
from dataclasses import fields
from pathlib import Path

import pytest

import bot
from bot.model.match import Match
from bot.model.message import MessageState
from bot.model.tournament import Tournament
from bot.storage import locks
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


def test_only_the_model_assigns_to_a_match_a_tournament_or_their_message():
    names = {field.name for kind in (Match, Tournament, MessageState) for field in fields(kind)}
    others = {"self", "attempt", "server"}
    assigned = {
        f"{path.relative_to(BOT).as_posix()}: {ast.unparse(node)}"
        for path in BOT.rglob("*.py")
        if path.parent.name != "model"
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if node.attr in names and ast.unparse(node.value) not in others and "bench" not in path.parts
    }
    assert assigned == {"storage/items.py: item.id"}  # the database gives the id
