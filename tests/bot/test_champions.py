import discord
import pytest

from bot import create_bot
from tests.bot.league import MANAGER, forget, honours_of, moderate, quick_game, staff
from tests.bot.world import DAY, HOUR, MINUTE, refused

JANUARY, FEBRUARY = 31 * DAY, 28 * DAY


@pytest.fixture
def manager(world):
    return staff(world, MANAGER)


@pytest.fixture
async def news(world, manager):
    channel = world.guild.create_text_channel("news")
    await world.choose(manager, await honours_of(world, manager), "podium", channel)
    return channel


@pytest.fixture
async def role(world, manager):
    role = world.guild.create_role("Champion")
    await world.choose(manager, await honours_of(world, manager), "role", role)
    return role


async def wins(world, winner, loser, count=5):
    for _ in range(count):
        await quick_game(world, winner, loser)


def holders(world, role):
    members = world.env.backend.guilds[world.guild.id].members
    return [user_id for user_id, member in members.items() if role.id in member.role_ids]


async def titles(world, who):
    return [line for line in (await world.slash(who, "stats")).text.splitlines() if "👑" in line]


async def test_the_podium_is_posted_once_when_the_month_ends(world, news):
    await wins(world, world.alice, world.bob)
    await quick_game(world, world.carol, world.bob)
    await world.restart(downtime=JANUARY - MINUTE)
    assert world.messages(news) == []
    await world.wait(MINUTE)
    (podium,) = world.messages(news)
    assert podium.stored.content.startswith(
        "👑 **alice is the champion of January 2026!**\n**1.** alice · **1045** · 5–0–0 🥇\n"
        "**2.** bob · **947** · 0–0–6 🥈\n**3.** carol · **1009?** · 1–0–0\n"
    )
    assert refused(await world.click(world.bob, podium, "Leaderboard"), "January 2026")
    await world.restart(downtime=FEBRUARY)
    assert len(world.messages(news)) == 1


async def test_a_podium_outlasts_downtime_at_midnight_and_a_failed_post(world, news):
    await wins(world, world.alice, world.bob, 4)
    world.env.inject_error("POST", f"/channels/{news.id}/messages", status=503)
    await world.restart(downtime=JANUARY + HOUR)
    assert world.messages(news) == []
    await world.wait(MINUTE)
    (podium,) = world.messages(news)
    assert "goes to nobody" in podium.text
    assert await titles(world, world.alice) == []


async def test_without_a_channel_nothing_is_posted_and_the_title_is_still_won(world):
    await wins(world, world.alice, world.bob)
    await world.restart(downtime=JANUARY)
    assert world.messages() == []
    assert await titles(world, world.alice) == ["👑 **Champion of the month:** January 2026"]
    assert await titles(world, world.bob) == []


async def test_a_process_leaves_other_shards_months_alone(world, monkeypatch):
    await wins(world, world.alice, world.bob)
    await world.stop()
    world.env.backend.advance_clock(JANUARY)
    ((server_id,),) = world.query("SELECT DISTINCT server_id FROM chores")
    world.query("UPDATE chores SET server_id = ?", foreign := (server_id | 1 << 22))
    monkeypatch.setenv("UTTT_SHARDS", "2")
    monkeypatch.setenv("UTTT_SHARD_IDS", "0")
    before = world.query("SELECT * FROM chores WHERE server_id = ? ORDER BY task", foreign)
    await world.env.restart_bot(create_bot())
    assert world.query("SELECT * FROM chores WHERE server_id = ? ORDER BY task", foreign) == before


async def test_the_role_and_the_title_follow_the_champion(world, manager, role):
    await wins(world, world.alice, world.bob)
    await world.restart(downtime=JANUARY)
    assert holders(world, role) == [world.alice.id]
    await wins(world, world.carol, world.bob)
    await world.restart(downtime=FEBRUARY)
    assert holders(world, role) == [world.carol.id]

    await moderate(world, manager, world.carol, "Void", game=6)
    assert (holders(world, role), await titles(world, world.carol)) == ([world.alice.id], [])
    await moderate(world, manager, world.carol, "Restore", game=6)
    assert holders(world, role) == [world.carol.id]
    await forget(world, world.carol)
    assert holders(world, role) == []

    await world.choose(manager, await honours_of(world, manager), "role", role)
    assert holders(world, role) == [world.alice.id]
    panel = await world.slash(manager, "settings")
    await world.click(manager, await world.click(manager, panel, "Reset the leaderboard…"), "Reset")
    assert (holders(world, role), await titles(world, world.alice)) == ([], [])


async def test_someone_who_has_left_by_the_months_end_is_not_its_champion(world, news):
    await wins(world, world.alice, world.bob)
    await world.restart(downtime=JANUARY - HOUR)
    world.guild.remove_member(world.alice)
    await world.wait(HOUR)
    assert "bob is the champion" in world.messages(news)[0].text


async def test_the_manager_is_told_why_a_role_cannot_be_given(world, manager, news, role):
    await wins(world, world.alice, world.bob)
    world.env.inject_error("PUT", "/guilds/*/members/*/roles/*", status=403, code=60003, times=2)
    await world.restart(downtime=JANUARY)
    assert "two-factor" in world.messages(news)[0].text
    assert "two-factor" in (await honours_of(world, manager)).text
    panel = await honours_of(world, manager)
    assert ("⚠️" in panel.text, holders(world, role)) == (False, [world.alice.id])

    await world.choose(manager, panel, "role", world.guild.create_role("High", position=50))
    assert ("not below my own role" in panel.text, holders(world, role)) == (True, [])
    mighty = world.guild.create_role("Admins", permissions=discord.Permissions(administrator=True))
    assert refused(await world.choose(manager, panel, "role", mighty), "permissions that you do not have")
    await world.choose(manager, panel, "role")
    assert "⚠️" not in panel.text


async def test_the_manager_is_told_of_a_channel_that_refuses_the_podium(world, manager, news):
    await wins(world, world.alice, world.bob, 1)
    world.env.inject_error("POST", f"/channels/{news.id}/messages", status=403, code=50013)
    await world.restart(downtime=JANUARY)
    await world.wait(HOUR)
    panel = await honours_of(world, manager)
    assert ("refused the last podium" in panel.text, world.messages(news)) == (True, [])
    hidden = {world.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    await world.choose(manager, panel, "podium", world.guild.create_text_channel("shut", overwrites=hidden))
    assert "I cannot post there" in panel.text
    assert "Server settings" in (await world.click(manager, panel, "Back")).text
