import re

import discord
import pytest

from rendering import render_board
from tests.bot.world import refused
from uttt import Game


@pytest.fixture
def manager(world):
    role = world.guild.create_role("Mods", permissions=discord.Permissions(manage_guild=True))
    return world.member("mia", roles=[role])


async def configure(world, manager, action, *values):
    panel = await world.slash(manager, "settings")
    await world.choose(manager, panel, action, *values)
    return panel


async def test_settings_are_for_those_who_still_manage_the_server(world, manager):
    assert "settings" not in world.alice.available_commands(world.channel)
    panel = await world.slash(manager, "settings")
    assert panel.private
    world.env.backend.get_guild(world.guild.id).members[manager.id].role_ids.clear()
    assert refused(await world.choose(manager, panel, "clock", "1d"), "may manage this server")
    assert world.query("SELECT * FROM servers WHERE clock = '1d'") == []


async def test_games_start_only_in_the_allowed_channels_and_their_threads(world, manager):
    running = await world.start()
    arcade = world.guild.create_text_channel("arcade")
    await configure(world, manager, "channels", arcade)
    for command in ("play", "challenge", "tournament"):
        assert refused(await world.slash(world.carol, command), arcade.mention)
    assert (await world.slash(world.carol, "leaderboard")).private
    await world.tap(world.alice, running, "55")
    world.env.backend.create_thread(arcade.id, "corner", manager.id)
    await world.env.settle()
    for place in (arcade, *arcade.threads):
        assert "Pick any board" in (await world.slash(world.carol, "play", place)).text
    await configure(world, manager, "channels")
    assert "Pick any board" in (await world.slash(world.carol, "play")).text


async def test_the_default_rules_and_clock_apply_unless_others_are_asked_for(world, manager):
    for action, value in [("goal", "3"), ("twists", "open/neither"), ("clock", "6h")]:
        await configure(world, manager, action, value)
    await world.restart()
    await world.slash(world.alice, "challenge")
    await world.slash(world.bob, "challenge", rules="standard", clock="none")
    assert world.query("SELECT rules, clock FROM matches ORDER BY id") == [
        ("won=open,goal=3", "6h"),
        ("standard", "none"),
    ]


async def test_each_game_gets_a_thread(world, manager):
    await configure(world, manager, "threads", "1")
    invitation = await world.start(clock="5+5")
    (thread,) = world.channel.threads
    game, notice = world.messages(thread)
    assert (thread.name, invitation.labels, len(notice.pings)) == ("Game 1: alice – bob", [], 2)
    assert thread.mention in invitation.text
    await world.tap(world.alice, game, "55")
    await world.slash(world.bob, "move", thread, move="51")
    await world.slash(world.alice, "move", move="15")
    assert world.moves() == "55 51 15"
    await world.slash(world.carol, "play", side="o")
    assert "[o] **Your move**" in world.messages(world.channel.threads[1])[0].text


async def test_a_double_tap_on_accept_leaves_one_board_in_the_thread(world, manager):
    await configure(world, manager, "threads", "1")
    challenge = await world.slash(world.alice, "challenge", opponent=world.bob, side="x")
    accept = challenge.id_of("Accept")
    world.send_click(world.bob, challenge, accept)
    world.send_click(world.bob, challenge, accept)
    await world.env.settle()
    await world.wait(60)
    (thread,) = world.channel.threads
    (game,) = world.boards(thread)
    assert (challenge.labels, game.running) == ([], True)


@pytest.mark.parametrize("refused_path", ["*/threads", "/channels/*/messages"])
async def test_without_a_usable_thread_the_game_stays_in_the_channel(world, manager, refused_path):
    await configure(world, manager, "threads", "1")
    world.env.inject_error("POST", refused_path, status=403, code=50013)
    await world.start()
    await world.tap(world.alice, world.boards()[-1], "55")
    assert world.moves() == "55"


async def test_resetting_the_leaderboard_asks_first_and_keeps_the_games(world, manager):
    await world.win(world.alice, world.bob)
    question = await world.click(manager, await world.slash(manager, "settings"), "Reset the leaderboard…")
    assert "alice" in (await world.slash(manager, "leaderboard")).text
    await world.click(manager, question, "Reset")
    assert "No rated games yet" in (await world.slash(manager, "leaderboard")).text
    figures = await world.slash(world.alice, "stats")
    assert ("1 won" in figures.text, figures.files) == (True, [])


async def test_each_player_sees_their_own_theme_on_their_turn(world):
    game = await world.start()
    await world.choose(world.bob, await world.slash(world.bob, "preferences"), "theme", "light")
    await world.choose(world.alice, await world.slash(world.alice, "preferences"), "theme", "contrast")
    assert game.files == [render_board(Game.from_moves("").position, theme="contrast")]
    await world.tap(world.alice, game, "55")
    assert game.files == [render_board(Game.from_moves("55").position, theme="light")]


async def test_a_blind_player_plays_a_whole_game_by_text_and_move(world):
    alice = world.alice.user
    await world.choose(alice, await world.slash(alice, "preferences"), "theme", "text")
    heard = game = await world.slash(alice, "play", rules="goal=2")
    while not any(end in heard.text for end in ("wins", "draw")) or heard is game:
        assert heard.files == []
        board = re.search(r"X (?:must play on board|may play on any of these boards:) (\d)", heard.text)[1]
        line = re.search(rf"^Board {board} is .*", heard.text, re.MULTILINE)[0]
        cell = "1" if line.endswith("is empty.") else re.search(r"Empty cells: (\d)", line)[1]
        heard = await world.slash(alice, "move", move=board + cell)
        assert "You played" in heard.text
    assert "Rematch" in game.labels


async def test_shared_messages_follow_the_server_and_private_ones_the_reader(world, manager):
    await configure(world, manager, "language", "nl")
    game = await world.slash(world.alice, "challenge", opponent=world.bob, side="x")
    assert refused(await world.click(world.carol, game, "Aannemen"), "This challenge is for")
    await world.click(world.bob, game, "Aannemen")
    assert "Zet #1, uiterlijk" in game.text
    with world.shaped(locale="nl"):
        assert refused(await world.slash(world.bob, "move", move="55"), "Je bent niet aan de beurt")
        assert "Zet #1" in (await world.slash(world.carol.user, "play")).text


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "listed"),
    [
        ("**b**_`c`||s||", r"\*\*b\*\*\_\`c\`\|\|s\|\|"),
        ("@everyone <@1> <#2>", "@\u200beveryone \\<@\u200b1\\> \\<\\#2\\>"),
        ("[x](https://a.b) :+1:", r"\[x\]\(https\:\/\/a.b\) \:+1\:"),
        ("\u202eevil\n# big", r"evil\# big"),
        ("שלום", "\u2068שלום\u2069"),  # noqa: RUF001
        ("🐙 {0} %s'; --", "🐙 {0} %s'; --"),
    ],
)
async def test_a_name_stays_text_and_pings_nobody(world, name, listed):
    await world.win(world.member("trick", nick=name), world.bob)
    table = await world.slash(world.bob, "leaderboard")
    assert f"**1.** {listed} · **1010**" in table.text
    assert (table.pings, table.stored.mention_everyone) == ([], False)
