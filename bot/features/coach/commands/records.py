"""Reading a game record that someone pasted or attached."""

import discord

from bot.errors import PlayerError
from bot.i18n import N_, Phrase
from bot.jobs import in_thread
from bot.model.text import plain
from bot.ui import numbers
from uttt import Illegality, IllegalMoveError, Move, UnreadableMoveError
from uttt.record import MAX_RECORD_BYTES, NOTATIONS, Problem, Record, RecordError, parse_record

_PROBLEMS = {
    Problem.TOO_LARGE: N_(
        "That record is too large. A whole game takes under 400 bytes, and the limit is {limit} kB."
    ),
    Problem.UNDECODABLE: N_("I cannot read that file. Save the record as plain text, in UTF-8."),
    Problem.NO_MOVES: N_("That record has no moves. Write them like 55 51 15."),
    Problem.ONLY_A_POSITION: N_("That is a position without its moves. Give the moves that led to it."),
    Problem.SET_UP: N_(
        "That record starts from a set-up position, “{detail}”. Give all the moves from the empty board."
    ),
    Problem.UNKNOWN_NOTATION: N_("I do not know the notation “{detail}”. I read these: {notations}."),
    Problem.SEVERAL_NOTATIONS: N_(
        "That record fits two notations, “{detail}”. Put its name first, as in `Notation: index`."
    ),
    Problem.MAYBE_A_MOVE: N_(
        "I cannot tell whether “{detail}” is a move. Leave only the moves on its line, or remove it."
    ),
    Problem.UNKNOWN_RULES: N_("I do not know that record's rules, “{detail}”."),
    Problem.CONFLICTING_RULES: N_("That record names two rule sets, “{detail}”. Keep one."),
    Problem.BAD_NUMBERING: N_(
        "The move number “{detail}” is out of order. Number from 1, or remove the numbers."
    ),
    Problem.WRONG_RESULT: N_("That record's moves do not give its result, “{detail}”. Check its rules."),
    Problem.SEVERAL_GAMES: N_("That record holds more than one game. Keep one."),
}
_ILLEGAL = {
    Illegality.GAME_OVER: N_("Move {number} ({move}) is illegal: the game is already over."),
    Illegality.WRONG_BOARD: N_(
        "Move {number} ({move}) is illegal: the move before it sent play to another board."
    ),
    Illegality.CLOSED_BOARD: N_("Move {number} ({move}) is illegal: that board is closed."),
    Illegality.TAKEN_CELL: N_("Move {number} ({move}) is illegal: that cell is taken."),
}
_READ_AS = N_("Read in the notation `{name}`, where {theirs} is our {ours}.")
_BOTH = "{first}\n{second}"
_QUOTED = 40


async def read_option(text: str | None, file: discord.Attachment | None) -> Record | None:
    """The record given as an option, if any. Its caller counts it as costly."""
    if text and file:
        raise PlayerError("Give the record as text or as a file, not both.")
    try:
        if file and file.size > MAX_RECORD_BYTES:  # before it is downloaded
            raise RecordError(Problem.TOO_LARGE)
        data = await file.read() if file else text
        return None if data is None else await in_thread(parse_record, data)
    except RecordError as error:
        detail, notations = plain(error.detail[:_QUOTED]), ", ".join(NOTATIONS)
        raise PlayerError(
            _PROBLEMS[error.problem], detail=detail, limit=MAX_RECORD_BYTES // 1024, notations=notations
        ) from None
    except IllegalMoveError as error:
        raise _illegal(error) from None
    except UnreadableMoveError as error:
        raise PlayerError(
            "I cannot read move {number}, “{text}”. A move is two digits from 1 to 9, such as 55.",
            number=numbers.in_text(error.number),
            text=plain(error.text[:_QUOTED]),
        ) from None


def _illegal(error: IllegalMoveError) -> PlayerError:
    template, number, written = _ILLEGAL[error.reason], numbers.in_text(error.number), plain(error.written)
    if error.notation is None:
        return PlayerError(template, number=number, move=written)
    # The fault may be that the notation was guessed wrongly.
    read_as = Phrase(_READ_AS, name=error.notation, theirs=written, ours=Move(*error.move))
    return PlayerError(_BOTH, first=Phrase(template, number=number, move=written), second=read_as)
