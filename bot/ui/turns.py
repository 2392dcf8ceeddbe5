"""A game that waits for someone, away from its board: the news, the position, and keys to answer with.

Its buttons carry the revision, so they need no writer, and their message never becomes the board.
"""

from functools import partial
from typing import Any

from discord import ButtonStyle, ui

from bot.i18n import N_, Speaker
from bot.model.grid import board_name, cell_name
from bot.model.match import Match
from bot.model.match_state import Kind, OfferKind
from bot.model.people import mention
from bot.ui import actions, games, prompts, results, words
from bot.ui import board as boards
from bot.ui.panel import Panel, button, home_button, link_button, small
from uttt import Move


def turn_notice(_: Speaker, match: Match, user_id: int, channel_id: int | None, picked: int = 0) -> Panel:
    """It is plain content, with the news first, so that a push notification shows that."""
    panel = Panel(plain=True, stays_plain=True, addressees=[user_id])
    panel.text(headline(_, match, user_id))
    return _add_game(_, panel, match, user_id, channel_id, picked)


def headline(_: Speaker, match: Match, user_id: int) -> str:
    return " ".join([mention(user_id), *_news(_, match, user_id)])


def _title(_: Speaker, match: Match, user_id: int) -> str:
    return f"**{_('Against {opponent}', opponent=prompts.opponent(_, match, user_id))}**"


def private_turn(_: Speaker, match: Match, user_id: int, channel_id: int, picked: int = 0) -> Panel:
    panel = Panel(colour=words.SIDE_COLOURS[match.position.turn])
    panel.text(_title(_, match, user_id), *_news(_, match, user_id))
    return _add_game(_, panel, match, user_id, channel_id, picked)


def after_turn(
    _: Speaker, match: Match, user_id: int, act: Move | bool | None, waiting: Match | None
) -> Panel:
    """Say what came of `act`, a move or the answer to an offer, and offer the game that is `waiting`.

    That game's pad takes a tap of its own, or a second tap on this one's key could be a move in it.
    """
    if isinstance(act, Move):
        panel = Panel().text(prompts.you_played(_, match, user_id, act))
    else:
        done = None if act is None else _("You agreed.") if act else _("You declined.")
        moved_on = _("The game has moved on.") if act is None and match.is_running else None
        panel = Panel().text(_title(_, match, user_id), done, moved_on)
    if not match.is_running:
        panel.text(results.result(_, match))
    if waiting is None:
        return panel.text(_("No game waits for you now.")).row(home_button(_))
    panel.text(
        _("Your game against {opponent} waits for you.", opponent=prompts.opponent(_, waiting, user_id))
    )
    return panel.row(button(_("Next game"), actions.OPEN_TURN(waiting.id), ButtonStyle.primary))


def open_button(_: Speaker, match: Match, channel_id: int | None) -> ui.Button[Any]:
    """In the board's own channel, it brings the board to the bottom."""
    if channel_id == match.message.channel_id:
        return button(_("Open the game"), actions.SHOW_GAME(match.id))
    return link_button(_("Open the game"), match.message.link)


def offer_to(match: Match, user_id: int) -> OfferKind | None:
    offer = match.offer
    return offer.kind if offer and match.seats[offer.side.other].user_id == user_id else None


def refusal_to(_: Speaker, match: Match, user_id: int) -> str | None:
    refusal = match.refusal
    if not (refusal and refusal.by is not refusal.side and match.seats[refusal.side].user_id == user_id):
        return None
    if refusal.kind is OfferKind.DRAW:
        return _("{player} declined your offer of a draw.", player=words.player(_, match, refusal.by))
    return _("{player} declined your request to undo.", player=words.player(_, match, refusal.by))


def _news(_: Speaker, match: Match, user_id: int) -> list[str]:
    is_mover = match.mover_id == user_id
    sentences = [_last_move(_, match) if is_mover else None, refusal_to(_, match, user_id)]
    if offer_to(match, user_id):
        sentences.append(_offer(_, match))
    if is_mover and match.notice.reminded and match.deadline:
        is_lost = match.ai and match.is_under_way and not match.start_ply
        warning = (
            N_("You lose this game {when} unless you move.")
            if is_lost
            else N_("Your game ends {when} unless you move.")
        )
        sentences.append(_(warning, when=words.relative(match.deadline)))
    elif is_mover and (match.moves or match.was_granted_undo(match.position.turn)):
        sentences.append(_("It is your move."))
    return [each for each in sentences if each]


def _last_move(_: Speaker, match: Match) -> str | None:
    if match.kind is Kind.SOLO:
        return None
    opponent = words.player(_, match, match.position.turn.other)
    if match.was_granted_undo(match.position.turn):
        return _("{opponent} agreed to undo your move.", opponent=opponent)
    if last := match.position.last_move:
        return _(
            "{opponent} played {move}: {board_name}, {cell_name}.",
            opponent=opponent,
            move=last,
            board_name=board_name(last.board),
            cell_name=cell_name(last.cell),
        )
    if match.mover_id == match.challenger_id:
        return _("{opponent} has accepted, and you move first.", opponent=opponent)
    return _("You move first against {opponent}.", opponent=opponent)


def _offer(_: Speaker, match: Match) -> str:
    assert match.offer
    player = words.player(_, match, match.offer.side)
    if match.offer.kind is OfferKind.DRAW:
        return _("{player} offers a draw.", player=player)
    if match.offer.side is match.position.turn:
        return _("{player} asks to undo the last two moves, theirs and yours.", player=player)
    return _("{player} asks to undo their last move.", player=player)


def _add_game(
    _: Speaker, panel: Panel, match: Match, user_id: int, channel_id: int | None, picked: int
) -> Panel:
    """It has the same lines and rows whatever is `picked`, so that the pad stays where it is."""
    position, side, key = match.position, match.side_of(user_id), (match.id, match.revision)
    assert side
    board = boards.board_in_play(position, picked)
    if notes := [each for each in _small_print(_, match, user_id, board) if each]:
        panel.text(*notes)
    boards.add_position(_, panel, position, [match.seats[side].theme], picked=board)
    pick, play = partial(actions.PICK_FROM_NOTICE, *key), partial(actions.MOVE_FROM_NOTICE, *key)
    if side is position.turn:
        boards.add_pad(panel, position, board, pick, play)
    can_go_back = boards.can_go_back(position, board)
    panel.row(button(_("Back"), pick(0)) if can_go_back else open_button(_, match, channel_id))
    if kind := offer_to(match, user_id):  # it is away from the keys, since agreeing may end the game
        answer = partial(actions.ANSWER_FROM_NOTICE, match.id, match.offer_number)
        panel.row(
            button(_("Agree"), answer(True), ButtonStyle.success),
            button(_("No draw") if kind is OfferKind.DRAW else _("No undo"), answer(False)),
        )
    return panel


def _small_print(_: Speaker, match: Match, user_id: int, board: int | None) -> list[str | None]:
    """Even a game with no clock has a deadline."""
    position, is_mover = match.position, match.mover_id == user_id
    deadline = match.deadline if is_mover and match.clock.started_at and not match.notice.reminded else None
    return [
        *words.rules_notes(_, match.rules),
        small(
            _("Tournament") if match.tournament_id else None,
            _("You play {side}", side=match.side_of(user_id)),
            _("Time runs out {when}", when=words.relative(deadline)) if deadline else None,
        ),
        small(games.which_board(_, board) if is_mover and len(position.playable_boards) > 1 else None),
        small(_("Its channel is gone: use `/board` in another channel of that server"))
        if match.message.stranded
        else None,
    ]
