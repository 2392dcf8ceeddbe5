"""Errors that a person is meant to read."""

from typing import Self

from bot.i18n import English, Phrase


class StartupError(Exception):
    """The bot cannot start. The message tells the host why, and what to change."""


class TryAgainError(StartupError):
    """The bot cannot start now, but may later, with the same settings."""


class UsageError(Exception):
    """Bad input to the `uttt` command, which reports it in one line."""


class PlayerError(Exception):
    """A private refusal: it blames nobody, and says why and what to do next."""

    def __init__(self, template: English, **values: object) -> None:
        super().__init__(template)
        self.phrase = Phrase(template, **values)

    @classmethod
    def plural(cls, one: str, many: str, count: int, **values: object) -> Self:
        return cls((one, many), count=count, **values)


class StaleError(PlayerError):
    """A refusal of a click on an outdated message, which is therefore drawn again."""


class QuietError(StaleError):
    """A refusal of a player's double tap, or tap out of turn. On a board, that is its only answer."""
