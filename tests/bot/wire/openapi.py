"""Holds logged calls to Discord's OpenAPI description, where DISCORD_OPENAPI gives that file's path.

The file is specs/openapi.json in the repository discord/discord-api-spec.
"""

import json
import os
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from benchmarks.standin.routes import ROUTES

# Read on import, since the tests clear every DISCORD_ variable and change folder.
SPEC = Path(given).absolute() if (given := os.environ.get("DISCORD_OPENAPI")) else None


@cache
def _spec():
    return json.loads(SPEC.read_text(encoding="utf-8"))


def differences(call):
    route, spec = ROUTES[call.name], _spec()
    path = spec["paths"][route.path]
    operation = path[route.method.lower()]
    known = {each["name"] for each in (*path.get("parameters", []), *operation.get("parameters", []))}
    found = [f"{call.name} has no parameter {name}" for name in call.params.keys() - known]
    # A request that the stand-in calls malformed needs no second opinion.
    if call.body is not None and (call.injected or call.code != 50035):
        form = "multipart/form-data" if call.uploads else "application/json"
        found += _check(
            f"{call.name} request", _ids_as_text(call.body), operation["requestBody"]["content"][form]
        )
    if call.status >= 500:
        return found  # the description has no server errors
    responses = operation["responses"]
    response = responses.get(str(call.status)) or responses.get(f"{call.status // 100}XX")
    if response is None:
        return [*found, f"{call.name} never answers {call.status}"]
    if "$ref" in response:
        response = spec["components"]["responses"][response["$ref"].rpartition("/")[2]]
    if "content" in response:
        found += _check(f"{call.name} response", call.response, response["content"]["application/json"])
    return found


def _ids_as_text(value, path=()):
    """discord.py sends these ids as numbers, for every bot, though the description allows only strings."""
    if isinstance(value, dict):
        return {key: _ids_as_text(each, (*path, key)) for key, each in value.items()}
    if isinstance(value, list):
        return [_ids_as_text(each, path) for each in value]
    is_id = path[-2:] in (
        ("attachments", "id"),
        ("allowed_mentions", "users"),
        ("recipient_id",),
        ("emoji", "id"),
    )
    return str(value) if is_id and value is not None else value


def _check(what, value, content):
    validator = Draft202012Validator({**content["schema"], "components": _spec()["components"]})
    errors = (best_match([error]) for error in validator.iter_errors(value))
    return [f"{what}, at {error.json_path}: {error.message[:300]}" for error in errors]
