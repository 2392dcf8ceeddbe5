import pytest

from bot.features.coach.buttons import HISTORY_PAGE
from bot.features.leaderboard.buttons import LEADERBOARD_SEASON
from bot.interactions.feature import Feature, handles
from bot.model.match_state import OfferKind
from bot.ui import actions
from bot.ui.action import ACTIONS, Button, parse
from uttt import Game, Move


@pytest.mark.parametrize(
    ("action", "arguments", "custom_id"),
    [
        (actions.PLAY_MOVE, [7, 3, Move(5, 1)], "uttt:move:7:3:51"),
        (actions.MAKE_OFFER, [7, 3, OfferKind.DRAW], "uttt:offer:7:3:draw"),
        (actions.ANSWER_OFFER, [7, 1, False], "uttt:answer:7:1:0"),
        (actions.EXPORT, [Game.from_moves(""), ""], "uttt:export:AA:"),
        (actions.NEVER_MIND, [], "uttt:dismiss"),
    ],
)
def test_an_id_parses_to_what_built_it(action, arguments, custom_id):
    assert action(*arguments) == custom_id
    assert parse(custom_id, None) == (action, arguments)


def test_a_menus_value_is_its_last_argument():
    assert parse(LEADERBOARD_SEASON(9), ["all"]) == (LEADERBOARD_SEASON, [9, "all"])


def test_a_name_cannot_be_defined_twice():
    with pytest.raises(ValueError, match="two actions named page"):
        Button[int]("page")


async def test_every_action_has_one_handler(world):
    class Rival(Feature):
        @handles(HISTORY_PAGE)
        async def turn_page(self, reply, page): ...

    defined = set(ACTIONS)
    assert set(world.bot.router._handlers) == defined
    with pytest.raises(ValueError, match="history has two handlers"):
        world.bot.router.add(Rival(world.bot.features[0].core))
