"""Pressing a button or menu by its literal id, whatever the message looks like today."""

from simcord.backend import serializers
from simcord.components import walk_components
from simcord.interactions import base_payload
from simcord.results import InteractionResult

CLICK, STRING_MENU, CHANNEL_MENU = 3, 3, 8


async def select(world, who, shown, custom_id, *values, kind=STRING_MENU, **more):
    """A choice that arrives even if its menu has left the message, as `World.late_click` is for a button."""
    backend = world.env.backend
    record, payload = base_payload(
        backend,
        type=CLICK,
        channel_id=shown.channel_id,
        guild_id=backend.get_channel(shown.channel_id).guild_id,
        user_id=who.id,
        data={"custom_id": custom_id, "component_type": kind, "values": list(values), **more},
    )
    record.source_message_id = shown.id
    payload["message"] = serializers.message_payload(backend, shown.stored)
    backend.emit("INTERACTION_CREATE", payload)
    await world.env.settle()
    return world.answer(InteractionResult(world.env, record))


async def select_channels(world, who, shown, custom_id, *channels):
    found = {
        str(each.id): {"id": str(each.id), "name": each.name, "type": 0, "permissions": "0"}
        for each in channels
    }
    return await select(world, who, shown, custom_id, *found, kind=CHANNEL_MENU, resolved={"channels": found})


def ids(shown):
    return [part["custom_id"] for part in walk_components(shown.stored.components) if "custom_id" in part]


def offers(shown, move):
    """Whether one tap plays this move, which shows what board the pad mirrors."""
    return any(each.endswith(f":{move}") for each in ids(shown))


def menu_values(shown):
    parts = walk_components(shown.stored.components)
    return [option["value"] for part in parts for option in part.get("options", [])]


def match(world, match_id, columns):
    (row,) = world.query(f"SELECT {columns} FROM matches WHERE id = ?", match_id)
    return row
