"""A channel's game against the AI: its board, which is also the ballot, and the private panels around it."""

from functools import partial

from discord import ButtonStyle

from bot.i18n import Speaker
from bot.model.grid import board_name, cell_name
from bot.model.match import Match
from bot.model.past_game import PastGame
from bot.model.people import DEFAULT_THEME
from bot.model.poll import VOTE_TIMES
from bot.service.games.votes import Ballot
from bot.ui import actions, games, prompts, results, words
from bot.ui import board as boards
from bot.ui.marks import mark
from bot.ui.panel import Panel, button, home_button, menu, small


def planning_panel(_: Speaker, levels: list[str], level: str, time: str) -> Panel:
    panel = Panel(colour=words.BLUE).text(
        "### " + _("The channel against the AI"),
        _("Everyone here votes on each move. Its time runs from the first vote."),
    )
    panel.row(menu(((each, words.level(_, each)) for each in levels), actions.SET_VOTING_LEVEL(time), level))
    times = ((name, words.time_a_move(_, length)) for name, length in VOTE_TIMES.items())
    panel.row(menu(times, actions.SET_VOTING_TIME(level), time))
    return panel.row(
        button(_("Start"), actions.START_VOTING(level, time), ButtonStyle.primary), home_button(_)
    )


def voting_panel(_: Speaker, match: Match) -> Panel:
    """Like any board, it keeps its lines and rows while the game runs."""
    assert match.poll
    position, running = match.position, match.is_running
    leader = position.turn if running else match.winner
    panel = Panel(colour=words.SIDE_COLOURS[leader] if leader else words.GREY).text(
        small(_("Everyone votes"), words.time_a_move(_, match.poll.vote_time)),
        *words.rules_notes(_, match.rules),
        games.heading(_, match),
    )
    board = boards.board_in_play(position, None) if running else None
    _add_position(_, panel, match, DEFAULT_THEME, board)
    if not running:
        took_part = _.plural("{count} person took part.", "{count} people took part.", match.poll.voters)
        study = results.study_buttons(_, PastGame.of(match))[:2] if position.ply > 1 else ()
        panel.text(results.result(_, match), took_part)
        return panel.row(button(_("Play again"), actions.PLAN_VOTING(), ButtonStyle.primary), *study)
    # Translators: One line on a phone, above the buttons. At most 26 characters.
    call = _("**The AI is thinking…**") if match.ai_to_move else _("**Tap to vote**")
    panel.text(f"{mark(position.turn)} {call}", small(games.where(_, match, board)))
    key = match.id, match.revision
    pick, vote = partial(actions.PICK_ON_BALLOT, *key), partial(actions.VOTE, *key)
    boards.add_pad(panel, position, board, pick, vote, enabled=not match.ai_to_move)
    # Translators: These two share a phone's row. Stop ends the game. At most 14 characters.
    return panel.text(small(_standing(_, match))).row(
        button(_("My vote"), actions.OPEN_BALLOT(match.id)),
        button(_("Stop"), actions.ASK_TO_STOP_VOTING(match.id)),
    )


def _add_position(_: Speaker, panel: Panel, match: Match, theme: str, board: int | None) -> None:
    boards.add_position(
        _,
        panel,
        match.position,
        [theme],
        picked=board,
        ended=not (match.is_running or match.position.outcome),
        previous=games.answered_move(match),
        tally=match.poll.tally if match.poll else (),
    )


# Translators: One line of small print on a phone. {when} is such as "in 20 seconds". At most 40 characters.
def _standing(_: Speaker, match: Match) -> str:
    if not (match.poll and match.poll.tally and match.deadline):
        return _("The first vote starts the clock.")
    return _("Voting closes {when}.", when=words.relative(match.deadline))


def receipt(_: Speaker, ballot: Ballot) -> Panel:
    return Panel().text(_own_vote(_, ballot))


def _own_vote(_: Speaker, ballot: Ballot) -> str:
    if ballot.is_late:
        return _("That vote had closed, so your tap did not count.")
    if ballot.own:
        names = {"board_name": board_name(ballot.own.board), "cell_name": cell_name(ballot.own.cell)}
        return _("Your vote: {board_name}, {cell_name}. Another tap changes it.", **names)
    return _("You have not voted on this move.")


def ballot_panel(_: Speaker, ballot: Ballot, theme: str, picked: int | None = None) -> Panel:
    """A free move takes two taps, and here one person's first does not change everyone's pad."""
    match = ballot.match
    if not match.is_running:
        return prompts.closing(_, results.result(_, match))
    panel = Panel(colour=words.SIDE_COLOURS[match.position.turn])
    board = boards.board_in_play(match.position, None if ballot.is_late else picked)
    _add_position(_, panel, match, theme, board)
    panel.text(_own_vote(_, ballot), small(games.which_board(_, board)))
    key = match.id, match.revision
    pick, vote = partial(actions.PICK_ON_BALLOT, *key), partial(actions.VOTE_ON_BALLOT, *key)
    boards.add_pad(panel, match.position, board, pick, vote, enabled=not match.ai_to_move)
    return panel.row(
        button(_("Back"), pick(0), disabled=not boards.can_go_back(match.position, board)),
        button(_("Refresh"), actions.OPEN_BALLOT(match.id)),
    )
