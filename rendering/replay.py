"""A whole game as an animation."""

from io import BytesIO

from rendering.board import paint
from rendering.scene import replay_scene_of
from rendering.theme import theme_named
from uttt import Game

MOVE_MS = 700
LAST_FRAME_MS = 5000


def render_replay(game: Game, *, theme: str = "dark") -> bytes:
    """A looping GIF with a frame for the start and for each move, which holds on the last."""
    colours = theme_named(theme)
    frames = (paint(replay_scene_of(position), colours) for position in game.positions())
    first, file = next(frames), BytesIO()
    first.save(
        file,
        "GIF",
        save_all=True,
        append_images=frames,
        duration=[MOVE_MS] * len(game.moves) + [LAST_FRAME_MS] if game.moves else LAST_FRAME_MS,
        loop=0,
        optimize=True,  # stores only the pixels that a move changes
    )
    return file.getvalue()
