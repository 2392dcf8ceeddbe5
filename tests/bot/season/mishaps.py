"""What befalls the bot between people's habits."""

from tests.bot.season import buttons

WEIGHTS = {
    "leave_or_return": 3,
    "erase_oneself": 2,
    "go_quiet": 1,
    "delete_a_message": 4,
    "archive": 2,
    "close_dms": 2,
    "restart": 1,
}


class Mishaps:
    def __init__(self, people, boards):
        self.people, self.boards = people, boards
        self.world, self.chat, self.luck = people.world, people.chat, people.luck

    async def one(self):
        (name,) = self.luck.choices(list(WEIGHTS), list(WEIGHTS.values()))
        await getattr(self, name)()
        await self.world.wait(1)

    async def leave_or_return(self):
        server = self.luck.choice(list(self.chat.servers.values()))
        members = self.chat.members(server.id)
        away = [each for each in self.chat.people.values() if server.id in each.roles and each not in members]
        if away and (len(away) > 1 or self.people.chance(0.6)):
            self.world.tell(f"{(person := self.luck.choice(away)).name} returns to {server.name}")
            self.chat.join(person, server)
        else:
            self.world.tell(f"{(person := self.luck.choice(members)).name} leaves {server.name}")
            self.chat.backend.remove_member(server.id, person.id)
            # Discord takes them out of its private threads, and they find their own way back.
            games = self.world.model.games.values()
            self.boards.excused |= {game.board_id for game in games if person.id in game.seats.values()}

    async def erase_oneself(self):
        """Those with the most games have the most to erase."""
        present, games = self.people.present(), self.world.model.games.values()
        weights = [1 + sum(each.id in game.seats.values() for game in games) for each in present]
        (person,) = self.luck.choices(present, weights)
        question = await self.people.type(person, self.people.somewhere(person), "forgetme")
        await self.people.press_kind(person, question, buttons.ERASE)

    async def go_quiet(self):
        if len(present := self.people.present()) > len(self.chat.people) - 3:
            self.world.tell(f"{(person := self.luck.choice(present)).name} goes quiet")
            person.quiet = True

    async def delete_a_message(self):
        public = [each for each in self.chat.latest.values() if each.server_id and each.reader_id is None]
        games = {game.board_id: game for game in self.world.model.games.values() if game.mover}
        public = [each for each in public if self.chat.exists(each)]
        if boards := [each for each in public if each.id in games and self.people.chance(0.7)] or public:
            message = self.luck.choice(boards)
            game_id = buttons.first_id(message, buttons.OF_A_GAME)
            self.world.tell(
                f"A moderator deletes a message (game {game_id}) {self.world.story.brief(message.text)}"
            )
            self.chat.backend.delete_message(message.channel_id, message.id)
            if message.id in games and not games[message.id].live:
                self.boards.excused.add(message.id)

    async def archive(self):
        for thread in list(self.chat.backend.channels.values()):
            if thread.is_thread and not thread.thread_metadata.archived:
                self.world.outages.set_archived(thread, True)
        self.world.tell("The threads are archived")

    async def close_dms(self):
        for person in self.luck.sample(list(self.chat.people.values()), 2):
            self.world.outages.closed_dms ^= {self.chat.dm(person)}
            self.world.tell(f"{person.name} closes or opens their DMs")

    async def restart(self, meanwhile=None):
        downtime = self.luck.choice([0, 30, 1200])
        self.world.tell(f"The bot stops for {downtime} s")
        await self.world.host.stop()
        self.world.read()
        self.chat.backend.advance_clock(downtime)
        if meanwhile:
            meanwhile()
        self.boards.forget()
        await self.world.host.start()
