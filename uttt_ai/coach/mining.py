"""Finding puzzles in the engine's games against itself."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence

from uttt import Game, Position, Rules, format_moves
from uttt_ai.coach.difficulty import difficulty
from uttt_ai.coach.puzzle import Puzzle
from uttt_ai.coach.selfplay import self_play
from uttt_ai.coach.solver import OverBudgetError, Solver
from uttt_ai.coach.symmetry import position_id
from uttt_ai.engine import Engine

LENGTHS = (1, 2, 3, 4, 5)
MAX_KEYS = 2
MOVES_PER_KEY = 4  # at least, so that a blind guess fails three times in four
ANSWER_NODES = 3000  # the most that the referee may need for any one answer
STRENGTHS = (1.5, 4.0)  # on the ladder of `level_at`: sound play that still leaves wins to find
LAST_PLIES = 16  # of a game, where short wins are
SCREEN_NODES = 10_000
MAX_BARREN_GAMES = 2000  # in a row, before concluding that these rules have no more to give
_NO_DEADLINE_MS = 60_000  # nodes bound the search, so that a seed gives the same puzzle on any host


class ExhaustedError(Exception):
    """Self-play under these rules has stopped giving puzzles of the lengths still wanted."""


def mine(engine: Engine, rules: Rules, count: int, known: Sequence[Puzzle] = ()) -> Iterator[Puzzle]:
    """Yield new puzzles until there are `count` under `rules`, spread evenly over `LENGTHS`.

    It goes on from the last game that `known` drew on, and takes at most one puzzle from a game.
    """
    known = [puzzle for puzzle in known if puzzle.rules == str(rules)]
    ids = {puzzle.id for puzzle in known}
    have = Counter(puzzle.wins_in for puzzle in known)
    share = -(-count // len(LENGTHS))
    seed = fruitful = max((puzzle.seed for puzzle in known), default=0)
    while have.total() < count:
        seed += 1
        if seed - fruitful > MAX_BARREN_GAMES:
            raise ExhaustedError(f"{MAX_BARREN_GAMES} games in a row under {rules} gave no new puzzle")
        rng = random.Random(f"{rules} {seed}")
        game = self_play(engine, rules, rng.uniform(*STRENGTHS), rng)
        # Of lengths that are equally short of their share, the longer is harder to come by.
        wanted = sorted((n for n in LENGTHS if have[n] < share), key=lambda n: (have[n], -n))
        puzzle = _best_puzzle(engine, game, wanted, seed)
        if puzzle and puzzle.id not in ids:
            ids.add(puzzle.id)
            have[puzzle.wins_in] += 1
            fruitful = seed
            yield puzzle


def dearest_answer(position: Position, moves_left: int) -> int:
    """The most nodes that the referee needs for one answer, whatever the attacker tries from here.

    Raises `OverBudgetError` past `ANSWER_NODES`.
    """
    solver = Solver(ANSWER_NODES)
    solver.solution(position, moves_left)
    dearest = solver.nodes
    for move in position.legal_moves:
        after = position.play(move)
        if after.outcome:
            continue
        referee, defender = Solver(ANSWER_NODES), Solver(ANSWER_NODES)
        accepted = referee.wins_in_time(after, moves_left - 1)
        after = after.play(defender.defence(after, moves_left - 1))
        dearest = max(dearest, referee.nodes, defender.nodes)
        if accepted and not after.outcome:
            dearest = max(dearest, dearest_answer(after, moves_left - 1))
    return dearest


def _best_puzzle(engine: Engine, game: Game, wanted: Sequence[int], seed: int) -> Puzzle | None:
    """The game's puzzle whose length comes first in `wanted`."""
    candidates = []
    for position in game.positions()[-LAST_PLIES - 1 : -1]:
        if len(position.legal_moves) < MOVES_PER_KEY:
            continue
        if engine.analyse(position, movetime_ms=_NO_DEADLINE_MS, nodes=SCREEN_NODES).proven != 1:
            continue
        solver = Solver(ANSWER_NODES)
        try:
            wins_in = solver.fastest_win(position, max(wanted))
        except OverBudgetError:
            continue
        if wins_in is not None and wins_in in wanted:
            candidates.append((wins_in, position))
    for wins_in, position in sorted(candidates, key=lambda candidate: wanted.index(candidate[0])):
        legal = position.legal_moves
        try:
            keys = [m for m in legal if Solver(ANSWER_NODES).wins_in_time(position.play(m), wins_in - 1)]
            if len(keys) > min(MAX_KEYS, len(legal) // MOVES_PER_KEY):
                continue
            dearest_answer(position, wins_in)
        except OverBudgetError:
            continue
        return Puzzle(
            id=position_id(position),
            rules=str(game.rules),
            wins_in=wins_in,
            difficulty=difficulty(position, wins_in, keys),
            keys=format_moves(keys),
            seed=seed,
            moves=format_moves(game.moves[: position.ply]),
        )
    return None
