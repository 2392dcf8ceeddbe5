"""What boards and cells are called."""

from bot.i18n import N_, Phrase

# Not plain "right": "play on the right board" would read as "the correct board".
_NAMES = (
    N_("top-left"),
    N_("top-middle"),
    N_("top-right"),
    N_("middle-left"),
    N_("centre"),
    N_("middle-right"),
    N_("bottom-left"),
    N_("bottom-middle"),
    N_("bottom-right"),
)


def grid_name(number: int) -> Phrase:
    return Phrase(_NAMES[number - 1])
