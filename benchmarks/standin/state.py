"""What Discord stores: channels, messages and interactions."""

import re
import time
from dataclasses import dataclass, field
from typing import NamedTuple

from discord import Permissions
from discord.utils import DISCORD_EPOCH

from benchmarks.standin import checks
from benchmarks.standin.checks import (
    COMPONENTS_V2,
    EPHEMERAL,
    LOADING,
    SILENT,
    Payload,
    RefusalError,
    require,
)

COMMAND, CLICK, AUTOCOMPLETE, SUBMISSION = 2, 3, 4, 5
_EVERYDAY = Permissions(
    view_channel=True,
    send_messages=True,
    attach_files=True,
    create_public_threads=True,
    create_private_threads=True,
    send_messages_in_threads=True,
)


class File(NamedTuple):
    """An upload, without its bytes: 10,000 boards would fill the memory."""

    id: int
    name: str
    size: int


@dataclass(eq=False)
class Channel:
    id: int
    guild_id: int | None = None
    parent_id: int | None = None  # only a thread has one
    recipient: int | None = None  # only a DM with the bot has one
    name: str = "games"
    members: set[int] | None = None  # only a private thread has them
    permissions: int = _EVERYDAY.value  # the bot's and everyone else's
    invitable: bool = True
    archived: bool = False
    messages: list["Message"] = field(default_factory=list, repr=False)
    last_message_id: int | None = None  # it stays when that message is deleted


@dataclass(eq=False)
class Message:
    """A message of the bot's, or a line of chat. Edits change it in place, so it is what people see now."""

    id: int
    channel: Channel
    content: str = ""
    components: list[Payload] = field(default_factory=list)
    flags: int = 0
    files: list[File] = field(default_factory=list)
    pinged: list[int] = field(default_factory=list)
    only_for: int | None = None  # the reader of an ephemeral message
    deleted: bool = False
    changed_at: float = 0  # on the monotonic clock

    @property
    def text(self) -> str:
        texts = (part["content"] for part in checks.walk(self.components) if part["type"] == checks.TEXT)
        return self.content or "\n".join(texts)

    @property
    def buttons(self) -> list[Payload]:
        return [part for part in checks.walk(self.components) if part["type"] == checks.BUTTON]

    def write(self, body: Payload, uploads: dict[int, File]) -> None:
        """Change the fields that `body` has, or refuse and change nothing."""
        content = body.get("content", self.content) or ""
        components = body.get("components", self.components) or []
        flags = self.flags if body.get("flags") is None else body["flags"]
        require(
            flags & COMPONENTS_V2 or not self.flags & COMPONENTS_V2, "the Components V2 flag is permanent"
        )
        require(not (flags & COMPONENTS_V2 and body.get("embeds")), "embeds cannot go with Components V2")
        files = [*self.files, *uploads.values()]
        if body.get("attachments") is not None:
            known = {file.id: file for file in self.files} | uploads
            listed = [int(each["id"]) for each in body["attachments"]]
            require(known.keys() >= set(listed), "an attachment is neither kept nor uploaded")
            files = [known[key] for key in listed]
        checks.check_message(content, components, flags, [file.name for file in files])
        self.content, self.components, self.files = content, components, files
        self.flags = flags & ~(EPHEMERAL | LOADING) | self.flags & EPHEMERAL
        self.changed_at = time.monotonic()

    def delete(self) -> None:
        self.deleted = True
        self.channel.messages.remove(self)


@dataclass(eq=False)
class Interaction:
    id: int
    kind: int
    user: int
    channel: Channel
    clicked: Message | None
    began: float = field(default_factory=time.monotonic)
    response_type: int | None = None
    original: Message | None = None
    follow_ups: list[Message] = field(default_factory=list)
    modal: Payload = field(default_factory=dict)
    choices: list[Payload] = field(default_factory=list)

    @property
    def token(self) -> str:
        return f"token-{self.id}"


class State:
    def __init__(self) -> None:
        self.bot_id = 1  # also the application's id
        self.guilds: dict[int, list[Channel]] = {}  # only those that the bot is a member of
        self.channels: dict[int, Channel] = {}
        self.messages: dict[int, Message] = {}
        self.interactions: dict[str, Interaction] = {}  # by token
        self.nonces: dict[tuple[int, str], Message] = {}
        # What the host can set. A new application allows both kinds of install, and asks only for commands.
        asked = {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}
        self.application: Payload = {"integration_types_config": {"0": asked, "1": asked}}
        self.closed_to_dms: set[int] = set()
        self.commands: list[Payload] = []
        self.emojis: list[Payload] = []
        self._last_id = 0

    def new_id(self) -> int:
        """A snowflake of this moment, since a client reads an interaction's age from its id."""
        self._last_id = max(self._last_id + 1, (int(time.time() * 1000) - DISCORD_EPOCH) << 22)
        return self._last_id

    def add_channel(self, channel: Channel) -> Channel:
        self.channels[channel.id] = channel
        if channel.guild_id in self.guilds:
            self.guilds[channel.guild_id].append(channel)
        return channel

    def add_message(self, message: Message) -> Message:
        self.messages[message.id] = message
        message.channel.messages.append(message)
        if not message.only_for:
            message.channel.last_message_id = message.id
        return message

    def dm(self, user: int) -> Channel:
        known = (channel for channel in self.channels.values() if channel.recipient == user)
        return next(known, None) or self.add_channel(Channel(self.new_id(), recipient=user))

    def has_bot(self, channel: Channel) -> bool:
        """Whether the bot is there. Anywhere else, people reach it through a user install."""
        return channel.guild_id in self.guilds or channel.recipient is not None

    def post(self, channel: Channel, body: Payload, uploads: dict[int, File], asker: int | None) -> Message:
        """Store a new message. Only this pings anybody, as an edit never does."""
        message = Message(self.new_id(), channel)
        if asker and (body.get("flags") or 0) & EPHEMERAL:
            message.flags, message.only_for = EPHEMERAL, asker
        message.write(body, uploads)
        allowed = body.get("allowed_mentions")
        mentioned = set(map(int, re.findall(r"<@!?(\d+)>", message.text)))
        if allowed is not None and "users" not in (allowed.get("parse") or []):
            mentioned &= set(map(int, allowed.get("users") or []))
        if not (message.flags & SILENT or message.only_for):
            message.pinged = sorted(mentioned)
        return self.add_message(message)


def existing(message: Message | None) -> Message:
    if message is None or message.deleted:
        raise RefusalError(404, 10008, "Unknown Message")
    return message
