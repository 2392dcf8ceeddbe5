"""What Discord refuses in a message."""

from collections.abc import Collection, Iterator
from typing import Any

Payload = dict[str, Any]
EPHEMERAL, LOADING, SILENT, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 12, 1 << 15
ROW, BUTTON, SELECT, SECTION, TEXT, GALLERY, FILE, SEPARATOR, CONTAINER = 1, 2, 3, 9, 10, 12, 13, 14, 17
UPLOAD = "attachment://"


class RefusalError(Exception):
    """An answer with an HTTP status of failure, and one of Discord's error codes."""

    def __init__(self, status: int, code: int, message: str) -> None:
        super().__init__(message)
        self.status = status
        self.body: Payload = {"code": code, "message": message}
        self.headers: dict[str, str] = {}


def require(condition: object, rule: str) -> None:
    if not condition:
        raise RefusalError(400, 50035, f"Invalid Form Body: {rule}")


def walk(components: list[Payload]) -> Iterator[Payload]:
    for part in components:
        yield part
        yield from walk(part.get("components", []))
        if "accessory" in part:
            yield part["accessory"]


def media_of(part: Payload) -> list[Payload]:
    holders = [part, *part.get("items", [])]
    return [holder[key] for holder in holders for key in ("media", "file") if key in holder]


def check_message(content: str, components: list[Payload], flags: int, files: Collection[str]) -> None:
    """Refuse a message, given as it would be after the send or edit."""
    parts = list(walk(components))
    if flags & COMPONENTS_V2:
        require(not content, "content cannot go with the Components V2 flag")
        require(len(parts) <= 40, "a message holds 40 components")
        text = sum(len(part["content"]) for part in parts if part["type"] == TEXT)
        require(text <= 4000, "a message holds 4000 characters of display text")
    else:
        require(all(part["type"] == ROW for part in components), "a layout needs the Components V2 flag")
        require(len(components) <= 5, "a message holds 5 rows")
        require(len(content) <= 2000, "content holds 2000 characters")
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    require(len(set(ids)) == len(ids), "a custom id is used twice")
    require(all(1 <= len(each) <= 100 for each in ids), "a custom id has 1 to 100 characters")
    for part in parts:
        _check_component(part, files)
    if not (content or components or files):
        raise RefusalError(400, 50006, "Cannot send an empty message")


def _check_component(part: Payload, files: Collection[str]) -> None:
    inside = [child["type"] for child in part.get("components", [])]
    if part["type"] == ROW:
        most = 5 if set(inside) == {BUTTON} else 1
        require(1 <= len(inside) <= most, "a row holds 1 to 5 buttons, or one select")
    elif part["type"] == BUTTON:
        require(len(part.get("label") or "") <= 80, "a label holds 80 characters")
    elif part["type"] == SELECT:
        require(1 <= len(part.get("options", [])) <= 25, "a select holds 1 to 25 options")
    elif part["type"] == SECTION:
        require(set(inside) == {TEXT} and len(inside) <= 3, "a section holds 1 to 3 texts")
    elif part["type"] == TEXT:
        require(part["content"], "a text cannot be empty")
    elif part["type"] == GALLERY:
        require(1 <= len(part["items"]) <= 10, "a gallery holds 1 to 10 items")
        longest = max(len(item.get("description") or "") for item in part["items"])
        require(longest <= 1024, "alt text holds 1024 characters")
    for url in (media["url"] for media in media_of(part)):
        require(not url.startswith(UPLOAD) or url.removeprefix(UPLOAD) in files, f"{url} names no file")
