"""Discord's HTTP routes. A new one needs a line in `ROUTES` and a method of the same name."""

import time
from dataclasses import dataclass, field
from typing import NamedTuple

from discord import Permissions

from benchmarks.standin import payloads
from benchmarks.standin.application import ApplicationRoutes
from benchmarks.standin.call import Call
from benchmarks.standin.checks import EPHEMERAL, LOADING, Payload, RefusalError, require
from benchmarks.standin.limits import Limits
from benchmarks.standin.state import (
    AUTOCOMPLETE,
    CLICK,
    COMMAND,
    SUBMISSION,
    Channel,
    Interaction,
    Message,
    existing,
)


class Route(NamedTuple):
    method: str
    path: str  # as Discord's OpenAPI description spells it
    rate: str | None = None  # the field of `Limits` that applies
    status: int = 200


_MESSAGES, _WEBHOOK = "/channels/{channel_id}/messages", "/webhooks/{webhook_id}/{webhook_token}"
ROUTES = {
    "login": Route("GET", "/users/@me"),
    "application": Route("GET", "/oauth2/applications/@me"),
    "fetch_application": Route("GET", "/applications/@me"),
    "edit_application": Route("PATCH", "/applications/@me"),
    "find_gateway": Route("GET", "/gateway/bot"),
    "fetch_commands": Route("GET", "/applications/{application_id}/commands"),
    "sync_commands": Route("PUT", "/applications/{application_id}/commands", "syncs"),
    "fetch_emojis": Route("GET", "/applications/{application_id}/emojis"),
    "add_emoji": Route("POST", "/applications/{application_id}/emojis", None, 201),
    "open_dm": Route("POST", "/users/@me/channels", "dms"),
    "send": Route("POST", _MESSAGES, "channel"),
    "edit": Route("PATCH", _MESSAGES + "/{message_id}", "channel"),
    "delete": Route("DELETE", _MESSAGES + "/{message_id}", "channel"),
    "open_thread": Route("POST", _MESSAGES + "/{message_id}/threads", "threads", 201),
    "open_private_thread": Route("POST", "/channels/{channel_id}/threads", "threads", 201),
    "add_to_thread": Route("PUT", "/channels/{channel_id}/thread-members/{user_id}", "thread_members"),
    "remove_from_thread": Route("DELETE", "/channels/{channel_id}/thread-members/{user_id}", "channel"),
    "edit_thread": Route("PATCH", "/channels/{channel_id}", "channel"),
    "delete_thread": Route("DELETE", "/channels/{channel_id}", "channel"),
    "respond": Route("POST", "/interactions/{interaction_id}/{interaction_token}/callback"),
    "get_original": Route("GET", _WEBHOOK + "/messages/@original", "webhook"),
    "edit_original": Route("PATCH", _WEBHOOK + "/messages/@original", "webhook"),
    "delete_original": Route("DELETE", _WEBHOOK + "/messages/@original", "webhook"),
    "follow_up": Route("POST", _WEBHOOK, "webhook"),
    "edit_follow_up": Route("PATCH", _WEBHOOK + "/messages/{message_id}", "webhook"),
    "delete_follow_up": Route("DELETE", _WEBHOOK + "/messages/{message_id}", "webhook"),
}
MESSAGE, THINKING, DEFERRED_UPDATE, UPDATE, SUGGESTIONS, MODAL = 4, 5, 6, 7, 8, 9
_RESPONSES = {
    COMMAND: (MESSAGE, THINKING),
    CLICK: (MESSAGE, THINKING, DEFERRED_UPDATE, UPDATE, MODAL),
    SUBMISSION: (MESSAGE, THINKING, DEFERRED_UPDATE, UPDATE),
    AUTOCOMPLETE: (SUGGESTIONS,),
}


def _require_permission(channel: Channel, name: str) -> None:
    if not getattr(Permissions(channel.permissions), name):
        raise RefusalError(403, 50013, "Missing Permissions")


@dataclass
class Routes(ApplicationRoutes):
    limits: Limits = field(kw_only=True)

    def open_dm(self, call: Call) -> Payload:
        return payloads.channel(self.state, self.state.dm(int(call.body["recipient_id"])))

    def send(self, call: Call) -> Payload:
        channel, nonce = self._channel(call), str(call.body.get("nonce") or "")
        if channel.recipient in self.state.closed_to_dms:
            raise RefusalError(403, 50007, "Cannot send messages to this user")
        _require_permission(channel, "send_messages_in_threads" if channel.parent_id else "send_messages")
        if call.uploads:
            _require_permission(channel, "attach_files")
        channel.archived = False
        require(len(nonce) <= 25, "a nonce holds 25 characters")
        message = self.state.nonces.get((channel.id, nonce)) if call.body.get("enforce_nonce") else None
        message = message or self.state.post(channel, call.body, call.uploads, None)
        if nonce:
            self.state.nonces[channel.id, nonce] = message
        return payloads.message(self.state, message)

    def edit(self, call: Call) -> Payload:
        return self._edited(self._in_channel(call), call)

    def delete(self, call: Call) -> None:
        self._in_channel(call).delete()

    def open_thread(self, call: Call) -> Payload:
        message = self._in_channel(call)
        _require_permission(message.channel, "create_public_threads")
        return self._open(message.channel, message.id, call.body["name"], None)

    def open_private_thread(self, call: Call) -> Payload:
        require(call.body["type"] == payloads.PRIVATE_THREAD, "only private threads are modelled here")
        _require_permission(self._channel(call), "create_private_threads")
        thread = self._open(self._channel(call), self.state.new_id(), call.body["name"], set())
        self.state.channels[int(thread["id"])].invitable = call.body.get("invitable") is not False
        return thread

    def add_to_thread(self, call: Call) -> None:
        thread = self._active(call)
        _require_permission(thread, "send_messages_in_threads" if thread.invitable else "manage_threads")
        if thread.members is not None:
            thread.members.add(int(call.params["user_id"]))

    def remove_from_thread(self, call: Call) -> None:
        (self._active(call).members or set()).discard(int(call.params["user_id"]))

    def edit_thread(self, call: Call) -> Payload:
        (thread := self._channel(call)).archived = call.body["archived"]
        return payloads.channel(self.state, thread)

    def delete_thread(self, call: Call) -> Payload:
        _require_permission(thread := self._channel(call), "manage_threads")
        self.state.guilds[thread.guild_id or 0].remove(self.state.channels.pop(thread.id))
        return payloads.channel(self.state, thread)

    def _open(self, parent: Channel, thread_id: int, name: str, members: set[int] | None) -> Payload:
        require(1 <= len(name) <= 100, "a thread's name has 1 to 100 characters")
        if parent.guild_id is None or parent.parent_id:
            raise RefusalError(400, 50024, "Cannot execute action on this channel type")
        # A thread has the id of the message that it hangs from.
        if any(each.id == thread_id and each.parent_id for each in self.state.guilds[parent.guild_id]):
            raise RefusalError(400, 160004, "A thread has already been created for this message")
        thread = self.state.add_channel(
            Channel(
                thread_id,
                parent.guild_id,
                parent.id,
                name=name,
                members=members,
                permissions=parent.permissions,
            )
        )
        created = payloads.channel(self.state, thread)
        self.gateway.dispatch("THREAD_CREATE", {**created, "newly_created": True}, parent.guild_id)
        return created

    def respond(self, call: Call) -> Payload | None:
        interaction, kind, data = call.interaction, call.body["type"], call.body.get("data") or {}
        if interaction and interaction.response_type:
            raise RefusalError(400, 40060, "Interaction has already been acknowledged.")
        if not interaction or time.monotonic() - interaction.began > self.limits.first_response:
            raise RefusalError(404, 10062, "Unknown interaction")
        require(kind in _RESPONSES[interaction.kind], f"type {kind} cannot answer this interaction")
        message = interaction.clicked
        if kind == MESSAGE:
            message = self.state.post(interaction.channel, data, call.uploads, interaction.user)
        elif kind == THINKING:
            flags = data.get("flags") or 0
            require(flags in (0, EPHEMERAL), "a deferral takes only the ephemeral flag")
            message = self.state.add_message(Message(self.state.new_id(), interaction.channel))
            message.flags, message.only_for = flags | LOADING, interaction.user if flags else None
        elif kind == UPDATE:
            existing(message).write(data, call.uploads)
        elif kind == SUGGESTIONS:
            require(len(data["choices"]) <= 25, "there is room for 25 suggestions")
            interaction.choices = data["choices"]
        elif kind == MODAL:
            require(len(data["title"]) <= 45 and 1 <= len(data["components"]) <= 5, "a modal is too large")
            interaction.modal, message = data, None
        interaction.response_type, interaction.original = kind, message
        wanted = call.params.get("with_response", "").lower() in ("1", "true")
        return payloads.callback(self.state, interaction, kind in (MESSAGE, UPDATE)) if wanted else None

    def get_original(self, call: Call) -> Payload:
        return payloads.message(self.state, self._through_token(call))

    def edit_original(self, call: Call) -> Payload:
        return self._edited(self._through_token(call), call)

    def delete_original(self, call: Call) -> None:
        self._through_token(call).delete()

    edit_follow_up, delete_follow_up = edit_original, delete_original

    def follow_up(self, call: Call) -> Payload:
        interaction = self._answered(call)
        if (first := interaction.original) and first.flags & LOADING and not first.deleted:
            return self._edited(first, call)  # it fills in the deferral, and so is as private as that
        if (
            not self.state.has_bot(interaction.channel)
            and len(interaction.follow_ups) >= self.limits.follow_ups
        ):
            raise RefusalError(
                400, 40094, "This interaction has hit the maximum number of follow up messages"
            )
        message = self.state.post(interaction.channel, call.body, call.uploads, interaction.user)
        interaction.follow_ups.append(message)
        return payloads.message(self.state, message)

    def _edited(self, message: Message, call: Call) -> Payload:
        message.write(call.body, call.uploads)
        return payloads.message(self.state, message)

    def _channel(self, call: Call) -> Channel:
        if call.channel is None:
            raise RefusalError(404, 10003, "Unknown Channel")
        if not (self.state.has_bot(call.channel) and Permissions(call.channel.permissions).view_channel):
            raise RefusalError(403, 50001, "Missing Access")
        return call.channel

    def _active(self, call: Call) -> Channel:
        if (channel := self._channel(call)).archived:
            raise RefusalError(400, 50083, "Thread is archived")
        return channel

    def _in_channel(self, call: Call) -> Message:
        channel, message = self._active(call), self.state.messages.get(int(call.params["message_id"]))
        return existing(message if message and message.channel is channel and not message.only_for else None)

    def _answered(self, call: Call) -> Interaction:
        if not (call.interaction and call.interaction.response_type):
            raise RefusalError(404, 10015, "Unknown Webhook")
        if time.monotonic() - call.interaction.began > self.limits.token_life:
            raise RefusalError(401, 50027, "Invalid Webhook Token")
        return call.interaction

    def _through_token(self, call: Call) -> Message:
        interaction = self._answered(call)
        if "message_id" not in call.params:
            return existing(interaction.original)
        message = self.state.messages.get(int(call.params["message_id"]))
        return existing(message if message in (interaction.original, *interaction.follow_ups) else None)
