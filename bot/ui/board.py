"""A position and the 3×3 pad that plays on it."""

from collections.abc import Callable, Collection

from discord import ButtonStyle

from bot.i18n import Speaker
from bot.model.grid import grid_name
from bot.model.people import TEXT_THEME
from bot.ui.panel import Panel, button
from rendering import describe, describe_fully, render_board
from uttt import BoardState, Move, Position

ALT_TEXT_LIMIT = 1024
_ROWS = ((1, 2, 3), (4, 5, 6), (7, 8, 9))


def add_position(
    _: Speaker,
    panel: Panel,
    position: Position,
    themes: Collection[str],
    *,
    picked: int | None = None,
    ended: bool = False,
    better: Move | None = None,
) -> None:
    """A picture in the first theme that has one, and sentences if any reader wants text."""
    if drawn := [theme for theme in themes if theme != TEXT_THEME]:
        picked = None if position.forced_board else picked
        picture = render_board(position, theme=drawn[0], picked=picked, ended=ended, better=better)
        panel.picture(
            f"board{len(panel.files) or ''}.png",
            picture,
            describe(position, ended=ended, gettext=_.gettext)[:ALT_TEXT_LIMIT],
        )
    if TEXT_THEME in themes:
        panel.text(describe_fully(position, ended=ended, gettext=_.gettext))


def board_in_play(position: Position, picked: int | None) -> int | None:
    """The board that the pad mirrors; None while one is yet to be picked."""
    boards = position.playable_boards
    return min(boards) if len(boards) == 1 else picked if picked in boards else None


def can_go_back(position: Position, board: int | None) -> bool:
    return board is not None and len(position.playable_boards) > 1


def add_pad(
    panel: Panel,
    position: Position,
    board: int | None,
    pick: Callable[[int], str],
    play: Callable[[Move], str],
    *,
    enabled: bool = True,
) -> None:
    """Add the keys for the cells of `board`, or for picking a board. `pick` and `play` give their ids."""
    for row in _ROWS:
        buttons = []
        for number in row:
            if board is None:
                free = number in position.playable_boards
                state = position.board_state(number)
                label = str(number) if free or state is BoardState.UNDECIDED else state.value
                custom_id, style = pick(number), ButtonStyle.success
            else:
                mark = position.mark(board, number)
                free, label = mark is None, mark or str(number)
                custom_id, style = play(Move(board, number)), ButtonStyle.primary
            usable = free and enabled
            style = style if usable else ButtonStyle.secondary
            buttons.append(button(label, custom_id, style, disabled=not usable))
        panel.row(*buttons)


def instruction(_: Speaker, position: Position, board: int | None, player: str) -> str:
    values = {"player": player, "side": position.turn}
    if board is None:
        return _("**{player} ({side}), pick a board**, then a cell.", **values)
    return _("**{player} ({side}), play on the {board} board.**", board=grid_name(board), **values)


def why_there(_: Speaker, position: Position, last_player: str) -> str:
    """Newcomers take the jumps between boards for chance, so each one is explained."""
    last = position.last_move
    if last is None:
        return _("The first move can go anywhere. The cell you pick decides your opponent's board.")
    values = {"player": last_player, "place": grid_name(last.cell), "move": last}
    if position.forced_board:
        return _("{player} played a {place} cell ({move}), which sends play to the {place} board.", **values)
    return _(
        "{player} played a {place} cell ({move}). The {place} board is closed, so the move is free.", **values
    )
