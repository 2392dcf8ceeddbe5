"""A sign-up's title and start, and whether it repeats."""

from datetime import tzinfo

from bot.errors import PlayerError
from bot.model.clock import DAY
from bot.model.text import title_from
from bot.model.tournament import Tournament
from bot.model.weekly import zone_named
from bot.service import announcements
from bot.service.context import Request
from bot.service.tournaments import access

LONGEST_TITLE = 60
FURTHEST_START = 30 * DAY


async def zone_of(request: Request) -> tzinfo | None:
    async with request.db.read() as tx:
        name = (await tx.servers.get(request.origin.server_id)).time_zone
    return zone_named(name) if name else None


def checked_title(text: str | None) -> str | None:
    if len(title := title_from(text or "")) > LONGEST_TITLE:
        raise PlayerError.plural(
            "A title has at most {count} character.", "A title has at most {count} characters.", LONGEST_TITLE
        )
    return title or None


def require_start(starts_at: int | None, now: int) -> None:
    if starts_at is not None and not now < starts_at <= now + FURTHEST_START:
        raise PlayerError.plural(
            "The start has to be in the future, and within {count} day.",
            "The start has to be in the future, and within {count} days.",
            FURTHEST_START // DAY,
        )


async def edit(
    request: Request, tournament_id: int, title: str | None, starts_at: int | None, *, moved: bool
) -> Tournament:
    """Give a sign-up this title, and if it is `moved` this start. None leaves the title as it is."""
    async with access.changing(request, tournament_id) as (tx, tournament):
        access.require_organiser(request, tournament)
        access.require_sign_up(tournament)
        before = tournament.title, tournament.starts_at
        if title is not None:
            tournament.set_title(checked_title(title), request.now)
        if moved and starts_at != tournament.starts_at:
            require_start(starts_at, request.now)
            tournament.set_start(starts_at, request.now)
            await announcements.remind_in_time(tx, tournament, request.now)
        if before != (tournament.title, tournament.starts_at) and tournament.entrants:
            await announcements.tell_of_change(tx, tournament, request.now, request.user_id)
        await tx.tournaments.save(tournament)
        return tournament


async def set_weekly(request: Request, tournament_id: int, *, wanted: bool) -> None:
    """The organiser may stop it, but only a manager can have the bot post each week."""
    async with access.changing(request, tournament_id) as (tx, tournament):
        access.require_organiser(request, tournament)
        zone = (await tx.servers.get(tournament.server_id)).time_zone
        if wanted:
            access.require_sign_up(tournament)
            if not request.manager:
                raise PlayerError("Only someone who manages this server can make an event weekly.")
            if not (zone and tournament.starts_by_itself):
                raise PlayerError(
                    "A weekly event needs a start, and this server's time zone, "
                    "which you can set in `/settings`."
                )
        tournament.set_weekly(zone if wanted else None, request.now)
        await tx.tournaments.save(tournament)
