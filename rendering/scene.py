"""What a picture shows, as plain data: no colours and no pixels."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from rendering.layout import NUMBERS
from uttt import BoardState, Move, Position, Side
from uttt.rules import LINES
from uttt.rules import NUMBERS as NUMBERS_IN

RANKS = "ABC"  # letters, because digits are the numbers of cells
REPLY = "!"


class Light(IntEnum):
    """How a board is told to be the place of the next move."""

    OFF = 0
    OUTLINED = 1  # in a replay, where nobody chooses
    CHOICE = 2  # one of several, on a free move
    CHOSEN = 3  # forced or picked


class Panel(NamedTuple):
    """How a board looks, apart from its cells."""

    state: BoardState = BoardState.UNDECIDED
    closed: bool = False
    shared: bool = False  # tied, and counting for both sides
    decisive: bool = False  # one of the boards that ended the game
    light: Light = Light.OFF


class Cell(NamedTuple):
    mark: Side | None = None
    last: bool = False
    numbered: bool = False
    suggested: bool = False
    previous: bool = False  # the move before the last
    badge: str = ""  # one of `RANKS`, or `REPLY`
    votes: int = 0
    leads: bool = False  # in the votes


class Board(NamedTuple):
    panel: Panel
    cells: tuple[Cell, ...]
    number: int | None  # shown where the buttons stand for boards


class Scene(NamedTuple):
    boards: tuple[Board, ...]
    strikes: tuple[tuple[int, int], ...]  # the first and last board of each line that ended the game


_X, _O, _EMPTY, _NUMBERED = Cell(Side.X), Cell(Side.O), Cell(), Cell(numbered=True)
_BITS = tuple(1 << index for index in range(9))


def scene_of(
    position: Position,
    *,
    picked: int | None = None,
    ended: bool = False,
    better: Move | None = None,
    previous: Move | None = None,
    reply: Move | None = None,
    ranked: Sequence[Move] = (),
    tally: Sequence[tuple[Move, int]] = (),
) -> Scene:
    """Decide what to show, or raise `ValueError` if a keyword does not fit the position."""
    playable = frozenset() if ended else position.playable_boards
    if picked is not None and not ended and picked not in playable:
        raise ValueError(f"board {picked} cannot be picked: it does not take the next move")
    if better is not None and not (
        better.board in NUMBERS and better.cell in position.empty_cells(better.board)
    ):
        raise ValueError(f"move {better} cannot be suggested: it is not an empty cell")
    check_previous(position, previous)
    badges = _badges(position, reply, ranked)
    _require_legal(position, (move for move, _votes in tally))

    chosen = None if ended else picked or position.forced_board
    lit, light = ({chosen}, Light.CHOSEN) if chosen else (playable, Light.CHOICE)
    decisive, strikes = _ending(position)
    closed, last = position.closed_boards, position.last_move
    boards = []
    for board, bit, xs, os in zip(NUMBERS, _BITS, position.x_cells, position.o_cells, strict=True):
        empty = _NUMBERED if board == chosen else _EMPTY
        cells = [_X if xs & cell else _O if os & cell else empty for cell in _BITS]
        if last and last.board == board:
            cells[last.cell - 1] = cells[last.cell - 1]._replace(last=True)
        if previous and previous.board == board:
            cells[previous.cell - 1] = cells[previous.cell - 1]._replace(previous=True)
        if better and better.board == board:
            cells[better.cell - 1] = empty._replace(suggested=True)
        for move, badge in badges.items():
            if move.board == board:
                cells[move.cell - 1] = cells[move.cell - 1]._replace(badge=badge)
        for rank, (move, votes) in enumerate(tally):
            if move.board == board:
                cells[move.cell - 1] = Cell(votes=votes, leads=rank == 0)
        state = position.board_state(board)
        panel = Panel(
            state,
            closed=bool(closed & bit),
            shared=state is BoardState.TIED and bool(position.held_boards(Side.X) & bit),
            decisive=bool(decisive & bit),
            light=light if board in lit else Light.OFF,
        )
        boards.append(Board(panel, tuple(cells), board if panel.light is Light.CHOICE else None))
    return Scene(tuple(boards), strikes)


def _badges(position: Position, reply: Move | None, ranked: Sequence[Move]) -> dict[Move, str]:
    if len(ranked) > len(RANKS):
        raise ValueError(f"at most {len(RANKS)} moves can be ranked, not {len(ranked)}")
    badges = dict(zip(ranked, RANKS, strict=False)) | ({reply: REPLY} if reply else {})
    _require_legal(position, badges)
    return badges


def _require_legal(position: Position, moves: Iterable[Move]) -> None:
    for move in moves:
        if move not in position.legal_moves:
            raise ValueError(f"move {move} cannot be marked: it is not legal")


def check_previous(position: Position, previous: Move | None) -> None:
    """Raise `ValueError` unless the cell of `previous` holds a mark of the side to move."""
    if previous is not None and not (
        previous.board in NUMBERS and previous.cell in NUMBERS and position.mark(*previous) is position.turn
    ):
        raise ValueError(
            f"move {previous} cannot be the one before the last: {position.turn} did not play it"
        )


def replay_scene_of(position: Position) -> Scene:
    """A scene with no numbers and the forced board only outlined, so that little changes between frames."""
    scene = scene_of(position, ended=True)
    boards = list(scene.boards)
    if forced := position.forced_board:
        board = boards[forced - 1]
        boards[forced - 1] = board._replace(panel=board.panel._replace(light=Light.OUTLINED))
    return scene._replace(boards=tuple(boards))


def _ending(position: Position) -> tuple[int, tuple[tuple[int, int], ...]]:
    """The mask of boards that ended the game, and the lines among them."""
    if position.outcome is None:
        return 0, ()
    rules, decisive, strikes = position.rules, 0, []
    for side in Side:
        held = position.held_boards(side)
        if side is not position.outcome.winner and not rules.meets_goal(held):
            continue
        lines = [] if rules.boards_needed else [line for line in LINES if held & line == line]
        for line in lines:
            decisive |= line
            strikes.append((NUMBERS_IN[line][0], NUMBERS_IN[line][-1]))
        if not lines:
            decisive |= held
    return decisive, tuple(dict.fromkeys(strikes))
