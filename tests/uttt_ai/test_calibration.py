import numpy as np
import pytest

from uttt import Rules
from uttt_ai.engine import win_chance
from uttt_ai.kernel.layout import LOGIT
from uttt_ai.training.calibration import best_fit, forecasts


def test_the_fit_recovers_a_known_curve():
    scores = np.arange(-800, 800, 16)
    points = 1 / (1 + np.exp(-1.4 * scores / LOGIT))
    assert best_fit(np.array([win_chance(score) for score in scores]), points) == pytest.approx((1.4, 1))


@pytest.mark.exhaustive
def test_win_chances_match_the_results_of_self_play():
    chances, points = forecasts(Rules(), games=200, nodes=1000, seed=1)
    for band in (chances < 0.35, chances > 0.65):
        assert points[band].mean() == pytest.approx(chances[band].mean(), abs=0.12)
