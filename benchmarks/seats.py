"""People who start and play games at the stand-in for Discord, seeing only what its messages show."""

import asyncio
import random
from dataclasses import dataclass

from benchmarks.standin import Channel, Message, StandIn

TIMEOUT = 120  # seconds; the AI may have to be compiled first


def buttons_for(message: Message, *actions: str) -> list[str]:
    """The ids of the enabled buttons with these actions. Unlike labels and places, ids outlive a redesign."""
    ids = (button.get("custom_id", ":") for button in message.buttons if not button.get("disabled"))
    return [each for each in ids if each.split(":")[1] in actions]


def pad(message: Message) -> dict[str, str]:
    """The ids of the keys that can be tapped, by their board ("5") or move ("51")."""
    keys = {each.rpartition(":")[2]: each for each in buttons_for(message, "pick", "move")}
    keys.pop("0", None)  # that one goes back to the choice of boards
    return keys


@dataclass
class Seats:
    """One game, by default in a channel of its own. Against the AI, `players` holds one person."""

    discord: StandIn
    channel: Channel
    players: tuple[int, ...]
    moves: int = 0  # made by the people
    match_id: str | None = None  # which tells its messages from those of other games in the channel

    @classmethod
    async def against_ai(cls, discord: StandIn, level: str, **options: str) -> "Seats":
        seats = cls._new(discord, 1)
        discord.people.slash(seats.mover, seats.channel, "play", level=level, **options)
        await discord.until(lambda: seats.board and pad(seats.board), TIMEOUT)
        return seats

    @classmethod
    async def between_people(
        cls, discord: StandIn, clock: str = "none", channel: Channel | None = None
    ) -> "Seats":
        seats = cls._new(discord, 2, channel)
        first, second = seats.players
        discord.people.slash(first, seats.channel, "challenge", opponent=second, side="x", clock=clock)
        challenge = await discord.until(lambda: seats.showing("accept"), TIMEOUT)
        seats.match_id = buttons_for(challenge, "accept")[0].split(":")[2]
        await asyncio.sleep(discord.limits.latency)
        discord.people.click(second, challenge, buttons_for(challenge, "accept")[0])
        await discord.until(lambda: seats.board, TIMEOUT)
        return seats

    @classmethod
    def _new(cls, discord: StandIn, people: int, channel: Channel | None = None) -> "Seats":
        channel = channel or discord.people.add_channel(discord.people.add_guild())
        return cls(discord, channel, tuple(discord.state.new_id() for _ in range(people)))

    @property
    def mover(self) -> int:
        return self.players[self.moves % len(self.players)]

    def showing(self, *actions: str) -> Message | None:
        public = (message for message in reversed(self.channel.messages) if not message.only_for)
        for message in public:
            if (ids := buttons_for(message, *actions)) and self.match_id in (None, ids[0].split(":")[2]):
                return message
        return None

    @property
    def board(self) -> Message | None:
        """The message on which a person can move, or which shows the result. A game may change messages."""
        return self.showing("pick", "move", "rematch")

    @property
    def over(self) -> bool:
        return bool(self.showing("rematch"))

    async def tap(self, luck: random.Random) -> float:
        """Tap any key. Returns the seconds until Discord has the board on which a person is to tap next."""
        board = await self.discord.until(lambda: self.board, TIMEOUT)
        before = pad(board)
        key = luck.choice(sorted(before))
        tap = self.discord.people.click(self.mover, board, before[key])

        def answered() -> Message | None:
            now = self.board
            return now if now and pad(now) != before else None

        shown = await self.discord.until(answered, TIMEOUT)
        self.moves += len(key) == 2
        return shown.changed_at - tap.began
