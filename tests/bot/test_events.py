"""Arenas and Swiss tournaments, their threads, no-shows, and the organiser's tools."""

import csv
import re

import discord
import pytest

from bot.service import servers
from bot.ui.links import PERMISSIONS
from tests.bot.events import confirmed, crowd, draw, pairs, pings, run_up, running, sign_up, threads
from tests.bot.league import MANAGER, staff
from tests.bot.world import HOUR, MINUTE, refused

ARRIVAL = 150  # seconds, on a 5+5 clock


def times_in(shown):
    return [int(each) for each in re.findall(r"<t:(\d+):R>", shown.text)]


def sheets(answer):
    return [list(csv.DictReader(file.decode("utf-8-sig").splitlines())) for file in answer.files]


async def test_an_arena_pairs_again_takes_latecomers_and_plays_out_its_last_games(world):
    people = alice, bob, carol = world.alice, world.bob, world.carol
    poster = await sign_up(world, [alice, bob], minutes=5, title="Club night")
    assert "It lasts **5 minutes**" in poster.text
    assert "5 min + 5 s" in poster.text
    await world.click(alice, poster, "Start")
    ((first, _, _),) = running(world, people)
    assert refused(await world.click(carol, poster, "Join"), "as soon as an opponent is free")
    assert refused(await world.click(bob, poster, "My board"), f"{first.channel_id}/{first.id}")

    assert refused(await world.click(bob, poster, "Pause"), "no new game after this one")
    await world.resign(bob, first)
    await world.wait(3)
    ((second, x, o),) = running(world, people)
    assert ({x, o}, second.channel_id) == ({alice, carol}, first.channel_id)
    assert set(pings(world)[-1].pings) == {alice.id, carol.id}
    assert "(paused) bob" in poster.alt_text
    await confirmed(world, bob, first, "What next?", "Resume")

    await world.play(second, "55 51", x, o)
    await world.wait(5 * MINUTE - 2)
    assert "Time is up." in poster.text
    assert refused(await world.click(world.member("dave"), poster, "Join"), "too late")
    await world.resign(carol, second)
    await world.wait(3)
    assert f"First place: {alice.name}" in poster.text
    assert [shown.id for shown in world.messages()] == [poster.id]
    assert [thread.name for thread in threads(world)] == ["Table 1 · Club night"]
    assert "**Winner of** 1 tournament" in (await world.slash(alice, "stats")).text


async def test_28_players_with_the_defaults_play_a_swiss_and_leave_the_channel_to_one_message(world):
    people = crowd(world, 28)
    poster = await sign_up(world, people)
    assert "With 28 players: 5 rounds, up to about **75 minutes**" in poster.text
    await world.click(people[0], poster, "Start")
    first = running(world, people)
    await world.click(world.alice, poster, "Join")
    for game, _, o in first:
        world.send_click(o, game, game.id_of("Resign").replace("resign", "resigned"))
    await world.env.settle()
    second = running(world, [*people, world.alice])
    assert ("Round 2 of 5" in poster.text, len(second), len(threads(world))) == (True, 14, 14)
    assert any(world.alice in game for game in second)
    assert len({game.channel_id for game, _, _ in second}) == 14
    for game, x, o in second:
        thread = world.env.backend.get_channel(game.channel_id)
        assert (thread.type, {x.id, o.id} <= set(thread.thread_members)) == (12, True)
    assert [shown.id for shown in world.messages()] == [poster.id]


async def test_the_invite_links_permissions_bring_threads_and_without_them_the_channel_does(world):
    people = [world.alice, world.bob]
    without = discord.Permissions(PERMISSIONS.value, create_private_threads=False)
    with world.shaped(app_permissions=str(without.value)):
        poster = await run_up(world, people, format="arena")
    ((game, _, o),) = running(world, people)
    assert (game.channel_id, "Create Private Threads" in poster.text) == (world.channel.id, True)
    with world.shaped(app_permissions=str(PERMISSIONS.value)):
        await world.click(world.alice, poster, "Join")
    await world.resign(o, game)
    await world.wait(3)
    assert running(world, people)[0][0].channel_id == threads(world)[0].id
    assert "Create Private Threads" not in poster.text


async def test_a_refused_thread_leaves_the_game_in_the_channel(world):
    world.env.inject_error("POST", "/channels/*/threads", status=403, code=50013)
    poster = await run_up(world, [world.alice, world.bob])
    assert running(world, [world.alice, world.bob])[0][0].channel_id == world.channel.id
    assert "Create Private Threads" in poster.text


async def test_a_deleted_thread_is_replaced(world):
    people = [world.alice, world.bob]
    await run_up(world, people, format="arena")
    ((game, _, o),) = running(world, people)
    await world.resign(o, game)
    world.env.backend.delete_channel(game.channel_id)
    await world.wait(3)
    ((again, _, _),) = running(world, people)
    assert again.channel_id not in (game.channel_id, world.channel.id)


async def test_first_moves_are_off_the_clock_and_a_no_show_is_paused(world):
    people = [world.alice, world.bob]
    poster = await run_up(world, people, format="arena")
    ((game, x, o),) = running(world, people)
    await world.wait(ARRIVAL - 5)
    await world.tap(x, game, "55")
    assert f"[x] {x.name} · **5:00**\n[o] {o.name} · **5:00**" in game.text
    await world.wait(ARRIVAL + MINUTE)
    assert f"{o.name} did not come, and is paused" in game.text
    assert (running(world, people), world.query("SELECT * FROM results")) == ([], [])
    assert (pings(world)[-1].pings, pings(world)[-1].labels[0]) == ([o.id], "What next?")
    assert "**1–0**" in (rounds := await confirmed(world, x, poster, "Standings", "Games")).text
    assert "(forfeit)" in rounds.text
    await world.click(o, poster, "Join")
    await world.wait(3)
    assert pairs(world, people) == [{x, o}]


@pytest.mark.sweep
@pytest.mark.parametrize("comes", ["nobody", "O", "X, late"])
async def test_o_goes_through_against_an_absent_x_only_by_showing_up(world, comes):
    people = [world.alice, world.bob]
    poster = await run_up(world, people, format="knockout", clock="3+2")
    ((game, x, o),) = running(world, people)
    await world.wait(2 * MINUTE + 1)
    assert f"{o.mention}, tap **Claim win**" in pings(world)[-1].stored.content
    assert refused(await world.click(x, game, "Claim win"), "for your opponent")
    claim = game.id_of("Claim win")
    if comes == "X, late":
        await world.tap(x, game, "55")
        assert refused(await world.late_click(o, game, claim), "has come after all")
    elif comes == "O":
        await world.click(o, game, "Claim win")
        assert f"First place: {o.name}" in poster.text
    else:
        await world.wait(MINUTE)
        assert ("Neither player came" in game.text, "Nobody has won" in poster.text) == (True, True)
    assert len(world.query("SELECT * FROM titles")) == (comes == "O")


async def test_downtime_is_added_to_an_arena_and_a_pairing_that_was_due_follows(world):
    people = [world.alice, world.bob]
    poster = await run_up(world, people, format="arena")
    (ends,) = times_in(poster)
    await draw(world, *running(world, people)[0])
    await world.restart(downtime=HOUR)
    await world.wait(3)
    assert times_in(poster) == [pytest.approx(ends + HOUR, abs=1)]
    assert pairs(world, people) == [set(people)]


async def test_an_arena_waits_for_a_bot_that_is_added_again(world):
    people = [world.alice, world.bob]
    poster = await run_up(world, people, format="arena")
    (ends,) = times_in(poster)
    with world.env._bot_scope():
        await servers.left(world.bot.context(), world.guild.id)
    await world.wait(5 * MINUTE)
    with world.env._bot_scope():
        await servers.joined(world.bot.context(), world.guild.id)
    await world.wait(1)
    assert times_in(poster) == [pytest.approx(ends + 5 * MINUTE, abs=1)]


async def test_a_restart_before_the_players_are_let_in_brings_one_board_in_the_same_thread(world):
    people = [world.alice, world.bob]
    world.env.inject_error("PUT", "/channels/*/thread-members/*", status=503, code=0)
    poster = await run_up(world, people)
    assert refused(await world.click(world.bob, poster, "My board"), "on its way")
    await world.restart(downtime=HOUR)
    ((game, _, _),), (thread,) = running(world, people), threads(world)
    assert (game.channel_id, len(pings(world))) == (thread.id, 1)


async def test_a_start_time_starts_it_unless_too_few_have_joined(world):
    people = [world.alice, world.bob]
    poster = await sign_up(world, people, start="20m", rated=False)
    assert times_in(poster) == [world.now() // 1000 + 20 * MINUTE]
    empty = await world.slash(world.carol, "tournament", world.guild.create_text_channel("other"), start="5")
    await world.restart(downtime=10 * MINUTE)
    await world.wait(10 * MINUTE + 1)
    ((game, _, _),) = running(world, people)
    assert ("Casual" in game.text, "Too few had joined" in empty.text) == (True, True)


async def test_impossible_options_are_refused_with_the_reason(world):
    for options, reason in [
        ({"format": "arena", "clock": "1d"}, "needs a live clock"),
        ({"format": "knockout", "rounds": 3}, "Only a Swiss"),
        ({"format": "swiss", "minutes": 30}, "Only an arena"),
        ({"rounds": 0}, "1 to 15 rounds"),
        ({"minutes": 181}, "5 to 180 minutes"),
        ({"rules": "orlin", "rated": True}, "standard rules"),
        ({"start": "19:30"}, "needs its zone"),
        ({"start": "<t:0>"}, "in the future"),
        ({"start": "31d"}, "within 30 days"),
        ({"title": "x" * 61}, "at most 60"),
    ]:
        assert refused(await world.slash(world.alice, "tournament", **options), reason)
    assert world.query("SELECT * FROM tournaments") == []


async def test_a_manager_removes_a_player_and_ends_the_event_early(world):
    people, manager = crowd(world, 4), staff(world, MANAGER)
    poster = await run_up(world, people, format="swiss")
    (game, x, o), (other, winner, loser) = running(world, people)
    await world.play(game, "55 51 15 52", x, o)
    assert refused(await world.click(people[1], poster, "Manage"), "Only the organiser")
    question = await world.choose(manager, await world.click(manager, poster, "Manage"), "tremove", str(o.id))
    assert "Resign" in game.labels
    await world.click(manager, question, "Remove")
    assert (world.query("SELECT * FROM ratings"), "(forfeit)" in poster.text) == ([], True)
    assert f"{x.name} (X) wins by forfeit.** {o.name} was removed" in game.text
    assert ("Not rated" in game.text, "Rated" in game.text) == (True, False)
    assert "**Won by forfeit**" in (await world.slash(x, "history")).text
    assert refused(await world.click(o, poster, "Join"), "You were removed")

    await world.resign(loser, other)
    ((last, _, _),) = running(world, people)
    question = await confirmed(world, manager, poster, "Manage", "End early")
    assert "Resign" in last.labels
    await world.click(manager, question, "End early")
    assert ("no result" in last.text, "ended early" in poster.text) == (True, True)
    assert poster.alt_text.endswith(f"–. (left) {o.name}, Points 0")
    assert sorted(world.query("SELECT user_id FROM titles")) == sorted([(x.id,), (winner.id,)])


async def test_titles_and_names_stay_text_and_the_csv_has_results_and_games(world):
    people = sly, bob = world.member("sly", nick="=SUM(1)*x*"), world.bob
    poster = await run_up(world, people, title="@everyone\n[a](b) `/play`")
    assert poster.text.startswith("### @\u200beveryone \\[a\\]\\(b\\) \\`\\/play\\`\n")
    assert "=SUM\\(1\\)\\*x\\*" in poster.text
    ((game, x, o),) = running(world, people)
    await world.play(game, "55 51", x, o)
    await world.resign(bob, game)
    results, (played,) = sheets(await world.click(world.carol, poster, "CSV"))
    assert [(row["place"], row["name"], row["points"], row["status"]) for row in results] == [
        ("1", "'=SUM(1)*x*", "1", "winner"),
        ("2", "bob", "0", ""),
    ]
    assert (played["winner"], played["how"], played["moves"]) == ("XO"[o is sly], "resigned", "'55 51")

    await confirmed(world, sly, await world.slash(sly, "forgetme"), "Erase my data")
    assert world.query("SELECT title FROM tournaments") == [(None,)]


async def test_the_command_gives_the_standings_in_a_games_thread_and_just_after_the_end(world):
    people = [world.alice, world.bob]
    await run_up(world, people)
    ((game, x, o),) = running(world, people)
    (thread,) = threads(world)
    result = world._send(
        x,
        thread.id,
        2,
        {"id": str(world.bot.sender.command_ids["tournament"]), "name": "tournament", "type": 1},
    )
    await world.env.settle()
    assert (world.answer(result).private, world.answer(result).alt_text[:9]) == (True, "Standings")
    await world.resign(o, game)
    answer = await world.slash(world.carol, "tournament")
    assert (answer.private, answer.alt_text.startswith(f"Final standings; 1. {x.name}")) == (True, True)
    assert "Join" in (await world.click(world.carol, answer, "New tournament")).labels


async def test_the_largest_event_fits_in_its_messages(world):
    people = crowd(world, 128, nick="*" * 32)
    with world.shaped(guild_locale="nl"):
        poster = await world.slash(people[0], "tournament", title="*" * 60, rules="orlin", start="1h")
    entrants = str([{"user_id": who.id} for who in people[1:]]).replace("'", '"')
    world.query("UPDATE tournaments SET entrants = ?", entrants)
    ((server_id,),) = world.query("SELECT server_id FROM tournaments")
    names = ", ".join(f"({server_id}, {who.id}, '{'*' * 32}', '{'u' * 32}')" for who in people[1:])
    world.query(f"INSERT INTO names VALUES {names}")
    await world.late_click(people[0], poster, "uttt:tjoin:1")
    listed = re.search(r"\*\*128 spelers:\*\* (.*), …", poster.text)[1].split(", ")
    assert (set(listed), len(listed) > 40) == ({"\\*" * 32}, True)
    assert refused(await world.late_click(world.alice, poster, "uttt:tjoin:1"), "is full")
    # Nobody is let into a thread, which spares the test from drawing 64 boards.
    world.env.inject_error("PUT", "/channels/*/thread-members/*", status=503, code=0, times=None)
    await world.late_click(people[0], poster, "uttt:tstart:1")
    homes = world.query("SELECT channel_id FROM matches")
    assert (len(homes), {home for (home,) in homes}) == (64, {thread.id for thread in threads(world)})
    assert len(threads(world)) == 40
    assert "6 / 6" in (await world.late_click(people[0], poster, "uttt:tmanage:1:6")).labels
    rounds = await world.late_click(people[0], poster, "uttt:trounds:1:4")
    assert rounds.text.count("\\*" * 32) == 33
    await world.late_click(people[0], rounds, "uttt:tended:1")
    assert (len(poster.files), len(world.messages())) == (4, 1)


async def test_deleting_the_only_allowed_channel_keeps_the_limit(world):
    manager, only = staff(world, MANAGER), world.guild.create_text_channel("only")
    await world.choose(manager, await world.slash(manager, "settings"), "channels", only)
    world.env.backend.delete_channel(only.id)
    await world.env.settle()
    settings = await world.slash(manager, "settings")
    assert refused(await world.slash(world.alice, "tournament"), "A manager can choose other channels")
    await world.click(manager, settings, "Any channel")
    assert "Join" in (await world.slash(world.alice, "tournament")).labels
