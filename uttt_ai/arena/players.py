"""The players that run inside this process."""

import random
from collections.abc import Callable
from functools import partial

from uttt import Game, Move, Position, Rules
from uttt_ai.engine import DEFAULT_TABLE_MB, Engine
from uttt_ai.levels import Level
from uttt_ai.network import Network
from uttt_ai.shipped import shipped_network


class ForfeitError(Exception):
    """A player failed to move, and loses the game."""


class UnavailableError(Exception):
    """A player cannot take part at all."""


class Player:
    """One side of a match. It plays one game at a time."""

    def start(self, rules: Rules) -> None:
        """Get ready for a new game. This is off the clock."""

    def move(self, game: Game, rng: random.Random) -> Move:
        raise NotImplementedError

    def close(self) -> None:
        """Release whatever the player holds."""


class EnginePlayer(Player):
    """Our engine, with an empty table for each game, so that a pair's second game learns nothing."""

    def __init__(
        self,
        level: Level,
        movetime_ms: int,
        threads: int = 1,
        *,
        table_mb: int = DEFAULT_TABLE_MB,
        networks: Callable[[Rules], Network | None] = shipped_network,
    ) -> None:
        self._level, self._movetime_ms = level, movetime_ms
        self._new_engine = partial(Engine, table_mb, threads, networks=networks)

    def start(self, rules: Rules) -> None:
        self._engine = self._new_engine()
        self._engine.prepare(rules)

    def move(self, game: Game, rng: random.Random) -> Move:
        return self._engine.choose(game.position, self._level, movetime_ms=self._movetime_ms, rng=rng)


class RandomPlayer(Player):
    def move(self, game: Game, rng: random.Random) -> Move:
        return rng.choice(game.position.legal_moves)


class CarefulBeginner(Player):
    """A script for someone who has just learnt the rules, and checks the reply before moving.

    It wins the game if it can and avoids losing it at once. It takes a board when it can, avoids
    handing one over, and avoids giving a free move. It has no plan beyond that.
    """

    def move(self, game: Game, rng: random.Random) -> Move:
        position = game.position
        return max(position.legal_moves, key=lambda move: (self._appeal(position, move), rng.random()))

    @staticmethod
    def _appeal(position: Position, move: Move) -> tuple[int, int, bool]:
        me, after = position.turn, position.play(move)
        if after.outcome:
            return {me: 1, None: 0, me.other: -1}[after.outcome.winner], 0, False
        replies = [after.play(reply) for reply in after.legal_moves]
        loses = any(reply.outcome and reply.outcome.winner is me.other for reply in replies)
        takes = after.held_boards(me) != position.held_boards(me)
        gives = any(reply.held_boards(me.other) != after.held_boards(me.other) for reply in replies)
        return -loses, takes - gives, after.forced_board is not None
