"""Provisional ratings go, and each past month's leader gets its title. Final standings are stored.

The rules of format 0006 are repeated here, so that a finished tournament keeps the table that it had.
"""

from collections import defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

Row = dict[str, Any]
ERASED = 0
START, STAKE, SCALE = 1000.0, 20, 400

_CHANGED_INDEXES = {
    "matches_x": ("matches", "x_id status id o_id"),
    "matches_o": ("matches", "o_id status id"),
    "matches_server": ("matches", "server_id status"),
    "tournaments_server": ("tournaments", "server_id stage"),
    "ratings_rank": ("ratings", "server_id season points user_id"),
    "rated_games_x": ("rated_games", "x_id server_id id o_id half_points voided"),
    "rated_games_o": ("rated_games", "o_id server_id id x_id half_points voided"),
    "results_user": ("results", "user_id level half_points server_id opponent_id"),
}
_NEW_INDEXES = {
    "matches_x_ended": ("matches", "x_id status ended_at"),
    "matches_o_ended": ("matches", "o_id status ended_at"),
    "matches_tournament": ("matches", "tournament_id"),
    "matches_channel": ("matches", "channel_id tournament_id"),
    "tournaments_channel": ("tournaments", "channel_id id"),
    "involvements_server": ("involvements", "server_id"),
    "involvements_tournament": ("involvements", "tournament_id"),
    "passed_over_user": ("passed_over", "user_id"),
    "titles_tournament": ("titles", "tournament_id"),
    "results_order": ("results", "user_id id level half_points"),
}


def upgrade() -> None:
    _change_tables()
    _upgrade_tournaments()
    # A month that is yet to be closed has a chore for that, which will find its champion.
    closed = """
        SELECT DISTINCT server_id, month FROM rated_games g WHERE NOT EXISTS (
            SELECT 1 FROM chores WHERE server_id = g.server_id AND task = 'close_month' AND season = g.month)
    """
    for server_id, month in _run(closed).all():
        _crown(server_id, month)
    _run("""
        INSERT INTO chores (server_id, task, season, due_at, token)
        SELECT server_id, 'move_role', 'all', 1, 'move_role 0007' FROM honours WHERE role_id IS NOT NULL
        ON CONFLICT DO NOTHING
    """)


def _run(sql: str, **values: object) -> sa.CursorResult[*tuple[Any, ...]]:
    return op.get_bind().execute(sa.text(sql), values)


def _change_tables() -> None:
    for name, (table, _columns) in _CHANGED_INDEXES.items():
        op.drop_index(name, table)
    for table, column in ("matches", "x_provisional"), ("matches", "o_provisional"), ("ratings", "opponents"):
        op.execute(f"ALTER TABLE {table} DROP COLUMN {column}")
    flags = {"matches": "edit_only pauses_absent", "tournaments": "edit_only", "titles": "kept"}
    for table, names in flags.items():
        for name in names.split():
            op.add_column(table, sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("tournaments", sa.Column("acts", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("tournaments", sa.Column("warning", sa.String(16)))
    op.add_column("reminders", sa.Column("channel_id", sa.BigInteger()))

    def key(name: str, kind: Any = sa.BigInteger) -> sa.Column[Any]:
        return sa.Column(name, kind, primary_key=True, autoincrement=False)

    op.create_table("erasures", key("user_id"))
    op.create_table("passed_over", key("server_id"), key("month", sa.String), key("user_id"))
    op.create_table(
        "involvements",
        key("user_id"),
        key("tournament_id", sa.Integer),
        sa.Column("server_id", sa.BigInteger),
    )
    for name, (table, columns) in (_CHANGED_INDEXES | _NEW_INDEXES).items():
        op.create_index(name, table, columns.split())


def _crown(server_id: int, month: str) -> None:
    """Nothing says when someone left. Whoever is away now is taken to have left before the month ended."""
    key = {"server": server_id, "month": month}
    points: dict[int, float] = defaultdict(lambda: START)
    barred = set(_run("SELECT user_id FROM bars WHERE server_id = :server", **key).scalars())
    games = (
        "SELECT x_id, o_id, half_points, voided FROM rated_games WHERE server_id = :server AND month = :month"
    )
    for x, o, scored, voided in _run(f"{games} ORDER BY id", **key):
        change = STAKE * (scored / 2 - 1 / (1 + 10 ** ((points[o] - points[x]) / SCALE)))
        if not (voided or barred & {x, o}):
            points[x], points[o] = points[x] + change, points[o] - change
    titled = "FROM titles WHERE server_id = :server AND month = :month"
    holders = set(_run(f"SELECT user_id {titled}", **key).scalars())
    away = set(_run("SELECT user_id FROM absences WHERE server_id = :server", **key).scalars())
    for user_id in (away & points.keys()) - holders:
        _run("INSERT INTO passed_over VALUES (:server, :month, :user)", **key, user=user_id)
        del points[user_id]
    best = max(points.values(), default=START)
    leaders = {user_id for user_id in points if points[user_id] == best > START}
    for user_id in leaders - holders:
        sql = "INSERT INTO titles (server_id, month, user_id) VALUES (:server, :month, :user)"
        _run(sql, **key, user=user_id)
    for user_id in holders - leaders:
        sql = f"UPDATE titles SET kept = true WHERE id IN (SELECT id {titled} AND user_id = :user)"
        _run(sql, **key, user=user_id)


def _upgrade_tournaments() -> None:
    names = ("id", "server_id", "organiser_id", "format", "stage", "set_rounds")
    lists = ("entrants", "pairings", "removed")
    table = sa.table("tournaments", *map(sa.column, names), *(sa.column(name, sa.JSON) for name in lists))
    for row_id in _run("SELECT id FROM tournaments ORDER BY id").scalars().all():
        try:
            row = dict(op.get_bind().execute(sa.select(table).filter_by(id=row_id)).mappings().one())
            people = {row["organiser_id"], *(each["user_id"] for each in row["entrants"])}
            changes = _changes(row)
            people |= set(changes.get("removed", row["removed"]))
        except (ValueError, LookupError, TypeError):
            continue  # a damaged row stays as it is, and the bot sets it aside
        op.get_bind().execute(sa.update(table).filter_by(id=row_id).values(changes))
        key = {"id": row_id, "server": row["server_id"]}
        for user_id in people - {ERASED}:
            _run("INSERT INTO involvements VALUES (:user, :id, :server)", **key, user=user_id)
        if row["stage"] == "running" and row["format"] in ("arena", "swiss"):
            sql = "UPDATE matches SET pauses_absent = true WHERE tournament_id = :id AND status = 'running'"
            _run(sql, **key)
        held = set(_run("SELECT user_id FROM titles WHERE tournament_id = :id", **key).scalars())
        first = {each["user_id"] for each in row["entrants"] if each.get("final", [None])[0] == 1}
        for user_id in first - held - {ERASED} if row["server_id"] else ():
            sql = "INSERT INTO titles (server_id, tournament_id, user_id) VALUES (:server, :id, :user)"
            _run(sql, **key, user=user_id)


def _changes(row: Row) -> Row:
    entrants = row["entrants"]
    if row["stage"] == "finished":
        for entrant, final in zip(entrants, _final_standings(row), strict=True):
            entrant["final"] = final
    elif row["stage"] == "running" and row["format"] == "round-robin":
        for entrant in entrants:
            entrant["paused"] = False  # each round now brings a board, whoever missed the last
    is_over = row["stage"] in ("finished", "cancelled")
    return {"entrants": entrants} | ({"removed": []} if is_over else {})


def _final_standings(row: Row) -> list[list[Any]]:
    """Return each entrant's place, score and tie-break. Only those who won the title stay in first place."""
    entrants, format_ = row["entrants"], row["format"]
    sides: list[list[tuple[int | None, int, Row]]] = [[] for _ in entrants]  # the opponent, and the score
    for pairing in row["pairings"]:
        for own, other, scored in zip("xo", "ox", pairing["half_points"] or (0, 0), strict=True):
            if pairing[own] is not None:
                sides[pairing[own]].append((pairing[other], scored, pairing))
    points = [sum(got for other, got, _ in each if other is not None or format_ == "swiss") for each in sides]
    ranks: list[tuple[int, float]] = []
    for own_points, each in zip(points, sides, strict=True):
        met = [(points[other], got) for other, got, _ in each if other is not None]
        if format_ == "knockout":
            ranks.append((each[-1][2]["round"] + (each[-1][1] == 2), 0))
        elif format_ == "swiss":
            ranks.append((own_points, sum(theirs for theirs, _ in met) / 2))
        else:
            ranks.append((own_points, sum(theirs * got for theirs, got in met) / 4))
    placed = sorted((rank for rank, each in zip(ranks, entrants, strict=True) if not each["withdrawn"]))[::-1]
    places: list[int | None] = []
    for entrant, rank, each in zip(entrants, ranks, sides, strict=True):
        place = None if entrant["withdrawn"] else 1 + placed.index(rank)
        won_all_rounds = format_ != "knockout" or rank[0] > (len(entrants) - 1).bit_length()
        has_won = won_all_rounds and any(got and pairing["match_id"] for _, got, pairing in each)
        places.append(None if place == 1 and not has_won else place)
    return [[place if 1 in places else None, *rank] for place, rank in zip(places, ranks, strict=True)]
