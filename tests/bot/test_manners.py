from tests.bot.world import MINUTE, refused


async def test_a_draw_needs_the_other_sides_consent(world):
    game = await world.start()
    await world.play(game, "55 51 15 52")
    await world.click(world.alice, game, "Draw")
    assert "alice offers a draw" in game.text
    assert await world.ignores(world.alice, game, game.id_of("Agree"))
    assert game.running
    assert refused(await world.click(world.carol, game, "Agree"), "not your game")
    await world.restart()
    await world.click(world.bob, game, "Agree")
    assert "by agreement" in game.text
    assert world.query("SELECT DISTINCT draws FROM ratings") == [(1,)]


async def test_an_offer_never_voids_a_move_and_the_other_sides_move_declines_it(world):
    game = await world.start()
    await world.tap(world.alice, game, "55")
    cell = game.id_of("1")
    await world.click(world.alice, game, "Draw")
    accept = game.id_of("Agree")
    await world.late_click(world.bob, game, cell)
    assert (world.moves(), "offers" in game.text) == ("55 51", False)
    assert await world.ignores(world.bob, game, accept)
    assert game.running


async def test_ones_own_offer_of_a_draw_outlasts_ones_move(world):
    game = await world.start()
    await world.click(world.alice, game, "Draw")
    await world.tap(world.alice, game, "55")
    assert "Agree" in game.labels


async def test_a_declined_offer_cannot_be_repeated_until_the_next_move(world):
    game = await world.start()
    await world.click(world.bob, game, "Draw")
    await world.click(world.alice, game, "No draw")
    assert refused(await world.click(world.bob, game, "Draw"), "asked once already")
    await world.tap(world.alice, game, "55")
    await world.click(world.bob, game, "Draw")
    assert "offers a draw" in game.text


async def test_a_takeback_by_consent_returns_to_the_askers_last_move(world):
    game = await world.start(rated=False)
    await world.tap(world.alice, game, "55")
    assert refused(await world.click(world.bob, game, "Undo"), "no move to take back")
    await world.play(game, "51 15", world.bob, world.alice)
    await world.click(world.bob, game, "Undo")
    assert world.moves() == "55 51 15"
    await world.click(world.alice, game, "Agree")
    assert world.moves() == "55"
    await world.click(world.alice, game, "Undo")
    await world.click(world.bob, game, "Agree")
    assert world.moves() == ""


async def test_a_rated_game_has_no_takebacks(world):
    game = await world.start()
    await world.tap(world.alice, game, "55")
    assert "Undo" not in game.labels
    forged = game.id_of("Draw").replace("draw", "takeback")
    assert refused(await world.late_click(world.alice, game, forged), "rated game")


async def test_a_casual_game_is_recorded_but_not_rated(world):
    game = await world.win(world.alice, world.bob, rated=False)
    assert "Casual" in game.text
    assert (len(world.query("SELECT * FROM results")), world.query("SELECT * FROM ratings")) == (2, [])


async def test_rematches_swap_sides_and_keep_the_score_and_the_terms(world):
    first = await world.win(world.alice, world.bob, clock="1d", rules="crazy")
    assert refused(await world.click(world.carol, first, "Rematch"), "not your game")
    second = await world.click(world.bob, first, "Rematch")
    assert second.pings == [world.alice.id]
    await world.wait(MINUTE)  # after which it is no double tap
    assert refused(await world.click(world.bob, first, "Rematch"), str(second.id))
    await world.click(world.alice, first, "Rematch")  # asking too is accepting
    assert "[x] bob\n" in second.text
    assert "1 day a move\n-# Series: alice leads 1–0" in second.text
    assert "ties count for both" in second.text
    await world.click(world.bob, second, "Draw")
    await world.click(world.alice, second, "Agree")
    assert "Series: alice leads 1½–½" in second.text
    third = await world.click(world.alice, second, "Rematch")
    await world.click(world.bob, third, "Accept")
    assert "Series: alice leads 1½–½" in third.text
    assert "[x] alice\n" in third.text


async def test_games_tells_of_an_offer_that_waits(world):
    await world.click(world.alice, await world.start(), "Draw")
    told = ["An offer waits" in (await world.slash(who, "games")).text for who in (world.alice, world.bob)]
    assert told == [False, True]


async def test_a_declined_or_withdrawn_offer_is_named_and_does_not_use_up_the_other_kind(world):
    game = await world.start(rated=False)
    await world.play(game, "55 51")
    await world.click(world.alice, game, "Undo")
    await world.click(world.bob, game, "No undo")
    assert "bob declined the undo" in game.text
    await world.click(world.alice, game, "Draw")
    await world.click(world.alice, game, "No draw")
    assert "alice withdrew the offer" in game.text
    await world.click(world.bob, game, "Draw")
    await world.tap(world.alice, game, "15")
    assert "alice declined the draw" in game.text
