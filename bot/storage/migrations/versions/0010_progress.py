"""Ratings and levels against the AI, worked out from past games; the coach; lessons; and kinder streaks."""

import math
from itertools import groupby
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

# The rules as they are in this format. A later change to them must not change what this upgrade gives.
LEVELS = ("beginner", "easy", "medium", "hard", "expert", "master", "grandmaster", "max")
RATINGS = (400, 640, 810, 970, 1200, 1470, 1690, 1860)
GAMBIT_RATING = 1050
FOUR_MOVES = len("55 51 15 52")


def upgrade() -> None:
    def counter(name: str, kind: Any = sa.Integer) -> sa.Column[Any]:
        return sa.Column(name, kind, nullable=False, server_default="0")

    def flag(name: str) -> sa.Column[Any]:
        return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())

    for column in (counter("rung", sa.Double), counter("losses"), flag("coach")):
        op.add_column("players", column)
    for name in ("level", "side", "rules"):
        op.add_column("players", sa.Column(name, sa.String))
    for column in (*map(flag, ("at_stake", "coach", "offers_coach")), counter("warnings")):
        op.add_column("matches", column)
    op.add_column("matches", sa.Column("warned", sa.String))
    op.add_column("matches", sa.Column("held", sa.String))
    for name in ("forgiven_day", "excused_day", "shared_day"):
        op.add_column("solvers", counter(name))
    op.create_table(
        "learners",
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("step", sa.Integer, nullable=False),
        sa.Column("done", sa.JSON, nullable=False),
    )
    ratings = op.create_table(
        "ai_ratings",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("points", sa.Double, nullable=False),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Index("ai_ratings_user", "user_id", "id"),
    )
    op.create_table(
        "shown_wins",
        sa.Column("server_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("level", sa.String, nullable=False),
        sa.Column("shown_at", sa.BigInteger, nullable=False),
        sa.Index("shown_wins_user", "user_id"),
    )
    counts = f"kind = 'ai' AND rules = 'standard' AND start_ply = 0 AND length(moves) >= {FOUR_MOVES}"
    op.execute(f"UPDATE matches SET at_stake = true WHERE status = 'running' AND {counts}")
    # Until now nobody was warned that walking away loses, so those games are left out.
    games = op.get_bind().execute(
        sa.text(f"""
            SELECT results.user_id, results.level, half_points, strength, assisted, x_id
            FROM results JOIN matches ON matches.id = match_id
            WHERE {counts} AND reason != 'timeout' ORDER BY results.user_id, results.id
        """)
    )
    for user_id, theirs in groupby(games.all(), key=lambda game: game.user_id):
        _replay(ratings, user_id, list(theirs))


def _replay(ratings: sa.Table, user_id: int, games: list[Any]) -> None:
    points, rows, rung, losses = float(RATINGS[0]), list[dict[str, Any]](), 0.0, 0
    for game in games:
        named = "expert" if game.level == "orlin" else game.level
        if (strength := LEVELS.index(named) if named in LEVELS else game.strength) is None:
            continue
        if game.half_points == 0 or not game.assisted:
            opponent = GAMBIT_RATING if game.level == "orlin" and game.x_id is None else _rating_at(strength)
            stake = max(32, 160 / math.sqrt(1 + len(rows)))
            points += stake * (game.half_points / 2 - 1 / (1 + 10 ** ((opponent - points) / 400)))
            rows.append({"user_id": user_id, "points": points, "games": len(rows) + 1})
        own = min(math.ceil(rung), len(LEVELS) - 1)
        if game.level in ("orlin", "adaptive"):
            continue
        if game.half_points == 2 and strength >= min(rung, own):
            rung, losses = strength + 1e-6, 0
        elif strength == own:
            losses = 0 if game.half_points else losses + 1
            rung, losses = (max(own - 1, 0), 0) if losses == 2 else (rung, losses)
    if rows:
        op.get_bind().execute(ratings.insert(), rows)
    op.get_bind().execute(
        sa.text("""
            INSERT INTO players (user_id, notices, theme, strength, adaptive_games, welcomed, rung, losses)
            VALUES (:user_id, 'channel', 'dark', 1, 0, true, :rung, :losses)
            ON CONFLICT (user_id) DO UPDATE SET rung = excluded.rung, losses = excluded.losses
        """).bindparams(sa.bindparam("user_id", type_=sa.BigInteger), sa.bindparam("rung", type_=sa.Double)),
        {"user_id": user_id, "rung": rung, "losses": losses},
    )


def _rating_at(strength: float) -> float:
    below = min(int(strength), len(RATINGS) - 2)
    return RATINGS[below] + (RATINGS[below + 1] - RATINGS[below]) * (strength - below)
