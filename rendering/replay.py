"""A whole game as an animation."""

from rendering.board import paint
from rendering.encode import gif
from rendering.palette import palette
from rendering.scene import replay_scene_of
from rendering.theme import theme_named
from uttt import Game

MOVE_MS = 700
LAST_FRAME_MS = 5000


def render_replay(game: Game, *, theme: str = "dark") -> bytes:
    """A looping GIF with a frame for the start and for each move, which holds on the last."""
    colours = theme_named(theme)
    frames = (paint(replay_scene_of(position), colours) for position in game.positions())
    durations = [MOVE_MS] * len(game.moves) + [LAST_FRAME_MS]
    return gif(zip(frames, durations, strict=True), palette(colours))
