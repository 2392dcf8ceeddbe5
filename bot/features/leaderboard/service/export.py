"""A server's tables, rated games and rulings as CSV files."""

from collections.abc import Iterable
from decimal import Decimal
from io import BytesIO
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from bot.errors import PlayerError
from bot.features.leaderboard.model.acts import Ruling
from bot.features.leaderboard.model.ratings import ALL_TIME, RatedGame, Rating, Tally
from bot.features.leaderboard.queries import Champions, Ledger, Ratings
from bot.jobs import in_thread
from bot.service.context import Request
from bot.service.sheets import Names, Rows, as_csv, as_text, as_time, person

GAMES_A_READ = 1000


class _Line(NamedTuple):
    rating: Rating
    place: int | None  # someone who has left the server has none
    is_champion: bool


async def files(request: Request, most_bytes: int, locale: str) -> dict[str, bytes]:
    """Return the files by name, or one archive of them if they are too large to upload."""
    server_id = request.require_manager()
    async with request.db.read() as tx:
        table: list[_Line] = []
        for season in (ALL_TIME, *await Ratings(tx).months(server_id)):
            listed = await Ratings(tx).page(server_id, season, 0, await Ratings(tx).size(server_id, season))
            places = {row.rating.user_id: row.place for row in listed}
            champions = await Champions(tx).of_month(server_id, season)
            everyone = await Ratings(tx).ratings(server_id, season)
            everyone.sort(key=lambda rating: (-rating.points, rating.user_id))
            table += [_Line(each, places.get(each.user_id), each.user_id in champions) for each in everyone]
        games: dict[int, RatedGame] = {}
        while more := await Ledger(tx).of_server(server_id, next(reversed(games), 0), GAMES_A_READ):
            games |= more
        names, barred = await tx.people.all_names(server_id), await Ledger(tx).barred(server_id)
        rulings = await Ledger(tx).rulings(server_id)
    sheets = {
        "leaderboard.csv": _table(table, names),
        "games.csv": _games(games.values(), Tally(server_id, ALL_TIME), barred, names),
    } | ({"rulings.csv": _rulings(rulings, names)} if rulings else {})
    return await in_thread(_pack, sheets, most_bytes, locale)


def _pack(sheets: dict[str, Rows], most_bytes: int, locale: str) -> dict[str, bytes]:
    written = {name: as_csv(rows, locale) for name, rows in sheets.items()}
    if sum(map(len, written.values())) <= most_bytes:
        return written
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in written.items():
            archive.writestr(name, content)
    if packed.tell() > most_bytes:
        raise PlayerError("This server has more games than Discord lets me upload. Ask my host for a copy.")
    return {"leaderboard.zip": packed.getvalue()}


def _table(table: list[_Line], names: Names) -> Rows:
    yield ["season", "place", "name", "id", "rating", "won", "drawn", "lost", "left", "champion"]
    for rating, place, is_champion in table:
        yield (
            *(as_text(rating.season), place, *person(rating.user_id, names), Decimal(f"{rating.points:.2f}")),
            *(
                rating.wins,
                rating.draws,
                rating.losses,
                "no" if place else "yes",
                "yes" if is_champion else "no",
            ),
        )


def _games(games: Iterable[RatedGame], tally: Tally, barred: set[int], names: Names) -> Rows:
    yield ["game", "ended_utc", "x_name", "x_id", "o_name", "o_id", "winner", "status", "x_change"]
    for game in games:
        status = "voided" if game.voided else "barred" if barred & {game.x_id, game.o_id} else "counted"
        change = (
            Decimal(f"{tally.add(game.x_id, game.o_id, game.half_points):.2f}") if status == "counted" else ""
        )
        yield (
            *(game.match_id, as_time(game.ended_at), *person(game.x_id, names), *person(game.o_id, names)),
            *(("O", "draw", "X")[game.half_points], status, change),
        )


def _rulings(rulings: list[Ruling], names: Names) -> Rows:
    yield ["time_utc", "moderator_name", "moderator_id", "act", "game", "member_name", "member_id"]
    for each in rulings:
        member = person(each.user_id, names) if each.user_id is not None else ("", "")
        yield as_time(each.made_at), *person(each.moderator_id, names), each.act, each.match_id, *member
