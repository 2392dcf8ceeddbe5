"""Who holds a month's title and a tournament's, and what a moderator's ruling would do to them."""

from collections.abc import Collection
from dataclasses import dataclass, field

from bot.features.leaderboard.model.ratings import Tally, Task, end_of
from bot.features.leaderboard.queries import Champions, Ledger
from bot.model.people import ERASED
from bot.model.tournament import Tournament
from bot.service import hooks
from bot.service.context import Context
from bot.storage.database import Transaction

GAMES_A_READ = 1000


async def is_closed(tx: Transaction, context: Context, server_id: int, month: str) -> bool:
    return end_of(month) <= context.now and not await tx.chores.get(
        Task.CLOSE_MONTH, server_id=server_id, subject=month
    )


async def crown(tx: Transaction, context: Context, server_id: int, month: str, tally: Tally) -> None:
    """Give a month's title to its leaders. Whom that passes over was fixed when the month ended."""
    leaders = tally.leaders(await Champions(tx).passed_over(server_id, month))
    if await Champions(tx).give(server_id, leaders, month=month):
        await order_role(tx, context, server_id)


async def order_role(tx: Transaction, context: Context, server_id: int) -> None:
    """Have the role moved to whoever should hold it now, ahead of anything else that becomes due."""
    await tx.chores.add(Task.MOVE_ROLE.chore(server_id, context.now - 1))


@dataclass(frozen=True)
class Proposal:
    """A ruling that is yet to be made: the games to void or restore, and the members to bar or readmit."""

    voided: dict[int, bool] = field(default_factory=dict)
    barred: dict[int, bool] = field(default_factory=dict)


def _after(now: set[int], changes: dict[int, bool]) -> set[int]:
    return {each for each in now | changes.keys() if changes.get(each, True)}


async def _withdrawn(tx: Transaction, tournament: Tournament, proposal: Proposal) -> set[int]:
    """Return the indexes of the winners who are barred, or scored in a game that is voided."""
    if not (tournament.rated and tournament.server_id):
        return set()
    barred, found = _after(await Ledger(tx).barred(tournament.server_id), proposal.barred), set()
    for row in tournament.first_place:
        history = tournament.crosstable.histories[row.index]
        scoring = {each.match_id for each in history if each.match_id and each.scored_by(row.index)}
        voided = _after(await Ledger(tx).voided_among(tournament.server_id, scoring), proposal.voided)
        if row.entrant.user_id in barred or scoring & voided:
            found.add(row.index)
    return found


async def award_tournament(tx: Transaction, tournament: Tournament) -> bool:
    """Let its titles follow its final standings and the rulings. Return whether its message should change."""
    withdrawn, changed = await _withdrawn(tx, tournament, Proposal()), False
    for row in (winners := tournament.first_place):
        changed |= row.entrant.title_withdrawn != (row.index in withdrawn)
        row.entrant.title_withdrawn = row.index in withdrawn
    if tournament.server_id:
        holders = {row.entrant.user_id for row in winners if row.index not in withdrawn} - {ERASED}
        await Champions(tx).give(tournament.server_id, holders, tournament_id=tournament.id)
    return changed


@hooks.tournament_finished.listen
async def _tournament_finished(tx: Transaction, tournament: Tournament) -> None:
    await award_tournament(tx, tournament)


async def reconsider_tournaments(tx: Transaction, context: Context, ids: Collection[int]) -> None:
    for tournament_id in ids:
        tournament = await tx.tournaments.get(tournament_id)
        if tournament and tournament.first_place and await award_tournament(tx, tournament):
            tournament.message.amend(context.now)
            await tx.tournaments.save(tournament)


@dataclass(frozen=True)
class Consequences:
    """What a ruling would do to titles. An erased player is `ERASED`."""

    months: dict[str, tuple[list[int], list[int]]]  # the champions before and after, where they differ
    withdrawn: list[int]  # the winner of each tournament title that would be withdrawn
    returned: list[int]


async def consequences(
    context: Context,
    server_id: int,
    proposal: Proposal,
    months: Collection[str],
    tournament_ids: Collection[int],
) -> Consequences:
    found = Consequences({}, [], [])
    for month in months:
        if change := await _month_after(context, server_id, month, proposal):
            found.months[month] = change
    for tournament_id in tournament_ids:
        async with context.db.read() as tx:
            if tournament := await tx.tournaments.get(tournament_id):
                withdrawn = await _withdrawn(tx, tournament, proposal)
                for row in tournament.first_place:
                    if row.entrant.title_withdrawn != (row.index in withdrawn):
                        (found.returned if row.entrant.title_withdrawn else found.withdrawn).append(
                            row.entrant.user_id
                        )
    return found


async def _month_after(
    context: Context, server_id: int, month: str, proposal: Proposal
) -> tuple[list[int], list[int]] | None:
    async with context.db.read() as tx:
        if not await is_closed(tx, context, server_id, month):
            return None
        barred = _after(await Ledger(tx).barred(server_id), proposal.barred)
        before = set(await Champions(tx).of_month(server_id, month))
        kept = await Champions(tx).kept(server_id, month) - barred
        passed_over = await Champions(tx).passed_over(server_id, month)
    tally, last = Tally(server_id, month), 0
    while True:
        async with context.db.read() as tx:
            games = await Ledger(tx).of_server(server_id, last, GAMES_A_READ, month)
        if not games:
            break
        for game in games.values():
            if not (proposal.voided.get(game.match_id, game.voided) or barred & {game.x_id, game.o_id}):
                tally.add(game.x_id, game.o_id, game.half_points)
        last = max(games)
    after = tally.leaders(passed_over) | kept
    if before == after:
        return None
    return sorted(max(each, ERASED) for each in before), sorted(max(each, ERASED) for each in after)
