"""Challenges between people."""

import random
from dataclasses import dataclass, replace

from bot.errors import PlayerError, QuietError, StaleError
from bot.i18n import N_
from bot.model.clock import DAY, HOUR, MINUTE, Clock
from bot.model.item import Item
from bot.model.match import Match
from bot.model.match_state import Challenge, Kind, Reason, Status
from bot.model.people import Server
from bot.model.seat import Seat
from bot.model.text import named
from bot.service import hooks, items
from bot.service.context import Context, NamedUser, Origin, Request
from bot.service.games import lifecycle
from bot.storage.database import Transaction
from uttt import Rules, Side

MAX_RUNNING = 25
MAX_OPEN = 10
MAX_UNANSWERED = 3  # challenges to one person within `PESTER_WINDOW`
PESTER_WINDOW = 6 * HOUR
NAMED_EXPIRY = 3 * DAY  # a friend may be asleep, or away for the weekend
OPEN_EXPIRY = DAY
LIVE_EXPIRY = 10 * MINUTE  # a live clock must not start long after the challenger has left


@dataclass(frozen=True)
class Terms:
    """What was asked for. None leaves it to the server's settings, or for `side` to a lot."""

    rules: Rules | None = None
    side: Side | None = None
    clock: str | None = None
    rated: bool | None = None

    def draw_side(self) -> Side:
        return self.side or random.choice(list(Side))


async def home_of(tx: Transaction, origin: Origin) -> int:
    """Return the channel that a new game belongs to. A game's thread is part of the channel that it is in."""
    if origin.parent_id and await tx.matches.is_thread_of_a_game(origin.channel_id, origin.parent_id):
        return origin.parent_id
    return origin.channel_id


async def running_against(
    tx: Transaction, user_id: int, home_id: int, kind: Kind, people: set[int]
) -> Match | None:
    """Return the person's game here with the same opponent. There can be one, tournaments aside."""
    running = await tx.matches.of_player(user_id, Status.RUNNING)
    same = (each for each in running if (each.home_id, each.kind, each.people) == (home_id, kind, people))
    return next((each for each in same if each.tournament_id is None), None)


async def require_free(
    tx: Transaction, request: Request, home_id: int, kind: Kind, opponent_id: int | None = None
) -> None:
    people = {request.user_id, opponent_id or request.user_id}
    await tx.people.lock(*people)  # the limits count their games and challenges in every server
    if running := await running_against(tx, request.user_id, home_id, kind, people):
        raise PlayerError(
            "You already have a game with that opponent in this channel: {link}\n"
            "Finish that game or `/resign` it first, or use another channel.",
            link=running.message.link,
        )
    if await _is_at_the_limit(tx, request.user_id):
        raise PlayerError.plural(
            "You have {count} game running. Finish one first: `/games` lists them.",
            "You have {count} games running. Finish one first: `/games` lists them.",
            MAX_RUNNING,
        )


async def _is_at_the_limit(tx: Transaction, user_id: int) -> bool:
    return len(await tx.matches.of_player(user_id, Status.RUNNING)) >= MAX_RUNNING


def _lifetime(request: Request, opponent_id: int | None, clock: Clock) -> int:
    minutes = request.settings.challenge_minutes
    expiry = round(minutes * MINUTE) if minutes else NAMED_EXPIRY if opponent_id else OPEN_EXPIRY
    return min(expiry, LIVE_EXPIRY) if clock.is_live else expiry


async def challenge(request: Request, opponent: NamedUser | None, terms: Terms) -> Match:
    opponent_id = opponent.user_id if opponent else None
    if opponent and opponent.is_bot:
        raise PlayerError("Other bots cannot press my buttons. Challenge a person, or `/play` my AI.")
    if opponent and not opponent.can_see_channel:
        raise PlayerError(
            "{opponent} cannot see this channel. Challenge them somewhere they can.",
            opponent=named(opponent.user_id, opponent.name),
        )
    if request.origin.alone:
        raise PlayerError(
            "Nobody else can see this chat. Challenge your friend in a server or in your chat with them, "
            "or `/play` the AI here."
        )
    if opponent_id == request.user_id:
        raise PlayerError(
            "You cannot challenge yourself. To play both sides, pick the last `level` in `/play`."
        )
    async with request.write_here() as tx:
        server = await request.server_to_play_in(tx)
        if opponent is None and (waiting := await _waiting_for(tx, request, server, terms)):
            await take_up(tx, request, waiting, terms.side)
            return waiting
        match = await new(
            tx, request, server, Seat.of(opponent_id, opponent.name if opponent else None), terms
        )
        await tx.matches.save(match)
        return match


def _settled(request: Request, server: Server, terms: Terms) -> tuple[str, str, bool]:
    """Return the rules, the clock and whether it is rated, with the server's defaults filled in."""
    rules = str(terms.rules or server.rules)
    ratable = rules == "standard" and request.origin.server_id is not None
    if terms.rated and not ratable:
        raise PlayerError(
            "Only games under standard rules, in a server that has added the bot, are rated. "
            "Leave `rated` out to play this one casually."
        )
    return rules, terms.clock or server.clock, ratable and terms.rated is not False


async def open_to(tx: Transaction, user_id: int, channel_id: int, now: int) -> list[Match]:
    """Return the channel's open challenges that this person can join, oldest first."""
    if not (waiting := await tx.matches.open_challenges(channel_id, now)):
        return []
    unwanted, found = {user_id, *await tx.blocks.of(user_id)}, []
    running = await tx.matches.of_player(user_id, Status.RUNNING)
    playing = [(each.home_id, each.people) for each in running if each.tournament_id is None]
    for match in waiting:
        other_id = match.challenger_id or user_id
        if other_id in unwanted or (match.home_id, {user_id, other_id}) in playing:
            continue
        if not (user_id in await tx.blocks.of(other_id) or await _is_at_the_limit(tx, other_id)):
            found.append(match)
    return found


async def _waiting_for(tx: Transaction, request: Request, server: Server, terms: Terms) -> Match | None:
    """Return the oldest open challenge here that is the game which the asker wants."""
    wanted = _settled(request, server, terms)
    for match in await open_to(tx, request.user_id, request.origin.channel_id, request.now):
        assert match.challenge
        sides_fit = match.challenge.by_lot or terms.side is not match.challenge.side
        if sides_fit and (match.rules, match.clock.control.name, match.rated) == wanted:
            # A bar makes a rated game unrated, so someone who is barred meets only others who are.
            own = replace(match, seats={Side.X: Seat.of(request.user_id), Side.O: Seat.of(None)})
            await hooks.challenge_made(tx, own)
            if own.unrated is match.unrated:
                return match
    return None


async def new(tx: Transaction, request: Request, server: Server, opponent: Seat, terms: Terms) -> Match:
    """Return a new challenge, not yet saved."""
    (rules, clock_name, rated), opponent_id = _settled(request, server, terms), opponent.user_id
    if opponent_id is None:  # challenges to one person have a limit of their own
        request.require_no_flooding()
    elif await tx.blocks.covers(opponent_id, request.user_id):
        raise PlayerError(
            "{opponent} is not taking challenges. You can `/play` the AI.",
            opponent=named(opponent_id, opponent.name),
        )
    home_id = await home_of(tx, request.origin)
    await require_free(tx, request, home_id, Kind.PEOPLE, opponent_id)
    await request.remember_actor(tx)
    side, clock = terms.draw_side(), Clock.named(clock_name)
    match = Match(
        **items.new_fields(request, server),
        deadline=request.now + _lifetime(request, opponent_id, clock),
        home_id=home_id,
        kind=Kind.PEOPLE,
        seats={side: Seat.of(request.user_id, request.actor.display_name), side.other: opponent},
        challenge=Challenge(side, terms.side is None, quiet=await _has_been_asked(tx, request, opponent)),
        rules=rules,
        rated=rated,
        clock=replace(clock, started_at=request.now),  # downtime is refunded from then
    )
    await hooks.challenge_made(tx, match)
    if opponent_id:
        await lifecycle.use_shared_language(tx, match, (await tx.people.players(match.people)).values())
    return match


async def _has_been_asked(tx: Transaction, request: Request, opponent: Seat) -> bool:
    """Return whether this challenger has lately pinged the opponent, and refuse what would be spam."""
    opponent_id = opponent.user_id
    mine = await tx.matches.of_player(request.user_id, Status.INVITED, Status.UNPLAYED)
    sent = [match for match in mine if match.challenger_id == request.user_id]
    for match in sent:
        if match.status is Status.INVITED and match.invitee_id == opponent_id:
            in_this_server = opponent_id and match.lock == request.origin.lock
            if in_this_server or match.message.channel_id == request.origin.channel_id:
                raise PlayerError(
                    "That challenge is still open: {link}\nWait for an answer, or withdraw it. "
                    "If you cannot see it, `/board` in its channel shows it again.",
                    link=match.message.link,
                )
    if sum(match.status is Status.INVITED for match in sent) >= MAX_OPEN:
        raise PlayerError.plural(
            "You have {count} challenge open. Withdraw one first: `/games` lists them.",
            "You have {count} challenges open. Withdraw one first: `/games` lists them.",
            MAX_OPEN,
        )
    if opponent_id is None:
        return False
    to_them = [match for match in sent if match.invitee_id == opponent_id]
    if to_them:
        last_game = await tx.matches.last_id_between(request.user_id, opponent_id, to_them[0].id - 1)
        to_them = [match for match in to_them if match.id > last_game]
    # Challenges from erased people count too, or erasing oneself would reset the limit.
    to_them += [
        each for each in await tx.matches.of_player(opponent_id, Status.UNPLAYED) if not each.challenger_id
    ]
    if sum(match.created_at > request.now - PESTER_WINDOW for match in to_them) >= MAX_UNANSWERED:
        raise PlayerError(
            "{opponent} has not taken up your last challenges. "
            "Try again in a few hours, or let them challenge you.",
            opponent=named(opponent_id, opponent.name),
        )
    return bool(to_them)


def _require_open(request: Request, match: Match) -> None:
    if match.status in (Status.RUNNING, Status.FINISHED):
        refusal = QuietError if request.user_id in match.people else StaleError
        raise refusal(N_("This challenge has been accepted already. Start your own with `/challenge`."))
    if match.status is Status.UNPLAYED or request.now > (match.deadline or 0):
        is_shown = match.status is Status.UNPLAYED and request.user_id in match.people
        refusal = QuietError if is_shown else StaleError
        raise refusal(N_("This challenge is no longer open. Start a new one with `/challenge`."))


async def accept(request: Request, match_id: int) -> Match:
    async with items.changing(request, Match, match_id) as (tx, match):
        _require_open(request, match)
        await take_up(tx, request, match)
        return match


async def take_up(tx: Transaction, request: Request, match: Match, side: Side | None = None) -> None:
    assert match.challenger_id is not None
    _require_invitee(request, match)
    await require_free(tx, request, match.home_id, Kind.PEOPLE, match.challenger_id)
    challenger = match.name_of(match.challenger_id)
    if await _is_at_the_limit(tx, match.challenger_id):
        raise PlayerError("{challenger} has too many games running. Try again later.", challenger=challenger)
    if match.invitee_id is None and request.user_id in await tx.blocks.of(match.challenger_id):
        raise PlayerError("You cannot join this one. Start your own with `/challenge`.")
    match.accept(request.user_id, request.now, side)
    match.set_name(request.user_id, request.actor.display_name)
    await request.remember_actor(tx)
    await lifecycle.begin(tx, request, match)


def _require_invitee(request: Request, match: Match) -> None:
    if request.user_id == match.challenger_id:
        raise PlayerError("This is your own challenge. Wait for an opponent, or withdraw it.")
    if match.invitee_id is not None and request.user_id != match.invitee_id:
        raise PlayerError(
            "This challenge is for {opponent}. Start your own with `/challenge`.",
            opponent=match.name_of(match.invitee_id),
        )


async def decline(request: Request, match_id: int) -> Match:
    async with items.changing(request, Match, match_id) as (tx, match):
        _require_open(request, match)
        _require_invitee(request, match)
        await lifecycle.close_challenge(tx, request, match, Reason.DECLINED)
        return match


async def abandon(context: Context, seen: Item) -> None:
    """Withdraw a challenge that nobody but its sender can see."""
    async with context.db.write(seen.lock) as tx:
        match = await tx.rows(type(seen)).get(seen.id)
        if isinstance(match, Match) and match.status is Status.INVITED:
            await lifecycle.close_challenge(tx, context, match, Reason.WITHDRAWN)


async def withdraw(request: Request, match_id: int) -> None:
    async with items.changing(request, Match, match_id) as (tx, match):
        _require_open(request, match)
        if request.user_id != match.challenger_id:
            raise PlayerError(
                "Only {challenger} can withdraw this challenge.",
                challenger=match.name_of(match.challenger_id or 0),
            )
        await lifecycle.close_challenge(tx, request, match, Reason.WITHDRAWN)
