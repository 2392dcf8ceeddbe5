"""What the service is told about each call."""

from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass

from bot.errors import PlayerError
from bot.model.people import Person, Server
from bot.model.records import NO_SERVER
from bot.settings import Settings
from bot.storage.database import Database, Transaction


@dataclass(frozen=True)
class Context:
    db: Database
    settings: Settings
    process: str  # a name that no other process, and no later start, has
    now: int


@dataclass(frozen=True, kw_only=True)
class Place:
    """Where someone is speaking from."""

    channel_id: int
    parent_id: int | None = None  # of a thread
    guild_id: int | None = None
    server_id: int | None = None  # the guild, if it has added the bot
    reachable: bool = True  # whether the bot can write here unasked
    alone: bool = False  # a DM with the bot
    can_thread: bool = False
    language: str = "en"

    @property
    def scope(self) -> int:
        return self.server_id or NO_SERVER

    @property
    def where(self) -> int:
        return self.guild_id or self.channel_id

    def allowed_by(self, server: Server) -> bool:
        return not server.channels or self.channel_id in server.channels or self.parent_id in server.channels


@dataclass(frozen=True)
class Request(Context):
    """Something that a person asked for. `now` is when it arrived."""

    actor: Person
    place: Place
    manager: bool = False  # may manage the server
    clicked_id: int | None = None  # the game's or tournament's own message, if that was clicked

    @property
    def user_id(self) -> int:
        return self.actor.user_id

    def write(self) -> AbstractAsyncContextManager[Transaction]:
        return self.db.write(self.place.where)

    async def remember_name(self, tx: Transaction) -> None:
        if self.place.server_id:
            await tx.people.remember(self.place.server_id, self.actor)

    async def server_to_play_in(self, tx: Transaction) -> Server:
        """The server's settings, provided that they let a game start here."""
        server = await tx.servers.get(self.place.server_id)
        if not self.place.allowed_by(server):
            channels = ", ".join(f"<#{channel_id}>" for channel_id in server.channels)
            raise PlayerError("This server plays in {channels}. Please go there.", channels=channels)
        return server
