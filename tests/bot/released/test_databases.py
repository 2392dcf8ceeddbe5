"""The bot starts on a database that a release wrote, and the buttons of that release's messages work.

Never write these files again: their worth is that an old release made them. `format-0001.sqlite` is made in
`tests/bot/storage/test_stored.py`. `in-play-0001.sqlite` was made by commit 0998136 in the `world` fixture,
with the steps below, and saved with `VACUUM INTO` after a clean stop. The ids here are copied from the
messages as they were then. Alice is X and Bob is O, unless it says otherwise.

| Game | Left as |
| --- | --- |
| 1, 2 | Alice's challenges: to anyone, with her as O, and to Carol |
| 3 | Rated, after 55 51 15 52, with Alice's offer of a draw |
| 4 | Under won=open,goal=3, after 55 51, with Bob's request to undo |
| 5 | Carol against the medium AI in a DM, after 55 51 |
| 6 | Carol playing both sides, after 55 51 |
| 7 | With a 5+5 clock, after 55 51 |
| 8 | Won by Alice against someone who then used `/forgetme` |
| 9 to 11 | A series that Alice leads by two wins, with Bob's open request for a third game |
| 12, 13 | The first round of Alice's knockout, tournament 1: Alice against Bob, and Carol against Dave |
| 14 to 24 | Dave's wins over rival-a to rival-k, which give his history and the leaderboard a second page |

Bob has also opened and joined tournament 2, and Carol has opened an endless puzzle.
"""

import shutil
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import discord
import pytest
import simcord

from bot import create_bot
from tests.bot.databases import query
from tests.bot.released.pressing import match, menu_values, offers, select
from tests.bot.world import DAY, MINUTE, Shown, World, refused

pytestmark = pytest.mark.sqlite

FIRST = Path(__file__).parents[1] / "storage" / "format-0001.sqlite"
IN_PLAY = Path(__file__).parent / "in-play-0001.sqlite"
GUILD, CHANNEL = 1456074443980800021, 1456074443980800024
PEOPLE = {
    "alice": 1456074443980800025,
    "bob": 1456074443980800026,
    "carol": 1456074443980800027,
    "dave": 1456074443980800028,
}
# This is longer than the live game has left, so that game is lost if downtime is charged.
DOWNTIME = 8 * MINUTE
LAYOUT, PRIVATE = 1 << 15, 1 << 6


@contextmanager
def given_id(env, wanted):
    """What simcord makes next gets this id."""
    with patch.object(env.backend, "snowflake", side_effect=[wanted]):
        yield


def old_message(world, channel_id, private_to=None):
    backend = world.env.backend
    stored = backend.create_message(
        channel_id,
        backend.bot_user.id,
        None,
        components=[{"type": 10, "content": "An old message."}],
        flags=LAYOUT | (PRIVATE if private_to else 0),
        interaction_metadata=private_to and {"id": "1", "type": 2, "user": user_payload(private_to)},
        broadcast=False,
    )
    return Shown(world.env, stored)


def user_payload(who):
    return {"id": str(who.id), "username": who.name, "discriminator": "0", "avatar": None}


def rebuild(world):
    """Give Discord the server, people, channels and messages that the stored database speaks of."""
    env = world.env
    world.guild = env.create_guild(id=GUILD)
    for name, user_id in PEOPLE.items():
        with given_id(env, user_id):
            user = env.create_user(name)
        setattr(world, name, world.guild.add_member(user))
    for user_id, name in query(world.database, "SELECT user_id, username FROM names"):
        if name not in PEOPLE:
            with given_id(env, user_id):
                user = env.create_user(name)
            world.guild.add_member(user)
    channels, world.old = {}, {}
    for table in ("matches", "tournaments"):
        rows = query(world.database, f"SELECT id, guild_id, channel_id, message_id FROM {table}")
        for row_id, guild_id, channel_id, message_id in rows:
            with given_id(env, channel_id):
                if guild_id is None:
                    env.backend.get_dm_channel(world.carol.id)
                elif channel_id not in channels:
                    channels[channel_id] = world.guild.create_text_channel(f"room{len(channels)}")
            with given_id(env, message_id):
                world.old[table, row_id] = old_message(world, channel_id)
    world.channel = channels[CHANNEL]


@pytest.fixture
async def world(request, environment, logged_errors, monkeypatch, database):
    """The bot on a copy of the stored file. `world.old` has each game's and tournament's message."""
    shutil.copy(request.param, database)
    for name, value in {"THINK_MS": 20, "TABLE_MB": 1, "HEARTBEAT_SECONDS": 60, "DATABASE": database}.items():
        monkeypatch.setenv(f"UTTT_{name}", str(value))
    # A bot that started without its server would stop the games there, so a blank client goes first.
    env = simcord.Env(discord.Client(intents=discord.Intents(guilds=True)), settle_timeout=60)
    await env.start()
    # Ids hold their time, so from now on none can equal a stored one, and all are later.
    env.backend.advance_clock(DOWNTIME)
    world = World(env, database)
    rebuild(world)
    await env.restart_bot(create_bot())
    yield world
    await world.stop()
    await env.shutdown()
    env.raise_errors()


def stored(file):
    return pytest.mark.parametrize("world", [file], ids=[file.stem], indirect=True)


async def on_game(world, who, match_id, custom_id):
    return await world.late_click(who, world.old["matches", match_id], custom_id)


async def on_tournament(world, who, tournament_id, custom_id):
    return await world.late_click(who, world.old["tournaments", tournament_id], custom_id)


async def in_private(world, who, custom_id):
    return await world.late_click(who, old_message(world, CHANNEL, who), custom_id)


async def confirm(world, who, question, custom_id):
    assert question.buttons, "a refusal came in place of the question"
    await world.late_click(who, question, custom_id)


@stored(FIRST)
async def test_games_and_their_rematches_go_on(world):
    alice, bob = world.alice, world.bob
    await on_game(world, bob, 2, "uttt:move:2:2:51")
    assert world.moves(2) == "55 51"
    assert offers(world.old["matches", 2], 15), "the old message is the one that is redrawn"

    await on_game(world, bob, 3, "uttt:rematch:3")
    assert match(world, 5, "status, level, x_id, o_id") == ("running", "easy", None, bob.id)
    assert len(world.moves(5).split()) == 1

    assert "Moves: 55 51 15 52" in (await on_game(world, bob, 1, "uttt:export:XDYw:X")).files[0].decode()
    table = (await world.slash(alice, "leaderboard")).text
    assert table.index("alice") < table.index("bob")

    await confirm(world, bob, await on_game(world, bob, 2, "uttt:resign:2"), "uttt:resigned:2")
    await on_game(world, alice, 1, "uttt:rematch:1")
    await on_game(world, bob, 1, "uttt:rematch:1")
    columns = "status, rated, x_id, o_id, x_series, o_series"
    assert match(world, 6, columns) == ("running", True, bob.id, alice.id, 0, 2)


@stored(FIRST)
async def test_a_tournament_a_puzzle_and_a_review_go_on(world):
    alice, bob, carol = world.alice, world.bob, world.carol
    await on_game(world, alice, 4, "uttt:pick:4:1:5")
    assert offers(world.old["matches", 4], 55)
    await on_game(world, alice, 4, "uttt:move:4:1:55")
    assert world.moves(4) == "55"
    await confirm(world, carol, await on_tournament(world, carol, 1, "uttt:tquit:1"), "uttt:tleft:1")
    assert match(world, 4, "status, winner") == ("finished", "X")
    assert world.query("SELECT stage FROM tournaments") == [("finished",)]

    await in_private(world, bob, "uttt:pmove:daily:1:52")
    ((slips, moves),) = world.query("SELECT slips, moves FROM attempts")
    assert (slips, moves.split()[:1]) == (0, ["52"])
    assert "Menu" in (await in_private(world, carol, "uttt:step:OA:2:2")).labels


@stored(FIRST)
async def test_a_stored_deadline_still_fires(world):
    await world.wait(DAY - MINUTE)
    assert match(world, 2, "status") == ("running",)
    await world.wait(2 * MINUTE)
    assert match(world, 2, "status, reason, winner") == ("finished", "timeout", "X")


@stored(IN_PLAY)
async def test_open_challenges_offers_and_series_are_answered(world):
    alice, bob, carol = world.alice, world.bob, world.carol
    await on_game(world, carol, 1, "uttt:accept:1")
    assert match(world, 1, "status, x_id, o_id") == ("running", carol.id, alice.id)
    await on_game(world, carol, 2, "uttt:decline:2")
    assert match(world, 2, "status, reason") == ("unplayed", "declined")

    await on_game(world, bob, 3, "uttt:answer:3:1:1")
    assert match(world, 3, "status, reason") == ("finished", "agreed")
    draws = world.query("SELECT user_id FROM ratings WHERE season = 'all' AND draws = 1 ORDER BY user_id")
    assert draws == [(alice.id,), (bob.id,)]
    await on_game(world, alice, 4, "uttt:answer:4:1:1")
    assert match(world, 4, "rules, moves") == ("won=open,goal=3", "55")

    assert refused(await on_game(world, alice, 8, "uttt:rematch:8"), "opponent")
    assert match(world, 8, "rematch_id") == (None,)
    await on_game(world, alice, 11, "uttt:accept:11")
    assert match(world, 11, "status, x_id, x_series, o_series") == ("running", alice.id, 4, 0)


@stored(IN_PLAY)
async def test_ai_solo_and_live_games_go_on(world):
    await on_game(world, world.carol, 5, "uttt:move:5:3:11")
    assert world.moves(5).startswith("55 51 11 1")
    await on_game(world, world.carol, 6, "uttt:offer:6:3:takeback")
    assert world.moves(6) == "55"

    await on_game(world, world.alice, 7, "uttt:move:7:3:11")
    await world.wait(4 * MINUTE)
    assert match(world, 7, "status, moves") == ("running", "55 51 11")
    await world.wait(2 * MINUTE)
    assert match(world, 7, "status, reason, winner") == ("finished", "timeout", "X")


@stored(IN_PLAY)
async def test_a_knockout_reaches_its_final_and_a_sign_up_starts(world):
    alice, bob, carol, dave = world.alice, world.bob, world.carol, world.dave
    await confirm(world, bob, await on_game(world, bob, 12, "uttt:resign:12"), "uttt:resigned:12")
    await confirm(world, carol, await on_game(world, carol, 13, "uttt:resign:13"), "uttt:resigned:13")
    assert match(world, 25, "status, tournament_id") == ("running", 1)
    assert set(match(world, 25, "x_id, o_id")) == {alice.id, dave.id}

    await on_tournament(world, carol, 2, "uttt:tjoin:2")
    await on_tournament(world, bob, 2, "uttt:tstart:2")
    assert match(world, 26, "status, tournament_id, clock") == ("running", 2, "3d")
    assert set(match(world, 26, "x_id, o_id")) == {bob.id, carol.id}


@stored(IN_PLAY)
async def test_second_pages_and_an_endless_puzzle_open(world):
    dave, table = world.dave, old_message(world, CHANNEL)
    pages = []
    for page in (1, 2):
        await world.late_click(dave, table, f"uttt:page:1456074443980800028:all:{page}")
        pages.append([letter for letter in "abcdefghijk" if f"rival-{letter}" in table.text])
    assert all(pages)
    assert sorted(pages[0] + pages[1]) == list("abcdefghijk")

    assert "14" not in menu_values(await in_private(world, dave, "uttt:history:1"))
    history = await in_private(world, dave, "uttt:history:2")
    assert "14" in menu_values(history)
    assert "resigned" in (await select(world, dave, history, "uttt:past", "14")).text

    await in_private(world, world.carol, "uttt:pmove:endless:1:31")
    assert world.query("SELECT state, slips FROM attempts") == [("solved", 0)]
