"""Starting a game, and timing each of its turns."""

from bot.model.clock import DAY, MINUTE, SECOND
from bot.model.match import Kind, Match, Status
from bot.service.context import Context
from bot.storage.database import Transaction
from uttt import Side

ASK_AI_AGAIN = MINUTE
LOOKED_AWAY = MINUTE  # a challenger who has waited this long is no longer watching
TOO_LATE_TO_PING = 30 * SECOND
LAST_SHARE = 7  # the reminder comes with a seventh of the time left: a day, of the default week


async def begin(tx: Transaction, context: Context, match: Match) -> None:
    match.status = Status.RUNNING
    match.x_bank = match.o_bank = match.pace.bank
    for player in (await tx.people.players(match.people)).values():
        match.set_theme(player.user_id, player.theme)
    next_turn(match, context)
    await tx.matches.save(match)
    if match.tournament_id is None:
        await tx.matches.seat(match)


def void_buttons(match: Match, now: int) -> None:
    """Start a new revision, with nothing due from the last."""
    match.revision += 1
    match.deadline = match.turn_at = match.think_at = match.notice_at = match.remind_at = None
    match.reminded = match.ping_due = False
    match.redraw(now)


def next_turn(match: Match, context: Context) -> None:
    now, pace = context.now, match.pace
    void_buttons(match, now)
    idle = round(context.settings.idle_days * DAY)
    if match.ai_to_move:
        claim_ai_turn(match, context)
    elif pace.bank:
        # The clock waits for the board. If that is never shown, the game ends as an idle one does.
        match.deadline = now + idle
    else:
        _allow(match, context, pace.per_move or idle)
        if not pace.per_move:
            match.remind_at = now + idle - idle // LAST_SHARE


def claim_ai_turn(match: Match, context: Context) -> None:
    match.thinker, match.think_at = context.process, context.now + ASK_AI_AGAIN


def start_live_clock(match: Match, context: Context) -> None:
    if match.pace.bank:
        _allow(match, context, match.bank(match.position.turn))


def _allow(match: Match, context: Context, time: int) -> None:
    match.turn_at, match.deadline = context.now, context.now + time
    if match.kind is not Kind.PEOPLE or time < TOO_LATE_TO_PING:
        return
    challengers_first = match.position.ply < 2 and match.mover_id == match.challenger_id
    if match.pace.bank and challengers_first and context.now - match.created_at > LOOKED_AWAY:
        match.notice_at = context.now
    else:
        match.notice_at = context.now + min(round(context.settings.notice_minutes * MINUTE), time // 2)


def charge(match: Match, now: int, *, moved: bool) -> None:
    """Take the turn's time off the mover's live clock."""
    pace = match.pace
    if not pace.bank:
        return
    used = 0 if match.turn_at is None else max(0, now - match.turn_at)
    change = pace.increment * moved - used
    if match.position.turn is Side.X:
        match.x_bank += change
    else:
        match.o_bank += change
