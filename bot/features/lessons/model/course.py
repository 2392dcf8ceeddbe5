"""The lessons of `/learn`. Buttons and stored progress hold a lesson's place here, so a new one goes last."""

from bot.features.lessons.model.lesson import Lesson
from bot.i18n import N_

_STORY = "51 15 52 25 53 37 79 97 78 85 77 43 31 13 32 23"


def _story(length: int) -> str:
    return " ".join(_STORY.split()[:length])


# Translators: {board} and {cell} are digits from 1 to 9. The lit board is the highlighted one.
LESSONS = (
    Lesson(
        N_("Winning a board"),
        _story(4),
        "53",
        N_("You are X. The buttons are the cells of the lit board. **Get three in a row there.**"),
        N_("Cell {cell} makes no line. You have cells 1 and 2, so finish the top row."),
        N_("That board is yours, for good."),
    ),
    Lesson(
        N_("Being sent"),
        _story(6),
        "79",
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
        "77",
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
        "33",
        N_("Three boards in a row win the game, and you have two of a diagonal. **Win the game.**"),
        N_("Cell {cell} does not win this board. You have cells 1 and 2, so finish the top row."),
        N_("Three boards in a row: you win!"),
    ),
    Lesson(
        N_("Tied boards"),
        "55 54 45 58 85 51 15 53 35 59 96 65 57 75 52 25",
        "56",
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
        "35",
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
        "43 32 27 75 53 38 88 89 97 79 93 37 78 84 41 16 65 58 85 57 73 36 62 23 34 46 61 13",
        "39",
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
        "27",
        N_(
            "One more mark on the middle-right board wins you the game, so O will not send you there. "
            "**Send O to a board where every cell gives you a free move.**"
        ),
        N_("Cell {cell} wins too, but takes longer. Look for empty cells that point to won boards."),
        N_("Each of O's cells points to a won board. You get a free move, and win the game with it."),
    ),
    Lesson(
        N_("Giving up a board"),
        "13 36 67 74 42 28 88 81 12 21 16 61 19 94 44 43 33 34 48 82 29 99 93 35 55 58 89 95 59 92 22 25 "
        "52 27 75 54 45 51 72 26",
        "62",
        N_(
            "One more mark on the bottom-left board wins you the game. "
            "**Make O win a board, in a way that lets you get there.**"
        ),
        N_("After cell {cell}, O can force a draw. On which board must O win, and give you a free move?"),
        N_(
            "O has to win that board, and then you win the game. "
            "A board is worth only the line that it is in."
        ),
        remarks={
            "65 68 69": N_(
                "Cell {cell} wins too, but takes longer. On which board must O win, and give you a free move?"
            )
        },
    ),
    Lesson(
        N_("The first move"),
        "",
        "55",
        N_("X may start anywhere: tap a board, then a cell. **Find the strongest first move.**"),
        N_("That is playable, but there is better. Which board and cell lie on the most lines?"),
        N_(
            "The AI rates the very centre highest. A centre lies on four lines, a corner on three and "
            "an edge on two. And O must answer on a board whose centre is already yours."
        ),
        remarks={
            "11 33 77 99 51 53 57 59": N_(
                "That is a good start, but one is better still. Which board and cell lie on the most lines?"
            ),
            "15 25 35 45 65 75 85 95": N_("That lets O take the very centre. Why not take it yourself?"),
        },
    ),
    Lesson(
        N_("Boards that matter"),
        "73 33 39 98 89 93 35 52 21 17 77 71 15 51 19 97 75 53 31 14 44 47 87 95",
        "11",
        N_(
            "You have a free move, and could win either of two boards. Look at the lines that each side "
            "can still complete. **Win the board that matters.**"
        ),
        N_("Cell {cell} of board {board} wins no board. Look for two of your marks in a row."),
        N_(
            "That board blocks O's diagonal, and gives you two boards in each of two open lines. "
            "You can force a win from here."
        ),
        remarks={
            "88": N_(
                "That board is in no line that you can still complete. "
                "O would take the top-left board, and win the game."
            )
        },
    ),
    Lesson(
        N_("A board that costs too much"),
        "56 68 82 28 84 46 66 67 75 58 86 62 21 12 23 35 55 59 98 88",
        "81 83 87 89",
        N_("You can win this board, but look at where that sends O. **Find a better move.**"),
        N_("You win a board on the edge, but O wins the centre board and is far ahead. Try a quiet move."),
        N_(
            "The game stays even. Cell 5 would trade an edge board, in two lines, "
            "for the centre board, in four."
        ),
    ),
)
