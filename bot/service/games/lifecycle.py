"""Storing a game's start and its end. Its results and its tournament change in the same transaction."""

from collections.abc import Iterable

from bot.model.clock import Clock
from bot.model.crosstable import Pairing
from bot.model.match import Match
from bot.model.match_state import Fixture, Kind, Reason, Status
from bot.model.message import MessageState
from bot.model.people import Player
from bot.model.seat import Seat
from bot.model.tournament import Stage, Tournament
from bot.service import hooks, weekly
from bot.service.context import Context
from bot.service.games import progress, results
from bot.storage.database import Transaction
from bot.storage.voters import Voters
from uttt import Side

FIRST_GAMES = 3  # in which the message explains where each move sends the opponent


async def begin(tx: Transaction, context: Context, match: Match) -> None:
    players = (await tx.people.players(match.people)).values()
    for player in players:
        match.set_theme(player.user_id, player.theme)
    if match.tournament_id:
        for person in (await tx.people.names(match.lock, match.people)).values():
            match.set_name(person.user_id, person.display_name)
    await use_shared_language(tx, match, players)
    played = [await tx.matches.count_finished(user_id, most=FIRST_GAMES) for user_id in match.people]
    await hooks.game_begins(tx, match)
    match.start(context.moment, explains_sending=min(played) < FIRST_GAMES)
    await tx.matches.save(match)


async def use_shared_language(tx: Transaction, match: Match, players: Iterable[Player]) -> None:
    """If the players have one language, the game is in it, unless the server has chosen one."""
    language, *others = {player.language for player in players}
    if others or language is None or language == match.message.language:
        return
    if not (await tx.servers.get(match.server_id)).language:
        match.set_language(language)


async def save_turn(tx: Transaction, context: Context, match: Match) -> None:
    """Save a game that was running. If it has just finished, this records all that follows."""
    if match.ai and match.has_result and match.people:
        await progress.record(tx, context.settings, match)
    if match.is_recorded:
        await results.record(tx, match)
    await tx.matches.save(match)
    if match.status is Status.FINISHED and match.poll:
        await Voters(tx).forget_all(match.id)
    elif match.status is Status.FINISHED:
        tournament = await tx.tournaments.get(match.tournament_id) if match.tournament_id else None
        if tournament and tournament.stage is Stage.RUNNING:
            enter_result(tournament, match, context.now)
            await advance_tournament(tx, context, tournament)


def enter_result(tournament: Tournament, match: Match, now: int) -> None:
    if match.is_forfeit:
        tournament.record(match.id, [2 * (side is match.winner) for side in Side], now, forfeit=True)
    elif match.has_result:
        tournament.record(match.id, [match.half_points(side) for side in Side], now)
    else:
        tournament.replay(match.id, now)


async def resign(tx: Transaction, context: Context, match: Match, side: Side) -> None:
    match.resign(side, context.now)
    await save_turn(tx, context, match)


async def call_off(tx: Transaction, context: Context, match: Match) -> None:
    match.finish(None, Reason.CALLED_OFF, context.now)
    await save_turn(tx, context, match)


async def close_challenge(tx: Transaction, context: Context, match: Match, reason: Reason) -> None:
    match.close_challenge(reason, context.now)
    await tx.matches.save(match)


async def advance_tournament(tx: Transaction, context: Context, tournament: Tournament) -> None:
    """Start whichever of its games can be played now, and save it."""
    was_running = tournament.stage is Stage.RUNNING
    for pairing in tournament.advance(context.now):
        tournament.reuse_thread(pairing)
        await begin(tx, context, match := _tournament_game(tournament, pairing, context.now))
        tournament.link(pairing, match.id)
    if was_running:
        await settle_tournament(tx, tournament)
    await weekly.repeat(tx, tournament, context.now)
    await tx.tournaments.save(tournament)


async def settle_tournament(tx: Transaction, tournament: Tournament) -> None:
    """If it has just finished, fix its standings and tell the features. It is still to be saved."""
    if tournament.stage is Stage.FINISHED:
        tournament.fix_standings()
        await hooks.tournament_finished(tx, tournament)


def _tournament_game(tournament: Tournament, pairing: Pairing, now: int) -> Match:
    home = tournament.message
    return Match(
        created_at=now,
        server_id=tournament.server_id,
        message=MessageState(
            language=home.language,
            guild_id=home.guild_id,
            channel_id=pairing.thread_id or home.channel_id,
            wants_thread=tournament.threads or pairing.thread_id is not None,
            post_at=now,
        ),
        home_id=home.channel_id,
        kind=Kind.PEOPLE,
        seats=dict(zip(Side, map(Seat.of, tournament.players(pairing)), strict=True)),
        rules=tournament.rules,
        clock=Clock.named(tournament.clock),
        rated=tournament.rated,
        fixture=Fixture(
            tournament.id, tournament.format.is_decider(pairing), tournament.format.takes_latecomers
        ),
    )
