import hashlib

import numpy as np
import pytest

from bot.cli import main
from uttt import Rules
from uttt_ai.network import Network, weights_in
from uttt_ai.training.recipe import recipe_of

pytestmark = pytest.mark.needs("torch")

TINY = [
    "--positions",
    "3000",
    "--nodes",
    "50",
    "--steps",
    "40",
    "--rate",
    "0.03",
    "--gate-games",
    "2",
    "--gate-nodes",
    "50",
]


def files(folder):
    return {file: file.stat().st_mtime_ns for file in folder.glob("0*/*")}


def test_a_tiny_run_goes_from_nothing_to_playable_weights_and_resumes(tmp_path, capsys):
    from uttt_ai.training.fit import held_out_loss
    from uttt_ai.training.model import Model

    def train(generations):
        assert main(["train", str(tmp_path), *TINY, "--generations", str(generations)]) == 0
        return capsys.readouterr().out

    first = train(1)
    candidate, finished = tmp_path / "001" / "candidate.npz", files(tmp_path)
    samples, model = np.load(tmp_path / "001" / "samples-00000.npy"), Model.load(candidate)
    assert held_out_loss(model, samples) < 0.8 * samples["target"].var()
    assert (tmp_path / "line.npz").exists() == ("gate passed" in first)
    assert (
        main(["arena", "--weights", str(candidate), "--level", "hard", "--against", "random", "--games", "2"])
        == 0
    )
    assert " -0, score" in capsys.readouterr().out

    whole = train(2)
    assert whole.startswith(first.splitlines()[0])
    assert finished.items() < files(tmp_path).items()

    # An interruption during fitting leaves only the samples. Going on gives the same result.
    for name in ("candidate.npz", "report.json"):
        (tmp_path / "002" / name).unlink()
    left = files(tmp_path)
    assert train(2) == whole
    assert left.items() < files(tmp_path).items()

    assert main(["train", str(tmp_path), *TINY, "--network", "most"]) == 2
    assert "holds a run for the line network" in capsys.readouterr().err


def test_only_a_candidate_that_wins_its_gate_becomes_the_best(tmp_path, capsys):
    from uttt_ai.network import SHIPPED
    from uttt_ai.shipped import shipped_network
    from uttt_ai.training.model import Model
    from uttt_ai.training.selfplay import generate

    def train(folder, start, *options):
        arguments = [*TINY, "--generations", "1", "--gate-games", "40", "--start", str(start), *options]
        assert main(["train", str(tmp_path / folder), *arguments]) == 0
        return capsys.readouterr().out

    assert "gate failed" in train("spoilt", SHIPPED / "line.npz", "--rate", "1", "--steps", "5")
    assert not (tmp_path / "spoilt" / "line.npz").exists()
    np.savez(tmp_path / "untrained.npz", **Model().weights())
    # An untrained network's own labels teach too little for so short a run, so it resumes with better ones.
    (tmp_path / "better" / "001").mkdir(parents=True)
    samples = generate({Rules(): 1}, shipped_network(Rules()), 20_000, nodes=1, seed=0)
    np.save(tmp_path / "better" / "001" / "samples-00000.npy", samples)
    printed = train("better", tmp_path / "untrained.npz")
    assert "gate passed" in printed
    best = tmp_path / "better" / "line.npz"
    with np.load(best) as kept, np.load(tmp_path / "better" / "001" / "candidate.npz") as candidate:
        np.testing.assert_equal(weights_in(kept), dict(candidate))

    recipe = recipe_of(best)
    parent = hashlib.sha256((tmp_path / "untrained.npz").read_bytes()).hexdigest()
    assert recipe["parent"] == {"sha256": parent, "recipe": None}
    (generation,) = recipe["generations"]
    assert generation["recipe"].items() >= {"positions": 3000, "steps": 40, "seed": 0}.items()
    assert generation["gate"] in printed
    assert Network.load(best)


def test_bad_input_gets_one_line(tmp_path, capsys):
    file = tmp_path / "file"
    file.write_text("text")
    for arguments, cause in (
        ([str(file)], "cannot use"),
        ([str(tmp_path), "--start", str(file)], "does not hold weights"),
        ([str(tmp_path), "--rate", "0"], "--rate"),
    ):
        assert main(["train", *arguments]) == 2
        complaint = capsys.readouterr().err
        assert (complaint.count("\n"), cause in complaint) == (1, True)
