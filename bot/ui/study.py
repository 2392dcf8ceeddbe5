"""Hints, replays, records and one's past games."""

from typing import Literal

from bot.i18n import N_, Speaker
from bot.model.clock import SECOND
from bot.model.grid import grid_name
from bot.model.match import Kind, Match, Reason, Status
from bot.service.learning.study import History
from bot.ui import actions, prompts, words
from bot.ui import board as boards
from bot.ui.games import heading
from bot.ui.panel import Panel, menu, pager, small
from bot.ui.results import result, study_buttons
from rendering import describe
from uttt import Game, Side
from uttt.record import write_record
from uttt_ai import coach

_REASONS = {
    coach.Reason.WINS_GAME: N_("It wins the game."),
    coach.Reason.ONLY_MOVE: N_("It is the only move."),
    coach.Reason.FORCED_WIN: N_("It forces a win, whatever {opponent} does."),
    coach.Reason.ONLY_DEFENCE: N_("Any other move lets {opponent} win the game at once."),
    coach.Reason.WINS_BOARD: N_("It wins this board."),
    coach.Reason.BLOCKS_LINE: N_("It blocks {opponent}'s line on this board."),
    coach.Reason.SAFE_SEND: N_("It leaves {opponent} no board to win next move, unlike some other moves."),
    coach.Reason.HOLDS_DRAW: N_("Best play ends in a draw, and this move keeps it."),
    coach.Reason.LOST_ANYWAY: N_("Every move loses to perfect play, but {opponent} still has to find it."),
    coach.Reason.ENGINE_CHOICE: N_("Nothing is decided yet, and the AI likes this move best."),
}


def hint_panel(_: Speaker, match: Match, hint: coach.Hint, theme: str) -> Panel:
    position, move = match.position, hint.move
    panel = Panel(colour=words.SIDE_COLOURS[position.turn])
    boards.add_position(_, panel, position, [theme], picked=move.board, better=move)
    return panel.text(
        _(
            "💡 **Try {move}:** {board} board, {cell} cell.",
            move=move,
            board=grid_name(move.board),
            cell=grid_name(move.cell),
        ),
        _(_REASONS[hint.reason], opponent=position.turn.other),
        small(
            _("A game with hints does not count for the hall of AI wins.") if match.kind is Kind.AI else None
        ),
    )


def replay_panel(_: Speaker, game: Game, gif: bytes, match: Match | None) -> Panel:
    panel = Panel(colour=words.BLUE).text(
        heading(_, match) if match else "### " + _("Replay"), *words.rules_notes(_, str(game.rules))
    )
    alt_text = _(
        "An animation of the game. Its last position: {position}",
        position=describe(game.position, gettext=_.gettext),
    )
    panel.picture("replay.gif", gif, alt_text[: boards.ALT_TEXT_LIMIT])
    if match:
        panel.text(result(_, match))
    review, _replay, export = study_buttons(_, game, match)
    return panel.row(review, export)


def record_panel(_: Speaker, game: Game, ending: str) -> Panel:
    results: dict[str, Side | Literal["draw"]] = {"X": Side.X, "O": Side.O, "draw": "draw"}
    record = write_record(game, result=results.get(ending))
    panel = Panel().text(
        f"```\n{record}\n```", small(_("Paste or attach it in `/review` or `/replay` to open it again."))
    )
    return panel.download("game.txt", f"{record}\n".encode())


def history_panel(_: Speaker, history: History, user_id: int) -> Panel:
    if not history.matches:
        return Panel().text(_("No finished games yet. Start one with `/play` or `/challenge`."))
    lines, options = [], []
    for match in history.matches:
        outcome = _outcome(_, match, user_id)
        length = _.plural("{count} move", "{count} moves", match.position.ply)
        against = _("against {opponent}", opponent=prompts.opponent(_, match, user_id))
        lines.append(f"`#{match.id}` **{outcome}** {against} · <t:{match.created_at // SECOND}:d>")
        options.append((str(match.id), f"#{match.id} · {outcome} · {length}"))
    panel = Panel(colour=words.BLUE).text("### " + _("Your history"), *lines)
    panel.row(menu(options, actions.OPEN_PAST_GAME(), prompt=_("Open a game…")))
    return panel.row(*pager(_, history.page, history.pages, actions.HISTORY_PAGE))


def _outcome(_: Speaker, match: Match, user_id: int) -> str:
    if match.is_running:
        return _("Running")
    if match.reason is Reason.CALLED_OFF:
        return _("Stopped")
    if match.kind is Kind.SOLO:
        return _("Played")
    return (_("Lost"), _("Drawn"), _("Won"))[match.half_points(match.side_of(user_id) or Side.X)]


def past_game_panel(_: Speaker, match: Match, theme: str) -> Panel:
    panel = Panel(colour=words.GREY).text(heading(_, match), *words.rules_notes(_, match.rules))
    finished = match.status is Status.FINISHED
    boards.add_position(_, panel, match.position, [theme], ended=finished and match.position.outcome is None)
    panel.text(
        result(_, match) if finished else _("This game continues here: {link}", link=match.message.link)
    )
    if not match.moves:
        return panel
    review, replay, export = study_buttons(_, match.game, match)
    return panel.row(review if finished else None, replay, export)
