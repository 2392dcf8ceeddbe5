"""A database of every released format still opens. `STORE_FORMAT=1 pytest` on this file stores today's."""

import os
import shutil
from pathlib import Path

import pytest

from bot.features.leaderboard.service import standings
from bot.features.leaderboard.service.stats import stats_of
from bot.features.puzzles.model import Mode
from bot.features.puzzles.queries import Solvers
from bot.model.match import Match
from bot.model.people import Person
from bot.model.tournament import Tournament
from bot.service import items
from bot.service.announcements import STARTING
from bot.service.context import Origin, Request
from bot.service.games import moves
from bot.settings import Settings
from bot.storage import migrations
from bot.storage.database import Database
from bot.storage.schema import metadata
from tests.bot.databases import query
from tests.bot.league import MANAGER, honours_of, moderate, quick_game, staff
from tests.bot.script import script_the_ai, win
from tests.bot.world import DAY
from uttt import Move

HERE = Path(__file__).parent
pytestmark = pytest.mark.sqlite


async def fill_the_leaderboards_tables(world):
    """This has a server of its own. The month ends before any other game times out."""
    world.guild = world.env.create_guild("League")
    world.channel = world.guild.create_text_channel("games")
    champion, leaver, manager = world.member("champion"), world.member("leaver"), staff(world, MANAGER)
    await world.choose(manager, await honours_of(world, manager), "role", world.guild.create_role("Champion"))
    await world.choose(manager, await world.slash(manager, "settings"), "dailypost", world.channel)
    await world.click(champion, world.messages()[-1], "Today's puzzle")
    await world.slash(champion, "play", vote="1d")
    await quick_game(world, champion, leaver)
    await moderate(world, manager, world.member("cheat"), "Bar")
    world.guild.remove_member(leaver)
    await world.wait(DAY // 2)


async def test_todays_format_is_stored_with_something_in_every_table(world, monkeypatch):
    stored = HERE / f"format-{migrations.formats()[0]}.sqlite"
    if os.environ.get("STORE_FORMAT"):
        await world.wait(31 * DAY - DAY // 4)
        await world.win(world.alice, world.bob)
        await world.tap(world.alice, await world.start(clock="1d"), "55")
        channel = world.guild.create_text_channel("ai")
        await world.resign(world.bob, await world.slash(world.bob, "play", channel, level="easy"))
        poster = await world.slash(world.alice, "tournament")
        for who in (world.alice, world.carol):
            await world.click(who, poster, "Join")
        await world.click(world.alice, poster, "Start")
        await world.slash(world.bob, "puzzle", mode="daily")
        preferences = await world.slash(world.bob, "preferences")
        await world.choose(world.bob, preferences, "blockall", "1")
        await world.click(world.bob, preferences, "Remind me daily")
        await world.slash(world.carol, "review", record="11 12")
        await world.tap(world.alice, await world.slash(world.alice, "learn"), "53")
        await win(world, world.carol, script_the_ai(monkeypatch))
        progress = await world.click(world.carol, await world.slash(world.carol, "help"), "My progress")
        await world.click(world.carol, progress, "Show it in the hall of fame")
        await fill_the_leaderboards_tables(world)
        with world.env._bot_scope():
            await world.bot.on_guild_join(world.bot.guilds[0])
        await world.stop()
        stored.unlink(missing_ok=True)  # an earlier try may have left a table empty
        world.query("VACUUM INTO ?", str(stored))
    empty = [name for name in metadata.tables if not query(stored, f"SELECT * FROM {name}")]
    assert empty == [], "add steps above that fill these tables, and store the format again"


@pytest.mark.sweep
@pytest.mark.parametrize("format_", migrations.formats())
async def test_a_stored_database_opens_whole_and_plays_on(format_, database):
    shutil.copy(HERE / f"format-{format_}.sqlite", database)
    sql = "SELECT guild_id, channel_id, o_id, created_at FROM matches WHERE id = 2"
    ((guild_id, channel_id, bob, now),) = query(database, sql)
    db = Database(database)
    await db.open()
    origin = Origin(channel_id=channel_id, guild_id=guild_id, server_id=guild_id)
    request = Request(db, Settings(), "test", now, Person(bob, "bob", "bob"), origin)

    table = await standings.leaderboard(request, "all", 1)
    assert [(table.names[row.rating.user_id].display_name, row.rating.points) for row in table.rows] == [
        ("alice", 1010),
        ("bob", 990),
    ]
    assert (await stats_of(request, None)).against_ai == {"easy": {0: 1}}
    assert [pairing.match_id for pairing in (await items.latest(request, Tournament, 1)).current] == [4]
    async with db.read() as tx:
        assert (await Solvers(tx).attempt(bob, Mode.DAILY)).revision == 1
    await moves.move(request, 2, 2, Move(5, 1))
    assert (await items.latest(request, Match, 2)).moves == "55 51"
    await db.close()


async def test_an_upgrade_keeps_a_reminders_dm_and_reminds_of_an_event_that_is_set(database):
    shutil.copy(HERE / "format-0010.sqlite", database)
    reminded = query(database, "SELECT user_id, channel_id FROM reminders")
    query(database, "UPDATE tournaments SET stage = 'sign_up', created_at = 0, starts_at = 7200000")
    await (db := Database(database)).open()
    await db.close()
    assert query(database, "SELECT user_id, channel_id FROM dm_channels") == reminded != []
    assert query(database, "SELECT subject, due_at FROM chores WHERE kind = ?", STARTING) == [("1", 6300000)]
