from PIL import ImageDraw

from rendering import lesson, render_lesson
from rendering.layout import SIZE
from tests.rendering.pictures import board_box, cell_box, count, decode
from uttt import Game


def test_an_arrow_runs_from_the_last_move_to_the_board_that_it_forces():
    position, theme = Game.from_moves(lesson.MOVES).position, lesson.THEME
    picture = decode(render_lesson())
    game = picture.crop((0, picture.height - SIZE, SIZE, picture.height))
    assert count(game, theme.lit, board_box(position.forced_board)) > 30_000
    assert count(game, theme.x, cell_box(*position.last_move)) > 1000

    # Colour in whatever white touches the last move's cell, and see where it leads.
    left, top, right, bottom = cell_box(*position.last_move, reach=44)
    near = [(x, y) for x in range(left, right) for y in range(top, bottom)]
    traced = (255, 0, 255)
    ImageDraw.floodfill(game, next(point for point in near if game.getpixel(point) == theme.ink), traced)
    left, top, right, bottom = board_box(position.forced_board)
    assert count(game, traced, (left - 12, top, right, bottom)) > 0


def test_the_key_marks_the_same_corner_of_a_board_and_of_the_grid():
    picture, theme = decode(render_lesson()), lesson.THEME
    key = picture.crop((0, 0, SIZE, picture.height - SIZE - 20))
    assert count(key, theme.x, (210, 0, 290, 110)) == count(key, theme.x) > 1000
    assert count(key, theme.lit, (570, 0, 650, 110)) > 2000
