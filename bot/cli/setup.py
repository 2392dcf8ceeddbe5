"""`uttt setup`: from a token to an application that is ready to be added."""

import os
import sys
from getpass import getpass
from pathlib import Path

from bot.cli.application import CODE_GRANT, Change, changes_to
from bot.cli.portal import APPLICATION, Portal, RefusedError
from bot.cli.terminal import ignoring_keys, input_lines
from bot.cli.tokens import checked
from bot.envfile import write_setting
from bot.errors import StartupError
from bot.settings import WHERE_TO_GET_A_TOKEN, load_settings
from bot.ui.links import account_link, server_link


def set_up() -> bool:
    """Return whether the application now has all that the bot needs."""
    saved = load_settings().token
    if saved:
        question = (
            "A token is set. Press Enter to keep it, or paste another to replace it (it is not shown): "
        )
    else:
        print(f"The bot needs its token. {WHERE_TO_GET_A_TOKEN}")
        question = "Paste it here, and press Enter (it is not shown): "
    if pasted := _ask(question, secret=True):
        token = checked(pasted, name := "what you pasted")
    elif saved:
        token = checked(saved.get_secret_value(), name := "DISCORD_TOKEN")
    else:
        raise StartupError(
            "no token was given, so nothing has changed. Run `uttt setup` again, and paste it."
        )
    portal = Portal(token, name)
    print("Asking Discord...", flush=True)
    with ignoring_keys():
        application = portal.ask(APPLICATION)
    print(f"The token is that of the application {application['name']!r}.")
    if pasted:
        _save(token)
    is_whole = _change(portal, list(changes_to(application)))
    if application.get("bot_require_code_grant"):
        print(f"One thing is left for you: {CODE_GRANT}")
    print(f"\nAdd it to a server:\n  {server_link(int(application['id']))}")
    print(f"Add it to your account, to play in any chat:\n  {account_link(int(application['id']))}\n")
    return is_whole


def _save(token: str) -> None:
    write_setting(file := Path(".env"), "DISCORD_TOKEN", token)
    print(f"It is saved in {file.absolute()}, for your user alone.")
    if os.environ.get("DISCORD_TOKEN", "").strip() not in ("", token):
        print("The variable DISCORD_TOKEN has another value, which beats that file. Remove the variable.")
        os.environ["DISCORD_TOKEN"] = token  # or the bot that starts from here would be the other one


def _change(portal: Portal, changes: list[Change]) -> bool:
    if not changes:
        print("The application is set up already.")
    for change in changes:
        if not change.replaces:
            print(f"I will {change.summary}.")
    agreed = [each for each in changes if not each.replaces or confirm(f"May I {each.summary}?")]
    made = [change for change in agreed if _apply(portal, change)]
    lacking = [change.otherwise for change in changes if change.otherwise and change not in made]
    for consequence in lacking:
        print(f"As it stands, {consequence}.")
    if made and made == agreed and not lacking:
        print("Done.")
    return not lacking


def _apply(portal: Portal, change: Change) -> bool:
    for body in change.bodies:
        try:
            with ignoring_keys():
                portal.ask(APPLICATION, "PATCH", body)
        except RefusedError as error:
            refusal = str(error)
        else:
            return True
    print(f"I could not {change.summary}. {refusal}. You can do it in the developer portal.")
    return False


def confirm(question: str, *, default: bool = False) -> bool:
    """With nobody to answer, it is always no."""
    answer = _ask(f"{question} [{'Y/n' if default else 'y/N'}] ")
    return answer is not None and (answer.lower() in ("y", "yes") if answer else default)


def _ask(question: str, *, secret: bool = False) -> str | None:
    """Return None once the input has ended."""
    if not sys.stdin.isatty():
        print(question, flush=True)
        return next(input_lines(), None)
    try:
        return (getpass if secret else input)(question).strip()
    except EOFError:
        print()
        return None
