"""A game leaves one board in a channel, and no notice that has served."""

from collections import defaultdict

from tests.bot.season import buttons


class Leftovers:
    def __init__(self, world):
        self.world, self.chat = world, world.chat
        self._unknown = set()

    def forget(self):
        """A restored database knows nothing of the messages since its backup."""
        self._unknown = set(self.chat.latest)

    def audit(self):
        """Threads are left out, since an archived one takes no deletion."""
        pads = defaultdict(list)
        for message in self.chat.latest.values():
            is_public = message.reader_id is None and not message.channel.is_thread
            if is_public and self.chat.exists(message) and message.id not in self._unknown:
                for kinds in (buttons.ON_A_BOARD, buttons.ON_A_NOTICE):
                    if game_id := buttons.first_id(message, kinds):
                        pads[game_id, kinds is buttons.ON_A_NOTICE].append(message)
        for (game_id, _is_notice), messages in pads.items():
            game = self.world.model.games.get(game_id)
            is_wanted = len(messages) == 1 and not (game and game.result)
            shown = "\n\n".join(map(str, messages))
            self.world.check(is_wanted, "an old pad is left behind", shown, f"game {game_id})")
