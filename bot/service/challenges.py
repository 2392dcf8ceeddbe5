"""Invitations between people."""

import random
from dataclasses import dataclass

from bot.errors import PlayerError, StaleError
from bot.model.clock import HOUR, MINUTE
from bot.model.match import Kind, Match, Reason, Status
from bot.model.people import ERASED, Server, mention
from bot.service import displays, endings, turns
from bot.service.context import Request
from bot.storage.database import Transaction
from uttt import Rules, Side

MOST_RUNNING = 25
MOST_OPEN = 10
MOST_UNANSWERED = 3  # challenges to one person within `PESTER_WINDOW`
PESTER_WINDOW = 6 * HOUR
LIVE_EXPIRY = 10 * MINUTE  # a live clock must not start long after the challenger has left


@dataclass(frozen=True)
class Terms:
    """What was asked for. None leaves it to the server's settings, or for `side` to a lot."""

    rules: Rules | None = None
    side: Side | None = None
    clock: str | None = None
    rated: bool | None = None


def seats(side: Side | None, asker_id: int, other_id: int | None) -> tuple[int | None, int | None]:
    """Who is X and who is O, when the asker wants `side`."""
    return (asker_id, other_id) if (side or random.choice(list(Side))) is Side.X else (other_id, asker_id)


async def require_free(tx: Transaction, request: Request, home_id: int) -> None:
    if running := await tx.matches.seated(home_id, request.user_id):
        raise PlayerError(
            "You are already playing in this channel: {link}\n"
            "Finish that game or `/resign` it first, or use another channel.",
            link=running.link,
        )
    if len(await tx.matches.of_player(request.user_id, Status.RUNNING)) >= MOST_RUNNING:
        raise PlayerError(
            "You have {count} games running. Finish one first: `/games` lists them.", count=MOST_RUNNING
        )


async def challenge(request: Request, opponent_id: int | None, terms: Terms) -> Match:
    if request.place.alone:
        raise PlayerError(
            "Nobody else can see this chat. Challenge your friend in a server or in your chat with them, "
            "or `/play` the AI here."
        )
    if opponent_id == request.user_id:
        raise PlayerError("You cannot challenge yourself. To play both sides, pick that level in `/play`.")
    async with request.write() as tx:
        server = await request.server_to_play_in(tx)
        match = await invitation(tx, request, server, opponent_id, terms)
        await tx.matches.save(match)
        return match


async def invitation(
    tx: Transaction, request: Request, server: Server, opponent_id: int | None, terms: Terms
) -> Match:
    """A new invitation, not yet saved."""
    place, rules = request.place, str(terms.rules or server.rules)
    ratable = rules == "standard" and place.server_id is not None
    if terms.rated and not ratable:
        raise PlayerError(
            "Only games under standard rules, in a server that has added the bot, are rated. "
            "Leave `rated` out to play this one casually."
        )
    await require_free(tx, request, place.channel_id)
    x_id, o_id = seats(terms.side, request.user_id, opponent_id)
    match = Match(
        **displays.answering(request, server),
        x_id=x_id,
        o_id=o_id,
        kind=Kind.PEOPLE,
        status=Status.INVITED,
        home_id=place.channel_id,
        wants_thread=server.threads and place.can_thread,
        challenger_id=request.user_id,
        by_lot=terms.side is None,
        quiet=await _has_been_asked(tx, request, opponent_id),
        rules=rules,
        rated=ratable and terms.rated is not False,
        clock=terms.clock or server.clock,
        turn_at=request.now,
    )
    expiry = round(request.settings.challenge_minutes * MINUTE)
    match.deadline = request.now + (min(expiry, LIVE_EXPIRY) if match.pace.bank else expiry)
    await request.remember_name(tx)
    return match


async def _has_been_asked(tx: Transaction, request: Request, opponent_id: int | None) -> bool:
    """Whether the opponent has lately had a ping from this challenger. Refuses what would be spam."""
    mine = await tx.matches.of_player(request.user_id, Status.INVITED, Status.UNPLAYED)
    sent = [match for match in mine if match.challenger_id == request.user_id]
    place = request.place
    for match in sent:
        if match.status is Status.INVITED and match.invitee_id == opponent_id:
            in_this_server = opponent_id and place.guild_id and match.guild_id == place.guild_id
            if in_this_server or match.channel_id == place.channel_id:
                raise PlayerError(
                    "That challenge is still open: {link}\nWait for an answer, or withdraw it. "
                    "If you cannot see it, `/board` in its channel shows it again.",
                    link=match.link,
                )
    if sum(match.status is Status.INVITED for match in sent) >= MOST_OPEN:
        raise PlayerError(
            "You have {count} challenges open. Withdraw one first: `/games` lists them.", count=MOST_OPEN
        )
    if opponent_id is None:
        return False
    played = await tx.matches.played(request.user_id, 0, 2 * MOST_RUNNING)
    last_game = max((match.id for match in played if opponent_id in match.people), default=0)
    to_them = [match for match in sent if match.invitee_id == opponent_id and match.id > last_game]
    # Or erasing oneself would reset the limit.
    to_them += [
        each
        for each in await tx.matches.of_player(opponent_id, Status.UNPLAYED)
        if each.challenger_id == ERASED
    ]
    if sum(match.created_at > request.now - PESTER_WINDOW for match in to_them) >= MOST_UNANSWERED:
        raise PlayerError(
            "{opponent} has not taken up your last challenges. "
            "Try again in a few hours, or let them challenge you.",
            opponent=mention(opponent_id),
        )
    return bool(to_them)


async def _open(tx: Transaction, request: Request, match_id: int) -> Match:
    match = await displays.load(tx, request, Match, match_id)
    if match.status in (Status.RUNNING, Status.FINISHED):
        raise StaleError("This challenge has been accepted already. Start your own with `/challenge`.")
    if match.status is Status.UNPLAYED or request.now > (match.deadline or 0):
        raise StaleError("This challenge is no longer open. Start a new one with `/challenge`.")
    return match


async def accept(request: Request, match_id: int) -> None:
    async with request.write() as tx:
        await take_up(tx, request, await _open(tx, request, match_id))


async def take_up(tx: Transaction, request: Request, match: Match) -> None:
    assert match.challenger_id is not None
    if request.user_id == match.challenger_id:
        raise PlayerError("This is your own challenge. Wait for an opponent, or withdraw it.")
    _require_invitee(request, match)
    await require_free(tx, request, match.home_id)
    if await tx.matches.seated(match.home_id, match.challenger_id):
        raise PlayerError(
            "{challenger} has started another game in this channel. Try again when it is over.",
            challenger=mention(match.challenger_id),
        )
    match.x_id, match.o_id = match.x_id or request.user_id, match.o_id or request.user_id
    await request.remember_name(tx)
    await turns.begin(tx, request, match)


def _require_invitee(request: Request, match: Match) -> None:
    if match.invitee_id is not None and request.user_id != match.invitee_id:
        raise PlayerError(
            "This challenge is for {opponent}. Start your own with `/challenge`.",
            opponent=mention(match.invitee_id),
        )


async def decline(request: Request, match_id: int) -> None:
    async with request.write() as tx:
        match = await _open(tx, request, match_id)
        if request.user_id == match.challenger_id:
            raise PlayerError("This is your own challenge. Wait for an opponent, or withdraw it.")
        _require_invitee(request, match)
        await endings.close_invitation(tx, request, match, Reason.DECLINED)


async def withdraw(request: Request, match_id: int) -> None:
    async with request.write() as tx:
        match = await _open(tx, request, match_id)
        if request.user_id != match.challenger_id:
            raise PlayerError(
                "Only {challenger} can withdraw this challenge.", challenger=mention(match.challenger_id or 0)
            )
        await endings.close_invitation(tx, request, match, Reason.WITHDRAWN)
