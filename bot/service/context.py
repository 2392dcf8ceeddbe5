"""What the service is told about each call."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Self

from bot.errors import PlayerError
from bot.model.clock import DAY, MINUTE, Moment
from bot.model.item import Key
from bot.model.people import NO_SERVER, Person, Server
from bot.model.steady_time import SteadyTime
from bot.service import hooks
from bot.settings import Settings
from bot.storage.database import Database, Transaction


@dataclass(frozen=True)
class Context:
    """What every call needs, whether a person asked for it or not."""

    db: Database
    settings: Settings
    process: str  # a name that no other process, and no later start, has
    instant: int  # `now`, less the jumps of the system's clock that `time` has followed
    time: SteadyTime | None = field(default=None, kw_only=True)

    @property
    def now(self) -> int:
        """When the call began. It moves with the stored times if the system's clock jumps meanwhile."""
        return self.instant + (self.time.followed if self.time else 0)

    def at(self, now: int) -> Self:
        return replace(self, instant=self.instant + now - self.now)

    @property
    def moment(self) -> Moment:
        idle_limit, notice_delay = self.settings.idle_days * DAY, self.settings.notice_minutes * MINUTE
        return Moment(self.now, self.process, round(idle_limit), round(notice_delay))


@dataclass(frozen=True, kw_only=True)
class Origin:
    """The channel that a request comes from."""

    channel_id: int
    parent_id: int | None = None  # of a thread
    guild_id: int | None = None
    server_id: int | None = None  # the guild, if it has added the bot
    reachable: bool = True  # whether the bot can write here unasked
    alone: bool = False  # a DM with the bot
    can_thread: bool = False
    can_thread_privately: bool = False
    language: str = "en"

    @property
    def scope(self) -> int:
        return self.server_id or NO_SERVER

    @property
    def lock(self) -> int:
        return self.guild_id or self.channel_id

    def allowed_by(self, server: Server) -> bool:
        return not server.channels or self.channel_id in server.channels or self.parent_id in server.channels


@dataclass(frozen=True)
class NamedUser:
    """Someone whom a command's option names."""

    user_id: int
    is_bot: bool = False
    is_this_bot: bool = False
    can_see_channel: bool = True
    name: str | None = None


@dataclass(frozen=True)
class Request(Context):
    """Something that a person asked for. `now` is when it arrived."""

    actor: Person
    origin: Origin
    _: KW_ONLY
    language: str = "en"  # the asker's own, where the origin's is the server's
    manager: bool = False  # may manage the server
    moderator: bool = False  # is a manager, or may time members out
    has_commands: bool = True  # which a user install gives only to whoever added it
    ai_is_full: bool = False
    flooding: bool = False  # has lately had the bot post many messages in this channel
    refund_downtime: Callable[[], Awaitable[None]] | None = None  # to be awaited before a clock is read
    drawn_at: int | None = None  # when the button that was clicked was drawn, by our own clock
    about: Key | None = None  # the match or tournament whose id that button carries
    clicked_id: int | None = None  # the match's or tournament's own message, if that was clicked

    @property
    def user_id(self) -> int:
        return self.actor.user_id

    def write_here(self) -> AbstractAsyncContextManager[Transaction]:
        """Lock the guild or chat that it comes from. To change a stored item, use `items.changing`."""
        return self.db.write(self.origin.lock)

    def require_no_flooding(self) -> None:
        if self.flooding:
            raise PlayerError("I have posted a lot here for you just now. Try again in a few minutes.")

    def require_manager(self) -> int:
        """Return the id of the server, provided that the asker manages it."""
        # Servers can open any command to anyone, and a panel outlives its opener's role.
        if not self.manager or self.origin.server_id is None:
            raise PlayerError(
                "Only someone who may manage this server can change its settings. "
                "Yours are in `/preferences`."
            )
        return self.origin.server_id

    def require_moderator(self) -> int:
        """Return the id of the server, provided that the asker moderates it."""
        if not self.moderator or self.origin.server_id is None:
            raise PlayerError(
                "That is for moderators: those who may manage this server, or time members out."
            )
        return self.origin.server_id

    async def public_language(self) -> str | None:
        """Return the language of a public answer here, or None if the server allows none here."""
        async with self.db.read() as tx:
            server = await tx.servers.get(self.origin.server_id)
        return server.language or self.origin.language if self.origin.allowed_by(server) else None

    async def theme(self) -> str:
        async with self.db.read() as tx:
            return (await tx.people.player(self.user_id)).theme

    async def remember_actor(self, tx: Transaction) -> None:
        await tx.people.set_language(self.user_id, self.language)
        if self.origin.server_id:
            await tx.people.remember(self.origin.server_id, self.actor)
            await hooks.person_seen(tx, self.origin.server_id, self.user_id)

    async def server_to_play_in(self, tx: Transaction) -> Server:
        """Return the server's settings, provided that they let a game start here."""
        server = await tx.servers.get(self.origin.server_id)
        if not self.origin.allowed_by(server):
            channels = ", ".join(f"<#{channel_id}>" for channel_id in server.channels)
            raise PlayerError(
                "This server plays in {channels}. Please go there. "
                "A manager can choose other channels with `/settings`.",
                channels=channels,
            )
        return server
