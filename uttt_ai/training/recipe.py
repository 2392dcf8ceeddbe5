"""What a training run is asked to do."""

from dataclasses import dataclass

from uttt_ai.network import FAMILIES

NETWORKS = tuple(FAMILIES)


@dataclass(frozen=True, slots=True)
class Recipe:
    """The settings for the generations still to be made. A resumed run may change any but `network`."""

    network: str = "line"
    generations: int = 8
    positions: int = 1_000_000
    nodes: int = 2000
    window: int = 4_000_000
    steps: int = 5000
    rate: float = 0.005
    gate_games: int = 200
    gate_nodes: int = 5000
    seed: int = 0
    jobs: int = 1
