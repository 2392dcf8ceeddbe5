"""Which servers a process looks after."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Share:
    """Some of `count` shards. The default is everything."""

    count: int = 1
    shards: tuple[int, ...] = (0,)

    def shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % self.count

    def covers(self, guild_id: int) -> bool:
        return self.shard_of(guild_id) in self.shards

    @property
    def others(self) -> "Share":
        return Share(self.count, tuple(shard for shard in range(self.count) if shard not in self.shards))


@dataclass
class Lease:
    """Who last looked after a shard's deadlines, and when."""

    shard_count: int
    shard_id: int
    alive_at: int
    holder: str
    adopted_at: int | None = None  # since when its clocks have run with nobody able to click
