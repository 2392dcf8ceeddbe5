"""From "hi" to a game, the ladder, and a server's greeting."""

import pytest

from tests.bot.script import lose, play_along, script_the_ai, win
from tests.bot.world import MINUTE, refused, vector
from uttt import Game


async def say_hi(world, who, text="hi"):
    await who.send_dm(text)
    return world.messages(who.dm_channel)[-1]


async def test_any_dm_brings_one_card_and_play_shows_a_board(world):
    alice = world.alice.user
    card = await say_hi(world, alice, "my secret is zanzibar")
    await say_hi(world, alice, "hello?")
    assert (card.labels, len(world.messages(alice.dm_channel))) == (
        ["Play", "Puzzle", "Opponent", "My progress", "Learn", "My stats"],
        1,
    )
    game = await world.click(alice, card, "Play")
    assert ("AI (Beginner)" in game.text, bool(game.files)) == (True, True)
    await world.wait(2 * MINUTE)
    card = await say_hi(world, alice)
    assert (card.labels[0], "1 game waits for you" in card.text) == ("Continue", True)
    for label in ("Continue", "Play"):
        await world.tap(
            alice,
            await world.click(alice, card, label),
            Game.from_moves(world.moves()).position.legal_moves[0],
        )
    assert (len(world.moves().split()), world.query("SELECT count(*) FROM matches")) == (4, [(1,)])


async def test_bots_and_messages_in_servers_get_no_card(world):
    other = world.env.create_user("other", bot=True)
    await other.send_dm("hi")
    await world.alice.send(world.channel, "hi")
    assert world.messages(other.dm_channel) + world.messages() == []


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("Puzzle", "wins in 1"),
        ("Learn", "Lesson 1"),
        ("My stats", "No finished games"),
        ("Leaderboard", "No rated games"),
        ("The channel against the AI", "Everyone here votes"),
    ],
)
async def test_each_button_of_the_card_opens_a_screen_that_leads_on(world, label, expected):
    card = await world.slash(world.alice, "help")
    alone = ["Play", "Puzzle", "Opponent", "My progress", "Learn", "My stats"]
    assert (card.private, card.labels) == (
        True,
        [*alone, "Challenge", "Leaderboard", "The channel against the AI"],
    )
    screen = await world.click(world.alice, card, label)
    assert (expected in screen.text, bool(screen.enabled)) == (True, True)


async def test_a_friend_is_challenged_from_the_card_or_from_their_menu(world):
    robot = world.guild.add_member(world.env.create_user("robot", bot=True))
    whom = await world.click(world.alice, await world.slash(world.alice, "help"), "Challenge")
    assert refused(await world.choose(world.alice, whom, "dare", robot), "Other bots")
    by_card = await world.choose(world.alice, whom, "dare", world.bob)
    by_menu = world.answer(await world.alice.context_menu(world.channel, "Challenge", world.carol))
    anyone = await world.click(world.alice, whom, "Anyone in this channel")
    assert [(each.private, each.pings) for each in (by_card, by_menu, anyone)] == [
        (False, [world.bob.id]),
        (False, [world.carol.id]),
        (False, []),
    ]


async def test_a_server_is_greeted_once_also_if_it_added_the_bot_while_that_was_down(world):
    guild = world.env.create_guild("New")
    world.channel, alice = guild.create_text_channel("general"), world.member("alice", guild)
    await world.restart()
    (greeting,) = world.messages()
    with world.env._bot_scope():
        world.bot.dispatch("guild_join", world.bot.get_guild(guild.id))
    await world.restart()
    assert [each.id for each in world.messages()] == [greeting.id]
    assert "AI (Beginner)" in (await world.click(alice, greeting, "Play")).text


@pytest.fixture
def script(monkeypatch):
    return script_the_ai(monkeypatch)


async def test_wins_climb_the_ladder_and_play_goes_on_from_there(world, script):
    alice = world.alice.user
    game = await world.slash(alice, "play")
    for level in ("Easy", "Medium"):
        await play_along(world, alice, game, script, vector("standard", "X"))
        game = await world.click(alice, game, f"Next level: {level}")
        assert f"AI ({level})" in game.text
    assert "**Levels beaten:** Beginner, Easy" in (await world.slash(alice, "stats")).text
    assert "AI (Medium)" in (await world.slash(world.alice, "play")).text


async def test_repeated_losses_offer_an_easier_level_and_at_the_bottom_the_lessons(world, script):
    await win(world, world.alice.user, script)
    offers = []
    for _ in range(4):
        game = await lose(world, world.alice.user, script)
        offers.append(game.labels[: game.labels.index("Rematch")])
    assert offers == [["Play with the coach"], ["Try Beginner", "Learn"], [], ["Learn"]]
    assert "AI (Beginner)" in (await world.slash(world.alice, "play")).text


async def test_adaptive_says_where_it_stands(world, script):
    await lose(world, world.alice, script, level="adaptive")
    world.query("UPDATE players SET strength = 2.9, adaptive_games = 3")
    game = await lose(world, world.alice, script, level="adaptive")
    for shown in (game, await world.slash(world.alice, "stats")):
        assert "Adaptive now plays between Medium and Hard" in shown.text


async def test_hint_is_a_button_only_in_games_that_allow_it(world):
    rated, game = await world.start(), await world.slash(world.alice, "play")
    hint = await world.click(world.alice, game, "Hint")
    assert ("Hint" in rated.labels, hint.private, "Try" in hint.text) == (False, True, True)
    assert "a win is not rated" in game.text
    assert "Try" in (await world.slash(world.alice, "hint")).text  # of two games, only one can be meant
