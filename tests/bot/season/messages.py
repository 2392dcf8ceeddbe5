"""A message as it looked at one moment."""

import csv
from dataclasses import dataclass
from functools import cached_property
from io import StringIO

from simcord.components import walk_components

BUTTON, TEXT_MENU, USER_MENU, ROLE_MENU, CHANNEL_MENU = 2, 3, 5, 6, 8
TEXT, GALLERY = 10, 12
DANGER = 4  # the style of a red button


@dataclass
class Control:
    """A button or a menu."""

    part: dict

    def __post_init__(self):
        self.id, self.label = self.part["custom_id"], self.part.get("label", "")
        _prefix, self.kind, *self.arguments = self.id.split(":")

    @property
    def is_menu(self):
        return self.part["type"] != BUTTON

    @property
    def is_red(self):
        return self.part.get("style") == DANGER

    @property
    def is_key(self):
        """Whether it is one of the nine keys of a pad."""
        return self.label.isdigit()


class Message:
    def __init__(self, backend, stored):
        self.stored, self.id, self.channel_id = stored, stored.id, stored.channel_id
        self.time = backend.clock.now()
        self.channel = backend.channels[stored.channel_id]  # which may be deleted later
        self.server_id = self.channel.guild_id
        self.reader_id = int(stored.interaction_metadata["user"]["id"]) if stored.is_ephemeral else None
        self.pings = list(stored.ping_user_ids)
        parts = list(walk_components(stored.components))
        self.text = stored.content or "\n".join(part["content"] for part in parts if part["type"] == TEXT)
        pictures = (item for part in parts if part["type"] == GALLERY for item in part["items"])
        self.alt_text = "\n".join(each.get("description", "") for each in pictures)
        self.all_controls = [Control(part) for part in parts if "custom_id" in part]
        self.controls = [each for each in self.all_controls if not each.part.get("disabled")]
        self.links = [part["url"] for part in parts if part["type"] == BUTTON and "url" in part]
        self.files = {
            each["filename"]: backend.cdn.get(each["url"]).decode("utf-8-sig")
            for each in stored.attachments
            if each["filename"].endswith((".csv", ".json", ".txt"))
        }

    @property
    def keys(self):
        return [each for each in self.controls if each.is_key]

    def control(self, *kinds):
        return next((each for kind in kinds for each in self.controls if each.kind == kind), None)

    def sheet(self, ending):
        """Return the rows of the CSV file whose name ends so, without the apostrophes that mark text."""
        content = next((content for name, content in self.files.items() if name.endswith(ending)), "")
        rows = csv.DictReader(StringIO(content))
        return [{column: value.removeprefix("'") for column, value in row.items()} for row in rows]

    @cached_property
    def everything(self):
        """All that a reader can get from it."""
        options = (each["label"] for control in self.all_controls for each in control.part.get("options", ()))
        labels = (control.label for control in self.all_controls)
        return "\n".join([self.text, self.alt_text, *labels, *options, *self.links, *self.files.values()])

    def __str__(self):
        return "\n".join([self.text, self.alt_text, *self.files.values()])
