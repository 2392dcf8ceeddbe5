"""A position in sentences, for those who cannot see the picture."""

from collections.abc import Callable, Iterable

from rendering.layout import NUMBERS
from rendering.scene import check_previous
from uttt import BoardState, Ending, Move, Position, Side

Translate = Callable[[str], str]


def _untranslated(phrase: str) -> str:
    return phrase


# Translators: Read aloud by screen readers. Boards and cells are digits here.
def describe(
    position: Position,
    *,
    ended: bool = False,
    previous: Move | None = None,
    gettext: Translate = _untranslated,
) -> str:
    """Alt text for the picture, within Discord's 1024 characters. The keywords are as for `render_board`."""
    sentences = [
        gettext("This is a game of Ultimate Tic-Tac-Toe."),
        *_status(position, ended, previous, gettext),
    ]
    for side in Side:
        if won := _boards(position, BoardState(side)):
            sentences.append(gettext("Boards won by {side}: {boards}.").format(side=side, boards=won))
    if tied := _boards(position, BoardState.TIED):
        sentences.append(gettext("Tied boards: {boards}.").format(boards=tied))
    if position.forced_board and not ended:
        sentences.append(_board(position, position.forced_board, gettext))
    return " ".join(sentences)


def describe_fully(
    position: Position,
    *,
    ended: bool = False,
    previous: Move | None = None,
    gettext: Translate = _untranslated,
) -> str:
    """All that a player needs: a line on the state of play, one for each board, and one on the numbering."""
    return "\n".join(
        [
            " ".join(_status(position, ended, previous, gettext)),
            *(_board(position, board, gettext) for board in NUMBERS),
            gettext("Boards and cells are numbered 1 to 9 in reading order."),
        ]
    )


# Translators: Read aloud by screen readers. Boards and cells are digits here.
def _status(position: Position, ended: bool, previous: Move | None, gettext: Translate) -> list[str]:
    check_previous(position, previous)
    phrase = gettext("On move {number}, {side} played board {board}, cell {cell}.")
    played = (
        (position.ply - 1, position.turn, previous),
        (position.ply, position.turn.other, position.last_move),
    )
    sentences = [
        phrase.format(number=number, side=side, board=move.board, cell=move.cell)
        for number, side, move in played
        if move
    ]
    return [*sentences, _next(position, ended, gettext)]


# Translators: Read aloud by screen readers. Boards and cells are digits here.
def _next(position: Position, ended: bool, gettext: Translate) -> str:
    if position.outcome is None:
        if ended:
            return gettext("The game ended early.")
        if position.forced_board:
            phrase = gettext("{side} must play on board {board}.")
            return phrase.format(side=position.turn, board=position.forced_board)
        phrase = gettext("{side} may play on any of these boards: {boards}.")
        return phrase.format(side=position.turn, boards=_listed(sorted(position.playable_boards)))
    winner, ending = position.outcome
    if line := position.winning_line:
        return gettext("{side} wins with boards {boards} in a row.").format(side=winner, boards=_listed(line))
    if ending is Ending.COUNT:
        return gettext("{side} wins by holding enough boards.").format(side=winner)
    if ending is Ending.MOST:
        return gettext("No move is left, and {side} wins with more boards.").format(side=winner)
    if ending is Ending.BOTH:
        return gettext("Both sides met the goal at once, so the game is a draw.")
    return gettext("No move is left, so the game is a draw.")


# Translators: Read aloud by screen readers. Boards and cells are digits here.
def _board(position: Position, board: int, gettext: Translate) -> str:
    state = position.board_state(board)
    closed = position.closed_boards >> (board - 1) & 1
    if state is BoardState.UNDECIDED:
        phrase = gettext("Board {board} is undecided.")
    elif state is BoardState.TIED and position.rules.tied == "both":
        phrase = gettext("Board {board} is tied and counts for both sides.")
    elif state is BoardState.TIED:
        phrase = gettext("Board {board} is tied.")
    elif closed:
        phrase = gettext("Board {board} is won by {side}.")
    else:
        phrase = gettext("Board {board} is won by {side} but still open.")
    sentences = [phrase.format(board=board, side=state)]
    if closed:  # its cells no longer matter, and listening to them takes time
        return sentences[0]
    empty = position.empty_cells(board)
    if len(empty) == len(NUMBERS):
        return gettext("Board {board} is empty.").format(board=board)
    for side in Side:
        if cells := _listed(cell for cell in NUMBERS if position.mark(board, cell) is side):
            sentences.append(gettext("Cells of {side}: {cells}.").format(side=side, cells=cells))
    sentences.append(gettext("Empty cells: {cells}.").format(cells=_listed(empty)))
    return " ".join(sentences)


def _boards(position: Position, state: BoardState) -> str:
    return _listed(board for board in NUMBERS if position.board_state(board) is state)


def _listed(numbers: Iterable[int]) -> str:
    return ", ".join(map(str, numbers))
