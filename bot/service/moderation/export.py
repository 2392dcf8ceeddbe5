"""A server's tables, rated games and rulings as CSV files."""

import asyncio
import csv
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

from bot.errors import PlayerError
from bot.model.clock import SECOND
from bot.model.leaderboard import ALL_TIME, Ranked, RatedGame, Tally
from bot.model.moderation import Ruling
from bot.model.people import Person
from bot.service.context import Request
from bot.service.people.settings import require_manager

GAMES_A_READ = 1000
Rows = Iterator[Iterable[object]]
Names = dict[int, Person]

_MONTHS = "jan|feb|mar|maa|mrt|apr|may|mei|jun|jul|aug|sep|oct|okt|nov|dec"
# A spreadsheet reads these as a formula, a number, a truth value or a date.
_NOT_TEXT = re.compile(rf"[\W\d]|(true|false|waar|onwaar)\s*$|({_MONTHS})[a-z]*\W*\d", re.IGNORECASE)
# Where semicolons separate the cells, a formula can also start after one.
_INNER_FORMULA = re.compile(r'(?<=[;\t\r\n])(?=[\s"]*[=+\-@])')


def as_text(text: str) -> str:
    """Mark with an apostrophe, as spreadsheets do, whatever one would not take for text."""
    return ("'" if _NOT_TEXT.match(text) else "") + _INNER_FORMULA.sub("'", text)


async def files(request: Request, most_bytes: int) -> dict[str, bytes]:
    """Return the files by name, or one archive of them if they are too large to upload."""
    server_id = require_manager(request)
    async with request.db.read() as tx:
        table: list[Ranked] = []
        for season in (ALL_TIME, *await tx.leaderboard.months(server_id)):
            ranking = await tx.leaderboard.ranking(server_id, season)
            table += await tx.leaderboard.page(ranking, 0, await tx.leaderboard.size(ranking))
        games: dict[int, RatedGame] = {}
        while more := await tx.ledger.of_server(server_id, next(reversed(games), 0), GAMES_A_READ):
            games |= more
        names, barred = await tx.people.all_names(server_id), await tx.ledger.barred(server_id)
        rulings = await tx.ledger.rulings(server_id)
    sheets = {
        "leaderboard.csv": _table(table, names),
        "games.csv": _games(games.values(), Tally(server_id, ALL_TIME), barred, names),
    } | ({"rulings.csv": _rulings(rulings, names)} if rulings else {})
    return await asyncio.to_thread(_pack, sheets, most_bytes)


def _pack(sheets: dict[str, Rows], most_bytes: int) -> dict[str, bytes]:
    written = {name: _csv(rows) for name, rows in sheets.items()}
    if sum(map(len, written.values())) <= most_bytes:
        return written
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in written.items():
            archive.writestr(name, content)
    if packed.tell() > most_bytes:
        raise PlayerError("This server has more games than Discord lets me upload. Ask my host for a copy.")
    return {"leaderboard.zip": packed.getvalue()}


def _csv(rows: Rows) -> bytes:
    csv.writer(text := StringIO()).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _table(table: list[Ranked], names: Names) -> Rows:
    yield ["season", "place", "name", "id", "rating", "provisional", "won", "drawn", "lost", "opponents"]
    for row in table:
        rating = row.rating
        yield (
            *(as_text(rating.season), row.place, *_person(rating.user_id, names), f"{rating.points:.2f}"),
            *("yes" if row.provisional else "no", rating.wins, rating.draws, rating.losses, rating.opponents),
        )


def _games(games: Iterable[RatedGame], tally: Tally, barred: set[int], names: Names) -> Rows:
    yield ["game", "ended_utc", "x_name", "x_id", "o_name", "o_id", "winner", "status", "x_change"]
    for game in games:
        status = "voided" if game.voided else "barred" if barred & {game.x_id, game.o_id} else "counted"
        change = f"{tally.add(game.x_id, game.o_id, game.half_points):.2f}" if status == "counted" else ""
        yield (
            *(game.match_id, _time(game.ended_at), *_person(game.x_id, names), *_person(game.o_id, names)),
            *(("O", "draw", "X")[game.half_points], status, change),
        )


def _rulings(rulings: list[Ruling], names: Names) -> Rows:
    yield ["time_utc", "moderator_name", "moderator_id", "act", "game", "member_name", "member_id"]
    for each in rulings:
        member = _person(each.user_id, names) if each.user_id else ("", "")
        yield _time(each.made_at), *_person(each.moderator_id, names), each.act, each.match_id, *member


def _person(user_id: int, names: Names) -> tuple[str, str]:
    """The id is text too, since a spreadsheet keeps only 15 digits of a number."""
    if user_id <= 0:
        return "A former player", ""
    return as_text(names[user_id].display_name) if user_id in names else "", as_text(str(user_id))


def _time(time: int) -> str:
    return f"{datetime.fromtimestamp(time // SECOND, UTC):%Y-%m-%d %H:%M:%S}"
