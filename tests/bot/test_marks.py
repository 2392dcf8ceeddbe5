"""A running game on a phone: its marks, names and clock, and the taps that get no message."""

import pytest
from simcord.backend.errors import BackendError
from simcord.http import router

from bot.model.text import plain
from tests.bot.events import sign_up
from tests.bot.world import MINUTE, refused


def emojis_of(game):
    return [each["emoji"]["name"] for each in game.buttons[:9]]


def refuse(monkeypatch, when, status=400, code=50035):
    dispatch = router.dispatch

    def refusing(backend, method, path, **options):
        if when(f"{method} {path} {options.get('json')}"):
            raise BackendError(status, code, "injected")
        return dispatch(backend, method, path, **options)

    monkeypatch.setattr(router, "dispatch", refusing)


async def test_the_marks_are_uploaded_once(world):
    uploaded = dict(world.env.backend.application_emojis)
    await world.restart()
    assert (len(uploaded), world.env.backend.application_emojis) == (4, uploaded)


async def test_if_the_upload_is_refused_each_side_still_has_one_mark(world, monkeypatch):
    world.env.backend.application_emojis.popitem()
    refuse(monkeypatch, lambda request: request.startswith("POST") and "/emojis" in request, code=30008)
    await world.restart()
    await world.play(game := await world.start(), "51 15 52 25")
    assert ("❌ alice\n⭕ bob\n❌ **alice" in game.text, emojis_of(game)[:3]) == (True, ["❌", "❌", "▫️"])


async def test_a_message_whose_emojis_are_refused_goes_in_unicode(world, monkeypatch):
    game = await world.under_way()
    refuse(monkeypatch, lambda request: "uttt_empty" in request)
    await world.click(world.alice, game, "5")
    assert (emojis_of(game)[0], "⭕ **bob to move**" in game.text) == ("⭕", True)
    await world.wait(11 * MINUTE)
    assert emojis_of(*world.notices())[0] == "⭕"
    assert (await world.slash(world.bob, "board")).running


async def test_a_name_stays_text_is_cut_to_fit_and_cannot_pass_for_a_mark(world):
    odd = world.guild.add_member(world.env.create_user("odd"), nick="\ue001❌ **@everyone** <@1> " + "W" * 9)
    game = await world.start(odd)
    assert game.text.splitlines()[1] == "[x] ❌ \\*\\*@\u200beveryone\\*\\* \\<@\u200b1…"
    assert (plain("- a"), plain("1. a"), plain("a-b 1.5")) == ("\\- a", "1\\. a", "a-b 1.5")


async def test_no_public_message_mentions_someone_whom_it_does_not_ping(world):
    await world.click(world.bob, await world.win(world.alice, world.bob), "Rematch")
    await sign_up(world, [world.alice, world.bob])
    for name, options in (("stats", {"player": world.bob}), ("leaderboard", {}), ("challenge", {})):
        await world.slash(world.carol, name, **options)
    shown = world.messages()
    assert len(shown) == 6
    assert [each.text.count("<@") for each in shown] == [len(each.pings) for each in shown]


async def test_erasure_takes_a_name_out_of_games_and_the_export_has_it(world):
    world.shape = {"authorizing_integration_owners": {"1": str(world.alice.id)}}
    await world.win(world.alice, world.bob)
    game = await world.start()
    result = await world.alice.slash(world.channel, "forgetme")
    data, question = world.env.backend.cdn.get(result.response.attachments[0].url), world.answer(result)
    assert (b'"name": "alice"' in data, b"bob" in data) == (True, False)
    await world.click(world.alice, question, question.labels[0])
    assert world.query("SELECT x_name, o_name FROM matches") == [(None, "bob")] * 2
    assert "[x] A former player" in game.text


async def test_a_live_clock_is_redrawn_as_it_runs_low_with_the_same_picture(world):
    game = await world.under_way(clock="3+2")
    picture, shown = game.stored.attachments[0]["id"], {}
    for second in range(1, 181):
        await world.wait(1)
        shown.setdefault(game.text.splitlines()[1], second)
    assert {line[-6:-2]: second for line, second in shown.items()} == {
        "3:02": 1,
        "1:31": 91,  # with the notice
        "1:00": 122,
        "0:30": 152,
        "0:10": 172,
    }
    assert (game.stored.attachments[0]["id"], "Time runs out" in game.text) == (picture, True)


async def test_a_low_clock_is_still_redrawn_after_a_restart(world):
    game = await world.under_way(clock="3+2")
    await world.wait(130)
    await world.restart()
    for _ in range(9):
        await world.wait(5)
    assert "alice · **0:10**" in game.text


async def test_namesakes_are_told_apart_and_a_blank_name_gives_way_to_a_mention(world):
    x, o, blank = (world.member(f"user{n}", nick=nick) for n, nick in enumerate(("Sam", "Sam", "\u3164")))
    assert "**Sam \\(X\\) to move**" in (await world.start(x, o)).text
    assert f"[x] {blank.mention}" in (await world.start(blank)).text


async def test_a_clock_that_stands_still_for_an_outage_is_not_shown_running_low(world):
    game = await world.under_way(clock="3+2")
    with world.env._bot_scope():
        world.bot.dispatch("shard_disconnect", 0)
    for _ in range(18):
        await world.wait(10)
        assert "alice · **3:02**" in game.text


async def test_if_a_kept_picture_is_refused_it_is_uploaded_again(world, monkeypatch):
    game = await world.under_way()
    refuse(monkeypatch, lambda request: "attachment://" in request and "'attachments'" not in request)
    await world.click(world.alice, game, "Draw")
    assert ("alice offers a draw" in game.text, game.picture.size) == (True, (720, 720))


@pytest.mark.parametrize("label", ["5", "Draw"])
async def test_a_double_tap_adds_no_message(world, label):
    game = await world.under_way()
    taps = [world.send_click(world.alice, game, game.id_of(label)) for _ in range(2)]
    await world.env.settle()
    assert [(world.answer(each).id, each.followups) for each in taps] == [(game.id, [])] * 2


async def test_a_player_out_of_turn_gets_no_message_but_an_onlooker_does(world):
    game = await world.under_way()
    assert (await world.click(world.bob, game, "5")).id == game.id
    assert (world.moves(), "[x] **alice to move**" in game.text) == ("55 51", True)
    assert refused(await world.click(world.carol, game, "5"), "not your game")
