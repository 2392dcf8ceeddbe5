import json
import sqlite3
from contextlib import closing
from io import BytesIO
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from bot.features.people.queries import Erasure
from bot.storage.engines import DatabaseError
from bot.storage.schema import metadata
from tests.bot.events import confirmed, everywhere, run_up, running
from tests.bot.league import MANAGER, forget, games_of, moderate, staff
from tests.bot.world import DAY, HOUR, MINUTE, refused


def tables_holding(world, number):
    tables = metadata.tables
    return {table for table in tables if str(number) in repr(world.query(f"SELECT * FROM {table}"))}


async def test_forgetme_exports_and_then_erases_leaving_opponents_whole(world):
    alice = world.member("alice2", nick='Zoë "=1+1"')
    await world.win(world.bob, alice)
    await world.slash(alice.user, "play")
    await world.choose(alice, await world.slash(alice, "preferences"), "theme", "light")
    panel = await world.slash(alice, "preferences")
    await world.choose(alice, panel, "blocked", world.member("pest"))
    await world.click(alice, panel, "Remind me daily")
    poster = await world.slash(alice, "tournament")
    for who in (alice, world.carol):
        await world.click(who, poster, "Join")
    await world.click(alice, poster, "Start")
    await world.slash(world.carol, "challenge", opponent=alice)
    running = await world.start(alice, world.bob)
    bobs_rating = world.query("SELECT * FROM ratings WHERE user_id = ?", world.bob.id)

    result = await alice.slash(world.channel, "forgetme")
    assert result.ephemeral
    data = json.loads(world.env.backend.cdn.get(result.response.attachments[0].url))
    assert data["games"][0]["moves"] == "55 51 15 52"
    assert (len(data["games"]), data["names"][0]["display_name"]) == (5, 'Zoë "=1+1"')
    assert (data["players"][0]["theme"], len(data["ratings"]), len(data["tournaments"])) == ("light", 2, 1)
    assert "matches" in tables_holding(world, alice.id)

    await world.click(alice, world.answer(result), "Erase my data")
    for trace in (alice.id, alice.user.dm_channel.id, "Zoë"):
        assert tables_holding(world, trace) == set()
    assert "A former player resigned" in running.text
    assert world.query("SELECT * FROM ratings WHERE user_id = ?", world.bob.id) == bobs_rating
    assert "Former players: 1 won, 0 drawn, 0 lost" in (await world.slash(world.bob, "stats")).text
    assert refused(await world.click(world.bob, running, "Rematch"), "has left")
    assert any("First place: carol" in shown.text for shown in world.messages())


async def test_erasing_lifts_neither_a_bar_nor_someone_elses_block(world):
    alice, bob, manager = world.alice, world.bob, staff(world, MANAGER)
    await world.win(alice, bob)
    await moderate(world, manager, alice, "Bar")
    await world.choose(bob, await world.slash(bob, "preferences"), "blocked", alice)
    assert "your id is kept" in (await world.slash(alice, "forgetme")).text
    await forget(world, alice)
    assert tables_holding(world, alice.id) == {"bars", "blocks", "rulings"}
    assert f"{manager.mention} barred this player" in (await games_of(world, manager, alice)).text
    assert refused(await world.slash(alice, "challenge", opponent=bob), "not taking challenges")
    assert "is barred" in (await world.win(alice, world.carol)).text

    await moderate(world, manager, alice, "Readmit")
    await forget(world, bob)
    await forget(world, alice)
    assert tables_holding(world, alice.id) == set()
    assert world.query("SELECT act, moderator_id FROM rulings ORDER BY id") == [
        ("bar", manager.id),
        ("readmit", manager.id),
    ]


async def leave(world):
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id)})
    await world.env.settle()


async def test_a_servers_data_is_erased_30_days_after_the_bot_leaves(world):
    await world.win(world.alice, world.bob)
    await world.start()
    await world.slash(world.carol.user, "play")
    await leave(world)
    await world.wait(DAY)
    assert world.query("SELECT reason FROM matches ORDER BY id") == [("resigned",), ("called_off",), (None,)]
    await world.wait(29 * DAY - 1)
    assert "ratings" in tables_holding(world, world.guild.id)
    await world.wait(1)
    assert tables_holding(world, world.guild.id) == set()
    assert len(world.query("SELECT * FROM matches")) == 1


async def test_coming_back_in_time_keeps_the_leaderboard(world):
    await world.win(world.alice, world.bob)
    await leave(world)
    await world.wait(29 * DAY)
    await world.restart()
    await world.wait(2 * DAY)
    assert "alice" in (await world.slash(world.bob, "leaderboard")).text


async def test_a_server_left_while_the_bot_was_down_is_noticed(world):
    await world.win(world.alice, world.bob)
    await world.stop()
    del world.env.backend.guilds[world.guild.id]
    await world.restart()
    await world.wait(30 * DAY)
    assert tables_holding(world, world.guild.id) == set()


async def test_erasing_does_not_reset_the_limit_on_pestering(world):
    for _ in range(3):
        await world.slash(world.bob, "challenge", opponent=world.carol)
        await forget(world, world.bob)
    assert refused(await world.slash(world.bob, "challenge", opponent=world.carol), "in a few hours")


@pytest.mark.sqlite
async def test_an_erased_name_is_in_none_of_the_databases_files(world, tmp_path):
    def files_with_the_name():
        return [path for path in tmp_path.glob("uttt.db*") if b"zanzibar" in path.read_bytes()]

    who = world.member("zanzibar")
    await world.win(who, world.bob)
    assert files_with_the_name()
    await forget(world, who)
    assert files_with_the_name() == []


@pytest.mark.parametrize("restart", [False, True])
async def test_games_wait_for_a_bot_that_is_added_again_within_a_day(world, restart):
    game = await world.under_way(clock="1h")
    await world.wait(HOUR / 2)
    await leave(world)
    await world.wait(20 * HOUR)
    if restart:
        await world.restart(downtime=2 * DAY)
    else:
        with world.env._bot_scope():
            world.bot.dispatch("guild_join", SimpleNamespace(id=world.guild.id, me=None))
    await world.wait(HOUR / 2 - 1)
    assert game.running
    await world.wait(1)
    assert "ran out of time" in game.text


@pytest.mark.sqlite
async def test_erasing_does_not_wait_for_a_backup_and_is_finished_after_it(world, tmp_path):
    who = world.member("zanzibar")
    await world.win(who, world.bob)
    game = await world.start(world.alice, world.carol)
    with closing(sqlite3.connect(world.database, isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM names").fetchall()
        await forget(world, who)
        await world.tap(world.alice, game, "55")
        assert any(b"zanzibar" in path.read_bytes() for path in tmp_path.glob("uttt.db*"))
    await world.wait(MINUTE)
    assert not any(b"zanzibar" in path.read_bytes() for path in tmp_path.glob("uttt.db*"))


async def test_an_export_that_is_too_large_is_packed_and_split(world):
    for _ in range(6):
        await world.resign(
            world.alice.user, await world.slash(world.alice.user, "play", side="o", level="beginner")
        )

    async def sizes_within(limit):
        with world.shaped(attachment_size_limit=limit):
            result = await world.alice.slash(world.channel, "forgetme")
        sent = [
            world.env.backend.cdn.get(file.url)
            for each in (result.response, *result.followups)
            for file in each.attachments
        ]
        assert max(map(len, sent)) <= limit
        parts = [json.loads(ZipFile(BytesIO(each)).read("my-data.json")) for each in sent]
        assert [game["id"] for part in parts for game in part["games"]] == [1, 2, 3, 4, 5, 6]
        assert "Erase my data" in world.answer(result).labels
        return [len(each) for each in sent]

    (packed,) = await sizes_within(2000)
    # How well it packs depends on the AI's moves, so the lower limit is taken from this size.
    assert len(await sizes_within(packed - 10)) > 1


async def test_erasing_is_offered_even_if_discord_refuses_the_export(world):
    await world.win(world.alice, world.bob)
    world.env.inject_error("POST", "/interactions/*", status=413, code=40005)
    world.env.inject_error("PATCH", "/webhooks/*", status=413, code=40005, times=2)
    await forget(world, world.alice)
    assert tables_holding(world, world.alice.id) == set()


async def test_erasing_does_not_let_a_removed_entrant_back_in_and_their_id_goes_with_the_event(world):
    poster = await run_up(world, [world.bob, world.carol, world.alice], format="swiss")
    manager = staff(world, MANAGER)
    panel = await world.click(manager, poster, "Manage")
    await world.choose(manager, panel, "tremove", str(world.alice.id))
    await world.click(manager, panel, "Remove")
    await forget(world, world.alice)
    assert refused(await world.click(world.alice, poster, "Join"), "You were removed")
    assert ("mod removed A former player" in poster.text, "alice" in poster.text) == (True, False)
    await confirmed(world, manager, poster, "Manage", "End early", "End early")
    assert tables_holding(world, world.alice.id) == set()


async def test_erasing_posts_nothing_about_finished_tournaments_and_their_tables_keep_a_winner(world):
    people = [world.alice, world.bob]
    poster = await run_up(world, people)
    ((game, _, _),) = running(world, people)
    await world.resign(world.bob, game)
    await world.wait(HOUR)
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083, times=None)
    before = len(everywhere(world))
    await forget(world, world.alice)
    await world.wait(HOUR)
    assert (len(everywhere(world)), tables_holding(world, world.alice.id)) == (before, set())
    assert "1. A former player" in (await world.click(world.bob, poster, "Standings")).alt_text
    assert b"A former player,,1,0,1,0,0,winner" in (await world.click(world.bob, poster, "CSV")).files[0]


async def test_an_erasure_that_a_crash_cut_short_is_finished_at_the_next_start(
    world, monkeypatch, logged_errors
):
    await world.win(world.alice, world.bob)

    async def crash(*_arguments):
        raise DatabaseError("the power is off")

    with monkeypatch.context() as patch:
        patch.setattr(Erasure, "person", crash)
        await forget(world, world.alice)
    logged_errors.clear()
    assert "ratings" in tables_holding(world, world.alice.id)
    await world.restart(downtime=MINUTE)
    assert tables_holding(world, world.alice.id) == set()
