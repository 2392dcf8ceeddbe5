import random
import re
from functools import partial

import discord
import pytest

from bot.model.people import Player
from bot.service import levels
from rendering import render_ratings
from tests.bot.league import MANAGER, forget, moderate, points, quick_game, staff
from tests.bot.world import DAY, MINUTE, refused
from uttt import Game, Side
from uttt_ai import LEVELS, Engine


async def table_of(world, who=None, **options):
    return (await world.slash(who or world.carol, "leaderboard", **options)).text


async def test_a_slow_game_applies_to_the_ratings_as_they_are_when_it_ends(world):
    slow = await world.start(channel=world.guild.create_text_channel("slow"))
    await world.play(slow, "55 51 15 52")
    await quick_game(world, world.alice, world.carol)
    await world.resign(world.bob, slow)
    gain = 20 * (1 - 1 / (1 + 10 ** (-10 / 400)))
    expected = {world.alice.id: 1010 + gain, world.bob.id: 1000 - gain, world.carol.id: 990}
    assert points(world) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("results", "lines"),
    [
        ("WLLWW", "**1.** alice · **1010** · 3–0–2 🥇\n**2.** bob · **990** · 2–0–3 🥈"),
        ("W" * 10 + "L" * 5, "**1.** alice · **1014** · 10–0–5 🥇\n**2.** bob · **986** · 5–0–10 🥈"),
    ],
)
async def test_the_friend_with_more_wins_leads(world, results, lines):
    for result in results:
        await quick_game(world, *((world.alice, world.bob) if result == "W" else (world.bob, world.alice)))
    assert lines in await table_of(world)


async def test_a_challenge_shows_the_stakes_and_the_result_pays_them(world):
    first = await world.win(world.alice, world.bob)
    assert "alice **+10** → 1010 · place 1\nbob **−10** → 990 · place 2" in first.text
    for _ in range(4):
        await quick_game(world, world.alice, world.bob)
    assert "alice (1045): **+9** / −1 / −11" in (await world.slash(world.alice, "challenge")).text

    game = await world.slash(world.alice, "challenge", opponent=world.bob, side="x")
    assert "alice (1045): **+7** / −3 / −13" in game.text
    assert "bob (955): **+13** / +3 / −7" in game.text
    await world.click(world.bob, game, "Accept")
    await world.play(game, "55 51 15 52")
    await world.resign(world.bob, game)
    assert "alice **+7** → 1052 · place 1\nbob **−7** → 948 · place 2" in game.text


async def test_newcomers_who_draw_stay_level_and_are_told_why(world):
    game = await world.start()
    await world.play(game, "55 51 15 52")
    await world.click(world.alice, game, "Draw")
    await world.click(world.bob, game, "Agree")
    assert (game.text.count("**±0** → 1000 · place 1"), "No change" in game.text) == (2, True)
    assert "**1.** alice · **1000** · 0–1–0 🥇\n**1.** bob" in await table_of(world)


async def test_servers_never_mix_except_in_ones_own_dm(world):
    other = world.env.create_guild("Other")
    channel = other.create_text_channel("games")
    alice, bob = other.add_member(world.alice.user, nick="Ally"), other.add_member(world.bob.user)
    await world.win(world.alice, world.bob)
    assert "No rated games yet" in (await world.slash(alice, "leaderboard", channel)).text
    assert "No finished games" in (await world.slash(alice, "stats", channel)).text
    await world.win(bob, alice, channel)
    assert points(world)[alice.id] == points(world, other)[bob.id] == 1010
    assert "Ally" not in await table_of(world)
    await world.win(world.alice, world.carol, rated=False)
    figures = (await world.slash(alice.user, "stats")).text
    assert "**Against people:** 2 won, 0 drawn, 1 lost" in figures
    assert f"{bob.mention}: 1 won, 0 drawn, 1 lost\n{world.carol.mention}: 1 won" in figures


async def test_a_new_player_is_listed_at_once(world):
    await quick_game(world, world.alice, world.bob)
    table = await world.slash(world.bob, "leaderboard")
    assert "**1.** alice · **1010** · 1–0–0 🥇\n**2.** bob · **990** · 0–0–1 🥈\n" in table.text
    assert "Your place:\n**2.** bob" in table.text
    assert (table.private, table.pings) == (False, [])


async def test_a_table_is_in_the_order_of_its_ratings_alone(world):
    for other in (world.bob, world.carol, world.member("dave"), world.bob, world.carol):
        await quick_game(world, other, world.alice)
    await quick_game(world, world.member("erin"), world.bob)
    ratings = re.findall(r"\*\*(\d+)\*\* ·", await table_of(world, world.member("reader")))
    assert (len(ratings), ratings) == (5, sorted(ratings, key=int, reverse=True))


async def test_the_graph_of_one_game_starts_from_1000(world):
    await quick_game(world, world.alice, world.bob)
    (graph,) = (await world.slash(world.alice, "stats")).files
    assert graph == render_ratings([1010], start=1000) != render_ratings([1010])


async def test_a_game_that_does_not_count_says_why(world):
    game = await world.start()
    await world.play(game, "55 51 15")
    await world.resign(world.bob, game)
    assert "Not rated: it ended before both sides had moved twice" in game.text
    assert "standard rules" in (await world.win(world.alice, world.bob, rules="codingame")).text
    assert "a casual game" in (await world.win(world.alice, world.bob, rated=False)).text
    assert points(world) == {}
    assert "**Not rated:** 3 won, 0 drawn, 0 lost" in (await world.slash(world.alice, "stats")).text


async def test_the_leaderboard_is_paged_and_equals_share_a_place_across_pages(world):
    await quick_game(world, world.bob, world.alice)
    for number in range(1, 22):
        row = world.guild.id, number, 2000.0 - (10 if number == 11 else number)
        world.query("INSERT INTO ratings VALUES (?, 'all', ?, ?, 9, 0, 0, 9)", *row)
    table = await world.slash(world.alice, "leaderboard")
    assert table.enabled == ["Next", "Challenge", "Menu"]
    assert "Your place:\n**23.** alice" in table.text
    await world.click(world.alice, table, "Next")
    assert "**10.** <@11> · **1990** · 9–0–0\n**12.** <@12>" in table.text
    own_copy = await world.click(world.bob, table, "Next")
    assert refused(own_copy, "**22.** bob")
    assert "2 / 3" in table.labels


async def test_each_month_has_its_own_table(world):
    await quick_game(world, world.alice, world.bob)
    await world.wait(31 * DAY)
    await quick_game(world, world.carol, world.bob)
    table = await world.slash(world.alice, "leaderboard", season="month")
    assert "February 2026" in table.text
    assert ("carol · **1010**" in table.text, "alice ·" in table.text) == (True, False)
    await world.choose(world.alice, table, "season", "2026-01")
    assert ("alice · **1010**" in table.text, "carol" in table.text) == (True, False)
    await world.choose(world.alice, table, "season", "all")
    assert "0–0–2" in table.text


async def test_someone_who_has_left_is_hidden_until_they_return(world):
    await quick_game(world, world.alice, world.bob)
    world.guild.remove_member(world.alice)
    await world.restart(downtime=DAY)
    assert "**1.** bob · **990** · 0–0–1 🥇\ncarol" in await table_of(world)
    assert "hidden while" in (await world.slash(world.bob, "stats", player=world.alice.user)).text

    world.guild.add_member(world.alice.user)
    assert "alice" not in await table_of(world), "Discord is not asked again so soon"
    await world.wait(11 * MINUTE)
    await table_of(world)
    assert "**1.** alice · **1010**" in await table_of(world)
    assert not world.bot.intents.members


async def test_stats_add_up_and_name_only_rated_opponents(world):
    alice, leaver, win = world.alice, world.member("leaver"), partial(quick_game, world)
    await win(world.bob, alice)
    for other in (leaver, world.bob, world.carol, *map(world.member, "defgh")):
        await win(alice, other)
    await forget(world, leaver)
    await win(alice, secret := world.member("secret"), rated=False)
    await world.resign(alice, await world.slash(alice, "play", level="hard"))
    figures = await world.slash(world.carol, "stats", player=alice)
    for line in (
        "**Rating:** 1065 · place 1",
        "**Rated:** 8 won, 0 drawn, 1 lost\n**Streak:** 8 wins",
        "**Not rated:** 1 won, 0 drawn, 0 lost",
        "carol: 1 won, 0 drawn, 0 lost\nbob: 1 won, 0 drawn, 1 lost",
        "2 others: 2 won, 0 drawn, 0 lost\nFormer players: 1 won, 0 drawn, 0 lost",
        "Hard: 0 won, 0 drawn, 1 lost",
    ):
        assert line in figures.text
    assert not re.search(f"secret|{secret.id}", figures.text + (await world.slash(alice, "stats")).text)
    assert ("lowest 990" in figures.alt_text, figures.picture.width) == (True, 720)
    assert refused(await world.click(world.carol, figures, "Leaderboard"), "alice · **1065** · 8–0–1")


async def test_stats_are_on_a_members_context_menu(world):
    await quick_game(world, world.alice, world.bob)
    for who, buttons in ((world.carol, 1), (staff(world, discord.Permissions(moderate_members=True)), 2)):
        figures = world.answer(await who.context_menu(world.channel, "Stats", world.alice))
        assert refused(figures, "**Rating:** 1010 · place 1")
        assert figures.labels == [*["Leaderboard", "Moderate…"][:buttons], "Menu"]


async def beat_the_beginner(world, who, help_from=None):
    engine = Engine(table_mb=1)
    for _ in range(10):
        game = await world.slash(who, "play", level="beginner")
        ((match_id,),) = world.query("SELECT max(id) FROM matches")
        if help_from == "hint":
            await world.slash(who, "hint")
        if help_from == "undo":
            await world.tap(who, game, "55")
            await world.click(who, game, "Undo")
        while game.running:
            position = Game.from_moves(world.moves(match_id)).position
            await world.slash(
                who, "move", move=str(engine.analyse(position, movetime_ms=5000, nodes=20_000).best)
            )
        if world.query("SELECT winner FROM matches WHERE id = ?", match_id) == [(Side.X,)]:
            return
    pytest.fail("the beginner cannot be beaten")


async def test_the_hall_lists_unassisted_wins_over_each_level(world):
    await beat_the_beginner(world, world.alice)
    await beat_the_beginner(world, world.bob, "undo")
    await beat_the_beginner(world, world.carol, "hint")
    hall = await world.slash(world.carol, "leaderboard", season="hall")
    assert "**Easy:** nobody yet\n**Beginner:** alice\n" in hall.text
    await moderate(world, staff(world, MANAGER), world.alice, "Bar")
    assert "alice" not in await table_of(world, season="hall")


@pytest.mark.parametrize("true_strength", [0.5, 2.0, 4.5])
def test_the_adaptive_level_settles_at_an_even_score(true_strength):
    luck, player, scores = random.Random(7), Player(user_id=1), []
    for _ in range(400):
        won = luck.random() < 1 / (
            1 + 4 ** (player.strength - true_strength)
        )  # 80% a level, as on the ladder
        levels.adapt(player, 2 * won)
        scores.append(won)
        assert 0 <= player.strength <= len(LEVELS) - 1
    assert 0.42 < sum(scores[10:]) / len(scores[10:]) < 0.58
