"""A player's figures."""

from collections import Counter

from bot.features.leaderboard import buttons
from bot.features.leaderboard.model.ratings import ALL_TIME
from bot.features.leaderboard.screens.leaderboard import leaderboard_button, month_name
from bot.features.leaderboard.service.stats import Record, Standing, Stats
from bot.i18n import Speaker
from bot.model import elo
from bot.model.people import ERASED, TEXT_THEME
from bot.service.context import Request
from bot.settings import ADAPTIVE
from bot.ui import words
from bot.ui.panel import Panel, button, home_button, small
from bot.ui.words import points
from rendering import render_ratings

MAX_RIVALS = 5
MAX_MONTHS = 6


def stats_panel(_: Speaker, stats: Stats, asker: Request) -> Panel:
    panel, standing = Panel(colour=words.BLUE), stats.standing
    where = _("Games in this server") if standing else _("All your games, in every server and chat")
    panel.text(
        f"### {words.person(_, stats.user_id, stats.name)}",
        small(where),
        *_titles(_, stats.months_won, stats.tournaments_won),
    )
    if stats.record or stats.unrated or (standing and standing.barred):
        panel.text(*(_in_server(_, stats, standing) if standing else _everywhere(_, stats)))
    elif not stats.against_ai:
        panel.text(_("No finished games yet. Start one with `/play` or `/challenge`."))
    if standing and (history := standing.history) and stats.theme != TEXT_THEME:
        alt_text = _(
            "The rating after each game: lowest {low}, highest {high}, now {now}.",
            low=min(*history, round(elo.START)),
            high=max(*history, round(elo.START)),
            now=history[-1],
        )
        panel.picture("rating.png", render_ratings(history, theme=stats.theme, start=elo.START), alt_text)
    if stats.rivals:
        heading = _("**Head to head,** in rated games") if standing else _("**Head to head**")
        panel.text(heading, *_rivals(_, stats, asker.user_id))
    if stats.against_ai:
        lines = (
            words.labelled(_, words.level(_, level), _record(_, each))
            for level, each in stats.against_ai.items()
        )
        beaten = ", ".join(words.level(_, level) for level in stats.beaten)
        panel.text(
            _("**Against the AI**"),
            *lines,
            _("**Levels beaten:** {levels}", levels=beaten or _("none yet")),
            small(words.adaptive(_, stats.adaptive) if ADAPTIVE in stats.against_ai else None),
        )
    if standing:
        moderate = button(_("Moderate…"), buttons.MEMBER_GAMES(stats.user_id, 1))
        panel.row(leaderboard_button(_, ALL_TIME), moderate if asker.moderator else None, home_button(_))
    return panel if standing else panel.row(home_button(_))


def _titles(_: Speaker, months: list[str], won: int) -> list[str]:
    named = [month_name(_, month) for month in months[:MAX_MONTHS]]
    if len(months) > MAX_MONTHS:
        named.append(_.plural("and {count} more month", "and {count} more months", len(months) - MAX_MONTHS))
    lines = [_("👑 **Champion of the month:** {months}", months=", ".join(named))] if months else []
    if won:
        lines.append(
            _.plural("🏆 **Winner of** {count} tournament", "🏆 **Winner of** {count} tournaments", won)
        )
    return lines


def _everywhere(_: Speaker, stats: Stats) -> list[str | None]:
    return [_("**Against people:** {record}", record=_record(_, stats.record)), _streak(_, *stats.streak)]


def _in_server(_: Speaker, stats: Stats, standing: Standing) -> list[str | None]:
    lines = _rating(_, standing)
    if stats.record:
        lines += [_("**Rated:** {record}", record=_record(_, stats.record)), _streak(_, *stats.streak)]
    if stats.unrated:
        lines += [
            _("**Not rated:** {record}", record=_record(_, stats.unrated)),
            small(_("Games against people that were casual, too short, ruled out or before a reset")),
        ]
    return lines


def _rating(_: Speaker, standing: Standing) -> list[str | None]:
    if standing.barred:
        return [_("**Rating:** none, since a moderator has barred this player from the leaderboard")]
    if (ranked := standing.ranked) is None:
        return [_("**Rating:** none yet")]
    shown = points(ranked.rating.points)
    if standing.away:
        return [_("**Rating:** {points}, hidden while this player is away from this server", points=shown)]
    return [_("**Rating:** {points} · place {place}", points=shown, place=ranked.place)]


def _rivals(_: Speaker, stats: Stats, asker_id: int) -> list[str]:
    """Those who are not named get a line together, so that the lines add up to the record."""
    rivals = stats.rivals
    # The asker comes first: it is what they want to know about someone else.
    people = sorted(
        rivals.keys() - {ERASED}, key=lambda each: (each != asker_id, -rivals[each].total(), each)
    )
    lines = [(words.known_person(_, stats.names, each), rivals[each]) for each in people[:MAX_RIVALS]]
    if rest := people[MAX_RIVALS:]:
        together: Record = Counter()
        for each in rest:
            together.update(rivals[each])
        lines.append((_.plural("{count} other", "{count} others", len(rest)), together))
    if ERASED in rivals:
        lines.append((_("Former players"), rivals[ERASED]))
    return [words.labelled(_, name, _record(_, record)) for name, record in lines]


# Translators: Three numbers, so avoid words that must agree with them, as "won: {wins}" does.
def _record(_: Speaker, record: Record) -> str:
    return _("{wins} won, {draws} drawn, {losses} lost", wins=record[2], draws=record[1], losses=record[0])


# Translators: How many games in a row ended this way.
def _streak(_: Speaker, half_points: int, count: int) -> str:
    if half_points == 2:
        return _.plural("**Streak:** {count} win", "**Streak:** {count} wins", count)
    if half_points == 1:
        return _.plural("**Streak:** {count} draw", "**Streak:** {count} draws", count)
    return _.plural("**Streak:** {count} loss", "**Streak:** {count} losses", count)
