"""A position and the 3×3 pad that plays on it."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from discord import ButtonStyle, ui

from bot.i18n import Speaker
from bot.model.grid import board_name
from bot.model.people import TEXT_THEME
from bot.model.poll import Tally
from bot.ui.panel import Key, Panel, small
from rendering import describe, describe_fully, render_board
from uttt import BoardState, Move, Position, Side

LEADERS_IN_WORDS = 9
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
    previous: Move | None = None,
    reply: Move | None = None,
    ranked: Sequence[Move] = (),
    tally: Tally = (),
) -> None:
    """A picture in the first theme that has one, and sentences if any reader wants text."""
    counts = ", ".join(f"{move} ×{count}" for move, count in tally[:LEADERS_IN_WORDS])
    # Translators: {counts} lists moves, each with its number of votes.
    votes = [_("Votes: {counts}.", counts=counts)] if tally else []
    if drawn := [theme for theme in themes if theme != TEXT_THEME]:
        picked = None if position.forced_board else picked
        picture = render_board(
            position,
            theme=drawn[0],
            picked=picked,
            ended=ended,
            better=better,
            previous=previous,
            reply=reply,
            ranked=ranked,
            tally=tally,
        )
        panel.picture(
            f"board{len(panel.files) or ''}.png",
            picture,
            " ".join([*votes, describe(position, ended=ended, previous=previous, gettext=_.gettext)]),
        )
    if TEXT_THEME in themes:
        panel.text(describe_fully(position, ended=ended, previous=previous, gettext=_.gettext), *votes)


# Translators: It explains a sign on the picture. {move} is two digits, such as 55.
def legend(
    _: Speaker,
    theme: str,
    *,
    played: Move | None = None,
    better: Move | None = None,
    reply: Move | None = None,
) -> str | None:
    """Which sign on the picture is which move. Without a picture there is nothing to explain."""
    if theme == TEXT_THEME:
        return None
    return small(
        played and "■ " + _("played: {move}", move=played),
        better and "★ " + _("better: {move}", move=better),
        reply and "❗ " + _("the reply: {move}", move=reply),
    )


# Translators: One line on a phone, above the buttons. At most 32 characters.
def to_play(_: Speaker, side: Side, board: int | None) -> str:
    if board is None:
        return _("**{side} to play: pick a board**", side=side)
    return _("**{side} to play: {board_name}**", side=side, board_name=board_name(board))


def where_to_play(_: Speaker, board: int | None) -> str:
    return (
        _("Play on the {board_name}.", board_name=board_name(board))
        if board
        else _("Pick a board, then a cell.")
    )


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
    beside: ui.Button[Any] | None = None,
) -> None:
    """Add the keys for the cells of `board`, or for picking a board. `pick` and `play` give their ids.

    A button is as wide as what is on it, so the keys are even only if each has one emoji and one digit. The
    one `beside` them is in the last row, where it moves no key if a narrow screen wraps it.
    """
    for row in _ROWS:
        buttons = []
        for number in row:
            if board is None:
                free = number in position.playable_boards
                state = position.board_state(number)
                custom_id, style = pick(number), ButtonStyle.success
            else:
                mark = position.mark(board, number)
                free, state = mark is None, BoardState(mark) if mark else BoardState.UNDECIDED
                custom_id, style = play(Move(board, number)), ButtonStyle.primary
            usable = free and enabled
            style = style if usable else ButtonStyle.secondary
            buttons.append(
                key := Key(label=str(number), custom_id=custom_id, style=style, disabled=not usable)
            )
            key.state = state
        panel.row(*buttons, beside if row is _ROWS[-1] else None)
