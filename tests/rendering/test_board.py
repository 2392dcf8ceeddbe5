from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest
from PIL import Image, ImageChops, ImageStat

from rendering import THEMES, render_board, sprites
from rendering.layout import NUMBERS, board_centre, board_corner
from tests.rendering.pictures import (
    ENDINGS,
    FORCED,
    FREE,
    PLAYED,
    SHOWCASE,
    WON_BUT_OPEN,
    alike,
    board_box,
    cell_box,
    changed,
    count,
    decode,
    first,
    in_cell,
)
from uttt import Ending, Game, Move, Side

DARK = THEMES["dark"]
ALL_CELLS = list(product(NUMBERS, NUMBERS))


def framed_boards(picture):
    def left_edge(board):
        left, top, _, bottom = board_box(board)
        return picture.getpixel((left + 1, (top + bottom) // 2))

    return {board for board in NUMBERS if alike(left_edge(board), DARK.ink)}


def numbered_cells(picture):
    return {move for move in ALL_CELLS if count(picture, DARK.ink, cell_box(*move, reach=14))}


def tab(picture, board):
    (x, _), (_, top) = board_centre(board), board_corner(board)
    return picture.crop((x - 16, top - 14, x + 16, top + 14))


def numbered_boards(picture):
    return {board for board in NUMBERS if alike(tab(picture, board).getpixel((0, 4)), DARK.ink)}


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("position", [FORCED, FREE, WON_BUT_OPEN], ids=["forced", "free", "won but open"])
def test_every_cell_of_an_open_board_shows_its_mark(position, theme):
    picture, colours = decode(render_board(position, theme=theme)), THEMES[theme]
    assert picture.size == (720, 720)
    for board, cell in ALL_CELLS:
        if position.closed_boards >> (board - 1) & 1 or (board, cell) == position.last_move:
            continue
        is_x = alike(picture.getpixel(in_cell(board, cell)), colours.x)
        is_o = alike(picture.getpixel(in_cell(board, cell, dy=-17)), colours.o)
        mark = position.mark(board, cell)
        assert (is_x, is_o) == (mark is Side.X, mark is Side.O), (board, cell)


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("position", [FORCED, WON_BUT_OPEN], ids=["undecided", "won but open"])
def test_the_forced_board_stands_out_in_greyscale_at_300_px(position, theme):
    small = decode(render_board(position, theme=theme)).convert("L").resize((300, 300), Image.LANCZOS)
    frames, fills = {}, {}
    for board in NUMBERS:
        left, top, right, bottom = (round(edge * 300 / 720) for edge in board_box(board))
        edge = ImageStat.Stat(small.crop((left, top + 10, left + 3, bottom - 10))).mean[0]
        frames[board] = abs(edge - small.getpixel((1, 1)))
        fills[board] = ImageStat.Stat(small.crop((left, top, right, bottom))).median[0]
    assert frames.pop(position.forced_board) > max(frames.values()) + 100
    assert fills.pop(position.forced_board) > max(fills.values()) + 15


def test_a_forced_board_numbers_its_empty_cells():
    picture = decode(render_board(FORCED))
    assert framed_boards(picture) == {FORCED.forced_board}
    assert numbered_cells(picture) == set(FORCED.legal_moves)
    assert numbered_boards(picture) == set()


def test_a_free_move_numbers_the_playable_boards_each_differently():
    picture = decode(render_board(FREE))
    assert framed_boards(picture) == numbered_boards(picture) == FREE.playable_boards
    assert numbered_cells(picture) == set()
    opening = decode(render_board(SHOWCASE["opening"]))
    assert len({tab(opening, board).tobytes() for board in NUMBERS}) == 9


def test_a_last_move_just_under_a_number_does_not_cover_it():
    position = first(lambda p: p.ply and p.last_move.cell == 2 and {p.last_move.board} < p.playable_boards)
    board = position.last_move.board
    shown, clear = (tab(decode(render_board(p)), board) for p in (position, SHOWCASE["opening"]))
    assert changed(shown, clear) is None


def test_a_picked_board_looks_forced():
    board = max(FREE.playable_boards)
    picture = decode(render_board(FREE, picked=board))
    assert framed_boards(picture) == {board}
    assert numbered_cells(picture) == {move for move in FREE.legal_moves if move.board == board}
    assert numbered_boards(picture) == set()


@pytest.mark.parametrize(("position", "picked"), [(FORCED, None), (FREE, None), (FREE, 5)])
def test_a_game_that_stopped_early_has_nothing_lit_or_numbered(position, picked):
    picture = decode(render_board(position, ended=True, picked=picked))
    assert count(picture, DARK.ink) == 0


def test_only_the_last_move_is_on_a_solid_tile():
    picture = decode(render_board(FREE))
    colour = DARK.side(FREE.turn.other)
    rim = [(-26, 0), (26, 0), (0, -26), (0, 26)]
    solid = {m for m in ALL_CELLS if all(alike(picture.getpixel(in_cell(*m, *at)), colour) for at in rim)}
    assert solid == {FREE.last_move}


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("moves", ["55 51 19", "51 15 52 25 53 35"], ids=["open board", "won board"])
def test_the_move_before_the_last_has_a_hollow_frame_that_shows_in_greyscale(moves, theme):
    game, colours = Game.from_moves(moves), THEMES[theme]
    position, move = game.position, game.moves[-2]
    plain, framed = (decode(render_board(position, theme=theme, previous=each)) for each in (None, move))
    assert alike(framed.getpixel(in_cell(*move, dx=27)), colours.side(position.turn))
    assert alike(framed.getpixel(in_cell(*move, dx=23)), colours.ground)
    box = cell_box(*move, reach=34)
    greys = ImageChops.difference(plain.convert("L"), framed.convert("L")).crop(box)
    assert sum(greys.histogram()[60:]) > 500
    framed.paste(plain.crop(box), box)
    assert changed(plain, framed) is None


def test_a_won_board_has_a_big_mark_over_its_faded_marks():
    position = Game.from_moves("51 15 52 25 53 35 19").position
    picture = decode(render_board(position, ended=True))
    assert alike(picture.getpixel(in_cell(5, 5)), DARK.x)
    assert alike(picture.getpixel(in_cell(5, 5, 34, 34)), DARK.x)
    marked, empty = picture.getpixel(in_cell(5, 2)), picture.getpixel(in_cell(5, 8))
    assert not alike(marked, empty, tolerance=40)
    assert not alike(marked, DARK.x, tolerance=40)


@pytest.mark.parametrize("tied", ["neither", "both"])
def test_a_tied_board_shows_whom_it_counts_for(tied):
    def suits(p):
        return p.rules.tied == tied and "=" in p.boards and p.boards[p.last_move.board - 1] != "="

    position = first(suits)
    picture, box = decode(render_board(position, ended=True)), board_box(position.boards.index("=") + 1)
    shown = [count(picture, colour, box) > 1000 for colour in (DARK.muted, DARK.x, DARK.o)]
    assert shown == ([False, True, True] if tied == "both" else [True, False, False])


@pytest.mark.parametrize("line", [(1, 2, 3), (2, 5, 8), (1, 5, 9), (3, 5, 7)])
def test_the_winning_line_joins_its_boards_and_spares_their_marks(line):
    picture = decode(render_board(first(lambda p: p.winning_line == line)))
    (x0, y0), (x1, y1) = board_centre(line[0]), board_centre(line[-1])
    points = ((x0 + (x1 - x0) * step / 20, y0 + (y1 - y0) * step / 20) for step in range(21))
    struck = "".join(".-"[alike(picture.getpixel(point), DARK.ink)] for point in points)
    assert struck == "....---.......---...."


@pytest.mark.parametrize("ending", Ending)
def test_the_boards_that_ended_the_game_are_filled(ending):
    position = ENDINGS[ending]
    picture, winner = decode(render_board(position)), position.outcome.winner
    filled = {
        side: {board for board in NUMBERS if count(picture, DARK.side(side), board_box(board)) > 18_000}
        for side in Side
    }
    if winner:
        won = {board for board in NUMBERS if position.boards[board - 1] == winner}
        assert filled == {winner: set(position.winning_line or won), winner.other: set()}
    else:
        assert [bool(boards) for boards in filled.values()] == [ending is Ending.BOTH] * 2


@pytest.mark.parametrize("theme", THEMES)
def test_a_suggestion_changes_only_its_cell_and_shows_in_greyscale(theme):
    plain = decode(render_board(FORCED, theme=theme))
    for board in NUMBERS:  # forced, waiting and closed boards alike
        move = Move(board, FORCED.empty_cells(board)[0])
        starred = decode(render_board(FORCED, theme=theme, better=move))
        box = cell_box(*move, reach=34)
        greys = ImageChops.difference(plain.convert("L"), starred.convert("L")).crop(box)
        assert sum(greys.histogram()[80:]) > 500
        starred.paste(plain.crop(box), box)
        assert changed(plain, starred) is None


@pytest.mark.parametrize("theme", THEMES)
def test_edges_are_smooth(theme):
    picture = decode(render_board(Game.from_moves("55 51 19").position, theme=theme))
    assert len(picture.crop(cell_box(5, 1)).getcolors()) >= 7


@pytest.mark.sweep
@pytest.mark.parametrize("theme", THEMES)
def test_the_busiest_positions_are_under_40_kb(theme):
    busiest = [
        (game.position, move) for game in PLAYED if len(game.moves) >= 70 for move in (None, game.moves[-2])
    ]
    assert max(len(render_board(position, theme=theme, previous=move)) for position, move in busiest) < 40_000


def test_threads_that_start_with_no_tiles_draw_what_one_thread_does():
    positions = list(SHOWCASE.values())
    alone = [render_board(position) for position in positions]
    for kept in (sprites.tile, sprites.base, sprites.strike):
        kept.cache_clear()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(render_board, positions * 2)) == alone * 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"theme": "sepia"}, "theme 'sepia' is unknown; use dark, light, contrast"),
        ({"picked": 4}, "board 4 cannot be picked"),
        ({"picked": 0}, "board 0 cannot be picked"),
        ({"better": Move(5, 5)}, "move 55 cannot be suggested"),
        ({"previous": Move(5, 5)}, "move 55 cannot be the one before the last"),
        ({"previous": Move(1, 10)}, "move 110 cannot be the one before the last"),
        ({"better": Move(0, 1)}, "move 01 cannot be suggested"),
        ({"better": Move(1, 10)}, "move 110 cannot be suggested"),
    ],
)
def test_options_that_do_not_fit_are_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        render_board(Game.from_moves("55").position, **options)
