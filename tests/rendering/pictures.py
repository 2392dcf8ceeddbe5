"""Positions worth drawing, and ways to look at a picture."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageChops

from rendering.layout import BOARD, board_corner, cell_centre
from tests.vectors import GAMES
from uttt import Ending, Game

PLAYED = [Game.from_moves(game["moves"], game["rules"]) for game in GAMES]
LONGEST = [game for game in PLAYED if len(game.moves) == 81]


@cache
def all_positions():
    return [position for game in PLAYED for position in game.positions()]


def first(wanted):
    return next(position for position in all_positions() if wanted(position))


FORCED = first(lambda p: p.ply > 35 and p.forced_board and "X" in p.boards and "O" in p.boards)
FREE = first(lambda p: p.ply > 35 and 4 < len(p.playable_boards) < 9)
WON_BUT_OPEN = first(lambda p: p.ply > 45 and p.forced_board and p.boards[p.forced_board - 1] in "XO")
ENDINGS = {
    ending: first(lambda p, ending=ending: p.outcome and p.outcome.ending is ending) for ending in Ending
}
SHOWCASE = {
    "opening": all_positions()[0],
    "forced": FORCED,
    "free": FREE,
    "won but open": WON_BUT_OPEN,
    "tied": first(lambda p: "=" in p.boards and not p.outcome),
    **{ending.name: position for ending, position in ENDINGS.items()},
}


def decode(data):
    with Image.open(BytesIO(data), formats=["PNG"]) as picture:
        return picture.convert("RGB")


def alike(a, b, tolerance=8):
    return all(abs(x - y) <= tolerance for x, y in zip(a, b, strict=True))


def board_box(board):
    left, top = board_corner(board)
    return left, top, left + BOARD, top + BOARD


def in_cell(board, cell, dx=0, dy=0):
    (left, top), (x, y) = board_corner(board), cell_centre(cell)
    return round(left + x + dx), round(top + y + dy)


def cell_box(board, cell, reach=24):
    return *in_cell(board, cell, -reach, -reach), *in_cell(board, cell, reach, reach)


def count(picture, colour, box=None):
    """How many pixels have about this colour."""
    part = picture.crop(box)
    return sum(n for n, found in part.getcolors(part.width * part.height) if alike(found, colour))


def changed(a, b):
    """The box around the pixels that differ, or None."""
    return ImageChops.difference(a, b).getbbox()
