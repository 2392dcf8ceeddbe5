"""Titles, the podium at a month's end, and the champion's role."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from bot.model.champions import RoleFault, RoleHolder, Title
from bot.model.chores import Chore, Task
from bot.model.clock import DAY
from bot.model.leaderboard import ALL_TIME, Ranked, end_of
from bot.model.people import Person
from bot.model.tournament import Tournament
from bot.service.context import Context
from bot.storage.database import Transaction

PODIUM_PLACES = 3
MOST_ON_PODIUM = 10  # equals share a place
RETRY_ROLE_AFTER = DAY


async def award_tournament(tx: Transaction, tournament: Tournament) -> None:
    if server_id := tournament.server_id:
        await tx.champions.award(
            Title(server_id=server_id, user_id=user_id, tournament_id=tournament.id)
            for user_id in tournament.winners
        )


async def close_month(context: Context, chore: Chore) -> None:
    async with context.db.write(chore.server_id) as tx:
        if await tx.chores.finish(chore):
            await _award_month(tx, context, chore.server_id, chore.season)
            if (await tx.champions.honours(chore.server_id)).channel_id:
                # It comes after the role, so that it can say if that failed.
                await tx.chores.add(replace(chore, task=Task.ANNOUNCE, due_at=context.now))


async def reconsider(tx: Transaction, context: Context, server_id: int, month: str) -> None:
    """Let a closed month's title follow its recounted table."""
    if end_of(month) <= context.now and not await tx.chores.get(server_id, Task.CLOSE_MONTH, month):
        await _award_month(tx, context, server_id, month)


async def _award_month(tx: Transaction, context: Context, server_id: int, month: str) -> None:
    ranking = await tx.leaderboard.ranking(server_id, month)
    contenders = [row.rating for row in await tx.leaderboard.page(ranking, 0, MOST_ON_PODIUM)]
    # Leaving the server after the month has ended does not cost a title.
    for user_id in await tx.champions.of_month(server_id, month):
        contenders.append(await tx.leaderboard.rating(server_id, month, user_id))
    points = {each.user_id: each.points for each in contenders if not ranking.is_provisional(each)}
    await tx.champions.revoke(server_id, month)
    await tx.champions.award(
        Title(server_id=server_id, user_id=user_id, month=month)
        for user_id in points
        if points[user_id] == max(points.values())
    )
    await order_role(tx, context, server_id)


async def order_role(tx: Transaction, context: Context, server_id: int) -> None:
    """Have the role moved to whoever should hold it now, ahead of anything else that becomes due."""
    await tx.chores.add(Chore(server_id=server_id, task=Task.MOVE_ROLE, due_at=context.now - 1))


@dataclass(frozen=True)
class Podium:
    month: str
    channel_id: int | None
    language: str | None
    champions: list[int]
    rows: list[Ranked]
    names: dict[int, Person]
    opponents_needed: int
    role_fault: RoleFault | None


async def podium(context: Context, server_id: int, month: str) -> Podium:
    async with context.db.read() as tx:
        honours, ranking = (
            await tx.champions.honours(server_id),
            await tx.leaderboard.ranking(server_id, month),
        )
        best = await tx.leaderboard.page(ranking, 0, MOST_ON_PODIUM)
        return Podium(
            month,
            honours.channel_id,
            (await tx.servers.get(server_id)).language,
            await tx.champions.of_month(server_id, month),
            [row for row in best if row.place <= PODIUM_PLACES],
            await tx.people.names(server_id, [row.rating.user_id for row in best]),
            ranking.opponents_needed,
            honours.role_fault,
        )


async def announced(context: Context, chore: Chore, *, refused: bool) -> None:
    async with context.db.write(chore.server_id) as tx:
        await tx.chores.finish(chore)
        await tx.champions.save(replace(await tx.champions.honours(chore.server_id), channel_refused=refused))


@dataclass(frozen=True)
class RoleChanges:
    role_id: int | None
    take: Collection[RoleHolder]
    give: Collection[RoleHolder]


async def role_changes(context: Context, server_id: int) -> RoleChanges:
    async with context.db.read() as tx:
        role_id = (await tx.champions.honours(server_id)).role_id
        holding = set(await tx.champions.role_holders(server_id=server_id))
        reigning = await tx.champions.reigning(server_id)
    wanted = {RoleHolder(server_id=server_id, user_id=each, role_id=role_id) for each in reigning if role_id}
    # Giving it again does no harm, and a champion who left and came back has lost it.
    return RoleChanges(role_id, holding - wanted, wanted)


async def roles_of(context: Context, user_id: int) -> list[RoleHolder]:
    async with context.db.read() as tx:
        return await tx.champions.role_holders(user_id=user_id)


async def set_holding(context: Context, holder: RoleHolder, *, holds: bool) -> None:
    async with context.db.write(holder.server_id) as tx:
        # Someone with no title left has been erased while Discord was answering.
        if not holds or await tx.champions.titles(holder.server_id, holder.user_id):
            await tx.champions.set_holding(holder, holds)


async def role_moved(context: Context, chore: Chore, fault: RoleFault | None) -> None:
    async with context.db.write(chore.server_id) as tx:
        honours = await tx.champions.honours(chore.server_id)
        if honours.role_fault is not fault:
            await tx.champions.save(replace(honours, role_fault=fault))
        if fault:
            await tx.chores.postpone(chore, context.now + RETRY_ROLE_AFTER)
        else:
            await tx.chores.finish(chore)


async def role_chore(context: Context, server_id: int) -> Chore | None:
    async with context.db.read() as tx:
        return await tx.chores.get(server_id, Task.MOVE_ROLE, ALL_TIME)
