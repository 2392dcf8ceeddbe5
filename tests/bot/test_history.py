import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features.coach.buttons import RETRY_MOVE, REVIEW_STEP
from bot.model import past_game
from bot.model.past_game import PastGame
from tests.bot.world import MINUTE, QUICK_WIN, refused
from uttt import ALL_RULES, Game, Move
from uttt.record import read_record

pytestmark = pytest.mark.usefixtures("quick_coach")


async def finished(world, moves=QUICK_WIN, rules="goal=1"):
    game = await world.start(rules=rules)
    await world.play(game, moves)
    return game


async def test_history_offers_no_review_of_a_running_game_and_nothing_of_an_empty_one(world):
    async def buttons():
        return (
            await world.choose(world.alice, await world.slash(world.alice, "history"), "past", "1")
        ).labels

    game = await world.slash(world.alice, "play")
    assert await buttons() == []
    await world.tap(world.alice, game, "55")
    assert await buttons() == ["Replay", "Export"]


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


async def test_history_pages_through_ones_games(world):
    assert refused(await world.slash(world.alice, "history"), "No finished games")
    await finished(world)
    for _ in range(10):
        await world.resign(world.alice, await world.slash(world.alice, "play"))
    page = await world.slash(world.alice, "history")
    assert page.text.splitlines()[1].startswith("`#11` **Lost** against the AI (Beginner)")
    await world.click(world.alice, page, "Next")
    assert "`#1` **Won** against bob" in page.text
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
    assert past_game.decode(past_game.encode(game)) == game
    assert re.fullmatch(r"[-\w]{1,70}", past_game.encode(game))


def test_the_code_in_released_buttons_keeps_its_meaning():
    assert past_game.encode(Game.from_moves("55 51 15", "crazy")) == "XDYb"


async def test_the_result_of_a_resigned_game_survives_every_path(world):
    game = await world.win(world.alice, world.bob)
    replays = [
        await world.click(world.carol, game, "Replay"),
        await world.slash(world.alice, "replay"),
        await world.slash(world.alice.user, "replay"),
        await world.slash(world.carol, "replay", record="55 51 15 52 1-0"),
    ]
    assert ["bob" in replay.text for replay in replays] == [True, True, False, False]
    assert not any(world.bob.mention in replay.text for replay in replays)
    for replay, who in zip(replays, (world.carol, world.alice, world.alice.user, world.carol), strict=True):
        assert (await world.click(who, replay, "Export")).files[0].endswith(b"Result: X\n")
        assert "wins." in (await world.click(who, replay, "Review")).text


async def test_a_practice_game_is_marked_as_such_and_starts_again_from_its_position(world):
    board = await world.slash(world.alice, "analyze", record="55 51 15")
    game = await world.choose(world.alice, board, "playon", "easy")
    await world.tap(world.alice, game, "52")
    assert "loss" not in (await world.slash(world.alice, "play")).text
    question = await world.click(world.alice, game, "Resign")
    assert "It does not count" in question.text
    await world.click(world.alice, question, "Resign")
    assert "**Practice** against the AI" in (await world.slash(world.alice, "history")).text
    assert "Practice from move #4" in (await world.slash(world.alice, "replay")).text
    await world.click(world.alice, game, "Play again")
    again = world.query("SELECT moves, start_ply, o_id, status FROM matches WHERE id = 2")
    assert again == [("55 51 15", 3, world.alice.id, "running")]


async def test_an_empty_history_offers_a_first_game(world):
    await world.click(world.alice, await world.slash(world.alice, "history"), "Play the AI")
    assert world.query("SELECT kind, status FROM matches") == [("ai", "running")]


def test_the_longest_button_fits_discords_limit_and_gives_back_its_game():
    past = PastGame(Game.from_moves("55 51"), "draw", 9_999_999_999)
    assert PastGame.parse(str(past)) == past
    for custom_id in (RETRY_MOVE(past, 81, Move(5, 5)), REVIEW_STEP(past, 81, "k")):
        assert len(custom_id) - len(past_game.encode(past.game)) + 70 <= 100
