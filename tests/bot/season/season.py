"""A season's cast and calendar, and running it from its seed."""

import asyncio
import logging
import signal
import traceback
from contextlib import ExitStack
from copy import deepcopy
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.bot.season import phrases
from tests.bot.season.chat import Chat
from tests.bot.season.habits import Habits
from tests.bot.season.host import Host
from tests.bot.season.judges.advice import Advice
from tests.bot.season.judges.boards import LONGEST_WAIT, Boards
from tests.bot.season.judges.company import Company
from tests.bot.season.judges.leaderboards import Leaderboards
from tests.bot.season.judges.leftovers import Leftovers
from tests.bot.season.judges.privacy import Privacy
from tests.bot.season.judges.stats import Stats
from tests.bot.season.judges.tournaments import Tournaments
from tests.bot.season.mishaps import Mishaps
from tests.bot.season.model import League, Model
from tests.bot.season.outages import Outages
from tests.bot.season.people import People
from tests.bot.season.repeatable import OneThreadLoop, make_repeatable
from tests.bot.season.story import Story
from tests.bot.season.witness import Witness
from tests.bot.season.world import World
from uttt_ai import warm_up

SERVERS = ("Northwick", "Southmere")
EVERYONE = {"wander": 3, "rummage": 3, "challenge": 2, "play_on": 1, "answer_a_notice": 3}
EVERYONE |= {"vote": 1, "solve_from_the_post": 1.5, "plan_an_event": 0.4}
# Each person's role in the two servers, and what they like to do.
CAST = {
    "Amara": ("member", "member", {"challenge": 8}),
    "Bodhi": ("member", None, {"challenge": 8, "play_on": 3}),
    "Csilla": (None, "member", {"challenge": 8, "play_on": 3}),
    "Dmitri": ("manager", "member", {"moderate": 8}),
    "Eszter": ("member", "manager", {"moderate": 8}),
    "Farouk": ("moderator", None, {"moderate": 6}),
    "Gwenda": (None, "moderator", {"moderate": 6}),
    "Hiroshi": ("member", None, {"study": 2, "puzzle": 2}),
    "Ingrid": (None, "member", {"study": 2, "puzzle": 2}),
    "Jomo": ("member", "member", {"wander": 8, "juggle": 3}),
    "Kalinda": ("member", None, {"rummage": 8}),
    "Lucio": (None, "member", {"rummage": 8}),
}
# The month and day of each evening. The backup and its restore fall within February.
EVENINGS = ((1, 29), (1, 31), (2, 2), (2, 3), (2, 4), (2, 28), (3, 2))
BACKUP_AFTER, RESTORE_AFTER = (2, 2), (2, 3)
HABITS_AN_EVENING = 10
MISHAP_CHANCE = 0.25
LONGEST_SEASON = 600  # real seconds


class Season:
    def __init__(self, host, story, patch):
        self.chat = chat = Chat(host.env)
        servers = [chat.add_server(name) for name in SERVERS]
        for name, (*roles, likes) in CAST.items():
            by_server = {server.id: role for server, role in zip(servers, roles, strict=True) if role}
            chat.add_person(name, EVERYONE | likes, by_server)
        story.names = {str(each.id): each.name for each in chat.people.values()}
        patch.setattr(phrases, "IDS", {each.name: each.id for each in chat.people.values()})
        outages = Outages(chat.backend, patch, story)
        self.world = world = World(host, chat, outages, story, Model({each.id: League() for each in servers}))
        self.witness, self.leaderboards, self.boards = Witness(world), Leaderboards(world), Boards(world)
        self.tournaments, self.privacy = Tournaments(world, self.witness), Privacy(world, self.leaderboards)
        Advice(world)
        self.company = Company(world)
        self.leftovers = Leftovers(world)
        self.people = People(world)
        self.habits, self.mishaps = Habits(self.people), Mishaps(self.people, self.boards)

    async def live(self):
        for date in EVENINGS:
            await self.wait_until(datetime(2026, *date, 18, tzinfo=UTC))
            await self._evening()
            if date == BACKUP_AFTER:
                saved = await self.back_up()
            elif date == RESTORE_AFTER:
                await self.restore(saved)
            await self.wait_until(datetime(2026, *date, 9, tzinfo=UTC) + timedelta(days=1))
            await self.audit(everyone=date == EVENINGS[-1])

    async def _evening(self):
        luck, chance = self.world.luck, self.people.chance
        for person in self.chat.people.values():
            person.quiet = person.quiet and chance(0.5)
        older = [
            each for each in self.chat.latest.values() if self.chat.now - each.time < timedelta(hours=30)
        ]
        event = luck.randrange(HABITS_AN_EVENING * 4 // 3)
        for number in range(HABITS_AN_EVENING):
            if number == event:
                await self.habits.organise(luck.choice(self.people.present()))
            await self.habits.follow_one()
            if chance(MISHAP_CHANCE):
                await self.mishaps.one()
            await self.world.wait(luck.choice([1, 1, 20, 200]))
        await self.habits.look_back(older)

    async def back_up(self):
        """Return the model as it is in the backup."""
        await self.world.until_calm(LONGEST_WAIT)
        self.world.tell("The host takes a backup")
        self.world.host.back_up()
        return deepcopy(self.world.model)

    async def restore(self, saved):
        def restore():
            self.world.tell("The host restores the backup")
            self.world.host.restore()
            self.witness.roll_back(saved)
            self.leftovers.forget()
            self.company.forget()

        await self.mishaps.restart(meanwhile=restore)

    async def wait_until(self, time):
        """Nobody comes or goes during a wait, so those who are away now are away when a month ends in it."""
        month, model = f"{self.chat.now:%Y-%m}", self.world.model
        if month != f"{time:%Y-%m}":
            self.world.tell(f"{month} ends")
            for server_id, league in model.leagues.items():
                away = self.chat.people.keys() - {each.id for each in self.chat.members(server_id)}
                league.passed_over[month] = away | set(model.former)
        await self.world.wait((time - self.chat.now).total_seconds())

    async def audit(self, everyone):
        won = {}
        for server in self.chat.servers.values():
            await self.leaderboards.audit(server)
            won[server.id] = await self.tournaments.audit(server)
        self.privacy.audit()
        self.leftovers.audit()
        self.company.audit()
        leagues = self.world.model.leagues.values()
        titled = {
            each for league in leagues for month in league.passed_over for each in league.champions(month)
        }
        titled |= {each for titles, _ in won.values() for each in titles}
        for person in self.chat.people.values():
            chance = 1 if everyone else 0.6 if person.id in titled else 0.2
            if person.id not in self.world.model.erased and self.people.chance(chance):
                titles = {
                    key: (count[person.id], count[person.id] + more) for key, (count, more) in won.items()
                }
                await Stats(self.world).audit(person, titles)


class TooLong(SystemExit):
    """asyncio lets only an exit through, from whatever task is running."""


def play(seed, script=Season.live):
    """Live through a season, or through another `script` for its cast, and return the story."""
    story = Story(seed)
    warm_up()
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(TemporaryDirectory()))
        patch = cleanup.enter_context(pytest.MonkeyPatch.context())
        make_repeatable(patch, seed)
        host = Host(folder, patch, cleanup)
        _watch_the_log(story, cleanup)
        _limit_real_time(cleanup)
        try:
            with asyncio.Runner(loop_factory=OneThreadLoop) as runner:
                runner.run(_live(host, story, patch, script))
        except TooLong:
            story.check(False, "the bot hangs", traceback.format_exc(limit=-8))
    return story


async def _live(host, story, patch, script):
    await host.start()
    story.defined = host.kinds_of_button()
    try:
        await script(Season(host, story, patch))
    except TimeoutError as error:
        story.check(False, "the bot hangs", error)
    except Exception:
        story.check(False, "the season cannot go on", traceback.format_exc(limit=-4))
    for error in host.env.errors:
        story.check(
            False,
            f"the bot raises {type(error).__name__}",
            "".join(traceback.format_exception(error, limit=-6)),
        )
    await host.shut_down()


def _watch_the_log(story, cleanup):
    def emit(record):
        cause = f" ({record.exc_info[0].__name__})" if record.exc_info else ""
        title = str(record.msg).splitlines()[0][:40]
        story.check(False, f"an error is logged: {title}{cause}", logging.Formatter().format(record)[-2000:])

    handler = logging.Handler(logging.ERROR)
    handler.emit = emit
    logging.getLogger().addHandler(handler)
    cleanup.callback(logging.getLogger().removeHandler, handler)


def _limit_real_time(cleanup):
    """simcord notices a bot that waits for good, but not one that loops without yielding."""

    def give_up(*_):
        raise TooLong

    if hasattr(signal, "SIGALRM"):
        cleanup.callback(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, give_up))
        cleanup.callback(signal.alarm, 0)
        signal.alarm(LONGEST_SEASON)
