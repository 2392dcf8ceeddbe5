"""A whole channel against the AI: starting, voting and stopping."""

from dataclasses import replace
from typing import NamedTuple

from bot.errors import PlayerError
from bot.model.clock import Moment
from bot.model.match import Match
from bot.model.match_state import Kind
from bot.model.poll import VOTE_TIMES, Poll
from bot.model.seat import Holder, Seat
from bot.service import hooks, items, levels
from bot.service.context import Context, Request
from bot.service.games import fair_play, lifecycle, starts
from bot.service.games.challenges import Terms
from bot.settings import SOLO
from bot.storage.database import Transaction
from bot.storage.voters import Voter, Voters
from uttt import Move, parse_move

USUAL_LEVEL = "medium"


class Ballot(NamedTuple):
    match: Match
    own: Move | None  # the asker's vote in this turn
    is_late: bool = False  # their tap was for a vote that has closed


async def running_here(request: Request) -> Match | None:
    async with request.db.read() as tx:
        return await tx.matches.of_channel(request.origin.channel_id)


def require_place(request: Request) -> int:
    """Return the id of the server. A vote closes when nobody taps, so the bot has to be able to write."""
    if request.origin.server_id is None or not request.origin.reachable:
        raise PlayerError(
            "A whole channel can play only in a server that has added me, where I have the View Channel, "
            "Send Messages and Attach Files permissions."
        )
    return request.origin.server_id


async def start(request: Request, level: str | None, terms: Terms, vote_time: str) -> Match:
    server_id, channel_id = require_place(request), request.origin.channel_id
    if level == SOLO:
        raise PlayerError("A channel plays against the AI. Pick one of its levels.")
    starts.require_ai(request, level)
    request.require_no_flooding()
    async with request.write_here() as tx:
        server = await request.server_to_play_in(tx)
        if running := await tx.matches.of_channel(channel_id):
            raise PlayerError("This channel is playing the AI already: {link}", link=running.message.link)
        player, side = await tx.people.player(request.user_id), terms.draw_side()
        ai = levels.ai_for(request.settings, level or USUAL_LEVEL, player)
        match = Match(
            **items.new_fields(request, server, thread=False),
            home_id=channel_id,
            kind=Kind.CHANNEL,
            seats={side: Seat(Holder.CHANNEL), side.other: Seat(Holder.AI)},
            ai=replace(ai, coach=False),
            poll=Poll(side, VOTE_TIMES[vote_time]),
            rules=str(terms.rules or server.rules),
        )
        match.start(request.moment, explains_sending=True)
        await tx.matches.save(match)
        starter = Voter(match_id=match.id, user_id=request.user_id, server_id=server_id, started=True)
        await Voters(tx).save(starter)
        return match


def _is_open(match: Match, request: Request, revision: int) -> bool:
    return match.revision == revision and match.deadline is not None and request.now <= match.deadline


async def ballot(request: Request, match_id: int, revision: int | None = None) -> Ballot:
    match = await items.read(request, Match, match_id)
    async with request.db.read() as tx:
        voter = await Voters(tx).get(match_id, request.user_id)
    is_late = revision is not None and not _is_open(match, request, revision)
    return Ballot(match, parse_move(voter.move) if voter.move else None, is_late)


async def vote(request: Request, match_id: int, revision: int, move: Move) -> Ballot:
    """A later vote replaces the person's earlier one."""
    async with items.changing(request, Match, match_id) as (tx, match):
        voter = await Voters(tx).get(match_id, request.user_id)
        if not (match.poll and _is_open(match, request, revision) and move in match.position.legal_moves):
            return Ballot(match, parse_move(voter.move) if voter.move else None, is_late=True)
        if voter.move != str(move):
            for position in (match.position, match.position.play(move)):
                await fair_play.before_the_ai_answers(tx, request, position)
            number = match.count_vote(is_new_voter=not voter.voted)
            await Voters(tx).save(
                replace(voter, server_id=match.lock, voted=True, move=str(move), number=number)
            )
            match.set_tally(await Voters(tx).tally(match_id), request.moment)
            await tx.matches.save(match)
        return Ballot(match, move)


async def close(tx: Transaction, context: Context, match: Match) -> None:
    await Voters(tx).forget_votes(match.id)
    match.close_vote(context.moment)
    await lifecycle.save_turn(tx, context, match)


async def require_right_to_stop(request: Request, match_id: int) -> None:
    async with request.db.read() as tx:
        await _require_right(tx, request, await items.load(tx, request, Match, match_id))


async def _require_right(tx: Transaction, request: Request, match: Match) -> None:
    if not (match.poll and match.is_running):
        raise PlayerError("The game is over.")
    if not (request.manager or (await Voters(tx).get(match.id, request.user_id)).started):
        raise PlayerError("Only whoever started this game, or someone who manages this server, can stop it.")


async def stop(request: Request, match_id: int) -> Match:
    async with items.changing(request, Match, match_id) as (tx, match):
        await _require_right(tx, request, match)
        await lifecycle.call_off(tx, request, match)
        return match


@hooks.erasing_person.listen
async def _withdraw_votes(tx: Transaction, user_id: int, moment: Moment) -> None:
    for match_id in await Voters(tx).withdraw(user_id):
        if match := await tx.matches.get(match_id):
            match.set_tally(await Voters(tx).tally(match_id), moment)
            await tx.matches.save(match)
