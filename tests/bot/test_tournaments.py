"""Signing up, round robins and knockouts, and what can go wrong in any format."""

from bot.model.text import plain
from tests.bot.events import confirmed, draw, pings, run_up, running
from tests.bot.world import DAY, HOUR, MINUTE, refused


async def test_signing_up(world):
    poster = await world.slash(world.alice, "tournament")
    assert refused(await world.click(world.alice, poster, "Start"), "two players or more")
    await world.click(world.bob, poster, "Join")
    await world.click(world.carol, poster, "Join")
    assert refused(await world.click(world.bob, poster, "Join"), "You are in")
    assert refused(await world.click(world.bob, poster, "Start"), "Only the organiser")
    assert refused(await world.slash(world.bob, "tournament", format="knockout"), "has a tournament already")
    await world.click(world.carol, poster, "Leave")
    again = await world.slash(world.bob, "tournament")
    assert (poster.labels, "**1 player:** bob" in again.text) == ([], True)
    await world.wait(7 * DAY)
    assert "nobody started it" in again.text


async def test_cancelling_a_sign_up_warns_of_no_games_and_says_who_did_it(world):
    poster = await world.slash(world.alice, "tournament")
    question = await world.click(world.alice, poster, "Cancel")
    assert question.text == "Cancel this sign-up?"
    await world.click(world.alice, question, "Cancel the tournament")
    assert "cancelled by its organiser" in poster.text


async def test_a_round_robin_with_byes_a_draw_a_forfeit_and_a_restart(world):
    people = alice, bob, carol = world.alice, world.bob, world.carol
    poster = await run_up(world, people, format="round-robin")
    assert "Bye: " in poster.text
    met = set()
    for _ in range(3):
        ((game, x, o),) = running(world, people)
        assert set(pings(world)[-1].pings) == {x.id, o.id}
        met.add(pair := frozenset((x, o)))
        if pair == {bob, carol}:
            await draw(world, game, x, o)
        elif pair == {alice, bob}:
            await world.resign(bob, game)
        else:
            await world.play(game, "55 51 15" if x is alice else "55 51", x, o)
            await world.wait(DAY)
        await world.restart()
    assert len(met) == 3
    final = world.messages()[-1]
    assert f"First place: {alice.name}" in final.text
    assert "1. alice, Points 2; 2. " in final.alt_text
    assert final.alt_text.count("Points ½") == 2
    assert (final.picture.width, poster.labels) == (720, [])


async def test_a_knockout_replays_draws_and_seeds_by_rating(world):
    people = [world.alice, world.bob, world.carol, world.member("dave"), world.member("erin")]
    await world.win(world.carol, world.bob)
    poster = await run_up(world, people, format="knockout")
    assert "Bye: carol" in poster.text
    sides = []
    for number in range(3):
        ((game, x, o),) = running(world, people)
        assert (
            ("O advances on a draw" in game.text) == ("O advances on a draw" in poster.text) == (number == 2)
        )
        sides.append((x, o))
        await draw(world, game, x, o)
    assert sides[0] == sides[2] == sides[1][::-1]
    assert world.bob in sides[0]
    export = b"".join((await world.late_click(world.bob, poster, "uttt:tcsv:1")).files)
    assert export.count(b",draw,agreed,") == 3
    semi_finals = running(world, people)
    assert {world.carol, sides[2][1]} in [{x, o} for _, x, o in semi_finals]
    while games := running(world, people):
        game, x, o = games[0]
        await world.resign(o if x is world.carol else x, game)
    final = world.messages()[-1]
    assert "First place: carol" in final.text
    assert [place[0] for place in final.alt_text.split("; ")[1:]] == ["1", "2", "3", "3", "5"]
    rounds = await world.click(world.bob, final, "Rounds")
    assert (rounds.text.count("**Round "), "(after 3 draws)" in rounds.text) == (3, True)
    assert (await world.click(world.bob, final, "CSV")).files[1].count(b"agreed") == 3


async def test_leaving_resigns_the_running_game_and_forfeits_the_rest(world):
    people = [world.alice, world.bob, world.member("jo", nick="João 🔥"), world.member("dave", nick="שלום")]
    poster = await run_up(world, people)
    # The font has no Hebrew, so the picture has his username, and the text says who that is.
    assert ("dave," in poster.alt_text, f"dave = {plain('שלום')}" in poster.text) == (True, True)
    assert ". João, " in poster.alt_text
    await world.click(world.bob, await world.click(world.bob, poster, "Leave"), "Leave")
    while games := running(world, people):
        assert all(world.bob not in game for game in games)
        await draw(world, *games[0])
    assert "–. (left) bob, Points 0" in poster.alt_text
    assert (await world.click(world.bob, poster, "Rounds")).text.count("(forfeit)") == 2


async def test_cancelling_stops_the_games_but_is_no_way_out_of_ones_own(world):
    people = [world.alice, world.bob, world.carol, world.member("dave")]
    poster = await run_up(world, people)
    own, other = sorted(running(world, people), key=lambda game: world.alice not in game)
    assert refused(await world.late_click(world.bob, poster, "uttt:tstop:1"), "Only the organiser")
    await confirmed(world, world.alice, poster, "Manage", "Cancel the tournament", "Cancel the tournament")
    assert ("alice resigned" in own[0].text, "no result" in other[0].text) == (True, True)
    assert len(world.query("SELECT * FROM results")) == 2


async def test_a_tournament_is_not_played_where_nobody_can_see_its_games(world):
    with world.shaped(app_permissions="0"):
        assert refused(await world.slash(world.alice, "tournament"), "Attach Files")
    world.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await run_up(world, [world.alice, world.bob, world.carol], clock="1h")
    await world.wait(HOUR + MINUTE)
    assert world.query("SELECT stage FROM tournaments") + world.query("SELECT * FROM results") == [
        ("cancelled",)
    ]


async def test_one_refused_post_does_not_cancel_a_tournament_and_both_players_are_pinged(world):
    people = [world.alice, world.bob]
    world.env.inject_error(
        "POST", "/channels/*/messages", status=400, code=200000, times=2
    )  # the thread, and then the channel
    await run_up(world, people, clock="1d")
    assert running(world, people) == []
    await world.wait(MINUTE)
    ((game, _, _),) = running(world, people)
    (notice,) = pings(world)
    assert (sorted(notice.pings), game.pings) == ([world.alice.id, world.bob.id], [])
    assert "your tournament game has begun" in notice.stored.content


async def test_deleting_its_channel_cancels_a_tournament(world):
    await run_up(world, [world.alice, world.bob])
    world.env.backend.delete_channel(world.channel.id)
    await world.env.settle()
    assert world.query("SELECT stage, reason FROM tournaments, matches") == [("cancelled", "called_off")]


async def test_a_command_that_could_mean_two_games_asks_which(world):
    people = [world.alice, world.bob]
    world.env.inject_error("POST", "/channels/*/threads", status=403, code=50013)
    await run_up(world, people)
    ((_, x, _),) = running(world, people)
    await world.slash(x, "play")
    question = await world.slash(x, "move", move="37")
    assert refused(question, "More than one game")
    await x.click(question.message, custom_id="uttt:typed:1:37")
    assert (world.moves(1), world.moves(2)) == ("37", "")
    assert refused(await world.slash(x, "resign"), "Which do you mean?")
    question = await world.slash(x, "board")
    assert (refused(question, "Which do you mean?"), len(question.buttons)) == (True, 2)
    assert "AI (Beginner)" in world.answer(await x.click(question.message, custom_id="uttt:show:2")).text
