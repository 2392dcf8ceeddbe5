"""Strangers meet through open challenges, and friends see their score."""

import pytest

from tests.bot.league import MANAGER, moderate, staff
from tests.bot.world import DAY, HOUR, MINUTE, refused


def statuses(world):
    return [status for (status,) in world.query("SELECT status FROM matches ORDER BY id")]


async def test_the_same_open_challenge_is_a_game_and_the_first_to_ask_is_told(world):
    first = await world.slash(world.alice, "challenge")
    await world.wait(10 * MINUTE)
    game = await world.slash(world.bob, "challenge")
    assert (game.running, game.private, first.exists) == (True, False, False)
    assert [each.pings for each in world.notices()] == [[world.alice.id]]
    await world.slash(world.carol, "challenge")
    assert statuses(world) == ["running", "invited"]


@pytest.mark.parametrize("other", [{"clock": "1d"}, {"rules": "crazy"}, {"rated": False}, {"side": "x"}])
async def test_other_terms_do_not_meet(world, other):
    await world.slash(world.alice, "challenge", side="x")
    await world.slash(world.bob, "challenge", **other)
    assert statuses(world) == ["invited", "invited"]


async def test_the_oldest_that_fits_is_taken_and_never_one_in_another_channel(world):
    await world.slash(world.member("dave"), "challenge", world.guild.create_text_channel("other"))
    for who in (world.alice, world.bob):
        await world.slash(who, "challenge", side="o")
    assert "[x] carol\n[o] alice" in (await world.slash(world.carol, "challenge")).text


@pytest.mark.parametrize("side", ["x", "o"])
async def test_whoever_asks_for_a_side_gets_it_from_one_who_left_it_to_chance(world, monkeypatch, side):
    monkeypatch.setattr("random.choice", lambda sides: sides[0])
    await world.slash(world.alice, "challenge")
    assert f"[{side}] bob" in (await world.slash(world.bob, "challenge", side=side)).text
    assert world.query("SELECT challenger_id FROM matches") == [(world.alice.id,)]


@pytest.mark.parametrize("blocker", ["alice", "bob"])
async def test_a_block_either_way_keeps_them_apart(world, blocker):
    who, whom = (world.alice, world.bob)[:: 1 if blocker == "alice" else -1]
    await world.choose(who, await world.slash(who, "preferences"), "blocked", whom)
    await world.slash(world.alice, "challenge")
    assert "Join" not in (await world.slash(world.bob, "help")).labels
    await world.slash(world.bob, "challenge")
    assert statuses(world) == ["invited", "invited"]


async def test_two_who_have_a_game_there_get_no_second(world):
    await world.start()
    for who in (world.alice, world.bob):
        await world.slash(who, "challenge")
    assert statuses(world) == ["running", "invited", "invited"]


@pytest.mark.parametrize(("clock", "lasts"), [("none", DAY), ("1h", DAY), ("5+5", 10 * MINUTE)])
async def test_an_open_challenge_lasts_a_day_unless_its_clock_is_live(world, clock, lasts):
    await world.slash(world.alice, "challenge", clock=clock)
    await world.wait(lasts - 1)
    assert "Join" in (await world.slash(world.bob, "help")).labels
    await world.wait(2)
    assert (statuses(world), "Join" in (await world.slash(world.bob, "help")).labels) == (["unplayed"], False)


async def test_the_card_lists_open_challenges_and_one_tap_joins(world):
    challenge = await world.slash(world.alice, "challenge", clock="1d", side="o")
    await world.wait(HOUR)
    assert (await world.slash(world.alice, "help")).labels[-1] == "Withdraw"
    cards = [await world.slash(who, "help") for who in (world.bob, world.carol)]
    assert "alice\n-# Rated · 1 day a move · alice plays O" in cards[0].text
    game = await world.click(world.bob, cards[0], "Join")
    assert (game.private, "bob to move" in game.text, challenge.exists) == (False, True, False)
    assert refused(await world.click(world.carol, cards[1], "Join"), "accepted already")


async def test_a_challenge_and_a_result_show_the_rated_score(world):
    alice, bob = world.alice, world.bob
    first = await world.slash(alice, "challenge", opponent=bob)
    assert "Rated score" not in first.text
    await world.click(alice, first, "Withdraw")
    assert "Rated score: bob leads 1–0" in (await world.win(bob, alice)).text
    await world.win(alice, world.carol)
    assert "Rated score: bob leads 1–0" in (await world.win(alice, bob, rated=False)).text
    assert "Rated score: level at 1–1" in (await world.win(alice, bob)).text
    drawn = await world.under_way()
    await world.play(drawn, "15 52")
    await world.click(alice, drawn, "Draw")
    await world.click(bob, drawn, "Agree")
    last = await world.win(alice, bob)
    rematch = await world.click(bob, last, "Rematch")
    assert "Rated score: alice leads 2½–1½" in rematch.text
    assert "Series: alice leads 1–0" in rematch.text


async def test_games_that_do_not_count_are_no_part_of_the_score(world):
    await world.win(world.alice, world.bob)
    await moderate(world, staff(world, MANAGER), world.alice, "Bar")
    assert "Rated score" not in (await world.slash(world.alice, "challenge", opponent=world.bob)).text


@pytest.mark.parametrize("barred", ["alice", "bob"])
async def test_nobody_who_asks_for_a_rated_game_is_matched_into_an_unrated_one(world, barred):
    await world.slash(world.alice, "challenge")
    await moderate(world, staff(world, MANAGER), getattr(world, barred), "Bar")
    await world.slash(world.bob, "challenge")
    assert statuses(world) == ["invited", "invited"]


async def test_a_live_game_that_begins_without_its_challenger_is_no_loss(world):
    await world.slash(world.alice, "challenge", clock="3+2", side="x")
    await world.wait(9 * MINUTE)
    game = await world.slash(world.bob, "challenge", clock="3+2")
    await world.wait(4 * MINUTE)
    assert ("There is no result" in game.text, world.query("SELECT * FROM results")) == (True, [])
