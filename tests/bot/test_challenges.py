import discord
import pytest

from tests.bot.world import DAY, HOUR, refused
from uttt import ALL_RULES


async def test_a_challenge_pings_its_opponent_alone_and_says_that_it_is_rated(world):
    invitation = await world.slash(world.alice, "challenge", opponent=world.bob)
    assert not invitation.private
    assert invitation.pings == [world.bob.id]
    assert "**rated**" in invitation.text
    assert invitation.labels == ["Accept", "Decline", "Withdraw"]


async def test_accepting_turns_the_invitation_into_the_game(world):
    game = await world.start()
    assert [shown.id for shown in world.messages()] == [game.id]
    assert "[x] **alice to move**\n-# Pick any board" in game.text
    assert game.picture.size == (720, 720)


@pytest.mark.parametrize(("side", "first"), [("x", "alice"), ("o", "bob")])
async def test_the_challenger_chooses_a_side(world, side, first):
    game = await world.slash(world.alice, "challenge", opponent=world.bob, side=side)
    await world.click(world.bob, game, "Accept")
    assert f"[x] **{first} to move**\n-# Pick any board" in game.text


async def test_anyone_else_may_join_an_open_challenge_and_only_the_first_gets_it(world):
    game = await world.slash(world.alice, "challenge", side="x")
    assert (game.pings, game.labels) == ([], ["Join", "Withdraw"])
    assert refused(await world.click(world.alice, game, "Join"), "your own challenge")
    first, second = (world.send_click(who, game, game.id_of("Join")) for who in (world.carol, world.bob))
    await world.env.settle()
    assert world.answer(first).id == game.id
    assert refused(world.answer(second), "accepted already")
    assert world.query("SELECT x_id, o_id FROM matches") == [(world.alice.id, world.carol.id)]


async def test_each_button_of_an_invitation_is_for_one_person(world):
    invitation = await world.slash(world.alice, "challenge", opponent=world.bob)
    assert refused(await world.click(world.alice, invitation, "Accept"), "your own challenge")
    assert refused(await world.click(world.carol, invitation, "Accept"), "is for bob")
    assert refused(await world.click(world.carol, invitation, "Decline"), "is for bob")
    assert refused(await world.click(world.bob, invitation, "Withdraw"), "Only alice")
    assert invitation.labels == ["Accept", "Decline", "Withdraw"]


@pytest.mark.parametrize(
    ("who", "label", "told"), [("bob", "Decline", "declined"), ("alice", "Withdraw", "withdrawn")]
)
async def test_an_invitation_can_be_closed(world, who, label, told):
    invitation = await world.slash(world.alice, "challenge", opponent=world.bob)
    accept = invitation.id_of("Accept")
    await world.click(getattr(world, who), invitation, label)
    assert told in invitation.text
    assert invitation.labels == ["Menu"]
    assert await world.ignores(world.bob, invitation, accept)
    assert refused(await world.late_click(world.carol, invitation, accept), "no longer open")
    assert world.query("SELECT status FROM matches") == [("unplayed",)]


async def test_an_invitation_expires_and_is_later_forgotten(world):
    invitation = await world.slash(world.alice, "challenge", opponent=world.bob)
    await world.wait(3 * DAY - 1)
    assert "Accept" in invitation.labels
    await world.wait(1)
    assert "expired" in invitation.text
    await world.wait(DAY)
    assert world.query("SELECT * FROM matches") == []


async def test_challenging_oneself_or_another_bot_is_refused(world):
    other_bot = world.guild.add_member(world.env.create_user("robot", bot=True))
    assert refused(await world.slash(world.alice, "challenge", opponent=world.alice), "yourself")
    assert refused(await world.slash(world.alice, "challenge", opponent=other_bot), "Other bots")
    assert refused(await world.slash(world.alice.user, "challenge"), "Nobody else can see")
    assert world.messages() == []


async def test_challenging_someone_who_cannot_see_the_channel_is_refused(world):
    hidden = world.guild.create_text_channel(
        "staff", overwrites={world.bob: discord.PermissionOverwrite(view_channel=False)}
    )
    assert refused(await world.slash(world.alice, "challenge", hidden, opponent=world.bob), "cannot see")


async def test_five_ignored_challenges_are_one_invitation_and_one_ping(world):
    for _ in range(5):
        await world.slash(world.alice, "challenge", opponent=world.bob)
    assert [shown.pings for shown in world.messages()] == [[world.bob.id]]
    await world.start(world.bob, world.carol)
    await world.wait(2 * HOUR)
    assert world.query("SELECT * FROM results") == []


async def test_withdrawing_and_challenging_again_cannot_spam(world):
    for _ in range(3):
        await world.click(
            world.alice, await world.slash(world.alice, "challenge", opponent=world.bob), "Withdraw"
        )
    assert refused(await world.slash(world.alice, "challenge", opponent=world.bob), "in a few hours")
    sent = [
        request.json["data"]
        for request in world.env.http_requests
        if (request.json or {}) and "type" in request.json and request.json["type"] == 4
    ]
    assert [each["allowed_mentions"].get("users") for each in sent] == [[world.bob.id], None, None, None]
    await world.wait(6 * HOUR)
    assert "Accept" in (await world.slash(world.alice, "challenge", opponent=world.bob)).labels


async def test_showing_an_invitation_again_does_not_ping_again(world):
    first = await world.slash(world.alice, "challenge", opponent=world.bob)
    second = await world.slash(world.alice, "board")
    assert (first.exists, second.pings) == (False, [])
    await world.click(world.bob, second, "Accept")
    assert "Pick any board" in second.text


async def test_two_people_have_one_running_game_in_a_channel(world):
    crossing = await world.slash(world.bob, "challenge", opponent=world.alice)
    await world.start()
    assert refused(await world.click(world.alice, crossing, "Accept"), "already have a game")
    assert refused(await world.slash(world.alice, "challenge", opponent=world.bob), "already have a game")
    elsewhere = await world.start(channel=world.guild.create_text_channel("more"))
    assert "Pick any board" in elsewhere.text


async def test_every_rule_set_can_be_found_by_its_plain_words(world):
    offered = {}
    for typed in ("", "3 boards", "4 boards", "5 boards", "ties", "stay in play"):
        for command in ("challenge", "play"):
            for choice in await world.alice.autocomplete(world.channel, command, "rules", typed):
                offered[choice["value"]] = choice["name"]
    assert set(offered) == {str(rules) for rules in ALL_RULES}
    assert len(set(offered.values())) == 28
    assert offered["won=open,goal=3"] == "Any 3 boards win; won boards stay in play"


async def test_other_rules_are_explained_and_casual(world):
    invitation = await world.slash(
        world.alice, "challenge", rules="Orlin: three boards in a row win; won boards stay in play"
    )
    assert "**casual**" in invitation.text
    assert "won boards stay in play" in invitation.text
    assert "X has a forced win" in invitation.text
    assert refused(await world.slash(world.bob, "challenge", rules="crazy", rated=True), "standard rules")
    assert refused(await world.slash(world.bob, "challenge", rules="**chess**"), r"“\*\*chess\*\*”")


async def test_a_game_together_clears_the_count_of_unanswered_challenges(world):
    for _ in range(2):
        for _ in range(2):
            invitation = await world.slash(world.alice, "challenge", opponent=world.bob)
            await world.click(world.alice, invitation, "Withdraw")
        await world.win(world.alice, world.bob)
    assert (await world.slash(world.alice, "challenge", opponent=world.bob)).pings == [world.bob.id]


async def test_only_a_first_challenge_points_to_the_lessons(world):
    assert "New to the game?" in (await world.slash(world.alice, "challenge", opponent=world.carol)).text
    rematch = await world.click(world.alice, await world.win(world.alice, world.bob), "Rematch")
    assert "Expires" in rematch.text
    assert "New to the game?" not in rematch.text
