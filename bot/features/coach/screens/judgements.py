"""What the coach thinks of a move, in words for one reader."""

from bot.features.coach.service.review import Story
from bot.i18n import N_, Speaker
from bot.model.grid import board_name
from bot.model.match import Match
from bot.model.match_state import Kind
from bot.ui import words
from bot.ui.panel import small
from uttt import Side
from uttt_ai.coach import Grade, Harm, JudgedMove

_PLAYED = {  # as said to the one who played it, and to anyone else
    Grade.INACCURACY: (N_("You played {move}, an inaccuracy."), N_("{player} played {move}, an inaccuracy.")),
    Grade.MISTAKE: (N_("You played {move}, a mistake."), N_("{player} played {move}, a mistake.")),
    Grade.BLUNDER: (N_("You played {move}, a blunder."), N_("{player} played {move}, a blunder.")),
    Grade.GOOD: (N_("You played {move}."), N_("{player} played {move}.")),
}
# Translators: "It" is a bad move. {reply} is the best answer to it, as two digits, which need not have been
# played.
_HARMS = {
    Harm.LOST_AT_ONCE: N_("It lost the game on the spot."),
    Harm.DRAWN_AT_ONCE: N_("It ended the game in a draw."),
    Harm.LOSES_GAME: N_("{opponent} could then win the game with {reply}, on the {board_name}."),
    Harm.FORCED_LOSS: N_("{opponent} could then force a win, starting with {reply} on the {board_name}."),
    Harm.MISSED_WIN: N_("It gave up a forced win, and {opponent} could then hold a draw with {reply}."),
    Harm.LOSES_BOARD: N_("{opponent} could then win the {board_name} with {reply}."),
    Harm.MISSED_BOARD: N_("It passed up the chance to win a board, and {opponent} could then play {reply}."),
    Harm.CORNERED: N_(
        "{opponent} could then play {reply}, after which every move gives up a board or a free move."
    ),
    Harm.BLOCKED: N_("{opponent} could then block a line on the {board_name} with {reply}."),
    Harm.THREAT: N_("{opponent} could then threaten to win the {board_name} with {reply}."),
    Harm.STRONG_REPLY: N_("It let {opponent} play on the {board_name}, where {reply} is the best answer."),
}
# Translators: "It" is a bad move by the reader's opponent. {reply} is the best answer to it, as two
# digits, which need not have been played.
_GIFTS = _HARMS | {
    Harm.LOSES_GAME: N_("You could then win the game with {reply}, on the {board_name}."),
    Harm.FORCED_LOSS: N_("You could then force a win, starting with {reply} on the {board_name}."),
    Harm.MISSED_WIN: N_("It gave up a forced win, and you could then hold a draw with {reply}."),
    Harm.LOSES_BOARD: N_("You could then win the {board_name} with {reply}."),
    Harm.MISSED_BOARD: N_("It passed up the chance to win a board, and you could then play {reply}."),
    Harm.CORNERED: N_("You could then play {reply}, after which every move gives up a board or a free move."),
    Harm.BLOCKED: N_("You could then block a line on the {board_name} with {reply}."),
    Harm.THREAT: N_("You could then threaten to win the {board_name} with {reply}."),
    Harm.STRONG_REPLY: N_("It let you play on the {board_name}, where {reply} is the best answer."),
}


def name(_: Speaker, match: Match | None, side: Side) -> str:
    """A player within a sentence. Without names, the picture beside it shows who X and O are."""
    return side if match is None or match.kind is Kind.SOLO else words.player(_, match, side)


def played(_: Speaker, story: Story, move: JudgedMove) -> str:
    to_player, to_others = _PLAYED[move.grade]
    template = to_player if move.side is story.reader else to_others
    return _(template, player=name(_, story.match, move.side), move=move.played)


def harm(_: Speaker, story: Story, move: JudgedMove) -> str:
    """What a bad move allowed."""
    other = move.side.other
    opponent, board = name(_, story.match, other), move.reply and board_name(move.reply.board)
    if other is story.reader:
        template, free_move = _GIFTS[move.harm], _("It gave you a free move.")
    else:
        template, free_move = _HARMS[move.harm], _("It gave {opponent} a free move.", opponent=opponent)
    allowed = _(template, opponent=opponent, reply=move.reply, board_name=board)
    return f"{free_move} {allowed}" if move.gives_free_move else allowed


# Translators: {chances} is one chance of winning, or two with an arrow between them.
def chances(_: Speaker, move: JudgedMove, *, is_own: bool, player: str = "") -> str | None:
    before, after = chance(_, move.before, move.before_proven), chance(_, move.after, move.after_proven)
    change = after if before == after else f"{before} → {after}"
    if is_own:
        return small(_("Your chances: {chances}", chances=change))
    return small(_("For {player}: {chances}", player=player, chances=change))


# Translators: A chance of winning. It stands by itself, as in "about 60% → a proven loss".
def chance(_: Speaker, chance: float, proven: bool) -> str:
    if not proven:
        return _("about {percent}%", percent=min(max(round(100 * chance), 1), 99))
    return _("a proven win") if chance > 0.5 else _("a proven loss") if chance < 0.5 else _("a proven draw")
