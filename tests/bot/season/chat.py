"""The simulated Discord: its servers and members, the interactions that they send, and what they see."""

from dataclasses import dataclass, field

import discord
from simcord.backend import serializers
from simcord.backend.access import channel_accessible
from simcord.interactions import base_payload

from tests.bot.season.messages import CHANNEL_MENU, ROLE_MENU, USER_MENU, Message

COMMAND, COMPONENT, AUTOCOMPLETE, SUBMISSION = 2, 3, 4, 5
SLASH_COMMAND, USER_COMMAND = 1, 2
PERMISSIONS = {"manager": {"manage_guild": True}, "moderator": {"moderate_members": True}}


@dataclass(eq=False)
class Person:
    id: int
    name: str
    habits: dict  # the weight of each
    roles: dict  # in each server where they belong, by its id: "manager", "moderator" or "member"
    quiet: bool = False
    advice: str | None = None  # the last move that the bot recommended to them


@dataclass(eq=False)
class Server:
    id: int
    name: str  # every nickname and tournament title in it ends with this, so that a leak shows
    channel_ids: list[int]
    role_ids: dict
    owner: Person = field(init=False)  # who never plays, and looks things up for the judges


class Chat:
    def __init__(self, env):
        self.env, self.backend = env, env.backend
        self.servers, self.people = {}, {}
        self.latest = {}  # each of the bot's messages by its id, including deleted ones
        self._written = []
        for name in ("commit_message", "edit_message"):
            setattr(self.backend, name, self._noting(getattr(self.backend, name)))

    def _noting(self, write):
        def noted(*args, **kwargs):
            stored = write(*args, **kwargs)
            if stored.author_id == self.backend.bot_user.id:
                self.latest[stored.id] = Message(self.backend, stored)
                self._written.append(self.latest[stored.id])
            return stored

        return noted

    def take_written(self):
        """Return each state in which the bot has put a message since the last call."""
        self.backend.transcript.clear()
        self.backend.http_requests.clear()
        written, self._written = self._written, []
        return written

    @property
    def now(self):
        return self.backend.clock.now()

    def add_server(self, name):
        guild = self.env.create_guild(name)
        roles = {
            role: guild.create_role(role, permissions=discord.Permissions(**PERMISSIONS.get(role, {}))).id
            for role in ("manager", "moderator", "member", "champion")
        }
        channel_ids = [guild.create_text_channel(each).id for each in ("games", "events")]
        server = self.servers[guild.id] = Server(guild.id, name, channel_ids, roles)
        server.owner = Person(guild.owner.id, f"the owner of {name}", {}, {guild.id: "manager"})
        return server

    def add_person(self, name, habits, roles):
        user = self.env.create_user(name.lower(), global_name=name)
        person = self.people[user.id] = Person(user.id, name, habits, roles)
        for server_id in roles:
            self.join(person, self.servers[server_id])

    def join(self, person, server):
        role_id = server.role_ids[person.roles[server.id]]
        nick = f"{person.name} {server.name}"
        self.backend.add_member(server.id, person.id, roles=[role_id], nick=nick, announce=True)

    def members(self, server_id):
        return [each for each in self.people.values() if each.id in self.backend.guilds[server_id].members]

    def dm(self, person):
        return self.backend.get_dm_channel(person.id).id

    def server_of(self, channel_id):
        return self.servers.get(self.backend.channels[channel_id].guild_id)

    def place(self, channel_id):
        channel, server = self.backend.channels[channel_id], self.server_of(channel_id)
        return f"{server.name} #{channel.name}" if server else "a DM"

    def exists(self, message):
        return message.id in self.backend.messages.get(message.channel_id, ())

    def can_enter(self, person, channel_id):
        return channel_accessible(self.backend, channel_id, person.id)

    def can_see(self, person, message):
        is_theirs = message.reader_id in (None, person.id)
        return is_theirs and self.exists(message) and self.can_enter(person, message.channel_id)

    def commands(self, person, channel_id):
        """Return the commands that Discord offers there, as the bot registered them."""
        return [
            command
            for kind in (SLASH_COMMAND, USER_COMMAND)
            for command in self.backend.visible_commands(user_id=person.id, channel_id=channel_id, type=kind)
        ]

    def send_command(self, person, channel_id, command, values, focused=None):
        """`values` are by the option's name, with "target" for the member of an Apps command."""
        kinds = {option["name"]: option["type"] for option in command.get("options", ())}
        named = [value.id for value in values.values() if isinstance(value, Person)]
        plain = {name: str(each.id) if isinstance(each, Person) else each for name, each in values.items()}
        data = {key: command[key] for key in ("id", "name", "type")}
        data["resolved"] = self._resolved(USER_MENU, named, person, channel_id)
        if command["type"] == USER_COMMAND:
            data["target_id"] = plain["target"]
        else:
            data["options"] = [
                {"name": name, "type": kinds[name], "value": value, "focused": name == focused}
                for name, value in plain.items()
            ]
        return self._send(person, channel_id, AUTOCOMPLETE if focused else COMMAND, data)

    def send_press(self, person, message, control, values):
        data = {"custom_id": control.id, "component_type": control.part["type"]}
        if control.is_menu:
            resolved = self._resolved(control.part["type"], values, person, message.channel_id)
            data |= {"values": list(map(str, values)), "resolved": resolved}
        return self._send(person, message.channel_id, COMPONENT, data, message)

    def send_form(self, person, message, form, texts):
        """None leaves a field as it is."""
        fields = [each["component"] for each in form["components"]]
        filled = [
            {"type": 18, "component": field | {"value": field.get("value", "") if text is None else text}}
            for field, text in zip(fields, texts, strict=True)
        ]
        data = {"custom_id": form["custom_id"], "components": filled}
        return self._send(person, message.channel_id, SUBMISSION, data, message)

    def _resolved(self, kind, ids, person, channel_id):
        backend = self.backend
        guild = backend.guilds.get(backend.channels[channel_id].guild_id)
        if kind == USER_MENU:
            members = [each for each in ids if guild and each in guild.members]
            return {
                "users": {str(each): serializers.user_payload(backend.users[each]) for each in ids},
                "members": {
                    str(each): serializers.member_payload(
                        backend, guild, guild.members[each], with_user=False
                    )
                    for each in members
                },
            }
        if kind == ROLE_MENU:
            return {"roles": {str(each): serializers.role_payload(guild.roles[each]) for each in ids}}
        if kind == CHANNEL_MENU:
            allowed = {"permissions": str(backend.compute_permissions(guild.id, person.id, channel_id))}
            channels = (serializers.channel_payload(backend, backend.channels[each]) for each in ids)
            return {"channels": {each["id"]: each | allowed for each in channels}}
        return {}

    def _send(self, person, channel_id, kind, data, message=None):
        channel = self.backend.channels[channel_id]
        if channel.is_thread and channel.thread_metadata.archived:  # using a thread reopens it
            self.backend.edit_channel(channel_id, {}, thread_metadata={"archived": False})
        record, payload = base_payload(
            self.backend,
            type=kind,
            channel_id=channel_id,
            guild_id=channel.guild_id,
            user_id=person.id,
            data=data,
        )
        if message:
            record.source_message_id = message.id
            payload["message"] = serializers.message_payload(self.backend, message.stored)
        self.backend.emit("INTERACTION_CREATE", payload)
        return record
