"""The rules, on one phone screen."""

from bot.i18n import Speaker
from bot.ui import words
from bot.ui.panel import Panel, small
from rendering import render_lesson


def rules_panel(_: Speaker) -> Panel:
    panel = Panel(colour=words.BLUE).text(
        "### " + _("How to play"),
        _(
            "There are nine small boards. Three cells in a row win a board. "
            "**Three boards in a row win the game.**"
        ),
        _(
            "The twist: **the cell you play picks your opponent's board.** "
            "Below, X plays a top-right cell, so O must play on the top-right board."
        ),
    )
    alt_text = _("X has played the top-right cell of a board. An arrow leads from it to the top-right board.")
    panel.picture("rules.png", render_lesson(), alt_text)
    return panel.text(
        _("Sent to a board that is won or full? Then you may play on any open board."),
        _("A full board with no line counts for nobody. If no move is left, the game is a draw."),
        _("Tap the numbered buttons to move. Try it in `/learn`, `/play` the AI, or `/challenge` a friend."),
        small(_("With `/move`, type the board and then the cell, each 1–9: 55 is the very centre.")),
        small(_("When you start a game, the `rules` option has 27 variants.")),
    )
