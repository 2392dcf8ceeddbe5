import pytest

from rendering import render_board
from tests.bot.world import MINUTE, QUICK_WIN, ignored, refused, vector
from tests.vectors import GAMES
from uttt import Game
from uttt.foresight import is_dead


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("rules", "result", "told"),
    [
        ("standard", "X", "(X) wins** with three boards in a row"),
        ("orlin", "O", "(O) wins** with three boards in a row"),
        ("tied=both,goal=4", "X", "(X) wins** by holding enough boards"),
        ("goal=2", "O", "(O) wins** by holding enough boards"),
    ],
)
async def test_a_whole_game_is_played_in_one_message(world, rules, result, told):
    moves = vector(rules, result)
    game = await world.start(rules=rules)
    await world.play(game, moves)
    assert told in game.text
    assert "Rematch" in game.labels
    assert game.files == [render_board(Game.from_moves(moves, rules).position)]
    assert [shown.id for shown in world.messages()] == [game.id]
    assert (
        world.query("SELECT half_points FROM results ORDER BY id")
        == {"X": [(2,), (0,)], "O": [(0,), (2,)], "draw": [(1,), (1,)]}[result]
    )


async def test_the_game_ends_when_the_last_open_board_closes_while_won_boards_have_room(world):
    games = (Game.from_moves(case["moves"], case["rules"]) for case in GAMES)
    played = next(
        game
        for game in games
        if str(game.rules) == "codingame" and game.position.outcome.winner and not game.position.winning_line
    )
    assert len(played.moves) < 81
    game = await world.start(rules="codingame")
    await world.play(game, str(played))
    assert "with more boards" in game.text
    await world.wait(5)
    assert world.query("SELECT status, deadline, due_at FROM matches") == [("finished", None, None)]
    assert len(world.query("SELECT * FROM results")) == 2


async def test_a_draw_is_called_once_neither_side_can_win(world):
    drawn = (Game.from_moves(case["moves"], case["rules"]) for case in GAMES if case["result"] == "draw")
    played = next(game for game in drawn if str(game.rules) == "standard" and is_dead(game.positions()[-4]))
    length = next(position.ply for position in played.positions() if is_dead(position))
    game = await world.start()
    await world.play(game, " ".join(map(str, played.moves[:length])))
    assert "neither side can still win" in game.text


async def test_the_pad_mirrors_the_forced_board_and_the_text_says_why(world):
    game = await world.start()
    await world.play(game, "51 15")
    assert [key["emoji"]["name"] for key in game.buttons[:9]] == ["uttt_x"] + ["uttt_empty"] * 8
    assert game.enabled[:8] == ["2", "3", "4", "5", "6", "7", "8", "9"]
    assert "**alice to move**\n-# Cell 5 was played, so board 5 is next." in game.text
    assert "X must play on board 5" in game.alt_text
    await world.tap(world.alice, game, 56)
    assert "**bob to move**\n-# Cell 6 was played, so board 6 is next." in game.text


@pytest.mark.parametrize(
    ("rules", "told"),
    [
        ("standard", "Board 5 is closed, so pick any other."),
        ("orlin", "Cell 5 was played, so board 5 is next."),
    ],
)
async def test_a_move_that_wins_the_board_it_points_to(world, rules, told):
    game = await world.start(rules=rules)
    await world.play(game, QUICK_WIN)
    assert f"[o] **bob to move**\n-# {told}" in game.text


async def test_going_back_from_the_wrong_board_costs_nothing(world):
    game = await world.start()
    before = game.text, game.files
    await world.click(world.alice, game, "6")
    assert "-# Middle-right board" in game.text  # not "the right board", which also means correct
    await world.click(world.alice, game, "Back")
    assert (game.text, game.files) == before
    await world.tap(world.alice, game, "77")
    assert world.moves() == "77"


async def test_onlookers_and_the_waiting_player_change_nothing(world):
    game = await world.start()
    assert await world.ignores(world.bob, game, game.id_of("5"))
    await world.tap(world.alice, game, "55")
    before = game.text
    assert refused(await world.click(world.carol, game, "1"), "not your game")
    assert refused(await world.click(world.carol, game, "Abort"), "not your game")
    assert await world.ignores(world.alice, game, game.id_of("1"))
    assert (game.text, world.moves()) == (before, "55")


async def test_of_two_racing_clicks_one_moves(world):
    game = await world.start()
    await world.tap(world.alice, game, "55")
    first, second = (world.send_click(world.bob, game, game.id_of(cell)) for cell in "12")
    await world.env.settle()
    assert world.moves() == "55 51"
    assert first.acknowledged
    assert ignored(second)


async def test_a_button_from_an_earlier_move_is_ignored_even_if_its_move_is_legal(world):
    game = await world.start()
    await world.tap(world.alice, game, "55")
    old = game.id_of("9")
    await world.play(game, "51 15 52 25", world.bob, world.alice)
    assert await world.ignores(world.bob, game, old)
    assert world.moves() == "55 51 15 52 25"


async def test_a_double_click_on_the_winning_move_counts_once(world):
    game = await world.start(rules="goal=1")
    await world.play(game, QUICK_WIN[:-3])
    clicks = [world.send_click(world.alice, game, game.id_of("5")) for _ in range(2)]
    await world.env.settle()
    assert ignored(clicks[1])
    assert len(world.query("SELECT * FROM results")) == 2


@pytest.mark.parametrize("custom_id", ["other", "uttt:gone:1", "uttt:move:1", "uttt:move:1:x:55"])
async def test_an_unknown_button_gets_an_answer(world, custom_id):
    answer = await world.late_click(world.alice, await world.start(), custom_id)
    assert (refused(answer, "too old"), answer.labels) == (True, ["Menu"])


async def test_two_pairs_share_a_channel(world):
    dave = world.member("dave")
    one, two = await world.start(), await world.start(world.carol, dave)
    await world.tap(world.alice, one, "11")
    await world.tap(world.carol, two, "99")
    await world.slash(dave, "move", move="91")
    assert (world.moves(1), world.moves(2)) == ("11", "99 91")
    assert refused(await world.click(world.bob, two, "2"), "not your game")


@pytest.mark.parametrize("typed", ["59", " 5 9 ", "5-9", "59 · centre board, bottom-right cell"])
async def test_a_typed_move_edits_the_game_in_place(world, typed):
    game = await world.start()
    receipt = await world.slash(world.alice, "move", move=typed)
    assert refused(receipt, "You played 59 against bob")
    assert "so board 9 is next" in game.text
    assert len(world.messages()) == 1


async def test_a_bad_typed_move_is_explained(world):
    assert refused(await world.slash(world.alice, "move", move="55"), "no game here")
    game = await world.start()
    await world.play(game, "51 15")
    for typed, reason in [
        ("e4", "cannot read “e4”"),
        ("50", "cannot read"),
        ("19", "sent you to the centre board"),
        ("51", "is taken"),
    ]:
        assert refused(await world.slash(world.alice, "move", move=typed), reason)
    assert refused(await world.slash(world.bob, "move", move="52"), "not your turn")
    await world.play(game, "59 95 55")
    assert refused(await world.slash(world.bob, "move", move="52"), "which is closed")
    assert world.moves() == QUICK_WIN


async def test_move_suggests_the_legal_moves(world):
    async def suggested(who, typed=""):
        return [choice["value"] for choice in await who.autocomplete(world.channel, "move", "move", typed)]

    assert await suggested(world.alice) == []
    game = await world.start()
    assert len(await suggested(world.alice)) == 25
    assert await suggested(world.alice, "9") == [f"9{cell}" for cell in range(1, 10)]
    await world.tap(world.alice, game, "55")
    assert await suggested(world.bob) == ["51", "52", "53", "54", "56", "57", "58", "59"]
    assert await suggested(world.bob, "top-left") == ["51"]
    assert await suggested(world.alice) == []


async def test_board_moves_the_game_down_and_deletes_the_old_message(world):
    old = await world.start()
    await world.tap(world.alice, old, "55")
    cell = old.id_of("1")
    new = await world.slash(world.alice, "board")
    assert [shown.id for shown in world.messages()] == [new.id] != [old.id]
    assert await world.ignores(world.bob, old, cell)
    await world.wait(MINUTE)  # after which it is no double tap
    assert refused(await world.late_click(world.bob, old, cell), "buttons are old")
    await world.tap(world.bob, new, "52")
    assert world.moves() == "55 52"


async def test_resigning_asks_first(world):
    game = await world.under_way()
    question = await world.slash(world.bob, "resign")
    assert refused(question, "It counts as a loss")
    await world.click(world.bob, question, "Never mind")
    assert game.running
    await world.click(world.bob, await world.slash(world.bob, "resign"), "Resign")
    assert "bob resigned" in game.text
    assert game.picture.size == (720, 720)


async def test_rules_teaches_with_a_picture(world):
    lesson = await world.slash(world.alice, "rules")
    assert "picks your opponent's board" in lesson.text
    assert lesson.picture.width == 720
    assert f"</play:{world.bot.sender.command_ids['play']}>" in lesson.text


async def test_no_view_is_kept_in_memory(world):
    await world.win(world.alice, world.bob)
    await world.slash(world.alice, "leaderboard")
    store = world.bot._connection._view_store
    assert (store._views, store._synced_message_views) == ({}, {})


async def test_a_move_is_read_however_it_is_typed(world):
    await world.slash(world.alice, "play", level="solo")
    for typed in ("5, 5", "(5,1)", "1–5", "52.", "２５", "3"):  # noqa: RUF001
        await world.slash(world.alice, "move", move=typed)
    assert world.moves() == "55 51 15 52 25 53"


async def test_rules_are_read_however_they_are_typed(world):
    for typed in ("won=open goal=3", "goal:3", "3 boards", " Crazy "):
        await world.slash(world.alice, "challenge", world.guild.create_text_channel("room"), rules=typed)
    rules = [each for (each,) in world.query("SELECT rules FROM matches ORDER BY id")]
    assert rules == ["won=open,goal=3", "goal=3", "goal=3", "crazy"]


async def test_rules_during_a_game_are_that_games(world):
    await world.start(rules="crazy")
    told = [
        "counts for both sides" in (await world.slash(who, "rules")).text
        for who in (world.alice, world.carol)
    ]
    assert told == [True, False]
