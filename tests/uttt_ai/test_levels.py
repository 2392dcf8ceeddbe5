import random
from functools import partial
from itertools import pairwise

import pytest

from tests.uttt_ai.positions import NO_HURRY
from uttt import Game, Rules
from uttt_ai import LEVELS, ORLIN, Engine, Level, find_level, level_at
from uttt_ai.arena.match import play_match
from uttt_ai.arena.players import CarefulBeginner, EnginePlayer, RandomPlayer


def score(first, second, pairs):
    return sum(r.points for pair in play_match(first, second, Rules(), pairs=pairs) for r in pair) / (
        2 * pairs
    )


def player(name):
    return partial(EnginePlayer, LEVELS[name], NO_HURRY, table_mb=1)


def test_the_lowest_level_beats_random_play_and_loses_to_a_careful_beginner():
    assert score(player("beginner"), RandomPlayer, pairs=50) > 0.6
    assert score(player("beginner"), CarefulBeginner, pairs=25) < 0.4


@pytest.mark.sweep
@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(LEVELS))[:-2])
def test_each_level_beats_the_one_below(weaker, stronger):
    assert score(player(stronger), player(weaker), pairs=20) > 0.6


@pytest.mark.parametrize("level", [*LEVELS.values(), ORLIN], ids=lambda level: level.name)
def test_every_level_varies_its_replies_to_a_memorised_line(level):
    engine, games = Engine(table_mb=1), set()
    for seed in range(10):
        game, rng = Game.from_moves("55"), random.Random(seed)
        for _ in range(4):
            game = game.play(engine.choose(game.position, level, movetime_ms=5, rng=rng))
            game = game.play(game.position.legal_moves[0])
        games.add(game.moves)
    assert len(games) >= 3


def test_the_same_seed_gives_the_same_move():
    engine, position = Engine(table_mb=1), Game.from_moves("55 51").position

    def moves():
        return [
            engine.choose(position, LEVELS["medium"], movetime_ms=NO_HURRY, rng=random.Random(s))
            for s in range(20)
        ]

    assert moves() == moves()


def test_the_continuous_ladder_passes_through_the_named_levels_and_only_rises():
    assert [level_at(rung) for rung in range(len(LEVELS))] == list(LEVELS.values())
    assert (level_at(-3), level_at(float("inf"))) == (LEVELS["beginner"], LEVELS["max"])
    for weaker, stronger in pairwise(level_at(tenth / 10) for tenth in range(10 * (len(LEVELS) - 1))):
        assert weaker.nodes <= stronger.nodes
        assert weaker.noise > stronger.noise
    with pytest.raises(ValueError, match="strength"):
        level_at(float("nan"))


def test_an_unknown_level_lists_the_known_ones():
    assert find_level(" Orlin ") is ORLIN
    with pytest.raises(ValueError, match=r"'godlike' is unknown; use beginner, .*, max, orlin"):
        find_level("godlike")


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("name", " "),
        ("nodes", 0),
        ("nodes", 1.5),
        ("noise", -1),
        ("naivety", 2),
        ("noise", float("nan")),
        ("noise", "some"),
    ],
)
def test_a_bad_field_is_named(field, value):
    with pytest.raises(ValueError, match=field):
        Level(**{field: value})
