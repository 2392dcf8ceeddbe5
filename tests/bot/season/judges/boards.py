"""No live or tournament game waits more than two minutes without a board that its player can reach."""

from tests.bot.season import phrases

LONGEST_WAIT = 120  # seconds in which Discord works


class Boards:
    """Messages may be out of date, so they only raise a suspicion. A player's `/games` confirms it."""

    def __init__(self, world):
        self.world, self.chat = world, world.chat
        self._since = {}  # when each suspicion began; None once it has been looked into
        self.excused = set()  # boards whose loss the bot cannot know of until it next writes to them
        world.after_waiting.append(self._look)

    def forget(self):
        self._since.clear()

    def _is_playable(self, person, message):
        board = message and phrases.board(message.text)
        return bool(board and board.mover and self.chat.can_see(person, message))

    async def _look(self):
        model, chat = self.world.model, self.chat
        running = [game for game in model.games.values() if game.mover and (game.live or game.in_tournament)]
        suspicions = {}
        for game in running:
            person = chat.people.get(game.seats[game.mover])
            if person and not self._is_playable(person, chat.latest[game.board_id]):
                suspicions[game.id, game.board_id] = self._confirm_game, game
        # A game that has never had a board shows only in its tournament's count.
        for server in chat.servers.values():
            messages = (chat.latest[each.message_id] for each in model.tournaments_in(server.id))
            promised = sum(phrases.games_under_way(each.text) for each in messages if chat.exists(each))
            seen = [
                each for each in model.games.values() if each.in_tournament and each.server_id == server.id
            ]
            if promised > sum(bool(game.mover) for game in seen):
                suspicions[server.id, promised, len(seen)] = self._confirm_round, server
        now = chat.backend.clock.elapsed
        self._since = {key: self._since.get(key, now) for key in suspicions}
        for key, (confirm, subject) in suspicions.items():
            if self._since[key] and min(now - self._since[key], self.world.outages.calm_for) > LONGEST_WAIT:
                self._since[key] = None
                await confirm(subject)

    async def _waiting_for(self, person, server_id):
        """Return the games of that server in which it is their move."""
        if person.id in self.world.model.erased or (server_id and person not in self.chat.members(server_id)):
            return []
        step = await self.world.type(person, self.chat.dm(person), "games")
        channels = self.chat.backend.channels
        return [
            each for each in phrases.own_moves(step.text) if channels[each.channel_id].guild_id == server_id
        ]

    async def _confirm_game(self, game):
        if game.board_id in self.excused or not game.mover:
            return
        person, last = self.chat.people[game.seats[game.mover]], self.chat.latest[game.board_id]
        for link in await self._waiting_for(person, game.server_id):
            is_this_game = self.world.model.game_of.get(link.message_id) == game.id
            if is_this_game or (not link.message_id and link.channel_id == last.channel_id):
                is_there = self._is_playable(person, self.chat.latest.get(link.message_id))
                self.world.check(is_there, "a game waits without a board", f"{link}\n{last}", game.tag)

    async def _confirm_round(self, server):
        for person in self.chat.members(server.id):
            for link in await self._waiting_for(person, server.id):
                if link.in_tournament and not link.message_id:
                    # A board that was deleted leaves no message either, but then its game has been seen.
                    boards = {game.board_id for game in self.world.model.games_of(person.id) if game.mover}
                    self.world.check(boards & self.excused, "a round waits without a board", link, "(tstart")
