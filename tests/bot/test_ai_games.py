import random

import pytest
from simcord import MemberActor, UserHandle

from tests.bot.script import lose, script_the_ai, win
from tests.bot.world import MINUTE, ignored, refused, until
from uttt import Game
from uttt_ai import LEVELS, Engine


async def test_a_whole_game_against_the_ai_in_a_dm(world):
    alice = world.alice.user
    game = await world.slash(alice, "play")
    assert "AI (Beginner)" in game.text
    assert "[x] alice\n" in game.text
    assert "[x] **Your move**\n-# Pick any board" in game.text
    await world.play_the_ai(alice, game, random.Random(1).choice)
    assert "Rematch" in game.labels
    assert len(world.messages(alice.dm_channel)) == 1
    assert "Beginner: " in (await world.slash(alice, "stats")).text
    assert world.query("SELECT * FROM ratings") == []


async def test_as_x_the_ai_opens(world):
    game = await world.slash(world.alice, "play", side="o", level="max", rules="won=open,tied=both,goal=4")
    assert len(world.moves().split()) == 1
    assert f"[o] alice\n[o] **Your move**\n-# Cell {world.moves()[-1]} was played" in game.text


async def test_challenging_the_bot_starts_an_ai_game(world):
    the_bot = MemberActor(world.env, world.guild, UserHandle(world.env, world.env.backend.bot_user))
    assert refused(await world.slash(world.alice, "challenge", opponent=the_bot, clock="3+2"), "no clock")
    game = await world.slash(world.alice, "challenge", opponent=the_bot, side="x")
    await world.tap(world.alice, game, "55")
    assert len(world.moves().split()) == 2


async def test_a_second_play_offers_to_resume_or_start_anew(world):
    first = await world.slash(world.alice, "play")
    await world.tap(world.alice, first, "55")
    resumed = await world.click(world.alice, await world.slash(world.alice, "play"), "Resume")
    assert (first.exists, resumed.private) == (False, False)
    assert world.query("SELECT status FROM matches") == [("running",)]
    question = await world.slash(world.alice, "play", level="hard", rules="won=open,goal=3")
    await world.click(world.alice, question, "Start anew")
    fresh = world.boards()[-1]
    assert "resigned" in resumed.text
    assert "AI (Hard)" in fresh.text
    assert "Any 3 boards win; won boards stay in play" in fresh.text
    assert not question.exists


async def test_the_orlin_level_says_what_it_plays(world):
    game = await world.slash(world.alice, "play", level="orlin", rules="orlin")
    assert "plays the Orlin Gambit" in game.text
    assert "X has a forced win" in game.text
    await world.tap(world.alice, game, "51")
    assert world.moves() == "55 51 15"


async def test_undo_and_a_draw_are_granted_at_once(world):
    game = await world.slash(world.alice, "play")
    assert "Undo" not in game.enabled
    await world.tap(world.alice, game, "55")
    undo = game.id_of("Undo")
    await world.tap(world.alice, game, Game.from_moves(world.moves()).position.legal_moves[0])
    assert await world.ignores(world.alice, game, undo)
    assert len(world.moves().split()) == 4
    await world.click(world.alice, game, "Undo")
    assert len(world.moves().split()) == 2
    question = await world.click(world.alice, game, "Draw")
    assert (question.private, game.running) == (True, True)
    await world.click(world.alice, question, "Draw")
    assert "by agreement" in game.text
    assert ("Not counted" in game.text, world.query("SELECT * FROM results")) == (True, [])


async def test_a_rematch_starts_at_once_with_the_sides_swapped(world):
    game = await world.slash(world.alice, "play", level="medium")
    await world.resign(world.alice, game)
    second = await world.click(world.alice, game, "Rematch")
    assert "[x] AI (Medium)" in second.text
    assert "Series: the AI leads 1–0" in second.text
    assert await world.ignores(world.alice, game, game.id_of("Rematch"))
    await world.wait(MINUTE)  # after which it is no double tap
    assert refused(await world.click(world.alice, game, "Rematch"), str(second.id))


async def test_one_person_plays_both_sides_and_nothing_is_recorded(world):
    game = await world.slash(world.alice, "play", level="solo", rules="goal=1")
    await world.play(game, "51 15 58", world.alice, world.alice)
    await world.click(world.alice, game, "Undo")
    await world.play(game, "59 95 55", world.alice, world.alice)
    assert "(X) wins" in game.text
    assert world.query("SELECT * FROM results") == []


@pytest.mark.settings(levels="sprout=0.5, Coach = 3.5")
async def test_a_hosts_levels_take_their_place_and_outlive_their_setting(world, monkeypatch):
    (play,) = (command for command in world.env.backend.commands[None].values() if command["name"] == "play")
    offered = [choice["value"] for choice in play["options"][0]["choices"]]
    assert offered[:3] == ["beginner", "sprout", "easy"]
    assert set(offered) == {*LEVELS, "sprout", "coach", "adaptive", "orlin", "solo"}
    game = await world.slash(world.alice, "play", level="coach")
    monkeypatch.delenv("UTTT_LEVELS")
    await world.restart()
    await world.tap(world.alice, game, "55")
    assert len(world.moves().split()) == 2
    assert "AI (Coach)" in game.text


async def test_the_adaptive_level_rises_after_a_win_and_eases_after_a_loss(world, monkeypatch):
    script = script_the_ai(monkeypatch)
    for play in (win, lose, lose):
        await play(world, world.alice, script, level="adaptive")
    first, second, third = (each for (each,) in world.query("SELECT strength FROM matches ORDER BY id"))
    assert first < second > third


async def test_clicks_are_answered_while_the_ai_thinks_and_an_undo_voids_its_move(world, hold):
    started, release = hold(Engine, "choose")
    game = await world.slash(world.alice, "play")
    await world.click(world.alice, game, "5")
    cell = game.id_of("5")
    await world.until_answered(world.send_click(world.alice, game, cell))
    await until(lambda: started.is_set() and "is thinking" in game.text)
    assert game.enabled == ["Undo", "Draw", "Abort"]
    again = world.send_click(world.alice, game, cell)
    typed = world.send_command(world.alice, "move", move="11")
    await world.until_answered(again, typed)
    assert refused(world.answer(typed), "The AI is thinking")
    world.send_click(world.alice, game, game.id_of("Undo"))
    await until(lambda: "Pick any board" in game.text)
    release.set()
    await world.env.settle()
    assert (world.moves(), ignored(again)) == ("", True)


async def test_a_restart_during_the_ais_turn_gives_one_move(world, hold):
    started, release = hold(Engine, "choose")
    game = await world.slash(world.alice, "play")
    await world.click(world.alice, game, "5")
    await world.until_answered(world.send_click(world.alice, game, game.id_of("5")))
    await until(started.is_set)
    await world.stop()
    release.set()
    assert world.moves() == "55"
    await world.restart()
    assert len(world.moves().split()) == 2
    assert f"[x] **Your move**\n-# Cell {world.moves()[-1]} was played" in game.text


async def test_a_failing_search_does_not_strand_the_game(world, monkeypatch, logged_errors):
    monkeypatch.setattr(Engine, "choose", lambda *args, **kwargs: 1 / 0)
    await world.slash(world.alice, "play", side="o")
    assert len(world.moves().split()) == 1
    assert world.query("SELECT assisted FROM matches") == [(1,)]
    assert "search failed" in logged_errors.pop().getMessage()
