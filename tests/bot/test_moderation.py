import csv
import io
import zipfile

import discord
import pytest

from bot.features.leaderboard.service import recount
from bot.service.sheets import as_text
from tests.bot.events import run_up, running
from tests.bot.league import MANAGER, forget, games_of, moderate, points, quick_game, staff
from tests.bot.world import DAY, HOUR, MINUTE, refused


@pytest.fixture
def mod(world):
    return staff(world, discord.Permissions(moderate_members=True))


async def test_a_voided_game_never_counted_until_it_is_restored(world, mod):
    first = await world.win(world.alice, world.bob)
    await quick_game(world, world.bob, world.carol)
    before = points(world)
    panel = await games_of(world, mod, world.bob)
    assert refused(panel, "`#2` **Won** against carol")
    await world.choose(mod, panel, "mopen", "1")
    assert ("It counts" in panel.text, panel.picture.format) == (True, "PNG")
    await world.click(mod, panel, "Void…")
    assert points(world) == before

    await world.click(mod, panel, "Void")
    assert f"{mod.mention} voided game #1" in panel.text
    assert ("a moderator voided this game" in first.text, "Rated" in first.text) == (True, False)
    assert points(world) == points(world, season="2026-01") == {world.bob.id: 1010, world.carol.id: 990}
    figures = await world.slash(world.bob, "stats")
    assert "**Not rated:** 0 won, 0 drawn, 1 lost" in figures.text
    assert "lowest 1000, highest 1010" in figures.alt_text
    assert "**Lost (voided)** against alice" in (await games_of(world, mod, world.bob)).text

    await moderate(world, mod, world.alice, "Restore", game=1)
    assert (points(world), "→ 1010" in first.text) == (before, True)
    assert world.query("SELECT act, moderator_id FROM rulings") == [("void", mod.id), ("restore", mod.id)]


async def test_a_barred_members_games_count_for_nobody_until_they_are_readmitted(world, mod):
    await quick_game(world, world.alice, world.bob)
    await quick_game(world, world.bob, world.carol)
    before = points(world)
    assert f"{mod.mention} barred this player" in (await moderate(world, mod, world.alice, "Bar")).text
    assert points(world) == {world.bob.id: 1010, world.carol.id: 990}
    assert "has barred this player" in (await world.slash(world.alice, "stats")).text
    assert "is barred" in (await world.slash(world.carol, "challenge", opponent=world.alice)).text
    assert "is barred" in (await world.win(world.alice, world.bob)).text
    await moderate(world, mod, world.alice, "Readmit")
    assert points(world) == before


async def test_a_stopped_game_has_no_result_and_its_tournament_plays_it_again(world, mod):
    await run_up(world, people := [world.alice, world.bob])
    ((game, _, _),) = running(world, people)
    assert f"{mod.mention} stopped game #1" in (await moderate(world, mod, world.bob, "Stop", game=1)).text
    assert "a moderator stopped this game" in game.text
    assert world.query("SELECT * FROM results") == []
    await world.resign(world.bob, running(world, people)[0][0])
    assert "**Winner of** 1 tournament" in (await world.slash(world.alice, "stats")).text
    assert "Winner of" not in (await world.slash(world.bob, "stats")).text


async def test_only_moderators_rule_and_only_on_their_own_servers_rated_games(world, mod):
    await quick_game(world, world.alice, world.bob)
    await world.start(rated=False)
    figures, bob = await world.slash(mod, "stats", player=world.bob), world.bob.id
    for action in ("mgames:{}:1", "mvoid:{}:1:1", "mvoided:{}:1:1", "mstopped:{}:2", "mbarred:{}:1"):
        answer = await world.late_click(world.alice, figures, f"uttt:{action.format(bob)}")
        assert refused(answer, "for moderators")
    for action in ("csv", "honours"):
        assert refused(await world.late_click(mod, figures, f"uttt:{action}"), "may manage")
    assert "#2" not in (await games_of(world, mod, world.bob)).text
    assert refused(await world.late_click(mod, figures, f"uttt:mstopped:{bob}:2"), "no longer stored")

    world.guild = world.env.create_guild("Other")
    world.channel = world.guild.create_text_channel("games")
    stranger = staff(world, MANAGER)
    elsewhere = await world.slash(stranger, "stats")
    assert refused(await world.late_click(stranger, elsewhere, f"uttt:mvoided:{bob}:1:1"), "no longer stored")
    assert world.query("SELECT * FROM rulings") == []


async def test_a_recount_that_a_crash_interrupted_is_finished_after_the_restart(world, mod, monkeypatch):
    async def crash(*_):
        pass

    await quick_game(world, world.alice, world.bob)
    with monkeypatch.context() as patch:
        patch.setattr(recount, "run", crash)
        await moderate(world, mod, world.alice, "Void", game=1)
    assert points(world) != {}
    await world.restart(downtime=MINUTE)
    assert points(world) == points(world, season="2026-01") == {}


async def test_erasing_keeps_a_barred_members_games_out_and_a_moderators_rulings_in(world, mod):
    await quick_game(world, world.alice, world.bob)
    await quick_game(world, world.bob, world.carol)
    await moderate(world, mod, world.alice, "Bar")
    await forget(world, world.alice)
    await moderate(world, mod, world.bob, "Void", game=2)
    assert points(world) == {}
    await forget(world, mod)
    assert "A former player voided game #2" in (await games_of(world, staff(world, MANAGER), world.bob)).text


def sheet(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


async def test_managers_export_the_tables_the_games_and_the_rulings(world):
    manager, sly = staff(world, MANAGER), world.member("sly", nick='=HYPERLINK("x"), Zoë')
    await world.win(sly, world.bob)
    await quick_game(world, world.bob, world.carol)
    await moderate(world, manager, world.carol, "Void", game=2)
    await forget(world, world.carol)
    panel = await world.slash(manager, "settings")
    answer = await world.click(manager, panel, "Export as CSV")
    table, games, rulings = map(sheet, answer.files)
    assert answer.private
    assert [(row["season"], row["name"], row["id"], row["rating"]) for row in table[:2]] == [
        ("all", '\'=HYPERLINK("x"), Zoë', f"'{sly.id}", "1010.00"),
        ("all", "bob", f"'{world.bob.id}", "990.00"),
    ]
    assert [(row["o_name"], row["winner"], row["status"], row["x_change"]) for row in games] == [
        ("bob", "X", "counted", "10.00"),
        ("A former player", "X", "voided", ""),
    ]
    assert [(row["moderator_name"], row["act"], row["game"]) for row in rulings] == [("mod", "void", "2")]

    for _ in range(10):
        await quick_game(world, world.alice, world.bob)
    with world.shaped(attachment_size_limit=1200):
        (packed,) = (await world.click(manager, panel, "Export as CSV")).files
    assert len(sheet(zipfile.ZipFile(io.BytesIO(packed)).read("games.csv"))) == 12
    with world.shaped(attachment_size_limit=100):
        assert refused(await world.click(manager, panel, "Export as CSV"), "more games than")


def test_a_name_stays_text_in_a_spreadsheet():
    for name in ("=1+1", "+31", "-x", "@SUM(A1)", " =1", "\t=1", "＝1", "007", "1e5", "TRUE", "March 1"):  # noqa: RUF001
        assert as_text(name).startswith("'"), name
    assert as_text("a;=1+1") == "a;'=1+1"
    assert [as_text(name) for name in ("Zoë", "player1", "Mark", "李")] == ["Zoë", "player1", "Mark", "李"]


async def test_every_screen_tells_a_barred_member_what_is_so(world, mod):
    await quick_game(world, world.bob, world.carol)
    finished, running = await world.win(world.alice, world.bob), await world.start()
    await moderate(world, mod, world.alice, "Bar")
    joined = await world.slash(world.carol, "challenge")
    await world.click(world.alice, joined, "Join")
    assert [("Not rated" in game.text, "Rated" in game.text) for game in (running, joined)] == [
        (True, False)
    ] * 2
    for act in ("Void", "Restore"):
        await moderate(world, mod, world.bob, act, game=2)
    assert ("is barred" in finished.text, "1010" in finished.text) == (True, False)
    table = await world.slash(world.alice, "leaderboard")
    assert ("has barred you" in table.text, "to get a place" in table.text) == (True, False)
    await moderate(world, mod, world.alice, "Readmit")
    assert ["-# Rated" in game.text for game in (finished, running, joined)] == [True] * 3


async def test_a_ruling_on_a_game_in_an_archived_thread_posts_nothing(world, mod):
    await world.win(world.alice, world.bob)
    await world.wait(HOUR)
    before = len(world.messages())
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083, times=None)
    await moderate(world, mod, world.alice, "Void", game=1)
    await world.wait(HOUR)
    assert len(world.messages()) == before + 1  # the moderator's own `/stats`


async def test_the_export_lists_and_marks_those_who_have_left(world):
    manager = staff(world, MANAGER)
    await quick_game(world, world.alice, world.bob)
    await world.restart(downtime=31 * DAY)
    world.guild.remove_member(world.alice)
    await world.wait(DAY)
    sheet = (await world.click(manager, await world.slash(manager, "settings"), "Export as CSV")).files[0]
    rows = csv.DictReader(sheet.decode("utf-8-sig").splitlines())
    assert [(row["name"], row["place"], row["left"], row["champion"]) for row in rows] == [
        ("alice", "", "yes", "no"),
        ("bob", "1", "no", "no"),
        ("alice", "", "yes", "yes"),
        ("bob", "1", "no", "no"),
    ]
