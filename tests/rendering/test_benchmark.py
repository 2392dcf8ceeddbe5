from types import SimpleNamespace

import pytest
from PIL import ImageChops, ImageStat

from benchmarks import render as bench
from rendering import render_board
from tests.rendering.pictures import SHOWCASE, decode
from uttt import PRESETS


@pytest.mark.parametrize("name", SHOWCASE)
def test_the_baseline_draws_the_same_picture(name):
    ours, afresh = (decode(draw(SHOWCASE[name])) for draw in (render_board, bench.draw_afresh))
    difference = ImageChops.difference(ours, afresh).convert("L")
    assert ImageStat.Stat(difference).mean[0] < 1.5
    # Edges differ by a shade. Shrinking averages that away, but not a shape that one of them lacks.
    assert ImageChops.difference(ours.reduce(8), afresh.reduce(8)).convert("L").getextrema()[1] < 24


def test_the_bench_measures_both_ways_on_the_same_positions(monkeypatch):
    ours, afresh = [], []

    def draw_ours(position):
        ours.append(position)
        return bytes(position.ply)

    # On this clock, a picture takes 2 ms our way and 30 ms afresh.
    clock = SimpleNamespace(process_time=lambda: (2 * len(ours) + 30 * len(afresh)) / 1000)
    monkeypatch.setattr(bench, "time", clock)
    monkeypatch.setattr(bench, "render_board", draw_ours)
    monkeypatch.setattr(bench, "draw_afresh", afresh.append)
    result = bench.render_bench()

    assert ours == 3 * afresh  # to draw the tiles, to be timed, and to be weighed
    assert result.positions == len(set(afresh)) == 134
    assert [position.rules for position in afresh if position.outcome] == [
        PRESETS["standard"],
        PRESETS["orlin"],
    ]
    assert (result.first_ms, result.ours_ms, result.baseline_ms, result.speedup) == pytest.approx(
        (2, 2, 30, 15)
    )
    assert result.largest_png_bytes == max(position.ply for position in afresh)
