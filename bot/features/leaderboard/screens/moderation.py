"""A member's rated games, as a moderator sees them."""

from collections import Counter
from functools import partial

from discord import ButtonStyle

from bot.features.leaderboard import buttons
from bot.features.leaderboard.model.acts import Act, Ruling
from bot.features.leaderboard.model.ratings import RatedGame
from bot.features.leaderboard.screens.leaderboard import month_name
from bot.features.leaderboard.service.rulings import MemberGames, OpenedGame
from bot.features.leaderboard.service.titles import Consequences
from bot.i18n import N_, Speaker
from bot.model.clock import SECOND
from bot.model.match import Match
from bot.model.match_state import Unrated
from bot.model.past_game import PastGame
from bot.model.people import ERASED, mention
from bot.ui import board as boards
from bot.ui import words
from bot.ui.games import heading
from bot.ui.panel import Panel, button, menu, pager, small
from bot.ui.results import WHY_UNRATED, result, study_buttons

MAX_RULINGS = 5
_RULINGS = {
    Act.VOID: N_("{moderator} voided game {number}, {when}"),
    Act.RESTORE: N_("{moderator} restored game {number}, {when}"),
    Act.STOP: N_("{moderator} stopped game {number}, {when}"),
    Act.BAR: N_("{moderator} barred this player {when}"),
    Act.READMIT: N_("{moderator} readmitted this player {when}"),
}


def member_panel(_: Speaker, member: MemberGames) -> Panel:
    user_id, barred = member.user_id, member.user_id in member.barred
    lines, options = [], []
    for game in member.games:
        number, opponent_id, time, outcome = _summary(_, game, member)
        opponent = words.listed_name(_, member.names, opponent_id)
        against = _("**{outcome}** against {opponent}", outcome=outcome, opponent=opponent)
        lines.append(f"`#{number}` {against} · <t:{time // SECOND}:d>")
        name = (
            member.names[opponent_id].display_name
            if opponent_id in member.names
            else _.capital(_("a former player"))
        )
        options.append((str(number), f"#{number} · {outcome} · {name}"))
    panel = Panel(colour=words.BLUE).text(
        "### " + _("Rated games of {player}", player=mention(user_id)),
        _("This player is **barred**, so none of their games count.") if barred else None,
        *(lines or [_("No rated games in this server.")]),
        *_rulings(_, member.rulings),
    )
    if options:
        panel.row(menu(options, buttons.OPEN_MEMBER_GAME(user_id), prompt=_("Open a game…")))
    panel.row(*pager(_, member.page, member.pages, partial(buttons.MEMBER_GAMES, user_id)))
    # Translators: To bar is to shut someone out of the leaderboard, and to readmit undoes that.
    label, style = (_("Readmit…"), ButtonStyle.primary) if barred else (_("Bar…"), ButtonStyle.danger)
    return panel.row(button(label, buttons.ASK_TO_BAR(user_id, not barred), style))


def _summary(_: Speaker, game: Match | RatedGame, member: MemberGames) -> tuple[int, int, int, str]:
    """Return the game's number, the opponent, its time, and how it went for the member."""
    if isinstance(game, Match):
        return game.id, min(game.people - {member.user_id}), game.created_at, _("Running")
    opponent_id, scored = game.seen_by(member.user_id)
    outcome = (_("Lost"), _("Drawn"), _("Won"))[scored]
    if game.voided:
        outcome = _("{outcome} (voided)", outcome=outcome)
    elif opponent_id in member.barred:
        outcome = _("{outcome} (opponent barred)", outcome=outcome)
    return game.match_id, max(opponent_id, ERASED), game.ended_at, outcome


def _rulings(_: Speaker, rulings: list[Ruling]) -> list[str | None]:
    return [
        small(
            _(
                _RULINGS[each.act],
                moderator=words.person(_, each.moderator_id),
                number=f"#{each.match_id}",
                when=words.relative(each.made_at),
            )
        )
        for each in rulings[-MAX_RULINGS:]
    ]


def title_changes(_: Speaker, found: Consequences) -> list[str]:
    """Say beforehand what a ruling would do to titles."""

    def named(user_ids: list[int]) -> str:
        names = [words.person(_, each) for each in user_ids] or [_("nobody")]
        return names[0] if len(names) == 1 else words.together(_, names)  # one name keeps its other forms

    lines = [
        _(
            "👑 The title of {month} goes from {before} to {after}.",
            month=month_name(_, month),
            before=named(before),
            after=named(after),
        )
        for month, (before, after) in found.months.items()
    ]
    for user_id, count in Counter(found.withdrawn).items():
        lines.append(
            _.plural(
                "🏆 {player} loses {count} tournament title.",
                "🏆 {player} loses {count} tournament titles.",
                count,
                player=named([user_id]),
            )
        )
    for user_id, count in Counter(found.returned).items():
        lines.append(
            _.plural(
                "🏆 {player} gets {count} tournament title back.",
                "🏆 {player} gets {count} tournament titles back.",
                count,
                player=named([user_id]),
            )
        )
    return lines


def game_panel(_: Speaker, opened: OpenedGame, user_id: int) -> Panel:
    match, entry = opened.match, opened.entry
    panel = Panel(colour=words.GREY).text("### " + _("Game #{number}", number=match.id), heading(_, match))
    ended = not match.is_running and match.position.outcome is None
    boards.add_position(_, panel, match.position, [opened.theme], ended=ended)
    why = Unrated.BARRED if opened.barred else None if entry else match.unrated
    why = Unrated.VOIDED if entry and entry.voided else why
    panel.text(
        _("This game continues here: {link}", link=match.message.link)
        if match.is_running
        else result(_, match),
        _(WHY_UNRATED[why]) if why else _("It counts for the leaderboard.") if entry else None,
        small(_.plural("{count} move", "{count} moves", match.position.ply)),
        *_rulings(_, opened.rulings),
    )
    act = None
    if match.is_running:
        act = button(_("Stop…"), buttons.ASK_TO_STOP(user_id, match.id), ButtonStyle.danger)
    elif entry:
        label, style = (
            (_("Restore…"), ButtonStyle.primary) if entry.voided else (_("Void…"), ButtonStyle.danger)
        )
        act = button(label, buttons.ASK_TO_VOID(user_id, match.id, not entry.voided), style)
        panel.row(*study_buttons(_, PastGame.of(match)))
    return panel.row(button(_("Back"), buttons.MEMBER_GAMES(user_id, 1)), act)
