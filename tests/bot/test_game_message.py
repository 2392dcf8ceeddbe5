"""The message of a running game keeps its shape, so that the pad never moves."""

import pytest

from bot.i18n import speaker
from bot.ui.games import game_panel
from rendering import render_board
from tests.bot.world import DAY, HOUR, QUICK_WIN, TEXT
from uttt import Game

ROW = 1


def parts(game):
    return game.stored.components[0]["components"]


def shape(game):
    """Each part's type, with its number of lines if it is text."""
    return [(part["type"], len(part.get("content", "").splitlines())) for part in parts(game)]


def note(game):
    return parts(game)[-2]["content"]


def marks(game):
    return [key["emoji"]["name"].removeprefix("uttt_") for key in game.buttons[:9]]


def controls(game):
    return [label for label in game.labels[9:] if label != "Hint"]


@pytest.mark.sweep
@pytest.mark.parametrize("clock", ["none", "3+2", "1d"])
async def test_the_message_keeps_its_lines_and_rows(world, clock):
    alice, bob = world.alice, world.bob
    game = await world.start(clock=clock, rated=False)
    first = shape(game)
    assert first[-6:] == [(TEXT, 2), *[(ROW, 0)] * 3, (TEXT, 1), (ROW, 0)]
    assert [key["label"] for key in parts(game)[-3]["components"]] == ["7", "8", "9", "Hint"]
    taps = [(alice, "5"), (alice, "Back"), (alice, "5"), (alice, "1"), (bob, "Draw"), (alice, "No draw")]
    taps += [(alice, "Undo"), (bob, "Agree"), (alice, "5"), (alice, "1"), (bob, "5"), (alice, "9")]
    taps += [(bob, "5"), (alice, "5"), (bob, "2")]
    for who, label in taps:
        before = game.text
        await world.click(who, game, label)
        assert game.text != before
        assert (shape(game), len(controls(game))) == (first, 3), game
    assert world.moves() == QUICK_WIN


async def test_each_player_is_named_beside_their_mark_and_so_is_the_mover(world):
    game = await world.start()
    await world.play(game, "55")
    await world.click(world.alice, game, "Draw")
    assert game.text.splitlines() == [
        "-# Rated",
        "[x] alice",
        "[o] bob",
        "[o] **bob to move**",
        "-# Cell 5 was played, so board 5 is next.",
        "-# **alice offers a draw.**",
    ]


async def test_every_key_has_its_digit_and_shows_the_mark_of_its_cell_or_board(world):
    game = await world.start()
    await world.play(game, "55 51 15")
    assert game.labels[:9] == list("123456789")
    assert marks(game) == ["o"] + ["empty"] * 3 + ["x"] + ["empty"] * 4
    await world.play(game, "52 25 53 35", world.bob, world.alice)
    assert "Board 5 is closed, so pick any other." in game.text
    assert (marks(game), game.enabled[:8]) == (["empty"] * 4 + ["o"] + ["empty"] * 4, list("12346789"))


async def test_the_controls_keep_their_places(world):
    game = await world.start(rated=False)
    assert (controls(game), game.enabled[9:]) == (["Undo", "Draw", "Abort"], ["Hint", "Draw", "Abort"])
    await world.click(world.alice, game, "5")
    assert controls(game) == ["Undo", "Draw", "Back"]
    await world.click(world.alice, game, "5")
    await world.click(world.alice, game, "Undo")
    assert (controls(game), note(game)) == (["Agree", "No undo", "Abort"], "-# **alice asks to undo.**")
    await world.tap(world.bob, game, "51")
    await world.click(world.alice, game, "Undo")
    assert note(game) == "-# **alice asks to undo 2 moves.**"
    await world.click(world.bob, game, "No undo")
    await world.click(world.bob, game, "Draw")
    assert (controls(game), note(game)) == (["No draw", "Agree", "Resign"], "-# **bob offers a draw.**")


async def test_an_offer_in_a_rated_game_leaves_resign_in_its_place(world):
    game = await world.under_way()
    assert controls(game) == ["Draw", "Resign"]
    await world.click(world.bob, game, "Draw")
    assert controls(game) == ["Agree", "Resign", "No draw"]


async def test_sending_is_explained_in_the_first_three_games_only(world):
    for line in ["Cell 2 was played, so board 2 is next."] * 3 + ["Top-middle board"]:
        game = await world.start()
        await world.play(game, "55 51 15 52")
        assert f"\n-# {line}\n" in game.text
        await world.resign(world.bob, game)


async def test_a_live_game_writes_both_times_and_the_deadline(world):
    game = await world.start(clock="3+2")
    await world.wait(20)
    await world.play(game, "55")
    assert "[x] alice · **2:42**\n[o] bob · **3:00**\n" in game.text
    assert note(game) == f"-# Move \u2060#2, due <t:{int(world.env.now().timestamp()) + 180}:R>"


@pytest.mark.settings(heartbeat_seconds=3600)
async def test_the_idle_reminder_puts_its_deadline_in_place_of_the_move_number(world):
    game = await world.slash(world.alice, "play")
    before, deadline = shape(game), int(world.env.now().timestamp()) + 7 * DAY
    assert note(game) == "-# Move \u2060#1"
    await world.wait(6 * DAY + HOUR)
    assert (shape(game), note(game)) == (before, f"-# **Time runs out <t:{deadline}:R>.**")


async def test_a_game_between_people_with_no_clock_says_when_its_move_is_due(world):
    game = await world.under_way()
    assert note(game) == f"-# Move \u2060#3, due <t:{int(world.env.now().timestamp()) + 7 * DAY}:R>"


async def test_a_game_whose_win_would_not_count_says_why_while_it_runs(world):
    game = await world.slash(world.alice, "play")
    await world.tap(world.alice, game, "55")
    assert note(game) == "-# Move \u2060#3"
    await world.click(world.alice, game, "Undo")
    assert note(game) == "-# After help or Undo, a win is not rated."
    async with world.bot.db.read() as tx:
        match = await tx.matches.get(1)
    match.mark_rushed()
    assert (
        game_panel(speaker("en"), match, None, 0).items[-2].content
        == "-# The AI was busy: a win is not rated."
    )


async def test_a_game_that_could_never_be_rated_does_not_speak_of_it(world):
    who = world.alice
    game = await world.slash(who, "play", rules="crazy")
    hint = await world.click(who, game, "Hint")
    assert world.query("SELECT assisted FROM matches") == [(True,)]
    assert (note(game), "hall of fame" in hint.text) == ("-# Move \u2060#1", False)


async def test_against_the_ai_both_moves_are_marked_and_named(world):
    game = await world.slash(world.alice, "play")
    await world.tap(world.alice, game, "51")
    played = Game.from_moves(world.moves())
    assert game.files == [render_board(played.position, previous=played.moves[0])]
    assert "On move 1, X played board 5, cell 1. On move 2, O played board 1," in game.alt_text


async def test_between_people_only_the_last_move_is_marked(world):
    game = await world.start()
    await world.play(game, "55 51")
    assert game.files == [render_board(Game.from_moves("55 51").position)]


async def test_one_players_sentences_come_below_the_others_picture_and_buttons(world):
    usual = shape(await world.start(world.alice, world.carol, world.guild.create_text_channel("other")))
    await world.choose(world.bob, await world.slash(world.bob, "preferences"), "theme", "text")
    game = await world.start()
    assert shape(game)[:-1] == usual
    assert "Board 9 is empty." in parts(game)[-1]["content"]
