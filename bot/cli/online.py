"""The checks of `uttt doctor --online`. They only read."""

from collections.abc import Callable, Iterator
from typing import Any

from bot.cli.application import CODE_GRANT, NO_COMMANDS, NO_INSTALL, change_to_installs
from bot.cli.portal import APPLICATION, Portal
from bot.cli.tokens import token_of
from bot.delivery.emojis import NAMES
from bot.errors import StartupError
from bot.interactions.command_sync import fitted, installs_allowed_by
from bot.settings import Settings
from bot.ui.links import INSTALLS

_AT_START = "Start the bot, which sends them. If it is running, its log says why Discord refuses them."


class Online:
    def __init__(self) -> None:
        self._application: dict[str, Any] = {}

    def checks(self) -> Iterator[tuple[str, Callable[[Settings], str]]]:
        """Run each before asking for the next, since the others need a token that works."""
        yield "token", self._token
        if self._application:
            yield "install types", self._installs
            yield "interactions endpoint", self._endpoint
            yield "commands", self._commands
            yield "emojis", self._emojis
            yield "privacy policy", self._policy

    def _token(self, settings: Settings) -> str:
        self._portal = Portal(token_of(settings))
        self._application = self._portal.ask(APPLICATION)
        return f"Discord accepts it, for the application {self._application['name']!r}"

    def _installs(self, settings: Settings) -> str:
        allowed = installs_allowed_by(self._application)
        if missing := [name for install, name in INSTALLS.items() if install not in allowed]:
            raise StartupError(f"{missing[0]} is off. Run `uttt setup`, and restart the bot.")
        if self._application.get("bot_require_code_grant"):
            raise StartupError(CODE_GRANT)
        if change_to_installs(self._application):
            raise StartupError(f"{NO_INSTALL}. Run `uttt setup`.")
        return "it can be added to servers and to accounts"

    def _endpoint(self, settings: Settings) -> str:
        if self._application.get("interactions_endpoint_url"):
            raise StartupError(
                f"{NO_COMMANDS}. Run `uttt setup`, or clear it on the portal's General Information page."
            )
        return "none, so commands reach the bot"

    def _commands(self, settings: Settings) -> str:
        from bot.client import Bot

        # Only its commands are wanted, so the host's database stays out of it.
        tree = Bot(settings.model_copy(update={"database": Settings().database})).tree
        ours = [command.to_dict(tree) for command in tree.get_commands()]
        wanted = fitted(ours, installs_allowed_by(self._application))
        known = {each["name"]: _outline(each) for each in self._ask("commands")}
        if missing := [each["name"] for each in wanted if each["name"] not in known]:
            raise StartupError(f"{len(missing)} of {len(wanted)} are missing. {_AT_START}")
        if outdated := [each["name"] for each in wanted if _outline(each) != known[each["name"]]]:
            raise StartupError(f"these are out of date: {', '.join(outdated)}. Restart the bot.")
        return f"all {len(wanted)} are there"

    def _emojis(self, settings: Settings) -> str:
        known = {each["name"] for each in self._ask("emojis")["items"]}
        if missing := set(NAMES.values()) - known:
            raise StartupError(f"{len(missing)} of {len(NAMES)} are missing. {_AT_START}")
        return f"all {len(NAMES)} are there"

    def _policy(self, settings: Settings) -> str:
        url = settings.privacy_url or self._application.get("privacy_policy_url")
        return url or "none, though Discord's terms want one. Link it in the portal, or set UTTT_PRIVACY_URL."

    def _ask(self, what: str) -> Any:
        return self._portal.ask(f"/applications/{self._application['id']}/{what}")


def _outline(command: dict[str, Any]) -> object:
    """Return what a player would notice of a command. Discord leaves out fields that have their default."""
    options = [
        (each["name"], each["type"], [choice["value"] for choice in each.get("choices", ())])
        for each in command.get("options", ())
    ]
    return command.get("description", ""), sorted(command.get("integration_types") or ()), options
