from io import BytesIO

import pytest
from PIL import Image, ImageSequence

from rendering import THEMES, render_board, render_replay
from rendering.board import paint
from rendering.palette import to_image
from rendering.scene import replay_scene_of
from tests.rendering.pictures import LONGEST, alike, board_box, changed, decode
from uttt import Game


def frames_of(data):
    with Image.open(BytesIO(data), formats=["GIF"]) as gif:
        return [(frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)]


@pytest.mark.sweep
@pytest.mark.parametrize(("theme", "game"), list(zip(THEMES, LONGEST, strict=False)), ids=list(THEMES))
def test_an_81_move_replay_shows_every_position_in_under_500_kb(theme, game):
    data = render_replay(game, theme=theme)
    assert len(data) < 500_000
    frames, durations = zip(*frames_of(data), strict=True)
    for frame, position in zip(frames, game.positions(), strict=True):
        painted = to_image(paint(replay_scene_of(position), THEMES[theme]), THEMES[theme])
        assert changed(frame, painted.convert("RGB")) is None
    assert changed(frames[-1], decode(render_board(game.position, theme=theme))) is None
    assert durations[-1] >= 5 * max(durations[:-1])


def test_a_replay_outlines_the_forced_board():
    frames = [frame for frame, _ in frames_of(render_replay(Game.from_moves("55 51")))]
    left, top, _, bottom = board_box(1)
    edges = [frame.getpixel((left + 1, (top + bottom) // 2)) for frame in frames]
    assert [alike(edge, THEMES["dark"].ink) for edge in edges] == [False, False, True]


def test_a_game_with_no_moves_is_one_frame():
    game = Game.from_moves("")
    [(frame, _)] = frames_of(render_replay(game))
    assert changed(frame, decode(render_board(game.position, ended=True))) is None
