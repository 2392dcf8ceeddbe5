import pytest

from uttt_ai.coach.calibration import Band, Sample, bands, best_sharpness
from uttt_ai.coach.verdict import SHARPNESS


@pytest.mark.parametrize(("wins_of_twenty", "factor"), [(15, 1), (18, 2)])
def test_the_fit_sharpens_estimates_that_were_too_timid(wins_of_twenty, factor):
    samples = [Sample(0.75, float(game < wins_of_twenty), game) for game in range(20)]
    assert best_sharpness(samples) == pytest.approx(factor * SHARPNESS)


def test_bands_hold_the_mean_estimate_and_the_mean_score():
    samples = [Sample(0.5, 1, game=1), Sample(0.5, 0.5, game=2), *[Sample(0.9, 1, game=1)] * 2]
    assert bands(samples) == [Band(0.45, 0.55, 2, 2, 0.5, 0.75), Band(0.85, 1, 2, 1, 0.9, 1)]
