"""A database that is damaged, restored, another application's, or closed to writes."""

import shutil

import pytest
from sqlalchemy.exc import OperationalError

from bot.errors import StartupError
from bot.storage import locks
from bot.storage.database import Database
from tests.bot.world import DAY, HOUR, MINUTE, refused


@pytest.mark.sweep
@pytest.mark.parametrize(
    "damage",
    [
        "moves = '55 55'",
        "kind = 'chess'",
        "rules = 'none'",
        "clock = '2d'",
        "status = 'running', offer = 'tea'",
    ],
)
async def test_a_damaged_game_is_named_and_set_aside_and_the_rest_go_on(world, logged_errors, damage):
    broken = await world.start(clock="1h")
    sound = await world.under_way(world.carol, world.member("dave"), clock="6h")
    await world.stop()
    world.query(f"UPDATE matches SET {damage}, look = look + 1, retry_at = 1 WHERE id = 1")
    await world.restart()
    assert refused(await world.click(world.alice, broken, "5"), "set aside")
    assert refused(await world.slash(world.alice, "games"), "no running games")
    await world.tap(world.alice, await world.start(), "55")
    await world.wait(6 * HOUR)
    assert "ran out of time" in sound.text
    assert [record.getMessage().partition(":")[0] for record in logged_errors] == [
        "The stored match 1 is damaged, and is set aside"
    ]
    assert world.query("SELECT status, due_at, retry_at FROM matches WHERE id = 1") == [
        ("running", None, None)
    ]
    logged_errors.clear()


@pytest.mark.sqlite
@pytest.mark.parametrize("damage", ["format = 'ladder'", "entrants = '[{'", "pairings = '[{\"y\": 1}]'"])
async def test_a_damaged_tournament_does_not_block_its_channel(world, logged_errors, damage):
    await world.slash(world.alice, "tournament")
    world.query(f"UPDATE tournaments SET {damage}")
    again = await world.slash(world.bob, "tournament")
    await world.wait(7 * DAY)
    assert "expired" in again.text
    assert "tournament 1 is damaged" in logged_errors.pop().getMessage()


async def test_while_writes_fail_there_is_one_answer_and_reading_works(world, monkeypatch, logged_errors):
    async def broken(*_):
        raise OperationalError("BEGIN", {}, OSError("disk is full"))

    game = await world.start()
    with monkeypatch.context() as patch:
        patch.setattr(locks, "begin_writing", broken)
        for name, options, expected in [
            ("move", {"move": "55"}, "wrong on my side"),
            ("rules", {}, "How to play"),
            ("games", {}, str(game.id)),
            ("leaderboard", {}, "No rated games"),
            ("move", {"move": "55"}, "wrong on my side"),
        ]:
            result = await world.alice.slash(world.channel, name, **options)
            assert (expected in world.answer(result).text, result.followups) == (True, []), name
        assert (await world.carol.slash(world.channel, "learn")).followups == []
    logged_errors.clear()
    await world.tap(world.alice, game, "55")
    assert world.moves() == "55"


@pytest.mark.sqlite
@pytest.mark.parametrize("same_server", [False, True])
async def test_a_game_that_a_restore_lost_does_not_show_the_one_that_took_its_id(
    world, tmp_path, same_server
):
    guild = world.guild if same_server else world.env.create_guild("Other")
    strangers = [world.member(name, guild) for name in ("dave", "erin")]
    world.query("VACUUM INTO ?", str(backup := tmp_path / "backup"))
    lost = await world.start()
    before = lost.text
    await world.stop()
    shutil.copy(backup, world.database)
    await world.restart(downtime=MINUTE)
    await world.start(*strangers, guild.create_text_channel("theirs"))
    assert world.query("SELECT id FROM matches") == [(1,)]
    for label in ("5", "Draw", "Abort"):
        assert refused(await world.click(world.alice, lost, label), "That game is no longer stored.")
    assert lost.text == before


async def test_another_application_is_refused_until_it_adopts_the_database(world):
    await world.start()
    await world.stop()
    owner, before = world.bot.application_id, world.query("SELECT * FROM notes ORDER BY name")
    db = Database(world.database)
    with pytest.raises(StartupError, match=rf"application {owner}, .* of 42\. .*`uttt run --adopt`"):
        await db.open(42)
    assert world.query("SELECT * FROM notes ORDER BY name") == before
    await db.open(42, adopt=True)
    await db.open(42)
    with pytest.raises(StartupError, match="application 42"):
        await db.open(owner)
    await db.close()
