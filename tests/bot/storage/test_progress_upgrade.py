"""The upgrade to format 0010 works out a rating and a level from past games against the AI."""

import shutil
from pathlib import Path

from bot.model.ladder import Rating, Rung
from tests.bot.databases import query
from tests.bot.storage.test_elo_upgrade import upgraded
from uttt_ai.levels import rating_at

PLAYER, UNDER_WAY = 11, "55 51 15 52"
BEGINNER, MEDIUM, HARD = 0, 2, 3


def store(file, level, half_points, **changes):
    """Store a copy of the sample's game against the AI, and of its result."""
    ((match_id,),) = query(file, "SELECT max(id) + 1 FROM matches")
    ((result_id,),) = query(file, "SELECT max(id) + 1 FROM results")
    match = {"id": match_id, "x_id": PLAYER, "level": level, "moves": UNDER_WAY} | changes
    result = {"id": result_id, "match_id": match_id, "user_id": PLAYER, "level": level}
    for table, values in (("matches", match), ("results", result | {"half_points": half_points})):
        names = [name for (name,) in query(file, f"SELECT name FROM pragma_table_info('{table}')")]
        columns = ", ".join("?" if name in values else f'"{name}"' for name in names)
        sql = f"INSERT INTO {table} SELECT {columns} FROM {table} WHERE level = 'easy' ORDER BY id LIMIT 1"
        query(file, sql, *(values[name] for name in names if name in values))


async def test_past_games_count_as_they_would_today(environment, tmp_path, database):
    old = shutil.copy(Path(__file__).with_name("format-0006.sqlite"), tmp_path / "old.sqlite")
    store(old, "medium", 2)
    store(old, "beginner", 0, assisted=True)
    store(old, "hard", 1)
    for uncounted in ({"assisted": True}, {"rules": "goal=1"}, {"start_ply": 2}, {"moves": "55 51"}):
        store(old, "easy", 2, **uncounted)
    store(old, "hard", 0, reason="timeout")
    await (await upgraded(old, database)).close()

    rating, expected = Rating(), []
    for strength, half_points in ((MEDIUM, 2), (BEGINNER, 0), (HARD, 1)):
        rating = rating.after(rating_at(strength), half_points)
        expected.append((round(rating.points, 6), rating.games))
    stored = query(database, "SELECT points, games FROM ai_ratings WHERE user_id = ? ORDER BY id", PLAYER)
    assert [(round(points, 6), games) for points, games in stored] == expected
    ((strength, losses),) = query(database, "SELECT rung, losses FROM players WHERE user_id = ?", PLAYER)
    assert (Rung(strength).among(list(range(8))), losses) == (HARD, 0)
