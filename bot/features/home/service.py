"""What the home card offers someone, and a server's one greeting."""

from dataclasses import dataclass, replace

from bot.i18n import ENGLISH
from bot.model.ladder import Rating
from bot.model.match import Match
from bot.model.match_state import Status
from bot.service import levels
from bot.service.context import Context, Origin
from bot.service.games import challenges, lookup


@dataclass(frozen=True)
class Home:
    origin: Origin
    waiting: list[Match]  # for this person, most urgent first
    level: str  # that Play starts, which they may have chosen
    standing: str  # the level that they have reached
    rating: Rating  # against the AI
    is_new: bool
    language: str  # as far as it is known: a DM, unlike a command, does not tell
    challenges: list[Match]  # the open ones in this channel that they can join, oldest first
    own_challenge: Match | None


async def home_of(context: Context, user_id: int, origin: Origin) -> Home:
    async with context.db.read() as tx:
        games, latest = await lookup.open_games(tx, user_id), await tx.matches.played(user_id, 0, 1)
        player, rating = await tx.people.player(user_id), await tx.ladder.rating(user_id)
        joinable = await challenges.open_to(tx, user_id, origin.channel_id, context.now)
    open_here = (each for each in games if each.status is Status.INVITED and each.invitee_id is None)
    own = next((each for each in open_here if each.message.channel_id == origin.channel_id), None)
    level = levels.next_opponent(context.settings, player)
    language = player.language or (latest[0].message.language if latest else ENGLISH)
    waiting = [match for match in games if match.waits_for(user_id)]
    standing, is_new = levels.standing(context.settings, player), not (latest or player.level)
    return Home(origin, waiting, level, standing, rating, is_new, language, joinable, own)


async def claim_greeting(context: Context, server_id: int) -> bool:
    """Return True once for a server, and never for one where people have played already."""
    async with context.db.write(server_id) as tx:
        server = await tx.servers.get(server_id)
        if server.greeted or await tx.people.any_named(server_id):
            return False
        await tx.servers.save(replace(server, greeted=True))
        return True
