"""The message of a stored match or tournament, and the short notes around it."""

from bot.i18n import Speaker, speaker
from bot.model.item import Item
from bot.model.match import Match
from bot.model.match_state import Status
from bot.model.people import Person
from bot.ui import actions, games, limits, words
from bot.ui.challenges import challenge_panel
from bot.ui.panel import Panel, button
from bot.ui.votes import voting_panel
from uttt import Side


def match_panel(match: Match, picked: int | None, now: int, rated_score: dict[Side, int] | None) -> Panel:
    _ = speaker(match.message.language)
    if match.status in (Status.INVITED, Status.UNPLAYED):
        return challenge_panel(_, match, rated_score)
    if match.poll:
        return voting_panel(_, match)
    if match.message.wants_thread:
        opening = Panel(colour=words.GREY).text(games.heading(_, match), _("Opening a thread…"))
        return opening.row(button(_("Resign"), actions.ASK_TO_RESIGN(match.id)))
    return games.game_panel(_, match, picked, now, rated_score)


def moved_panel(item: Item, link: str) -> Panel:
    """Return what replaces a tournament's earlier message, or the one that a game's thread hangs from."""
    _ = speaker(item.message.language)
    if not isinstance(item, Match):
        return Panel().text(_("This tournament continues here: {link}", link=link))
    started = item.status in (Status.RUNNING, Status.FINISHED)
    return Panel().text(
        games.heading(_, item) if started else None,
        _("This game continues here: {link}", link=link),
    )


def thread_name(match: Match, people: dict[int, Person]) -> str:
    _ = speaker(match.message.language)
    names = " – ".join(sorted(person.display_name for person in people.values()))
    return limits.shortened(_("Game {number}: {names}", number=match.id, names=names), limits.THREAD_NAME)


def hidden_game_panel(_: Speaker) -> Panel:
    return Panel().text(
        _(
            "Only you can see my messages here, because this server limits outside apps. "
            "Play your friend in a DM, or use `/play` for the AI or for both sides on one device."
        )
    )
