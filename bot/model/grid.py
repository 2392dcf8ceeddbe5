"""What boards and cells are called."""

from bot.i18n import N_, Phrase

# Not plain "right": "play on the right board" would read as "the correct board".
# Translators: This is {board_name} in other phrases. List the forms that they need.
_BOARDS = (
    N_("top-left board"),
    N_("top-middle board"),
    N_("top-right board"),
    N_("middle-left board"),
    N_("centre board"),
    N_("middle-right board"),
    N_("bottom-left board"),
    N_("bottom-middle board"),
    N_("bottom-right board"),
)
# Translators: This is {cell_name} in other phrases. List the forms that they need.
_CELLS = (
    N_("top-left cell"),
    N_("top-middle cell"),
    N_("top-right cell"),
    N_("middle-left cell"),
    N_("centre cell"),
    N_("middle-right cell"),
    N_("bottom-left cell"),
    N_("bottom-middle cell"),
    N_("bottom-right cell"),
)


def board_name(number: int) -> Phrase:
    return Phrase(_BOARDS[number - 1])


def cell_name(number: int) -> Phrase:
    return Phrase(_CELLS[number - 1])
