"""A Discord that costs next to nothing, so that what a benchmark times is the bot.

discord.py still parses every event and builds every request. Only the network is left out.
"""

import json
from collections.abc import Callable
from itertools import count
from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

from bot.client import Bot
from bot.delivery import emojis
from bot.ui.links import PERMISSIONS

Payload = dict[str, Any]
BOT_ID = 1
_MOMENT = "2026-01-01T00:00:00+00:00"


def _user(user_id: int) -> Payload:
    return {"id": str(user_id), "username": f"player{user_id}", "discriminator": "0", "avatar": None}


def _message(message_id: int, channel_id: int, components: list[Payload]) -> Payload:
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "author": _user(BOT_ID),
        "type": 0,
        "flags": discord.MessageFlags(components_v2=True).value,
        "content": "",
        "timestamp": _MOMENT,
        "components": components,
    }


class Wire(AsyncWebhookAdapter):
    """`on_answer` hears each interaction's id when it is first answered; `on_edit` each edited message."""

    def __init__(self, bot: Bot) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.bot = bot
        self.on_answer: Callable[[int], None] = lambda interaction_id: None
        self.on_edit: Callable[[int, list[Payload]], None] = lambda message_id, components: None
        self.on_message: Callable[[int], None] = lambda message_id: None
        self._ids = count(discord.utils.time_snowflake(discord.utils.utcnow()))

    async def connect(self) -> None:
        async_context.set(self)
        self.bot.http.request = self._rest  # type: ignore[method-assign]
        await self.bot._async_setup_hook()
        state = self.bot._connection
        state.user = discord.ClientUser(state=state, data=_user(BOT_ID))  # type: ignore[arg-type]
        state.application_id = BOT_ID
        await self.bot.setup_hook()
        for shard_id in self.bot.own_shards().ids:
            await self.bot.on_shard_connect(shard_id)

    def click(
        self, user_id: int, address: tuple[int, int, int], custom_id: str, components: list[Payload]
    ) -> int:
        """Click on a message, placed by its guild, channel and id. Returns the interaction's id."""
        _, channel_id, message_id = address
        extra = {"message": _message(message_id, channel_id, components)}
        return self._interact(user_id, address, 3, {"custom_id": custom_id, "component_type": 2}, extra)

    def command(self, user_id: int, guild_id: int, name: str) -> int:
        return self._interact(user_id, (guild_id, guild_id, 0), 2, {"id": "1", "name": name, "type": 1}, {})

    def _interact(
        self, user_id: int, address: tuple[int, int, int], kind: int, data: Payload, extra: Payload
    ) -> int:
        guild_id, channel_id, message_id = address
        interaction_id = next(self._ids)
        event: Any = {
            "id": str(interaction_id),
            "application_id": str(BOT_ID),
            "type": kind,
            "token": str(message_id),  # so that an edit through the token names its message
            "version": 1,
            "context": 0,
            "app_permissions": str(PERMISSIONS.value),
            "data": data,
            "guild_id": str(guild_id),
            "channel": {"id": str(channel_id), "type": 0, "name": "games", "position": 0},
            "member": {"user": _user(user_id), "roles": [], "flags": 0, "joined_at": _MOMENT},
            "attachment_size_limit": 10 << 20,
            **extra,
        }
        if self.bot.get_guild(guild_id) is None:
            self.bot._connection._add_guild_from_data({"id": guild_id, "unavailable": True})  # type: ignore[typeddict-item]
        self.bot._connection.parse_interaction_create(event)
        return interaction_id

    async def request(self, route: Route, session: object, **sent: Any) -> Any:
        body = _body(sent.get("payload"), sent.get("multipart"))
        if route.path.endswith("/callback"):
            self.on_answer(int(route.webhook_id or 0))
            if body["type"] == discord.InteractionResponseType.message_update.value:
                self._edited(int(route.webhook_token or 0), body["data"])
            elif body["type"] == discord.InteractionResponseType.channel_message.value:
                self.on_message(int(route.webhook_token or 0))
            return {"interaction": {"id": str(route.webhook_id), "response_message_id": str(next(self._ids))}}
        message_id = int(route.webhook_token or 0)
        if route.method == "POST":
            self.on_message(message_id)
            return _message(next(self._ids), 0, body["components"])
        return self._edited(message_id, body)

    async def _rest(self, route: Route, **sent: Any) -> Any:
        if "/commands" in route.path:
            return []
        if "/applications/@me" in route.path:
            return {}
        if "/emojis" in route.path:
            return {"items": [{"id": next(self._ids), "name": name} for name in emojis.NAMES.values()]}
        body = _body(sent.get("json"), sent.get("form"))
        if route.method == "PATCH":
            return self._edited(int(route.url.rpartition("/")[2]), body)
        return _message(next(self._ids), int(route.channel_id or 0), body.get("components", []))

    def _edited(self, message_id: int, body: Payload) -> Payload:
        self.on_edit(message_id, body["components"])
        return _message(message_id, 0, body["components"])


def _body(plain: Payload | None, form: list[Payload] | None) -> Payload:
    body: Payload = json.loads(form[0]["value"]) if form else plain or {}
    return body
