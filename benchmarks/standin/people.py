"""What people do in Discord. A person is just a user id."""

from dataclasses import dataclass

from benchmarks.standin import checks, payloads
from benchmarks.standin.checks import Payload
from benchmarks.standin.gateway import Gateway
from benchmarks.standin.limits import Limits
from benchmarks.standin.state import (
    AUTOCOMPLETE,
    CLICK,
    COMMAND,
    SUBMISSION,
    Channel,
    Interaction,
    Message,
    State,
)

_USER_OPTION = 6


@dataclass
class People:
    state: State
    limits: Limits
    gateway: Gateway

    def __post_init__(self) -> None:
        self.permissions: dict[int, int] = {}  # by user, for those who may do more than the channel allows

    def add_guild(self, guild_id: int | None = None) -> int:
        """Add the bot to a new server."""
        guild_id = guild_id or self.state.new_id()
        self.state.guilds[guild_id] = []
        self.gateway.dispatch("GUILD_CREATE", payloads.guild(self.state, guild_id), guild_id)
        return guild_id

    def add_channel(self, guild_id: int | None, channel_id: int | None = None) -> Channel:
        """Outside the bot's servers, people reach it there through a user install."""
        channel = self.state.add_channel(Channel(channel_id or self.state.new_id(), guild_id))
        if self.state.has_bot(channel):
            self.gateway.dispatch("CHANNEL_CREATE", payloads.channel(self.state, channel), guild_id)
        return channel

    def say(self, channel: Channel, text: str = "hello") -> Message:
        """Write a line of chat, of which a bot without the messages intent hears nothing."""
        return self.state.add_message(Message(self.state.new_id(), channel, text))

    def click(
        self, user: int, message: Message, custom_id: str, values: list[str] | None = None
    ) -> Interaction:
        """Press a button, or choose `values` in a select. An outdated client may send any id."""
        data: Payload = {"custom_id": custom_id, "component_type": checks.BUTTON}
        if values is not None:
            data |= {"component_type": checks.SELECT, "values": values}
        return self._interact(CLICK, user, message.channel, data, message)

    def submit(self, opener: Interaction, *texts: str) -> Interaction:
        """Fill in the modal that a click has brought."""
        fields = [
            {
                "type": each["type"],
                "component": {"type": 4, "custom_id": each["component"]["custom_id"], "value": text},
            }
            for each, text in zip(opener.modal["components"], texts, strict=True)
        ]
        data = {"custom_id": opener.modal["custom_id"], "components": fields}
        return self._interact(SUBMISSION, opener.user, opener.channel, data, opener.clicked)

    def slash(
        self, user: int, channel: Channel, name: str, /, *, focused: str | None = None, **options: object
    ) -> Interaction:
        """Run a synced command, such as "tournament create", or get suggestions for its `focused` option."""
        first, *subcommands = name.split()
        definition = _named(self.state.commands, first)
        resolved: Payload = {"users": {}, "members": {}}
        data = inner = {"id": definition["id"], "name": first, "type": 1, "resolved": resolved}
        for word in subcommands:
            definition = _named(definition["options"], word)
            inner["options"] = [{"name": word, "type": definition["type"]}]
            inner = inner["options"][0]
        inner["options"] = []
        for key, value in options.items():
            kind = _named(definition["options"], key)["type"]
            if kind == _USER_OPTION:
                value = str(value)
                member = payloads.member(self.state, int(value), channel.permissions)
                resolved["users"][value] = member.pop("user")
                if channel.guild_id:
                    resolved["members"][value] = member
            inner["options"].append({"name": key, "type": kind, "value": value, "focused": key == focused})
        return self._interact(AUTOCOMPLETE if focused else COMMAND, user, channel, data, None)

    def _interact(
        self, kind: int, user: int, channel: Channel, data: Payload, clicked: Message | None
    ) -> Interaction:
        interaction = Interaction(self.state.new_id(), kind, user, channel, clicked)
        self.state.interactions[interaction.token] = interaction
        permissions = channel.permissions | self.permissions.get(user, 0)
        event = payloads.interaction(self.state, interaction, data, permissions)
        event["attachment_size_limit"] = self.limits.upload_bytes
        self.gateway.dispatch("INTERACTION_CREATE", event, channel.guild_id)
        return interaction


def _named(definitions: list[Payload], name: str) -> Payload:
    return {each["name"]: each for each in definitions}[name]
