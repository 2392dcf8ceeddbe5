"""The pairing rules of each format, for 2 to 128 players who join, pause and leave at random."""

import random
from collections import Counter
from itertools import combinations, count

import pytest

from bot.model.clock import MINUTE, SECOND
from bot.model.crosstable import Crosstable, Entrant, Pairing
from bot.model.formats import Arena, Automatic, Knockout, RoundRobin, Swiss
from bot.model.formats.arena import REMATCH_WAIT
from bot.model.message import MessageState
from bot.model.tournament import Closure, Stage, Tournament

FIELDS = [*range(2, 18), 27, 28, 33, 63, 64, 65, 127, 128]
RESULTS = [2, 0], [0, 2], [1, 1]
MATCH_IDS = count(1)


def started(players, format_, **more):
    tournament = Tournament(
        created_at=0,
        server_id=1,
        message=MessageState(language="en", guild_id=1, channel_id=1),
        organiser_id=1,
        format=format_,
        rules="standard",
        clock="5+5",
        rated=True,
        threads=False,
        **more,
    )
    tournament.start([Entrant(number + 1) for number in range(players)], 1)
    return tournament


def begin_games(tournament, now):
    begun = []
    while games := tournament.advance(now):
        for pairing in games:
            tournament.link(pairing, next(MATCH_IDS))
        begun += games
    return begun


def play_out(tournament):
    """The better seed wins every game."""
    while games := begin_games(tournament, 1):
        for pairing in games:
            tournament.record(pairing.match_id, [2, 0] if pairing.x < pairing.o else [0, 2], 1)
    return [pairing for pairing in tournament.pairings if not pairing.is_bye]


def winners(tournament):
    return [row.entrant.user_id for row in tournament.first_place]


def come_and_go(tournament, luck, now):
    entrant = luck.choice(tournament.entrants)
    match luck.randrange(8):
        case 0 if len(tournament.entrants) < tournament.format.max_entrants:
            tournament.join(len(tournament.entrants) + 1, now)
        case 1:
            tournament.withdraw(entrant, now)
        case 2:
            tournament.pause(entrant, now)
        case 3 | 4:
            tournament.join(entrant.user_id, now)


def available(tournament):
    return [index for index, entrant in enumerate(tournament.entrants) if entrant.is_available]


def can_be_paired(table, players):
    """Search every Swiss round, without the matching library. None stands for the bye."""

    def may_meet(one, other):
        if other is None:
            return not any(each.is_bye for each in table.histories[one])
        return other not in table.opponents(one)

    def search(left):
        return not left or any(
            may_meet(left[0], other) and search([each for each in left[1:] if each != other])
            for other in left[1:]
        )

    return len(players) >= 2 and search(players + [None] * (len(players) % 2))


@pytest.mark.sweep
@pytest.mark.parametrize("players", FIELDS)
def test_a_swiss_pairs_everyone_present_with_someone_new_or_ends(players):
    for seed in range(12 if players < 12 else 1):
        luck = random.Random(players * 100 + seed)
        tournament = started(players, Swiss(), set_rounds=luck.choice([None, 9]) if players < 60 else None)
        while games := begin_games(tournament, 1):
            assert sorted(index for each in tournament.current for index in each.seated) == available(
                tournament
            )
            assert sum(each.is_bye for each in tournament.current) == len(available(tournament)) % 2
            for _ in range(3):
                come_and_go(tournament, luck, 1)
            for pairing in games:
                tournament.record(pairing.match_id, luck.choice(RESULTS), 1)
        table = tournament.crosstable
        assert set(Counter(frozenset(each.seated) for each in table.pairings).values()) == {1}
        assert all(abs(sum(table.sides(index))) <= 2 for index in range(len(table.entrants)))
        assert all(each.scored_by(each.x) == 2 for each in table.pairings if each.is_bye)
        assert sum(row.score for row in tournament.standings()) == 2 * len(table.pairings)
        assert tournament.stage is Stage.FINISHED
        if tournament.round < tournament.rounds:
            assert tournament.closure is Closure.NO_PAIRING
            assert not can_be_paired(table, available(tournament))


@pytest.mark.sweep
@pytest.mark.parametrize("players", [8, 32, 128])
def test_a_swiss_pairs_equal_scores_and_leaves_one_player_unbeaten(players):
    tournament = started(players, Swiss())
    games = play_out(tournament)
    assert {frozenset(each.seated) for each in games if each.round == 1} == {
        frozenset((seed, seed + players // 2)) for seed in range(players // 2)
    }
    assert (
        [row.entrant.user_id for row in tournament.standings() if not row.losses]
        == winners(tournament)
        == [1]
    )


def test_a_swiss_bye_goes_to_the_last_player_but_not_to_a_latecomer():
    tournament = started(5, Swiss())
    games = begin_games(tournament, 1)
    tournament.join(6, 1)
    tournament.join(7, 1)
    for pairing in games:
        tournament.record(pairing.match_id, [2, 0], 1)
    begin_games(tournament, 1)
    first, second = (each.x for each in tournament.pairings if each.is_bye)
    assert (first, second in [each.o for each in games]) == (4, True)


@pytest.mark.sweep
@pytest.mark.parametrize("players", FIELDS)
def test_an_arena_keeps_everyone_playing_and_avoids_the_last_opponent(players):
    luck, tournament = random.Random(players), started(players, Arena(), minutes=5)
    ends_at, now = {}, 1
    while tournament.active:
        before, was_due = Crosstable([*tournament.entrants], [*tournament.pairings]), tournament.due_at <= now
        for pairing in begin_games(tournament, now):
            assert now <= 5 * MINUTE
            assert set(pairing.seated) <= set(before.free)
            assert sum(before.sides(pairing.x)) <= sum(before.sides(pairing.o))
            for index in pairing.seated:
                if (
                    before.opponents(index)[-1:] == [pairing.opponent_of(index)]
                    and len(available(tournament)) > 2
                ):
                    assert now >= before.histories[index][-1].ended_at + REMATCH_WAIT
            ends_at[pairing.match_id] = now + luck.randrange(20, 120) * SECOND
        playing = [index for each in tournament.undecided for index in each.seated]
        assert len(playing) == len(set(playing))
        if was_due and tournament.deadline:
            table = tournament.crosstable
            for one, other in combinations(table.free, 2):
                assert table.opponents(one)[-1:] == [other] or table.opponents(other)[-1:] == [one]
        if tournament.active:
            now += 5 * SECOND
            come_and_go(tournament, luck, now - tournament.format.breather)
            for match_id in [each for each, time in ends_at.items() if time <= now]:
                tournament.record(match_id, luck.choice(RESULTS), ends_at.pop(match_id))
            while tournament.due_at is None:
                match_id, now = ends_at.popitem()[0], now + MINUTE
                tournament.record(match_id, luck.choice(RESULTS), now)
    assert (tournament.stage, tournament.undecided) == (Stage.FINISHED, [])


def test_an_arena_pairs_near_scores_and_lets_the_last_to_finish_wait():
    games = [Pairing(1, x, x + 1, 1, half_points=[2, 0], ended_at=x) for x in (0, 2, 4)]
    entrants = [Entrant(number, paused=number == 5) for number in range(6)]
    paired = Arena().pair(Crosstable(entrants, games), 2, 5)
    assert [set(each.seated) for each in paired] == [{0, 2}, {1, 3}]


def test_four_in_an_arena_play_the_same_opponent_twice_running_at_most():
    tournament = started(4, Arena(), minutes=60)
    quick, _slow = begin_games(tournament, 1)
    tournament.record(quick.match_id, [2, 0], 1)
    assert begin_games(tournament, 5 * SECOND) == []
    (again,) = begin_games(tournament, MINUTE)
    assert (again.x, again.o) == (quick.o, quick.x)
    tournament.record(again.match_id, [2, 0], MINUTE)
    assert begin_games(tournament, 9 * MINUTE) == []


@pytest.mark.parametrize(
    ("players", "key", "rounds"), [(6, "round-robin", 5), (7, "swiss", 3), (30, "swiss", 5)]
)
def test_with_no_format_named_the_field_decides(players, key, rounds):
    tournament = started(players, Automatic())
    assert (tournament.format.key, tournament.rounds) == (key, rounds)


@pytest.mark.parametrize(
    ("format_", "tie_breaks"), [(RoundRobin(), [2.5, 2.5, 0.5, 1]), (Swiss(), [3.5, 4, 5, 5.5])]
)
def test_tie_breaks_are_what_the_message_says(format_, tie_breaks):
    """The points are 2½, 2, 1 and ½."""
    results = {(0, 1): 1, (0, 2): 2, (0, 3): 2, (1, 2): 2, (1, 3): 1, (2, 3): 2}
    games = [Pairing(1, x, o, 1, half_points=[scored, 2 - scored]) for (x, o), scored in results.items()]
    ranks = format_.rank(Crosstable([Entrant(number) for number in range(4)], games))
    assert ranks == list(zip([5, 4, 2, 1], tie_breaks, strict=True))


@pytest.mark.parametrize("players", [2, 3, 4, 5, 8, 13, 31, 32])
def test_in_a_round_robin_all_meet_once_and_share_the_sides(players):
    tournament = started(players, RoundRobin())
    games = play_out(tournament)
    assert sorted(tuple(sorted(game.seated)) for game in games) == list(combinations(range(players), 2))
    assert max(Counter((game.round, who) for game in games for who in game.seated).values()) == 1
    as_x = Counter(game.x for game in games)
    assert all(abs(2 * as_x[who] - (players - 1)) <= 1 for who in range(players))
    assert [row.index for row in tournament.standings()] == list(range(players))


@pytest.mark.parametrize("players", [2, 3, 5, 8, 33, 64])
def test_in_a_knockout_the_top_seeds_meet_in_the_final(players):
    tournament = started(players, Knockout())
    games = play_out(tournament)
    assert (len(games), set(games[-1].seated)) == (players - 1, {0, 1})
    assert [(row.index, row.place) for row in tournament.standings()[:2]] == [(0, 1), (1, 2)]


def test_byes_alone_win_no_title():
    tournament = started(3, Knockout())
    (game,) = begin_games(tournament, 1)
    tournament.record(game.match_id, [0, 0], 1, forfeit=True)
    begin_games(tournament, 1)
    assert (tournament.stage, [row.place for row in tournament.standings()]) == (Stage.FINISHED, [None] * 3)


@pytest.mark.sweep
@pytest.mark.parametrize("players", range(2, 17))
def test_a_swiss_with_everyone_there_plays_the_rounds_that_it_promises(players):
    for seed in range(40 if players < 9 else 3):
        luck = random.Random(seed)
        asked = luck.choice([players - 2, players - 1, 15]) or 1
        tournament = started(players, Swiss(), set_rounds=asked)
        assert tournament.rounds == min(asked, players - 1 + players % 2)
        while games := begin_games(tournament, 1):
            for pairing in games:
                tournament.record(pairing.match_id, luck.choice(RESULTS), 1)
        assert (tournament.round, tournament.closure) == (tournament.rounds, None), seed
        assert set(Counter(frozenset(each.seated) for each in tournament.pairings).values()) == {1}


@pytest.mark.parametrize("players", [6, 7])
def test_a_round_that_was_paired_and_not_played_breaks_no_tie_and_gives_no_bye(players):
    tournament = started(players, Swiss())
    first_round = begin_games(tournament, 1)
    for pairing in first_round:
        tournament.record(pairing.match_id, [2, 0], 1)
    assert begin_games(tournament, 1)
    tournament.close(Closure.ENDED_EARLY, 1)
    tournament.void_unplayed_round()
    assert sorted(winners(tournament)) == sorted(each.x + 1 for each in first_round)
    assert sum(row.score for row in tournament.standings()) == 2 * ((players + 1) // 2)
    assert [row.place for row in tournament.standings()][3:] == ([4, 4, 4] if players == 6 else [4, 5, 5, 5])


@pytest.mark.parametrize(("others", "bye_counts_as"), [([2, 2, 2], 2), ([0, 0, 0], 1), ([1, 0, 0], 1.5)])
def test_a_bye_counts_as_an_opponent_with_ones_own_points_up_to_half_the_rounds(others, bye_counts_as):
    pairings = [Pairing(1, 0, None, half_points=[2, 0])]
    pairings += [Pairing(2 + n, 0, 1 + n, 1, half_points=[got, 2 - got]) for n, got in enumerate(others)]
    (_score, buchholz), *_ = Swiss().rank(Crosstable([Entrant(number) for number in range(4)], pairings, 4))
    assert buchholz == sum(2 - got for got in others) / 2 + bye_counts_as


@pytest.mark.parametrize(("games_played", "share_it"), [(1, True), (2, True), (3, False)])
def test_the_games_of_someone_who_played_under_half_of_a_round_robin_count_for_nobody(games_played, share_it):
    """The leaver beats A and leaves before meeting B. A and B draw, and both beat the rest."""
    tournament, leaver = started(6, RoundRobin()), 5
    a, b = 0, 4  # the leaver's first and last opponents
    while games := begin_games(tournament, 1):
        for pairing in games:
            winner = next(each for each in (leaver, a, b, pairing.x) if each in pairing.seated)
            result = (
                [1, 1] if {*pairing.seated} == {a, b} else [2 * (each == winner) for each in pairing.seated]
            )
            tournament.record(pairing.match_id, result, 1)
        if tournament.round == games_played:
            assert tournament.would_strike_out(leaver + 1, resigning=False) == share_it
            tournament.withdraw(tournament.entrants[leaver], 1)
    assert sorted(winners(tournament)) == ([a + 1, b + 1] if share_it else [b + 1])
