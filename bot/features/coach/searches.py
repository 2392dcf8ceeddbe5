"""The coach's searches. Each one passes fair play here, so that no caller can forget to."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

from cachetools import LRUCache

from bot.errors import PlayerError
from bot.features.coach.service import review
from bot.features.coach.service.analysis import up_to
from bot.model.match import Match
from bot.model.past_game import PastGame
from bot.service.context import Request
from bot.service.games import fair_play
from bot.workers.analysis_thread import AnalysisThread
from uttt import Game, Move, Position
from uttt_ai import coach
from uttt_ai.coach import Candidate, Hint, JudgedMove, Judging, Review, Verdict

Report = Callable[[float], Awaitable[None]]

STAGES = 4  # of a review. It reports and gives way once in each, so the AI holds it up by a second at most.
REMEMBERED_REVIEWS, REMEMBERED_POSITIONS = 100, 500


class Analysis:
    def __init__(self, thread: AnalysisThread) -> None:
        self._thread = thread
        self._reviewing: set[int] = set()
        self._verdicts: LRUCache[tuple[Game, int], list[Verdict]] = LRUCache(REMEMBERED_REVIEWS)
        self._best_moves: LRUCache[Position, list[Candidate]] = LRUCache(REMEMBERED_POSITIONS)

    async def hint(self, request: Request, match: Match) -> Hint:
        async with fair_play.analysing(request, match.game, hinted_id=match.id):
            return await self._thread.run(
                request.user_id, lambda: coach.hint(self._thread.engine, match.position)
            )

    async def best_moves(self, request: Request, game: Game, *, passing: bool) -> list[Candidate]:
        async with fair_play.analysing(request, game, passing=passing):
            if (found := self._best_moves.get(game.position)) is None:
                found = await self._thread.run(
                    request.user_id, lambda: coach.best_moves(self._thread.engine, game.position)
                )
                self._best_moves[game.position] = found
            return found

    async def retry(self, request: Request, game: Game, mistake: JudgedMove, move: Move) -> JudgedMove:
        async with fair_play.analysing(request, up_to(game, mistake.number - 1).play(move)):
            return await self._thread.run(
                request.user_id, lambda: coach.retry(self._thread.engine, mistake, move)
            )

    @asynccontextmanager
    async def review(
        self, request: Request, past: PastGame, start: int, report: Report
    ) -> AsyncIterator[Review]:
        """Review a game after `start` moves. `report` hears how far any search is, from 0.

        A new review is stored after the block, so that the reader never waits for the database.
        """
        game = past.game
        if not game.moves:
            raise PlayerError("That game has no moves to review.")
        async with fair_play.analysing(request, game):
            known = self._verdicts.get((game, start)) or await review.stored_verdicts(request, game, start)
            verdicts = known or await self._judge(request.user_id, game, start, report)
            self._verdicts[game, start] = verdicts
        try:
            yield Review.of(game, verdicts, winner=past.winner, start=start)
        finally:
            if not known:
                await review.store_verdicts(request, game, start, verdicts)

    async def _judge(self, user_id: int, game: Game, start: int, report: Report) -> list[Verdict]:
        """Each search queues by itself, so that a hint waits for only one."""
        self._thread.require_room()
        if user_id in self._reviewing:
            raise PlayerError("I am still reviewing a game for you. Ask again when it is ready.")
        self._reviewing.add(user_id)
        try:
            judging = Judging(self._thread.engine, game, start=start)
            searches, stage = judging.searches(), 0
            done: float | None = 0.0
            while done is not None:
                if is_new_stage := stage <= done * STAGES < STAGES:
                    stage += 1
                    await report(done)
                done = await self._thread.in_turn(
                    user_id, partial(next, searches, None), gives_way=is_new_stage
                )
            return judging.verdicts
        finally:
            self._reviewing.remove(user_id)
