"""What boards and cells are called."""

from bot.i18n import N_, Phrase

_PLACES = (
    N_("top-left"),
    N_("top"),
    N_("top-right"),
    N_("left"),
    N_("centre"),
    N_("right"),
    N_("bottom-left"),
    N_("bottom"),
    N_("bottom-right"),
)


def place_name(number: int) -> Phrase:
    return Phrase(_PLACES[number - 1])
