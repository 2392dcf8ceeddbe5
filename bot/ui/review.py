"""A game's review: the overview, and each move by itself."""

from discord import ButtonStyle

from bot.i18n import N_, Speaker
from bot.model.people import TEXT_THEME
from bot.ui import actions, words
from bot.ui import board as boards
from bot.ui.panel import Panel, button, menu, small
from rendering import render_chances
from uttt import Game, Side
from uttt_ai.coach import Grade, JudgedMove, Review

BAR_LENGTH = 12
_GRADES = {
    Grade.INACCURACY: N_("an inaccuracy"),
    Grade.MISTAKE: N_("a mistake"),
    Grade.BLUNDER: N_("a blunder"),
}


def progress(_: Speaker, fraction: float) -> Panel:
    filled = round(fraction * BAR_LENGTH)
    bar = "▰" * filled + "▱" * (BAR_LENGTH - filled)
    return Panel().text(_("Reviewing the game… {percent}%", percent=round(100 * fraction)), bar)


def overview(_: Speaker, game: Game, review: Review, theme: str) -> Panel:
    positions = game.positions()
    x, o = ("–" if review.accuracy[side] is None else f"{review.accuracy[side]:.0f}%" for side in Side)
    panel = Panel(colour=words.BLUE).text(
        "### " + _("Review"),
        *words.rules_notes(_, str(game.rules)),
        _("**Accuracy:** X {x}, O {o}", x=x, o=o),
    )
    if theme != TEXT_THEME:
        graph = render_chances(
            review.chances, proven=review.proven, marked=review.turning_points, theme=theme
        )
        every_fifth = ", ".join(f"{chance:.0%}" for chance in review.chances[::5])
        panel.picture(
            "chances.png", graph, _("X's winning chances, every five moves: {chances}.", chances=every_fifth)
        )
        panel.text(
            small(_("Winning chances, with X above and O below. Hatched is proven; the rest is an estimate."))
        )
    if not review.turning_points:
        panel.text(_("No single move turned this game."))
    for number in review.turning_points:
        move = review.moves[number - 1]
        panel.text(*_judgement(_, move))
        if theme != TEXT_THEME:
            boards.add_position(_, panel, positions[number], [theme], ended=True, better=move.better)
    return panel.row(
        button(_("Step through"), actions.REVIEW_STEP(game, 1, ""), ButtonStyle.primary),
        *(
            button(_("Move {number}", number=number), actions.REVIEW_STEP(game, number, "turn"))
            for number in review.turning_points
        ),
    )


def step(_: Speaker, game: Game, review: Review, number: int, theme: str, levels: list[str]) -> Panel:
    """The position after move `number`; 0 is the start."""
    position, last = game.positions()[number], len(game.moves)
    move = review.moves[number - 1] if number else None
    panel = Panel(colour=words.BLUE).text("### " + _("Move {number} of {count}", number=number, count=last))
    boards.add_position(_, panel, position, [theme], better=move.better if move else None)
    panel.text(*(_judgement(_, move) if move else [_("The start.")]))
    jumps = (("⏮", 0), ("◀", number - 1), ("▶", number + 1), ("⏭", last))
    panel.row(
        *(
            button(
                sign, actions.REVIEW_STEP(game, to, str(tag)), disabled=to == number or not 0 <= to <= last
            )
            for tag, (sign, to) in enumerate(jumps)
        )
    )
    if position.outcome is None:
        options = [(name, words.level(_, name)) for name in levels]
        prompt = _("Play on as {side}, against…", side=position.turn)
        panel.row(menu(options, actions.PLAY_ON(game, number), prompt=prompt))
    return panel.row(button(_("Overview"), actions.REVIEW_OVERVIEW(game)))


def _judgement(_: Speaker, move: JudgedMove) -> list[str | None]:
    values = {"number": move.number, "side": move.side, "move": move.played}
    if move.grade in _GRADES:
        played = _(
            "**Move {number}: {side} played {move}, {grade}.**", grade=_(_GRADES[move.grade]), **values
        )
    else:
        played = _("**Move {number}: {side} played {move}.**", **values)
    before, after = _chance(_, move.before, move.before_proven), _chance(_, move.after, move.after_proven)
    return [
        f"{played} {_('Better was {move} (★).', move=move.better)}" if move.better else played,
        small(_("For {side}: {before} → {after}", side=move.side, before=before, after=after)),
    ]


def _chance(_: Speaker, chance: float, proven: bool) -> str:
    if not proven:
        return _("about {percent}%", percent=min(max(round(100 * chance), 1), 99))
    return _("a proven win") if chance > 0.5 else _("a proven loss") if chance < 0.5 else _("a proven draw")
