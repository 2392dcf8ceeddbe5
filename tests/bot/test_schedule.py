"""Events that people turn up to: their starts, changes, reminders and weeks."""

import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import discord
import pytest

from bot.delivery import announcements
from tests.bot.events import confirmed, crowd, pings, running, sign_up
from tests.bot.league import MANAGER, staff
from tests.bot.world import DAY, HOUR, MINUTE, refused

EDIT = "Change the title or start"


@pytest.fixture
async def manager(world):
    """They have set the server's time zone."""
    who = staff(world, MANAGER)
    settings = await world.fill_in(who, await world.slash(who, "settings"), "Change", " berlin")
    assert "Europe\\/Berlin" in settings.text
    return who


def start_of(shown):
    return datetime.fromtimestamp(int(re.findall(r"<t:(\d+):f>", shown.text)[-1]), ZoneInfo("Europe/Berlin"))


async def wait_until(world, time, seconds=0):
    await world.wait(time.timestamp() + seconds - world.now() / 1000)


def sign_ups(world):
    return [each for each in world.messages() if "Start" in each.labels]


def directs(world, who):
    backend = world.env.backend
    return [each.content for each in backend.messages[backend.get_dm_channel(who.id).id].values()]


async def test_an_unknown_zone_is_refused_and_an_empty_one_removes_it(world, manager):
    settings = await world.slash(manager, "settings")
    assert refused(await world.fill_in(manager, settings, "Change", "Atlantis"), "Atlantis")
    assert "UTC+05" in (await world.fill_in(manager, settings, "Change", "utc+5:30")).text
    assert "Berlin" in (await world.fill_in(manager, settings, "Change", "Germany")).text
    with world.shaped(locale="pl"):
        settings = await world.slash(manager, "settings")
        assert "Warsaw" in (await world.fill_in(manager, settings, "Zmień", "Warszawa")).text
    await world.fill_in(manager, await world.slash(manager, "settings"), "Change", "")
    assert refused(await world.slash(world.alice, "tournament", start="20:00"), "needs its zone")


async def test_a_start_that_could_be_a_wait_or_a_time_is_asked_about(world, manager):
    question = await world.slash(
        world.alice, "tournament", start="20", title="<:cup:123456789012345678> Cup" * 2
    )
    (poster,) = sign_ups(world)
    assert (question.private, "The organiser starts it" in poster.text) == (True, True)
    assert poster.text.startswith("### Cup Cup\n")
    await world.restart()
    await world.late_click(world.alice, question, question.buttons[0]["custom_id"])
    assert f"{start_of(poster):%H:%M}" == "20:00"


async def test_entrants_are_pinged_once_before_a_start_that_was_set_well_ahead(world):
    people = crowd(world, 4)
    await world.choose(people[2], await world.slash(people[2], "preferences"), "notices", "off")
    await world.choose(people[3], await world.slash(people[3], "preferences"), "notices", "dm")
    await sign_up(world, people, start="3d")
    await world.restart(downtime=DAY)
    await world.wait(2 * DAY - 16 * MINUTE)
    assert pings(world) == []
    await world.wait(14 * MINUTE)
    (ping,) = pings(world)
    assert (sorted(ping.pings), "It starts" in ping.text) == ([people[0].id, people[1].id], True)
    (direct,) = directs(world, people[3])
    assert "It starts" in direct


async def test_a_start_within_the_hour_needs_no_reminder(world):
    await sign_up(world, crowd(world, 2), start="50m")
    await world.wait(49 * MINUTE)
    assert pings(world) == []


async def test_entrants_hear_once_of_changes_and_then_of_the_cancellation(world, manager):
    organiser, *others = people = crowd(world, 3)
    poster = await sign_up(world, people, start="2h", title="Cup")
    manage = await world.click(organiser, poster, "Manage")
    await world.fill_in(organiser, manage, EDIT, None, None)
    await world.wait(2 * MINUTE)
    assert pings(world) == []
    await world.fill_in(organiser, await world.click(organiser, poster, "Manage"), EDIT, "Big Cup", None)
    manage = await world.click(organiser, poster, "Manage")
    assert refused(await world.fill_in(organiser, manage, EDIT, "Lost", "soon"), "cannot tell")
    await world.fill_in(organiser, manage, EDIT, None, "friday 19:00")
    await world.wait(3 * HOUR)  # past the reminder and the start that it had
    (ping,) = pings(world)
    assert (sorted(ping.pings), "Big Cup" in ping.text) == ([each.id for each in others], True)
    assert (f"{start_of(ping):%a %H:%M}", start_of(poster), "3 players" in poster.text) == (
        "Fri 19:00",
        start_of(ping),
        True,
    )
    await confirmed(world, manager, poster, "Cancel", "Cancel the tournament")
    await world.wait(7 * DAY)
    assert [(len(each.pings), "cancelled" in each.text) for each in pings(world)[1:]] == [(3, True)]


async def test_a_large_field_is_pinged_in_parts_that_fit_discords_limits(world, monkeypatch):
    most = announcements.PINGS_A_MESSAGE
    monkeypatch.setattr(announcements, "PINGS_A_MESSAGE", 2)
    await sign_up(world, people := crowd(world, 5), start="2h", title="*" * 60)
    await world.wait(2 * HOUR - MINUTE)
    assert sorted(each for ping in pings(world) for each in ping.pings) == [each.id for each in people]
    assert len(pings(world)[0].text) + most * len(f" <@{2**63}>") < 2000


async def weekly(world, manager, start):
    poster = await world.slash(world.alice, "tournament", start=start, title="Friday Cup")
    assert "Repeat every week" not in (await world.click(world.alice, poster, "Manage")).labels
    assert "Berlin)" in (await confirmed(world, manager, poster, "Manage", "Repeat every week")).text
    return poster


async def test_a_weekly_event_keeps_its_local_time_and_stops_after_three_that_nobody_plays(world, manager):
    await wait_until(world, datetime(2026, 3, 10, tzinfo=UTC))
    await weekly(world, manager, "sunday 02:30")  # on 29 March the clocks skip that hour
    starts = []
    while found := sign_ups(world):
        (poster,) = found
        starts.append(start := start_of(poster))
        assert "Every week" in poster.text
        for who in (world.alice, world.bob) if len(starts) == 2 else ():
            await world.click(who, poster, "Join")
        await world.restart()
        await wait_until(world, start, 1)
        for game, _x, o in running(world, [world.alice, world.bob]):
            await world.resign(o, game)
        await world.wait(HOUR + 1)
    assert [f"{each:%d %H:%M}" for each in starts] == [
        "15 02:30",
        "22 02:30",
        "29 03:30",
        "05 02:30",
        "12 02:30",
    ]
    assert "no longer repeats" in world.messages()[-1].text


@pytest.mark.parametrize("labels", [("Manage", "Stop repeating"), ("Cancel", "Cancel the tournament")])
async def test_a_weekly_event_can_be_stopped(world, manager, labels):
    await confirmed(world, world.alice, await weekly(world, manager, "2h"), *labels)
    await world.wait(9 * DAY)
    assert world.query("SELECT id FROM tournaments") == [(1,)]


async def test_a_weekly_event_needs_a_start_and_a_zone(world):
    poster = await world.slash(world.alice, "tournament", start="2h")
    assert refused(
        await confirmed(world, staff(world, MANAGER), poster, "Manage", "Repeat every week"), "zone"
    )


async def test_a_weekly_sign_up_leaves_room_for_one_other_event(world, manager):
    poster = await weekly(world, manager, "3d")
    assert "Blitz" in (await world.slash(world.bob, "tournament", title="Blitz")).text
    assert refused(await world.slash(world.carol, "tournament", title="Third"), "already")
    saved = await world.fill_in(
        manager, await world.click(manager, poster, "Manage"), EDIT, None, "sat 10:00am"
    )
    assert "**Every week:** Saturday 10:00" in saved.text
    saved = await world.fill_in(manager, await world.click(manager, poster, "Manage"), EDIT, None, "")
    assert "no longer repeat" in saved.text


async def test_a_live_event_does_not_start_hours_late_after_downtime(world):
    poster = await sign_up(world, people := crowd(world, 2), start="2h")
    await world.restart(downtime=DAY)
    await world.wait(1)
    (ping,) = pings(world)
    assert (running(world, people), len(ping.pings), "could not start on time" in ping.text) == ([], 2, True)
    await world.click(people[0], poster, "Start")
    assert len(running(world, people)) == 1


async def with_entrants(world, poster):
    await world.choose(world.bob, await world.slash(world.bob, "preferences"), "notices", "dm")
    for who in (world.bob, world.carol):
        await world.click(who, poster, "Join")
    return start_of(poster)


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (502, 0)])
async def test_a_reminder_that_is_tried_again_brings_one_dm(world, manager, status, code):
    await wait_until(world, await with_entrants(world, await weekly(world, manager, "2h")), -901)
    path = f"/channels/{world.channel.id}/messages"
    world.env.inject_error("POST", path, status=status, code=code, times=5)
    await world.wait(14 * MINUTE)
    assert len(directs(world, world.bob)) == 1


@pytest.mark.parametrize("start", ["30m", "2h"])
async def test_an_event_is_cancelled_if_its_channel_was_deleted_while_the_bot_was_down(world, manager, start):
    starts_at = await with_entrants(world, await weekly(world, manager, start))
    await world.stop()
    world.env.backend.delete_channel(world.channel.id)
    await world.restart()
    await wait_until(world, starts_at, 5 * MINUTE)
    assert world.query("SELECT stage FROM tournaments") == [("cancelled",)]
    assert world.query("SELECT id FROM matches WHERE status = 'running'") == []
    assert ["cancelled" in each for each in directs(world, world.bob)] == [True]


async def test_a_weekly_event_comes_back_after_a_week_in_which_its_channel_was_hidden(world, manager):
    start = await with_entrants(world, await weekly(world, manager, "2h"))
    await wait_until(world, start, -MINUTE)
    await world.bot_may(world.channel, discord.PermissionOverwrite(view_channel=False))
    await world.wait(2 * HOUR)
    await world.bot_may(world.channel, discord.PermissionOverwrite())
    await wait_until(world, start, 7 * DAY - HOUR)
    assert (start_of(sign_ups(world)[-1]) - start).days == 7


@pytest.mark.parametrize(("code", "dms", "in_channel"), [(40003, 1, 1), (50007, 0, 2)])
async def test_a_refused_dm_is_tried_again_or_becomes_a_ping(world, manager, code, dms, in_channel):
    await wait_until(world, await with_entrants(world, await weekly(world, manager, "2h")), -901)
    world.env.inject_error("POST", "/users/@me/channels", status=403, code=code, times=2)
    await world.wait(14 * MINUTE)
    assert (len(directs(world, world.bob)), len(pings(world))) == (dms, in_channel)
