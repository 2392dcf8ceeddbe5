"""Moving a tournament on: its games, its rounds and its end."""

from bot.model import bracket
from bot.model.match import Kind, Match, Status
from bot.model.tournament import Format, Pairing, Stage, Tournament
from bot.service import turns
from bot.service.context import Context
from bot.storage.database import Transaction
from uttt import Side


async def game_over(tx: Transaction, context: Context, match: Match) -> None:
    tournament = await tx.tournaments.get(match.tournament_id or 0)
    if tournament is None or tournament.stage is not Stage.RUNNING:
        return
    pairing = next(pairing for pairing in tournament.current if pairing.match_id == match.id)
    if match.winner or tournament.format is Format.ROUND_ROBIN:
        pairing.half_points = [match.half_points(side) for side in Side]
    else:
        pairing.draws += 1
        if pairing.draws == bracket.KNOCKOUT_GAMES:
            pairing.half_points = [0, 2]
        else:
            pairing.x, pairing.o = pairing.o, pairing.x
            await _play(tx, context, tournament, pairing)
    await advance(tx, context, tournament)


async def advance(tx: Transaction, context: Context, tournament: Tournament) -> None:
    """Open the next round for as long as the current one is decided, and save."""
    while all(pairing.half_points for pairing in tournament.current):
        if tournament.round == bracket.rounds(tournament):
            tournament.stage = Stage.FINISHED
            break
        tournament.pairings += bracket.next_pairings(tournament)
        tournament.round += 1
        for pairing in tournament.current:
            await _play(tx, context, tournament, pairing)
    if tournament.stage is Stage.FINISHED and tournament.reachable:
        tournament.post_at = context.now  # the games have long pushed it out of sight
    tournament.redraw(context.now)
    await tx.tournaments.save(tournament)


async def _play(tx: Transaction, context: Context, tournament: Tournament, pairing: Pairing) -> None:
    """Start the pairing's game, or decide it at once on a bye or a withdrawal."""
    seats = (None if index is None else tournament.entrants[index] for index in (pairing.x, pairing.o))
    x_id, o_id = (entrant.user_id if entrant and not entrant.withdrawn else None for entrant in seats)
    if not (x_id and o_id):
        pairing.half_points = [2 * bool(x_id), 2 * bool(o_id)]
        return
    match = Match(
        created_at=context.now,
        language=tournament.language,
        guild_id=tournament.guild_id,
        server_id=tournament.server_id,
        channel_id=tournament.channel_id,
        home_id=tournament.channel_id,
        reachable=True,
        post_at=context.now,
        wants_thread=tournament.threads,
        kind=Kind.PEOPLE,
        status=Status.RUNNING,
        x_id=x_id,
        o_id=o_id,
        rules=tournament.rules,
        clock=tournament.clock,
        rated=tournament.rules == "standard",
        tournament_id=tournament.id,
    )
    await turns.begin(tx, context, match)
    pairing.match_id = match.id
