"""Reviews, hints, puzzles and replays. They have a thread and an engine of their own, apart from games.

Only this class holds that engine, and each of its searches passes fair play, so no caller can forget to.
"""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar

from cachetools import LRUCache

from bot.errors import PlayerError
from bot.model.match import Match
from bot.model.past_game import PastGame
from bot.service.context import Request
from bot.service.games import fair_play
from bot.service.learning import review
from bot.service.learning.analysis import up_to
from bot.workers.engine_thread import EngineThread
from bot.workers.fair_pool import FairPool
from uttt import Game, Move, Position
from uttt_ai import Engine, coach
from uttt_ai.coach import Candidate, Hint, JudgedMove, Judging, Review, Verdict

T = TypeVar("T")
Report = Callable[[float], Awaitable[None]]

TABLE_MB = 8
MOST_WAITING = 40
GIVE_WAY = 0.25  # seconds; with a bound, so that a busy AI cannot stop the work for good
STAGES = 4  # of a review. It reports and gives way once in each, so the AI holds it up by a second at most.
REMEMBERED_REVIEWS, REMEMBERED_POSITIONS = 100, 500


class Analysis:
    """`give_way` waits, for at most the given seconds, until the AI has played its turns."""

    def __init__(self, give_way: Callable[[float], Awaitable[None]]) -> None:
        self._give_way = give_way
        self._thread = EngineThread("analysis", partial(Engine, table_mb=TABLE_MB))
        self._pool: FairPool[None] = FairPool()
        self._pool.release(None)
        self._waiting = 0
        self._reviewing: set[int] = set()
        self._verdicts: LRUCache[Game, list[Verdict]] = LRUCache(REMEMBERED_REVIEWS)
        self._best_moves: LRUCache[Position, list[Candidate]] = LRUCache(REMEMBERED_POSITIONS)

    @property
    def _engine(self) -> Engine:
        return self._thread.engine

    @property
    def is_healthy(self) -> bool:
        return not self._thread.is_stuck

    def close(self) -> None:
        self._thread.close()

    def _require_room(self) -> None:
        if self._waiting >= MOST_WAITING:
            raise PlayerError("I have too much to work out right now. Please try again in a minute.")

    async def run(self, user_id: int, work: Callable[[], T]) -> T:
        """Do one short piece of work, when the AI has had the chance to move first."""
        self._require_room()
        return await self._in_turn(user_id, work, gives_way=True)

    async def _in_turn(self, user_id: int, work: Callable[[], T], *, gives_way: bool) -> T:
        self._waiting += 1
        try:
            if gives_way:
                await self._give_way(GIVE_WAY)
            async with self._pool.acquire(user_id):
                return await self._thread.run(work)
        finally:
            self._waiting -= 1

    async def hint(self, request: Request, match: Match) -> Hint:
        async with fair_play.analysing(request, match.game, hinted_id=match.id):
            return await self.run(request.user_id, lambda: coach.hint(self._engine, match.position))

    async def best_moves(self, request: Request, game: Game, *, passing: bool) -> list[Candidate]:
        async with fair_play.analysing(request, game, passing=passing):
            if (found := self._best_moves.get(game.position)) is None:
                found = await self.run(request.user_id, lambda: coach.best_moves(self._engine, game.position))
                self._best_moves[game.position] = found
            return found

    async def retry(self, request: Request, game: Game, mistake: JudgedMove, move: Move) -> JudgedMove:
        async with fair_play.analysing(request, up_to(game, mistake.number - 1).play(move)):
            return await self.run(request.user_id, lambda: coach.retry(self._engine, mistake, move))

    @asynccontextmanager
    async def review(self, request: Request, past: PastGame, report: Report) -> AsyncIterator[Review]:
        """Review a game. `report` hears how far the search is, from 0, if there has to be one.

        A new review is stored after the block, so that the reader never waits for the database.
        """
        game = past.game
        if not game.moves:
            raise PlayerError("That game has no moves to review.")
        async with fair_play.analysing(request, game):
            known = self._verdicts.get(game) or await review.stored_verdicts(request, game)
            verdicts = self._verdicts[game] = known or await self._judge(request.user_id, game, report)
        try:
            yield Review.of(game, verdicts, winner=past.winner)
        finally:
            if not known:
                await review.store_verdicts(request, game, verdicts)

    async def _judge(self, user_id: int, game: Game, report: Report) -> list[Verdict]:
        """Each search queues by itself, so that a hint waits for only one."""
        self._require_room()
        if user_id in self._reviewing:
            raise PlayerError("I am still reviewing a game for you. Ask again when it is ready.")
        self._reviewing.add(user_id)
        try:
            judging = Judging(self._engine, game)
            searches, stage = judging.searches(), 0
            done: float | None = 0.0
            while done is not None:
                if is_new_stage := stage <= done * STAGES < STAGES:
                    stage += 1
                    await report(done)
                done = await self._in_turn(user_id, partial(next, searches, None), gives_way=is_new_stage)
            return judging.verdicts
        finally:
            self._reviewing.remove(user_id)
