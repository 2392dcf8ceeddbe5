import re
from collections import Counter
from itertools import combinations

import pytest

from bot.model.formats import Knockout, RoundRobin
from bot.model.message import MessageState
from bot.model.tournament import Entrant, Tournament
from tests.bot.world import DAY, refused


async def run_up(world, people, **options):
    poster = await world.slash(people[0], "tournament", **options)
    for who in people:
        await world.click(who, poster, "Join")
    await world.click(people[0], poster, "Start")
    return poster


def running(world, people):
    """Each running game with its X and its O."""
    by_id = {who.id: who for who in people}
    games = (shown for shown in world.messages() if shown.running and "Tournament" in shown.text)
    return [(game, *(by_id[int(each)] for each in re.findall(r"<@(\d+)>", game.text)[:2])) for game in games]


async def draw(world, game, x, o):
    await world.click(x, game, "Draw")
    await world.click(o, game, "Agree")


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
    assert (poster.labels, f"**1 player:** {world.bob.mention}" in again.text) == ([], True)
    await world.wait(7 * DAY)
    assert "cancelled" in again.text


async def test_a_round_robin_with_byes_a_draw_a_forfeit_and_a_restart(world):
    people = alice, bob, carol = world.alice, world.bob, world.carol
    poster = await run_up(world, people)
    assert "has a bye" in poster.text
    met = set()
    for _ in range(3):
        ((game, x, o),) = running(world, people)
        assert set(world.notices()[-1].pings) == {x.id, o.id}
        met.add(pair := frozenset((x, o)))
        if pair == {bob, carol}:
            await draw(world, game, x, o)
        elif pair == {alice, bob}:
            await world.resign(bob, game)
        else:
            if x is alice:
                await world.tap(alice, game, "55")
            await world.wait(DAY)
        await world.restart()
    assert len(met) == 3
    final = world.messages()[-1]
    assert f"First place: {alice.mention}" in final.text
    assert "1. alice, Points 2; 2. " in final.alt_text
    assert final.alt_text.count("Points ½") == 2
    assert (final.picture.width, poster.labels) == (720, [])


async def test_a_knockout_replays_draws_and_seeds_by_rating(world):
    people = [world.alice, world.bob, world.carol, world.member("dave"), world.member("erin")]
    await world.win(world.carol, world.bob)
    poster = await run_up(world, people, format="knockout")
    assert f"{world.carol.mention} has a bye" in poster.text
    sides = []
    for _ in range(3):
        ((game, x, o),) = running(world, people)
        sides.append((x, o))
        await draw(world, game, x, o)
    assert sides[0] == sides[2] == sides[1][::-1]
    assert world.bob in sides[0]
    semi_finals = running(world, people)
    assert {world.carol, sides[2][1]} in [{x, o} for _, x, o in semi_finals]
    while games := running(world, people):
        game, x, o = games[0]
        await world.resign(o if x is world.carol else x, game)
    assert f"First place: {world.carol.mention}" in world.messages()[-1].text


async def test_leaving_forfeits_the_running_game_and_the_rest(world):
    people = [world.alice, world.bob, world.carol, world.member("dave")]
    poster = await run_up(world, people)
    await world.click(world.bob, await world.click(world.bob, poster, "Leave"), "Leave")
    while games := running(world, people):
        assert all(world.bob not in game for game in games)
        await draw(world, *games[0])
    assert "4. bob, Points 0" in world.messages()[-1].alt_text


async def test_cancelling_stops_the_games_but_is_no_way_out_of_ones_own(world):
    people = [world.alice, world.bob, world.carol, world.member("dave")]
    poster = await run_up(world, people)
    own, other = sorted(running(world, people), key=lambda game: world.alice not in game)
    assert refused(await world.click(world.bob, poster, "Cancel"), "Only the organiser")
    await world.click(world.alice, await world.click(world.alice, poster, "Cancel"), "Cancel the tournament")
    assert (f"{world.alice.mention} resigned" in own[0].text, "no result" in other[0].text) == (True, True)
    assert len(world.query("SELECT * FROM results")) == 2


async def test_a_tournament_is_not_played_where_nobody_can_see_its_games(world):
    with world.shaped(app_permissions="0"):
        assert refused(await world.slash(world.alice, "tournament"), "Attach Files")
    world.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await run_up(world, [world.alice, world.bob, world.carol])
    await world.wait(2 * DAY)
    assert world.query("SELECT stage FROM tournaments") + world.query("SELECT * FROM results") == [
        ("cancelled",)
    ]


async def test_one_refused_post_does_not_cancel_a_tournament_and_both_players_are_pinged(world):
    people = [world.alice, world.bob]
    world.env.inject_error("POST", "/channels/*/messages", status=400, code=200000)
    await run_up(world, people)
    assert running(world, people) == []
    await world.wait(DAY)
    ((game, _, _),) = running(world, people)
    (notice,) = world.notices()
    assert (sorted(notice.pings), game.pings) == ([world.alice.id, world.bob.id], [])
    assert "your tournament game has begun" in notice.stored.content


async def test_deleting_its_channel_cancels_a_tournament(world):
    await run_up(world, [world.alice, world.bob])
    world.env.backend.delete_channel(world.channel.id)
    await world.env.settle()
    assert world.query("SELECT stage, reason FROM tournaments, matches") == [("cancelled", "called_off")]


async def test_a_command_that_could_mean_two_games_asks_which(world):
    people = [world.alice, world.bob]
    await run_up(world, people)
    ((_, x, _),) = running(world, people)
    await world.slash(x, "play")
    question = await world.slash(x, "move", move="37")
    assert refused(question, "Which do you mean?")
    await x.click(question.message, custom_id="uttt:typed:1:37")
    assert (world.moves(1), world.moves(2)) == ("37", "")
    assert refused(await world.slash(x, "resign"), "Which do you mean?")
    assert "AI (Easy)" in (await world.slash(x, "board")).text  # it alone waits for them


async def test_the_largest_tournament_fits_in_a_message(world):
    people = [world.member(f"player{number}", nick="ש" * 32) for number in range(64)]
    poster = await world.slash(people[0], "tournament", format="knockout")
    for who in people:
        world.send_click(who, poster, poster.id_of("Join"))
    await world.env.settle()
    assert refused(await world.click(world.alice, poster, "Join"), "is full")
    await world.click(people[0], poster, "Start")
    assert len(running(world, people)) == 32
    assert "player" in poster.alt_text  # the font has no Hebrew, so the picture has usernames


def tournament_of(count, format_):
    return Tournament(
        created_at=0,
        server_id=1,
        message=MessageState(language="en", guild_id=1, channel_id=1),
        organiser_id=1,
        format=format_,
        rules="standard",
        clock="1d",
        threads=False,
        entrants=[Entrant(number + 1) for number in range(count)],
    )


def play_out(tournament):
    """The better seed wins every game."""
    while games := tournament.advance(0):
        for pairing in games:
            tournament.format.record(pairing, [2, 0] if pairing.x < pairing.o else [0, 2])
    return [pairing for pairing in tournament.pairings if None not in (pairing.x, pairing.o)]


@pytest.mark.parametrize("count", [2, 3, 4, 5, 8, 13, 31, 32])
def test_in_a_round_robin_all_meet_once_and_share_the_sides(count):
    tournament = tournament_of(count, RoundRobin())
    games = play_out(tournament)
    assert sorted(tuple(sorted((game.x, game.o))) for game in games) == list(combinations(range(count), 2))
    assert max(Counter((game.round, who) for game in games for who in (game.x, game.o)).values()) == 1
    as_x = Counter(game.x for game in games)
    assert all(abs(2 * as_x[who] - (count - 1)) <= 1 for who in range(count))
    assert [row.user_id for row in tournament.standings()] == list(range(1, count + 1))


@pytest.mark.parametrize("count", [2, 3, 5, 8, 33, 64])
def test_in_a_knockout_the_top_seeds_meet_in_the_final(count):
    tournament = tournament_of(count, Knockout())
    games = play_out(tournament)
    assert (len(games), {games[-1].x, games[-1].o}) == (count - 1, {0, 1})
    assert [(row.user_id, row.place) for row in tournament.standings()[:2]] == [(1, 1), (2, 2)]
