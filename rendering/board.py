"""The picture of a position, and a whole game as an animation."""

from collections.abc import Sequence

from rendering import sprites
from rendering.encode import gif, palette_png
from rendering.layout import NUMBERS
from rendering.palette import Pixels, palette, to_image, to_palette
from rendering.scene import Scene, replay_scene_of, scene_of
from rendering.theme import Theme, theme_named
from uttt import Game, Move, Position

MOVE_MS = 700
LAST_FRAME_MS = 5000


def render_board(
    position: Position,
    *,
    theme: str = "dark",
    picked: int | None = None,
    ended: bool = False,
    better: Move | None = None,
    previous: Move | None = None,
    reply: Move | None = None,
    ranked: Sequence[Move] = (),
    tally: Sequence[tuple[Move, int]] = (),
) -> bytes:
    """Draw a position as a 720 px PNG with no words in it.

    `picked` is the board chosen on a free move. `ended` says that the game stopped early, so
    nothing is lit or numbered. `better` is a suggested move, on any empty cell, and gets a star.
    `previous` is the move before the last, and gets a frame. `reply` is an answer to the last move,
    and gets a `!`. Up to three `ranked` moves get the letters A to C. `tally` gives moves with
    their votes, the leader first. Raises `ValueError` for an unknown theme, or a keyword that does not
    fit the position.
    """
    scene = scene_of(
        position,
        picked=picked,
        ended=ended,
        better=better,
        previous=previous,
        reply=reply,
        ranked=ranked,
        tally=tally,
    )
    colours = theme_named(theme)
    return palette_png(paint(scene, colours), palette(colours))


def paint(scene: Scene, theme: Theme) -> Pixels:
    """Paste a scene together, in the theme's palette. Stills and animations both come from here."""
    picture = sprites.base(theme).copy()
    for (panel, cells, number), areas in zip(scene.boards, sprites.AREAS, strict=True):
        plain = panel == sprites.PLAIN
        for place, cell, area in zip(NUMBERS, cells, areas, strict=True):
            if not (plain and cell == sprites.EMPTY):
                tab = number if place == sprites.TAB_CELL else None
                _paste(picture[area], sprites.tile(theme, panel, place, cell, tab))
    for line in scene.strikes:
        # A line crosses tiles of every kind, so it is the one thing blended in full colour.
        area, halo, core = sprites.strike(line)
        patch = to_image(picture[area], theme).convert("RGB")
        patch.paste(theme.ground, mask=halo)
        patch.paste(theme.ink, mask=core)
        picture[area] = to_palette(patch, theme)
    return picture


def _paste(target: Pixels, tile: Pixels) -> None:
    """Copy whole rows. For more than 500 items numpy gives up the GIL, and regaining it costs far more."""
    row = f"V{tile.shape[1]}"
    target.view(row)[:] = tile.view(row)


def render_replay(game: Game, *, theme: str = "dark") -> bytes:
    """A looping GIF with a frame for the start and for each move, which holds on the last."""
    colours = theme_named(theme)
    frames = (paint(replay_scene_of(position), colours) for position in game.positions())
    durations = [MOVE_MS] * len(game.moves) + [LAST_FRAME_MS]
    return gif(zip(frames, durations, strict=True), palette(colours))
