import re

import pytest

from bot.features.coach.queries import Verdicts
from bot.features.coach.screens.judgements import _GIFTS, _HARMS
from bot.i18n import LANGUAGES
from bot.model import past_game
from bot.storage.engines import DatabaseError
from rendering import render_board
from tests.bot.world import LOST_AT_41, refused
from uttt import Game, Move
from uttt_ai.coach import Harm, Verdict, judging

pytestmark = pytest.mark.usefixtures("quick_coach")

FREE_MOVE = (
    "57 79 94 44 45 54 49 98 87 75 52 25 59 91 17 76 68 83 35 55 51 13 38 86 66 61 18 85 56 65 53 31 15 69 "
    "96 14 48 82 24 43 36 71 16 81 12 27 95"
)


async def finished(world, moves=LOST_AT_41):
    """Alice is X, and Bob is O."""
    game = await world.start(rated=False)
    *before, last = moves.split()
    world.query("UPDATE matches SET moves = ?", " ".join(before))
    await world.slash((world.alice, world.bob)[len(before) % 2], "move", move=last)
    return game


def after(moves, ply):
    return Game.from_moves(moves).positions()[ply]


def test_every_harm_has_words():
    assert set(_HARMS) == set(Harm)
    assert [text for text in _GIFTS.values() if "{opponent}" in text] == []


async def test_a_review_tells_each_reader_who_won_and_which_move_decided_it(world):
    alice, bob, game = world.alice, world.bob, await finished(world)
    hers, his, onlookers = [await world.click(who, game, "Review") for who in (alice, bob, world.carol)]
    assert f"**{bob.name} (O) wins**" in hers.text
    assert "Move #41 lost you the game\n**You played 14, a blunder.**" in hers.text
    assert f"{bob.name} could then force a win, starting with 41 on the middle-left board." in hers.text
    assert f"Move #41 decided the game\n**{alice.name} played 14" in his.text
    assert "You could then force a win" in his.text
    assert "you" not in onlookers.text.lower()
    assert hers.files[1:] == [render_board(after(LOST_AT_41, 41), reply=Move(4, 1))]
    assert "ended early" not in str(hers.stored.components)
    await world.click(bob, his, "Retry")
    assert "You are O" in his.text


async def test_a_blunder_that_gives_a_winning_free_move_names_and_draws_the_reply(world):
    moves = Game.from_moves(FREE_MOVE)
    review = await world.slash(world.alice, "review", record=FREE_MOVE)
    assert f"It gave X a free move. X could then win the game with {moves.moves[-1]}" in review.text
    assert review.files[1] == render_board(moves.positions()[-2], reply=moves.moves[-1])


async def test_a_retry_is_on_ones_own_side_before_the_mistake_and_leads_on_to_the_next(world):
    alice = world.alice
    review = await world.click(alice, await finished(world), "Review")
    await world.click(alice, review, "Retry")
    assert "You are X. Find a better move" in review.text
    assert review.files == [render_board(after(LOST_AT_41, 40))]
    await world.restart()
    await world.tap(alice, review, "13")
    assert "13 is not good enough" in review.text
    assert "force a win" in review.text
    await world.click(alice, review, "Try again")
    await world.tap(alice, review, "15")
    assert "15 is a good move" in review.text
    assert re.search(r"Your chances: [^→]+\n", review.text)  # they have not changed
    await world.click(alice, review, "Next mistake")
    assert "Mistake 2 of" in review.text
    assert "You are X" in review.text
    await world.click(alice, review, "Show me")
    assert "Better was" in review.text


async def test_playing_on_from_ones_own_move_makes_it_anew_and_keeps_ones_side(world):
    alice = world.alice
    review = await world.click(alice, await finished(world), "Review")
    await world.click(alice, review, "#41")
    assert review.files == [render_board(after(LOST_AT_41, 41), better=Move(1, 5), reply=Move(4, 1))]
    await world.resign(alice, await world.choose(alice, review, "playon", "easy"))
    await world.click(alice, review, "◀")
    await world.choose(alice, review, "playon", "easy")
    assert world.query("SELECT start_ply, x_id FROM matches WHERE id > 1") == [(40, alice.id)] * 2


async def test_a_review_in_words_speaks_of_no_picture(world):
    await world.choose(world.alice, await world.slash(world.alice, "preferences"), "theme", "text")
    review = await world.slash(world.alice, "review", record=FREE_MOVE)
    for label in (review.labels[-2], "Retry", "Overview"):
        assert (review.files, re.findall("★|❗|■|star\\b|Stripes|ended early", review.text)) == ([], [])
        await world.click(world.alice, review, label)


async def test_a_review_shows_progress_and_is_searched_once(world, monkeypatch):
    review = await world.slash(world.alice, "review", record="55 51 15")
    assert "Reviewing the game… 0%" in str([each.json for each in world.env.http_requests])
    assert (review.private, "winning chances" in review.alt_text) == (True, True)
    assert re.search(r"Accuracy:\*\* X \d+%, O", review.text)
    await world.restart()
    monkeypatch.setattr(judging, "judge", None)
    assert (await world.slash(world.alice, "review", record="55 51 15")).text == review.text


async def test_verdicts_of_an_earlier_release_are_not_used(world):
    code = past_game.encode(Game.from_moves("55"))
    world.query("INSERT INTO reviews VALUES (?, ?, 0)", code, "[[1.0, 1, 11], [0.0, -1, 51]]")
    assert "No single move" in (await world.slash(world.alice, "review", record="55")).text


async def test_a_review_works_while_the_database_takes_no_writes(world, monkeypatch):
    async def refuse(*_arguments, **_options):
        raise DatabaseError("the disk is full")

    monkeypatch.setattr(Verdicts, "cache", refuse)
    result = await world.alice.slash(world.channel, "review", record="55 51")
    review = world.answer(result)
    assert ("Accuracy" in review.text, world.query("SELECT * FROM reviews")) == (True, [])
    monkeypatch.setattr(judging, "judge", None)
    await world.click(world.alice, review, "Step through")
    assert "X played 55" in review.text


async def test_a_busy_ai_holds_up_a_whole_review_by_a_second_at_most(world, monkeypatch):
    waits = []

    async def give_way(seconds):
        waits.append(seconds)

    monkeypatch.setattr(world.bot.analysis, "_give_way", give_way)
    assert "Move #41" in (await world.slash(world.alice, "review", record=LOST_AT_41)).text
    assert 0 < sum(waits) <= 1


@pytest.mark.sweep
@pytest.mark.parametrize("rules", ["standard", "orlin", "crazy", "codingame"])
async def test_playing_on_from_a_review_is_practice(world, rules):
    review = await world.slash(world.alice, "review", record=f"Rules: {rules} Moves: 55 51 15 52")
    await world.click(world.alice, review, "Step through")
    await world.restart()
    await world.click(world.alice, review, "▶")
    game = await world.choose(world.alice, review, "playon", "hard")
    assert (game.private, "Undo" in game.enabled) == (False, False)
    assert "[x] alice\n" in game.text
    assert "[x] **Your move**\n-# Cell 1 was played, so board 1 is next." in game.text
    await world.tap(world.alice, game, "19")
    assert world.query("SELECT rules FROM matches") == [(rules,)]
    assert re.fullmatch(r"55 51 19 9\d", world.moves())
    await world.resign(world.alice, game)
    assert world.query("SELECT * FROM results") == []


async def test_no_move_is_blamed_for_a_game_that_was_given_up_while_still_open(world):
    game = await world.start(rated=False)
    world.query("UPDATE matches SET moves = ?", " ".join(LOST_AT_41.split()[:12]))
    await world.click(world.alice, await world.slash(world.alice, "resign"), "Resign")
    review = await world.click(world.alice, game, "Review")
    assert ("lost you the game" in review.text, "was the turning point" in review.text) == (False, True)
    assert "Puzzle" in (await world.click(world.alice, review, "Menu")).labels


async def test_a_retry_does_not_call_the_reviews_choice_good_if_a_deeper_search_disagrees(world, monkeypatch):
    review = await world.click(world.alice, await finished(world), "Review")
    await world.click(world.alice, review, "Retry")
    await world.tap(world.alice, review, "15")
    await world.click(world.alice, review, "Next mistake")
    await world.click(world.alice, review, "Show me")
    better = re.search(r"Better was (\d\d)", review.text)[1]
    await world.click(world.alice, review, "Retry")
    deeper = iter([Verdict(0.15, None, None), Verdict(0.31, None, 99)])  # after the move, and before it
    monkeypatch.setattr(judging, "judge", lambda *_arguments, **_options: next(deeper))
    await world.tap(world.alice, review, better)
    assert ("likes it less" in review.text, "31% → about 15%" in review.text) == (True, True)
    assert "good move" not in review.text


async def test_showing_the_answer_leads_on_through_every_mistake(world):
    review = await world.click(world.alice, await finished(world), "Review")
    count = int(re.search(r"You have (\d+) moves to retry", review.text)[1])
    for number in range(1, count + 1):
        await world.click(world.alice, review, "Next mistake" if number > 1 else "Retry")
        await world.click(world.alice, review, "Show me")
        assert (f"Mistake {number} of {count}" in review.text, "Better was" in review.text) == (True, True)
    assert ("last one to retry" in review.text, "Next mistake" in review.labels) == (True, False)


@pytest.mark.sweep
@pytest.mark.parametrize("language", LANGUAGES)
async def test_a_moves_number_never_looks_like_a_move(world, language):
    game = await finished(world, FREE_MOVE)  # move 46 decides it, and 46 is never played or advised
    with world.shaped(locale={"en": "en-US", "es": "es-ES"}.get(language, language)):
        review = await world.click(world.bob, game, "Review")
        texts = [review.text]
        for action in ("#46", ":retry:", ":rshow:", ":analyze:"):
            button = next(each for each in review.buttons if action in each["custom_id"] + each["label"])
            texts.append((await world.click(world.bob, review, button["label"])).text)
    for text in texts:
        assert re.search("#4[56]", text), text
        assert not re.search(r"(?<![#%\d])46(?!\s?%)", text), text


async def practice(world, given):
    """Alice takes over after that many moves of a game which X lost at move 41, and plays as X did."""
    moves = LOST_AT_41.split()
    board = await world.slash(world.alice, "analyze", record=" ".join(moves[:given]))
    game = await world.choose(world.alice, board, "playon", "easy")
    world.query("UPDATE matches SET moves = ?", " ".join(moves[:46]))
    await world.restart()
    await world.resign(world.alice, game)
    return await world.click(world.alice, game, "Review")


async def test_a_practice_game_that_began_lost_blames_none_of_the_given_moves(world):
    await world.slash(world.alice, "review", record=" ".join(LOST_AT_41.split()[:46]))
    review = await practice(world, 44)
    assert "O already had a forced win when this practice began." in review.text
    assert ("lost you" in review.text, "**Accuracy:** you –" in review.text) == (False, True)
    assert review.labels == ["Step through", "Menu"]
    await world.click(world.alice, review, "Step through")
    assert ("Move #45 of 46" in review.text, "You played" in review.text) == (True, True)
    for _ in range(4):
        await world.click(world.alice, review, "◀")
    assert "**X played 14, a blunder.** O could then force a win" in review.text
    assert ("You" in review.text, "Retry" in review.enabled) == (False, False)
    assert refused(await world.late_click(world.alice, review, review.id_of("Retry")), "shows the others")


async def test_a_practice_game_is_judged_from_its_first_own_move(world):
    review = await practice(world, 40)
    assert ("Move #41 lost you the game" in review.text, "1 move to retry" in review.text) == (True, True)
    assert [label for label in review.labels if "#" in label] == ["#41"]
    await world.restart()
    await world.click(world.alice, review, "Retry")
    assert "Mistake 1 of 1" in review.text
