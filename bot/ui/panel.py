"""A message as a list of Components V2 items, and the pieces that it is made of."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.i18n import Speaker
from bot.ui import actions, limits

_COMMAND = re.compile(r"`/([a-z]+)`")


class _Unstored:
    def is_finished(self) -> bool:
        """Keep discord.py from storing the view, since the router handles every click by its id."""
        return True


class _Layout(_Unstored, ui.LayoutView): ...


class _Buttons(_Unstored, ui.View): ...


@dataclass
class Panel:
    """One message. Its methods add an item and return the panel, so that calls can be chained.

    Whatever its text, it fits Discord's limits: `limits` cuts what is too long.
    """

    items: list[ui.Item[Any]] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    colour: int | None = None  # puts the items in a frame of this colour
    plain: bool = False  # is sent as ordinary content, the only kind that a phone's notification shows
    addressees: list[int] = field(default_factory=list)  # whom to ping, if the sender wants a ping

    def text(self, *lines: str | None) -> "Panel":
        self.items.append(ui.TextDisplay("\n".join(line for line in lines if line is not None)))
        return self

    def picture(self, name: str, content: bytes, alt_text: str) -> "Panel":
        self.files[name] = content
        self.items.append(
            ui.MediaGallery(
                discord.MediaGalleryItem(
                    f"attachment://{name}", description=limits.shortened(alt_text, limits.ALT_TEXT)
                )
            )
        )
        return self

    def download(self, name: str, content: bytes) -> "Panel":
        self.files[name] = content
        self.items.append(ui.File(f"attachment://{name}"))
        return self

    def row(self, *controls: ui.Item[Any] | None) -> "Panel":
        if present := [control for control in controls if control is not None]:
            self.items.append(ui.ActionRow(*present))
        return self

    def separator(self) -> "Panel":
        self.items.append(ui.Separator())
        return self

    def section(self, text: str, accessory: ui.Item[Any]) -> "Panel":
        self.items.append(ui.Section(text, accessory=accessory))
        return self

    def arguments(
        self, commands: Mapping[str, int], *, edit: bool = False, ping: bool = False
    ) -> dict[str, Any]:
        """Arguments for one send or edit. A command written as `/name` becomes one that can be tapped."""

        def tappable(found: re.Match[str]) -> str:
            return f"</{found[1]}:{commands[found[1]]}>" if found[1] in commands else found[0]

        view = _Layout(timeout=None)
        for item in [ui.Container(*self.items, accent_colour=self.colour)] if self.colour else self.items:
            view.add_item(item)
        texts = [item for item in view.walk_children() if isinstance(item, ui.TextDisplay)]
        contents = [_COMMAND.sub(tappable, item.content) for item in texts]
        limit = limits.PLAIN_TEXT if self.plain else limits.LAYOUT_TEXT
        for item, content in zip(texts, limits.fitted(contents, limit), strict=True):
            item.content = content
        mentions = discord.AllowedMentions.none()
        if ping and self.addressees:
            mentions.users = [discord.Object(user_id) for user_id in self.addressees]
        files = [discord.File(BytesIO(content), name) for name, content in self.files.items()]
        if edit:
            # A plain message can become a layout if its content is cleared, but never the other way round.
            return {"view": view, "allowed_mentions": mentions, "attachments": files, "content": None}
        return (self._as_content() if self.plain else {"view": view}) | {
            "allowed_mentions": mentions,
            "files": files,
        }

    def _as_content(self) -> dict[str, Any]:
        buttons = _Buttons(timeout=None)
        for row in self.items:
            for control in row.children if isinstance(row, ui.ActionRow) else ():
                buttons.add_item(control)
        content = "\n".join(item.content for item in self.items if isinstance(item, ui.TextDisplay))
        return {"content": content, "view": buttons} if buttons.children else {"content": content}


def button(
    label: str,
    custom_id: str,
    style: ButtonStyle = ButtonStyle.secondary,
    *,
    disabled: bool = False,
    emoji: str | None = None,
) -> ui.Button[Any]:
    label = limits.shortened(label, limits.BUTTON_LABEL)
    return ui.Button(label=label, custom_id=custom_id, style=style, disabled=disabled, emoji=emoji)


def home_button(_: Speaker) -> ui.Button[Any]:
    return button(_("Menu"), actions.HOME())


def link_button(label: str, url: str) -> ui.Button[Any]:
    return ui.Button(label=label, url=url)


def menu(
    options: Iterable[tuple[str, str]], custom_id: str, chosen: str | None = None, prompt: str | None = None
) -> ui.Select[Any]:
    """Each option is a value and a label."""
    listed = [
        discord.SelectOption(
            label=limits.shortened(label, limits.OPTION_LABEL), value=value, default=value == chosen
        )
        for value, label in options
    ]
    return ui.Select(custom_id=custom_id, options=listed, placeholder=prompt)


# Translators: The previous and the next page.
def pager(_: Speaker, page: int, pages: int, go_to: Callable[[int], str]) -> list[ui.Button[Any]]:
    if pages == 1:
        return []
    return [
        button(_("Previous"), go_to(page - 1), disabled=page == 1),
        button(f"{page} / {pages}", go_to(page), disabled=True),
        button(_("Next"), go_to(page + 1), disabled=page == pages),
    ]


def small(*parts: str | None) -> str | None:
    """A line of small print, if there is anything to put in it."""
    return "-# " + " · ".join(filter(None, parts)) if any(parts) else None
