"""A run, one generation at a time: self-play and labelling, fitting, quantising, a gate match.

Each step leaves a file in its generation's folder, whole or not at all, and is skipped when that
file is there. So a run that was interrupted goes on from where it was.
"""

import json
import math
import random
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from functools import partial
from operator import methodcaller
from pathlib import Path
from typing import IO, Any

import numpy as np
import torch

from uttt import ALL_RULES, PRESETS, Rules
from uttt_ai.arena.match import play_match
from uttt_ai.arena.players import EnginePlayer
from uttt_ai.arena.score import Score
from uttt_ai.levels import Level
from uttt_ai.network import FAMILIES, Network, family_of
from uttt_ai.progress import Progress, quietly
from uttt_ai.training.fit import fit, held_out_loss
from uttt_ai.training.model import Model
from uttt_ai.training.recipe import Recipe, with_recipe
from uttt_ai.training.selfplay import Samples, generate

SHARD = 25_000  # positions in one file, and so the most that a job loses when interrupted
HELD_OUT_SHARE = 0.01
MAIN_SHARE = 0.6  # of a network's games, for its main rules; its presets come next
PRESET_WEIGHT = 3
PASS_MARK = 0.5
_GATE_MOVETIME_MS = 60_000  # nodes end these searches


class FolderError(ValueError):
    """The folder holds some other run."""


def rule_shares(family: str) -> dict[Rules, float]:
    """How a network's games are split among the rule sets that it plays."""
    weights = {r: PRESET_WEIGHT if r in PRESETS.values() else 1 for r in ALL_RULES if family_of(r) == family}
    shares = {rules: (1 - MAIN_SHARE) * weight / sum(weights.values()) for rules, weight in weights.items()}
    shares[FAMILIES[family]] += MAIN_SHARE
    return shares


def train(
    folder: Path, recipe: Recipe, start: Path | None = None, progress: Progress = quietly
) -> Iterator[dict[str, Any]]:
    """Yield each generation's report, keeping the best weights so far in `folder/<network>.npz`.

    That file carries its recipe: the parent, and the reports up to its own.

    The first generation's games are played with the weights `start`, or else by the hand-written evaluation.
    """
    if start:
        Network.load(start)  # refuse a bad file before writing anything
    folder.mkdir(parents=True, exist_ok=True)
    claim = folder / "network.txt"
    if not claim.exists():
        _write(claim, lambda file: file.write(recipe.network.encode()))
    if (claimed := claim.read_text(encoding="utf-8", errors="replace").strip()) != recipe.network:
        raise FolderError(f"{folder} holds a run for the {claimed} network, not {recipe.network}")
    if start:
        _write(folder / "start.npz", lambda file: file.write(start.read_bytes()))
    champion = latest = parent = folder / "start.npz" if (folder / "start.npz").exists() else None
    reports = []

    for number in range(1, recipe.generations + 1):
        generation = _Generation(folder, number, recipe, progress)
        report = generation.complete(champion, latest)
        reports.append(report)
        latest = generation.candidate
        if report["passed"]:
            champion = latest
            best = with_recipe(latest, parent, reports)
            _write(folder / f"{recipe.network}.npz", methodcaller("write", best))
        yield report


def _write(target: Path, fill: Callable[[IO[bytes]], object]) -> None:
    partial_file = target.with_suffix(".partial")
    with partial_file.open("wb") as file:
        fill(file)
    partial_file.replace(target)


class _Generation:
    def __init__(self, run: Path, number: int, recipe: Recipe, progress: Progress) -> None:
        self._run, self._number, self._recipe = run, number, recipe
        self._folder = run / f"{number:03}"
        self._progress: Progress = lambda step, done, total: progress(
            f"generation {number}: {step}", done, total
        )
        self.candidate = self._folder / "candidate.npz"

    def complete(self, champion: Path | None, latest: Path | None) -> dict[str, Any]:
        """Do whatever steps are left, and return the report."""
        report_file = self._folder / "report.json"
        if not report_file.exists():
            self._folder.mkdir(exist_ok=True)
            network = Network.load(champion) if champion else None
            self._self_play(network)
            samples, held_out = self._window()
            model = self._fitted(latest, samples)
            score = self._gate(network)
            report = {
                "generation": self._number,
                "loss": held_out_loss(model, held_out),
                "gate": str(score),
                "passed": score.mean > PASS_MARK,
                "recipe": asdict(self._recipe),
            }
            _write(report_file, lambda file: file.write(json.dumps(report, indent=2).encode()))
        return json.loads(report_file.read_bytes())

    def _seed(self, purpose: object) -> int:
        return random.Random(f"{self._recipe.seed} {self._number} {purpose}").getrandbits(32)

    def _self_play(self, network: Network | None) -> None:
        recipe = self._recipe

        def make(first: int) -> int:
            count = min(SHARD, recipe.positions - first)
            shard = self._folder / f"samples-{first // SHARD:05}.npy"
            if not shard.exists():
                samples = generate(
                    rule_shares(recipe.network), network, count, recipe.nodes, self._seed(first)
                )
                _write(shard, lambda file: np.save(file, samples))
            return first + count

        self._progress("self-play", 0, recipe.positions)
        pool = ThreadPoolExecutor(recipe.jobs)
        try:
            for done in pool.map(make, range(0, recipe.positions, SHARD)):
                self._progress("self-play", done, recipe.positions)
        finally:
            pool.shutdown(cancel_futures=True)

    def _window(self) -> tuple[Samples, Samples]:
        """The newest samples, and the held-out ends of this generation's shards."""
        kept, held_out, room = [], [], self._recipe.window
        for number in range(self._number, 0, -1):
            for shard in sorted((self._run / f"{number:03}").glob("samples-*.npy")):
                if room > 0:
                    samples = np.load(shard)
                    cut = len(samples) - math.ceil(len(samples) * HELD_OUT_SHARE)
                    kept.append(samples[:cut])
                    held_out += [samples[cut:]] if number == self._number else []
                    room -= len(samples)
        return np.concatenate(kept), np.concatenate(held_out)

    def _fitted(self, latest: Path | None, samples: Samples) -> Model:
        recipe = self._recipe
        # The layers are too small to share out, and a busy core would stall the rest.
        torch.set_num_threads(1)
        torch.manual_seed(self._seed("weights"))
        if not self.candidate.exists():
            model = Model.load(latest, recipe.width) if latest else Model(recipe.width)
            fit(
                model,
                samples,
                steps=recipe.steps,
                batch=recipe.batch,
                rate=recipe.rate,
                seed=self._seed("batches"),
                progress=self._progress,
            )
            _write(
                self.candidate, lambda file: np.savez_compressed(file, allow_pickle=False, **model.weights())
            )
        return Model.load(self.candidate)

    def _gate(self, champion: Network | None) -> Score:
        """Play the quantised candidate against the best so far, with equal nodes."""
        recipe, candidate, score = self._recipe, Network.load(self.candidate), Score()
        player = partial(EnginePlayer, Level(nodes=recipe.gate_nodes), _GATE_MOVETIME_MS, table_mb=1)
        pairs = math.ceil(recipe.gate_games / 2)
        for as_x, as_o in play_match(
            partial(player, networks=lambda _: candidate),
            partial(player, networks=lambda _: champion),
            FAMILIES[recipe.network],
            pairs=pairs,
            seed=self._seed("gate"),
            jobs=recipe.jobs,
        ):
            score.add(as_x.points, as_o.points)
            self._progress("gate", score.pairs.total(), pairs)
        return score
