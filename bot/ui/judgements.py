"""What the coach thinks of a move, in words for one reader."""

from bot.i18n import N_, Speaker
from bot.model.grid import grid_name
from bot.model.match import Match
from bot.model.match_state import Kind
from bot.model.seat import Holder
from bot.service.learning.review import Story
from bot.ui import words
from bot.ui.panel import small
from uttt import Side
from uttt_ai.coach import Grade, Harm, JudgedMove

_GRADES = {
    Grade.INACCURACY: N_("an inaccuracy"),
    Grade.MISTAKE: N_("a mistake"),
    Grade.BLUNDER: N_("a blunder"),
}
_HARMS = {
    Harm.LOST_AT_ONCE: N_("It lost the game on the spot."),
    Harm.DRAWN_AT_ONCE: N_("It ended the game in a draw."),
    Harm.LOSES_GAME: N_("It let {opponent} win the game with {reply}, on the {board} board."),
    Harm.FORCED_LOSS: N_("It let {opponent} force a win, starting with {reply} on the {board} board."),
    Harm.MISSED_WIN: N_("It gave up a forced win, and let {opponent} hold a draw with {reply}."),
    Harm.LOSES_BOARD: N_("It let {opponent} win the {board} board with {reply}."),
    Harm.MISSED_BOARD: N_("It passed up the chance to win a board, and let {opponent} play {reply}."),
    Harm.CORNERED: N_(
        "It let {opponent} play {reply}, after which every move gives up a board or a free move."
    ),
    Harm.BLOCKED: N_("It let {opponent} block a line on the {board} board with {reply}."),
    Harm.THREAT: N_("It let {opponent} threaten to win the {board} board with {reply}."),
    Harm.STRONG_REPLY: N_("It let {opponent} play on the {board} board, where {reply} is the best answer."),
}


def name(_: Speaker, match: Match | None, side: Side) -> str:
    """A player within a sentence. Without names, the picture beside it shows who X and O are."""
    if match is None or match.kind is Kind.SOLO:
        return side
    return _("the AI") if match.seats[side].holder is Holder.AI else words.player(_, match, side)


def played(_: Speaker, story: Story, move: JudgedMove) -> str:
    values = {"player": words.capital(name(_, story.match, move.side)), "move": move.played}
    is_own = move.side is story.reader
    if move.grade not in _GRADES:
        return _("You played {move}.", **values) if is_own else _("{player} played {move}.", **values)
    values["grade"] = _(_GRADES[move.grade])
    if is_own:
        return _("You played {move}, {grade}.", **values)
    return _("{player} played {move}, {grade}.", **values)


def harm(_: Speaker, story: Story, move: JudgedMove) -> str:
    """What a bad move allowed."""
    other = move.side.other
    opponent = _("you") if other is story.reader else name(_, story.match, other)
    board = move.reply and grid_name(move.reply.board)
    allowed = _(_HARMS[move.harm], opponent=opponent, reply=move.reply, board=board)
    if not move.gives_free_move:
        return allowed
    return f"{_('It gave {opponent} a free move.', opponent=opponent)} {allowed}"


def chances(_: Speaker, move: JudgedMove, *, is_own: bool, player: str = "") -> str | None:
    before, after = chance(_, move.before, move.before_proven), chance(_, move.after, move.after_proven)
    if is_own:
        return small(_("Your chances: {before} → {after}", before=before, after=after))
    return small(_("For {player}: {before} → {after}", player=player, before=before, after=after))


def chance(_: Speaker, chance: float, proven: bool) -> str:
    if not proven:
        return _("about {percent}%", percent=min(max(round(100 * chance), 1), 99))
    return _("a proven win") if chance > 0.5 else _("a proven loss") if chance < 0.5 else _("a proven draw")
