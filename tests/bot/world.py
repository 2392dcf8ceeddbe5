"""A simulated Discord with the real bot in it, and what a person there can see and do."""

import asyncio
import re
from contextlib import contextmanager, suppress
from io import BytesIO

import simcord
from PIL import Image
from simcord.backend import serializers
from simcord.backend.models import Overwrite
from simcord.components import walk_components
from simcord.enums import OverwriteType
from simcord.interactions import base_payload
from simcord.results import InteractionResult, ResponseMessage

from bot import create_bot
from tests.bot.databases import query
from tests.vectors import GAMES
from uttt import Game, Rules
from uttt.foresight import is_dead

MINUTE, HOUR, DAY = 60, 3600, 86400
TEXT, BUTTON, GALLERY = 10, 2, 12
QUICK_WIN = "51 15 59 95 55"  # X wins the centre board
LOST_AT_41 = (
    "37 72 21 16 64 44 46 62 25 53 32 26 65 56 68 88 87 78 81 18 84 43 35 52 22 29 99 93 39 92 24 47 76 63 "
    "31 12 23 69 91 11 14 41 13 75 55 59 98 66"
)


def vector(rules, result):
    """The shortest game with this result that is played to its last move."""
    cases = [
        case
        for case in GAMES
        if Rules.parse(case["rules"]) == Rules.parse(rules) and case["result"] == result
    ]
    games = (
        Game.from_moves(case["moves"], rules) for case in sorted(cases, key=lambda case: len(case["moves"]))
    )
    return next(str(game) for game in games if not any(map(is_dead, game.positions()[:-1])))


def ignore_real_time(patch):
    """simcord would also fire a timer once that much real time has passed, so a slow host moves its clock."""
    patch.setattr(simcord.Env, "_schedule_timer", lambda *arguments: None)
    # This only takes real timers away again.
    patch.setattr(simcord.env, "_virtualize_recognized_waits", lambda *arguments: None)


def readable(text):
    """Write the bot's own emojis as [x] and [o], and drop what only keeps a line together."""
    return re.sub(r"<:uttt_(\w+):\d+>", r"[\1]", text).replace("\u2060", "")


class Shown:
    """A message as it is now."""

    def __init__(self, env, stored):
        self.env, self.stored = env, stored
        self.id, self.channel_id = stored.id, stored.channel_id
        self.message = ResponseMessage(env, stored)

    def _parts(self, kind):
        return [part for part in walk_components(self.stored.components) if part["type"] == kind]

    @property
    def text(self):
        return readable(self.stored.content or "\n".join(part["content"] for part in self._parts(TEXT)))

    @property
    def buttons(self):
        return self._parts(BUTTON)

    @property
    def labels(self):
        return [button.get("label") for button in self.buttons]

    @property
    def enabled(self):
        return [button.get("label") for button in self.buttons if not button.get("disabled")]

    @property
    def running(self):
        return not {"Resign", "Abort"}.isdisjoint(self.labels)

    def id_of(self, label):
        (button,) = (button for button in self.buttons if button.get("label") == label)
        return button["custom_id"]

    @property
    def private(self):
        return self.stored.is_ephemeral

    @property
    def pings(self):
        return list(self.stored.ping_user_ids)

    @property
    def is_notice(self):
        """An edit may have taken its ping away, but not its plain content."""
        is_challenge = any(":accept:" in button.get("custom_id", "") for button in self.buttons)
        return bool(self.stored.content and (self.pings or "<@" in self.text) and not is_challenge)

    @property
    def exists(self):
        return self.id in self.env.backend.messages[self.channel_id]

    @property
    def alt_text(self):
        (picture, *_) = self._parts(GALLERY)[0]["items"] if self._parts(GALLERY) else self.stored.attachments
        return picture["description"]

    @property
    def files(self):
        return [self.env.backend.cdn.get(attachment["url"]) for attachment in self.stored.attachments]

    @property
    def picture(self):
        return Image.open(BytesIO(self.files[0]))

    def __repr__(self):
        return f"<{self.text!r} {self.labels}>"


class World:
    def __init__(self, env, database):
        self.env, self.database = env, database
        self.guild = env.create_guild()
        # The bot has long been here, so a restart brings no greeting.
        env.backend.guilds[self.guild.id].members[
            env.backend.bot_user.id
        ].joined_at = "2025-01-01T00:00:00+00:00"
        self.channel = self.guild.create_text_channel("games")
        self.alice, self.bob, self.carol = map(self.member, ("alice", "bob", "carol"))
        self.shape = {}
        emit = env.backend.emit

        def shaped(event, payload, *args, **kwargs):
            if event == "INTERACTION_CREATE":
                person = {"user": payload["member"]["user"]} if "member" in self.shape else {}
                payload = {
                    key: value for key, value in (payload | person | self.shape).items() if value is not None
                }
            return emit(event, payload, *args, **kwargs)

        env.backend.emit = shaped

    @property
    def bot(self):
        return self.env.bot

    def member(self, name, guild=None, **options):
        return (guild or self.guild).add_member(self.env.create_user(name), **options)

    @contextmanager
    def shaped(self, **fields):
        """Interactions carry these fields, which simcord does not vary by itself. None removes one."""
        before, self.shape = self.shape, self.shape | fields
        yield
        self.shape = before

    async def bot_may(self, channel, overwrite):
        """Set what everyone, and so the bot, may do in a channel."""
        allow, deny = (each.value for each in overwrite.pair())
        self.env.backend.set_overwrite(channel.id, Overwrite(self.guild.id, OverwriteType.ROLE, allow, deny))
        await self.env.settle()

    def now(self):
        with self.env._bot_scope():
            return self.bot.now()

    async def stop(self):
        self.now()  # simcord gives the bot its simulated monotonic clock only within its own scope
        with self.env.time_context():
            await self.bot.close()

    async def restart(self, downtime=0):
        await self.stop()
        self.env.backend.advance_clock(downtime)
        await self.env.restart_bot(create_bot())

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def let_seconds_pass(self, seconds):
        """Fire the timers of the next seconds, while some of the bot's work is stuck and cannot settle."""
        with suppress(TimeoutError):
            await self.env.settle(timeout=0.1)  # so that the timers are set
        self.env.backend.advance_clock(seconds)
        with suppress(TimeoutError):
            await self.env.settle(timeout=0.1)

    async def until_answered(self, *interactions):
        """Let time pass until each has its first response, which Discord wants within three seconds."""
        for _ in range(5):
            if not all(each.acknowledged for each in interactions):
                await self.let_seconds_pass(0.5)
        await until(lambda: all(each.acknowledged for each in interactions))

    def query(self, sql, *parameters):
        return query(self.database, sql, *parameters)

    def moves(self, match_id=1):
        return self.query("SELECT moves FROM matches WHERE id = ?", match_id)[0][0]

    def messages(self, channel=None):
        """What everyone sees in the channel."""
        stored = self.env.backend.messages[(channel or self.channel).id].values()
        return [
            Shown(self.env, each)
            for each in stored
            if not each.is_ephemeral and (each.components or each.ping_user_ids)
        ]

    def boards(self, channel=None):
        """The messages there that have buttons, apart from notices."""
        return [shown for shown in self.messages(channel) if shown.buttons and not shown.is_notice]

    def notices(self, channel=None):
        return [shown for shown in self.messages(channel) if shown.is_notice]

    async def chat(self, lines=3, channel=None):
        for _ in range(lines):
            self.env.backend.create_message((channel or self.channel).id, self.carol.id, "hello")
        await self.env.settle()

    def answer(self, result):
        """The last message that an interaction brought, or else the one that it changed.

        A newcomer's offer of the lessons is passed over.
        """
        assert result.acknowledged
        followups = [each for each in result.followups if "uttt:lesson:0" not in str(each.components)]
        message = followups[-1] if followups else result.response
        return message and Shown(self.env, message._message)

    async def slash(self, who, name, channel=None, **options):
        if hasattr(who, "guild"):
            return self.answer(await who.slash(channel or self.channel, name, **options))
        return self.answer(await who.slash(name, **options))

    async def click(self, who, shown, label):
        return self.answer(await who.click(shown.message, label=label))

    async def ignores(self, who, shown, custom_id):
        """Whether this tap brings no message."""
        result = self.send_click(who, shown, custom_id)
        await self.env.settle()
        return ignored(result)

    async def choose(self, who, shown, action, *values):
        (menu,) = (
            part["custom_id"]
            for part in walk_components(shown.stored.components)
            if part.get("custom_id", "").split(":")[1:2] == [action]
        )
        return self.answer(await who.select(shown.message, values, custom_id=menu))

    async def fill_in(self, who, shown, label, *texts):
        """Press a button that opens a form, and submit that. None leaves a field as it is."""
        opened = await who.click(shown.message, label=label)
        fields = [each["component"] for each in opened.modal["components"]]
        typed = (
            each.get("value", "") if text is None else text for each, text in zip(fields, texts, strict=True)
        )
        values = {each["custom_id"]: text for each, text in zip(fields, typed, strict=True)}
        return self.answer(await who.submit_modal(opened, values))

    def _send(self, who, channel_id, kind, data, message=None):
        backend = self.env.backend
        guild_id = backend.get_channel(channel_id).guild_id
        record, payload = base_payload(
            backend, type=kind, channel_id=channel_id, guild_id=guild_id, user_id=who.id, data=data
        )
        if message:
            record.source_message_id = message.id
            payload["message"] = serializers.message_payload(backend, message)
        backend.emit("INTERACTION_CREATE", payload)
        return InteractionResult(self.env, record)

    def send_click(self, who, shown, custom_id):
        """A click that arrives now, even if its button has just left the message. Does not wait."""
        data = {"custom_id": custom_id, "component_type": BUTTON}
        return self._send(who, shown.channel_id, 3, data, shown.stored)

    def send_command(self, who, name, **texts):
        options = [{"name": option, "type": 3, "value": value} for option, value in texts.items()]
        data = {"id": str(self.bot.sender.command_ids[name]), "name": name, "type": 1, "options": options}
        return self._send(who, self.channel.id, 2, data)

    async def late_click(self, who, shown, custom_id):
        result = self.send_click(who, shown, custom_id)
        await self.env.settle()
        return self.answer(result)

    async def start(self, x=None, o=None, channel=None, **options):
        x, o = x or self.alice, o or self.bob
        game = await self.slash(x, "challenge", channel, opponent=o, side="x", **options)
        await self.click(o, game, "Accept")
        return game

    async def under_way(self, x=None, o=None, channel=None, **options):
        """A game in which X is to move, and both sides are past the extra time for a first move."""
        game = await self.start(x, o, channel, **options)
        await self.play(game, "55 51", x, o)
        return game

    async def tap(self, who, game, move):
        board, cell = str(move)
        if "pick" in game.buttons[0]["custom_id"]:
            await self.click(who, game, board)
        assert game.id_of(cell).endswith(f":{move}"), (move, game)
        return await self.click(who, game, cell)

    async def play(self, game, moves, first=None, second=None):
        for number, move in enumerate(moves.split()):
            await self.tap((first or self.alice, second or self.bob)[number % 2], game, move)

    async def resign(self, who, game):
        """Before both sides have moved the bot offers to abort, but an older button still resigns."""
        question = await self.click(who, game, "Abort" if "Abort" in game.labels else "Resign")
        await self.late_click(who, question, question.buttons[0]["custom_id"].replace("abort", "resigned"))

    async def win(self, winner, loser, channel=None, **options):
        """A game just long enough to be rated."""
        game = await self.start(winner, loser, channel, **options)
        await self.play(game, "55 51 15 52", winner, loser)
        await self.resign(loser, game)
        return game

    async def play_the_ai(self, who, game, pick):
        """Play until the game ends, choosing among the enabled numbers with `pick`."""
        while numbers := [label for label in game.enabled if label.isdigit()]:
            await self.click(who, game, pick(numbers))


def refused(answer, reason):
    assert answer.private, answer
    assert reason in answer.text, answer
    return True


def ignored(result):
    """Whether a tap was acknowledged, with no new message."""
    assert result.acknowledged
    assert result.followups == [], result
    assert result.response is None or result.response.id == result._interaction.source_message_id, result
    return True


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
