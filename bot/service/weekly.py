"""Opening the next sign-up of a weekly event."""

from bot.model.chores import Chore
from bot.model.clock import DAY
from bot.model.formats import FORMATS
from bot.model.message import MessageState
from bot.model.tournament import Closure, Stage, Tournament
from bot.model.weekly import MAX_UNPLAYED
from bot.service.announcements import WELL_AHEAD, remind_in_time
from bot.service.context import Context
from bot.storage.database import Transaction

SHOW_AGAIN = "event_again"  # a kind of chore, whose subject is the id of the tournament
_MISSED = Closure.LAPSED, Closure.UNREACHABLE  # which nobody chose, so next week may be better


async def repeat(tx: Transaction, tournament: Tournament, now: int) -> None:
    """If it is a weekly event that is over, and nobody cancelled it, open the next. The caller saves it."""
    has_run = tournament.stage is Stage.FINISHED or tournament.closure in _MISSED
    is_due = has_run and tournament.weekly and not tournament.weekly.is_followed
    if is_due and tournament.settle_week().unplayed < MAX_UNPLAYED:
        await _open_next(tx, tournament, now)


async def _open_next(tx: Transaction, last: Tournament, now: int) -> None:
    assert last.weekly and last.starts_at
    starts_at, home = last.weekly.start_after(last.starts_at, now + WELL_AHEAD), last.message
    message = MessageState(language=home.language, guild_id=home.guild_id, channel_id=home.channel_id)
    message.post_again(now)
    following = Tournament(
        created_at=now,
        server_id=last.server_id,
        message=message,
        deadline=starts_at,
        starts_at=starts_at,
        weekly=last.weekly._replace(is_followed=False),
        organiser_id=last.organiser_id,
        format=FORMATS[last.weekly.format],
        set_rounds=last.weekly.rounds,
        **{name: getattr(last, name) for name in ("title", "rules", "clock", "rated", "minutes", "threads")},
    )
    await tx.tournaments.save(following)
    await remind_in_time(tx, following, now)
    if starts_at > now + 2 * DAY:
        await tx.chores.add(
            Chore(
                kind=SHOW_AGAIN, server_id=following.lock, subject=str(following.id), due_at=starts_at - DAY
            )
        )


async def show_again(context: Context, chore: Chore) -> None:
    """Bring a weekly sign-up out from under a week of chat."""
    async with context.db.write(chore.server_id) as tx:
        tournament = await tx.tournaments.get(int(chore.subject))
        if tournament and tournament.weekly and tournament.stage is Stage.SIGN_UP:
            tournament.message.mark_reachable(context.now)  # last week's refusal may have been lifted
            tournament.message.post_again(context.now)
            await tx.tournaments.save(tournament)
