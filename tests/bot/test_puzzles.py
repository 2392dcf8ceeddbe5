import random

import pytest

from bot.features.puzzles.model import Solver
from bot.features.puzzles.service import puzzles as service
from rendering import render_board
from tests.bot.world import DAY, HOUR, refused
from uttt import parse_moves
from uttt_ai.coach import defence, puzzles, solution, wins_in_time


def standing(world, who, mode):
    """The puzzle, its position now, and the moves left."""
    sql = "SELECT puzzle_id, moves FROM attempts WHERE user_id = ? AND mode = ?"
    ((puzzle_id, moves),) = world.query(sql, who.id, mode)
    puzzle = next(each for each in puzzles() if each.id == puzzle_id)
    position = puzzle.game.position
    for move in parse_moves(moves):
        position = position.play(move)
    return puzzle, position, puzzle.wins_in - len(moves.split()) // 2


async def solve(world, who, panel, mode="daily"):
    while "Solved" not in panel.text:
        await world.tap(who, panel, solution(*standing(world, who, mode)[1:]))


async def test_the_daily_puzzle_is_the_same_for_all_and_builds_a_streak(world):
    for day in range(1, 3):
        panel, bobs = (
            await world.slash(world.alice, "puzzle", mode="daily"),
            await world.slash(world.bob.user, "puzzle", mode="daily"),
        )
        assert (panel.private, panel.files) == (True, bobs.files)
        assert ("Best" in panel.text) == (day > 1)
        await world.restart()
        await solve(world, world.alice, panel)
        assert f"Streak: {day} day" in panel.text
        assert "Solved" in (await world.slash(world.alice, "puzzle", mode="daily")).text
        await solve(world, world.bob.user, bobs)
        await world.wait(DAY)
    await solve(world, world.carol, await world.slash(world.carol, "puzzle", mode="daily"))
    table = await world.slash(world.carol, "puzzle", mode="table")
    assert "**1.** alice · Streak: 2 days\n**2.** carol · Streak: 1 day ✅\n-#" in table.text
    await world.wait(2 * DAY)
    assert "alice" not in (await world.slash(world.carol, "puzzle", mode="table")).text
    assert "Streak: 0 days · Best: 2" in (await world.slash(world.alice, "puzzle", mode="daily")).text


async def test_the_daily_solution_is_shown_only_after_asking_and_then_again(world):
    panel = await world.slash(world.alice, "puzzle", mode="daily")
    await world.click(world.alice, panel, "Show the solution")
    assert "no longer counts for your streak" in panel.text
    await world.click(world.alice, panel, "Keep trying")
    assert world.query("SELECT state FROM attempts") == [("open",)]
    await world.click(world.alice, panel, "Show the solution")
    await world.click(world.alice, panel, "Show it")
    again = await world.slash(world.alice, "puzzle", mode="daily")
    assert ("The winning move is" in again.text, again.files) == (True, panel.files)


async def test_a_streak_from_a_dm_is_listed_where_its_owner_opens_the_table(world):
    await solve(world, world.alice.user, await world.slash(world.alice.user, "puzzle", mode="daily"))
    assert "alice · Streak: 1 day" in (await world.slash(world.alice, "puzzle", mode="table")).text


async def test_finishing_after_midnight_offers_todays_puzzle(world):
    panel = await world.slash(world.alice, "puzzle", mode="daily")
    await world.wait(DAY)
    await solve(world, world.alice, panel)
    assert "<t:" not in panel.text
    await world.click(world.alice, panel, "Today's puzzle")
    await solve(world, world.alice, panel)
    assert "Streak: 2 days" in panel.text


async def test_a_wrong_move_is_refuted_and_rated_once(world):
    panel = await world.slash(world.alice, "puzzle", mode="endless")
    _, position, left = standing(world, world.alice, "endless")
    wrong = next(move for move in position.legal_moves if not wins_in_time(position.play(move), left - 1))
    old = panel.id_of("Show the solution")
    await world.tap(world.alice, panel, wrong)
    after = position.play(wrong)
    assert "Try another move" in panel.text
    assert panel.files == [render_board(after, reply=None if after.outcome else defence(after, left - 1))]
    await world.click(world.alice, panel, "Try again")
    assert refused(await world.late_click(world.alice, panel, old), "has moved on")
    ((rating,),) = world.query("SELECT rating FROM solvers")
    await solve(world, world.alice, panel, "endless")
    assert rating < 800
    assert world.query("SELECT rating, tried, run FROM solvers") == [(rating, 1, 0)]


async def test_every_move_that_wins_in_time_is_accepted(world):
    puzzle = next(each for each in puzzles() if len(each.keys.split()) > 1)
    await world.slash(world.alice, "puzzle", mode="endless")
    for key in puzzle.keys.split():
        world.query("UPDATE attempts SET puzzle_id = ?, moves = '', state = 'open'", puzzle.id)
        panel = await world.slash(world.alice, "puzzle", mode="endless")
        await world.tap(world.alice, panel, key)
        assert world.query("SELECT moves, slips FROM attempts")[0][0].startswith(key)


@pytest.mark.sweep
@pytest.mark.parametrize("rules", ["standard", "orlin", "crazy", "codingame"])
async def test_an_endless_run_goes_on_under_its_rules(world, rules):
    panel = await world.slash(world.alice, "puzzle", rules=rules)
    met = []
    for _ in range(2):
        met.append(standing(world, world.alice, "endless")[0])
        await solve(world, world.alice, panel, "endless")
        await world.click(world.alice, panel, "Next puzzle")
    assert (met[0] != met[1], {each.rules for each in met}, "2 puzzles in a row" in panel.text) == (
        True,
        {rules},
        True,
    )
    puzzle = standing(world, world.alice, "endless")[0]
    await world.click(world.alice, panel, "Show the solution")
    assert "That ends your run" in panel.text
    await world.click(world.alice, panel, "Show it")
    assert any(f"The winning move is {key}" in panel.text for key in puzzle.keys.split())
    assert "0 puzzles in a row · Best: 2" in panel.text


@pytest.mark.parametrize("skill", [900, 1600])
def test_the_run_finds_the_solvers_level(skill):
    luck, solver, met = random.Random(3), Solver(user_id=1), []
    random.seed(3)
    for _ in range(80):
        met.append(service._matched(solver, "standard"))
        solver.seen.append(met[-1].id)
        service._rate(
            solver, met[-1], solved=luck.random() < 1 / (1 + 10 ** ((met[-1].difficulty - skill) / 400))
        )
    assert abs(sum(each.difficulty for each in met[-20:]) / 20 - skill) < 200


async def test_other_rules_end_a_run_only_after_asking(world):
    panel = await world.slash(world.alice, "puzzle", rules="standard")
    await solve(world, world.alice, panel, "endless")
    await world.click(world.alice, panel, "Next puzzle")
    before, sql = standing(world, world.alice, "endless"), "SELECT rating, run FROM solvers"
    ((rating, _),) = world.query(sql)
    question = await world.slash(world.alice, "puzzle", rules="orlin")
    change = question.id_of("Change rules")
    await world.click(world.alice, question, "Keep trying")
    assert (standing(world, world.alice, "endless"), world.query(sql)) == (before, [(rating, 1)])
    await world.late_click(world.alice, question, change)
    ((lowered, run),) = world.query(sql)
    assert (lowered < rating, run, standing(world, world.alice, "endless")[0].rules) == (True, 0, "orlin")
    assert refused(await world.late_click(world.alice, question, change), "has moved on")
    assert world.query(sql) == [(lowered, 0)]


async def test_other_rules_are_free_between_two_puzzles(world):
    await solve(world, world.alice, await world.slash(world.alice, "puzzle", rules="standard"), "endless")
    assert "1 puzzle in a row" in (await world.slash(world.alice, "puzzle", rules="orlin")).text
    assert standing(world, world.alice, "endless")[0].rules == "orlin"


@pytest.mark.parametrize(
    ("days", "streak"),
    [
        ("s-s", 2),
        ("s--s", 1),
        ("s-sssss-s", 1),
        ("s-ssssss-s", 8),
        ("s-s-s-s", 2),
        ("s-sDs", 3),
        ("sDDD-s", 2),
        ("s-Ds", 2),
        ("s-Ds-s", 1),
        ("s--Ds", 1),
        ("sD--s", 1),
        ("s-srs", 1),
    ],
)
async def test_a_streak_outlasts_one_missed_day_in_seven_and_downtime(world, days, streak):
    """Each letter is a day: solved, missed, missed with the bot down, or missed with a short restart."""
    await world.wait(DAY - world.now() // 1000 % DAY + HOUR)
    for day in days[:-1]:
        if day == "s":
            await solve(world, world.alice, await world.slash(world.alice, "puzzle", mode="daily"))
        downtime = {"D": 20 * HOUR, "r": HOUR}.get(day, 0)
        if downtime:
            await world.restart(downtime=downtime)
        await world.wait(DAY - downtime)
    table = await world.slash(world.bob, "puzzle", mode="table")
    assert (f"alice · Streak: {streak - 1} day" if streak > 1 else "Nobody has") in table.text
    panel = await world.slash(world.alice, "puzzle", mode="daily")
    assert f"Streak: {streak - 1} day" in panel.text
    await solve(world, world.alice, panel)
    assert f"Streak: {streak} day" in panel.text
