import discord
import pytest

from bot import create_bot
from tests.bot.league import MANAGER, forget, games_of, honours_of, moderate, quick_game, staff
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
        "**2.** carol · **1009** · 1–0–0 🥈\n**3.** bob · **947** · 0–0–6 🥉\n"
    )
    assert refused(await world.click(world.bob, podium, "Leaderboard"), "January 2026")
    await world.restart(downtime=FEBRUARY)
    assert len(world.messages(news)) == 1


async def test_a_podium_outlasts_downtime_at_midnight_and_a_failed_post(world, news):
    await quick_game(world, world.alice, world.bob, drawn=True)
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
    ((server_id,),) = world.query("SELECT DISTINCT server_id FROM chores WHERE server_id > 0")
    world.query("UPDATE chores SET server_id = ? WHERE server_id > 0", foreign := (server_id | 1 << 22))
    monkeypatch.setenv("UTTT_SHARDS", "2")
    monkeypatch.setenv("UTTT_SHARD_IDS", "0")
    before = world.query("SELECT * FROM chores WHERE server_id = ? ORDER BY kind", foreign)
    await world.env.restart_bot(create_bot())
    assert world.query("SELECT * FROM chores WHERE server_id = ? ORDER BY kind", foreign) == before


async def test_the_role_and_the_title_follow_the_champion(world, manager, role):
    await wins(world, world.alice, world.bob)
    await world.restart(downtime=JANUARY)
    assert holders(world, role) == [world.alice.id]
    await wins(world, world.carol, world.bob, 1)
    await world.restart(downtime=FEBRUARY)
    assert holders(world, role) == [world.carol.id]

    await moderate(world, manager, world.carol, "Void", game=6)
    assert (holders(world, role), await titles(world, world.carol)) == ([world.alice.id], [])
    await moderate(world, manager, world.carol, "Restore", game=6)
    assert holders(world, role) == [world.carol.id]
    await forget(world, world.carol)
    assert holders(world, role) == []

    await world.choose(manager, await honours_of(world, manager), "role", role)
    assert holders(world, role) == []
    await wins(world, world.alice, world.bob, 1)
    await world.restart(downtime=JANUARY)
    assert holders(world, role) == [world.alice.id]
    panel = await world.slash(manager, "settings")
    await world.click(manager, await world.click(manager, panel, "Reset the leaderboard…"), "Reset")
    assert (holders(world, role), await titles(world, world.alice)) == ([], [])


async def test_someone_who_has_left_by_the_months_end_is_not_its_champion(world, news):
    await wins(world, world.alice, world.carol)
    await wins(world, world.bob, world.carol, 1)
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
    world.env.inject_error("POST", f"/channels/{news.id}/messages", status=403, code=50013, times=None)
    await world.restart(downtime=JANUARY)
    await world.wait(HOUR)
    panel = await honours_of(world, manager)
    assert ("refused the last podium" in panel.text, world.messages(news)) == (True, [])
    hidden = {world.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    await world.choose(manager, panel, "podium", world.guild.create_text_channel("shut", overwrites=hidden))
    assert "I cannot post there" in panel.text
    assert "Server settings" in (await world.click(manager, panel, "Back")).text


async def question_of(world, moderator, member, act, game=None):
    panel = await games_of(world, moderator, member)
    if game:
        await world.choose(moderator, panel, "mopen", str(game))
    await world.click(moderator, panel, f"{act}…")
    return panel


async def january(world):
    table = await world.slash(world.member("reader"), "leaderboard")
    return (await world.choose(world.member("other"), table, "season", "2026-01")).text


async def test_the_leader_is_champion_however_few_their_games_and_opponents(world, role):
    a, b, c, d = world.alice, world.bob, world.carol, world.member("dave")
    for winner, loser in [(a, b), (a, b), (c, b), (c, b), (d, b), (a, c), (a, d), (world.member("erin"), d)]:
        await quick_game(world, winner, loser)
    await world.restart(downtime=JANUARY)
    assert "**1.** alice · **1039** · 4–0–0 🥇" in (table := await january(world))
    assert ("👑 **Champion:** alice" in table, holders(world, role)) == (True, [a.id])


async def test_equals_share_a_month(world, news):
    await quick_game(world, world.alice, world.bob)
    await quick_game(world, world.carol, world.member("dave"))
    await world.restart(downtime=JANUARY)
    assert "alice and carol share the title" in world.messages(news)[0].text


@pytest.mark.sweep
@pytest.mark.parametrize("leader", ["was erased since", "had left, and is back", "had been erased"])
async def test_a_ruling_that_does_not_change_who_led_moves_no_title(world, manager, role, leader):
    alice, bob, dave = world.alice, world.bob, world.member("dave")
    await wins(world, alice, world.carol, 3)
    await wins(world, bob, world.carol, 2)
    await quick_game(world, dave, world.member("erin"))
    if leader == "had left, and is back":
        world.guild.remove_member(alice)
    elif leader == "had been erased":
        await forget(world, alice)
    await world.restart(downtime=JANUARY)
    if leader == "was erased since":
        await forget(world, alice)
    elif leader == "had left, and is back":
        await world.slash(world.guild.add_member(alice.user), "leaderboard")
    champions = [] if leader == "was erased since" else [bob.id]
    for act in ("Void", "Restore"):
        question = await question_of(world, manager, dave, act, game=6)
        assert "👑" not in question.text
        await world.click(manager, question, act)
        assert (holders(world, role), bool(await titles(world, bob))) == (champions, bool(champions))
    assert f"**Champion:** {'bob' if champions else 'A former player'}" in await january(world)


async def test_a_ruling_that_changes_who_led_says_so_first(world, manager, role):
    alice, bob = world.alice, world.bob
    await wins(world, alice, world.carol, 2)
    await wins(world, bob, world.member("dave"), 1)
    await world.restart(downtime=JANUARY)
    for act, game, before, after in [
        ("Bar", None, [alice], [bob]),
        ("Readmit", None, [bob], [alice]),
        ("Void", 1, [alice], [alice, bob]),
    ]:
        question = await question_of(world, manager, alice, act, game)
        named = (" and ".join(who.mention for who in each) for each in (before, after))
        assert "The title of January 2026 goes from {} to {}.".format(*named) in question.text
        await world.click(manager, question, act)
        assert holders(world, role) == [who.id for who in after]
