from io import BytesIO

from PIL import Image

from rendering import render_board, render_chances, render_lesson, render_ratings, render_table
from rendering.icon import render_icon
from uttt import Position


def test_no_picture_is_wider_than_discord_loads_smoothly():
    pictures = render_board(Position()), render_lesson(), render_icon(), render_ratings([1000])
    pictures += (
        render_chances([0.5, 0.6], proven=[False, False]),
        render_table("Cup", ["#", "Name"], [["1", "Ada"]]),
    )
    assert (
        max(width / height for width, height in (Image.open(BytesIO(each)).size for each in pictures))
        <= 11 / 7
    )
