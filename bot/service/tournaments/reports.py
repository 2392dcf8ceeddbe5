"""What anyone may look up about a tournament, while it runs and for good."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from bot.jobs import in_thread
from bot.model.crosstable import Pairing, Standing
from bot.model.match import Match
from bot.model.people import NO_SERVER
from bot.model.tournament import Stage, Tournament
from bot.service import items, sheets
from bot.service.context import Request
from bot.service.sheets import Names, Rows
from bot.service.tournaments import access, entries
from bot.storage.columns import Row


@dataclass(frozen=True)
class Report:
    tournament: Tournament
    names: Names
    user_id: int  # who asks
    match: Match | None  # their running game
    has_moved_on: bool = False  # it has started, or their game has, since the clicked button was drawn


async def report(request: Request, tournament_id: int) -> Report:
    async with request.db.read() as tx:
        tournament = await items.load(tx, request, Tournament, tournament_id)
        names = await tx.people.names(tournament.server_id or NO_SERVER, tournament.involved)
        own = await entries.running_game(tx, tournament, request.user_id)
        first = await tx.matches.get(
            next((each.match_id for each in tournament.pairings if each.match_id), 0)
        )
    began = max((match.created_at for match in (first, own) if match), default=0)
    return Report(
        tournament, names, request.user_id, own, began > (request.drawn_at or began) + items.CLOCK_ERROR
    )


async def to_leave(request: Request, tournament_id: int) -> Report:
    found = await report(request, tournament_id)
    access.require_active(found.tournament)
    access.own_entry(request, found.tournament)
    return found


async def files(request: Request, tournament_id: int, locale: str) -> dict[str, bytes]:
    found = await report(request, tournament_id)
    async with request.db.read() as tx:
        games = await tx.matches.rows_of_tournament(found.tournament.server_id, tournament_id)
    listed = {"results": _results(found), "games": _games(found, games)}
    listed |= {"acts": _acts(found)} if found.tournament.acts else {}
    return {
        f"tournament-{tournament_id}-{name}.csv": await in_thread(sheets.as_csv, rows, locale)
        for name, rows in listed.items()
    }


def _results(found: Report) -> Rows:
    tournament = found.tournament
    points = tournament.format.scores_points
    scores = ("points", "tie_break") if points else ("round",)
    yield ["place", "name", "id", *scores, "won", "drawn", "lost", "status"]
    for row in tournament.standings():
        user_id = row.entrant.user_id
        yield (
            *(row.place, *sheets.person(user_id, found.names)),
            *(
                (Decimal(f"{row.score / 2:g}"), Decimal(f"{row.tie_break:g}"))
                if points
                else (min(row.score, tournament.rounds),)
            ),
            *(row.wins, row.draws, row.losses),
            _status(tournament, row),
        )


def _status(tournament: Tournament, row: Standing) -> str:
    if row.place == 1 and tournament.stage is Stage.FINISHED:
        return "title withdrawn" if row.entrant.title_withdrawn else "winner"
    return "left" if row.entrant.withdrawn else "gave up place" if row.entrant.unplaced else ""


def _acts(found: Report) -> Rows:
    yield ["time_utc", "by_name", "by_id", "act", "player_name", "player_id"]
    for act in found.tournament.acts:
        player = ("", "") if act.user_id is None else sheets.person(act.user_id, found.names)
        yield sheets.as_time(act.made_at), *sheets.person(act.by_id, found.names), act.kind, *player


def _games(found: Report, games: list[Row]) -> Rows:
    tournament, by_id = found.tournament, {game["id"]: game for game in games}

    def person(user_id: int | None) -> tuple[str, str]:
        return ("", "") if user_id is None else sheets.person(user_id, found.names)

    yield ["round", "game", "x_name", "x_id", "o_name", "o_id", "winner", "how", "moves"]
    for pairing in tournament.pairings:
        number = pairing.round if tournament.format.has_rounds else None
        x, o = (None if i is None else tournament.entrants[i].user_id for i in (pairing.x, pairing.o))
        for game in _replayed(pairing, {x, o}, games):
            players = *person(game["x_id"]), *person(game["o_id"])
            yield number, game["id"], *players, "draw", game["reason"], sheets.as_text(game["moves"])
        if pairing.seated:
            last = by_id.get(pairing.match_id, {})
            how = "bye" if pairing.is_bye else "forfeit" if pairing.is_forfeit else last.get("reason")
            moves = sheets.as_text(last.get("moves", ""))
            yield number, pairing.match_id, *person(x), *person(o), _winner(pairing, last), how, moves


def _replayed(pairing: Pairing, people: set[int | None], games: list[Row]) -> Iterator[Row]:
    """Yield the drawn games that came before a knockout pairing's last one."""
    for game in games if pairing.draws else ():
        drawn = game["winner"] is None and game["reason"] not in (None, "called_off", "no_show")
        if drawn and game["id"] != pairing.match_id and {game["x_id"], game["o_id"]} == people:
            yield game


def _winner(pairing: Pairing, game: Row) -> str:
    if pairing.was_played and game and game["winner"] is None:
        return "draw"  # even in a knockout's deciding game, from which O advances
    if pairing.winner is not None and not pairing.is_bye:
        return "X" if pairing.winner == pairing.x else "O"
    return "draw" if pairing.half_points == [1, 1] else ""
