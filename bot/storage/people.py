"""Players' and servers' choices, names and results, and the bot's own notes."""

from collections.abc import Collection, Iterable

from sqlalchemy import delete, func, insert, select, update

from bot.model.people import EVERYONE, Person, Player, Result, Server
from bot.model.shards import ShardSet
from bot.storage import locks
from bot.storage.schema import blocks, names, notes, players, results, servers, tables_with
from bot.storage.sql import Connected, Queries, insert_for, within

_NEXT_STEP = func.coalesce(servers.c.call_off_at, servers.c.erase_at)  # for a server that the bot has left


class People(Queries):
    def __init__(self, tx: Connected, lock: int | None) -> None:
        super().__init__(tx)
        self._locked = {lock}

    async def lock(self, *user_ids: int) -> None:
        """Keep other servers' writes from what is these people's own, until the transaction ends.

        Call this before reading what is then changed. Name all of them at once, or two writes may deadlock.
        """
        if locks.EVERYWHERE not in self._locked and (wanted := set(user_ids).difference(self._locked)):
            await locks.add(self._connection, wanted)
            self._locked.update(wanted)

    async def player(self, user_id: int) -> Player:
        return await self._find_or_new(Player, players, user_id=user_id)

    async def players(self, user_ids: Iterable[int]) -> dict[int, Player]:
        found = {user_id: Player(user_id=user_id) for user_id in user_ids}
        stored = await self._all(Player, select(players).where(players.c.user_id.in_(found)))
        return found | {player.user_id: player for player in stored}

    async def save(self, player: Player) -> None:
        if self._locked.isdisjoint({locks.EVERYWHERE, player.user_id}):
            raise RuntimeError("a player is being saved without their lock")
        await self._put(players, vars(player))

    async def set_language(self, user_id: int, language: str) -> None:
        await self.lock(user_id)
        insert = insert_for(self._connection.dialect.name, players)
        await self._connection.execute(
            insert.on_conflict_do_update(index_elements=["user_id"], set_={"language": language}),
            vars(Player(user_id=user_id, language=language)),
        )

    async def remember(self, server_id: int, person: Person) -> None:
        await self._put(names, {"server_id": server_id, **vars(person)})

    async def names(self, server_id: int, user_ids: Iterable[int]) -> dict[int, Person]:
        query = select(names).where(names.c.server_id == server_id, names.c.user_id.in_(list(user_ids)))
        return {person.user_id: person for person in await self._all(Person, query)}

    async def all_names(self, server_id: int) -> dict[int, Person]:
        found = await self._all(Person, select(names).filter_by(server_id=server_id))
        return {person.user_id: person for person in found}

    async def any_named(self, server_id: int) -> bool:
        return await self._value(select(names.c.user_id).filter_by(server_id=server_id).limit(1)) is not None


class Servers(Queries):
    async def get(self, server_id: int | None) -> Server:
        """The server's settings; the defaults outside a server."""
        if server_id is None:
            return Server(server_id=0)
        return await self._find_or_new(Server, servers, server_id=server_id)

    async def save(self, server: Server) -> None:
        await self._put(servers, vars(server))

    async def erase(self, server_id: int) -> None:
        for table in tables_with("server_id"):
            await self._connection.execute(delete(table).filter_by(server_id=server_id))

    async def erase_times(self) -> dict[int, int | None]:
        """Every server of which anything is stored."""
        known = await self._connection.scalars(select(names.c.server_id).distinct())
        rows = await self._connection.execute(select(servers.c.server_id, servers.c.erase_at))
        return dict.fromkeys(known) | dict(rows.all())

    async def due(self, now: int, limit: int) -> list[int]:
        query = select(servers.c.server_id).where(servers.c.erase_at > 0, now >= _NEXT_STEP).limit(limit)
        return list(await self._connection.scalars(query))

    async def next_due(self) -> int | None:
        return await self._value(select(func.min(_NEXT_STEP)).where(servers.c.erase_at > 0))

    async def postpone_call_offs(self, shards: ShardSet, gap: int) -> None:
        waiting = update(servers).where(servers.c.call_off_at > 0, within(shards, servers.c.server_id))
        await self._connection.execute(waiting.values(call_off_at=servers.c.call_off_at + gap))


class Notes(Queries):
    async def get(self, name: str) -> str | None:
        return await self._value(select(notes.c.value).filter_by(name=name))

    async def set(self, name: str, value: str) -> None:
        await self._put(notes, {"name": name, "value": value})


class Blocks(Queries):
    async def of(self, user_id: int) -> set[int]:
        return set(await self._connection.scalars(select(blocks.c.blocked_id).filter_by(user_id=user_id)))

    async def covers(self, user_id: int, challenger_id: int) -> bool:
        return bool({challenger_id, EVERYONE} & await self.of(user_id))

    async def replace(self, user_id: int, blocked_ids: Collection[int]) -> None:
        await self._connection.execute(delete(blocks).filter_by(user_id=user_id))
        if rows := [{"user_id": user_id, "blocked_id": each} for each in blocked_ids]:
            await self._connection.execute(insert(blocks), rows)


class Results(Queries):
    async def add(self, result: Result) -> None:
        """Store a result. A unique index refuses to count one twice."""
        await self._connection.execute(insert(results), vars(result))
