"""Looking at a tournament's games, and taking its results home."""

import pytest
from simcord.components import walk_components

from tests.bot.events import crowd, draw, run_up, running
from tests.bot.league import MANAGER, moderate, staff


async def test_anyone_watches_in_private_and_reviews_only_once_the_game_is_over(world):
    poster = await run_up(world, people := crowd(world, 2))
    ((game, x, o),) = running(world, people)
    listed = await world.click(world.carol, poster, "Watch a game")
    view = await world.choose(world.carol, listed, "wgame", "1")
    assert (view.private, view.labels, f"{x.name} to move" in view.text) == (True, ["Refresh", "Back"], True)
    await world.play(game, "55 51 15", x, o)
    await world.click(world.carol, view, "Refresh")
    assert view.files == game.files
    await world.resign(o, game)
    await world.click(world.carol, view, "Refresh")
    assert (view.labels, "wins" in view.text) == (["Review", "Replay", "Back"], True)
    assert (await world.click(world.carol, view, "Replay")).picture.format == "GIF"
    assert "Watch a game" in world.boards()[-1].labels


async def test_a_game_outside_a_tournament_cannot_be_watched(world):
    game = await world.start()
    assert "no longer stored" in (await world.late_click(world.carol, game, "uttt:wlook:1")).text


@pytest.mark.parametrize(("locale", "cells"), [("de", ";0,5;"), ("es-419", ",0.5,"), ("en-US", ",0.5,")])
async def test_an_export_has_the_askers_separators(world, locale, cells):
    poster = await run_up(world, people := [world.alice, world.member("a,=b")])
    await draw(world, *running(world, people)[0])
    with world.shaped(locale=locale):
        export = await world.late_click(world.alice, poster, "uttt:tcsv:1")
    assert (cells in (text := export.files[0].decode()), "a,'=b" in text) == (True, locale == "de")


async def test_a_replayed_game_stays_in_the_list(world):
    poster = await run_up(world, people := crowd(world, 2), format="knockout")
    ((game, x, o),) = running(world, people)
    await world.play(game, "55 51 15 52", x, o)
    await draw(world, game, x, o)
    listed = await world.click(world.carol, poster, "Watch a game")
    menus = (part.get("options", []) for part in walk_components(listed.stored.components))
    assert [each["label"] for options in menus for each in options] == [
        f"{o.name} ⏳ {x.name}",
        f"{x.name} ½–½ {o.name}",
    ]


async def test_an_onlooker_sees_that_a_game_was_voided(world):
    poster = await run_up(world, people := crowd(world, 2))
    ((game, x, o),) = running(world, people)
    await world.play(game, "55 51 15 52", x, o)
    listed = await world.click(world.carol, poster, "Watch a game")
    await world.resign(o, game)
    await moderate(world, staff(world, MANAGER), x, "Void", game=1)
    assert "a moderator voided" in (await world.choose(world.carol, listed, "wgame", "1")).text
