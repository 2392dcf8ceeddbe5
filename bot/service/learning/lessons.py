"""The lessons of `/learn`. Each is a position, a task, and the one move that does it."""

from contextlib import suppress
from dataclasses import dataclass

from bot.i18n import N_, Phrase
from bot.model.grid import grid_name
from bot.service.context import Request
from bot.storage.engines import DatabaseError
from uttt import Game, Move, Position

_STORY = "51 15 52 25 53 37 79 97 78 85 77 43 31 13 32 23"


@dataclass(frozen=True)
class Lesson:
    title: str
    moves: str
    answer: Move
    task: str
    wrong: str  # may use {board}, {cell} and {place}, for the move that was tapped
    praise: str
    rules: str = "standard"

    @property
    def position(self) -> Position:
        return Game.from_moves(self.moves, self.rules).position

    def explain(self, move: Move) -> Phrase:
        return Phrase(self.wrong, board=move.board, cell=move.cell, place=grid_name(move.cell))


def _story(length: int) -> str:
    return " ".join(_STORY.split()[:length])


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
        N_("Cell {cell} would send O to the {place} board. Which cell is at the bottom right?"),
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
        N_("Cell {cell} would let O out, to the {place} board. The centre cell sends O back."),
        N_(
            "O has to waste moves on a board that it has won already. X can force a win this way, "
            "so the rule was revised: being sent to a won board now gives a free move."
        ),
        "orlin",
    ),
)


async def is_first_visit(request: Request) -> bool:
    """True once for each person, so that the lessons are offered once."""
    async with request.db.read() as tx:
        if (await tx.people.player(request.user_id)).welcomed:
            return False
    with suppress(DatabaseError):  # an offer is not worth a second answer that says something went wrong
        async with request.db.write(request.user_id) as tx:
            player = await tx.people.player(request.user_id)
            first, player.welcomed = not player.welcomed, True
            await tx.people.save(player)
        return first
    return False
