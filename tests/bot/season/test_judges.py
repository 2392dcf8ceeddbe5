"""Each judge can fail. The bot is sabotaged from outside, in its database or on its way to Discord."""

import json
import logging
from datetime import UTC, datetime

import pytest
from simcord.backend.errors import BackendError

from tests.bot.databases import query
from tests.bot.season import buttons, people, phrases
from tests.bot.season.season import play


@pytest.fixture(autouse=True)
def no_outages(monkeypatch):
    monkeypatch.setattr(people.People, "risk_an_outage", lambda self, chance: None)


class Scene:
    """Two members of the first server, and the shortest ways to a result."""

    def __init__(self, season):
        self.season, self.world, self.people = season, season.world, season.people
        self.server, self.other_server = season.chat.servers.values()
        self.dispatch = self.world.outages.dispatch
        self.channel_id = self.server.channel_ids[0]
        self.winner, self.loser = season.chat.members(self.server.id)[:2]

    def sql(self, statement):
        query(self.world.host.database, statement)

    def tamper(self, change):
        """`change` takes a request's path and its body as text, and returns the body to send."""

        def tampered(backend, method, path, **options):
            body = change(path, json.dumps(options["json"], ensure_ascii=False))
            return self.dispatch(backend, method, path, **options | {"json": json.loads(body)})

        self.world.outages.dispatch = tampered

    async def type(self, name, **options):
        return await self.people.type(self.winner, self.channel_id, name, **options)

    async def win(self):
        await self.people.press_kind(
            self.loser, await self.type("challenge", opponent=self.loser), buttons.ACCEPT
        )
        await self.finish_the_game()

    async def finish_the_game(self):
        game, chat = [*self.world.model.games.values()][-1], self.world.chat
        for _ in range(4):
            await self.people.move(chat.people[game.seats[game.mover]], chat.latest[game.board_id])
        question = await self.people.press_kind(self.loser, chat.latest[game.board_id], buttons.RESIGN)
        await self.people.press(self.loser, question, question.controls[0])

    async def sign_up(self):
        message = await self.type("tournament")
        for person in (self.winner, self.loser):
            await self.people.press_kind(person, message, buttons.JOIN)
        return message

    async def win_a_tournament(self):
        await self.people.press_kind(self.winner, await self.sign_up(), buttons.START)
        await self.finish_the_game()
        await self.world.wait(60)

    async def end_the_month(self):
        await self.season.wait_until(datetime(2026, 2, 2, tzinfo=UTC))

    async def erase_the_winner(self):
        question = await self.type("forgetme")
        await self.world.press(self.winner, question, question.control(buttons.ERASE))


async def no_sabotage(scene):
    await scene.win()
    await scene.win_a_tournament()
    await scene.end_the_month()
    await scene.erase_the_winner()


async def no_answer(scene):
    def refuse(path, body):
        raise BackendError(404, 10062, "Unknown interaction")

    scene.tamper(refuse)
    await scene.type("help")
    scene.tamper(lambda path, body: body)


async def an_error_in_the_log(scene):
    logging.getLogger("bot").error("Oh no")


async def a_long_message(scene):
    scene.tamper(lambda path, body: body.replace("###", "#" * 4000))
    await scene.type("rules")
    scene.tamper(lambda path, body: body)


async def a_wrong_rating(scene):
    await scene.win()
    scene.sql("UPDATE ratings SET points = points + 1")


async def a_wrong_score(scene):
    scene.tamper(lambda path, body: body.replace("leads 1", "leads 2"))
    await scene.win()


async def a_lost_game(scene):
    await scene.win()
    scene.sql("DELETE FROM rated_games")


async def an_unrecorded_void(scene):
    await scene.win()
    scene.sql("UPDATE rated_games SET voided = true")


async def a_lost_month_title(scene):
    await scene.win()
    await scene.end_the_month()
    scene.sql("DELETE FROM titles")


async def a_lost_tournament_title(scene):
    await scene.win_a_tournament()
    scene.sql("DELETE FROM titles")


async def a_name_from_another_server(scene):
    await scene.win()
    scene.sql(f"UPDATE names SET display_name = 'Amara {scene.other_server.name}'")


async def a_name_that_is_kept(scene):
    await scene.win()
    scene.sql("CREATE TABLE forgotten AS SELECT * FROM names")
    await scene.erase_the_winner()


async def an_erased_person_in_a_message(scene):
    await scene.win()
    await scene.erase_the_winner()
    scene.tamper(lambda path, body: body.replace(phrases.FORMER_PLAYERS, scene.winner.name))


def refuse_boards(path, body):
    if "uttt:pick" in body:
        raise BackendError(403, 50013, "Missing Permissions")
    return body


async def a_board_that_is_never_posted(scene):
    message = await scene.sign_up()
    scene.tamper(refuse_boards)
    await scene.people.press_kind(scene.winner, message, buttons.START)
    await scene.world.wait(300)


async def a_live_board_that_stays_deleted(scene):
    board = await scene.type("challenge", opponent=scene.loser, clock="30+20")
    await scene.people.press_kind(scene.loser, board, buttons.ACCEPT)
    scene.tamper(refuse_boards)
    scene.world.chat.backend.delete_message(board.channel_id, board.id)
    await scene.world.wait(300)


async def a_board_that_is_left_behind(scene):
    board = await scene.type("challenge", opponent=scene.loser, clock="1d")
    await scene.people.press_kind(scene.loser, board, buttons.ACCEPT)
    scene.world.outages.dispatch = lambda backend, method, path, **options: (
        None if method == "DELETE" else scene.dispatch(backend, method, path, **options)
    )
    await scene.type("board")


async def a_restore_that_restores_nothing(scene):
    saved = await scene.season.back_up()
    message = await scene.sign_up()
    scene.season.witness.roll_back(saved)
    await scene.people.press_kind(scene.winner, message, buttons.MANAGE)


async def a_wrong_tally(scene):
    board = await scene.type("play", vote="1m", side="o")
    scene.tamper(lambda path, body: body.replace("×1", "×2"))
    await scene.people.move(scene.loser, board)
    await scene.world.wait(5)


async def votes_that_are_kept(scene):
    await scene.type("play", vote="1m")
    scene.sql("UPDATE voters SET move = '55'")


async def a_solver_who_did_not_ask(scene):
    scene.tamper(lambda path, body: body.replace("Solve it from here", scene.loser.name))
    owner = scene.server.owner
    settings = await scene.people.type(owner, scene.channel_id, "settings")
    await scene.world.press(owner, settings, settings.control(buttons.DAILY_POST), [scene.channel_id])


async def a_reminder_for_a_stranger(scene):
    await scene.people.press_kind(scene.winner, await scene.type("tournament", start="2h"), buttons.JOIN)
    scene.tamper(lambda path, body: body.replace(str(scene.winner.id), str(scene.loser.id)))
    await scene.world.wait(7000)


def failures_after(sabotage):
    async def script(season):
        await sabotage(Scene(season))
        await season.world.wait(60)
        await season.audit(everyone=True)

    return play(0, script).failures


def test_nothing_is_found_without_sabotage():
    assert list(map(str, failures_after(no_sabotage).values())) == []


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("sabotage", "kind"),
    [
        (no_answer, "an interaction is not answered in time"),
        (an_error_in_the_log, "an error is logged: Oh no"),
        (a_long_message, "a message breaks Discord's limits"),
        (a_wrong_rating, "a rating is not what Elo gives"),
        (a_wrong_score, "a board shows a wrong score"),
        (a_lost_game, "a rated game is lost"),
        (an_unrecorded_void, "games.csv is wrong"),
        (a_lost_month_title, "a month's title is not its leader's"),
        (a_lost_tournament_title, "/stats has the wrong tournament titles"),
        (a_name_from_another_server, "something of one place shows in another"),
        (a_name_that_is_kept, "the database keeps an erased person"),
        (an_erased_person_in_a_message, "an erased person is shown"),
        (a_board_that_is_never_posted, "a round waits without a board"),
        (a_live_board_that_stays_deleted, "a game waits without a board"),
        (a_board_that_is_left_behind, "an old pad is left behind"),
        (a_restore_that_restores_nothing, "a button that a restore has lost still works"),
        (a_wrong_tally, "a tally is wrong"),
        (votes_that_are_kept, "votes outlive their move"),
        (a_solver_who_did_not_ask, "a post lists someone who did not solve from it"),
        (a_reminder_for_a_stranger, "an event pings someone who has not joined"),
    ],
)
def test_sabotage_is_found(sabotage, kind):
    assert kind in failures_after(sabotage)
