"""Hold `win_chance` to the results of self-play. Run `python -m uttt_ai.training.calibration`."""

import random
from itertools import product

import numpy as np
from numpy.typing import NDArray

from uttt import Rules
from uttt_ai.arena.openings import OPENING_PLIES, random_opening
from uttt_ai.engine import CHANCE_POWER, CHANCE_SLOPE, Engine

Floats = NDArray[np.float64]

GAMES = 600
NODES = 20_000
_CANDIDATES = [step / 50 for step in range(20, 100)]
_NO_HURRY_MS = 600_000


def forecasts(rules: Rules, games: int, nodes: int, seed: int) -> tuple[Floats, Floats]:
    """The `win_chance` of each unproven position in self-play, and the points that its mover got."""
    rng, engine = random.Random(seed), Engine()
    chances, points = [], []
    for _ in range(games):
        position, movers = random_opening(rules, OPENING_PLIES, rng).position, []
        while not position.outcome:
            found = engine.analyse(position, movetime_ms=_NO_HURRY_MS, nodes=nodes)
            if found.proven is None:
                chances.append(found.win_chance)
                movers.append(position.turn)
            position = position.play(found.best)
        winner = position.outcome.winner
        points += [0.5 if winner is None else float(winner is mover) for mover in movers]
    return np.array(chances), np.array(points)


def best_fit(chances: Floats, points: Floats) -> tuple[float, float]:
    """The `CHANCE_SLOPE` and `CHANCE_POWER` that would have foretold the points best."""
    log_odds = np.log(chances / (1 - chances))
    leads = (np.abs(log_odds) / CHANCE_SLOPE) ** (1 / CHANCE_POWER)

    def error(fit: tuple[float, float]) -> float:
        slope, power = fit
        return float(
            np.mean((0.5 + 0.5 * np.tanh(np.sign(log_odds) * slope * leads**power / 2) - points) ** 2)
        )

    return min(product(_CANDIDATES, _CANDIDATES), key=error)


def main() -> None:
    chances, points = forecasts(Rules(), GAMES, NODES, seed=1)
    slope, power = best_fit(chances, points)
    print(f"slope {CHANCE_SLOPE}, power {CHANCE_POWER}; these games fit {slope:.2f} and {power:.2f}")


if __name__ == "__main__":
    main()
