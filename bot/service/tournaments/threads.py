"""Recording what has happened to the threads in which a tournament's games are played."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.model.match import Match
from bot.model.tournament import Tournament
from bot.service.context import Context


@asynccontextmanager
async def _amending(context: Context, seen: Match) -> AsyncIterator[tuple[Match, Tournament]]:
    async with context.db.write(seen.lock) as tx:
        match, tournament = await tx.matches.get(seen.id), await tx.tournaments.get(seen.tournament_id or 0)
        assert match and tournament
        yield match, tournament
        await tx.matches.save(match)
        await tx.tournaments.save(tournament)


async def opened(context: Context, seen: Match, thread_id: int | None, *, forbidden: bool = False) -> None:
    """Without a new thread, the game shares an older one, or else is played in the channel."""
    async with _amending(context, seen) as (match, tournament):
        if forbidden:
            tournament.allow_threads(False, context.now)
        home = tournament.assign_thread(match.id, thread_id)
        if match.awaits_thread and home:
            match.message.move_to(home, context.now)
        elif match.awaits_thread:
            match.message.settle_thread(None, context.now)


async def lost(context: Context, seen: Match) -> None:
    """The game's thread is deleted or closed, so it needs another."""
    async with _amending(context, seen) as (match, tournament):
        tournament.lose_thread(seen.message.channel_id)
        if match.awaits_thread:
            match.message.move_to(match.home_id, context.now)


async def closed_to_player(context: Context, seen: Match) -> None:
    """A player cannot be let into the game's thread, so the game goes to the channel, which both see."""
    async with _amending(context, seen) as (match, tournament):
        if match.awaits_thread:
            match.message.move_to(match.home_id, context.now)
            match.message.settle_thread(None, context.now)
        if pairing := tournament.pairing_of(match.id):
            pairing.thread_id = None
