"""The podium at a month's end, and the champion's role."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from bot.model.champions import RoleFault, RoleHolder
from bot.model.chores import Chore, Task
from bot.model.clock import DAY
from bot.model.leaderboard import ALL_TIME, Ranked
from bot.model.people import Person
from bot.service.context import Context
from bot.service.leaderboard import recount, titles

PODIUM_PLACES = 3
MOST_ON_PODIUM = 10  # equals share a place
RETRY_ROLE_AFTER = DAY


async def close_month(context: Context, chore: Chore) -> None:
    """Those who have left or been erased by now are passed over for good, whatever happens later."""
    server_id, month = chore.server_id, chore.season
    async with context.db.write(server_id) as tx:
        if await tx.chores.finish(chore):
            await tx.champions.pass_over_absent(server_id, month)
            # A recount finds the champion. It is stored, so that a crash cannot lose the title.
            await tx.chores.add(
                Chore(server_id=server_id, task=Task.RECOUNT, season=month, due_at=context.now - 2)
            )
            await titles.order_role(tx, context, server_id)
            if (await tx.champions.honours(server_id)).channel_id:
                # It comes after the role, so that it can say if that failed.
                await tx.chores.add(
                    Chore(server_id=server_id, task=Task.ANNOUNCE, season=month, due_at=context.now)
                )
    await recount.run(context, server_id, month)


@dataclass(frozen=True)
class Podium:
    month: str
    channel_id: int | None
    language: str | None
    champions: list[int]
    rows: list[Ranked]
    names: dict[int, Person]
    role_fault: RoleFault | None


async def podium(context: Context, server_id: int, month: str) -> Podium:
    async with context.db.read() as tx:
        honours, winners = (
            await tx.champions.honours(server_id),
            await tx.champions.of_month(server_id, month),
        )
        best = await tx.leaderboard.page(server_id, month, 0, MOST_ON_PODIUM)
        return Podium(
            month,
            honours.channel_id,
            (await tx.servers.get(server_id)).language,
            winners,
            [row for row in best if row.place <= PODIUM_PLACES],
            await tx.people.names(server_id, [*winners, *(row.rating.user_id for row in best)]),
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
    wanted = {
        RoleHolder(server_id=server_id, user_id=each, role_id=role_id)
        for each in reigning
        if role_id and each > 0
    }
    # Giving it again does no harm, and a champion who left and came back has lost it.
    return RoleChanges(role_id, holding - wanted, wanted)


async def roles_of(context: Context, user_id: int) -> list[RoleHolder]:
    async with context.db.read() as tx:
        return await tx.champions.role_holders(user_id=user_id)


async def set_holding(context: Context, holder: RoleHolder, *, holds: bool) -> None:
    async with context.db.write(holder.server_id) as tx:
        # Someone with no title left has been erased while Discord was answering.
        if not holds or await tx.champions.months_won(holder.server_id, holder.user_id):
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
