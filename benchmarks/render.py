"""How quick `render_board` is, beside drawing the same picture afresh."""

import random
import time
from collections.abc import Callable
from typing import NamedTuple

from rendering import art
from rendering.board import render_board
from rendering.encode import png
from rendering.layout import SIZE
from rendering.pen import Pen
from rendering.scene import scene_of
from rendering.theme import THEMES
from uttt import PRESETS, Position, Rules

BASELINE_SUPERSAMPLING = 2
SEED = 1


class RenderBench(NamedTuple):
    """Mean processor time for a picture, PNG encoding included."""

    ours_ms: float  # with its tiles already drawn, as in a bot that has run for a while
    baseline_ms: float
    first_ms: float  # the first pass, which also draws whichever tiles the process lacks
    largest_png_bytes: int
    positions: int

    @property
    def speedup(self) -> float:
        return self.baseline_ms / self.ours_ms


def draw_afresh(position: Position) -> bytes:
    """The baseline: the same shapes on an RGB sheet of twice the size, halved and saved as Pillow does."""
    theme, scene = THEMES["dark"], scene_of(position)
    pen = Pen((0, 0, SIZE, SIZE), theme.ground, BASELINE_SUPERSAMPLING)
    art.draw_scene(pen, theme, scene)
    return png(pen.finish())


def render_bench() -> RenderBench:
    """Time both ways over every position of two seeded random games, `standard` and `orlin`."""
    chance = random.Random(SEED)
    games = [_random_game(PRESETS[name], chance) for name in ("standard", "orlin")]
    positions = [position for game in games for position in game]
    first = sum(_milliseconds(render_board, position) for position in positions)
    ours = baseline = 0.0
    for position in positions:  # by turns, so that a busy machine slows both alike
        ours += _milliseconds(render_board, position)
        baseline += _milliseconds(draw_afresh, position)
    largest, count = max(len(render_board(position)) for position in positions), len(positions)
    return RenderBench(ours / count, baseline / count, first / count, largest, count)


def _random_game(rules: Rules, chance: random.Random) -> list[Position]:
    positions = [Position(rules)]
    while moves := positions[-1].legal_moves:
        positions.append(positions[-1].play(chance.choice(moves)))
    return positions


def _milliseconds(draw: Callable[[Position], bytes], position: Position) -> float:
    start = time.process_time()
    draw(position)
    return 1000 * (time.process_time() - start)
