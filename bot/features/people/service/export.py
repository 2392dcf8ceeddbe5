"""Packing a person's data into files that Discord will take."""

import json
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

NAME = "my-data"
MAX_PARTS = 64


def files_of(data: dict[str, Any], limit: int) -> dict[str, bytes]:
    """Return one JSON file if it fits in `limit` bytes; else zip files, each with a slice of every list."""
    if len(whole := _json(data)) <= limit:
        return {f"{NAME}.json": whole}
    parts = 1
    while True:
        files = {
            f"{NAME}-{part + 1}-of-{parts}.zip": _zipped(_slice(data, part, parts)) for part in range(parts)
        }
        if parts >= MAX_PARTS or all(len(file) <= limit for file in files.values()):
            return files
        parts *= 2


def _slice(data: dict[str, Any], part: int, parts: int) -> dict[str, Any]:
    return {
        name: rows[len(rows) * part // parts : len(rows) * (part + 1) // parts]
        if isinstance(rows, list)
        else rows
        for name, rows in data.items()
    }


def _json(data: dict[str, Any]) -> bytes:
    return json.dumps(data, ensure_ascii=False, indent=1).encode()


def _zipped(data: dict[str, Any]) -> bytes:
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(f"{NAME}.json", _json(data))
    return packed.getvalue()
