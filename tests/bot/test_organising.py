"""What organisers, absentees and moderators can do to a tournament's result, and what everyone is told."""

import pytest

from tests.bot.events import confirmed, crowd, pings, run_up, running, sign_up
from tests.bot.league import MANAGER, forget, games_of, moderate, points, staff
from tests.bot.world import MINUTE, refused

ARRIVAL = 150  # seconds, at 5+5


async def ask_to_remove(world, who, poster, player):
    panel = await world.click(who, poster, "Manage")
    await world.choose(who, panel, "tremove", str(player.id))
    return panel


async def beat(world, people, winner):
    ((game, x, o),) = (each for each in running(world, people) if winner in each)
    await world.play(game, "55 51 15 52", x, o)
    await world.resign(o if winner is x else x, game)


def titles(world):
    return [user_id for (user_id,) in world.query("SELECT user_id FROM titles")]


@pytest.mark.parametrize("whom", ["the opponent", "themself"])
async def test_an_organiser_cannot_make_their_own_game_vanish(world, whom):
    people = organiser, *_ = crowd(world, 4)
    poster = await run_up(world, people, format="swiss")
    ((game, x, o),) = (each for each in running(world, people) if organiser in each)
    await world.play(game, "55 51 15 52", x, o)
    opponent = o if x is organiser else x
    removed = opponent if whom == "the opponent" else organiser
    question = await ask_to_remove(world, organiser, poster, removed)
    assert ("give up your own place" in question.text, "costs you rating" in question.text) == (True, True)
    await world.click(organiser, question, "Remove")
    assert f"{organiser.name} resigned" in game.text
    assert points(world) == {opponent.id: 1010, organiser.id: 990}
    assert f"player0 removed {removed.name}" in poster.text
    assert (
        b"player0,'%d,remove,%s" % (organiser.id, removed.name.encode())
        in (await world.late_click(opponent, poster, "uttt:tcsv:1")).files[2]
    )


@pytest.mark.parametrize("joins", ["before", "after"])
async def test_an_organiser_who_removes_the_leader_and_ends_it_wins_nothing(world, joins):
    organiser, leader, *_ = people = crowd(world, 5)
    poster = await world.slash(organiser, "tournament", format="arena")
    for who in people if joins == "before" else people[1:]:
        await world.click(who, poster, "Join")
    await world.click(organiser, poster, "Start")
    await world.click(organiser, await ask_to_remove(world, organiser, poster, leader), "Remove")
    assert "play on without one" in (await world.click(organiser, poster, "Join")).text
    await world.wait(3)
    await beat(world, people, organiser)
    await confirmed(world, organiser, poster, "Manage", "End early", "End early")
    assert (organiser.id in titles(world), "–. player0, Points" in poster.alt_text) == (False, True)
    assert ("No place, for stepping in" in poster.text, "player0 ended it early" in poster.text) == (
        True,
        True,
    )


async def test_ending_early_costs_an_entrant_their_place_and_says_so(world):
    people = organiser, *_ = crowd(world, 4)
    poster = await run_up(world, people, format="swiss")
    await beat(world, people, organiser)
    ((_, runner_up, _),) = running(world, people)
    await beat(world, people, runner_up)
    question = await confirmed(world, organiser, poster, "Manage", "End early")
    assert "give up your own place" in question.text
    await world.click(organiser, question, "End early")
    assert (titles(world), f"First place: {runner_up.name}**" in poster.text) == ([runner_up.id], True)


async def test_leaving_in_mid_game_is_a_loss_as_the_question_says(world):
    people = crowd(world, 4)
    poster = await run_up(world, people)
    (game, x, o), _other = running(world, people)
    await world.play(game, "55 51 15 52", x, o)
    question = await world.click(o, poster, "Leave")
    assert ("costs you rating" in question.text, "under half" in question.text) == (True, True)
    await world.click(o, question, "Leave")
    assert (points(world), "(forfeit)" in poster.text) == ({x.id: 1010, o.id: 990}, False)
    assert f"give nobody points: {o.name}" in poster.text


@pytest.mark.parametrize("players", [3, 4])
async def test_missing_one_game_of_a_round_robin_costs_only_that_game(world, players):
    people = crowd(world, players)
    poster = await run_up(world, people)
    (game, x, absent), *others = running(world, people)
    await world.tap(x, game, "55")
    for other, _x, o in others:
        await world.resign(o, other)
    await world.wait(ARRIVAL + 1)
    assert (f"{absent.name} did not come." in game.text, "paused" in game.text) == (True, False)
    assert any(absent.id in each.pings and "forfeit" in each.text for each in pings(world))
    played = 0
    while games := running(world, people):
        game, x, o = games[0]
        played += absent in (x, o)
        await world.resign(o, game)
    assert played == players - 2
    assert (await world.click(x, poster, "Rounds")).text.count("(forfeit)") == 1


@pytest.mark.parametrize("resumes", [True, False])
async def test_a_swiss_gives_someone_who_missed_a_game_time_to_resume(world, resumes):
    people = crowd(world, 4)
    await run_up(world, people, format="swiss")
    (game, x, absent), (other, _, o) = running(world, people)
    await world.tap(x, game, "55")
    await world.resign(o, other)
    await world.wait(ARRIVAL + MINUTE)
    assert running(world, people) == []
    if resumes:
        await confirmed(world, absent, game, "What next?", "Resume")
    else:
        await world.wait(MINUTE)
    assert len(running(world, people)) == 1 + resumes


async def test_if_nobody_comes_nobody_is_in_first_place(world):
    poster = await run_up(world, crowd(world, 3), format="swiss")
    await world.wait(10 * MINUTE)
    assert ("Nobody has won" in poster.text, "1. " in poster.alt_text, titles(world)) == (True, False, [])


async def test_a_sign_up_promises_no_more_rounds_than_its_players_can_play(world):
    poster = await sign_up(world, people := crowd(world, 4), rounds=7)
    assert "With 4 players: 3 rounds" in poster.text
    await world.click(people[0], poster, "Start")
    assert "Round 1 of 3" in poster.text


@pytest.mark.parametrize(("act", "undo", "game"), [("Void", "Restore", 1), ("Bar", "Readmit", None)])
async def test_a_ruling_withdraws_a_tournaments_title_and_can_give_it_back(world, act, undo, game):
    people, mod = [world.alice, world.bob], staff(world, MANAGER)
    poster = await run_up(world, people)
    await beat(world, people, world.alice)
    for label, told, holders in ((act, "loses 1", []), (undo, "gets 1", [world.alice.id])):
        panel = await games_of(world, mod, world.alice)
        if game:
            await world.choose(mod, panel, "mopen", str(game))
        await world.click(mod, panel, f"{label}…")
        assert f"{world.alice.mention} {told} tournament title" in panel.text
        await world.click(mod, panel, label)
        assert (titles(world), "Title withdrawn" in poster.text) == (holders, not holders)
        assert ("Winner of" in (await world.slash(world.alice, "stats")).text) == bool(holders)


async def test_a_winner_keeps_their_title_when_a_barred_opponent_is_erased(world):
    people, mod = [world.alice, world.bob], staff(world, MANAGER)
    await run_up(world, people)
    await beat(world, people, world.alice)
    await moderate(world, mod, world.bob, "Bar")
    await forget(world, world.bob)
    for act in ("Bar", "Readmit"):  # each has the title worked out again
        await moderate(world, mod, world.alice, act)
    assert titles(world) == [world.alice.id]


async def test_an_erased_winner_is_still_named_as_one(world):
    people, mod = [world.alice, world.bob], staff(world, MANAGER)
    poster = await run_up(world, people)
    await beat(world, people, world.alice)
    await forget(world, world.alice)
    for act in ("Void", "Restore"):  # each draws the message again
        await moderate(world, mod, world.bob, act, game=1)
    assert ("First place: a former player" in poster.text, "1. A former player" in poster.alt_text) == (
        True,
        True,
    )


async def test_a_barred_member_is_kept_out_of_rated_events_only(world):
    people, mod = crowd(world, 4), staff(world, MANAGER)
    poster = await run_up(world, people, format="swiss")
    (game, cheat, _), _other = running(world, people)
    panel = await games_of(world, mod, cheat)
    await world.click(mod, panel, "Bar…")
    assert "also removed from the rated tournaments" in panel.text
    await world.click(mod, panel, "Bar")
    assert f"{cheat.name} was removed" in game.text
    assert refused(await world.click(cheat, poster, "Join"), "barred you")
    casual = await world.slash(mod, "tournament", world.guild.create_text_channel("fun"), rated=False)
    await world.click(cheat, casual, "Join")
    assert f"**1 player:** {cheat.name}" in casual.text


async def test_a_question_from_before_the_start_is_asked_again_with_what_it_now_costs(world):
    people = organiser, rival = crowd(world, 2)
    poster = await sign_up(world, people, start="1m")
    question = await ask_to_remove(world, organiser, poster, rival)
    await world.wait(MINUTE)
    await world.click(organiser, question, "Remove")
    assert ("I ask again" in question.text, "give up your own place" in question.text) == (True, True)
    assert len(running(world, people)) == 1
    await world.click(organiser, question, "Remove")
    assert running(world, people) == []


async def test_an_organiser_who_removes_someone_from_a_knockout_leaves_it_too(world):
    people = organiser, *_ = crowd(world, 4)
    poster = await run_up(world, people, format="knockout")
    (own, *_), (_other, x, o) = sorted(running(world, people), key=lambda game: organiser not in game)
    question = await ask_to_remove(world, organiser, poster, o)
    assert ("you also leave it" in question.text, "You resign" in question.text) == (True, True)
    await world.click(organiser, question, "Remove")
    assert f"{organiser.name} resigned" in own.text
    await beat(world, people, x)
    assert titles(world) == [x.id]


async def test_a_moderator_who_plays_cannot_stop_their_own_game_and_pays_for_stopping_another(world):
    people = [mod := staff(world, MANAGER), *crowd(world, 3)]
    poster = await run_up(world, people)
    for game, x, o in running(world, people):
        panel = await games_of(world, mod, x)
        await world.choose(mod, panel, "mopen", game.id_of("Resign").rpartition(":")[2])
        answer = await world.click(mod, panel, "Stop…")
        assert ("cannot stop your own" if mod in (x, o) else "give up your own place") in answer.text
        if mod not in (x, o):
            await world.click(mod, panel, "Stop")
    assert ("mod stopped a game of" in poster.text, "–. mod, Points" in poster.alt_text) == (True, True)


async def test_ending_early_gives_the_organisers_opponent_no_point_that_others_could_not_win(world):
    people = organiser, *_ = crowd(world, 4)
    poster = await run_up(world, people)
    await confirmed(world, organiser, poster, "Manage", "End early", "End early")
    assert (titles(world), len(world.query("SELECT * FROM results"))) == ([], 2)


async def test_a_bye_is_no_other_game_so_the_organisers_resignation_scores(world):
    people = organiser, *_ = crowd(world, 3)
    poster = await run_up(world, people)
    if organiser not in (playing := running(world, people)[0]):
        await beat(world, people, playing[1])
        await world.wait(MINUTE)
    ((game, x, o),) = running(world, people)
    await confirmed(world, organiser, poster, "Manage", "End early", "End early")
    opponent, winner = (o, b"O") if x is organiser else (x, b"X")
    export = b"".join((await world.late_click(opponent, poster, "uttt:tcsv:1")).files)
    assert (f"{organiser.name} resigned" in game.text, b",%s,resigned" % winner in export) == (True, True)
    assert b",,resigned" not in export
