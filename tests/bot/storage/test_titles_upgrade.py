"""The upgrade to format 0007 gives past leaders their titles, and changes no result that was announced."""

import json
import shutil
from pathlib import Path

import pytest

from bot.features.leaderboard.queries.titles import Champions
from bot.features.leaderboard.service import rulings
from bot.features.people.service import privacy
from bot.model.people import Person
from bot.model.tournament import Tournament
from bot.service import items
from bot.service.context import Origin, Request
from bot.settings import Settings
from tests.bot.databases import query
from tests.bot.storage.test_elo_upgrade import upgraded

SERVER, MONTH, NOW = 7 << 22, "2025-06", 1_800_000_000_000
LEADER, CROWNED, THIRD, MODERATOR = 11, 12, 13, 14


@pytest.fixture
def old(environment, tmp_path):
    """The leader won twice, and someone who only lost was crowned."""
    file = shutil.copy(Path(__file__).with_name("format-0006.sqlite"), tmp_path / "old.sqlite")
    for match_id, (x, o) in enumerate([(LEADER, CROWNED), (LEADER, CROWNED), (THIRD, CROWNED)], start=900):
        columns = "match_id, half_points, server_id, ended_at, x_id, o_id, month, voided"
        query(
            file,
            f"INSERT INTO rated_games ({columns}) VALUES (?, 2, ?, 0, ?, ?, ?, 0)",
            match_id,
            SERVER,
            x,
            o,
            MONTH,
        )
    query(file, "INSERT INTO titles (server_id, user_id, month) VALUES (?, ?, ?)", SERVER, CROWNED, MONTH)
    return file


def moderator(db):
    origin = Origin(channel_id=1, guild_id=SERVER, server_id=SERVER)
    return Request(db, Settings(), "test", NOW, Person(MODERATOR, "mod", "mod"), origin, moderator=True)


async def champions(db):
    async with db.read() as tx:
        return set(await Champions(tx).of_month(SERVER, MONTH))


@pytest.mark.parametrize("leader_is_away", [False, True])
async def test_a_past_leader_gets_a_title_too_and_nothing_is_announced(old, database, leader_is_away):
    if leader_is_away:
        query(old, "INSERT INTO absences VALUES (?, ?)", SERVER, LEADER)
    db = await upgraded(old, database)
    expected = {CROWNED, THIRD if leader_is_away else LEADER}
    assert (await champions(db), query(database, "SELECT * FROM chores WHERE kind = 'announce'")) == (
        expected,
        [],
    )
    query(database, "DELETE FROM absences")
    await rulings.set_barred(moderator(db), CROWNED, barred=True)
    assert await champions(db) == set()
    await rulings.set_barred(moderator(db), CROWNED, barred=False)
    assert await champions(db) == expected
    await db.close()


async def test_a_finished_tournament_keeps_the_table_that_it_had(old, database):
    """Under today's rules the unplayed round would break no tie, and all three winners would share it."""
    entrants = [{"user_id": 21 + index, "withdrawn": False, "paused": False} for index in range(6)]
    pairings = [{"round": 1, "x": x, "o": x + 3, "match_id": 1, "half_points": [2, 0]} for x in range(3)]
    pairings += [
        {"round": 2, "x": x, "o": o, "match_id": 1, "half_points": None} for x, o in [(0, 1), (2, 3), (4, 5)]
    ]
    sql = "UPDATE tournaments SET format = 'swiss', stage = 'finished', round = 2, entrants = ?, pairings = ?"
    query(old, sql, json.dumps(entrants), json.dumps(pairings))
    db = await upgraded(old, database)
    table = (await items.latest(moderator(db), Tournament, 1)).standings()
    assert [(row.index, row.place, row.tie_break) for row in table[:3]] == [(0, 1, 1), (1, 1, 1), (2, 3, 0)]
    assert query(database, "SELECT user_id FROM titles WHERE tournament_id = 1 ORDER BY 1") == [(21,), (22,)]
    await privacy.erase(moderator(db), 21)
    assert (await items.latest(moderator(db), Tournament, 1)).people == {0, 22, 23, 24, 25, 26}
    await db.close()
