"""A whole game as an animation."""

from io import BytesIO

from rendering.board import paint
from rendering.palette import palette, to_image
from rendering.scene import replay_scene_of
from rendering.theme import theme_named
from uttt import Game

MOVE_MS = 700
LAST_FRAME_MS = 5000


def render_replay(game: Game, *, theme: str = "dark") -> bytes:
    """A looping GIF with a frame for the start and for each move, which holds on the last."""
    colours = theme_named(theme)
    frames = (to_image(paint(replay_scene_of(position), colours), colours) for position in game.positions())
    first, file = next(frames), BytesIO()
    first.save(
        file,
        "GIF",
        save_all=True,
        append_images=frames,
        duration=[MOVE_MS] * len(game.moves) + [LAST_FRAME_MS] if game.moves else LAST_FRAME_MS,
        loop=0,
        palette=palette(colours),  # stored once, not in each frame
        optimize=True,  # stores only the pixels that a move changes
    )
    return file.getvalue()
