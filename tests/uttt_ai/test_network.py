import random

import numpy as np
import pytest

from tests.uttt_ai.positions import random_game
from uttt import ALL_RULES, Game, Move, Rules
from uttt_ai.kernel.layout import FREE, LANES, LOGIT, MAX_ESTIMATE, SAMPLE
from uttt_ai.kernel.patterns import patterns_of
from uttt_ai.kernel.worker import Worker, new_table
from uttt_ai.network import FAMILIES, SHIPPED, Network, WeightsError, family_of
from uttt_ai.shipped import shipped_network
from uttt_ai.training.recipe import Recipe, recipe_of


def samples_of(positions):
    samples = np.zeros(len(positions), SAMPLE)
    samples["patterns"] = [patterns_of(position) for position in positions]
    samples["side"] = [position.ply % 2 for position in positions]
    samples["forced"] = [
        position.forced_board - 1 if position.forced_board else FREE for position in positions
    ]
    samples["rules"] = [ALL_RULES.index(position.rules) for position in positions]
    return samples


def test_the_shipped_weights_cover_every_rule_set_in_under_a_megabyte():
    files = list(SHIPPED.iterdir())
    assert {file.stem for file in files} == {family_of(rules) for rules in ALL_RULES} == set(FAMILIES)
    assert sum(file.stat().st_size for file in files) < 1_000_000


@pytest.mark.parametrize("family", ["line", "most"])
def test_a_shipped_network_says_how_it_was_trained(family):
    recipe = recipe_of(SHIPPED / f"{family}.npz")
    assert len(recipe["parent"]["sha256"]) == 64
    last = recipe["generations"][-1]
    assert last["passed"]
    assert Recipe(**last["recipe"]).network == family


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.needs("torch")
def test_the_integer_kernel_agrees_with_the_float_model(family):
    from uttt_ai.training.fit import inputs
    from uttt_ai.training.model import Model

    rng, worker, model = random.Random(0), Worker(new_table(1)), Model.load(SHIPPED / f"{family}.npz")
    positions = [p for r in ALL_RULES * 2 if family_of(r) == family for p in random_game(r, rng)[:-1]]
    estimates = []
    for position in positions:
        worker.prepare(position.rules, shipped_network(position.rules))
        worker.load(position)
        estimates.append(worker.estimate() / LOGIT)
    floats = model(*inputs(samples_of(positions), np.zeros(len(positions), int))).detach().numpy()
    errors = np.abs(floats.clip(-MAX_ESTIMATE / LOGIT, MAX_ESTIMATE / LOGIT) - estimates)
    assert floats.std() > 0.5
    assert errors.mean() < 0.02
    assert errors.max() < 0.15


@pytest.mark.needs("torch")
@pytest.mark.parametrize("bfloat16", [False, True])
def test_widening_changes_no_estimate_and_the_new_units_learn(tmp_path, monkeypatch, bfloat16):
    from uttt_ai.training.fit import fit, inputs
    from uttt_ai.training.model import Model

    samples = samples_of(random_game(Rules(), random.Random(0))[:-1])
    seen, file = inputs(samples, np.zeros(len(samples), int)), tmp_path / "narrow.npz"
    np.savez(file, **Model(4).weights())
    narrow, wide = Model.load(file, least_width=2), Model.load(file, least_width=7)
    assert [len(model.weights()["code.bias"]) for model in (narrow, wide)] == [4, 7]
    np.testing.assert_allclose(wide(*seen).detach(), narrow(*seen).detach(), atol=1e-5)

    monkeypatch.setattr("uttt_ai.training.fit._FAST_BFLOAT16", bfloat16)
    fit(wide, samples, steps=2, batch=64, rate=0.01, seed=0)
    assert wide.weights()["boards.weight"].reshape(-1, 9, 7)[..., 4:].any()
    assert Network(wide.weights())


@pytest.mark.needs("torch")
def test_a_sum_of_rows_has_the_gradient_that_torch_gives_it():
    import torch

    from uttt_ai.training.model import _SumOfRows

    torch.manual_seed(0)
    rows, places = torch.randn(5, LANES, requires_grad=True), torch.randint(5, (7, 10))
    ours, theirs = (
        torch.autograd.grad(total.sin().sum(), rows)
        for total in (_SumOfRows.apply(rows, places), rows[places].sum(1))
    )
    torch.testing.assert_close(ours, theirs)


@pytest.mark.needs("torch")
def test_training_sees_each_symmetry_as_the_game_played_that_way_round():
    from uttt_ai.training.fit import SYMMETRIES, inputs

    def seen(position, symmetry):
        return str([tensor.tolist() for tensor in inputs(samples_of([position]), np.array([symmetry]))])

    def turned(game, order):
        return Game.from_moves([Move(*(int(order[n - 1]) for n in move)) for move in game.moves], game.rules)

    positions = random_game(Rules(won="open"), random.Random(0))[:55]
    game, images = Game.from_moves([position.last_move for position in positions[1:]], "orlin"), []
    for _ in range(4):
        game = turned(game, "369258147")
        images += [game, turned(game, "321654987")]
    expected = {seen(image.position, 0) for image in images}
    assert {seen(game.position, symmetry) for symmetry in range(SYMMETRIES)} == expected
    assert len(expected) == 8


def test_a_file_that_holds_no_weights_is_refused(tmp_path):
    file, good = tmp_path / "weights.npz", (SHIPPED / "line.npz").read_bytes()
    with pytest.raises(WeightsError, match="cannot read"):
        Network.load(file)
    for content in (b"", b"text", good[:1000]):
        file.write_bytes(content)
        with pytest.raises(WeightsError, match="does not hold weights"):
            Network.load(file)
    with np.load(SHIPPED / "line.npz") as weights:
        for change in (np.zeros((3, 3)), weights["rule_rows"] * np.nan):
            np.savez(file, **{**weights, "rule_rows": change})
            with pytest.raises(WeightsError, match="does not hold weights"):
                Network.load(file)
