"""What moderators can do to keep a leaderboard honest. Every act is recorded with who did it."""

from dataclasses import dataclass
from math import ceil

from bot.errors import PlayerError
from bot.features.leaderboard.model.acts import Act, Ruling
from bot.features.leaderboard.model.ratings import RatedGame
from bot.features.leaderboard.queries import Champions, Ledger
from bot.features.leaderboard.service import recount, titles
from bot.features.leaderboard.service.rating import note_bars
from bot.features.leaderboard.service.titles import Consequences, Proposal
from bot.model.match import Match
from bot.model.match_state import Status, Unrated
from bot.model.people import Person
from bot.model.tournament import Stage, Tournament
from bot.service.context import Request
from bot.service.tournaments import conduct
from bot.storage.database import Transaction

PAGE_SIZE = 10
RELABELLED_GAMES = 25  # the latest of a barred member's; each costs an edit, and nobody scrolls back further


@dataclass(frozen=True)
class MemberGames:
    user_id: int
    games: list[Match | RatedGame]  # running games, then finished ones, latest first
    page: int
    pages: int
    barred: set[int]
    rulings: list[Ruling]  # on the member and their games, oldest first
    names: dict[int, Person]


async def games_of(request: Request, user_id: int, page: int) -> MemberGames:
    """Only rated games are listed, since a casual one may be in a channel that the moderator cannot see."""
    server_id = request.require_moderator()
    async with request.db.read() as tx:
        anywhere = await tx.matches.of_player(user_id, Status.RUNNING)
        running = [match for match in reversed(anywhere) if match.rated and match.server_id == server_id]
        pages = max(
            1, ceil((len(running) + await Ledger(tx).count_of_player(server_id, user_id)) / PAGE_SIZE)
        )
        page = min(max(page, 1), pages)
        skip = (page - 1) * PAGE_SIZE
        shown: list[Match | RatedGame] = [*running[skip : skip + PAGE_SIZE]]
        shown += await Ledger(tx).of_player(
            server_id, user_id, max(0, skip - len(running)), PAGE_SIZE - len(shown)
        )
        opponents = {
            each
            for game in shown
            for each in (game.people if isinstance(game, Match) else (game.x_id, game.o_id))
        }
        return MemberGames(
            user_id,
            shown,
            page,
            pages,
            await Ledger(tx).barred(server_id),
            await Ledger(tx).rulings_on_member(server_id, user_id),
            await tx.people.names(server_id, opponents),
        )


@dataclass(frozen=True)
class OpenedGame:
    match: Match
    entry: RatedGame | None  # None unless it has ended, and could count
    barred: bool  # whether either player is
    rulings: list[Ruling]
    theme: str


async def open_game(request: Request, match_id: int) -> OpenedGame:
    server_id = request.require_moderator()
    async with request.db.read() as tx:
        match = await _rated_match(tx, server_id, match_id)
        return OpenedGame(
            match,
            await Ledger(tx).get(server_id, match_id),
            bool(match.people & await Ledger(tx).barred(server_id)),
            await Ledger(tx).rulings(server_id, match_id=match_id),
            (await tx.people.player(request.user_id)).theme,
        )


async def _rated_match(tx: Transaction, server_id: int, match_id: int) -> Match:
    match = await tx.matches.get(match_id)
    if match is None or match.server_id != server_id or not match.rated:
        raise PlayerError("That game is no longer stored. Open the member's `/stats` again.")
    return match


async def _entry(tx: Transaction, server_id: int, match_id: int) -> tuple[Match, RatedGame]:
    match, entry = await _rated_match(tx, server_id, match_id), await Ledger(tx).get(server_id, match_id)
    if entry is None:
        raise PlayerError("That game is not on the leaderboard. Open the member's `/stats` again.")
    return match, entry


async def if_voided(request: Request, match_id: int, *, voided: bool) -> Consequences:
    server_id = request.require_moderator()
    async with request.db.read() as tx:
        match, entry = await _entry(tx, server_id, match_id)
    proposal = Proposal(voided={match_id: voided})
    return await titles.consequences(request, server_id, proposal, [entry.month], _tournaments_of(match))


def _tournaments_of(match: Match) -> list[int]:
    return [match.tournament_id] if match.tournament_id else []


async def set_voided(request: Request, match_id: int, *, voided: bool) -> None:
    server_id = request.require_moderator()
    async with request.write_here() as tx:
        match, entry = await _entry(tx, server_id, match_id)
        if entry.voided == voided:
            return
        await Ledger(tx).set_voided(match_id, voided)
        await _relabel(tx, request, match, voided=voided)
        await _record(tx, request, Act.VOID if voided else Act.RESTORE, match_id=match_id)
        await titles.reconsider_tournaments(tx, request, _tournaments_of(match))
        seasons = await recount.order(tx, request, server_id, [entry.month])
    for season in seasons:
        await recount.run(request, server_id, season)


async def _relabel(tx: Transaction, request: Request, match: Match, *, voided: bool) -> None:
    """Let the message of a game in the ledger say whether it counts now."""
    is_barred = match.people & await Ledger(tx).barred(request.origin.scope)
    if (why := Unrated.VOIDED if voided else Unrated.BARRED if is_barred else None) is not match.unrated:
        match.set_unrated(why)
        match.message.amend(request.now)
        await tx.matches.save(match)


async def _rated_events(tx: Transaction, server_id: int, user_id: int) -> list[Tournament]:
    """Return the rated tournaments under way that the member is in."""
    ids = await tx.tournaments.ids_involving(user_id, Stage.SIGN_UP, Stage.RUNNING, server_id=server_id)
    found = [await tx.tournaments.get(each) for each in ids]
    return [each for each in found if each and each.rated and each.is_in(user_id)]


async def if_barred(
    request: Request, user_id: int, *, barred: bool
) -> tuple[Consequences, list[Tournament], bool]:
    """Return its effect on titles, the tournaments that the member would leave, and if they have games."""
    server_id = request.require_moderator()
    async with request.db.read() as tx:
        months = await Ledger(tx).months_of_player(server_id, user_id)
        won = await tx.tournaments.won_by(server_id, user_id)
        entered = await _rated_events(tx, server_id, user_id) if barred else []
    proposal = Proposal(barred={user_id: barred})
    return await titles.consequences(request, server_id, proposal, months, won), entered, bool(months)


async def set_barred(request: Request, user_id: int, *, barred: bool) -> None:
    server_id = request.require_moderator()
    async with request.write_here() as tx:
        if (user_id in await Ledger(tx).barred(server_id)) == barred:
            return
        await Ledger(tx).set_barred(server_id, user_id, barred)
        await _record(tx, request, Act.BAR if barred else Act.READMIT, user_id=user_id)
        for tournament in await _rated_events(tx, server_id, user_id) if barred else ():
            await conduct.take_out(tx, request, tournament, user_id, for_good=False)
        for match in await tx.matches.of_player(user_id, Status.INVITED, Status.RUNNING):
            if match.server_id == server_id and await note_bars(tx, match):
                match.message.redraw(request.now)
                await tx.matches.save(match)
        for entry in await Ledger(tx).of_player(server_id, user_id, 0, RELABELLED_GAMES):
            if finished := await tx.matches.get(entry.match_id):
                await _relabel(tx, request, finished, voided=entry.voided)
        await titles.reconsider_tournaments(tx, request, await tx.tournaments.won_by(server_id, user_id))
        months = await Ledger(tx).months_of_player(server_id, user_id)
        if any([user_id in await Champions(tx).kept(server_id, month) for month in months]):
            await titles.order_role(tx, request, server_id)
        seasons = await recount.order(tx, request, server_id, months)
    for season in seasons:
        await recount.run(request, server_id, season)


async def to_stop(request: Request, match_id: int) -> Tournament | None:
    """Check that the asker may stop the game, and return its tournament."""
    server_id = request.require_moderator()
    async with request.db.read() as tx:
        conduct.require_not_own(request, match := await _rated_match(tx, server_id, match_id))
        return await tx.tournaments.get(match.tournament_id or 0)


async def stop(request: Request, match_id: int) -> None:
    server_id = request.require_moderator()
    async with request.write_here() as tx:
        match = await _rated_match(tx, server_id, match_id)
        if not match.is_running:
            raise PlayerError("That game has just ended. Open it again to void it.")
        match.set_unrated(Unrated.STOPPED)
        await conduct.stop_game(tx, request, match)
        await _record(tx, request, Act.STOP, match_id=match_id)


async def _record(
    tx: Transaction, request: Request, act: Act, *, match_id: int | None = None, user_id: int | None = None
) -> None:
    ruling = Ruling(
        server_id=request.origin.scope,
        moderator_id=request.user_id,
        made_at=request.now,
        act=act,
        match_id=match_id,
        user_id=user_id,
    )
    await Ledger(tx).record(ruling)
    await request.remember_actor(tx)
