"""The best few moves of a position, each with its chances and its line."""

from typing import NamedTuple

from uttt import Move, Position
from uttt_ai.coach import tactics
from uttt_ai.engine import Engine

BEST = 3
SHORT_LIST = 6
# Each of the four rounds shares these among its moves, so all end in about 0.6 seconds on any host.
ROUND_NODES = 750_000
ROUND_MS = 150


class Candidate(NamedTuple):
    """`chance` is the mover's after it, which is certain if `proven`. `line` starts with `move`."""

    move: Move
    chance: float
    proven: bool
    line: tuple[Move, ...]


def best_moves(engine: Engine, position: Position) -> list[Candidate]:
    """The best three moves, best first; fewer if there are no more.

    A search proves only that the other moves are no better than its own. So every move gets a search
    of its own, and the better ones go on to a longer one.
    """
    if position.outcome:
        return []
    engine.prepare(position.rules)  # or loading a network would use up the search's time
    choice = engine.analyse(position, movetime_ms=ROUND_MS, nodes=ROUND_NODES)
    moves, found = list(position.legal_moves), {}
    if choice.proven is not None:
        found[choice.best] = Candidate(choice.best, choice.win_chance, True, choice.line)

    def merit(move: Move) -> tuple[float, bool, bool]:
        return found[move].chance, tactics.wins_game(position, move), move == choice.best

    for keep in (SHORT_LIST, BEST, BEST):
        unproven = [move for move in moves if move not in found or not found[move].proven]
        for move in unproven:
            found[move] = _search(engine, position, move, share=len(unproven))
        # The engine's own choice has had the longest search, so a short one does not put it out.
        moves = sorted(moves, key=lambda move: (move == choice.best, merit(move)), reverse=True)[:keep]
    return [found[move] for move in sorted(moves, key=merit, reverse=True)]


def _search(engine: Engine, position: Position, move: Move, share: int) -> Candidate:
    after = position.play(move)
    if after.outcome:
        chance = {position.turn: 1.0, None: 0.5, after.turn: 0.0}[after.outcome.winner]
        return Candidate(move, chance, True, (move,))
    answer = engine.analyse(after, movetime_ms=max(ROUND_MS // share, 1), nodes=ROUND_NODES // share)
    return Candidate(move, 1 - answer.win_chance, answer.proven is not None, (move, *answer.line))
