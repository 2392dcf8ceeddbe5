"""What organisers and players do in a tournament, wherever its boards are."""

import re

from bot.model.text import plain
from tests.bot.world import Shown

_SEAT = re.compile(r"^\[[xo]\] (.+?)(?: · \*\*[\d:]+\*\*)?$", re.MULTILINE)


async def sign_up(world, people, **options):
    poster = await world.slash(people[0], "tournament", **options)
    for who in people:
        world.send_click(who, poster, poster.id_of("Join"))
    await world.env.settle()
    return poster


async def run_up(world, people, **options):
    poster = await sign_up(world, people, **options)
    await world.click(people[0], poster, "Start")
    return poster


def crowd(world, count, **options):
    return [world.member(f"player{number}", **options) for number in range(count)]


def threads(world):
    return [each for each in world.env.backend.channels.values() if each.parent_id == world.channel.id]


def everywhere(world):
    """What is shown in the channel and its threads, oldest first."""
    found = (shown for place in (world.channel, *threads(world)) for shown in world.messages(place))
    return sorted(found, key=lambda shown: shown.id)


def pings(world) -> list[Shown]:
    return [shown for shown in everywhere(world) if shown.pings]


def running(world, people):
    """Each running game with its X and its O."""
    members = world.env.backend.guilds[world.guild.id].members
    by_name = {plain(members[who.id].nick or who.name): who for who in people}
    games = (shown for shown in everywhere(world) if shown.running and "Tournament" in shown.text)
    return [(game, *map(by_name.__getitem__, _SEAT.findall(game.text)[:2])) for game in games]


def pairs(world, people):
    return [{x, o} for _, x, o in running(world, people)]


async def draw(world, game, x, o):
    await world.click(x, game, "Draw")
    await world.click(o, game, "Agree")


async def confirmed(world, who, shown, *labels):
    """Tap each label on the answer to the last."""
    for label in labels:
        shown = await world.click(who, shown, label)
    return shown
