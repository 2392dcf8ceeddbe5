"""Modals, for the few things that have to be typed."""

from typing import Any, NamedTuple

from discord import ui

from bot.ui import limits

LABEL, DESCRIPTION = 45, 100  # Discord's limits


class Field(NamedTuple):
    label: str
    text: str
    longest: int
    description: str | None = None


class Modal(ui.Modal):
    def __init__(self, title: str, custom_id: str, *fields: Field) -> None:
        super().__init__(title=limits.shortened(title, LABEL), custom_id=custom_id)
        for number, (label, text, longest, description) in enumerate(fields):
            entry: ui.TextInput[Any] = ui.TextInput(
                custom_id=str(number), default=text or None, max_length=longest, required=False
            )
            self.add_item(
                ui.Label(
                    text=limits.shortened(label, LABEL),
                    description=description and limits.shortened(description, DESCRIPTION),
                    component=entry,
                )
            )

    def is_finished(self) -> bool:
        """Keep discord.py from storing it, since the router handles every submission by its id."""
        return True


def typed_in(submission: Any) -> list[str]:
    return [each["component"].get("value") or "" for each in submission["components"]]
