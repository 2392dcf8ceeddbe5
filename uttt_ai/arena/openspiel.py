"""OpenSpiel's C++ MCTS bot as a player. It needs the `arena` extra."""

import random

from uttt import Game, Move, Rules
from uttt.rules import STANDARD
from uttt_ai.arena.players import Player, UnavailableError

EXPLORATION = 2.0  # as in OpenSpiel's own example
MEMORY_MB = 1000
_UNLIMITED_SIMULATIONS = 10**9


class MctsPlayer(Player):
    """One random rollout a leaf, with its solver on."""

    def __init__(self, movetime_ms: int) -> None:
        try:
            import pyspiel
        except ImportError:
            raise UnavailableError(
                'mcts needs OpenSpiel: run pip install ".[arena]" in the checkout'
            ) from None
        self._pyspiel = pyspiel
        self._game = pyspiel.load_game("ultimate_tic_tac_toe")
        self._seconds = movetime_ms / 1000

    def start(self, rules: Rules) -> None:
        if rules != STANDARD:
            raise UnavailableError(f"mcts plays only the standard rules, not {rules}")

    def move(self, game: Game, rng: random.Random) -> Move:
        # OpenSpiel splits a free move into two actions, board then cell.
        state = self._game.new_initial_state()
        for position, move in zip(game.positions(), game.moves, strict=False):
            if position.forced_board is None:
                state.apply_action(move.board - 1)
            state.apply_action(move.cell - 1)
        seed = rng.getrandbits(31)
        bot = self._pyspiel.MCTSBot(
            self._game,
            self._pyspiel.RandomRolloutEvaluator(1, seed),
            EXPLORATION,
            _UNLIMITED_SIMULATIONS,
            MEMORY_MB,
            True,
            seed,
            False,
            max_wall_clock_time=self._seconds,
        )
        root = bot.mcts_search(state)
        while not root.children:  # on a busy machine its time can pass before it has tried a move
            root = bot.mcts_search(state)
        chosen = root.best_child()
        if board := game.position.forced_board:
            return Move(board, chosen.action + 1)
        # One search covers both actions, so a free move gets its whole time and no more.
        if chosen.children:
            return Move(chosen.action + 1, chosen.best_child().action + 1)
        return Move(chosen.action + 1, rng.choice(game.position.empty_cells(chosen.action + 1)))
