"""No error or stall in one job keeps a worker, and `/health` notices a worker that is lost."""

import json
from pathlib import Path
from types import SimpleNamespace

import discord
import pytest

from bot.model.chores import Chore
from bot.storage import backups
from bot.storage.chores import Chores
from bot.workers import ai_turns, engine_thread
from tests.bot.league import quick_game
from tests.bot.world import DAY, HOUR, MINUTE, refused, until
from uttt_ai import coach

pytestmark = pytest.mark.usefixtures("quick_coach")


async def workers_are_healthy(world):
    with world.env._bot_scope():
        answer = await world.bot.health._health(None)
    assert (answer.status == 200) == json.loads(answer.text)["workers"]
    return answer.status == 200


def failing_once(monkeypatch, owner, name, error):
    real = getattr(owner, name)

    def fail(*_arguments):
        monkeypatch.setattr(owner, name, real)
        raise error

    monkeypatch.setattr(owner, name, fail)


@pytest.mark.parametrize("error", [StopIteration, ValueError])
async def test_an_error_in_one_analysis_is_answered_and_the_next_works(
    world, monkeypatch, logged_errors, error
):
    failing_once(monkeypatch, coach, "best_moves", error)
    assert refused(await world.slash(world.alice, "analyze"), "Something went wrong")
    assert "The best moves" in (await world.slash(world.bob, "analyze")).text
    logged_errors.pop()


async def test_a_stalled_analysis_is_given_up_and_reported_until_it_ends(
    world, hold, monkeypatch, logged_errors
):
    started, release = hold(coach, "best_moves")
    stalled = world.send_command(world.alice, "analyze")
    await until(started.is_set)
    await world.until_answered(stalled)
    await world.let_seconds_pass(engine_thread.LONGEST_JOB)
    await until(lambda: "Something went wrong" in str(stalled.response.components))
    assert not await workers_are_healthy(world)
    review = world.send_command(world.bob, "review", record="55 51")
    await until(lambda: review.response and "Accuracy" in world.answer(review).text)
    release.set()
    await world.env.settle()
    assert await workers_are_healthy(world)
    logged_errors.pop()


async def test_the_ai_plays_on_after_a_search_that_stalls(world, hold, logged_errors):
    started, release = hold(ai_turns, "_choose")
    world.send_command(world.alice, "play", side="o")
    await until(started.is_set)
    await world.let_seconds_pass(engine_thread.LONGEST_JOB + 1)
    await until(lambda: world.moves())
    assert not await workers_are_healthy(world)
    release.set()
    await world.env.settle()
    logged_errors.pop()


@pytest.mark.sqlite
@pytest.mark.settings(backups=7)
async def test_the_backups_go_on_after_an_unexpected_error(world, monkeypatch, logged_errors):
    failing_once(monkeypatch, backups, "take", KeyError)
    await world.wait(HOUR)
    assert len(list(Path().glob("*.backup"))) == 1
    logged_errors.pop()


async def test_the_leaderboards_go_on_after_an_unexpected_error(world, monkeypatch, logged_errors):
    await quick_game(world, world.alice, world.bob)
    failing_once(monkeypatch, Chores, "first", KeyError)
    await world.restart(downtime=31 * DAY)
    await world.wait(MINUTE)
    assert world.query("SELECT user_id FROM titles") == [(world.alice.id,)]
    logged_errors.pop()


@pytest.mark.parametrize("worker", ["timer", "scheduler"])
async def test_health_notices_a_worker_that_has_ended(world, worker):
    assert await workers_are_healthy(world)
    await getattr(world.bot, worker).alarm.stop()
    assert not await workers_are_healthy(world)


@pytest.mark.sqlite
@pytest.mark.settings(backups=7)
async def test_health_notices_a_worker_that_is_stuck(world, hold):
    started, release = hold(backups, "rotate")
    await world.let_seconds_pass(10 * MINUTE)
    await until(started.is_set)
    assert await workers_are_healthy(world)
    await world.let_seconds_pass(HOUR + 1)
    assert not await workers_are_healthy(world)
    release.set()
    await world.env.settle()


@pytest.mark.parametrize(
    ("code", "tries", "left"),
    [(50007, 1, 0), (50013, 5, 0), (40003, 7, 1)],
    ids=["DMs closed", "no permission", "too fast"],
)
async def test_the_timer_holds_any_chore_to_the_rule_for_retries(world, code, tries, left):
    tried = []

    async def refused_by_discord(chore):
        tried.append(chore)
        raise discord.Forbidden(SimpleNamespace(status=403, reason=""), {"code": code})

    world.bot.timer.handle("greet", refused_by_discord)
    with world.env._bot_scope():
        async with world.bot.context().db.write(world.alice.id) as tx:
            await tx.chores.add(Chore(kind="greet", user_id=world.alice.id, due_at=world.bot.now()))
    await world.wait(10 * MINUTE)
    assert (len(tried), len(world.query("SELECT * FROM chores WHERE kind = 'greet'"))) == (tries, left)
