import pytest

from rendering import THEMES, can_draw, render_table, table
from rendering.font import fitted, font
from tests.rendering.pictures import changed, count, decode

HEADERS = ["#", "Player", "Points"]
TOP = table.TITLE_HEIGHT + table.HEADER_HEIGHT


def standings(*names, theme="dark"):
    rows = [[str(place), name, "10½"] for place, name in enumerate(names, start=1)]
    return decode(render_table("Cup", HEADERS, rows, theme=theme))


@pytest.mark.parametrize(
    "name",
    ["player_1", "Zoë O’Neil", "Zoe\u0308", "Łódź", "Παίκτης", "Игрок", "İğneş", "名前はタロー", "*<@1>*"],
)
def test_latin_greek_cyrillic_and_japanese_can_be_drawn(name):
    assert can_draw(name)


@pytest.mark.parametrize(
    "name", ["a😀", "이름", "שלום", "مرحبا", "a\nb", "a\0", "a\u202eb", "a\u200b", "\ud800"]
)
def test_emoji_other_scripts_and_controls_cannot(name):
    assert not can_draw(name)


@pytest.mark.parametrize("theme", THEMES)
def test_each_of_64_rows_is_written(theme):
    picture = standings(*["player"] * 64, theme=theme)
    for y in range(TOP, TOP + 64 * table.ROW_HEIGHT, table.ROW_HEIGHT):
        assert count(picture, THEMES[theme].ink, (80, y, 300, y + table.ROW_HEIGHT)) > 100


@pytest.mark.parametrize(
    "name", ["W" * 100_000, "two\nlines", "\u202e😀\0"], ids=["long", "lines", "controls"]
)
def test_a_name_stays_in_its_own_row_and_column(name):
    _, top, right, bottom = changed(standings("a", "b", "c"), standings("a", name, "c"))
    assert TOP + table.ROW_HEIGHT <= top < bottom <= TOP + 2 * table.ROW_HEIGHT
    assert right < table.RIGHT - font(table.HEADER_SIZE).getlength("Points")


def test_text_is_cut_only_as_far_as_it_must_be():
    measure = font(30).getlength
    assert fitted("abcdef", 30, measure("abcdef")) == "abcdef"
    assert fitted("abcdefghij", 30, measure("abcd…") + 1) == "abcd…"
    assert fitted("a\n😀", 30, 500) == "a"


def test_two_fonts_share_a_line():
    _, latin_top, latin_right, latin_bottom = changed(standings(""), standings("HI"))
    _, top, right, bottom = changed(standings(""), standings("HI山田"))
    assert right - latin_right == pytest.approx(2 * table.TEXT_SIZE, abs=4)
    assert (top, bottom) == pytest.approx((latin_top, latin_bottom), abs=5)
    assert standings("山").tobytes() != standings("田").tobytes()


def test_a_title_that_is_a_little_too_long_shrinks_and_keeps_its_end():
    start = "m" * 21
    assert font(table.TITLE_SIZE).getlength(start) > table.RIGHT - table.LEFT
    assert render_table(start + "a", HEADERS, []) != render_table(start + "b", HEADERS, [])


def test_long_headers_give_way_to_names_and_numbers():
    row = ["1", "player", "10", "20", "30"]
    headers = ["#", "Player", *["a header that is much too long"] * 3]
    widths = table._widths(headers, [row])
    assert [fitted(text, table.TEXT_SIZE, width) for text, width in zip(row, widths, strict=True)] == row
    picture = decode(render_table("a title " * 50, headers, [row]))
    assert len(picture.crop((picture.width - table.MARGIN, 0, *picture.size)).getcolors()) == 1


def test_a_table_with_no_rows_keeps_its_title():
    assert count(standings(), THEMES["dark"].ink, (0, 0, 720, table.TITLE_HEIGHT)) > 100


@pytest.mark.parametrize(
    ("headers", "rows", "cause"),
    [
        (HEADERS, [["1", "a", "0"]] * 65, "at most 64 rows, not 65"),
        (HEADERS, [["1", "a", "0"], ["2", "b"]], "row 2 has 2 columns, but there are 3 headers"),
        (["#"], [], "2 to 8 columns, not 1"),
    ],
)
def test_a_table_of_the_wrong_shape_is_refused(headers, rows, cause):
    with pytest.raises(ValueError, match=cause):
        render_table("Cup", headers, rows)


def test_a_later_page_marks_no_leader_unless_asked():
    def drawn(**options):
        return render_table("Standings", ["#", "Player"], [["17", "Ada"], ["18", "Bo"]], **options)

    assert drawn(leaders=1) == drawn() != drawn(leaders=0)
