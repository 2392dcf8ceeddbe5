import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.model import codes
from bot.ui.study import _REASONS
from bot.workers import analysis
from rendering import render_board
from tests.bot.world import MINUTE, QUICK_WIN, refused, until, vector
from uttt import ALL_RULES, Game, Move
from uttt.record import MAX_RECORD_BYTES, read_record
from uttt_ai.coach import Reason


async def finished(world, moves=QUICK_WIN, rules="goal=1"):
    game = await world.start(rules=rules)
    await world.play(game, moves)
    return game


async def test_a_hint_marks_a_move_and_gives_a_true_reason(world):
    game = await world.start(rules="goal=1")
    await world.play(game, QUICK_WIN[:-3])
    assert refused(await world.slash(world.bob, "hint"), "not your turn")
    hint = await world.slash(world.alice, "hint")
    assert refused(hint, "**Try 55:** centre board, centre cell.\nIt wins the game.")
    assert hint.files == [render_board(Game.from_moves(QUICK_WIN[:-3], "goal=1").position, better=Move(5, 5))]


async def test_only_a_hint_that_was_given_counts_as_help(world, monkeypatch):
    await world.slash(world.alice, "play")
    with monkeypatch.context() as patch:
        patch.setattr(analysis, "MOST_WAITING", 0)
        assert refused(await world.slash(world.alice, "hint"), "too much to work out")
    assert world.query("SELECT assisted FROM matches") == [(False,)]
    await world.slash(world.alice, "hint")
    assert world.query("SELECT assisted FROM matches") == [(True,)]


async def test_history_offers_no_review_of_a_running_game_and_nothing_of_an_empty_one(world):
    async def buttons():
        return (
            await world.choose(world.alice, await world.slash(world.alice, "history"), "past", "1")
        ).labels

    game = await world.slash(world.alice, "play")
    assert await buttons() == []
    await world.tap(world.alice, game, "55")
    assert await buttons() == ["Replay", "Export"]


def test_every_reason_has_words():
    assert set(_REASONS) == set(Reason)


async def test_nothing_analyses_a_position_of_ones_own_running_rated_game(world):
    elsewhere = world.guild.create_text_channel("elsewhere")
    rated = await world.start()
    await world.play(rated, "51 15 52 25")
    assert refused(await world.slash(world.alice, "hint"), "Hints are for casual games")
    mirrored = "53 35 52 25"
    for record in ("51 15", "51 15 52 25 53 37", mirrored, "Rules: crazy 51 15 52 25"):
        assert refused(await world.slash(world.alice, "review", record=record), "still playing")
    copy = await world.slash(world.alice, "play", elsewhere, level="solo")
    await world.play(copy, mirrored, world.alice, world.alice)
    assert refused(await world.slash(world.alice, "hint", elsewhere), "still playing")
    await world.play(copy, "58 81", world.alice, world.alice)  # looking ahead is no better
    assert refused(await world.slash(world.alice, "hint", elsewhere), "still playing")
    assert "Accuracy" in (await world.slash(world.carol, "review", record=mirrored)).text
    assert "Accuracy" in (await world.slash(world.alice, "review", record="51 19 95 55")).text
    await world.resign(world.bob, rated)
    assert "Try " in (await world.slash(world.alice, "hint", elsewhere)).text


async def test_a_rated_opponents_moves_cannot_be_relayed_to_the_ai(world):
    await world.play(await world.start(), "51 15 52 25 58")
    elsewhere = world.guild.create_text_channel("elsewhere")
    await world.slash(world.bob, "play", elsewhere, level="max")
    world.query("UPDATE matches SET moves = '51 15 52 25' WHERE id = 2")
    assert refused(await world.slash(world.bob, "move", elsewhere, move="58"), "still playing")
    assert "You played 59" in (await world.slash(world.bob, "move", elsewhere, move="59")).text


async def test_reviewing_ones_running_ai_game_counts_as_help(world):
    game = await world.slash(world.alice, "play")
    for _ in range(3):
        await world.click(world.alice, game, game.enabled[0])
    await world.slash(world.alice, "review", record=world.moves())
    assert world.query("SELECT assisted FROM matches") == [(True,)]


async def test_a_review_shows_progress_then_the_turning_points_and_is_cached(world, monkeypatch):
    game = await finished(world, "51 15 59 95 52 25 55")
    review = await world.click(world.carol, game, "Review")
    assert "Reviewing the game… 0%" in str([each.json for each in world.env.http_requests])
    assert (review.private, "Rematch" in game.labels) == (True, True)
    assert re.search(r"Accuracy:\*\* X \d+%, O", review.text)
    assert "winning chances" in review.alt_text

    await world.restart()
    monkeypatch.setattr(analysis, "judge", None)
    assert (await world.slash(world.alice, "review")).text == review.text


async def test_a_turning_point_is_drawn_with_the_played_and_the_better_move(world):
    played = Game.from_moves(vector("standard", "X"))
    review = await world.slash(world.alice, "review", record=str(played))
    points = re.findall(r"Move (\d+): . played \d\d, an? \w+\.\*\* Better was (\d)(\d)", review.text)
    assert len(points) == 3
    assert review.files[1:] == [
        render_board(played.positions()[int(number)], ended=True, better=Move(int(board), int(cell)))
        for number, board, cell in points
    ]
    await world.click(world.alice, review, f"Move {points[0][0]}")
    assert f"Move {points[0][0]} of {len(played.moves)}" in review.text
    await world.click(world.alice, review, "⏭")
    assert "a proven win → a proven win" in review.text
    await world.click(world.alice, review, "⏮")
    await world.click(world.alice, review, "▶")
    assert re.search(r"For X: about \d+% → about", review.text)


@pytest.mark.parametrize("rules", ["standard", "orlin", "crazy", "codingame"])
async def test_playing_on_from_a_review_is_practice(world, rules):
    review = await world.slash(world.alice, "review", record=f"Rules: {rules} Moves: 55 51 15 52")
    await world.click(world.alice, review, "Step through")
    await world.restart()
    await world.click(world.alice, review, "▶")
    game = await world.choose(world.alice, review, "playon", "hard")
    assert (game.private, "Undo" in game.enabled) == (False, False)
    assert f"▶️ 🔷 **X** {world.alice.mention}" in game.text
    assert "X to play: top-left board" in game.text
    await world.tap(world.alice, game, "19")
    assert world.query("SELECT rules FROM matches") == [(rules,)]
    assert re.fullmatch(r"55 51 19 9\d", world.moves())
    await world.resign(world.alice, game)
    assert world.query("SELECT * FROM results") == []


async def test_the_ai_moves_while_a_review_is_stuck_in_a_search(world, hold):
    game = await world.slash(world.bob, "play")
    await world.click(world.bob, game, "5")
    started, release = hold(analysis, "judge")
    review = world.send_command(world.alice, "review", record="11 12")
    await until(started.is_set)
    world.send_click(world.bob, game, game.id_of("5"))
    await until(lambda: "O played a" in game.text)
    assert "Reviewing" in world.answer(review).text
    release.set()
    await world.env.settle()
    assert "Accuracy" in world.answer(review).text


async def test_an_exported_record_opens_again_pasted_or_attached(world):
    game = await world.win(world.alice, world.bob, rules="crazy")
    exported = await world.click(world.bob, game, "Export")
    (data,) = exported.files
    assert data == b"Rules: crazy\nMoves: 55 51 15 52\nResult: X\n"
    assert read_record(exported.text.partition("\n-#")[0]) == Game.from_moves("55 51 15 52", "crazy")
    own = await world.slash(world.alice, "replay")
    assert (own.private, own.picture.format, own.picture.n_frames) == (False, "GIF", 5)
    for given_as in (
        {"record": data.decode().replace("\n", " ")},
        {"file": ("game.txt", data.decode().upper().replace("\n", "\r\n").encode("utf-16"))},
    ):
        replay = await world.slash(world.carol, "replay", **given_as)
        assert (replay.files, "ties count for both" in replay.text) == (own.files, True)


@pytest.mark.parametrize(
    ("given_as", "reason"),
    [
        ({}, "not finished a game yet"),
        ({"record": "55 51 25"}, "Move 3 (25) is illegal: the move before it sent play to another board"),
        ({"record": "55 51 1x 15"}, "cannot read move 3, “1x”"),
        ({"record": "Rules: chess Moves: 55"}, "rules, “chess”"),
        ({"file": ("big.txt", b" " * (MAX_RECORD_BYTES + 1))}, f"over {MAX_RECORD_BYTES} bytes"),
        ({"file": ("game.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff\xfe\0")}, "not text"),
        ({"record": "55", "file": ("game.txt", b"55")}, "not both"),
    ],
)
async def test_a_bad_record_is_refused_with_its_cause(world, given_as, reason):
    assert refused(await world.slash(world.alice, "review", **given_as), reason)


async def test_history_pages_through_ones_games(world):
    assert refused(await world.slash(world.alice, "history"), "No finished games")
    await finished(world)
    for _ in range(10):
        await world.resign(world.alice, await world.slash(world.alice, "play"))
    page = await world.slash(world.alice, "history")
    assert page.text.splitlines()[1].startswith("`#11` **Lost** against the AI (Easy)")
    await world.click(world.alice, page, "Next")
    assert f"`#1` **Won** against {world.bob.mention}" in page.text
    opened = await world.choose(world.alice, page, "past", "1")
    assert (opened.private, opened.labels) == (True, ["Review", "Replay", "Export"])
    assert (await world.click(world.alice, opened, "Replay")).picture.n_frames == 6


async def test_costly_commands_are_limited_for_each_person(world):
    for _ in range(12):
        assert "No finished games" in (await world.slash(world.alice, "stats")).text
    assert refused(await world.slash(world.alice, "replay", record="55"), "a lot at once")
    assert not (await world.slash(world.bob, "stats")).private
    await world.wait(MINUTE)
    assert "No finished games" in (await world.slash(world.alice, "stats")).text


@given(st.sampled_from(ALL_RULES), st.randoms(use_true_random=False), st.integers(0, 81))
def test_any_game_fits_in_a_button(rules, random, length):
    game = Game.from_moves("", rules)
    while len(game.moves) < length and not game.position.outcome:
        game = game.play(random.choice(game.position.legal_moves))
    assert codes.decode(codes.encode(game)) == game
    assert re.fullmatch(r"[-\w]{1,70}", codes.encode(game))


def test_the_code_in_released_buttons_keeps_its_meaning():
    assert codes.encode(Game.from_moves("55 51 15", "crazy")) == "XDYb"
