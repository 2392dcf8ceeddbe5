import math

import pytest
from PIL import ImageChops

from rendering import THEMES, chances, ratings, render_chances, render_ratings
from rendering.chart import MAX_TICKS, ticks
from tests.rendering.pictures import alike, changed, count, decode

DARK = THEMES["dark"]
SWING = [0.5, 0.9, 0.9, 0.9, 0.9, 0.5, 0.1, 0.1, 0.1, 0.1, 0.1]
ESTIMATED = [False] * len(SWING)


def line_height(picture, share):
    """The top of the rating's line, this far along it."""
    x = round(ratings.LEFT + share * (ratings.RIGHT - ratings.LEFT))
    return min(y for y in range(picture.height) if alike(picture.getpixel((x, y)), DARK.x, tolerance=30))


def at_move(index):
    return round(chances.LEFT + (chances.RIGHT - chances.LEFT) * index / (len(SWING) - 1))


def test_the_rating_line_follows_the_ratings():
    picture = decode(render_ratings([1000, 1200, 800, 1100, 1000]))
    start, peak, dip, recovery = (line_height(picture, share) for share in (0, 0.25, 0.5, 0.75))
    assert peak < recovery < start < dip
    assert start == pytest.approx((peak + dip) / 2, abs=6)


def test_one_peak_among_thousands_of_games_is_kept():
    picture = decode(render_ratings([1000] * 2500 + [1500] + [1000] * 2500))
    assert line_height(picture, 0.5) < line_height(picture, 0.25) - 200


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("history", [[1500], [0, 0, 0], [-40.5, 3000]])
def test_any_history_ends_in_its_labelled_rating(history, theme):
    picture = decode(render_ratings(history, theme=theme))
    assert count(picture, THEMES[theme].ink, (ratings.RIGHT + 12, 0, picture.width, picture.height)) > 50
    assert count(picture, THEMES[theme].ink, (picture.width - 4, 0, picture.width, picture.height)) == 0


@pytest.mark.parametrize(("low", "high"), [(1, 1), (0, 81), (976, 1024), (-344.5, 3304), (1, 5001)])
def test_ticks_are_few_and_within_the_range(low, high):
    found = ticks(low, high)
    assert min(2, high - low + 1) <= len(found) <= MAX_TICKS
    assert low <= found[0] <= found[-1] <= high


@pytest.mark.parametrize(("history", "cause"), [([], "at least one"), ([1, math.nan], "finite")])
def test_a_history_that_cannot_be_drawn_is_refused(history, cause):
    with pytest.raises(ValueError, match=cause):
        render_ratings(history)


@pytest.mark.parametrize("theme", THEMES)
def test_x_leads_in_blue_above_and_o_in_orange_below(theme):
    picture = decode(render_chances(SWING, proven=ESTIMATED, theme=theme))
    middle = (chances.TOP + chances.BOTTOM) // 2
    red, _, blue = picture.getpixel((at_move(2), middle - 50))
    assert blue > red + 40
    red, _, blue = picture.getpixel((at_move(8), middle + 50))
    assert red > blue + 40
    for empty in ((at_move(2), middle + 50), (at_move(8), middle - 50)):
        assert picture.getpixel(empty) == THEMES[theme].panel


@pytest.mark.parametrize("theme", THEMES)
def test_a_proven_stretch_shows_in_greyscale_even_when_it_is_a_draw(theme):
    level = [0.5] * len(SWING)
    estimated, proven = (
        decode(render_chances(level, proven=flags, theme=theme)).convert("L")
        for flags in (ESTIMATED, [index >= 7 for index in range(len(SWING))])
    )
    assert at_move(6) < changed(estimated, proven)[0] < at_move(7)
    assert sum(ImageChops.difference(estimated, proven).histogram()[50:]) > 5000


@pytest.mark.parametrize("option", [{"marked": [6]}, {"current": 6}])
def test_a_turning_point_and_the_current_move_are_drawn_at_their_move(option):
    plain = decode(render_chances(SWING, proven=ESTIMATED))
    left, _, right, _ = changed(plain, decode(render_chances(SWING, proven=ESTIMATED, **option)))
    assert (left + right) / 2 == pytest.approx(at_move(6), abs=2)


@pytest.mark.parametrize(("marked", "flags"), [([0, 1, 2], 3), ([81, 80, 79, 79], 3), (range(82), 14)])
def test_flags_of_neighbouring_moves_stay_apart_and_in_the_picture(marked, flags):
    picture = decode(render_chances([0.5] * 82, proven=[False] * 82, marked=marked))
    y = chances.FLAG_Y - chances.FLAG_REACH + 4
    row = "".join("#" if alike(picture.getpixel((x, y)), DARK.ink) else " " for x in range(picture.width))
    assert len(row.split()) == flags
    assert row[0] == row[-1] == " "


def test_a_game_with_no_moves_is_one_point():
    picture = decode(render_chances([0.5], proven=[False], marked=[0]))
    assert picture.getpixel((at_move(5), (chances.TOP + chances.BOTTOM) // 2)) == DARK.ink


@pytest.mark.parametrize(
    ("values", "options", "cause"),
    [
        ([], {"proven": []}, "at least the start"),
        ([0.5, 0.5], {"proven": [False]}, "2 chances but 1 proven"),
        ([1.5], {"proven": [False]}, "chance 1.5"),
        ([math.nan], {"proven": [False]}, "chance nan"),
        ([0.5], {"proven": [False], "marked": [1]}, "move 1 is not in the graph"),
        ([0.5], {"proven": [False], "current": -1}, "move -1 is not in the graph"),
    ],
)
def test_chances_that_do_not_fit_are_named(values, options, cause):
    with pytest.raises(ValueError, match=cause):
        render_chances(values, **options)
