"""A tournament's message: its sign-up, then its standings."""

from discord import ButtonStyle

from bot.i18n import Speaker, speaker
from bot.model.people import Person
from bot.model.tournament import Stage, Tournament
from bot.ui import actions, words
from bot.ui.board import ALT_TEXT_LIMIT
from bot.ui.panel import Panel, button, small
from rendering import can_draw, render_table


def tournament_panel(tournament: Tournament, names: dict[int, Person]) -> Panel:
    _ = speaker(tournament.message.language)
    panel = Panel(colour=words.ORANGE if tournament.active else words.GREY)
    panel.text(
        "### " + _("Tournament: {format}", format=_(tournament.format.name)),
        small(
            _("Organised by {organiser}", organiser=words.person(_, tournament.organiser_id)),
            _("Rated") if tournament.rules == "standard" else _("Casual"),
            words.clock(_, tournament.clock),
        ),
        *words.rules_notes(_, tournament.rules),
    )
    if tournament.stage is Stage.SIGN_UP:
        _add_sign_up(_, panel, tournament)
    elif tournament.round:
        _add_standings(_, panel, tournament, names)
    if tournament.stage is Stage.CANCELLED:
        panel.text(_("This tournament was cancelled."))
    if tournament.stage is Stage.RUNNING:
        leave = button(_("Leave"), actions.ASK_TO_LEAVE_TOURNAMENT(tournament.id))
        panel.row(leave, button(_("Cancel"), actions.ASK_TO_CANCEL_TOURNAMENT(tournament.id)))
    return panel


def _add_sign_up(_: Speaker, panel: Panel, tournament: Tournament) -> None:
    entrants = [words.person(_, entrant.user_id) for entrant in tournament.entrants]
    panel.text(
        _(tournament.format.description),
        _.plural(
            "**{count} player:** {names}",
            "**{count} players:** {names}",
            len(entrants),
            names=", ".join(entrants),
        )
        if entrants
        else _("Nobody has joined yet."),
        small(
            _(
                "The organiser starts it. Otherwise it lapses {when}.",
                when=words.relative(tournament.deadline or 0),
            )
        ),
    )
    panel.row(
        button(_("Join"), actions.JOIN_TOURNAMENT(tournament.id), ButtonStyle.success),
        button(_("Leave"), actions.LEAVE_SIGN_UP(tournament.id)),
        button(_("Start"), actions.START_TOURNAMENT(tournament.id), ButtonStyle.primary),
        button(_("Cancel"), actions.ASK_TO_CANCEL_TOURNAMENT(tournament.id)),
    )


def _add_standings(_: Speaker, panel: Panel, tournament: Tournament, names: dict[int, Person]) -> None:
    table, rounds, points = tournament.standings(), tournament.rounds, tournament.format.scores_points
    progress = _("Round {number} of {count}", number=tournament.round, count=rounds)
    title = _("Final standings") if tournament.stage is Stage.FINISHED else progress
    headers = ["#", _("Player"), _("Won"), _("Drawn"), _("Lost"), _("Points") if points else _("Round")]
    rows = [
        [
            str(row.place),
            _drawable_name(_, names.get(row.user_id)),
            *map(str, (row.wins, row.draws, row.losses)),
            words.score(row.score) if points else str(min(row.score, rounds)),
        ]
        for row in table
    ]
    alt_text = "; ".join([title, *(f"{row[0]}. {row[1]}, {headers[-1]} {row[-1]}" for row in rows)])
    panel.picture("standings.png", render_table(title, headers, rows), alt_text[:ALT_TEXT_LIMIT])
    if tournament.stage is Stage.FINISHED:
        winners = ", ".join(words.person(_, row.user_id) for row in table if row.place == 1)
        panel.text(_("🏆 **First place: {winners}**", winners=winners))
    elif tournament.stage is Stage.RUNNING:
        panel.text(f"**{progress}**", *_this_round(_, tournament), small(_("`/games` finds your game.")))


def _this_round(_: Speaker, tournament: Tournament) -> list[str]:
    lines = []
    for pairing in tournament.current:
        seated = [index for index in (pairing.x, pairing.o) if index is not None]
        people = [words.person(_, tournament.entrants[index].user_id) for index in seated]
        if len(people) == 2:
            middle = "–".join(map(words.score, pairing.half_points)) if pairing.half_points else "⏳"
            lines.append(f"{people[0]} {middle} {people[1]}")
        elif people:
            lines.append(_("{player} has a bye.", player=people[0]))
    return lines


def _drawable_name(_: Speaker, person: Person | None) -> str:
    if person is None:
        return _("A former player")
    return person.display_name if can_draw(person.display_name) else person.username
