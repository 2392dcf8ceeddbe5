"""Installed on an account, the bot has no channel access: it can only answer through tokens."""

import pytest
from simcord.http import router

from tests.bot.world import DAY, HOUR, MINUTE, refused

EPHEMERAL = 64


@pytest.fixture(params=["server", "group DM"])
def guest(world, request):
    """Interactions as Discord's docs give them where only Alice has the app."""
    world.shape = {"authorizing_integration_owners": {"1": str(world.alice.id)}}
    if request.param == "group DM":
        world.shape |= {"context": 2, "guild_id": None, "guild_locale": None, "member": None}
        world.shape |= {"channel": {"id": str(world.channel.id), "type": 3, "recipients": []}}
    yield world
    assert [
        each.path for each in world.env.http_requests if each.path.startswith(f"/channels/{world.channel.id}")
    ] == []


async def test_commands_are_offered_everywhere_except_those_of_a_server(world):
    reach = {
        command["name"]: (sorted(command["contexts"]), sorted(command["integration_types"]))
        for command in world.env.backend.commands[None].values()
    }
    assert reach.pop("settings") == reach.pop("tournament") == ([0], [0])
    assert all(each == ([0, 1, 2], [0, 1]) for each in reach.values())


async def test_friends_play_a_casual_game_across_a_restart(guest):
    game = await guest.start()
    assert "Casual" in game.text
    await guest.play(game, "55 51")
    await guest.restart(downtime=HOUR)
    await guest.play(game, "15 52")
    await guest.resign(guest.bob, game)
    assert "(X) wins" in game.text
    assert guest.query("SELECT * FROM ratings") + guest.query("SELECT * FROM names") == []
    assert refused(await guest.slash(guest.alice, "leaderboard"), "have added the bot")


async def test_a_timeout_is_settled_in_storage_and_shown_on_the_next_click(guest):
    game = await guest.start(clock="1d")
    await guest.wait(2 * DAY)
    assert guest.query("SELECT status FROM matches") == [("finished",)]
    assert "Pick any board" in game.text
    assert await guest.ignores(guest.bob, game, game.id_of("Draw"))
    assert "ran out of time" in game.text


async def test_a_typed_move_posts_the_board_again_once_its_token_has_expired(guest):
    await guest.start()
    await guest.wait(HOUR)
    game = await guest.slash(guest.alice, "move", move="55")
    assert (game.private, "bob to move" in game.text) == (False, True)


async def test_the_turn_notice_goes_through_the_token_while_it_lasts(guest):
    game = await guest.start()
    await guest.wait(10 * MINUTE)
    notice = guest.messages()[-1]
    assert (notice.pings, "you move first" in notice.text) == ([guest.alice.id], True)
    await guest.tap(guest.alice, game, "55")
    assert not notice.exists


def make_answers_private(monkeypatch):
    dispatch = router.dispatch

    def made_private(backend, method, path, *, json=None, **options):
        if path.endswith("/callback") and json["type"] == 4:
            json["data"]["flags"] = json["data"].get("flags", 0) | EPHEMERAL
        elif method == "POST" and path.startswith("/webhooks/"):
            json["flags"] = json.get("flags", 0) | EPHEMERAL
        return dispatch(backend, method, path, json=json, **options)

    monkeypatch.setattr(router, "dispatch", made_private)


async def test_a_rematch_that_comes_out_private_leaves_the_finished_board_alone(guest, monkeypatch):
    game = await guest.win(guest.alice, guest.bob)
    make_answers_private(monkeypatch)
    assert refused(await guest.click(guest.alice, game, "Rematch"), "Only you can see")
    assert "(X) wins" in game.text


async def test_a_challenge_that_comes_out_private_is_explained_and_withdrawn(guest, monkeypatch):
    make_answers_private(monkeypatch)
    answer = await guest.slash(guest.alice, "challenge")
    assert refused(answer, "Only you can see")
    assert guest.query("SELECT status FROM matches") == [("unplayed",)]
    game = await guest.slash(guest.alice, "play")
    await guest.tap(guest.alice, game, "55")
    assert "Move #3" in game.text


async def test_any_click_brings_a_message_that_is_behind_up_to_date(guest):
    game = await guest.slash(guest.alice, "play")
    await guest.click(guest.alice, game, "5")
    await guest.bot.ai_turns.close(timeout=0)  # as if the process died before the AI's move
    await guest.until_answered(guest.send_click(guest.alice, game, game.id_of("5")))
    await guest.restart()
    assert "is thinking" in game.text
    assert await guest.ignores(guest.alice, game, game.id_of("Draw"))
    assert "Move #3" in game.text


async def test_a_server_that_added_only_the_commands_keeps_its_games_across_a_restart(world):
    stranger = str(1 << 50)
    with world.shaped(guild_id=stranger, authorizing_integration_owners={"0": stranger}):
        game = await world.start()
        await world.restart()
        await world.tap(world.alice, game, "55")
    assert (world.moves(), "Casual" in game.text) == ("55", True)


def links(shown):
    return {each["label"]: each["url"] for each in shown.buttons if "url" in each}


async def test_a_friend_without_the_app_gets_buttons_and_a_link_instead_of_commands(guest):
    challenge = await guest.slash(guest.alice, "challenge", opponent=guest.bob)
    link = f"client_id={guest.bot.application_id}&scope=applications.commands&integration_type=1"
    assert ("/learn" in challenge.text, link in links(challenge)["Add the app"]) == (False, True)
    assert (await guest.click(guest.bob, challenge, "Learn")).private
    refusal = await guest.click(guest.carol, challenge, "Accept")
    assert ("/challenge" in refusal.text, refusal.labels) == (True, ["Menu", "Add the app"])
    assert "Add the app" in (await guest.click(guest.carol, refusal, "Menu")).labels
    assert "Add the app" not in (await guest.slash(guest.alice, "help")).labels
    assert (await guest.slash(guest.alice, "challenge", opponent=guest.alice)).labels == []


@pytest.mark.parametrize("in_portal", [False, True])
async def test_the_hosts_privacy_policy_is_on_the_card_and_in_forgetme(world, monkeypatch, in_portal):
    assert links(await world.slash(world.alice, "help")) == {}
    if in_portal:
        world.bot.application.privacy_policy_url = "https://example.org/privacy"
    else:
        monkeypatch.setenv("UTTT_PRIVACY_URL", "https://example.org/privacy")
        await world.restart()
    for command in ("help", "forgetme"):
        assert links(await world.slash(world.alice, command)) == {
            "Privacy policy": "https://example.org/privacy"
        }
