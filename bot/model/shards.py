"""Which servers a process looks after."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ShardSet:
    """Some of `count` shards. The default is everything."""

    count: int = 1
    ids: tuple[int, ...] = (0,)

    def shard_of(self, guild_id: int | None) -> int:
        """This is Discord's formula. DMs have no guild, and go to shard 0."""
        return ((guild_id or 0) >> 22) % self.count

    def covers(self, guild_id: int | None) -> bool:
        return self.shard_of(guild_id) in self.ids


@dataclass
class Lease:
    """Who last looked after a shard's deadlines, and when."""

    shard_count: int
    shard_id: int
    alive_at: int
    holder: str
    adopted_at: int | None = None  # since when its clocks have run with nobody able to click
