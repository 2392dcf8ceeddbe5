"""No live or tournament game waits more than two minutes without a board that its player can reach."""

from tests.bot.season import phrases

LONGEST_WAIT = 120  # seconds in which Discord works


class Boards:
    """The messages give a suspicion, since they may be out of date. A player's `/games` confirms it."""

    def __init__(self, world):
        self.world, self.chat = world, world.chat
        self._since = {}  # when each suspicion began
        self.excused = set()  # deleted boards of slow games, which the bot cannot know of until it writes
        world.after_waiting.append(self._look)

    def forget(self):
        self._since.clear()

    def _is_playable(self, person, message):
        board = message and phrases.board(message.text)
        return bool(board and board.mover and self.chat.can_see(person, message))

    def _suspicions(self):
        """Yield a name for each game that seems to lack a board, and who may be waiting for it."""
        model, chat = self.world.model, self.chat
        running = [game for game in model.games.values() if game.mover and (game.live or game.in_tournament)]
        for game in running:
            person = chat.people.get(game.seats[game.mover])
            if person and not self._is_playable(person, chat.latest[game.board_id]):
                yield ("game", game.id, game.board_id), game.server_id, [person]
        for server_id in chat.servers:
            messages = (
                chat.latest[each.message_id]
                for each in model.tournaments.values()
                if each.server_id == server_id
            )
            promised = sum(phrases.games_under_way(each.text) for each in messages if chat.exists(each))
            games = [
                game.id for game in model.games.values() if game.in_tournament and game.server_id == server_id
            ]
            if promised > sum(game.id in games for game in running):
                yield ("round", server_id, promised, len(games)), server_id, chat.members(server_id)

    async def _look(self):
        now, calm_for = self.chat.backend.clock.elapsed, self.world.outages.calm_for
        suspicions = list(self._suspicions())
        self._since = {name: self._since.get(name, now) for name, *_ in suspicions}
        for name, server_id, people in suspicions:
            if self._since[name] is not None and min(now - self._since[name], calm_for) > LONGEST_WAIT:
                self._since[name] = None
                for person in people:
                    if person in self.chat.members(server_id) and person.id not in self.world.model.erased:
                        await self._confirm(person, server_id, name)

    async def _confirm(self, person, server_id, name):
        step = await self.world.type(person, self.chat.dm(person), "games")
        for channel_id, message_id, in_tournament in phrases.own_moves(step.text):
            message, game = self.chat.latest.get(message_id), self.world.model.game_of.get(message_id)
            is_suspect = in_tournament and not message if name[0] == "round" else name[1] == game
            if name[0] == "game" and not message_id:
                is_suspect = self.chat.latest[name[2]].channel_id == channel_id
            here = self.chat.backend.channels[channel_id].guild_id == server_id
            if is_suspect and here and self.excused.isdisjoint([message_id, name[2]]):
                kind = f"a {name[0]} waits without a board"
                self.world.check(self._is_playable(person, message), kind, step.text, f"game {name[1]})")
