import numpy as np
import pytest

from uttt import ALL_RULES, PRESETS, Rules
from uttt_ai.kernel.layout import DECISIVE, SAMPLE, WIN
from uttt_ai.kernel.selfplay import BEST, DETOUR, RANDOM
from uttt_ai.shipped import shipped_network
from uttt_ai.training.selfplay import HINDSIGHT, generate, targets


@pytest.mark.exhaustive
def test_self_play_repeats_by_seed_and_follows_its_shares():
    shares = {Rules(): 1, PRESETS["crazy"]: 1}
    first, again, other = (generate(shares, None, 1000, 50, seed) for seed in (1, 1, 2))
    assert first.tobytes() == again.tobytes() != other.tobytes()
    assert {ALL_RULES[place] for place in first["rules"]} == set(shares)
    assert set(first["kind"]) == {BEST, RANDOM, DETOUR}


def test_labels_foretell_the_results():
    samples = generate({Rules(): 1}, shipped_network(Rules()), 5000, 300, seed=0)
    played = samples[samples["kind"] == BEST]
    assert played["result"][played["score"] > DECISIVE].mean() > 0.8
    assert np.corrcoef(played["target"], played["result"])[0, 1] > 0.35


def test_hindsight_passes_over_detours_and_stops_at_a_random_move():
    game = np.zeros(4, SAMPLE)
    game["kind"] = [RANDOM, BEST, DETOUR, BEST]
    game[3]["score"], game[3]["proven"], game[3]["result"] = WIN, True, 1
    assert targets(game) == pytest.approx([0.5, 0.5 - HINDSIGHT / 2, 0.5, 1])
