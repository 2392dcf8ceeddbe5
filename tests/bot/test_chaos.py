"""People press old and new buttons at random, through restarts and faults. Every board must end up true."""

import random

import pytest
from simcord.backend.errors import BackendError
from simcord.http import router

from rendering import render_board
from tests.bot.world import MINUTE
from uttt import Game

FAULTS = [(400, 50035), (429, 0), (502, 0), (401, 50027), (404, 10062), "lost answer"]
ENDS_OR_LEAVES = ("resign", "review", "replay", "export", "withdraw", "decline", "home", "rview", "rplay")


def inject_faults(patch, luck):
    dispatch = router.dispatch

    def faulty(backend, method, path, **options):
        fault = (
            luck.choice(FAULTS)
            if luck.random() < 0.15 and "/commands" not in path and method != "GET"
            else None
        )
        if fault == "lost answer":
            dispatch(backend, method, path, **options)
            raise TimeoutError
        # The bot takes a refused post in a channel for final, and a channel has no token to expire.
        if fault and not (
            path.startswith("/channels") and (fault[0] in (401, 404) or (fault[0], method) == (400, "POST"))
        ):
            raise BackendError(*fault, "injected")
        return dispatch(backend, method, path, **options)

    patch.setattr(router, "dispatch", faulty)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(2))
async def test_every_board_ends_up_true(world, monkeypatch, logged_errors, seed):
    luck, dave = random.Random(seed), world.member("dave")
    people = [world.alice, world.bob, world.carol, dave]
    await world.start(rules="goal=1", rated=False)
    await world.start(world.carol, dave, clock="30+20")
    channels = [world.channel, world.guild.create_text_channel("ai")]
    await world.slash(world.alice, "play", channels[1], rules="goal=2")
    pressed_before = []
    with monkeypatch.context() as patch:
        inject_faults(patch, random.Random(seed))
        for _ in range(50):
            for _ in range(luck.randint(1, 3)):
                board = luck.choice([board for channel in channels for board in world.boards(channel)])
                ids = [each["custom_id"] for each in board.buttons if not each.get("disabled")]
                current = [(board, each) for each in ids if each.split(":")[1] not in ENDS_OR_LEAVES]
                pressed_before += current
                board, custom_id = luck.choice(current if current and luck.random() < 0.8 else pressed_before)
                players = [who for who in people if who.name in board.text]
                for who in players if players and luck.random() < 0.8 else [luck.choice(people)]:
                    world.send_click(who, board, custom_id)
            await world.env.settle()
            chance = luck.random()
            if chance < 0.05:
                await world.restart(downtime=luck.choice([0, 20 * MINUTE]))
            elif chance < 0.12:
                await luck.choice(people).slash(world.channel, "board")
            elif chance < 0.25:
                await world.wait(luck.choice([5, 60]))
    # A refusal of our request is logged as our fault, and here it is not.
    logged_errors[:] = [
        record for record in logged_errors if "injected" not in repr((record.args, record.exc_info))
    ]
    await world.restart()  # which forgets the boards that were picked
    await world.wait(11 * MINUTE)

    shown = {board.id: board for channel in channels for board in world.messages(channel)}
    sql = "SELECT id, message_id, status, revision, moves, rules, offer FROM matches"
    sql += " WHERE status IN ('running', 'finished')"
    games, played = world.query(sql), {}
    for match_id, message_id, status, revision, moves, rules, offer in games:
        board, position = shown[message_id], Game.from_moves(moves, rules).position
        keys = [each["custom_id"].split(":") for each in board.buttons]
        revisions = {int(key[3]) for key in keys if key[1] in ("move", "pick")}
        assert revisions == ({revision} if status == "running" else set()), (match_id, board)
        assert any(key[1] == "answer" for key in keys) == bool(offer), (match_id, board)
        if position.forced_board and status == "running" and "AI" not in board.text:
            assert board.files == [render_board(position)]
        played[match_id] = position.ply
    assert world.query("SELECT id FROM matches WHERE shown < look OR retry_at IS NOT NULL") == []
    assert sum(played.values()) > 10
