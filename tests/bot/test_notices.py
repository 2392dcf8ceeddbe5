"""A notice says what has happened, takes the move, leads to the next game, and then goes."""

import pytest

from tests.bot.world import DAY, HOUR, MINUTE, QUICK_WIN, refused


def notice(world, who=None):
    (only,) = (each for each in world.notices() if who is None or each.text.startswith(who.mention))
    return only


async def pinged(world, **options):
    """Return a slow game in which Alice has been pinged to move on the top-left board."""
    game = await world.under_way(clock="3d", **options)
    await world.wait(HOUR)
    return game


async def prefer_dms(world, who):
    await world.choose(who, await world.slash(who, "preferences"), "notices", "dm")
    return who.user.dm_channel


async def test_a_turn_notice_names_the_opponent_and_their_move_in_plain_content(world):
    await pinged(world)
    shown = notice(world)
    first_line = f"<@{world.alice.id}> bob played 51: centre board, top-left cell. It is your move."
    assert (shown.stored.content.splitlines()[0], shown.pings) == (first_line, [world.alice.id])
    assert (shown.picture.size, "X must play on board 1" in shown.alt_text) == ((720, 720), True)
    assert [len(row["components"]) for row in shown.stored.components] == [3, 3, 3, 1]


async def test_one_tap_on_it_moves_even_after_a_restart_and_then_it_goes(world):
    game = await pinged(world)
    await world.restart()
    receipt = await world.click(world.alice, notice(world), "9")
    assert refused(receipt, "You played 19 against bob")
    assert (world.moves(), world.notices(), len(world.boards())) == ("55 51 19", [], 1)
    assert "bob to move" in world.boards()[0].text
    assert game.channel_id == world.boards()[0].channel_id


async def test_a_free_move_takes_two_taps_and_the_notice_keeps_its_lines(world):
    game = await world.start(clock="3d")
    await world.wait(HOUR)
    shown = notice(world)
    text, picture = shown.stored.content, shown.files
    await world.click(world.alice, shown, "5")
    assert shown.stored.content == text.replace("Pick any board, then a cell.", "Centre board") != text
    assert (shown.files == picture, shown.labels[-1], "Pick any board" in game.text) == (False, "Back", True)
    await world.click(world.alice, shown, "1")
    assert (world.moves(), shown.exists) == ("51", False)


async def test_three_games_in_two_servers_are_kept_going_from_one_dm(world):
    alice, dm = world.alice, await prefer_dms(world, world.alice)
    far = world.env.create_guild("Far")
    there, dave = far.create_text_channel("games"), world.member("dave", far)
    games = [
        await world.under_way(clock="3d"),
        await world.under_way(alice, world.carol, clock="7d"),
        await world.under_way(far.add_member(alice.user), dave, there, clock="1d"),
    ]
    await world.wait(HOUR)
    assert sorted(each.text.split()[1] for each in world.notices(dm)) == ["bob", "carol", "dave"]
    (shown,) = (each for each in world.notices(dm) if "bob" in each.text)
    for opponent in ("dave", "carol"):  # the most urgent comes first
        shown = await world.click(alice.user, shown, "9")
        assert refused(shown, f"Your game against {opponent} waits for you.")
        assert ("You played 19" in shown.text, shown.labels) == (True, ["Next game"])
        assert f"**Against {opponent}**" in (await world.click(alice.user, shown, "Next game")).text
    assert refused(await world.click(alice.user, shown, "9"), "No game waits for you now.")
    assert ([world.moves(each) for each in (1, 2, 3)], world.notices(dm)) == (["55 51 19"] * 3, [])
    assert [each.text.splitlines()[3] for each in games] == [
        f"[o] **{name} to move**" for name in ("bob", "carol", "dave")
    ]


async def test_a_move_from_it_brings_a_buried_board_down(world):
    game = await pinged(world)
    await world.chat()
    await world.click(world.alice, notice(world), "9")
    assert (game.exists, len(world.boards())) == (False, 1)


async def test_a_move_that_ends_the_game_gives_the_result_and_leads_on(world):
    game = await world.start(rules="goal=1", clock="3d")
    await world.play(game, QUICK_WIN[:-3])
    await world.under_way(world.alice, world.carol)
    await world.wait(HOUR)
    (shown,) = (each for each in world.notices() if "bob played" in each.text)
    result = await world.click(world.alice, shown, "5")
    assert refused(result, "alice (X) wins")
    assert "**Against carol**" in (await world.click(world.alice, result, "Next game")).text


async def test_below_a_live_board_it_is_one_line_whose_button_brings_the_board_down(world):
    game = await world.under_way(clock="10+5")
    await world.wait(6 * MINUTE)
    shown = notice(world)
    assert (shown.text.count("\n"), "bob played 51" in shown.text, shown.files) == (0, True, [])
    await world.click(world.alice, await world.click(world.alice, shown, "Open the game"), "9")
    assert (game.exists, world.notices(), world.moves()) == (False, [], "55 51 19")


async def test_in_a_live_game_nothing_follows_a_move_from_a_dm(world):
    dm = await prefer_dms(world, world.alice)
    await world.under_way(clock="10+5")
    await world.wait(6 * MINUTE)
    result = await world.alice.user.click(world.notices(dm)[0].message, label="9")
    assert (result.followups, world.notices(dm), world.moves()) == ([], [], "55 51 19")


async def test_under_a_user_install_the_tap_removes_the_notice_and_shows_the_board(world):
    world.shape = {"authorizing_integration_owners": {"1": str(world.alice.id)}}
    await world.under_way(clock="3d")
    await world.wait(11 * MINUTE)
    await world.wait(HOUR)
    await world.click(world.alice, notice(world), "9")
    assert (world.notices(), "bob to move" in world.boards()[-1].text) == ([], True)


async def test_an_agreed_undo_is_told_to_both(world):
    game = await world.under_way(clock="3d", rated=False)
    await world.wait(HOUR)
    await world.click(world.bob, game, "Undo")
    assert refused(await world.click(world.alice, notice(world), "Agree"), "**Against bob**\nYou agreed.")
    await world.wait(HOUR)
    assert "alice agreed to undo your move. It is your move." in notice(world).text


async def test_the_last_warning_of_a_game_against_the_ai_plays_on_privately(world):
    await world.tap(world.alice, await world.slash(world.alice, "play"), "55")
    await world.wait(6 * DAY + HOUR)
    shown = notice(world)
    assert ("The AI played" in shown.text, "unless you move" in shown.text) == (True, True)
    assert refused(await world.click(world.alice, shown, shown.enabled[0]), "**Against the AI (Beginner)**")
    assert len(world.moves().split()) == 4


async def test_only_its_player_can_use_it_and_a_double_tap_moves_once(world):
    await pinged(world)
    shown = notice(world)
    assert refused(await world.click(world.carol, shown, "9"), "not your game")
    assert (await world.bob.click(shown.message, label="9")).followups == []
    assert (shown.exists, world.moves()) == (True, "55 51")
    taps = [world.send_click(world.alice, shown, shown.id_of("9")) for _ in range(2)]
    await world.env.settle()
    assert (sorted(len(each.followups) for each in taps), world.moves()) == ([0, 1], "55 51 19")


async def test_a_private_pad_that_is_out_of_date_plays_nothing_and_catches_up(world):
    await pinged(world)
    other = await world.under_way(world.alice, world.carol)
    pad = await world.click(world.alice, await world.click(world.alice, notice(world), "9"), "Next game")
    await world.play(other, "12 21", world.alice, world.carol)
    await world.click(world.alice, pad, "9")
    assert (world.moves(2), "carol played 21" in pad.text) == ("55 51 12 21", True)
    await world.resign(world.carol, other)
    assert refused(await world.click(world.alice, pad, "9"), "carol resigned")


@pytest.mark.parametrize("side", ["x", "o"])
async def test_the_news_of_an_acceptance_goes_with_the_first_move(world, side):
    game = await world.slash(world.alice, "challenge", opponent=world.bob, side=side)
    await world.wait(2 * MINUTE)
    await world.click(world.bob, game, "Accept")
    assert "bob has accepted" in notice(world).text
    await world.tap(world.alice if side == "x" else world.bob, game, "55")
    assert world.notices() == []


async def test_an_offer_and_then_a_move_make_one_ping(world):
    game = await pinged(world)
    await world.click(world.alice, game, "Draw")
    await world.wait(MINUTE)
    assert [each.pings for each in world.notices()] == [[world.alice.id]]
    await world.click(world.alice, game, "9")
    await world.wait(HOUR)
    assert "alice played 19: top-left board, bottom-right cell. alice offers a draw." in notice(world).text
    assert refused(await world.click(world.bob, notice(world), "Agree"), "by agreement")


async def test_a_withdrawn_offer_takes_its_notice_away_and_leaves_the_movers(world):
    game = await pinged(world)
    await world.click(world.alice, game, "Draw")
    await world.wait(HOUR)
    assert "alice offers a draw." in notice(world, world.bob).text
    await world.click(world.alice, game, "No draw")
    await world.wait(HOUR)
    assert notice(world).pings == [world.alice.id]


@pytest.mark.parametrize("who", ["alice", "bob"])
async def test_the_movers_notice_loses_an_offer_that_is_gone_and_keeps_its_pad(world, who):
    game = await pinged(world)
    await world.click(world.bob, game, "Draw")
    shown = notice(world)
    assert "bob offers a draw" in shown.text
    await world.click(getattr(world, who), shown if who == "alice" else game, "No draw")
    assert (notice(world).id, "draw" in shown.text, shown.labels[-2:]) == (
        shown.id,
        False,
        ["9", "Open the game"],
    )


async def test_whoever_made_an_offer_hears_once_that_it_was_declined(world):
    game = await pinged(world)
    await world.click(world.alice, game, "Draw")
    await world.wait(HOUR)
    await world.click(world.bob, notice(world, world.bob), "No draw")
    shown = notice(world)
    assert (shown.pings, "bob declined your offer of a draw. It is your move." in shown.text) == (
        [world.alice.id],
        True,
    )
    await world.wait(HOUR)
    assert notice(world).id == shown.id


@pytest.mark.parametrize("moves", [True, False])
async def test_a_mover_who_declines_may_move_before_the_other_is_told(world, moves):
    game = await pinged(world, rated=False)
    await world.click(world.bob, game, "Undo")
    await world.wait(HOUR)
    await world.click(world.alice, game, "No undo")
    if moves:
        await world.click(world.alice, game, "9")
    assert [each for each in world.notices() if world.bob.id in each.pings] == []
    await world.wait(HOUR)
    assert len(world.notices()) == (1 if moves else 2)
    shown = notice(world, world.bob)
    assert (shown.pings, "alice declined your request to undo." in shown.text) == ([world.bob.id], True)
    assert ("It is your move" in shown.text) is moves
