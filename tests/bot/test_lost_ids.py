"""After a restore, the id on an old button may be that of a new game or tournament. It must not open that."""

import shutil

import pytest

from bot import create_bot
from bot.model.match import Match
from bot.model.match_state import OfferKind
from bot.ui.action import ACTIONS, Menu
from tests.bot.events import run_up
from tests.bot.league import MANAGER, staff
from tests.bot.world import BUTTON, MINUTE, refused
from uttt import Move

pytestmark = pytest.mark.sqlite

SAMPLES = {int: 1, str: "x", bool: True, Move: Move(5, 5), OfferKind: OfferKind.DRAW}


def clicks_with_ids():
    """Yield a click on each button and menu that names a game or a tournament, for the first of each."""
    for action in ACTIONS.values():
        arguments = [SAMPLES.get(kind) for kind in action.types]
        if key := action.item_in(arguments):
            chosen = (
                {"values": [str(arguments.pop())], "component_type": 3} if isinstance(action, Menu) else {}
            )
            yield key, {"custom_id": action(*arguments), "component_type": BUTTON} | chosen


@pytest.mark.parametrize("where", ["another server", "the same channel"])
async def test_every_button_with_a_lost_id_says_so(world, tmp_path, where):
    mod = staff(world, MANAGER)
    await world.stop()
    shutil.copy(world.database, tmp_path / "backup")
    await world.env.restart_bot(create_bot())
    old = await run_up(world, [mod, world.alice], clock="1d")
    await world.stop()
    shutil.copy(tmp_path / "backup", world.database)
    world.env.backend.advance_clock(MINUTE)
    await world.env.restart_bot(create_bot())
    people = [mod, world.alice]
    if where == "another server":
        world.guild = world.env.create_guild("Other")
        world.channel = world.guild.create_text_channel("games")
        people = [world.guild.add_member(who.user) for who in people]
    await run_up(world, people, title="Secret", clock="1d")
    before = (
        world.query("SELECT revision, status FROM matches"),
        world.query("SELECT entrants FROM tournaments"),
    )

    clicks = list(clicks_with_ids())
    for key, data in clicks:
        result = world._send(mod, old.channel_id, 3, data, old.stored)
        await world.env.settle()
        assert refused(
            world.answer(result), f"That {'game' if key.kind is Match else 'tournament'} is no longer stored"
        )
    assert len(clicks) > 40
    assert before == (
        world.query("SELECT revision, status FROM matches"),
        world.query("SELECT entrants FROM tournaments"),
    )


async def test_an_old_panel_that_is_drawn_again_leads_to_a_newer_game(world):
    card = await world.slash(world.alice, "games")
    await world.wait(MINUTE)
    await world.start()
    await world.click(world.alice, card, "Menu")
    assert (await world.click(world.alice, card, "Continue")).running
