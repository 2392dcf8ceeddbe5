"""The habits in which a whole server takes part: voting, the daily post, and events that are set ahead."""

from tests.bot.season import buttons, phrases
from tests.bot.test_puzzles import standing
from uttt_ai.coach import solution


class Gatherings:
    """These are habits too."""

    def _crowd(self, channel_id, most):
        server = self.chat.server_of(channel_id)
        present = self.people.present(server.id) if server else []
        return self.luck.sample(present, min(most, len(present)))

    async def vote(self, person):
        channel_id, time = self.people.somewhere(person, dm=0), self.luck.choice(["30s", "1m", "1m", "1d"])
        board = await self.people.type(person, channel_id, "play", level="beginner", vote=time)
        if not (board and board.control(buttons.BALLOT)):
            board = await self.people.type(person, channel_id, "board")
        game_id = board and buttons.first_id(board, {buttons.BALLOT})
        for _ in range(2 if game_id else 0):
            self.people.talk(channel_id)
            for voter in self._crowd(channel_id, 3) * self.luck.choice([1, 2]):
                await self.people.move(voter, self._ballot_box(game_id))
            await self.world.wait(3)
            await self.world.wait(60)
        if game_id:
            await self.people.explore(person, self._ballot_box(game_id), presses=2)

    def _ballot_box(self, game_id):
        public = (each for each in reversed(self.chat.latest.values()) if each.reader_id is None)
        return next((each for each in public if buttons.first_id(each, {buttons.BALLOT}) == game_id), None)

    async def solve_from_the_post(self, person):
        posts = [each for each in self.chat.latest.values() if each.control(buttons.FROM_POST)]
        if not (posts := [each for each in posts if self.chat.can_see(person, each)]):
            if server := self.chat.server_of(channel_id := self.people.somewhere(person, dm=0)):
                settings = await self.people.type(server.owner, channel_id, "settings")
                await self.people.press_kind(server.owner, settings, buttons.DAILY_POST)
            return
        panel = await self.people.press_kind(person, posts[-1], buttons.FROM_POST)
        for _ in range(4):
            if panel and panel.keys:  # they are good at puzzles
                person.advice = str(solution(*standing(self.world.host, person, "daily")[1:]))
                panel = await self.people.move(person, panel)
        await self.world.wait(6)

    async def plan_an_event(self, person):
        if not (server := self.chat.server_of(channel_id := self.people.somewhere(person, dm=0))):
            return
        settings = await self.people.type(server.owner, channel_id, "settings")
        await self.people.press_kind(server.owner, settings, buttons.ASK_FOR_ZONE, texts=["New York"])
        start = self.luck.choice(["2h", "20:00", "tomorrow 8pm"])
        poster = await self.people.type(
            person, channel_id, "tournament", start=start, format="swiss", rules="standard"
        )
        if not (poster and phrases.is_tournament(poster.text)):
            return
        for entrant in self._crowd(channel_id, self.luck.choice([1, 3])):
            await self.people.press_kind(entrant, poster, buttons.JOIN)
        for who, kind, chance in ((server.owner, buttons.WEEKLY, 0.4), (person, buttons.EDIT, 0.5)):
            if self.chance(chance):
                await self.people.press_kind(
                    who, await self.people.press_kind(who, poster, buttons.MANAGE), kind
                )
