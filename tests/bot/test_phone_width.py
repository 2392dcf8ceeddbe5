"""Rows of buttons fit a phone in every language. One that wraps in a running game would move the pad."""

from pathlib import Path

import discord
import pytest
import simcord
from PIL import ImageFont
from rich.cells import cell_len

from bot.i18n import LANGUAGES, speaker
from bot.ui.games import game_panel
from bot.ui.tournaments import tournament_panel
from bot.ui.votes import voting_panel
from tests.bot.events import sign_up
from tests.bot.world import LOST_AT_41

# In pixels, as `uttt demo` lays a message out on a screen of 390.
ROW, PADDING, GAP, TEXT_SIZE = 265, 24, 8, 14
FONT = ImageFont.truetype(next(Path(simcord.__file__).parent.rglob("noto-sans-latin-v*.ttf")), 10 * TEXT_SIZE)
FONT.set_variation_by_name("Medium")


def width(label):
    """That font has no Japanese, in which each character is a square."""
    narrow = "".join(each for each in label if cell_len(each) == 1)
    return FONT.getlength(narrow) / 10 + TEXT_SIZE * (len(label) - len(narrow)) + PADDING


def too_wide(rows):
    return [labels for labels in rows if sum(map(width, labels)) + GAP * (len(labels) - 1) > ROW]


def rows_of(panel):
    rows = (item for item in panel.items if isinstance(item, discord.ui.ActionRow))
    return [[control.label for control in row.children] for row in rows]


async def test_the_controls_of_a_game_fit_in_every_state(world):
    alice, bob = world.alice, world.bob
    game, rows = await world.start(rated=False), []
    # Each of Abort, Back and Resign comes with no offer, with a draw and with an undo.
    taps = [(alice, "Draw"), (alice, "5"), (alice, "No draw"), (alice, "1"), (alice, "Undo")]
    taps += [(bob, "No undo"), (bob, "5"), (alice, "Draw"), (bob, "No draw"), (bob, "Undo")]
    for who, label in taps:
        await world.click(who, game, label)
        async with world.bot.db.read() as tx:
            match = await tx.matches.get(1)
        for code in LANGUAGES:
            _ = speaker(code)
            first, second, last = rows_of(game_panel(_, match, None, 0))[-1]
            rows += [[first, second, last], [first, second, _("Back")]]
    assert too_wide(rows) == []
    assert len({tuple(row) for row in rows if row[-1] in ("Abort", "Back", "Resign")}) == 9


async def test_the_buttons_of_a_tournament_fit(world):
    poster, rows = await sign_up(world, [world.alice, world.bob], format="swiss"), []
    for labels in (["Start"], ["Manage", "End early", "End early"], []):
        async with world.bot.db.read() as tx:
            tournament = await tx.tournaments.get(1)
        for tournament.message.language in LANGUAGES:
            rows += rows_of(tournament_panel(tournament, {}))
        shown = poster
        for label in labels:
            shown = await world.click(world.alice, shown, label)
    assert too_wide(rows) == []
    assert ["Standings", "Rounds", "CSV"] in rows


@pytest.mark.sweep
@pytest.mark.parametrize("code", LANGUAGES)
async def test_the_buttons_of_the_card_a_review_and_a_puzzle_fit(world, quick_coach, code):
    alice, _ = world.alice, speaker(code)
    await world.start()
    rows = []

    def look_at(shown):
        parts = (part for part in shown.stored.components[0]["components"] if "components" in part)
        rows.extend([each.get("label", "") for each in part["components"]] for part in parts)
        return shown

    with world.shaped(locale={"en": "en-GB", "es": "es-ES"}.get(code, code)):
        look_at(await world.slash(alice, "help"))
        look_at(await world.slash(alice, "puzzle"))
        review = look_at(await world.slash(world.carol, "review", record=LOST_AT_41))
        for label in ("Step through", "Overview", "Retry"):
            look_at(await world.click(world.carol, review, _(label)))
    assert too_wide(rows) == []
    assert [_("Continue"), _("Play"), _("Puzzle")] in rows


async def test_the_buttons_of_a_channels_game_fit(world):
    await world.slash(world.alice, "play", vote="1m")
    async with world.bot.db.read() as tx:
        match = await tx.matches.get(1)
    assert too_wide(rows_of(voting_panel(speaker(code), match))[-1] for code in LANGUAGES) == []
