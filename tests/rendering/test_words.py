import re

import pytest
from babel.messages.extract import extract_from_file

from rendering import describe, describe_fully, text_board, words
from rendering.layout import NUMBERS
from tests.rendering.pictures import ENDINGS, FORCED, FREE, WON_BUT_OPEN, all_positions
from uttt import Ending, Game, Move

SAMPLE = all_positions()[::7] + list(ENDINGS.values())


def numbers_after(lead, text):
    found = re.search(rf"{lead}:? ([\d, ]+)\.", text)
    return [int(number) for number in found[1].split(",")] if found else []


def test_alt_text_gives_the_last_move_the_won_boards_and_the_forced_board():
    assert describe(Game.from_moves("51 15 52 25 53 31").position) == (
        "This is a game of Ultimate Tic-Tac-Toe. On move 6, O played board 3, cell 1. "
        "X must play on board 1. Boards won by X: 5. "
        "Board 1 is undecided. Cells of O: 5. Empty cells: 1, 2, 3, 4, 6, 7, 8, 9."
    )


def test_the_legal_moves_and_the_marks_can_be_read_from_the_full_description():
    for position in SAMPLE:
        status, *lines, _ = describe_fully(position).splitlines()
        moves = []
        for board in numbers_after("play on (?:board|any of these boards)", status):
            line = lines[board - 1]
            empty = NUMBERS if line == f"Board {board} is empty." else numbers_after("Empty cells", line)
            moves += [Move(board, cell) for cell in empty]
            for side in "XO":
                marked = [cell for cell in NUMBERS if position.mark(board, cell) == side]
                assert numbers_after(f"Cells of {side}", line) == marked
        assert tuple(moves) == position.legal_moves
        owners = (re.search(r"won by (\w)|(tied)|$", line) for line in lines)
        assert "".join(owner[1] or ("=" if owner[2] else ".") for owner in owners) == position.boards


def test_a_won_board_in_play_is_said_to_be_open():
    board = WON_BUT_OPEN.forced_board
    owner = WON_BUT_OPEN.board_state(board)
    assert f"Board {board} is won by {owner} but still open." in describe(WON_BUT_OPEN)


@pytest.mark.parametrize(
    ("ending", "said"),
    [
        (Ending.LINE, "{} wins with boards 3, 6, 9 in a row."),
        (Ending.COUNT, "{} wins by holding enough boards."),
        (Ending.MOST, "{} wins with more boards."),
        (Ending.BOTH, "Both sides met the goal at once"),
        (Ending.NO_MOVES, "No move is left, so the game is a draw."),
    ],
)
def test_each_ending_is_told(ending, said):
    position = ENDINGS[ending]
    assert said.format(position.outcome.winner) in describe(position, ended=True)


@pytest.mark.parametrize("tell", [describe, describe_fully])
@pytest.mark.parametrize("position", [FORCED, FREE], ids=["forced", "free"])
def test_nobody_is_asked_to_move_after_an_early_end(tell, position):
    text = tell(position, ended=True)
    assert "The game ended early." in text
    assert "play on" not in text


def test_descriptions_fit_discord_in_a_language_30_percent_longer():
    def longer(phrase):
        return phrase + "~" * -(-3 * len(phrase) // 10)

    assert max(len(describe(position, gettext=longer)) for position in SAMPLE) <= 1024
    assert max(len(describe_fully(position, gettext=longer)) for position in SAMPLE) < 1500


def test_every_word_comes_from_a_phrase_that_babel_finds():
    asked = set()

    def placeholders_only(phrase):
        asked.add(phrase)
        return " ".join(re.findall(r"\{\w+\}", phrase))

    for position in SAMPLE:
        for tell in (describe, describe_fully):
            assert not re.search("[a-z]", tell(position, gettext=placeholders_only))
    describe(FORCED, ended=True, gettext=placeholders_only)
    assert asked == {found[1] for found in extract_from_file("python", words.__file__)}


def test_the_text_board_shows_marks_legal_moves_the_last_move_and_won_boards():
    assert text_board(Game.from_moves("51 15 52 25 53 31").position).splitlines() == [
        " *  *  * | .  .  . |[O] .  .",
        " *  O  * | .  O  . | .  .  .",
        " *  *  * | .  .  . | .  .  .",
        "---------+---------+---------",
        " .  .  . | X  X  X | .  .  .     . . .",
        " .  .  . | .  .  . | .  .  .     . X .",
        " .  .  . | .  .  . | .  .  .     . . .",
        "---------+---------+---------",
        " .  .  . | .  .  . | .  .  .",
        " .  .  . | .  .  . | .  .  .",
        " .  .  . | .  .  . | .  .  .",
    ]
