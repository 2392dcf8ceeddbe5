from io import BytesIO

import pytest
from PIL import Image, ImageChops

from rendering import render_board
from rendering.layout import CELL, board_corner, cell_centre
from uttt import Game, Move

POSITION = Game.from_moves("55 51").position


def picture(**marks):
    return Image.open(BytesIO(render_board(POSITION, **marks))).convert("RGB")


def test_each_sign_differs_from_the_others_and_changes_only_its_own_cell():
    move, others = Move(1, 9), [Move(1, 1), Move(1, 2)]
    x, y = (corner + offset for corner, offset in zip(board_corner(1), cell_centre(9), strict=True))
    cell = tuple(map(round, (x - CELL / 2 - 2, y - CELL / 2 - 2, x + CELL / 2 + 2, y + CELL / 2 + 2)))
    signs = [picture(), picture(reply=move), picture(better=move), picture(better=move, reply=move)]
    signs += [picture(ranked=[*others[:count], move]) for count in range(3)]
    assert len({sign.crop(cell).tobytes() for sign in signs}) == len(signs)
    for sign in signs[1:5]:
        left, top, right, bottom = ImageChops.difference(signs[0], sign).getbbox()
        assert (left >= cell[0], top >= cell[1], right <= cell[2], bottom <= cell[3]) == (True,) * 4


@pytest.mark.parametrize(
    "marks", [{"reply": Move(9, 9)}, {"ranked": [Move(5, 5)]}, {"ranked": POSITION.legal_moves[:4]}]
)
def test_a_sign_that_does_not_fit_the_position_is_refused(marks):
    with pytest.raises(ValueError, match=r"not legal|at most 3"):
        render_board(POSITION, **marks)
