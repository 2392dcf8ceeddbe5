"""Short ways to a leaderboard with a history, and to the panels of those who look after it."""

import discord

from bot.model.match import Match
from bot.model.match_state import Kind, Reason
from bot.model.message import MessageState
from bot.model.people import Person
from bot.model.seat import Seat
from bot.service.games import lifecycle
from uttt import Side

MANAGER = discord.Permissions(manage_guild=True)


async def store_game(context, server_id, channel_id, x, o, winner=Side.X, *, rated=True):
    """Start and finish a game between two `Person`s through the service, with no message to keep up."""
    match = Match(
        created_at=context.now,
        server_id=server_id,
        message=MessageState(language="en", guild_id=server_id, channel_id=channel_id, reachable=False),
        home_id=channel_id,
        kind=Kind.PEOPLE,
        seats={Side.X: Seat.of(x.user_id), Side.O: Seat.of(o.user_id)},
        rules="standard",
        rated=rated,
        moves="55 51 15 52",
    )
    async with context.db.write(server_id) as tx:
        for person in (x, o):
            await tx.people.remember(server_id, person)
        await lifecycle.begin(tx, context, match)
        match.finish(winner, Reason.RESIGNED if winner else Reason.AGREED, context.now)
        await lifecycle.save_turn(tx, context, match)
    return match


async def quick_game(world, winner, loser, *, drawn=False, **options):
    """The same as `world.win`, without the taps."""
    people = (Person(who.id, who.name, who.name) for who in (winner, loser))
    with world.env._bot_scope():  # so that simcord waits for the work that follows the commit
        await store_game(
            world.bot.context(),
            world.guild.id,
            world.channel.id + 1,
            *people,
            None if drawn else Side.X,
            **options,
        )
    await world.env.settle()


def points(world, guild=None, season="all"):
    sql = "SELECT user_id, points FROM ratings WHERE season = ? AND server_id = ?"
    return dict(world.query(sql, season, (guild or world.guild).id))


def staff(world, permissions):
    return world.member("mod", roles=[world.guild.create_role("Staff", permissions=permissions)])


async def forget(world, who):
    await world.click(who, await world.slash(who, "forgetme"), "Erase my data")


async def honours_of(world, manager):
    return await world.click(manager, await world.slash(manager, "settings"), "Champion of the month…")


async def games_of(world, moderator, member):
    return await world.click(moderator, await world.slash(moderator, "stats", player=member), "Moderate…")


async def moderate(world, moderator, member, act, game=None):
    """Press a moderator's button and confirm it. Return the panel."""
    panel = await games_of(world, moderator, member)
    if game:
        await world.choose(moderator, panel, "mopen", str(game))
    await world.click(moderator, panel, f"{act}…")
    await world.click(moderator, panel, act)
    return panel
