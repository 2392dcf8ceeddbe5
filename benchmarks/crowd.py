"""Players who make random moves in stored games, through the bot's real handlers."""

import asyncio
import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from benchmarks.wire import Payload, Wire
from bot.model.clock import UNTIMED, Clock
from bot.model.match import Match
from bot.model.match_state import Kind, OfferKind
from bot.model.message import MessageState
from bot.model.seat import Ai, Holder, Seat
from bot.service.context import Context
from bot.service.games import lifecycle
from bot.ui import actions
from uttt import Game, Move, Side, format_moves

GAMES_PER_SERVER = 10
TIMEOUT = 60  # seconds; only a fault takes this long


def random_game(luck: random.Random, length: int) -> Game:
    """A game of up to `length` moves that is not over."""
    game = Game.from_moves("")
    for _ in range(length):
        following = game.play(luck.choice(game.position.legal_moves))
        if following.position.outcome:
            break
        game = following
    return game


async def seed_games(
    context: Context,
    numbers: range,
    luck: random.Random,
    *,
    level: str | None = None,
    longest: int = 40,
    opening: str | None = None,
    clock: str = UNTIMED,
) -> list[Match]:
    """Running games that are on screen: rated ones, or at a `level` with the AI to move."""
    openings = [format_moves(random_game(luck, luck.randrange(longest)).moves) for _ in range(100)]
    matches = []
    async with context.db.write(None) as tx:
        for number in numbers:
            guild_id, message_id = (number // GAMES_PER_SERVER + 1) << 22, number + 1
            moves = opening or luck.choice(openings)
            mover = Side.O if len(moves.split()) % 2 else Side.X
            seats = {Side.X: Seat.of(2 * number + 2), Side.O: Seat.of(2 * number + 3)}
            match = Match(
                created_at=context.now,
                server_id=guild_id,
                message=MessageState(language="en", guild_id=guild_id, channel_id=message_id, id=message_id),
                home_id=message_id,
                kind=Kind.AI if level else Kind.PEOPLE,
                seats=seats | {mover: Seat(Holder.AI)} if level else seats,
                ai=Ai(level) if level else None,
                rules="standard",
                rated=not level,
                moves=moves,
                clock=Clock.named(clock),
            )
            await lifecycle.begin(tx, context, match)
            match.mark_shown(match, context.moment)
            match.mark_delivered(match)
            await tx.matches.save(match)
            matches.append(match)
    return matches


@dataclass
class SeatedGame:
    """One game as its players know it."""

    match_id: int
    address: tuple[int, int, int]
    players: list[int | None]
    moves: str  # as text, since 10,000 parsed games would add a tenth to the memory that is measured
    revision: int
    over: bool = False

    @classmethod
    def of(cls, match: Match) -> "SeatedGame":
        address = match.lock, match.home_id, match.message.id or 0
        return cls(
            match.id, address, [match.seats[side].user_id for side in Side], match.moves, match.revision
        )

    @property
    def game(self) -> Game:
        return Game.from_moves(self.moves)


class Crowd:
    def __init__(self, wire: Wire, luck: random.Random) -> None:
        self._wire, self._luck = wire, luck
        self._clicked_at: dict[int, float] = {}
        self._watching: dict[int, asyncio.Future[list[Payload]]] = {}
        self._pad: list[Payload] = []  # sent back with each click, since parsing it is part of the cost
        self.to_answer: list[float] = []  # seconds from each click
        self.to_picture: list[float] = []
        self.on_seen: Callable[[SeatedGame], None] = lambda table: None
        wire.on_answer, wire.on_edit = self._answered, self._edited

    def forget_times(self) -> None:
        self.to_answer, self.to_picture = [], []

    def _answered(self, interaction_id: int) -> None:
        if clicked_at := self._clicked_at.pop(interaction_id, None):
            self.to_answer.append(time.perf_counter() - clicked_at)

    def _edited(self, message_id: int, components: list[Payload]) -> None:
        if watcher := self._watching.pop(message_id, None):
            watcher.set_result(components)

    async def move(self, table: SeatedGame, move: Move | None = None) -> None:
        """Click one move, by default at random, and wait until the message shows it."""
        game = table.game
        move = move or self._luck.choice(game.position.legal_moves)
        button = actions.PLAY_MOVE(table.match_id, table.revision, move)
        before = actions.MAKE_OFFER(table.match_id, table.revision, OfferKind.DRAW)
        shown = self.watch(table.address[2])
        start = time.perf_counter()
        clicked = self._wire.click(
            table.players[game.position.ply % 2] or 0, table.address, button, self._pad
        )
        self._clicked_at[clicked] = start
        async with asyncio.timeout(TIMEOUT):
            while before in (buttons := _last_row(components := await shown)):
                shown = self.watch(table.address[2])  # that was an edit left over from before a restart
        self.to_picture.append(time.perf_counter() - start)
        table.moves, table.revision = str(game.play(move)), table.revision + 1
        self._pad = components
        table.over = actions.REMATCH(table.match_id) in buttons
        self.on_seen(table)

    def watch(self, message_id: int) -> asyncio.Future[list[Payload]]:
        """Return a future for what the message shows after its next edit."""
        watcher = self._watching[message_id] = asyncio.get_running_loop().create_future()
        return watcher

    async def play(self, tables: Iterator[SeatedGame], at_once: int) -> None:
        """A move at each table, with `at_once` clicks under way all the time."""

        async def player() -> None:
            for table in tables:
                await self.move(table)

        await asyncio.gather(*(player() for _ in range(at_once)))


def _last_row(components: list[Payload]) -> list[str]:
    return [button["custom_id"] for button in components[0]["components"][-1]["components"]]
