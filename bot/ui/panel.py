"""A message as a list of Components V2 items, and the pieces that it is made of."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit
from zlib import crc32

import discord
from discord import ButtonStyle, ui

from bot.i18n import Speaker
from bot.ui import actions, limits, marks
from uttt import BoardState

_COMMAND = re.compile(r"`/([a-z]+)`")


class _Unstored:
    def is_finished(self) -> bool:
        """Keep discord.py from storing the view, since the router handles every click by its id."""
        return True


class _Layout(_Unstored, ui.LayoutView): ...


class _Buttons(_Unstored, ui.View): ...


class Text(ui.TextDisplay[Any]):
    """It keeps its `source`, so that its panel can be sent again with other emojis."""

    def __init__(self, source: str) -> None:
        super().__init__(source)
        self.source = source


class Key(ui.Button[Any]):
    """A key of the pad, which has a mark for its emoji."""

    state = BoardState.UNDECIDED


class AppLink(ui.Button[Any]):
    """It adds the application to someone's account. Only the sender knows the address."""

    def __init__(self, _: Speaker) -> None:
        super().__init__(label=_("Add the app"), url="https://discord.com")


@dataclass
class Panel:
    """One message. Its methods add an item and return the panel, so that calls can be chained.

    Whatever its text, it fits Discord's limits: `limits` cuts what is too long.
    """

    items: list[ui.Item[Any]] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    colour: int | None = None  # puts the items in a frame of this colour
    plain: bool = False  # is sent as ordinary content, the only kind that a phone's notification shows
    stays_plain: bool = False  # it replaces only a plain message, so an edit need not make that a layout
    addressees: list[int] = field(default_factory=list)  # whom to ping, if the sender wants a ping
    keeps_files: bool = False  # the message that it replaces has the same, so they are not uploaded again
    unicode_marks: bool = False

    def text(self, *lines: str | None) -> "Panel":
        self.items.append(Text("\n".join(line for line in lines if line is not None)))
        return self

    def picture(self, name: str, content: bytes, alt_text: str) -> "Panel":
        # By this, a click tells whether its message shows the same picture.
        name = name.replace(".", f"-{crc32(content):08x}.")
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
        self.items.append(ui.Section(Text(text), accessory=accessory))
        return self

    def offer_buttons_for_commands(self, _: Speaker) -> None:
        """If the text names a command, give someone who has none the menu, and a way to get them."""
        parts = [part for item in self.items for part in (item, *getattr(item, "children", ()))]
        if any(isinstance(part, Text) and _COMMAND.search(part.source) for part in parts) and not any(
            isinstance(part, AppLink) for part in parts
        ):
            has_menu = any(getattr(part, "custom_id", None) == actions.HOME() for part in parts)
            self.row(None if has_menu else home_button(_), AppLink(_))

    def keep_files_of(self, message: discord.Message) -> None:
        """Upload nothing if the message that this replaces shows the same pictures."""
        parts = [each for part in message.components for each in (part, *getattr(part, "children", ()))]
        galleries = (each for each in parts if isinstance(each, discord.MediaGalleryComponent))
        shown = {
            urlsplit(item.media.url).path.rpartition("/")[2] for each in galleries for item in each.items
        }
        self.keeps_files = bool(shown) and shown == self.files.keys()

    def simplify(self) -> bool:
        """Do without what Discord may have refused, and return whether that changes anything."""
        has_keys = any(isinstance(each, Key) for row in self._rows for each in row.children)
        changes = self.keeps_files or (has_keys and not self.unicode_marks)
        self.keeps_files, self.unicode_marks = False, True
        return changes

    def arguments(
        self,
        commands: Mapping[str, int],
        emojis: marks.Emojis = marks.UNICODE,
        app_link: str = "",
        *,
        edit: bool = False,
        ping: bool = False,
    ) -> dict[str, Any]:
        """Arguments for one send or edit. A command written as `/name` becomes one that can be tapped."""
        view = _Layout(timeout=None)
        for item in [ui.Container(*self.items, accent_colour=self.colour)] if self.colour else self.items:
            view.add_item(item)
        parts = list(view.walk_children())
        self._fill_in(parts, commands, marks.UNICODE if self.unicode_marks else emojis)
        for link in (part for part in parts if isinstance(part, AppLink)):
            link.url = app_link
        mentions = discord.AllowedMentions.none()
        if ping and self.addressees:
            mentions.users = [discord.Object(user_id) for user_id in self.addressees]
        if self.stays_plain or (self.plain and not edit):
            arguments = self._as_content(edit=edit)
        else:
            # A plain message can become a layout if its content is cleared, but never the other way round.
            arguments = {"view": view} | ({"content": None} if edit else {})
        if not (edit and self.keeps_files):
            arguments["attachments" if edit else "files"] = self._uploads()
        return arguments | {"allowed_mentions": mentions}

    def _fill_in(self, parts: list[ui.Item[Any]], commands: Mapping[str, int], emojis: marks.Emojis) -> None:
        def tappable(found: re.Match[str]) -> str:
            return f"</{found[1]}:{commands[found[1]]}>" if found[1] in commands else found[0]

        texts = [part for part in parts if isinstance(part, Text)]
        contents = [marks.filled_in(_COMMAND.sub(tappable, text.source), emojis) for text in texts]
        limit = limits.PLAIN_TEXT if self.plain else limits.LAYOUT_TEXT
        for text, content in zip(texts, limits.fitted(contents, limit), strict=True):
            text.content = content
        for key in (part for part in parts if isinstance(part, Key)):
            key.emoji = emojis[key.state]

    @property
    def _rows(self) -> list[ui.ActionRow[Any]]:
        return [item for item in self.items if isinstance(item, ui.ActionRow)]

    def _uploads(self) -> list[discord.File]:
        # A plain message has no gallery, so there the file itself carries the alt text.
        galleries = (item for item in self.items if self.plain and isinstance(item, ui.MediaGallery))
        alt_texts = {each.media.url: each.description for gallery in galleries for each in gallery.items}
        return [
            discord.File(BytesIO(content), name, description=alt_texts.get(f"attachment://{name}"))
            for name, content in self.files.items()
        ]

    def _as_content(self, *, edit: bool) -> dict[str, Any]:
        buttons = _Buttons(timeout=None)
        for number, row in enumerate(self._rows):
            for control in row.children:
                control.row = number
                buttons.add_item(control)
        content = "\n".join(item.content for item in self.items if isinstance(item, Text))
        return {"content": content, "view": buttons} if buttons.children or edit else {"content": content}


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


def policy_button(_: Speaker, url: str | None) -> ui.Button[Any] | None:
    return link_button(_("Privacy policy"), url) if url else None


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
