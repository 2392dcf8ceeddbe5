"""Which games anyone may look at."""

from typing import NamedTuple

from bot.errors import PlayerError
from bot.model.match import Match
from bot.model.paging import paged
from bot.service import items
from bot.service.context import Request
from bot.service.tournaments import reports

PAGE_SIZE = 25  # the most that a menu holds


class Page(NamedTuple):
    report: reports.Report
    games: list[Match]
    number: int
    pages: int


async def page_of_games(request: Request, tournament_id: int, wanted: int) -> Page:
    """They are not taken from the pairings, which forget a game that was replayed."""
    report = await reports.report(request, tournament_id)
    async with request.db.read() as tx:
        ids = await tx.matches.ids_to_watch(report.tournament.server_id, tournament_id)
        number, pages, shown = paged(len(ids), PAGE_SIZE, wanted)
        games = await tx.matches.with_ids(ids[shown])
    return Page(report, games, number, pages)


async def game(request: Request, match_id: int) -> Match:
    match = await items.read(request, Match, match_id)
    if match.tournament_id is None or not items.belongs(request, match):
        raise PlayerError("That game is no longer stored. Start a new one with `/play` or `/challenge`.")
    return match
