"""Reasons to come back: an easy first puzzle, sharing, reminders and a server's post."""

import re

import pytest

from tests.bot.league import MANAGER, staff
from tests.bot.test_puzzles import solve, standing
from tests.bot.world import DAY, HOUR, refused


def today(world):
    now = world.env.now()
    return f"{now:%b} {now.day}, {now.year}"


async def test_a_newcomer_warms_up_and_is_then_led_to_the_daily_puzzle(world):
    panel = await world.slash(world.alice, "puzzle")
    first = standing(world, world.alice, "endless")[0]
    assert (first.wins_in, first.difficulty < 700) == (1, True)
    await solve(world, world.alice, panel, "endless")
    await world.click(world.alice, panel, "Today's puzzle")
    assert "Daily puzzle" in panel.text
    assert "Daily puzzle" in (await world.slash(world.alice, "puzzle")).text


async def test_a_solve_is_shared_without_its_moves(world):
    panel = await world.slash(world.alice, "puzzle", mode="daily")
    assert refused(await world.late_click(world.alice, panel, "uttt:solved"), "Solve the daily puzzle first")
    panel = await world.slash(world.alice, "puzzle", mode="daily")
    await solve(world, world.alice, panel)
    shared = await world.click(world.alice, panel, "Share")
    assert (shared.private, shared.files, "first try" in shared.text) == (False, [], True)
    assert re.findall(r"\b\d\d\b", shared.text.replace(today(world), "")) == []
    assert "to warm up" in (await world.click(world.bob, shared, "Today's puzzle")).text
    assert "Daily puzzle" in (await world.click(world.alice, shared, "Today's puzzle")).text


async def solved(world, who):
    panel = await world.slash(who, "puzzle", mode="daily")
    await solve(world, who, panel)
    return panel


async def test_a_solve_is_posted_once_and_with_its_own_date(world):
    panel, date = await solved(world, world.alice), today(world)
    await world.wait(DAY)
    later = await solved(world, world.alice)
    assert f"{date} · Streak: 1 day" in (await world.click(world.alice, panel, "Share")).text
    assert f"{today(world)} · Streak: 2 days" in (await world.click(world.alice, later, "Share")).text
    await world.restart()
    for again in (panel.id_of("Share"), later.id_of("Share"), "uttt:solved"):
        assert refused(await world.late_click(world.alice, later, again), "solved at the first try")
    assert len(world.messages()) == 2


async def test_a_post_that_discord_refused_can_be_shared_again(world):
    panel = await solved(world, world.alice)
    world.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    world.send_click(world.alice, panel, panel.id_of("Share"))
    await world.env.settle()
    assert world.messages() == []
    assert not (await world.click(world.alice, panel, "Share")).private


async def test_sharing_in_a_dm_gives_text_to_paste_and_leaves_the_post(world):
    alice = world.alice.user
    text = await world.click(alice, await solved(world, alice), "Share")
    assert (text.private, text.labels, today(world) in text.stored.content) == (True, [], True)
    panel = await world.slash(world.alice, "puzzle", mode="daily")
    assert not (await world.click(world.alice, panel, "Share")).private


async def test_a_reminder_knows_that_the_streak_outlasted_an_outage_and_a_missed_day(world):
    await solved(world, world.alice)
    reminders = await remind(world, world.alice)
    await world.restart(downtime=3 * DAY)
    await world.wait(2 * DAY)
    assert ["Your streak is 1 day" in each.text for each in reminders()] == [True] * 3


async def remind(world, who):
    await world.click(who, await world.slash(who, "preferences"), "Remind me daily")
    (first,) = world.messages(who.user.dm_channel)
    assert "at this time each day" in first.text
    return lambda: world.messages(who.user.dm_channel)[1:]


async def test_reminders_come_once_a_day_and_stop_when_three_are_ignored(world):
    reminders = await remind(world, world.alice)
    await world.wait(DAY - 1)
    assert reminders() == []
    await world.wait(1)
    await world.restart(downtime=3 * DAY + HOUR)
    assert len(reminders()) == 2
    await world.wait(9 * DAY)
    assert ["last reminder" in each.stored.content for each in reminders()] == [False, False, True]
    assert world.query("SELECT * FROM reminders") == []


async def test_reminders_go_on_for_someone_who_plays_and_skip_a_day_that_is_done(world):
    alice, reminders = world.alice.user, await remind(world, world.alice)
    for _ in range(4):
        await world.wait(DAY)
        await world.click(alice, reminders()[-1], "Today's puzzle")
    world.query(
        "UPDATE attempts SET state = 'solved', day = day + 1"
    )  # as if done before the reminder's time
    await world.wait(DAY)
    assert (len(reminders()), len(world.query("SELECT * FROM reminders"))) == (4, 1)
    await world.click(alice, reminders()[-1], "Stop reminders")
    await world.wait(3 * DAY)
    assert len(reminders()) == 4


async def test_a_refused_reminder_is_the_last(world):
    await remind(world, world.alice)
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50007)
    await world.wait(DAY)
    assert world.query("SELECT * FROM reminders") == []


async def test_a_manager_opts_in_to_a_daily_post_and_hears_when_it_is_refused(world):
    manager = staff(world, MANAGER)
    await world.wait(DAY)
    assert world.messages() == []
    await world.choose(manager, await world.slash(manager, "settings"), "dailypost", world.channel)
    await world.restart(downtime=HOUR)
    await world.wait(DAY)
    first, second = world.messages()
    assert first.files != second.files
    assert (await world.click(world.alice, second, "Today's puzzle")).files == second.files
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await world.wait(3 * DAY)
    assert (
        len(world.messages()),
        "could not post there" in (await world.slash(manager, "settings")).text,
    ) == (2, True)


async def test_with_dms_closed_no_reminder_is_promised(world):
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50007)
    answer = await world.click(world.alice, await world.slash(world.alice, "preferences"), "Remind me daily")
    assert ("Privacy Settings" in answer.text, world.query("SELECT * FROM reminders")) == (True, [])
    assert "at this time each day" in (await world.click(world.alice, answer, "Remind me daily")).text


async def test_a_dm_that_was_closed_promises_no_reminder_either(world):
    alice = world.alice.user
    preferences = await world.slash(alice, "preferences")
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50007)
    answer = await world.click(alice, preferences, "Remind me daily")
    assert ("Privacy Settings" in answer.text, world.query("SELECT * FROM reminders")) == (True, [])
    await world.click(alice, answer, "Remind me daily")
    promises = [each for each in world.messages(alice.dm_channel) if "at this time each day" in each.text]
    assert (len(promises), len(world.query("SELECT * FROM reminders"))) == (1, 1)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("path", "status", "code"),
    [
        ("/users/@me/channels", 403, 40003),
        ("/channels/*/messages", 403, 40003),
        ("/channels/*/messages", 502, 0),
    ],
)
async def test_reminders_slow_down_while_discord_fails_and_none_is_lost(world, path, status, code):
    inboxes = [await remind(world, who) for who in (world.alice, world.bob, world.carol)]
    world.query("DELETE FROM dm_channels")  # as after an upgrade from a release that stored none
    await world.restart(downtime=DAY - 1)
    world.env.inject_error("POST", path, status=status, code=code, times=3)
    await world.wait(30)
    assert [len(inbox()) for inbox in inboxes] == [0, 0, 0]
    await world.wait(10)
    assert [len(inbox()) for inbox in inboxes] == [1, 1, 1]
    await world.restart(downtime=DAY - 60)
    world.env.inject_error("POST", "/users/@me/channels", status=403, code=40003, times=None)
    await world.wait(60)
    assert [len(inbox()) for inbox in inboxes] == [2, 2, 2]


async def test_a_daily_post_outlasts_a_passing_refusal(world):
    manager = staff(world, MANAGER)
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=2)
    await world.choose(manager, await world.slash(manager, "settings"), "dailypost", world.channel)
    await world.wait(DAY + 20)
    assert len(world.messages()) == 2


async def solve_from(world, who, post, slips=0):
    panel = await world.click(who, post, "Today's puzzle")
    world.query("UPDATE attempts SET slips = ? WHERE user_id = ?", slips, who.id)
    await solve(world, who, panel)
    await world.wait(6)


async def daily_post(world):
    manager = staff(world, MANAGER)
    await world.choose(manager, await world.slash(manager, "settings"), "dailypost", world.channel)
    return world.messages()[-1]


async def test_the_post_lists_those_who_solve_from_it_and_the_next_sums_them_up(world):
    post = await daily_post(world)
    assert "your name and tries are listed" in post.text
    await solved(world, world.carol)  # not from the post
    await solve_from(world, world.alice, post, slips=2)
    await world.restart()
    await solve_from(world, world.bob, post)
    assert ("**Solved by:** bob (1 try), alice (3 tries)\n" in post.text, post.picture.format) == (
        True,
        "PNG",
    )
    await world.click(world.carol, post, "Today's puzzle")  # now she asks to be listed
    await world.wait(DAY)
    second = world.messages()[-1]
    assert "**Yesterday:** bob (1 try), carol (1 try), alice (3 tries)\n🔥 Solved here 1 day" in second.text
    await solve_from(world, world.bob, second)
    assert "2 days running" in second.text
    await world.wait(2 * DAY)
    assert ["running" in each.text for each in world.messages()] == [True, True, True, False]
    assert (world.query("SELECT * FROM post_solvers"), [each.pings for each in world.messages()]) == (
        [],
        [[]] * 4,
    )


async def test_an_erased_solver_leaves_the_post(world):
    await solve_from(world, world.bob, post := await daily_post(world))
    await world.click(world.bob, await world.slash(world.bob, "forgetme"), "Erase my data")
    await world.wait(6)
    assert ("bob" in post.text, world.query("SELECT * FROM post_solvers")) == (False, [])


async def test_the_greeting_offers_the_post_to_managers_alone(world):
    world.guild = world.env.create_guild("New")
    world.channel = world.guild.create_text_channel("general")
    await world.restart()
    (greeting,) = world.messages()
    label = "Managers: post a daily puzzle here"
    assert refused(await world.click(world.member("dan"), greeting, label), "manage this server")
    for _ in range(2):
        await world.click(staff(world, MANAGER), greeting, label)
    assert ["Daily puzzle" in each.text for each in world.messages()] == [False, True]
