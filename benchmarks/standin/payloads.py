"""Stored things in the shapes that Discord sends them in."""

from copy import deepcopy

from discord.utils import snowflake_time

from benchmarks.standin import checks
from benchmarks.standin.checks import Payload
from benchmarks.standin.state import Channel, Interaction, Message, State

PUBLIC_THREAD, PRIVATE_THREAD = 11, 12
_LONG_AGO = "2020-01-01T00:00:00+00:00"
_NOWHERE = "http://files.invalid/"  # uploads are not kept, and this name is reserved never to resolve
_DEFAULTS: dict[int, Payload] = {
    checks.CONTAINER: {"accent_color": None, "spoiler": False},
    checks.FILE: {"name": None, "size": None, "spoiler": False},
    checks.SELECT: {"min_values": 1, "max_values": 1},
    checks.SEPARATOR: {"spacing": 1, "divider": True},
}


def name_of(user_id: int) -> str:
    """It is short enough that a board shows it whole."""
    return f"player{user_id % 10**6:06}"


def user(state: State, user_id: int) -> Payload:
    return {
        **{"id": str(user_id), "username": name_of(user_id), "discriminator": "0"},
        **dict.fromkeys(("avatar", "global_name", "primary_guild")),
        **{"flags": 0, "public_flags": 0, "bot": user_id == state.bot_id},
    }


def member(state: State, user_id: int, permissions: int = 0) -> Payload:
    standing = {"roles": [], "flags": 0, "joined_at": _LONG_AGO, "permissions": str(permissions)}
    return {"user": user(state, user_id), **standing}


def application(state: State) -> Payload:
    counts = "guild", "user_install", "user_authorization"
    return {
        **{"id": str(state.bot_id), "name": "Stand-in", "description": "", "verify_key": ""},
        **{"owner": user(state, state.bot_id + 1), "bot_public": True, "bot_require_code_grant": False},
        **{"flags": 0, "flags_new": "0", "explicit_content_filter": 0},
        **{"redirect_uris": [], "eligible_oauth2_scopes": []},
        **{f"approximate_{what}_count": 0 for what in counts},
        **dict.fromkeys(("icon", "type", "team")),
        **dict.fromkeys(("interactions_endpoint_url", "role_connections_verification_url")),
        **state.application,
    }


def channel(state: State, stored: Channel) -> Payload:
    last_id = stored.last_message_id
    common = {"id": str(stored.id), "flags": 0, "last_message_id": last_id and str(last_id)}
    if stored.guild_id is None:
        return {
            **common,
            "type": 1,
            "recipients": [user(state, stored.recipient)] if stored.recipient else [],
        }
    common |= {"guild_id": str(stored.guild_id), "name": stored.name}
    if stored.parent_id is None:
        return {**common, "type": 0, "position": 0, "permission_overwrites": []}
    archiving = {"archived": stored.archived, "archive_timestamp": _LONG_AGO, "auto_archive_duration": 10080}
    return {
        **common,
        "type": PUBLIC_THREAD if stored.members is None else PRIVATE_THREAD,
        **{"parent_id": str(stored.parent_id), "owner_id": str(state.bot_id)},
        **dict.fromkeys(("message_count", "member_count", "total_message_sent"), 0),
        "thread_metadata": {**archiving, "locked": False},
    }


def guild(state: State, guild_id: int) -> Payload:
    channels = state.guilds[guild_id]
    everyone = {"id": str(guild_id), "name": "@everyone", "permissions": str(Channel.permissions)}
    return {
        **{"id": str(guild_id), "name": f"server{guild_id}", "unavailable": False, "member_count": 1},
        **{"roles": [everyone], "members": [member(state, state.bot_id)], "preferred_locale": "en-US"},
        "channels": [channel(state, each) for each in channels if not each.parent_id],
        "threads": [channel(state, each) for each in channels if each.parent_id],
    }


def message(state: State, stored: Message) -> Payload:
    def link(file_id: int, name: str) -> Payload:
        return {"id": str(file_id), "url": _NOWHERE + name, "proxy_url": _NOWHERE + name}

    components, ids = deepcopy(stored.components), {file.name: file.id for file in stored.files}
    for number, part in enumerate(checks.walk(components), 1):
        if emoji := part.get("emoji"):
            part["emoji"] = {key: str(value) for key, value in emoji.items() if value is not None}
        part |= {"id": number, **_DEFAULTS.get(part["type"], {}), **part}
        for holder in [part] if "media" in part else part.get("items", []):
            holder |= {"description": None, "spoiler": False, **holder}
        for media in checks.media_of(part):
            name = media["url"].removeprefix(checks.UPLOAD)
            media |= link(ids.get(name, stored.id), name)
    return {
        **{"id": str(stored.id), "channel_id": str(stored.channel.id), "author": user(state, state.bot_id)},
        **{"type": 0, "flags": stored.flags, "content": stored.content, "components": components},
        **{"timestamp": snowflake_time(stored.id).isoformat(), "edited_timestamp": None},
        **{"mentions": [user(state, each) for each in stored.pinged], "mention_roles": [], "embeds": []},
        **dict.fromkeys(("pinned", "mention_everyone", "tts"), False),
        "attachments": [
            {**link(key, name), "filename": name, "size": size} for key, name, size in stored.files
        ],
    }


def interaction(state: State, stored: Interaction, data: Payload, permissions: int) -> Payload:
    place = stored.channel
    owners = {"0": str(place.guild_id or 0)} if state.has_bot(place) else {"1": str(stored.user)}
    event = {
        **{"id": str(stored.id), "application_id": str(state.bot_id), "token": stored.token, "version": 1},
        **{"type": stored.kind, "data": data, "locale": "en-US", "authorizing_integration_owners": owners},
        **{"channel": channel(state, place), "channel_id": str(place.id)},
        "app_permissions": str(place.permissions),
    }
    if stored.clicked:
        event["message"] = message(state, stored.clicked)
    if place.guild_id is None:
        return {**event, "context": 1 if place.recipient else 2, "user": user(state, stored.user)}
    event |= {"context": 0, "guild_id": str(place.guild_id), "guild_locale": "en-US"}
    return {**event, "member": member(state, stored.user, permissions)}


def callback(state: State, stored: Interaction, with_message: bool) -> Payload:
    about: Payload = {"id": str(stored.id), "type": stored.kind}
    if not (original := stored.original):
        return {"interaction": about}
    about["response_message_id"] = str(original.id)
    about["response_message_loading"] = bool(original.flags & checks.LOADING)
    about["response_message_ephemeral"] = bool(original.only_for)
    if not with_message:
        return {"interaction": about}
    return {
        "interaction": about,
        "resource": {"type": stored.response_type, "message": message(state, original)},
    }
