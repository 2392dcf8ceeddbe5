"""The lessons of `/learn`. Each is a position, a task, and the one move that does it."""

from dataclasses import dataclass

from bot.i18n import N_, Phrase
from bot.model.grid import board_name
from uttt import Game, Move, Position

_STORY = "51 15 52 25 53 37 79 97 78 85 77 43 31 13 32 23"
_SENDS_NOWHERE = N_("Cell {cell} points to the {board_name}, which is won. O could then play anywhere.")


@dataclass(frozen=True)
class Lesson:
    title: str
    moves: str
    answer: Move
    task: str
    wrong: str  # may use {board}, {cell} and {board_name}, for the move that was tapped
    praise: str
    rules: str = "standard"

    @property
    def position(self) -> Position:
        return Game.from_moves(self.moves, self.rules).position

    def explain(self, move: Move) -> Phrase:
        values = {"board": move.board, "cell": move.cell, "board_name": board_name(move.cell)}
        # A text that names where the move sends O is untrue if that board is closed.
        if "{board_name}" in self.wrong and self.position.play(move).forced_board is None:
            return Phrase(_SENDS_NOWHERE, **values)
        return Phrase(self.wrong, **values)


def _story(length: int) -> str:
    return " ".join(_STORY.split()[:length])


# Translators: {board} and {cell} are digits from 1 to 9. The lit board is the highlighted one.
LESSONS = (
    Lesson(
        N_("Winning a board"),
        _story(4),
        Move(5, 3),
        N_("You are X. The buttons are the cells of the lit board. **Get three in a row there.**"),
        N_("Cell {cell} makes no line. You have cells 1 and 2, so finish the top row."),
        N_("That board is yours, for good."),
    ),
    Lesson(
        N_("Being sent"),
        _story(6),
        Move(7, 9),
        N_(
            "O played a bottom-left cell, so you are sent to the bottom-left board. "
            "Your cell sends O in the same way. **Send O to the bottom-right board.**"
        ),
        N_("Cell {cell} would send O to the {board_name}. Which cell is at the bottom right?"),
        N_("O has to play on the lit board now. Every move is a mark and a destination at once."),
    ),
    Lesson(
        N_("Free moves"),
        _story(10),
        Move(7, 7),
        N_(
            "O sent you to the centre board, which is won. So you may play on any open board: "
            "tap a board, then a cell. **Win another board.**"
        ),
        N_(
            "Cell {cell} of board {board} wins nothing. "
            "Look for two of your marks in a row, at the bottom left."
        ),
        N_("A free move is strong, so take care before you give one away."),
    ),
    Lesson(
        N_("Winning the game"),
        _story(16),
        Move(3, 3),
        N_("Three boards in a row win the game, and you have two of a diagonal. **Win the game.**"),
        N_("Cell {cell} does not win this board. You have cells 1 and 2, so finish the top row."),
        N_("Three boards in a row: you win!"),
    ),
    Lesson(
        N_("Tied boards"),
        "55 54 45 58 85 51 15 53 35 59 96 65 57 75 52 25",
        Move(5, 6),
        N_("In this game, the centre board has one cell left and no line. **Fill it.**"),
        "",
        N_(
            "A full board with no line is tied. It counts for nobody, "
            "and whoever is sent there has a free move."
        ),
    ),
    Lesson(
        N_("The Orlin Gambit"),
        "55 51 15 52 25 53",
        Move(3, 5),
        N_(
            "In Ben Orlin's first rules, a won board stayed in play. X gave O the centre board, "
            "and took a centre cell elsewhere on every move. **Keep sending O to the centre board.**"
        ),
        N_("Cell {cell} would let O out, to the {board_name}. The centre cell sends O back."),
        N_(
            "O has to waste moves on a board that it has won already. X can force a win this way, "
            "so the rule was revised: being sent to a won board now gives a free move."
        ),
        "orlin",
    ),
    Lesson(
        N_("Sending safely"),
        "23 37 74 44 48 83 35 56 66 64 42 22 24 46 62 28 88 82 26 67 73 31 11 13",
        Move(3, 9),
        N_(
            "Now for tactics, under the usual rules. Before each move, look at the board that it sends O to. "
            "**Send O where it cannot win a board.**"
        ),
        N_("Cell {cell} sends O to the {board_name}, and O wins that board at once."),
        N_("O has no mark there, so nothing to finish. Always look at the destination first."),
    ),
    Lesson(
        N_("The worth of a free move"),
        "97 76 62 26 68 83 34 48 87 78 84 47 75 59 94 49 95 55 52 22 23 39 98 89 91 16 61 13 35 51 11 12 "
        "21 19 36 67 77 72",
        Move(2, 7),
        N_(
            "One more mark on the middle-right board wins you the game, so O will not send you there. "
            "**Send O to a board where every cell gives you a free move.**"
        ),
        N_(
            "After cell {cell}, O need not give you a free move. "
            "Look for empty cells that point to won boards."
        ),
        N_("Each of O's cells points to a won board. You get a free move, and win the game with it."),
    ),
    Lesson(
        N_("Giving up a board"),
        "13 36 67 74 42 28 88 81 12 21 16 61 19 94 44 43 33 34 48 82 29 99 93 35 55 58 89 95 59 92 22 25 "
        "52 27 75 54 45 51 72 26",
        Move(6, 2),
        N_(
            "One more mark on the bottom-left board wins you the game. "
            "**Make O win a board, in a way that lets you get there.**"
        ),
        N_("After cell {cell}, O can keep you out. On which board must O win, and give you a free move?"),
        N_(
            "O has to win that board, and then you win the game. "
            "A board is worth only the line that it is in."
        ),
    ),
)
