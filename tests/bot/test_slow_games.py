"""Games between people who are not there at the same time."""

import pytest

from tests.bot.world import DAY, HOUR, MINUTE, refused

NO_LINE_LEFT = (
    "67 77 79 99 92 25 57 73 39 91 13 38 81 16 61 15 55 53 35 "
    "54 45 59 96 62 29 95 56 64 41 14 49 87 76 66 65 52 22"
)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("named", "clock", "lasts"),
    [(True, "1d", 3 * DAY), (True, "none", 3 * DAY), (False, "1d", DAY), (True, "5+5", 10 * MINUTE)],
)
async def test_how_long_a_challenge_lasts(world, named, clock, lasts):
    challenge = await world.slash(
        world.alice, "challenge", clock=clock, **({"opponent": world.bob} if named else {})
    )
    await world.wait(lasts - 1)
    assert "Withdraw" in challenge.labels
    await world.wait(1)
    assert "has expired" in challenge.text


async def test_a_challenger_is_told_once_that_a_person_has_not_answered(world):
    await world.slash(world.carol, "challenge")
    await world.slash(world.alice, "challenge", opponent=world.bob)
    await world.wait(3 * DAY)
    await world.wait(HOUR)
    (notice,) = (each for each in world.messages() if each.pings and world.bob.id not in each.pings)
    assert notice.pings == [world.alice.id]
    assert "your challenge to bob has expired" in notice.text


@pytest.mark.settings(challenge_minutes=5)
async def test_the_host_can_set_how_long_every_challenge_lasts(world):
    challenge = await world.slash(world.alice, "challenge", opponent=world.bob)
    await world.wait(5 * MINUTE)
    assert "has expired" in challenge.text


@pytest.mark.parametrize(("side", "told"), [("x", "you move first"), ("o", "and moves first")])
async def test_an_acceptance_pings_a_challenger_who_is_away_once(world, side, told):
    game = await world.slash(world.alice, "challenge", opponent=world.bob, side=side, clock="1d")
    await world.wait(8 * HOUR)
    await world.click(world.bob, game, "Accept")
    await world.wait(HOUR)
    (notice,) = (each for each in world.notices() if each.pings == [world.alice.id])
    assert told in notice.stored.content


async def test_each_side_has_a_day_for_its_first_move_and_then_the_clock_counts(world):
    game = await world.start(clock="1h")
    for who, move in ((world.alice, "55"), (world.bob, "51")):
        await world.wait(DAY - 1)
        await world.tap(who, game, move)
    await world.wait(HOUR)
    assert "alice ran out of time" in game.text


async def test_a_last_warning_comes_with_a_tenth_of_the_clock_left(world):
    await world.under_way(clock="3d")
    await world.wait(2.7 * DAY - 1)
    assert "unless you move" not in world.notices()[-1].text
    await world.wait(1)
    (warning,) = world.notices()
    assert (warning.pings, "unless you move" in warning.text) == ([world.alice.id], True)


@pytest.mark.parametrize("away_for", [0, HOUR])
async def test_an_offer_on_ones_own_turn_is_told_once(world, away_for):
    game = await world.under_way(clock="3d")
    await world.wait(away_for)
    await world.click(world.alice, game, "Draw")
    told = set()
    for seconds in (0, 9 * MINUTE, MINUTE + 1, DAY):
        await world.wait(seconds)
        told |= {
            (each.id, seconds)
            for each in world.notices()
            if each.pings == [world.bob.id] and each.id not in dict(told)
        }
    ((notice_id, after),) = told
    assert after == MINUTE + 1
    assert "offers a draw" in next(each.text for each in world.notices() if each.id == notice_id)


async def test_an_offer_to_a_mover_who_is_away_is_told_at_once(world):
    game = await world.under_way(clock="3d")
    await world.wait(HOUR)
    (before,) = world.notices()
    await world.click(world.bob, game, "Draw")
    (notice,) = world.notices()
    assert (notice.id != before.id, notice.pings) == (True, [world.alice.id])
    assert "bob offers a draw" in notice.text


@pytest.mark.sweep
@pytest.mark.parametrize(("ending", "pinged"), [("resignation", "b"), ("draw", "b"), ("time", "ab")])
async def test_whoever_is_away_is_told_the_result_once_with_a_rematch_at_hand(world, ending, pinged):
    game = await world.under_way(clock="1d")
    if ending == "draw":
        await world.click(world.bob, game, "Draw")
    await world.wait(HOUR)
    if ending == "resignation":
        await world.resign(world.alice, game)
    elif ending == "draw":
        await world.click(world.alice, game, "Agree")
    await world.wait(DAY)
    await world.restart()
    (notice,) = world.notices()
    assert notice.pings == [{"a": world.alice.id, "b": world.bob.id}[each] for each in pinged]
    assert (game.text.splitlines()[3] in notice.stored.content, notice.labels) == (
        True,
        ["Rematch", "Review"],
    )
    assert (await world.click(world.bob, notice, "Rematch")).pings == [world.alice.id]


async def test_those_who_are_present_get_no_notice_of_the_result(world):
    await world.win(world.alice, world.bob)
    await world.wait(DAY)
    assert world.notices() == []


async def test_the_notice_of_a_result_obeys_each_players_choice(world):
    for who, choice in ((world.alice, "off"), (world.bob, "dm")):
        await world.choose(who, await world.slash(who, "preferences"), "notices", choice)
    game = await world.under_way(clock="1d")
    await world.wait(DAY)
    (direct,) = world.messages(world.bob.user.dm_channel)
    assert (world.notices(), world.messages(world.alice.user.dm_channel)) == ([], [])
    assert ("ran out of time" in direct.text, direct.buttons[0]["url"].endswith(str(game.id))) == (True, True)


async def test_a_text_only_player_hears_each_move_offer_and_result_at_once(world):
    await world.choose(world.bob, await world.slash(world.bob, "preferences"), "theme", "text")
    game = await world.start(clock="5+5")
    await world.tap(world.alice, game, "55")
    assert "O must play on board 5" in world.notices()[-1].stored.content
    await world.tap(world.bob, game, "51")
    await world.click(world.alice, game, "Draw")
    assert "offers a draw" in world.notices()[-1].text
    await world.wait(1)
    await world.resign(world.alice, game)
    assert [(each.pings, "resigned" in each.text) for each in world.notices()] == [([world.bob.id], True)]


async def test_one_person_has_several_games_in_a_channel_and_is_asked_which_is_meant(world):
    alice = world.alice
    await world.under_way()
    with_carol = await world.start(alice, world.carol)
    await world.play(with_carol, "55 59", alice, world.carol)
    await world.slash(alice, "play")
    assert refused(await world.slash(alice, "challenge", opponent=world.bob), "with that opponent")
    question = await world.slash(alice, "move", move="44")  # only the game against the AI has a free move
    assert (refused(question, "More than one game"), world.moves(3)) == (True, "")
    await world.click(alice, question, "Play 44")
    await world.slash(alice, "move", move="44")
    assert (world.moves(1), world.moves(2), world.moves(3)[:2]) == ("55 51", "55 59", "44")
    assert (await world.slash(alice, "resign")).labels == ["This one"] * 3
    following = await world.click(alice, await world.slash(alice, "games"), "Next game")
    assert (following.private, "[o] bob" in following.text) == (False, True)


async def test_games_links_to_a_game_that_waits_elsewhere(world):
    game = await world.start()
    assert (await world.slash(world.alice.user, "games")).buttons[0]["url"].endswith(str(game.id))


async def test_a_game_can_be_aborted_until_both_sides_have_moved(world):
    game = await world.start()
    await world.tap(world.alice, game, "55")
    await world.click(world.alice, await world.click(world.alice, game, "Abort"), "Abort")
    assert ("aborted" in game.text, world.query("SELECT * FROM results")) == (True, [])
    game = await world.start()
    question = await world.slash(world.bob, "resign")
    await world.play(game, "55 51")
    assert refused(await world.click(world.bob, question, "Abort"), "no longer be aborted")
    assert "Resign" in game.labels


async def test_a_side_with_no_line_left_does_not_win_on_time(world):
    game = await world.start(clock="1h")
    world.query("UPDATE matches SET moves = ?", NO_LINE_LEFT)
    await world.wait(DAY)
    assert "A draw:** bob ran out of time" in game.text
    assert world.query("SELECT DISTINCT half_points FROM results") == [(1,)]


@pytest.mark.parametrize(("command", "options"), [("move", {"move": "15"}), ("board", {})])
async def test_a_command_after_a_timeout_gives_the_result(world, command, options):
    await world.under_way(clock="1h")
    await world.wait(DAY)
    answer = await world.slash(world.alice, command, **options)
    assert (refused(answer, "ran out of time"), answer.labels) == (True, ["Rematch", "Review"])


async def test_resign_with_only_a_challenge_offers_to_withdraw_it(world):
    challenge = await world.slash(world.alice, "challenge", opponent=world.bob)
    assert (await world.slash(world.bob, "resign")).labels[0] == "Decline"
    await world.click(world.alice, await world.slash(world.alice, "resign"), "Withdraw")
    assert "withdrawn" in challenge.text


async def test_a_person_blocks_one_challenger_or_all_and_can_undo_it(world):
    alice, bob = world.alice, world.bob
    offer = await world.click(bob, await world.slash(alice, "challenge", opponent=bob), "Decline")
    await world.click(bob, offer, "Block")
    assert refused(await world.slash(alice, "challenge", opponent=bob), "not taking challenges")
    assert refused(await world.click(alice, await world.slash(bob, "challenge"), "Join"), "cannot join")
    panel = await world.slash(bob, "preferences")
    await world.choose(bob, panel, "blockall", "1")
    assert refused(await world.slash(world.carol, "challenge", opponent=bob), "not taking challenges")
    await world.choose(bob, panel, "blocked")
    await world.choose(bob, panel, "blockall", "0")
    assert (await world.slash(alice, "challenge", opponent=bob)).labels[0] == "Accept"


async def test_the_limit_on_running_games_holds_when_a_challenge_is_accepted(world, monkeypatch):
    monkeypatch.setattr("bot.service.games.challenges.MAX_RUNNING", 2)
    challenge = await world.slash(world.alice, "challenge", opponent=world.bob)
    for level in ("solo", "easy"):
        await world.slash(world.alice, "play", level=level)
    assert refused(await world.click(world.bob, challenge, "Accept"), "too many games")


@pytest.mark.parametrize(("clock", "begun_before"), [("3d", 0), ("none", 2 * HOUR)])
async def test_someone_who_moves_and_leaves_is_told_of_a_result_that_comes_at_once(
    world, clock, begun_before
):
    game = await world.under_way(clock=clock)
    await world.wait(begun_before)
    await world.tap(world.alice, game, "15")
    await world.wait(MINUTE)
    await world.resign(world.bob, game)
    (notice,) = world.notices()
    assert (notice.pings, "your game against bob is over" in notice.text) == ([world.alice.id], True)


@pytest.mark.parametrize(("after", "told"), [(10, 0), (8 * HOUR, 1)])
async def test_a_challenger_who_is_away_is_told_of_a_refusal(world, after, told):
    challenge = await world.slash(world.alice, "challenge", opponent=world.bob)
    await world.wait(after)
    await world.click(world.bob, challenge, "Decline")
    await world.wait(2 * DAY)
    notices = [each for each in world.messages() if "has declined your challenge" in each.text]
    assert [each.pings for each in notices] == [[world.alice.id]] * told


async def test_an_offer_makes_a_game_wait_for_the_one_who_must_answer_it(world):
    game = await world.under_way(clock="3d")
    await world.click(world.alice, game, "Draw")
    assert "Continue" in (await world.slash(world.bob, "help")).labels
    listed = await world.slash(world.bob, "games")
    assert ("Next game" in listed.labels, "Their move" in listed.text) == (True, True)


async def test_the_turn_notice_gives_the_deadline_of_a_game_with_no_clock(world):
    await world.under_way()
    deadline = (world.now() + 7 * DAY * 1000) // 1000
    await world.wait(10 * MINUTE)
    assert f"Time runs out <t:{deadline}:R>" in world.notices()[0].text
