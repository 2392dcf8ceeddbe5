"""The analysis board, and a position that was shared from it."""

from collections.abc import Callable
from functools import partial

from discord import ButtonStyle

from bot.features.coach import buttons
from bot.features.coach.screens import judgements, records
from bot.features.coach.screens.history import result_line
from bot.features.coach.service.analysis import up_to, with_move
from bot.i18n import Speaker
from bot.model.past_game import PastGame
from bot.model.people import DEFAULT_THEME, Person
from bot.ui import board as boards
from bot.ui import numbers, words
from bot.ui.panel import Panel, button, menu, small
from rendering import RANKS
from uttt import Game, format_moves
from uttt.record import Record
from uttt_ai.coach import Candidate

LINE_LENGTH = 3  # moves after the first, which is as many as fit a phone's line


def board(
    _: Speaker,
    game: Game,
    ply: int,
    best: list[Candidate],
    theme: str,
    levels: list[str],
    *,
    picked: int | None,
    given: Record | None,
) -> Panel:
    """The position after `ply` of the game's moves."""
    so_far = up_to(game, ply)
    position, ranked = so_far.position, dict(zip(RANKS, best, strict=False))
    panel = Panel(colour=words.GREY if position.outcome else words.SIDE_COLOURS[position.turn]).text(
        "### " + _("Analysis"),
        small(
            _("Move {number} of {count}", number=numbers.in_text(ply), count=len(game.moves))
            if game.moves
            else None
        ),
        *words.rules_notes(_, str(game.rules)),
        *records.notes(_, given),
    )
    in_play = boards.board_in_play(position, picked)
    boards.add_position(_, panel, position, [theme], picked=in_play, ranked=[each.move for each in best])
    if position.outcome:
        panel.text(result_line(_, PastGame(so_far), None))
    else:
        panel.text(
            boards.to_play(_, position.turn, in_play),
            *(_line(_, rank, candidate) for rank, candidate in ranked.items()),
            small(_("The best moves, with the chances for {side}.", side=position.turn)),
        )
    pick = partial(buttons.ANALYSIS_BOARD, game, ply)
    boards.add_pad(panel, position, in_play, pick, partial(buttons.ANALYSIS_MOVE, game, ply))
    # Every button is always there, so that none moves under the finger.
    lines = {rank: with_move(game, ply, candidate.move) for rank, candidate in ranked.items()}
    panel.row(
        *(
            button(
                rank, buttons.ANALYSIS_STEP(lines.get(rank, game), ply + 1, rank), disabled=rank not in lines
            )
            for rank in RANKS
        ),
        button(_("Back"), pick(0), disabled=not boards.can_go_back(position, in_play)),
    )
    add_steps(panel, ply, len(game.moves), partial(buttons.ANALYSIS_STEP, game))
    add_opponents(_, panel, game, ply, levels)
    return panel.row(button(_("Share"), buttons.SHARE_POSITION(so_far)))


# Translators: {line} is the moves that follow, such as 51 15 52.
def _line(_: Speaker, rank: str, candidate: Candidate) -> str:
    line = format_moves(candidate.line[1 : 1 + LINE_LENGTH])
    chance = judgements.chance(_, candidate.chance, candidate.proven)
    then = f" · {_('then {line}', line=line)}" if line else ""
    return f"**{words.labelled(_, rank, candidate.move)}** · {chance}{then}"


def add_steps(panel: Panel, ply: int, last: int, go_to: Callable[[int, str], str]) -> None:
    """Add the buttons for the start, a move back, a move on, and the end."""
    jumps = enumerate((("⏮", 0), ("◀", ply - 1), ("▶", ply + 1), ("⏭", last)))
    panel.row(
        *(
            button(sign, go_to(to, str(tag)), disabled=to == ply or not 0 <= to <= last)
            for tag, (sign, to) in jumps
        )
    )


def add_opponents(_: Speaker, panel: Panel, game: Game, ply: int, levels: list[str]) -> None:
    """Add the menu for playing the AI after `ply` of the game's moves."""
    position, options = game.positions()[ply], [(name, words.level(_, name)) for name in levels]
    choice = menu(options, buttons.PLAY_ON(game, ply), prompt=_("Play the AI as {side}…", side=position.turn))
    choice.disabled = position.outcome is not None
    panel.row(choice)


def shared(_: Speaker, game: Game, sharer: Person, theme: str) -> Panel:
    """It shows no best moves, so that it can be set as a question."""
    position = game.position
    panel = Panel(colour=words.BLUE).text(
        _("{player} shares a position.", player=words.person(_, sharer.user_id, sharer.display_name)),
        *words.rules_notes(_, str(game.rules)),
    )
    boards.add_position(_, panel, position, [theme, DEFAULT_THEME])
    to_move = _("**{side} to move.**", side=position.turn)
    panel.text(result_line(_, PastGame(game), None) if position.outcome else to_move)
    return panel.row(button(_("Explore"), buttons.OPEN_ANALYSIS(game, len(game.moves)), ButtonStyle.primary))
