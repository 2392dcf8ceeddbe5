"""What holds of the ratings after any run of games, rulings, resets and erasures."""

import random
from collections import defaultdict
from dataclasses import dataclass
from itertools import count, product

import pytest

from bot.features.leaderboard.model.ratings import ALL_TIME, Tally, month_of
from bot.features.leaderboard.service import recount, rulings, settings
from bot.features.people.service import privacy
from bot.model.clock import DAY
from bot.model.people import Person
from bot.service.context import Origin, Request
from bot.settings import Settings
from bot.storage.database import Database
from tests.bot.databases import query
from tests.bot.league import store_game
from uttt import Side

SERVER, PLAYERS = 1 << 22, range(10, 15)


@dataclass
class Played:
    match_id: int
    month: str
    lives: tuple  # someone who comes back after /forgetme has a new life
    score: float
    voided: bool = False


class Club:
    """A server on the real service, beside a separately written account of what its ratings should be."""

    def __init__(self, db, location):
        self.location, self.games, self.barred, self.births = location, [], set(), count()
        self.life = {user_id: next(self.births) for user_id in PLAYERS}
        origin = Origin(channel_id=2, guild_id=SERVER, server_id=SERVER)
        moderator = Person(9, "m", "m")
        self.request = Request(
            db, Settings(), "test", 1000 * DAY, moderator, origin, manager=True, moderator=True
        )

    async def play(self, x, o, winner):
        people = (Person(each, "", "") for each in (x, o))
        match = await store_game(self.request, SERVER, 2, *people, winner)
        if not {self.life[x], self.life[o]} & self.barred:
            score = {Side.X: 1, None: 0.5, Side.O: 0}[winner]
            self.games.append(
                Played(match.id, month_of(self.request.now), (self.life[x], self.life[o]), score)
            )
        return match

    async def toggle_game(self, game):
        game.voided = not game.voided
        await rulings.set_voided(self.request, game.match_id, voided=game.voided)

    async def toggle_bar(self, user_id):
        self.barred ^= {self.life[user_id]}
        await rulings.set_barred(self.request, user_id, barred=self.life[user_id] in self.barred)

    async def erase(self, user_id):
        await privacy.erase(self.request, user_id)
        was_barred = self.life[user_id] in self.barred
        self.life[user_id] = next(self.births)
        if was_barred:  # erasing is no way round a bar
            self.barred.add(self.life[user_id])

    async def reset(self):
        await settings.reset_leaderboard(self.request)
        self.games = []

    def within_reach(self):
        """The games that a moderator can open, and that erasing a barred player has not voided for them."""
        alive = set(self.life.values())
        return [
            each for each in self.games if alive & {*each.lives} and not (self.barred - alive) & {*each.lives}
        ]

    def expected(self):
        """Each season's and life's ratings after each game."""
        history = defaultdict(lambda: [1000])
        for game in self.games:
            if not game.voided and not self.barred & {*game.lives}:
                for season in (ALL_TIME, game.month):
                    x, o = ((season, life) for life in game.lives)
                    change = 20 * (game.score - 1 / (1 + 10 ** (-(history[x][-1] - history[o][-1]) / 400)))
                    for own, sign in ((x, 1), (o, -1)):
                        history[own].append(history[own][-1] + sign * change)
        users = {life: user_id for user_id, life in self.life.items()}
        return {
            (season, users[life]): points[1:] for (season, life), points in history.items() if life in users
        }

    def stored(self):
        rows = query(self.location, "SELECT season, user_id, points, games FROM ratings")
        return {(season, user_id): rest for season, user_id, *rest in rows}

    def check(self):
        expected = self.expected()
        assert self.stored() == {
            key: [pytest.approx(points[-1]), len(points)] for key, points in expected.items()
        }
        assert dict(query(self.location, "SELECT user_id, points FROM histories")) == {
            user_id: " ".join(str(round(each)) for each in points)
            for (season, user_id), points in expected.items()
            if season == ALL_TIME
        }


@pytest.fixture
async def club(environment, database):
    db = Database(database)
    await db.open()
    yield Club(db, database)
    await db.close()


async def play_and_check_the_changes(club, x, o, winner):
    before, match = club.stored(), await club.play(x, o, winner)
    changes = {key: now[0] - before.get(key, [1000])[0] for key, now in club.stored().items()}
    for season in {season for season, _ in changes}:
        assert sum(each for key, each in changes.items() if key[0] == season) == pytest.approx(0, abs=1e-9)
    assert {user_id for (_, user_id), change in changes.items() if change} <= {x, o}
    if not match.unrated:
        assert match.seats[Side.X].rating_change == -match.seats[Side.O].rating_change
        assert not winner or changes[ALL_TIME, match.seats[winner].user_id] > 0


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(3))
async def test_the_stored_ratings_are_those_of_the_games_that_count(club, seed):
    luck = random.Random(seed)
    steps = ["game"] * 30 + ["void"] * 6 + ["bar", "erase", "wait"] * 3 + ["reset"]
    for step in luck.sample(steps, len(steps)):
        if step == "game":
            await play_and_check_the_changes(club, *luck.sample(PLAYERS, 2), luck.choice([*Side, None]))
        elif step == "void" and club.within_reach():
            await club.toggle_game(luck.choice(club.within_reach()))
        elif step == "bar":
            await club.toggle_bar(luck.choice(PLAYERS[:2]))
        elif step == "erase":
            await club.erase(luck.choice(PLAYERS))
        elif step == "wait":
            club.request = club.request.at(club.request.now + 20 * DAY)
        elif step == "reset":
            await club.reset()
        club.check()


async def test_a_game_between_two_erased_people_still_shapes_the_ratings_of_others(club):
    for x, o in ((10, 11), (10, 12), (13, 11), (13, 14)):
        await club.play(x, o, Side.X)
    for user_id in (10, 11):
        await club.erase(user_id)
    assert query(club.location, "SELECT id FROM matches WHERE id = 1") == []
    await club.toggle_game(club.games[-1])
    club.check()


@pytest.mark.sweep
@pytest.mark.parametrize("meanwhile", ["game", "erase", "void", "reset"])
async def test_a_recount_takes_in_what_happens_while_it_adds_up(club, monkeypatch, meanwhile):
    for x, o in ((10, 11), (11, 12), (12, 10)):
        await club.play(x, o, Side.X)
    add_games = recount._add_games
    events = {
        "game": lambda: club.play(10, 13, Side.O),
        "erase": lambda: club.erase(12),
        "void": lambda: club.toggle_game(club.games[1]),
        "reset": club.reset,
    }

    async def interrupted(*arguments):
        monkeypatch.setattr(recount, "_add_games", add_games)
        last = await add_games(*arguments)
        await events[meanwhile]()
        return last

    monkeypatch.setattr(recount, "_add_games", interrupted)
    await club.toggle_game(club.games[0])
    club.check()


def test_of_two_friends_the_one_with_more_wins_leads_unless_it_is_a_close_thing():
    wrong = set()
    for order in (order for games in range(3, 12) for order in product((2, 0), repeat=games)):
        if order.count(2) > order.count(0):
            tally = Tally(SERVER, ALL_TIME)
            for half_points in order:
                tally.add(1, 2, half_points)
            if tally.ratings[1].points <= tally.ratings[2].points:
                wrong.add((order.count(2), order.count(0)))
    assert wrong == {(5, 4), (6, 5)}
