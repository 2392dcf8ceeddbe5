from uttt_ai.coach.calibration import Band, Sample, bands


def test_bands_hold_the_mean_estimate_and_the_mean_score():
    samples = [Sample(0.5, 1, game=1), Sample(0.5, 0.5, game=2), *[Sample(0.9, 1, game=1)] * 2]
    assert bands(samples) == [Band(0.45, 0.55, 2, 2, 0.5, 0.75), Band(0.85, 1, 2, 1, 0.9, 1)]
