import random

import pytest
from bot.service.leaderboard.ratings import rate
from openskill.models import PlackettLuce

from bot.model.leaderboard import Rating, Rivalry
from bot.model.people import Player
from bot.service import levels
from tests.bot.world import DAY, refused
from uttt import Game, Side
from uttt_ai import LEVELS, Engine


def ratings(world, guild=None):
    sql = "SELECT user_id, mu, sigma FROM ratings WHERE season = 'all' AND server_id = ?"
    return {
        user_id: pytest.approx((mu, sigma))
        for user_id, mu, sigma in world.query(sql, (guild or world.guild).id)
    }


async def test_a_slow_game_applies_to_the_ratings_as_they_are_when_it_ends(world):
    slow = await world.start(channel=world.guild.create_text_channel("slow"))
    await world.play(slow, "55 51 15 52")
    await world.win(world.alice, world.carol)
    await world.win(world.carol, world.alice)
    await world.resign(world.bob, slow)
    model = PlackettLuce()
    alice, bob, carol = model.rating(), model.rating(), model.rating()
    (alice,), (carol,) = model.rate([[alice], [carol]])
    (carol,), (alice,) = model.rate([[carol], [alice]])
    (alice,), (bob,) = model.rate([[alice], [bob]])
    expected = zip((world.alice, world.bob, world.carol), (alice, bob, carol), strict=True)
    assert ratings(world) == {who.id: (each.mu, each.sigma) for who, each in expected}


async def test_servers_never_mix(world):
    other = world.env.create_guild("Other")
    channel = other.create_text_channel("games")
    alice, bob = other.add_member(world.alice.user, nick="Ally"), other.add_member(world.bob.user)
    await world.win(world.alice, world.bob)
    assert "No rated games yet" in (await world.slash(alice, "leaderboard", channel)).text
    assert "No finished games" in (await world.slash(alice, "stats", channel)).text
    await world.win(bob, alice, channel)
    here, there = ratings(world), ratings(world, other)
    assert here[alice.id].expected == there[bob.id].expected
    assert "Ally" not in (await world.slash(world.alice, "leaderboard")).text


async def test_a_new_player_is_listed_at_once_as_provisional(world):
    game = await world.win(world.alice, world.bob)
    assert "Rating: X +138, O −73" in game.text
    table = await world.slash(world.bob, "leaderboard")
    assert "**1.** alice · **1138?** · 1–0–0\n**2.** bob · **927?** · 0–0–1" in table.text
    assert f"Your place:\n**2.** {world.bob.mention}" in table.text
    assert (table.private, table.pings) == (False, [])


async def test_a_game_given_up_early_or_under_other_rules_is_not_rated(world):
    game = await world.start()
    await world.play(game, "55 51 15")
    await world.resign(world.bob, game)
    assert "Not rated" in game.text
    await world.win(world.alice, world.bob, rules="codingame")
    assert ratings(world) == {}
    assert "2 won, 0 drawn, 0 lost" in (await world.slash(world.alice, "stats")).text


async def test_the_leaderboard_is_paged_by_the_cautious_estimate(world):
    await world.win(world.bob, world.alice)
    for number in range(1, 22):
        points = 2000 - number
        row = world.guild.id, number, (points - 1000) / 40 + 3, points
        world.query("INSERT INTO ratings VALUES (?, 'all', ?, ?, 1, ?, 9, 0, 0)", *row)
    table = await world.slash(world.alice, "leaderboard")
    assert table.enabled == ["Next"]
    assert "**10.**" in table.text
    assert f"Your place:\n**23.** {world.alice.mention}" in table.text
    await world.click(world.alice, table, "Next")
    assert "**11.** <@11> · **1989**" in table.text
    own_copy = await world.click(world.bob, table, "Next")
    assert refused(own_copy, "**22.** bob")
    assert "2 / 3" in table.labels


async def test_each_month_has_its_own_table(world):
    await world.win(world.alice, world.bob)
    await world.wait(31 * DAY)
    await world.win(world.carol, world.bob)
    table = await world.slash(world.alice, "leaderboard", season="month")
    assert "February 2026" in table.text
    assert ("carol · **1138?**" in table.text, "alice" in table.text) == (True, False)
    await world.choose(world.alice, table, "season", "2026-01")
    assert ("alice · **1138?**" in table.text, "carol" in table.text) == (True, False)
    await world.choose(world.alice, table, "season", "all")
    assert "0–0–2" in table.text


async def test_stats_show_rating_record_streak_rivals_and_history(world):
    await world.win(world.bob, world.alice)
    await world.win(world.alice, world.bob)
    await world.win(world.alice, world.carol)
    await world.resign(world.alice, await world.slash(world.alice, "play", level="hard"))
    figures = await world.slash(world.carol, "stats", player=world.alice)
    for line in (
        "place 1 · *provisional*",
        "**Against people:** 2 won, 0 drawn, 1 lost",
        "**Streak:** 2 wins",
        f"{world.carol.mention}: 1 won, 0 drawn, 0 lost\n{world.bob.mention}: 1 won, 0 drawn, 1 lost",
        "Hard: 0 won, 0 drawn, 1 lost",
    ):
        assert line in figures.text
    assert "lowest 927" in figures.alt_text
    assert figures.picture.width == 720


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
        while "Resign" in game.labels:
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


class Club:
    def __init__(self):
        self.ratings, self.rivalries = {}, {}

    def game(self, winner, loser):
        pairs = (winner, loser), (loser, winner)
        key = {"server_id": 1, "season": "all"}
        rate(
            [self.ratings.setdefault(one, Rating(**key, user_id=one)) for one, _ in pairs],
            [
                self.rivalries.setdefault(pair, Rivalry(**key, user_id=pair[0], opponent_id=pair[1]))
                for pair in pairs
            ],
            [2, 0],
        )


@pytest.mark.parametrize("pattern", ["W" * 300, "WL" * 150 + "W" * 50, "L" * 50 + "W" * 250, "WWWL" * 75])
def test_no_run_of_games_against_one_opponent_outranks_four_wins_over_different_people(pattern):
    club = Club()
    for opponent in range(11, 15):
        club.game(1, opponent)
    best = 0
    for result in pattern:
        club.game(*((2, 3) if result == "W" else (3, 2)))
        best = max(best, club.ratings[2].points)
    assert best < club.ratings[1].points


def test_two_friends_who_only_play_each_other_are_still_told_apart():
    club = Club()
    for result in "WWW" + "LLLW" * 20:
        club.game(*((1, 2) if result == "W" else (2, 1)))
    assert club.ratings[2].points > club.ratings[1].points + 100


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
