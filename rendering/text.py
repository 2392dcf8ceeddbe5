"""A position as a grid of ASCII, which any terminal can show."""

from uttt import Move, Position

_ROWS = ((1, 2, 3), (4, 5, 6), (7, 8, 9))
_RULE = "+".join(["-" * 9] * 3)
_GAP = " " * 4


def text_board(position: Position) -> str:
    """A wordless grid: `*` is a legal move, and the last move is in brackets.

    Beside it is a small grid of who has each board, with `=` for a tie.
    """
    legal = set(position.legal_moves)

    def cell_text(move: Move) -> str:
        sign = position.mark(*move) or ("*" if move in legal else ".")
        return f"[{sign}]" if move == position.last_move else f" {sign} "

    lines = []
    for boards in _ROWS:
        for cells in _ROWS:
            lines.append("|".join("".join(cell_text(Move(b, cell)) for cell in cells) for b in boards))
        lines.append(_RULE)
    lines.pop()
    for line, boards in enumerate(_ROWS, start=len(lines) // 2 - 1):
        lines[line] += _GAP + " ".join(position.board_state(board) for board in boards)
    return "\n".join(line.rstrip() for line in lines)
