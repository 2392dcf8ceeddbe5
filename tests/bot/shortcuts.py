"""Sparing each test the work that the libraries would repeat for every new bot. None changes a result."""

import json
from contextlib import contextmanager

import pytest
import simcord
from discord import app_commands
from sqlalchemy.dialects.sqlite.aiosqlite import SQLiteDialect_aiosqlite
from sqlalchemy.util import LRUCache

from bot.storage import engines


@contextmanager
def shortcuts():
    with pytest.MonkeyPatch.context() as patch:
        for take in (settle_quickly, _share_compiled_sql, _translate_commands_once, _copy_json_quickly):
            take(patch)
        yield


def settle_quickly(patch, idle=0.002):
    """simcord looks only every 50 ms whether the bot's timers sleep again, and has no setting for that."""
    settle = simcord.Env._settle_internal
    patch.setattr(
        simcord.Env, "_settle_internal", lambda env, **options: settle(env, **options | {"idle": idle})
    )


def _share_compiled_sql(patch):
    """SQLAlchemy keys its cache by dialect, and each engine has a dialect of its own."""
    create, cache = engines.create_async_engine, LRUCache(2000)

    def create_sharing(url, **options):
        is_usual = options.get("json_deserializer") is engines._json_or_none
        return create(
            url, **options, **({"execution_options": {"compiled_cache": cache}} if is_usual else {})
        )

    patch.setattr(engines, "create_async_engine", create_sharing)
    patch.setattr(SQLiteDialect_aiosqlite, "__hash__", lambda self: 0)
    patch.setattr(SQLiteDialect_aiosqlite, "__eq__", lambda self, other: type(self) is type(other))


def _translate_commands_once(patch):
    translate, known = app_commands.Command.get_translated_payload, {}

    async def remembering(command, tree, translator):
        key = json.dumps(command.to_dict(tree))
        known[key] = known.get(key) or json.dumps(await translate(command, tree, translator))
        return json.loads(known[key])

    patch.setattr(app_commands.Command, "get_translated_payload", remembering)


def _copy_json_quickly(patch):
    deepcopy = simcord.components.deepcopy

    def copy(value):
        if (kind := type(value)) is dict:
            return {key: copy(each) for key, each in value.items()}
        if kind is list:
            return [copy(each) for each in value]
        return value if value is None or kind in (str, int, bool) else deepcopy(value)

    for module in (simcord.components, simcord.backend.serializers, simcord.results):
        patch.setattr(module, "deepcopy", copy)
