"""A tournament's boards reach their players, whatever Discord refuses for a while."""

import discord
import pytest

from tests.bot.events import crowd, pings, run_up, running, sign_up, threads
from tests.bot.world import HOUR, MINUTE


def refuse_posts(world, code):
    """Return what lifts the refusal. DMs still work."""
    for channel in (world.channel, *threads(world)):
        world.env.inject_error("POST", f"/channels/{channel.id}/*", status=403, code=code, times=None)
    return world.env.backend.faults.clear


@pytest.mark.sweep
@pytest.mark.parametrize("code", [50001, 50013])
@pytest.mark.parametrize("seconds", [3, 10 * MINUTE])
async def test_a_round_that_was_refused_begins_within_a_minute_of_being_allowed(world, code, seconds):
    people = organiser, *_ = crowd(world, 4)
    poster = await sign_up(world, people)
    allow = refuse_posts(world, code)
    await world.click(organiser, poster, "Start")
    await world.wait(seconds)
    assert running(world, people) == []
    is_lasting = seconds > MINUTE
    assert ("Discord refuses" in poster.text) == is_lasting
    assert ["Send Messages" in each.content for each in dms(world, organiser)] == [True] * is_lasting
    allow()
    await world.wait(MINUTE)
    assert (len(running(world, people)), "Discord refuses" in poster.text) == (2, False)
    assert {user_id for each in pings(world) for user_id in each.pings} == {who.id for who in people}


def dms(world, who):
    return list(world.env.backend.messages[who.user.dm_channel.id].values())


async def test_a_post_that_the_gateway_says_is_forbidden_is_not_sent_again_and_again(world):
    poster = await sign_up(world, people := crowd(world, 2), start="1m")
    shut = discord.PermissionOverwrite(send_messages=False, create_private_threads=False)
    await world.bot_may(world.channel, shut)
    await world.wait(10 * MINUTE)
    posts = [
        each for each in world.env.http_requests if each.path == f"/channels/{world.channel.id}/messages"
    ]
    assert (len(posts), "Discord refuses" in poster.text) == (1, True)
    await world.bot_may(world.channel, discord.PermissionOverwrite())
    await world.wait(MINUTE)
    assert len(running(world, people)) == 1


async def test_a_live_tournament_whose_boards_stay_refused_ends_after_an_hour(world):
    poster = await sign_up(world, people := crowd(world, 2))
    refuse_posts(world, 50013)
    await world.click(people[0], poster, "Start")
    await world.wait(HOUR + MINUTE)
    assert ("could not reach its games" in poster.text, world.query("SELECT * FROM results")) == (True, [])


async def test_a_result_that_cannot_be_posted_is_shown_in_the_old_message(world):
    poster = await run_up(world, people := crowd(world, 2), clock="1d")
    ((game, x, o),) = running(world, people)
    refuse_posts(world, 50013)
    await world.resign(o, game)
    assert f"First place: {x.name}" in poster.text


async def test_a_refusal_just_as_time_runs_out_cancels_nothing(world):
    world.env.inject_error("POST", "/channels/*/threads", status=403, code=50013)
    await run_up(world, people := crowd(world, 2), clock="1h")
    ((game, x, o),) = running(world, people)
    await world.play(game, "55 51 15 52", x, o)
    await world.wait(HOUR - 1)
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001)
    await world.wait(MINUTE)
    assert (
        f"{x.name} ran out of time" in game.text,
        f"First place: {o.name}" in world.messages()[-1].text,
    ) == (True, True)


@pytest.mark.parametrize(("status", "code"), [(403, 50001), (403, 50013), (404, 10007)])
async def test_a_game_whose_player_cannot_be_let_into_its_thread_is_played_in_the_channel(
    world, status, code
):
    world.env.inject_error("PUT", "/channels/*/thread-members/*", status=status, code=code)
    await run_up(world, people := crowd(world, 2))
    ((game, _, _),) = running(world, people)
    assert (game.channel_id, pings(world)[-1].channel_id) == (world.channel.id, world.channel.id)
    (opening,) = (each for each in world.env.http_requests if each.path.endswith("/threads"))
    assert opening.json["invitable"]
