"""`/preferences`."""

from bot.features.people import buttons
from bot.features.people.screens import preferences_panel
from bot.features.people.service import preferences
from bot.features.puzzles import is_reminded
from bot.interactions.feature import Feature, command, handles
from bot.interactions.reply import Reply
from bot.model.people import Notices, mention
from bot.ui import actions, prompts


class Preferences(Feature):
    @command("Choose your pings, the look of your board, and who may challenge you.")
    async def preferences(self, reply: Reply) -> None:
        await self._show(reply)

    async def _show(self, reply: Reply) -> None:
        player, blocked = await preferences.get(reply.request), await preferences.blocked_by(reply.request)
        await reply.draw(preferences_panel, player, blocked, reminded=await is_reminded(reply.request))

    @handles(buttons.SET_NOTICES)
    async def set_notices(self, reply: Reply, notices: Notices) -> None:
        await preferences.change(reply.request, notices=notices)
        await self._show(reply)

    @handles(buttons.SET_THEME)
    async def set_theme(self, reply: Reply, theme: str) -> None:
        await preferences.change(reply.request, theme=theme)
        await self._show(reply)

    @handles(buttons.SET_BLOCK_ALL)
    async def set_block_all(self, reply: Reply, blocking: bool) -> None:
        await preferences.block_everyone(reply.request, blocking=blocking)
        await self._show(reply)

    @handles(buttons.SET_BLOCKED)
    async def set_blocked(self, reply: Reply, user_ids: str) -> None:
        await preferences.set_blocked(reply.request, list(map(int, user_ids.split())))
        await self._show(reply)

    @handles(actions.BLOCK)
    async def block(self, reply: Reply, user_id: int) -> None:
        await preferences.block(reply.request, user_id)
        _ = reply.speaker
        said = _("{player} can no longer challenge you. `/preferences` undoes this.", player=mention(user_id))
        await reply.show(prompts.closing(_, said))
