"""Starting, stopping, watching, and being busy."""

import asyncio
import logging
import socket

import aiohttp
import discord
import pytest

from bot.workers import ai_turns
from bot.workers.fair_pool import FairPool
from tests.bot.world import MINUTE, refused, until
from uttt_ai import Engine


def syncs(world):
    return sum(request.method == "PUT" for request in world.env.http_requests)


async def test_commands_are_synced_only_when_they_have_changed(world, monkeypatch, caplog):
    with caplog.at_level(logging.INFO, "bot"):
        await world.restart()
    assert syncs(world) == 1
    assert (
        f"client_id={world.bot.application_id}&scope=bot+applications.commands&permissions=343597419520"
        in caplog.text
    )
    monkeypatch.setenv("UTTT_LEVELS", "coach=2")
    await world.restart()
    assert syncs(world) == 2
    world.env.backend.commands.clear()
    await world.restart()
    assert (syncs(world), world.bot.intents) == (3, discord.Intents(guilds=True, dm_messages=True))


async def test_while_stopping_it_turns_people_away_politely(world):
    game = await world.start()
    await world.bot.router.close(timeout=0)
    assert refused(await world.click(world.alice, game, "5"), "I am restarting")
    assert refused(await world.slash(world.carol, "play"), "I am restarting")


async def test_health_and_metrics_listen_on_loopback(world, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    monkeypatch.setenv("UTTT_HEALTH_PORT", str(port))
    await world.restart()
    assert world.bot.health._runner.addresses == [("127.0.0.1", port)]
    await world.slash(world.alice, "board")
    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as client:
        assert (await client.get("/health")).status == 200
        assert (
            'uttt_interaction_seconds_count{outcome="refused"} 1.0'
            in await (await client.get("/metrics")).text()
        )
        with world.env.time_context():
            await world.bot.on_shard_disconnect(0)
        answer = await client.get("/health")
        assert (answer.status, await answer.json()) == (
            503,
            {"discord": False, "database": True, "workers": True},
        )


async def test_a_person_has_at_most_25_running_games(world):
    channels = [world.guild.create_text_channel(f"room{number}") for number in range(26)]
    for channel in channels[:25]:
        await world.slash(world.alice, "play", channel, level="solo")
    assert refused(await world.slash(world.alice, "play", channels[25]), "25 games running")
    assert "And 10 more" in (await world.slash(world.alice, "games")).text


async def test_the_ai_takes_players_in_turn():
    pool, served = FairPool(), []

    async def ask(person):
        async with pool.acquire(person):
            served.append(person)

    tasks = [asyncio.create_task(ask(person)) for person in (1, 1, 1, 1, 2, 3, 3, 4)]
    await asyncio.sleep(0)
    tasks.pop().cancel()
    pool.release("engine")
    await asyncio.gather(*tasks)
    assert served == [1, 2, 3, 1, 3, 1, 1]


@pytest.mark.settings(think_ms=60)
async def test_a_busy_ai_shortens_its_thinking_then_refuses_and_loses_no_turn(world, hold, monkeypatch):
    for name, value in {"FULL_THOUGHT": 1, "NO_NEW_GAMES": 3, "MAX_WAITING": 3}.items():
        monkeypatch.setattr(ai_turns, name, value)
    people = [world.member(f"player{number}") for number in range(4)]
    games = [await world.slash(who, "play", level="max") for who in people]
    for who, game in zip(people, games, strict=True):
        await world.click(who, game, "5")
    started, release = hold(Engine, "choose")
    for who, game in zip(people, games, strict=True):
        await world.until_answered(world.send_click(who, game, game.id_of("5")))
        await until(lambda game=game: "is thinking" in game.text and started.is_set())
    late = world.send_command(world.alice, "play")
    await until(lambda: late.acknowledged)
    assert refused(world.answer(late), "too many games")
    release.set()
    await world.env.settle()
    assert world.moves(4) == "55"
    await world.wait(MINUTE)
    assert all("Your move" in game.text for game in games)
    assert [
        bool(each) for (each,) in world.query("SELECT assisted FROM matches WHERE id < 3 ORDER BY id")
    ] == [False, True]


@pytest.mark.settings(think_ms=60)
async def test_a_player_with_many_games_has_their_own_searches_shortened_first(world, hold):
    rooms = [world.guild.create_text_channel(f"room{number}") for number in range(6)]
    games = [(world.alice, await world.slash(world.alice, "play", room, level="max")) for room in rooms]
    games.append((world.bob, await world.slash(world.bob, "play", level="max")))
    for who, game in games:
        await world.click(who, game, "5")
    _started, release = hold(Engine, "choose")
    await world.until_answered(*(world.send_click(who, game, game.id_of("5")) for who, game in games))
    release.set()
    await world.env.settle()
    barred = ["The AI was busy: a win is not rated" in game.text for _who, game in games]
    assert (any(barred[:-1]), barred[-1]) == (True, False)


@pytest.mark.sweep
@pytest.mark.parametrize("command", ["leaderboard", "play"])
async def test_one_person_cannot_flood_a_channel(world, command):
    for _ in range(10):
        answer = await world.slash(world.alice, command)
        if command == "play":
            await world.tap(world.alice, answer, "55")
            await world.resign(world.alice, answer)
    assert (len(world.messages()), answer.private) == (6, True)
    assert not (await world.slash(world.bob, "leaderboard")).private
    await world.wait(5 * MINUTE)
    assert not (await world.slash(world.alice, command)).private


async def test_board_floods_nothing_and_so_is_never_refused(world):
    await world.slash(world.alice, "play")
    for _ in range(10):
        answer = await world.slash(world.alice, "board")
        assert [shown.id for shown in world.messages()] == [answer.id]
    assert not (await world.slash(world.alice, "leaderboard")).private
