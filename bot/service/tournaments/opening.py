"""Opening a sign-up, or finding the tournament that `/tournament` means."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.errors import PlayerError
from bot.model.clock import HOUR, TIME_CONTROLS, UNTIMED
from bot.model.formats import Arena, Automatic, Format, Swiss
from bot.model.people import Server
from bot.model.tournament import SIGN_UP_TIME, Stage, Tournament
from bot.service import announcements, items
from bot.service.context import Request
from bot.service.tournaments import access, schedule
from bot.storage.database import Transaction
from uttt import Rules

SLOW_CLOCK = "1d"  # where the server has none, since a round waits for its slowest game
MIN_MINUTES, USUAL_MINUTES, MAX_MINUTES = 5, 45, 180
MAX_ROUNDS = 15
JUST_ENDED = HOUR


@dataclass(frozen=True)
class Plan:
    """What the organiser asked for. None leaves it to the defaults."""

    format: Format | None = None
    rules: Rules | None = None
    clock: str | None = None
    title: str | None = None
    starts_at: int | None = None
    rated: bool | None = None
    rounds: int | None = None
    minutes: int | None = None
    asks_start: bool = False  # a start was typed, and the organiser has yet to say which they meant


class StandingsWanted(NamedTuple):
    """The command is about a tournament whose message is to stay where it is."""

    tournament_id: int


async def open_or_find(request: Request, plan: Plan) -> Tournament | StandingsWanted:
    """Open a sign-up. With no options, the channel's tournament comes first.

    Only its standings are wanted in a tournament game's thread, and just after a tournament's end.
    """
    origin, bare = request.origin, plan == Plan()
    async with request.write_here() as tx:
        if origin.parent_id and (
            played_here := await tx.matches.tournament_in(origin.scope, origin.channel_id)
        ):
            if bare:
                return StandingsWanted(played_here)
            raise PlayerError(
                "This thread is for another tournament's games. Open yours in {channel}.",
                channel=f"<#{origin.parent_id}>",
            )
        here = [
            each
            for each in await tx.tournaments.active_in_server(origin.scope)
            if each.message.channel_id == origin.channel_id
        ]
        # A weekly event always has a sign-up open, which must not keep the channel to itself.
        busy = [each for each in here if not (each.weekly and each.stage is Stage.SIGN_UP)]
        if here and bare:
            return (busy or here)[0]
        if busy:
            raise PlayerError(
                "This channel has a tournament already: {link}\n"
                "Use another channel, or wait until it is over.",
                link=busy[0].message.link,
            )
        latest = await tx.tournaments.latest_in(origin.scope, origin.channel_id)
        if (
            bare
            and latest
            and latest.stage is Stage.FINISHED
            and request.now < (latest.ended_at or 0) + JUST_ENDED
        ):
            return StandingsWanted(latest.id)
        return await _open(tx, request, plan)


async def _open(tx: Transaction, request: Request, plan: Plan) -> Tournament:
    request.require_no_flooding()
    server = await request.server_to_play_in(tx)
    access.require_reach(request)
    format_, rules = _format_of(plan), str(plan.rules or server.rules)
    if plan.rated and rules != "standard":
        raise PlayerError("Only games under standard rules are rated. Leave `rated` out to play casually.")
    schedule.require_start(plan.starts_at, request.now)
    tournament = Tournament(
        **items.new_fields(request, server, thread=False),
        deadline=plan.starts_at or request.now + SIGN_UP_TIME,
        organiser_id=request.user_id,
        format=format_,
        title=schedule.checked_title(plan.title),
        rules=rules,
        clock=_clock_of(plan, format_, server),
        rated=rules == "standard" and plan.rated is not False,
        starts_at=plan.starts_at,
        set_rounds=plan.rounds,
        minutes=None if format_.has_rounds else plan.minutes or USUAL_MINUTES,
        threads=request.origin.can_thread_privately,
    )
    await request.remember_actor(tx)
    await tx.tournaments.save(tournament)
    await announcements.remind_in_time(tx, tournament, request.now)
    return tournament


def _format_of(plan: Plan) -> Format:
    """A length in minutes or in rounds implies the format that has one."""
    implied = Arena() if plan.minutes is not None else Swiss() if plan.rounds is not None else Automatic()
    format_ = plan.format or implied
    if plan.rounds is not None and not isinstance(format_, Swiss):
        raise PlayerError(
            "Only a Swiss has a set number of rounds. Choose that format, or leave `rounds` out."
        )
    if plan.minutes is not None and not isinstance(format_, Arena):
        raise PlayerError("Only an arena runs for a set time. Choose that format, or leave `minutes` out.")
    if plan.rounds is not None and not 1 <= plan.rounds <= MAX_ROUNDS:
        raise PlayerError.plural(
            "A Swiss has 1 to {count} round.", "A Swiss has 1 to {count} rounds.", MAX_ROUNDS
        )
    if plan.minutes is not None and not MIN_MINUTES <= plan.minutes <= MAX_MINUTES:
        raise PlayerError.plural(
            "An arena lasts {least} to {count} minute.",
            "An arena lasts {least} to {count} minutes.",
            MAX_MINUTES,
            least=MIN_MINUTES,
        )
    return format_


def _clock_of(plan: Plan, format_: Format, server: Server) -> str:
    clock = plan.clock or format_.default_clock or (SLOW_CLOCK if server.clock == UNTIMED else server.clock)
    if not (format_.has_rounds or TIME_CONTROLS[clock].bank):
        raise PlayerError("An arena needs a live clock, or no game would end in time. Choose one in minutes.")
    return clock
