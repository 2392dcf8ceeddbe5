import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.vectors import GAMES
from uttt import PRESETS, Game, Illegality, IllegalMoveError, MoveError, Side, UnreadableMoveError
from uttt.record import MAX_RECORD_BYTES, Problem, RecordError, parse_record, read_record, write_record

ALL_GAMES = [Game.from_moves(game["moves"], game["rules"]) for game in GAMES]
LONG = next(game for game in ALL_GAMES if str(game.rules) == "standard" and len(game.moves) > 40)
WORDS = str(LONG).split()
PAIRS = [WORDS[index : index + 2] for index in range(0, len(WORDS), 2)]


def numbered(rows, form, between=" "):
    return "\n".join(form.format(number, between.join(row)) for number, row in enumerate(rows, start=1))


def problem_of(data, rules=None):
    with pytest.raises(RecordError) as caught:
        read_record(data, rules)
    assert "\n" not in str(caught.value)
    return caught.value.problem


@pytest.mark.sweep
@pytest.mark.parametrize(
    "change",
    [
        str,
        str.upper,
        lambda text: text.replace("\n", " "),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(" ", ", "),
        lambda text: text.replace(" ", "\n"),
        lambda text: text.replace(" ", "\N{NO-BREAK SPACE}"),
        lambda text: text.replace("=", " = "),
        lambda text: f"Game 12, round 55 51\n\n{text}",
        lambda text: f"Game 15 {text}".replace("\n", " "),
        lambda text: f"```text\n{text}\n```",
        lambda text: f"```{text}```".replace("\n", " "),
        lambda text: "> **" + text.replace(":", ":**").replace("\n", "\n> **"),
        lambda text: "\n".join(reversed(text.splitlines())),
        lambda text: "\ufeff" + text,
    ],
)
def test_a_record_gives_back_its_game_under_every_rule_set(change):
    for game in ALL_GAMES[::3]:
        assert read_record(change(write_record(game))) == game


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_the_encoding_makes_no_difference(encoding):
    assert read_record(f"Zoë’s game\r\n{LONG}\r\n".encode(encoding)) == LONG


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize(
    ("text", "moves"), [("55", "55"), ("55 51", "55 51"), ("“55\xa051”", "55 51"), ("対局、先手\n55", "55")]
)
def test_the_shortest_records_are_read_in_any_form_of_unicode(encoding, text, moves):
    assert str(read_record(f"\ufeff{text}".encode(encoding))) == moves
    assert not text.isascii() or str(read_record(text.encode(encoding))) == moves


@pytest.mark.parametrize(
    ("text", "code_page"),
    [
        ("55\xa051\xa015", "cp1252"),
        ("“55 51 15”", "cp1252"),
        ("coding: utf-16\nJosé\n55 51 15\n", "cp1252"),
        ("Šťastný Ťuk\n„55 51 15“", "cp1250"),
        ("Партия Ђорђе Ќ\n«55 51 15»", "cp1251"),
        ("対局、先手\n55 51 15", "cp932"),
    ],
)
def test_short_records_are_read_in_any_windows_code_page(text, code_page):
    assert str(read_record(text.encode(code_page))) == "55 51 15"


@pytest.mark.parametrize("title", ["", "Ann v Bob\n", "2026-03-14\n", "# 3rd round\n", "House rules apply\n"])
@pytest.mark.parametrize("line_break", ["\n", " "])
@pytest.mark.parametrize(
    "moves",
    [
        " ".join(WORDS),
        ",".join(WORDS) + ".",
        ";\t".join(WORDS),
        numbered(PAIRS, "{}. {}"),
        numbered(PAIRS, "{}.{}"),
        numbered(PAIRS, "{}) {}", ", "),
        numbered(PAIRS, "{}: {}") + ".",
        numbered(PAIRS, "{},{}", ","),
        numbered(zip(WORDS), "{}. {}"),
        numbered(zip(WORDS), "{}\t{}"),
    ],
    ids=range(10),
)
def test_bare_moves_may_have_a_title_and_numbers(title, line_break, moves):
    assert read_record((title + moves).replace("\n", line_break)) == LONG


@pytest.mark.parametrize(
    "text",
    [
        "Game 15\n55 51",
        "Game 15 1. 55 51",
        "Game 2: 55 51",
        "Game #2 55 51",
        "Game 15 Moves: 55 51",
        "1. 55 1... 51",
        "1. 55 51 2.",
        "\uff15\uff15 51",
    ],
)
def test_numbers_that_are_not_moves_are_known_by_their_place(text):
    assert str(read_record(text)) == "55 51"


@pytest.mark.parametrize("text", ["55 51 12. 25", "1. 55 51 12. 25", "2. 55 51", "1. 55 2. 51 15 3. 53"])
def test_a_number_out_of_its_place_is_neither_dropped_nor_played(text):
    assert problem_of(text) is Problem.BAD_NUMBERING


def test_a_last_move_that_could_be_the_next_number_is_refused():
    game = Game.from_moves("55 52 25 53 35 54 44 46 66 61 11")
    assert str(read_record(f"{game} 13.")) == f"{game} 13"
    assert problem_of(f"{game} 12.") is Problem.BAD_NUMBERING


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("5x 51 15", 1),
        ("5x\n51\n15", 1),
        ("55 oops\n51", 2),
        ("Title 5x 51", 1),
        ("Title 55 oops 51", 2),
        ("Title: 55 51 oops\n15", 3),
        ("1. 55 50", 2),
        ("55 5115", 2),
        ("55 51\nthanks", 3),
    ],
)
def test_a_slip_is_named_and_never_taken_for_a_title(text, number):
    with pytest.raises(UnreadableMoveError) as caught:
        read_record(text)
    assert caught.value.number == number


@pytest.mark.parametrize("text", ["55 51 Moves: 15", "55\nMoves: 51", "1. 55 51 Moves: 15"])
def test_moves_before_their_label_are_not_dropped(text):
    with pytest.raises(UnreadableMoveError):
        read_record(text)


def test_the_first_illegal_move_is_named_with_its_number_and_reason():
    with pytest.raises(IllegalMoveError) as caught:
        read_record("1. 55 51\n2. 99 oops")
    assert (caught.value.number, caught.value.reason) == (3, Illegality.WRONG_BOARD)


@pytest.mark.parametrize(
    "title", ["7B Alice vs Bob", "A v B", "25 December", "Q1 final", "Round 1: 15 March", "12 mei", "2025"]
)
def test_a_title_line_may_start_with_what_looks_like_a_move(title):
    assert str(read_record(f"{title}\n55 51")) == "55 51"


@pytest.mark.parametrize(
    "text",
    [
        *("rules orlin 55", "RULES=Orlin\n55", "Orlin\n55", "55 rules: won=open", "Orlin rules\n55"),
        *("Final, Orlin rules: 55", "Rule: orlin\n55", "Rules - orlin\n55", "Regels: orlin\n55"),
        "Crazy Rules: orlin 55",
    ],
)
def test_rules_are_read_however_they_are_named(text):
    assert read_record(text).rules == PRESETS["orlin"]


def test_given_rules_apply_only_where_the_record_names_no_others():
    crazy = PRESETS["crazy"]
    assert read_record("55", crazy).rules == read_record("Rules: tied=both 55", crazy).rules == crazy
    assert problem_of("Rules: orlin 55", crazy) is Problem.CONFLICTING_RULES


def test_a_game_that_ended_early_keeps_its_result_in_the_text():
    game = Game.from_moves("55 51")
    record = write_record(game, result=Side.O)
    assert record.endswith("Result: O")
    assert read_record(record) == game


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (b"", Problem.NO_MOVES),
        ("Just a title", Problem.NO_MOVES),
        (write_record(Game.from_moves("")), Problem.NO_MOVES),
        (b"55".ljust(MAX_RECORD_BYTES + 1), Problem.TOO_LARGE),
        ("é" * MAX_RECORD_BYTES, Problem.TOO_LARGE),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", Problem.UNDECODABLE),
        ("55 51".encode("utf-16")[:-1], Problem.UNDECODABLE),
        ("55 51 1–0".encode("cp1252"), Problem.UNDECODABLE),
        ("55 51\nResult: ½-½\n".encode("cp1252"), Problem.UNDECODABLE),
        ("Rules: chess\n55", Problem.UNKNOWN_RULES),
        ("Rules: goal=9\n55", Problem.UNKNOWN_RULES),
        ("Rules: won=open,gaol=3\nMoves: 55", Problem.UNKNOWN_RULES),
        ("Rules: orlin, crazy\nMoves: 55", Problem.UNKNOWN_RULES),
        ("Rules: orlin\nRules: crazy\n55", Problem.CONFLICTING_RULES),
        (f"{LONG} Result: {'O' if LONG.position.outcome.winner is Side.X else 'X'}", Problem.WRONG_RESULT),
        (write_record(LONG) + "\n" + write_record(LONG), Problem.SEVERAL_GAMES),
    ],
    ids=lambda value: value.name if isinstance(value, Problem) else "",
)
def test_what_is_not_one_games_record_is_refused(data, problem):
    assert problem_of(data) is problem


def test_a_record_of_exactly_the_limit_is_read():
    assert str(read_record(b"55".ljust(MAX_RECORD_BYTES))) == "55"


PIECES = st.sampled_from(
    ["55", "51", "1", "1.", "2.", "Rules:", "Moves:", "Result:", "x", "=", "\n", ",", "ab"]
)


@given(st.binary() | st.text() | st.lists(PIECES).map(" ".join))
def test_any_input_gives_a_game_or_one_of_the_stated_errors(data):
    try:
        game = read_record(data)
    except (RecordError, MoveError):
        return
    assert read_record(write_record(game)) == game


@pytest.mark.parametrize(
    "postscript", ["thanks!", "-# Paste it in </review:1234567890> game.txt 1 KB Analyze"]
)
def test_prose_after_a_labelled_record_is_no_part_of_it(postscript):
    record = parse_record(f"{write_record(Game.from_moves('55 51'), result=Side.O)} {postscript}")
    assert (str(record.game), record.result, record.skipped) == ("55 51", Side.O, ())


def test_moves_after_the_result_are_never_dropped_in_silence():
    assert str(read_record("Moves: 55 51 Result: unfinished 15")) == "55 51 15"
    assert parse_record("Moves: 55 51 Result: unfinished and then 15").skipped == ("15",)
    with pytest.raises(UnreadableMoveError):
        read_record("Moves: 55 51 Result: unfinished and then 15 52")


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("[8 2] [2 8] [8 1] [1 4] [4 0]", "93 39 92 25 51"),
        ("Notation: pairs-from-zero [8 2] [2 8] [8 1] [1 4]", "93 39 92 25"),
        ("(9,3) (3,9) (9,2) (2,5)", "93 39 92 25"),
        ("５５、５１、１５", "55 51 15"),  # noqa: RUF001
        ("５ー５ ５ー１", "55 51"),
    ],
)
def test_board_and_cell_may_stand_apart(text, moves):
    assert str(read_record(text)) == moves


@pytest.mark.parametrize(
    ("text", "quote"),
    [
        ("E5 D6 I1", "move 3 (I1) is illegal"),
        ("(4,4) (3,3) (0,0) (8,8)", "move 4 (8,8) is illegal"),
        ("Rules: tied=both Rules: won=open 55", "'tied=both / won=open'"),
        ('55 [Round "3"] 51', "'Round'"),
        ("[8 2] [2 8] [8 1] [1 4]", "'pairs / pairs-from-zero'"),
    ],
)
def test_a_refusal_names_what_was_written(text, quote):
    with pytest.raises((RecordError, MoveError), match=re.escape(quote)):
        read_record(text)


@pytest.mark.parametrize(
    "start",
    [
        '[Position "9/9/9/9/4x4/9/9/9/9 o"]',
        '[position "55 51"]',
        '[SetUp "1"] [FEN "9/9/9/9/4X4/9/9/9/9 O 5"]',
        '[SetUp "1"]',
        '[StartPosition "anything"]',
        f'[Board "{"x".center(81, ".")}"]',
        "FEN: 9/9/9/9/4x4/9/9/9/9 o",
        f"Position: {'x'.center(81, '.')}",
    ],
)
@pytest.mark.parametrize("moves", ["51 15 52", "Moves: 51 15 52", "1. 51 15 2. 99"])
def test_moves_from_a_set_up_position_are_not_played_from_the_empty_board(start, moves):
    assert problem_of(f"{start}\n{moves}") is Problem.SET_UP


@pytest.mark.parametrize(
    "start",
    [
        '[SetUp "0"]',
        '[SetUp "1"] [FEN "9/9/9/9/9/9/9/9/9 x -"]',
        '[Position "startpos"]',
        '[Board "3"] [Start "19:00"]',
        '[CurrentPosition "9/9/9/9/o3x4/9/9/9/9"]',
        "Final position: 9/9/9/9/o3x4/9/9/9/9",
    ],
)
def test_a_title_that_sets_nothing_up_is_passed_over(start):
    assert str(read_record(f"{start}\n55 51")) == "55 51"


def test_what_is_left_of_a_damaged_first_pair_is_listed():
    record = parse_record("NaN,2\n2,8\n8,1\n1,4\n4,0")
    assert (str(record.game), record.skipped) == ("39 92 25 51", ("2",))
