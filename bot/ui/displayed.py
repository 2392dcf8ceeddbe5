"""The message for a stored match or tournament, and the short notes around it."""

from bot.i18n import speaker
from bot.model.displayed import Displayed
from bot.model.match import Match, Status
from bot.model.people import Person, mention
from bot.model.tournament import Tournament
from bot.ui import game, words
from bot.ui.invitation import invitation_panel
from bot.ui.panel import Panel, button
from bot.ui.tournament import tournament_panel

THREAD_NAME_LIMIT = 100


def panel_for(item: Displayed, names: dict[int, Person], picked: int | None, now: int) -> Panel:
    _ = speaker(item.language)
    if isinstance(item, Tournament):
        return tournament_panel(_, item, names)
    assert isinstance(item, Match)
    if item.status in (Status.INVITED, Status.UNPLAYED):
        return invitation_panel(_, item)
    if item.wants_thread:
        opening = Panel(colour=words.GREY).text(game.heading(_, item), _("Opening a thread…"))
        return opening.row(button(_("Resign"), "resign", item.id))
    return game.game_panel(_, item, picked, now)


def signpost(item: Displayed, link: str) -> Panel:
    """What replaces a message that has been left behind."""
    _ = speaker(item.language)
    if isinstance(item, Match):
        started = item.status in (Status.RUNNING, Status.FINISHED)
        moved = _("This game continues here: {link}", link=link)
        return Panel().text(game.heading(_, item) if started else None, moved)
    return Panel().text(_("This tournament continues here: {link}", link=link))


def thread_name(match: Match, people: dict[int, Person]) -> str:
    _ = speaker(match.language)
    names = " – ".join(sorted(person.display_name for person in people.values()))
    return _("Game {number}: {names}", number=match.id, names=names)[:THREAD_NAME_LIMIT]


def turn_notice(match: Match) -> Panel:
    _ = speaker(match.language)
    values = {"player": mention(match.mover_id or 0), "link": match.link}
    if match.reminded and match.deadline:
        when = words.relative(match.deadline)
        line = _("{player}, your game ends {when} unless you move: {link}", when=when, **values)
    else:
        line = _("{player}, it is your move: {link}", **values)
    hint = _("If the board or its channel is gone, use `/board`. `/preferences` has your notices.")
    return Panel(addressees=[match.mover_id or 0]).text(line, f"-# {hint}")
