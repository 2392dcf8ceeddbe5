import random
from dataclasses import astuple
from functools import partial
from itertools import pairwise, product

import pytest

from tests.uttt_ai.positions import NO_HURRY
from uttt import ALL_RULES, Game, Position, Rules, Side
from uttt_ai import LEVELS, ORLIN, Engine, Level, find_level, instinct, level_at
from uttt_ai.arena.match import play_match
from uttt_ai.arena.players import CarefulBeginner, EnginePlayer, RandomPlayer
from uttt_ai.arena.rates import Act, Rates
from uttt_ai.instinct import Habits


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


def rates(name, pairs):
    found = Rates()
    for pair in play_match(player(name), player(name), Rules(), pairs=pairs):
        for record, side in product(pair, Side):
            found.add(record.game, side, record.opening_plies)
    return found


@pytest.mark.sweep
@pytest.mark.parametrize("name", ["beginner", "easy", "medium"])
def test_the_low_levels_take_most_boards_and_beginner_slips_at_the_end(name):
    found = rates(name, pairs=20)
    assert found.share(Act.TAKES) > 0.78
    assert (found.share(Act.ALLOWS_WIN) > 0.25) is (name == "beginner")
    assert found.done[Act.MISSES_WIN] or name != "beginner"


def test_rates_count_only_positions_that_offer_a_choice():
    found = Rates()
    found.add(Game.from_moves("51 15 52 25 54 45 53", "goal=1"), Side.X)
    assert str(found) == "takes a board 50% of 2, misses a win in one 50% of 2"


@pytest.mark.sweep
@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_under_any_rules_the_low_levels_are_in_order(rules):
    engine, rng = Engine(table_mb=1), random.Random(0)

    def wins(upper, lower, side):
        position = Position(rules)
        while not position.outcome:
            level = upper if position.turn is side else lower
            move = level and engine.choose(position, LEVELS[level], movetime_ms=NO_HURRY, rng=rng)
            position = position.play(move or rng.choice(position.legal_moves))
        return {side: 1, None: 0, side.other: -1}[position.outcome.winner]

    for upper, lower in (("beginner", None), ("medium", "beginner")):
        assert sum(wins(upper, lower, side) for side in [*Side] * 10) > 2


def test_a_player_who_notices_never_misses_a_win_or_allows_one_under_any_rules():
    rng, careful, found = random.Random(0), Habits(0, 0, notices=1, asks=0), Rates()
    for rules in ALL_RULES:
        game = Game.from_moves("", rules)
        while not game.position.outcome:
            game = game.play(instinct.choose(game.position, careful, None, rng))
        for side in Side:
            found.add(game, side)
    assert (found.done[Act.MISSES_WIN], found.done[Act.ALLOWS_WIN]) == (0, 0)
    assert min(found.offered[Act.MISSES_WIN], found.offered[Act.ALLOWS_WIN]) > 10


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
        assert 0 <= weaker.instinct - stronger.instinct < 0.11
        assert all(
            0 <= b - a < 0.06 for a, b in zip(astuple(weaker.habits), astuple(stronger.habits), strict=True)
        )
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
