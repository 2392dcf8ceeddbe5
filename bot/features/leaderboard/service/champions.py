"""The podium at a month's end, and the champion's role."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from bot.features.leaderboard.model.honours import RoleFault, RoleHolder
from bot.features.leaderboard.model.ratings import Ranked, Task
from bot.features.leaderboard.queries import Champions, Ratings
from bot.features.leaderboard.service import recount, titles
from bot.model.chores import Chore
from bot.model.people import Person
from bot.service.context import Context

PODIUM_PLACES = 3
MAX_ON_PODIUM = 10  # equals share a place


async def close_month(context: Context, chore: Chore) -> None:
    """Those who have left or been erased by now are passed over for good, whatever happens later."""
    server_id, month = chore.server_id, chore.subject
    async with context.db.write(server_id) as tx:
        if await tx.chores.finish(chore):
            await Champions(tx).pass_over_absent(server_id, month)
            # A recount finds the champion. It is stored, so that a crash cannot lose the title.
            await tx.chores.add(Task.RECOUNT.chore(server_id, context.now - 2, month))
            await titles.order_role(tx, context, server_id)
            if (await Champions(tx).honours(server_id)).channel_id:
                # It comes after the role, so that it can say if that failed.
                await tx.chores.add(Task.ANNOUNCE.chore(server_id, context.now, month))
    await recount.run(context, server_id, month)


@dataclass(frozen=True)
class Podium:
    month: str
    channel_id: int | None
    champions: list[int]
    rows: list[Ranked]
    names: dict[int, Person]
    role_fault: RoleFault | None


async def podium(context: Context, server_id: int, month: str) -> Podium:
    async with context.db.read() as tx:
        honours = await Champions(tx).honours(server_id)
        winners = await Champions(tx).of_month(server_id, month)
        best = await Ratings(tx).page(server_id, month, 0, MAX_ON_PODIUM)
        return Podium(
            month,
            honours.channel_id,
            winners,
            [row for row in best if row.place <= PODIUM_PLACES],
            await tx.people.names(server_id, [*winners, *(row.rating.user_id for row in best)]),
            honours.role_fault,
        )


async def announced(context: Context, chore: Chore, *, refused: bool) -> None:
    async with context.db.write(chore.server_id) as tx:
        await Champions(tx).save(
            replace(await Champions(tx).honours(chore.server_id), channel_refused=refused)
        )


@dataclass(frozen=True)
class RoleChanges:
    role_id: int | None
    take: Collection[RoleHolder]
    give: Collection[RoleHolder]


async def role_changes(context: Context, server_id: int) -> RoleChanges:
    async with context.db.read() as tx:
        role_id = (await Champions(tx).honours(server_id)).role_id
        holding = set(await Champions(tx).role_holders(server_id=server_id))
        reigning = await Champions(tx).reigning(server_id)
    wanted = {
        RoleHolder(server_id=server_id, user_id=each, role_id=role_id)
        for each in reigning
        if role_id and each > 0
    }
    # Giving it again does no harm, and a champion who left and came back has lost it.
    return RoleChanges(role_id, holding - wanted, wanted)


async def roles_of(context: Context, user_id: int) -> list[RoleHolder]:
    async with context.db.read() as tx:
        return await Champions(tx).role_holders(user_id=user_id)


async def set_holding(context: Context, holder: RoleHolder, *, holds: bool) -> None:
    async with context.db.write(holder.server_id) as tx:
        # Someone with no title left has been erased while Discord was answering.
        if not holds or await Champions(tx).months_won(holder.server_id, holder.user_id):
            await Champions(tx).set_holding(holder, holds)


async def role_moved(context: Context, server_id: int, fault: RoleFault | None) -> None:
    async with context.db.write(server_id) as tx:
        honours = await Champions(tx).honours(server_id)
        if honours.role_fault is not fault:
            await Champions(tx).save(replace(honours, role_fault=fault))
