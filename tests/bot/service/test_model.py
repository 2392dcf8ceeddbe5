"""Any order of commands, clicks, deadlines and restarts agrees with a plain model."""

import asyncio
from contextlib import ExitStack
from dataclasses import dataclass
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from bot.errors import PlayerError
from bot.model.clock import DAY, HOUR, MINUTE
from bot.model.match import Match
from bot.model.match_state import OfferKind
from bot.model.people import Person
from bot.model.shards import ShardSet
from bot.service import deadlines, downtime, items, messages
from bot.service.context import Context, NamedUser, Origin, Request
from bot.service.games import challenges, moves, starts
from bot.service.games.challenges import Terms
from bot.settings import Settings
from bot.storage.database import Database
from tests.bot.databases import POSTGRES, empty_postgres, query
from uttt import Game, Rules, Side

pytestmark = pytest.mark.usefixtures("unsynced")

SERVER = 1 << 22
ALLOWED = {"none": 7 * DAY, "1h": HOUR, "1d": DAY}
people, channels, numbers = st.sampled_from([11, 12, 13]), st.sampled_from([101, 102]), st.integers(0, 80)


@dataclass
class Expected:
    id: int
    channel: int
    players: tuple  # X and O; None is the AI
    clock: str
    game: Game
    deadline: int | None
    status: str = "invited"
    revision: int = 0
    winner: str | None = None

    @property
    def mover(self):
        return self.players[len(self.game.moves) % 2]

    @property
    def rated(self):
        return None not in self.players and str(self.game.rules) == "standard"


async def all_confirmed(matches):
    return matches


class Service(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.resources = ExitStack()
        enter = self.resources.enter_context
        self.location = enter(empty_postgres()) if POSTGRES else f"{enter(TemporaryDirectory())}/uttt.db"
        self.run = enter(asyncio.Runner()).run
        self.now, self.lives, self.expected = 10 * DAY, 0, []
        self.bot_settings = Settings()
        self.start()

    def teardown(self):
        self.run(self.db.close())
        self.resources.close()

    def start(self):
        self.db, self.lives = Database(self.location), self.lives + 1
        self.run(self.db.open())
        self.run(downtime.resume(self.context, ShardSet(), {}))

    @property
    def context(self):
        return Context(self.db, self.bot_settings, str(self.lives), self.now)

    def attempt(self, allowed, action, who, channel, *arguments, **options):
        """The service must allow exactly what the model allows."""
        origin = Origin(channel_id=channel, guild_id=SERVER, server_id=SERVER)
        request = Request(**vars(self.context), actor=Person(who, "name", "name"), origin=origin)
        try:
            result = self.run(action(request, *arguments, **options))
        except PlayerError:
            assert not allowed
            return None
        if isinstance(result, starts.GameInTheWay):
            assert not allowed
            return None
        assert allowed
        if isinstance(result, Match):
            self.run(messages.posted(self.context, result, origin, result.id))
        return result or True

    def busy(self, who, other, channel):
        return any(
            each.status == "running" and each.channel == channel and set(each.players) == {who, other}
            for each in self.expected
        )

    def pick(self, number):
        """Mostly a game that is not over, since that is where things happen."""
        alive = [each for each in self.expected if each.status in ("invited", "running")]
        pool = alive if alive and number % 8 else self.expected
        return pool[number % len(pool)]

    def next_turn(self, each):
        each.status, each.revision = "running", each.revision + 1
        allowed = max(ALLOWED[each.clock], DAY if len(each.game.moves) < 2 else 0)
        each.deadline = None if each.mover is None else self.now + allowed

    def end(self, each, winner, status="finished"):
        each.status, each.winner, each.deadline, each.revision = status, winner, None, each.revision + 1

    def played(self, each, move):
        each.game = each.game.play(move)
        if outcome := each.game.position.outcome:
            self.end(each, outcome.winner)
        else:
            self.next_turn(each)

    @initialize()
    def a_game_is_under_way(self):
        self.challenge(11, 12, 101, "1d", "standard")
        self.accept(0, 12)
        self.moves(0, [0, 1, 2, 3])

    @rule(
        who=people,
        other=people,
        channel=channels,
        clock=st.sampled_from(list(ALLOWED)),
        rules=st.sampled_from(["standard", "goal=1"]),
    )
    def challenge(self, who, other, channel, clock, rules):
        earlier = [each for each in self.expected if each.players == (who, other)]
        if sum(each.status == "unplayed" for each in earlier) >= 3:
            return  # the limit on pestering has tests of its own
        allowed = (
            who != other
            and not self.busy(who, other, channel)
            and all(each.status != "invited" for each in earlier)
        )
        terms = Terms(Rules.parse(rules), Side.X, clock)
        if match := self.attempt(allowed, challenges.challenge, who, channel, NamedUser(other), terms):
            self.expected.append(
                Expected(
                    match.id, channel, (who, other), clock, Game.from_moves("", rules), self.now + 3 * DAY
                )
            )

    @rule(who=people, channel=channels)
    def play_the_ai(self, who, channel):
        terms = Terms(Rules.parse("goal=1"), Side.X)
        if match := self.attempt(not self.busy(who, None, channel), starts.play, who, channel, "easy", terms):
            self.expected.append(Expected(match.id, channel, (who, None), "none", match.game, None))
            self.next_turn(self.expected[-1])

    @rule(number=numbers, who=st.none() | people)
    def accept(self, number, who):
        each = self.pick(number)
        who = who or each.players[1] or 11
        free = not self.busy(*each.players, each.channel)
        if self.attempt(
            each.status == "invited" and who == each.players[1] and free,
            challenges.accept,
            who,
            each.channel,
            each.id,
        ):
            self.next_turn(each)

    @rule(number=numbers, who=people)
    def withdraw(self, number, who):
        each = self.pick(number)
        if self.attempt(
            each.status == "invited" and who == each.players[0],
            challenges.withdraw,
            who,
            each.channel,
            each.id,
        ):
            self.end(each, None, "unplayed")

    @rule(number=numbers, choices=st.lists(numbers, min_size=1, max_size=12))
    def moves(self, number, choices):
        each = self.pick(number)
        for choice in choices:
            if each.status != "running":
                return
            legal = each.game.position.legal_moves
            move = legal[choice % len(legal)]
            if each.mover is None:
                seen = self.run(items.latest(self.context, Match, each.id))
                for _ in range(2):  # as when two processes have both searched
                    self.run(moves.ai_move(self.context, seen, move, weakened=False))
            else:
                self.attempt(True, moves.move, each.mover, each.channel, each.id, each.revision, move)
            self.played(each, move)

    @rule(number=numbers, who=people, age=st.integers(0, 2))
    def any_click(self, number, who, age):
        each = self.pick(number)
        move = (each.game.position.legal_moves or each.game.moves)[0]
        allowed = each.status == "running" and who == each.mover and age == 0
        if self.attempt(allowed, moves.move, who, each.channel, each.id, each.revision - age, move):
            self.played(each, move)

    @rule(number=numbers, who=people)
    def resign(self, number, who):
        each = self.pick(number)
        if self.attempt(
            each.status == "running" and who in each.players, moves.resign, who, each.channel, each.id
        ):
            self.end(each, "O" if who == each.players[0] else "X")

    @precondition(lambda self: any(each.status == "running" for each in self.expected))
    @rule(number=numbers)
    def agree_to_a_draw(self, number):
        running = [each for each in self.expected if each.status == "running"]
        each = running[number % len(running)]
        for who in filter(None, each.players):
            self.attempt(True, moves.offer, who, each.channel, each.id, each.revision, OfferKind.DRAW)
        self.end(each, None)

    @rule(time=st.sampled_from([MINUTE, 59 * MINUTE, 23 * HOUR, 6 * DAY]))
    def wait(self, time):
        self.now += time
        assert not self.run(deadlines.fire_due(self.context, ShardSet(), ShardSet(), all_confirmed)).faults
        for each in self.expected:
            if each.deadline is not None and each.deadline <= self.now:
                if each.status == "invited":
                    self.end(each, None, "unplayed")
                else:
                    self.end(each, each.game.position.turn.other)

    @rule(gap=st.sampled_from([0, 2 * HOUR, 30 * DAY]))
    def restart(self, gap):
        self.run(downtime.heartbeat(self.context, ShardSet(), ShardSet()))
        self.run(self.db.close())
        self.now += gap
        self.start()
        for each in self.expected:
            each.deadline = each.deadline and each.deadline + gap

    @invariant()
    def the_games_agree(self):
        sql = "SELECT id, status, moves, winner, deadline FROM matches WHERE status != 'unplayed' ORDER BY id"
        kept = [each for each in self.expected if each.status != "unplayed"]
        assert query(self.location, sql) == [
            (each.id, each.status, str(each.game), each.winner, each.deadline) for each in kept
        ]

    @invariant()
    def each_result_counts_once(self):
        results, rated = [], []
        for each in (each for each in self.expected if each.status == "finished"):
            if None in each.players and each.winner is None and not each.game.position.outcome:
                continue  # the AI agrees to any draw
            for side, who in zip("XO", each.players, strict=True):
                results += (
                    [(each.id, who, 1 if each.winner is None else 2 * (each.winner == side))] if who else []
                )
                rated += [who] if each.rated and len(each.game.moves) >= 4 else []
        assert sorted(query(self.location, "SELECT match_id, user_id, half_points FROM results")) == sorted(
            results
        )
        counted = query(
            self.location, "SELECT user_id, wins + draws + losses FROM ratings WHERE season = 'all'"
        )
        assert dict(counted) == {who: rated.count(who) for who in rated}


@pytest.mark.sweep
@pytest.mark.parametrize("examples", [3, 8 if POSTGRES else 20])
def test_any_order_of_requests_keeps_the_rules(examples):
    run_state_machine_as_test(Service, settings=settings(max_examples=examples, stateful_step_count=30))
