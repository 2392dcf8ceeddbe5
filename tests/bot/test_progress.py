"""The ladder, the rating against the AI, and choosing an opponent."""

import json

import pytest

from tests.bot.league import MANAGER, moderate, staff
from tests.bot.script import lose, play_along, script_the_ai, win
from tests.bot.world import DAY, HOUR, refused, vector
from uttt_ai.levels import rating_at


@pytest.fixture
def script(monkeypatch):
    return script_the_ai(monkeypatch)


@pytest.fixture
def me(world):
    return world.alice.user


def ratings(world):
    return [round(points) for (points,) in world.query("SELECT points FROM ai_ratings ORDER BY id")]


async def opened(world, who, label):
    return await world.click(who, await world.slash(who, "help"), label)


async def standing(world, who):
    """Return the level that the card names, provided that the other screens agree."""
    level = (await world.slash(who, "help")).text.split("**")[1]
    assert f"**Your level: {level}**" in (await opened(world, who, "My progress")).text
    assert f"Your level: {level}" in str((await opened(world, who, "Opponent")).stored.components)
    return level


async def test_a_newcomer_starts_at_beginner_and_a_win_shows_the_change_and_leads_up(world, me, script):
    game = await win(world, me, script)
    assert ("AI (Beginner)" in game.text, ratings(world)) == (True, [480])
    assert "Your rating: **480** (+80), about like Beginner" in game.text
    assert ("Next level: Easy" in game.labels, await standing(world, me)) == (True, "Easy")
    card = await world.click(me, game, "My progress")
    assert ("**480** (+80)" in card.text, "✅ Beginner · 400\n▶️ Easy" in card.text) == (True, True)
    assert "lowest 400, highest 480, now 480" in card.alt_text


async def test_there_is_one_standing(world, me, script):
    await win(world, me, script, level="medium")
    await lose(world, me, script, level="beginner")
    assert await standing(world, me) == "Hard"
    assert not any(label.startswith("Try") for label in (await lose(world, me, script)).labels)
    assert "Try Medium" in (await lose(world, me, script)).labels
    assert await standing(world, me) == "Medium"
    before = ratings(world)
    other = await win(world, me, script, rules="goal=1")
    assert (await standing(world, me), ratings(world)) == ("Medium", before)
    assert not any(label.startswith("Next level") for label in other.labels)


async def test_a_chosen_opponent_is_named_beside_ones_own_level(world, me):
    await world.choose(me, await opened(world, me, "Opponent"), "ailevel", "hard")
    for screen in (await world.slash(me, "help"), await opened(world, me, "My progress")):
        assert ("Your level: Beginner" in screen.text, "AI at level **Hard**" in screen.text) == (True, True)


async def test_a_game_that_an_erasure_ends_shows_no_rating(world, me, script):
    game = await play_along(world, me, await world.slash(me, "play"), script, "55 51 15 52")
    await world.click(me, await world.slash(me, "forgetme"), "Erase my data")
    assert ("resigned" in game.text, "Your rating" in game.text) == (True, False)


@pytest.mark.settings(levels="sprout=0.5")
async def test_a_hosts_level_is_a_rung_and_is_rated_between_its_neighbours(world, me, script):
    await win(world, me, script)
    assert await standing(world, me) == "Sprout"
    await lose(world, me, script)
    expected = 1 / (1 + 10 ** (((rating_at(0) + rating_at(1)) / 2 - 480) / 400))
    assert ratings(world) == [480, round(480 - 160 / 2**0.5 * expected)]


async def test_help_voids_a_win_but_not_a_loss_and_undo_is_no_way_out(world, me, script):
    game = await play_along(world, me, await world.slash(me, "play"), script, "55 51 15 52")
    for _ in range(2):
        await world.click(me, game, "Undo")
    assert (world.moves(), "Abort" in game.labels) == ("", False)
    await play_along(world, me, game, script, vector("standard", "X"))
    assert (ratings(world), "Not for your rating" in game.text) == ([], True)
    game = await play_along(world, me, await world.slash(me, "play", level="beginner"), script, "55 51 15 52")
    for _ in range(2):
        await world.click(me, game, "Undo")
    await world.resign(me, game)
    assert ratings(world) == [320]


async def test_the_ais_ready_draw_is_no_way_out_and_says_so_first(world, me, script):
    game = await play_along(world, me, await world.slash(me, "play"), script, "55 51 15 52")
    question = await world.click(me, game, "Draw")
    assert refused(question, "your rating counts it as a loss")
    await world.click(me, question, "Draw")
    assert ratings(world) == [320]


@pytest.mark.parametrize("moves", ["", "55 51"])
async def test_a_game_that_is_left_before_it_is_under_way_has_no_result(world, me, script, moves):
    game = await play_along(world, me, await world.slash(me, "play"), script, moves)
    await world.wait(8 * DAY)
    assert ("no result" in game.text, world.query("SELECT * FROM results"), ratings(world)) == (True, [], [])


async def test_walking_away_later_loses_after_a_warning(world, me, script):
    await play_along(world, me, await world.slash(me, "play"), script, "55 51 15 52")
    await world.wait(6 * DAY + HOUR)
    assert (ratings(world), "You lose this game" in world.notices(me.dm_channel)[0].text) == ([], True)
    await world.wait(DAY)
    assert ratings(world) == [320]


async def test_nothing_public_shows_the_rating_and_a_dms_win_shows_only_by_the_button(world, me, script):
    alice = world.alice
    await win(world, me, script, level="easy")
    game = await lose(world, alice, script)
    points = str(ratings(world)[-1])

    async def hall():
        return (await world.slash(world.bob, "leaderboard", season="hall")).text

    public = game.text, (await world.slash(alice, "stats")).text, await hall()
    assert [text for text in public if points in text.split() or "Your rating" in text] == []
    assert "alice" not in await hall()
    assert "Show it in the hall of fame" not in (await opened(world, me, "My progress")).labels
    card = await world.click(alice, game, "My progress")
    assert refused(card, f"Your rating: **{points}**")
    await world.click(alice, card, "Show it in the hall of fame")
    assert "**Easy:** alice" in await hall()
    await world.click(alice, card, "Take it out of the hall")
    assert "alice" not in await hall()
    await moderate(world, staff(world, MANAGER), alice, "Bar")
    assert refused(await world.click(alice, card, "Show it in the hall of fame"), "barred")


async def test_forgetme_exports_and_erases_it_all(world, me, script):
    await win(world, me, script)
    await world.click(
        world.alice, await opened(world, world.alice, "My progress"), "Show it in the hall of fame"
    )
    await world.choose(me, await opened(world, me, "Opponent"), "ailevel", "hard")
    result = await me.slash("forgetme")
    data = json.loads(world.env.backend.cdn.get(result.response.attachments[0].url))
    stored = data["ai_ratings"][0]["points"], data["shown_wins"][0]["level"], data["players"][0]["level"]
    assert stored == (480, "beginner", "hard")
    await world.click(me, question := world.answer(result), question.labels[0])
    assert [world.query(f"SELECT * FROM {name}") for name in ("ai_ratings", "shown_wins", "players")] == [
        []
    ] * 3


async def test_the_panel_sets_level_side_rules_and_coach_and_play_stays_one_tap(world, me):
    panel = await opened(world, me, "Opponent")
    for menu, value in (
        ("ailevel", "hard"),
        ("aiside", "o"),
        ("aigoal", "3"),
        ("aitwists", "won=open,tied=neither"),
    ):
        await world.choose(me, panel, menu, value)
    await world.click(me, panel, "Turn on")
    assert "Only games under standard rules count" in panel.text
    await world.restart()
    game = await opened(world, me, "Play")
    assert (
        "With the coach\n-# Any 3 boards win; won boards stay in play\n[x] AI (Hard)\n[o] alice" in game.text
    )
    assert refused(await world.click(me, panel, "Play"), "You already have a game")


async def test_an_option_of_play_is_for_one_game_and_a_step_on_the_ladder_ends_a_chosen_level(
    world, me, script
):
    await world.choose(me, await opened(world, me, "Opponent"), "ailevel", "medium")
    await lose(world, me, script, level="max")
    game = await win(world, me, script)
    assert "AI (Medium)" in game.text
    await world.resign(me, await world.click(me, game, "Next level: Hard"))
    assert await standing(world, me) == "Hard"
