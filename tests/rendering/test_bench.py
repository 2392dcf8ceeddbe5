import pytest
from PIL import ImageChops, ImageStat

from rendering import bench, render_board
from tests.rendering.pictures import SHOWCASE, decode


@pytest.mark.parametrize("name", SHOWCASE)
def test_the_baseline_draws_the_same_picture(name):
    ours, afresh = (decode(draw(SHOWCASE[name])) for draw in (render_board, bench.draw_afresh))
    difference = ImageChops.difference(ours, afresh).convert("L")
    assert ImageStat.Stat(difference).mean[0] < 1.5
    # Edges differ by a shade. Shrinking averages that away, but not a shape that one of them lacks.
    assert ImageChops.difference(ours.reduce(8), afresh.reduce(8)).convert("L").getextrema()[1] < 24


def test_the_bench_measures_both_ways_on_the_same_positions(monkeypatch):
    positions = [SHOWCASE["opening"], SHOWCASE["forced"]]
    monkeypatch.setattr(bench, "_random_game", lambda rules, chance: positions)
    monkeypatch.setattr(bench, "_milliseconds", lambda draw, position: 2 if draw is render_board else 30)
    result = bench.render_bench()
    assert (result.ours_ms, result.baseline_ms, result.speedup, result.positions) == (2, 30, 15, 4)
    assert result.largest_png_bytes == len(render_board(SHOWCASE["forced"]))
