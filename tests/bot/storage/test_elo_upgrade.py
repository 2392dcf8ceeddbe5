"""The upgrade to format 0003, from rows as the first release left them."""

import json
import shutil
from pathlib import Path

import pytest

from bot.features.leaderboard.model.ratings import ALL_TIME
from bot.features.leaderboard.service import recount
from bot.service.context import Context
from bot.settings import Settings
from bot.storage import copying, engines
from bot.storage.database import Database
from tests.bot.databases import query

IN_PLAY = Path(__file__).parents[1] / "released" / "in-play-0001.sqlite"
GUILD, ALICE, BOB, CAROL, DAVE = 1456074443980800021, *range(1456074443980800025, 1456074443980800029)
DECEMBER = 1765000000000
RATINGS = "SELECT * FROM ratings ORDER BY season, user_id"
HISTORIES = "SELECT * FROM histories ORDER BY user_id"


@pytest.fixture
def old(environment, tmp_path):
    """`tests/bot/released/test_databases.py` lists its games."""
    return shutil.copy(IN_PLAY, tmp_path / "old.sqlite")


async def upgraded(old, database):
    await copying.copy(engines.url_of(str(old)), engines.url_of(database))
    db = Database(database)
    await db.open()
    return db


async def test_an_upgrade_gives_the_ratings_that_a_recount_does_and_loses_no_result(old, database):
    query(old, "UPDATE matches SET ended_at = ? WHERE id = 8", DECEMBER)
    # Dave's first two opponents have used /forgetme.
    query(old, "DELETE FROM results WHERE match_id IN (14, 15) AND user_id != ?", DAVE)
    query(old, "UPDATE results SET opponent_id = 0 WHERE match_id IN (14, 15)")
    for seat in ("x_id", "o_id"):
        query(old, f"UPDATE matches SET {seat} = 0 WHERE id IN (14, 15) AND {seat} != ?", DAVE)
    results = "SELECT id, match_id, user_id, opponent_id, half_points FROM results ORDER BY id"
    db = await upgraded(old, database)
    assert query(database, results) == query(old, results)

    histories = dict(query(database, "SELECT user_id, points FROM histories"))
    assert histories[ALICE] == "1010 1020 1029"
    assert histories[DAVE].startswith("1010 1020 1029 1038 ")
    sql = "SELECT count(DISTINCT x_id + o_id) FROM rated_games WHERE ? IN (x_id, o_id)"
    assert query(database, sql, DAVE) == [(11,)]
    sql = "SELECT season, wins FROM ratings WHERE user_id = ? ORDER BY season"
    assert query(database, sql, ALICE) == [("2025-12", 1), ("2026-01", 2), (ALL_TIME, 3)]
    sql = "SELECT subject, due_at FROM chores WHERE kind = 'close_month' ORDER BY subject"
    assert query(database, sql) == [("2025-12", 1767225600000), ("2026-01", 1769904000000)]

    before = query(database, RATINGS), query(database, HISTORIES)
    for table in ("ratings", "histories"):
        query(database, f"DELETE FROM {table}")
    context = Context(db, Settings(), "test", DECEMBER)
    async with db.write(GUILD) as tx:
        seasons = await recount.order(tx, context, GUILD, ["2025-12", "2026-01"])
    for season in seasons:
        await recount.run(context, GUILD, season)
    assert (query(database, RATINGS), query(database, HISTORIES)) == before
    await db.close()


async def test_an_upgrade_does_not_undo_a_reset(old, database):
    query(old, "UPDATE results SET points = NULL WHERE match_id < 24")
    await (await upgraded(old, database)).close()
    sql = "SELECT points, games FROM ratings WHERE season = 'all' ORDER BY points"
    assert query(database, sql) == [(990, 1), (1010, 1)]


@pytest.mark.parametrize(
    ("format_", "games", "winners"),
    [
        ("knockout", [(0, 3, 2), (1, 2, 0), (0, 2, 0)], [CAROL]),
        ("round-robin", [(0, 1, 2), (1, 2, 2), (2, 0, 2), (0, None, 2)], [ALICE, BOB, CAROL]),
        # Alice and Bob both win two, and Alice has beaten the stronger opponents.
        ("round-robin", [(0, 1, 2), (0, 2, 2), (0, 3, 0), (1, 2, 2), (1, 3, 2), (2, 3, 2)], [ALICE]),
    ],
)
async def test_tournaments_won_before_the_upgrade_bring_their_titles(old, database, format_, games, winners):
    entrants = [{"user_id": each, "withdrawn": False} for each in (ALICE, BOB, CAROL, DAVE)]
    pairings = [{"round": 1, "x": x, "o": o, "half_points": [scored, 2 - scored]} for x, o, scored in games]
    sql = "UPDATE tournaments SET stage = 'finished', format = ?, entrants = ?, pairings = ? WHERE id = 1"
    query(old, sql, format_, json.dumps(entrants), json.dumps(pairings))
    await (await upgraded(old, database)).close()
    assert query(database, "SELECT user_id FROM titles ORDER BY user_id") == [(each,) for each in winners]
