"""The coach holds back a move that gives something away, once, and a few times a game."""

import asyncio

import pytest

from bot.commands import coaching
from tests.bot.script import lose, play_along, script_the_ai
from tests.bot.world import DAY, HOUR, refused
from uttt import Game, parse_move
from uttt_ai import Engine
from uttt_ai.coach import guard

# X is to move on board 6, where cell 1 is safe and cell 9 lets O win board 9.
SENDING = "21 17 75 59 99 94 44 45 56 68 83 38 89 97 76 66"


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    monkeypatch.setattr(guard, "GUARD_MS", 60_000)


@pytest.fixture
def script(monkeypatch):
    return script_the_ai(monkeypatch)


async def set_coach(world, who, label="Turn on"):
    await world.click(who, await world.click(who, await world.slash(who, "help"), "Opponent"), label)


@pytest.fixture
async def game(world, script):
    game = await play_along(world, world.alice, await world.slash(world.alice, "play"), script, SENDING)
    await set_coach(world, world.alice)
    return game


def shape(game):
    (frame,) = game.stored.components
    return [(part["type"], part.get("content", "").count("\n")) for part in frame["components"]]


async def test_a_slip_is_held_with_its_reason_and_can_be_thought_over(world, game):
    before = shape(game), game.files
    await world.click(world.alice, game, "9")
    assert "**Coach: sure about 69?**\n-# The AI could then win board 9." in game.text
    assert (world.moves(), game.enabled) == (SENDING, ["Think again", "Play it anyway"])
    assert (shape(game), game.files == before[1]) == (before[0], False)
    await world.restart()
    await world.click(world.alice, game, "Think again")
    assert (game.files, "a win is not rated" in game.text) == (before[1], True)
    await world.click(world.alice, game, "9")
    assert world.moves().startswith(f"{SENDING} 69 ")


async def test_it_can_be_played_anyway_but_not_by_a_double_tap_or_an_onlooker(world, game):
    for _ in range(2):
        world.send_click(world.alice, game, game.id_of("9"))
    await world.env.settle()
    assert refused(await world.click(world.bob, game, "Play it anyway"), "not your game")
    assert world.moves() == SENDING
    await world.click(world.alice, game, "Play it anyway")
    assert world.moves().startswith(f"{SENDING} 69 ")


async def test_a_good_move_passes_and_is_no_help(world, game):
    await world.click(world.alice, game, "1")
    assert (len(world.moves().split()), world.query("SELECT assisted FROM matches")) == (18, [(False,)])


async def test_a_typed_slip_is_held_too(world, game):
    answer = await world.slash(world.alice, "move", move="69")
    assert (refused(answer, "could then win board 9"), world.moves()) == (True, SENDING)
    await world.click(world.alice, answer, "Play it anyway")
    assert world.moves().startswith(f"{SENDING} 69 ")


async def test_a_slip_from_a_reminder_is_held_too(world, game):
    await world.wait(6 * DAY + HOUR)
    answer = await world.click(world.alice, world.notices()[0], "9")
    assert (refused(answer, "could then win board 9"), world.moves()) == (True, SENDING)
    await world.click(world.alice, await world.click(world.alice, answer, "Think again"), "1")
    assert world.moves().startswith(f"{SENDING} 61 ")


async def test_another_move_that_loses_the_game_is_held_in_the_same_turn(world, script):
    moves = (
        "73 31 16 69 91 15 58 87 76 63 34 44 48 88 84 46 68 89 92 21 19 99 93 33 32 24 47 71 13 36 66 65 59"
    )
    script[:] = f"{moves} 27 79".split()
    game = await world.slash(world.alice, "play", side="o")
    for move in script[1::2]:
        await world.tap(world.alice, game, move)
    await set_coach(world, world.alice)
    for move in ("45", "67"):
        await world.tap(world.alice, game, move)
        assert f"sure about {move}?**\n-# It gives away the game." in game.text
        await world.click(world.alice, game, "Think again")


@pytest.mark.parametrize("why", ["off", "spoken twice", "busy", "rated game"])
async def test_it_keeps_quiet(world, game, why, hold):
    if why == "off":
        await set_coach(world, world.alice, "Turn off")
    elif why == "spoken twice":
        world.query("UPDATE matches SET warnings = 2")
    elif why == "rated game":
        await world.play(await world.start(), SENDING)
    if why == "busy":
        _started, release = hold(guard, "slip")
        world.send_click(world.alice, game, game.id_of("9"))
        while world.moves() == SENDING:
            await world.let_seconds_pass(coaching.LONGEST_LOOK)
            await asyncio.sleep(0)
        release.set()
        await world.env.settle()
    else:
        await world.click(world.alice, game, "9")
    assert world.moves().startswith(f"{SENDING} 69 ")
    assert world.query("SELECT assisted FROM matches WHERE id = 1") == [(False,)]


@pytest.mark.parametrize(("warnings", "speaks"), [(2, True), (3, False)])
async def test_its_last_word_is_kept_for_the_game(world, script, warnings, speaks):
    game = await world.slash(world.alice, "play", rules="goal=1")
    await play_along(world, world.alice, game, script, "55 51 15 52")
    await set_coach(world, world.alice)
    world.query("UPDATE matches SET warnings = ?", warnings)
    await world.click(world.alice, game, "5")
    assert ("It gives away the game." in game.text) is speaks


async def test_it_is_offered_after_a_newcomers_first_loss_only(world, script):
    me = world.alice.user
    first, second = await lose(world, me, script), await lose(world, me, script)
    assert "Play with the coach" not in second.labels
    assert "With the coach" in (await world.click(me, first, "Play with the coach")).text


@pytest.mark.parametrize(
    ("moves", "bad", "gift", "reply"),
    [
        (SENDING, "69", "board", "91"),
        ("72 22 24 49 98 84 45 51 13 37 73 31 11 17 71 14 43 34", "47", "free_move", None),
        ("73 32 26 65 56 69 99 97 79 96 64 47 76 61 14 43 37 45 59 95 53 35 23 38", "85", "game", "93"),
    ],
)
def test_a_warning_names_the_gift_and_leaves_a_move_to_play(moves, bad, gift, reply):
    engine, position = Engine(table_mb=1), Game.from_moves(moves).position
    found = {str(move): guard.slip(engine, position, move) for move in position.legal_moves}
    assert found[bad] == (parse_move(bad), gift, reply and parse_move(reply))
    assert None in found.values()


def test_a_gift_is_no_slip_where_the_best_move_makes_one_too():
    moves = "23 37 74 44 48 83 35 56 66 64 42 22 24 46 62 28 88 82 26 67 73 31 11 13"
    position, move = Game.from_moves(moves).position, parse_move("34")
    assert (guard.gift_of(position, move), guard.slip(Engine(table_mb=1), position, move)) == ("board", None)
