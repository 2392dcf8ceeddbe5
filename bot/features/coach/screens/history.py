"""One's past games, their replays and their records."""

from bot.features.coach import buttons
from bot.features.coach.screens import records
from bot.features.coach.service.history import History
from bot.i18n import Speaker
from bot.model.clock import SECOND
from bot.model.match import Match
from bot.model.match_state import Kind, Reason, Status
from bot.model.past_game import PastGame
from bot.ui import board as boards
from bot.ui import prompts, words
from bot.ui.games import heading, practice
from bot.ui.panel import Panel, button, menu, pager, small
from bot.ui.results import result, study_buttons
from rendering import describe
from uttt import Game, Side
from uttt.record import Record, Result, write_record

_ENDINGS: dict[str, Result] = {"X": Side.X, "O": Side.O, "draw": "draw"}


def title_lines(_: Speaker, past: PastGame, match: Match | None) -> list[str | None]:
    """Who played, if that is known, and on what terms."""
    rules = words.rules_notes(_, str(past.game.rules))
    if match is None:
        return rules
    return [heading(_, match), practice_note(_, match.start_ply), *rules]


def practice_note(_: Speaker, start_ply: int) -> str | None:
    return small(practice(_, start_ply))


def result_line(_: Speaker, past: PastGame, match: Match | None) -> str:
    if match and match.status is Status.FINISHED:
        return result(_, match)
    if past.winner:
        return _("🏆 **{side} wins.**", side=past.winner)
    return _("🤝 **A draw.**") if past.result else _("This game has no result.")


def replay_panel(
    _: Speaker, past: PastGame, gif: bytes, match: Match | None, given: Record | None = None
) -> Panel:
    panel = Panel(colour=words.BLUE).text(
        None if match else "### " + _.sense("heading", "Replay"), *title_lines(_, past, match)
    )
    alt_text = _(
        "An animation of the game. Its last position: {position}",
        position=describe(past.game.position, ended=past.result is not None, gettext=_.gettext),
    )
    panel.picture("replay.gif", gif, alt_text)
    panel.text(result_line(_, past, match), *records.notes(_, given))
    review, _replay, export = study_buttons(_, past)
    return panel.row(review, export)


def record_panel(_: Speaker, game: Game, ending: str) -> Panel:
    record = write_record(game, result=_ENDINGS.get(ending))
    panel = Panel().text(
        f"```\n{record}\n```",
        small(_("Paste or attach it in `/review`, `/analyze` or `/replay` to open it again.")),
    )
    panel.download("game.txt", f"{record}\n".encode())
    return panel.row(button(_("Analyze"), buttons.OPEN_ANALYSIS(game, len(game.moves))))


def history_panel(_: Speaker, history: History, user_id: int) -> Panel:
    if not history.matches:
        panel = Panel().text(_("No finished games yet. Start one with `/play` or `/challenge`."))
        return panel.row(prompts.play_button(_))
    lines, options = [], []
    for match in history.matches:
        outcome = _outcome(_, match, user_id)
        length = _.plural("{count} move", "{count} moves", match.position.ply)
        opponent = prompts.opponent(_, match, user_id)
        against = _("**{outcome}** against {opponent}", outcome=outcome, opponent=opponent)
        lines.append(f"`#{match.id}` {against} · <t:{match.created_at // SECOND}:d>")
        options.append((str(match.id), f"#{match.id} · {outcome} · {length}"))
    panel = Panel(colour=words.BLUE).text("### " + _("Your history"), *lines)
    panel.row(menu(options, buttons.OPEN_PAST_GAME(), prompt=_("Open a game…")))
    return panel.row(*pager(_, history.page, history.pages, buttons.HISTORY_PAGE))


# Translators: How a game went for the reader. It is {outcome} in a list of games. At most 20 characters.
def _outcome(_: Speaker, match: Match, user_id: int) -> str:
    if match.is_running:
        return _("Running")
    if match.reason is Reason.CALLED_OFF:
        return _("Stopped")
    if match.is_forfeit:
        won = match.winner is not None and match.winner is match.side_of(user_id)
        return _("Won by forfeit") if won else _("Forfeited")
    if match.start_ply:
        return _("Practice")
    if match.kind is Kind.SOLO:
        return _("Played")
    return (_("Lost"), _("Drawn"), _("Won"))[match.half_points(match.side_of(user_id) or Side.X)]


def past_game_panel(_: Speaker, match: Match, theme: str) -> Panel:
    past = PastGame.of(match)
    panel = Panel(colour=words.GREY).text(*title_lines(_, past, match))
    finished = match.status is Status.FINISHED
    boards.add_position(_, panel, match.position, [theme], ended=finished and match.position.outcome is None)
    panel.text(
        result(_, match) if finished else _("This game continues here: {link}", link=match.message.link)
    )
    if not match.moves:
        return panel
    review, replay, export = study_buttons(_, past)
    return panel.row(review if finished else None, replay, export)
