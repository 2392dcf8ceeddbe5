"""What a training run is asked to do, and the record of it that its weights carry."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile, ZipInfo

from uttt_ai.network import FAMILIES, RECIPE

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
    width: int = 32
    batch: int = 8192


def recipe_of(weights: Path) -> dict[str, Any] | None:
    """How a file of weights was trained, or None if it does not say."""
    with ZipFile(weights) as archive:
        return json.loads(archive.read(RECIPE)) if RECIPE in archive.namelist() else None


def with_recipe(candidate: Path, parent: Path | None, reports: Sequence[dict[str, Any]]) -> bytes:
    """The file `candidate`, with the weights that its run started from and each generation's report."""
    origin = parent and {
        "sha256": hashlib.sha256(parent.read_bytes()).hexdigest(),
        "recipe": recipe_of(parent),
    }
    content = BytesIO(candidate.read_bytes())
    with ZipFile(content, "a") as archive:
        # A `ZipInfo` has no date, so the same run gives the same bytes.
        archive.writestr(ZipInfo(RECIPE), json.dumps({"parent": origin, "generations": reports}, indent=2))
    return content.getvalue()
