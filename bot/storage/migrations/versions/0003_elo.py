"""Ratings become plain Elo, worked out again from a ledger of rated games. Months get champions.

The sums are repeated here, so that this upgrade gives the same numbers whatever the bot's code becomes.
"""

from collections import Counter, defaultdict
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

Row = dict[str, Any]
ERASED = 0
START, STAKE, SCALE = 1000.0, 20, 400
DAY = 86_400_000

# A reset cleared `points`, so this leaves out the games before one. A game keeps the result of at least one
# player, unless both were erased: then the game is gone too.
_RATED = sa.text("""
    SELECT match_id, m.ended_at, m.x_id, m.o_id, user_id, half_points
    FROM results r JOIN matches m ON m.id = r.match_id
    WHERE r.server_id = :server_id AND points IS NOT NULL ORDER BY r.id
""")


def upgrade() -> None:
    for table in ("ratings", "rivalries"):
        op.drop_table(table)
    tables = _create_tables()
    for side in "xo":
        op.add_column("matches", sa.Column(f"{side}_rating", sa.Double()))
        op.add_column("matches", sa.Column(f"{side}_place", sa.Integer()))
        op.add_column("matches", sa.Column(f"{side}_provisional", sa.Boolean()))
    op.add_column("matches", sa.Column("unrated", sa.String(16)))
    op.execute("""
        UPDATE matches SET unrated = 'too_short'
        WHERE rated AND status = 'finished' AND reason != 'called_off' AND x_change IS NULL
    """)
    # These changes were on the old scale.
    op.execute("UPDATE matches SET x_change = NULL, o_change = NULL WHERE x_change IS NOT NULL")

    def store(table: str, rows: list[Row], **shared: object) -> None:
        if rows:
            op.get_bind().execute(sa.insert(tables[table]), [row | shared for row in rows])

    servers = sa.text("SELECT DISTINCT server_id FROM results WHERE points IS NOT NULL")
    for server_id in op.get_bind().scalars(servers).all():
        games = _ledger(server_id)
        ratings, histories = _run_through(games)
        store("rated_games", games, server_id=server_id, voided=False)
        store("ratings", ratings, server_id=server_id)
        store("histories", histories, server_id=server_id)
        store("chores", _chores(games), server_id=server_id)
    store("titles", _tournament_titles())
    op.execute("ALTER TABLE results DROP COLUMN points")


def _ledger(server_id: int) -> list[Row]:
    games: dict[int, Row] = {}
    rows = op.get_bind().execute(_RATED, {"server_id": server_id})
    for match_id, ended_at, x_id, o_id, user_id, scored in rows:
        # Nothing tells one erased person from another, so each is a newcomer who played this one game.
        games[match_id] = {
            "match_id": match_id,
            "ended_at": ended_at,
            "month": datetime.fromtimestamp(ended_at / 1000, UTC).strftime("%Y-%m"),
            "x_id": -match_id if x_id == ERASED else x_id,
            "o_id": -match_id if o_id == ERASED else o_id,
            "half_points": scored if user_id == x_id else 2 - scored,
        }
    return list(games.values())


def _run_through(games: list[Row]) -> tuple[list[Row], list[Row]]:
    """Return the ratings of every season, and the histories."""
    history: dict[tuple[str, int], list[float]] = defaultdict(lambda: [START])
    scores: dict[tuple[str, int], Counter[int]] = defaultdict(Counter)
    met: dict[tuple[str, int], set[int]] = defaultdict(set)
    for game in games:
        for season in ("all", game["month"]):
            x, o, scored = (season, game["x_id"]), (season, game["o_id"]), game["half_points"]
            change = STAKE * (scored / 2 - 1 / (1 + 10 ** ((history[o][-1] - history[x][-1]) / SCALE)))
            for own, other, gained, half_points in ((x, o, change, scored), (o, x, -change, 2 - scored)):
                history[own].append(history[own][-1] + gained)
                scores[own][half_points] += 1
                met[own].add(other[1])
    ratings, histories = [], []
    for (season, user_id), score in scores.items():
        if user_id > 0:
            _, *points = history[season, user_id]
            record = {"wins": score[2], "draws": score[1], "losses": score[0], "games": len(points)}
            record["opponents"] = len(met[season, user_id])
            ratings.append({"season": season, "user_id": user_id, "points": points[-1], **record})
            if season == "all":
                histories.append({"user_id": user_id, "points": " ".join(str(round(p)) for p in points)})
    return ratings, histories


def _chores(games: list[Row]) -> list[Row]:
    """The bot will give each month its champion, and find out who has left."""
    due = {("check_members", "all"): max((game["ended_at"] for game in games), default=0) + DAY}
    for month in {game["month"] for game in games}:
        year, number = map(int, month.split("-"))
        end = datetime(year + number // 12, number % 12 + 1, 1, tzinfo=UTC)
        due["close_month", month] = int(end.timestamp()) * 1000
    return [
        {"task": task, "season": season, "due_at": due_at, "token": f"{task} {season}"}
        for (task, season), due_at in due.items()
    ]


def _tournament_titles() -> list[Row]:
    finished = sa.text("""
        SELECT id, server_id, format, entrants, pairings FROM tournaments
        WHERE stage = 'finished' AND server_id IS NOT NULL ORDER BY id
    """).columns(entrants=sa.JSON, pairings=sa.JSON)
    return [
        {"server_id": server_id, "tournament_id": tournament_id, "user_id": entrants[index]["user_id"]}
        for tournament_id, server_id, format_, entrants, pairings in op.get_bind().execute(finished)
        for index in _winners(format_, pairings)
        if not entrants[index]["withdrawn"] and entrants[index]["user_id"] != ERASED
    ]


def _winners(format_: str, pairings: list[Row]) -> list[int]:
    """A knockout goes to the winner of its final; a round robin by points, and then by Sonneborn-Berger."""
    sides = [
        (each[own], each[other], scored)
        for each in (pairings[-1:] if format_ == "knockout" else pairings)
        for (own, other), scored in zip((("x", "o"), ("o", "x")), each["half_points"], strict=True)
    ]
    if format_ == "knockout":
        return [own for own, _, scored in sides if scored]
    games = [side for side in sides if None not in side]
    points = {own: sum(scored for who, _, scored in games if who == own) for own, _, _ in games}
    rank = {
        own: (points[own], sum(scored * points[other] for who, other, scored in games if who == own))
        for own in points
    }
    return [own for own in rank if rank[own] == max(rank.values())]


def _create_tables() -> dict[str, sa.Table]:
    def keys(kind: Any, *names: str) -> list[sa.Column[Any]]:
        return [sa.Column(name, kind, primary_key=True, autoincrement=False) for name in names]

    def columns(kind: Any, *names: str, nullable: bool = False) -> list[sa.Column[Any]]:
        return [sa.Column(name, kind, nullable=nullable) for name in names]

    tables: dict[str, list[Any]] = {
        "ratings": [
            *keys(sa.BigInteger, "server_id"),
            *keys(sa.String, "season"),
            *keys(sa.BigInteger, "user_id"),
            *columns(sa.Double, "points"),
            *columns(sa.Integer, "wins", "draws", "losses", "games", "opponents"),
            sa.Index("ratings_rank", "server_id", "season", "points", "games", "opponents", "user_id"),
            sa.Index("ratings_user", "user_id"),
        ],
        "histories": [
            *keys(sa.BigInteger, "server_id", "user_id"),
            *columns(sa.String, "points"),
            sa.Index("histories_user", "user_id"),
        ],
        "rated_games": [
            sa.Column("id", sa.Integer, primary_key=True),
            *columns(sa.Integer, "match_id", "half_points"),
            *columns(sa.BigInteger, "server_id", "ended_at", "x_id", "o_id"),
            *columns(sa.String, "month"),
            *columns(sa.Boolean, "voided"),
            sa.Index("rated_games_once", "match_id", unique=True),
            sa.Index("rated_games_server", "server_id", "id"),
            sa.Index("rated_games_month", "server_id", "month", "id"),
            sa.Index("rated_games_x", "x_id", "server_id"),
            sa.Index("rated_games_o", "o_id", "server_id"),
        ],
        "bars": keys(sa.BigInteger, "server_id", "user_id"),
        "absences": [*keys(sa.BigInteger, "server_id", "user_id"), sa.Index("absences_user", "user_id")],
        "rulings": [
            sa.Column("id", sa.Integer, primary_key=True),
            *columns(sa.BigInteger, "server_id", "moderator_id", "made_at"),
            *columns(sa.String(16), "act"),
            *columns(sa.Integer, "match_id", nullable=True),
            *columns(sa.BigInteger, "user_id", nullable=True),
            sa.Index("rulings_server", "server_id"),
        ],
        "titles": [
            sa.Column("id", sa.Integer, primary_key=True),
            *columns(sa.BigInteger, "server_id", "user_id"),
            *columns(sa.String, "month", nullable=True),
            *columns(sa.Integer, "tournament_id", nullable=True),
            sa.Index("titles_server", "server_id", "month"),
            sa.Index("titles_user", "user_id", "server_id"),
        ],
        "honours": [
            *keys(sa.BigInteger, "server_id"),
            *columns(sa.BigInteger, "channel_id", "role_id", nullable=True),
            *columns(sa.Boolean, "channel_refused"),
            *columns(sa.String(16), "role_fault", nullable=True),
        ],
        "role_holders": keys(sa.BigInteger, "server_id", "user_id", "role_id"),
        "chores": [
            *keys(sa.BigInteger, "server_id"),
            *keys(sa.String(16), "task"),
            *keys(sa.String, "season"),
            *columns(sa.BigInteger, "due_at"),
            *columns(sa.String, "token"),
            sa.Index("chores_due", "due_at"),
        ],
    }
    return {name: op.create_table(name, *parts) for name, parts in tables.items()}
