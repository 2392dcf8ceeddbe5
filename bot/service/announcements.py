"""What a tournament's entrants are told: that it is about to start, has changed, or is cancelled."""

from bot.model.chores import Chore
from bot.model.clock import HOUR, MINUTE
from bot.model.people import ERASED, Notices
from bot.model.tournament import Stage, Tournament
from bot.service.context import Context
from bot.storage.database import Transaction

REMINDER, WELL_AHEAD = 15 * MINUTE, HOUR
TIME_TO_CORRECT = MINUTE  # changes within this time of each other make one ping
# Kinds of chore. The subject of each is the id of the tournament.
KINDS = STARTING, CHANGED, CANCELLED = "event_starting", "event_changed", "event_cancelled"
_BY_ORGANISER = " own"  # after the id, since the organiser need not hear of their own act


async def _add_chore(
    tx: Transaction, tournament: Tournament, kind: str, due_at: int, by: int = ERASED
) -> None:
    subject = f"{tournament.id}{_BY_ORGANISER if by == tournament.organiser_id != ERASED else ''}"
    await tx.chores.add(Chore(kind=kind, server_id=tournament.lock, subject=subject, due_at=due_at))


async def remind_in_time(tx: Transaction, tournament: Tournament, now: int) -> None:
    if tournament.starts_at and tournament.starts_at >= now + WELL_AHEAD:
        await _add_chore(tx, tournament, STARTING, tournament.starts_at - REMINDER)


async def tell_of_change(tx: Transaction, tournament: Tournament, now: int, by: int) -> None:
    is_urgent = tournament.starts_at is not None and tournament.starts_at < now + REMINDER
    await _add_chore(tx, tournament, CHANGED, now if is_urgent else now + TIME_TO_CORRECT, by)


async def tell_of_cancelling(tx: Transaction, tournament: Tournament, now: int, by: int) -> None:
    if tournament.entrants:
        await _add_chore(tx, tournament, CANCELLED, now, by)


async def tell_by_dm(context: Context, chore: Chore, user_ids: list[int]) -> None:
    async with context.db.write(chore.server_id) as tx:
        for user_id in user_ids:
            await tx.chores.add(
                Chore(
                    kind=chore.kind,
                    server_id=chore.server_id,
                    user_id=user_id,
                    subject=chore.subject,
                    due_at=context.now,
                )
            )


async def audience(context: Context, chore: Chore) -> tuple[Tournament, dict[int, Notices]] | None:
    """Return whom an announcement is for, and how each wants it; or None if it has been overtaken."""
    async with context.db.read() as tx:
        tournament = await tx.tournaments.get(int(chore.subject.removesuffix(_BY_ORGANISER)))
        if tournament is None or (chore.kind != CANCELLED and tournament.stage is not Stage.SIGN_UP):
            return None
        is_near = tournament.starts_by_itself and 0 < (tournament.starts_at or 0) - context.now <= REMINDER
        if (await tx.servers.get(tournament.server_id)).erase_at or (chore.kind == STARTING and not is_near):
            return None
        told = {each for each in tournament.people - {ERASED} if tournament.is_in(each)}
        told -= {tournament.organiser_id} if chore.subject.endswith(_BY_ORGANISER) else set()
        if chore.user_id:
            told &= {chore.user_id}
        players = await tx.people.players(sorted(told))
    return tournament, {user_id: player.notices for user_id, player in players.items()}
