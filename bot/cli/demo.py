"""The real bot, with a throwaway database, in simcord's simulated Discord and its page on loopback."""

import asyncio
import webbrowser
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord
from simcord.backend.cdn import CDN_BASE

from bot.cli.terminal import cancel_on_sigterm
from bot.client import Bot
from bot.errors import StartupError
from bot.model.clock import has_passed
from bot.model.shards import ShardSet
from bot.settings import load_settings
from bot.workers.downtime import OVERSLEPT
from rendering import render_mark

TICK = 1.0  # seconds
# Without these rules the page scrolls by itself. It gives a picture no room until that has loaded, and its
# own tools leave a phone's screen too short for a game. It also puts a plain message's buttons
# above its picture, where Discord has them below. An emoji shows as its name while it loads, which wraps
# the pad and closes a menu below it.
STYLE = b"""
.custom-emoji { display: inline-block; overflow: hidden; }
.gallery-item:not(:has(> button:enabled)) { aspect-ratio: 1; overflow: hidden; }
:has(> .message-attachments):has(> .message-components) { display: flex; flex-direction: column; }
.message-components:has(~ .message-attachments) { order: 1; }
@media (max-width: 480px) {
  .channel-header, .preview-brand, .session-menu, #messages-toggle, #capture-open, #inspector-toggle {
    display: none !important;
  }
  .preview-shell { --toolbar-height: 48px; }
  #action-status { flex: 1 1 0; }
}
"""


def run_demo(*, dm: bool, port: int, browser: bool) -> None:
    with TemporaryDirectory(prefix="uttt-demo-", ignore_cleanup_errors=True) as folder:
        settings = load_settings().model_copy(
            update={
                "database": str(Path(folder, "demo.db")),
                "backups": 0,
                "shards": 1,
                "shard_ids": (),
                "health_port": None,
            }
        )
        print("Starting the demo. The first start compiles the AI, which can take a minute.", flush=True)
        asyncio.run(_serve(Bot(settings), dm, port, browser))


async def _serve(bot: Bot, dm: bool, port: int, browser: bool) -> None:
    cancel_on_sigterm()
    async with simcord.run(bot, settle_timeout=120, check_errors=False) as env:
        try:
            # On a phone, a longer name would wrap as soon as "(edited)" appears beside it.
            env.backend.bot_user.name = "UTTT"
            _catch_up(env)
            channel, people = _arrange_dm(env) if dm else _arrange_channel(env)
            await _skip_welcome(bot, people)
            if dm:
                await people[0].slash("play")
            else:
                await people[1].slash(channel, "challenge", opponent=people[0], side="o")
            preview = env.preview(channel, viewers=people, layout="channel", assets=_marks(bot), port=port)
            _add_style(preview)
            async with preview as page:
                print(f"Open {page.url}")
                print(
                    "Type / for commands, such as /learn."
                    + ("" if dm else " The menu at the top switches between players.")
                )
                print("Ctrl-C stops the demo.", flush=True)
                if browser:
                    # Not awaited: a text browser would keep the call, and the demo, waiting.
                    asyncio.get_running_loop().run_in_executor(None, webbrowser.open, page.url)
                await _keep_time(env, bot, page)
        except asyncio.CancelledError:
            pass
        except (OSError, simcord.SetupError) as error:
            raise StartupError(f"the demo cannot open its page: {error}") from None
        finally:
            await bot.close()


def _arrange_channel(env: simcord.Env) -> tuple[simcord.ChannelHandle, list[Any]]:
    guild = env.create_guild("Demo")
    # The page cannot open a thread, so a tournament's boards have to stay in the channel.
    no_threads = discord.PermissionOverwrite(create_private_threads=False)
    channel = guild.create_text_channel("games", overwrites={guild.default_role: no_threads})
    hosts = guild.create_role("Hosts", permissions=discord.Permissions(manage_guild=True))
    one, two = (
        guild.add_member(env.create_user(f"player{number}", global_name=f"Player {number}"), roles=[hosts])
        for number in (1, 2)
    )
    return channel, [one, two]


def _arrange_dm(env: simcord.Env) -> tuple[simcord.ChannelHandle, list[Any]]:
    person = env.create_user("player", global_name="Player")
    return person.dm_channel, [person]


async def _skip_welcome(bot: Bot, people: list[Any]) -> None:
    """The page cannot dismiss the offer of lessons, which would push the board off a phone's screen."""
    for person in people:
        async with bot.db.write(person.id) as tx:
            player = await tx.people.player(person.id)
            player.welcomed = True
            await tx.people.save(player)


def _marks(bot: Bot) -> dict[str, tuple[str, bytes]]:
    """simcord keeps no picture of an emoji, so the page is given those of ours."""
    ids = {state: discord.PartialEmoji.from_str(emoji).id for state, emoji in bot.sender.emojis.items()}
    return {f"{CDN_BASE}/emojis/{ids[state]}.png": ("mark.png", render_mark(state)) for state in ids}


def _add_style(preview: Any) -> None:
    """simcord has no setting for styles, so this wraps a private method. The demo also runs without it."""

    async def with_our_style(request: Any) -> Any:
        response = await serve(request)
        if request.path == "/preview.css":
            response.body += STYLE
        return response

    with suppress(AttributeError):
        serve = preview._server._static
        preview._server._static = with_our_style


def _catch_up(env: simcord.Env) -> None:
    """simcord's clock stands still unless it is moved."""
    env.backend.advance_clock(max(0.0, (datetime.now(UTC) - env.now()).total_seconds()))


async def _keep_time(env: simcord.Env, bot: Bot, page: Any) -> None:
    closed = asyncio.create_task(page.wait_closed())
    while not (await asyncio.wait([closed], timeout=TICK))[0]:
        _catch_up(env)
        # The page counts deadlines from this time, which a tap does not move.
        page.capture_time = env.now()
        await bot.messages.receipts.flush(bot.context())
        async with bot.db.read() as tx:
            times = [await rows.next_due(ShardSet()) for rows in (tx.matches, tx.tournaments)]
        times.append(bot.messages.next_low_clock)
        # A refresh and a click exclude each other, so refresh only when something will change.
        is_late = bot.alarm.is_late_by(OVERSLEPT // 2) or bot.timer.alarm.is_late_by(0)
        if is_late or any(has_passed(time, bot.now()) for time in times):
            with suppress(simcord.SetupError):
                await page.refresh()
