"""Test this channel."""

import re

import pytest
from discord import Permissions


async def summary_of(wire, channel=None):
    wire.standin.people.permissions[wire.alice] = Permissions(manage_guild=True).value
    panel = await wire.slash(wire.alice, "settings", channel=channel)
    await wire.press(wire.alice, panel, "Test this channel")
    await wire.shows(panel, "bug report")
    assert not re.search(r"\d{7}|<[@#:/]|player|games\b", panel.text), panel.text
    return panel.text


def failed(summary):
    return dict(re.findall(r"❌ (.*)\n-# (.*)", summary))


def litter(wire):
    channels = wire.standin.state.channels.values()
    return [each for channel in channels for each in channel.messages if not each.only_for]


def allow(channel, **changes):
    channel.permissions = Permissions(channel.permissions, **changes).value


@pytest.mark.parametrize("manages_threads", [False, True])
async def test_every_way_is_really_tried_and_nothing_is_left(wire, manages_threads):
    allow(wire.channel, manage_threads=manages_threads)
    summary = await summary_of(wire)
    assert ("Every test has passed" in summary, summary.count("✅"), litter(wire)) == (True, 11, [])
    tried = {"respond", "edit_original", "follow_up", "edit_follow_up", "send", "edit", "delete", "open_dm"}
    assert tried | {"open_private_thread", "add_to_thread"} <= {call.name for call in wire.standin.calls}
    assert [call.name for call in wire.standin.calls if call.code] == []
    threads = [
        (each.archived, each.members) for each in wire.standin.state.channels.values() if each.parent_id
    ]
    assert threads == ([] if manages_threads else [(True, set())])


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("permission", "name", "steps"),
    [
        ("attach_files", "Attach Files", ["Posting a picture", "A private thread"]),
        ("view_channel", "View Channel", ["Posting a picture", "A private thread"]),
        ("send_messages", "Send Messages", ["Posting a picture"]),
        ("create_private_threads", "Create Private Threads", ["A private thread"]),
        ("send_messages_in_threads", "Send Messages in Threads", ["A private thread"]),
    ],
)
async def test_a_missing_permission_is_named_at_each_step_that_needs_it(wire, permission, name, steps):
    allow(wire.channel, **{permission: False})
    found = failed(await summary_of(wire))
    assert ({step: f": {name}. (403/" in cure for step, cure in found.items()}, litter(wire)) == (
        dict.fromkeys(steps, True),
        [],
    )


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("route", "status", "code", "step", "cure"),
    [
        ("open_dm", 403, 40003, "A DM to you", "busy"),
        ("open_dm", 403, 50278, "A DM to you", "Privacy Settings"),
        ("edit", 400, 200000, "Editing a post", "AutoMod"),
        ("respond", 400, 50035, "Answering a tap with a new picture", "400/50035"),
        ("follow_up", 503, 0, "A second answer, for everyone", "busy"),
        ("open_private_thread", 400, 160006, "A private thread", "400/160006"),
    ],
)
async def test_each_refusal_fails_its_own_step_alone(wire, monkeypatch, route, status, code, step, cure):
    monkeypatch.setattr("bot.features.checkup.commands.trial.LONGEST_STEP", 0.9 if status > 500 else 30)
    wire.standin.fail(route, status, code, when=lambda call: call.body.get("type", 7) in (7, 12))
    found = failed(await summary_of(wire))
    assert (list(found), cure in found[step], litter(wire)) == ([step], True, [])


async def test_closed_dms_refused_emojis_and_a_failed_clean_up_are_all_told(wire):
    wire.standin.state.closed_to_dms.add(wire.alice)
    wire.standin.fail("send", 400, 50035, when=lambda call: "uttt_x" in str(call.body))
    wire.standin.fail("delete_follow_up", 403, 50013)
    assert list(failed(await summary_of(wire))) == ["My own emojis on buttons", "A DM to you", "Cleaning up"]


async def test_only_a_manager_can_have_it_post(wire):
    card = await wire.slash(wire.bob, "help")
    wire.click(wire.bob, card, "uttt:checkup")
    await wire.sees(wire.bob, "may manage this server")
    assert "send" not in {call.name for call in wire.standin.calls}


async def test_a_stop_in_the_middle_skips_the_rest_and_still_cleans_up(wire):
    wire.standin.people.permissions[wire.alice] = Permissions(manage_guild=True).value
    panel = await wire.slash(wire.alice, "settings")
    wire.standin.limits.latency = 0.05
    await wire.press(wire.alice, panel, "Test this channel")
    await wire.until(lambda: litter(wire))
    await wire.stop()
    assert ("A DM to you" in failed(panel.text), litter(wire)) == (True, [])
