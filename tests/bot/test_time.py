import re
from datetime import timedelta

import discord
import pytest
from sqlalchemy.exc import OperationalError

from bot.storage import locks
from tests.bot.world import DAY, HOUR, MINUTE, refused


def seconds_left(world, shown):
    return int(re.search(r"<t:(\d+):R>", shown.text)[1]) - world.env.now().timestamp()


async def test_an_idle_game_gets_one_reminder_and_is_lost_once_after_a_week(world):
    game = await world.start()
    await world.play(game, "55 51 15 52 25")
    await world.wait(6 * DAY - 1)
    assert "unless you move" not in world.notices()[0].text
    await world.wait(1)
    (reminder,) = world.notices()
    assert "unless you move" in reminder.text
    assert (reminder.pings, seconds_left(world, reminder), seconds_left(world, game)) == (
        [world.bob.id],
        DAY,
        DAY,
    )
    await world.restart()
    await world.wait(DAY - 1)
    assert [shown.id for shown in world.notices()] == [reminder.id]
    await world.wait(1)
    assert "bob ran out of time" in game.text
    assert game.picture.size == (720, 720)
    assert ["is over" in shown.text for shown in world.notices()] == [True]
    await world.restart()
    await world.wait(8 * DAY)
    assert world.query("SELECT user_id, half_points FROM results ORDER BY id") == [
        (world.alice.id, 2),
        (world.bob.id, 0),
    ]


@pytest.mark.settings(idle_days=0.5)
async def test_the_host_sets_the_idle_time_and_the_ai_wins_an_abandoned_game(world):
    game = await world.slash(world.alice, "play")
    for _ in range(3):
        await world.click(world.alice, game, game.enabled[0])
    await world.wait(HOUR)
    assert world.notices() == []
    await world.wait(11 * HOUR)
    assert "The AI (O) wins" in game.text


async def test_a_live_clock_charges_each_side_and_adds_the_increment(world):
    game = await world.start(clock="3+2")
    assert seconds_left(world, game) == 180
    await world.wait(50)
    await world.tap(world.alice, game, "55")
    assert "alice · **2:12**" in game.text
    await world.wait(10)
    await world.tap(world.bob, game, "51")
    assert (seconds_left(world, game), "bob · **2:52**" in game.text) == (132, True)
    await world.wait(131)
    assert game.running
    await world.wait(1)
    assert "alice ran out of time" in game.text


async def test_a_live_clock_starts_when_the_board_is_shown(world):
    game = await world.start(clock="3+2")
    await world.click(world.alice, game, "5")
    world.env.inject_error("*", "*", status=503, times=None)
    await world.alice.click(game.message, label="5")
    await world.wait(10 * MINUTE)
    assert world.query("SELECT status, moves FROM matches") == [("running", "55")]
    world.env.backend.faults.clear()
    while "bob to move" not in game.text:
        await world.wait(MINUTE)
    assert 120 <= seconds_left(world, game) <= 180


async def test_a_click_counts_when_it_arrives_however_long_the_database_takes(world):
    game = await world.start(clock="3+2")
    await world.click(world.alice, game, "5")
    await world.wait(179)
    async with world.bot.db.write(None):
        click = world.send_click(world.alice, game, game.id_of("5"))
        await world.until_answered(click)
        world.env.backend.advance_clock(5)
    await world.env.settle()
    assert world.query("SELECT status, moves, x_bank FROM matches") == [("running", "55", 3000)]


async def test_a_click_after_the_deadline_is_too_late_even_before_the_timer_has_fired(world):
    game = await world.under_way(clock="1h")
    await world.wait(HOUR - 1)
    world.env.backend.advance_clock(2)
    answer = await world.click(world.alice, game, "5")
    assert refused(answer, "is over")
    assert (world.moves(), "ran out of time" in game.text) == ("55 51", True)


async def test_a_correspondence_clock_starts_afresh_each_move(world):
    game = await world.start(clock="1d")
    await world.wait(20 * HOUR)
    await world.tap(world.alice, game, "55")
    assert seconds_left(world, game) == DAY
    await world.wait(DAY)
    assert "bob ran out of time" in game.text


@pytest.mark.parametrize(("clock", "allowed"), [("3+2", 180), ("1h", HOUR)])
async def test_downtime_is_charged_to_nobody(world, clock, allowed):
    game = await (world.under_way if clock == "1h" else world.start)(clock=clock)
    await world.wait(70)
    await world.restart(downtime=3 * allowed)
    assert seconds_left(world, game) == allowed - 70
    await world.wait(allowed - 71)
    assert game.running
    await world.wait(1)
    assert ("ran out of time" if clock == "1h" else "was aborted") in game.text


async def test_after_a_crash_the_last_heartbeat_bounds_what_is_refunded(world):
    game = await world.start(clock="10+5")
    await world.wait(200)
    ((heartbeat,),) = world.query("SELECT alive_at FROM shards")
    await world.stop()
    world.query("UPDATE shards SET alive_at = ?", heartbeat)  # as a crash leaves it
    await world.restart(downtime=5 * MINUTE)
    assert 400 <= seconds_left(world, game) <= 460


async def test_no_deadline_passes_while_the_gateway_is_down(world):
    game = await world.start(clock="3+2")
    await world.wait(30)
    with world.env._bot_scope():
        world.bot.dispatch("shard_disconnect", 0)
    await world.wait(9 * MINUTE)
    await world.tap(world.alice, game, "55")
    assert "alice · **2:32**" in game.text


async def test_a_player_who_has_not_answered_is_pinged_once_until_they_move(world):
    game = await world.start()
    await world.tap(world.alice, game, "55")
    await world.wait(10 * MINUTE - 1)
    assert world.notices() == []
    await world.wait(1)
    await world.restart()
    await world.wait(DAY)
    (notice,) = world.notices()
    assert notice.pings == [world.bob.id]
    assert notice.text.startswith(f"{world.bob.mention} alice played 55")
    assert (notice.files, notice.labels) == (game.files, [*"123456789", "Open the game"])
    await world.tap(world.bob, game, "51")
    assert world.notices() == []


async def test_notices_can_come_by_dm_or_not_at_all(world):
    await world.choose(world.alice, await world.slash(world.alice, "preferences"), "notices", "dm")
    await world.choose(world.bob, await world.slash(world.bob, "preferences"), "notices", "off")
    game = await world.start()
    await world.wait(HOUR)
    direct = world.alice.user.dm_channel
    assert (len(world.messages(direct)), world.notices()) == (1, [])
    await world.tap(world.alice, game, "55")
    await world.wait(6.5 * DAY)
    assert world.messages(direct) + world.messages(world.bob.user.dm_channel) + world.notices() == []


async def test_with_closed_dms_the_notice_comes_in_the_channel(world):
    await world.choose(world.alice, await world.slash(world.alice, "preferences"), "notices", "dm")
    await world.start()
    world.env.inject_error(
        "POST", f"/channels/{world.alice.user.dm_channel.id}/messages", status=403, code=50007
    )
    await world.wait(HOUR)
    assert [notice.pings for notice in world.notices()] == [[world.alice.id]]


async def test_games_lists_those_that_await_a_move_first(world):
    assert refused(await world.slash(world.alice, "games"), "no running games")
    theirs = await world.start()
    await world.tap(world.alice, theirs, "55")
    mine = await world.slash(world.alice.user, "play")
    listed = (await world.slash(world.alice, "games")).text.splitlines()
    assert [str(mine.id) in listed[1], str(theirs.id) in listed[2]] == [True, True]
    assert ["Your move" in listed[1], "Their move" in listed[2]] == [True, True]


@pytest.mark.sweep
@pytest.mark.parametrize(
    "error", [OperationalError("BEGIN", {}, OSError("disk is full")), FileNotFoundError(), TimeoutError()]
)
async def test_no_clock_runs_while_the_database_takes_no_moves(world, monkeypatch, logged_errors, error):
    async def broken(*_):
        raise error

    game = await world.start(clock="3+2")
    await world.wait(30)
    with monkeypatch.context() as patch:
        patch.setattr(locks, "begin_writing", broken)
        assert refused(await world.slash(world.alice, "move", move="55"), "wrong on my side")
        await world.wait(5 * MINUTE)
    logged_errors.clear()
    await world.wait(10)
    # The clock has gone on from where it stood, at some time in those ten seconds.
    assert ("alice · **2:30**" in game.text, 140 <= seconds_left(world, game) <= 150) == (True, True)


@pytest.mark.settings(shards=2)
async def test_one_shards_outage_stops_its_clocks_alone(world):
    shard = world.bot.own_shards().shard_of(world.guild.id)
    other = world.env.create_guild("Other", shard_id=1 - shard)
    pair = [world.member(name, other) for name in ("dave", "erin")]
    cut_off, going_on = (
        await world.start(clock="3+2"),
        await world.start(*pair, other.create_text_channel("games"), clock="3+2"),
    )
    with world.env._bot_scope():
        world.bot.dispatch("shard_disconnect", shard)
    await world.wait(5 * MINUTE)
    with world.env._bot_scope():
        world.bot.dispatch("shard_resumed", shard)
    await world.env.settle()
    assert (seconds_left(world, cut_off), "ran out of time" in going_on.text) == (180, True)


async def test_a_suspended_machine_charges_nobody(world):
    game = await world.start(clock="3+2")
    world.env.backend.advance_clock(HOUR)
    await world.tap(world.alice, game, "55")
    assert "alice · **3:02**" in game.text


async def test_a_notice_does_not_edit_a_slow_games_message(world):
    await world.start(clock="1d")
    await world.wait(MINUTE)
    before = len(world.env.http_requests)
    await world.wait(HOUR)
    assert [request.method for request in world.env.http_requests[before:]] == ["POST"]


@pytest.mark.parametrize("thought", [0, 78, 165])
async def test_a_live_games_deleted_board_comes_back_with_the_time_that_it_had(world, thought):
    game = await world.start(clock="3+2")
    await world.wait(thought)
    world.env.backend.delete_message(game.channel_id, game.id)
    await world.wait(10 - thought % 10)
    (again,) = world.boards()
    assert 0 <= seconds_left(world, again) - (180 - thought) < 10


async def test_a_board_that_is_deleted_after_a_restart_comes_back_though_no_token_reaches_it(world):
    game = await world.start(clock="5+5")
    await world.restart(downtime=30)
    await world.wait(70)
    world.env.backend.delete_message(game.channel_id, game.id)
    await world.wait(MINUTE)
    (again,) = world.boards()
    assert 220 <= seconds_left(world, again) <= 240


async def test_after_a_long_outage_the_mover_of_a_live_game_is_called_back_in_time(world):
    game = await world.start(clock="3+2")
    await world.wait(100)
    (before,) = world.notices()
    await world.restart(downtime=HOUR)
    (after,) = world.notices()
    assert (after.id != before.id, after.pings) == (True, [world.alice.id])
    assert seconds_left(world, game) == 80 + 5 * MINUTE
    await world.wait(5 * MINUTE)
    await world.tap(world.alice, game, "55")
    assert "alice · **1:22**" in game.text


@pytest.mark.parametrize("side", ["x", "o"])
async def test_a_challenger_who_has_long_waited_is_pinged_as_their_live_clock_starts(world, side):
    game = await world.slash(world.alice, "challenge", opponent=world.bob, side=side, clock="3+2")
    await world.wait(5 * MINUTE)
    await world.click(world.bob, game, "Accept")
    if side == "o":
        await world.tap(world.bob, game, "55")
    assert [notice.pings for notice in world.notices()] == [[world.alice.id]]


async def test_a_player_in_a_time_scramble_is_not_pinged(world):
    game = await world.start(clock="3+2")
    await world.wait(170)
    await world.play(game, "55 51")
    await world.wait(11)
    assert world.notices() == []


async def test_where_the_bot_cannot_post_the_last_reminder_comes_by_dm(world):
    with world.shaped(app_permissions="0"):
        await world.start()
    await world.wait(6 * DAY)
    (reminder,) = world.messages(world.alice.user.dm_channel)
    assert "unless you move" in reminder.text


@pytest.mark.settings(shards=1, shard_ids=0)
async def test_the_time_since_another_process_took_over_is_refunded_too(world):
    game = await world.start(clock="1d")
    await world.stop()
    world.env.backend.advance_clock(10 * HOUR)
    now = world.now()
    world.query("UPDATE shards SET holder = 'heir', alive_at = ?, adopted_at = alive_at", now)
    await world.restart()
    assert seconds_left(world, game) == DAY
    assert world.query("SELECT adopted_at FROM shards") == [(None,)]


def set_system_clock(monkeypatch, seconds):
    """Put the system's clock this far from the true time, which the monotonic clock knows nothing of."""
    true_time = discord.utils.utcnow
    monkeypatch.setattr(discord.utils, "utcnow", lambda: true_time() + timedelta(seconds=seconds))


@pytest.mark.parametrize(("jump", "lasts"), [(DAY, 20), (-HOUR, 30)])
async def test_a_jump_of_the_system_clock_costs_nobody(world, monkeypatch, jump, lasts):
    game = await world.start(clock="3+2")
    slow = await world.under_way(world.carol, world.member("dave"), clock="6h")
    await world.wait(10)
    with monkeypatch.context() as patch:
        set_system_clock(patch, jump)
        await world.wait(lasts / 2)
        await world.tap(world.alice, game, "55")
        await world.wait(lasts / 2)
    await world.tap(world.bob, game, "51")
    ((x, o),) = world.query("SELECT x_bank / 1000, o_bank / 1000 FROM matches WHERE id = 1")
    # A jump forward looks like an outage, after which the mover gets this turn's time back as well.
    assert (172 - lasts / 2 <= x <= 182, 182 - lasts / 2 <= o <= 182) == (True, True)
    assert seconds_left(world, slow) == 6 * HOUR - 10 - lasts
    await world.restart(downtime=5 * HOUR)  # later downtime is still refunded
    assert seconds_left(world, slow) == 6 * HOUR - 10 - lasts


async def test_a_machine_that_sleeps_for_hours_charges_a_slow_game_nothing(world, monkeypatch):
    game = await world.under_way(clock="6h")
    await world.wait(30 * MINUTE)
    set_system_clock(monkeypatch, 5 * HOUR)  # Linux's monotonic clock stands still in a sleep
    await world.slash(world.carol, "rules")
    await world.wait(5.5 * HOUR - 1)
    assert game.running
    await world.wait(1)
    assert "ran out of time" in game.text


@pytest.mark.settings(heartbeat_seconds=15)
async def test_a_frozen_database_is_refunded_to_a_mover_who_did_not_tap(world):
    game = await world.start(clock="3+2")
    await world.wait(160)
    begin = locks.begin_writing

    async def frozen(*arguments):
        patch.undo()
        world.env.backend.advance_clock(25)
        await begin(*arguments)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(locks, "begin_writing", frozen)
        await world.wait(10)
    await world.tap(world.alice, game, "55")
    assert world.moves() == "55"


@pytest.mark.settings(heartbeat_seconds=15)
async def test_a_freeze_that_also_holds_up_its_own_refund_is_refunded_whole(world, logged_errors):
    game = await world.start(clock="3+2")
    await world.wait(164)
    begin, attempts = locks.begin_writing, []

    async def frozen(*arguments):
        attempts.append(world.now())
        if len(attempts) == 1:
            world.env.backend.advance_clock(30)
            raise TimeoutError
        patch.undo()
        world.env.backend.advance_clock(29)
        await begin(*arguments)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(locks, "begin_writing", frozen)
        while len(attempts) < 2:
            await world.wait(1)
    logged_errors.clear()
    await world.wait(5)
    await world.tap(world.alice, game, "55")
    assert world.moves() == "55"


async def test_a_reconnection_does_not_start_the_clocks_of_a_server_that_removed_the_bot(world):
    await world.start(clock="15+10")
    for event, argument in [
        ("guild_remove", discord.Object(world.guild.id)),
        ("shard_disconnect", 0),
        ("shard_resumed", 0),
    ]:
        with world.env._bot_scope():
            world.bot.dispatch(event, argument)
        await world.wait(MINUTE)
    await world.wait(20 * MINUTE)
    assert world.query("SELECT status FROM matches") == [("running",)]


async def test_a_live_board_that_is_deleted_in_the_last_seconds_does_not_cost_the_game(world):
    game = await world.start(clock="3+2")
    await world.wait(170)
    world.env.backend.delete_message(game.channel_id, game.id)
    await world.wait(10)
    await world.tap(world.alice, world.boards()[-1], "55")
    assert world.moves() == "55"
