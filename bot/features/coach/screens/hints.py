"""A hint, and the reason for it."""

from discord import ButtonStyle

from bot.features.coach.screens import judgements
from bot.i18n import N_, Speaker
from bot.model.grid import board_name, cell_name
from bot.model.match import Match
from bot.service.games.results import is_for_the_hall
from bot.ui import actions, words
from bot.ui import board as boards
from bot.ui.panel import Panel, button, small
from uttt_ai.coach import Hint, Reason

# Translators: "It" is the move that the hint suggests.
_REASONS = {
    Reason.WINS_GAME: N_("It wins the game."),
    Reason.LOST_ANYWAY: N_("The game is lost: every move lets {opponent} win with best play."),
    Reason.ONLY_MOVE: N_("It is the only move."),
    Reason.FORCED_WIN: N_("It forces a win, whatever {opponent} does."),
    Reason.ONLY_DEFENCE: N_("Any other move lets {opponent} win the game at once."),
    Reason.WINS_BOARD: N_("It wins this board."),
    Reason.BLOCKS_LINE: N_("It blocks {opponent}'s line on this board."),
    Reason.CORNERS: N_("Whatever {opponent} answers, you get a free move or a board to win."),
    Reason.SAFE_SEND: N_("Unlike some other moves, it gives {opponent} no way to win a board at once."),
    Reason.NO_FREE_MOVE: N_("It gives {opponent} no free move, unlike some other moves."),
    Reason.HOLDS_DRAW: N_("Best play ends in a draw, and this move keeps it."),
    Reason.THREATENS_BOARD: N_("It threatens to win this board."),
    Reason.QUIET_SEND: N_("Unlike some other moves, it gives {opponent} no way to make a threat."),
    Reason.ENGINE_CHOICE: N_("After a quick search, the AI likes this move best."),
}


def hint_panel(_: Speaker, match: Match, hint: Hint, theme: str) -> Panel:
    position, move = match.position, hint.move
    panel = Panel(colour=words.SIDE_COLOURS[position.turn])
    boards.add_position(_, panel, position, [theme], picked=move.board, better=move)
    panel.text(
        _(
            "💡 **Try {move}:** {board_name}, {cell_name}.",
            move=move,
            board_name=board_name(move.board),
            cell_name=cell_name(move.cell),
        ),
        _(_REASONS[hint.reason], opponent=judgements.name(_, match, position.turn.other)),
        small(
            _("A game with hints does not count for the hall of fame.") if is_for_the_hall(match) else None
        ),
    )
    play = actions.PLAY_HINT(match.id, match.revision, move)
    return panel.row(button(_("Play {move}", move=move), play, ButtonStyle.primary))
